//! Tells a beginner at once that a move has lost, and why.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    marks::Cited,
    thinking::{CoachSystems, NoAnswer, Thinker},
};
use crate::{
    features::jobs::Jobs,
    game::{Grid, Path, Position},
    rules::Say,
    solver::{Analyst, Diagnosis},
};

/// While this is in the world, the coach checks each move unasked.
#[derive(Resource)]
pub(crate) struct Warnings;

/// On such a check, which the player is not waiting for.
#[derive(Component)]
pub(crate) struct Unasked;

/// The player has been told that the position as it stands is lost.
#[derive(Resource, PartialEq)]
pub(crate) enum Warned {
    AtOnce,
    OnAsking,
}

/// Its words, and the squares that they are about.
#[derive(Default)]
struct Warning(Option<(String, Vec<Position>)>);

impl NoAnswer for Warning {}

pub(super) fn plugin(app: &mut App) {
    let systems = (check_move.run_if(resource_changed::<Path>), warn)
        .chain()
        .run_if(resource_exists::<Warnings>);
    app.add_systems(Update, systems.in_set(CoachSystems::Warn));
}

fn check_move(mut thinker: Thinker<Warning>) {
    thinker.jobs.cancel();
    thinker.start(Unasked, |analyst, path| Warning(warning(analyst, path)));
}

fn warning(analyst: &mut Analyst, path: &[Position]) -> Option<(String, Vec<Position>)> {
    let Diagnosis::LostAt { step: step @ 1.., reason } = analyst.diagnose(path) else {
        return None;
    };
    if step < path.len() {
        return Some((format!("It has been lost since step {step}."), vec![path[step - 1]]));
    }
    let (cause, mut lit) = reason.in_brief(&|square| analyst.vocabulary().square(square));
    lit.retain(|square| !path.contains(square));
    Some((format!("That move loses: {cause}."), lit))
}

fn warn(
    mut checks: Jobs<Warning>,
    grid: Res<Grid>,
    mut say: MessageWriter<Say>,
    mut commands: Commands,
) {
    if let Some(Warning(Some((words, squares)))) = checks.finished().next() {
        say.write(Say::new(words));
        commands.insert_resource(Warned::AtOnce);
        for square in squares.into_iter().filter_map(|square| grid.entity(square)) {
            commands.entity(square).insert(Cited);
        }
    }
}
