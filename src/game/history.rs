//! The changes made to the path, for undo, redo and saving.

use bevy_ecs::prelude::*;

use crate::board::Square;

/// One change: the path's first `kept` steps stay, and `added` takes the place of `removed`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edit {
    pub kept: usize,
    pub removed: Vec<Square>,
    pub added: Vec<Square>,
    /// Whether it is one move of the player's, rather than a replacement of the path.
    pub is_move: bool,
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
        self.edits[..self.applied].last().is_some_and(|edit| !edit.is_move)
    }

    pub(super) fn record(&mut self, edit: Edit) {
        self.edits.truncate(self.applied);
        self.edits.push(edit);
        self.applied += 1;
    }

    pub(super) fn undo(&mut self) -> Option<&Edit> {
        self.applied = self.applied.checked_sub(1)?;
        self.edits.get(self.applied)
    }

    pub(super) fn redo(&mut self) -> Option<&Edit> {
        let edit = self.edits.get(self.applied)?;
        self.applied += 1;
        Some(edit)
    }
}
