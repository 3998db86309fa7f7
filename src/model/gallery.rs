//! A thumbnail for each lesson. Each comes from a run of its own, which is played once the page has nothing else to do.

use std::rc::Rc;

use keyfall_course::demo::Demo;
use keyfall_explain::Frame;
use keyfall_explain::history::Pace;
use keyfall_figures::Figure;

use super::{COVERS, Cover};

#[derive(Clone)]
pub struct Still {
    pub figure: Figure,
    pub frame: Rc<Frame>,
}

impl PartialEq for Still {
    fn eq(&self, other: &Still) -> bool {
        self.figure == other.figure && Rc::ptr_eq(&self.frame, &other.frame)
    }
}

#[derive(Default)]
pub struct Gallery {
    stills: Vec<Still>,
    under_way: Option<Box<Demo>>,
}

impl Gallery {
    pub fn get(&self, figure: Figure) -> Option<&Still> {
        self.stills.iter().find(|still| still.figure == figure)
    }

    /// Returns whether any is still to be made.
    pub fn work(&mut self, pace: Pace) -> bool {
        while let Some(figure) = COVERS.iter().map(Cover::figure).find(|&figure| self.get(figure).is_none()) {
            let mut demo = self.under_way.take().unwrap_or_else(|| Box::new(Demo::new(figure)));
            if demo.pose(pace) {
                self.under_way = Some(demo);
                return true;
            }
            self.stills.push(Still { figure, frame: demo.session.frame().expect("its run has ended").clone() });
        }
        false
    }
}
