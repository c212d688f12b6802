//! The game's frame: intents come in, the piece moves, moves are labelled, the outcome is judged.

mod effort;
mod history;
mod labelling;
mod messages;
mod movement;
mod notes;
mod outcome;
mod planning;
mod schedule;
mod turn;
mod worksheet;

use bevy_app::App;

pub(crate) use effort::Effort;
pub(crate) use history::{Cause, Edit, History};
pub use messages::{Intent, Moved, Refused};
pub(crate) use notes::Notes;
pub use outcome::{Ended, Outcome};
pub(crate) use planning::IntentQueue;
pub use schedule::GameSystems;
pub use worksheet::Guess;
pub(crate) use worksheet::{ChainPlace, InConflict, Worksheet, entries_changed};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        messages::plugin,
        turn::plugin,
        planning::plugin,
        movement::plugin,
        labelling::plugin,
        worksheet::plugin,
        outcome::plugin,
    ));
}
