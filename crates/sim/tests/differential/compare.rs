//! Sending one sequence to both servers, and telling whether their replies agree.
//!
//! The simulated clock is set to the wall clock before each command, so deadlines are compared to the millisecond.
//! The sweep is off on both, since when it runs is a matter of chance.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::{SystemTime, UNIX_EPOCH};

use keyfall_core::step::KeyspaceStep;
use keyfall_core::store::value::Encoding;
use keyfall_core::{Nanos, Reply, Server, Step, Subject, Unobserved};
use keyfall_sim::redis_cli;

use crate::real::Real;

const COUNTERS: [&str; 5] = ["expired_keys:", "evicted_keys:", "keyspace_hits:", "keyspace_misses:", "db"];

#[expect(clippy::disallowed_methods, reason = "the real server's clock is the wall clock")]
fn wall_clock() -> Nanos {
    Nanos(SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos() as i64)
}

/// A mismatch after a command that spanned two milliseconds may be the clock's doing, so such a run is repeated.
/// An attempt gives its result, and whether the clocks kept in step.
pub fn repeated(attempt: impl FnMut() -> (Result<(), String>, bool)) -> Result<(), String> {
    let mut attempts = std::iter::repeat_with(attempt);
    let decided = attempts.by_ref().take(20).find(|(result, in_step)| result.is_ok() || *in_step);
    decided.or_else(|| attempts.next()).unwrap().0
}

/// Sequences share one real server, which `spare` holds in between. No command resets the 24 bits of its shared
/// integers, so a mismatch on a used server is tried again on a new one.
pub fn compare(lines: &[String], lfu: bool, spare: &Cell<Option<Real>>) -> Result<(), String> {
    repeated(|| {
        let used = spare.take();
        let is_new = used.is_none();
        let mut pair = Pair::new(lfu, used.unwrap_or_else(Real::start));
        let result = lines.iter().try_for_each(|line| pair.send(line));
        if result.is_ok() {
            pair.real.reset();
            spare.set(Some(pair.real));
        }
        (result, pair.in_step && is_new)
    })
}

pub struct Pair {
    pub real: Real,
    pub ours: Server,
    pub in_step: bool,
    /// The channel and key of each of the simulation's notifications.
    pub heard: Vec<(String, Vec<u8>)>,
    queued: VecDeque<Vec<Vec<u8>>>,
    /// The names under which a hash table stood at some time during the last command.
    tables: Vec<Vec<u8>>,
}

impl Pair {
    pub fn new(lfu: bool, real: Real) -> Pair {
        let ours = Server::new(wall_clock(), 1);
        let mut pair =
            Pair { real, ours, in_step: true, heard: Vec::new(), queued: VecDeque::new(), tables: Vec::new() };
        let policy = if lfu { "allkeys-lfu" } else { "noeviction" };
        pair.send("DEBUG SET-ACTIVE-EXPIRE 0").unwrap();
        pair.send(&format!(
            "CONFIG SET maxmemory-policy {policy} lfu-log-factor 0 lfu-decay-time 0 maxmemory-eviction-tenacity 100"
        ))
        .unwrap();
        pair
    }

    /// The real server starts with its AOF on, so the simulation's child is over before any command.
    pub fn with_aof() -> Pair {
        let mut pair = Pair::new(false, Real::with(&["--appendonly", "yes", "--appendfsync", "no"]));
        pair.send("CONFIG SET appendonly yes").unwrap();
        pair.ours.tick(&mut Unobserved);
        pair
    }

    pub fn restart(&mut self) {
        let before = wall_clock().millis();
        self.real.restart();
        // The real load fell somewhere in that time, so a deadline within it may have gone either way.
        let loading = before..=wall_clock().millis();
        let saved = self.ours.rdb().into_iter().flat_map(|rdb| &rdb.dbs).chain(self.ours.dbs());
        let mut deadlines = saved.flat_map(|db| db.entries.iter()).filter_map(|(_, entry)| entry.deadline());
        self.in_step &= !deadlines.any(|deadline| loading.contains(&deadline));
        drop(deadlines);
        self.ours.stop(&mut Unobserved);
        self.ours.sleep_until(wall_clock());
        self.ours.boot(&mut Unobserved);
    }

    /// Moves the simulation to a moment that is not about to pass into the next millisecond.
    pub fn catch_up(&mut self) -> Nanos {
        let is_safe = |now: &Nanos| now.micros() % 1000 < 700 && *now >= self.ours.now();
        let now = std::iter::repeat_with(wall_clock).find(is_safe).unwrap();
        self.ours.sleep_until(now);
        if self.ours.cron().next_tick <= now {
            self.ours.tick(&mut Unobserved);
        }
        now
    }

    pub fn send(&mut self, line: &str) -> Result<(), String> {
        // A queued SET holds a reference to its value, which is not modelled.
        if self.ours.in_transaction() && (line == "RANDOMKEY" || line.starts_with("OBJECT REFCOUNT")) {
            return Ok(());
        }
        // Which expired keys RANDOMKEY deletes is chance, so a scan clears them all first.
        if line == "RANDOMKEY" {
            return ["MULTI", "SCAN 0 COUNT 1000", line, "EXEC"].into_iter().try_for_each(|line| self.exchange(line));
        }
        self.exchange(line)
    }

