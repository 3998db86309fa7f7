//! Text for people: messages that name a catalogue entry, and the Fluent catalogues that put them into words.
//!
//! An entry may mark a phrase with a tone, as in `<stale>6 had expired</>`. Arguments never can.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use keyfall_core::{Bytes, Millis, Nanos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::Chinese];

    /// From a tag such as `zh-CN`.
    pub fn tagged(tag: &str) -> Option<Language> {
        let primary = tag.split(['-', '_']).next()?;
        Language::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(primary))
    }

    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh",
        }
    }

    /// The captions, outlines and errors in this language.
    pub fn source(self) -> &'static str {
        match self {
            Language::English => include_str!("../locales/en.ftl"),
            Language::Chinese => include_str!("../locales/zh.ftl"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub id: &'static str,
    pub args: Vec<(&'static str, Arg)>,
}

/// `message!("lookup-found", key = name, db = 0)`.
#[macro_export]
macro_rules! message {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message { id: $id, args: vec![$((stringify!($name), $crate::message::Arg::from($value))),*] }
    };
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Count(u64),
    Text(String),
    /// A key's name or a command.
    Code(String),
    Size(Bytes),
    Span(Nanos),
    Phrase(Message),
}

macro_rules! into_arg {
    ($($kind:ty: $convert:expr,)*) => {$(
        impl From<$kind> for Arg {
            fn from(value: $kind) -> Arg {
                ($convert)(value)
            }
        }
    )*};
}

into_arg! {
    u8: |count: u8| Arg::Count(count.into()),
    u16: |count: u16| Arg::Count(count.into()),
    u32: |count: u32| Arg::Count(count.into()),
    u64: Arg::Count,
    usize: |count| Arg::Count(count as u64),
    bool: |yes| Arg::from(if yes { "yes" } else { "no" }),
    &str: |text: &str| Arg::Text(text.to_owned()),
    String: Arg::Text,
    Bytes: Arg::Size,
    Nanos: Arg::Span,
    Millis: |span: Millis| Arg::Span(Nanos(span.0.saturating_mul(1_000_000))),
    Message: Arg::Phrase,
}

/// A run of text, with the tones that enclose it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub text: String,
    pub tones: Vec<String>,
}

/// Stands in for `<` inside an argument while the markup is read.
const LESS_THAN: &str = "\u{1}";

pub struct Catalogue {
    pub language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Catalogue {
    /// The simulation's own messages.
    pub fn new(language: Language) -> Catalogue {
        Catalogue::of(language, language.source().to_owned())
    }

    /// From text that holds those and any others. A program that uses only this has neither language built in.
    pub fn of(language: Language, source: String) -> Catalogue {
        let mut bundle = FluentBundle::new(vec![language.code().parse().expect("a valid language tag")]);
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(grouped(number.value as u64)),
            _ => None,
        }));
        bundle.add_resource_overriding(FluentResource::try_new(source).unwrap_or_else(|(valid, _)| valid));
        Catalogue { language, bundle }
    }

    pub fn plain(&self, message: &Message) -> String {
        self.phrases(message).into_iter().map(|phrase| phrase.text).collect()
    }

    /// An entry that takes no arguments and has no tones.
    pub fn entry(&self, id: &str) -> String {
        self.format(id, &[])
    }

    pub fn value(&self, value: impl Into<Arg>) -> String {
        self.plain(&message!("value", value = value.into()))
    }

    pub fn phrases(&self, message: &Message) -> Vec<Phrase> {
        let (marked, mut tones) = (self.marked(message), Vec::new());
        let pieces = marked.split('<').enumerate().map(|(index, piece)| {
            let is_tag = |(tag, _): &(&str, &str)| {
                *tag == "/" || (!tag.is_empty() && tag.bytes().all(|letter| letter.is_ascii_lowercase()))
            };
            let (tag, text) = piece.split_once('>').filter(|tagged| index > 0 && is_tag(tagged)).unwrap_or(("", piece));
            let sign = if index > 0 && tag.is_empty() { "<" } else { "" };
            match tag {
                "" => {}
                "/" => drop(tones.pop()),
                tone => tones.push(tone.to_owned()),
            }
            Phrase { text: format!("{sign}{}", text.replace(LESS_THAN, "<")), tones: tones.clone() }
        });
        pieces.filter(|phrase| !phrase.text.is_empty()).collect()
    }

    fn marked(&self, message: &Message) -> String {
        self.format(message.id, &message.args)
    }

    fn format(&self, id: &str, args: &[(&'static str, Arg)]) -> String {
        let pattern = self.bundle.get_message(id).and_then(|entry| entry.value());
        debug_assert!(pattern.is_some(), "{id} is not in the catalogue");
        let Some(pattern) = pattern else { return id.to_owned() };
        let args: FluentArgs = args.iter().map(|(name, arg)| (*name, self.argument(arg))).collect();
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&args), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        // A catalogue wraps long entries. Chinese has no spaces between words, so its lines join without one.
        text.replace('\n', if self.language == Language::Chinese { "" } else { " " })
    }

    fn argument(&self, arg: &Arg) -> FluentValue<'static> {
        match arg {
            Arg::Count(count) => (*count).into(),
            Arg::Text(text) => text.replace('<', LESS_THAN).into(),
            Arg::Code(text) => format!("<code>{}</>", text.replace('<', LESS_THAN)).into(),
            Arg::Size(bytes) => size(*bytes).into(),
            Arg::Span(span) => self.marked(&duration(*span)).into(),
            Arg::Phrase(message) => self.marked(message).into(),
        }
    }
}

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
fn size(Bytes(bytes): Bytes) -> String {
    let units = [("GB", 1 << 30), ("MB", 1 << 20), ("KB", 1 << 10)];
    let (name, unit) = units.into_iter().find(|(_, unit)| bytes >= 10 * unit).unwrap_or(("B", 1));
    format!("{}\u{a0}{name}", scaled(bytes, unit))
}

fn duration(span: Nanos) -> Message {
    const SECOND: u64 = 1_000_000_000;
    let units = [
        ("unit-days", 86_400 * SECOND, 2),
        ("unit-hours", 3_600 * SECOND, 1),
        ("unit-minutes", 60 * SECOND, 2),
        ("unit-seconds", SECOND, 1),
        ("unit-millis", 1_000_000, 1),
    ];
    let nanos = span.0.unsigned_abs();
    let fitting = units.into_iter().find(|(_, unit, least)| nanos >= unit * least);
    let (id, unit, _) = fitting.unwrap_or(if nanos == 0 { units[3] } else { ("unit-micros", 1_000, 0) });
    message!(id, amount = scaled(nanos, unit))
}

/// A time since the server started, as a stopwatch shows it: `04:07.120`.
pub fn stopwatch(Millis(since_start): Millis) -> String {
    let (sign, millis) = (if since_start < 0 { "−" } else { "" }, since_start.unsigned_abs());
    let (days, hours) = (millis / 86_400_000, millis / 3_600_000 % 24);
    let rest = format!("{:02}:{:02}.{:03}", millis / 60_000 % 60, millis / 1000 % 60, millis % 1000);
    match (days, hours) {
        (0, 0) => format!("{sign}{rest}"),
        (0, _) => format!("{sign}{hours}:{rest}"),
        _ => format!("{sign}{}d {hours}:{rest}", grouped(days)),
    }
}
