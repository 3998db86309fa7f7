//! The replication backlog: the end of the stream, kept so that a replica which loses its link can catch up.
//!
//! Both ends of the link have one, and it counts against `maxmemory` like any key.

use crate::config::Config;
use crate::profile::Version;
use crate::units::Bytes;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Backlog {
    filled: Bytes,
}

impl Backlog {
    pub fn extend(&mut self, bytes: Bytes, config: &Config) {
        self.filled = (self.filled + bytes).min(config.backlog_size);
    }

    #[cold]
    pub fn memory(self, config: &Config, version: Version) -> Bytes {
        if version.rules().backlog_grows {
            Bytes(self.filled.0.next_multiple_of(version.layout().backlog_block.0)).min(config.backlog_size)
        } else {
            config.backlog_size
        }
    }
}
