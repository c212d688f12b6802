//! The changes made to the path and the notes, for undo, redo and saving.

use std::ops::Range;

use bevy_ecs::prelude::*;

use super::notes::Notes;
use crate::board::{Note, Square};

/// One change: the path's first `kept` steps stay, and `added` takes the place of `removed`.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub cause: Cause,
    pub kept: usize,
    pub removed: Vec<Square>,
    pub added: Vec<Square>,
    /// The notes before and after, if they changed.
    pub notes: Option<Box<[Notes; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    Move,
    /// A rewind, a solution, or any other path that was handed over whole.
    Replacement,
    /// It clears the notes too.
    Restart,
    Note(Note),
    /// The game played the notes. To the player this is part of the edit before it.
    Completion,
}

impl Edit {
    /// An edit that has yet to add anything to the first `kept` steps of `path`.
    pub(super) fn cutting(cause: Cause, path: &[Square], kept: usize) -> Self {
        Self { cause, kept, removed: path[kept..].to_vec(), added: Vec::new(), notes: None }
    }
}

#[derive(Resource, Debug, Default)]
pub(crate) struct History {
    /// Every change, oldest first, the undone ones included.
    pub edits: Vec<Edit>,
    /// How many of the edits are in effect.
    pub applied: usize,
    /// Steps that the game made itself, and that stay: 1 with a fixed start.
    pub given: usize,
}

impl History {
    /// Whether the path as it stands was handed over whole, as a solution is.
    pub fn was_replaced(&self) -> bool {
        let last_of_path = self.edits[..self.applied].iter().rfind(|edit| edit.added != edit.removed);
        last_of_path.is_some_and(|edit| edit.cause == Cause::Replacement)
    }

    pub(super) fn record(&mut self, edit: Edit) {
        if edit.added != edit.removed || edit.notes.is_some() {
            self.edits.truncate(self.applied);
            self.edits.push(edit);
            self.applied += 1;
        }
    }

    /// The places of the edits that make up the player's last change.
    pub(super) fn undo(&mut self) -> Option<Range<usize>> {
        let first = self.edits[..self.applied].iter().rposition(|edit| edit.cause != Cause::Completion)?;
        Some(first..std::mem::replace(&mut self.applied, first))
    }

    pub(super) fn redo(&mut self) -> Option<Range<usize>> {
        let (first, later) = (self.applied, self.edits.get(self.applied + 1..)?);
        self.applied += 1 + later.iter().take_while(|edit| edit.cause == Cause::Completion).count();
        Some(first..self.applied)
    }
}
