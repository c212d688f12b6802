//! What is kept on the disk: files that are never left half written, saved games, settings and the record.

mod autosave;
pub(crate) mod files;
mod home;
mod record;
mod saved_game;
pub(crate) mod settings;

pub(crate) use autosave::{Autosave, AutosaveFiles};
pub(crate) use home::Home;
pub(crate) use record::{Entry, Record};
pub(crate) use saved_game::GameNumber;
pub use saved_game::SavedGame;
