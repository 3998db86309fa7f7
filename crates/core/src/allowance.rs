//! What the simulation itself spends, in real bytes on the computer that runs it. Redis has no such code.
//!
//! A generated value of 16 MB takes no real room until it is edited or read, so `used_memory` says nothing of this.

use crate::reply::Reply;
use crate::units::Bytes;

/// What a vector of bytes takes besides them: its own three words, and the allocator's rounding.
pub(crate) const VECTOR: u64 = 48;
/// No policy gains from a larger sample, and Redis refuses one from 7.4 on.
pub const USUAL_SAMPLE: u32 = 64;

pub fn real_bytes(args: &[Vec<u8>]) -> Bytes {
    Bytes(args.iter().map(|arg| VECTOR + arg.len() as u64).sum())
}

/// How far one event may go. The driver renews it, and ends the run once it is overrun.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub bytes: Bytes,
    /// The keys that one eviction may draw in samples of more than the usual size.
    pub draws: u64,
    pub overrun: Option<Overrun>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overrun {
    Bytes,
    Draws,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance { bytes: Bytes(u64::MAX), draws: u64::MAX, overrun: None }
    }
}

impl Allowance {
    pub(crate) fn spend(&mut self, bytes: Bytes) -> Result<(), Reply> {
        self.bytes.0 = self.bytes.0.checked_sub(bytes.0).ok_or_else(Reply::over_budget)?;
        Ok(())
    }

    /// Fails before the work if a reply of so many short items would not fit.
    pub(crate) fn afford_items(mut self, count: usize) -> Result<(), Reply> {
        self.spend(Bytes(VECTOR).times(count as u64))
    }

    /// Builds a reply item by item, and gives up as soon as it no longer fits.
    pub(crate) fn array(mut self, items: impl Iterator<Item = Reply>) -> Result<Reply, Reply> {
        let items = items.map(|item| self.spend(item.real_bytes()).map(|()| item));
        items.collect::<Result<_, _>>().map(Reply::Array)
    }
}

impl Reply {
    pub(crate) fn real_bytes(&self) -> Bytes {
        let contents = match self {
            Reply::Status(text) | Reply::Error(text) | Reply::Text(text) => Bytes(text.len() as u64),
            Reply::Bulk(bytes) => Bytes(bytes.len() as u64),
            Reply::Integer(_) | Reply::Nil => Bytes(0),
            Reply::Array(items) => items.iter().map(Reply::real_bytes).sum(),
        };
        Bytes(VECTOR) + contents
    }
}
