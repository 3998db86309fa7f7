//! Policies ranked on one workload: the race's, or the user's own.

use keyfall_core::config::Ranking;
use keyfall_core::{Bytes, Policy, Which};
use keyfall_words::{Message, id, message};

use super::{Chart, Report, Series, Stroke, Table, megabytes, percent};
use crate::experiment::{CONTENDERS, Dial, OWN_SHARES, Own, POLICIES, RACE_ROOMS, RACE_SEEDS, Setup};
use crate::replay::Score;
use crate::task::{Baseline, Contender, Outcome};

const BELADY: usize = CONTENDERS.len() - 1;

type Scores<'a> = [Option<&'a Score>];

pub fn label(contender: Contender) -> Message {
    match contender {
        Contender::Redis(policy) => message!("value", value = policy.name()),
        Contender::Exact(baseline) => message!("run-exact", baseline = format!("{baseline:?}")),
    }
}

fn series(contender: Contender, points: Vec<(f64, f64)>) -> Series {
    let (colour, stroke) = match contender {
        Contender::Exact(baseline) => (
            match baseline {
                Baseline::Lru => 0,
                Baseline::Lfu => 1,
                Baseline::Belady => 5,
            },
            Stroke::Dotted,
        ),
        Contender::Redis(policy) => policy.rule().map_or((3, Stroke::Solid), |(which, ranking)| {
            let colour = match ranking {
                Ranking::Lru | Ranking::Lrm => 0,
                Ranking::Lfu => 1,
                Ranking::Random => 2,
                Ranking::Ttl => 4,
            };
            (colour, if which == Which::Main { Stroke::Solid } else { Stroke::Dashed })
        }),
    };
    let is_usual = matches!(contender, Contender::Redis(policy) if policy.rule().is_some() && !policy.is_volatile());
    Series { label: label(contender), colour, stroke, is_extra: !is_usual, points }
}

fn scores<'a>(outcomes: &[Option<&'a Outcome>]) -> Vec<Option<&'a Score>> {
    outcomes.iter().map(|outcome| if let Some(Outcome::Score(score)) = outcome { Some(score) } else { None }).collect()
}

/// The contenders that are in, best first.
fn ranked<'a>(scores: &Scores<'a>) -> Vec<(usize, &'a Score)> {
    let mut ranked: Vec<_> = scores.iter().enumerate().filter_map(|(index, score)| Some((index, (*score)?))).collect();
    ranked.sort_by_cached_key(|(_, score)| score.rank());
    ranked
}

fn best<'a>(scores: &Scores<'a>) -> Option<(usize, &'a Score)> {
    scores[..POLICIES].iter().all(Option::is_some).then(|| ranked(&scores[..POLICIES])[0])
}

/// Redis's policies are the first contenders.
fn policy(index: usize) -> Policy {
    let Contender::Redis(policy) = CONTENDERS[index] else { unreachable!("it is one of Redis's") };
    policy
}

fn place(wanted: Policy) -> usize {
    (0..POLICIES).position(|index| policy(index) == wanted).expect("every policy is raced")
}

fn over_time(scores: &Scores) -> Chart {
    let leader = best(scores).map(|(index, _)| CONTENDERS[index]);
    let series = CONTENDERS.iter().zip(scores).filter_map(|(&contender, score)| {
        let points = (*score)?.windows.iter().map(|&(seconds, ratio)| (seconds, ratio * 100.0));
        let series = series(contender, points.collect());
        // The finding names the leader, so it is always drawn.
        Some(Series { is_extra: series.is_extra && leader != Some(contender), ..series })
    });
    let finding = best(scores).and_then(|(index, best)| {
        // LRU and LFU are compared on the same candidates as the leader has.
        let which = policy(index).rule().map_or(Which::Main, |(which, _)| which);
        let [lru, lfu] = [Ranking::Lru, Ranking::Lfu].map(|ranking| scores[place(Policy::with(which, ranking)?)]);
        Some((index, best, lru?, lfu?))
    });
    let finding = finding.map(|(index, best, lru, lfu)| {
        if scores[0].is_some_and(|score| score.evicted_keys == 0) {
            return message!("found-tie", hits = percent(best.hit_ratio()));
        }
        let lead = lru.hits > lfu.hits;
        let points = percent((lru.hit_ratio() - lfu.hit_ratio()).abs());
        let ahead = if points == "0.0" {
            "tie"
        } else if lead {
            "lru"
        } else {
            "lfu"
        };
        message!(
            "found-race",
            best = label(CONTENDERS[index]),
            hits = percent(best.hit_ratio()),
            ahead = ahead,
            points = points
        )
    });
    Chart { title: id!("chart-hits"), axes: [id!("axis-seconds"), id!("axis-hits")], series: series.collect(), finding }
}

