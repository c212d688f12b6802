//! A draft with its history and its file. Whatever is not in that file is autosaved beside the
//! saved games, so no way of leaving loses it.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use bevy_ecs::prelude::*;

use super::Draft;
use crate::{
    engines::mix,
    features::{
        host::Host,
        jobs::JobWaker,
        levels::LevelFile,
        storage::{
            Autosave, AutosaveFiles,
            files::{Replacement, read_small},
        },
    },
    notation::counted,
};

/// The extensions of the autosaves: of a draft that has no file, and of changes to one that has.
const NAMELESS: &str = "draft";
const CHANGES: &str = "changes";

/// The comment that ends an autosave of changes, with a hash of the file that they were made to.
fn base_comment(file: Option<&[u8]>) -> String {
    let hash = file.unwrap_or_default().iter().fold(0, |hash, &byte| mix(hash, byte.into()));
    format!("# these are changes to file {hash:x}\n")
}

#[derive(Resource)]
pub(crate) struct Document {
    /// Every state, oldest first, the undone ones included.
    states: Vec<Draft>,
    current: usize,
    /// The state that needs no autosave, since it is in the file or is not the author's work.
    safe: Option<Draft>,
    pub file: Option<PathBuf>,
    /// What the file held when it was last read or written, if it is a level file.
    on_disk: Option<Vec<u8>>,
    autosave: Autosave,
    host: Host,
    /// What to tell the author first.
    pub remark: String,
}

pub(crate) enum NotSaved {
    /// Another file has that name, or this one was changed meanwhile.
    WouldReplace,
    Failed(io::Error),
}

impl Document {
    /// A new document that begins as `draft`.
    pub fn of(draft: Draft, host: &Host) -> Self {
        Self {
            states: vec![draft.clone()],
            current: 0,
            safe: Some(draft),
            file: None,
            on_disk: None,
            autosave: Autosave::default(),
            host: host.clone(),
            remark: String::new(),
        }
    }

    /// The latest draft that was never saved, or else a blank one.
    pub fn latest(host: &Host) -> Self {
        let mut drafts = AutosaveFiles(host.home.directory.as_deref()).list(NAMELESS);
        drafts.sort();
        let mut document = Self::of(Draft::blank(), host);
        if let Some(older @ 1..) =
            drafts.iter().rposition(|(_, file)| document.recover(file).is_some())
        {
            let older = counted(older, "older draft");
            document.remark +=
                &format!(" Once it is saved or discarded, edit opens the next of {older}.");
        }
        document
    }

    /// Opens `file`, which need not exist yet, with any changes to it that were never saved.
    pub fn open(file: &Path, rules: &[String], host: &Host) -> Result<Self, String> {
        let bytes = file
            .exists()
            .then(|| read_small(file))
            .transpose()
            .map_err(|error| error.to_string())?;
        let draft = match &bytes {
            Some(bytes) => Draft::read(bytes, rules, &host.rulebook)
                .map_err(|fault| format!("{}: {fault}", file.display()))?,
            None => Draft::blank(),
        };
        let mut document = Self::of(draft, host);
        document.file = Some(file.into());
        document.on_disk = bytes.filter(|bytes| LevelFile::is_level(bytes));
        if let Ok(changes) = document.autosave_path()
            && document.recover(&changes) == Some(false)
            && document.on_disk.take().is_some()
        {
            document.remark += " The file may have changed since, so saving asks first.";
        }
        Ok(document)
    }

    /// Loads an autosave as a change that can be undone, unless another editor has it open. Says
    /// whether it was based on the file's current content.
    fn recover(&mut self, file: &Path) -> Option<bool> {
        let text = String::from_utf8_lossy(&read_small(file).ok()?).into_owned();
        let autosave = Autosave::to(file.into()).ok()?;
        let (level, base) = text.split_at(text.rfind("# these are changes").unwrap_or(text.len()));
        match Draft::read(level.as_bytes(), &[], &self.host.rulebook) {
            Ok(draft) => self.states.push(draft),
            Err(fault) => {
                // Renames the unreadable draft, so that the next autosave does not replace it.
                let aside = self.nameless_path().ok()?.with_extension("unread");
                let place = if fs::rename(file, &aside).is_ok() { &aside } else { file };
                self.remark +=
                    &format!("A draft does not open: {fault}. It is kept as {}. ", place.display());
                return None;
            }
        }
        self.current = 1;
        self.autosave = autosave;
        self.remark += "This is the work that you had not saved. Undo discards it.";
        Some(base == base_comment(self.on_disk.as_deref()))
    }

    fn autosave_path(&self) -> io::Result<PathBuf> {
        let Some(file) = &self.file else { return self.nameless_path() };
        let whole = std::path::absolute(file)?;
        let hash = whole.to_string_lossy().bytes().fold(0, |hash, byte| mix(hash, byte.into()));
        self.host.home.prepare(&format!("level-{hash:x}.{CHANGES}"))
    }

