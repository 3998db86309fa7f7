//! Every key as a tile, in one order or another. A change of order makes them glide.

use keyfall_core::config::Ranking;
use keyfall_core::profile::table::{PLACES_A_BUCKET, Table};
use keyfall_core::{Cause, Millis};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Portrait, State};
use keyfall_words::{Message, id, message};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Rect, point};
use crate::scene::{Align, Face, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const MOST_TILES: usize = 300;
/// With more, the keys are still in their order, but the buckets are not drawn.
const MOST_BUCKETS: u32 = 192;
/// The same for buckets whose seven places are each drawn.
const MOST_WIDE_BUCKETS: u32 = 16;
/// In ems, the least for a name over a reading.
const CARD: (f32, f32) = (6.6, 3.1);

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Buckets,
    Age,
    Frequency,
    Deadline,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Arranged,
    Chosen,
    Fallen,
    Answered,
}

struct Arrangement<'a> {
    frame: &'a Frame,
    canvas: &'a Canvas<'a>,
    order: Order,
    keys: Vec<&'a Portrait>,
    victim: Option<&'a Portrait>,
}

pub fn draw(frame: &Frame, order: Order, canvas: &Canvas) -> Storyboard {
    let keys = frame.census.keys.iter().filter(|key| order != Order::Buckets || key.db == frame.dicts.db).collect();
    let is_lfu = frame.config.policy.is_lfu();
    let keys = match order {
        Order::Buckets => keys::sorted(keys, &|key| [key.bucket.into(), 0]),
        Order::Age => keys::by_worth(keys, &|key| key.recency.into()),
        Order::Frequency => keys::by_worth(keys, &|key| if is_lfu { key.counter.into() } else { key.uses.into() }),
        Order::Deadline => keys::sorted(keys, &|key| [-key.deadline.map_or(i64::MAX, |deadline| deadline.0), 0]),
    };
    let keys = keys::thinned(keys, MOST_TILES);
    let chosen = frame.choosing.as_ref().and_then(|choosing| choosing.victim);
    let victim = chosen.and_then(|victim| frame.census.find(victim.db, victim.key));
    let beats = [
        (Phase::Arranged, true, 650.0),
        (Phase::Chosen, victim.is_some(), 350.0),
        (Phase::Fallen, keys.iter().any(|key| keys::is_gone(key)), 500.0),
        (Phase::Answered, frame.invocation.as_ref().is_some_and(|invocation| invocation.reply.is_some()), 150.0),
    ];
    let episode = Episode::new("order", frame, order as u64);
    let arrangement = Arrangement { frame, canvas, order, keys, victim };
    Storyboard::of(episode, &beats, |phase| arrangement.scene(phase))
}

