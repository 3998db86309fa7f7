//! `keyfall replay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use keyfall_core::{Bytes, Millis, Policy, Reply, Server, Setting, Unobserved, Version, config};
use keyfall_lab::files::{self, Account, Format, settings};
use keyfall_lab::replay::{Defaults, Score, replay as run};
use keyfall_sim::Budget;
use keyfall_sim::script::{MAX_VALUE_SIZE, duration};
use keyfall_words::{Catalogue, Language, Message, grouped, message};
use strum::VariantArray;

use crate::input::{self, Spending, size};

const ALL: &str = "all";

/// Replay traffic on a simulated Redis, and report the hit ratio
///
/// The client sends GET, and on a miss SET. A key that a MONITOR capture writes is left to the capture's own writes.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
    keyfall replay keys.txt --policy allkeys-lru --maxmemory 4mb
    keyfall replay monitor.txt.gz --config redis.conf --policy all
    keyfall replay trace.csv --maxmemory 64mb --set lfu-decay-time=0 --policy allkeys-lfu --json

The rate matters: LRU keeps time in whole seconds, and LFU decays by the minute.")]
pub struct Options {
    /// One key to a line, CSV or TSV with a header, or a MONITOR capture; plain or gzip; - for standard input
    trace: PathBuf,
    /// How Redis makes room, or `all` to rank them [default: the one in --config, or allkeys-lru]
    #[arg(long, ignore_case = true, value_parser = policy_names())]
    policy: Option<String>,
    /// As in redis.conf, such as 4mb. The empty server takes 0.8 or 0.9 MB of it [default: the one in --config, or no limit]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    maxmemory: Option<Bytes>,
    /// A redis.conf, or the output of CONFIG GET *, to take settings from
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Any other simulated setting, such as maxmemory-samples=10. May be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Requests a second, where the trace has no times
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rate: u32,
    /// A value's size where the trace has none, such as 100 or 2kb
    #[arg(long, default_value = "100", value_name = "SIZE", value_parser = value_size)]
    value_size: u32,
    /// A TTL where the trace has none, such as 90s or 1h. The volatile policies evict only keys that have one
    #[arg(long, value_name = "DURATION", value_parser = ttl)]
    ttl: Option<Millis>,
    /// Take every line as a key, even if the file looks like a table or has a title
    #[arg(long)]
    plain_keys: bool,
    /// Whose rules and memory layout apply: 5.0, 7.2, 8.8 or valkey-9.1
    #[arg(long, default_value = "7.2", value_name = "VERSION", value_parser = version)]
    redis: Version,
    /// The same seed gives the same result
    #[arg(long, default_value_t = Server::DEFAULT_SEED)]
    seed: u64,
    /// Print one JSON object, or with --policy all one to a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    spending: Spending,
}

fn english(message: &Message) -> String {
    Catalogue::new(Language::English).plain(message)
}

fn value_size(text: &str) -> Result<u32, &'static str> {
    size(text).and_then(|bytes| if bytes <= MAX_VALUE_SIZE { Ok(bytes.0 as u32) } else { Err("the limit is 16mb") })
}

fn ttl(text: &str) -> Result<Millis, String> {
    let span = duration(text.as_bytes()).map_err(|cause| english(&cause))?;
    Some(span.millis()).filter(|ttl| ttl.0 > 0).ok_or_else(|| "a TTL is at least 1ms".to_owned())
}

/// Reads a file with `parse`, and names the file in any error.
fn read<T>(path: &Path, budget: Budget, parse: impl FnOnce(&[u8]) -> Result<T, Message>) -> Result<T> {
    let file = input::open(path)?;
    let size = std::fs::metadata(path).map_or(0, |file| file.len());
    let parsed = budget.admit_file(size).and_then(|()| files::text(file, budget)).and_then(|text| parse(&text));
    parsed.map_err(|problem| anyhow!("{}: {}", input::name(path), english(&problem)))
}

