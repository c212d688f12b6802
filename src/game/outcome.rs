//! Detects a win or a loss.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{GameSystems, Moved, labelling::Labels};
use crate::{
    board::{Closure, Grid, Leaps},
    rules::{ClueSquares, Ending, Goal, Objections, Path, Vocabulary},
};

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
    /// No legal move is left, and a rule has given its own verdict, in [`GameSystems::Verdict`].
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

    pub(crate) fn is_win(&self) -> bool {
        matches!(self, Self::Won(_) | Self::Verdict { is_win: true, .. })
    }
}

/// The game was won or lost.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Ended(pub Outcome);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum OutcomeSystems {
    Detect,
    Announce,
}

pub(super) fn plugin(app: &mut App) {
    let ending = (GameSystems::Verdict, OutcomeSystems::Announce).chain().run_if(is_over);
    let judging = (OutcomeSystems::Detect, ending).chain().run_if(on_message::<Moved>.or_eager(run_once));
    let goals = (run_goals, heed_objections).chain().run_if(is_won);
    app.init_resource::<Outcome>()
        .add_message::<Ended>()
        .configure_sets(Update, judging.in_set(GameSystems::Outcome))
        .add_systems(Update, (detect_outcome, goals).chain().in_set(OutcomeSystems::Detect))
        .add_systems(Update, announce_end.in_set(OutcomeSystems::Announce));
}

fn is_over(outcome: Res<Outcome>) -> bool {
    outcome.is_over()
}

fn is_won(outcome: Res<Outcome>) -> bool {
    outcome.is_win()
}

fn detect_outcome(
    labels: Labels,
    path: Res<Path>,
    clues: Res<ClueSquares>,
    ending: Res<Ending>,
    vocabulary: Res<Vocabulary>,
    grid: Res<Grid>,
    leaps: Query<&Leaps>,
    mut outcome: ResMut<Outcome>,
) {
    outcome.set_if_neq(match path.last() {
        None if labels.allow_any(&path) => Outcome::Placing,
        Some(_) if labels.allow_any(&path) => Outcome::Playing,
        Some(last) if path.len() == clues.steps() => {
            let closure = Closure::of(leaps.get(last.entity).is_ok_and(|leaps| leaps.0.contains(&path[0].entity)));
            let missed = ending.missed_by(last.position, closure, &vocabulary);
            missed
                .or_else(|| ending.missed_symmetry(grid.size(), &path))
                .map_or(Outcome::Won(closure), Outcome::MissedGoal)
        }
        _ => Outcome::Stuck,
    });
}

fn run_goals(world: &mut World) {
    world.resource_mut::<Objections>().clear();
    world.run_schedule(Goal);
}

fn heed_objections(objections: Res<Objections>, mut outcome: ResMut<Outcome>) {
    if let Some(reason) = objections.words() {
        *outcome = Outcome::MissedGoal(reason);
    }
}

fn announce_end(outcome: Res<Outcome>, mut ended: MessageWriter<Ended>) {
    ended.write(Ended(outcome.clone()));
}