    fn exchange(&mut self, line: &str) -> Result<(), String> {
        let args = redis_cli::split(line).unwrap();
        let before = self.catch_up();
        let real = self.real.call(&args);
        self.in_step &= wall_clock().millis() == before.millis();

        let keys = self
            .ours
            .dbs()
            .iter()
            .enumerate()
            .flat_map(|(db, keys)| keys.entries.iter().map(move |(id, entry)| Subject { db, key: entry.key, id }));
        let tables = keys.filter(|&subject| self.ours.encoding(subject) == Encoding::Hashtable);
        self.tables = tables.map(|subject| self.ours.names().spell(subject.key)).collect();
        let ours = self.ours.execute(&args, &mut |server: &Server, step| {
            if let Step::Keyspace(KeyspaceStep::Wrote { subject, .. }) = step
                && server.encoding(subject) == Encoding::Hashtable
            {
                self.tables.push(server.names().spell(subject.key));
            }
            if let Step::Notification(notice) = step {
                self.heard.push((
                    format!("__keyevent@{}__:{}", notice.db, notice.event.name()),
                    server.names().spell(notice.key),
                ));
            }
        });
        if self.ours.evictor().is_timer_armed {
            self.ours.eviction_timer(&mut Unobserved);
        }
        if ours == Reply::Status("QUEUED".to_owned()) {
            self.queued.push_back(args.clone());
        }
        let agreed = self.agree(&args, &real, &ours);
        if !self.ours.in_transaction() {
            self.queued.clear();
        }
        let [real, ours] = [real, ours].map(|reply| match reply {
            Reply::Bulk(info) if line.starts_with("INFO") => {
                Reply::bulk(counters(&String::from_utf8_lossy(&info)).join(" "))
            }
            other => other,
        });
        agreed.then_some(()).ok_or_else(|| {
            redis_cli::clip(
                &format!("{line}\nreal: {}ours: {}", redis_cli::format(&real), redis_cli::format(&ours)),
                3000,
            )
        })
    }

    /// Equal, but for what is random by nature.
    fn agree(&mut self, args: &[Vec<u8>], real: &Reply, ours: &Reply) -> bool {
        let name =
            args.iter().take(2).map(|word| String::from_utf8_lossy(word).to_uppercase()).collect::<Vec<_>>().join(" ");
        let is = |command: &str| name.split(' ').next() == Some(command);
        match (real, ours) {
            _ if real == ours => true,
            (Reply::Array(real), Reply::Array(ours)) if is("EXEC") => {
                let queued = std::mem::take(&mut self.queued);
                real.len() == ours.len()
                    && queued.iter().zip(real.iter().zip(ours)).all(|(args, (real, ours))| self.agree(args, real, ours))
            }
            // The order of a hash table depends on its seed.
            (Reply::Array(real), Reply::Array(ours)) if is("KEYS") => sorted(real, 1) == sorted(ours, 1),
            (Reply::Array(real), Reply::Array(ours)) if name == "CONFIG GET" => sorted(real, 2) == sorted(ours, 2),
            (Reply::Array(real), Reply::Array(ours)) if is("SMEMBERS") || is("HGETALL") => {
                let width = if is("HGETALL") { 2 } else { 1 };
                self.tables.contains(&args[1]) && sorted(real, width) == sorted(ours, width)
            }
            (Reply::Array(real), Reply::Array(ours)) if is("SCAN") => {
                real[0] == ours[0] && self.agree(&[b"KEYS".to_vec()], &real[1], &ours[1])
            }
            (Reply::Bulk(real), Reply::Bulk(_)) if is("RANDOMKEY") => {
                self.ours.names().find(real).and_then(|key| self.ours.dbs()[self.ours.selected()].peek(key)).is_some()
            }
            // The two clocks are read microseconds apart, and the two crons cache the LRU clock at different moments.
            (Reply::Array(real), Reply::Array(ours)) if is("TIME") => real[0] == ours[0],
            (Reply::Integer(real), Reply::Integer(ours)) if name == "OBJECT IDLETIME" => real.abs_diff(*ours) <= 1,
            // A hash table's size depends on how far its rehash has got. A test of its own holds those to 15%.
            (Reply::Integer(_), Reply::Integer(_)) if name == "MEMORY USAGE" => self.tables.contains(&args[2]),
            (Reply::Bulk(real), Reply::Text(ours)) if is("INFO") => {
                counters(&String::from_utf8_lossy(real)) == counters(ours)
            }
            _ => false,
        }
    }
}

fn sorted(items: &[Reply], width: usize) -> Vec<&[Reply]> {
    let mut groups: Vec<_> = items.chunks(width).collect();
    groups.sort();
    groups
}

fn counters(info: &str) -> Vec<&str> {
    info.lines().filter(|line| COUNTERS.iter().any(|name| line.starts_with(name))).collect()
}
