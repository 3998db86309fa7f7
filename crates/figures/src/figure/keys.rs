//! What every figure does with keys.

use keyfall_core::Cause;
use keyfall_explain::Frame;
use keyfall_explain::frame::{Portrait, State};
use keyfall_words::message;

use crate::canvas::Style;
use crate::geometry::{Point, Rect, point};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::{Canvas, Scene};

/// Names the edge of a tile whose key has a TTL.
pub const TIMED: &str = "timed";

/// A key, in its family's colour and glyph. If it has gone by the end of the step, it will fall.
pub fn mark(key: &Portrait, place: Rect, role: Role) -> Mark {
    let mark = Mark::new(Id::Key(key.db, key.key), Shape::Tile(Some(key.family)), place, role);
    Mark { subject: Some((key.db, key.key)), ..mark }.falling(is_gone(key))
}

/// The place where a key stood. It still answers a click.
pub fn ghost(key: &Portrait, place: Rect) -> Mark {
    let mark = Mark::tile(Id::Of("ghost", key.key, key.db as u64), place, Role::Ghost);
    Mark { subject: Some((key.db, key.key)), ..mark }
}

/// Whether the running command names it.
pub fn is_named(frame: &Frame, key: &Portrait) -> bool {
    key.db == frame.selected && frame.invocation.as_ref().is_some_and(|invocation| invocation.key == Some(key.key))
}

pub fn is_gone(key: &Portrait) -> bool {
    matches!(key.state, State::Gone(_))
}

/// How it looked before anything removed it. `alive` is for one that had not expired.
pub fn role(key: &Portrait, alive: Role) -> Role {
    match key.state {
        State::Stale | State::Gone(Cause::LazyExpiry | Cause::ActiveExpiry) => Role::Stale,
        State::Alive | State::Gone(_) => alive,
    }
}

/// At most `most`, evenly spread and in order, but with every key that the step is about.
pub fn thinned(keys: Vec<&Portrait>, most: usize) -> Vec<&Portrait> {
    let featured = keys.iter().filter(|key| key.is_featured).count();
    let others = keys.len() - featured;
    let room = most.saturating_sub(featured).min(others);
    let mut met = 0;
    let is_kept = |key: &&Portrait| {
        met += usize::from(!key.is_featured);
        key.is_featured || met * room / others > (met - 1) * room / others
    };
    keys.into_iter().filter(is_kept).collect()
}

/// For a figure with a row for each key: those that the step is about and then the youngest, oldest first.
pub fn listed<'a>(keys: impl Iterator<Item = &'a Portrait>, most: usize) -> Vec<&'a Portrait> {
    let importance = |key: &Portrait| 2 * i64::from(key.is_featured) + i64::from(key.deadline.is_some());
    let mut keys = sorted(keys.collect(), &|key| [importance(key), key.born.0]);
    by_birth(keys.split_off(keys.len().saturating_sub(most)))
}

/// Lowest rank first. Keys of equal rank keep their order.
pub fn sorted<'a>(mut keys: Vec<&'a Portrait>, rank: &dyn Fn(&Portrait) -> [i64; 2]) -> Vec<&'a Portrait> {
    keys.sort_by_cached_key(|key| rank(key));
    keys
}

/// Oldest first.
pub fn by_birth(keys: Vec<&Portrait>) -> Vec<&Portrait> {
    sorted(keys, &|key| [key.born.0, key.key.bits() as i64])
}

/// The most valued first, and of equals the one used last.
pub fn by_worth<'a>(keys: Vec<&'a Portrait>, worth: &dyn Fn(&Portrait) -> i64) -> Vec<&'a Portrait> {
    sorted(keys, &|key| [-worth(key), -i64::from(key.recency)])
}

/// Says that the figure shows only some keys, if it does.
pub fn some_of(canvas: &Canvas, shown: usize, all: u64, at: Point, align: Align) -> Option<Mark> {
    let text = || canvas.say(message!("figure-some-keys", shown = shown, all = all));
    (all > shown as u64).then(|| canvas.label(Id::Part("some", 0), text(), at, Style::note(align)))
}

/// The command and its reply, along the foot.
pub fn exchange(scene: &mut Scene, frame: &Frame, canvas: &Canvas, is_answered: bool) {
    let y = canvas.height - 1.0 * canvas.em;
    scene.marks.extend(command(frame, canvas, point(0.0, y), Align::Start, 0.56 * canvas.width));
    if is_answered {
        scene.marks.extend(reply(frame, canvas, point(canvas.width, y), Align::End, 0.42 * canvas.width));
    }
}

/// The running command on a dark pill, no wider than `width`.
pub fn command(frame: &Frame, canvas: &Canvas, at: Point, align: Align, width: f32) -> Vec<Mark> {
    let Some(invocation) = &frame.invocation else { return Vec::new() };
    let text = canvas.fit(&invocation.command, width - 1.2 * canvas.em);
    // It is the cause of its beat, so it is there from the start.
    let at_once = |mark: Mark| mark.clone().coming_from(mark.place);
    canvas.pill("command", text, at, Style(Role::Ink, Face::Code, align)).map(at_once).into()
}

/// Its reply, likewise, once there is one.
pub fn reply(frame: &Frame, canvas: &Canvas, at: Point, align: Align, width: f32) -> Vec<Mark> {
    let Some(reply) = frame.invocation.as_ref().and_then(|invocation| invocation.reply.as_ref()) else {
        return Vec::new();
    };
    // An error is known by its first word.
    let (reply, role) = match reply.strip_prefix("(error) ") {
        Some(error) => (format!("(error) {}", error.split(' ').next().unwrap_or(error)), Role::Refused),
        None => (reply.clone(), Role::Well),
    };
    let room = width - 1.2 * canvas.em;
    let fits = canvas.measure(&format!("→ {reply}"), Face::Code) <= room;
    let reply = if fits { &reply } else { reply.trim_start_matches("(integer) ") };
    let text = canvas.fit(&format!("→ {reply}"), room);
    canvas.pill("reply", text, at, Style(role, Face::Code, align)).into()
}
