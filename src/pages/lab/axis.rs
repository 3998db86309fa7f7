//! A chart's axis, from zero and in round steps.

pub struct Axis {
    step: f64,
    steps: u32,
}

impl Axis {
    pub fn up_to(most: f64) -> Axis {
        let powers = std::iter::successors(Some(0.01), |power| Some(power * 10.0));
        let step = powers
            .flat_map(|power| [power, power * 2.0, power * 2.5, power * 5.0])
            .find(|step| step * 5.01 >= most)
            .unwrap_or(1.0);
        if most > 0.0 {
            Axis { step, steps: (most / step - 0.01).ceil().max(1.0) as u32 }
        } else {
            Axis { step: 1.0, steps: 1 }
        }
    }

    pub fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        from + (to - from) * value / (self.step * f64::from(self.steps))
    }

    pub fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|nth| f64::from(nth) * self.step)
    }
}
