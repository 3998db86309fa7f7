//! Traffic as CSV or TSV, with a header that names a key and perhaps a time, size, TTL and operation.

use bstr::ByteSlice;
use csv::{ByteRecord, ReaderBuilder, Trim};
use keyfall_core::{Millis, Nanos};
use keyfall_sim::script::MAX_VALUE_SIZE;
use keyfall_sim::{ScriptError, redis_cli};
use keyfall_words::{Arg, Message, message};

use super::{Account, Format, Skip, line_at, lines};
use crate::trace::{Action, Expiry, Request, Trace};

const SEPARATORS: [u8; 4] = *b",\t;|";
/// A header further down than this is not looked for.
const DEEPEST_HEADER: usize = 10;
/// Logs from several threads are a little out of order. More than this means that the file is not sorted by time.
const DISORDER: Nanos = Nanos::from_secs(5);

/// Each column's names, in lower case with only letters and digits.
const KEY: [&str; 6] = ["key", "keys", "keyname", "objid", "objectid", "id"];
const SIZE: [&str; 6] = ["size", "valuesize", "objsize", "objectsize", "bytes", "sizebytes"];
const OPERATION: [&str; 4] = ["op", "operation", "command", "cmd"];
const TIME: [&str; 4] = ["time", "timestamp", "ts", "clocktime"];
const UNITS: [(&str, f64); 7] =
    [("s", 1e9), ("sec", 1e9), ("seconds", 1e9), ("ms", 1e6), ("millis", 1e6), ("us", 1e3), ("ns", 1.0)];

pub struct Header {
    line: usize,
    separator: u8,
    columns: usize,
    key: Vec<usize>,
    size: Option<usize>,
    operation: Option<usize>,
    /// With the nanoseconds in its unit, if its name gives one.
    time: Option<(usize, Option<f64>)>,
    ttl: Option<(usize, Option<f64>)>,
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).trim(Trim::All).from_reader(text)
}

fn cells(line: &[u8], separator: u8) -> ByteRecord {
    reader(line, separator).into_byte_records().next().and_then(Result::ok).unwrap_or_default()
}

pub fn header(top: &[(usize, &[u8])]) -> Option<Header> {
    top.iter().take(DEEPEST_HEADER).enumerate().find_map(|(index, &(line, text))| {
        let (separator, cells) = SEPARATORS
            .map(|separator| (separator, cells(text, separator)))
            .into_iter()
            .rev()
            .max_by_key(|(_, cells)| cells.len())?;
        let plain =
            |cell: &[u8]| cell.to_str_lossy().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let names: Vec<_> = cells.iter().map(plain).collect();
        let column = |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
        let timed = |stems: &[&str]| {
            names.iter().enumerate().find_map(|(column, name)| {
                let mut suffixes = stems.iter().filter_map(|stem| name.strip_prefix(stem));
                suffixes
                    .find_map(|suffix| {
                        if suffix.is_empty() {
                            Some(None)
                        } else {
                            UNITS.iter().find(|(unit, _)| *unit == suffix).map(|unit| Some(unit.1))
                        }
                    })
                    .map(|unit| (column, unit))
            })
        };
        let first = column(&KEY)?;
        // In a list of keys, one that happens to be called "id" is no header, unless only a title is above it.
        let heads_a_list =
            top[..index].iter().all(|(_, above)| above.contains(&b' ')) && names[first].starts_with("key");
        (names.len() > 1 || heads_a_list).then(|| Header {
            line,
            separator: if names.len() > 1 { separator } else { 0 },
            columns: names.len(),
            key: (0..names.len()).filter(|&column| names[column] == names[first]).collect(),
            size: column(&SIZE),
            operation: column(&OPERATION),
            time: timed(&TIME),
            ttl: timed(&["ttl"]),
        })
    })
}

/// Rows of a table would pass for keys that are never asked for twice.
pub fn refuse_headless(top: &[(usize, &[u8])]) -> Result<(), ScriptError> {
    let rows = &top[top.len() / 2..];
    let is_table = SEPARATORS[..3].iter().any(|separator| rows.iter().all(|(_, line)| line.contains(separator)));
    if is_table && !rows.is_empty() {
        Err(ScriptError { line: top[0].0, cause: message!("table-no-header") })
    } else {
        Ok(())
    }
}

