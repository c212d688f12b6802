//! `--piece`: another leaper in place of the knight.

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::{Geometry, GeometrySystems, Piece, Setup};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Geometry, choose_piece.in_set(GeometrySystems::Options));
}

/// The default is left alone, so a rule may simply insert a `Piece` of its own.
fn choose_piece(setup: Res<Setup>, mut piece: ResMut<Piece>) {
    if setup.piece != Piece::default() {
        *piece = setup.piece;
    }
}
