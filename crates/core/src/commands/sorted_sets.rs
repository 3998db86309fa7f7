//! Changing sorted sets.

use super::call::{Answer, Call, syntax_error};
use super::collections::{edit_or_create, first_to_pop, pop_count, read, shrink, span, take_from};
use super::ranges::ScoreRange;
use crate::lookup::Access;
use crate::notify::KeyEvent;
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::value::{End, SortedSet, Type, score};

pub fn score_reply(score: f64) -> Reply {
    Reply::bulk(score::write(score))
}

/// The options of ZADD.
#[derive(Clone, Copy, Default)]
struct Options {
    nx: bool,
    xx: bool,
    gt: bool,
    lt: bool,
    counts_changes: bool,
    increments: bool,
}

/// What a ZADD has done so far.
#[derive(Default)]
struct Done {
    added: usize,
    updated: usize,
    /// The last member's score, unless a condition held it back.
    score: Option<f64>,
}

impl Options {
    /// Also returns where the scores begin.
    fn parse(c: &Call, increments: bool) -> Result<(Options, usize), Reply> {
        let mut given = Options { increments, ..Options::default() };
        let mut at = 2;
        while at < c.args.len() {
            match c.word(at).as_slice() {
                b"nx" => given.nx = true,
                b"xx" => given.xx = true,
                b"gt" => given.gt = c.require_option(at, Feature::SortedSetOptions).map(|()| true)?,
                b"lt" => given.lt = c.require_option(at, Feature::SortedSetOptions).map(|()| true)?,
                b"ch" => given.counts_changes = true,
                b"incr" => given.increments = true,
                _ => break,
            }
            at += 1;
        }
        let rest = c.args.len() - at;
        let problem = match given {
            _ if rest == 0 || !rest.is_multiple_of(2) => return Err(syntax_error()),
            Options { nx: true, xx: true, .. } => "XX and NX options at the same time are not compatible",
            Options { nx, gt, lt, .. } if u8::from(nx) + u8::from(gt) + u8::from(lt) > 1 => {
                "GT, LT, and/or NX options at the same time are not compatible"
            }
            Options { increments: true, .. } if rest > 2 => "INCR option supports a single increment-element pair",
            _ => return Ok((given, at)),
        };
        Err(Reply::err(problem))
    }

    /// `zsetAdd`.
    fn add(self, set: &mut SortedSet, member: &[u8], given: f64, done: &mut Done) -> Result<(), Reply> {
        let old = set.score(member);
        if if old.is_some() { self.nx } else { self.xx } {
            return Ok(());
        }
        let score = old.filter(|_| self.increments).map_or(given, |old| old + given);
        if score.is_nan() {
            return Err(Reply::err("resulting score is not a number (NaN)"));
        }
        if old.is_some_and(|old| (self.gt && score <= old) || (self.lt && score >= old)) {
            return Ok(());
        }
        done.score = Some(score);
        if old != Some(score) {
            set.insert(member, score);
            *if old.is_some() { &mut done.updated } else { &mut done.added } += 1;
        }
        Ok(())
    }
}

/// `zaddGenericCommand`, which is also ZINCRBY.
pub fn zadd(c: &mut Call, increments: bool) -> Answer {
    let (options, first) = Options::parse(c, increments)?;
    let pairs = c.args[first..].as_chunks().0.iter().map(|[score, member]| Some((score::read(score)?, member)));
    let pairs: Vec<_> = pairs.collect::<Option<_>>().ok_or_else(|| Reply::err("value is not a valid float"))?;

    let key = c.key(1);
    let found = c.lookup_as(Type::SortedSet, Access::Write)?;
    let mut done = Done::default();
    edit_or_create(c, key, found, |set: &mut SortedSet| {
        set.prepare_for(pairs.len(), pairs.iter().map(|(_, member)| member.len()).max().unwrap_or(0));
        pairs.iter().try_for_each(|&(score, member)| options.add(set, member, score, &mut done))
    })?;
    if done.added + done.updated > 0 {
        c.changed(if options.increments { KeyEvent::Zincr } else { KeyEvent::Zadd }, key);
    }
    Ok(match options.increments {
        true => done.score.map_or(Reply::Nil, score_reply),
        false => Reply::count(done.added + if options.counts_changes { done.updated } else { 0 }),
    })
}

pub fn zscore(c: &mut Call) -> Answer {
    let member = &c.args[2];
    read(c, |set: &SortedSet| Ok(set.score(member).map_or(Reply::Nil, score_reply)))
}

pub fn zrem(c: &mut Call) -> Answer {
    let members = c.args[2..].iter();
    shrink(c, KeyEvent::Zrem, Reply::count(0), |set: &mut SortedSet| {
        Reply::count(members.filter(|member| set.remove(member)).count())
    })
}

pub fn zremrangebyrank(c: &mut Call) -> Answer {
    let (start, stop) = (c.integer(2)?, c.integer(3)?);
    shrink(c, KeyEvent::Zremrangebyrank, Reply::count(0), |set: &mut SortedSet| {
        Reply::count(set.take(span(start, stop, set.len())).len())
    })
}

pub fn zremrangebyscore(c: &mut Call) -> Answer {
    let range = ScoreRange::parse(&c.args[2], &c.args[3])?;
    shrink(c, KeyEvent::Zremrangebyscore, Reply::count(0), |set: &mut SortedSet| {
        Reply::count(set.take(range.ranks(set)).len())
    })
}

/// The lowest scores are on the left.
fn pop_event(end: End) -> KeyEvent {
    if end == End::Left { KeyEvent::Zpopmin } else { KeyEvent::Zpopmax }
}

/// Members and scores in turn.
fn take_end(set: &mut SortedSet, end: End, count: usize) -> Vec<Reply> {
    let count = count.min(set.len());
    let mut taken = set.take(if end == End::Left { 0..count } else { set.len() - count..set.len() });
    if end == End::Right {
        taken.reverse();
    }
    taken.iter().flat_map(|(score, member)| [Reply::bulk(member), score_reply(*score)]).collect()
}

pub fn pop(c: &mut Call, end: End) -> Answer {
    let count = match &c.args[2..] {
        [] => 1,
        [count] => pop_count(count)?,
        _ => return Err(syntax_error()),
    };
    shrink(c, pop_event(end), Reply::Array(Vec::new()), |set: &mut SortedSet| Reply::Array(take_end(set, end, count)))
}

pub fn blocking_pop(c: &mut Call, end: End) -> Answer {
    let Some((arg, _)) = first_to_pop(c, Type::SortedSet)? else { return Ok(Reply::Nil) };
    // It goes on as the plain command does, with a lookup of its own.
    let Some(subject) = c.lookup(arg, Access::Write) else { return Ok(Reply::Nil) };
    let mut popped = take_from(c, subject, pop_event(end), |set: &mut SortedSet| take_end(set, end, 1));
    c.propagate_as(&[if end == End::Left { b"ZPOPMIN" } else { b"ZPOPMAX" }, &c.args[arg]]);
    popped.insert(0, Reply::bulk(&c.args[arg]));
    Ok(Reply::Array(popped))
}
