//! A frame: everything that a view shows at one stop, captured from the server at that instant.

mod activity;
mod caption;
mod census;
mod cycles;
mod detail;
mod dicts;
mod directive;
mod flow;
mod hashes;
mod invocation;
mod ledger;
mod logged;
pub(crate) mod outline;
mod picture;
mod reply;
mod situation;
mod slabs;
mod story;

pub(crate) use activity::Activity;
pub(crate) use caption::explain;
pub use census::{Census, Portrait};
pub use cycles::{CycleTime, RECENT};
pub use detail::Detail;
pub use dicts::{Body, Cell, Dicts, State, Table};
pub use flow::{Flow, Reading};
pub use hashes::{TimedField, TimedHash};
pub use invocation::Invocation;
use keyfall_core::buffers::Reader;
use keyfall_core::expire::Effort;
use keyfall_core::keyspace::Breakdown;
use keyfall_core::notify::Feed;
use keyfall_core::store::Names;
use keyfall_core::{Bytes, Config, Key, Millis, Nanos, Server, Stats, Step, Version, Which};
use keyfall_sim::app::Cures;
use keyfall_sim::{Outcome, redis_cli};
use keyfall_words::{Arg, Message, MessageId, stopwatch};
pub use ledger::{Exact, Ledger};
pub use logged::LoggedWrite;
pub use outline::{Listing, Outline, OutlineLine};
pub(crate) use picture::Outlook;
pub use picture::{File, Item, Picture, Ram, Side, Stream};
pub use slabs::{SlabRow, Slabs};
pub(crate) use story::Followed;
pub use story::{Chapter, KeyName, Story};

use crate::topics;
use crate::topics::eviction::Choosing;
use crate::topics::usage::Bits;

/// A bigger table is drawn as a map.
pub const MOST_KEYS_DRAWN: u32 = 1024;

/// A common belief, and what is so instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Myth {
    pub belief: MessageId,
    pub truth: MessageId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub event: u64,
    pub step: u32,
}

impl Position {
    /// The step that stands for the moment after an event.
    pub const END: u32 = u32::MAX;

    pub fn event(self) -> (usize, u64) {
        (self.line, self.event)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Moment {
    Step(Step),
    /// After the event.
    End(Outcome),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub position: Position,
    /// The step that the server had just reported, unless the event is over.
    pub step: Option<Step>,
    /// Since the simulation began.
    pub clock: Millis,
    /// By the server's own clock.
    pub now: Millis,
    /// The same, exactly.
    pub instant: Nanos,
    pub cycles: Vec<CycleTime>,
    origin: Millis,
    pub caption: Message,
    /// One that this step disproves.
    pub myth: Option<Myth>,
    pub outline: Outline,
    pub dicts: Dicts,
    pub census: Census,
    pub invocation: Option<Invocation>,
    /// The other servers, the files or the host, if there are any.
    pub picture: Option<Picture>,
    /// The app and its database, if there is one.
    pub flow: Option<Flow>,
    pub cures: Cures,
    pub detail: Detail,
    /// The pool, a key's bits and a subscriber's events, whether or not they are what the frame is about.
    pub choosing: Option<Choosing>,
    pub bits: Option<Bits>,
    pub feed: Option<Feed>,
    pub hashes: Vec<TimedHash>,
    /// How many such hashes there are in all.
    pub timed_hashes: usize,
    /// The clients that are not reading.
    pub readers: Vec<Reader>,
    pub slabs: Option<Slabs>,
    pub memory: Breakdown,
    pub keys: u64,
    pub biography: Option<Biography>,

    pub version: Version,
    pub config: Config,
    pub effort: Effort,
    /// It is switched off on no server.
    pub sweep_is_on: bool,
    pub selected: usize,
    pub in_transaction: bool,
    pub stats: Stats,
    pub names: Names,
    /// What the current directive becomes if someone acts here.
    pub(crate) cut_short: Option<Vec<String>>,
}

/// The key that is being followed.
#[derive(Clone, Debug, PartialEq)]
pub struct Biography {
    pub story: Story,
    pub key: Option<Key>,
    pub resident: Option<Resident>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Resident {
    pub bits: Bits,
    pub memory: Bytes,
    pub deadline: Option<Millis>,
    pub uses: u32,
}

impl Resident {
    fn of(key: &KeyName, server: &Server, ledger: &Ledger) -> Option<Resident> {
        key.find(server).map(|subject| Resident {
            bits: Bits::of(subject, None, server),
            memory: server.dbs()[subject.db].memory_of(subject.id, server.names()),
            deadline: server.deadline(subject),
            uses: ledger.count(subject),
        })
    }
}

impl Frame {
    pub(crate) fn capture(
        activity: &Activity,
        moment: &Moment,
        server: &Server,
        mut outlook: Outlook,
        ledger: &Ledger,
        story: &Option<Story>,
    ) -> Frame {
        let explanation = explain(activity, moment, server);
        let (step, detail) = match moment {
            Moment::Step(step) => {
                (Some(*step), topics::of(step).detail(activity, server).expect("only a stop is captured"))
            }
            Moment::End(outcome) => (None, Detail::after(activity, outcome, server, ledger)),
        };
        let biography = story.as_ref().map(|story| Biography {
            story: story.clone(),
            key: server.names().find(&story.key.name),
            resident: outlook.elsewhere.take().unwrap_or_else(|| Resident::of(&story.key, server, ledger)),
        });
        Frame {
            position: Position::default(),
            step,
            clock: (server.now() - activity.situation.skew - server.origin()).millis(),
            origin: server.origin().millis(),
            flow: outlook.flow.take(),
            cures: outlook.cures,
            picture: outlook.picture(activity, step, explanation.marked, server),
            now: server.now().millis(),
            instant: server.now(),
            cycles: ledger.cycles.until(server.now()),
            caption: explanation.caption,
            myth: explanation.myth,
            outline: detail.outline(activity, explanation.line, server),
            dicts: Dicts::capture(activity, step, &detail, server),
            census: Census::take(activity, server, ledger),
            invocation: Invocation::of(activity, moment, server),
            choosing: detail.choosing(activity, server),
            bits: detail.bits(activity, server, ledger),
            feed: server.config().notify.is_on().then(|| server.feed().clone()),
            detail,
            hashes: TimedHash::all(activity, server),
            timed_hashes: server.dbs().iter().map(|db| db.timed_hashes.count()).sum(),
            readers: server.readers().list().to_vec(),
            slabs: Slabs::of(server),
            memory: server.memory_breakdown(),
            keys: server.count(Which::Main),
            biography,
            version: server.version(),
            config: server.config().clone(),
            effort: server.effort(),
            sweep_is_on: !server.active_expiry().is_switched_off && activity.situation.others_sweep,
            selected: server.selected(),
            in_transaction: server.in_transaction(),
            stats: *server.stats(),
            names: server.names().clone(),
            cut_short: None,
        }
    }

    /// A key's name as one would type it.
    pub fn name(&self, key: Key) -> String {
        redis_cli::quote(&self.names.spell(key))
    }

    /// A Unix time as the stopwatch would show it.
    pub fn time_of(&self, time: Millis) -> String {
        stopwatch(time - self.origin)
    }
}

pub(crate) fn time_of(server: &Server, time: Millis) -> String {
    stopwatch(time - server.origin().millis())
}

pub(crate) fn name_of(server: &Server, key: Key) -> Arg {
    Arg::Code(redis_cli::brief(&server.names().spell(key), 20))
}
