//! The experiments, and the dials that each has.

use keyfall_words::{Arg, MessageId, id, message};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Experiment {
    Mass,
    Logins,
    Race,
    Picture,
    /// The user's own traffic.
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Dial {
    Keys,
    Jitter,
    Hz,
    Writes,
    Logins,
    Effort,
    Sliding,
    Workload,
    Room,
    Samples,
    Rate,
    Target,
    Limit,
    Size,
}

/// A value that a dial can have. It is written so in addresses and lessons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Notch {
    #[strum(to_string = "{0}")]
    Number(u64),
    #[strum(to_string = "{0}")]
    Workload(Workload),
    /// Whatever the user's settings say.
    #[strum(to_string = "file")]
    FromFile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Workload {
    Zipf,
    Flash,
    Shift,
    Loop,
}

/// One dial of one experiment.
#[derive(Debug, PartialEq, Eq)]
pub struct Scale {
    pub dial: Dial,
    pub notches: &'static [Notch],
    pub usual: Notch,
}

macro_rules! scale {
    ($dial:ident: $($number:literal),+; usually $usual:literal) => {
        Scale { dial: Dial::$dial, notches: &[$(Notch::Number($number)),+], usual: Notch::Number($usual) }
    };
}

const MASS: &[Scale] = &[
    scale!(Keys: 100_000, 300_000, 1_000_000, 1_500_000; usually 1_000_000),
    scale!(Jitter: 1, 2, 5, 10, 30, 60; usually 60),
    scale!(Hz: 10, 20, 50, 100; usually 10),
    scale!(Writes: 500, 1000, 2000, 5000, 10_000, 20_000; usually 10_000),
];

const LOGINS: &[Scale] = &[
    scale!(Logins: 100_000, 250_000, 1_000_000, 10_000_000; usually 100_000),
    scale!(Effort: 2, 4, 6, 8, 10; usually 10),
    scale!(Sliding: 10, 30, 60, 120, 240; usually 60),
];

const RACE: &[Scale] = &[
    Scale {
        dial: Dial::Workload,
        notches: &[
            Notch::Workload(Workload::Zipf),
            Notch::Workload(Workload::Flash),
            Notch::Workload(Workload::Shift),
            Notch::Workload(Workload::Loop),
        ],
        usual: Notch::Workload(Workload::Flash),
    },
    scale!(Room: 500, 1000, 2000, 3000, 5000, 7000, 10_000, 15_000; usually 5000),
    scale!(Samples: 1, 3, 5, 10; usually 5),
    scale!(Rate: 500, 1000, 5000, 20_000, 50_000; usually 5000),
];

const PICTURE: &[Scale] = &[scale!(Rate: 250, 500, 1000, 2500, 5000, 10_000, 20_000, 50_000; usually 1000)];

const OWN: &[Scale] = &[
    scale!(Target: 30, 40, 50, 60, 70, 80, 85, 90, 95, 99; usually 80),
    Scale {
        dial: Dial::Limit,
        notches: &[
            Notch::FromFile,
            Notch::Number(5),
            Notch::Number(10),
            Notch::Number(20),
            Notch::Number(30),
            Notch::Number(50),
            Notch::Number(70),
            Notch::Number(90),
        ],
        usual: Notch::FromFile,
    },
    scale!(Rate: 100, 500, 1000, 5000, 20_000, 50_000; usually 5000),
    scale!(Size: 20, 100, 500, 1000, 5000, 20_000; usually 100),
];

impl Experiment {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn scales(self) -> &'static [Scale] {
        match self {
            Experiment::Mass => MASS,
            Experiment::Logins => LOGINS,
            Experiment::Race => RACE,
            Experiment::Picture => PICTURE,
            Experiment::Own => OWN,
        }
    }

    /// Its title, and a sentence about it.
    pub fn words(self) -> (MessageId, MessageId) {
        match self {
            Experiment::Mass => (id!("lab-mass"), id!("lab-mass-blurb")),
            Experiment::Logins => (id!("lab-logins"), id!("lab-logins-blurb")),
            Experiment::Race => (id!("lab-race"), id!("lab-race-blurb")),
            Experiment::Picture => (id!("lab-picture"), id!("lab-picture-blurb")),
            Experiment::Own => (id!("lab-own"), id!("lab-own-blurb")),
        }
    }
}

impl Dial {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> MessageId {
        match self {
            Dial::Keys => id!("dial-keys"),
            Dial::Jitter => id!("dial-jitter"),
            Dial::Hz => id!("dial-hz"),
            Dial::Writes => id!("dial-writes"),
            Dial::Logins => id!("dial-logins"),
            Dial::Effort => id!("dial-effort"),
            Dial::Sliding => id!("dial-sliding"),
            Dial::Workload => id!("dial-workload"),
            Dial::Room => id!("dial-room"),
            Dial::Samples => id!("dial-samples"),
            Dial::Rate => id!("dial-rate"),
            Dial::Target => id!("dial-target"),
            Dial::Limit => id!("dial-limit"),
            Dial::Size => id!("dial-size"),
        }
    }
}

impl Notch {
    pub fn label(self) -> Arg {
        let id = match self {
            Notch::Number(number) => return number.into(),
            Notch::FromFile => id!("notch-file"),
            Notch::Workload(Workload::Zipf) => id!("notch-zipf"),
            Notch::Workload(Workload::Flash) => id!("notch-flash"),
            Notch::Workload(Workload::Shift) => id!("notch-shift"),
            Notch::Workload(Workload::Loop) => id!("notch-loop"),
        };
        message!(id).into()
    }
}
