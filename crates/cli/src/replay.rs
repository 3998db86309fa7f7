//! `keyfall replay`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use keyfall_core::{Bytes, Millis, Policy, Reply, Server, Unobserved, Version, config};
use keyfall_sim::message::grouped;
use keyfall_sim::replay::{Replay, Report};
use keyfall_sim::script::{MAX_VALUE_SIZE, duration};
use keyfall_sim::{Catalogue, Language, trace};

use crate::input;

/// Replay a trace as a cache would see it, and report the hit ratio
///
/// Each line of the trace is a key. The client sends GET, and on a miss SET, at a steady rate in simulated time.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
    keyfall replay keys.txt --policy allkeys-lru --maxmemory 4mb
    keyfall replay keys.txt --policy allkeys-lfu --maxmemory 64mb --set lfu-decay-time=0 --json

The rate matters: LRU keeps time in whole seconds, and LFU decays by the minute.")]
pub struct Options {
    /// A text file with one key to a line, or - for standard input
    trace: PathBuf,
    /// How Redis makes room. The volatile policies evict only keys with a TTL, so they need --ttl
    #[arg(long, default_value = "allkeys-lru", ignore_case = true, value_parser = PossibleValuesParser::new(Policy::ALL.map(|(name, _)| name)))]
    policy: String,
    /// As in redis.conf, such as 4mb. The empty server takes 0.9 MB of it. 0 is no limit
    #[arg(long, default_value = "0", value_name = "SIZE", value_parser = size)]
    maxmemory: Bytes,
    /// Any other simulated setting, such as maxmemory-samples=10. May be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Requests a second
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rate: u32,
    /// The size of each value, such as 100 or 2kb
    #[arg(long, default_value = "100", value_name = "SIZE", value_parser = value_size)]
    value_size: u32,
    /// A TTL for each key written, such as 90s or 1h
    #[arg(long, value_name = "DURATION", value_parser = ttl)]
    ttl: Option<Millis>,
    /// Whose rules apply: 5.0 or 7.2
    #[arg(long, default_value = "7.2", value_name = "VERSION", value_parser = |name: &str| Version::named(name).ok_or("use 5.0 or 7.2"))]
    redis: Version,
    /// The same seed gives the same result
    #[arg(long, default_value_t = Server::DEFAULT_SEED)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<Bytes, &'static str> {
    let bytes = config::memory(text.as_bytes()).ok().filter(|_| text.starts_with(|first: char| first.is_ascii_digit()));
    bytes.ok_or("use a whole number and one of b, k, kb, m, mb, g or gb")
}

fn value_size(text: &str) -> Result<u32, &'static str> {
    size(text).and_then(|bytes| if bytes <= MAX_VALUE_SIZE { Ok(bytes.0 as u32) } else { Err("the limit is 16mb") })
}

fn ttl(text: &str) -> Result<Millis, String> {
    let span = duration(text.as_bytes()).map_err(|cause| Catalogue::new(Language::English, &[]).plain(&cause))?;
    Some(span.millis()).filter(|ttl| ttl.0 > 0).ok_or_else(|| "a TTL is at least 1ms".to_owned())
}

pub fn replay(options: &Options) -> Result<()> {
    let mut replay = Replay::new(server(options)?, options.rate, options.value_size, options.ttl);
    let (name, catalogue) = (input::name(&options.trace), Catalogue::new(Language::English, &[]));
    let length =
        std::fs::metadata(&options.trace).ok().filter(|_| !input::is_stdin(&options.trace)).map(|file| file.len());
    let bytes = input::progress_bar(length).with_message("replaying").wrap_read(input::open(&options.trace)?);

    let read = trace::read_keys(input::decoded(bytes), |key| replay.request(key)).with_context(|| name.clone())?;
    read.map_err(|error| anyhow!("{name}: {}", catalogue.plain(&error.message())))?;
    let report = replay.report();
    if report.requests == 0 {
        bail!("{name}: there are no keys in it");
    }
    let text = if options.json { json(&report) } else { table(&report, &catalogue) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn server(options: &Options) -> Result<Server> {
    let mut server = Server::new(Server::DEFAULT_START, options.seed);
    server.version = options.redis;
    server.config.maxmemory = options.maxmemory;
    server.config.policy = Policy::named(options.policy.as_bytes()).expect("clap checked the name");
    for setting in &options.set {
        let (name, value) = setting.split_once('=').with_context(|| format!("--set {setting}: use NAME=VALUE"))?;
        if let Reply::Error(error) = server.execute(&["CONFIG", "SET", name, value].map(Vec::from), &mut Unobserved) {
            bail!("--set {setting}: {error}");
        }
    }
    Ok(server)
}

fn json(report: &Report) -> String {
    let object = serde_json::json!({
        "requests": report.requests,
        "hits": report.hits,
        "misses": report.misses,
        "hit_ratio": report.hit_ratio(),
        "evicted_keys": report.evicted_keys,
        "expired_keys": report.expired_keys,
        "rejected_writes": report.rejected_writes,
        "keys": report.keys,
        "used_memory": report.used_memory.0,
        "simulated_seconds": report.elapsed.0 as f64 / 1e9,
    });
    object.to_string()
}

fn table(report: &Report, catalogue: &Catalogue) -> String {
    let rows = [
        ("hit ratio", format!("{:.2}%", report.hit_ratio() * 100.0)),
        ("requests", format!("{} in {}", grouped(report.requests), catalogue.value(report.elapsed))),
        ("hits", grouped(report.hits)),
        ("misses", grouped(report.misses)),
        ("evicted keys", grouped(report.evicted_keys)),
        ("expired keys", grouped(report.expired_keys)),
        ("rejected writes", grouped(report.rejected_writes)),
        ("keys at the end", format!("{} in {}", grouped(report.keys), catalogue.value(report.used_memory))),
    ];
    rows.map(|(label, value)| format!("{label:<17}{value}")).join("\n")
}