impl Arrangement<'_> {
    fn scene(&self, phase: Phase) -> Scene {
        let canvas = self.canvas;
        let em = canvas.em;
        let mut scene = canvas.blank();
        let area = canvas.band(1.6, 3.7);
        let title = canvas.say(self.title());
        scene.add(canvas.label(Id::Part("title", 0), title, point(area.x, 0.7 * em), Style::note(Align::Start)));
        let buckets = self.frame.dicts.buckets.iter().sum();
        let places = match self.order {
            Order::Buckets if self.has_places() && (1..=MOST_WIDE_BUCKETS).contains(&buckets) => {
                self.wide_buckets(&mut scene, area, buckets)
            }
            Order::Buckets if (1..=MOST_BUCKETS).contains(&buckets) => self.buckets(&mut scene, area, buckets),
            _ => self.cells(area, self.keys.len()),
        };
        for (key, place) in self.keys.iter().zip(places) {
            self.tile(&mut scene, key, place.inset(0.15 * em), phase);
        }
        let under = area.bottom() + 0.85 * em;
        if let Some(victim) = self.victim.filter(|_| phase >= Phase::Chosen) {
            let key = canvas.fit(&self.frame.name(victim.key), 9.0 * em);
            let text = canvas.say(message!("figure-evicts-key", policy = self.frame.config.policy.name(), key = key));
            let style = Style::news(Role::Victim, Align::End);
            scene.add(canvas.label(Id::Part("news", 0), text, point(area.right(), under), style));
        } else {
            let at = point(area.right(), under);
            let unknown = || {
                canvas.label(
                    Id::Part("unknown", 0),
                    canvas.say(message!("figure-unseen-order")),
                    at,
                    Style::note(Align::End),
                )
            };
            let all = if self.order == Order::Buckets { self.frame.dicts.keys.into() } else { self.frame.keys };
            let some = keys::some_of(canvas, self.keys.len(), all, at, Align::End);
            scene.marks.extend(some.or((self.order != Order::Buckets).then(unknown)));
        }
        keys::exchange(&mut scene, self.frame, canvas, phase == Phase::Answered);
        scene
    }

    fn title(&self) -> Message {
        match self.order {
            Order::Buckets if let [old, new @ (1..)] = self.frame.dicts.buckets => {
                message!("figure-order-rehash", old = old, new = new)
            }
            Order::Buckets => {
                let title = if self.has_places() { id!("figure-order-places") } else { id!("figure-order-buckets") };
                message!(title, buckets = self.frame.dicts.buckets.iter().sum::<u32>())
            }
            Order::Age => message!("figure-order-age"),
            Order::Frequency => message!("figure-order-frequency"),
            Order::Deadline => message!("figure-order-deadline"),
        }
    }

    /// Wide enough for words if so few fit, and otherwise about square.
    fn cells(&self, area: Rect, count: usize) -> Vec<Rect> {
        let em = self.canvas.em;
        let most_columns = (area.width / (CARD.0 * em)) as usize;
        let most_rows = (area.height / (CARD.1 * em)) as usize;
        if count > most_columns * most_rows {
            return area.cells(count, 3.0 * em).collect();
        }
        let columns = count.div_ceil(most_rows).max((area.width / (9.5 * em)) as usize).min(most_columns);
        let rows = count.div_ceil(columns).max((area.height / (5.0 * em)) as usize);
        (0..count).map(|index| area.row(index / columns, rows).column(index % columns, columns)).collect()
    }

    /// The keys of a chain share their bucket, one under another.
    fn buckets(&self, scene: &mut Scene, area: Rect, count: u32) -> Vec<Rect> {
        let cells: Vec<_> = area.cells(count as usize, 7.0 * self.canvas.em).map(|cell| cell.inset(1.5)).collect();
        for (index, &cell) in cells.iter().enumerate() {
            scene.add(Mark::tile(Id::Part("bucket", index), cell, Role::Well));
        }
        // A key that has gone may have stood in a table of another size.
        let cell_of = |key: &Portrait| key.bucket as usize % cells.len();
        let mut lengths = vec![0; cells.len()];
        let depths: Vec<_> = (self.keys.iter())
            .map(|key| {
                lengths[cell_of(key)] += 1;
                (cell_of(key), lengths[cell_of(key)] - 1)
            })
            .collect();
        depths.into_iter().map(|(cell, depth)| cells[cell].row(depth, lengths[cell].max(2))).collect()
    }

    fn has_places(&self) -> bool {
        self.frame.version.layout().table == Table::Buckets
    }

    /// Valkey's: a row of seven places. A full one ends in a link, and its child bucket lies under it.
    fn wide_buckets(&self, scene: &mut Scene, area: Rect, count: u32) -> Vec<Rect> {
        let em = self.canvas.em;
        let width = PLACES_A_BUCKET as usize;
        let chain = |bucket: u32| self.keys.iter().filter(move |key| key.bucket % count == bucket).count();
        let rows_of = |keys: usize| 1 + keys.saturating_sub(2) / (width - 1);
        let columns = if count > 4 { 2 } else { 1 };
        let rows_in =
            |column: u32| (column..count).step_by(columns).map(|bucket| rows_of(chain(bucket))).sum::<usize>();
        let height = (area.height / (0..columns as u32).map(rows_in).max().unwrap_or(1) as f32).min(4.0 * em);

        let mut tops = vec![area.y; columns];
        let mut places = vec![Vec::new(); count as usize];
        for (bucket, places) in places.iter_mut().enumerate() {
            let rows = rows_of(chain(bucket as u32));
            let column = area.column(bucket % columns, columns);
            let whole = Rect { y: tops[bucket % columns], height: height * rows as f32, ..column };
            tops[bucket % columns] = whole.bottom();
            let whole = whole.inset(0.3 * em);
            scene.add(Mark::tile(Id::Part("bucket", bucket), whole, Role::Well));
            for index in 0..rows * width {
                let place = whole.row(index / width, rows).column(index % width, width);
                let id = Id::Part("place", bucket * MOST_TILES + index);
                if index % width == width - 1 && index / width + 1 < rows {
                    let text = self.canvas.say(message!("figure-link"));
                    let fits = self.canvas.measure(&text, Face::Plain) <= place.width && place.height >= 1.2 * em;
                    scene.add(match fits {
                        true => self.canvas.label(id, text, place.centre(), Style::note(Align::Middle)),
                        false => Mark::dot(id, place.centre(), 0.6 * em, Role::Ink),
                    });
                } else {
                    if places.len() >= chain(bucket as u32) {
                        scene.add(Mark::tile(id, place.inset(0.15 * em), Role::Ghost));
                    }
                    places.push(place);
                }
            }
        }
        let mut free: Vec<_> = places.into_iter().map(Vec::into_iter).collect();
        self.keys.iter().filter_map(|key| free[(key.bucket % count) as usize].next()).collect()
    }

    fn reading(&self, key: &Portrait) -> Option<Message> {
        let policy = self.frame.config.policy;
        Some(match (self.order, key.deadline.map(|deadline| deadline - self.frame.now)) {
            (Order::Buckets, _) => return None,
            // The bits hold no idle time then.
            (Order::Age, _) if policy.is_lfu() => return None,
            (Order::Age, _) if key.is_shared => message!("figure-shared"),
            (Order::Age, _) => message!("figure-by-age", last = false, idle = key.idle),
            (Order::Frequency, _) if policy.ranking() == Some(Ranking::Lfu) => {
                message!("figure-counter", counter = key.counter)
            }
            (Order::Frequency, _) => message!("figure-used", uses = key.uses),
            (Order::Deadline, None) => message!("figure-no-ttl"),
            (Order::Deadline, Some(left)) if left < Millis(0) => message!("figure-expired"),
            (Order::Deadline, Some(left)) => message!("figure-by-deadline", last = false, left = left),
        })
    }

    fn tile(&self, scene: &mut Scene, key: &Portrait, place: Rect, phase: Phase) {
        let canvas = self.canvas;
        let em = canvas.em;
        if keys::is_gone(key) && phase >= Phase::Fallen {
            return scene.add(keys::ghost(key, place));
        }
        let is_victim =
            phase >= Phase::Chosen && (self.victim == Some(key) || key.state == State::Gone(Cause::Eviction));
        let of = |name| Id::Of(name, key.key, key.db as u64);
        let name = self.frame.name(key.key);
        let is_card = place.width >= (CARD.0 - 1.0) * em;
        let name = if is_card { canvas.fit(&name, place.width - 0.7 * em) } else { name };
        let lines = [(Some(name), Face::Code), (self.reading(key).map(|its| canvas.say(its)), Face::Plain)];
        let lines = lines.into_iter().filter_map(|(text, face)| Some((text?, face)));
        let fits = |(text, face): &(String, Face)| canvas.measure(text, *face) <= place.width;
        let lines: Vec<_> = lines.take_while(fits).take((place.height / (1.2 * em)) as usize).collect();
        let usual = if lines.is_empty() { Role::Alive } else { Role::Quiet };
        let mut tile = keys::mark(key, place, if is_victim { Role::Victim } else { keys::role(key, usual) });
        if !lines.is_empty() {
            tile.shape = Shape::Band(key.family);
        }
        scene.add(tile);
        if key.deadline.is_some() && !lines.is_empty() && self.order != Order::Deadline {
            let edge = Rect { width: 0.3 * em, ..place };
            scene.add(Mark::tile(of(keys::TIMED), edge, Role::Ink).falling(keys::is_gone(key)));
        }
        let block = Rect::centred(place.centre(), place.width, 1.2 * em * lines.len() as f32);
        for (index, (text, face)) in lines.iter().enumerate() {
            let style = Style(if is_victim { Role::Inverse } else { Role::Ink }, *face, Align::Middle);
            let at = block.row(index, lines.len()).centre();
            let label = canvas.label(of(["name", "reading"][index]), text.clone(), at, style);
            scene.add(label.falling(keys::is_gone(key)));
        }
        if keys::is_named(self.frame, key) {
            scene.add(Mark::tile(of("used"), place.inset(-1.5), Role::Ring));
        }
    }
}
