//! What is kept on the disk: files that are never left half written, saved games, settings and the record.

mod autosave;
pub(crate) mod files;
mod home;
mod record;
mod saved_game;
pub(crate) mod settings;
mod shelf;
mod standing;

pub(crate) use autosave::{Autosave, save_after_moves};
pub(crate) use home::Home;
pub(crate) use record::{Entry, Record};
pub use saved_game::SavedGame;
pub(crate) use saved_game::check_size;
pub(crate) use shelf::{Shelf, Shelved, kind_of, title_of};
pub(crate) use standing::Standing;
