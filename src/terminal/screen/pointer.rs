//! The square that the arrows move and Enter chooses.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::schedule::ScreenSystems;
use crate::{
    board::Position,
    coach::Hinted,
    game::{Moved, Outcome},
    rules::ClueSquares,
};

#[derive(Resource)]
pub(super) struct Pointer {
    pub square: Position,
    /// Once the piece is placed it hides until it is moved.
    pub is_shown: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pointer { square: Position::new(0, 0), is_shown: true }).add_systems(
        Update,
        (follow_piece.run_if(run_once.or_eager(is_moving)), follow_hint).chain().in_set(ScreenSystems::Follow),
    );
}

/// In a puzzle the pointer is the player's own, until the end.
fn is_moving(clues: Res<ClueSquares>, outcome: Res<Outcome>) -> bool {
    !clues.is_puzzle() || outcome.is_win()
}

fn follow_piece(mut moved: MessageReader<Moved>, mut pointer: ResMut<Pointer>) {
    if let Some(moved) = moved.read().last() {
        *pointer = Pointer { square: moved.to.unwrap_or(pointer.square), is_shown: moved.to.is_none() };
    }
}

fn follow_hint(hinted: Single<&Position, Added<Hinted>>, mut pointer: ResMut<Pointer>) {
    *pointer = Pointer { square: **hinted, is_shown: true };
}
