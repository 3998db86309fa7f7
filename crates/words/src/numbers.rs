//! Counts, sizes and times, as people read them.

use keyfall_core::{Bytes, Millis, Nanos};

use crate::{Message, id, message};

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `amount / unit`, with a decimal while it is small.
fn scaled(amount: u64, unit: u64) -> String {
    match (u128::from(amount) * 10 + u128::from(unit / 2)) / u128::from(unit) {
        tenths @ ..1000 if tenths % 10 != 0 => format!("{}.{}", tenths / 10, tenths % 10),
        tenths => grouped(((tenths + 5) / 10) as u64),
    }
}

/// Four or five figures, since a server over its limit is often over by very little.
pub(crate) fn size(Bytes(bytes): Bytes) -> String {
    let units = [("GB", 1 << 30), ("MB", 1 << 20), ("KB", 1 << 10)];
    let (name, unit) = units.into_iter().find(|(_, unit)| bytes >= 10 * unit).unwrap_or(("B", 1));
    format!("{}\u{a0}{name}", scaled(bytes, unit))
}

pub(crate) fn duration(span: Nanos) -> Message {
    const SECOND: u64 = 1_000_000_000;
    let units = [
        (id!("unit-days"), 86_400 * SECOND, 2),
        (id!("unit-hours"), 3_600 * SECOND, 1),
        (id!("unit-minutes"), 60 * SECOND, 2),
        (id!("unit-seconds"), SECOND, 1),
        (id!("unit-millis"), 1_000_000, 1),
    ];
    let nanos = span.0.unsigned_abs();
    let fitting = units.into_iter().find(|(_, unit, least)| nanos >= unit * least);
    let (id, unit, _) = fitting.unwrap_or(if nanos == 0 { units[3] } else { (id!("unit-micros"), 1_000, 0) });
    message!(id, amount = scaled(nanos, unit))
}

/// A time since the server started, as a stopwatch shows it: `04:07.120`.
pub fn stopwatch(Millis(since_start): Millis) -> String {
    let sign = if since_start < 0 { "−" } else { "" };
    let millis = since_start.unsigned_abs();
    let days = millis / 86_400_000;
    let hours = millis / 3_600_000 % 24;
    let rest = format!("{:02}:{:02}.{:03}", millis / 60_000 % 60, millis / 1000 % 60, millis % 1000);
    match (days, hours) {
        (0, 0) => format!("{sign}{rest}"),
        (0, _) => format!("{sign}{hours}:{rest}"),
        _ => format!("{sign}{}d {hours}:{rest}", grouped(days)),
    }
}
