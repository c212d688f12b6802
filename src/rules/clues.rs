//! Clues and `--start`: squares that must be reached on a given step.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::{Clue, Geometry, GeometrySystems, Grid, Position, Setup};

/// The square that is due on each step of a full tour, gathered from the [`Clue`] components once
/// the board is built.
#[derive(Resource)]
pub(crate) struct Itinerary(pub Arc<[Option<Position>]>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Geometry, place_clues.in_set(GeometrySystems::Options));
}

fn place_clues(setup: Res<Setup>, grid: Res<Grid>, mut commands: Commands) {
    let clues = setup.clues.iter().map(|(&position, &step)| (position, step));
    for (position, step) in clues.chain(setup.start.map(|start| (start, 1))) {
        if let Some(square) = grid.entity(position) {
            commands.entity(square).insert(Clue(step));
        }
    }
}
