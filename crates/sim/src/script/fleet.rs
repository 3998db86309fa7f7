//! Reading the directives that add, restart or join servers.

use keyfall_core::cluster::{NODES, SLOTS};
use keyfall_core::replication::Role;
use keyfall_core::{Bytes, Nanos};
use keyfall_words::{Message, message};
use strum::VariantArray;

use super::Directive;
use super::options::{Options, code, duration, number, one_of, size};
use crate::fleet::NodeName;

const LONGEST_LAG: Nanos = Nanos::from_secs(86_400);
const MOST_RAM: Bytes = Bytes(1 << 44);

pub fn on(name: &[u8]) -> Result<Directive, Message> {
    let names: Vec<_> = NodeName::VARIANTS.iter().map(|node| node.name()).collect();
    Ok(Directive::On(NodeName::VARIANTS[one_of("@on", name, &names)?]))
}

pub fn replica(args: &[Vec<u8>]) -> Result<Directive, Message> {
    let mut options = Options::new(args)?;
    let lag = options.duration("lag")?.unwrap_or_default();
    let skew = match options.text("skew") {
        None => Nanos(0),
        Some([b'-', span @ ..]) => Nanos(0) - duration(span)?,
        Some([b'+', span @ ..] | span) => duration(span)?,
    };
    let reads = options.text("reads").map_or(Ok(0), |text| one_of("reads", text, &["current", "old"]))?;
    options.finish()?;
    if lag.max(Nanos(skew.0.abs())) > LONGEST_LAG {
        return Err(message!("error-lag"));
    }
    Ok(Directive::Replica { lag, skew, role: [Role::Replica, Role::OldReplica][reads] })
}

pub fn restart(args: &[Vec<u8>]) -> Result<Directive, Message> {
    let mut options = Options::new(args)?;
    let down = options.duration("after")?.unwrap_or_default();
    options.finish().map(|()| Directive::Restart(down))
}

pub fn host(ram: &[u8]) -> Result<Directive, Message> {
    let bytes = size(ram).filter(|bytes| (Bytes(2 << 20)..=MOST_RAM).contains(bytes));
    bytes.map(Directive::Host).ok_or_else(|| message!("error-ram", text = code(ram)))
}

pub fn migration(slots: &[u8], args: &[Vec<u8>]) -> Result<Directive, Message> {
    let mut ends = slots.splitn(2, |&byte| byte == b'-');
    let first = number("@move", ends.next().unwrap_or_default(), 0..=u64::from(SLOTS) - 1)?;
    let last = ends.next().map_or(Ok(first), |last| number("@move", last, first..=u64::from(SLOTS) - 1))?;
    let mut options = Options::new(args)?;
    let to = options.text("to");
    options.finish()?;
    Ok(Directive::Move { slots: first as u16..=last as u16, to: one_of("to", to.unwrap_or_default(), &NODES)? })
}
