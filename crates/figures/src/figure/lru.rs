//! The keys in a line, with the policy's ideal victim on the right. A sample rises, and one key falls.

use keyfall_core::config::Ranking;
use keyfall_core::{Key, Millis, Which};
use keyfall_explain::Frame;
use keyfall_explain::frame::Portrait;
use keyfall_explain::topics::eviction::Choosing;
use keyfall_words::{Message, message};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, share};
use crate::scene::{Align, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

/// In pixels, with its gap.
const THINNEST_BAR: f32 = 5.0;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    LinedUp,
    Sampled,
    Chosen,
    Fallen,
}

struct LineUp<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    ranking: Ranking,
    choosing: Option<&'a Choosing>,
    keys: Vec<&'a Portrait>,
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let (which, ranking) = frame.config.policy.rule().unwrap_or((Which::Main, Ranking::Lru));
    let choosing = frame.choosing.as_ref();
    let victim = choosing.and_then(|choosing| choosing.victim).map(|victim| (victim.db, victim.key));
    let is_victim = |key: &Portrait| victim == Some((key.db, key.key));

    let mut keys: Vec<_> = frame.census.keys.iter().filter(|key| !keys::is_gone(key) || is_victim(key)).collect();
    keys.retain(|key| which == Which::Main || key.deadline.is_some());
    let keys = keys::by_worth(keys, &|key| key.worth(ranking, frame.now));
    let has_fallen = keys.iter().any(|key| keys::is_gone(key));
    let keys = keys::thinned(keys, (canvas.width / THINNEST_BAR) as usize);

    let beats = [
        (Phase::LinedUp, true, 300.0),
        (Phase::Sampled, choosing.is_some_and(|choosing| !choosing.sample.is_empty()), 400.0),
        (Phase::Chosen, victim.is_some(), 300.0),
        (Phase::Fallen, has_fallen, 450.0),
    ];
    let episode = Episode::new("lru", frame, frame.stats.evicted_keys.wrapping_sub(has_fallen.into()));
    let line_up = LineUp { frame, canvas, ranking, choosing, keys };
    Storyboard::of(episode, &beats, |phase| line_up.scene(phase))
}

