//! A first draft of a lesson, from a run: a page for the first of each kind of decision.

use std::fmt::Write;

use crate::history::cue;
use crate::question::{Question, is_askable, pause_before};
use crate::script::Line;
use crate::{Catalogue, Session, message};

const WORTH_A_PAGE: [&str; 20] = [
    "lazy",
    "round again",
    "round enough",
    "round out-of-time",
    "over-limit",
    "offer kept",
    "offer dropped",
    "victim",
    "gate refused",
    "gate allowed",
    "decay",
    "roll",
    "spared",
    "applied",
    "load dropped",
    "replayed",
    "notice",
    "freed",
    "child",
    "routed",
];

pub fn draft(session: &mut Session, words: &Catalogue) -> String {
    let script = session.script().clone();
    let block = |lines: &[Line]| {
        if lines.is_empty() {
            String::new()
        } else {
            format!("```setup\n{}```\n\n", lines.iter().flat_map(|line| [&line.text, "\n"]).collect::<String>())
        }
    };
    let (set_up, rest) = script.lines().split_at(script.begin());
    let set_up: Vec<_> =
        set_up.iter().filter(|line| !line.text.to_lowercase().starts_with("@begin")).cloned().collect();
    let mut text = format!(
        "@lesson 1\n# {}\n\n{}\n\n{}",
        words.entry("draft-title"),
        words.entry("draft-summary"),
        block(&set_up)
    );
    let _ =
        write!(text, "## {}\n\n{}\n\n", words.entry("draft-start"), words.plain(&session.peek(0).caption).trim_end());

    let mut firsts: Vec<_> = WORTH_A_PAGE
        .iter()
        .filter_map(|wanted| session.stops().iter().position(|stop| cue::matches(stop.cue, wanted)))
        .collect();
    firsts.sort_unstable();
    // The first page that stops brings the rest of the script, and the later ones go on through it.
    let mut lines = block(rest).replacen("setup", "redis", 1);
    for (number, target) in firsts.into_iter().enumerate() {
        let (cue, caption) = (session.stops()[target].cue, words.plain(&session.peek(target).caption));
        let pause = pause_before(session.stops(), target).filter(|_| is_askable(cue));
        let (keyword, then) = match pause.and_then(|pause| Question::about(session, pause, target, &[])) {
            Some(_) => ("@ask", format!("{}\n\n@then\n", words.entry("draft-before"))),
            None => ("@stop", String::new()),
        };
        let heading = words.plain(&message!("draft-page", number = number + 1));
        let _ = write!(
            text,
            "## {heading}\n\n{}{keyword} {cue}\n\n{then}{}\n\n",
            std::mem::take(&mut lines),
            caption.trim_end()
        );
    }
    if !lines.is_empty() {
        let _ = write!(text, "## {}\n\n{lines}", words.plain(&message!("draft-page", number = 1_u8)));
    }
    text
}
