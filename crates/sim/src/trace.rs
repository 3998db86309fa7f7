//! Reading a trace of one key to a line.

use std::io::{self, BufRead};

use bstr::ByteSlice;
use bstr::io::BufReadExt;

use crate::{Message, ScriptError, message};

/// A longer line is taken for a file of another kind.
const LONGEST_KEY: usize = 64 << 10;

/// Hands each key to `request`, without the spaces around it, and passes over empty lines. It stops at the first
/// line that is no key, or that `request` refuses.
pub fn read_keys(
    mut text: impl BufRead,
    mut request: impl FnMut(&[u8]) -> Result<(), Message>,
) -> io::Result<Result<(), ScriptError>> {
    let (mut line, mut result) = (0, Ok(()));
    text.for_byte_line(|bytes| {
        // Old Macs end a line with a carriage return alone.
        result = bytes.split(|&byte| byte == b'\r').try_for_each(|bytes| {
            line += 1;
            match bytes.trim_ascii() {
                [] => Ok(()),
                key if key.len() > LONGEST_KEY || key.find_byte(0).is_some() => Err(message!("error-not-keys")),
                key => request(key),
            }
        });
        Ok(result.is_ok())
    })?;
    Ok(result.map_err(|cause| ScriptError { line, cause }))
}
