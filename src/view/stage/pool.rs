//! Choosing a victim: the sample, the pool, and what an exact policy would have done.

use keyfall_core::config::Ranking;
use keyfall_core::evict::pool::{Candidate, Offer, PLACES};
use keyfall_explain::Frame;
use keyfall_explain::topics::eviction::{Choosing, PoolPlace, shown_score};
use keyfall_sim::redis_cli;
use keyfall_words::{Arg, MessageId, id, message};
use yew::prelude::*;

use super::chip::{Look, brief_seconds, chip, in_table};
use super::{heading, share};
use crate::view::Ui;

pub fn pool(ui: &Ui, frame: &Frame, eviction: &Choosing, asking: bool) -> Html {
    let remark = ui.t(match eviction.ranking {
        Ranking::Lru => id!("pool-lru"),
        Ranking::Lfu => id!("pool-lfu"),
        Ranking::Ttl => id!("pool-ttl"),
        Ranking::Random => id!("pool-random"),
    });
    let counters = ui.say(message!("evicted-so-far", evicted = frame.stats.evicted_keys));
    html! {
        <>
            { heading(ui.t(id!("panel-pool")), if asking { String::new() } else { remark }, html! { <p class="aside">{counters}</p> }) }
            <div class="offers">{ verdict(ui, frame, eviction).unwrap_or_else(|| sample(ui, frame, eviction)) }</div>
            if eviction.ranking != Ranking::Random { { places(ui, frame, eviction, asking) } }
        </>
    }
}

fn score(frame: &Frame, eviction: &Choosing, candidate: Candidate) -> String {
    match (eviction.ranking, shown_score(Some(eviction.ranking), candidate.score, frame.now)) {
        (Ranking::Lfu, counter @ 0..) => counter.to_string(),
        (Ranking::Lfu, _) => "?".to_owned(),
        (_, seconds) => brief_seconds(seconds),
    }
}

fn in_sample(candidate: Candidate) -> String {
    format!("sample-{}", candidate.key.bits())
}

fn sample(ui: &Ui, frame: &Frame, eviction: &Choosing) -> Html {
    let chips = eviction.sample.iter().enumerate().map(|(index, sampled)| {
        let candidate = sampled.candidate;
        let position = frame.position;
        let fate = match sampled.offer {
            None => "looked-at",
            Some(Offer::Kept { .. }) => "taken",
            Some(Offer::Dropped) => "dropped",
        };
        let look = Look {
            style: format!("--order:{index}"),
            reading: Some(score(frame, eviction, candidate)),
            origin: Some(in_sample(candidate)),
            from: Some(in_table(candidate.key)),
            ..Look::new(classes!(fate), 9)
        };
        chip(
            ui,
            frame,
            format!("{}.{}.{}.{index}", position.line, position.event, candidate.key.bits()),
            (candidate.db, candidate.key),
            look,
        )
    });
    html! {
        <>
            <p>{ ui.t(if eviction.sample.is_empty() { id!("sample-none") } else { id!("sample") }) }</p>
            <div class="sample">{ for chips }</div>
        </>
    }
}

/// The victim beside an exact policy's, which Redis has no way to know.
fn verdict(ui: &Ui, frame: &Frame, eviction: &Choosing) -> Option<Html> {
    let victim = eviction.victim?;
    let exact = eviction.exact?;
    let name = |key| Arg::Code(redis_cli::clip(&frame.name(key), 16));
    let policy = match eviction.ranking {
        Ranking::Lfu => "lfu",
        Ranking::Ttl => "ttl",
        Ranking::Lru | Ranking::Random => "lru",
    };
    let text = message!(
        "exact",
        victim = name(victim.key),
        first = name(exact.first.key),
        policy = policy,
        rank = exact.rank,
        all = exact.candidates
    );
    Some(html! { <p class="versus">{ ui.rich(&text) }</p> })
}

fn places(ui: &Ui, frame: &Frame, eviction: &Choosing, asking: bool) -> Html {
    let scores = || eviction.pool.iter().map(|place| place.candidate.score);
    let least = scores().min().unwrap_or(0);
    let most = scores().max().unwrap_or(0);
    let places = eviction.pool.iter().enumerate().map(|(index, place)| {
        let PoolPlace { candidate, is_ghost, is_outdated, is_new, is_victim } = *place;
        // A key can hold two places with one score. The later twin is the one on the left.
        let twins = eviction.pool[index + 1..].iter().filter(|other| other.candidate == candidate).count();
        let identity = format!("{}.{}.{}.{twins}", candidate.db, candidate.key.bits(), candidate.score);
        let state = classes!(is_ghost.then_some("gone"), is_victim.then_some("victim"), is_new.then_some("looked-at"));
        let look = Look { from: is_new.then(|| in_sample(candidate)), ..Look::new(state, 5) };
        let style = format!("--x:{index};--level:{}", share((candidate.score - least) as f64, (most - least) as f64));
        let title = if is_ghost { Some(id!("pool-ghost")) } else { is_outdated.then_some(id!("pool-outdated")) };
        html! {
            <div
                key={identity}
                class={classes!("place", is_victim.then_some("chosen"), title.map(MessageId::as_str))}
                {style}
                title={title.map(|id| ui.t(id))}
            >
                <small>{ score(frame, eviction, candidate) }</small>
                <i />
                { chip(ui, frame, String::new(), (candidate.db, candidate.key), look) }
            </div>
        }
    });
    let has_twins =
        eviction.pool.iter().enumerate().any(|(index, place)| {
            eviction.pool[..index].iter().any(|other| other.candidate.key == place.candidate.key)
        });
    let notes = [
        (eviction.pool.iter().any(|place| place.is_ghost), id!("pool-ghost")),
        (eviction.pool.iter().any(|place| place.is_outdated), id!("pool-outdated")),
    ];
    html! {
        <>
            <div class="places" style={format!("--places:{PLACES}")}>
                <div class="slots" aria-hidden="true">{ for (0..PLACES).map(|_| html! { <i /> }) }</div>
                <div>{ for places }</div>
            </div>
            <ul class="legend">
                { for notes.into_iter().filter(|(shown, _)| *shown).map(|(_, id)| html! { <li><i class={classes!("swatch", id.as_str())} />{ui.t(id)}</li> }) }
                if has_twins { <li>{ ui.t(id!("pool-twins")) }</li> }
                <li class="aside">{ if asking { "\u{a0}".to_owned() } else { ui.t(id!("pool-direction")) } }</li>
            </ul>
        </>
    }
}
