//! The Myths and Interview pages: cards, each of which leads to a run of its own.

use keyfall_sim::lesson::Page;
use yew::prelude::*;

use crate::model::{Course, Deck, Model};
use crate::view::Ui;
use crate::view::markdown::markdown;

/// The way between the course and what goes with it.
pub fn tabs(ui: &Ui, current: &str) -> Html {
    let links = ["learn", "myths", "interview", "drill"].map(|to| {
        html! { <a href={format!("#/{to}")} aria-current={(to == current).then_some("page")}>{ui.t(&format!("tab-{to}"))}</a> }
    });
    html! { <nav class="tabs" aria-label={ui.t("practice")}>{ for links }</nav> }
}

pub fn verdict(ui: &Ui, page: &Page) -> Html {
    html! {
        if let Some(verdict) = page.verdict {
            <div class="held"><b class={verdict}>{ui.t(&format!("verdict-{verdict}"))}</b>{ markdown(&page.words.held) }</div>
        }
    }
}

fn opening(ui: &Ui, course: &Course, deck: Deck) -> Html {
    let text = course.deck(deck);
    html! { <>{ tabs(ui, deck.route()) }<h1>{&text.title}</h1>{ markdown(&text.summary) }</> }
}

fn show(ui: &Ui, deck: Deck, index: usize, page: &Page, label: &str) -> Html {
    let name = format!("{}: {}", ui.t(label), page.words.heading);
    html! { <a class="button" href={format!("#/learn/{}", deck.card(index))} aria-label={name}>{ui.t(label)}</a> }
}

pub fn myths(ui: &Ui, course: &Course) -> Html {
    let cards = course.deck(Deck::Myths).pages.iter().enumerate().map(|(index, page)| {
        html! { <li><h2><q>{&page.words.heading}</q></h2>{ verdict(ui, page) }{ markdown(&page.words.prose) }{ show(ui, Deck::Myths, index, page, "show-me") }</li> }
    });
    html! { <>{ opening(ui, course, Deck::Myths) }<ol class="cards">{ for cards }</ol></> }
}

pub fn interview(ui: &Ui, model: &Model) -> Html {
    let pages = model.course.deck(Deck::Interview).pages.iter().enumerate();
    let (incidents, cards): (Vec<_>, Vec<_>) = pages.partition(|(_, page)| page.challenge.is_some());
    let cards = cards.into_iter().map(|(index, page)| {
        html! {
            <li>
                <h3>{&page.words.heading}</h3>
                <details><summary>{ui.t("model-answer")}</summary>{ markdown(&page.words.prose) }</details>
                { show(ui, Deck::Interview, index, page, "show-me") }
            </li>
        }
    });
    let incidents = incidents.into_iter().map(|(index, page)| {
        let is_solved = model.profile.progress.get(&Deck::Interview.card(index)).is_some_and(|standing| standing.solved);
        html! {
            <li>
                <h3>{&page.words.heading} if is_solved { <small class="tone-alive">{" ✓ "}{ui.t("lesson-solved")}</small> }</h3>
                { markdown(&page.words.prose) }
                { show(ui, Deck::Interview, index, page, "diagnose") }
            </li>
        }
    });
    html! {
        <>
            { opening(ui, &model.course, Deck::Interview) }
            <section><h2>{ui.t("why-cards")}</h2><ol class="cards">{ for cards }</ol></section>
            <section><h2>{ui.t("incidents")}</h2><ol class="cards">{ for incidents }</ol></section>
        </>
    }
}
