//! Memory as a tank. A write may overshoot the brim; the next command evicts, or bounces off.

use keyfall_core::{Bytes, Cause};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Invocation, Portrait, State};
use keyfall_words::message;

use super::keys;
use super::tank::Tank;
use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, rect};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const MOST_TILES: usize = 240;
/// With no limit, the tank is this many times as large as its contents.
const HEADROOM: f32 = 1.4;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Arrived,
    Held,
    Searched,
    Evicted,
    Answered,
}

struct Gate<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    invocation: Invocation,
    /// Oldest first.
    keys: Vec<&'a Portrait>,
    /// The bytes that the limit leaves for keys.
    room: f32,
    tank: Tank,
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let invocation = frame.invocation.clone().unwrap_or_default();
    let keys = keys::thinned(keys::by_birth(frame.census.keys.iter().collect()), MOST_TILES);
    let has_victims = keys.iter().any(|key| is_victim(key));
    let has_chosen = frame.choosing.as_ref().is_some_and(|choosing| choosing.victim.is_some());

    let is_held = invocation.excess > Bytes(0);
    let is_answered = frame.invocation.is_none() || invocation.reply.is_some() || invocation.is_refused;
    let beats = [
        (Phase::Arrived, frame.invocation.is_some(), 250.0),
        (Phase::Held, is_held, 200.0),
        (Phase::Searched, is_held && (has_victims || has_chosen || invocation.found_no_victim), 300.0),
        (Phase::Evicted, is_held && has_victims, 750.0),
        (Phase::Answered, is_answered, 450.0),
    ];

    let memory = frame.memory;
    let data = (memory.live + memory.expired).0.max(1) as f32;
    let room = match frame.config.maxmemory {
        Bytes(0) => data * HEADROOM,
        limit => limit.above(memory.server + memory.buffers + memory.tables).0.max(1) as f32,
    };
    let em = canvas.em;
    let mut inside = if canvas.is_narrow() { canvas.band(6.4, 2.8) } else { canvas.band(5.2, 2.4) }.inset(0.2 * em);
    if !canvas.is_narrow() {
        inside.width -= 14.0 * em;
    }
    let overflow = rect(inside.x, inside.y - 2.1 * em, 0.36 * inside.width, 1.8 * em);
    let tank = Tank::new(inside, overflow, (data / room).min(1.0) / keys.len().max(1) as f32);

    let gate = Gate { frame, canvas, invocation, keys, room, tank };
    Storyboard::of(Episode::new("gate", frame, 0), &beats, |phase| gate.scene(phase))
}

fn is_victim(key: &Portrait) -> bool {
    key.state == State::Gone(Cause::Eviction)
}

