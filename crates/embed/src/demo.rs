//! A figure that moves when one of its buttons is pressed.

use std::collections::VecDeque;
use std::rc::Rc;

use keyfall_course::demo::{Demo, Dial};
use keyfall_course::link::{Link, Stage, View};
use keyfall_explain::frame::KeyName;
use keyfall_explain::history::Pace;
use keyfall_explain::{Direction, Frame, Passage};
use keyfall_figures::{Canvas, Figure, Motion, Point, Scene, play};
use keyfall_words::Message;

use crate::Exhibit;

pub struct Demonstration {
    pub demo: Demo,
    /// Presses that wait for the engine.
    presses: VecDeque<usize>,
    /// What is being played, and the figures of its two ends.
    passage: Option<(Rc<Passage>, [Figure; 2])>,
    /// The session's latest, which has been taken up.
    filmed: Option<Rc<Passage>>,
    /// For the size that was last asked for.
    drawn: Option<((f32, f32), Scene, Motion)>,
    elapsed: f32,
    is_working: bool,
}

impl Demonstration {
    pub fn new(name: &str, is_posed: bool) -> Option<Demonstration> {
        let demo = Demo::named(name)?;
        let presses = std::iter::repeat_n(0, if is_posed { demo.presses_to_pose() } else { 0 }).collect();
        Some(Demonstration { demo, presses, passage: None, filmed: None, drawn: None, elapsed: 0.0, is_working: true })
    }

    fn show(&mut self, passage: Rc<Passage>) {
        let figure = Figure::for_frame(Some(self.demo.figure), &passage.to);
        let before = self.passage.as_ref().map_or(figure, |(_, [_, last])| *last);
        // The page has been showing where the first ends, so that is not played.
        let is_still = self.passage.is_none() || passage.direction == Direction::Still;
        self.elapsed = if is_still { f32::INFINITY } else { 0.0 };
        self.passage = Some((passage, [before, figure]));
        self.drawn = None;
    }

    fn turn(&mut self, value: &str) {
        match (self.demo.dial, &self.passage) {
            (Some(Dial::Order), Some((passage, _))) => {
                self.demo.figure = value.parse().unwrap_or(self.demo.figure);
                self.show(Rc::new(Passage::between(Some(passage.to.clone()), passage.to.clone())));
            }
            _ => self.demo.turn(value),
        }
    }
}

impl Exhibit for Demonstration {
    fn act(&mut self, control: &str, value: &str) {
        match control {
            "press" => self.presses.extend(value.parse::<usize>()),
            "dial" => self.turn(value),
            "restart" => self.demo.restart(),
            "replay" => self.elapsed = 0.0,
            _ => {}
        }
    }

    fn advance(&mut self, millis: f32, pace: Pace) -> bool {
        self.elapsed += millis;
        self.is_working = loop {
            let session = &mut self.demo.session;
            if session.work(pace) || session.film(0, pace) {
                break true;
            }
            match self.presses.pop_front() {
                Some(button) => self.demo.press(button),
                None => break false,
            }
        };
        let latest = self.demo.session.passage().filter(|_| !self.is_working).cloned();
        if let Some(passage) = latest.filter(|latest| self.filmed.as_ref().is_none_or(|old| !Rc::ptr_eq(old, latest))) {
            self.filmed = Some(passage.clone());
            self.show(passage);
            // With reduced motion, any time at all is past its end.
            self.elapsed += if millis.is_infinite() { millis } else { 0.0 };
        }
        self.is_working || self.drawn.as_ref().is_none_or(|(_, _, motion)| self.elapsed < motion.millis)
    }

    fn frame(&self) -> Option<&Frame> {
        self.passage.as_ref().map(|(passage, _)| &*passage.to)
    }

    fn scene(&mut self, canvas: &Canvas) -> Scene {
        let Some((passage, figures)) = &self.passage else { return Scene::default() };
        let size = (canvas.width, canvas.height);
        self.drawn.take_if(|(drawn_at, ..)| *drawn_at != size);
        let (_, still, motion) = self.drawn.get_or_insert_with(|| {
            let (still, motion) = play(passage, *figures, canvas);
            (size, still, motion)
        });
        if self.elapsed < motion.millis { motion.at(self.elapsed) } else { still.clone() }
    }

    fn caption(&self) -> Option<Message> {
        self.frame().map(|frame| frame.caption.clone())
    }

    fn state(&self) -> String {
        if self.is_working { "busy".to_owned() } else { String::new() }
    }

    fn link(&self, scene: &Scene, point: Option<Point>) -> Option<Link> {
        let frame = self.frame()?;
        let follow = match point {
            Some(point) => scene.key_at(point, 0.0)?.subject,
            None => None,
        };
        let follow = follow.map(|(db, key)| KeyName { db, name: frame.names.spell(key).into() });
        let view = View { follow, stage: Stage { figure: Some(self.demo.figure) }, ..View::default() };
        let session = &self.demo.session;
        Some(Link { script: session.script().text(), at: session.anchor(), view, ..Link::default() })
    }
}
