//! Reading part of a sorted set: ZRANGE, and the older commands that each stand for one form of it.

use std::ops::Range;

use super::call::{Answer, Call, syntax_error};
use super::collections::{read, span};
use super::sorted_sets::score_reply;
use crate::profile::Feature;
use crate::reply::Reply;
use crate::store::value::SortedSet;

/// One end of a range of scores. A bracket before it leaves it out.
#[derive(Clone, Copy)]
struct Bound {
    score: f64,
    is_open: bool,
}

#[derive(Clone, Copy)]
pub struct ScoreRange([Bound; 2]);

impl Bound {
    /// C's `strtod` reads it, which passes over spaces and takes nothing for 0.
    fn parse(text: &[u8]) -> Option<Bound> {
        let number = text.strip_prefix(b"(").unwrap_or(text);
        let score =
            if number.is_empty() { 0.0 } else { str::from_utf8(number.trim_ascii_start()).ok()?.parse().ok()? };
        (!f64::is_nan(score)).then_some(Bound { score, is_open: number.len() < text.len() })
    }
}

impl ScoreRange {
    pub fn parse(min: &[u8], max: &[u8]) -> Result<ScoreRange, Reply> {
        let bounds = Bound::parse(min).zip(Bound::parse(max)).ok_or_else(|| Reply::err("min or max is not a float"))?;
        Ok(ScoreRange(bounds.into()))
    }

    pub fn ranks(self, set: &SortedSet) -> Range<usize> {
        let ScoreRange([min, max]) = self;
        let start = set.count_while(|score| score < min.score || (min.is_open && score == min.score));
        let end = set.count_while(|score| score < max.score || (!max.is_open && score == max.score));
        start.min(end)..end
    }
}

/// What a command's name settles. ZRANGE leaves both to its options.
#[derive(Clone, Copy)]
pub struct Form {
    pub by_score: Option<bool>,
    pub reversed: Option<bool>,
}

impl Form {
    pub const OPEN: Form = Form { by_score: None, reversed: None };
    pub const REVERSED: Form = Form { by_score: Some(false), reversed: Some(true) };
    pub const BY_SCORE: Form = Form { by_score: Some(true), reversed: Some(false) };
    pub const REVERSED_BY_SCORE: Form = Form { by_score: Some(true), reversed: Some(true) };
}

/// `zrangeGenericCommand`.
pub fn zrange(c: &mut Call, mut form: Form) -> Answer {
    const ALL: i64 = -1;
    let (mut with_scores, mut offset, mut limit) = (false, 0, ALL);
    let mut at = 4;
    while at < c.args.len() {
        let require = || c.require_option(at, Feature::SortedSetOptions).map(|()| Some(true));
        match c.word(at).as_slice() {
            b"withscores" => with_scores = true,
            b"limit" if at + 2 < c.args.len() => {
                offset = c.integer(at + 1)?;
                limit = c.integer(at + 2)?;
                at += 2;
            }
            b"rev" if form.reversed.is_none() => form.reversed = require()?,
            b"byscore" if form.by_score.is_none() => form.by_score = require()?,
            b"bylex" if form.by_score.is_none() => return Err(c.left_out_option(at)),
            _ => return Err(syntax_error()),
        }
        at += 1;
    }
    let [by_score, reversed] = [form.by_score, form.reversed].map(Option::unwrap_or_default);
    if limit != ALL && !by_score {
        return Err(Reply::err("syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX"));
    }

    type Ranks = Box<dyn Fn(&SortedSet) -> Range<usize>>;
    let ranks: Ranks = if by_score {
        let [min, max] = if reversed { [3, 2] } else { [2, 3] };
        let range = ScoreRange::parse(&c.args[min], &c.args[max])?;
        Box::new(move |set| limited(range.ranks(set), offset, limit, reversed))
    } else {
        let (start, stop) = (c.integer(2)?, c.integer(3)?);
        Box::new(move |set| match span(start, stop, set.len()) {
            ranks if reversed => set.len() - ranks.end..set.len() - ranks.start,
            ranks => ranks,
        })
    };
    let allowance = c.server.allowance;
    read(c, |set: &SortedSet| {
        let mut members = set.range(ranks(set));
        let in_order = std::iter::from_fn(|| if reversed { members.next_back() } else { members.next() });
        let replies =
            in_order.flat_map(|(score, member)| [Some(Reply::bulk(member)), with_scores.then(|| score_reply(*score))]);
        allowance.array(replies.flatten())
    })
}

/// A negative offset leaves nothing, and a negative limit is none.
fn limited(ranks: Range<usize>, offset: i64, limit: i64, reversed: bool) -> Range<usize> {
    let skipped = usize::try_from(offset).unwrap_or(usize::MAX).min(ranks.len());
    let count = usize::try_from(limit).unwrap_or(usize::MAX).min(ranks.len() - skipped);
    let start = if reversed { ranks.end - skipped - count } else { ranks.start + skipped };
    start..start + count
}
