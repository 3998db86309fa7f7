//! The drill: ten questions drawn from a seed, as a lesson. The engine runs each, and so knows its answer.

use keyfall_core::Dice;
use keyfall_core::evict::lfu;
use keyfall_explain::frame::Detail;
use keyfall_explain::history::Anchor;
use keyfall_words::{Arg, Catalogue, Message, MessageId, id, message};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::lesson::{Lesson, Study};
use crate::link::Link;

pub const QUESTIONS: usize = 10;

struct Exercise {
    title: MessageId,
    situation: Message,
    hidden: String,
    shown: String,
    /// The lesson's lines that ask the question.
    ask: String,
}

type Setter = fn(&mut Dice) -> Exercise;

pub fn drill(seed: u32, words: &Catalogue) -> Lesson {
    let dice = &mut Dice::seed_from_u64(seed.into());
    let mut setters: Vec<Setter> =
        [victim, round, counter, replica, gate].into_iter().cycle().take(QUESTIONS).collect();
    setters.shuffle(dice);
    let mut text = format!("@lesson 1\n# {}\n", words.plain(&message!("drill-title", seed = seed.to_string())));
    let mut asked = Vec::new();
    for set in setters {
        let fair = std::iter::repeat_with(|| set(dice)).take(1000).find_map(|exercise| {
            let page = exercise.page(words);
            Some((link_if_fair(&page).filter(|_| !asked.contains(&page))?, page))
        });
        let (link, page) = fair.expect("most draws are fair");
        text += &format!("{page}\n@then\n[{}](#/sandbox?s={link})\n", words.entry(id!("drill-watch")));
        asked.push(page);
    }
    text += &format!("## {}\n", words.entry(id!("drill-end")));
    Lesson::parse(&text).expect("each page has been played")
}

impl Exercise {
    fn page(&self, words: &Catalogue) -> String {
        let Exercise { title, situation, hidden, shown, ask } = self;
        let marked = words.phrases(situation).into_iter().map(|phrase| match phrase.tones.is_empty() {
            true => phrase.text,
            false => format!("`{}`", phrase.text),
        });
        let title = words.entry(*title);
        let situation = marked.collect::<String>();
        format!("## {title}\n```setup\n@reset\n{hidden}\n```\n```redis\n{shown}\n```\n{ask}\n\n{situation}\n")
    }
}

/// A link to the moment of the question, unless the run never comes to it, or chance decides the answer.
fn link_if_fair(page: &str) -> Option<String> {
    let mut study = Study::new(Lesson::parse(&format!("@lesson 1\n# Drill\n{page}")).ok()?);
    study.work(&mut || true);
    let (pause, target) = study.questions().first()?.as_ref().map(|question| (question.pause, question.target))?;
    if let Detail::Choosing(eviction) = study.story.peek(target).detail
        && eviction.exact.is_none_or(|exact| exact.rank > 1)
    {
        return None;
    }
    let at = Some(Anchor::of(study.story.stops(), pause));
    Link { script: study.story.script().text(), at, ..Link::default() }.pack().ok()
}

fn pick<T: Copy>(dice: &mut Dice, options: &[T]) -> T {
    *options.choose(dice).expect("there are options")
}

fn code(text: &str) -> Arg {
    Arg::Code(text.to_owned())
}

/// Few enough keys for one sample to hold them all, with no two alike in age, count or deadline.
fn victim(dice: &mut Dice) -> Exercise {
    let policy = pick(dice, &["allkeys-lru", "allkeys-lfu", "volatile-lru", "volatile-lfu", "volatile-ttl"]);
    let [ages, reads, ttls] = [(); 3].map(|()| {
        let mut order = [0, 1, 2, 3, 4, 5];
        order.shuffle(dice);
        order
    });
    let mut hidden =
        format!("CONFIG SET maxmemory-policy {policy} maxmemory-samples 10 lfu-log-factor 0 lfu-decay-time 0");
    let mut volatile = Vec::new();
    let first = dice.random_range(0..3);
    for key in ages {
        let minutes = (first..first + 4).contains(&key).then_some(10 * (ttls[key] + 1));
        let ttl = minutes.map(|minutes| format!(" ttl={minutes}m")).unwrap_or_default();
        hidden += &format!("\n@fill 1 prefix=k first={key} size=150kb{ttl}\n@repeat {} GET k{key}", 3 * reads[key] + 1);
        hidden += &format!("\n@wait {}s", dice.random_range(2..9));
        volatile.extend(minutes.map(|minutes| (key, minutes)));
    }
    volatile.sort_by_cached_key(|&(key, _)| key as i64);
    let ttls: Vec<_> = volatile.iter().map(|(key, minutes)| format!("k{key} {minutes}m")).collect();
    let situation = message!("drill-victim", policy = code(policy), ttls = code(&ttls.join(", ")));
    Exercise {
        title: id!("drill-victim-title"),
        situation,
        hidden,
        shown: "CONFIG SET maxmemory 1800kb".to_owned(),
        ask: "@ask evicted".to_owned(),
    }
}

