//! Reading `@fill`, `@traffic` and `@repeat`.

use std::rc::Rc;

use keyfall_core::{Bytes, Millis, Nanos, Version, commands};
use keyfall_words::{Message, message};

use super::options::{LONGEST, Options, code, number, one_of, size};
use crate::load::{Expiry, Generator, Load, Operation, Pattern, Requests, Spread};
use crate::zipf::Zipf;
use crate::{Budget, Filling, redis_cli};

pub const MAX_VALUE_SIZE: Bytes = Bytes(16 << 20);
const MAX_MEMBERS: u64 = 2_000_000;
const MAX_FIELDS: u64 = 10_000;
const MAX_REQUESTS: u64 = 1_000_000_000;

pub fn fill(count: &[u8], args: &[Vec<u8>]) -> Result<Load, Message> {
    let count = number("@fill", count, 0..=Budget::COMMAND_LINE.keys)?;
    let mut options = Options::new(args)?;
    let generator = generator(Pattern::Scan, Operation::Set, 1, &mut options)?;
    let interval = options.duration("every")?.unwrap_or_default();
    options.finish()?;
    let count_affixes = ["@fill ".to_owned(), format!(" {}", redis_cli::join(args))];
    checked(Load { count, interval, spread: Spread::Even, requests: Requests::Fill(generator), count_affixes })
}

pub fn repeat(count: &[u8], command: &[Vec<u8>]) -> Result<Load, Message> {
    let count = number("@repeat", count, 0..=MAX_REQUESTS)?;
    // Its replies are not shown, so a mistyped command would pass unnoticed.
    commands::check(command, Version::CURRENT)
        .map_err(|reply| message!("error-repeat", reply = redis_cli::format(&reply).trim_end()))?;
    let count_affixes = ["@repeat ".to_owned(), format!(" {}", redis_cli::join(command))];
    let requests = Requests::Repeat(Rc::new(command.to_vec()));
    Ok(Load { count, interval: Nanos(0), spread: Spread::Even, requests, count_affixes })
}

pub fn traffic(args: &[Vec<u8>]) -> Result<Load, Message> {
    let is =
        |arg: &[u8], names: &[&str]| names.iter().any(|name| arg.to_ascii_lowercase().starts_with(name.as_bytes()));
    let is_pace = |arg: &&Vec<u8>| is(arg, &["rate=", "for=", "count=", "arrivals="]);

    let mut pace = Options::new(args.iter().filter(is_pace))?;
    let rate = pace.number("rate", 1..=1_000_000)?.unwrap_or(1000);
    let count = match (pace.number("count", 0..=MAX_REQUESTS)?, pace.duration("for")?) {
        (Some(_), Some(_)) => return Err(message!("error-either", one = "for", other = "count")),
        (Some(count), None) => count,
        (None, span) => (span.map_or(1_000_000, Nanos::micros) as u64).saturating_mul(rate) / 1_000_000,
    };
    let spread = spread("arrivals", &mut pace)?;
    if count > MAX_REQUESTS {
        return Err(message!("error-requests", most = MAX_REQUESTS));
    }

    let generators = args.split(|arg| arg == b"+").map(|part| {
        let mut words = part.iter().filter(|arg| !is_pace(arg));
        let name = words.next().map(|name| name.to_ascii_lowercase()).unwrap_or_default();
        traffic_generator(&name, words)
    });
    let requests = Requests::Traffic(generators.collect::<Result<_, _>>()?);
    let kept: Vec<_> = args.iter().filter(|arg| !is(arg, &["for=", "count="])).cloned().collect();
    let count_affixes = [format!("@traffic {} count=", redis_cli::join(&kept)), String::new()];
    checked(Load { count, interval: Nanos(1_000_000_000 / rate as i64), spread, requests, count_affixes })
}

pub fn spread(name: &'static str, options: &mut Options) -> Result<Spread, Message> {
    let index = options.text(name).map_or(Ok(0), |text| one_of(name, text, &["even", "random"]))?;
    Ok([Spread::Even, Spread::Random][index])
}

