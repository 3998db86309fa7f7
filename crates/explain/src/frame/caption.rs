//! What is said of a moment: by a step's topic, or after a command or a directive.

use keyfall_core::Server;
use keyfall_sim::script::Directive;
use keyfall_sim::{Event, External, Outcome};
use keyfall_words::{Message, message};

use super::{Activity, Moment, directive, reply};
use crate::topics::{self, Explanation, replication};

pub(crate) fn explain(activity: &Activity, moment: &Moment, server: &Server) -> Explanation {
    let explanation = match moment {
        Moment::Step(step) => topics::of(step).explain(activity, server).expect("only a stop is explained"),
        Moment::End(outcome) => Explanation::new(after(activity, outcome, server)),
    };
    Explanation { caption: naming_its_server(explanation.caption, activity), ..explanation }
}

fn after(activity: &Activity, outcome: &Outcome, server: &Server) -> Message {
    match (&activity.event, &activity.directive) {
        _ if let Some(news) = activity.news => topics::app::caption(news, activity, server),
        _ if server.is_down() => message!("down", killed = activity.situation.was_killed),
        (Event::Done, Some(directive)) => directive::caption(directive, activity, server),
        (Event::External(External::Replicate(record)), _) => replication::applied(record, activity, server),
        _ => reply::caption(activity, outcome, server),
    }
}

/// Only where several servers could be meant.
fn naming_its_server(caption: Message, activity: &Activity) -> Message {
    let situation = &activity.situation;
    let name = situation.node.name();
    let is_timer = matches!(activity.event, Event::Tick | Event::FastCycle | Event::EvictionTimer);
    let is_switch = activity.event.is_done() && matches!(activity.directive, Some(Directive::On(_)));
    match (situation.is_split, situation.shards) {
        (true, _) if is_switch => message!("on-split", server = name),
        (true, _) => message!("on-server", server = name, caption = caption),
        (false, Some(_)) if is_timer => message!("on-shard", node = name.to_ascii_uppercase(), caption = caption),
        (false, _) => caption,
    }
}
