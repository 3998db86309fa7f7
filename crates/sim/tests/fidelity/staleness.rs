//! 200,000 keys that nobody reads, polled once a second: how many have expired but are still in memory?

use keyfall_core::Version::{self, V5_0, V7_2, V8_8, Valkey9_1};
use keyfall_core::{Millis, Nanos};

use crate::client::{Client, SEEDS, mean, uniforms};
use crate::report::{Table, within};

const KEYS: usize = 200_000;

/// The stale and the resident keys at each second from 1 on. `offsets` are the deadlines, in ms from second 0.
fn watch(offsets: &[i64], seconds: i64, (version, hz, effort): (Version, u32, u32), seed: u64) -> Vec<(f64, f64)> {
    let effort = if version == V5_0 { String::new() } else { format!("active-expire-effort {effort}") };
    let mut client = Client::new(version, seed, &format!("hz {hz} {effort}"));
    let start = client.whole_second(20);
    (0..).zip(offsets).for_each(|(id, &offset)| client.set(id, 20, Some(start.millis() + Millis(offset))));
    let polls = (1..=seconds).map(|second| {
        client.send_at(start + Nanos::from_secs(second));
        let now = (client.server.now() - start).millis().0;
        let live = offsets.iter().filter(|&&offset| offset >= now).count();
        (client.keys() as f64 - live as f64, client.keys() as f64)
    });
    polls.collect()
}

fn spread() -> Vec<i64> {
    uniforms().take(KEYS).map(|u| (u * 40_000.0) as i64).collect()
}

fn shares(setting: (Version, u32, u32), seed: u64) -> Vec<f64> {
    watch(&spread(), 35, setting, seed).into_iter().map(|(stale, resident)| 100.0 * stale / resident).collect()
}

const VERSIONS: [Version; 4] = [V5_0, V7_2, V8_8, Valkey9_1];

/// A row for each setting of `hz` and effort, and a column for each version. Redis 5.0 has no effort to raise.
fn compare<Real>(name: &'static str, rows: [Vec<Real>; 4], cell: impl Fn(&mut Table, (Version, u32, u32), Real)) {
    let mut table = Table::new(name, &[&["Setting"][..], &VERSIONS.map(Version::title)].concat());
    for ((hz, effort), reals) in [(10, 1), (100, 1), (10, 10), (100, 10)].into_iter().zip(rows) {
        table.row(format!("hz {hz}, effort {effort}"));
        let (lacking, versions) = VERSIONS.split_at(VERSIONS.len() - reals.len());
        lacking.iter().for_each(|_| table.text("not in it"));
        versions.iter().zip(reals).for_each(|(&version, real)| cell(&mut table, (version, hz, effort), real));
    }
    table.finish();
}

#[test]
fn the_stale_share_is_within_two_points() {
    let rows = [vec![42.4, 21.3, 21.0, 19.9], vec![36.2, 14.5, 14.4, 13.5], vec![5.2, 5.1, 4.9], vec![3.3, 3.3, 3.2]];
    compare("stale-share", rows, |table, setting, real| {
        table.cell(real, mean(SEEDS.map(|seed| mean(shares(setting, seed).split_off(4)))), 1, within(real, 2.0));
    });
}

#[test]
fn the_stale_share_is_a_sawtooth_that_first_peaks_near_32_percent() {
    let peaks = [1, 2, 3, 4, 5, 6].map(|seed| {
        let shares = shares((V7_2, 10, 1), seed);
        let highest = |seconds: std::ops::Range<usize>| shares[seconds].iter().copied().fold(0.0, f64::max);
        let trough = shares[15..21].iter().copied().fold(100.0, f64::min);
        assert!(trough < 14.0 && highest(21..28) > 23.0, "{shares:?}");
        highest(10..18)
    });
    assert!(within(32.0, 2.0).contains(&mean(peaks)), "{peaks:?}");
}

#[test]
fn a_dead_minority_lingers_as_long() {
    let offsets: Vec<_> = (0..KEYS).map(|id| if id % 20 == 0 { 0 } else { 3_600_000 }).collect();
    // The fewest, the median and the most of the real runs.
    let rows = [
        vec![[9704, 9704, 9704], [9640, 9640, 9690], [9633, 9644, 9676], [9606, 9634, 9644]],
        vec![[7452, 7452, 7452], [6674, 6763, 6792], [6667, 6678, 6829], [6243, 6250, 6280]],
        vec![[3222, 3421, 4344], [3518, 3817, 3916], [2551, 2877, 3112]],
        vec![[0, 0, 0]; 3],
    ];
    compare("dead-minority", rows, |table, setting, runs| {
        let [fewest, real, most] = runs.map(f64::from);
        let allowed = fewest.min(real - 300.0)..=most.max(real + 300.0);
        table.cell(real, mean(SEEDS.map(|seed| watch(&offsets, 30, setting, seed)[29].0)), 0, allowed);
    });
}
