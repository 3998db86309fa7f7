//! The arguments of the commands on fields' deadlines. Redis and Valkey each wrote their own parser, so a mistake gets
//! other words from each. For all but HSETEX, Redis checks the key's type first.

use crate::commands::CommandId;
use crate::commands::call::{Call, syntax_error, text};
use crate::commands::deadlines::{Conditions, Timing, invalid_time};
use crate::lookup::Access;
use crate::reply::Reply;
use crate::store::Subject;
use crate::store::value::{Type, integer};
use crate::units::Millis;

/// `HFE_MAX_ABS_TIME_MSEC`: Redis has 46 bits for a field's deadline.
const LATEST_IN_REDIS: Millis = Millis((1 << 46) - 1);

/// The key, and what `parse` makes of the arguments.
pub fn read<'a, T>(
    c: &mut Call<'a, '_>,
    access: Access,
    parse: impl Fn(&Call<'a, '_>) -> Result<T, Reply>,
) -> Result<(Option<Subject>, T), Reply> {
    let is_early = c.server.rules().is_valkey() || c.command.id == CommandId::Hsetex;
    let early = is_early.then(|| parse(c)).transpose()?;
    let subject = c.lookup_as(Type::Hash, access)?;
    Ok((subject, early.map_or_else(|| parse(c), Ok)?))
}

fn mismatch() -> Reply {
    Reply::err("numfields should be greater than 0 and match the provided number of fields")
}

/// Valkey's fields, which are all that follows their count. Each takes `width` arguments.
fn rest<'a>(c: &Call<'a, '_>, count_at: usize, width: usize) -> Result<&'a [Vec<u8>], Reply> {
    let fields = &c.args[count_at + 1..];
    let is_counted = c.integer(count_at)?.checked_mul(width as i64) == Some(fields.len() as i64);
    if is_counted && !fields.is_empty() { Ok(fields) } else { Err(mismatch()) }
}

/// For a command that takes nothing but `FIELDS count field...`.
pub fn only_fields<'a>(c: &Call<'a, '_>) -> Result<&'a [Vec<u8>], Reply> {
    let only_reads = !c.command.writes;
    if c.server.rules().is_valkey() {
        return rest(c, 3, 1).map_err(|error| if only_reads && error == mismatch() { syntax_error() } else { error });
    }
    if c.word(2) != b"fields" {
        return Err(Reply::err("Mandatory argument FIELDS is missing or not at the right position"));
    }
    match integer(&c.args[3]).filter(|&count| count > 0) {
        None => Err(Reply::err("Number of fields must be a positive integer")),
        Some(count) if count == c.args.len() as i64 - 4 => Ok(&c.args[4..]),
        Some(_) => Err(Reply::err("The `numfields` parameter must match the number of arguments")),
    }
}

/// Goes through the arguments from `first` on. `option` takes one, and returns how many arguments that came to.
fn options_and_fields<'a>(
    c: &Call<'a, '_>,
    first: usize,
    option: &mut dyn FnMut(usize) -> Result<usize, Reply>,
) -> Result<&'a [Vec<u8>], Reply> {
    let width = if c.command.id == CommandId::Hsetex { 2 } else { 1 };
    let is_keyword = |&at: &usize| c.word(at) == b"fields";
    if c.server.rules().is_valkey() {
        let keyword = (first..c.args.len() - 1).find(is_keyword).ok_or_else(mismatch)?;
        let mut at = first;
        while at < keyword {
            at += option(at)?;
        }
        return rest(c, keyword + 1, width);
    }

    let takes_conditions = !matches!(c.command.id, CommandId::Hsetex | CommandId::Hgetex);
    let (mut at, mut fields) = (first, None);
    while at < c.args.len() {
        if !is_keyword(&at) {
            at += option(at)?;
            continue;
        }
        let problem =
            match c.args.get(at + 1).and_then(|count| integer(count)).filter(|count| (1..1 << 31).contains(count)) {
                _ if fields.is_some() => "FIELDS keyword specified multiple times",
                _ if at + 1 == c.args.len() && !takes_conditions => "wrong number of arguments",
                _ if at + 2 >= c.args.len() && takes_conditions => {
                    "FIELDS requires at least numfields and one field argument"
                }
                None if takes_conditions => "Parameter `numFields` should be greater than 0",
                None => "invalid number of fields",
                Some(count) => match c.args[at + 2..].get(..(count as usize).saturating_mul(width)) {
                    None => "wrong number of arguments",
                    Some(named) => {
                        fields = Some(named);
                        at += 2 + named.len();
                        continue;
                    }
                },
            };
        return Err(Reply::err(problem));
    }
    fields.ok_or_else(|| Reply::err("missing FIELDS argument"))
}

