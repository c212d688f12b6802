//! The game: intents come in, the piece moves, the next moves are labelled, the outcome is judged.

mod appearance;
mod breaches;
mod edit;
mod effort;
mod history;
mod labelling;
mod messages;
mod movement;
mod notes;
mod outcome;
mod replacing;
mod schedule;
mod steps;
mod worksheet;

use bevy_app::App;

pub(crate) use edit::{Cause, Edit};
pub(crate) use effort::Effort;
pub(crate) use history::History;
pub(crate) use messages::also_send;
pub use messages::{Intent, Refused};
pub(crate) use movement::{IntentQueue, Replay};
pub use outcome::{Ended, Outcome};
pub use schedule::GameSystems;
pub use steps::{Moved, StepTaken, StepTakenBack};
pub use worksheet::Guess;
pub(crate) use worksheet::{ChainPlace, InConflict, Worksheet, entries_changed};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        messages::plugin,
        movement::plugin,
        steps::plugin,
        notes::plugin,
        history::plugin,
        labelling::plugin,
        worksheet::plugin,
        appearance::plugin,
        outcome::plugin,
    ));
}
