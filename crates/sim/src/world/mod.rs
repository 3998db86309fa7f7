//! The world: its servers, and a place in a script. It moves one event at a time, and clones whole.

mod directing;
mod event_loop;
pub mod fleet;
mod spending;

use std::rc::Rc;

use directing::Agenda;
pub use event_loop::EventLoop;
use fleet::{Fleet, Node};
use keyfall_core::{Args, Dice, Nanos, Observer, Reply, Server, Stats, Step, Unobserved};
use keyfall_words::{Message, message};
use rand::SeedableRng;

use crate::app::{App, Destination, Tally};
use crate::load::Sender;
use crate::script::{Directive, Instruction, LAST_MOMENT, write_duration};
use crate::{Budget, Difference, Event, Outcome, Script, ScriptError};

/// A generated request adds little, so the budget is checked only after so many.
const EVENTS_AN_AUDIT: u64 = 64;

/// What is left of the current line.
#[derive(Clone, Debug)]
enum Cursor {
    Command(Rc<Args>),
    Wait { end: Nanos },
    Load(Sender),
    Chores(Agenda),
    Report,
    Finished,
}

/// The counters and ticks of the server that the script is on. In a cluster, the counters are of all nodes together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub time: Nanos,
    pub ticks: u64,
    pub stats: Stats,
}

/// How far a line has got, in terms that hold in another run of it under other settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    /// The requests that it has sent.
    pub requests: u32,
    /// Orders what follows the last of them: the request itself, a SET that it leads to, then timers by their time.
    pub phase: u32,
}

impl Progress {
    pub const DONE: Progress = Progress { requests: u32::MAX, phase: u32::MAX };
}

#[derive(Clone, Debug)]
pub struct World {
    pub fleet: Fleet,
    pub app: App,
    pub budget: Budget,
    /// The last event may have taken much of the budget.
    is_audit_due: bool,
    /// In the second run of a comparison, what is held at another value.
    pub difference: Option<Rc<Difference>>,
    /// The line, and the event within it, that runs next.
    pub at: (usize, u64),
    pub line_start: Counters,
    /// Steps before this time are not worth stopping at.
    pub listed_from: Nanos,
    /// When the latest paced request was sent.
    pub sent_at: Nanos,
    cursor: Cursor,
    /// When the line's latest command ended.
    last_command: Nanos,
    /// Traffic has dice of its own, so that a change of policy does not change it.
    traffic_dice: Dice,
}

fn traffic_dice(seed: u64) -> Dice {
    Dice::seed_from_u64(seed ^ 0x7472_6166_6669_6321)
}

impl Default for World {
    fn default() -> World {
        World {
            fleet: Fleet::default(),
            app: App::default(),
            budget: Budget::COMMAND_LINE,
            is_audit_due: true,
            difference: None,
            at: (0, 0),
            line_start: Counters::default(),
            listed_from: Nanos(0),
            sent_at: Nanos(0),
            cursor: Cursor::Finished,
            last_command: Nanos(0),
            traffic_dice: traffic_dice(Server::DEFAULT_SEED),
        }
    }
}

impl World {
    /// One whose servers also keep a model of the allocator's pages, and so know their RSS.
    pub fn with_slabs() -> World {
        let mut world = World::default();
        world.fleet.node_mut().server.follow_slabs();
        world
    }

    /// The server of the current event. At the end of a line it is the one that the script is on.
    #[inline]
    pub fn server(&self) -> &Server {
        &self.fleet.node().server
    }

    #[inline]
    pub fn now(&self) -> Nanos {
        self.fleet.node().now()
    }

    pub fn counters(&self) -> Counters {
        Counters {
            time: self.now(),
            ticks: self.fleet.nodes[self.fleet.on].server.cron().ticks,
            stats: self.fleet.addressed().map(|server| *server.stats()).sum(),
        }
    }

    /// Runs the rest of a script unobserved, and returns the replies to its command lines.
    pub fn play(&mut self, script: &Script) -> Result<Vec<Reply>, ScriptError> {
        let mut replies = Vec::new();
        while let Some(event) = self.next_event(script)? {
            let typed = self.is_typed(script);
            if let (Outcome::Reply(reply), true) = (self.run(&event, &mut Unobserved), typed) {
                replies.push(reply);
            }
        }
        Ok(replies)
    }

    /// Whether someone reads the reply to the event that is about to run.
    pub fn is_typed(&self, script: &Script) -> bool {
        let line = script.instruction(self.at.0);
        matches!(line, Some(Instruction::Command(_) | Instruction::Directive(Directive::Report)))
            && !self.app.is_sending()
    }

