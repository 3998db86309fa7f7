//! The one thing that the second run of a comparison does differently.

use keyfall_core::{Config, Server, Setting, Version};
use keyfall_words::{Message, message};
use serde::{Deserialize, Serialize};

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

    pub fn check(&self) -> Result<(), Message> {
        let setting = Setting::named(self.name.as_bytes());
        let valid = match setting {
            // Switching the AOF on is an act, which holding a value is not.
            Some(Setting::Appendonly) => false,
            Some(setting) => setting.set(&mut Config::default(), self.value.as_bytes()).is_ok(),
            None => self.name == Difference::VERSION && self.value.parse::<Version>().is_ok(),
        };
        if valid {
            Ok(())
        } else {
            Err(message!("compare-invalid", name = self.name.as_str(), value = self.value.as_str()))
        }
    }

    /// The value that a server has for this setting.
    pub fn value_in(&self, config: &Config, version: Version) -> String {
        Setting::named(self.name.as_bytes()).map_or_else(|| version.to_string(), |setting| setting.get(config))
    }

    pub(crate) fn impose(&self, server: &mut Server) {
        match Setting::named(self.name.as_bytes()) {
            Some(setting) => drop(setting.set(server.config_mut(), self.value.as_bytes())),
            None => server.set_version(self.value.parse().unwrap_or(server.version())),
        }
    }
}
