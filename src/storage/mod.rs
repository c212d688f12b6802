//! What is kept on the disk: files that are never left half written, saved games and settings.

mod autosave;
pub(crate) mod files;
mod home;
mod saved_game;
pub(crate) mod settings;
mod shelf;

pub(crate) use autosave::{Autosave, save_after_moves};
pub(crate) use home::Home;
pub use saved_game::SavedGame;
pub(crate) use saved_game::check_size;
pub(crate) use shelf::{Shelf, Shelved};