    /// Moves the clock to the next event, which the caller must then [`World::run`]. `None` at the script's end.
    #[inline]
    pub fn next_event(&mut self, script: &Script) -> Result<Option<Event>, ScriptError> {
        let line = self.at.0;
        let located = |cause| ScriptError { line, cause };
        if self.at.1 == 0 {
            let Some(instruction) = script.instruction(line) else { return Ok(None) };
            self.begin(instruction).map_err(located)?;
        }
        if self.is_audit_due || self.at.1.is_multiple_of(EVENTS_AN_AUDIT) || self.server().allowance().overrun.is_some()
        {
            self.audit().map_err(located)?;
        }
        if let Some(difference) = self.difference.as_ref().filter(|difference| self.at >= difference.from) {
            difference.impose(&mut self.fleet, &mut self.app).map_err(located)?;
        }

        let sent = match &self.cursor {
            Cursor::Wait { end } => *end + Nanos(1),
            Cursor::Load(sender) => sender.arrival().unwrap_or_default(),
            Cursor::Chores(agenda) => agenda.front().map_or(Nanos(0), |(time, _)| *time),
            Cursor::Command(_) | Cursor::Report | Cursor::Finished => Nanos(0),
        };
        // There is one client, and it waits for each reply.
        let arrival = sent.max(self.last_command);
        if arrival > LAST_MOMENT + Nanos::from_secs(86_400) {
            return Err(located(message!("error-last-moment")));
        }
        if self.app.database.is_some()
            && let Some(event) = self.app_event_before(arrival)
        {
            return Ok(Some(event));
        }
        let fleet = &mut self.fleet;
        if let Some(event) = fleet.event_before(arrival) {
            return Ok(Some(event));
        }
        let request = match &mut self.cursor {
            Cursor::Command(args) => {
                let request = Event::Command(args.clone());
                self.cursor = Cursor::Finished;
                request
            }
            Cursor::Load(sender) if sender.arrival().is_some() => {
                self.sent_at = self.sent_at.max(sent);
                let node = &mut fleet.nodes[fleet.on];
                let now = node.now().max(arrival);
                let request = sender.next(node.server.names_mut(), now.millis(), &mut self.traffic_dice);
                if self.app.is_involved() {
                    let wanted = self.app.database.as_ref().and_then(|_| sender.hand_over(now.millis()));
                    let destination = Destination { node: fleet.on, db: node.server.selected() };
                    self.app.take(request, wanted, destination, arrival, node.server.names_mut())
                } else {
                    request
                }
            }
            _ => return self.audit().map(|()| Some(self.chore_or_end(arrival))).map_err(located),
        };
        let request =
            if fleet.nodes.len() > 1 { fleet.address(request, fleet.on, self.app.is_sending()) } else { request };
        fleet.node_mut().accept(arrival);
        fleet.woke = None;
        Ok(Some(request))
    }

    /// A command of the app's that is due by `arrival`, or a timer that comes before that.
    fn app_event_before(&mut self, arrival: Nanos) -> Option<Event> {
        let fleet = &mut self.fleet;
        let here = Destination { node: fleet.on, db: fleet.nodes[fleet.on].server.selected() };
        self.app.update_filter(self.last_command, here);
        let (due, destination) = self.app.due().filter(|&(due, _)| due <= arrival)?;
        if let Some(timer) = fleet.event_before(due) {
            return Some(timer);
        }
        let node = &mut fleet.nodes[destination.node];
        let now = node.now().max(due).millis();
        let request = self.app.next_request(node.server.names_mut(), now);
        let request = fleet.address(request, destination.node, true);
        fleet.node_mut().accept(due);
        fleet.woke = Some(due);
        Some(request)
    }

    fn chore_or_end(&mut self, arrival: Nanos) -> Event {
        let fleet = &mut self.fleet;
        if let Cursor::Chores(agenda) = &mut self.cursor
            && let Some(event) = agenda.pop_front().and_then(|(_, chore)| fleet.start(chore, arrival))
        {
            fleet.woke = None;
            return event;
        }
        let end = if let Cursor::Wait { end } = self.cursor { end } else { arrival };
        fleet.nodes.iter_mut().for_each(|node| node.server.sleep_until(end + node.skew));
        fleet.active = fleet.on;
        Event::Done
    }

    #[inline]
    pub fn run<O: Observer + ?Sized>(&mut self, event: &Event, observer: &mut O) -> Outcome {
        let outcome = match self.app.database {
            Some(_) => self.run_beside_app(event, &mut |server: &Server, step: Step| observer.step(server, step)),
            None => event.run(&mut self.fleet.node_mut().server, observer),
        };
        if let (Event::Get { .. }, Cursor::Load(sender), None) = (event, &mut self.cursor, self.app.news) {
            sender.answered(&outcome);
        }
        self.is_audit_due = matches!(event, Event::Command(_) | Event::External(_));
        if self.fleet.woke.is_none() {
            self.last_command = self.last_command.max(self.now());
        }
        if self.fleet.wire.is_some() {
            self.fleet.transmit();
        }
        self.at = if event.is_done() { (self.at.0 + 1, 0) } else { (self.at.0, self.at.1 + 1) };
        outcome
    }

