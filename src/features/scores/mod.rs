//! A game with a [`Score`]: the score so far, the player's best and the par. The longest path is
//! one such.

mod coaching;
mod par;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    features::coach::{CoachSystems, Coaching},
    game::{GameSystems, Path},
    notation::Target,
    rules::{BoardBuilt, Score, ScoreByLength, score_of_path},
    solver::Analyst,
};
pub(crate) use par::{Par, measuring_plugin};

/// The path's score as it stands.
#[derive(Resource, Default)]
pub(crate) struct ScoreSoFar(pub i64);

/// The best score that the record has for this kind of game.
#[derive(Resource)]
pub(crate) struct OwnBest(pub i64);

pub(crate) fn plugin(app: &mut App) {
    let is_scored = resource_exists::<Score>;
    let by_length = resource_exists::<ScoreByLength>;
    // `keep_score` changes only `ScoreSoFar`, so its order within labelling does not matter.
    let keep_score = keep_score
        .run_if(is_scored.and_then(resource_changed::<Path>))
        .ambiguous_with(GameSystems::Labelling);
    app.add_observer(begin.run_if(is_scored))
        // Skips the search for a tour where length is the score, since such a game needs none.
        .configure_sets(Update, CoachSystems::Prospect.run_if(not(by_length)))
        .init_resource::<ScoreSoFar>()
        .add_systems(Update, keep_score.in_set(GameSystems::Labelling));
}

fn begin(
    _: On<BoardBuilt>,
    target: Option<Res<Target>>,
    mut coaching: ResMut<Coaching>,
    mut commands: Commands,
) {
    coaching.advisers.push(coaching::advise);
    match target.as_deref() {
        Some(&Target::Par(points)) => {
            coaching.par = Some(points);
            commands.insert_resource(Par { points, is_firm: true });
        }
        Some(Target::Reach(_)) => {}
        // With no target any finish wins, so an outlook tells the best moves from the rest.
        None => coaching.survey = Analyst::survey_scores,
    }
}

/// Updates `ScoreSoFar`. It takes the whole world, because a score may be computed by systems.
fn keep_score(world: &mut World) {
    world.resource_mut::<ScoreSoFar>().0 = score_of_path(world);
}
