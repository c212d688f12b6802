//! The game's frame: intents come in, the piece moves, moves are labelled, the outcome is judged.

mod history;
mod labelling;
mod messages;
mod movement;
mod outcome;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

pub(crate) use history::History;
pub use messages::{Ended, Intent, Moved, Refused};
pub(crate) use movement::{apply, place_on_start};
pub use outcome::Outcome;

/// The parts of a frame, in the order in which they run in [`Update`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameSystems {
    /// Keys, clicks, typed lines and scripts become [`Intent`] messages.
    Input,
    /// The intents are applied to the squares, or refused.
    Movement,
    /// The legal moves get their labels. A rule whose marks follow the path updates them here.
    Labelling,
    /// A win or a loss is detected.
    Outcome,
    /// Front ends show the result. They decide nothing.
    Drawing,
}

pub(crate) fn plugin(app: &mut App) {
    use GameSystems::{Drawing, Input, Labelling, Movement};
    app.add_message::<Intent>()
        .add_message::<Moved>()
        .add_message::<Refused>()
        .add_message::<Ended>()
        .init_resource::<History>()
        .init_resource::<Outcome>()
        .init_resource::<labelling::LegalMoves>()
        .configure_sets(Update, (Input, Movement, Labelling, GameSystems::Outcome, Drawing).chain())
        .add_systems(
            Update,
            (
                (movement::place_on_start.run_if(run_once), movement::apply_intents).chain().in_set(Movement),
                // Exclusive, so it stands before the set rather than among a rule's systems in it.
                labelling::find_legal_moves.after(Movement).before(Labelling),
                labelling::label_moves.in_set(Labelling),
                outcome::detect_outcome.in_set(GameSystems::Outcome),
            ),
        );
}
