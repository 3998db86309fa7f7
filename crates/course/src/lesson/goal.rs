//! A challenge's goals, which are judged on the simulated server and never on what was typed.

use keyfall_core::{Server, Setting, Stats};
use keyfall_explain::frame::KeyName;
use keyfall_sim::app::Tally;
use keyfall_sim::fleet::Fleet;
use keyfall_sim::script::size;
use keyfall_sim::{World, redis_cli};
use keyfall_words::{Arg, Message, message};
use strum::{EnumString, IntoStaticStr, VariantNames};

/// `measure [key] comparison value`.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    measure: Measure,
    comparison: Comparison,
    wanted: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub met: bool,
    /// What the server had, if the key was there at all.
    pub found: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Measure {
    Trial(OfTrial),
    Server(OfServer),
    App(OfApp),
    /// With a name, or the start of many.
    Key(OfKey, Vec<u8>),
    Setting(Setting),
}

/// Counted from the start of the trial.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum OfTrial {
    Refused,
    Evicted,
    Expired,
    HitPercent,
    TimeOuts,
    FreeingMs,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum OfServer {
    Stale,
    BudgetMs,
    Sweep,
    Memory,
    Up,
    Saved,
    LateMs,
}

/// Counted from the last `@database`.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum OfApp {
    Queries,
    Queue,
    WaitMs,
    StaleReads,
    WronglyRejected,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum OfKey {
    Keys,
    Bytes,
    Ttl,
    Counter,
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr)]
enum Comparison {
    #[strum(to_string = "=")]
    Equal,
    #[strum(to_string = "<")]
    Less,
    #[strum(serialize = "<=", to_string = "≤")]
    AtMost,
    #[strum(to_string = ">")]
    Greater,
    #[strum(serialize = ">=", to_string = "≥")]
    AtLeast,
}

impl Comparison {
    fn holds(self, found: i128, wanted: i128) -> bool {
        match self {
            Comparison::Equal => found == wanted,
            Comparison::Less => found < wanted,
            Comparison::AtMost => found <= wanted,
            Comparison::Greater => found > wanted,
            Comparison::AtLeast => found >= wanted,
        }
    }
}

fn number(text: &str) -> Option<i128> {
    text.parse().ok().or_else(|| size(text.as_bytes()).map(|bytes| bytes.0.into()))
}

impl Goal {
    pub(super) fn parse(text: &str) -> Result<Goal, Message> {
        Goal::read(text).ok_or_else(|| {
            let measures = [OfTrial::VARIANTS, OfServer::VARIANTS, OfApp::VARIANTS].concat().join(", ");
            message!("lesson-goal", measures = measures, keyed = OfKey::VARIANTS.join(", "))
        })
    }

    fn read(text: &str) -> Option<Goal> {
        let args = redis_cli::split(text)?;
        let [name, key @ .., comparison, wanted] = &args[..] else { return None };
        let [name, comparison, wanted] = [name, comparison, wanted].map(|word| String::from_utf8_lossy(word));
        let measure = match key {
            [key] => Measure::Key(name.parse().ok()?, key.clone()),
            [] if let Ok(measure) = name.parse() => Measure::Trial(measure),
            [] if let Ok(measure) = name.parse() => Measure::Server(measure),
            [] if let Ok(measure) = name.parse() => Measure::App(measure),
            [] => Measure::Setting(name.parse().ok()?),
            _ => return None,
        };
        let comparison = comparison.parse().ok()?;
        let may_be_text =
            comparison == Comparison::Equal && matches!(measure, Measure::Setting(_) | Measure::Key(OfKey::Value, _));
        (may_be_text || number(&wanted).is_some()).then(|| Goal { measure, comparison, wanted: wanted.into_owned() })
    }

    pub fn label(&self) -> Message {
        let worded = |name: &str, key: &[u8]| {
            message!("measure", measure = name, key = Arg::Code(redis_cli::brief(key, 24))).into()
        };
        let measure: Arg = match &self.measure {
            Measure::Trial(measure) => worded(measure.into(), b""),
            Measure::Server(measure) => worded(measure.into(), b""),
            Measure::App(measure) => worded(measure.into(), b""),
            Measure::Key(measure, key) => worded(measure.into(), key),
            Measure::Setting(setting) => Arg::Code(setting.name().to_owned()),
        };
        let comparison: &str = self.comparison.into();
        message!("goal", measure = measure, comparison = comparison, wanted = redis_cli::clip(&self.wanted, 24))
    }

