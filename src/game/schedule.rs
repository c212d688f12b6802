//! The order in which the game's systems run.

use bevy_app::{App, Update};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use crate::rules::{BoardGraph, use_one_thread};

/// The parts of a frame, in the order in which they run in [`Update`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameSystems {
    /// Keys, clicks, typed lines and scripts become [`Intent`](super::Intent) messages.
    Input,
    /// The intents are applied to the squares, or refused. The labels are kept up after each.
    Movement,
    /// The legal moves have their labels. A rule updates here whatever follows the path: its marks,
    /// its score, the [`Panel`](crate::Panel).
    Labelling,
    /// A win or a loss is detected.
    Outcome,
    /// Front ends show the result. They decide nothing.
    Drawing,
    /// A part of `Outcome` that runs only when a move has left no other. A rule may replace the
    /// [`Outcome`](super::Outcome) here with a verdict of its own.
    Verdict,
}

/// One move, and the labels that follow from it. A frame runs it once for each of its moves, so
/// that each is judged on the board that the last one left.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Turn;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TurnSystems {
    Plan,
    Move,
    Label,
}

pub(super) fn plugin(app: &mut App) {
    use GameSystems::*;
    let frame = (Input, Movement, Labelling, Outcome, Drawing).chain();
    app.configure_sets(Update, frame.run_if(resource_exists::<BoardGraph>));
    app.configure_sets(Turn, (TurnSystems::Plan, TurnSystems::Move, TurnSystems::Label).chain());
    app.edit_schedule(Turn, use_one_thread);
}
