//! The marks that the coach puts on squares. They all describe the current position.

use bevy_ecs::prelude::*;

use crate::game::Position;

/// On the square that the coach's last hint named, until the path changes.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Hinted;

/// On the step that lost the game.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) struct Blamed;

/// On a square of an entry that the solution contradicts, once the player has asked.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) struct Mistaken;

/// On a square that the coach's last reason names.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) struct Cited;

/// The leaps that the coach's last words speak of, for the screen to draw.
#[derive(Resource, Default)]
pub(crate) struct ShownLeaps(pub Vec<[Position; 2]>);

/// On a legal move: whether a win, or the longest path, remains after it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(storage = "SparseSet")]
pub(crate) enum Outlook {
    Wins,
    Loses,
    Unknown,
}

/// On a legal move: how many legal moves would follow it. Taking the fewest is Warnsdorff's rule.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) struct Exits(pub usize);

/// Takes a kind of mark off every square.
pub(super) fn clear<Mark: Component>(marked: Query<Entity, With<Mark>>, mut commands: Commands) {
    for square in &marked {
        commands.entity(square).remove::<Mark>();
    }
}
