//! The living picture, which runs by itself.

use keyfall_core::{Cause, Nanos};
use keyfall_course::link::Link;
use keyfall_course::shop::Shop;
use keyfall_explain::Frame;
use keyfall_explain::frame::{KeyName, State};
use keyfall_explain::history::Pace;
use keyfall_explain::live::Moment;
use keyfall_figures::scene::Id;
use keyfall_figures::{Canvas, FALLING, Point, Scene, running};
use keyfall_words::Message;

use crate::Exhibit;

/// In pixels. A falling key is hard to hit.
const REACH: f32 = 8.0;

pub struct LivingPicture {
    shop: Shop,
    /// The time on show, which is behind the engine's after scrubbing back.
    now: Nanos,
    is_paused: bool,
}

impl Default for LivingPicture {
    fn default() -> LivingPicture {
        let shop = Shop::default();
        LivingPicture { now: shop.live().span()[1], shop, is_paused: false }
    }
}

impl LivingPicture {
    fn moment(&self) -> &Moment {
        self.shop.live().moment_at(self.now)
    }

    /// Whatever is made to happen, happens in the present.
    fn resume_in_present(&mut self) {
        self.now = self.shop.live().span()[1];
        self.is_paused = false;
    }

    /// The remembered eviction that is nearest to the time on show, or else the next to come.
    fn nearest_eviction(&self) -> Link {
        let live = self.shop.live();
        let falls = live.moments().flat_map(|moment| moment.falls.iter().map(move |fall| (fall, &moment.frame)));
        let evictions = falls.filter(|(fall, _)| fall.key.state == State::Gone(Cause::Eviction));
        match evictions.min_by_key(|(fall, _)| (fall.at - self.now).0.abs()) {
            Some((fall, frame)) => self.shop.link(&fall.place, Some(fall.name(frame))),
            None => self.shop.link(&live.latest().place.next_eviction(), None),
        }
    }
}

impl Exhibit for LivingPicture {
    fn act(&mut self, control: &str, value: &str) {
        match (control, value.parse(), value.parse::<i64>()) {
            ("cause", Ok(incident), _) => {
                self.shop.cause(incident);
                self.resume_in_present();
            }
            ("cure", ..) => {
                self.shop.cure();
                self.resume_in_present();
            }
            ("pause", ..) => self.is_paused ^= true,
            // In milliseconds from the present.
            ("scrub", _, Ok(millis)) => {
                let [earliest, latest] = self.shop.live().span();
                self.now = (latest + Nanos::from_millis(millis)).clamp(earliest, latest);
                self.is_paused = true;
            }
            _ => {}
        }
    }

    fn advance(&mut self, millis: f32, _: Pace) -> bool {
        if !self.is_paused {
            self.now += Nanos((millis * 1e6) as i64);
            self.shop.advance(self.now);
        }
        !self.is_paused
    }

    fn frame(&self) -> Option<&Frame> {
        Some(&self.moment().frame)
    }

    fn scene(&mut self, canvas: &Canvas) -> Scene {
        running(self.moment(), self.now, canvas)
    }

    fn caption(&self) -> Option<Message> {
        Some(self.shop.headline(self.moment()))
    }

    fn state(&self) -> String {
        let incident = self.shop.incident().map(|incident| format!("cause-{}", incident.name()));
        let cure = self.shop.curable().map(|incident| format!("cure-{}", incident.name()));
        // A whole beat behind is still the present.
        let behind = (self.shop.live().span()[1] - self.now).millis().0 / 200 * 200;
        let words = [incident, cure, self.is_paused.then(|| "paused".to_owned()), Some(format!("scrub-{behind}"))];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn link(&self, scene: &Scene, point: Option<Point>) -> Option<Link> {
        let moment = self.moment();
        let Some(point) = point else { return Some(self.nearest_eviction()) };
        let falling = scene.key_at(point, REACH).filter(|mark| matches!(mark.id, Id::Part(FALLING, _)));
        let mark = falling.or_else(|| scene.key_at(point, 0.0))?;
        let (db, key) = mark.subject?;
        let name = KeyName { db, name: moment.frame.names.spell(key).into() };
        let fall = if let Id::Part(FALLING, index) = mark.id { moment.falls.get(index) } else { None };
        Some(self.shop.link(fall.map_or(&moment.place, |fall| &fall.place), Some(name)))
    }
}
