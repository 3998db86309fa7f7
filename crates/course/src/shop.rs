//! The shop of the living picture: its usual traffic, three things that go wrong, and the cure for each.

use std::cmp::Ordering;

use keyfall_core::Nanos;
use keyfall_explain::frame::KeyName;
use keyfall_explain::live::{Live, Moment, Place};
use keyfall_explain::topics::app;
use keyfall_sim::app::Tally;
use keyfall_words::{Message, MessageId, id, message};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::link::{Link, View};

const SET_UP: &str = include_str!("../demos/shop.redis");

/// Clients of the traffic, each to be followed by its requests a second.
const BEST_SELLERS: &str = "uniform keys=24 prefix=top: size=10kb ttl=20s jitter=40s";
const HOT_KEY: &str = "uniform keys=1 prefix=hot: size=10kb ttl=1h";
const VISITORS: &str = "uniform keys=1000000 prefix=visitor: size=10kb op=set";
const USUAL: [u32; 3] = [24, 10, 3];

/// Over 290 days at the usual rate.
const ENDLESS: &str = "count=1000000000";
const LFU: &str = "CONFIG SET maxmemory-policy allkeys-lfu";
/// The pool still holds LRU's scores, which outrank any of LFU's until they have been used up.
const OLD_SCORES: &str = "@fill 16 prefix=visitor: size=10kb every=30ms";
/// LRU has counted no reads, so LFU has to see some before it can tell a best seller from a visitor.
const WARM_UP: &str = "@traffic loop keys=24 prefix=top: op=get rate=400 for=600ms";
const LRU: &str = "CONFIG SET maxmemory-policy allkeys-lru";

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Incident {
    Sale,
    Night,
    HotKey,
}

/// An incident as it was played, with or without its cure.
#[derive(Clone, Copy, Debug)]
struct Episode {
    incident: Incident,
    is_cured: bool,
    first_line: usize,
    /// That of the traffic which it is judged by. A cure has none until the queue of the run before has cleared.
    own_line: Option<usize>,
    /// Of that traffic so far, with the worst of the queue that it left behind.
    tally: Tally,
}

pub struct Shop {
    live: Live,
    /// Latest last, and as far back as one can scrub. A cure is held against the one before it.
    episodes: Vec<Episode>,
}

fn traffic([best_sellers, hot_key, visitors]: [u32; 3], length: &str) -> String {
    let rate = best_sellers + hot_key + visitors;
    format!(
        "@traffic {BEST_SELLERS} share={best_sellers} + {HOT_KEY} share={hot_key} + {VISITORS} share={visitors} \
         rate={rate} arrivals=random {length}"
    )
}

impl Incident {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> MessageId {
        match self {
            Incident::Sale => id!("shop-sale"),
            Incident::Night => id!("shop-night"),
            Incident::HotKey => id!("shop-hot-key"),
        }
    }

    pub fn cure_label(self) -> MessageId {
        match self {
            Incident::Sale => id!("shop-sale-cure"),
            Incident::Night => id!("shop-night-cure"),
            Incident::HotKey => id!("shop-hot-key-cure"),
        }
    }

    /// What sets the app or the server up for it.
    fn preparation(self, is_cured: bool) -> String {
        match (self, is_cured) {
            (Incident::Sale, false) => format!("@cure none\n{LRU}"),
            (Incident::Sale, true) => format!("{LFU}\n{OLD_SCORES}"),
            (Incident::Night, _) | (Incident::HotKey, false) => "@cure none".to_owned(),
            (Incident::HotKey, true) => "@cure lock".to_owned(),
        }
    }

    /// Its last line is its own traffic.
    fn script(self, is_cured: bool) -> String {
        let (lead, rates, span) = match (self, is_cured) {
            (Incident::Sale, false) => ("", [24, 6, 100], "for=5s"),
            (Incident::Sale, true) => (WARM_UP, [24, 6, 100], "for=5s"),
            (Incident::Night, false) => ("@fill 24 prefix=top: size=10kb ttl=1500ms", [38, 10, 3], "for=6s"),
            (Incident::Night, true) => ("@fill 24 prefix=top: size=10kb ttl=1500ms jitter=15s", [38, 10, 3], "for=6s"),
            (Incident::HotKey, _) => ("@fill 1 prefix=hot: size=10kb ttl=1500ms", [24, 80, 3], "for=5s"),
        };
        format!("{lead}\n{}", traffic(rates, span))
    }
}

impl Default for Shop {
    fn default() -> Shop {
        let set_up = format!("{SET_UP}{}", traffic(USUAL, "for=8s"));
        Shop { live: Live::new(&set_up, &traffic(USUAL, ENDLESS)), episodes: Vec::new() }
    }
}

impl Shop {
    pub fn live(&self) -> &Live {
        &self.live
    }

