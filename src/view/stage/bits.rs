//! An object's header bit by bit, and what one access does to it.

use keyfall_core::evict::{lfu, lru};
use keyfall_explain::Frame;
use keyfall_explain::frame::KeyName;
use keyfall_explain::topics::usage::Bits;
use keyfall_sim::redis_cli;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::{Show, heading, share};
use crate::model::{Action, Toggle};
use crate::view::{Ui, story};

pub fn bits(ui: &Ui, frame: &Frame, bits: &Bits, Show { other_reading, interactive, .. }: Show) -> Html {
    let as_lfu = bits.is_lfu != other_reading;
    let field = bits.field;
    let flipped = bits.touch.and_then(|touch| touch.before).map_or(0, |before| before.0 ^ field.0);
    let fields = match as_lfu {
        true => html! {
            <>
                { group("stamp", 16, field.0 >> 8, flipped >> 8, ui.rich(&message!("bits-minute", minute = lfu::stamp(field), idle = bits.idle_minutes))) }
                { group("counter", 8, field.0, flipped, ui.rich(&message!("bits-counter", counter = lfu::counter(field)))) }
            </>
        },
        false => group(
            "stamp",
            24,
            field.0,
            flipped,
            ui.rich(&message!("bits-clock", clock = field.0, idle = lru::idle(field, bits.lru_clock))),
        ),
    };
    let title = ui.say(message!("bits-title", key = redis_cli::clip(&frame.name(bits.key), 24)));
    let toggle = html! {
        <button type="button" class="link" onclick={ui.on(Action::Toggle(Toggle::OtherReading))}>
            { ui.t(if as_lfu { id!("read-as-lru") } else { id!("read-as-lfu") }) }
        </button>
    };
    let key = KeyName { db: bits.db, name: frame.names.spell(bits.key).into() };
    html! {
        <>
            { heading(title, ui.t(if as_lfu { id!("bits-as-lfu") } else { id!("bits-as-lru") }), toggle) }
            <div class="word">
                { group("meta", 4, bits.kind as u32, 0, html! { {ui.say(message!("bits-type", name = bits.kind.name()))} }) }
                { group("meta", 4, bits.encoding as u32, 0, html! { {ui.say(message!("bits-encoding", name = bits.encoding.name()))} }) }
                { fields }
            </div>
            <div class="access">
                if other_reading {
                    <p>{ ui.t(id!("bits-misread")) }</p>
                } else if bits.is_lfu {
                    { dice(ui, bits) }
                } else {
                    <p>
                        { ui.rich(&message!("bits-sum", clock = bits.lru_clock.0, field = field.0, wrapped = field.0 > bits.lru_clock.0, idle = bits.idle)) }
                    </p>
                }
                if interactive {
                    <div class="key-actions">{ story::readers(ui, frame, &key) }</div>
                }
            </div>
        </>
    }
}

fn group(kind: &'static str, width: u32, value: u32, flipped: u32, label: Html) -> Html {
    let digits = (0..width).rev().map(|bit| {
        let one = value >> bit & 1 == 1;
        let flipped = flipped >> bit & 1 == 1;
        html! { <i class={classes!(one.then_some("one"), flipped.then_some("flipped"))}>{ u8::from(one) }</i> }
    });
    html! { <div class={kind} style={format!("--bits:{width}")}><div>{ for digits }</div><p>{ label }</p></div> }
}

/// The chance that a use counts, as a stretch of the line from 0 to 1, with the roll as a pin on it.
fn dice(ui: &Ui, bits: &Bits) -> Html {
    let touch = bits.touch.unwrap_or_default();
    let odds = touch.roll.map_or(bits.odds, |roll| roll.odds);
    let stored = lfu::counter(bits.field);
    let decay = touch
        .decay
        .map(|decay| (decay.from, decay.to))
        .or(Some((stored, bits.counter)).filter(|(from, to)| from != to));
    html! {
        <div class="dice">
            <p>
                if let Some((from, to)) = decay {
                    <span>{ ui.rich(&message!("dice-decay", from = from, lost = from - to, to = to)) }</span>
                }
                if bits.counter == u8::MAX && touch.roll.is_none() {
                    <span>{ ui.t(id!("dice-full")) }</span>
                } else {
                    <span>{ ui.rich(&message!("dice-odds", odds = odds)) }</span>
                }
                if let Some(roll) = touch.roll {
                    <span>{ ui.rich(&message!("dice-roll", roll = format!("{:.3}", roll.roll), won = roll.won)) }</span>
                }
            </p>
            <div class="gauge" style={touch.roll.map(|roll| format!("--limit:{:.4}", roll.roll))}>
                <div class="fill"><i class="chance" style={format!("--share:{}", share(1.0, odds as f64))} /></div>
                if touch.roll.is_some() { <i class="limit pin" /> }
            </div>
        </div>
    }
}
