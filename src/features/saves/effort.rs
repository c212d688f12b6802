//! What a game has cost its player.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::{
    features::coach::Helped,
    game::{GameSystems, Intent, Outcome, Path, ThisTurn, Turn},
};

/// Whether the game is paused. Its clock then stands, and the full screen hides its board.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Pause(pub bool);

/// The time, help and undos that a game has taken. A front end counts the time.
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

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Effort>()
        .init_resource::<Pause>()
        .add_observer(count_help)
        .add_systems(Turn, count_undos.after(GameSystems::Outcome));
}

fn count_help(helped: On<Helped>, outcome: Res<Outcome>, mut effort: ResMut<Effort>) {
    if !outcome.is_win() {
        effort.hints += 1;
        effort.solutions += u64::from(helped.is_solution);
    }
}

/// Counts an undo for each turn that takes a move back, including a restart or an erasure.
fn count_undos(turn: Res<ThisTurn>, path: Res<Path>, mut effort: ResMut<Effort>) {
    let is_undo = match turn.intent {
        Intent::Undo => turn.refusal.is_none(),
        Intent::Redo => false,
        _ => !path.starts_with(&turn.path_before),
    };
    effort.undos += u64::from(is_undo);
}