fn unknown(c: &Call, at: usize) -> Reply {
    if c.server.rules().is_valkey() {
        syntax_error()
    } else {
        Reply::err(format!("unknown argument: {}", text(&c.args[at])))
    }
}

fn deadline(c: &Call, arg: usize, timing: Timing) -> Result<Millis, Reply> {
    let is_valkey = c.server.rules().is_valkey();
    match c.integer(arg)? {
        ..0 if is_valkey => Err(invalid_time(c)),
        ..0 => Err(Reply::err("invalid expire time, must be >= 0")),
        number => (timing.deadline(number, c.server.command_time))
            .filter(|&deadline| is_valkey || deadline <= LATEST_IN_REDIS)
            .ok_or_else(|| invalid_time(c)),
    }
}

/// Of HEXPIRE and its like.
pub struct Expire<'a> {
    pub deadline: Millis,
    pub conditions: Conditions,
    pub fields: &'a [Vec<u8>],
}

impl<'a> Expire<'a> {
    pub fn parse(c: &Call<'a, '_>, timing: Timing) -> Result<Expire<'a>, Reply> {
        if c.server.rules().is_valkey() {
            let keyword = (3..c.args.len() - 1).find(|&at| c.word(at) == b"fields").ok_or_else(mismatch)?;
            let conditions = Conditions::parse(c, 3..keyword)?;
            let fields = rest(c, keyword + 1, 1)?;
            return Ok(Expire { deadline: deadline(c, 2, timing)?, conditions, fields });
        }
        let deadline = deadline(c, 2, timing)?;
        let mut conditions = Conditions::default();
        let fields = options_and_fields(c, 3, &mut |at| match Conditions::parse(c, at..at + 1) {
            Err(_) => Err(unknown(c, at)),
            Ok(other) if ![Conditions::default(), other].contains(&conditions) => {
                Err(Reply::err("Multiple condition flags specified"))
            }
            Ok(condition) => {
                conditions = condition;
                Ok(1)
            }
        })?;
        Ok(Expire { deadline, conditions, fields })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ttl {
    Keep,
    Persist,
    Until(Millis),
}

/// Of HSETEX and HGETEX.
pub struct Extended<'a> {
    /// Valkey finds fault with a time only once it has looked the key up.
    pub ttl: Result<Option<Ttl>, Reply>,
    /// FXX or FNX.
    pub fields_must_exist: Option<bool>,
    /// Valkey's XX or NX.
    pub key_must_exist: Option<bool>,
    pub fields: &'a [Vec<u8>],
}

impl<'a> Extended<'a> {
    pub fn parse(c: &Call<'a, '_>) -> Result<Extended<'a>, Reply> {
        let (is_set, is_valkey) = (c.command.id == CommandId::Hsetex, c.server.rules().is_valkey());
        let only_one = |of: &str| match is_valkey {
            true => syntax_error(),
            false => Reply::err(format!("Only one of {of} arguments can be specified")),
        };
        let ttls = if is_set { "EX, PX, EXAT, PXAT or KEEPTTL" } else { "EX, PX, EXAT, PXAT or PERSIST" };
        let mut given = Extended { ttl: Ok(None), fields_must_exist: None, key_must_exist: None, fields: &[] };
        // Valkey lets an option be repeated.
        let (mut about_ttl, mut about_fields, mut about_key) = (None, None, None);
        let choose = |chosen: &mut Option<Vec<u8>>, word: &[u8], among: &str| match chosen.replace(word.to_vec()) {
            Some(earlier) if !is_valkey || earlier != word => Err(only_one(among)),
            _ => Ok(()),
        };

        let fields = options_and_fields(c, 2, &mut |at| {
            let word = c.word(at);
            match (word.as_slice(), is_set) {
                (b"fnx" | b"fxx", true) => {
                    choose(&mut about_fields, &word, "FXX or FNX")?;
                    given.fields_must_exist = Some(word == b"fxx");
                }
                (b"nx" | b"xx", true) if is_valkey => {
                    choose(&mut about_key, &word, "XX or NX")?;
                    given.key_must_exist = Some(word == b"xx");
                }
                (b"keepttl", true) | (b"persist", false) => {
                    choose(&mut about_ttl, &word, ttls)?;
                    given.ttl = Ok(Some(if is_set { Ttl::Keep } else { Ttl::Persist }));
                }
                _ => {
                    let timing = Timing::of_option(&word).ok_or_else(|| unknown(c, at))?;
                    choose(&mut about_ttl, &word, ttls)?;
                    if at + 1 == c.args.len() {
                        return Err(Reply::err("missing expire time"));
                    }
                    let ttl = deadline(c, at + 1, timing).map(|deadline| Some(Ttl::Until(deadline)));
                    given.ttl = if is_valkey { ttl } else { Ok(ttl?) };
                    return Ok(2);
                }
            }
            Ok(1)
        })?;
        Ok(Extended { fields, ..given })
    }
}
