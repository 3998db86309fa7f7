//! A first draft of a lesson, from a run: a page for the first of each kind of decision.

use std::fmt::Write;

use keyfall_explain::topics::EventCue;
use keyfall_explain::topics::app::AppCue;
use keyfall_explain::topics::cluster::ClusterCue;
use keyfall_explain::topics::eviction::EvictionCue;
use keyfall_explain::topics::expiry::ExpiryCue;
use keyfall_explain::topics::fork::ForkCue;
use keyfall_explain::topics::lazyfree::LazyFreeCue;
use keyfall_explain::topics::lookup::LookupCue;
use keyfall_explain::topics::notification::NotificationCue;
use keyfall_explain::topics::persistence::PersistenceCue;
use keyfall_explain::topics::usage::UsageCue;
use keyfall_explain::{Cue, Session};
use keyfall_sim::script::Line;
use keyfall_words::{Catalogue, id, message};

use crate::question::{Askable, Question, pause_before};

/// The first stop of each row gets a page.
const WORTH_A_PAGE: [&[Cue]; 24] = [
    &[Cue::App(AppCue::Query)],
    &[Cue::App(AppCue::Queue), Cue::App(AppCue::Wait)],
    &[Cue::App(AppCue::Stale), Cue::App(AppCue::Reject)],
    &[Cue::App(AppCue::Refill), Cue::App(AppCue::Empty)],
    &[Cue::Lookup(LookupCue::Lazy)],
    &[Cue::Expiry(ExpiryCue::RoundAgain)],
    &[Cue::Expiry(ExpiryCue::RoundEnough)],
    &[Cue::Expiry(ExpiryCue::RoundOutOfTime)],
    &[Cue::Eviction(EvictionCue::OverLimit)],
    &[Cue::Eviction(EvictionCue::OfferKept)],
    &[Cue::Eviction(EvictionCue::OfferDropped)],
    &[Cue::Eviction(EvictionCue::Victim)],
    &[Cue::Eviction(EvictionCue::GateRefused)],
    &[Cue::Eviction(EvictionCue::GateAllowed)],
    &[Cue::Usage(UsageCue::Decay)],
    &[Cue::Usage(UsageCue::RollWon), Cue::Usage(UsageCue::RollLost)],
    &[Cue::Lookup(LookupCue::Spared)],
    &[Cue::Event(EventCue::Applied)],
    &[Cue::Persistence(PersistenceCue::LoadDropped)],
    &[Cue::Persistence(PersistenceCue::Replayed)],
    &[Cue::Notification(NotificationCue::Notice)],
    &[Cue::LazyFree(LazyFreeCue::Blocking), Cue::LazyFree(LazyFreeCue::Lazily)],
    &[Cue::Fork(ForkCue::ChildDone), Cue::Fork(ForkCue::ChildKilled)],
    &[Cue::Cluster(ClusterCue::Routed)],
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
        set_up.iter().filter(|line| !line.text.to_ascii_lowercase().starts_with("@begin")).cloned().collect();
    let mut text = format!(
        "@lesson 1\n# {}\n\n{}\n\n{}",
        words.entry(id!("draft-title")),
        words.entry(id!("draft-summary")),
        block(&set_up)
    );
    let _ = write!(
        text,
        "## {}\n\n{}\n\n",
        words.entry(id!("draft-start")),
        words.plain(&session.peek(0).caption).trim_end()
    );

    let mut firsts: Vec<_> = WORTH_A_PAGE
        .iter()
        .filter_map(|wanted| session.stops().iter().position(|stop| wanted.contains(&stop.cue)))
        .collect();
    firsts.sort_by_cached_key(|&stop| stop as i64);
    // The first page that stops brings the rest of the script, and the later ones go on through it.
    let mut lines = block(rest).replacen("setup", "redis", 1);
    for (number, target) in firsts.into_iter().enumerate() {
        let cue = session.stops()[target].cue;
        let caption = words.plain(&session.peek(target).caption);
        let pause = pause_before(session.stops(), target).filter(|_| Askable::of(cue).is_some());
        let (keyword, then) = match pause.and_then(|pause| Question::about(session, pause, target, &[])) {
            Some(_) => ("@ask", format!("{}\n\n@then\n", words.entry(id!("draft-before")))),
            None => ("@stop", String::new()),
        };
        let heading = words.plain(&message!("draft-page", number = number + 1));
        let _ = write!(
            text,
            "## {heading}\n\n{}{keyword} {}\n\n{then}{}\n\n",
            std::mem::take(&mut lines),
            cue.name(),
            caption.trim_end()
        );
    }
    if !lines.is_empty() {
        let _ = write!(text, "## {}\n\n{lines}", words.plain(&message!("draft-page", number = 1_u8)));
    }
    text
}
