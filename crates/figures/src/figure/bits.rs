//! A key's 24 bits at full width: a copy of the clock, or a minute and a counter that rises by chance.

use keyfall_core::evict::{lfu, lru};
use keyfall_core::store::LruField;
use keyfall_explain::Frame;
use keyfall_explain::topics::usage::{Bits, Touch};
use keyfall_words::{Message, message};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Point, Rect, mix, point, rect, share};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

pub const WIDTH: usize = 24;
const COUNTER_WIDTH: usize = 8;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Before,
    Decayed,
    Rolled,
    Stored,
}

struct Field<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    bits: &'a Bits,
    touch: Touch,
}

/// With `is_misread`, as the other kind of policy would take them.
pub fn draw(frame: &Frame, is_misread: bool, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("bits", frame, is_misread.into());
    let Some(bits) = &frame.bits else {
        return Storyboard::blank(episode, canvas);
    };
    let counter = lfu::counter(bits.field);
    let odds = lfu::odds(counter, frame.config.lfu_log_factor);
    let misread = Bits { is_lfu: !bits.is_lfu, touch: None, counter, odds, ..*bits };
    let bits = if is_misread { &misread } else { bits };
    let touch = bits.touch.unwrap_or_default();
    let beats = [
        (Phase::Before, true, 200.0),
        (Phase::Decayed, touch.decay.is_some(), 400.0),
        (Phase::Rolled, touch.roll.is_some(), 500.0),
        (Phase::Stored, touch.before.is_some(), 600.0),
    ];
    let field = Field { frame, canvas, bits, touch };
    Storyboard::of(episode, &beats, |phase| if bits.is_lfu { field.as_counter(phase) } else { field.as_clock(phase) })
}