fn round(dice: &mut Dice) -> Exercise {
    let (version, effort) = pick(dice, &[("5.0", 1), ("5.0", 1), ("7.2", 1), ("7.2", 1), ("7.2", 1), ("7.2", 6)]);
    let seed = dice.random_range(0..10_000);
    let stale = dice.random_range(2..if version == "5.0" { 26 } else { 12 });
    let hidden = format!(
        "@seed {seed}\nCONFIG SET active-expire-effort {effort}\n@version {version}\n\
         @fill {} prefix=k ttl=1h\n@fill {stale} prefix=x at=950ms\n@wait 960ms",
        60 - stale
    );
    let situation = message!("drill-round", version = version, effort = effort as u8);
    Exercise {
        title: id!("drill-round-title"),
        situation,
        hidden,
        shown: "@wait 50ms".to_owned(),
        ask: "@ask round".to_owned(),
    }
}

fn counter(dice: &mut Dice) -> Exercise {
    let (reads, minutes, period): (u8, u8, u8) =
        (dice.random_range(1..30), dice.random_range(0..25), pick(dice, &[1, 1, 2, 5]));
    let hidden =
        format!("CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 lfu-decay-time {period}\nSET song v");
    let shown = format!("@repeat {reads} GET song\n@wait {minutes}m\nOBJECT FREQ song");
    // The usual mistakes: to start from 0, to forget the decay or its period, or to halve.
    let born = lfu::INITIAL_COUNTER;
    let decoys = [
        reads.saturating_sub(minutes / period),
        reads + born,
        (reads + born).saturating_sub(minutes),
        (reads + born) / 2,
    ];
    let ask = format!("@figure bits\n@ask reply\n@choices {}", decoys.map(|decoy| decoy.to_string()).join(" | "));
    Exercise {
        title: id!("drill-counter-title"),
        situation: message!("drill-counter", period = period),
        hidden,
        shown,
        ask,
    }
}

fn replica(dice: &mut Dice) -> Exercise {
    let ttl = dice.random_range(4..10);
    let lag = dice.random_range(3..6);
    let wait = pick(dice, &[ttl - 2, ttl + 1, ttl + 1, ttl + 2, ttl + 2, ttl + lag + 1]);
    let (command, decoys) = pick(
        dice,
        &[
            ("GET otp", ""),
            ("TTL otp", ""),
            ("EXISTS otp", ""),
            ("DBSIZE", "\n@choices 0 | 1"),
            ("DBSIZE", "\n@choices 0 | 1"),
        ],
    );
    let hidden = format!("SET otp 7351 EX {ttl}\n@replica lag={lag}s\n@on replica");
    let situation = message!("drill-replica", ttl = ttl as u8, lag = lag as u8);
    Exercise {
        title: id!("drill-replica-title"),
        situation,
        hidden,
        shown: format!("@wait {wait}s\n{command}"),
        ask: format!("@ask reply{decoys}"),
    }
}

fn gate(dice: &mut Dice) -> Exercise {
    let policy = pick(dice, &["noeviction", "volatile-lru", "volatile-ttl"]);
    let commands = [
        "GET order:#",
        "DEL order:#",
        "EXPIRE order:# 60",
        "TTL order:#",
        "RENAME order:# done",
        "GETDEL order:#",
        "GETEX order:# EX 60",
        "UNLINK order:#",
        "SET order:# x",
        "SET order:# x NX",
        "INCR visits:#",
        "APPEND order:# x",
        "LPUSH jobs #",
        "SETEX otp:# 5 x",
        "HSET user:# name ann",
        "DECR stock:#",
    ];
    let shown = pick(dice, &commands).replace('#', &dice.random_range(0..10).to_string());
    let hidden = format!("CONFIG SET maxmemory 2mb maxmemory-policy {policy}\n@fill 14 prefix=order: size=70kb");
    Exercise {
        title: id!("drill-gate-title"),
        situation: message!("drill-gate", policy = code(policy)),
        hidden,
        shown,
        ask: "@ask gate".to_owned(),
    }
}
