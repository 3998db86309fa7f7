//! The app, Redis and the database. Requests flow in, hits come back, and misses pile up at the database.

mod cache;
mod gauges;
mod layout;

use cache::Cache;
use keyfall_core::{Cause, Nanos};
use keyfall_explain::Frame;
use keyfall_explain::frame::{Flow, State};
use keyfall_explain::live::{FALL, Moment};
use keyfall_sim::app::{Leg, News};
use keyfall_words::{Message, message};
use layout::{Layout, Spot};

use super::keys;
use crate::canvas::Style;
use crate::geometry::{Point, Rect, point, share};
use crate::scene::{Align, Id, Mark, Role, Shape};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard, motion};

/// Names a key that has gone, by its place among the falls of its moment.
pub const FALLING: &str = "falling";
/// How long a dot takes along its lane, and a new key to drop into its place. In truth both take no time.
const TRAVEL: Nanos = Nanos::from_millis(650);
const DROP: Nanos = Nanos::from_millis(220);
const MOST_SEEN_FALLING: usize = 16;
const MOST_DISKS: u32 = 5;
/// The queue is drawn as ranks that widen to this many, and there are this many at most.
const WIDEST_RANK: u64 = 5;
const MOST_RANKS: u64 = 9;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    /// The command has come to Redis.
    Sent,
    Answered,
}

struct Shop<'a> {
    frame: &'a Frame,
    flow: &'a Flow,
    canvas: &'a Canvas<'a>,
    layout: &'a Layout,
    cache: Cache<'a>,
    now: Nanos,
}

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::new("app", frame, 0);
    let Some(flow) = &frame.flow else { return Storyboard::blank(episode, canvas) };
    let layout = Layout::new(canvas, 2.1);
    let shop = Shop::new(frame, flow, canvas, &layout, flow.now);
    let is_answered = frame.invocation.as_ref().is_some_and(|invocation| invocation.reply.is_some());
    let beats = [(Phase::Sent, true, 450.0), (Phase::Answered, is_answered || frame.step.is_some(), 550.0)];
    Storyboard::of(episode, &beats, |phase| shop.step(phase))
}

/// The same as it runs by itself. `now` is at the moment, or a little before it.
pub fn running(moment: &Moment, now: Nanos, canvas: &Canvas) -> Scene {
    let frame = &moment.frame;
    let Some(flow) = &frame.flow else { return canvas.blank() };
    let layout = Layout::new(canvas, 0.0);
    let shop = Shop::new(frame, flow, canvas, &layout, now);
    let cache = &shop.cache;
    let mut scene = shop.backdrop();
    gauges::draw(&mut scene, canvas, flow, layout.gauges, now, false);
    let falling = moment.falls.iter().enumerate().map(|(index, fall)| {
        let mut tile = Mark { id: Id::Part(FALLING, index), ..cache.tile(&fall.key, fall.key.record, now) };
        if fall.key.state == State::Gone(Cause::Eviction) && fall.at <= now && tile.role == Role::Alive {
            tile.role = Role::Victim;
        }
        motion::fall(&tile, share((now - fall.at).0 as f64, FALL.0 as f64), layout.tank.bottom() + 1.2 * canvas.em)
    });
    // Keys that nobody read fall behind the rest. A crowd of them is seen only as it comes out through the floor.
    let (mut unread, read): (Vec<_>, Vec<_>) = falling.partition(|tile| tile.role == Role::Quiet);
    if unread.len() > MOST_SEEN_FALLING {
        let is_yet_to_fall = |tile: &Mark| tile.turn == 0.0;
        unread.retain(|tile| is_yet_to_fall(tile) || tile.place.bottom() > layout.tank.bottom());
    }
    scene.marks.extend(unread);
    for &(key, place) in &cache.keys {
        let mut tile = cache.tile(key, place, now);
        let arrived = share((now.millis() - key.born).0 as f64, DROP.millis().0 as f64);
        tile.opacity = arrived;
        tile.place.y -= (1.0 - arrived).powi(2) * tile.place.height;
        cache.add_key(&mut scene, key, tile, now);
    }
    shop.traffic(&mut scene);
    scene.marks.extend(read);
    scene
}