/// One contender's hit ratio at each limit. `scores` holds all contenders for one limit, then for the next.
fn curve(limits: &[u64], scores: &Scores, contender: usize) -> Vec<(u64, f64)> {
    limits
        .iter()
        .zip(scores.chunks(CONTENDERS.len()))
        .filter_map(|(&limit, scores)| Some((limit, scores[contender]?.hit_ratio())))
        .collect()
}

fn against_memory(limits: &[u64], scores: &Scores, finding: Option<Message>) -> Chart {
    let points = |contender| {
        curve(limits, scores, contender).into_iter().map(|(limit, ratio)| (megabytes(limit), ratio * 100.0)).collect()
    };
    let series = CONTENDERS.iter().enumerate().map(|(index, &contender)| series(contender, points(index)));
    Chart {
        title: id!("chart-hits-memory"),
        axes: [id!("axis-limit"), id!("axis-hits")],
        series: series.collect(),
        finding,
    }
}

/// `others` are the Redis policies' scores under more seeds.
fn table(scores: &Scores, others: &Scores) -> Table {
    let rows = ranked(scores).into_iter().map(|(index, score)| {
        let mut row = vec![label(CONTENDERS[index]).into(), format!("{}%", percent(score.hit_ratio())).into()];
        if !others.is_empty() {
            let ratios = || {
                others
                    .iter()
                    .skip(index)
                    .step_by(POLICIES)
                    .flatten()
                    .chain([&score])
                    .map(|score| score.hit_ratio() * 100.0)
            };
            let spread = format!("{:.2}–{:.2}%", ratios().fold(100.0, f64::min), ratios().fold(0.0, f64::max));
            row.push(
                if index < POLICIES && others.iter().all(Option::is_some) { spread } else { "–".to_owned() }.into(),
            );
        }
        row.into_iter().chain([score.evicted_keys.into(), score.rejected_writes.into()]).collect()
    });
    let columns =
        [id!("column-policy"), id!("column-hits"), id!("column-spread"), id!("column-evicted"), id!("column-refused")];
    let columns = columns.into_iter().filter(|column| *column != id!("column-spread") || !others.is_empty()).collect();
    Table { title: id!("table-ranking"), columns, rows: rows.collect(), note: Some(message!("baseline-note")) }
}

pub fn race(outcomes: &[Option<&Outcome>]) -> Report {
    let scores = scores(outcomes);
    let (first, rest) = scores.split_at(CONTENDERS.len());
    let (seeds, rooms) = rest.split_at(POLICIES * (RACE_SEEDS as usize - 1));
    let limits = RACE_ROOMS.map(Setup::race_limit);
    let finding = rooms.iter().all(Option::is_some).then(|| {
        let gap = |room: usize| {
            best(&rooms[room * CONTENDERS.len()..])
                .map_or(0.0, |(_, best)| curve(&limits, rooms, BELADY)[room].1 - best.hit_ratio())
        };
        message!(
            "found-gap",
            small = Bytes(limits[0]),
            small_gap = percent(gap(0)),
            large = Bytes(limits[4]),
            large_gap = percent(gap(4))
        )
    });
    Report {
        charts: vec![over_time(first), against_memory(&limits, rooms, finding)],
        table: Some(table(first, seeds)),
        ..Report::default()
    }
}

