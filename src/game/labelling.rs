//! Numbers the legal moves.

use bevy_ecs::prelude::*;

use crate::{
    board::{MoveLabel, Square},
    rules::{Path, Referee},
};

/// This frame's legal moves, or legal starts, in reading order.
#[derive(Resource, Default)]
pub(super) struct LegalMoves(pub Vec<Square>);

pub(super) fn find_legal_moves(world: &mut World) {
    let moves = Referee::new(world).moves();
    world.resource_mut::<LegalMoves>().0 = moves;
}

pub(super) fn label_moves(path: Res<Path>, legal: Res<LegalMoves>, mut squares: Query<(Entity, &mut MoveLabel)>) {
    // Nearly any square can be the start, so starts go unlabelled.
    let moves = if path.is_empty() { &[] } else { legal.0.as_slice() };
    for (entity, mut label) in &mut squares {
        let number = (1..).zip(moves).find(|(_, square)| square.entity == entity).map(|(number, _)| number);
        label.set_if_neq(MoveLabel(number));
    }
}
