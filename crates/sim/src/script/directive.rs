//! Directives: the lines that speak to the simulation rather than to Redis.

use std::ops::RangeInclusive;
use std::rc::Rc;

use keyfall_core::replication::Role;
use keyfall_core::{Args, Bytes, Nanos, Version};
use keyfall_words::{Message, message};

use super::options::{code, duration, number};
use super::{app, fleet, load};
use crate::app::{Cures, Specification};
use crate::fleet::NodeName;
use crate::load::Load;

/// The start of the year 2150. A clock of nanoseconds has room for one more longest wait after it.
pub const LAST_MOMENT: Nanos = Nanos::from_secs(5_680_281_600);

/// A stalled client's commands all run in one event.
const LONGEST_PIPELINE: u64 = 10_000;

/// Each directive with its syntax, for errors and hints.
pub const DIRECTIVES: [(&str, &str); 22] = [
    ("@wait", "1500ms|2s|5m|1h|30d"),
    (
        "@fill",
        "count [prefix=key:] [size=100|members=500|fields=20] [ttl=1h|at=1h] [jitter=10m] [every=1s] [first=0] [pad=8]",
    ),
    (
        "@traffic",
        "zipf|uniform|scan|loop|shift|recent [keys=1000] [rate=1000] [for=1s|count=n] [op=cache|get|set|renew|del] \
         [arrivals=even|random] [prefix=key:] [size=100] [ttl=1h] [+ pattern ...]",
    ),
    ("@repeat", "count command"),
    ("@stall", "[count] command"),
    ("@resume", ""),
    ("@database", "[latency=200ms] [connections=40] [rows=1000] [service=even|random]"),
    ("@cure", "none|jitter|lock|early|logical|empty|bloom ..."),
    ("@report", ""),
    ("@version", "5.0|7.2|8.8|valkey-9.1"),
    ("@seed", "number"),
    ("@clock", "unix-seconds"),
    ("@clients", "count"),
    ("@databases", "count"),
    ("@begin", "[10s]"),
    ("@reset", ""),
    ("@replica", "[lag=200ms] [skew=2s] [reads=old]"),
    ("@on", "primary|replica|a|b|c"),
    ("@restart", "[after=50s]"),
    ("@host", "16gb"),
    ("@cluster", ""),
    ("@move", "first-last to=a|b|c"),
];

#[derive(Clone, Debug)]
pub enum Directive {
    Version(Version),
    Seed(u64),
    Clock(Nanos),
    Clients(u32),
    Databases(usize),
    /// What comes before is set-up, and the page opens here. It lists no steps until this much later.
    Begin(Nanos),
    /// A new, empty server with the default settings.
    Reset,
    Wait(Nanos),
    Load(Rc<Load>),
    /// Another client sends a command so many times, and reads nothing.
    Stall(Rc<Args>, u32),
    /// Every such client catches up and leaves.
    Resume,
    Database(Specification),
    /// These, in place of any that were in force.
    Cure(Cures),
    /// Prints what the app and its database have been through.
    Report,
    Replica {
        lag: Nanos,
        skew: Nanos,
        role: Role,
    },
    On(NodeName),
    /// With the time spent down.
    Restart(Nanos),
    /// The RAM of the first server's machine.
    Host(Bytes),
    Cluster,
    Move {
        slots: RangeInclusive<u16>,
        to: usize,
    },
}

impl Directive {
    pub(super) fn parse(args: &[Vec<u8>]) -> Result<Directive, Message> {
        let known = DIRECTIVES.into_iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(&args[0]));
        let names = || DIRECTIVES.map(|(name, _)| name).join(" ");
        let (name, syntax) =
            known.ok_or_else(|| message!("error-directive", name = code(&args[0]), known = names()))?;
        let version = |text: &[u8]| str::from_utf8(text).ok().and_then(|name| name.parse().ok());
        Ok(match (name, &args[1..]) {
            ("@begin", []) => Directive::Begin(Nanos(0)),
            ("@begin", [delay]) => Directive::Begin(duration(delay)?),
            ("@reset", []) => Directive::Reset,
            ("@wait", [span]) => Directive::Wait(duration(span)?),
            ("@version", [text]) => {
                Directive::Version(version(text).ok_or_else(|| message!("error-version", text = code(text)))?)
            }
            ("@seed", [seed]) => Directive::Seed(number(name, seed, 0..=u64::MAX)?),
            ("@clock", [time]) => {
                Directive::Clock(Nanos::from_secs(number(name, time, 0..=LAST_MOMENT.secs() as u64)? as i64))
            }
            ("@clients", [count]) => Directive::Clients(number(name, count, 1..=1_000_000)? as u32),
            ("@databases", [count]) => Directive::Databases(number(name, count, 1..=1024)? as usize),
            ("@fill", [count, options @ ..]) => Directive::Load(Rc::new(load::fill(count, options)?)),
            ("@traffic", parts @ [_, ..]) => Directive::Load(Rc::new(load::traffic(parts)?)),
            ("@repeat", [count, command @ ..]) if !command.is_empty() => {
                Directive::Load(Rc::new(load::repeat(count, command)?))
            }
            ("@stall", [count, command @ ..])
                if count.first().is_some_and(u8::is_ascii_digit) && !command.is_empty() =>
            {
                Directive::Stall(Rc::new(command.to_vec()), number(name, count, 1..=LONGEST_PIPELINE)? as u32)
            }
            ("@stall", command @ [first, ..]) if !first.first().is_some_and(u8::is_ascii_digit) => {
                Directive::Stall(Rc::new(command.to_vec()), 1)
            }
            ("@resume", []) => Directive::Resume,
            ("@database", options) => app::database(options)?,
            ("@cure", names @ [_, ..]) => Directive::Cure(app::cures(names)?),
            ("@report", []) => Directive::Report,
            ("@replica", options) => fleet::replica(options)?,
            ("@on", [node]) => fleet::on(node)?,
            ("@restart", options) => fleet::restart(options)?,
            ("@host", [ram]) => fleet::host(ram)?,
            ("@cluster", []) => Directive::Cluster,
            ("@move", [slots, options @ ..]) if !options.is_empty() => fleet::migration(slots, options)?,
            _ => return Err(message!("error-usage", usage = format!("{name} {syntax}").trim_end())),
        })
    }

    /// Whether it only describes the server, and neither takes time nor sends commands.
    pub fn is_preamble(&self) -> bool {
        use Directive::{Clients, Clock, Cure, Database, Databases, Host, Seed, Version};
        matches!(self, Database(_) | Cure(_) | Version(_) | Seed(_) | Clock(_) | Clients(_) | Databases(_) | Host(_))
    }
}
