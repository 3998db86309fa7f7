//! The difference between two texts, as one stretch that is replaced.

use serde::{Deserialize, Serialize};

/// Places and lengths are in bytes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change {
    start: usize,
    erased: usize,
    inserted: String,
}

impl Change {
    pub fn between(old: &str, new: &str) -> Change {
        let same = |pair: &(u8, u8)| pair.0 == pair.1;
        let start = new.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let old = &old[start..];
        let new = &new[start..];
        let tail = old.bytes().rev().zip(new.bytes().rev()).take_while(same).count();
        let end = new.ceil_char_boundary(new.len() - tail);
        Change { start, erased: old.len() - (new.len() - end), inserted: new[..end].to_owned() }
    }

    /// `None` if it does not fit the text, as may be so in a damaged document.
    pub fn apply(&self, text: &mut String) -> Option<()> {
        let stretch = self.start..self.start.checked_add(self.erased)?;
        text.get(stretch.clone())?;
        text.replace_range(stretch, &self.inserted);
        Some(())
    }

    pub fn only_adds(&self) -> bool {
        self.erased == 0
    }

    pub fn only_adds_space(&self) -> bool {
        self.only_adds() && self.inserted.trim().is_empty()
    }

    /// Takes in the next change, if no text would be lost by that: it goes on typing, or goes on deleting.
    pub fn absorb(&mut self, next: &Change) -> bool {
        if next.only_adds() && (self.start..=self.start + self.inserted.len()).contains(&next.start) {
            self.inserted.insert_str(next.start - self.start, &next.inserted);
            return true;
        }
        let both_delete = self.inserted.is_empty() && next.inserted.is_empty();
        if both_delete && (next.start..=next.start + next.erased).contains(&self.start) {
            self.start = next.start;
            self.erased += next.erased;
            return true;
        }
        false
    }
}
