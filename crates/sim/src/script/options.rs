//! The numbers, durations and `name=value` options of directives.

use std::ops::RangeInclusive;

use keyfall_core::{Bytes, Nanos, config};
use keyfall_words::{Arg, Message, grouped, message};

use crate::redis_cli;

const SECOND: i64 = 1_000_000_000;
const UNITS: [(&str, i64); 6] = [
    ("d", 86_400 * SECOND),
    ("h", 3_600 * SECOND),
    ("m", 60 * SECOND),
    ("s", SECOND),
    ("ms", 1_000_000),
    ("us", 1_000),
];
pub const LONGEST: Nanos = Nanos(36_500 * UNITS[0].1);

pub fn code(text: &[u8]) -> Arg {
    Arg::Code(redis_cli::brief(text, 40))
}

pub fn number(what: &str, text: &[u8], range: RangeInclusive<u64>) -> Result<u64, Message> {
    let number = String::from_utf8_lossy(text).parse().ok().filter(|number| range.contains(number));
    let (low, high) = range.into_inner();
    number.ok_or_else(|| message!("error-number", what = what, text = code(text), low = low, high = grouped(high)))
}

/// The index of a word among those that `what` takes.
pub fn one_of(what: &str, text: &[u8], known: &[&str]) -> Result<usize, Message> {
    let index = known.iter().position(|word| word.as_bytes().eq_ignore_ascii_case(text));
    index.ok_or_else(|| message!("lesson-one-of", what = what, text = code(text), known = known.join(", ")))
}

/// A memory value as Redis reads one, except that a unit alone is not 0.
pub fn size(text: &[u8]) -> Option<Bytes> {
    config::memory(text).ok().filter(|_| text.first().is_some_and(u8::is_ascii_digit))
}

/// A number, whole or with decimals, and a unit: `1500ms`, `1.5h`.
pub fn duration(text: &[u8]) -> Result<Nanos, Message> {
    let lower = String::from_utf8_lossy(text).to_ascii_lowercase();
    let (amount, unit) =
        lower.split_at(lower.find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap_or(0));
    let (whole, decimals) = amount.split_once('.').unwrap_or((amount, ""));
    let unit = UNITS.iter().find(|(name, _)| *name == unit).filter(|_| decimals.len() <= 9);
    let (Some((_, unit)), Ok(digits)) = (unit, format!("{whole}{decimals}").parse::<i128>()) else {
        return Err(message!("error-duration", text = code(text)));
    };
    let nanos = digits.saturating_mul((*unit).into()) / 10_i128.pow(decimals.len() as u32);
    if nanos > LONGEST.0.into() { Err(message!("error-too-long")) } else { Ok(Nanos(nanos as i64)) }
}

/// In the largest unit that divides it, after rounding up to a microsecond.
pub fn write_duration(span: Nanos) -> String {
    let nanos = (span.0 + 999) / 1000 * 1000;
    let (name, unit) = UNITS.iter().find(|(_, unit)| nanos % unit == 0 && nanos >= *unit).unwrap_or(&UNITS[4]);
    format!("{}{name}", nanos / unit)
}

/// Options that are taken one by one. Whatever is left at the end is a mistake.
pub struct Options<'a> {
    given: Vec<(&'a [u8], &'a [u8])>,
    known: Vec<&'static str>,
}

impl<'a> Options<'a> {
    pub fn new(args: impl IntoIterator<Item = &'a Vec<u8>>) -> Result<Options<'a>, Message> {
        let mut given: Vec<(&[u8], &[u8])> = Vec::new();
        for arg in args {
            let equals = arg
                .iter()
                .position(|&byte| byte == b'=')
                .ok_or_else(|| message!("error-not-option", text = code(arg)))?;
            if given.iter().any(|(name, _)| name.eq_ignore_ascii_case(&arg[..equals])) {
                return Err(message!("error-option-twice", name = code(&arg[..equals])));
            }
            given.push((&arg[..equals], &arg[equals + 1..]));
        }
        Ok(Options { given, known: Vec::new() })
    }

    pub fn text(&mut self, name: &'static str) -> Option<&'a [u8]> {
        self.known.push(name);
        let index = self.given.iter().position(|(given, _)| given.eq_ignore_ascii_case(name.as_bytes()))?;
        Some(self.given.remove(index).1)
    }

    pub fn number(&mut self, name: &'static str, range: RangeInclusive<u64>) -> Result<Option<u64>, Message> {
        self.text(name).map(|text| number(name, text, range)).transpose()
    }

    pub fn duration(&mut self, name: &'static str) -> Result<Option<Nanos>, Message> {
        self.text(name).map(duration).transpose()
    }

    pub fn finish(self) -> Result<(), Message> {
        let unknown = self
            .given
            .first()
            .map(|(name, _)| message!("error-option", name = code(name), known = self.known.join(" ")));
        unknown.map_or(Ok(()), Err)
    }
}
