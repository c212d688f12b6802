//! Runs a turn for each operation that the frame's intents ask for.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    GameSystems,
    planning::{IntentQueue, Operations, plan_opening},
    schedule::Turn,
};
use crate::rules::Path;

pub(super) fn plugin(app: &mut App) {
    let frame = (plan_opening.run_if(run_once), run_turns.run_if(has_work)).chain();
    app.add_systems(Update, frame.in_set(GameSystems::Movement));
}

fn has_work(world: &World) -> bool {
    !world.resource::<Operations>().0.is_empty() || world.resource::<IntentQueue>().is_waiting(world.resource())
}

fn run_turns(world: &mut World) {
    let before = world.resource_ref::<Path>();
    let (squares, changed) = (before.to_vec(), before.last_changed());
    while has_work(world) {
        world.run_schedule(Turn);
    }
    // A replacement that was refused halfway has put the path back as it was.
    let mut path = world.resource_mut::<Path>();
    if path[..] == squares {
        path.set_last_changed(changed);
    }
}
