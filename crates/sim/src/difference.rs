//! The one thing that the second run of a comparison does differently.

use keyfall_core::{Config, Server, Setting, Version};
use keyfall_words::{Message, message};
use serde::{Deserialize, Serialize};

use crate::app::{App, Cures};
use crate::fleet::Fleet;
use crate::{redis_cli, script};

/// A setting that the second run holds at another value, whatever the script says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub name: String,
    pub value: String,
    /// The line and event from which it holds.
    pub from: (usize, u64),
}

impl Difference {
    /// The name that stands for `@version` among the settings.
    pub const VERSION: &str = "version";
    /// Likewise for `@cure`.
    pub const CURE: &str = "cure";

    fn cures(&self) -> Option<Cures> {
        let words = redis_cli::split(&self.value).filter(|words| self.name == Difference::CURE && !words.is_empty())?;
        script::cures(&words).ok()
    }

    pub fn check(&self) -> Result<(), Message> {
        let setting = Setting::named(self.name.as_bytes());
        let valid = match setting {
            // Switching the AOF on is an act, which holding a value is not.
            Some(Setting::Appendonly) => false,
            Some(setting) => setting.set(&mut Config::default(), self.value.as_bytes()).is_ok(),
            None if self.name == Difference::CURE => self.cures().is_some(),
            None => self.name == Difference::VERSION && self.value.parse::<Version>().is_ok(),
        };
        if valid {
            Ok(())
        } else {
            Err(message!("compare-invalid", name = self.name.as_str(), value = self.value.as_str()))
        }
    }

    /// The value that a server has for this setting.
    pub fn value_in(&self, config: &Config, version: Version, cures: Cures) -> String {
        match Setting::named(self.name.as_bytes()) {
            Some(setting) => setting.get(config),
            None if self.name == Difference::CURE => cures.text(),
            None => version.to_string(),
        }
    }

    pub(crate) fn impose(&self, fleet: &mut Fleet, app: &mut App) {
        match self.cures() {
            Some(cures) => app.cures = cures,
            None => fleet.nodes.iter_mut().for_each(|node| self.impose_on(&mut node.server)),
        }
    }

    fn impose_on(&self, server: &mut Server) {
        match Setting::named(self.name.as_bytes()) {
            Some(setting) => drop(setting.set(server.config_mut(), self.value.as_bytes())),
            None => server.set_version(self.value.parse().unwrap_or(server.version())),
        }
    }
}
