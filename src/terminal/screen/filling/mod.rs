//! Filling in a puzzle, in any order. It takes the place of moving the piece on a board with clues.

mod faces;
mod keys;
mod panel;
mod selection;

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;

use super::{faces::dress_squares, schedule::ScreenSystems};
use crate::{game::Outcome, rules::ClueSquares, terminal::requests::Screen};
pub(super) use panel::Filling;
use selection::Selection;

pub(super) fn plugin(app: &mut App) {
    let listen = keys::listen.run_if(resource_equals(Screen::Board).and_then(is_filling));
    let dress = (faces::dress_squares, faces::draw_entries).chain().run_if(is_filling);
    app.init_resource::<Selection>()
        .add_systems(Update, listen.in_set(ScreenSystems::Intercept))
        .add_systems(PostUpdate, dress.in_set(ScreenSystems::Dress).after(dress_squares));
}

fn is_filling(clues: Res<ClueSquares>, outcome: Res<Outcome>) -> bool {
    clues.is_puzzle() && !outcome.is_win()
}
