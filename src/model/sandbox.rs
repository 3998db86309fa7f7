//! The Sandbox's own state.

use keyfall_sim::link::Link;
use keyfall_sim::scenario::{SCENARIOS, Scenario};
use keyfall_sim::{Message, Script};

use super::Player;
use super::address::add;

pub struct Sandbox {
    pub player: Player,
    /// The scenario that the script began as.
    pub scenario: Option<&'static Scenario>,
    /// Settings change from here on, rather than from the start.
    pub live: bool,
    /// A second passes before each action.
    pub pause: bool,
    /// What is in the script editor and has not been run. It outlasts the dialog.
    pub edits: Option<String>,
}

impl Default for Sandbox {
    fn default() -> Sandbox {
        Sandbox {
            player: Player::new(SCENARIOS[0].script()),
            scenario: Some(&SCENARIOS[0]),
            live: false,
            pause: true,
            edits: None,
        }
    }
}

impl Sandbox {
    /// Replaces the script. Undo brings the old one back, unless that was only the one that the page starts with.
    pub fn open(&mut self, script: Script) {
        let session = self.player.edit();
        session.select(None);
        if *session.script() == script {
            session.jump(0);
        } else if session.can_undo() || session.script().text() != SCENARIOS[0].source {
            session.load(script);
        } else {
            self.player.start_over(script);
        }
    }

    pub fn choose(&mut self, scenario: &'static Scenario) {
        self.open(scenario.script());
        self.scenario = Some(scenario);
    }

    pub fn set(&mut self, words: &str, value: &str) -> Result<(), Message> {
        if self.live {
            self.run(&format!("{words} {value}"))
        } else {
            self.player.edit().set_up(words, value).map_err(|error| error.cause)
        }
    }

    pub fn run(&mut self, text: &str) -> Result<(), Message> {
        self.player.edit().act(text, self.pause)
    }

    pub fn address(&self, to_share: bool) -> Result<String, Message> {
        let (session, mut address) = (&self.player.session, "#/sandbox".to_owned());
        let compare = self.player.comparison.as_ref().map(|comparison| comparison.difference.clone());
        let is_untouched = session.has_arrived() && session.index() == 0 && compare.is_none();
        if let Some(scenario) = self.scenario {
            add(&mut address, "scenario", scenario.id);
            if !to_share && is_untouched && session.script().text() == scenario.source {
                return Ok(address);
            }
        }
        add(
            &mut address,
            "s",
            Link { script: session.script().text(), at: session.anchor(), compare, lesson: None }.pack()?,
        );
        Ok(address)
    }
}
