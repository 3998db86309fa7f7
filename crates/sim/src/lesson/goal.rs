//! A challenge's goals, which are judged on the simulated server and never on what was typed.

use keyfall_core::config::Setting;
use keyfall_core::{Server, Stats};

use crate::fleet::Fleet;
use crate::frame::KeyName;
use crate::message::Arg;
use crate::script::size;
use crate::{Message, message, redis_cli};

const OF_TRIAL: [&str; 6] = ["refused", "evicted", "expired", "hit-percent", "time-outs", "freeing-ms"];
const OF_SERVER: [&str; 7] = ["stale", "budget-ms", "sweep", "memory", "up", "saved", "late-ms"];
const OF_KEY: [&str; 5] = ["keys", "bytes", "ttl", "counter", "value"];
const COMPARISONS: [(&str, &str); 5] = [("=", "="), ("<", "<"), ("<=", "≤"), (">", ">"), (">=", "≥")];

/// `measure [key] comparison value`.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    measure: String,
    key: Vec<u8>,
    comparison: (&'static str, &'static str),
    wanted: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub met: bool,
    /// What the server had, if the key was there at all.
    pub found: Option<String>,
}

fn number(text: &str) -> Option<i128> {
    text.parse().ok().or_else(|| size(text.as_bytes()).map(|bytes| bytes.0.into()))
}

impl Goal {
    pub(super) fn parse(text: &str) -> Result<Goal, Message> {
        let usage = || {
            message!(
                "lesson-goal",
                measures = [&OF_TRIAL[..], &OF_SERVER].concat().join(", "),
                keyed = OF_KEY.join(", ")
            )
        };
        let args = redis_cli::split(text).ok_or_else(usage)?;
        let ([measure, comparison, wanted], key) = match &args[..] {
            [measure, key, comparison, wanted] => ([measure, comparison, wanted], Some(key.clone())),
            [measure, comparison, wanted] => ([measure, comparison, wanted], None),
            _ => return Err(usage()),
        };
        let [measure, wanted] = [measure, wanted].map(|word| String::from_utf8_lossy(word).into_owned());
        let comparison = COMPARISONS.into_iter().find(|(sign, _)| sign.as_bytes() == comparison).ok_or_else(usage)?;
        let is_setting = Setting::named(measure.as_bytes()).is_some();
        let known = if key.is_some() {
            OF_KEY.contains(&&*measure)
        } else {
            is_setting || OF_TRIAL.contains(&&*measure) || OF_SERVER.contains(&&*measure)
        };
        let comparable = number(&wanted).is_some() || (comparison.0 == "=" && (is_setting || measure == "value"));
        (known && comparable)
            .then(|| Goal { measure, key: key.unwrap_or_default(), comparison, wanted })
            .ok_or_else(usage)
    }

    pub fn label(&self) -> Message {
        let (key, is_setting) =
            (Arg::Code(redis_cli::brief(&self.key, 24)), Setting::named(self.measure.as_bytes()).is_some());
        let measure = if is_setting {
            Arg::Code(self.measure.clone())
        } else {
            message!("measure", measure = self.measure.as_str(), key = key).into()
        };
        message!("goal", measure = measure, comparison = self.comparison.1, wanted = redis_cli::clip(&self.wanted, 24))
    }

    /// `before` are the counters as the trial began.
    pub(super) fn judge(&self, fleet: &Fleet, before: &Stats) -> Judgement {
        let found = self.measure(fleet, before);
        let met = found.as_ref().is_some_and(|found| match (number(found), number(&self.wanted)) {
            (Some(found), Some(wanted)) => {
                self.comparison.0.contains(["<", "=", ">"][(found.cmp(&wanted) as i8 + 1) as usize])
            }
            _ => *found == self.wanted,
        });
        Judgement { met, found: found.map(|found| redis_cli::clip(&found, 24)) }
    }

    /// In a cluster, counts are of all nodes together, and a setting is the largest of the three.
    fn measure(&self, fleet: &Fleet, before: &Stats) -> Option<String> {
        let (server, totals) = (&fleet.nodes[fleet.owner(&self.key)].server, fleet.totals());
        let (now, db) = (server.now().millis(), &server.dbs()[0]);
        let since = |count: fn(&Stats) -> u64| count(&totals).saturating_sub(count(before));
        let sum = |count: &dyn Fn(&Server) -> u64| fleet.addressed().map(count).sum::<u64>().to_string();
        let key = || {
            KeyName { db: 0, name: self.key.as_slice().into() }
                .find(server)
                .filter(|key| !db.entries[key.id].is_expired(now))
        };
        let over_named = |weigh: fn(usize) -> u64| {
            sum(&|server| {
                let (db, now) = (&server.dbs()[0], server.now().millis());
                let named = db.entries.iter().filter(|(_, entry)| {
                    !entry.is_expired(now) && server.names.spell(entry.key).starts_with(&self.key)
                });
                named.map(|(id, _)| weigh(db.value(id).len())).sum()
            })
        };
        Some(match self.measure.as_str() {
            "refused" => since(|stats| stats.refused_commands).to_string(),
            "evicted" => since(|stats| stats.evicted_keys).to_string(),
            "expired" => since(|stats| stats.expired_keys).to_string(),
            "time-outs" => since(|stats| stats.cycles_out_of_time).to_string(),
            "freeing-ms" => since(|stats| stats.time_freeing.micros() as u64).div_ceil(1000).to_string(),
            "hit-percent" => {
                (since(|stats| stats.hits) * 100).checked_div(since(|stats| stats.hits + stats.misses))?.to_string()
            }
            "stale" => sum(&|server| server.count_stale() as u64),
            "memory" => sum(&|server| server.used_memory().0),
            "saved" => {
                sum(&|server| server.disk.rdb.as_ref().map_or(0, |rdb| rdb.0.count(keyfall_core::dict::Which::Main)))
            }
            "up" => u8::from(fleet.servers().all(|server| !server.is_down)).to_string(),
            "late-ms" => fleet.addressed().filter_map(|server| server.feed.most_late).max()?.0.to_string(),
            "budget-ms" => (server.effort().slow_budget.micros() as u64).div_ceil(1000).to_string(),
            "sweep" => u8::from(server.sweeps()).to_string(),
            "keys" => over_named(|_| 1),
            "bytes" => over_named(|length| length as u64),
            "ttl" => ((server.deadline(key()?)? - now).0 / 1000).to_string(),
            "counter" => server.frequency(key().filter(|_| server.config.policy.is_lfu())?).to_string(),
            "value" => String::from_utf8_lossy(&db.value(key()?.id).bytes()).into_owned(),
            // A limit of 0 is no limit, and must not pass for a small one.
            "maxmemory" if fleet.addressed().any(|server| server.config.maxmemory.0 == 0) => return None,
            name => {
                let setting = Setting::named(name.as_bytes())?;
                fleet.addressed().map(|server| (setting.get)(&server.config)).max_by_key(|value| number(value))?
            }
        })
    }
}
