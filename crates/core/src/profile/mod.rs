//! The versions that are simulated. Each has a profile: its rules, its features and its memory layout.

mod feature;
pub mod layout;
mod rules;
pub mod table;

use enumset::EnumSet;
pub use feature::Feature;
pub use layout::Layout;
pub use rules::{Family, PastDeadline, Rules, Sweep};
use strum::{Display, EnumString, VariantArray};
pub use table::Table;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Version {
    /// The classic algorithms, which most tutorials describe.
    #[strum(serialize = "5.0")]
    V5_0,
    /// That of a script which names none.
    #[default]
    #[strum(serialize = "7.2")]
    V7_2,
    #[strum(serialize = "8.8")]
    V8_8,
    #[strum(serialize = "valkey-9.1")]
    Valkey9_1,
}

#[derive(Debug)]
pub struct Profile {
    /// As people say it.
    pub title: &'static str,
    /// The release that it was measured on.
    pub full_name: &'static str,
    pub rules: Rules,
    pub features: EnumSet<Feature>,
    pub layout: &'static Layout,
}

/// In the order of [`Version`].
static PROFILES: [Profile; 4] = [
    Profile {
        title: "Redis 5.0",
        full_name: "5.0.14",
        rules: Rules::V5_0,
        features: feature::V5_0,
        layout: &Layout::CLASSIC,
    },
    Profile {
        title: "Redis 7.2",
        full_name: "7.2.11",
        rules: Rules::V7_2,
        features: feature::V7_2,
        layout: &Layout::CLASSIC,
    },
    Profile {
        title: "Redis 8.8",
        full_name: "8.8.0",
        rules: Rules::V8_8,
        features: feature::V8_8,
        layout: &Layout::REDIS_8,
    },
    Profile {
        title: "Valkey 9.1",
        full_name: "9.1.0",
        rules: Rules::VALKEY_9_1,
        features: feature::VALKEY_9_1,
        layout: &Layout::VALKEY_9,
    },
];

impl Version {
    /// That of the course, and of a new Sandbox. It has every command that is simulated.
    pub const CURRENT: Version = Version::V8_8;
    #[inline]
    pub fn profile(self) -> &'static Profile {
        &PROFILES[self as usize]
    }

    pub fn title(self) -> &'static str {
        self.profile().title
    }

    #[inline]
    pub fn rules(self) -> &'static Rules {
        &self.profile().rules
    }

    #[inline]
    pub fn layout(self) -> &'static Layout {
        self.profile().layout
    }

    pub fn has(self, feature: Feature) -> bool {
        self.profile().features.contains(feature)
    }
}
