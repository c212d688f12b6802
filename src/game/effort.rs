//! What a game has cost its player.

use std::time::Duration;

use bevy_ecs::prelude::*;

/// The history counts the undos, the coach its help, and a front end the time. Saves keep them.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effort {
    /// How long the game has been open and unfinished.
    pub time: Duration,
    pub hints: u64,
    pub undos: u64,
    /// How often a solution was shown.
    pub solutions: u64,
}

impl Effort {
    /// The seconds, hints, undos and solutions, as they are stored.
    pub fn counts(self) -> [u64; 4] {
        [self.time.as_secs(), self.hints, self.undos, self.solutions]
    }

    pub fn from_counts([seconds, hints, undos, solutions]: [u64; 4]) -> Self {
        Self { time: Duration::from_secs(seconds.min(u32::MAX.into())), hints, undos, solutions }
    }
}
