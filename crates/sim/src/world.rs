//! The world: a server, its event loop, and a place in a script. It moves one event at a time, and clones whole.

use std::rc::Rc;

use keyfall_core::commands::Args;
use keyfall_core::dict::Which;
use keyfall_core::expire::Cycle;
use keyfall_core::{Bytes, Dice, Key, Millis, Nanos, Observer, Reply, Server, Stats, Step, Unobserved};
use rand::SeedableRng;

use crate::compare::Difference;
use crate::load::{Load, Sender};
use crate::script::{Directive, Instruction, MAX_KEYS, write_duration};
use crate::{EventLoop, Message, Script, ScriptError, message};

/// The start of the year 2150. A clock of nanoseconds has room for one more longest wait after it.
pub(crate) const LAST_MOMENT: Nanos = Nanos::from_secs(5_680_281_600);

/// Something that runs to its end before anything else can happen.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Command(Rc<Args>),
    Get {
        key: Key,
    },
    Set {
        key: Key,
        size: u32,
        deadline: Option<Millis>,
    },
    Tick,
    FastCycle,
    EvictionTimer,
    /// The end of a line of the script.
    Done,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Reply(Reply),
    /// A generated GET found its key. Nobody reads the value, so it is not built.
    Hit,
    Stored,
    Nothing,
}

impl Event {
    #[inline]
    pub fn run<O: Observer + ?Sized>(&self, server: &mut Server, o: &mut O) -> Outcome {
        match *self {
            Event::Command(ref args) => {
                return Outcome::Reply(server.execute(args, &mut |server: &Server, step: Step| o.step(server, step)));
            }
            Event::Get { key } => return if server.get(key, o) { Outcome::Hit } else { Outcome::Reply(Reply::Nil) },
            Event::Set { key, size, deadline } => {
                return server
                    .set(key, size, deadline, o)
                    .map_or_else(|_| Outcome::Reply(Reply::out_of_memory()), |()| Outcome::Stored);
            }
            Event::Tick => server.tick(o),
            Event::FastCycle => server.expire_cycle(Cycle::Fast, o),
            Event::EvictionTimer => server.eviction_timer(o),
            Event::Done => {}
        }
        Outcome::Nothing
    }

    pub fn is_request(&self) -> bool {
        matches!(self, Event::Command(_) | Event::Get { .. } | Event::Set { .. })
    }
}

/// What is left of the current line.
#[derive(Clone, Debug)]
enum Cursor {
    Command(Rc<Args>),
    Wait { end: Nanos },
    Load(Sender),
    Finished,
}

/// The server's counters when the current line began.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineStart {
    pub time: Nanos,
    pub ticks: u64,
    pub stats: Stats,
}

#[derive(Clone, Debug)]
pub struct World {
    pub server: Server,
    pub event_loop: EventLoop,
    /// The most keys that a directive may take the server to.
    pub max_keys: u64,
    /// In the second run of a comparison, what is held at another value.
    pub difference: Option<Rc<Difference>>,
    /// The line, and the event within it, that runs next.
    pub at: (usize, u64),
    pub line_start: LineStart,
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
            server: Server::default(),
            event_loop: EventLoop::default(),
            max_keys: MAX_KEYS,
            difference: None,
            at: (0, 0),
            line_start: LineStart::default(),
            listed_from: Nanos(0),
            sent_at: Nanos(0),
            cursor: Cursor::Finished,
            last_command: Nanos(0),
            traffic_dice: traffic_dice(Server::DEFAULT_SEED),
        }
    }
}

impl World {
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

    /// Whether the current line is a command, whose reply someone reads.
    pub fn is_typed(&self, script: &Script) -> bool {
        matches!(script.instruction(self.at.0), Some(Instruction::Command(_)))
    }

    /// Moves the clock to the next event, which the caller must then [`World::run`]. `None` at the script's end.
    #[inline]
    pub fn next_event(&mut self, script: &Script) -> Result<Option<Event>, ScriptError> {
        if let (line, 0) = self.at {
            let Some(instruction) = script.instruction(line) else { return Ok(None) };
            self.begin(instruction).map_err(|cause| ScriptError { line, cause })?;
        }
        let server = &mut self.server;
        if let Some(difference) = self.difference.as_ref().filter(|difference| self.at >= difference.from) {
            difference.impose(server);
        }
        let arrival = match &self.cursor {
            Cursor::Wait { end } => *end + Nanos(1),
            Cursor::Load(sender) => sender.arrival().unwrap_or_default(),
            Cursor::Command(_) | Cursor::Finished => Nanos(0),
        };
        if let Some(timer) = self.event_loop.timer_before(arrival, server) {
            return Ok(Some(timer));
        }
        Ok(Some(match &mut self.cursor {
            Cursor::Command(args) => {
                let event = Event::Command(args.clone());
                self.event_loop.accept(arrival, server);
                self.cursor = Cursor::Finished;
                event
            }
            Cursor::Load(sender) if sender.arrival().is_some() => {
                self.event_loop.accept(arrival, server);
                self.sent_at = self.sent_at.max(arrival);
                sender.next(server, &mut self.traffic_dice)
            }
            Cursor::Wait { end } => {
                server.sleep_until(*end);
                Event::Done
            }
            Cursor::Load(_) | Cursor::Finished => Event::Done,
        }))
    }

