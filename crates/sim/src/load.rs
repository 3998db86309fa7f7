//! Generated load: what `@fill`, `@traffic` and `@repeat` send, one request at a time.

use std::rc::Rc;

use keyfall_core::store::name::Names;
use keyfall_core::{Args, Dice, Millis, Nanos, Reply, Version, commands, cost};
use rand::RngExt;

use crate::app::{Lifetime, Wanted};
use crate::zipf::Zipf;
use crate::{Event, Filling, Outcome};

#[derive(Debug)]
pub struct Load {
    pub count: u64,
    /// From one request's arrival to the next.
    pub interval: Nanos,
    pub spread: Spread,
    pub requests: Requests,
    /// The directive's text on either side of its count, for cutting it short.
    pub count_affixes: [String; 2],
}

/// How spans of time lie about their mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Even,
    /// Exponentially, as between the arrivals of people who know nothing of each other.
    Random,
}

impl Spread {
    #[inline]
    pub(crate) fn draw(self, mean: Nanos, dice: &mut Dice) -> Nanos {
        match self {
            Spread::Even => mean,
            Spread::Random => Nanos((mean.0 as f64 * -libm::log(1.0 - dice.random::<f64>())) as i64),
        }
    }
}

#[derive(Debug)]
pub enum Requests {
    Fill(Generator),
    Traffic(Vec<Generator>),
    Repeat(Rc<Args>),
}

#[derive(Debug)]
pub struct Generator {
    pub pattern: Pattern,
    pub operation: Operation,
    /// Its weight in a mix.
    pub share: u32,
    pub prefix: Vec<u8>,
    pub first: u64,
    pub pad: usize,
    pub filling: Filling,
    pub expiry: Option<Expiry>,
    pub jitter: Millis,
}

#[derive(Debug)]
pub enum Pattern {
    Zipf(Zipf),
    Uniform(u64),
    /// Each key once.
    Scan,
    Loop(u64),
    /// A whole new set of keys each period.
    Shift(Zipf, Nanos),
    /// Every `stride`th of the last so many keys that the first client of the mix has sent.
    Recent {
        keys: u64,
        stride: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Get,
    Set,
    Del,
    /// GET, and SET on a miss.
    CacheAside,
    /// GET, and SET on a hit, which renews a sliding TTL.
    Renew,
}

#[derive(Clone, Copy, Debug)]
pub enum Expiry {
    /// From the key's own write.
    After(Millis),
    /// From the start of the load.
    At(Millis),
}

impl Load {
    pub fn generators(&self) -> &[Generator] {
        match &self.requests {
            Requests::Fill(generator) => std::slice::from_ref(generator),
            Requests::Traffic(generators) => generators,
            Requests::Repeat(_) => &[],
        }
    }

    /// Its directive, with another count.
    pub fn with_count(&self, count: u64) -> String {
        format!("{}{count}{}", self.count_affixes[0], self.count_affixes[1])
    }

    pub fn may_write(&self) -> bool {
        match &self.requests {
            Requests::Repeat(args) => commands::check(args, Version::CURRENT).is_ok_and(|command| command.writes),
            _ => self.generators().iter().any(|generator| generator.operation != Operation::Get),
        }
    }

    /// The keys that it is sure to hold at once, on a server with no limit. Only names that come in turn are sure.
    pub fn least_keys_at_once(&self) -> u64 {
        let shares: u64 = self.generators().iter().map(|generator| u64::from(generator.share)).sum();
        let held = self.writers().map(|generator| {
            let sent_in_a_life = match generator.expiry {
                Some(Expiry::After(span) | Expiry::At(span)) => {
                    Nanos::from_millis(span.0).0 / self.interval.max(cost::COMMAND).0
                }
                None => i64::MAX,
            };
            let sent = self.count.min(sent_in_a_life as u64) * u64::from(generator.share) / shares;
            match generator.pattern {
                Pattern::Scan => sent,
                Pattern::Loop(keys) => sent.min(keys),
                Pattern::Zipf(_) | Pattern::Uniform(_) | Pattern::Shift(..) | Pattern::Recent { .. } => 0,
            }
        });
        held.max().unwrap_or(0)
    }

    fn writers(&self) -> impl Iterator<Item = &Generator> {
        self.generators()
            .iter()
            .filter(|generator| matches!(generator.operation, Operation::Set | Operation::CacheAside))
    }

