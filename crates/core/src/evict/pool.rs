//! The eviction pool: the 16 best candidates seen so far, kept from one eviction to the next.
//!
//! It holds names and scores, and is never told when a key is used or deleted. So it can name a key twice, name one
//! that is gone (a ghost), or evict a busy key on an old score.

use crate::store::Key;

/// `EVPOOL_SIZE`.
pub const PLACES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub db: usize,
    pub key: Key,
    /// The highest goes first.
    pub score: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Kept { place: usize, pushed_out: Option<Candidate> },
    Dropped,
}

/// Candidates in ascending order of score: the next victim is on the right.
#[derive(Clone, Debug, Default)]
pub struct Pool(Vec<Candidate>);

impl Pool {
    pub fn candidates(&self) -> &[Candidate] {
        &self.0
    }

    /// The second half of `evictionPoolPopulate`. A newcomer goes to the left of its equals, so of two equal scores
    /// the one offered first is evicted first.
    #[inline]
    pub fn offer(&mut self, candidate: Candidate) -> Offer {
        let lower = self.0.iter().take_while(|other| other.score < candidate.score).count();
        if self.0.len() < PLACES {
            self.0.insert(lower, candidate);
            return Offer::Kept { place: lower, pushed_out: None };
        }
        if lower == 0 {
            return Offer::Dropped;
        }
        let pushed_out = Some(self.0[0]);
        self.0.copy_within(1..lower, 0);
        self.0[lower - 1] = candidate;
        Offer::Kept { place: lower - 1, pushed_out }
    }

    pub fn take_best(&mut self) -> Option<Candidate> {
        self.0.pop()
    }
}
