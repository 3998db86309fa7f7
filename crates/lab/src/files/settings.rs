//! Settings, from `redis.conf` or from `CONFIG GET *` as any `redis-cli` prints it.
//!
//! Only the settings that bear on a replay are kept. Nothing of any other line, a password least of all, leaves this
//! module.

use bstr::ByteSlice;
use keyfall_core::{Config, Policy, Setting, Version};
use keyfall_sim::{ScriptError, redis_cli};
use keyfall_words::{Arg, Message, message};
use serde::{Deserialize, Serialize};

use super::lines;

/// In lines. Redis's own fully commented file has about 2,300.
const LONGEST: usize = 10_000;

/// Each simulated setting that the file gives, with its last value as CONFIG GET would show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings(pub Vec<(Setting, String)>);

impl Settings {
    /// As `hz 20, maxmemory 1048576`.
    pub fn list(&self) -> String {
        self.0.iter().map(|(setting, value)| format!("{} {value}", setting.name())).collect::<Vec<_>>().join(", ")
    }

    /// The limit, if the file sets one.
    pub fn limit(&self) -> Option<u64> {
        let mut config = Config::default();
        self.apply(&mut config, Version::default());
        Some(config.maxmemory.0).filter(|&limit| limit > 0)
    }

    /// The policy, if the file names one.
    pub fn policy(&self) -> Option<Policy> {
        self.0
            .iter()
            .find(|(setting, _)| *setting == Setting::MaxmemoryPolicy)
            .and_then(|(_, value)| Policy::named(value.as_bytes()))
    }

    pub fn apply(&self, config: &mut Config, version: Version) {
        for (setting, value) in &self.0 {
            let _ = setting.set(config, value.as_bytes(), version);
        }
    }
}

/// The others make no difference to a replay.
fn of_cache(name: &[u8]) -> Option<Setting> {
    Setting::named(name).filter(|setting| setting.affects_replay())
}

/// The words of a line, without the numbering and the arrow of a terminal.
fn words(line: &[u8]) -> Option<Vec<Vec<u8>>> {
    let mut words = redis_cli::split(&line.to_str_lossy())?;
    let is_number = |word: &[u8]| {
        word.split_last().is_some_and(|(sign, digits)| {
            b")#".contains(sign) && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
        })
    };
    if words.len() > 1 && is_number(&words[0]) {
        words.remove(0);
        words.retain(|word| word != b"=>");
    }
    Some(words)
}

/// `None` if the text names no setting that is simulated, and so is probably something else.
pub fn read(text: &[u8], version: Version) -> Option<Result<Settings, Message>> {
    let mut settings = Settings::default();
    let mut lines = lines(text).filter(|(_, line)| !line.starts_with(b"#"));
    let mut found = false;
    while let Some((line, text)) = lines.next() {
        let first = text.split(|byte| b" \t=:".contains(byte)).next().unwrap_or_default();
        let parsed = words(text).unwrap_or_default();
        let Some(setting) = parsed.first().and_then(|name| of_cache(name)).or_else(|| of_cache(first)) else {
            continue;
        };
        found = true;
        let (line, value) = match &parsed[..] {
            [name] if of_cache(name).is_some() => lines.next().map_or((line, None), |(line, text)| {
                (line, words(text).filter(|words| words.len() == 1).map(|mut words| words.remove(0)))
            }),
            [name, value] if of_cache(name).is_some() => (line, Some(value.clone())),
            _ => (line, None),
        };
        let mut config = Config::default();
        let name = Arg::Code(setting.name().to_owned());
        let checked = match value {
            // The count of databases is start-up only, and a trace is replayed in one.
            _ if setting == Setting::Databases => continue,
            Some(value) => setting
                .set(&mut config, &value, version)
                .map_err(|reason| message!("setting-refused", name = name, reason = reason)),
            None => Err(message!("setting-shape", name = name)),
        };
        if let Err(cause) = checked {
            return Some(Err(ScriptError { line, cause }.message()));
        }
        settings.0.retain(|(other, _)| *other != setting);
        settings.0.push((setting, setting.get(&config)));
    }
    settings.0.sort_by_key(|(setting, _)| setting.name());
    found.then_some(Ok(settings))
}

/// Whether a file is about settings, rather than traffic in which some key happens to be called `hz`. One that has
/// a password is taken for settings whatever else it holds, so that its lines never become the names of keys.
pub fn is_likely(text: &[u8]) -> bool {
    let has_word = |line: &[u8], wanted: &str| {
        line.split(|byte| b" \t\"'".contains(byte)).take(4).any(|word| word.eq_ignore_ascii_case(wanted.as_bytes()))
    };
    let telling = [
        "maxmemory",
        "maxmemory-policy",
        "requirepass",
        "appendonly",
        "protected-mode",
        "lfu-log-factor",
        "active-expire-effort",
        "maxmemory-samples",
    ];
    let top: Vec<_> = lines(text).take(LONGEST + 1).collect();
    top.len() <= LONGEST
        && !super::monitor::is_likely(&top)
        && top.iter().any(|(_, line)| line.starts_with(b"hz ") || telling.iter().any(|name| has_word(line, name)))
}
