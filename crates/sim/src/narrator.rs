//! Captions for a whole event in one pass, for a reader that only goes forward.

use keyfall_core::{Server, Step};

use crate::frame::Position;
use crate::frame::{Moment, Scene, caption};
use crate::history::Grain;
use crate::history::stop::Chooser;
use crate::{Event, Message, Outcome, Script, World};

/// Runs an event, and returns the captions that stepping through it by `grain` would show.
pub fn narrate(world: &mut World, script: &Script, event: &Event, grain: Grain) -> (Outcome, Vec<Message>) {
    let instruction = script.instruction(world.at.0).expect("the event comes from this script");
    let (mut scene, mut chooser, mut captions) =
        (Scene::new(event, instruction, world), Chooser::default(), Vec::new());
    chooser.begin(world, event);
    let outcome = world.run(event, &mut |server: &Server, step: Step| {
        scene.record(server, step);
        if chooser.step(server, step).is_some_and(|stop| stop.grains.contains(grain)) {
            captions.push(caption(&scene, &Moment::Step(step), server));
        }
    });
    chooser.end(event, &outcome, instruction);
    match chooser.stops.last() {
        None => captions.clear(),
        Some(stop) if stop.position.step == Position::END && stop.grains.contains(grain) => {
            captions.push(caption(&scene, &Moment::End(outcome.clone()), world.server()));
        }
        Some(_) => {}
    }
    (outcome, captions)
}
