//! The score to aim at: a level's, a published one, or the best that the solver finds in the
//! background.

use std::time::Duration;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    features::{
        coach::Coaching,
        jobs::{Jobs, insert_findings},
    },
    game::GameSystems,
    rules::{Score, Variant, published_length},
    solver::Solver,
};

#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Par {
    pub points: i64,
    /// Whether it is proved best, or set by a level.
    pub is_firm: bool,
}

/// Finds a par for a scored game that has none. Only front ends add this, so that a headless game
/// does not spend the time.
pub(crate) fn measuring_plugin(app: &mut App) {
    let measure = measure.run_if(run_once).run_if(not(resource_exists::<Par>));
    let systems =
        (measure, insert_findings::<Par>, tell_coach.run_if(resource_exists_and_changed::<Par>))
            .chain();
    app.add_systems(
        Update,
        systems.run_if(resource_exists::<Score>).in_set(GameSystems::Labelling),
    );
}

fn measure(
    variant: Res<Variant>,
    score: Res<Score>,
    mut jobs: Jobs<Option<Par>>,
    mut commands: Commands,
) {
    if let Some(points) = published_length(&variant) {
        return commands.insert_resource(Par { points, is_firm: true });
    }
    let variant = variant.clone();
    let time = Duration::from_secs(if score.is_length { 1 } else { 2 });
    jobs.start(move |stop| {
        let best = Solver::new()
            .threads(1)
            .time_limit(time)
            .cancel_on(stop)
            .best_or_reason(&variant)
            .ok()?
            .ok()?;
        Some(Par { points: best.score, is_firm: best.is_proved })
    });
}

fn tell_coach(par: Res<Par>, mut coaching: ResMut<Coaching>) {
    coaching.par = Some(par.points);
}
