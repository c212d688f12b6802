//! The game's frame: intents come in, the piece moves, moves are labelled, the outcome is judged.

mod effort;
mod history;
mod labelling;
mod messages;
mod movement;
mod outcome;
mod schedule;
mod turn;

use bevy_app::App;

pub(crate) use effort::Effort;
pub(crate) use history::History;
pub use messages::{Intent, Moved, Refused};
pub use outcome::{Ended, Outcome};
pub use schedule::GameSystems;
pub(crate) use turn::IntentQueue;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        messages::plugin,
        turn::plugin,
        movement::plugin,
        labelling::plugin,
        outcome::plugin,
    ));
}
