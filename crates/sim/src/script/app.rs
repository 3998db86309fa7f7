//! Reading `@database` and `@cure`.

use keyfall_core::Nanos;
use keyfall_words::{Message, message};
use strum::VariantArray;

use super::Directive;
use super::load::spread;
use super::options::{Options, code, duration, number, one_of};
use crate::app::{Cure, Cures, Specification};

const USUAL_LATENCY: Nanos = Nanos::from_millis(200);
const LONGEST_LATENCY: Nanos = Nanos::from_secs(3600);
const MOST_CONNECTIONS: u64 = 1_000_000;
const MOST_ROWS: u64 = 1_000_000_000;
const MOST_BITS_A_ROW: u64 = 32;

pub fn database(args: &[Vec<u8>]) -> Result<Directive, Message> {
    let mut options = Options::new(args)?;
    let specification = Specification {
        latency: options.duration("latency")?.unwrap_or(USUAL_LATENCY),
        connections: options.number("connections", 1..=MOST_CONNECTIONS)?.map(|count| count as u32),
        rows: options.number("rows", 1..=MOST_ROWS)?,
        spread: spread("service", &mut options)?,
    };
    options.finish()?;
    if specification.latency > LONGEST_LATENCY {
        return Err(message!("error-latency", most = LONGEST_LATENCY));
    }
    Ok(Directive::Database(specification))
}

/// Each is a cure's name, with or without `=amount`.
pub fn cures(args: &[Vec<u8>]) -> Result<Cures, Message> {
    let mut cures = Cures::default();
    let names: Vec<_> = Cure::VARIANTS.iter().map(|cure| cure.name()).chain([Cures::NONE]).collect();
    for arg in args {
        let mut parts = arg.splitn(2, |&byte| byte == b'=');
        let Some(&cure) = Cure::VARIANTS.get(one_of("@cure", parts.next().unwrap_or_default(), &names)?) else {
            continue;
        };
        let amount = parts.next().map(|text| match cure {
            Cure::Logical => Err(message!("error-cure-amount", text = code(arg))),
            Cure::Bloom => number(cure.name(), text, 1..=MOST_BITS_A_ROW),
            Cure::Jitter | Cure::Lock | Cure::Early | Cure::Empty => match duration(text)? {
                span if span.millis().0 == 0 => Err(message!("error-cure-span", text = code(arg))),
                span => Ok(span.0 as u64),
            },
        });
        cures.add(cure, amount.transpose()?);
    }
    Ok(cures)
}
