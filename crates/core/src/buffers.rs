//! Replies that wait for a client which is not reading them.
//!
//! They count toward `maxmemory` like keys, so one such client can have every key evicted to make room for them.

use crate::profile::Version;
use crate::profile::layout::allocation;
use crate::store::Key;
use crate::units::Bytes;

/// `PROTO_REPLY_CHUNK_BYTES`: the least that a buffer grows by. A value of this size is worth pointing at.
pub const REPLY_CHUNK: Bytes = Bytes(16 << 10);
const BLOCK_HEADER: u64 = 16;
/// What the system takes from the server before a socket is full, as on Linux for a Unix socket.
const SOCKET_ROOM: Bytes = Bytes(208 << 10);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BufferStep {
    /// `maxmemory-clients` was passed, and the largest client goes with all that was waiting for it.
    Closed { held: Bytes, limit: Bytes },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reader {
    pub number: u32,
    /// It is sent a line for each command of every other client.
    pub is_monitor: bool,
    /// The copies that have yet to be sent, and the blocks that hold them.
    filled: Bytes,
    pub blocks: Bytes,
    socket_room: Bytes,
    /// The values that its replies point at, and what those replies come to.
    values: Vec<(usize, Key)>,
    pub shared: Bytes,
}

impl Reader {
    /// What it has not been sent.
    pub fn waiting(&self) -> Bytes {
        self.filled + self.shared
    }

    /// `_addReplyProtoToList`: what does not fit in the last block gets one of its own.
    pub(crate) fn copy(&mut self, reply: Bytes) {
        self.filled += reply;
        if self.filled > self.blocks {
            self.blocks += allocation((self.filled - self.blocks).max(REPLY_CHUNK).0 + BLOCK_HEADER);
        }
    }

    pub(crate) fn point_at(&mut self, db: usize, key: Key, reply: Bytes) {
        self.shared += reply;
        if !self.values.contains(&(db, key)) {
            self.values.push((db, key));
        }
    }

    /// `writeToClient`, for as long as the socket takes it.
    pub(crate) fn write(&mut self) {
        for waiting in [&mut self.filled, &mut self.shared] {
            let sent = self.socket_room.min(*waiting);
            self.socket_room -= sent;
            *waiting -= sent;
        }
        let spare = if self.filled == Bytes(0) { Bytes(0) } else { allocation(REPLY_CHUNK.0 + BLOCK_HEADER) };
        self.blocks = self.blocks.min(self.filled + spare);
        if self.shared == Bytes(0) {
            self.values.clear();
        }
    }

    /// What `maxmemory-clients` holds against it. Valkey counts a value that it only points at, and Redis does not.
    pub fn charge(&self, version: Version) -> Bytes {
        version.layout().client + self.blocks + if version.rules().is_valkey() { self.shared } else { Bytes(0) }
    }
}

/// The clients that have stopped reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readers {
    list: Vec<Reader>,
    opened: u32,
    /// Values whose keys have gone, and which live on until their replies are sent.
    orphans: Vec<(Vec<u32>, Bytes)>,
    memory: Bytes,
}

impl Readers {
    pub fn list(&self) -> &[Reader] {
        &self.list
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Their part of `used_memory`.
    #[inline]
    pub fn memory(&self) -> Bytes {
        self.memory
    }

    pub(crate) fn open(&mut self, version: Version) -> u32 {
        self.opened += 1;
        self.list.push(Reader {
            number: self.opened,
            is_monitor: false,
            filled: Bytes(0),
            blocks: Bytes(0),
            socket_room: SOCKET_ROOM,
            values: Vec::new(),
            shared: Bytes(0),
        });
        self.count(version);
        self.opened
    }

    pub(crate) fn get(&self, number: u32) -> Option<&Reader> {
        self.list.iter().find(|reader| reader.number == number)
    }

    pub(crate) fn change(&mut self, version: Version, change: impl FnMut(&mut Reader)) {
        self.list.iter_mut().for_each(change);
        self.count(version);
    }

    pub(crate) fn close(&mut self, version: Version, is_closed: impl Fn(u32) -> bool) {
        self.list.retain(|reader| !is_closed(reader.number));
        self.orphans.iter_mut().for_each(|(holders, _)| holders.retain(|&number| !is_closed(number)));
        self.orphans.retain(|(holders, _)| !holders.is_empty());
        self.count(version);
    }

    /// A key has let go of its value, which is freed unless a reply points at it.
    #[cold]
    pub(crate) fn adopt(&mut self, db: usize, key: Key, value: Bytes) {
        let mut holders = Vec::new();
        for reader in &mut self.list {
            if reader.values.extract_if(.., |held| *held == (db, key)).count() > 0 {
                holders.push(reader.number);
            }
        }
        if !holders.is_empty() {
            self.orphans.push((holders, value));
            self.memory += value;
        }
    }

    fn count(&mut self, version: Version) {
        let clients: Bytes = self.list.iter().map(|reader| version.layout().client + reader.blocks).sum();
        self.memory = clients + self.orphans.iter().map(|&(_, bytes)| bytes).sum();
    }
}
