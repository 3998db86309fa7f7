//! Each figure on its own: a run for it to draw, and the few controls that bear on it.

use keyfall_core::profile::Feature;
use keyfall_core::{Policy, Setting, Version};
use keyfall_explain::history::{Grain, Mark, Pace};
use keyfall_explain::{Frame, Session};
use keyfall_figures::Figure;
use keyfall_sim::Script;
use keyfall_sim::control::notches;
use keyfall_sim::scenario::Scenario;
use keyfall_words::{Message, MessageId, id, message};
use strum::VariantArray;

/// In a line to send, it stands for how often its button has been pressed.
const COUNT: &str = "#";

#[derive(Clone, Copy)]
pub enum Button {
    /// Sends each of these commands in turn, and is named after them.
    Commands(&'static [&'static str]),
    Lines(MessageId, &'static str),
    /// Likewise, but each time from the start.
    Again(MessageId, &'static str),
    Step(MessageId, Grain),
    RunTo(MessageId, Mark),
}

#[derive(Clone, Copy)]
pub enum Dial {
    Setting(Setting),
    Version,
    Cure,
    /// The order of the keys.
    Order,
}

pub struct Demo {
    pub figure: Figure,
    pub session: Session,
    pub buttons: &'static [Button],
    pub dial: Option<Dial>,
    presses: Vec<usize>,
}

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../demos/", $name, ".redis"))
    };
}

const STEP: &[Button] = &[Button::Step(id!("step"), Grain::Round)];
const ROUND: &[Button] = &[Button::Step(id!("demo-round"), Grain::Round)];
const EVICT: &[Button] = &[Button::RunTo(id!("demo-evict"), Mark::Eviction)];
const TICK: &[Button] = &[Button::Lines(id!("demo-tick"), "@wait 125ms")];
const STAMPEDE: &[Button] =
    &[Button::Again(id!("demo-expire"), "@traffic uniform keys=1 prefix=hot: size=1kb ttl=3s rate=50 for=2s")];
const AVALANCHE: &[Button] = &[Button::Again(
    id!("demo-expire-all"),
    "@fill 36 prefix=top: size=1kb ttl=5s
@wait 4s
@traffic loop keys=36 prefix=top: size=1kb ttl=1m rate=36 for=2500ms",
)];
const STRANGERS: &[Button] = &[Button::Again(
    id!("demo-strangers"),
    "@traffic uniform keys=20 prefix=item: size=1kb + uniform keys=3 first=900 prefix=fake: rate=50 for=4s",
)];
const READS: &[Button] = &[Button::Commands(&["GET page:5", "GET cart:0", "GET page:3", "GET user:1", "GET cart:2"])];
const ORDERS: &[Button] =
    &[Button::Commands(&["GET order:0", "GET cart:3", "GET order:1", "GET user:0", "GET cart:2"])];
const WRITES: &[Button] = &[
    Button::Commands(&["SET visits 0"]),
    Button::Commands(&["INCR visits"]),
    Button::Commands(&["EXPIRE visits 100"]),
];
const LIFETIMES: &[Button] = &[
    Button::Commands(&["GET token", "GET cart", "GET otp", "GET promo", "GET cart"]),
    Button::Lines(id!("wait-second"), "@wait 1s"),
];
const TANK: &[Button] = &[
    Button::Lines(id!("demo-write"), "SETRANGE new:# 49999 x"),
    Button::Commands(&["GET order:17"]),
    Button::Commands(&["DEL order:#"]),
];
const COUNTING: &[Button] = &[
    Button::Lines(id!("read-once"), "GET song"),
    Button::Lines(id!("demo-100"), "@repeat 100 GET song"),
    Button::Lines(id!("demo-10000"), "@repeat 10000 GET song"),
    Button::Lines(id!("wait-minute"), "@wait 1m"),
];

const SHAPES: &[Button] = &[
    Button::Commands(&[
        "SET user:42 \"a value that is too long for Redis to keep inside the object of its key\"",
        "SET user:42 Ada",
    ]),
    Button::Commands(&["EXPIRE user:42 600"]),
];
const CARTS: &[Button] = &[
    Button::Lines(id!("wait-second"), "@wait 1s"),
    Button::Commands(&["HEXPIRE cart:ann 2 FIELDS 1 tea", "HEXPIRE cart:bo 1 FIELDS 1 owner"]),
];
const READERS: &[Button] =
    &[Button::Lines(id!("demo-stall"), "@stall 60 GET report"), Button::Lines(id!("demo-resume"), "@resume")];
