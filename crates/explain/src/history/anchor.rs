//! A stop as a link or a saved document names it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Stop;
use crate::Cue;

/// A stop, as "the third eviction of line 9". If a later engine takes other steps, that still lands nearby.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub line: usize,
    /// Without one, it is the line's first stop.
    #[serde(serialize_with = "write_cue", deserialize_with = "read_cue")]
    pub cue: Option<Cue>,
    /// Counting from 0.
    pub nth: usize,
}

impl Anchor {
    pub fn of(stops: &[Stop], index: usize) -> Anchor {
        let Stop { position, cue, .. } = stops[index];
        let earlier = stops[..index].iter().rev().take_while(|stop| stop.position.line == position.line);
        Anchor { line: position.line, cue: Some(cue), nth: earlier.filter(|stop| stop.cue == cue).count() }
    }

    /// The stop that it names. With `or_nearby`, the line's last such stop will do, and failing that its first stop.
    pub fn find(&self, stops: &[Stop], or_nearby: bool) -> Option<usize> {
        let first = stops.partition_point(|stop| stop.position.line < self.line);
        let alike = || {
            (first..stops.len())
                .take_while(|&index| stops[index].position.line == self.line)
                .filter(|&index| Some(stops[index].cue) == self.cue)
        };
        alike().nth(self.nth).or_else(|| or_nearby.then(|| alike().last().unwrap_or(first.min(stops.len() - 1))))
    }
}

fn write_cue<S: Serializer>(cue: &Option<Cue>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(cue.map_or("", Cue::name))
}

/// A later release may have cues that this one lacks.
fn read_cue<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Cue>, D::Error> {
    String::deserialize(deserializer).map(|name| Cue::named(&name))
}
