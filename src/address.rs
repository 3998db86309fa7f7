//! The part of the address after `#`: a page, its parameters, and a link packed into `s`.

use keyfall_course::link::Link;
use keyfall_sim::redis_cli;
use keyfall_words::{Message, message};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub path: String,
    parameters: Vec<(String, String)>,
    pub link: Option<Link>,
    /// It leaves out the script, the moves and the answers, which are in the tab's documents.
    pub is_bookmark: bool,
}

/// No part of an address of ours needs escaping, so it ends where the sentence around it goes on.
fn own_part(text: &str) -> &str {
    let end = text.find(|letter: char| !letter.is_ascii_alphanumeric() && !"-_./".contains(letter));
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}

impl Address {
    pub fn new(path: impl Into<String>) -> Address {
        Address { path: path.into(), ..Address::default() }
    }

    /// Takes it as mail, chat and HTML hand it over: escaped, or with punctuation after it.
    pub fn parse(fragment: &str) -> Result<Address, Message> {
        let text = percent_decode_str(fragment).decode_utf8_lossy().replace("&amp;", "&");
        let (path, query) = text.split_once('?').unwrap_or((&text, ""));
        let path = path.trim_start_matches(['#', '/']);
        if own_part(path).is_empty() && path.starts_with(char::is_alphanumeric) {
            return Err(message!("no-such-page"));
        }
        let mut address = Address::new(own_part(path).trim_end_matches('/'));
        for (name, value) in query.split('&').filter_map(|pair| pair.split_once('=')) {
            match name {
                "s" => address.link = Some(Link::unpack(own_part(value))?),
                _ => address.add(name, own_part(value)),
            }
        }
        Ok(address)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(its, _)| its == name).map(|(_, value)| value.as_str())
    }

    /// `None` if it is missing, and an error if it is there and is no `T`.
    pub fn read<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>, Message> {
        self.get(name).map(|value| value.parse().map_err(|_| self.complaint(name))).transpose()
    }

    pub fn complaint(&self, name: &str) -> Message {
        let value = redis_cli::clip(self.get(name).unwrap_or_default(), 40);
        message!("bad-parameter", name = name, value = value)
    }

    pub fn add(&mut self, name: &str, value: impl ToString) {
        self.parameters.push((name.to_owned(), value.to_string()));
    }

    /// A link with nothing in it is left out.
    pub fn with_link(self, link: Link) -> Address {
        Address { link: Some(link).filter(|link| *link != Link::default()), ..self }
    }

    /// It fails if the link is too large.
    pub fn fragment(&self) -> Result<String, Message> {
        let link = self.link.as_ref().map(Link::pack).transpose()?.map(|packed| format!("s={packed}"));
        let pairs: Vec<_> = self.parameters.iter().map(|(name, value)| format!("{name}={value}")).chain(link).collect();
        Ok(format!("#/{}{}{}", self.path, if pairs.is_empty() { "" } else { "?" }, pairs.join("&")))
    }
}
