//! The user's own files: settings and traffic. The page's worker and the command line read them with this code.

mod keys;
mod monitor;
pub mod settings;
mod table;

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read};

use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use keyfall_sim::script::LONGEST_LINE;
use keyfall_sim::{Budget, ScriptError};
use keyfall_words::{Message, message};
use serde::{Deserialize, Serialize};

use crate::trace::Trace;

/// How many lines from the top decide what kind of file it is.
const LINES_SNIFFED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Keys,
    Table,
    Monitor,
}

/// Why a line gave no request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    /// A title or header.
    Heading,
    /// PING, MULTI, SELECT and the like.
    NoKey,
    /// A command whose effect on memory is not modelled.
    NotModelled,
    /// A command with arguments that Redis would have refused.
    Refused,
}

/// What became of a file's lines. Empty ones are not counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub format: Format,
    pub used: u64,
    pub skipped: BTreeMap<Skip, u64>,
}

impl Account {
    fn new(format: Format) -> Account {
        Account { format, used: 0, skipped: BTreeMap::new() }
    }

    fn skip(&mut self, cause: Skip) {
        *self.skipped.entry(cause).or_default() += 1;
    }

    pub fn messages(&self) -> Vec<Message> {
        let skipped = self
            .skipped
            .iter()
            .map(|(cause, lines)| message!("lines-skipped", lines = *lines, cause = format!("{cause:?}")));
        [message!("lines-used", lines = self.used, format = format!("{:?}", self.format))]
            .into_iter()
            .chain(skipped)
            .collect()
    }
}

/// UTF-8, or whatever a byte-order mark says.
pub fn decoded(bytes: impl Read) -> impl BufRead {
    BufReader::with_capacity(1 << 16, DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// A whole file as text, unpacked if it is gzip. It stops reading one byte past the budget.
pub fn text(file: impl Read, budget: Budget) -> Result<Vec<u8>, Message> {
    let mut file = BufReader::new(file);
    let unreadable = |error: io::Error| message!("file-broken", cause = error.to_string());
    let is_gzip = file.fill_buf().map_err(unreadable)?.starts_with(&[0x1f, 0x8b]);
    let bytes: Box<dyn Read> = if is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut rest = decoded(bytes).take(budget.bytes.0 + 1);
    let mut text = Vec::new();
    // A vector that is left to grow by itself could take twice the budget.
    while rest.limit() > 0 && !rest.fill_buf().map_err(unreadable)?.is_empty() {
        let more = (text.len() as u64).max(1 << 20).min(rest.limit());
        text.reserve_exact(more as usize);
        rest.by_ref().take(more).read_to_end(&mut text).map_err(unreadable)?;
    }
    budget.admit_file(text.len() as u64)?;
    if let Some(at) = text.find_byte(0) {
        return Err(ScriptError { line: line_at(&text, at), cause: message!("file-binary") }.message());
    }
    for (line, words) in lines(&text).take(LINES_SNIFFED) {
        // To guess the format takes several copies of these lines.
        if words.len() as u64 > LONGEST_LINE.0 {
            return Err(ScriptError { line, cause: message!("error-long-line", most = LONGEST_LINE) }.message());
        }
        if words.starts_with(b"used_memory_human:") {
            return Err(message!("file-info"));
        }
    }
    Ok(text)
}

/// The lines that are not empty, by number, without the spaces around them.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    // Old Macs end a line with a carriage return alone.
    let end = if text.find_byte(b'\n').is_some() { b'\n' } else { b'\r' };
    (1..).zip(text.split(move |&byte| byte == end).map(<[u8]>::trim_ascii)).filter(|(_, line)| !line.is_empty())
}

/// The number of the line that holds the byte at `offset`.
fn line_at(text: &[u8], offset: usize) -> usize {
    lines(&text[..=offset]).last().map_or(1, |(line, _)| line)
}

/// Reads traffic in the format that the text shows, or with `plain_keys` as a key on every line.
pub fn traffic(text: &[u8], plain_keys: bool, budget: Budget) -> Result<(Trace, Account), Message> {
    let top: Vec<_> = lines(text).take(LINES_SNIFFED).collect();
    let mut trace = Trace::new(budget.requests);
    let account = if plain_keys {
        keys::read(text, 0, &mut trace)
    } else if monitor::is_likely(&top) {
        monitor::read(text, &mut trace)
    } else if settings::is_likely(text) {
        return Err(message!("file-is-settings"));
    } else if let Some(header) = table::header(&top) {
        table::read(text, &header, &mut trace)
    } else {
        table::refuse_headless(&top).and_then(|()| keys::read(text, keys::heading(&top), &mut trace))
    };
    let account = account.map_err(|error| error.message())?;
    if trace.is_empty() { Err(message!("file-no-requests")) } else { Ok((trace, account)) }
}
