//! Changing a setting by rewriting the line of a script that gives it.

use keyfall_core::{Bytes, Config, Reply, Setting, Version, commands};

use super::{Directive, Instruction, Line, Script, ScriptError, size};
use crate::redis_cli;

impl Line {
    /// The names and values of a CONFIG SET.
    fn settings(&self) -> Option<&[[Vec<u8>; 2]]> {
        let Instruction::Command(args) = &self.instruction else { return None };
        let ([[config, set], pairs @ ..], []) = args.as_chunks::<2>() else { return None };
        (config.eq_ignore_ascii_case(b"config") && set.eq_ignore_ascii_case(b"set")).then_some(pairs)
    }

    fn config_set(pairs: &[[Vec<u8>; 2]]) -> Line {
        Line::parse(&format!("CONFIG SET {}", redis_cli::join(pairs.as_flattened())))
            .expect("what was read reads again")
    }

    /// If it gives several settings, a line for each.
    pub fn one_setting_each(&self) -> Option<Vec<Line>> {
        Some(self.settings().filter(|pairs| pairs.len() > 1)?.chunks(1).map(Line::config_set).collect())
    }

    /// What this line becomes to give the value that `new` does, if the two are about the same setting.
    fn changed_to(&self, new: &Line) -> Option<Line> {
        if let (Some(pairs), Some([[name, value]])) = (self.settings(), new.settings()) {
            let mut pairs = pairs.to_vec();
            *pairs.iter_mut().find(|[its, _]| its.eq_ignore_ascii_case(name))? = [name.clone(), value.clone()];
            return Some(Line::config_set(&pairs));
        }
        // Its value can be several words.
        if let (Instruction::Directive(Directive::Cure(_)), Instruction::Directive(Directive::Cure(_))) =
            (&self.instruction, &new.instruction)
        {
            return Some(new.clone());
        }
        let head = |line: &Line| Some(line.text.rsplit_once(' ')?.0.split_whitespace().collect::<Vec<_>>().join(" "));
        head(self)?.eq_ignore_ascii_case(&head(new)?).then(|| new.clone())
    }

    /// Why a version turns down this command, or a value that it sets.
    fn refusal(&self, version: Version) -> Option<String> {
        let Instruction::Command(args) = &self.instruction else { return None };
        if let Err(Reply::Error(cause)) = commands::check(args, version) {
            return Some(cause);
        }
        let mut config = Config::of(version);
        self.settings()?.iter().find_map(|[name, value]| Setting::named(name)?.set(&mut config, value, version).err())
    }

    fn is_preamble(&self) -> bool {
        match &self.instruction {
            Instruction::Nothing => true,
            Instruction::Directive(directive) => directive.is_preamble(),
            Instruction::Command(args) => args[0].eq_ignore_ascii_case(b"config"),
        }
    }
}

impl Script {
    /// Makes `words value` hold at the line `here`: it rewrites the last line up to there that sets it, or else adds
    /// one where that server starts. For each line that it adds, in turn, it returns the count of lines before it.
    pub fn set_up(&mut self, words: &str, value: &str, here: usize) -> Result<Vec<usize>, ScriptError> {
        let line = Line::parse(&format!("{words} {value}")).map_err(|cause| ScriptError { line: 1, cause })?;
        let here = here.max(self.begin()).min(self.lines.len());
        let is_reset = |line: &Line| matches!(line.instruction, Instruction::Directive(Directive::Reset));
        let start = self.lines[..here].iter().rposition(is_reset).map_or(0, |reset| reset + 1);
        let end_of =
            |is_part: fn(&Line) -> bool| start + self.lines[start..].iter().take_while(|line| is_part(line)).count();
        let comments = end_of(|line| matches!(line.instruction, Instruction::Nothing));
        let preamble = end_of(Line::is_preamble);
        let is_classic = matches!(line.instruction, Instruction::Directive(Directive::Version(version))
            if !version.rules().takes_several_names);

        if let Instruction::Directive(Directive::Version(version)) = line.instruction {
            self.keep_room_in(version, start);
        }

        let mut added = Vec::new();
        match (start..here.max(preamble)).rev().find_map(|index| Some((index, self.lines[index].changed_to(&line)?))) {
            Some((index, changed)) => self.lines[index] = changed,
            None => {
                let index = if words.starts_with('@') { comments } else { preamble };
                self.lines.insert(index, line);
                added.push(index);
            }
        }
        if is_classic {
            added.extend(self.give_one_setting_a_line());
        }
        Ok(added)
    }

    /// For the server that begins at the line after `start` to run as another version. An empty one is larger or smaller
    /// there, so each `maxmemory` moves by as much, and leaves the same room for keys.
    pub fn keep_room_in(&mut self, version: Version, start: usize) {
        let mut old = Version::default();
        for line in &mut self.lines[start..] {
            match line.instruction {
                Instruction::Directive(Directive::Reset) => break,
                Instruction::Directive(Directive::Version(version)) => old = version,
                _ => {}
            }
            let mut pairs = line.settings().unwrap_or_default().iter();
            let limit =
                pairs.find(|[name, _]| name.eq_ignore_ascii_case(b"maxmemory")).and_then(|[_, limit]| size(limit));
            let room = limit.map_or(Bytes(0), |limit| limit.above(old.layout().empty_server));
            if room > Bytes(0) && old.layout() != version.layout() {
                let limit = room.0.saturating_add(version.layout().empty_server.0).to_string();
                let moved = line.changed_to(&Line::config_set(&[[b"maxmemory".to_vec(), limit.into_bytes()]]));
                *line = moved.expect("the line gives that setting");
            }
        }
    }

    /// The first line that its version turns down and Redis 8.8 would not: its number, that version, and why.
    pub fn first_too_new(&self) -> Option<(usize, Version, String)> {
        let mut version = Version::default();
        (1..).zip(&self.lines).find_map(|(number, line)| {
            match line.instruction {
                Instruction::Directive(Directive::Reset) => version = Version::default(),
                Instruction::Directive(Directive::Version(its)) => version = its,
                _ => {}
            }
            let cause = line.refusal(version).filter(|_| line.refusal(Version::CURRENT).is_none())?;
            Some((number, version, cause))
        })
    }

    /// Makes the script fit for a version whose CONFIG SET takes one setting. It returns what [`Script::set_up`] does.
    pub fn give_one_setting_a_line(&mut self) -> Vec<usize> {
        let mut added = Vec::new();
        for line in std::mem::take(&mut self.lines) {
            let lines = line.one_setting_each().unwrap_or_else(|| vec![line]);
            added.extend(std::iter::repeat_n(self.lines.len(), lines.len() - 1));
            self.lines.extend(lines);
        }
        added
    }
}