impl Gate<'_> {
    fn scene(&self, phase: Phase) -> Scene {
        let mut scene = self.canvas.blank();
        self.contents(&mut scene, phase);
        self.walls(&mut scene, phase);
        self.parcel(&mut scene, phase);
        self.exchange(&mut scene, phase);
        if !self.canvas.is_narrow() {
            self.totals(&mut scene, phase);
        }
        scene
    }

    fn totals(&self, scene: &mut Scene, phase: Phase) {
        let canvas = self.canvas;
        let frame = self.frame;
        let inside = self.tank.inside;
        let victims = if phase < Phase::Evicted { self.invocation.victims.into() } else { 0 };
        let evicted = frame.stats.evicted_keys.saturating_sub(victims);
        let refused =
            frame.stats.refused_commands.saturating_sub((self.invocation.is_refused && phase < Phase::Answered).into());
        let used = frame.memory.server + frame.memory.buffers + frame.memory.tables + Bytes(self.level(phase) as u64);
        let lines = [
            (true, message!("figure-in-use", used = used), Style::note(Align::Start)),
            (evicted > 0, message!("figure-evicted-so-far", keys = evicted), Style::news(Role::Victim, Align::Start)),
            (
                refused > 0,
                message!("figure-refused-so-far", commands = refused),
                Style::news(Role::Refused, Align::Start),
            ),
        ];
        for (index, (_, text, style)) in lines.into_iter().filter(|line| line.0).enumerate() {
            let at = point(inside.right() + 1.2 * canvas.em, inside.bottom() - (0.6 + 1.4 * index as f32) * canvas.em);
            scene.add(canvas.label(Id::Part("total", index), canvas.say(text), at, style));
        }
    }

    fn is_chosen(&self, key: &Portrait) -> bool {
        let chosen = self.frame.choosing.as_ref().and_then(|choosing| choosing.victim);
        is_victim(key) || chosen.is_some_and(|victim| (victim.db, victim.key) == (key.db, key.key))
    }

    /// The key that the command has added.
    fn newcomer(&self) -> Option<&Portrait> {
        self.keys.iter().copied().find(|key| self.invocation.has_created && Some(key.key) == self.invocation.key)
    }

    fn has_overshot(&self) -> bool {
        self.invocation.has_written && self.invocation.excess == Bytes(0) && self.level(Phase::Answered) > self.room
    }

    /// The bytes of all keys.
    fn level(&self, phase: Phase) -> f32 {
        let now = (self.frame.memory.live + self.frame.memory.expired).0 as f32;
        let deleted = self.keys.iter().filter(|key| keys::is_gone(key) && !is_victim(key));
        match phase {
            Phase::Answered => now,
            _ if phase < Phase::Evicted && self.invocation.excess > Bytes(0) => {
                self.room + self.invocation.excess.0 as f32
            }
            _ => {
                now + deleted.map(|key| key.size.0 as f32).sum::<f32>()
                    - self.newcomer().map_or(0.0, |key| key.size.0 as f32)
            }
        }
    }

    /// Above the middle of the tank, or resting on it.
    fn parcel_place(&self, is_resting: bool) -> Rect {
        let em = self.canvas.em;
        let inside = self.tank.inside;
        let lift = if is_resting { 1.2 } else { 3.2 };
        Rect::centred(point(inside.centre().x, inside.y - lift * em), 2.6 * em, 1.7 * em)
    }

    fn contents(&self, scene: &mut Scene, phase: Phase) {
        let newcomer = self.newcomer().map(|key| key.key);
        let is_inside = |key: &&&Portrait| match key.state {
            _ if is_victim(key) => phase < Phase::Evicted,
            State::Gone(_) => phase < Phase::Answered,
            State::Alive | State::Stale => phase == Phase::Answered || Some(key.key) != newcomer,
        };
        let keys: Vec<_> = self.keys.iter().filter(is_inside).collect();
        let level = self.level(phase);
        let drawn: f32 = keys.iter().map(|key| key.size.0 as f32).sum();
        let shares: Vec<_> = keys.iter().map(|key| key.size.0 as f32 / drawn * level / self.room).collect();

        let places = self.tank.pack(&shares, level > self.room);
        let tiles: Vec<_> =
            keys.iter().zip(places).map(|(key, place)| (key, place.inset(0.12 * self.canvas.em))).collect();
        let em = self.canvas.em;
        let has_room = |key: &Portrait, place: Rect| {
            1.2 * em <= place.height
                && self.canvas.measure(&self.frame.name(key.key), Face::Code) + 0.3 * em <= place.width
        };
        // Of one family, either all are named or none.
        let mut unnamed = Vec::new();
        for &(key, place) in &tiles {
            if !unnamed.contains(&key.family) && !has_room(key, place) {
                unnamed.push(key.family);
            }
        }
        for &(key, place) in &tiles {
            let is_marked = self.is_chosen(key) && phase == Phase::Searched;
            let role = if is_marked { Role::Victim } else { keys::role(key, Role::Alive) };
            let mut marks = vec![keys::mark(key, place, role)];
            if !unnamed.contains(&key.family) {
                let name = self.frame.name(key.key);
                let ink = if role == Role::Stale { Role::Ink } else { Role::Inverse };
                let label = self.canvas.label(
                    Id::Of("name", key.key, key.db as u64),
                    name,
                    place.centre(),
                    Style(ink, Face::Code, Align::Middle),
                );
                marks[0].shape = Shape::Band(key.family);
                marks.push(label.falling(keys::is_gone(key)));
            }
            for mark in marks {
                let origin = Rect { y: mark.place.y - place.y, ..mark.place };
                let mark = mark.coming_from(origin);
                // The victims fall first, and then the rest close up.
                scene.add(if phase == Phase::Evicted { mark.in_turn(1, 2) } else { mark });
            }
            if phase == Phase::Answered && Some(key.key) == self.invocation.key && !self.invocation.is_refused {
                let ring = Mark::tile(Id::Of("used", key.key, key.db as u64), place.inset(-2.0), Role::Ring);
                scene.add(ring.coming_from(self.parcel_place(false)));
            }
        }
    }

    fn walls(&self, scene: &mut Scene, phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        let walls = self.tank.inside.inset(-0.15 * em);
        let [left, right] = [walls.x, walls.right()];
        for (index, x) in [left, right].into_iter().enumerate() {
            scene.add(Mark::line(Id::Part("wall", index), point(x, walls.y), point(x, walls.bottom()), Role::Ink));
        }
        // Only a policy that evicts has gaps for keys to fall through.
        let floor =
            Mark::line(Id::Part("floor", 0), point(left, walls.bottom()), point(right, walls.bottom()), Role::Ink);
        scene.add(if self.frame.config.policy.rule().is_some() { floor.dashed() } else { floor });
        if self.frame.config.maxmemory == Bytes(0) {
            return;
        }

        let is_shut = self.invocation.excess > Bytes(0)
            && (matches!(phase, Phase::Held | Phase::Searched)
                || phase == Phase::Answered && self.invocation.is_refused);
        scene
            .add(Mark::line(Id::Part("limit", 0), point(left, walls.y), point(right, walls.y), Role::Refused).dashed());
        if is_shut {
            let lid = Mark::tile(Id::Part("lid", 0), rect(left, walls.y - 2.5, walls.width, 5.0), Role::Refused);
            scene.add(lid.coming_from(rect(right, walls.y - 2.5, 0.0, 5.0)));
        }
        let excess = Bytes((self.level(phase) - self.room).max(0.0) as u64);
        let text = canvas.say(message!("figure-limit", over = excess > Bytes(0), excess = excess));
        let at = point(right, walls.y - 0.9 * em);
        scene.add(canvas.label(Id::Part("limit", 1), text, at, Style::news(Role::Refused, Align::End)));
    }

    /// The data of a write, on its way in or bouncing off.
    fn parcel(&self, scene: &mut Scene, phase: Phase) {
        let em = self.canvas.em;
        let place = self.parcel_place(phase > Phase::Arrived);
        let start = Rect { y: 0.0, ..place };
        match self.newcomer() {
            Some(key) if phase < Phase::Answered => scene.add(keys::mark(key, place, Role::Alive).coming_from(start)),
            None if self.invocation.adds_data && phase < Phase::Answered => {
                scene.add(Mark::tile(Id::Part("parcel", 0), place, Role::Look).coming_from(start));
            }
            None if self.invocation.is_refused => {
                let reach = 0.3 * self.tank.inside.width;
                let flown = |share: f32| Rect {
                    x: place.x + reach * share,
                    y: mix(place.y, place.y - 2.0 * em, share * (2.0 - share)),
                    ..place
                };
                let arc: Vec<_> = (0..8).map(|leg| flown(leg as f32 / 8.0)).collect();
                let trail = std::iter::once(point(place.centre().x - 0.6 * em, place.bottom()));
                let trail = trail.chain(arc.iter().map(|place| place.centre())).collect();
                scene.add(Mark::curve(Id::Part("trail", 0), trail, Role::Refused).dashed());
                scene
                    .add(Mark { turn: 25.0, ..Mark::tile(Id::Part("parcel", 0), flown(1.0), Role::Look).passing(arc) });
            }
            _ => {}
        }
    }

    /// The command, what the policy did about it, and the reply.
    fn exchange(&self, scene: &mut Scene, phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        let inside = self.tank.inside;
        let foot = canvas.height - 1.1 * em;
        let (command, reply, width) = match canvas.is_narrow() {
            true => (point(inside.x, 1.0 * em), point(canvas.width - 11.0 * em, foot), 11.0 * em),
            false => {
                let x = inside.right() + 1.2 * em;
                (point(x, inside.y + 0.9 * em), point(x, inside.y + 3.1 * em), 13.0 * em)
            }
        };
        let command_width = if canvas.is_narrow() { inside.width } else { width };
        scene.marks.extend(keys::command(self.frame, canvas, command, Align::Start, command_width));
        if phase == Phase::Answered {
            scene.marks.extend(keys::reply(self.frame, canvas, reply, Align::Start, width));
        }

        let is_checked = self.frame.invocation.is_some() && self.frame.config.maxmemory > Bytes(0);
        if !canvas.is_narrow() && is_checked && !canvas.is_asking {
            let text = canvas.say(message!("figure-checked-first"));
            scene.add(canvas.label(Id::Part("rule", 0), text, point(inside.x, 0.6 * em), Style::note(Align::Start)));
        }

        let policy = self.frame.config.policy.name();
        let (text, style) = match self.invocation.victims {
            _ if phase >= Phase::Searched && self.invocation.found_no_victim => {
                (message!("figure-no-victim", policy = policy), Style::news(Role::Refused, Align::Start))
            }
            victims @ 1.. if phase >= Phase::Searched => {
                (message!("figure-evicts", policy = policy, keys = victims), Style::news(Role::Victim, Align::Start))
            }
            0 if phase == Phase::Answered && self.has_overshot() => {
                (message!("figure-let-in"), Style::news(Role::Alive, Align::Start))
            }
            _ => (message!("value", value = policy), Style::note(Align::Start)),
        };
        // The latest victim has no place left but this.
        let victim = self.frame.choosing.as_ref().and_then(|choosing| choosing.victim);
        let subject = victim.filter(|_| phase >= Phase::Evicted).map(|victim| (victim.db, victim.key));
        scene.add(Mark {
            subject,
            ..canvas.label(Id::Part("policy", 0), canvas.say(text), point(inside.x, foot), style)
        });
    }
}
