//! `--wrap`: links the squares of one edge to those of the opposite edge.

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::{Down, Geometry, GeometrySystems, Grid, Left, Position, Right, Setup, Up, Wrap};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Geometry, join_edges.in_set(GeometrySystems::Options));
}

fn join_edges(setup: Res<Setup>, grid: Res<Grid>, mut commands: Commands) {
    let Some(wrap) = setup.wrap else { return };
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let at = |row, col| grid.entity(Position::new(row, col));
    for (left, right) in (0..rows).filter_map(|row| at(row, 0).zip(at(row, cols - 1))) {
        commands.entity(left).insert(Left(right));
        commands.entity(right).insert(Right(left));
    }
    if wrap == Wrap::Torus {
        for (top, bottom) in (0..cols).filter_map(|col| at(0, col).zip(at(rows - 1, col))) {
            commands.entity(top).insert(Up(bottom));
            commands.entity(bottom).insert(Down(top));
        }
    }
}
