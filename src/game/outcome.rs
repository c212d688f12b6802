//! Detects a win or a loss.

use bevy_ecs::{message::MessageCursor, prelude::*};

use super::{Ended, Moved, labelling::LegalMoves};
use crate::{board::Closure, rules::Referee};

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
    /// Every square is visited, but a goal is missed, for this reason.
    MissedGoal(String),
}

impl Outcome {
    /// Whether the game is won or lost.
    pub fn is_over(&self) -> bool {
        !matches!(self, Self::Placing | Self::Playing)
    }
}

pub(super) fn detect_outcome(world: &mut World, mut moves: Local<MessageCursor<Moved>>) {
    let has_moved = moves.read(world.resource::<Messages<Moved>>()).count() > 0;
    let can_move = !world.resource::<LegalMoves>().0.is_empty();
    let outcome = judge(Referee::new(world), can_move);
    let has_changed = world.resource_mut::<Outcome>().set_if_neq(outcome.clone());
    if outcome.is_over() && (has_changed || has_moved) {
        world.write_message(Ended(outcome));
    }
}

fn judge(mut referee: Referee, can_move: bool) -> Outcome {
    match can_move {
        true if referee.path().is_empty() => Outcome::Placing,
        true => Outcome::Playing,
        false if !referee.is_full() => Outcome::Stuck,
        false => referee.missed_goal().map_or(Outcome::Won(Closure::of(referee.is_closed())), Outcome::MissedGoal),
    }
}
