//! One key's answer to "what happened to me?".

use keyfall_explain::frame::{Biography, KeyName, Resident};
use keyfall_explain::{Frame, shortcut};
use keyfall_sim::redis_cli;
use keyfall_words::{id, message, stopwatch};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Ui;
use super::controls::{button, icon_button};
use crate::model::Action;

pub fn story(ui: &Ui, frame: &Frame, biography: &Biography, interactive: bool) -> Html {
    let story = &biography.story;
    let name = redis_cli::quote(&biography.story.key.name);
    let (state, label) = match &biography.resident {
        Some(resident) if resident.deadline.is_some_and(|deadline| frame.now > deadline) => {
            ("stale", id!("legend-stale"))
        }
        Some(_) => ("alive", id!("legend-alive")),
        None if story.chapters.is_empty() => ("gone", id!("story-unborn")),
        None => ("gone", id!("story-gone")),
    };
    let chapters = story.chapters.iter().rev().map(|chapter| {
        html! {
            <li>
                <time>{ stopwatch(chapter.time) }</time>
                <span>
                    { ui.rich(&chapter.what) }
                    if chapter.times > 1 { <b>{ format!(" ×{}", ui.value(chapter.times)) }</b> }
                </span>
            </li>
        }
    });
    html! {
        <section class="story" tabindex="0" aria-label={ui.t(id!("story"))}>
            <header>
                <h2 title={redis_cli::clip(&name, 400)}>{ redis_cli::clip(&name, 60) }</h2>
                <span class={format!("tone-{state}")}>{ ui.t(label) }</span>
                { icon_button(ui, "icon-close", id!("close"), Action::Follow(None)) }
            </header>
            { biography.resident.as_ref().map(|resident| facts(ui, frame, &story.key, resident, interactive)) }
            <ol>
                { for chapters }
                if story.forgotten > 0 {
                    <li class="faint">{ ui.say(message!("story-earlier", count = story.forgotten)) }</li>
                }
            </ol>
        </section>
    }
}

fn facts(ui: &Ui, frame: &Frame, key: &KeyName, resident: &Resident, interactive: bool) -> Html {
    let bits = &resident.bits;
    let reading = if bits.is_lfu {
        message!("score-counter", counter = bits.counter)
    } else {
        message!("score-idle", span = bits.idle)
    };
    let field = format!("{:08b} {:08b} {:08b}", bits.field.0 >> 16, bits.field.0 >> 8 & 0xff, bits.field.0 & 0xff);
    let ahead = resident.deadline.filter(|&deadline| deadline >= frame.now);
    html! {
        <>
            <dl>
                <dt>{ ui.t(id!("fact-value")) }</dt>
                <dd>
                    { format!("{} · {} · {}", bits.kind.name(), bits.encoding.name(), ui.value(resident.memory)) }
                </dd>
                <dt>{ ui.t(id!("fact-deadline")) }</dt>
                <dd>{ resident.deadline.map_or_else(|| ui.t(id!("none")), |deadline| frame.time_of(deadline)) }</dd>
                <dt>{ ui.t(id!("fact-bits")) }</dt>
                <dd><code>{ field }</code></dd>
                <dt>{ ui.t(id!("fact-use")) }</dt>
                <dd>{ ui.say(message!("fact-uses", reading = reading, uses = resident.uses)) }</dd>
            </dl>
            <div class="key-actions" hidden={!interactive}>
                { readers(ui, frame, key) }
                { button(ui, id!("delete"), Action::Run(shortcut::on_key("DEL", key, frame))) }
                { ahead.map(|deadline| button(ui, id!("wait-past"), Action::Run(shortcut::wait_past(deadline, frame)))) }
            </div>
        </>
    }
}

fn readers(ui: &Ui, frame: &Frame, key: &KeyName) -> Html {
    let readers =
        [(id!("read-once"), "GET"), (id!("read-10"), "@repeat 10 GET"), (id!("read-1000"), "@repeat 1000 GET")];
    readers
        .into_iter()
        .map(|(label, command)| button(ui, label, Action::Run(shortcut::on_key(command, key, frame))))
        .collect()
}

/// Follows a key by name: for the keyboard, for big tables, and for keys long gone.
pub fn finder(ui: &Ui, frame: &Frame) -> Html {
    let db = frame.selected;
    let onchange = ui.send.reform(move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        let typed = input.value();
        input.set_value("");
        let name = redis_cli::split(&typed)
            .filter(|args| args.len() == 1)
            .map_or_else(|| typed.trim().into(), |mut args| args.remove(0));
        Action::Follow(Some(KeyName { db, name: name.into() }))
    });
    html! {
        <input
            class="finder"
            type="text"
            spellcheck="false"
            autocapitalize="off"
            aria-label={ui.t(id!("follow"))}
            placeholder={ui.t(id!("follow-hint"))}
            {onchange}
        />
    }
}
