//! Hits, the database's load and the slowest read: each as it is now, beside its last few seconds.

use keyfall_core::Nanos;
use keyfall_explain::frame::{Flow, Reading};
use keyfall_explain::topics::app;
use keyfall_words::{Message, message};

use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, share};
use crate::scene::{Align, Id, Mark, Role};
use crate::{Canvas, Scene};

/// The least time across a chart.
const SHORTEST_SPAN: Nanos = Nanos::from_secs(5);
const LONGEST_SPAN: Nanos = Nanos::from_secs(20);

struct Gauge {
    title: Message,
    value: Message,
    is_harm: bool,
    read: fn(&Reading) -> Option<f64>,
    /// The chart is at least this high.
    scale: f64,
}

/// With `sums_up`, the figures are of the current line's reads, so that they agree with its caption.
fn gauges(flow: &Flow, latest: &Reading, sums_up: bool) -> [Gauge; 3] {
    let line = Some(flow.line).filter(|line| sums_up && line.reads > 0);
    let hit_percent = line.map(|line| 100 * line.hits / line.reads).or(latest.hit_percent);
    let is_limited = flow.database.connections.is_some();
    let percent = |percent: u64| message!("figure-percent", percent = percent);
    let wait = line.map_or(latest.longest_wait, |line| line.longest_wait);
    let load = match line {
        Some(line) => (message!("figure-queries"), message!("value", value = line.queries), line.longest_queue > 0),
        None if is_limited => (message!("figure-load"), percent(latest.load), latest.load > 100 || flow.queue > 0),
        None => (message!("figure-query-rate"), message!("value", value = latest.load), false),
    };
    [
        Gauge {
            title: message!("figure-hits"),
            value: hit_percent.map_or(message!("value", value = "–"), percent),
            is_harm: hit_percent.is_some_and(|percent| percent < 80),
            read: |reading| reading.hit_percent.map(|percent| percent as f64),
            scale: 100.0,
        },
        Gauge {
            title: load.0,
            value: load.1,
            is_harm: load.2,
            read: |reading| Some(reading.load as f64),
            scale: if is_limited { 200.0 } else { 10.0 },
        },
        Gauge {
            title: message!("figure-slowest"),
            value: app::wait(wait),
            is_harm: wait > flow.database.latency.times(2),
            read: |reading| Some(reading.longest_wait.0 as f64),
            scale: flow.database.latency.times(4).0 as f64,
        },
    ]
}

pub fn draw(scene: &mut Scene, canvas: &Canvas, flow: &Flow, area: Rect, now: Nanos, sums_up: bool) {
    let em = canvas.em;
    let Some(latest) = flow.readings.last() else { return };
    for (index, gauge) in gauges(flow, latest, sums_up).into_iter().enumerate() {
        let cell = area.column(index, 3);
        let role = if gauge.is_harm { Role::Refused } else { Role::Alive };
        let [title, value] = [&gauge.title, &gauge.value].map(|text| canvas.say(text.clone()));
        let id = |name| Id::Part(name, index);
        if area.height < 2.0 * em {
            let (x, align) =
                [(area.x, Align::Start), (area.centre().x - em, Align::Middle), (area.right(), Align::End)][index];
            let text = canvas.say(message!("figure-reading", title = gauge.title, value = gauge.value));
            scene.add(canvas.label(id("gauge"), text, point(x, cell.centre().y), Style::news(role, align)));
            continue;
        }
        scene.add(canvas.label(id("gauge"), title, point(cell.x, cell.y + 0.6 * em), Style::note(Align::Start)));
        let large = canvas.enlarged(1.45);
        scene.add(large.label(id("value"), value, point(cell.x, cell.y + 2.1 * em), Style::news(role, Align::Start)));
        if !canvas.is_narrow() {
            let left = cell.x + 5.8 * em;
            let area = Rect { x: left, width: cell.right() - left - 2.4 * em, ..cell }.inset(0.25 * em);
            chart(scene, flow, &gauge, (index, area, role), now);
        }
    }
}

fn chart(scene: &mut Scene, flow: &Flow, gauge: &Gauge, (index, area, role): (usize, Rect, Role), now: Nanos) {
    let first = flow.readings.first().map_or(now, |reading| reading.at);
    let span = (now - first).clamp(SHORTEST_SPAN, LONGEST_SPAN);
    let start = first.max(now - span);
    let values = flow.readings.iter().filter_map(|reading| Some((reading.at, (gauge.read)(reading)?)));
    let most = values.clone().map(|(_, value)| value).fold(gauge.scale, f64::max);
    let points: Vec<_> = values
        .map(|(at, value)| {
            let x = mix(area.x, area.right(), share((at - start).0 as f64, span.0 as f64));
            point(x, mix(area.bottom(), area.y, share(value, most)))
        })
        .collect();
    scene.add(Mark::tile(Id::Part("chart", index), area.inset(-3.0), Role::Well));
    scene.marks.extend(points.last().map(|&last| Mark::dot(Id::Part("latest", index), last, 6.0, role)));
    scene.add(Mark::curve(Id::Part("history", index), points, role));
}