    fn nameless_path(&self) -> io::Result<PathBuf> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        self.host.home.prepare(&format!("level-{now}-{}.{NAMELESS}", std::process::id()))
    }

    pub fn draft(&self) -> &Draft {
        &self.states[self.current]
    }

    /// Whether the level needs no saving. The drawn path is no part of it.
    pub fn is_saved(&self) -> bool {
        let mut draft = self.draft().clone();
        self.safe.as_ref().is_some_and(|safe| {
            draft.path.clone_from(&safe.path);
            *safe == draft
        })
    }

    pub fn change(&mut self, draft: Draft) {
        if draft != *self.draft() {
            self.states.truncate(self.current + 1);
            self.states.push(draft);
            self.go(1);
        }
    }

    /// How many changes are in effect.
    pub fn changes(&self) -> usize {
        self.current
    }

    /// Merges all changes after the first `changes` into one, so that one undo takes them back.
    pub fn join_changes_after(&mut self, changes: usize) {
        if self.current > changes + 1 {
            self.states.drain(changes + 1..self.current);
            self.current = changes + 1;
        }
    }

    /// Goes on to another level, which has no file yet. The last one keeps its file and its autosave.
    pub fn begin_another(&mut self, draft: Draft) {
        self.autosave.flush();
        self.autosave = Autosave::default();
        (self.file, self.on_disk) = (None, None);
        self.safe = Some(Draft::blank());
        self.change(draft);
    }

    /// Moves `states` forward in the history, or back if negative. If there are not that many, it
    /// does nothing and gives false.
    pub fn go(&mut self, states: isize) -> bool {
        let Some(index) =
            self.current.checked_add_signed(states).filter(|&at| at < self.states.len())
        else {
            return false;
        };
        self.current = index;
        self.keep();
        true
    }

    /// Queues an autosave of the draft, or deletes the autosave if the draft needs none.
    fn keep(&mut self) {
        if self.safe.as_ref() == Some(self.draft()) {
            return self.autosave.delete();
        }
        if !self.autosave.has_file() {
            // If another editor has the same file open, these changes are kept as a draft.
            let claim = |path: io::Result<PathBuf>| Autosave::to(path?);
            match claim(self.autosave_path()).or_else(|_| claim(self.nameless_path())) {
                Ok(autosave) => self.autosave = autosave,
                Err(error) => return self.autosave.fault = Some(error.to_string()),
            }
        }
        let (draft, rulebook) = (self.draft().clone(), self.host.rulebook.clone());
        let base =
            self.file.as_ref().map(|_| base_comment(self.on_disk.as_deref())).unwrap_or_default();
        self.autosave.write(move || draft.text_with_path(&rulebook) + &base, &self.host.home);
    }

    /// Starts the autosave's next write, if one is waiting, and gives the reason if saving fails.
    pub fn keep_writing(&mut self, waker: Option<&JobWaker>) -> Option<&str> {
        self.autosave.keep_writing(waker);
        self.autosave.fault.as_deref()
    }

    /// Writes the level to `file`, which is then the document's. The drawn path would give the level
    /// away, so that stays in the autosave.
    pub fn save(&mut self, file: &Path, may_replace: bool) -> Result<(), NotSaved> {
        let is_own = self.file.as_deref() == Some(file)
            && self.on_disk.is_some()
            && read_small(file).ok() == self.on_disk;
        if fs::symlink_metadata(file).is_ok() && !is_own && !may_replace {
            return Err(NotSaved::WouldReplace);
        }
        // Skips the write if nothing has changed, so that the file stays the same to the byte.
        if !is_own || !self.is_saved() || !self.draft().path.is_empty() {
            let text = self.draft().text(&self.host.rulebook);
            Replacement::write_whole(file, &text).map_err(NotSaved::Failed)?;
            self.on_disk = Some(text.into());
        }
        self.file = Some(file.into());
        self.safe.insert(self.states[self.current].clone()).path.clear();
        self.autosave.delete();
        self.keep();
        Ok(())
    }

    /// Waits for the autosave, and says what has become of work that is not in a file.
    pub fn close(&mut self) -> Option<String> {
        self.autosave.flush();
        let file =
            self.file.as_ref().map(|file| format!(" {}", file.display())).unwrap_or_default();
        match &self.autosave.fault {
            _ if self.is_saved() => None,
            Some(fault) => {
                let id = self.draft().variant(&self.host.rulebook).id();
                Some(format!("The level is not saved: {fault}. Its ID is {id}"))
            }
            None => Some(format!(
                "The level's changes are kept as a draft. The command \"edit{file}\" opens them."
            )),
        }
    }
}
