//! Every number in the course's prose stands in its script or its run, or is one of the engine's constants.

use keyfall_core::evict::{lfu, pool};
use keyfall_core::expire::Threshold;
use keyfall_core::expire::active::{DATABASES_PER_CYCLE, ROUNDS_PER_TIME_CHECK};
use keyfall_core::persistence::pages;
use keyfall_core::{Config, Server, Version, cluster, lazyfree};
use keyfall_course::lesson::{Lesson, Page};
use keyfall_words::{Catalogue, Language};

use crate::{parts, play, texts};

/// Releases are names, not figures.
const RELEASES: [&str; 12] = ["3.2", "4.0", "5.0", "6.0", "6.2", "7.0", "7.2", "7.4", "8.6", "8.8", "9.0", "9.1"];
const WORDS: &str = "three 3 four 4 five 5 six 6 seven 7 eight 8 nine 9 ten 10 eleven 11 twelve 12 fifteen 15 sixteen \
    16 twenty 20 \
    thirty 30 forty 40 fifty 50 sixty 60 ninety 90";
const SCALES: [(&str, f64); 5] = [("hundred", 1e2), ("thousand", 1e3), ("million", 1e6), ("万", 1e4), ("亿", 1e8)];

/// Each with a word that must stand in the same paragraph.
fn constants() -> Vec<(f64, &'static str)> {
    let mut server = Server::default();
    let config = Config::default();
    let effort = server.effort();
    server.set_version(Version::V5_0);
    let (Threshold::Percent(percent), Threshold::Keys(classic)) = (effort.threshold, server.effort().threshold) else {
        panic!("the thresholds have changed kind")
    };
    let field_bits = keyfall_core::evict::lru::clock(keyfall_core::Nanos::from_secs((1 << 32) - 1)).0.count_ones();
    vec![
        (config.hz.into(), "hz"),
        (config.hz.into(), "a second"),
        ((server.tick_period().millis().0 as u32).into(), "tick"),
        (effort.keys_per_round.into(), "key"),
        ((effort.keys_per_round * config.hz).into(), "keys a second"),
        (percent.into(), "%"),
        (classic.into(), "more than"),
        ((classic * 100 / effort.keys_per_round).into(), "%"),
        (effort.slow_percent.into(), "%"),
        (effort.slow_budget.millis().0 as f64, " ms"),
        (ROUNDS_PER_TIME_CHECK.into(), "round"),
        (DATABASES_PER_CYCLE as f64, "database"),
        (config.samples.into(), "sample"),
        (pool::PLACES as f64, "pool"),
        (keyfall_core::Policy::all_in(Version::V7_2).count() as f64, "polic"),
        (keyfall_core::Policy::all_in(Version::CURRENT).count() as f64, "polic"),
        (keyfall_core::profile::table::PLACES_A_BUCKET.into(), "places"),
        (field_bits.into(), "bit"),
        (u8::BITS.into(), "bit"),
        ((field_bits - u8::BITS).into(), "bit"),
        (u8::MAX.into(), "counter"),
        (lfu::INITIAL_COUNTER.into(), "counter"),
        (config.lfu_log_factor.into(), "factor"),
        (Version::default().layout().dict_entry.0 as f64, "byte"),
        (lazyfree::LAZYFREE_THRESHOLD as f64, "parts"),
        ((pages::PAGE.0 / 1024) as f64, "page"),
        (cluster::SLOTS.into(), "slot"),
        (cluster::NODES.len() as f64, "node"),
    ]
}