impl Field<'_> {
    fn before(&self) -> LruField {
        self.touch.before.unwrap_or(self.bits.field)
    }

    fn name(&self) -> String {
        self.canvas.fit(&self.frame.name(self.bits.key), 9.0 * self.canvas.em)
    }

    fn note(&self, scene: &mut Scene, name: &'static str, text: Message, at: Point, style: Style) {
        scene.add(self.canvas.label(Id::Part(name, 0), self.canvas.say(text), at, style));
    }

    /// Bits that differ from `other` are ringed. They flip from the right, as a carry runs.
    fn row(
        &self,
        scene: &mut Scene,
        name: [&'static str; 3],
        row: Rect,
        [value, other]: [u32; 2],
        ones: &[Role; WIDTH],
    ) {
        for (index, &one) in ones.iter().enumerate() {
            let shift = WIDTH - 1 - index;
            let is_set = value >> shift & 1 == 1;
            let place = row.column(index, WIDTH).inset(0.1 * self.canvas.em);
            let in_turn = |mark: Mark| mark.in_turn(shift.min(COUNTER_WIDTH), COUNTER_WIDTH + 1);

            let tile = Mark::tile(Id::Part(name[0], index), place, if is_set { one } else { Role::Well });
            let subject = (name[0] == "bit").then_some((self.bits.db, self.bits.key));
            scene.add(in_turn(Mark { subject, ..tile }));
            let style = Style(if is_set { Role::Inverse } else { Role::Soft }, Face::Code, Align::Middle);
            let digit = u8::from(is_set).to_string();
            scene.add(in_turn(self.canvas.label(Id::Part(name[1], index), digit, place.centre(), style)));
            if (value ^ other) >> shift & 1 == 1 {
                scene.add(in_turn(Mark::tile(Id::Part(name[2], index), place.inset(-1.0), Role::Ring)));
            }
        }
    }

    fn as_clock(&self, phase: Phase) -> Scene {
        let em = self.canvas.em;
        let mut scene = self.canvas.blank();
        let band = self.canvas.band(0.0, 2.6);
        let [clock_row, key_row] = [0, 1].map(|index| {
            let half = band.row(index, 2);
            rect(half.x, half.y + 2.2 * em, half.width, (half.height - 3.0 * em).min(4.0 * em))
        });
        let clock = self.bits.lru_clock;
        let stamp = if phase == Phase::Stored { self.bits.field } else { self.before() };

        let above = |row: Rect| point(row.x, row.y - 0.9 * em);
        let text = message!("figure-clock", seconds = clock.0);
        self.note(&mut scene, "clock-title", text, above(clock_row), Style::note(Align::Start));
        self.row(&mut scene, ["clock", "clock-digit", "clock-ring"], clock_row, [clock.0; 2], &[Role::Ink; WIDTH]);
        let text = message!("figure-stamp", key = self.name(), seconds = stamp.0);
        self.note(&mut scene, "title", text, above(key_row), Style::note(Align::Start));
        self.row(&mut scene, ["bit", "digit", "flipped"], key_row, [stamp.0, self.before().0], &[Role::Alive; WIDTH]);

        let foot = point(band.right(), self.canvas.height - 1.4 * em);
        scene.marks.extend(keys::command(self.frame, self.canvas, point(band.x, foot.y), Align::Start, 9.0 * em));
        if phase == Phase::Stored {
            scene.add(Mark::tile(Id::Part("copy", 0), key_row.inset(-2.0), Role::Ring).coming_from(clock_row));
            self.note(&mut scene, "copied", message!("figure-copied"), foot, Style::news(Role::Look, Align::End));
        } else {
            let text = message!("figure-idle", idle = lru::idle(stamp, clock, self.frame.version));
            self.note(&mut scene, "idle", text, foot, Style::news(Role::Ink, Align::End));
        }
        scene
    }

    fn as_counter(&self, phase: Phase) -> Scene {
        let em = self.canvas.em;
        let mut scene = self.canvas.blank();
        let before = self.before();
        let decayed = self.touch.decay.map_or(before, |decay| lfu::pack(lfu::stamp(before), decay.to));
        let (field, previous) = match phase {
            Phase::Before => (before, before),
            Phase::Decayed | Phase::Rolled => (decayed, before),
            Phase::Stored => (self.bits.field, decayed),
        };

        let row = Rect { height: (0.17 * self.canvas.height).min(4.0 * em), ..self.canvas.band(2.0, 0.0) };
        let title = message!("figure-bits", key = self.name());
        let room = row.width - self.canvas.measure(&self.canvas.say(title.clone()), Face::Plain) - em;
        scene.marks.extend(keys::command(self.frame, self.canvas, point(row.right(), 0.9 * em), Align::End, room));
        self.note(&mut scene, "title", title, point(row.x, 0.9 * em), Style::note(Align::Start));
        let ones = std::array::from_fn(|index| if index < WIDTH - COUNTER_WIDTH { Role::Ink } else { Role::Alive });
        self.row(&mut scene, ["bit", "digit", "flipped"], row, [field.0, previous.0], &ones);

        let border = row.column(WIDTH - COUNTER_WIDTH, WIDTH).x;
        let counter = lfu::counter(field);
        let groups = [
            ("minute", row.x, border, message!("figure-minute"), Style::note(Align::Middle)),
            (
                "counter",
                border,
                row.right(),
                message!("figure-counter", counter = counter),
                Style::news(Role::Alive, Align::Middle),
            ),
        ];
        for (name, left, right, text, style) in groups {
            let [left, right, y] = [left + 3.0, right - 3.0, row.bottom() + 0.5 * em];
            let bracket =
                vec![point(left, y - 0.25 * em), point(left, y), point(right, y), point(right, y - 0.25 * em)];
            scene.add(Mark::curve(Id::Part(name, 1), bracket, style.0));
            self.note(&mut scene, name, text, point((left + right) / 2.0, y + 0.8 * em), style);
        }

        let gauge = rect(row.x, row.bottom() + 3.9 * em, row.width, 0.7 * em);
        if !self.canvas.is_asking {
            self.chance(&mut scene, gauge, phase);
        }
        let top = gauge.bottom() + 0.9 * em;
        self.curve(
            &mut scene,
            rect(row.x + 2.3 * em, top, row.width - 2.6 * em, self.canvas.height - top - 1.5 * em),
            counter,
        );
        scene
    }

    /// The chance that a use counts, as a stretch of the line from 0 to 1. The roll is a pin on it.
    fn chance(&self, scene: &mut Scene, gauge: Rect, phase: Phase) {
        let em = self.canvas.em;
        let odds = match self.touch.decay.filter(|_| phase == Phase::Before) {
            Some(decay) => lfu::odds(decay.from, self.frame.config.lfu_log_factor),
            None => self.touch.roll.map_or(self.bits.odds, |roll| roll.odds),
        };
        scene.add(Mark::tile(Id::Part("gauge", 0), gauge, Role::Well));
        let chance = Rect { width: (gauge.width / odds as f32).max(2.0), ..gauge };
        scene.add(Mark::tile(Id::Part("gauge", 1), chance, Role::Alive));

        let y = gauge.y - 1.0 * em;
        let stored = lfu::counter(self.bits.field);
        let (text, role) = match self.touch.decay.filter(|_| phase == Phase::Decayed) {
            Some(decay) => {
                (message!("figure-decay", minutes = decay.idle_minutes, lost = decay.from - decay.to), Role::Stale)
            }
            // Decay waits for the next use.
            None if self.bits.touch.is_none() && self.bits.counter < stored => {
                (message!("figure-decay-due", lost = stored - self.bits.counter), Role::Stale)
            }
            None => (message!("figure-odds", odds = odds), Role::Alive),
        };
        self.note(scene, "odds", text, point(gauge.x, y), Style::news(role, Align::Start));

        let Some(roll) = self.touch.roll.filter(|_| phase >= Phase::Rolled) else { return };
        let pin = |share: f32| {
            let x = mix(gauge.x + 0.25 * em, gauge.right() - 0.25 * em, share);
            Rect::centred(point(x, gauge.centre().y), 0.4 * em, 1.5 * em)
        };
        scene.add(Mark::tile(Id::Part("pin", 0), pin(roll.roll as f32), Role::Look).coming_from(pin(1.0)));
        let text = message!("figure-roll", won = roll.won);
        self.note(scene, "roll", text, point(gauge.right(), y), Style::news(Role::Look, Align::End));
    }

    /// The counter against the uses that it takes on average, on a logarithmic axis.
    fn curve(&self, scene: &mut Scene, area: Rect, counter: u8) {
        let em = self.canvas.em;
        let factor = self.frame.config.lfu_log_factor;
        let uses = (lfu::INITIAL_COUNTER..=u8::MAX)
            .scan(0, |total, counter| Some((counter, std::mem::replace(total, *total + lfu::odds(counter, factor)))));
        let uses: Vec<(u8, u64)> = uses.collect();
        let most = uses[uses.len() - 1].1;
        let at = |&(counter, uses): &(u8, u64)| {
            let across = share(libm::log1p(uses as f64), libm::log1p(most as f64));
            point(mix(area.x, area.right(), across), mix(area.bottom(), area.y, f32::from(counter) / 255.0))
        };
        let corner = point(area.x, area.bottom());
        let axes = vec![point(area.x, area.y), corner, point(area.right(), area.bottom())];
        scene.add(Mark::curve(Id::Part("axes", 0), axes, Role::Soft));
        scene.add(Mark::curve(Id::Part("curve", 0), uses.iter().map(at).collect(), Role::Quiet));

        let top = message!("value", value = u8::MAX);
        self.note(scene, "top", top, point(area.x - 0.3 * em, area.y + 0.3 * em), Style::note(Align::End));
        let end = point(area.right(), area.bottom() + 0.85 * em);
        self.note(scene, "most", message!("figure-uses", uses = most), end, Style::note(Align::End));

        let reached = usize::from(counter.saturating_sub(lfu::INITIAL_COUNTER));
        let here = at(&(counter, uses[reached].1));
        scene.add(Mark::dot(Id::Part("here", 1), here, 0.8 * em, Role::Alive));
        let label = point(here.x.max(area.x + 6.0 * em), (here.y - 1.1 * em).max(area.y + 0.3 * em));
        let text = message!("figure-here", counter = counter, uses = uses[reached].1);
        self.note(scene, "here", text, label, Style::news(Role::Alive, Align::Middle));
    }
}
