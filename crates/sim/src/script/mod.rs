//! Scripts: Redis commands, comments and directives, one to a line. `docs/scripts.md` is the manual.

mod app;
mod directive;
mod fleet;
mod load;
mod options;
mod settings;

use std::rc::Rc;

pub(crate) use app::cures;
pub use directive::{DIRECTIVES, Directive, LAST_MOMENT};
use keyfall_core::{Args, Bytes};
use keyfall_words::{Catalogue, Language, Message, message};
pub use load::MAX_VALUE_SIZE;
pub use options::{duration, size, write_duration};

use crate::{redis_cli, secrets};

/// Room for the largest value, and for a command around it.
pub const LONGEST_LINE: Bytes = Bytes(MAX_VALUE_SIZE.0 + (1 << 20));

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    pub line: usize,
    pub cause: Message,
}

impl ScriptError {
    pub fn message(&self) -> Message {
        message!("error-at-line", line = self.line.to_string(), cause = self.cause.clone())
    }
}

impl std::fmt::Display for ScriptError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&Catalogue::new(Language::English).plain(&self.message()))
    }
}

impl std::error::Error for ScriptError {}

#[derive(Clone, Debug)]
pub enum Instruction {
    /// An empty line or a comment.
    Nothing,
    Command(Rc<Args>),
    Directive(Directive),
}

impl Instruction {
    pub fn sends_commands(&self) -> bool {
        matches!(self, Instruction::Command(_) | Instruction::Directive(Directive::Load(_)))
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub text: Rc<str>,
    pub instruction: Instruction,
}

impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        self.text == other.text
    }
}

impl Line {
    pub fn parse(text: &str) -> Result<Line, Message> {
        if Bytes(text.len() as u64) > LONGEST_LINE {
            return Err(message!("error-long-line", most = LONGEST_LINE));
        }
        let text = &*secrets::blank_script(text.trim());
        let instruction = if text.is_empty() || text.starts_with('#') {
            Instruction::Nothing
        } else {
            let args = redis_cli::split(text).ok_or_else(|| message!("error-quotes"))?;
            match text.starts_with('@') {
                true => Instruction::Directive(Directive::parse(&args)?),
                false => Instruction::Command(Rc::new(args)),
            }
        };
        Ok(Line { text: text.into(), instruction })
    }

    pub fn real_bytes(&self) -> Bytes {
        let args = if let Instruction::Command(args) = &self.instruction { &args[..] } else { &[] };
        Bytes((size_of::<Line>() + self.text.len()) as u64) + keyfall_core::allowance::real_bytes(args)
    }
}

/// Lines are numbered from 1. Line 0 stands for the server before any of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    lines: Vec<Line>,
}

impl Script {
    pub fn parse(text: &str) -> Result<Script, ScriptError> {
        let mut script = Script::default();
        text.lines().try_for_each(|line| script.push(line))?;
        Ok(script)
    }

    pub fn push(&mut self, text: &str) -> Result<(), ScriptError> {
        let text = &secrets::blank_below(self.lines.last().map_or("", |above| &above.text), text);
        self.lines.push(Line::parse(text).map_err(|cause| ScriptError { line: self.lines.len() + 1, cause })?);
        Ok(())
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn instruction(&self, line: usize) -> Option<&Instruction> {
        match line.checked_sub(1) {
            None => Some(&Instruction::Directive(Directive::Begin(keyfall_core::Nanos(0)))),
            Some(index) => self.lines.get(index).map(|line| &line.instruction),
        }
    }

    /// The line of the last `@begin`, or 0.
    pub fn begin(&self) -> usize {
        let is_begin = |line: &Line| matches!(line.instruction, Instruction::Directive(Directive::Begin(_)));
        self.lines.iter().rposition(is_begin).map_or(0, |index| index + 1)
    }

    pub fn extend(&mut self, more: &Script) {
        self.lines.extend_from_slice(&more.lines);
    }

    /// The lines after this one.
    pub fn after(&self, line: usize) -> Script {
        Script { lines: self.lines.get(line..).unwrap_or_default().to_vec() }
    }

    pub fn truncate(&mut self, lines: usize) {
        self.lines.truncate(lines);
    }

    pub fn remove(&mut self, lines: std::ops::Range<usize>) {
        self.lines.drain(lines);
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [&line.text, "\n"]).collect()
    }
}