    /// About the most keys that it could create.
    pub fn most_keys(&self) -> u64 {
        let shares: u64 = self.generators().iter().map(|generator| u64::from(generator.share)).sum();
        let distinct = self.writers().map(|generator| match &generator.pattern {
            Pattern::Zipf(Zipf { keys, .. }) | Pattern::Uniform(keys) | Pattern::Loop(keys) => *keys,
            Pattern::Scan | Pattern::Recent { .. } => self.count * u64::from(generator.share) / shares,
            Pattern::Shift(zipf, period) => {
                zipf.keys.saturating_mul((self.interval.times(self.count).0 / period.0) as u64 + 1)
            }
        });
        distinct.fold(0, u64::saturating_add).min(self.count)
    }
}

/// A load under way.
#[derive(Clone, Debug)]
pub struct Sender {
    pub load: Rc<Load>,
    pub sent: u64,
    /// It stops after so many, which is its load's count unless it has been cut short.
    pub count: u64,
    start: Nanos,
    /// From the start to the next request's arrival.
    elapsed: Nanos,
    /// The latest key's generator and number.
    drawn: (usize, u64),
    sent_by: Vec<u64>,
    /// The SET that may follow the last GET.
    refill: Option<Event>,
    /// It follows a hit, rather than a miss.
    renews: bool,
}

impl Sender {
    pub fn new(load: Rc<Load>, start: Nanos) -> Sender {
        Sender {
            sent_by: vec![0; load.generators().len()],
            count: load.count,
            load,
            sent: 0,
            start,
            elapsed: Nanos(0),
            drawn: (0, 0),
            refill: None,
            renews: false,
        }
    }

    /// Gives up the SET that would follow a miss of the latest GET, for an app to see to.
    pub(crate) fn hand_over(&mut self, now: Millis) -> Option<Wanted> {
        let Event::Set { filling, deadline, .. } = self.refill.take_if(|_| !self.renews)? else { return None };
        let (which, number) = self.drawn;
        let lifetime = match (self.load.generators()[which].expiry, deadline) {
            (Some(Expiry::After(_)), Some(deadline)) => Lifetime::For(deadline - now),
            (Some(Expiry::At(_)), Some(deadline)) => Lifetime::Until(deadline),
            _ => Lifetime::Endless,
        };
        Some(Wanted { number, filling, lifetime })
    }

    /// When the next command arrives, if there is one.
    pub fn arrival(&self) -> Option<Nanos> {
        match self.refill {
            Some(_) => Some(self.start),
            None => (self.sent < self.count).then(|| Nanos(self.start.0.saturating_add(self.elapsed.0))),
        }
    }

    /// A GET that is queued or fails is neither a hit nor a miss, and leads to no SET.
    pub fn answered(&mut self, outcome: &Outcome) {
        let leads_to_set =
            if self.renews { matches!(outcome, Outcome::Hit) } else { matches!(outcome, Outcome::Reply(Reply::Nil)) };
        self.refill.take_if(|_| !leads_to_set);
    }

    /// Draws the same numbers whether or not a read will hit, so that every policy meets the same traffic.
    pub fn next(&mut self, names: &mut Names, now: Millis, dice: &mut Dice) -> Event {
        if let Some(refill) = self.refill.take() {
            return refill;
        }
        let elapsed = self.elapsed;
        self.elapsed = Nanos(elapsed.0.saturating_add(self.load.spread.draw(self.load.interval, dice).0));
        self.sent += 1;
        if let Requests::Repeat(args) = &self.load.requests {
            return Event::Command(args.clone());
        }
        let which = pick(self.load.generators(), dice);
        let generator = &self.load.generators()[which];
        let turn = self.sent_by[which];
        self.sent_by[which] += 1;

        let number = match &generator.pattern {
            Pattern::Zipf(zipf) => zipf.draw(dice),
            Pattern::Uniform(keys) => dice.random_range(0..*keys),
            Pattern::Scan => turn,
            Pattern::Recent { keys, stride } => {
                let sent = self.sent_by[0].max(1);
                dice.random_range(sent.saturating_sub(*keys)..sent) / stride * stride
            }
            Pattern::Loop(keys) => turn % keys,
            Pattern::Shift(zipf, period) => {
                zipf.draw(dice).wrapping_add(zipf.keys.wrapping_mul((elapsed.0 / period.0) as u64))
            }
        };
        self.drawn = (which, generator.first.wrapping_add(number));
        let key = names.numbered(&generator.prefix, self.drawn.1, generator.pad);
        let jitter = Millis(if generator.jitter.0 > 0 { dice.random_range(0..=generator.jitter.0) } else { 0 });
        let deadline = generator.expiry.map(|expiry| match expiry {
            Expiry::After(ttl) => now + ttl + jitter,
            Expiry::At(offset) => self.start.millis() + offset + jitter,
        });

        let set = Event::Set { key, filling: generator.filling, deadline };
        match generator.operation {
            Operation::Set => return set,
            Operation::CacheAside | Operation::Renew => {
                self.refill = Some(set);
                self.renews = generator.operation == Operation::Renew;
            }
            Operation::Del => return Event::Del { key },
            Operation::Get => {}
        }
        Event::Get { key }
    }
}

fn pick(generators: &[Generator], dice: &mut Dice) -> usize {
    if generators.len() == 1 {
        return 0;
    }
    let mut ticket = dice.random_range(0..generators.iter().map(|generator| i64::from(generator.share)).sum());
    let winner = generators.iter().position(|generator| {
        ticket -= i64::from(generator.share);
        ticket < 0
    });
    winner.expect("the ticket is below the sum of the shares")
}
