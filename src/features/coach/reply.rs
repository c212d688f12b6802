//! The coach's answers: the reply to a question, and the survey of the legal moves.

use super::marks::Outlook;
use crate::game::{Intent, Position};

#[derive(Default)]
pub(crate) struct Reply {
    pub words: Option<String>,
    pub intents: Vec<Intent>,
    pub is_solution: bool,
    pub hinted: Option<Position>,
    pub blamed: Option<Position>,
    pub cited: Vec<Position>,
    pub mistaken: Vec<Position>,
    pub leaps: Vec<[Position; 2]>,
    /// Whether it says that no move wins.
    pub is_lost: bool,
    /// What further hints will say, until an entry changes.
    pub lesson: Vec<Reply>,
}

impl Reply {
    pub fn saying(words: impl Into<String>) -> Self {
        Self { words: Some(words.into()), ..Self::default() }
    }

    pub fn solution(path: &[Position], words: Option<String>) -> Self {
        Self {
            words,
            intents: vec![Intent::Replace(path.to_vec())],
            is_solution: true,
            ..Self::default()
        }
    }

    /// A reply that rewinds to just before `step`. `mistake` says what was wrong with that step.
    pub fn rewinding(step: usize, mistake: &str) -> Self {
        let intents = vec![Intent::Keep(step - 1, Vec::new())];
        Self { intents, ..Self::saying(format!("{mistake} Rewound to just before it.")) }
    }
}

/// The verdict after each legal move.
pub(crate) type Survey = Vec<(Position, Outlook)>;
