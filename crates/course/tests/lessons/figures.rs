//! The figures at every step of the course, at every size.

use keyfall_course::lesson::Study;
use keyfall_figures::audit;
use keyfall_words::{Catalogue, Language};
use strum::VariantArray;

use crate::{parts, settle, texts};

#[test]
fn every_figure_can_be_read_at_every_step_in_both_languages() {
    let catalogues: Vec<_> = Language::VARIANTS.iter().map(|&language| Catalogue::new(language)).collect();
    let mut faults = String::new();
    for name in texts() {
        for mut study in parts(&name, Language::English).into_iter().map(Study::new) {
            loop {
                settle(&mut study);
                for fault in catalogues.iter().flat_map(|words| audit::faults(study.session().frame().unwrap(), words))
                {
                    faults += &format!("{name} {:?}: {fault}\n", study.place());
                }
                if study.is_at_end() {
                    break;
                }
                study.step();
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}