fn traffic_generator<'a>(name: &[u8], args: impl Iterator<Item = &'a Vec<u8>>) -> Result<Generator, Message> {
    if !matches!(name, b"zipf" | b"uniform" | b"scan" | b"loop" | b"shift" | b"recent") {
        return Err(message!("error-pattern", text = code(name)));
    }
    let mut options = Options::new(args)?;
    let keys = if name == b"scan" { 0 } else { options.number("keys", 1..=MAX_REQUESTS)?.unwrap_or(1000) };
    let pattern = match name {
        b"scan" => Pattern::Scan,
        b"uniform" => Pattern::Uniform(keys),
        b"loop" => Pattern::Loop(keys),
        b"recent" => Pattern::Recent { keys, stride: options.number("stride", 1..=MAX_REQUESTS)?.unwrap_or(1) },
        b"zipf" => Pattern::Zipf(zipf(keys, &mut options)?),
        _ => {
            let period = options.duration("period")?.unwrap_or(Nanos::from_secs(10)).max(Nanos::from_millis(1));
            Pattern::Shift(zipf(keys, &mut options)?, period)
        }
    };
    let operation = match options.text("op").map(<[u8]>::to_ascii_lowercase).as_deref() {
        None | Some(b"cache") => Operation::CacheAside,
        Some(b"get") => Operation::Get,
        Some(b"set") => Operation::Set,
        Some(b"del") => Operation::Del,
        Some(b"renew") => Operation::Renew,
        Some(other) => return Err(message!("error-operation", text = code(other))),
    };
    let share = options.number("share", 1..=1_000_000)?.unwrap_or(1) as u32;
    let generator = generator(pattern, operation, share, &mut options)?;
    options.finish().map(|()| generator)
}

fn zipf(keys: u64, options: &mut Options) -> Result<Zipf, Message> {
    let text = options.text("skew").unwrap_or(b"0.99");
    let skew = String::from_utf8_lossy(text).parse().ok().filter(|skew| (0.0..=5.0).contains(skew));
    Ok(Zipf::new(keys, skew.ok_or_else(|| message!("error-skew", text = code(text)))?))
}

/// The options that `@fill` and `@traffic` share.
fn generator(pattern: Pattern, operation: Operation, share: u32, options: &mut Options) -> Result<Generator, Message> {
    let prefix = options.text("prefix").unwrap_or(b"key:").to_vec();
    let text = options.text("size");
    let filling = match (options.number("members", 1..=MAX_MEMBERS)?, options.number("fields", 1..=MAX_FIELDS)?) {
        (Some(_), Some(_)) => return Err(message!("error-either", one = "members", other = "fields")),
        (Some(_), None) if text.is_some() => return Err(message!("error-either", one = "size", other = "members")),
        (None, Some(_)) if text.is_some() => return Err(message!("error-either", one = "size", other = "fields")),
        (Some(members), None) => Filling::Members(members as u32),
        (None, Some(fields)) => Filling::Fields(fields as u32),
        (None, None) => {
            let text = text.unwrap_or(b"100");
            let bytes = size(text).filter(|&bytes| bytes <= MAX_VALUE_SIZE);
            Filling::Bytes(
                bytes.ok_or_else(|| message!("error-size", text = code(text), most = MAX_VALUE_SIZE))?.0 as u32,
            )
        }
    };
    let ttl = options.duration("ttl")?;
    let at = options.duration("at")?;
    let jitter = options.duration("jitter")?;
    let expiry = match (ttl.map(Nanos::millis), at.map(Nanos::millis)) {
        (Some(_), Some(_)) => return Err(message!("error-either", one = "ttl", other = "at")),
        (Some(Millis(0)), None) => return Err(message!("error-zero-ttl")),
        (Some(ttl), None) => Some(Expiry::After(ttl)),
        (None, Some(at)) => Some(Expiry::At(at)),
        (None, None) if jitter.is_some() => return Err(message!("error-jitter")),
        (None, None) => None,
    };
    let first = options.number("first", 0..=MAX_REQUESTS)?.unwrap_or(0);
    let pad = options.number("pad", 0..=20)?.unwrap_or(0) as usize;
    Ok(Generator {
        pattern,
        operation,
        share,
        prefix,
        first,
        pad,
        filling,
        expiry,
        jitter: jitter.unwrap_or_default().millis(),
    })
}

fn checked(load: Load) -> Result<Load, Message> {
    let span = load.interval.0.saturating_mul(load.count as i64);
    if span > LONGEST.0 { Err(message!("error-too-long")) } else { Ok(load) }
}
