//! Blanking passwords, so that one which is typed or pasted by mistake reaches no script, link, store or output.
//!
//! It works on text, since a line that Redis could not read may hold one too. Keyfall runs none of these commands.

use std::borrow::Cow;
use std::ops::Range;

const BLANK: &str = "***";
const SETTINGS: [&str; 6] =
    ["requirepass", "masterauth", "primaryauth", "tls-key-file-pass", "tls-client-key-file-pass", "sentinel-pass"];
const PROGRAMS: [&str; 4] = ["redis-cli", "redis-server", "valkey-cli", "valkey-server"];
/// A line with none of these in it needs no closer look.
const CLUES: [&str; 6] = ["auth", "pass", "user", "redis", "valkey", "sentinel"];

const LONGEST_NAME_LINE: usize = 64;

/// A word of a line: where it stands, and what it says, in lower case and without quotes.
struct Word {
    span: Range<usize>,
    text: String,
}

/// Whether a line may be ordinary words, in which "auth" or "user" is no command.
#[derive(Clone, Copy, PartialEq)]
enum Register {
    Command,
    Prose,
}

/// A script, or a line of one.
pub fn blank_script(text: &str) -> Cow<'_, str> {
    blank(text, false, |_| Register::Command)
}

/// CONFIG GET prints a setting's value on the line after its name. This blanks such a line.
pub fn blank_below<'a>(above: &str, line: &'a str) -> Cow<'a, str> {
    let is_below_name = above.len() < LONGEST_NAME_LINE && has_clue(above) && is_name_alone(&words(above));
    if is_below_name { blank(line, true, |_| Register::Command) } else { line.into() }
}

/// A lesson, which is prose outside its code fences.
pub fn blank_lesson(text: &str) -> Cow<'_, str> {
    let mut is_fenced = false;
    blank(text, false, |line| {
        is_fenced ^= line.trim_start().starts_with("```");
        if is_fenced { Register::Command } else { Register::Prose }
    })
}

fn blank(text: &str, mut is_value: bool, mut register: impl FnMut(&str) -> Register) -> Cow<'_, str> {
    let mut blanked = String::new();
    let mut copied = 0;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let register = register(line);
        let words = if is_value || has_clue(line) { words(line) } else { Vec::new() };
        let secrets = match without_number(&words)
            .filter(|word| is_value && (register == Register::Command || !is_prose(word)))
        {
            Some(value) => vec![value],
            None => words.split_inclusive(ends_command).flat_map(|words| secrets(line, words, register)).collect(),
        };
        is_value = is_name_alone(&words);
        for Word { span, .. } in secrets {
            blanked.extend([&text[copied..start + span.start], BLANK]);
            copied = start + span.end;
        }
        start += line.len();
    }
    if copied == 0 { text.into() } else { (blanked + &text[copied..]).into() }
}

fn has_clue(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    CLUES.iter().any(|clue| lower.contains(clue))
}

/// As a shell has it.
fn ends_command(word: &Word) -> bool {
    word.text.ends_with(';') || matches!(word.text.as_str(), "&&" | "|")
}

/// Chinese has no spaces, so a whole sentence can be one word.
fn is_prose(word: &Word) -> bool {
    !word.text.is_ascii() || word.text.ends_with(['.', ',', ':', '?'])
}

fn is_setting(name: &str) -> bool {
    SETTINGS.contains(&name)
}

fn is_name_alone(words: &[Word]) -> bool {
    without_number(words).is_some_and(|name| is_setting(&name.text))
}

/// The one word of a line of `redis-cli`'s output: `2) "value"`, or the value alone.
fn without_number(words: &[Word]) -> Option<&Word> {
    match words {
        [word] => Some(word),
        [number, word] if number.text.ends_with(')') => Some(word),
        _ => None,
    }
}

/// Splits at spaces outside quotes. A quote that is left open takes the rest of the line.
fn words(line: &str) -> Vec<Word> {
    let line = line.trim_end();
    let mut spans = Vec::new();
    let mut start = None;
    let mut quote = None;
    let mut is_escaped = false;
    for (at, letter) in line.char_indices() {
        if letter.is_whitespace() && quote.is_none() {
            spans.extend(start.take().map(|start| start..at));
            continue;
        }
        start.get_or_insert(at);
        match quote {
            Some(open) if letter == open && !is_escaped => quote = None,
            None if matches!(letter, '"' | '\'') => quote = Some(letter),
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    spans.extend(start.map(|start| start..line.len()));
    let word = |span: Range<usize>| Word {
        text: line[span.clone()].trim_matches(['"', '\'', '#']).to_ascii_lowercase(),
        span,
    };
    spans.into_iter().map(word).collect()
}

/// Passes over what may come before a command: a comment's sign, a prompt, `@repeat`, or MONITOR's heading.
fn command(mut words: &[Word]) -> &[Word] {
    loop {
        words = match words {
            [sign, rest @ ..] if matches!(sign.text.as_str(), "" | "$" | "sudo") || sign.text.ends_with('>') => rest,
            [repeat, _, rest @ ..] if repeat.text == "@repeat" => rest,
            [_, db, client, rest @ ..] if db.text.starts_with('[') && client.text.ends_with(']') => rest,
            _ => return words,
        };
    }
}

fn secrets<'a>(line: &str, words: &'a [Word], register: Register) -> Vec<&'a Word> {
    let Some((command, args)) = command(words).split_first() else { return Vec::new() };
    let is_command = register == Register::Command && !line.trim_start().starts_with('#');
    let is_shouted = !line[command.span.clone()].contains(char::is_lowercase);
    let after = |is_name: &dyn Fn(&str) -> bool| {
        args.windows(2).filter(|pair| is_name(&pair[0].text)).map(|pair| &pair[1]).collect::<Vec<_>>()
    };
    let is_brief = |most: usize| args.len() <= most && !args.iter().any(is_prose);
    let second = args.first().map_or("", |word| word.text.as_str());
    match command.text.as_str() {
        "auth" if is_command || (is_shouted && is_brief(2)) => args.iter().collect(),
        name if is_setting(name) && (is_command || is_brief(1)) => args.iter().collect(),
        "config" if second == "set" => after(&is_setting),
        "hello" | "migrate" if is_command || is_shouted => {
            args.iter().skip_while(|word| !matches!(word.text.as_str(), "auth" | "auth2")).skip(1).take(2).collect()
        }
        "sentinel" if second == "auth-pass" => args.iter().skip(2).collect(),
        "sentinel" => after(&|name| name == "auth-pass" || is_setting(name)),
        // The rules of an ACL that add or remove a password, or the hash of one.
        "acl" | "user" if is_command || is_shouted || args.iter().any(|word| word.text == "on") => args
            .iter()
            .filter(|word| line[word.span.clone()].trim_start_matches(['"', '\'']).starts_with(['>', '<', '#', '!']))
            .collect(),
        program if PROGRAMS.iter().any(|name| program.ends_with(name)) => {
            let is_option =
                |name: &str| matches!(name, "-a" | "--pass" | "auth") || is_setting(name.trim_start_matches('-'));
            let is_address = |word: &Word| word.text.contains("://") && word.text.contains('@');
            args.windows(2)
                .filter(|pair| is_option(&pair[0].text) || is_address(&pair[1]))
                .map(|pair| &pair[1])
                .collect()
        }
        _ => words.iter().filter(|word| word.text.starts_with("rediscli_auth=")).collect(),
    }
}
