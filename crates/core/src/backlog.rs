//! The replication backlog: the end of the stream, kept so that a replica which loses its link can catch up.
//!
//! Both ends of the link have one, and it counts against `maxmemory` like any key.

use crate::journal::Write;
use crate::{Bytes, Server};

pub const SMALLEST: Bytes = Bytes(16 << 10);
/// A block is asked for with room for 16 kB and its header, and the allocator rounds that up.
const BLOCK: Bytes = Bytes(20 << 10);

impl Server {
    /// A replica attaches, or this server has become one.
    pub(crate) fn start_backlog(&mut self) {
        self.backlog.get_or_insert_default();
    }

    pub(crate) fn extend_backlog(&mut self, write: &Write) {
        if let Some(filled) = &mut self.backlog {
            *filled = (*filled + write.size(&self.names)).min(self.config.backlog_size);
        }
    }

    #[inline]
    pub fn backlog_memory(&self) -> Bytes {
        match self.backlog {
            None => Bytes(0),
            Some(filled) if self.rules().backlog_grows => {
                Bytes(filled.0.next_multiple_of(BLOCK.0)).min(self.config.backlog_size)
            }
            Some(_) => self.config.backlog_size,
        }
    }
}
