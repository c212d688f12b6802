//! Puts the running world into words: a square's entity, and the last frame that did something.

mod frame;
mod square;

use bevy_app::{App, Last};
use bevy_ecs::prelude::*;

use crate::{
    features::{
        coach::{Exits, Outlook},
        notes::Guess,
    },
    game::{Down, Grid, Leaps, Left, MoveLabel, Occupancy, Position, Right, Up},
    notation::Mark,
    rules::{AppExtRules, BlockedLeaps, Clue, Exit, OpenOnSteps, OpensAfter},
};
pub(crate) use square::leaps_from;

pub(crate) struct Section {
    pub title: String,
    pub lines: Vec<String>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<frame::LastFrame>().add_systems(Last, frame::remember);
    // The inspector lists every component by name. These calls make it show their values too.
    app.inspect::<Position>()
        .inspect::<Occupancy>()
        .inspect::<MoveLabel>()
        .inspect::<Clue>()
        .inspect::<Guess>();
    app.inspect::<Up>().inspect::<Down>().inspect::<Left>().inspect::<Right>().inspect::<Leaps>();
    app.inspect::<OpensAfter>()
        .inspect::<OpenOnSteps>()
        .inspect::<BlockedLeaps>()
        .inspect::<Exit>()
        .inspect::<Mark>();
    app.inspect::<Exits>().inspect::<Outlook>();
}

/// Describes a square: whether it is a legal move, its components and its leaps. The world is
/// mutable only to try the move, and is left as it was.
pub(crate) fn inspect_square(world: &mut World, position: Position) -> Vec<Section> {
    let Some(square) = world.resource::<Grid>().entity(position) else { return Vec::new() };
    vec![
        square::legality(world, position),
        square::components(world, square),
        square::leaps(world, position),
    ]
}

pub(crate) fn inspect_frame(world: &World) -> Vec<Section> {
    world.resource::<frame::LastFrame>().sections()
}
