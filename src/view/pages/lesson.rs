//! A lesson: its page beside the stage, and the way from page to page.

use keyfall_sim::lesson::{Page, Role};
use keyfall_sim::message;
use keyfall_sim::message::stopwatch;
use yew::prelude::*;

use super::sandbox::{beside, centre};
use crate::model::address::CUSTOM;
use crate::model::{Action, Model, Move, Reading};
use crate::view::controls::button;
use crate::view::markdown::markdown;
use crate::view::{Ui, challenge, editor, figures, lab, question, transport};

pub fn lesson(ui: &Ui, model: &Model, reading: &Reading) -> Html {
    let study = &reading.study;
    let place = match model.course.position(&reading.id).filter(|_| reading.source.is_none()) {
        Some(index) if !model.in_class => {
            ui.say(message!("lesson-number", number = index + 1, all = model.course.lessons.len())) + " · "
        }
        _ => String::new(),
    };
    html! {
        <>
            <article class="telling" tabindex="0" key={format!("{}.{}", reading.id, study.place().0)}>
                <h1 class="eyebrow">{place}{&study.lesson.title}</h1>
                if let Some(error) = study.error() { { editor::errors(ui, std::slice::from_ref(error)) } }
                { study.page().map(|page| self::page(ui, model, reading, page)) }
            </article>
            if model.shows_lab() { { lab::inset(ui, model) } } else { { centre(ui, model) } }
            { pager(ui, model, reading) }
            if !model.shows_lab() { { beside(ui, model, None, false) } }
            if model.notes_are_shown { { notes(ui, model, reading) } }
        </>
    }
}

pub(super) fn listing(page: &Page) -> Html {
    html! { if !page.listing.is_empty() { <pre class="listing">{page.listing.join("\n")}</pre> } }
}

fn page(ui: &Ui, model: &Model, reading: &Reading, page: &Page) -> Html {
    let (study, words) = (&reading.study, &page.words);
    let is_revealed = study.beat().is_some_and(|beat| beat.role == Role::Reveal);
    html! {
        <>
            <h2>if page.challenge.is_some() { <small>{ui.t("challenge")}</small> }{&words.heading}</h2>
            <div class={classes!(page.is_takeaway.then_some("takeaway"), is_revealed.then_some("told"))}>{ markdown(&words.prose) }</div>
            { listing(page) }
            { page.figure.map(|figure| figures::figure(ui, figure)) }
            { study.question().map(|asked| question::question(ui, asked)) }
            if is_revealed { { markdown(&words.then) } }
            { study.attempt().map(|attempt| challenge::challenge(ui, attempt, words, reading.hint_is_shown)) }
            if study.is_at_end() && !model.presenting && !model.embedded { { onward(ui, model, reading) } }
        </>
    }
}

fn onward(ui: &Ui, model: &Model, reading: &Reading) -> Html {
    let next = model
        .course
        .position(&reading.id)
        .filter(|_| reading.id != CUSTOM)
        .and_then(|index| model.course.lessons.get(index + 1));
    html! {
        <div class="onward">
            if let Some(next) = next {
                <a class="button primary" href={format!("#/learn/{}", next.id)}>{ui.say(message!("next-lesson", title = next.lesson.title.as_str()))}</a>
            }
            <a href="#/learn">{ui.t("all-lessons")}</a>
            <a href={reading.address("worksheet").ok()}>{ui.t("worksheet")}</a>
            if let Some(source) = &reading.source {
                <a href="#/author" onclick={ui.on(Action::ReplaceDraft(source.clone()))}>{ui.t("edit-lesson")}</a>
            }
        </div>
    }
}

fn pager(ui: &Ui, model: &Model, reading: &Reading) -> Html {
    let (study, (here, beat)) = (&reading.study, reading.study.place());
    let pages = study.lesson.pages.iter().enumerate().map(|(index, page)| {
        let done = if index == here { (beat as f32 + 1.0) / study.page_length().max(1) as f32 } else { f32::from(index < here) };
        html! {
            <button type="button" aria-label={ui.say(message!("go-to-page", number = index + 1))} title={page.words.heading.clone()}
                aria-current={(index == here).then_some("step")} style={format!("--done:{done:.2}")} onclick={ui.on(Action::Move(Move::Jump(index)))} />
        }
    });
    html! {
        <section class="transport" aria-label={ui.t("transport")}>
            <div class="moves">{ transport::back_and_step(ui, study.is_at_start() && !model.in_class, study.is_at_end() && !model.in_class) }</div>
            <div class="pages">{ for pages }</div>
            if !model.presenting && !model.embedded { { button(ui, "to-sandbox", Action::ContinueInSandbox) } }
            <span class="clock" title={ui.t("clock-help")}>{ study.session().frame().map(|frame| stopwatch(frame.clock)) }</span>
        </section>
    }
}

/// The page's own notes, and on a lesson's first page the playlist's.
fn notes(ui: &Ui, model: &Model, reading: &Reading) -> Html {
    let entry =
        model.course.class.pages.iter().find(|entry| entry.plays.as_ref().is_some_and(|(id, _)| *id == reading.id));
    let opening = entry.filter(|_| reading.study.place().0 == 0).map_or("", |entry| &entry.words.prose);
    let text = format!("{opening}\n{}", reading.study.page().map_or("", |page| &page.words.notes));
    html! {
        <aside class="notes" aria-label={ui.t("notes")}>
            if text.trim().is_empty() { <p>{ui.t("no-notes")}</p> } else { { markdown(&text) } }
        </aside>
    }
}