    fn run_beside_app(&mut self, event: &Event, observer: &mut dyn Observer) -> Outcome {
        let server = &mut self.fleet.node_mut().server;
        let outcome = match (self.app.destination(), &self.cursor) {
            (Some(Destination { db, .. }), _) => server.on_new_connection(db, |server| event.run(server, observer)),
            (None, Cursor::Report) if event.is_done() => Outcome::Reply(Reply::Text(self.app.report(self.now()))),
            (None, _) => event.run(server, observer),
        };
        self.app.answered(&outcome, self.now());
        outcome
    }

    /// Makes the current line's next request its last. Returns the line that would have done the same.
    pub fn end_traffic(&mut self) -> Option<String> {
        let Cursor::Load(sender) = &mut self.cursor else { return None };
        sender.count = sender.count.min(sender.sent + 1);
        Some(sender.load.with_count(sender.count))
    }

    fn begin(&mut self, instruction: &Instruction) -> Result<(), Message> {
        self.fleet.nodes.iter_mut().for_each(|node| node.event_loop.interrupt());
        self.fleet.woke = None;
        let latest = |fleet: &Fleet| fleet.nodes.iter().map(Node::now).max().expect("there is a server");
        self.cursor = match instruction {
            Instruction::Nothing => Cursor::Finished,
            Instruction::Command(args) => Cursor::Command(args.clone()),
            Instruction::Directive(directive) => self.direct(directive, latest(&self.fleet))?,
        };
        self.last_command = latest(&self.fleet);
        self.app.meter.line = Tally::default();
        self.line_start = Counters { time: self.last_command, ..self.counters() };
        Ok(())
    }

    /// The requests that the current line has sent.
    pub fn requests_sent(&self) -> u32 {
        match &self.cursor {
            Cursor::Load(sender) => sender.sent as u32,
            Cursor::Report | Cursor::Finished => 1,
            Cursor::Command(_) | Cursor::Wait { .. } | Cursor::Chores(_) => 0,
        }
    }

    /// Where the event that is about to run falls in its line. Timers are placed to a tenth of a second.
    pub fn progress(&self, event: &Event) -> Progress {
        let tenths = ((self.now() - self.line_start.time).millis().0.max(0) + 50) / 100;
        let phase = match event {
            Event::Done => return Progress::DONE,
            Event::Get { .. } | Event::Del { .. } | Event::Command(_) if !self.app.is_following_up() => 0,
            Event::Set { .. } if !self.app.is_following_up() => 1,
            _ if matches!(self.cursor, Cursor::Command(_) | Cursor::Report | Cursor::Finished) => 2,
            _ => u32::try_from(2 + tenths).unwrap_or(u32::MAX),
        };
        Progress { requests: self.requests_sent(), phase }
    }

    /// How much of the current line has run, from 0 to 1.
    pub fn line_progress(&self) -> f64 {
        let start = self.line_start.time;
        match &self.cursor {
            _ if self.at.1 == 0 => 0.0,
            Cursor::Wait { end } => ((self.now() - start).0 as f64 / (*end - start).0.max(1) as f64).min(1.0),
            Cursor::Load(sender) => sender.sent as f64 / sender.load.count.max(1) as f64,
            Cursor::Command(_) | Cursor::Chores(_) | Cursor::Report | Cursor::Finished => 0.0,
        }
    }

    /// Lines that do what the current line has done so far and no more, if it is a directive that is under way.
    pub fn cut_short(&self) -> Option<Vec<String>> {
        let requests = match &self.cursor {
            _ if self.at.1 == 0 => return None,
            Cursor::Command(_) | Cursor::Chores(_) | Cursor::Report | Cursor::Finished => return None,
            Cursor::Wait { .. } => None,
            Cursor::Load(Sender { load, sent, .. }) => Some(load.with_count(*sent)),
        };
        let wait = self.fleet.woke.map(|woke| woke.max(self.last_command)).map(|woke| {
            // Ticks are milliseconds apart, so a rounder wait ends on the same one. The eviction timer and the
            // app's commands are not.
            let exact = woke - self.last_command;
            let rounded = Nanos::from_millis((exact + Nanos(999_999)).millis().0);
            let is_crowded = self.server().evictor().is_timer_armed || self.app.database.is_some();
            format!("@wait {}", write_duration(if is_crowded { exact } else { rounded }))
        });
        Some(requests.into_iter().chain(wait).collect())
    }
}
