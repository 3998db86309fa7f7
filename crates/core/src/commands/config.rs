//! CONFIG.

use strum::VariantArray;

use super::call::{Answer, Call, require, syntax_error, text};
use super::omitted;
use crate::config::{Config, IMMUTABLE, Setting};
use crate::evict::{Evicting, perform_evictions};
use crate::glob;
use crate::keyspace::Stats;
use crate::persistence::{self, Job, fork};
use crate::reply::Reply;
use crate::server::Observed;

pub fn get(c: &mut Call) -> Answer {
    let mut found: Vec<(Setting, &[u8])> = Vec::new();
    for pattern in &c.args[2..] {
        if let Some(error) = omitted::setting(&text(pattern), c.server.version) {
            return Err(error);
        }
        let exact = Setting::named(pattern);
        exact.map_or(Ok(()), |setting| available(c, setting))?;
        for &setting in Setting::VARIANTS {
            let is_listed = found.iter().any(|(other, _)| *other == setting);
            let is_visible = setting.is_in(c.server.version) && (exact.is_some() || !setting.is_hidden());
            if !is_listed && is_visible && glob::matches(&pattern.to_ascii_lowercase(), setting.name().as_bytes()) {
                // A name that was asked for outright is repeated as it was typed.
                found.push((setting, if exact.is_some() { pattern } else { setting.name().as_bytes() }));
            }
        }
    }
    let pairs =
        found.iter().flat_map(|(setting, name)| [Reply::bulk(name), Reply::bulk(setting.get(&c.server.config))]);
    Ok(Reply::Array(pairs.collect()))
}

fn available(c: &Call, setting: Setting) -> Result<(), Reply> {
    setting.feature().map_or(Ok(()), |feature| require(feature, c.server.version, || format!("'{}'", setting.name())))
}

/// All of the changes, or none.
pub fn set(c: &mut Call) -> Answer {
    let (pairs, []) = c.args[2..].as_chunks::<2>() else { return Err(syntax_error()) };
    let detailed = c.server.rules().detailed_errors;
    let failed = |name: &str, value: &[u8], reason: &str| match detailed {
        true => Reply::err(format!("CONFIG SET failed (possibly related to argument '{name}') - {reason}")),
        false => Reply::err(format!("Invalid argument '{}' for CONFIG SET '{name}'", text(value))),
    };

    let mut settings = Vec::new();
    for [name, value] in pairs {
        let typed = text(name);
        let unknown = || match detailed {
            true => Reply::err(format!("Unknown option or number of arguments for CONFIG SET - '{typed}'")),
            false => Reply::err(format!("Unsupported CONFIG parameter: {typed}")),
        };
        let setting =
            Setting::named(name).ok_or_else(|| omitted::setting(&typed, c.server.version).unwrap_or_else(unknown))?;
        available(c, setting)?;
        if setting == Setting::Databases {
            return Err(if detailed { failed(&typed, value, IMMUTABLE) } else { unknown() });
        }
        if settings.contains(&setting) {
            return Err(failed(&typed, value, "duplicate parameter"));
        }
        settings.push(setting);
    }

    let mut config = c.server.config.clone();
    for (setting, [_, value]) in settings.into_iter().zip(pairs) {
        setting.set(&mut config, value, c.server.version).map_err(|reason| failed(setting.name(), value, &reason))?;
        if setting == Setting::NotifyKeyspaceEvents
            && !config.notify.features().all(|feature| c.server.version.has(feature))
        {
            return Err(failed(setting.name(), value, "no such class"));
        }
    }
    apply(c.server, config);
    Ok(Reply::ok())
}

/// Does what a change of settings sets off.
fn apply(server: &mut Observed, config: Config) {
    let old = std::mem::replace(&mut server.config, config);
    if server.config.hz != old.hz {
        server.hz = server.config.hz;
    }
    match (old.append_only, server.config.append_only) {
        (false, true) => persistence::rewrite_aof(server),
        (true, false) => fork::kill(server, Job::Rewrite),
        (false, false) | (true, true) => {}
    }
    // A new limit takes effect without waiting for another command.
    if server.config.maxmemory != old.maxmemory && server.has_limit() {
        if server.rules().eviction_yields {
            server.evictor().is_timer_armed = true;
        } else {
            perform_evictions(server);
        }
    }
}

pub fn resetstat(c: &mut Call) -> Answer {
    let Stats { peak_memory, latest_copied, .. } = c.server.stats;
    c.server.stats = Stats { peak_memory, latest_copied, ..Stats::default() };
    c.server.evictor().over_limit_since = None;
    Ok(Reply::ok())
}
