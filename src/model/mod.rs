//! The page's state, and the one function that changes it. Nothing here knows of Yew or the browser.

mod action;
pub mod address;
mod assets;
mod course;
mod draft;
mod lab;
mod lesson;
mod player;
mod reading;
mod sandbox;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub use action::{Action, Dialog, Move, Toggle};
pub use address::Route;
pub use assets::Asset;
pub use course::{COVERS, Course, Cover, Deck, Shelved};
pub use draft::{Draft, Manuscript};
use keyfall_core::dict::Which;
use keyfall_sim::frame::KeyName;
use keyfall_sim::history::{Grain, Pace};
use keyfall_sim::question::Question;
use keyfall_sim::scenario::SCENARIOS;
use keyfall_sim::{Catalogue, Language, Message, Session};
pub use lab::{Job, Lab, LabAction};
pub use player::{BINS, Bin, Player, SPEEDS};
pub use reading::{Progress, Reading};
pub use sandbox::Sandbox;
use serde::{Deserialize, Serialize};

/// Choices that outlast a visit. One that was never made follows the browser.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub language: Option<String>,
    pub dark: Option<bool>,
    /// Where links lead when the page itself was opened from a file.
    pub public_address: String,
}

/// What was typed but never reached the script, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub text: String,
    pub cause: Message,
}

pub struct Model {
    pub preferences: Preferences,
    pub progress: Progress,
    pub language: Language,
    language_in_address: bool,
    /// What has been fetched, with its text.
    pub assets: BTreeMap<Asset, String>,
    /// Empty until the first action, which waits for it.
    pub text: Rc<Catalogue>,
    pub course: Course,
    pub dark: bool,
    /// For a drill that is opened without one.
    seed: u32,

    pub route: Route,
    pub sandbox: Sandbox,
    /// The run on the home page.
    pub example: Player,
    pub reading: Option<Reading>,
    pub draft: Draft,
    pub lab: LazyCell<Lab>,
    /// The lesson and page whose experiment the Lab was last set to.
    lab_page: Option<(String, usize)>,

    pub presenting: bool,
    pub in_class: bool,
    pub embedded: bool,
    pub outline_is_shown: bool,
    pub notes_are_shown: bool,
    /// The dict drawn large, if not the one that the step is about.
    pub enlarged: Option<Which>,
    /// The dicts are shown in place of what lies around the server.
    pub inside: bool,
    /// Read the 24 bits the way that the policy does not.
    pub other_reading: bool,
    pub dialog: Option<Dialog>,
    pub is_sharing: bool,
    pub rejection: Option<Rejection>,
    /// Why a link or a file did not open.
    pub problem: Option<Message>,
    /// The engine has been at work long enough to say so.
    pub is_slow: bool,
}

impl Model {
    pub fn new(preferences: Preferences, progress: Progress, language: Language, dark: bool, seed: u32) -> Model {
        Model {
            preferences,
            progress,
            language,
            language_in_address: false,
            assets: BTreeMap::new(),
            text: Rc::new(Catalogue::of(language, String::new())),
            course: Course::default(),
            dark,
            seed,
            route: Route::Home,
            sandbox: Sandbox::default(),
            example: Player::new(SCENARIOS[0].script()),
            reading: None,
            draft: Draft::default(),
            lab: LazyCell::new(Lab::default),
            lab_page: None,
            presenting: false,
            in_class: false,
            embedded: false,
            outline_is_shown: false,
            notes_are_shown: false,
            enlarged: None,
            inside: false,
            other_reading: false,
            dialog: None,
            is_sharing: false,
            rejection: None,
            problem: None,
            is_slow: false,
        }
    }

    /// The transport of this page, if it has one.
    pub fn player(&mut self) -> Option<&mut Player> {
        match self.route {
            Route::Home => Some(&mut self.example),
            Route::Sandbox => Some(&mut self.sandbox.player),
            _ => None,
        }
    }

    /// Whether the stage has yet to reach what it should show.
    pub fn is_on_its_way(&self) -> bool {
        matches!(self.route, Route::Home | Route::Sandbox | Route::Lesson | Route::Worksheet { .. })
            && !self.session().has_arrived()
    }

    /// The run on the stage.
    pub fn session(&self) -> &Session {
        match (self.route, &self.reading) {
            (Route::Lesson | Route::Worksheet { .. }, Some(reading)) => reading.study.session(),
            (Route::Sandbox, _) => &self.sandbox.player.session,
            _ => &self.example.session,
        }
    }

