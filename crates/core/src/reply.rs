//! What a client sends, and what it is answered.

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

    pub fn flag(yes: bool) -> Reply {
        Reply::Integer(yes.into())
    }
}
