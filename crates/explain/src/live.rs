//! A run that goes on by itself, without end and in flat memory. Lines are added as it goes, and only its last few
//! seconds are kept. Any moment of it is still a script and a place in that, so it can be opened and stepped through.

use std::collections::VecDeque;
use std::rc::Rc;

use keyfall_core::step::KeyspaceStep;
use keyfall_core::{Cause, Nanos, Step};
use keyfall_sim::script::{Directive, Instruction, Line, write_duration};
use keyfall_sim::{Event, Outcome, Script, World};

use crate::frame::{self, Activity, KeyName, Outlook, Portrait};
use crate::history::{Anchor, Replay};
use crate::topics::eviction::EvictionCue;
use crate::topics::expiry::ExpiryCue;
use crate::topics::lookup::LookupCue;
use crate::{Cue, Frame};

/// From one moment that is kept to the next, and how far back they go.
const BEAT: Nanos = Nanos::from_millis(100);
pub const MEMORY: Nanos = Nanos::from_secs(20);
/// How long a key that has gone is still part of a moment.
pub const FALL: Nanos = Nanos::from_millis(900);
/// A script that opens a moment has about so many requests after it.
const SEQUEL: u64 = 300;

/// A key that has just gone.
#[derive(Clone, Debug)]
pub struct Fall {
    pub key: Portrait,
    pub at: Nanos,
    pub place: Place,
}

#[derive(Debug)]
pub struct Moment {
    pub frame: Frame,
    pub falls: Vec<Fall>,
    pub place: Place,
}

/// The `nth` stop with a cue, from a time on.
#[derive(Clone, Debug)]
pub struct Place {
    time: Nanos,
    pub anchor: Anchor,
    /// Those that its line had sent.
    requests: u64,
}

pub struct Live {
    /// As text, since a line of traffic is rewritten when it is cut short. `script` has it as it began.
    lines: Vec<String>,
    script: Script,
    replay: Replay,
    /// The world's clock has moved to it, but it has yet to run.
    next: Option<Event>,
    began: Nanos,
    falls: VecDeque<Fall>,
    moments: VecDeque<Rc<Moment>>,
}

impl Live {
    /// `set_up` is played at once. `lines` follow it, and must end with traffic that outlasts any visit.
    pub fn new(set_up: &str, lines: &str) -> Live {
        let mut live = Live {
            lines: Vec::new(),
            script: Script::default(),
            replay: Replay { world: World::default(), ledgers: Default::default(), story: None },
            next: None,
            began: Nanos(0),
            falls: VecDeque::new(),
            moments: VecDeque::new(),
        };
        live.push(set_up);
        live.push("@begin");
        live.run_until(Nanos::NEVER);
        live.began = live.replay.world.line_start.time;
        live.push(lines);
        live.run_until(live.began);
        live.keep_moment();
        live
    }

    fn push(&mut self, lines: &str) {
        for line in lines.lines() {
            self.script.push(line).expect("a test plays every line");
            self.lines.push(line.to_owned());
        }
    }

    /// Ends the traffic that is running, drops the lines that were to follow it, and goes on with these.
    pub fn switch_to(&mut self, lines: &str) {
        let world = &mut self.replay.world;
        let line = world.at.0.min(self.lines.len());
        if let Some(shorter) = world.end_traffic() {
            self.lines[line - 1] = shorter;
        }
        self.lines.truncate(line);
        self.script.truncate(line);
        self.push(lines);
    }

