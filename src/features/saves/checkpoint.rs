//! A checkpoint to come back to after a guess.

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::strides::{Strides, steps_between};
use crate::{
    game::{GameSystems, History, Intent, ThisTurn, Turn},
    rules::Say,
};

/// The position that the player has marked, as the number of the history's edits that lead to it.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Checkpoint(pub Option<usize>);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Checkpoint>()
        .add_systems(Turn, drop_lost_checkpoint.after(GameSystems::Outcome));
}

pub(crate) fn set_checkpoint(
    history: Res<History>,
    mut checkpoint: ResMut<Checkpoint>,
    mut say: MessageWriter<Say>,
) {
    checkpoint.0 = Some(history.applied);
    say.write(Say::new("This position is your checkpoint."));
}

/// Undoes or redoes as far as the checkpoint.
pub(crate) fn return_to_checkpoint(
    history: Res<History>,
    checkpoint: Res<Checkpoint>,
    mut strides: ResMut<Strides>,
    mut intents: MessageWriter<Intent>,
    mut say: MessageWriter<Say>,
) {
    match checkpoint.0 {
        None => _ = say.write(Say::new("No checkpoint is set.")),
        Some(edits) if edits == history.applied => {
            _ = say.write(Say::new("You are at your checkpoint."))
        }
        Some(edits) => {
            strides.jump = Some((history.applied, edits));
            intents.write_batch(steps_between(history.applied, edits));
        }
    }
}

/// Drops the checkpoint when a new edit replaces the edits that led to it.
fn drop_lost_checkpoint(
    turn: Res<ThisTurn>,
    history: Res<History>,
    mut checkpoint: ResMut<Checkpoint>,
) {
    if turn.is_undoable && checkpoint.0 >= Some(history.applied) {
        checkpoint.0 = None;
    }
}
