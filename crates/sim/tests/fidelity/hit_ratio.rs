//! 200,000 cache-aside requests, in batches of 50, with room for 10,000 keys.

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
        ("ttl", _) => "maxmemory-policy volatile-ttl".to_owned(),
        _ => "maxmemory-policy allkeys-random".to_owned(),
    }
}

/// `minute_in` is how many seconds into the run the wall clock's minute turns.
fn hit_percent(trace: &[u64], policy: &str, rate: i64, seed: u64, minute_in: i64) -> f64 {
    let mut client = Client::new(Version::V7_2, seed, &settings(policy));
    let set = |client: &mut Client, id: u64| {
        let extra = if policy == "ttl-spread" { splitmix64(id).next().unwrap() % 3600 } else { 0 };
        let deadline = client.server.now().millis() + Millis((3600 + extra as i64) * 1000);
        client.set(id, 100, policy.starts_with("ttl").then_some(deadline));
    };
    (0..10_000).for_each(|id| set(&mut client, id));
    (0..10_000).for_each(|id| assert!(client.get(id)));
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

#[test]
fn hit_ratios_are_within_three_tenths_of_a_point() {
    let traces = traces();
    let mut table = Table::new("hit-ratio", &["Policy", "Zipf", "Zipf with a scan", "Shifting hot set"]);
    for (label, policy, minute_in, real) in [
        ("LRU, 3 samples", "lru-3", 55, [70.49, 75.78, 84.70]),
        ("LRU, 5 samples", "lru-5", 55, [70.80, 76.04, 85.01]),
        ("LRU, 10 samples", "lru-10", 55, [70.93, 76.20, 85.22]),
        ("LFU, no decay", "lfu-nodecay", 55, [72.87, 78.37, 80.94]),
        ("LFU, the minute turning 12 s in", "lfu-default", 12, [72.61, 77.44, 82.15]),
        ("LFU, the minute turning 30 s in", "lfu-default", 30, [72.64, 78.34, 81.56]),
        ("LFU, the minute not turning", "lfu-default", 55, [72.91, 78.37, 80.96]),
        ("Random", "random", 55, [67.77, 73.93, 82.10]),
        ("volatile-ttl, one TTL", "ttl-fixed", 55, [67.67, 74.81, 83.60]),
        ("volatile-ttl, spread TTLs", "ttl-spread", 55, [63.61, 70.63, 78.89]),
    ] {
        table.row(label);
        for (trace, real) in traces.iter().zip(real) {
            table.cell(
                real,
                mean(SEEDS.map(|seed| hit_percent(trace, policy, 5_000, seed, minute_in))),
                2,
                within(real, 0.3),
            );
        }
    }
    table.finish();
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
            table.cell(real, mean(SEEDS.map(|seed| hit_percent(&trace, policy, rate, seed, 55))), 2, within(real, 0.3));
        }
    }
    table.finish();
}
