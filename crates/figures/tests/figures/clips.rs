//! One telling step for each thing that a figure can show.

use std::rc::Rc;

use keyfall_explain::history::Grain;
use keyfall_explain::{Frame, Passage, Session};
use keyfall_figures::{Canvas, Figure, Motion, Storyboard, play};
use keyfall_sim::Script;

pub struct Clip {
    pub name: &'static str,
    pub figure: Figure,
    script: &'static [&'static str],
    /// The clip is this step of this size, counting from 1.
    step: (Grain, usize),
}

const CARTS: &str = "@fill 2 prefix=user: size=20; SET cart:bo 3 EX 900; @wait 1s; SET visits 1 EX 100; @wait 30s";
const CODES: &str = "DEBUG SET-ACTIVE-EXPIRE 0; SET otp 1 EX 4; SET cart 1 EX 30; @wait 500ms; SET token 1 EX 2; \
    SET promo 1 EX 5; @wait 500ms";
const MIXED: &str = "@seed 3; @fill 28 prefix=a ttl=1h; @fill 16 prefix=b ttl=50ms";
const PAGES: &str = "@seed 5; CONFIG SET maxmemory-policy allkeys-lru; @fill 30 prefix=page: size=10kb every=3s";
const ORDERS: &str = "@fill 14 prefix=order: size=10kb; @fill 10 prefix=cart: size=10kb; CONFIG SET maxmemory 1228kb";
const FANS: &str = "@fill 2 prefix=fans: members=1000000";
const PAIR: &str = "DEBUG SET-ACTIVE-EXPIRE 0; @fill 2 prefix=user:; SET otp x EX 2; @replica lag=500ms";
const BASKETS: &str = "HSET cart:ann owner Ann tea 2; HSET cart:bo pen 4 ink 1; HEXPIRE cart:ann 1 FIELDS 1 tea; \
    HEXPIRE cart:bo 60 FIELDS 1 pen";
const COUNTER: &str = "@seed 2; CONFIG SET maxmemory-policy allkeys-lfu; SET hot x";

