//! Tells a beginner at once that a move has lost, and why.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    judge::Diagnosis,
    reply::cause,
    thinking::{CoachSystems, Thinker},
};
use crate::{
    rules::{Path, Say, Vocabulary},
    solver::Job,
};

/// While this is in the world, the coach checks each move unasked.
#[derive(Resource)]
pub(crate) struct Warnings;

#[derive(Default)]
struct Warning(Option<String>);

pub(super) fn plugin(app: &mut App) {
    let systems = (check_move.run_if(resource_changed::<Path>), warn).chain().run_if(resource_exists::<Warnings>);
    app.add_systems(Update, systems.in_set(CoachSystems::Warn));
}

fn check_move(stale: Query<Entity, With<Job<Warning>>>, mut thinker: Thinker, mut commands: Commands) {
    for job in &stale {
        commands.entity(job).despawn();
    }
    thinker.start((), |judge, path| match judge.diagnose(path) {
        Diagnosis::LostAt { step, reason } if step == path.len() && step > 0 => {
            let vocabulary = judge.app.world().resource::<Vocabulary>();
            let square = vocabulary.square(path[step - 1]);
            Warning(Some(format!(
                "That lost the game, at {square}: {}. Undo takes it back.",
                cause(&reason, vocabulary)
            )))
        }
        _ => Warning(None),
    });
}

fn warn(job: Single<(Entity, &mut Job<Warning>)>, mut say: MessageWriter<Say>, mut commands: Commands) {
    let (entity, mut job) = job.into_inner();
    if let Some(Warning(words)) = job.finish() {
        say.write_batch(words.map(Say::new));
        commands.entity(entity).despawn();
    }
}
