//! What the two experiments on expiry found.

use keyfall_core::{Bytes, Nanos};
use keyfall_words::{Message, id, message};
use strum::VariantArray;

use super::{Chart, Map, Report, Series, Stroke, Table, megabytes, percent};
use crate::experiment::{Approach, Dial, Setup, layout};
use crate::task::Outcome;
use crate::timeline::Reading;

/// A timer in a heap: its deadline and its key, and the key's way back to it for a change of TTL.
const BYTES_A_TIMER: u64 = 24;

fn runs<'a>(outcomes: &[Option<&'a Outcome>]) -> Vec<&'a [Reading]> {
    outcomes
        .iter()
        .map(|outcome| if let Some(Outcome::Timeline(readings)) = outcome { &readings[..] } else { &[] })
        .collect()
}

fn series(label: Message, colour: usize, readings: &[Reading], measure: impl Fn(&Reading) -> f64) -> Series {
    Series {
        is_extra: false,
        label,
        colour,
        stroke: Stroke::Solid,
        points: readings.iter().map(|reading| (reading.seconds, measure(reading))).collect(),
    }
}

fn highest(readings: &[Reading], measure: impl Fn(&Reading) -> f64) -> f64 {
    readings.iter().map(measure).fold(0.0, f64::max)
}

pub fn mass_label(setup: &Setup, run: usize) -> Message {
    if run == 0 { message!("run-one-deadline") } else { message!("run-jitter", seconds = setup.number(Dial::Jitter)) }
}

pub fn mass(setup: &Setup, outcomes: &[Option<&Outcome>]) -> Report {
    let runs = runs(outcomes);
    let chart = |title, axis, measure: fn(&Reading) -> f64, finding: &dyn Fn([f64; 2]) -> Message| Chart {
        title,
        axes: [id!("axis-seconds"), axis],
        series: (0..2).map(|run| series(mass_label(setup, run), [3, 0][run], runs[run], measure)).collect(),
        finding: runs.iter().all(|run| !run.is_empty()).then(|| finding([0, 1].map(|run| highest(runs[run], measure)))),
    };
    let at_end = |run: usize| Bytes(runs[run].last().map_or(0, |reading| reading.memory));
    let millis = |millis: f64| Nanos((millis * 1e6) as i64);
    let charts = vec![
        chart(id!("chart-wait"), id!("axis-millis"), |reading| reading.worst_wait_millis, &|[one, jitter]| {
            message!("found-wait", one = millis(one), jitter = millis(jitter))
        }),
        chart(id!("chart-stale"), id!("axis-keys"), |reading| reading.most_stale as f64, &|[one, jitter]| {
            message!("found-stale", one = one as u64, jitter = jitter as u64)
        }),
        chart(id!("chart-cpu"), id!("axis-percent"), |reading| reading.cycle_share * 100.0, &|[one, jitter]| {
            message!("found-cpu", one = one.round() as u64, jitter = jitter.round() as u64)
        }),
        chart(id!("chart-memory"), id!("axis-megabytes"), |reading| megabytes(reading.memory), &|_| {
            message!("found-memory", one = at_end(0), jitter = at_end(1))
        }),
        chart(id!("chart-live-evicted"), id!("axis-keys"), |reading| reading.live_evicted as f64, &|[one, jitter]| {
            message!("found-evicted", one = one as u64, jitter = jitter as u64)
        }),
    ];
    let map = |run: usize| Map {
        label: mass_label(setup, run),
        columns: 64,
        is_timed: true,
        moments: runs[run].iter().map(|reading| (reading.seconds, reading.map.clone())).collect(),
    };
    Report { charts, maps: vec![map(0), map(1)], ..Report::default() }
}

pub fn login_label(setup: &Setup, run: usize) -> Message {
    message!(
        "run-login",
        variant = <&str>::from(Approach::VARIANTS[run]),
        effort = setup.number(Dial::Effort),
        minutes = setup.number(Dial::Sliding)
    )
}

