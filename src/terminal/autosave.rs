//! Saves the game after each move, in a file of its own in the platform's state directory.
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

use super::{command::Say, files::naming, saved_game};
use crate::{
    game::{History, Moved, Outcome},
    rules::Variant,
};

/// Where a game is saved. It is claimed when the game first has something to save.
#[derive(Resource, Default)]
pub(crate) struct Autosave {
    slot: Option<Slot>,
    has_failed: bool,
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

    fn new() -> io::Result<Self> {
        let directory = directory().ok_or_else(|| io::Error::other("there is no home directory"))?;
        fs::create_dir_all(&directory).map_err(naming("create", &directory))?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Self::claim(directory.join(format!("game-{now}-{}.txt", std::process::id())))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Autosave {
    /// Goes on saving to a file that `saved_games` listed, or if that cannot be had, to a new one.
    pub fn resuming(path: &Path) -> Self {
        Self { slot: Slot::claim(path.into()).ok(), has_failed: false }
    }

    /// Whether the game as it stands is in its file.
    pub fn is_saved(&self) -> bool {
        self.slot.is_some() && !self.has_failed
    }

    /// Removes the file, for a game that is done with.
    pub fn discard(&mut self) {
        if let Some(slot) = self.slot.take() {
            let _ = fs::remove_file(&slot.path);
        }
    }

    fn write(&mut self, variant: &Variant, history: &History) -> io::Result<()> {
        let slot = self.slot.take().map_or_else(Slot::new, Ok)?;
        // Waiting for the disk would delay the picture of every move.
        saved_game::draft(variant, history, &self.slot.insert(slot).path)?.commit_unsynced()
    }
}

fn directory() -> Option<PathBuf> {
    let project = directories::ProjectDirs::from("", "", "knights-tour")?;
    Some(project.state_dir().unwrap_or(project.data_local_dir()).into())
}

/// The files of the games that are not running, the latest played first.
pub(crate) fn saved_games() -> Vec<PathBuf> {
    let is_running = |path: &Path| {
        File::open(path.with_extension("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
    };
    let entries = directory().and_then(|directory| directory.read_dir().ok()).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        entries.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.retain(|(_, path)| path.extension().is_some_and(|extension| extension == "txt") && !is_running(path));
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}

pub(super) fn save_after_moves(
    mut moved: MessageReader<Moved>,
    (variant, history, outcome): (Res<Variant>, Res<History>, Res<Outcome>),
    mut autosave: If<ResMut<Autosave>>,
    mut say: MessageWriter<Say>,
) {
    if moved.read().count() == 0 || history.edits.is_empty() {
        return;
    }
    if matches!(*outcome, Outcome::Won(_)) {
        // After a look at the solution, the file keeps the player's own game.
        return if !history.was_replaced() {
            autosave.discard()
        };
    }
    let written = autosave.write(&variant, &history);
    if let (Err(error), false) = (&written, autosave.has_failed) {
        say.write(Say::new(format!("This game is not being saved: {error}.")));
    }
    autosave.has_failed = written.is_err();
}