    pub fn advance(&mut self, time: Nanos) {
        self.live.advance(time);
        let frame = &self.live.latest().frame;
        let (Some(episode), Some(flow)) = (self.episodes.last_mut(), &frame.flow) else { return };
        let line = frame.position.line;
        if episode.own_line == Some(line) {
            episode.tally = flow.line;
        } else if !episode.is_cured && episode.own_line.is_some_and(|own| own < line) {
            episode.tally.longest_queue = episode.tally.longest_queue.max(flow.line.longest_queue);
            episode.tally.longest_wait = episode.tally.longest_wait.max(flow.line.longest_wait);
        }
        // What the run without the cure left behind must not be held against it.
        let is_calm = line == self.live.line_count() && flow.busy == 0;
        if episode.own_line.is_none() && is_calm {
            let lines = episode.incident.script(true);
            episode.own_line = Some(go_on_with(&mut self.live, &lines));
        }
    }

    pub fn cause(&mut self, incident: Incident) {
        self.play(incident, false);
    }

    /// Plays the latest incident again, with its cure.
    pub fn cure(&mut self) {
        if let Some(incident) = self.curable() {
            self.play(incident, true);
        }
    }

    /// The incident that has shown its harm, and has yet to be cured.
    pub fn curable(&self) -> Option<Incident> {
        self.episodes
            .last()
            .filter(|episode| !episode.is_cured && is_harmful(&episode.tally))
            .map(|episode| episode.incident)
    }

    /// The one that is being played.
    pub fn incident(&self) -> Option<Incident> {
        let line = self.live.latest().frame.position.line;
        self.episodes
            .last()
            .filter(|episode| episode.own_line.is_none_or(|own| line <= own))
            .map(|episode| episode.incident)
    }

    fn play(&mut self, incident: Incident, is_cured: bool) {
        let mut lines = incident.preparation(is_cured);
        if !is_cured {
            lines = format!("{lines}\n{}", incident.script(false));
        }
        let last = go_on_with(&mut self.live, &lines);
        let first_line = last + 1 - lines.lines().count();
        let own_line = (!is_cured).then_some(last);
        let episode = Episode { incident, is_cured, first_line, own_line, tally: Tally::default() };
        let earliest = self.live.moments().next().map_or(0, |moment| moment.frame.position.line);
        let begun = self.episodes.iter().take_while(|episode| episode.first_line <= earliest).count();
        self.episodes.drain(..begun.saturating_sub(2));
        self.episodes.push(episode);
    }

    /// What is going on at a moment, in a sentence.
    pub fn headline(&self, moment: &Moment) -> Message {
        let frame = &moment.frame;
        let flow = frame.flow.as_ref().expect("the shop has a database");
        let line = frame.position.line;
        let is_present = line == self.live.latest().frame.position.line;
        let begun = self.episodes.iter().take_while(|episode| is_present || episode.first_line <= line).count();
        let Some((episode, earlier)) = self.episodes[..begun].split_last() else {
            return message!("shop-calm", percent = 100 * flow.total.hits / flow.total.reads.max(1));
        };
        let tally = match line.cmp(&episode.own_line.unwrap_or(usize::MAX)) {
            Ordering::Less => Tally::default(),
            Ordering::Equal => flow.line,
            Ordering::Greater => episode.tally,
        };
        let incident = episode.incident.name();
        let wait = app::wait(tally.longest_wait);
        match (episode.is_cured, earlier.last()) {
            (false, _) if is_harmful(&tally) => {
                message!("shop-harm", incident = incident, queue = tally.longest_queue, wait = wait)
            }
            (false, _) => message!("shop-coming", incident = incident),
            (true, Some(before)) if tally.reads > READS_TO_JUDGE && !before.is_cured => {
                message!("shop-cured", incident = incident, wait = wait, before = before.tally.longest_wait)
            }
            (true, _) => message!("shop-curing", incident = incident),
        }
    }

    /// For the Sandbox to open at.
    pub fn link(&self, place: &Place, follow: Option<KeyName>) -> Link {
        let (script, anchor) = self.live.script_of(place);
        Link { script, at: Some(anchor), view: View { follow, ..View::default() }, ..Link::default() }
    }
}

/// After the lines, the usual traffic comes back. Returns the number of the last of them.
fn go_on_with(live: &mut Live, lines: &str) -> usize {
    live.switch_to(&format!("{lines}\n{}", traffic(USUAL, ENDLESS)));
    live.line_count() - 1
}

/// By then the keys of an incident have expired, or the crowd has filled the cache.
const READS_TO_JUDGE: u64 = 110;

/// More than chance brings about in the usual traffic.
fn is_harmful(tally: &Tally) -> bool {
    tally.longest_queue >= 6
}
