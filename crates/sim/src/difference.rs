//! The one thing that the second run of a comparison does differently.

use keyfall_core::{Config, Setting, Version};
use keyfall_words::{Message, message};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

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

    pub fn version(&self) -> Option<Version> {
        self.value.parse().ok().filter(|_| self.name == Difference::VERSION)
    }

    pub fn check(&self) -> Result<(), Message> {
        let setting = Setting::named(self.name.as_bytes());
        let valid = match setting {
            // Switching the AOF on is an act, which holding a value is not.
            Some(Setting::Appendonly) => false,
            Some(setting) => Version::VARIANTS
                .iter()
                .any(|&version| setting.set(&mut Config::default(), self.value.as_bytes(), version).is_ok()),
            None if self.name == Difference::CURE => self.cures().is_some(),
            None => self.version().is_some(),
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

    pub(crate) fn impose(&self, fleet: &mut Fleet, app: &mut App) -> Result<(), Message> {
        if let Some(cures) = self.cures() {
            app.cures = cures;
        } else if let Some(setting) = Setting::named(self.name.as_bytes()) {
            for server in fleet.nodes.iter_mut().map(|node| &mut node.server) {
                let version = server.version();
                // A version that lacks the value goes on with its own.
                let _ = setting.set(server.config_mut(), self.value.as_bytes(), version);
            }
        } else if let Some(version) = self.version()
            && fleet.node().server.version() != version
        {
            fleet.switch_to(version)?;
        }
        Ok(())
    }
}
