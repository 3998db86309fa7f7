//! A page's directives in plain words, for a learner who has no need of their syntax.

use keyfall_core::Nanos;
use keyfall_core::cluster::NODES;
use keyfall_explain::topics::app;
use keyfall_sim::load::{Expiry, Generator, Load, Requests};
use keyfall_sim::redis_cli;
use keyfall_sim::script::Directive;
use keyfall_words::{Arg, Message, message};

/// `None` for one that only its own text describes.
pub fn narrate(directive: &Directive) -> Option<Message> {
    Some(match directive {
        Directive::Wait(span) => message!("told-wait", span = *span),
        Directive::Load(load) => loading(load),
        Directive::Stall(args, count) => {
            message!("told-stall", command = Arg::Code(redis_cli::clip(&redis_cli::join(args), 36)), count = *count)
        }
        Directive::Resume => message!("told-resume"),
        Directive::Restart(down) => message!("told-restart", span = *down),
        Directive::Database(specification) => app::connected(*specification),
        Directive::Cure(cures) => app::cured(*cures),
        Directive::Replica { .. } => message!("told-replica"),
        Directive::Move { slots, to } => {
            message!("told-move", slots = slots.len(), node = NODES[*to].to_ascii_uppercase())
        }
        Directive::Version(_)
        | Directive::Seed(_)
        | Directive::Clock(_)
        | Directive::Clients(_)
        | Directive::Databases(_)
        | Directive::Begin(_)
        | Directive::Reset
        | Directive::Report
        | Directive::On(_)
        | Directive::Host(_)
        | Directive::Cluster => return None,
    })
}

fn loading(load: &Load) -> Message {
    match &load.requests {
        Requests::Repeat(args) => {
            message!(
                "told-repeat",
                command = Arg::Code(redis_cli::clip(&redis_cli::join(args), 36)),
                count = load.count
            )
        }
        Requests::Traffic(_) => message!("told-traffic", count = load.count, span = load.interval.times(load.count)),
        Requests::Fill(generator) => message!(
            "told-fill",
            count = load.count,
            prefix = Arg::Code(redis_cli::brief(&generator.prefix, 20) + "…"),
            paced = load.interval > Nanos(0),
            every = load.interval,
            expiry = expiry(generator)
        ),
    }
}

fn expiry(generator: &Generator) -> Message {
    match generator.expiry {
        Some(Expiry::After(span) | Expiry::At(span)) => {
            message!("told-expiry", span = span, jittered = generator.jitter.0 > 0)
        }
        None => message!("value", value = ""),
    }
}
