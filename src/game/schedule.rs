//! The order in which the game's systems run.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::rules::BoardGraph;

/// The parts of a frame, in the order in which they run in [`Update`], but for `Verdict`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameSystems {
    /// Keys, clicks, typed lines and scripts become [`Intent`](super::Intent) messages.
    Input,
    /// The intents are applied to the squares, or refused. After each, an observer gives the legal
    /// moves their labels, so that the next intent meets those.
    Movement,
    /// The frame's moves are made, and whatever else follows from them is brought up to date: the
    /// numbers that notes give, and a rule's marks, score and [`Panel`](crate::Panel).
    Labelling,
    /// A win or a loss is detected.
    Outcome,
    /// Front ends show the result. They decide nothing.
    Drawing,
    /// A part of `Outcome` that runs only when a move has left no other. A rule may replace the
    /// [`Outcome`](super::Outcome) here with a verdict of its own.
    Verdict,
}

pub(super) fn plugin(app: &mut App) {
    use GameSystems::*;
    let frame = (Input, Movement, Labelling, Outcome, Drawing).chain();
    app.configure_sets(Update, frame.run_if(resource_exists::<BoardGraph>));
}

/// Runs `system` now, with its commands and the observers of what it triggers, and gives its result.
pub(super) fn run<I: SystemInput + 'static, O: 'static, M>(
    world: &mut World,
    system: impl IntoSystem<I, O, M> + 'static,
    input: I::Inner<'_>,
) -> O {
    world.run_system_cached_with(system, input).expect("the game has all that its systems ask for")
}