    #[inline]
    pub fn run<O: Observer + ?Sized>(&mut self, event: &Event, o: &mut O) -> Outcome {
        let outcome = event.run(&mut self.server, o);
        if let (Event::Get { .. }, Cursor::Load(sender)) = (event, &mut self.cursor) {
            sender.answered(matches!(outcome, Outcome::Hit));
        }
        if self.event_loop.woke.is_none() {
            self.last_command = self.server.now();
        }
        self.at = if matches!(event, Event::Done) { (self.at.0 + 1, 0) } else { (self.at.0, self.at.1 + 1) };
        outcome
    }

    fn begin(&mut self, instruction: &Instruction) -> Result<(), Message> {
        self.event_loop.interrupt();
        self.cursor = match instruction {
            Instruction::Nothing => Cursor::Finished,
            Instruction::Command(args) => Cursor::Command(args.clone()),
            Instruction::Directive(directive) => self.direct(directive)?,
        };
        self.last_command = self.server.now();
        self.line_start =
            LineStart { time: self.server.now(), ticks: self.server.cron.ticks, stats: self.server.stats };
        Ok(())
    }

    fn direct(&mut self, directive: &Directive) -> Result<Cursor, Message> {
        let (now, unused) = (self.server.now(), self.server.now() == self.server.started());
        let after = |span: Nanos| {
            Some(now + span).filter(|&end| end <= LAST_MOMENT).ok_or_else(|| message!("error-last-moment"))
        };
        match *directive {
            Directive::Wait(span) => return Ok(Cursor::Wait { end: after(span)? }),
            Directive::Load(ref load) => {
                after(load.interval.times(load.count))?;
                self.check_room(load)?;
                return Ok(Cursor::Load(Sender::new(load.clone(), now)));
            }
            Directive::Clock(_) | Directive::Databases(_) if !unused => return Err(message!("error-start-only")),
            Directive::Clock(start) => self.server.start_at(start),
            Directive::Databases(count) => self.server.config.databases = count,
            Directive::Version(version) => self.server.version = version,
            Directive::Clients(count) => self.server.clients = count,
            Directive::Seed(seed) => {
                self.server.reseed(seed);
                self.traffic_dice = traffic_dice(seed);
            }
            Directive::Reset => {
                (self.server, self.event_loop, self.listed_from) = (Server::default(), EventLoop::default(), Nanos(0));
                self.traffic_dice = traffic_dice(Server::DEFAULT_SEED);
            }
            Directive::Begin(delay) => self.listed_from = now + delay,
        }
        Ok(Cursor::Finished)
    }

    fn check_room(&self, load: &Load) -> Result<(), Message> {
        const SMALLEST_KEY: u64 = 56;
        let limit = Some(self.server.config.maxmemory).filter(|&limit| limit > Bytes(0));
        let (resident, fit) = (self.server.count(Which::Main), limit.map_or(u64::MAX, |limit| limit.0 / SMALLEST_KEY));
        let keys = (resident + load.most_keys()).min(fit);
        if keys > self.max_keys { Err(message!("error-keys", keys = keys, most = self.max_keys)) } else { Ok(()) }
    }

    /// Where an event falls in its line, in terms that another run of the script shares: the requests sent, and
    /// between two of them the tenths of a second.
    pub fn moment(&self, event: &Event) -> u64 {
        let tenths = ((self.server.now() - self.line_start.time).millis().0 as u64 + 50) / 100;
        match (event, &self.cursor) {
            (Event::Done, _) => u64::MAX,
            (Event::Set { .. }, Cursor::Load(sender)) => sender.sent << 34 | 1,
            (Event::Get { .. } | Event::Command(_), Cursor::Load(sender)) => sender.sent << 34,
            (_, Cursor::Load(sender)) => (sender.sent << 34) + 2 + tenths.min(1 << 33),
            (_, Cursor::Wait { .. }) => tenths,
            (_, Cursor::Command(_)) => 0,
            (_, Cursor::Finished) => {
                if event.is_request() {
                    1
                } else {
                    2
                }
            }
        }
    }

    /// How much of the current line has run, from 0 to 1.
    pub fn line_progress(&self) -> f64 {
        let start = self.line_start.time;
        match &self.cursor {
            _ if self.at.1 == 0 => 0.0,
            Cursor::Wait { end } => ((self.server.now() - start).0 as f64 / (*end - start).0.max(1) as f64).min(1.0),
            Cursor::Load(sender) => sender.sent as f64 / sender.load.count.max(1) as f64,
            Cursor::Command(_) | Cursor::Finished => 0.0,
        }
    }

    /// Lines that do what the current line has done so far and no more, if it is a directive that is under way.
    pub fn cut_short(&self) -> Option<Vec<String>> {
        let requests = match &self.cursor {
            _ if self.at.1 == 0 => return None,
            Cursor::Command(_) | Cursor::Finished => return None,
            Cursor::Wait { .. } => None,
            Cursor::Load(Sender { load, sent, .. }) => {
                Some(format!("{}{sent}{}", load.around_count[0], load.around_count[1]))
            }
        };
        let wait = self.event_loop.woke.map(|woke| {
            // Ticks are milliseconds apart, so a rounder wait ends on the same one. The eviction timer is not.
            let (exact, rounded) =
                (woke - self.last_command, Nanos::from_millis((woke - self.last_command + Nanos(999_999)).millis().0));
            format!("@wait {}", write_duration(if self.server.evictor.timer_armed { exact } else { rounded }))
        });
        Some(requests.into_iter().chain(wait).collect())
    }
}
