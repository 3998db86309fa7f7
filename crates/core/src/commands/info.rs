//! INFO: the fields that the model has a true value for, under their real names.

use super::call::{Answer, Call, syntax_error};
use crate::persistence::Job;
use crate::profile::{Feature, Version};
use crate::reply::Reply;
use crate::server::Server;
use crate::store::Which;
use crate::units::{Bytes, Nanos};

type Section = fn(&Server, &mut Report);

const SECTIONS: [(&str, Section); 8] = [
    ("Server", general),
    ("Clients", clients),
    ("Memory", memory),
    ("Persistence", persistence),
    ("Stats", stats),
    ("Replication", replication),
    ("Cluster", cluster),
    ("Keyspace", keyspace),
];

struct Report(String);

impl Report {
    fn field(&mut self, name: &str, value: &dyn std::fmt::Display) {
        self.0 += &format!("{name}:{value}\r\n");
    }

    fn size(&mut self, name: &str, bytes: Bytes) {
        self.field(name, &bytes.0);
        let power = bytes.0.checked_ilog(1024).unwrap_or(0);
        let human = match "BKMGTP".chars().nth(power as usize) {
            Some('B') | None => format!("{}B", bytes.0),
            Some(unit) => format!("{:.2}{unit}", bytes.0 as f64 / 1024_u64.pow(power) as f64),
        };
        self.field(&format!("{name}_human"), &human);
    }
}

pub fn info(c: &mut Call) -> Answer {
    if c.args.len() > 2 && !c.server.rules().takes_several_names {
        return Err(syntax_error());
    }
    c.server.note_peak();
    let asked = |name: &str| c.args[1..].iter().any(|arg| arg.eq_ignore_ascii_case(name.as_bytes()));
    let all = c.args.len() == 1 || ["all", "default", "everything"].into_iter().any(asked);
    let sections = SECTIONS.iter().filter(|(title, _)| all || asked(title)).map(|(title, section)| {
        let mut report = Report(format!("# {title}\r\n"));
        section(c.server.whole(), &mut report);
        report.0
    });
    Ok(Reply::Text(sections.collect::<Vec<_>>().join("\r\n")))
}

fn general(server: &Server, report: &mut Report) {
    let uptime = (server.now - server.booted()).secs();
    let release = server.version.profile().full_name;
    let mode = if server.shard().is_some() { "cluster" } else { "standalone" };
    if server.rules().is_valkey() {
        // For the sake of clients, it still gives the release that it forked from.
        report.field("redis_version", &"7.2.4");
        report.field("server_name", &"valkey");
        report.field("valkey_version", &release);
        report.field("server_mode", &mode);
    } else {
        report.field("redis_version", &release);
        report.field("redis_mode", &mode);
    }
    report.field("arch_bits", &64);
    report.field("uptime_in_seconds", &uptime);
    report.field("uptime_in_days", &(uptime / 86_400));
    report.field("hz", &server.hz);
    report.field("configured_hz", &server.config.hz);
    report.field("lru_clock", &server.lru_clock.0);
}

fn clients(server: &Server, report: &mut Report) {
    report.field("connected_clients", &server.connections());
}

fn memory(server: &Server, report: &mut Report) {
    let layout = server.layout();
    let used = server.used_memory();
    let peak = server.stats.peak_memory;
    let entries = (layout.entry() + layout.object).times(server.count(Which::Main))
        + layout.entry().times(server.count(Which::Expires));
    let buckets = server.dbs.iter().map(|db| db.bucket_memory()).sum();
    let overhead = layout.empty_server + server.backlog_memory() + server.readers.memory() + entries + buckets;
    report.size("used_memory", used);
    let resident = server.resident_memory();
    resident.inspect(|&resident| report.size("used_memory_rss", resident));
    report.size("used_memory_peak", peak);
    report.field("used_memory_peak_perc", &format!("{:.2}%", used.0 as f64 * 100.0 / peak.0 as f64));
    report.field("used_memory_overhead", &overhead.0);
    report.field("used_memory_dataset", &used.above(overhead).0);
    report.size("maxmemory", server.config.maxmemory);
    report.field("maxmemory_policy", &server.config.policy.name());
    if let Some(resident) = resident {
        report.field("mem_fragmentation_ratio", &format!("{:.2}", resident.0 as f64 / used.0 as f64));
        report.field("mem_fragmentation_bytes", &(resident - used).0);
    }
    report.field("mem_not_counted_for_evict", &0);
    report.field("mem_clients_normal", &server.client_memory().0);
    report.field("mem_replication_backlog", &server.backlog_memory().0);
    let pending = server.lazyfree().pending(server.now);
    report.field("lazyfree_pending_objects", &pending);
    if server.version.has(Feature::LazyFreedInfo) {
        report.field("lazyfreed_objects", &server.stats.handed_over.saturating_sub(pending));
    }
}

