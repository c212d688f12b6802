//! What a game has cost its player.

use std::time::Duration;

use bevy_ecs::prelude::*;

/// A front end counts these, and saves keep them.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effort {
    /// How long the game has been open and unfinished.
    pub time: Duration,
    pub hints: u64,
    pub undos: u64,
}
