//! The versions that are simulated. Each has a profile: its rules, its features and its memory layout.

mod feature;
pub mod layout;
mod rules;

use enumset::EnumSet;
pub use feature::Feature;
pub use layout::Layout;
pub use rules::{Rules, Sweep};
use strum::{Display, EnumString, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
pub enum Version {
    /// The classic algorithms, which most tutorials describe.
    #[strum(serialize = "5.0")]
    V5_0,
    #[default]
    #[strum(serialize = "7.2")]
    V7_2,
}

#[derive(Debug)]
pub struct Profile {
    pub full_name: &'static str,
    pub rules: Rules,
    pub features: EnumSet<Feature>,
    pub layout: &'static Layout,
}

static V5_0: Profile =
    Profile { full_name: "5.0.14", rules: Rules::V5_0, features: EnumSet::empty(), layout: &Layout::CLASSIC };

static V7_2: Profile =
    Profile { full_name: "7.2.11", rules: Rules::V7_2, features: EnumSet::all(), layout: &Layout::CLASSIC };

impl Version {
    #[inline]
    pub fn profile(self) -> &'static Profile {
        match self {
            Version::V5_0 => &V5_0,
            Version::V7_2 => &V7_2,
        }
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