const fn clip(name: &'static str, figure: Figure, script: &'static [&'static str], step: (Grain, usize)) -> Clip {
    Clip { name, figure, script, step }
}

const SHOP: &str = "@database latency=400ms connections=3 rows=40";
const HOT: &str = "@fill 1 prefix=hot: ttl=1s; @begin 1m; @traffic uniform keys=1 prefix=hot: ttl=5s rate=50 for=2s";

pub const CLIPS: &[Clip] = &[
    clip("app-stampede", Figure::App, &[SHOP, HOT], (Grain::Command, 1)),
    clip("app-lock", Figure::App, &[SHOP, "@cure lock", HOT], (Grain::Command, 1)),
    clip(
        "app-avalanche",
        Figure::App,
        &[SHOP, "@fill 36 prefix=top: ttl=1500ms; @begin 1m; @traffic loop keys=36 prefix=top: ttl=1m rate=36 for=3s"],
        (Grain::Command, 1),
    ),
    clip("app-miss", Figure::App, &[SHOP, "@fill 3; @begin; @traffic scan first=3 count=1"], (Grain::Command, 1)),
    clip("ttl-dropped", Figure::Ttl, &[CARTS, "@begin; SET visits 0"], (Grain::Command, 1)),
    clip("ttl-kept", Figure::Ttl, &[CARTS, "@begin; INCR visits"], (Grain::Command, 1)),
    clip("lazy-wait", Figure::Lazy, &[CODES, "@begin; @wait 6s"], (Grain::Command, 1)),
    clip("lazy-read", Figure::Lazy, &[CODES, "@wait 6s; @begin; GET token"], (Grain::Command, 1)),
    clip("sweep-cursor", Figure::Sweep, &[MIXED, "@begin; @wait 100ms"], (Grain::Round, 1)),
    clip("sweep-random", Figure::Sweep, &["@version 5.0", MIXED, "@begin; @wait 100ms"], (Grain::Round, 1)),
    clip("sweep-many", Figure::Sweep, &["@fill 60000 at=5s; @wait 5010ms; @begin; @wait 200ms"], (Grain::Round, 3)),
    clip("gate-overshoot", Figure::Gate, &[ORDERS, "@begin; SETRANGE note 9999 x"], (Grain::Command, 1)),
    clip(
        "gate-refused",
        Figure::Gate,
        &[ORDERS, "@fill 1 prefix=order: first=99 size=10kb; @begin; SET note hi"],
        (Grain::Command, 1),
    ),
    clip(
        "gate-evicts",
        Figure::Gate,
        &[PAGES, "CONFIG SET maxmemory 1200kb; @fill 1 size=20kb; @begin; GET page:29"],
        (Grain::Command, 1),
    ),
    clip(
        "policies",
        Figure::Policies,
        &["@fill 5 prefix=order: every=1s; @fill 4 prefix=cart: ttl=1h jitter=20m; \
        @fill 3 prefix=user:; @traffic zipf keys=4 prefix=cart: op=get count=20; @begin; GET order:0"],
        (Grain::Command, 1),
    ),
    clip(
        "lru",
        Figure::Lru,
        &[PAGES, "CONFIG SET maxmemory 1200kb; @fill 1 size=10kb; @begin; GET page:29"],
        (Grain::Round, 1),
    ),
    clip(
        "pool",
        Figure::Pool,
        &[PAGES, "CONFIG SET maxmemory 1200kb; @fill 7 size=10kb every=1s; @begin; GET page:29"],
        (Grain::Round, 1),
    ),
    clip(
        "bits-clock",
        Figure::Bits,
        &["CONFIG SET maxmemory-policy allkeys-lru; SET page x; @wait 45s; @begin; GET page"],
        (Grain::Command, 1),
    ),
    clip(
        "bits-counter",
        Figure::Bits,
        &[COUNTER, "@repeat 200 GET hot; @wait 3m; CONFIG SET lfu-log-factor 1; @begin; GET hot"],
        (Grain::Command, 1),
    ),
    clip("budget", Figure::Budget, &["@fill 200000 at=5s; @wait 4750ms; @begin; @wait 230ms"], (Grain::Command, 1)),
    clip("threads-del", Figure::Threads, &[FANS, "@begin; DEL fans:0"], (Grain::Command, 1)),
    clip("threads-unlink", Figure::Threads, &[FANS, "@begin; UNLINK fans:0"], (Grain::Command, 1)),
    clip(
        "feed",
        Figure::Feed,
        &["CONFIG SET notify-keyspace-events Ex; @fill 9000 ttl=1h; @fill 4 prefix=timer: at=1s; \
        @begin; @wait 1m"],
        (Grain::Command, 1),
    ),
    clip("replica-sent", Figure::Replica, &[PAIR, "@wait 3s; @begin; GET otp"], (Grain::Command, 1)),
    clip("replica-applied", Figure::Replica, &[PAIR, "@wait 3s; GET otp; @begin; @wait 1s"], (Grain::Round, 1)),
    clip("list", Figure::List, &["@fill 12 prefix=page: every=1s; @begin; GET page:2"], (Grain::Command, 1)),
    clip("order", Figure::Age, &["@fill 9 prefix=page: every=7s; @begin; @wait 1s"], (Grain::Command, 1)),
    clip(
        "pool-stale",
        Figure::Pool,
        &[PAGES, "CONFIG SET maxmemory 1200kb maxmemory-samples 20; @fill 1 size=10kb; PING; @begin; GET page:11"],
        (Grain::Command, 1),
    ),
    clip(
        "gate-crowd",
        Figure::Gate,
        &["CONFIG SET maxmemory 2mb maxmemory-policy allkeys-lru; @fill 6 prefix=top size=50kb; @wait 5s; \
 @begin 10s; @fill 22 prefix=visitor: size=50kb every=100ms"],
        (Grain::Command, 1),
    ),
    clip(
        "restart-load",
        Figure::Restart,
        &["SET user 1; SET otp 1 EX 30; SET cart 1 EX 120; SAVE; @begin; @restart after=50s"],
        (Grain::Round, 2),
    ),
    clip("restart-save", Figure::Restart, &["SAVE", CARTS, "@begin; SAVE"], (Grain::Command, 1)),
    clip(
        "fork",
        Figure::Fork,
        &["@host 16gb; @fill 12000 size=1000kb; BGSAVE; @begin; @fill 2000 first=6000 size=1000kb"],
        (Grain::Command, 1),
    ),
    clip(
        "cluster",
        Figure::Cluster,
        &["CONFIG SET maxmemory 2mb; @cluster; @fill 9 prefix=user: size=80kb; @begin; \
        @fill 3 prefix={a}: size=150kb"],
        (Grain::Command, 1),
    ),
    clip("record", Figure::Record, &["@version 8.8; SET user:42 Ada; @begin; EXPIRE user:42 600"], (Grain::Command, 1)),
    clip("fields-in-order", Figure::Fields, &["@version 8.8", BASKETS, "@begin; @wait 2s"], (Grain::Round, 1)),
    clip("fields-sampled", Figure::Fields, &["@version valkey-9.1", BASKETS, "@begin; @wait 2s"], (Grain::Round, 1)),
    clip(
        "buffers",
        Figure::Buffers,
        &["CONFIG SET maxmemory 4mb maxmemory-policy allkeys-lru; @fill 2000 size=1000; @wait 2s; \
        @fill 1 prefix=report size=10000; @begin 1s; @stall 200 GET report0"],
        (Grain::Command, 1),
    ),
    clip(
        "slabs",
        Figure::Slabs,
        &["@fill 40000 size=1000; @begin 1s; @traffic uniform keys=40000 op=del rate=1000000 count=56000"],
        (Grain::Command, 1),
    ),
    clip(
        "valkey-buckets",
        Figure::Buckets,
        &["@version valkey-9.1; @seed 3; @fill 25 prefix=k; @begin; SET k25 1"],
        (Grain::Command, 1),
    ),
];

impl Clip {
    pub fn named(name: &str) -> &'static Clip {
        CLIPS.iter().find(|clip| clip.name == name).unwrap()
    }

    pub fn passage(&self) -> Rc<Passage> {
        let mut session = Session::new(Script::parse(&self.script.join("; ").replace("; ", "\n")).unwrap());
        let (grain, steps) = self.step;
        for step in 0..=steps {
            if step > 0 {
                session.step(grain);
            }
            session.settle();
            session.film(0, &mut || true);
        }
        session.passage().unwrap().clone()
    }

    /// Before the step, and after it.
    pub fn frames(&self) -> [Rc<Frame>; 2] {
        let passage = self.passage();
        [passage.from.clone().unwrap(), passage.to.clone()]
    }

    pub fn storyboards(&self, canvas: &Canvas) -> [Storyboard; 2] {
        let [before, after] = self.frames();
        [self.figure.draw(&before, None, canvas), self.figure.draw(&after, Some(&before), canvas)]
    }

    pub fn motion(&self, canvas: &Canvas) -> Motion {
        let before = if self.name == "order" { Figure::Buckets } else { self.figure };
        play(&self.passage(), [before, self.figure], canvas).1
    }
}
