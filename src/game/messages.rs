//! What the game is asked to do, and what it reports.

use bevy_ecs::prelude::*;

use super::Outcome;
use crate::{board::Position, rules::Refusal};

/// Something that the player wants. Every front end and every script sends these, and one system
/// applies them.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Intent {
    /// Place the piece on this square, or move it there.
    Move(Position),
    /// Make the legal move that has this label.
    Label(u32),
    /// Make these moves one by one, as far as the first that is refused.
    Moves(Vec<Position>),
    /// Make this the whole path, as one change that can be undone. If any step is refused, nothing
    /// changes.
    Replace(Vec<Position>),
    /// Clear the board, as a change that can be undone.
    Restart,
    /// Take the last change back.
    Undo,
    /// Make the last undone change again.
    Redo,
}

/// The path changed: by a move, or by an undo, a redo, a restart or a replacement.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the piece is now, unless the board is empty.
    pub to: Option<Position>,
    /// How many squares the path has now.
    pub steps: usize,
}

/// An intent was refused.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Refused(pub Refusal);

/// The game was won or lost.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Ended(pub Outcome);