    /// The count of its lines. The last is the one that has no end.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn latest(&self) -> &Rc<Moment> {
        self.moments.back().expect("there is one from the start")
    }

    /// Earliest first.
    pub fn moments(&self) -> impl DoubleEndedIterator<Item = &Rc<Moment>> {
        self.moments.iter()
    }

    /// The first that is kept from a time on.
    pub fn moment_at(&self, time: Nanos) -> &Rc<Moment> {
        self.moments.iter().find(|moment| moment.place.time >= time).unwrap_or(self.latest())
    }

    /// The times that it can still show.
    pub fn span(&self) -> [Nanos; 2] {
        [self.moments[0].place.time, self.latest().place.time]
    }

    /// Runs until it has a moment at or after a time.
    pub fn advance(&mut self, time: Nanos) {
        while self.span()[1] < time {
            self.run_until(self.span()[1] + BEAT);
            self.keep_moment();
        }
    }

    /// Stops with the world's clock at the first event from that time on.
    fn run_until(&mut self, time: Nanos) {
        loop {
            let world = &mut self.replay.world;
            let next = self.next.take().or_else(|| world.next_event(&self.script).expect("a test plays every line"));
            let Some(event) = next else { return };
            if world.now() >= time {
                self.next = Some(event);
                return;
            }
            self.run(&event);
        }
    }

    fn place(&self) -> Place {
        let world = &self.replay.world;
        let anchor = Anchor { line: world.at.0, cue: None, nth: 0 };
        Place { time: world.now(), anchor, requests: world.requests_sent().into() }
    }

    fn run(&mut self, event: &Event) {
        let place = self.place();
        let falls = &mut self.falls;
        let earlier = falls.len();
        self.replay.run(event, |server, step, ledger, _| {
            let Step::Keyspace(KeyspaceStep::Removing { subject, cause }) = step else { return };
            let cue: Option<Cue> = match cause {
                Cause::Eviction => Some(EvictionCue::Victim.into()),
                Cause::ActiveExpiry => Some(ExpiryCue::KeyExpired.into()),
                Cause::LazyExpiry => Some(LookupCue::Lazy.into()),
                _ => None,
            };
            let nth = falls.iter().skip(earlier).filter(|fall| fall.place.anchor.cue == cue).count();
            let place = Place { anchor: Anchor { cue, nth, ..place.anchor }, ..place };
            falls.push_back(Fall { key: Portrait::last(subject, cause, server, ledger), at: place.time, place });
        });
    }

    fn keep_moment(&mut self) {
        let place = self.place();
        let Replay { world, ledgers, .. } = &self.replay;
        let waiting = Instruction::Directive(Directive::Wait(BEAT));
        let mut frame = Frame::capture(
            &Activity::new(&Event::Done, &waiting, world),
            &frame::Moment::End(Outcome::Nothing),
            world.server(),
            Outlook::of(world, ledgers, None, false),
            &ledgers[0],
            &None,
        );
        frame.position.line = place.anchor.line;
        while self.falls.pop_front_if(|fall| fall.at < place.time - FALL - BEAT).is_some() {}
        let mut falls = Vec::from_iter(self.falls.iter().cloned());
        for fall in &mut falls {
            fall.key.family = frame.census.family_of(&frame.names.spell(fall.key.key));
        }
        while self.moments.pop_front_if(|moment| moment.place.time < place.time - MEMORY).is_some() {}
        self.moments.push_back(Rc::new(Moment { frame, falls, place }));
    }

    /// A script that runs as this has, up to a little after a place, and lists its steps from there.
    pub fn script_of(&self, place: &Place) -> (String, Anchor) {
        let mut lines = self.lines[..place.anchor.line.min(self.lines.len())].to_vec();
        // A wait is written in whole microseconds, and must not end after the place.
        let delay = Nanos::from_micros((place.time - self.began).micros());
        lines[self.script.begin() - 1] = format!("@begin {}", write_duration(delay));
        if let Some(last) = lines.last_mut()
            && let Ok(Line { instruction: Instruction::Directive(Directive::Load(load)), .. }) = Line::parse(last)
        {
            *last = load.with_count(load.count.min(place.requests + SEQUEL));
        }
        (lines.join("\n"), place.anchor.clone())
    }
}

impl Place {
    /// The first eviction from here on, or here if its line has none soon.
    pub fn next_eviction(&self) -> Place {
        let anchor = Anchor { cue: Some(EvictionCue::Victim.into()), nth: 0, ..self.anchor };
        Place { anchor, ..*self }
    }
}

impl Fall {
    pub fn name(&self, frame: &Frame) -> KeyName {
        KeyName { db: self.key.db, name: frame.names.spell(self.key.key).into() }
    }
}
