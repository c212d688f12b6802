//! The open menu.

use bevy_ecs::prelude::*;

use super::choices::Choices;
use crate::storage::Record;

#[derive(Resource)]
pub(super) struct Menu {
    pub choices: Choices,
    /// The index of the row that the arrows turn.
    pub selected: usize,
    pub record: Record,
}
