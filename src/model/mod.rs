//! The page's state, and the one function that changes it. Nothing here knows of Yew or the browser.

mod player;

use keyfall_core::dict::Which;
use keyfall_sim::history::{Grain, KeyName};
use keyfall_sim::scenario::{SCENARIOS, Scenario};
use keyfall_sim::{Language, Message, Script};
pub use player::{BINS, Bin, Move, Player, SPEEDS};
use serde::{Deserialize, Serialize};

/// Choices that outlast a visit. One that was never made follows the browser.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub language: Option<String>,
    pub dark: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    About,
    Editor,
    Keys,
}

#[derive(Clone, Debug)]
pub enum Action {
    Move(Move),
    TogglePlay,
    SetGrain(Grain),
    SetSpeed(usize),
    Cancel,
    Undo,

    ChooseScenario(&'static Scenario),
    LoadScript(Script),
    /// Words and a value, such as `CONFIG SET hz` and `100`.
    Set(String, String),
    /// Script lines, from the console or a button.
    Run(String),
    ToggleLive,
    TogglePause,

    Follow(Option<KeyName>),
    Enlarge(Which),
    ToggleReading,
    Open(Option<Dialog>),
    FocusConsole,
    SetLanguage(Language),
    ToggleTheme,
}

/// What was typed but never reached the script, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub text: String,
    pub cause: Message,
}

pub struct Model {
    pub preferences: Preferences,
    pub language: Language,
    pub dark: bool,
    pub player: Player,
    pub scenario: &'static Scenario,
    /// Settings change from here on, rather than from the start.
    pub live: bool,
    /// A second passes before each action.
    pub pause: bool,
    /// The dict drawn large, if not the one that the step is about.
    pub enlarged: Option<Which>,
    /// Read the 24 bits the way that the policy does not.
    pub other_reading: bool,
    pub dialog: Option<Dialog>,
    pub rejection: Option<Rejection>,
    /// The engine has been at work long enough to say so.
    pub is_slow: bool,
}

impl Model {
    pub fn new(preferences: Preferences, language: Language, dark: bool, scenario: Option<&str>) -> Model {
        let scenario = scenario.and_then(Scenario::named).unwrap_or(&SCENARIOS[0]);
        Model {
            preferences,
            language,
            dark,
            player: Player::new(scenario.script()),
            scenario,
            live: false,
            pause: true,
            enlarged: None,
            other_reading: false,
            dialog: None,
            rejection: None,
            is_slow: false,
        }
    }

    pub fn apply(&mut self, action: Action) {
        self.rejection = None;
        match action {
            Action::Move(step) => self.player.go(step),
            Action::TogglePlay => self.player.toggle_play(),
            Action::SetGrain(grain) => self.player.grain = grain,
            Action::SetSpeed(speed) => self.player.speed = speed,
            Action::Cancel => self.player.halt().cancel(),
            Action::Undo => self.player.halt().undo(),

            Action::ChooseScenario(scenario) => {
                (self.scenario, self.enlarged, self.other_reading) = (scenario, None, false);
                self.player.session.select(None);
                self.player.halt().load(scenario.script());
            }
            Action::LoadScript(script) => {
                self.dialog = None;
                self.player.halt().load(script);
            }
            Action::Set(words, value) if self.live => self.run(format!("{words} {value}")),
            Action::Set(words, value) => {
                let result = self.player.halt().set_up(&words, &value);
                self.rejection =
                    result.err().map(|error| Rejection { text: format!("{words} {value}"), cause: error.cause });
            }
            Action::Run(text) => self.run(text),
            Action::ToggleLive => self.live = !self.live,
            Action::TogglePause => self.pause = !self.pause,

            Action::Follow(key) => self.player.session.select(key),
            Action::Enlarge(which) => self.enlarged = Some(which).filter(|_| self.enlarged.is_none()),
            Action::ToggleReading => self.other_reading = !self.other_reading,
            Action::Open(dialog) => self.dialog = dialog,
            Action::FocusConsole => {}
            Action::SetLanguage(language) => {
                (self.language, self.preferences.language) = (language, Some(language.code().to_owned()))
            }
            Action::ToggleTheme => (self.dark, self.preferences.dark) = (!self.dark, Some(!self.dark)),
        }
    }

    fn run(&mut self, text: String) {
        self.rejection = self.player.halt().act(&text, self.pause).err().map(|cause| Rejection { text, cause });
    }
}
