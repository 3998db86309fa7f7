//! A thread as a lane on a time axis, and the requests that pile up behind its work.

use keyfall_core::Nanos;
use keyfall_words::{Message, message};

use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, share};
use crate::scene::{Align, Id, Mark, Role};
use crate::{Canvas, Scene};

/// The wait is drawn for a request that would arrive at each of this many moments.
const ARRIVALS: i64 = 72;

/// A shorter wait is lost in the time that the network takes, and is not drawn as harm.
const NOTICEABLE: Nanos = Nanos(100_000);

/// Work that keeps a thread from requests.
#[derive(Clone, Copy)]
pub struct Busy {
    pub start: Nanos,
    pub end: Nanos,
}

pub struct Lanes<'a> {
    pub canvas: &'a Canvas<'a>,
    pub start: Nanos,
    pub span: Nanos,
    pub now: Nanos,
}

impl Lanes<'_> {
    pub fn x(&self, time: Nanos) -> f32 {
        let band = self.canvas.band(0.0, 0.0);
        mix(band.x, band.right(), share((time - self.start).0 as f64, self.span.0 as f64))
    }

    /// A stretch of a lane, wide enough to see however brief it is.
    pub fn stretch(&self, lane: Rect, busy: Busy) -> Rect {
        let x = self.x(busy.start).min(lane.right() - 1.5);
        Rect { x, width: (self.x(busy.end) - x).max(1.5), ..lane }
    }

    /// An empty lane, under its title. If it serves requests, it has done so up to now.
    pub fn lane(&self, scene: &mut Scene, name: &'static str, lane: Rect, title: Message, serves: bool) {
        let at = point(lane.x, lane.y - 0.8 * self.canvas.em);
        scene.add(self.canvas.label(Id::Part(name, 0), self.canvas.say(title), at, Style::note(Align::Start)));
        scene.add(Mark::tile(Id::Part(name, 1), lane, Role::Well));
        if serves {
            let past = self.stretch(lane, Busy { start: self.start, end: self.now });
            scene.add(Mark::tile(Id::Part(name, 2), past, Role::Quiet));
        }
    }

    /// One bar for each moment so far, as tall as the wait of a request that came then. `tallest` is the wait that fills the area.
    pub fn waits(&self, scene: &mut Scene, area: Rect, busy: &[Busy], tallest: Nanos) {
        let em = self.canvas.em;
        let every = (self.span.0 / ARRIVALS).max(1);
        let wait_at = |time: Nanos| {
            let behind = busy.iter().find(|busy| (busy.start..busy.end).contains(&time));
            behind.map_or(Nanos(0), |busy| busy.end - time)
        };
        let width = area.width / ARRIVALS as f32;
        for number in self.start.0.div_euclid(every) + 1..=self.now.0.div_euclid(every) {
            let time = Nanos(number * every);
            let wait = wait_at(time);
            let column = Rect { x: (self.x(time) - width).max(area.x), width: 0.7 * width, ..area };
            let bar = column.filled(share(wait.0 as f64, tallest.0 as f64).max(3.0 / area.height));
            let role = if wait >= NOTICEABLE { Role::Refused } else { Role::Alive };
            scene.add(Mark::tile(Id::Part("request", number as usize), bar, role));
        }

        let longest = busy.iter().map(|busy| busy.end - busy.start).max().unwrap_or(Nanos(0));
        let text = self.canvas.say(message!("figure-waits", waited = longest > Nanos(0), longest = longest));
        let style = Style::news(if longest >= NOTICEABLE { Role::Refused } else { Role::Alive }, Align::Start);
        scene.add(self.canvas.label(Id::Part("waits", 0), text, point(area.x, area.bottom() + 0.9 * em), style));
    }
}
