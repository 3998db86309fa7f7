//! A step as beats, in the engine's order: cause first, and then effect.

use keyfall_explain::Frame;

use crate::{Canvas, Motion, Scene};

const SHORTEST_STEP: f32 = 600.0;
const LONGEST_STEP: f32 = 1500.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Storyboard {
    episode: Episode,
    /// Each scene, with the milliseconds that it takes to reach it. There is at least one.
    beats: Vec<(Scene, f32)>,
}

/// Frames of one episode, such as a round of the sweep, tell the same story, each a little further than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Episode {
    figure: &'static str,
    event: (usize, u64),
    number: u64,
}

impl Episode {
    /// For a figure that tells its story once, and after that only follows the keys.
    pub fn endless(figure: &'static str) -> Episode {
        Episode { figure, event: (0, 0), number: 0 }
    }
    /// `number` tells apart the episodes of one event.
    pub fn new(figure: &'static str, frame: &Frame, number: u64) -> Episode {
        Episode { figure, event: frame.position.event(), number }
    }
}

impl Storyboard {
    /// `beats` has each phase of a story, whether the frame has been through it, and its length.
    pub(crate) fn of<Phase: Copy>(
        episode: Episode,
        beats: &[(Phase, bool, f32)],
        draw: impl Fn(Phase) -> Scene,
    ) -> Storyboard {
        let reached = beats.iter().filter(|(_, is_reached, _)| *is_reached);
        Storyboard { episode, beats: reached.map(|&(phase, _, millis)| (draw(phase), millis)).collect() }
    }

    /// For a frame that has nothing for the figure to show.
    pub(crate) fn blank(episode: Episode, canvas: &Canvas) -> Storyboard {
        Storyboard { episode, beats: vec![(canvas.blank(), SHORTEST_STEP)] }
    }

    /// Before there is any frame.
    pub(crate) fn empty(canvas: &Canvas) -> Storyboard {
        Storyboard::blank(Episode::endless(""), canvas)
    }

    pub(crate) fn still_mut(&mut self) -> &mut Scene {
        &mut self.beats.last_mut().expect("every figure has a first beat").0
    }

    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.beats.iter().map(|(scene, _)| scene)
    }

    /// Where the motion ends. It is all that print and reduced motion show.
    pub fn still(&self) -> &Scene {
        self.scenes().last().expect("every figure has a first beat")
    }

    /// The way here from the step before, less the beats that were shown there.
    pub fn motion_from(&self, before: &Storyboard) -> Motion {
        let shown = if before.episode == self.episode { before.beats.len().min(self.beats.len() - 1) } else { 0 };
        let beats = &self.beats[shown..];
        let starts = std::iter::once(before.still()).chain(beats.iter().map(|(scene, _)| scene));
        let tweens = starts.zip(beats).map(|(from, (to, millis))| Motion::tween(from.clone(), to.clone(), *millis));
        let motion = tweens.reduce(Motion::then).expect("the last beat is never left out");
        let millis = motion.millis.clamp(SHORTEST_STEP, LONGEST_STEP);
        motion.lasting(millis)
    }
}
