//! The Myths and Interview pages: cards, each of which leads to a run of its own.

use keyfall_course::lesson::{Page, Verdict};
use keyfall_words::{MessageId, id};
use yew::prelude::*;

use crate::model::{Course, Deck, Exhibit, Model};
use crate::view::Ui;
use crate::view::markdown::{heading, markdown, plain_heading};
use crate::view::picture::{Print, Style};

/// The way between the course and what goes with it.
pub fn tabs(ui: &Ui, current: &str) -> Html {
    let tabs = [
        ("learn", id!("tab-learn")),
        ("myths", id!("tab-myths")),
        ("interview", id!("tab-interview")),
        ("drill", id!("tab-drill")),
    ];
    let links = tabs.map(|(to, label)| {
        html! { <a href={format!("#/{to}")} aria-current={(to == current).then_some("page")}>{ ui.t(label) }</a> }
    });
    html! { <nav class="tabs" aria-label={ui.t(id!("practice"))}>{ for links }</nav> }
}

pub fn verdict(ui: &Ui, page: &Page) -> Html {
    let Some(verdict) = page.verdict else { return Html::default() };
    let label = match verdict {
        Verdict::Wrong => id!("verdict-wrong"),
        Verdict::Outdated => id!("verdict-outdated"),
        Verdict::Misleading => id!("verdict-misleading"),
    };
    let class: &str = verdict.into();
    html! { <div class="held"><b {class}>{ ui.t(label) }</b>{ markdown(&page.words.held) }</div> }
}

fn opening(ui: &Ui, course: &Course, deck: Deck) -> Html {
    let text = course.deck(deck);
    html! { <>{ tabs(ui, deck.route()) }<h1>{ &text.title }</h1>{ markdown(&text.summary) }</> }
}

fn show(ui: &Ui, deck: Deck, index: usize, page: &Page, label: MessageId) -> Html {
    let name = format!("{}: {}", ui.t(label), plain_heading(&page.words.heading));
    html! { <a class="button" href={format!("#/learn/{}", deck.card(index))} aria-label={name}>{ ui.t(label) }</a> }
}

fn picture(ui: &Ui, model: &Model, deck: Deck, index: usize) -> Html {
    html! { <Print ui={ui.clone()} still={model.gallery.get(Exhibit::Card(deck, index)).cloned()} style={Style::Card} /> }
}

pub fn myths(ui: &Ui, model: &Model) -> Html {
    let course = &model.course;
    let cards = course.deck(Deck::Myths).pages.iter().enumerate().map(|(index, page)| {
        html! {
            <li>
                <h2><q>{ heading(&page.words.heading) }</q></h2>
                { verdict(ui, page) }
                { picture(ui, model, Deck::Myths, index) }
                { markdown(&page.words.prose) }
                { show(ui, Deck::Myths, index, page, id!("show-me")) }
            </li>
        }
    });
    html! { <>{ opening(ui, course, Deck::Myths) }<ol class="cards">{ for cards }</ol></> }
}

pub fn interview(ui: &Ui, model: &Model) -> Html {
    let pages = model.course.deck(Deck::Interview).pages.iter().enumerate();
    let (incidents, cards): (Vec<_>, Vec<_>) = pages.partition(|(_, page)| page.challenge.is_some());
    let cards = cards.into_iter().map(|(index, page)| {
        html! {
            <li>
                <h3>{ heading(&page.words.heading) }</h3>
                { picture(ui, model, Deck::Interview, index) }
                <details><summary>{ ui.t(id!("model-answer")) }</summary>{ markdown(&page.words.prose) }</details>
                { show(ui, Deck::Interview, index, page, id!("show-me")) }
            </li>
        }
    });
    let incidents = incidents.into_iter().map(|(index, page)| {
        let is_solved =
            model.profile.progress.get(&Deck::Interview.card(index)).is_some_and(|standing| standing.solved);
        html! {
            <li>
                <h3>
                    { heading(&page.words.heading) }
                    if is_solved { <small class="tone-alive">{ " ✓ " }{ ui.t(id!("lesson-solved")) }</small> }
                </h3>
                { markdown(&page.words.prose) }
                { show(ui, Deck::Interview, index, page, id!("diagnose")) }
            </li>
        }
    });
    html! {
        <>
            { opening(ui, &model.course, Deck::Interview) }
            <section><h2>{ ui.t(id!("why-cards")) }</h2><ol class="cards">{ for cards }</ol></section>
            <section><h2>{ ui.t(id!("incidents")) }</h2><ol class="cards">{ for incidents }</ol></section>
        </>
    }
}
