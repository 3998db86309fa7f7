//! A session with its transport: step size, Play, and the marks on the timeline.

use keyfall_sim::history::{Grain, Mark, Pace};
use keyfall_sim::{Script, Session};

/// Each speed's name, and its milliseconds a step.
pub const SPEEDS: [(&str, u32); 5] = [("½×", 3600), ("1×", 1800), ("2×", 900), ("5×", 360), ("20×", 90)];
pub const BINS: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Step,
    Back,
    Restart,
    End,
    Jump(usize),
    RunTo(Mark),
    /// To the first step of a line.
    Walk(usize),
}

/// How many of each mark fall in one stretch of the timeline.
pub type Bin = [u32; Mark::ALL.len()];

pub struct Player {
    pub session: Session,
    pub grain: Grain,
    pub playing: bool,
    pub speed: usize,
    pub bins: Vec<Bin>,
    /// The script's revision and the count of stops that the bins were made for.
    binned: (u64, usize),
}

impl Player {
    pub fn new(script: Script) -> Player {
        Player {
            session: Session::new(script),
            grain: Grain::Decision,
            playing: false,
            speed: 1,
            bins: Vec::new(),
            binned: (0, 0),
        }
    }

    /// The session, with Play stopped: whatever the user does next should stay on screen.
    pub fn halt(&mut self) -> &mut Session {
        self.playing = false;
        &mut self.session
    }

    pub fn go(&mut self, step: Move) {
        let (grain, session) = (self.grain, self.halt());
        match step {
            Move::Step => session.step(grain),
            Move::Back => session.back(grain),
            Move::Restart => session.jump(0),
            Move::End => session.go_to_end(),
            Move::Jump(index) => session.jump(index),
            Move::RunTo(mark) => session.run_to(mark),
            Move::Walk(line) => session.walk(line),
        }
    }

    pub fn toggle_play(&mut self) {
        self.playing = !self.playing;
        match (self.playing, self.session.is_at_end()) {
            (true, true) => self.session.jump(0),
            (true, false) => self.beat(),
            (false, _) => {}
        }
    }

    pub fn beat(&mut self) {
        self.session.step(self.grain);
    }

    /// How long until Play's next step, if one is to come.
    pub fn beat_length(&self) -> Option<u32> {
        (self.playing && self.session.has_arrived()).then_some(SPEEDS[self.speed].1)
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        let more = self.session.work(pace);
        self.playing &= !(self.session.has_arrived() && self.session.is_at_end());
        let stops = self.session.stops();
        if self.binned != (self.session.revision(), stops.len()) {
            self.binned = (self.session.revision(), stops.len());
            self.bins = vec![Bin::default(); BINS];
            let last = stops.len().saturating_sub(1).max(1) as u64;
            for (index, mark) in stops.iter().zip(0_u64..).filter_map(|(stop, index)| Some((index, stop.mark?))) {
                self.bins[((index * (BINS as u64 - 1) + last / 2) / last) as usize][mark as usize] += 1;
            }
        }
        more
    }
}
