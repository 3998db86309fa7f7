//! Traffic as MONITOR prints it: `1798872468.710222 [0 127.0.0.1:46062] "GET" "product:5"`.
//!
//! Each command becomes reads, writes and deletions of plain values. A collection counts as a value as large as all
//! that the capture has put into it. A capture has no replies, so conditions such as NX are taken to hold.

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};
use keyfall_core::store::value::integer;
use keyfall_core::{Millis, Nanos};
use keyfall_sim::script::MAX_VALUE_SIZE;
use keyfall_sim::{ScriptError, redis_cli};
use keyfall_words::{Message, message};

use super::{Account, Format, Skip, lines};
use crate::trace::{Action, Expiry, Request, Trace};

const READS: &str = "get strlen getrange getbit bitcount pfcount hget hmget hgetall hkeys hvals hlen hexists hscan \
    lrange lindex llen smembers sismember smismember scard srandmember sscan zrange zrevrange zrangebyscore \
    zrevrangebyscore zscore zrank zrevrank zcard zcount zscan";
/// These add their arguments to a value.
const GROWS: &str = "append lpush rpush hset hmset hsetnx sadd zadd xadd pfadd";
/// These change a value without much changing its size.
const CHANGES: &str = "incr decr incrby decrby incrbyfloat setbit setrange hincrby hincrbyfloat zincrby lset";
/// These only use a key, if it is there.
const USES: &str =
    "ltrim lpop rpop blpop brpop lrem hdel srem spop zrem zremrangebyscore zremrangebyrank zpopmin zpopmax touch";
const KEYLESS: &str = "ping echo select auth hello client multi exec discard watch unwatch info dbsize time command \
    eval evalsha eval_ro script fcall publish subscribe psubscribe unsubscribe scan keys quit wait readonly cluster \
    replconf ttl pttl exists type object memory";
/// What each element of a collection takes besides its bytes.
const ELEMENT_OVERHEAD: u32 = 2;
const SMALL_VALUE: u32 = 8;

struct Captured<'a> {
    time: Nanos,
    db: &'a [u8],
    command: &'a [u8],
}

fn parse(line: &[u8]) -> Option<Captured<'_>> {
    let (time, rest) = line.strip_prefix(b"+").unwrap_or(line).split_once_str(" [")?;
    let ((seconds, micros), (db, rest)) = (time.split_once_str(".")?, rest.split_once_str(" ")?);
    let [seconds, micros] = [seconds, micros].map(|digits| digits.to_str().ok()?.parse::<u32>().ok());
    let time = Nanos::from_secs(seconds?.into()) + Nanos::from_micros(micros?.into());
    Some(Captured { time, db, command: &rest[rest.find("] \"")? + 2..] })
}

pub fn is_likely(top: &[(usize, &[u8])]) -> bool {
    top.iter().take(5).any(|(_, line)| parse(line).is_some())
}

struct Capture<'a> {
    trace: &'a mut Trace,
    origin: Option<Nanos>,
    latest: Nanos,
    /// The size of each key that the capture writes, by its name in the trace.
    sizes: HashMap<Vec<u8>, u32>,
    /// The fields and members seen, with their keys, since writing one again adds nothing.
    elements: HashSet<Vec<u8>>,
}

pub fn read(text: &[u8], trace: &mut Trace) -> Result<Account, ScriptError> {
    let mut account = Account::new(Format::Monitor);
    let mut capture =
        Capture { trace, origin: None, latest: Nanos(0), sizes: HashMap::default(), elements: HashSet::default() };
    for (line, text) in lines(text) {
        let parsed = parse(text).and_then(|line| {
            Some((redis_cli::split(line.command.to_str().ok()?).filter(|args| !args.is_empty())?, line))
        });
        match parsed {
            Some((args, parsed)) => match capture.add(&parsed, &args).map_err(|cause| ScriptError { line, cause })? {
                Some(cause) => account.skip(cause),
                None => account.used += 1,
            },
            None if capture.origin.is_none() || text == b"OK" => account.skip(Skip::Heading),
            None => return Err(ScriptError { line, cause: message!("monitor-line") }),
        }
    }
    // Where the capture writes a key, that is the application's own refill, and a second would count it twice.
    let Capture { trace, sizes, .. } = capture;
    trace.leave_unfilled(|name| sizes.contains_key(name));
    Ok(account)
}

