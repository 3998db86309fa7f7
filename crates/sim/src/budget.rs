//! How much a run or a file may take of the computer that Keyfall runs on. It has nothing to do with `maxmemory`.

use keyfall_core::Bytes;
use keyfall_words::{Message, message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Real bytes held at once: a run's keys, values, queues, files and reply, or a file once it is unpacked.
    pub bytes: Bytes,
    /// Keys held at once.
    pub keys: u64,
    /// The requests in a file of traffic.
    pub requests: usize,
    /// The keys that one eviction may draw, where `maxmemory-samples` is huge.
    pub draws: u64,
}

impl Budget {
    /// For stepping. The page holds several copies of a run, and visits every key to draw a frame.
    pub const PAGE: Budget = Budget { bytes: Bytes(512 << 20), keys: 2_000_000, requests: 20_000_000, draws: 500_000 };
    /// For a run that nobody steps through.
    pub const COMMAND_LINE: Budget =
        Budget { bytes: Bytes(1536 << 20), keys: 20_000_000, requests: 200_000_000, draws: u64::MAX };

    /// Returns what is left beside `held`.
    pub fn admit(self, held: Bytes) -> Result<Bytes, Message> {
        if held > self.bytes { Err(self.out_of_bytes()) } else { Ok(self.bytes - held) }
    }

    pub fn admit_keys(self, keys: u64) -> Result<(), Message> {
        if keys > self.keys { Err(message!("error-keys", keys = keys, most = self.keys)) } else { Ok(()) }
    }

    pub fn admit_file(self, bytes: u64) -> Result<(), Message> {
        self.admit(Bytes(bytes)).map(drop).map_err(|_| message!("file-over-limit", most = self.bytes))
    }

    pub(crate) fn out_of_bytes(self) -> Message {
        message!("error-budget", most = self.bytes)
    }
}
