//! Why there is no puzzle.

use super::Difficulty;
use crate::game::{SetupError, Size};

/// Why there is no puzzle. It displays as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is longer than 10.
    #[error("a board of {0} is past the limit of 10x10 for a puzzle")]
    TooBig(Size),
    /// The board has no tour, for this reason.
    #[error("no tour exists, and so no puzzle: {0}")]
    NoTour(String),
    /// No puzzle of this difficulty was found, as happens on the smallest boards.
    #[error("no {level} puzzle of {0} turned up; try a larger board or another level", level = .1.word())]
    NotFound(Size, Difficulty),
    /// The text is not an ID, for this reason.
    #[error("this is not a puzzle's ID: {0}")]
    BadId(String),
    /// The rules allow no puzzle, for this reason.
    #[error("there is no puzzle under these rules: {0}")]
    NoneUnderRules(String),
    /// The rules do not go with the board.
    #[error(transparent)]
    Setup(#[from] SetupError),
}
