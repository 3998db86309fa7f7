//! Zipf-distributed ranks by rejection-inversion (Hörmann and Derflinger, 1996), with no table.
//!
//! `rand_distr` has this too, but takes its logarithms from the platform when any other crate asks for that, and then
//! a script would not give the same traffic everywhere.

use keyfall_core::Dice;
use libm::{exp, log, pow};
use rand::RngExt;

#[derive(Clone, Debug)]
pub struct Zipf {
    pub keys: u64,
    skew: f64,
    /// The area under the envelope, from which a point is drawn.
    area: (f64, f64),
    /// A point this near its rank is accepted without more work.
    squeeze: f64,
}

impl Zipf {
    pub fn new(keys: u64, skew: f64) -> Zipf {
        let mut zipf = Zipf { keys, skew, area: (0.0, 0.0), squeeze: 0.0 };
        zipf.area = (zipf.integral(1.5) - 1.0, zipf.integral(keys as f64 + 0.5));
        zipf.squeeze = 2.0 - zipf.inverse(zipf.integral(2.5) - pow(2.0, -skew));
        zipf
    }

    /// From 0, the most popular.
    pub fn draw(&self, dice: &mut Dice) -> u64 {
        loop {
            let area = self.area.1 + dice.random::<f64>() * (self.area.0 - self.area.1);
            let point = self.inverse(area);
            let rank = ((point + 0.5) as u64).clamp(1, self.keys);
            let at = rank as f64;
            if at - point <= self.squeeze || area >= self.integral(at + 0.5) - pow(at, -self.skew) {
                return rank - 1;
            }
        }
    }

    fn integral(&self, x: f64) -> f64 {
        let power = 1.0 - self.skew;
        if power.abs() < 1e-6 { log(x) } else { (pow(x, power) - 1.0) / power }
    }

    fn inverse(&self, area: f64) -> f64 {
        let power = 1.0 - self.skew;
        exp(if power.abs() < 1e-6 { area } else { log(area * power + 1.0) / power })
    }
}
