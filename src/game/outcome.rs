//! Plain values: how a game stands, and how a path has ended.

use bevy_ecs::prelude::*;

use super::Refusal;

/// How the game stands.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The piece is not on the board yet.
    #[default]
    Placing,
    /// There is a legal move.
    Playing,
    /// Every square is visited and every goal is met.
    Won(Closure),
    /// Squares are left, but no legal move.
    Stuck,
    /// The path would have won, but a goal is missed, for this reason.
    MissedGoal(String),
    /// A rule has ended the game with a verdict of its own.
    #[non_exhaustive]
    Verdict {
        /// Whether the game counts as won.
        is_win: bool,
        /// What the player reads.
        words: String,
    },
}

impl Outcome {
    /// A rule's verdict that the game is won, in these words.
    pub fn win(words: impl Into<String>) -> Self {
        Self::Verdict { is_win: true, words: words.into() }
    }

    /// A rule's verdict that the game is lost, in these words.
    pub fn loss(words: impl Into<String>) -> Self {
        Self::Verdict { is_win: false, words: words.into() }
    }

    /// Whether the game is won or lost.
    pub fn is_over(&self) -> bool {
        !matches!(self, Self::Placing | Self::Playing)
    }

    /// Whether the game is won, by a tour or by a rule's verdict.
    pub fn is_win(&self) -> bool {
        matches!(self, Self::Won(_) | Self::Verdict { is_win: true, .. })
    }
}

/// How a tour's last square stands to its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Closure {
    /// It ends one leap from its start.
    Closed,
    /// It does not, or a rule forbids that leap.
    Open,
}

impl Closure {
    pub(crate) fn of(is_closed: bool) -> Self {
        if is_closed { Self::Closed } else { Self::Open }
    }
}

/// What has ended the path that is being judged, for the systems in [`Goal`](super::Goal) to read.
#[derive(Resource)]
pub(crate) enum EndCause {
    /// A rule has claimed a win.
    Claimed,
    /// No free square is left. The path is a loop if the leap back to its start is allowed.
    FullBoard { closing_leap: Result<(), Refusal> },
}
