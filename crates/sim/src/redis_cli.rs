//! Text as `redis-cli` reads and prints it.

use std::borrow::Cow;
use std::fmt::Write;

use keyfall_core::{Args, Reply};

/// Splits a line at spaces, honouring quotes. `None` if a quote is left open or runs into more text.
pub fn split(line: &str) -> Option<Args> {
    let mut rest = line.as_bytes().trim_ascii_start();
    let mut args = Vec::new();
    while !rest.is_empty() {
        let plain = rest.iter().take_while(|byte| !byte.is_ascii_whitespace() && !b"\"'".contains(byte)).count();
        let mut arg = rest[..plain].to_vec();
        rest = &rest[plain..];
        if let [quote @ (b'"' | b'\''), quoted @ ..] = rest {
            rest = unquote(*quote, quoted, &mut arg)?;
        }
        args.push(arg);
        rest = rest.trim_ascii_start();
    }
    Some(args)
}

const ESCAPES: [(u8, u8); 5] = [(b'n', b'\n'), (b'r', b'\r'), (b't', b'\t'), (b'a', 7), (b'b', 8)];

/// Reads up to the closing quote, and returns what follows it.
fn unquote<'a>(quote: u8, mut text: &'a [u8], arg: &mut Vec<u8>) -> Option<&'a [u8]> {
    let hex = |digit: &u8| char::from(*digit).to_digit(16).map(|digit| digit as u8);
    loop {
        let (byte, rest) = match (quote, text) {
            (_, []) => return None,
            (_, [byte, rest @ ..]) if *byte == quote => {
                return rest.first().is_none_or(u8::is_ascii_whitespace).then_some(rest);
            }
            (b'"', [b'\\', b'x', high, low, rest @ ..]) if hex(high).and(hex(low)).is_some() => {
                (hex(high)? * 16 + hex(low)?, rest)
            }
            (b'"', [b'\\', letter, rest @ ..]) => {
                (ESCAPES.iter().find(|escape| escape.0 == *letter).map_or(*letter, |escape| escape.1), rest)
            }
            (b'\'', [b'\\', byte @ b'\'', rest @ ..]) | (_, [byte, rest @ ..]) => (*byte, rest),
        };
        arg.push(byte);
        text = rest;
    }
}

fn escape(byte: u8, out: &mut String) {
    match (byte, ESCAPES.iter().find(|escape| escape.1 == byte)) {
        (b'"' | b'\\', _) => out.extend(['\\', byte.into()]),
        (_, Some((letter, _))) => out.extend(['\\', char::from(*letter)]),
        (b' '..=b'~', _) => out.push(byte.into()),
        _ => write!(out, "\\x{byte:02x}").expect("a string takes any write"),
    }
}

/// An argument as someone would type it: quoted only if it must be, and with readable Unicode left as it is.
pub fn quote(arg: &[u8]) -> String {
    let mut text = String::new();
    for chunk in arg.utf8_chunks() {
        for letter in chunk.valid().chars() {
            // Invisible and direction-changing characters would let one name pass for another.
            let invisible = matches!(letter,
                '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
            if letter.is_ascii() || letter.is_control() || letter.is_whitespace() || invisible {
                letter.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| escape(byte, &mut text));
            } else {
                text.push(letter);
            }
        }
        chunk.invalid().iter().for_each(|&byte| escape(byte, &mut text));
    }
    if text.is_empty() || text.contains([' ', '\'', '\\']) { format!("\"{text}\"") } else { text }
}

pub fn join(args: &[Vec<u8>]) -> String {
    args.iter().map(|arg| quote(arg)).collect::<Vec<_>>().join(" ")
}

/// At most `most` characters, with an ellipsis where the middle was cut out.
pub fn clip(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let tail = most / 3;
    text.chars().take(most - tail - 1).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}

/// A reply as `redis-cli --no-raw` prints it, last newline included.
pub fn format(reply: &Reply) -> String {
    format_ends(reply, usize::MAX)
}

/// The same, without the middle of a long list or value, which nobody would read.
pub fn abridge(reply: &Reply) -> String {
    format_ends(reply, 1_000)
}

/// The reply to a command. `redis-cli` prints whatever INFO answers as it is, even an error.
pub fn format_for(args: &[Vec<u8>], reply: &Reply) -> String {
    match reply {
        Reply::Error(error) if args[0].eq_ignore_ascii_case(b"info") => format!("{error}\n"),
        _ => format(reply),
    }
}

/// With the first and last `ends` items of each list, and bytes of each value.
fn format_ends(reply: &Reply, ends: usize) -> String {
    let mut out = String::new();
    match reply {
        Reply::Text(text) => out += text,
        _ => format_into(reply, 0, ends, &mut out),
    }
    out
}

fn both_ends(length: usize, ends: usize) -> impl Iterator<Item = usize> {
    let head = length.min(ends);
    (0..head).chain(length.saturating_sub(ends).max(head)..length)
}

fn format_into(reply: &Reply, indent: usize, ends: usize, out: &mut String) {
    let mut quoted = |bytes: &[u8]| {
        out.push('"');
        both_ends(bytes.len(), ends).for_each(|at| escape(bytes[at], out));
        out.push('"');
    };
    match reply {
        Reply::Bulk(bytes) => quoted(bytes),
        Reply::Text(text) => quoted(text.as_bytes()),
        Reply::Status(status) => *out += status,
        Reply::Error(error) => *out += &format!("(error) {error}"),
        Reply::Integer(number) => *out += &format!("(integer) {number}"),
        Reply::Nil => *out += "(nil)",
        Reply::Array(items) if items.is_empty() => *out += "(empty array)",
        Reply::Array(items) => {
            let width = items.len().to_string().len();
            for index in both_ends(items.len(), ends) {
                let margin = if index == 0 { 0 } else { indent };
                *out += &format!("{:margin$}{:width$}) ", "", index + 1);
                format_into(&items[index], indent + width + 2, ends, out);
            }
            return;
        }
    }
    out.push('\n');
}

/// Text for a terminal, in which nothing can move the cursor or change a colour.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_harmful = |at: usize, letter: char| {
        letter.is_control() && !matches!(letter, '\n' | '\t') && !text[at..].starts_with("\r\n")
    };
    if !text.char_indices().any(|(at, letter)| is_harmful(at, letter)) {
        return text.into();
    }
    let mut printable = String::new();
    for (at, letter) in text.char_indices() {
        match is_harmful(at, letter) {
            true => letter.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| escape(byte, &mut printable)),
            false => printable.push(letter),
        }
    }
    printable.into()
}

/// An argument as one would type it, cut to `most` letters.
pub fn brief(arg: &[u8], most: usize) -> String {
    clip(&quote(arg), most)
}
