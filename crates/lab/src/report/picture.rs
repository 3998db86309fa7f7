//! The LRU picture: which keys survive, oldest first.

use keyfall_words::{Message, id, message};

use super::{Chart, Map, Report, Series, Stroke, percent};
use crate::experiment::{PICTURE_KEYS, PICTURE_SAMPLES};
use crate::task::Outcome;

const KEYS_A_POINT: usize = 500;
/// A map cell that is full of live keys, and an empty one.
const CELLS: [char; 2] = ['0', 'h'];

pub fn label(run: usize) -> Message {
    PICTURE_SAMPLES
        .get(run)
        .map_or_else(|| message!("run-exact", baseline = "Lru"), |&samples| message!("run-samples", samples = samples))
}

pub fn picture(outcomes: &[Option<&Outcome>]) -> Report {
    let alive = |outcome: &Option<&Outcome>| {
        if let Some(Outcome::Survivors(keys)) = outcome {
            Some(keys.bytes().map(|key| key == b'1').collect())
        } else {
            None
        }
    };
    let Some(mut runs) = outcomes.iter().map(alive).collect::<Option<Vec<Vec<bool>>>>() else {
        return Report::default();
    };
    let evicted = |keys: &[bool]| keys.iter().filter(|alive| !**alive).count();
    // Exact LRU takes as many keys, strictly in the order of their writing.
    let taken = evicted(&runs[0]);
    runs.push((0..runs[0].len()).map(|key| key >= taken).collect());

    let oldest =
        |run: usize| percent(evicted(&runs[run][..PICTURE_KEYS.1 as usize]) as f64 / evicted(&runs[run]).max(1) as f64);
    let series = runs.iter().enumerate().map(|(run, keys)| {
        let points = keys.chunks(KEYS_A_POINT).zip(0..).map(|(keys, nth)| {
            (f64::from(nth) * KEYS_A_POINT as f64, evicted(keys) as f64 * 100.0 / keys.len() as f64)
        });
        Series {
            is_extra: false,
            label: label(run),
            colour: [3, 0, 1, 5][run],
            stroke: if run == 3 { Stroke::Dotted } else { Stroke::Solid },
            points: points.collect(),
        }
    });
    let finding = Some(message!("found-picture", three = oldest(0), five = oldest(1), ten = oldest(2)));
    let maps = runs.iter().enumerate().map(|(run, keys)| Map {
        label: label(run),
        columns: 150,
        is_timed: false,
        moments: vec![(0.0, keys.iter().map(|&alive| CELLS[usize::from(alive)]).collect())],
    });
    Report {
        charts: vec![Chart {
            title: id!("chart-picture"),
            axes: [id!("axis-age"), id!("axis-evicted")],
            series: series.collect(),
            finding,
        }],
        maps: maps.collect(),
        ..Report::default()
    }
}
