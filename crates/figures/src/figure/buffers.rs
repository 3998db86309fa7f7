//! The room under `maxmemory`, shared by keys and by replies that nobody reads. As the replies pile up, keys fall out.

use keyfall_core::Bytes;
use keyfall_core::keyspace::Breakdown;
use keyfall_explain::Frame;
use keyfall_words::message;

use crate::canvas::Style;
use crate::geometry::{Rect, point, rect, share};
use crate::scene::{Align, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const COLUMNS: usize = 20;
const ROWS: usize = 6;
const CELLS: usize = COLUMNS * ROWS;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The replies have come in, and press on the keys that were there.
    Arrived,
    Chosen,
    Settled,
}

fn data(memory: Breakdown) -> Bytes {
    memory.tables + memory.live + memory.expired
}

pub fn draw(frame: &Frame, before: Option<&Frame>, canvas: &Canvas) -> Storyboard {
    let fuller = before.filter(|before| before.stats.evicted_keys < frame.stats.evicted_keys);
    let beats = [
        (Phase::Arrived, fuller.is_some(), 700.0),
        (Phase::Chosen, fuller.is_some(), 350.0),
        (Phase::Settled, true, 700.0),
    ];
    Storyboard::of(Episode::new("buffers", frame, 0), &beats, |phase| {
        scene(frame, fuller.filter(|_| phase != Phase::Settled).unwrap_or(frame), canvas, phase)
    })
}

/// The keys are those of `holding`, which is the frame before until the evicted ones have fallen.
fn scene(frame: &Frame, holding: &Frame, canvas: &Canvas, phase: Phase) -> Scene {
    let em = canvas.em;
    let mut scene = canvas.blank();
    let memory = frame.memory;
    let limit = frame.config.maxmemory;
    let room = limit.above(memory.server);
    let whole = room.max(data(memory) + memory.buffers).0 as f64;
    let cells = |bytes: Bytes| (share(bytes.0 as f64, whole) * CELLS as f32).round() as usize;

    let band = canvas.band(3.4, 3.2);
    let tank = Rect { width: band.width - if canvas.is_narrow() { 3.0 } else { 9.0 } * em, ..band };
    let place = |index: usize| tank.column(index / ROWS, COLUMNS).row(ROWS - 1 - index % ROWS, ROWS).inset(1.5);
    let client = Rect::centred(point((tank.right() + band.right()) / 2.0, tank.centre().y), 2.2 * em, 2.2 * em);

    // Keys fill from the left. Replies come out of them, and pile up at the client's side.
    let (key_cells, reply_cells) =
        (cells(data(holding.memory)), cells(memory.buffers).max(usize::from(memory.buffers > Bytes(0))));
    for index in 0..CELLS {
        scene.add(Mark::tile(Id::Part("room", index), place(index), Role::Well));
    }
    for index in 0..reply_cells {
        let reply = Mark::tile(Id::Part("reply-block", index), place(CELLS - 1 - index), Role::Look);
        scene.add(reply.coming_from(place(ROWS / 2)));
    }
    for index in 0..key_cells {
        let role = if phase == Phase::Chosen && index >= cells(data(memory)) { Role::Victim } else { Role::Alive };
        scene.add(Mark::tile(Id::Part("keys", index), place(index), role).falling(true));
    }

    let mut say = |name, message, at, style| scene.add(canvas.label(Id::Part(name, 0), canvas.say(message), at, style));
    let [top, second] = [0.7 * em, 2.1 * em];
    let [third, foot] = [tank.bottom() + 0.9 * em, tank.bottom() + 2.3 * em];
    let text = message!("figure-room", room = room, limited = limit > Bytes(0), over = memory.total() > limit);
    say("limit", text, point(tank.x, top), Style::news(Role::Refused, Align::Start));
    let text = message!("figure-keys-take", keys = holding.keys, bytes = data(holding.memory));
    say("key-total", text, point(tank.x, second), Style::news(Role::Alive, Align::Start));
    if !frame.readers.is_empty() {
        let text = message!("figure-replies-take", bytes = memory.buffers);
        say("reply-total", text, point(tank.right(), third), Style::news(Role::Look, Align::End));
    }
    if holding.stats.evicted_keys > 0 {
        let text = message!("figure-evicted-so-far", keys = holding.stats.evicted_keys);
        say("evicted", text, point(tank.x, foot), Style::news(Role::Victim, Align::Start));
    }
    let is_closed = frame.readers.is_empty() && frame.stats.evicted_clients > 0;
    if !frame.readers.is_empty() || is_closed {
        let role = if is_closed { Role::Refused } else { Role::Ink };
        let at = point(client.centre().x, if canvas.is_narrow() { foot } else { client.bottom() + em });
        say("client-name", message!("figure-client", closed = is_closed), at, Style::news(role, Align::Middle));
        scene.add(Mark::new(
            Id::Part("client", 0),
            Shape::Person,
            client,
            if is_closed { Role::Soft } else { Role::Look },
        ));
    }
    if limit > Bytes(0) {
        let width = tank.width * share(room.0 as f64, whole);
        let corners = rect(tank.x, tank.y, width, tank.height).inset(-1.0);
        let [left, right, top, bottom] = [corners.x, corners.right(), corners.y, corners.bottom()];
        let outline =
            [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)].map(|(x, y)| point(x, y));
        scene.add(Mark::curve(Id::Part("brim", 0), outline.into(), Role::Refused).dashed());
    }
    scene
}
