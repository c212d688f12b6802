//! The files to which games are saved unasked, each to its own.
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

use super::{
    Home,
    files::{self, Replacement, naming},
};
use crate::features::jobs::{Job, JobWaker};

/// Where a game is saved. A file is claimed when the game first has something to save.
#[derive(Resource, Default)]
pub(crate) struct Autosave {
    slot: Option<Slot>,
    /// A resumed save in the program's former directory. It is deleted once the game is saved in
    /// the present one.
    former: Option<Slot>,
    /// The save that is on its way to the disk, and the one that waits for its turn.
    writing: Option<Job<io::Result<()>>>,
    waiting: Option<Box<dyn FnOnce() -> String + Send + Sync>>,
    /// Why the last save failed, if it did.
    pub fault: Option<String>,
    /// Whether the game in the file is over.
    pub is_finished: bool,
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
    /// Goes on saving to an earlier game's file, or if that cannot be had, to a new one.
    pub fn resuming(file: &Path, home: &Home) -> Self {
        let slot = Slot::claim(file.into()).ok();
        let mut autosave = Self::default();
        if file.parent() == home.directory.as_deref() {
            autosave.slot = slot;
        } else {
            autosave.former = slot;
        }
        autosave
    }

    /// Saves to this file and no other, as the editor does its draft.
    pub fn to(file: PathBuf) -> io::Result<Self> {
        let mut autosave = Self::default();
        autosave.slot = Some(Slot::claim(file)?);
        Ok(autosave)
    }

    pub fn has_file(&self) -> bool {
        self.slot.is_some()
    }

    pub fn delete(&mut self) {
        self.waiting = None;
        self.flush();
        self.fault = None;
        remove(&mut self.slot);
    }

    /// Queues `text` as the next write, in place of any that is still waiting.
    pub fn write(&mut self, text: impl FnOnce() -> String + Send + Sync + 'static, home: &Home) {
        match self.slot.take().map_or_else(|| Slot::new(home), Ok) {
            Ok(slot) => {
                self.slot = Some(slot);
                self.waiting = Some(Box::new(text));
            }
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Takes the result of the last write, and starts the next as a job, since writing waits for
    /// the disk. With no `waker`, this call waits too.
    pub fn keep_writing(&mut self, waker: Option<&JobWaker>) {
        loop {
            if let Some(job) = &mut self.writing {
                let Some(written) = job.finish() else { return };
                self.writing = None;
                self.conclude(written);
            }
            let Some((text, slot)) = self.waiting.take().zip(self.slot.as_ref()) else { return };
            let path = slot.path.clone();
            self.writing =
                Some(Job::start(waker, move |_| Replacement::write_whole(&path, &text())));
        }
    }

    /// Waits until all is on the disk.
    pub fn flush(&mut self) {
        if let Some(written) = self.writing.take().and_then(Job::wait) {
            self.conclude(written);
        }
        self.keep_writing(None);
    }

    fn conclude(&mut self, written: io::Result<()>) {
        if written.is_ok() {
            remove(&mut self.former);
        }
        self.fault = written.err().map(|error| error.to_string());
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.flush();
    }
}

/// The autosaves in one directory.
pub(crate) struct AutosaveFiles<'a>(pub Option<&'a Path>);

impl AutosaveFiles<'_> {
    fn ending_in(&self, extension: &str) -> Vec<PathBuf> {
        let entries = self.0.into_iter().flat_map(Path::read_dir).flatten().flatten();
        let paths = entries.map(|entry| entry.path());
        paths
            .filter(|path| path.extension().is_some_and(|own| own == extension) && path.is_file())
            .collect()
    }

    /// The files that have this extension, each with the time of its last write.
    pub fn list(&self, extension: &str) -> Vec<(SystemTime, PathBuf)> {
        let dated = |file: PathBuf| Some((fs::metadata(&file).ok()?.modified().ok()?, file));
        self.ending_in(extension).into_iter().filter_map(dated).collect()
    }

    /// Removes the temporary files and locks that killed games left behind.
    pub fn tidy(&self) {
        if let Some(directory) = self.0 {
            files::remove_abandoned_drafts(directory, "");
        }
        for lock in self.ending_in("lock") {
            files::remove_unless_locked(&lock);
        }
    }

    pub fn is_running(save: &Path) -> bool {
        File::open(save.with_extension("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
    }
}