impl Capture<'_> {
    fn add(&mut self, line: &Captured, args: &[Vec<u8>]) -> Result<Option<Skip>, Message> {
        self.latest = self.latest.max(line.time - *self.origin.get_or_insert(line.time));
        let requests = match self.translate(line, args) {
            Ok(requests) => requests,
            Err(cause) => return Ok(Some(cause)),
        };
        for (name, request) in requests {
            if let (Action::Write, Some(size)) = (request.action, request.size) {
                self.sizes.insert(name.clone(), size);
            } else if request.action == Action::Delete {
                self.sizes.entry(name.clone()).and_modify(|size| *size = 0);
            }
            self.trace.push(&name, Request { time: Some(self.latest), ..request })?;
        }
        Ok(None)
    }

    fn translate(&mut self, line: &Captured, args: &[Vec<u8>]) -> Result<Vec<(Vec<u8>, Request)>, Skip> {
        let command = args[0].to_str_lossy().to_ascii_lowercase();
        let is = |list: &str| list.split(' ').any(|name| name == command);
        // All databases share one limit and one pool, so they are replayed as one.
        let named = |key: &[u8]| if line.db == b"0" { key.to_vec() } else { [b"db", line.db, b"\x1f", key].concat() };
        let plain = |action, key: &[u8]| (named(key), Request { action, ..Request::default() });
        let write = |key: &[u8], size: usize, expiry| {
            (
                named(key),
                Request {
                    action: Action::Write,
                    size: Some((size as u32).min(MAX_VALUE_SIZE.0 as u32)),
                    expiry,
                    time: None,
                },
            )
        };
        let expire =
            |key: &[u8], expiry| (named(key), Request { action: Action::Expire, expiry, ..Request::default() });
        let timed = |unit: &[u8], number: &[u8]| expiry(unit, number, line.time).ok_or(Skip::Refused);
        let size = |key: &[u8]| self.sizes.get(&named(key)).map_or(0, |&size| size as usize);

        Ok(match (command.as_str(), &args[1..]) {
            _ if is(KEYLESS) => return Err(Skip::NoKey),
            ("mget", keys) => keys.iter().map(|key| plain(Action::Read, key)).collect(),
            ("del" | "unlink", keys) => keys.iter().map(|key| plain(Action::Delete, key)).collect(),
            ("getdel", [key]) => vec![plain(Action::Read, key), plain(Action::Delete, key)],
            ("getex", [key]) => vec![plain(Action::Read, key)],
            ("getex", [key, _persist]) => vec![plain(Action::Read, key), expire(key, Expiry::Never)],
            ("getex", [key, unit, number]) => vec![plain(Action::Read, key), expire(key, timed(unit, number)?)],
            ("getset", [key, value]) => vec![plain(Action::Read, key), write(key, value.len(), Expiry::Never)],
            ("setnx", [key, value]) => vec![write(key, value.len(), Expiry::Keep)],
            ("setex", [key, number, value]) => vec![write(key, value.len(), timed(b"ex", number)?)],
            ("psetex", [key, number, value]) => vec![write(key, value.len(), timed(b"px", number)?)],
            ("mset" | "msetnx", pairs) => {
                pairs.as_chunks().0.iter().map(|[key, value]| write(key, value.len(), Expiry::Never)).collect()
            }
            ("set", [key, value, options @ ..]) => {
                let has = |option: &[u8]| options.iter().any(|given| given.eq_ignore_ascii_case(option));
                let time = options.windows(2).find(|pair| expiry(&pair[0], b"1", line.time).is_some());
                let otherwise = if has(b"keepttl") { Expiry::Keep } else { Expiry::Never };
                vec![write(key, value.len(), time.map_or(Ok(otherwise), |pair| timed(&pair[0], &pair[1]))?)]
            }
            ("expire", [key, number, ..]) => vec![expire(key, timed(b"ex", number)?)],
            ("pexpire", [key, number, ..]) => vec![expire(key, timed(b"px", number)?)],
            ("expireat", [key, number, ..]) => vec![expire(key, timed(b"exat", number)?)],
            ("pexpireat", [key, number, ..]) => vec![expire(key, timed(b"pxat", number)?)],
            ("persist", [key]) => vec![expire(key, Expiry::Never)],
            ("rename", [from, to]) => vec![write(to, size(from), Expiry::Never), plain(Action::Delete, from)],
            (_, [key, ..]) if is(READS) => vec![plain(Action::Read, key)],
            (_, [key, ..]) if is(USES) => vec![expire(key, Expiry::Keep)],
            (_, [key, ..]) if is(CHANGES) => vec![write(key, size(key).max(SMALL_VALUE as usize), Expiry::Keep)],
            (_, [key, elements @ ..]) if is(GROWS) => {
                let mut total = size(key);
                let width = if command.starts_with(['h', 'z']) { 2 } else { 1 };
                for element in elements.chunks_exact(width) {
                    let member = &element[usize::from(command == "zadd")];
                    let is_new = !is("hset hmset hsetnx sadd zadd pfadd")
                        || self.elements.insert([&named(key)[..], b"\x1f", member].concat());
                    if is_new || total == 0 {
                        total += element.iter().map(|part| part.len() + ELEMENT_OVERHEAD as usize).sum::<usize>();
                    }
                }
                vec![write(key, total, Expiry::Keep)]
            }
            _ => return Err(Skip::NotModelled),
        })
    }
}

fn expiry(unit: &[u8], number: &[u8], now: Nanos) -> Option<Expiry> {
    let (scale, origin) = match unit.to_ascii_lowercase().as_slice() {
        b"ex" => (1000, Millis(0)),
        b"px" => (1, Millis(0)),
        b"exat" => (1000, now.millis()),
        b"pxat" => (1, now.millis()),
        _ => return None,
    };
    Some(Expiry::After(Millis(
        integer(number)?.checked_mul(scale)?.saturating_sub(origin.0).clamp(-1, 1_000_000_000_000),
    )))
}