    fn session_mut(&mut self) -> &mut Session {
        match (self.route, &mut self.reading) {
            (Route::Lesson | Route::Worksheet { .. }, Some(reading)) => reading.study.session_mut(),
            (Route::Sandbox, _) => &mut self.sandbox.player.session,
            _ => &mut self.example.session,
        }
    }

    pub fn question(&self) -> Option<&Question> {
        match (self.route, &self.reading) {
            (Route::Lesson, Some(reading)) => reading.study.question(),
            (Route::Sandbox, _) => self.sandbox.player.question.as_ref(),
            _ => None,
        }
    }

    fn open_question(&mut self) -> Option<&mut Question> {
        let question = match (self.route, &mut self.reading) {
            (Route::Lesson, Some(reading)) => reading.study.question_mut(),
            (Route::Sandbox, _) => self.sandbox.player.question.as_mut(),
            _ => None,
        };
        question.filter(|question| !question.revealed)
    }

    pub fn is_asking(&self) -> bool {
        self.question().is_some_and(|question| !question.revealed)
    }

    /// Whether commands can be sent to the run on the stage.
    pub fn is_interactive(&self) -> bool {
        match (self.route, &self.reading) {
            (Route::Lesson, Some(reading)) => reading.study.attempt().is_some(),
            (route, _) => route == Route::Sandbox && self.sandbox.player.comparison.is_none(),
        }
    }

    /// Does some of the engine's work for this page. Returns whether any is left.
    pub fn work(&mut self, pace: Pace) -> bool {
        let more = match (self.route, &mut self.reading) {
            (Route::Lesson | Route::Worksheet { .. }, Some(reading)) => reading.work(self.route != Route::Lesson, pace),
            (Route::Author, _) => self.draft.work(pace),
            _ => self.player().is_some_and(|player| player.work(pace)),
        };
        self.note_progress();
        self.set_lesson_lab();
        more
    }

    pub fn apply(&mut self, action: Action) {
        self.is_sharing =
            matches!((&action, self.is_sharing), (Action::Share, _) | (Action::SetPublicAddress(_), true));
        (self.rejection, self.problem) = (None, None);
        match action {
            Action::Navigate(fragment) => self.navigate(&fragment),
            Action::Move(step) => self.go(step),
            Action::Toggle(toggle) => self.toggle(toggle),
            Action::SetGrain(grain) => self.player().into_iter().for_each(|player| player.grain = grain),
            Action::SetSpeed(speed) => self.player().into_iter().for_each(|player| player.speed = speed),
            Action::Digit(digit) if self.is_asking() || self.is_covered() => self.answer(digit),
            Action::Digit(digit) => {
                Grain::ALL.get(digit).into_iter().for_each(|&grain| self.apply(Action::SetGrain(grain)))
            }
            Action::Answer(choice) => self.answer(choice),
            Action::Cancel if self.route == Route::Sandbox => self.sandbox.player.edit().cancel(),
            Action::Cancel => self.session_mut().cancel(),
            Action::Undo => self.sandbox.player.edit().undo(),
            Action::Dismiss if self.session().frame().is_some_and(|frame| frame.biography.is_some()) => {
                self.follow(None)
            }
            Action::Dismiss => self.presenting = false,

            Action::ChooseScenario(scenario) => {
                self.reset_stage();
                self.sandbox.choose(scenario);
            }
            Action::EditScript(text) => self.sandbox.edits = text,
            Action::LoadScript(script) => {
                (self.dialog, self.sandbox.edits) = (None, None);
                self.sandbox.player.edit().load(script);
            }
            Action::Set(words, value) if self.route == Route::Sandbox => {
                self.rejection = self
                    .sandbox
                    .set(&words, &value)
                    .err()
                    .map(|cause| Rejection { text: format!("{words} {value}"), cause });
            }
            Action::Set(words, value) => self.run(format!("{words} {value}")),
            Action::Run(text) => self.run(text),
            Action::Compare { name, value, from_here } => {
                (self.dialog, self.problem) = (None, self.sandbox.player.compare(name, value, from_here).err())
            }
            Action::StopComparing => self.sandbox.player.comparison = None,

            Action::Check | Action::ShowSolution | Action::StartOver => self.challenge(&action),
            Action::ContinueInSandbox => self.continue_in_sandbox(),

            Action::Lab(action) => self.lab.apply(action),
            Action::Zoom => self.zoom(),

            Action::EditDraft(text) => self.draft.write(text),
            Action::ReplaceDraft(text) => self.draft.replace(text),
            Action::DraftFromRun if self.sandbox.player.session.progress().is_some() => {
                self.problem = Some(keyfall_sim::message!("still-running"))
            }
            Action::DraftFromRun => {
                self.draft.replace(keyfall_sim::lesson::draft(&mut self.sandbox.player.session, &self.text));
                (self.route, self.dialog) = (Route::Author, None);
            }

            Action::Follow(key) => self.follow(key),
            Action::Enlarge(which) => self.enlarged = Some(which).filter(|_| self.enlarged.is_none()),
            Action::Open(dialog) => self.dialog = dialog,
            Action::Complain(problem) => self.problem = Some(problem),
            Action::SetLanguage(language) => {
                self.set_language(language);
                (self.preferences.language, self.language_in_address) = (Some(language.code().to_owned()), true);
            }
            Action::SetPublicAddress(address) => self.preferences.public_address = address.trim().to_owned(),
            Action::Share | Action::FocusConsole | Action::Print => {}
        }
    }

