//! CONFIG.

use super::call::{Answer, Call, require, syntax_error, text};
use super::omitted;
use crate::config::{IMMUTABLE, SETTINGS, Setting};
use crate::fork::Job;
use crate::{Bytes, Reply, Stats, glob};

pub fn get(c: &mut Call) -> Answer {
    let mut found: Vec<(&Setting, &[u8])> = Vec::new();
    for pattern in &c.args[2..] {
        if let Some(error) = omitted::setting(&text(pattern)) {
            return Err(error);
        }
        let exact = Setting::named(pattern);
        exact.map_or(Ok(()), |setting| available(c, setting))?;
        for setting in SETTINGS.iter().filter(|setting| available(c, setting).is_ok()) {
            let listed = found.iter().any(|(other, _)| other.name == setting.name);
            if !listed
                && (exact.is_some() || !setting.is_hidden())
                && glob::matches(&pattern.to_ascii_lowercase(), setting.name.as_bytes())
            {
                // A name that was asked for outright is repeated as it was typed.
                found.push((setting, if exact.is_some() { pattern } else { setting.name.as_bytes() }));
            }
        }
    }
    let pairs =
        found.iter().flat_map(|(setting, name)| [Reply::bulk(name), Reply::bulk((setting.get)(&c.server.config))]);
    Ok(Reply::Array(pairs.collect()))
}

fn available(c: &Call, setting: &Setting) -> Result<(), Reply> {
    require(setting.since, c.server.version, || format!("'{}'", setting.name))
}

/// All of the changes, or none.
pub fn set(c: &mut Call) -> Answer {
    let (pairs, []) = c.args[2..].as_chunks::<2>() else { return Err(syntax_error()) };
    let detailed = c.server.rules().detailed_errors;
    let failed = |name: &str, value: &[u8], reason: &str| match detailed {
        true => Reply::err(format!("CONFIG SET failed (possibly related to argument '{name}') - {reason}")),
        false => Reply::err(format!("Invalid argument '{}' for CONFIG SET '{name}'", text(value))),
    };

    let mut settings: Vec<&Setting> = Vec::new();
    for [name, value] in pairs {
        let typed = text(name);
        let unknown = || match detailed {
            true => Reply::err(format!("Unknown option or number of arguments for CONFIG SET - '{typed}'")),
            false => Reply::err(format!("Unsupported CONFIG parameter: {typed}")),
        };
        let setting = Setting::named(name).ok_or_else(|| omitted::setting(&typed).unwrap_or_else(unknown))?;
        available(c, setting)?;
        if setting.name == "databases" {
            return Err(if detailed { failed(&typed, value, IMMUTABLE) } else { unknown() });
        }
        if settings.iter().any(|earlier| earlier.name == setting.name) {
            return Err(failed(&typed, value, "duplicate parameter"));
        }
        settings.push(setting);
    }
    let mut config = c.server.config.clone();
    for (setting, [_, value]) in settings.iter().zip(pairs) {
        (setting.set)(&mut config, value).map_err(|reason| failed(setting.name, value, &reason))?;
        if setting.name == "notify-keyspace-events" && config.notify.since() > c.server.rules().release {
            return Err(failed(setting.name, value, "no such class"));
        }
    }

    let old = std::mem::replace(&mut c.server.config, config);
    if c.server.config.hz != old.hz {
        c.server.cron.hz = c.server.config.hz;
    }
    match (old.append_only, c.server.config.append_only) {
        (false, true) => c.server.rewrite_aof(c.o),
        (true, false) if c.server.child.as_ref().is_some_and(|child| child.job == Job::Rewrite) => {
            c.server.set_child(None)
        }
        _ => {}
    }
    // A new limit takes effect without waiting for another command.
    if c.server.config.maxmemory != old.maxmemory && c.server.config.maxmemory > Bytes(0) {
        if c.server.rules().eviction_yields {
            c.server.evictor.timer_armed = true;
        } else {
            c.server.evict(c.o);
        }
    }
    Ok(Reply::ok())
}

pub fn resetstat(c: &mut Call) -> Answer {
    let Stats { peak_memory, latest_copied, .. } = c.server.stats;
    c.server.stats = Stats { peak_memory, latest_copied, ..Stats::default() };
    c.server.evictor.over_limit_since = None;
    Ok(Reply::ok())
}
