//! `--holes`: squares that are no part of the tour.

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::{Geometry, GeometrySystems, Occupancy, Position, Setup};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Geometry, dig_holes.in_set(GeometrySystems::Options));
}

fn dig_holes(setup: Res<Setup>, mut squares: Query<(&Position, &mut Occupancy)>) {
    for (position, mut occupancy) in &mut squares {
        if setup.holes.contains(position) {
            *occupancy = Occupancy::Hole;
        }
    }
}