/// The figures of a text, in digits or in words. Those up to 2 are more often grammar than figures.
fn numbers(text: &str) -> Vec<f64> {
    let words: Vec<_> = WORDS.split(' ').collect();
    let lower = text.to_lowercase().replace("crc16", "");
    let mut found = Vec::new();
    let mut tokens: Vec<String> = Vec::new();
    let mut last_kind = 0;
    for letter in lower.chars() {
        let kind = match letter {
            '0'..='9' | ',' | '.' => 1,
            'a'..='z' => 2,
            '万' | '亿' => 4,
            ' ' | '-' => 0,
            _ => 3,
        };
        match tokens.last_mut().filter(|_| kind == last_kind) {
            _ if kind == 0 => {}
            Some(token) => token.push(letter),
            None => tokens.push(letter.into()),
        }
        last_kind = kind;
    }
    let mut open = false;
    for (index, token) in tokens.iter().enumerate() {
        let token = token.trim_matches([',', '.']);
        let is_name =
            RELEASES.contains(&token) || (index > 0 && ["lesson", "page"].contains(&tokens[index - 1].as_str()));
        let plain = words.chunks(2).find(|pair| pair[0] == token).map_or(token, |pair| pair[1]).replace(',', "");
        let scale = SCALES.iter().find(|(name, _)| *name == token).map(|(_, scale)| *scale);
        let number = plain.parse::<f64>().ok().filter(|number| number.is_finite() && !is_name);
        match (scale, found.last_mut().filter(|_| open)) {
            (Some(scale), Some(last)) => *last *= scale,
            (Some(scale), None) if token.is_ascii() => found.push(scale),
            _ => found.extend(number),
        }
        open = number.is_some() || (scale.is_some() && (open || token.is_ascii()));
    }
    found.retain(|&number| number > 2.0);
    found
}

fn prose(page: &Page) -> String {
    let words = &page.words;
    [&words.heading, &words.prose, &words.then, &words.hint, &words.notes, &words.causes]
        .map(String::as_str)
        .join("\n\n")
}

/// All that the engine was given and had to say up to the end of each page.
fn evidence(lesson: &Lesson) -> Vec<Vec<f64>> {
    let told = play(lesson.clone(), &Catalogue::new(Language::English));
    let runs = told.split("## ").skip(1).map(|page| page.split_once('\n').unwrap().1);
    let pages = lesson.pages.iter().zip(runs).scan(Vec::new(), |known, (page, run)| {
        let mut script = lesson.script.clone();
        script.truncate(page.lines.end - 1);
        let challenge =
            page.challenge.iter().flat_map(|its| [&its.set_up, &its.trial, &its.solution]).map(|its| its.text());
        let lab = page.lab.iter().map(|setup| {
            format!(
                "{} {}",
                setup.dials().map(|(_, notch)| notch.to_string()).collect::<Vec<_>>().join(" "),
                setup.script(0, 0.0)
            )
        });
        known.extend(
            [script.text(), run.to_owned()].into_iter().chain(challenge).chain(lab).flat_map(|text| numbers(&text)),
        );
        Some(known.clone())
    });
    pages.collect()
}

#[test]
fn every_number_in_the_prose_is_backed_and_the_translation_adds_none() {
    let mut unbacked = Vec::new();
    for name in texts() {
        for (english, chinese) in parts(&name, Language::English).iter().zip(parts(&name, Language::Chinese)) {
            let evidence = evidence(english);
            let mut pages: Vec<_> = english.pages.iter().map(prose).zip(&evidence).collect();
            pages.push((format!("{}\n\n{}", english.title, english.summary), evidence.last().unwrap()));
            let mut translated: Vec<_> = chinese.pages.iter().map(prose).collect();
            translated.push(format!("{}\n\n{}", chinese.title, chinese.summary));
            for ((text, known), translation) in pages.iter().zip(translated) {
                let heading = text.lines().next().unwrap();
                for paragraph in text.split("\n\n") {
                    let is_constant = |number: f64| {
                        constants().iter().any(|(value, word)| *value == number && paragraph.contains(word))
                    };
                    let is_checked = |number: f64| crate::claims::checked(english, heading).contains(&number);
                    let loose = numbers(paragraph)
                        .into_iter()
                        .filter(|&number| !known.contains(&number) && !is_constant(number) && !is_checked(number));
                    unbacked.extend(loose.map(|number| format!("{name}, {heading}: {number}")));
                }
                let added = numbers(&translation).into_iter().filter(|number| !numbers(text).contains(number));
                let is_lesson = |number: &f64| translation.contains(&format!("第 {number} 课"));
                unbacked.extend(
                    added.filter(|number| !is_lesson(number)).map(|number| format!("{name}.zh, {heading}: {number}")),
                );
            }
        }
    }
    assert!(unbacked.is_empty(), "{unbacked:#?}");
}

#[test]
fn figures_are_read_in_digits_and_in_words() {
    let text = "A hundred thousand keys, 16,384 slots, 1.5 million, Redis 7.2, two of twenty. 10 万个, 十万, lesson 4, \
        CRC16, 25%.";
    assert_eq!(numbers(text), [100_000.0, 16_384.0, 1_500_000.0, 20.0, 100_000.0, 25.0]);
}