fn persistence(server: &Server, report: &mut Report) {
    let child = server.child();
    let is_running = |job| u8::from(child.is_some_and(|child| child.job == job));
    report.field("loading", &0);
    if server.version.has(Feature::ForkProgressInfo) {
        report.field("current_cow_size", &server.copied_memory().0);
        report.field(
            "current_fork_perc",
            &format!("{:.2}", child.map_or(0.0, |child| child.progress(server.now) * 100.0)),
        );
    }
    report.field("rdb_bgsave_in_progress", &is_running(Job::Save));
    report.field("rdb_last_save_time", &server.last_save().secs());
    report.field("rdb_last_cow_size", &server.stats.latest_copied.0);
    if server.version.has(Feature::LastLoadInfo) {
        report.field("rdb_last_load_keys_expired", &server.loaded().dropped);
        report.field("rdb_last_load_keys_loaded", &server.loaded().kept);
    }
    report.field("aof_enabled", &u8::from(server.config.append_only));
    report.field("aof_rewrite_in_progress", &is_running(Job::Rewrite));
}

fn replication(server: &Server, report: &mut Report) {
    report.field("role", &if server.is_replica() { "slave" } else { "master" });
    report.field("connected_slaves", &u8::from(server.stream().is_some()));
}

fn cluster(server: &Server, report: &mut Report) {
    report.field("cluster_enabled", &u8::from(server.shard().is_some()));
}

fn stats(server: &Server, report: &mut Report) {
    let stats = &server.stats;
    report.field("total_commands_processed", &stats.commands);
    if server.version == Version::V8_8 {
        report.field("expired_subkeys", &stats.expired_fields);
        report.field("expired_subkeys_active", &stats.swept_fields);
    }
    report.field("expired_keys", &stats.expired_keys);
    if server.rules().is_valkey() {
        report.field("expired_fields", &stats.expired_fields);
    }
    report.field("expired_stale_perc", &format!("{:.2}", stats.stale_estimate * 100.0));
    report.field("expired_time_cap_reached_count", &stats.cycles_out_of_time);
    if server.version.has(Feature::CycleTimeInfo) {
        report.field("expire_cycle_cpu_milliseconds", &stats.cycle_time.millis().0);
    }
    report.field("evicted_keys", &stats.evicted_keys);
    if server.version.has(Feature::ClientEviction) {
        report.field("evicted_clients", &stats.evicted_clients);
    }
    if server.version.has(Feature::TimeOverLimitInfo) {
        let current = server.evictor().over_limit_since.map_or(Nanos(0), |since| server.now - since);
        report.field("total_eviction_exceeded_time", &(stats.time_over_limit + current).millis().0);
        report.field("current_eviction_exceeded_time", &current.millis().0);
    }
    report.field("keyspace_hits", &stats.hits);
    report.field("keyspace_misses", &stats.misses);
    report.field("latest_fork_usec", &stats.latest_fork.micros());
    if server.version.has(Feature::ErrorCountInfo) {
        report.field("total_error_replies", &stats.error_replies);
    }
}

fn keyspace(server: &Server, report: &mut Report) {
    for (index, db) in server.dbs.iter().enumerate().filter(|(_, db)| !db.dict(Which::Main).is_empty()) {
        let [keys, expires] = [Which::Main, Which::Expires].map(|which| db.dict(which).len());
        let mut line = format!("keys={keys},expires={expires},avg_ttl={}", db.avg_ttl.0);
        if server.version.has(Feature::FieldTtl) {
            let name = if server.rules().is_valkey() { "keys_with_volatile_items" } else { "subexpiry" };
            line += &format!(",{name}={}", db.timed_hashes.count());
        }
        report.field(&format!("db{index}"), &line);
    }
}
