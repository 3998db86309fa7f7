//! The same keys under each policy: who may go, and who is meant to go first.

use keyfall_core::config::Ranking;
use keyfall_core::{Key, Policy, Which};
use keyfall_explain::Frame;
use keyfall_explain::frame::Portrait;
use keyfall_words::message;

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point, rect};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const MOST_KEYS: usize = 24;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Same,
    Divided,
    Ranked,
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let keys = keys::by_birth(frame.census.residents().collect());
    let keys = keys::thinned(keys, if canvas.is_narrow() { MOST_KEYS / 2 } else { MOST_KEYS });
    let beats = [(Phase::Same, true, 300.0), (Phase::Divided, true, 500.0), (Phase::Ranked, true, 900.0)];
    Storyboard::of(Episode::endless("policies"), &beats, |phase| scene(frame, canvas, &keys, phase))
}

fn scene(frame: &Frame, canvas: &Canvas, keys: &[&Portrait], phase: Phase) -> Scene {
    let em = canvas.em;
    let band = canvas.band(2.0, 0.2);
    let names = 9.6 * em;
    let reasons = if canvas.is_narrow() { 0.0 } else { 8.0 * em };
    let mut scene = canvas.blank();
    let policies =
        Policy::allkeys_first(frame.version).filter(|policy| policy.rule().is_some()).chain([Policy::NoEviction]);
    let used = frame.invocation.as_ref().and_then(|invocation| invocation.key);
    scene.marks.extend(keys::command(frame, canvas, point(0.0, 0.9 * em), Align::Start, names));
    for (index, policy) in policies.clone().enumerate() {
        let row = band.row(index, policies.clone().count());
        let y = row.centre().y;
        let is_in_force = policy == frame.config.policy;
        if is_in_force {
            scene.add(Mark::tile(Id::Part("in-force", 0), row, Role::Well));
        }
        let style = Style(if is_in_force { Role::Look } else { Role::Ink }, Face::Code, Align::Start);
        scene.add(canvas.label(Id::Part("policy", index), policy.name().to_owned(), point(row.x + 0.3 * em, y), style));
        let strip = rect(row.x + names, row.y, row.width - names - reasons - 0.2 * em, row.height);
        queue(&mut scene, keys, used, policy, strip.inset(0.15 * em), phase);

        if phase == Phase::Ranked && !canvas.is_narrow() {
            let reason = match policy.ranking() {
                Some(Ranking::Lru) => message!("figure-first-lru"),
                Some(Ranking::Lrm) => message!("figure-first-lrm"),
                Some(Ranking::Lfu) => message!("figure-first-lfu"),
                Some(Ranking::Ttl) => message!("figure-first-ttl"),
                Some(Ranking::Random) => message!("figure-first-random"),
                None => message!("figure-first-none"),
            };
            let style =
                Style::news(if policy.ranking().is_some() { Role::Victim } else { Role::Refused }, Align::Start);
            scene.add(canvas.label(
                Id::Part("reason", index),
                canvas.say(reason),
                point(strip.right() + 0.4 * em, y),
                style,
            ));
        }
    }

    if phase >= Phase::Divided {
        let text = canvas.say(message!("figure-safe"));
        scene.add(canvas.label(Id::Part("safe", 0), text, point(band.x + names, 0.7 * em), Style::note(Align::Start)));
    }
    if phase == Phase::Ranked {
        let at = point(band.right() - reasons, 0.7 * em);
        let text = canvas.say(message!("figure-goes-first"));
        scene.add(canvas.label(Id::Part("first", 0), text, at, Style::news(Role::Victim, Align::End)));
    }
    scene
}

/// The keys that a policy may not take stand pale on the left, and the rest in its order.
fn queue(scene: &mut Scene, keys: &[&Portrait], used: Option<Key>, policy: Policy, strip: Rect, phase: Phase) {
    let may_go =
        |key: &Portrait| policy.rule().is_some_and(|(which, _)| which == Which::Main || key.deadline.is_some());
    let worth = |key: &Portrait| match policy.ranking().filter(|_| phase == Phase::Ranked && may_go(key)) {
        Some(Ranking::Lru) => key.recency.into(),
        Some(Ranking::Lrm) => key.freshness.into(),
        Some(Ranking::Lfu) => key.uses.into(),
        Some(Ranking::Ttl) => key.deadline.map_or(0, |deadline| deadline.0),
        Some(Ranking::Random) | None => 0,
    };
    let keys = keys::sorted(keys.to_vec(), &|key| [(phase >= Phase::Divided && may_go(key)).into(), -worth(key)]);
    // The key in use travels furthest, so it lies on top.
    let (in_use, others): (Vec<_>, Vec<_>) = keys.iter().enumerate().partition(|(_, key)| used == Some(key.key));
    for (index, key) in others.into_iter().chain(in_use) {
        let place = strip.column(index, keys.len()).inset(1.5);
        let role = if phase >= Phase::Divided && !may_go(key) { Role::Quiet } else { Role::Alive };
        let id = Id::Of(policy.name(), key.key, key.db as u64);
        let role = if used == Some(key.key) && role == Role::Alive { Role::Look } else { role };
        scene.add(Mark { id, ..keys::mark(key, place, role) });

        let has_favourite = policy.ranking().is_some_and(Ranking::is_scored);
        if phase == Phase::Ranked && index + 1 == keys.len() && has_favourite && may_go(key) {
            let bar = rect(place.right() + 1.5, place.y, 3.5, place.height);
            scene.add(Mark::tile(Id::Part(policy.name(), 0), bar, Role::Victim));
        }
    }
}