/// Means over the last quarter of a run, by when it has settled.
struct Settled {
    memory: u64,
    wasted: u64,
    live_keys: u64,
    cycle_share: f64,
    hit_ratio: f64,
}

fn settled(readings: &[Reading], seconds: f64) -> Option<Settled> {
    let last = readings.last().filter(|last| last.seconds > seconds * 0.99)?;
    let tail = &readings[readings.len() * 3 / 4..];
    let mean = |measure: fn(&Reading) -> f64| tail.iter().map(measure).sum::<f64>() / tail.len() as f64;
    Some(Settled {
        memory: mean(|reading| reading.memory as f64) as u64,
        wasted: mean(|reading| reading.stale_memory as f64) as u64,
        live_keys: mean(|reading| (reading.keys - reading.stale) as f64) as u64,
        cycle_share: mean(|reading| reading.cycle_share),
        hit_ratio: last.hits as f64 / (last.hits + last.misses).max(1) as f64,
    })
}

pub fn logins(setup: &Setup, outcomes: &[Option<&Outcome>]) -> Report {
    let runs = runs(outcomes);
    let ends: Vec<_> = runs.iter().map(|run| settled(run, setup.seconds())).collect();
    let chart = |title, shown: usize, measure: fn(&Reading) -> f64, finding| Chart {
        title,
        axes: [id!("axis-seconds"), id!("axis-megabytes")],
        series: (0..shown)
            .map(|run| series(login_label(setup, run), [3, 0, 1, 4, 2, 5][run], runs[run], measure))
            .collect(),
        finding,
    };
    let share = |end: &Settled| percent(end.wasted as f64 / end.memory as f64);
    let (waste, saving, timers) = match &ends[..] {
        [Some(lazy), Some(usual), Some(tuned), Some(classic), Some(sliding), Some(evict)] => (
            Some(message!(
                "found-waste",
                lazy = share(lazy),
                usual = share(usual),
                tuned = share(tuned),
                classic = share(classic)
            )),
            Some(message!(
                "found-saving",
                usual = Bytes(usual.memory),
                sliding = Bytes(sliding.memory),
                sliding_hits = percent(sliding.hit_ratio),
                evict = Bytes(evict.memory),
                evict_hits = percent(evict.hit_ratio)
            )),
            Some(message!(
                "found-timers",
                each = BYTES_A_TIMER,
                cost = Bytes(usual.live_keys * BYTES_A_TIMER),
                saved = Bytes(usual.wasted)
            )),
        ),
        _ => (None, None, None),
    };
    let rows = ends.iter().enumerate().filter_map(|(run, end)| {
        let end = end.as_ref()?;
        let [cycle, hits] = [format!("{:.3}%", end.cycle_share * 100.0), format!("{}%", percent(end.hit_ratio))];
        Some(vec![
            login_label(setup, run).into(),
            Bytes(end.memory).into(),
            Bytes(end.wasted).into(),
            cycle.into(),
            hits.into(),
        ])
    });
    let scale = message!(
        "logins-scale",
        logins = setup.number(Dial::Logins),
        day = Nanos::from_secs(setup.day() as i64),
        empty = layout().empty_server,
        times = 10_000_000 / setup.number(Dial::Logins)
    );
    let columns =
        vec![id!("column-approach"), id!("column-memory"), id!("column-wasted"), id!("column-cpu"), id!("column-hits")];
    Report {
        charts: vec![
            chart(id!("chart-wasted"), 4, |reading| megabytes(reading.stale_memory), waste),
            chart(id!("chart-memory"), Approach::VARIANTS.len(), |reading| megabytes(reading.memory), saving),
        ],
        table: Some(Table { title: id!("table-settled"), columns, rows: rows.collect(), note: None }),
        findings: [scale].into_iter().chain(timers).collect(),
        ..Report::default()
    }
}