impl LineUp<'_> {
    fn area(&self) -> Rect {
        self.canvas.band(4.4, 3.9)
    }

    fn scene(&self, phase: Phase) -> Scene {
        let em = self.canvas.em;
        let area = self.area();
        let mut scene = self.canvas.blank();
        self.axis(&mut scene);

        let height_of = |key: &Portrait| key.worth(self.ranking, self.frame.now).abs() as f64;
        let highest = self.keys.iter().map(|key| height_of(key)).fold(0.0, f64::max);
        let sample = self.choosing.map_or(&[][..], |choosing| &choosing.sample);
        let pool = self.choosing.map_or(&[][..], |choosing| &choosing.pool_before);
        let victim = self.choosing.and_then(|choosing| choosing.victim).filter(|_| phase >= Phase::Chosen);

        let mut bars = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            let is = |db: usize, its: Key| (db, its) == (key.db, key.key);
            let column = area.column(index, self.keys.len());
            let width = (column.width * 0.8).min(3.0 * em);
            let mut place = Rect::centred(column.centre(), width, column.height).filled(mix(
                0.08,
                1.0,
                share(height_of(key), highest),
            ));

            let drawn = sample.iter().position(|sampled| is(sampled.candidate.db, sampled.candidate.key));
            let drawn = drawn.filter(|_| phase >= Phase::Sampled);
            let is_victim = victim.is_some_and(|victim| is(victim.db, victim.key));
            let is_pooled = pool.iter().any(|candidate| is(candidate.db, candidate.key));
            if drawn.is_some() || is_victim || is_pooled {
                place.y -= 0.8 * em;
            }
            scene.add(match drawn {
                _ if is_victim && phase == Phase::Fallen => keys::ghost(key, place),
                _ if is_victim => keys::mark(key, place, Role::Victim),
                Some(turn) if phase == Phase::Sampled => keys::mark(key, place, Role::Look).in_turn(turn, sample.len()),
                Some(_) => keys::mark(key, place, Role::Look),
                None if is_pooled => keys::mark(key, place, Role::Visited),
                None => keys::mark(key, place, keys::role(key, Role::Quiet)),
            });
            if is_pooled {
                let foot = point(place.centre().x, area.bottom() + 0.7 * em);
                scene.add(Mark::dot(Id::Of("pooled", key.key, key.db as u64), foot, width.min(0.5 * em), Role::Look));
            }
            bars.push((*key, place));
        }

        self.footnotes(&mut scene, phase);
        if phase >= Phase::Chosen {
            self.verdict(&mut scene, &bars);
        } else if self.frame.invocation.as_ref().is_some_and(|invocation| invocation.excess.0 > 0) {
            let text = self.canvas.say(message!("figure-must-evict"));
            let style = Style::news(Role::Refused, Align::Start);
            scene.add(self.canvas.label(Id::Part("cause", 0), text, point(area.x, 0.7 * em), style));
        }
        if phase < Phase::Chosen {
            let text = self.canvas.say(message!("figure-unseen-order"));
            scene.add(self.canvas.label(
                Id::Part("unknown", 0),
                text,
                point(area.x, 2.1 * em),
                Style::note(Align::Start),
            ));
        }
        scene
    }

    fn axis(&self, scene: &mut Scene) {
        let area = self.area();
        let y = area.bottom() + 0.2 * self.canvas.em;
        scene.add(Mark::line(Id::Part("floor", 0), point(area.x, y), point(area.right(), y), Role::Soft));

        let ends = [(self.keys.first(), area.x, Align::Start), (self.keys.last(), area.right(), Align::End)];
        for (index, (key, x, align)) in ends.into_iter().enumerate() {
            let Some(key) = key else { continue };
            let worth = key.worth(self.ranking, self.frame.now);
            let is_last = align == Align::End;
            let text = match self.ranking {
                Ranking::Lru | Ranking::Lrm | Ranking::Random if key.is_shared => message!("figure-shared"),
                Ranking::Lru | Ranking::Lrm | Ranking::Random => {
                    message!("figure-by-age", last = is_last, idle = Millis(-worth))
                }
                Ranking::Lfu => message!("figure-by-counter", last = is_last, counter = worth as u64),
                Ranking::Ttl => message!("figure-by-deadline", last = is_last, left = Millis(worth)),
            };
            let at = point(x, y + 1.5 * self.canvas.em);
            scene.add(self.canvas.label(Id::Part("end", index), self.canvas.say(text), at, Style::note(align)));
        }
    }

    fn footnotes(&self, scene: &mut Scene, phase: Phase) {
        let Some(choosing) = self.choosing else { return };
        let area = self.area();
        let y = self.canvas.height - 0.7 * self.canvas.em;
        let mut note = |name, text: Message, x, align| {
            let style = Style::news(Role::Look, align);
            scene.add(self.canvas.label(Id::Part(name, 0), self.canvas.say(text), point(x, y), style));
        };
        if phase >= Phase::Sampled && !choosing.sample.is_empty() {
            note("sample", message!("figure-sees-only", count = choosing.sample.len()), area.x, Align::Start);
        }
        if !choosing.pool_before.is_empty() {
            note("pool", message!("figure-pooled"), area.right(), Align::End);
        }
    }

    /// Points at the victim, and at the key that an exact policy would have taken.
    fn verdict(&self, scene: &mut Scene, bars: &[(&Portrait, Rect)]) {
        let Some(Choosing { victim: Some(victim), exact, .. }) = self.choosing else { return };
        let em = self.canvas.em;
        let mut point_at = |name, key: Key, text: Message, y: f32, role| {
            let Some((_, bar)) = bars.iter().find(|(its, _)| its.key == key) else { return };
            let x = bar.centre().x;
            let at = point(x + 0.4 * em, y);
            scene.add(self.canvas.label(Id::Part(name, 0), self.canvas.say(text), at, Style::news(role, Align::End)));
            scene.add(Mark::line(Id::Part(name, 1), point(x, y + 0.75 * em), point(x, bar.y - 0.25 * em), role));
        };

        let name = self.canvas.fit(&self.frame.name(victim.key), 8.5 * em);
        let rank = exact.map_or(0, |exact| exact.rank);
        point_at("victim", victim.key, message!("figure-victim", key = name, rank = rank), 2.2 * em, Role::Victim);
        if let Some(exact) = exact.filter(|exact| exact.rank > 1) {
            let policy = match self.ranking {
                Ranking::Lru | Ranking::Random => "LRU",
                Ranking::Lrm => "LRM",
                Ranking::Lfu => "LFU",
                Ranking::Ttl => "TTL",
            };
            point_at("exact", exact.first.key, message!("figure-exact", policy = policy), 0.7 * em, Role::Ink);
        }
    }
}
