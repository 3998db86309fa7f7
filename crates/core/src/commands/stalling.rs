//! Clients that send commands and read no replies.

use super::{CommandId, resolve};
use crate::buffers::REPLY_CHUNK;
use crate::evict::{Evicting, clients};
use crate::keyspace::Source;
use crate::reply::Reply;
use crate::server::{Observer, Server, Unobserved};
use crate::units::Bytes;

impl Server {
    /// A new client sends one command `count` times in a pipeline, which the server works through before it writes
    /// anything back. MONITOR asks for a line about each command of any other client.
    pub fn stall(&mut self, args: &[Vec<u8>], count: u32, observer: &mut dyn Observer) {
        let (version, db) = (self.version, self.selected());
        let client = self.observed(observer).readers.open(version);
        let is_monitor = matches!(args, [name] if name.eq_ignore_ascii_case(b"monitor"));
        self.on_new_connection(db, |server| {
            for _ in 0..if is_monitor { 0 } else { count } {
                let reply = server.execute(args, observer);
                if !server.hold_reply(client, args, &reply, observer) {
                    break;
                }
            }
        });

        let server = &mut self.observed(observer);
        server.readers.change(version, |reader| {
            reader.is_monitor |= is_monitor && reader.number == client;
            reader.write();
        });
    }

    /// `addReply`. Returns whether the client is still there.
    fn hold_reply(&mut self, client: u32, args: &[Vec<u8>], reply: &Reply, observer: &mut dyn Observer) -> bool {
        let (version, db) = (self.version, self.selected());
        let reads_strings = |id| matches!(id, CommandId::Get | CommandId::Getex | CommandId::Mget);
        let command =
            resolve::find(args).filter(|command| reads_strings(command.id) && self.rules().shares_large_replies);
        let values = if let Reply::Array(values) = reply { &values[..] } else { std::slice::from_ref(reply) };
        let named = command.into_iter().flat_map(|command| command.keys(args)).zip(values);
        let large =
            named.filter(|(_, value)| matches!(value, Reply::Bulk(bytes) if bytes.len() as u64 >= REPLY_CHUNK.0));
        let shared: Vec<_> = large.filter_map(|(name, value)| Some((self.names.find(name)?, value.size()))).collect();

        let server = &mut self.observed(observer);
        server.readers.change(version, |reader| {
            if reader.number == client {
                shared.iter().for_each(|&(key, size)| reader.point_at(db, key, size));
                reader.copy(reply.size() - shared.iter().map(|&(_, size)| size).sum());
            }
        });
        clients::evict_clients(server);
        server.readers.get(client).is_some() && server.allowance.overrun.is_none()
    }

    /// Every stalled client reads what was waiting, and disconnects.
    pub fn resume(&mut self) {
        let version = self.version;
        self.observed(&mut Unobserved).readers.close(version, |_| true);
    }
}

/// `replicationFeedMonitors`, for a command whose words have these lengths.
#[cold]
pub(super) fn feed_monitors(server: &mut impl Evicting, words: &mut dyn Iterator<Item = u64>) {
    /// `+1800000000.000000 [0 127.0.0.1:50000]` and the line's end.
    const HEAD: u64 = 40;
    const SPACE_AND_QUOTES: u64 = 3;
    if server.source == Source::File {
        return;
    }
    let line = Bytes(HEAD + words.map(|length| length + SPACE_AND_QUOTES).sum::<u64>());
    let version = server.version;
    server.readers.change(version, |reader| {
        if reader.is_monitor {
            reader.copy(line);
            reader.write();
        }
    });
}