    /// `before` are the counters as the trial began. In a cluster, counts are of all nodes together.
    pub(super) fn judge(&self, World { fleet, app, .. }: &World, before: &Stats) -> Judgement {
        let found = match &self.measure {
            Measure::App(measure) => app.database.as_ref().map(|_| of_app(*measure, &app.meter.total).to_string()),
            Measure::Trial(measure) => of_trial(*measure, &fleet.totals(), before).map(|count| count.to_string()),
            Measure::Server(measure) => of_server(*measure, fleet).map(|count| count.to_string()),
            Measure::Key(measure, key) => of_key(*measure, key, fleet),
            Measure::Setting(setting) => of_setting(*setting, fleet),
        };
        let met = found.as_ref().is_some_and(|found| match (number(found), number(&self.wanted)) {
            (Some(found), Some(wanted)) => self.comparison.holds(found, wanted),
            _ => *found == self.wanted,
        });
        Judgement { met, found: found.map(|found| redis_cli::clip(&found, 24)) }
    }
}

fn of_trial(measure: OfTrial, after: &Stats, before: &Stats) -> Option<u64> {
    let since = |count: fn(&Stats) -> u64| count(after).saturating_sub(count(before));
    Some(match measure {
        OfTrial::Refused => since(|stats| stats.refused_commands),
        OfTrial::Evicted => since(|stats| stats.evicted_keys),
        OfTrial::Expired => since(|stats| stats.expired_keys),
        OfTrial::HitPercent => {
            (since(|stats| stats.hits) * 100).checked_div(since(|stats| stats.hits + stats.misses))?
        }
        OfTrial::TimeOuts => since(|stats| stats.cycles_out_of_time),
        OfTrial::FreeingMs => since(|stats| stats.time_freeing.micros() as u64).div_ceil(1000),
    })
}

fn of_app(measure: OfApp, tally: &Tally) -> u64 {
    match measure {
        OfApp::Queries => tally.queries,
        OfApp::Queue => tally.longest_queue,
        OfApp::WaitMs => tally.longest_wait.millis().0 as u64,
        OfApp::StaleReads => tally.stale,
        OfApp::WronglyRejected => tally.wrongly_rejected,
    }
}

fn of_server(measure: OfServer, fleet: &Fleet) -> Option<u64> {
    let server = &fleet.nodes[fleet.owner(b"")].server;
    let sum = |count: fn(&Server) -> u64| fleet.addressed().map(count).sum();
    Some(match measure {
        OfServer::Stale => sum(|server| server.count_stale() as u64),
        OfServer::BudgetMs => (server.effort().slow_budget.micros() as u64).div_ceil(1000),
        OfServer::Sweep => server.sweeps().into(),
        OfServer::Memory => sum(|server| server.used_memory().0),
        OfServer::Up => fleet.servers().all(|server| !server.is_down()).into(),
        OfServer::Saved => sum(|server| server.rdb().map_or(0, |rdb| rdb.keys())),
        OfServer::LateMs => fleet.addressed().filter_map(|server| server.feed().most_late).max()?.0 as u64,
    })
}

fn of_key(measure: OfKey, name: &[u8], fleet: &Fleet) -> Option<String> {
    let server = &fleet.nodes[fleet.owner(name)].server;
    let db = &server.dbs()[0];
    let now = server.now().millis();
    let key = KeyName { db: 0, name: name.into() }.find(server).filter(|key| !db.entries[key.id].is_expired(now));
    let lengths = || fleet.addressed().flat_map(|server| lengths_of_named(name, server));
    Some(match measure {
        OfKey::Keys => lengths().count().to_string(),
        OfKey::Bytes => lengths().sum::<u64>().to_string(),
        OfKey::Ttl => ((server.deadline(key?)? - now).0 / 1000).to_string(),
        OfKey::Counter => server.frequency(key.filter(|_| server.config().policy.is_lfu())?).to_string(),
        OfKey::Value => String::from_utf8_lossy(&db.value(key?.id).bytes()).into_owned(),
    })
}

/// Of the value of each live key whose name starts so.
fn lengths_of_named(start: &[u8], server: &Server) -> impl Iterator<Item = u64> {
    let db = &server.dbs()[0];
    let alive = db.entries.iter().filter(|(_, entry)| !entry.is_expired(server.now().millis()));
    alive
        .filter(move |(_, entry)| server.names().spell(entry.key).starts_with(start))
        .map(|(id, _)| db.value(id).len() as u64)
}

/// In a cluster, the largest of the three.
fn of_setting(setting: Setting, fleet: &Fleet) -> Option<String> {
    // A limit of 0 is no limit, and must not pass for a small one.
    if setting == Setting::Maxmemory && fleet.addressed().any(|server| !server.has_limit()) {
        return None;
    }
    fleet.addressed().map(|server| setting.get(server.config())).max_by_key(|value| number(value))
}
