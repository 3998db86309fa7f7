//! Captions for a whole event in one pass, for a reader that only goes forward.

use keyfall_core::{Server, Step};
use keyfall_sim::{Event, Outcome, Script, World};
use keyfall_words::Message;

use crate::frame::{Activity, Moment, Position, explain};
use crate::history::{Chooser, Grain};

/// Runs an event, and returns the captions that stepping through it by `grain` would show.
pub fn narrate(world: &mut World, script: &Script, event: &Event, grain: Grain) -> (Outcome, Vec<Message>) {
    let instruction = script.instruction(world.at.0).expect("the event comes from this script");
    let mut activity = Activity::new(event, instruction, world);
    let mut chooser = Chooser::default();
    let mut captions = Vec::new();
    chooser.begin(world, event);
    let outcome = world.run(event, &mut |server: &Server, step: Step| {
        activity.record(server, step);
        if chooser.step(server, step).is_some_and(|stop| stop.grains.contains(grain)) {
            captions.push(explain(&activity, &Moment::Step(step), server).caption);
        }
    });
    activity.news = world.app.news;
    chooser.end(event, &outcome, activity.news, instruction);
    match chooser.stops.last() {
        None => captions.clear(),
        Some(stop) if stop.position.step == Position::END && stop.grains.contains(grain) => {
            captions.push(explain(&activity, &Moment::End(outcome.clone()), world.server()).caption);
        }
        Some(_) => {}
    }
    (outcome, captions)
}
