//! A frame: everything that a view shows at one stop, captured from the server at that instant.

mod around;
mod caption;
mod detail;
mod keyspace;
mod ledger;
mod outline;
mod scene;
mod story;
mod summary;

pub(crate) use around::Outlook;
pub use around::{File, Item, Line, Path, Picture, Ram, Side, Station, Stream};
pub(crate) use caption::caption;
pub use detail::{Bits, Detail, Eviction, Gate, Place as PoolPlace};
use keyfall_core::config::Ranking;
use keyfall_core::dict::Which;
use keyfall_core::expire::Effort;
use keyfall_core::memory::Breakdown;
use keyfall_core::name::Names;
use keyfall_core::{Bytes, Config, Key, Millis, Server, Stats, Step, Version};
pub use keyspace::{Body, Cell, Chip, Keyspace, Lens, State, Table};
pub use ledger::{Exact, Ledger};
pub use outline::{Outline, OutlineLine};
pub(crate) use scene::Scene;
pub use scene::{Fate, Lookup, Roll, Round, Sampled, Touch};
pub use story::{Chapter, KeyName, Story};

use crate::message::stopwatch;
use crate::{Message, Outcome, message, redis_cli};

/// A bigger table is drawn as a map.
pub const MOST_KEYS_DRAWN: u32 = 1024;
/// In a table too big to draw key by key, later rounds fold into the last.
pub const ROUNDS_SHOWN: u32 = 2;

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
    origin: Millis,
    pub caption: Message,
    /// The id of a common belief that this step disproves.
    pub myth: Option<&'static str>,
    pub outline: Outline,
    pub keyspace: Keyspace,
    /// What lies around the server, if anything does.
    pub picture: Option<Picture>,
    pub detail: Detail,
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
            memory: server.dbs()[subject.db].memory_of(subject.id, &server.names),
            deadline: server.deadline(subject),
            uses: ledger.count(subject),
        })
    }
}

impl Frame {
    pub(crate) fn capture(
        scene: &Scene,
        moment: &Moment,
        server: &Server,
        mut outlook: Outlook,
        ledger: &Ledger,
        story: &Option<Story>,
    ) -> Frame {
        let detail = Detail::capture(scene, moment, server, ledger);
        let step = if let Moment::Step(step) = moment { Some(*step) } else { None };
        let biography = story.as_ref().map(|story| Biography {
            story: story.clone(),
            key: server.names.find(&story.key.name),
            resident: outlook.elsewhere.take().unwrap_or_else(|| Resident::of(&story.key, server, ledger)),
        });
        Frame {
            position: Position::default(),
            step,
            clock: (server.now() - scene.setting.skew - server.origin()).millis(),
            origin: server.origin().millis(),
            picture: outlook.picture(scene, step, server),
            now: server.now().millis(),
            caption: caption(scene, moment, server),
            myth: caption::myth(scene, moment, server),
            outline: Outline::of(&detail, scene, moment, server),
            keyspace: Keyspace::capture(scene, step, &detail, server),
            detail,
            memory: server.memory_breakdown(),
            keys: server.count(Which::Main),
            biography,
            version: server.version,
            config: server.config.clone(),
            effort: server.effort(),
            sweep_is_on: !server.sweeper.switched_off && scene.setting.others_sweep,
            selected: server.selected(),
            in_transaction: server.in_transaction(),
            stats: server.stats,
            names: server.names.clone(),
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

pub(crate) fn name_of(server: &Server, key: Key) -> message::Arg {
    message::Arg::Code(redis_cli::brief(&server.names.spell(key), 20))
}

/// A pool score, in the terms that the policy in force reads it: seconds idle, a counter, or seconds left.
pub fn reading(ranking: Option<Ranking>, score: u64, now: Millis) -> i64 {
    match ranking {
        Some(Ranking::Lfu) => 255_i64.saturating_sub_unsigned(score),
        Some(Ranking::Ttl) => ((u64::MAX - score).min(i64::MAX as u64) as i64 - now.0).div_euclid(1000),
        _ => (score / 1000) as i64,
    }
}

pub(crate) fn score_phrase(server: &Server, score: u64) -> Message {
    score_words(server.config.policy.ranking(), score, server.now().millis())
}

pub(crate) fn score_words(ranking: Option<Ranking>, score: u64, now: Millis) -> Message {
    let reading = reading(ranking, score, now);
    let span = Millis(reading.saturating_mul(1000));
    match ranking {
        Some(Ranking::Lfu) if reading < 0 => message!("score-foreign"),
        Some(Ranking::Lfu) => message!("score-counter", counter = reading as u64),
        Some(Ranking::Ttl) => message!("score-ttl", span = span, past = reading < 0),
        _ => message!("score-idle", span = span),
    }
}