    /// What the user would least like to lose, should the page stop while it takes this action.
    pub fn precious(&self, action: &Action) -> String {
        match (action, &self.sandbox.edits) {
            (Action::LoadScript(script), _) => script.text(),
            (Action::EditDraft(text) | Action::ReplaceDraft(text), _) => text.clone(),
            _ if self.route == Route::Author => self.draft.manuscript.text.clone(),
            (Action::Run(lines), _) => format!("{}{lines}\n", self.session().script().text()),
            (_, Some(edits)) => edits.clone(),
            _ if self.is_interactive() => self.session().script().text(),
            _ => self.sandbox.player.session.script().text(),
        }
    }

    /// Opens one of the Lab's runs in the Sandbox, at the first step after the chosen moment.
    fn zoom(&mut self) {
        let (script, anchor) = self.lab.setup.zoom(self.lab.run, self.lab.moment);
        self.sandbox.open(script);
        self.sandbox.player.session.go_near(anchor);
        (self.route, self.sandbox.scenario) = (Route::Sandbox, None);
    }

    fn reset_stage(&mut self) {
        (self.enlarged, self.inside, self.other_reading) = (None, false, false);
    }

    fn toggle(&mut self, toggle: Toggle) {
        match toggle {
            Toggle::Live => self.sandbox.live ^= true,
            Toggle::Pause => self.sandbox.pause ^= true,
            Toggle::Play => self.player().into_iter().for_each(Player::toggle_play),
            Toggle::Inside => self.inside ^= true,
            Toggle::Reading => self.other_reading ^= true,
            Toggle::Theme => (self.dark, self.preferences.dark) = (!self.dark, Some(!self.dark)),
            Toggle::Present => {
                self.presenting = !self.presenting && matches!(self.route, Route::Lesson | Route::Sandbox)
            }
            Toggle::Outline => self.outline_is_shown ^= true,
            Toggle::Notes => self.notes_are_shown ^= true,
            Toggle::Hint => self.reading.iter_mut().for_each(|reading| reading.hint_is_shown ^= true),
            Toggle::Outcome if self.is_asking() => self.go(Move::Step),
            Toggle::Outcome if self.route == Route::Lesson && self.question().is_some() => self.go(Move::Back),
            Toggle::Outcome | Toggle::Quiz if self.route == Route::Sandbox => self.sandbox.player.toggle_quiz(),
            Toggle::Outcome | Toggle::Quiz => {}
        }
    }

    fn go(&mut self, step: Move) {
        if self.route == Route::Lesson {
            self.turn(step);
        } else if (self.route, step) == (Route::Closing, Move::Back) {
            self.teach(self.course.playlist().len() - 1, usize::MAX);
        } else if let Some(player) = self.player() {
            player.go(step);
        }
    }

    fn run(&mut self, text: String) {
        let result = match self.route {
            Route::Sandbox => self.sandbox.run(&text),
            _ => self.attempt().map_or(Ok(()), |attempt| attempt.act(&text)),
        };
        self.rejection = result.err().map(|cause| Rejection { text, cause });
    }

    fn answer(&mut self, choice: usize) {
        let causes = self
            .reading
            .as_ref()
            .and_then(|reading| reading.study.page())
            .map_or(0, |page| page.words.causes().count());
        if let Some(attempt) = self.attempt().filter(|attempt| attempt.is_covered() && choice < causes) {
            attempt.diagnosis = Some(choice);
        }
        if let Some(question) = self.open_question().filter(|question| choice < question.choices.len()) {
            question.picked = Some(choice);
            self.go(Move::Step);
        }
    }

    /// While a question asks for a key, a click on one is the answer.
    fn follow(&mut self, key: Option<KeyName>) {
        match (self.open_question().filter(|question| question.wants_key()), key) {
            (Some(question), Some(key)) => {
                let choice = question.choice_for(&key.name);
                self.answer(choice);
            }
            (_, key) => self.session_mut().select(key),
        }
    }
}
