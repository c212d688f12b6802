//! Clues and `--start`: squares that must be reached on a given step.

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::{Clue, Geometry, GeometrySystems, Grid, Position, Setup};

/// The square that is due on each step of a full tour, gathered from the [`Clue`] components once
/// the board is built.
#[derive(Resource, Clone)]
pub(crate) struct ClueSquares(pub Arc<[Option<Position>]>);

impl ClueSquares {
    /// How many squares a full tour visits.
    pub fn steps(&self) -> usize {
        self.0.len()
    }

    pub fn step_of(&self, square: Position) -> Option<u32> {
        Some(self.0.iter().position(|&due| due == Some(square))? as u32 + 1)
    }

    /// Whether any step but the first is given.
    pub fn is_puzzle(&self) -> bool {
        self.0.iter().skip(1).any(Option::is_some)
    }
}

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