impl<'a> Shop<'a> {
    fn new(frame: &'a Frame, flow: &'a Flow, canvas: &'a Canvas<'a>, layout: &'a Layout, now: Nanos) -> Shop<'a> {
        Shop { frame, flow, canvas, layout, cache: Cache::new(frame, canvas, layout.tank), now }
    }

    fn say(&self, scene: &mut Scene, name: &'static str, text: Message, (at, align): Spot, role: Role) {
        let style = if role == Role::Soft { Style::note(align) } else { Style::news(role, align) };
        scene.add(self.canvas.label(Id::Part(name, 0), self.canvas.say(text), at, style));
    }

    fn step(&self, phase: Phase) -> Scene {
        let frame = self.frame;
        let mut scene = self.backdrop();
        gauges::draw(&mut scene, self.canvas, self.flow, self.layout.gauges, self.now, true);
        let is_new = frame.invocation.as_ref().is_some_and(|invocation| invocation.has_created);
        for &(key, place) in &self.cache.keys {
            let tile = self.cache.tile(key, place, frame.instant);
            let is_named = keys::is_named(frame, key);
            let ring = Mark::tile(Id::Part("named", 0), tile.place.inset(-2.0), Role::Ring);
            match phase {
                Phase::Sent if is_named && is_new => continue,
                Phase::Answered if keys::is_gone(key) => scene.marks.insert(0, keys::ghost(key, tile.place)),
                Phase::Sent | Phase::Answered => self.cache.add_key(&mut scene, key, tile, frame.instant),
            }
            scene.marks.extend(is_named.then_some(ring));
        }
        self.traffic(&mut scene);
        self.token(&mut scene, phase);
        keys::exchange(&mut scene, frame, self.canvas, phase == Phase::Answered);
        if frame.invocation.is_none() {
            let database = self.flow.database;
            let connections = database.connections.unwrap_or(0);
            let text = message!("figure-capacity", latency = database.latency, connections = connections);
            let foot = point(self.canvas.width, self.canvas.height - self.canvas.em);
            self.say(&mut scene, "capacity", text, (foot, Align::End), Role::Soft);
        }
        scene
    }

    /// The request that the step is about, as a large dot.
    fn token(&self, scene: &mut Scene, phase: Phase) {
        let Some(news) = self.flow.news else { return };
        let (leg, role) = match (phase, news) {
            (_, News::Stored { .. }) => (Leg::Refill, Role::Look),
            (Phase::Answered, News::Queried { .. }) => (Leg::Query, Role::Refused),
            (Phase::Answered, News::Served { .. }) => (Leg::Hit, Role::Alive),
            (Phase::Answered, News::ServedStale) => (Leg::Hit, Role::Stale),
            (Phase::Answered, News::LockedOut | News::Rejected { .. }) => (Leg::Hit, Role::Look),
            _ => (Leg::Request, Role::Look),
        };
        let size = 1.25 * self.canvas.em;
        let way: Vec<_> = self.layout.lane(leg).points().map(|at| Rect::centred(at, size, size)).collect();
        let id = Id::Part("token", self.frame.position.event as usize);
        scene.add(Mark::new(id, Shape::Dot, way[way.len() - 1], role).coming_from(way[0]).passing(way));
    }

    fn backdrop(&self) -> Scene {
        let Shop { layout, canvas, flow, .. } = *self;
        let mut scene = canvas.blank();
        for leg in [Leg::Request, Leg::Hit, Leg::Query, Leg::Refill] {
            scene.add(Mark::curve(Id::Part("lane", leg as usize), layout.lane(leg).points().collect(), Role::Lane));
        }
        self.people(&mut scene);
        self.cache.walls(&mut scene);
        self.database(&mut scene);

        let config = &self.frame.config;
        let redis = message!("figure-cache", limited = config.maxmemory.0 > 0, policy = config.policy.name());
        self.say(&mut scene, "app-title", message!("figure-app"), layout.app_title, Role::Ink);
        self.say(&mut scene, "redis-title", redis, layout.redis_title, Role::Ink);
        self.say(&mut scene, "database-title", message!("figure-database"), layout.database_title, Role::Ink);
        if flow.queue > 0 {
            self.say(
                &mut scene,
                "waiting",
                message!("figure-queue", count = flow.queue),
                layout.waiting,
                Role::Refused,
            );
        } else if flow.sleepers > 0 {
            let text = message!("figure-sleepers", count = flow.sleepers);
            self.say(&mut scene, "sleeping", text, layout.sleeping, Role::Look);
        } else if flow.database.connections.is_none() && flow.busy > 1 {
            self.say(
                &mut scene,
                "waiting",
                message!("figure-at-once", count = flow.busy),
                layout.waiting,
                Role::Refused,
            );
        }
        if !canvas.is_narrow() {
            self.lane_names(&mut scene);
        }
        scene
    }

    fn lane_names(&self, scene: &mut Scene) {
        let em = self.canvas.em;
        let beside = |leg, along: f32, down: f32| {
            let at = self.layout.lane(leg).at(along);
            (point(at.x, at.y + down * em), Align::Middle)
        };
        self.say(scene, "requests", message!("figure-requests"), beside(Leg::Request, 0.38, -1.9), Role::Soft);
        self.say(scene, "hits", message!("figure-lane-hits"), beside(Leg::Hit, 0.5, 1.7), Role::Alive);
        self.say(scene, "misses", message!("figure-misses"), beside(Leg::Query, 0.22, -1.35), Role::Refused);
        self.say(scene, "refills", message!("figure-refills"), beside(Leg::Refill, 0.75, 1.35), Role::Soft);
    }

    /// One turns red for each user who is in the queue, and blue for each who waits for a lock.
    fn people(&self, scene: &mut Scene) {
        let area = self.layout.people;
        let [columns, rows] = if self.canvas.is_narrow() { [4, 1] } else { [3, 4] };
        for index in 0..columns * rows {
            let cell = area.row(index / columns, rows).column(index % columns, columns);
            let size = (0.78 * cell.width).min(0.62 * cell.height);
            let role = match index as u64 {
                index if index < self.flow.queue => Role::Refused,
                index if index < self.flow.queue + self.flow.sleepers => Role::Look,
                _ => Role::Soft,
            };
            scene.add(Mark::new(
                Id::Part("person", index),
                Shape::Person,
                Rect::centred(cell.centre(), size, 1.2 * size),
                role,
            ));
        }
    }

    /// A disk for each connection, or for each share of many, which is lit while it works.
    fn database(&self, scene: &mut Scene) {
        let flow = self.flow;
        let connections = flow.database.connections.unwrap_or(MOST_DISKS);
        let disks = connections.min(MOST_DISKS) as usize;
        let lit = (flow.busy * disks as u64).div_ceil(connections.into()) as usize;
        for index in 0..disks {
            let role = match index < lit {
                true if flow.queue > 0 || lit > disks => Role::Refused,
                true => Role::Look,
                false => Role::Soft,
            };
            let place = self.layout.database.row(disks - 1 - index, disks);
            scene.add(Mark::new(Id::Part("disk", index), Shape::Disk, place, role));
        }
    }

    /// The dots on the lanes, and the queue.
    fn traffic(&self, scene: &mut Scene) {
        let size = 0.55 * self.canvas.em;
        // Of trips that would run together on a short lane, the first in each stretch of time stands for the rest.
        let mut latest = [None; 4];
        for trip in &self.flow.trips {
            let lane = self.layout.lane(trip.leg);
            let stretch = trip.at.0 / (TRAVEL.0 as f32 * size / lane.length()) as i64;
            let is_first = latest[trip.leg as usize].replace(stretch) != Some(stretch);
            if !is_first || !(self.now - TRAVEL..self.now).contains(&trip.at) {
                continue;
            }
            let at = lane.at(share((self.now - trip.at).0 as f64, TRAVEL.0 as f64));
            let (shape, role) = match trip.leg {
                Leg::Query => (Shape::Dot, Role::Refused),
                Leg::Request | Leg::Hit | Leg::Refill => {
                    (Shape::Bead(self.frame.census.family_of(&trip.name)), Role::Alive)
                }
            };
            let id =
                Id::Part(["asking", "hitting", "missing", "refilling"][trip.leg as usize], trip.at.micros() as usize);
            scene.add(Mark::new(id, shape, Rect::centred(at, size, size), role));
        }
        for (index, at) in self.queue().enumerate() {
            scene.add(Mark::dot(Id::Part("queued", index), at, 1.15 * size, Role::Refused));
        }
    }

    /// A crowd that widens behind its head.
    fn queue(&self) -> impl Iterator<Item = Point> {
        let (head, back) = self.layout.queue;
        let gap = 0.72 * self.canvas.em;
        let ranks = (0..MOST_RANKS).flat_map(|rank| {
            let width = (rank + 1).min(WIDEST_RANK);
            (0..width).map(move |file| (rank as f32, file as f32 - (width - 1) as f32 / 2.0))
        });
        let places = ranks.map(move |(rank, file)| {
            point(head.x + gap * (back.x * rank + back.y * file), head.y + gap * (back.y * rank + back.x * file))
        });
        places.take(self.flow.queue as usize).filter(move |at| at.y > gap)
    }
}
