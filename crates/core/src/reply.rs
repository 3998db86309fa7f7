//! What a client sends, and what it is answered.

use crate::units::Bytes;

/// A command's name and arguments.
pub type Args = Vec<Vec<u8>>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reply {
    Status(String),
    Error(String),
    Integer(i64),
    Bulk(Vec<u8>),
    /// A bulk string that is meant to be read as it is, such as INFO's.
    Text(String),
    Nil,
    Array(Vec<Reply>),
}

impl Reply {
    pub fn ok() -> Reply {
        Reply::Status("OK".to_owned())
    }

    /// An error with the usual `ERR` code. It stays on one line, whatever arguments it quotes.
    pub fn err(message: impl std::fmt::Display) -> Reply {
        Reply::Error(format!("ERR {message}").replace(['\r', '\n'], " "))
    }

    pub fn out_of_memory() -> Reply {
        Reply::Error("OOM command not allowed when used memory > 'maxmemory'.".to_owned())
    }

    pub fn read_only() -> Reply {
        Reply::Error("READONLY You can't write against a read only replica.".to_owned())
    }

    pub fn queued() -> Reply {
        Reply::Status("QUEUED".to_owned())
    }

    pub fn wrong_type() -> Reply {
        Reply::Error("WRONGTYPE Operation against a key holding the wrong kind of value".to_owned())
    }

    pub(crate) fn over_budget() -> Reply {
        Reply::err("Redis would do this, but Keyfall has no room for it")
    }

    pub fn bulk(bytes: impl AsRef<[u8]>) -> Reply {
        Reply::Bulk(bytes.as_ref().to_vec())
    }

    pub fn count(count: usize) -> Reply {
        Reply::Integer(count as i64)
    }

    /// What it takes on the wire.
    pub(crate) fn size(&self) -> Bytes {
        let line = |length: usize| Bytes(1 + length as u64 + 2);
        let digits = |number: usize| number.checked_ilog10().unwrap_or(0) as usize + 1;
        let bulk = |length: usize| line(digits(length)) + Bytes(length as u64 + 2);
        match self {
            Reply::Status(text) | Reply::Error(text) => line(text.len()),
            Reply::Integer(number) => line(number.to_string().len()),
            Reply::Nil => line("-1".len()),
            Reply::Bulk(bytes) => bulk(bytes.len()),
            Reply::Text(text) => bulk(text.len()),
            Reply::Array(items) => line(digits(items.len())) + items.iter().map(Reply::size).sum(),
        }
    }

    pub fn flag(yes: bool) -> Reply {
        Reply::Integer(yes.into())
    }
}
