//! A lesson: its page beside the stage, and the way from page to page.

use keyfall_sim::lesson::{Figure, Page, Role};
use keyfall_sim::message::stopwatch;
use keyfall_sim::{drill, message};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::decks::verdict;
use super::sandbox::{beside, centre};
use crate::address::Address;
use crate::model::{Action, Model, Move, Reading, Shelved};
use crate::view::controls::button;
use crate::view::markdown::markdown;
use crate::view::{Ui, challenge, editor, figures, incident, lab, question, transport, tree};

pub fn lesson(ui: &Ui, model: &Model, reading: &Reading) -> Html {
    let (study, playlist) = (&reading.study, model.course.playlist());
    let place = match reading.shelved {
        Shelved::Lesson(index) if !model.in_class => {
            ui.say(message!("lesson-number", number = index + 1, all = model.course.lessons.len())) + " · "
        }
        _ if model.in_class
            && let Some(index) = playlist.iter().position(|id| *id == reading.id) =>
        {
            ui.say(message!("lesson-number", number = index + 1, all = playlist.len())) + " · "
        }
        Shelved::Drill(_) if !study.is_at_end() => {
            ui.say(message!("question-number", number = study.place().0 + 1, all = drill::QUESTIONS)) + " · "
        }
        _ => String::new(),
    };
    let stand_in = match study.page().and_then(|page| page.figure) {
        _ if let Some(lab) = reading.lab() => Some(lab::inset(ui, model, lab)),
        _ if model.page.is_covered() => Some(incident::terminal(ui, model)),
        _ if let Some(page) = study.page().filter(|page| page.is_takeaway) => {
            Some(html! { <div class="centre"><div class="takeaway">{ markdown(&page.words.prose) }</div></div> })
        }
        Some(Figure::Choice) => Some(tree::tree(ui, &study.lesson)),
        _ => None,
    };
    let has_stage = stand_in.is_none();
    html! {
        <>
            <article class="telling" tabindex="0" key={format!("{}.{}", reading.id, study.place().0)}>
                <h1 class="eyebrow">{place}{&study.lesson.title}</h1>
                if let Some(error) = study.error() { { editor::errors(ui, std::slice::from_ref(error)) } }
                { study.page().map(|page| self::page(ui, model, reading, page)) }
            </article>
            { stand_in.unwrap_or_else(|| centre(ui, model)) }
            { pager(ui, model, reading) }
            if has_stage { { beside(ui, model, None, false) } }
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
            <h2>
                if let Some(challenge) = &page.challenge { <small>{ui.t(if challenge.cause.is_some() { "incident" } else { "challenge" })}</small> }
                if page.verdict.is_some() { <q>{&words.heading}</q> } else { {&words.heading} }
            </h2>
            { verdict(ui, page) }
            if !page.is_takeaway && study.attempt().is_none_or(|attempt| attempt.diagnosis.is_none()) {
                <div class={classes!(is_revealed.then_some("told"))}>{ markdown(&words.prose) }</div>
            }
            { listing(page) }
            { page.figure.map(|figure| figures::figure(ui, figure)) }
            { study.question().map(|asked| question::question(ui, asked)) }
            if is_revealed { { markdown(&words.then) } }
            if let Some(attempt) = study.attempt() {
                { incident::diagnosis(ui, attempt, words, reading.hint_is_shown) }
                if !attempt.is_covered() { { challenge::challenge(ui, attempt, words, reading.hint_is_shown) } }
            }
            if let Shelved::Drill(seed) = reading.shelved { { drill_ends(ui, reading, seed) } }
            if study.is_at_end() && !model.presenting && !model.embedded && !model.page.is_covered() { { onward(ui, model, reading) } }
        </>
    }
}

/// The seed on the first page, and the score on the last.
fn drill_ends(ui: &Ui, reading: &Reading, seed: u32) -> Html {
    let questions = reading.study.questions().iter().flatten();
    let right = questions.filter(|question| question.picked == Some(question.correct)).count();
    let onchange = ui.send.filter_reform(|event: Event| {
        let seed = event.target_unchecked_into::<HtmlInputElement>().value().trim().parse::<u32>().ok()?;
        Some(Action::Visit(Box::new(Address::new(format!("learn/drill-{seed}")))))
    });
    html! {
        if reading.study.is_at_end() {
            <p class="score">{ui.rich(&message!("drill-score", right = right, all = drill::QUESTIONS))}</p>
        } else if reading.study.is_at_start() {
            <label class="seed">
                <input type="text" inputmode="numeric" value={seed.to_string()} onchange={move |event| _ = onchange.emit(event)} />
                {ui.t("drill-seed")}
            </label>
        }
    }
}

fn onward(ui: &Ui, model: &Model, reading: &Reading) -> Html {
    let is_done = reading.study.attempt().is_none_or(|attempt| attempt.is_solved());
    let titled = |id: String, title: &str| (id, message!("next-lesson", title = title));
    let (next, home) = match reading.shelved {
        Shelved::Lesson(index) => match model.course.lessons.get(index + 1) {
            Some(next) => (Some(titled(format!("learn/{}", next.id), &next.lesson.title)), "learn"),
            None => (Some(("drill".to_owned(), message!("course-done"))), "learn"),
        },
        Shelved::Card(deck, index) => {
            let next = model.course.deck(deck).pages.get(index + 1);
            let label = |page: &Page| message!("next-card", title = page.words.heading.as_str());
            (next.map(|page| (format!("learn/{}", deck.card(index + 1)), label(page))), deck.route())
        }
        Shelved::Drill(seed) => {
            (Some((format!("drill?seed={}", seed.wrapping_add(1)), message!("drill-more"))), "learn")
        }
        Shelved::Custom => (None, "learn"),
    };
    html! {
        <div class="onward">
            if let Some((path, label)) = next { <a class={classes!("button", is_done.then_some("primary"))} href={format!("#/{path}")}>{ui.say(label)}</a> }
            <a href={format!("#/{home}")}>{ui.t(&format!("all-{home}"))}</a>
            if home == "learn" { <a href={reading.sheet_address(false).fragment().ok()}>{ui.t("worksheet")}</a> }
            if let Some(source) = &reading.source {
                <button type="button" class="link" onclick={ui.on(Action::ReplaceDraft(source.clone()))}>{ui.t("edit-lesson")}</button>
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
            if !model.presenting && !model.embedded && !model.page.is_covered() { { button(ui, "to-sandbox", Action::ContinueInSandbox) } }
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
