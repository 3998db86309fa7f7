//! The sixteen places of the eviction pool. A candidate slides in, is turned away, or is pushed off the end.

use keyfall_core::config::Ranking;
use keyfall_core::evict::pool::{Candidate, Offer, PLACES};
use keyfall_explain::Frame;
use keyfall_explain::topics::eviction::{Choosing, shown_score};
use keyfall_words::{Message, message};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, rect, share};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Waiting,
    /// So many of the sample have been offered.
    Offered(usize),
    /// Ghosts have been dropped, and the best of the rest is marked.
    Chosen,
    Evicted,
}

struct Pool<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    choosing: &'a Choosing,
    /// The least and the greatest score in sight.
    range: (u64, u64),
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    // Random eviction has no use for the pool.
    let Some(choosing) = frame.choosing.as_ref().filter(|choosing| choosing.ranking.is_scored()) else {
        return Storyboard::empty(canvas);
    };
    let is_chosen = choosing.pool.last().is_some_and(|place| place.is_victim);
    let has_evicted = choosing.victim.is_some() && !is_chosen;
    let offered = choosing.sample.iter().take_while(|sampled| sampled.offer.is_some()).count();

    let mut beats = vec![(Phase::Waiting, true, 150.0), (Phase::Offered(0), !choosing.sample.is_empty(), 300.0)];
    beats.extend((1..=offered).map(|count| (Phase::Offered(count), true, 330.0)));
    let has_dropped_ghost = offered > 0 && after_offers(choosing, offered).len() > choosing.pool.len();
    beats.push((Phase::Chosen, choosing.victim.is_some() || has_dropped_ghost, 300.0));
    beats.push((Phase::Evicted, has_evicted, 400.0));

    let sample = choosing.sample.iter().map(|sampled| sampled.candidate);
    let scores = sample.chain(choosing.pool_before.iter().copied()).map(|candidate| candidate.score);
    let range = (scores.clone().min().unwrap_or(0), scores.max().unwrap_or(0));
    let pool = Pool { frame, canvas, choosing, range };
    let episode = Episode::new("pool", frame, frame.stats.evicted_keys.wrapping_sub(has_evicted.into()));
    Storyboard::of(episode, &beats, |phase| pool.scene(phase))
}

/// The pool as the engine left it after so many offers.
fn after_offers(choosing: &Choosing, count: usize) -> Vec<Candidate> {
    let mut pool = choosing.pool_before.clone();
    for sampled in &choosing.sample[..count] {
        if let Some(Offer::Kept { place, pushed_out }) = sampled.offer {
            pool.drain(..usize::from(pushed_out.is_some()));
            pool.insert(place.min(pool.len()), sampled.candidate);
        }
    }
    pool
}

/// Where the bars of the sample stand, and those of the pool.
fn shelves(canvas: &Canvas) -> [Rect; 2] {
    let band = canvas.band(1.6, 3.0);
    let height = (band.height - 3.2 * canvas.em) * 0.58;
    // To the left of the pool is room for what is pushed off its end.
    let x = band.column(1, PLACES + 1).x;
    [
        Rect { height: band.height - 3.2 * canvas.em - height, ..band },
        rect(x, band.bottom() - height, band.right() - x, height),
    ]
}

fn places(canvas: &Canvas, ranking: Ranking) -> Scene {
    let em = canvas.em;
    let [_, shelf] = shelves(canvas);
    let mut scene = canvas.blank();
    for index in 0..PLACES {
        scene.add(Mark::tile(Id::Part("place", index), shelf.column(index, PLACES).inset(1.0), Role::Well));
    }
    let title = canvas.say(match ranking {
        Ranking::Lfu => message!("figure-pool-lfu"),
        Ranking::Ttl => message!("figure-pool-ttl"),
        Ranking::Lru | Ranking::Lrm | Ranking::Random => message!("figure-pool-lru"),
    });
    scene.add(canvas.label(Id::Part("title", 0), title, point(shelf.x, shelf.y - 0.8 * em), Style::note(Align::Start)));
    let end = canvas.say(message!("figure-pool-end"));
    let at = point(shelf.right(), shelf.y - 0.8 * em);
    scene.marks.extend((!canvas.is_asking).then(|| canvas.label(Id::Part("end", 0), end, at, Style::note(Align::End))));
    scene
}