const DELETIONS: &[Button] = &[
    Button::Again(id!("demo-delete-scattered"), "@traffic uniform keys=40000 op=del rate=1000000 count=56000"),
    Button::Again(id!("demo-delete-oldest"), "@traffic loop keys=30000 op=del rate=1000000 count=30000"),
];

impl Button {
    pub fn label(self) -> Message {
        match self {
            Button::Commands(lines) => message!("value", value = lines[0].split(' ').next().unwrap_or_default()),
            Button::Lines(label, _) | Button::Again(label, _) | Button::Step(label, _) | Button::RunTo(label, _) => {
                message!(label)
            }
        }
    }
}

impl Dial {
    pub fn name(self) -> &'static str {
        match self {
            Dial::Setting(setting) => setting.name(),
            Dial::Version => "version",
            Dial::Cure => "cure",
            Dial::Order => "order",
        }
    }
}

impl Demo {
    /// Those of the figures, and of the runs that [`Demo::named`] has besides.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Figure::VARIANTS.iter().map(|figure| figure.name()).chain(["avalanche", "missing"])
    }
    pub fn new(figure: Figure) -> Demo {
        let scenario = |name| Scenario::named(name).expect("a test plays every demo").source;
        let setting = |setting| Some(Dial::Setting(setting));
        let (source, buttons, dial) = match figure {
            Figure::Ttl => (source!("ttl"), WRITES, None),
            Figure::Lazy => (source!("lazy"), LIFETIMES, None),
            Figure::Sweep => (scenario("sweep"), ROUND, Some(Dial::Version)),
            Figure::Budget => (source!("budget"), TICK, setting(Setting::Hz)),
            Figure::Gate => (source!("gate"), TANK, setting(Setting::MaxmemoryPolicy)),
            Figure::Policies => (source!("policies"), ORDERS, None),
            Figure::Lru => (source!("lru"), EVICT, setting(Setting::MaxmemorySamples)),
            Figure::Pool => (source!("pool"), EVICT, setting(Setting::MaxmemorySamples)),
            Figure::Bits | Figure::Misread => (source!("bits"), COUNTING, None),
            Figure::List => (source!("keys"), READS, None),
            Figure::Buckets | Figure::Age | Figure::Frequency | Figure::Deadline => {
                (source!("keys"), READS, Some(Dial::Order))
            }
            Figure::Threads => (scenario("big-key"), STEP, None),
            Figure::Feed => (scenario("notifications"), STEP, setting(Setting::Hz)),
            Figure::Replica => (scenario("replica"), STEP, None),
            Figure::Restart => (scenario("restart-rdb"), STEP, None),
            Figure::Fork => (scenario("fork"), STEP, None),
            Figure::Cluster => (scenario("cluster"), STEP, None),
            Figure::App => (source!("app"), STAMPEDE, Some(Dial::Cure)),
            Figure::Record => (source!("record"), SHAPES, None),
            Figure::Fields => (source!("fields"), CARTS, Some(Dial::Version)),
            Figure::Buffers => (source!("buffers"), READERS, setting(Setting::MaxmemoryClients)),
            Figure::Slabs => (source!("slabs"), DELETIONS, None),
        };
        Demo::of(figure, source, buttons, dial)
    }

    /// A figure's own demo, or another run for the same figure.
    pub fn named(name: &str) -> Option<Demo> {
        Some(match name {
            "avalanche" => Demo::of(Figure::App, source!("avalanche"), AVALANCHE, Some(Dial::Cure)),
            "missing" => Demo::of(Figure::App, source!("missing"), STRANGERS, Some(Dial::Cure)),
            figure => Demo::new(figure.parse().ok()?),
        })
    }

    fn of(figure: Figure, source: &str, buttons: &'static [Button], dial: Option<Dial>) -> Demo {
        let session = Session::new(Script::parse(source).expect("a test plays every demo"));
        Demo { figure, session, buttons, dial, presses: vec![0; buttons.len()] }
    }

    /// A run that has ended starts again.
    pub fn press(&mut self, index: usize) {
        let Some(&button) = self.buttons.get(index) else { return };
        let count = self.presses[index];
        self.presses[index] += 1;
        let stops = self.session.stops();
        let has_more = |mark| stops.iter().skip(self.session.index() + 1).any(|stop| stop.mark == Some(mark));
        let is_emptied = self.session.frame().is_some_and(|frame| frame.keys == 0);
        match button {
            Button::Commands(_) | Button::Lines(..) if is_emptied => self.restart(),
            Button::Commands(lines) => self.send(lines[count % lines.len()], count),
            Button::Lines(_, lines) => self.send(lines, count),
            Button::Again(_, lines) => {
                let mut script = self.session.script().clone();
                script.truncate(script.begin());
                script.extend(&Script::parse(lines).expect("a test presses every button"));
                self.session.load(script);
                self.session.go_to_end();
            }
            Button::Step(..) if self.session.is_at_end() => self.restart(),
            Button::RunTo(_, mark) if !self.session.is_playing() && !has_more(mark) => self.restart(),
            Button::Step(_, grain) => self.session.step(grain),
            Button::RunTo(_, mark) => self.session.run_to(mark),
        }
    }

    fn send(&mut self, lines: &str, count: usize) {
        self.session.act(&lines.replace(COUNT, &count.to_string()), true).expect("a test presses every button");
    }

    pub fn restart(&mut self) {
        self.presses.fill(0);
        self.session.jump(0);
    }

    /// Gives its dial a value for the whole run, if that is a setting.
    pub fn turn(&mut self, value: &str) {
        let words = match self.dial {
            Some(Dial::Setting(setting)) => format!("CONFIG SET {}", setting.name()),
            Some(Dial::Version) => "@version".to_owned(),
            Some(Dial::Cure) => "@cure".to_owned(),
            Some(Dial::Order) | None => return,
        };
        self.session.set_up(&words, value).expect("a test gives every dial each of its values");
    }

    /// What its dial can be turned to, each with its label, and the value that it has in a frame.
    pub fn choices(&self, frame: &Frame) -> Option<(Vec<(String, Message)>, String)> {
        let plain = |value: String| (value.clone(), message!("value", value = value));
        Some(match self.dial? {
            Dial::Setting(setting) => {
                let values: Vec<_> = match setting {
                    Setting::MaxmemoryPolicy => {
                        Policy::all_in(frame.version).map(|policy| policy.name().to_owned()).collect()
                    }
                    _ => notches(setting).iter().map(u64::to_string).collect(),
                };
                (values.into_iter().map(plain).collect(), setting.get(&frame.config))
            }
            Dial::Version => {
                let named = |version: &Version| (version.to_string(), plain(version.title().to_owned()).1);
                let has_subject = |version: &&Version| self.figure != Figure::Fields || version.has(Feature::FieldTtl);
                (Version::VARIANTS.iter().filter(has_subject).map(named).collect(), frame.version.to_string())
            }
            Dial::Cure => {
                let named = |cure: String| (cure.clone(), message!("cure-choice", cure = cure));
                (frame.cure_choices().into_iter().map(named).collect(), frame.cures.text())
            }
            Dial::Order => {
                let orders = [Figure::Buckets, Figure::Age, Figure::Frequency, Figure::Deadline];
                let named = |figure: Figure| (figure.name().to_owned(), message!(figure.title()));
                (orders.map(named).into(), self.figure.name().to_owned())
            }
        })
    }

    /// Of its first button, to come to a moment that makes a good still.
    pub fn presses_to_pose(&self) -> usize {
        match self.figure {
            Figure::Ttl | Figure::Lazy | Figure::Policies | Figure::List => 0,
            Figure::Budget | Figure::Gate | Figure::Lru | Figure::Pool | Figure::Fork | Figure::Feed => 4,
            _ => 1,
        }
    }

    /// Works toward that moment. Returns whether work is left.
    pub fn pose(&mut self, pace: Pace) -> bool {
        let wanted = self.presses_to_pose();
        while !self.session.work(pace) {
            if self.presses[0] == wanted {
                return false;
            }
            self.press(0);
        }
        true
    }
}
