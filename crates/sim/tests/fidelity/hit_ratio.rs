//! 200,000 cache-aside requests, in batches of 50, with room for 10,000 keys.

use keyfall_core::profile::Feature;
use keyfall_core::{Millis, Nanos, Version};

use crate::client::{Client, SEEDS, mean, splitmix64, uniforms};
use crate::report::{Table, within};

const REQUESTS: usize = 200_000;
const FRESH: u64 = 1_000_000;

fn zipf(keys: u64) -> Vec<u64> {
    let sums = (1..=keys).scan(0.0, |sum, rank| {
        *sum += libm::pow(rank as f64, -0.99);
        Some(*sum)
    });
    let cdf: Vec<f64> = sums.collect();
    uniforms().take(REQUESTS).map(|u| cdf.partition_point(|&sum| sum <= u * cdf[cdf.len() - 1]) as u64).collect()
}

fn traces() -> [Vec<u64>; 3] {
    let mut scan = zipf(20_000);
    let mut shift = zipf(20_000);
    scan.splice(90_000..110_000, FRESH..FRESH + 20_000);
    shift[100_000..].iter_mut().for_each(|id| *id += FRESH);
    let traces = [zipf(100_000), scan, shift];
    assert_eq!(
        traces.each_ref().map(|trace| trace.iter().sum::<u64>()),
        [1_757_515_052, 20_562_301_389, 100_401_909_104]
    );
    traces
}

fn settings(policy: &str) -> String {
    match policy.split_once('-').unwrap_or((policy, "")) {
        ("lru", samples) => format!("maxmemory-policy allkeys-lru maxmemory-samples {samples}"),
        ("lfu", decay) => format!("maxmemory-policy allkeys-lfu lfu-decay-time {}", u8::from(decay == "default")),
        ("lrm", _) => "maxmemory-policy allkeys-lrm".to_owned(),
        ("ttl", _) => "maxmemory-policy volatile-ttl".to_owned(),
        _ => "maxmemory-policy allkeys-random".to_owned(),
    }
}

/// `minute_in` is how many seconds into the run the wall clock's minute turns.
fn hit_percent(version: Version, trace: &[u64], policy: &str, rate: i64, seed: u64, minute_in: i64) -> f64 {
    let mut client = Client::new(version, seed, &settings(policy));
    let set = |client: &mut Client, id: u64| {
        let extra = if policy == "ttl-spread" { splitmix64(id).next().unwrap() % 3600 } else { 0 };
        let deadline = client.server.now().millis() + Millis((3600 + extra as i64) * 1000);
        client.set(id, 100, policy.starts_with("ttl").then_some(deadline));
    };
    (0..10_000).for_each(|id| set(&mut client, id));
    (0..10_000).for_each(|id| assert!(client.get(id)));
    client.send_at(client.server.now() + Nanos::from_millis(500));
    let limit = client.server.used_memory().0;
    client.run("FLUSHALL");
    client.configure(&format!("maxmemory {limit}"));

    let start = client.whole_second(60 - minute_in);
    let mut hits = 0;
    for (batch, ids) in (0..).zip(trace.chunks(50)) {
        client.send_at(start + Nanos(batch * 50 * 1_000_000_000 / rate));
        let missed: Vec<_> = ids.iter().copied().filter(|&id| !client.get(id)).collect();
        hits += ids.len() - missed.len();
        (0..missed.len()).filter(|&at| !missed[..at].contains(&missed[at])).for_each(|at| set(&mut client, missed[at]));
    }
    hits as f64 * 100.0 / REQUESTS as f64
}

/// What a real server gave on each trace.
fn recorded(version: Version, policy: &str, minute_in: i64) -> Vec<f64> {
    let start = format!("{version},{policy},{minute_in},");
    let figures = include_str!("hit_ratio.csv").lines().find_map(|line| line.strip_prefix(&start)).unwrap();
    figures.split(',').map(|figure| figure.parse().unwrap()).collect()
}

fn assert_within_three_tenths_of_a_point(name: &'static str, trace: usize) {
    let requests = &traces()[trace];
    let mut table = Table::new(name, &["Policy", "Redis 7.2", "Redis 8.8", "Valkey 9.1"]);
    for (label, policy, minute_in) in [
        ("LRU, 3 samples", "lru-3", 55),
        ("LRU, 5 samples", "lru-5", 55),
        ("LRU, 10 samples", "lru-10", 55),
        ("LFU, no decay", "lfu-nodecay", 55),
        ("LFU, the minute turning 12 s in", "lfu-default", 12),
        ("LFU, the minute turning 30 s in", "lfu-default", 30),
        ("LFU, the minute not turning", "lfu-default", 55),
        ("Random", "random", 55),
        ("volatile-ttl, one TTL", "ttl-fixed", 55),
        ("volatile-ttl, spread TTLs", "ttl-spread", 55),
        ("LRM", "lrm", 55),
    ] {
        table.row(label);
        for version in [Version::V7_2, Version::V8_8, Version::Valkey9_1] {
            if policy == "lrm" && !version.has(Feature::Lrm) {
                table.text("not in it");
                continue;
            }
            let real = recorded(version, policy, minute_in)[trace];
            let ours = mean(SEEDS.map(|seed| hit_percent(version, requests, policy, 5_000, seed, minute_in)));
            table.cell(real, ours, 2, within(real, 0.3));
        }
    }
    table.finish();
}

#[test]
fn hit_ratios_agree_on_zipf() {
    assert_within_three_tenths_of_a_point("hit-ratio-zipf", 0);
}

#[test]
fn hit_ratios_agree_with_a_scan() {
    assert_within_three_tenths_of_a_point("hit-ratio-scan", 1);
}

#[test]
fn hit_ratios_agree_on_a_shifting_hot_set() {
    assert_within_three_tenths_of_a_point("hit-ratio-shift", 2);
}

#[test]
fn at_ten_times_the_rate_more_samples_hardly_help() {
    let trace = zipf(100_000);
    let mut table =
        Table::new("hit-ratio-rates", &["Requests a second", "LRU, 3 samples", "LRU, 5", "LRU, 10", "LFU, no decay"]);
    for (label, rate, real) in
        [("1,000", 1_000, [70.61, 70.88, 71.03, 72.95]), ("50,000", 50_000, [69.16, 69.39, 69.38, 72.94])]
    {
        table.row(label);
        for (policy, real) in ["lru-3", "lru-5", "lru-10", "lfu-nodecay"].into_iter().zip(real) {
            table.cell(
                real,
                mean(SEEDS.map(|seed| hit_percent(Version::V7_2, &trace, policy, rate, seed, 55))),
                2,
                within(real, 0.3),
            );
        }
    }
    table.finish();
}