pub fn own(setup: &Setup, own: &Own, outcomes: &[Option<&Outcome>]) -> Report {
    let scores = scores(outcomes);
    let (Some(limit), [Some(unlimited), rest @ ..]) = (setup.own_limit(own).filter(|_| scores.len() > 1), &scores[..])
    else {
        return Report::default();
    };
    let (first, shares) = rest.split_at(CONTENDERS.len());
    let limits: Vec<_> = OWN_SHARES.into_iter().filter_map(|share| Setup::own_share(own, share)).collect();
    let target = setup.number(Dial::Target) as f64 / 100.0;

    // The least limit that was run at which some policy reaches the target and refuses nothing.
    let reached = limits.iter().zip(shares.chunks(CONTENDERS.len())).find_map(|(&limit, scores)| {
        let is_enough = |(_, score): &(usize, &Score)| score.hit_ratio() >= target && score.rejected_writes == 0;
        best(scores).filter(is_enough).map(|(index, score)| (limit, index, score.hit_ratio(), scores))
    });
    let finding = shares.iter().all(Option::is_some).then(|| match reached {
        Some((limit, index, ratio, _)) => message!(
            "found-target",
            target = setup.number(Dial::Target),
            memory = Bytes(limit),
            policy = label(CONTENDERS[index]),
            hits = percent(ratio)
        ),
        None => {
            message!("found-unreachable", target = setup.number(Dial::Target), most = percent(unlimited.hit_ratio()))
        }
    });
    if own.is_capture {
        let [limit, footprint] = [limit, unlimited.peak_memory].map(Bytes);
        return Report {
            charts: vec![against_memory(&limits, shares, None), Chart { finding: None, ..over_time(first) }],
            table: Some(table(first, &[])),
            findings: vec![message!("own-no-verdict"), message!("own-simulated", limit = limit, footprint = footprint)],
            ..Report::default()
        };
    }
    // Without a limit of the user's own, everything is said of the one that is advised.
    let advised = reached.filter(|_| finding.is_some() && setup.chosen_limit(own).is_none());
    let (limit, first) = advised.map_or((limit, first), |(limit, .., scores)| (limit, scores));
    let is_filled = unlimited.peak_memory > limit || advised.is_some();
    let advice = best(first).filter(|_| is_filled && (advised.is_some() || setup.chosen_limit(own).is_some()));
    // A capture that leaves the server's own limit unfilled has not seen what that memory holds.
    let untested = own.settings.limit().filter(|&theirs| theirs >= unlimited.peak_memory);
    let conf = advice.map(|(index, _)| conf_lines(untested.is_none().then_some(limit), policy(index)));
    let mut findings = vec![message!("own-limit", limit = Bytes(limit), footprint = Bytes(unlimited.peak_memory))];
    if let Some((index, best)) = advice {
        let name = policy(index).name();
        let hits = percent(best.hit_ratio());
        let short = best.hit_ratio() < target;
        let current = own.settings.policy().filter(|&current| current != policy(index));
        let yours = current.and_then(|current| {
            let yours = first[place(current)]?;
            let hits = percent(yours.hit_ratio());
            Some(message!("own-yours", policy = current.name(), hits = hits, refused = yours.rejected_writes))
        });
        let verdict =
            message!("own-best", policy = name, hits = hits, short = short, target = setup.number(Dial::Target));
        findings.splice(..0, [verdict].into_iter().chain(yours));
        findings.extend(match untested {
            Some(theirs) => Some(message!("own-keep-limit", limit = Bytes(theirs))),
            None => (own.settings.limit() != Some(limit)).then(|| message!("own-rough-size")),
        });
        findings.extend(policy(index).is_volatile().then(|| message!("own-volatile")));
    }
    Report {
        charts: vec![against_memory(&limits, shares, finding), over_time(first)],
        table: Some(table(first, &[])),
        findings,
        warning: (!is_filled)
            .then(|| message!("own-unfilled", limit = Bytes(limit), footprint = Bytes(unlimited.peak_memory))),
        conf,
        ..Report::default()
    }
}

fn conf_lines(limit: Option<u64>, policy: Policy) -> String {
    let limit = limit.map(|limit| match limit.is_multiple_of(1 << 20) {
        true => format!("maxmemory {}mb\n", limit >> 20),
        false => format!("maxmemory {}kb\n", limit.div_ceil(1024)),
    });
    format!("{}maxmemory-policy {}\n", limit.unwrap_or_default(), policy.name())
}