impl Pool<'_> {
    fn scene(&self, phase: Phase) -> Scene {
        let choosing = self.choosing;
        let [above, below] = shelves(self.canvas);
        let mut scene = places(self.canvas, choosing.ranking);
        let offered = match phase {
            Phase::Waiting => 0,
            Phase::Offered(count) => count,
            Phase::Chosen | Phase::Evicted => choosing.sample.iter().filter(|sampled| sampled.offer.is_some()).count(),
        };
        let mut pool = after_offers(choosing, offered);
        if phase >= Phase::Chosen {
            let has_left = choosing.victim.is_some() && !choosing.pool.last().is_some_and(|place| place.is_victim);
            pool.truncate(choosing.pool.len() + usize::from(has_left));
        }

        let is_doomed = |candidate: Candidate| choosing.victim.is_some_and(|victim| victim.key == candidate.key);
        for (index, &candidate) in pool.iter().enumerate() {
            let is_victim = phase >= Phase::Chosen && choosing.victim.is_some() && index + 1 == pool.len();
            let known = choosing.pool.iter().find(|place| place.candidate == candidate);
            let is_new = choosing.sample[..offered].iter().any(|sampled| sampled.candidate == candidate);
            let role = match known {
                _ if is_victim => Role::Victim,
                Some(place) if place.is_ghost && (phase == Phase::Evicted || !is_doomed(candidate)) => Role::Ghost,
                _ if is_new => Role::Look,
                _ => Role::Quiet,
            };
            let twins = pool[index + 1..].iter().filter(|&&other| other == candidate).count();
            let column = below.column(index, PLACES);
            if is_victim && phase == Phase::Evicted {
                let ghost = Mark::tile(Id::Part("evicted", 0), self.bar_in(column, candidate), Role::Ghost);
                let stump = ghost.place.filled(0.4 * self.canvas.em / ghost.place.height);
                scene.add(Mark { subject: Some((candidate.db, candidate.key)), ..ghost });
                scene.add(Mark::tile(Id::Part("evicted", 1), stump, Role::Victim));
                scene.marks.extend(self.score(Id::Part("evicted", 2), candidate, column));
            } else {
                self.bar(&mut scene, candidate, twins, column, role);
            }
            if known.is_some_and(|place| place.is_outdated) {
                let top = self.bar_in(column, candidate);
                let em = self.canvas.em;
                scene.add(Mark::dot(
                    Id::Of("outdated", candidate.key, index as u64),
                    point(top.centre().x, top.y),
                    0.8 * em,
                    Role::Refused,
                ));
            }
        }
        if let Phase::Offered(count @ 1..) = phase
            && let Some(Offer::Kept { pushed_out: Some(out), .. }) = choosing.sample[count - 1].offer
        {
            let end = below.column(0, PLACES);
            let twins = pool.iter().filter(|&&other| other == out).count();
            self.bar(&mut scene, out, twins, Rect { x: end.x - end.width, ..end }, Role::Soft);
            pool.push(out);
        }
        if choosing.pool.iter().any(|place| place.is_ghost && !is_doomed(place.candidate)) {
            let text = self.canvas.say(message!("figure-pool-dashed"));
            let at = point(above.right(), above.y + 0.6 * self.canvas.em);
            scene.add(self.canvas.label(Id::Part("dashed", 0), text, at, Style::note(Align::End)));
        }
        if let Some(place) = choosing.pool.iter().rfind(|place| place.is_outdated) {
            let key = self.canvas.fit(&self.frame.name(place.candidate.key), 6.0 * self.canvas.em);
            let text = self.canvas.say(message!("figure-pool-outdated", key = key, asking = self.canvas.is_asking));
            let at = point(above.right(), above.y + 1.9 * self.canvas.em);
            scene.add(self.canvas.label(Id::Part("outdated", 0), text, at, Style::news(Role::Refused, Align::End)));
        }
        let has_dropped = choosing.sample.iter().any(|sampled| sampled.offer == Some(Offer::Dropped));
        if matches!(phase, Phase::Offered(_)) && (offered < choosing.sample.len() || has_dropped) {
            self.sample(&mut scene, above, offered, &pool);
        }
        if choosing.sample.is_empty() && choosing.victim.is_none() {
            keys::exchange(&mut scene, self.frame, self.canvas, true);
        }
        // What one offer came to may be the answer to another question of a worksheet.
        if !self.canvas.is_asking {
            self.news(&mut scene, phase);
        }
        scene
    }

    fn sample(&self, scene: &mut Scene, shelf: Rect, offered: usize, pool: &[Candidate]) {
        let sample = &self.choosing.sample;
        let text = self.canvas.say(match self.choosing.ranking {
            Ranking::Lfu => message!("figure-sample-lfu"),
            Ranking::Ttl => message!("figure-sample-ttl"),
            Ranking::Lru | Ranking::Lrm | Ranking::Random => message!("figure-sample-lru"),
        });
        let at = point(shelf.x, shelf.y - 0.9 * self.canvas.em);
        scene.add(self.canvas.label(Id::Part("sample", 0), text, at, Style::news(Role::Look, Align::Start)));
        for (index, sampled) in sample.iter().enumerate() {
            let candidate = sampled.candidate;
            let column = shelf.column(index, sample.len().max(PLACES));
            if index >= offered {
                let earlier = sample[offered..index].iter().map(|sampled| &sampled.candidate);
                let twins = pool.iter().chain(earlier).filter(|&&other| other == candidate).count();
                self.bar(scene, candidate, twins, column, Role::Look);
            } else if sampled.offer == Some(Offer::Dropped) {
                let ghost = Mark::tile(Id::Part("dropped", index), self.bar_in(column, candidate), Role::Ghost);
                scene.add(Mark { subject: Some((candidate.db, candidate.key)), ..ghost });
            }
        }
    }

    fn bar_in(&self, column: Rect, candidate: Candidate) -> Rect {
        let (least, most) = self.range;
        let height = share(candidate.score.saturating_sub(least) as f64, (most - least) as f64);
        column.inset(0.2 * self.canvas.em).filled(mix(0.2, 1.0, height))
    }

    /// A key can hold two places with one score. `twins` counts those that came before this one.
    fn bar(&self, scene: &mut Scene, candidate: Candidate, twins: usize, column: Rect, role: Role) {
        let Candidate { db, key, score } = candidate;
        let of = |name| Id::Of(name, key, score.wrapping_mul(4096).wrapping_add((db * 64 + twins) as u64));
        let family = self.frame.census.find(db, key).map(|key| key.family);
        let bar = Mark::new(of("candidate"), Shape::Tile(family), self.bar_in(column, candidate), role);
        scene.add(Mark { subject: Some((db, key)), ..bar }.falling(role != Role::Soft));

        scene.marks.extend(self.score(of("score"), candidate, column));
    }

    /// Under its column, if it fits.
    fn score(&self, id: Id, candidate: Candidate, column: Rect) -> Option<Mark> {
        let text = shown_score(Some(self.choosing.ranking), candidate.score, self.frame.now).to_string();
        let at = point(column.centre().x, column.bottom() + 0.7 * self.canvas.em);
        let fits = self.canvas.measure(&text, Face::Plain) < column.width;
        fits.then(|| self.canvas.label(id, text, at, Style::note(Align::Middle)))
    }

    fn news(&self, scene: &mut Scene, phase: Phase) {
        let name = |key| self.canvas.fit(&self.frame.name(key), 8.0 * self.canvas.em);
        let news: Option<(Message, Role)> = match phase {
            Phase::Waiting | Phase::Offered(0) => None,
            Phase::Offered(count) => {
                let sampled = self.choosing.sample[count - 1];
                let key = name(sampled.candidate.key);
                sampled.offer.map(|offer| match offer {
                    Offer::Dropped => (message!("figure-turned-away", key = key), Role::Refused),
                    Offer::Kept { pushed_out, .. } => {
                        (message!("figure-slides-in", key = key, full = pushed_out.is_some()), Role::Look)
                    }
                })
            }
            Phase::Chosen | Phase::Evicted => Some(match self.choosing.victim {
                Some(victim) => (message!("figure-pool-victim", key = name(victim.key)), Role::Victim),
                None => (message!("figure-pool-ghost"), Role::Ink),
            }),
        };
        if let Some((text, role)) = news {
            let at = point(0.0, self.canvas.height - 0.7 * self.canvas.em);
            let style = Style::news(role, Align::Start);
            scene.add(self.canvas.label(Id::Part("news", 0), self.canvas.say(text), at, style));
        }
    }
}
