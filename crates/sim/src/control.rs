//! What the page has a switch or a slider for. Scenarios and challenges each name those that bear on them.

use keyfall_core::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Setting(Setting),
    /// DEBUG SET-ACTIVE-EXPIRE.
    Sweep,
    Cure,
}

pub const CONTROLS: [Control; 18] = [
    Control::Cure,
    Control::Setting(Setting::MaxmemoryPolicy),
    Control::Setting(Setting::Maxmemory),
    Control::Setting(Setting::MaxmemorySamples),
    Control::Sweep,
    Control::Setting(Setting::Hz),
    Control::Setting(Setting::ActiveExpireEffort),
    Control::Setting(Setting::LfuLogFactor),
    Control::Setting(Setting::LfuDecayTime),
    Control::Setting(Setting::MaxmemoryEvictionTenacity),
    Control::Setting(Setting::MaxmemoryClients),
    Control::Setting(Setting::DynamicHz),
    Control::Setting(Setting::Activerehashing),
    Control::Setting(Setting::LazyfreeLazyExpire),
    Control::Setting(Setting::LazyfreeLazyEviction),
    Control::Setting(Setting::LazyfreeLazyUserDel),
    Control::Setting(Setting::LazyfreeLazyServerDel),
    Control::Setting(Setting::Appendonly),
];

impl Control {
    pub fn name(self) -> &'static str {
        match self {
            Control::Setting(setting) => setting.name(),
            Control::Sweep => "sweep",
            Control::Cure => "cure",
        }
    }

    pub fn named(name: &str) -> Option<Control> {
        CONTROLS.into_iter().find(|control| control.name() == name)
    }
}

/// The values that a control offers. A setting that is no plain number has none.
pub fn notches(setting: Setting) -> &'static [u64] {
    match setting {
        Setting::MaxmemorySamples => &[1, 2, 3, 4, 5, 7, 10, 15, 20],
        Setting::Hz => &[1, 2, 5, 10, 20, 50, 100, 500],
        Setting::ActiveExpireEffort => &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
        Setting::LfuLogFactor => &[0, 1, 2, 5, 10, 20, 50, 100],
        Setting::LfuDecayTime => &[0, 1, 2, 5, 10, 30, 60],
        Setting::MaxmemoryEvictionTenacity => &[0, 5, 10, 20, 50, 100],
        Setting::MaxmemoryClients => &[0, 256 << 10, 512 << 10, 1 << 20, 4 << 20],
        _ => &[],
    }
}
