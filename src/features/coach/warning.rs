//! Tells a beginner at once that a move has lost, and why, or that it has left a lesson's method.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    marks::Cited,
    thinking::{CoachSystems, NoAnswer, Thinker},
};
use crate::{
    engines::Reason,
    features::jobs::Jobs,
    game::{Grid, Path, Position},
    rules::Say,
    solver::{Analyst, Diagnosis, Winnability},
};

/// While this is in the world, the coach checks each move unasked.
#[derive(Resource)]
pub(crate) struct Warnings;

/// While this and `Warnings` are in the world, the coach also says when a move departs from its
/// tactic.
#[derive(Resource)]
pub(crate) struct Nudges;

/// On a job that the player did not ask for, and so is not waiting for.
#[derive(Component)]
pub(crate) struct Unasked;

/// The player has been told that the position as it stands is lost.
#[derive(Resource, PartialEq)]
pub(crate) enum Warned {
    /// The last move has lost it.
    ByLastMove,
    Earlier,
}

struct Warning {
    words: String,
    /// The squares that the words are about.
    squares: Vec<Position>,
    loss: Option<Warned>,
}

impl NoAnswer for Option<Warning> {}

pub(super) fn plugin(app: &mut App) {
    let systems = (check_move.run_if(resource_changed::<Path>), warn)
        .chain()
        .run_if(resource_exists::<Warnings>);
    app.add_systems(Update, systems.in_set(CoachSystems::Warn));
}

fn check_move(nudges: Option<Res<Nudges>>, mut thinker: Thinker<Option<Warning>>) {
    let has_nudges = nudges.is_some();
    thinker.jobs.cancel();
    thinker.start(Unasked, move |analyst, path| match analyst.diagnose(path) {
        Diagnosis::LostAt { step: step @ 1.., reason } => {
            Some(loss(analyst, path, step, &reason, has_nudges))
        }
        Diagnosis::Winnable if has_nudges => {
            let (departure, better) = departure(analyst, path)?;
            Some(Warning {
                words: format!("That still wins, but {departure}."),
                squares: vec![better],
                loss: None,
            })
        }
        _ => None,
    });
}

fn loss(
    analyst: &mut Analyst,
    path: &[Position],
    step: usize,
    reason: &Reason,
    has_nudges: bool,
) -> Warning {
    if step < path.len() {
        return Warning {
            words: format!("It has been lost since step {step}."),
            squares: vec![path[step - 1]],
            loss: Some(Warned::Earlier),
        };
    }
    let (cause, mut squares) = reason.in_brief(&|square| analyst.vocabulary().square(square));
    squares.retain(|square| !path.contains(square));
    let mut words = format!("That move loses: {cause}.");
    words.extend(
        has_nudges
            .then(|| departure(analyst, path))
            .flatten()
            .map(|(clause, _)| format!(" {clause}.")),
    );
    Warning { words, squares, loss: Some(Warned::ByLastMove) }
}

/// How the last move departs from the tactic, and the tactic's own move, if that would have won.
fn departure(analyst: &mut Analyst, path: &[Position]) -> Option<(String, Position)> {
    let (&made, before) = path.split_last().filter(|(_, before)| !before.is_empty())?;
    let choices = analyst.choices(before)?;
    let (clause, better) = (choices.departure(made, analyst.vocabulary())?, choices.moves[0].to);
    matches!(analyst.winnability(&[before, &[better]].concat()), Winnability::Winning(_))
        .then_some((clause, better))
}

fn warn(
    mut checks: Jobs<Option<Warning>>,
    grid: Res<Grid>,
    mut say: MessageWriter<Say>,
    mut commands: Commands,
) {
    if let Some(Some(Warning { words, squares, loss })) = checks.finished().next() {
        say.write(Say::new(words));
        if let Some(loss) = loss {
            commands.insert_resource(loss);
        }
        for square in squares.into_iter().filter_map(|square| grid.entity(square)) {
            commands.entity(square).insert(Cited);
        }
    }
}