pub fn read(text: &[u8], header: &Header, trace: &mut Trace) -> Result<Account, ScriptError> {
    if header.key.len() > 1 {
        return Err(ScriptError { line: header.line, cause: message!("table-two-keys") });
    }
    let mut account = Account::new(Format::Table);
    let above: Vec<_> = lines(text).take_while(|(line, _)| *line <= header.line).collect();
    above
        .iter()
        .filter(|(_, line)| line.iter().any(|&byte| byte != header.separator))
        .for_each(|_| account.skip(Skip::Heading));
    let header_text = above[above.len() - 1].1;
    let mut row = ByteRecord::new();
    let mut clock = Clock::default();
    let start = header_text.as_ptr().addr() - text.as_ptr().addr() + header_text.len();

    let mut rows = reader(&text[start..], header.separator);
    let header_cells = cells(header_text, header.separator);
    while rows.read_byte_record(&mut row).expect("bytes in memory are always read, and rows may differ in length") {
        if row.iter().all(<[u8]>::is_empty) {
            continue;
        }
        if row == header_cells && header.columns > 1 {
            account.skip(Skip::Heading);
            continue;
        }
        let result = request(&row, header, &mut clock).and_then(|request| trace.push(&row[header.key[0]], request));
        result.map_err(|cause| {
            // The reader's position is that of the line end before the row.
            let offset = start + row.position().map_or(0, |position| position.byte() as usize);
            let first = offset + text[offset..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            ScriptError { line: line_at(text, first), cause }
        })?;
        account.used += 1;
    }
    Ok(account)
}

#[derive(Default)]
struct Clock {
    /// The first row's time, and the unit that its size suggested.
    origin: Option<(f64, f64)>,
    latest: Nanos,
}

fn request(row: &ByteRecord, header: &Header, clock: &mut Clock) -> Result<Request, Message> {
    let too_wide = row.iter().skip(header.columns).any(|cell| !cell.is_empty());
    if too_wide || row.len() < header.columns.min(2) {
        return Err(message!("table-row", cells = row.len(), columns = header.columns));
    }
    if row.get(header.key[0]).is_none_or(|key| key.is_empty() || key.contains(&b'\n')) {
        return Err(message!("table-no-key"));
    }
    let cell = |column: usize| row.get(column).filter(|cell| !cell.is_empty());
    let bad = |what: &str, cell: &[u8]| {
        message!("table-cell", what = what, text = Arg::Code(redis_cli::clip(&redis_cli::quote(cell), 40)))
    };
    let number = |what: &str, cell: &[u8]| {
        // A decimal comma is taken only where it cannot be one between thousands.
        let text = cell.to_str_lossy();
        let decimals =
            text.split_once(',').map(|(whole, decimals)| whole.len() > 3 || whole == "0" || decimals.len() != 3);
        let parsed = if decimals == Some(true) { text.replacen(',', ".", 1).parse() } else { text.parse::<f64>() };
        parsed
            .ok()
            .filter(|number| number.is_finite() && (*number >= 0.0 || what == "ttl"))
            .ok_or_else(|| bad(what, cell))
    };

    let mut request = Request::default();
    if let Some(text) = header.size.and_then(cell) {
        let size = Some(number("size", text)?)
            .filter(|&size| size.fract() == 0.0 && size <= MAX_VALUE_SIZE.0 as f64 && !text.ends_with(b".000"));
        request.size = Some(size.ok_or_else(|| bad("size", text))? as u32);
    }
    if let Some((text, unit)) = header.ttl.and_then(|(column, unit)| Some((cell(column)?, unit))) {
        let millis = (number("ttl", text)? * unit.unwrap_or(1e9) / 1e6).min(1e12).ceil() as i64;
        request.expiry = if millis > 0 { Expiry::After(Millis(millis)) } else { Expiry::Usual };
    }
    if let Some(text) = header.operation.and_then(cell) {
        request.action = match text.to_ascii_lowercase().as_slice() {
            b"get" | b"gets" | b"read" | b"r" => Action::Read,
            b"set" | b"setex" | b"put" | b"write" | b"w" | b"add" | b"replace" | b"cas" => Action::Write,
            b"incr" | b"decr" | b"append" | b"prepend" => {
                request.expiry = Expiry::Keep;
                Action::Write
            }
            b"del" | b"delete" | b"unlink" => Action::Delete,
            _ => return Err(bad("operation", text)),
        };
    }
    if let Some((column, unit)) = header.time {
        let time = number("time", cell(column).unwrap_or_default())?;
        // A Unix time shows its unit by its size.
        let guessed = [(1e17, 1.0), (1e14, 1e3), (1e11, 1e6)]
            .into_iter()
            .find(|(least, _)| time >= *least)
            .map_or(1e9, |(_, unit)| unit);
        let (origin, unit) = *clock.origin.get_or_insert((time, unit.unwrap_or(guessed)));
        let at = Nanos(((time - origin) * unit) as i64);
        if at < clock.latest - DISORDER {
            return Err(message!("time-backwards"));
        }
        clock.latest = clock.latest.max(at);
        request.time = Some(clock.latest);
    }
    Ok(request)
}
