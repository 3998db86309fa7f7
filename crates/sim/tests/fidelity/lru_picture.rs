//! Fill 10,000 keys in order, set the limit there, and add 5,000. How many victims were among the oldest half?

use std::ops::Range;

use keyfall_core::{Nanos, Version};

use crate::client::{Client, mean};
use crate::report::{Table, within};

fn fill(client: &mut Client, ids: Range<u64>, start: Nanos, rate: i64) {
    for (nth, id) in (0..).zip(ids) {
        client.send_at(start + Nanos(nth / 50 * 50 * 1_000_000_000 / rate));
        client.set(id, 100, None);
    }
}

fn oldest_percent(settings: &str, rate: i64, seed: u64) -> f64 {
    let mut client = Client::new(Version::V7_2, seed, settings);
    let start = client.whole_second(1);
    fill(&mut client, 0..10_000, start, rate);
    let resume = start + Nanos(10_000 * 1_000_000_000 / rate) + Nanos::from_secs(1);
    client.send_at(resume);
    client.configure(&format!("maxmemory {}", client.server.used_memory().0));
    fill(&mut client, 10_000..15_000, resume, rate);
    client.configure("maxmemory 0");
    (0..5_000).filter(|&id| !client.get(id)).count() as f64 * 100.0 / client.server.stats().evicted_keys as f64
}

#[test]
fn victims_come_from_the_oldest_half_as_often() {
    let policies = [
        "allkeys-lru maxmemory-samples 3",
        "allkeys-lru maxmemory-samples 5",
        "allkeys-lru maxmemory-samples 10",
        "allkeys-random",
    ];
    let mut table = Table::new("lru-picture", &["Writes a second", "3 samples", "5 samples", "10 samples", "Random"]);
    for (label, rate, real) in [
        ("250", 250, [72.0, 83.0, 91.5, 38.9]),
        ("1,000", 1_000, [72.5, 82.9, 91.1, 38.8]),
        ("5,000", 5_000, [71.4, 81.3, 90.7, 39.4]),
    ] {
        table.row(label);
        for (policy, real) in policies.into_iter().zip(real) {
            let simulated = mean((1..=5).map(|seed| oldest_percent(&format!("maxmemory-policy {policy}"), rate, seed)));
            table.cell(real, simulated, 1, within(real, 2.0));
        }
    }
    table.finish();
}

/// The real run at this rate fell behind its pace, so its figures (52 to 58%) are held only in kind.
#[test]
fn a_fill_within_one_second_loses_the_order() {
    let simulated =
        mean((1..=5).map(|seed| oldest_percent("maxmemory-policy allkeys-lru maxmemory-samples 10", 20_000, seed)));
    assert!((48.0..60.0).contains(&simulated), "{simulated}");
}
