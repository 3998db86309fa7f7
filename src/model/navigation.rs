//! The part of the address after `#`. It holds the whole state, so reloading, Back and sharing are one mechanism.

use keyfall_sim::compare::Comparison;
use keyfall_sim::lab::experiment::Setup;
use keyfall_sim::lesson::Lesson;
use keyfall_sim::link::Link;
use keyfall_sim::scenario::Scenario;
use keyfall_sim::{Language, Message, Script, message};

use super::{Deck, Model, Reading, Shelved};

/// The id of a lesson that comes from a link or from the editor.
pub const CUSTOM: &str = "custom";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Home,
    Lesson,
    Sandbox,
    Lab,
    Author,
    Class,
    /// The last slide of the class.
    Closing,
    Deck(Deck),
    Worksheet {
        answers: bool,
    },
    CheatSheet,
}

/// A fragment's path and parameters. No value of ours needs escaping.
pub struct Address<'a> {
    pub path: &'a str,
    query: &'a str,
}

impl<'a> Address<'a> {
    pub fn new(text: &'a str) -> Address<'a> {
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        Address { path: path.trim_matches(['#', '/']), query }
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    fn number(&self, name: &str) -> usize {
        self.get(name).and_then(|number| number.parse::<usize>().ok()).unwrap_or(1).saturating_sub(1)
    }
}

impl Model {
    /// Goes where a fragment says. One that cannot be read changes nothing but the message on screen.
    pub(super) fn navigate(&mut self, fragment: &str) {
        let address = Address::new(fragment);
        if let Some(language) = address.get("lang").and_then(Language::tagged) {
            self.set_language(language);
            self.language_in_address = true;
        }
        match self.open(&address) {
            Ok(route) => {
                (self.route, self.in_class) = (route, address.get("class").is_some());
                (self.embedded, self.presenting) = (address.get("embed").is_some(), address.get("present").is_some());
                self.dialog = None;
                self.reset_stage();
                self.sandbox.player.playing = false;
            }
            Err(problem) => self.problem = Some(problem),
        }
    }

    fn open(&mut self, address: &Address) -> Result<Route, Message> {
        let link = address.get("s").map(Link::unpack).transpose()?;
        let (section, id) = address.path.split_once('/').unwrap_or((address.path, ""));
        Ok(match (section, id) {
            ("" | "learn", "") => Route::Home,
            ("sandbox", "") => self.open_sandbox(address, link).map(|()| Route::Sandbox)?,
            ("learn", _) => self.open_lesson(id, address, link).map(|()| Route::Lesson)?,
            ("worksheet" | "answers", _) => {
                self.open_lesson(id, address, link).map(|()| Route::Worksheet { answers: section == "answers" })?
            }
            ("lab", "") => Route::Lab,
            ("lab", _) => {
                self.lab.open(Setup::new(id, |dial| address.get(dial)).ok_or_else(|| message!("no-such-page"))?);
                Route::Lab
            }
            ("myths", "") => Route::Deck(Deck::Myths),
            ("interview", "") => Route::Deck(Deck::Interview),
            ("drill", "") => {
                let id = format!("drill-{}", address.get("seed").map_or_else(|| self.seed.to_string(), str::to_owned));
                self.open_lesson(&id, address, None).map(|()| Route::Lesson)?
            }
            ("author", "") => {
                self.draft.check();
                Route::Author
            }
            ("class", "") => Route::Class,
            ("class", "end") => Route::Closing,
            ("cheatsheet", "") => Route::CheatSheet,
            _ => return Err(message!("no-such-page")),
        })
    }

    fn open_sandbox(&mut self, address: &Address, link: Option<Link>) -> Result<(), Message> {
        let scenario = address.get("scenario").and_then(Scenario::named);
        let Some(link) = link else {
            scenario.into_iter().for_each(|scenario| self.sandbox.choose(scenario));
            return Ok(());
        };
        let script = Script::parse(&link.script).map_err(|error| error.message())?;
        let comparison = link.compare.map(|difference| Comparison::new(script.clone(), difference)).transpose()?;
        self.sandbox.scenario = scenario;
        self.sandbox.open(script);
        self.sandbox.player.session.go_near(link.at.unwrap_or_default());
        self.sandbox.player.comparison = comparison;
        Ok(())
    }

    fn open_lesson(&mut self, id: &str, address: &Address, link: Option<Link>) -> Result<(), Message> {
        let Link { lesson: source, script: moves, .. } = link.unwrap_or_default();
        let moves = Script::parse(&moves).map_err(|error| error.message())?;
        if !self.reading.as_ref().is_some_and(|reading| reading.id == id && reading.source == source) {
            let lesson = match &source {
                Some(text) => (Shelved::Custom, Lesson::parse(text).map_err(|errors| errors[0].message())?),
                None => self.course.open(id, &self.text).ok_or_else(|| message!("no-such-page"))?,
            };
            self.reading = Some(Reading::new(id, source, lesson));
        }
        let (study, page) = (&mut self.reading.as_mut().expect("it was just opened").study, address.number("page"));
        study.open((page, address.number("step")));
        if !moves.lines().is_empty() {
            study.resume(page, moves);
        }
        Ok(())
    }

    /// The fragment for what is on screen. One to share spells out the script, which a later scenario may not have.
    pub fn address(&self, to_share: bool) -> Result<String, Message> {
        Ok(match (self.route, &self.reading) {
            (Route::Sandbox, _) => self.sandbox.address(to_share)?,
            (Route::Lesson, Some(reading)) => reading.address("learn")?,
            (Route::Worksheet { answers }, Some(reading)) => {
                reading.address(if answers { "answers" } else { "worksheet" })?
            }
            (Route::Author, _) if to_share => self.draft.address()?,
            (Route::Author, _) => "#/author".to_owned(),
            (Route::Lab, _) => self.lab.address(),
            (Route::Deck(deck), _) => format!("#/{}", deck.route()),
            (Route::Closing, _) => "#/class/end".to_owned(),
            (Route::Class, _) => "#/class".to_owned(),
            (Route::CheatSheet, _) => "#/cheatsheet".to_owned(),
            _ => "#/learn".to_owned(),
        })
    }

    /// An address with how the page is being shown, which a shared link leaves out.
    pub fn with_modes(&self, mut address: String) -> String {
        let modes = [("class", self.in_class), ("present", self.presenting), ("embed", self.embedded)];
        modes.into_iter().filter(|(_, on)| *on).for_each(|(name, _)| add(&mut address, name, "1"));
        if self.language_in_address {
            add(&mut address, "lang", self.language.code());
        }
        address
    }
}

pub fn add(address: &mut String, name: &str, value: impl std::fmt::Display) {
    let separator = if address.rsplit('#').next().is_some_and(|fragment| fragment.contains('?')) { '&' } else { '?' };
    *address += &format!("{separator}{name}={value}");
}
