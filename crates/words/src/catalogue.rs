//! Putting a message into the words of one language.

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::numbers::{duration, grouped, size};
use crate::{Arg, Language, Message, MessageId, message};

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
    pub fn entry(&self, id: MessageId) -> String {
        self.format(id.as_str(), &[])
    }

    pub fn value(&self, value: impl Into<Arg>) -> String {
        self.plain(&message!("value", value = value.into()))
    }

    pub fn phrases(&self, message: &Message) -> Vec<Phrase> {
        let marked = self.marked(message);
        let mut tones = Vec::new();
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
        self.format(message.id.as_str(), &message.args)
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
