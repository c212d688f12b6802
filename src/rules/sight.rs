//! How much of a game the player is shown.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// How much the player is shown. A rule that points out moves or dangers should do so only when this
/// is `Lit`.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sight {
    /// The board and the legal moves.
    #[default]
    Lit,
    /// The board alone.
    Unlit,
    /// Only the name of the piece's square.
    Blind,
}

impl Sight {
    pub(crate) const ALL: [Self; 3] = [Self::Lit, Self::Unlit, Self::Blind];

    /// The word that options, saves and the record have for it.
    pub(crate) fn word(self) -> &'static str {
        ["lit", "unlit", "blind"][self as usize]
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sight| sight.word() == word)
    }
}
