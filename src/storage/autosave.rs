//! Saves the game after each move, in a file of its own.
//!
//! No game ever writes to another's file, so a new one replaces nothing. A running game holds a
//! lock beside its file, so two at once never resume the same one.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use bevy_ecs::prelude::*;

use super::{Home, SavedGame, files::naming};
use crate::{
    game::{Effort, History, Outcome},
    rules::{Say, Variant},
};

/// Where a game is saved. A file is claimed when the game first has something to save.
#[derive(Resource, Default)]
pub(crate) struct Autosave {
    slot: Option<Slot>,
    /// A resumed save in the program's former directory, which goes once it is saved in the present one.
    former: Option<Slot>,
    has_failed: bool,
    /// Whether the game in the file is over.
    is_finished: bool,
}

struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock")).map_err(naming("write", &path))?;
        // Where files cannot be locked, writes are still atomic.
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(naming("load", &path)(io::Error::other("another game has it open")));
        }
        Ok(Self { path, _lock: lock })
    }

    fn new(home: &Home) -> io::Result<Self> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Self::claim(home.prepare(&format!("game-{now}-{}.txt", std::process::id()))?)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn remove(slot: &mut Option<Slot>) {
    if let Some(slot) = slot.take() {
        let _ = fs::remove_file(&slot.path);
    }
}

impl Autosave {
    /// Goes on saving to a file from the shelf, or if that cannot be had, to a new one.
    pub fn resuming(file: &Path, home: &Home) -> Self {
        let slot = Slot::claim(file.into()).ok();
        if file.parent() == home.directory.as_deref() {
            Self { slot, ..Self::default() }
        } else {
            Self { former: slot, ..Self::default() }
        }
    }

    /// Whether the player's game is in a file.
    pub fn is_saved(&self) -> bool {
        self.slot.is_some() && !self.has_failed
    }

    /// For a game that the player leaves for another: it is kept unless they played it to its end.
    pub fn leave(&mut self) {
        if self.is_finished {
            remove(&mut self.slot);
        }
    }

    fn write(&mut self, game: &SavedGame, home: &Home) -> io::Result<()> {
        let slot = self.slot.take().map_or_else(|| Slot::new(home), Ok)?;
        // Waiting for the disk would delay the picture of every move.
        game.draft(&self.slot.insert(slot).path)?.commit_unsynced()?;
        remove(&mut self.former);
        Ok(())
    }
}

pub(crate) fn save_after_moves(
    variant: Res<Variant>,
    history: Res<History>,
    outcome: Res<Outcome>,
    effort: Res<Effort>,
    mut autosave: ResMut<Autosave>,
    home: Res<Home>,
    mut say: MessageWriter<Say>,
) {
    let is_solution_shown = outcome.is_over() && history.was_replaced();
    if outcome.is_win() && !is_solution_shown {
        remove(&mut autosave.slot);
        return;
    }
    let mut game = SavedGame::with_history(&variant, &history, *effort);
    // The file keeps the player's own game, and the fact that they looked.
    if is_solution_shown {
        game.save.drop_last_replacement();
    }
    // Help with the daily puzzle counts even before its first entry.
    let is_helped_daily = variant.day().is_some() && effort.hints > 0;
    if game.save.changes.is_empty() && !is_helped_daily && autosave.slot.is_none() {
        return;
    }
    let written = autosave.write(&game, &home);
    if let (Err(error), false) = (&written, autosave.has_failed) {
        say.write(Say::new(format!("This game is not being saved: {error}.")));
    }
    autosave.has_failed = written.is_err();
    autosave.is_finished = if is_solution_shown { autosave.is_finished } else { outcome.is_over() };
}
