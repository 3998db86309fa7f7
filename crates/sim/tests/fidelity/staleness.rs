//! 200,000 keys that nobody reads, polled once a second: how many have expired but are still in memory?

use keyfall_core::Version::{self, V5_0, V7_2};
use keyfall_core::{Millis, Nanos};

use crate::client::{Client, SEEDS, mean, uniforms};
use crate::report::{Table, within};

const KEYS: usize = 200_000;

/// The stale and the resident keys at each second from 1 on. `offsets` are the deadlines, in ms from second 0.
fn watch(offsets: &[i64], seconds: i64, (version, hz, effort): (Version, u32, u32), seed: u64) -> Vec<(f64, f64)> {
    let effort = if version == V7_2 { format!("active-expire-effort {effort}") } else { String::new() };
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

fn label((version, hz, effort): (Version, u32, u32)) -> String {
    if version == V5_0 { format!("5.0, hz {hz}") } else { format!("7.2, hz {hz}, effort {effort}") }
}

#[test]
fn the_stale_share_is_within_two_points() {
    let mut table = Table::new("stale-share", &["Setting", "Mean share, 5 to 35 s, %"]);
    for (setting, real) in [
        ((V7_2, 10, 1), 21.3),
        ((V7_2, 100, 1), 14.5),
        ((V7_2, 10, 10), 5.2),
        ((V7_2, 100, 10), 3.3),
        ((V5_0, 10, 1), 42.4),
        ((V5_0, 100, 1), 36.2),
    ] {
        table.row(label(setting));
        table.cell(real, mean(SEEDS.map(|seed| mean(shares(setting, seed).split_off(4)))), 1, within(real, 2.0));
    }
    table.finish();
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
    let mut table = Table::new("dead-minority", &["Setting", "Left of 10,000 after 30 s"]);
    for (setting, real, recorded) in [
        ((V7_2, 10, 1), 9_640.0, 9_640.0..=9_690.0),
        ((V7_2, 100, 1), 6_763.0, 6_674.0..=6_792.0),
        ((V7_2, 10, 10), 3_421.0, 3_222.0..=4_344.0),
        ((V7_2, 100, 10), 0.0, 0.0..=0.0),
        ((V5_0, 10, 1), 9_704.0, 9_704.0..=9_704.0),
        ((V5_0, 100, 1), 7_452.0, 7_452.0..=7_452.0),
    ] {
        table.row(label(setting));
        let allowed = f64::min(real - 300.0, *recorded.start())..=f64::max(real + 300.0, *recorded.end());
        table.cell(real, mean(SEEDS.map(|seed| watch(&offsets, 30, setting, seed)[29].0)), 0, allowed);
    }
    table.finish();
}