pub fn replay(options: &Options) -> Result<()> {
    let server = server(options)?;
    let budget = options.spending.budget();
    let (trace, account) = read(&options.trace, budget, |text| files::traffic(text, options.plain_keys, budget))?;
    let defaults = Defaults { rate: options.rate, size: options.value_size, ttl_millis: options.ttl.map(|ttl| ttl.0) };
    let ranks = options.policy.as_ref().is_some_and(|policy| policy.eq_ignore_ascii_case(ALL));
    let policies = if ranks { Policy::allkeys_first(options.redis).collect() } else { vec![server.config().policy] };

    let bar = input::progress_bar(1000 * policies.len() as u64).with_message("replaying");
    let mut scores = Vec::new();
    for (done, &policy) in (0..).zip(&policies) {
        let mut server = server.clone();
        server.config_mut().policy = policy;
        let score = run(&trace, server, defaults, |share| bar.set_position(done * 1000 + (share * 1000.0) as u64));
        scores.push((policy, score.map_err(|problem| anyhow!("{}", english(&problem)))?));
    }
    drop(bar);
    scores.sort_by_key(|(_, score)| score.rank());

    let limit = server.config().maxmemory;
    let peak = Bytes(scores[0].1.peak_memory);
    if account.format == Format::Monitor {
        eprintln!("keyfall: {}", english(&message!("own-no-verdict")));
    } else if peak <= limit {
        eprintln!("keyfall: {}", english(&message!("own-unfilled", limit = limit, footprint = peak)));
    }
    let lines = match (options.json, ranks) {
        (true, _) => scores.iter().map(|(policy, score)| json(*policy, score, &account)).collect(),
        (false, true) => ranking(&scores),
        (false, false) => summary(&scores[0].1),
    };
    let account = account.messages().into_iter().filter(|_| !options.json).map(|line| english(&line));
    Ok(writeln!(io::stdout(), "{}", lines.into_iter().chain(account).collect::<Vec<_>>().join("\n"))?)
}

/// The file's settings, then those of `--set`, then the two that have options of their own.
fn server(options: &Options) -> Result<Server> {
    let mut server = Server::new(Server::DEFAULT_START, options.seed);
    server.set_version(options.redis);
    server.config_mut().policy = Policy::AllkeysLru;
    if let Some(path) = &options.config {
        let settings = read(path, options.spending.budget(), |text| {
            settings::read(text, options.redis).unwrap_or_else(|| Err(message!("file-no-settings")))
        })?;
        eprintln!("keyfall: from {}: {}", input::name(path), settings.list());
        *server.config_mut() = config::Config::of(options.redis);
        settings.apply(server.config_mut(), options.redis);
    }
    for setting in &options.set {
        let (name, value) = setting.split_once('=').context("--set: use NAME=VALUE")?;
        if let Reply::Error(error) = server.execute(&["CONFIG", "SET", name, value].map(Vec::from), &mut Unobserved) {
            // The value may be a password.
            bail!("--set {name}: {error}");
        }
    }
    server.config_mut().maxmemory = options.maxmemory.unwrap_or(server.config().maxmemory);
    if let Some(name) = options.policy.as_ref().filter(|name| !name.eq_ignore_ascii_case(ALL)) {
        let set = Setting::MaxmemoryPolicy.set(server.config_mut(), name.as_bytes(), options.redis);
        set.map_err(|reason| anyhow!("--policy: {reason}. Add --redis 8.8"))?;
    }
    Ok(server)
}

fn json(policy: Policy, score: &Score, account: &Account) -> String {
    let object = serde_json::json!({
        "policy": policy.name(),
        "requests": score.requests,
        "hits": score.hits,
        "misses": score.misses,
        "hit_ratio": score.hit_ratio(),
        "evicted_keys": score.evicted_keys,
        "expired_keys": score.expired_keys,
        "rejected_writes": score.rejected_writes,
        "keys": score.keys,
        "used_memory": score.used_memory,
        "simulated_seconds": score.simulated_seconds,
        "lines_used": account.used,
        "lines_skipped": account.skipped,
    });
    object.to_string()
}

fn summary(score: &Score) -> Vec<String> {
    let rows = [
        ("hit ratio", format!("{:.2}%", score.hit_ratio() * 100.0)),
        ("requests", format!("{} in {:.1} s", grouped(score.requests), score.simulated_seconds)),
        ("hits", grouped(score.hits)),
        ("misses", grouped(score.misses)),
        ("evicted keys", grouped(score.evicted_keys)),
        ("expired keys", grouped(score.expired_keys)),
        ("rejected writes", grouped(score.rejected_writes)),
        (
            "keys at the end",
            format!("{} in {}", grouped(score.keys), english(&message!("value", value = Bytes(score.used_memory)))),
        ),
    ];
    rows.map(|(label, value)| format!("{label:<17}{value}")).into()
}

fn ranking(scores: &[(Policy, Score)]) -> Vec<String> {
    let row =
        |[policy, hits, evicted, refused]: [String; 4]| format!("{policy:<17}{hits:>9}{evicted:>14}{refused:>17}");
    let rows = scores.iter().map(|(policy, score)| {
        [
            policy.name().to_owned(),
            format!("{:.2}%", score.hit_ratio() * 100.0),
            grouped(score.evicted_keys),
            grouped(score.rejected_writes),
        ]
    });
    [["policy", "hit ratio", "evicted keys", "rejected writes"].map(String::from)]
        .into_iter()
        .chain(rows)
        .map(row)
        .collect()
}

fn policy_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Policy::VARIANTS.iter().map(|policy| policy.name()).chain([ALL]))
}

fn version(name: &str) -> Result<Version, &'static str> {
    name.parse().map_err(|_| "use 5.0, 7.2, 8.8 or valkey-9.1")
}
