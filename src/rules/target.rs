//! A level's `par` or `reach`. Like the ending, it is a system in [`Goal`], so play, the coach,
//! `check` and every search hold a path to it.

use bevy_ecs::prelude::*;

use super::{Origin, Score, ScoreByLength, Variant, score_of_path};
use crate::{
    game::{Board, EarlyWin, Goal, Objections, Path, SetupError, WinClaims},
    notation::{Setup, Target, counted},
};

/// Fails if the target means nothing under the rules.
pub(super) fn check(world: &World) -> Result<(), SetupError> {
    let Variant { setup, origin, .. } = world.resource();
    match setup.target {
        Some(Target::Par(_)) if !world.contains_resource::<Score>() && *origin != Origin::Save => {
            Err(SetupError::new("a par needs a rule with a score"))
        }
        _ => Ok(()),
    }
}

/// Under a reach the score is the path's length, unless a rule has given another.
pub(super) fn score_by_length(
    setup: Res<Setup>,
    score: Option<Res<Score>>,
    mut commands: Commands,
) {
    if let (Some(Target::Reach(_)), None) = (setup.target, score) {
        commands.insert_resource(ScoreByLength);
    }
}

/// Has the game enforce the target of a built board.
pub(super) fn enforce(world: &mut World) {
    let Some(target) = world.resource::<Setup>().target else { return };
    world.insert_resource(target);
    let mut schedules = world.resource_mut::<Schedules>();
    schedules.add_systems(Goal, object_to_shortfall);
    if let Target::Reach(_) = target {
        schedules.add_systems(EarlyWin, claim_long_path);
    }
}

/// Runs `work` with the target set aside, as a search for the best score needs it.
pub(crate) fn without_target<T>(world: &mut World, work: impl FnOnce(&mut World) -> T) -> T {
    let target = world.remove_resource::<Target>();
    let result = work(world);
    if let Some(target) = target {
        world.insert_resource(target);
    }
    result
}

fn object_to_shortfall(world: &mut World) {
    let shortfall = match world.get_resource() {
        Some(&Target::Par(par)) => {
            let points = score_of_path(world);
            let score = world.get_resource::<Score>();
            let missed = score.filter(|score| score.cost(points) > score.cost(par));
            missed.map(|score| format!("it scores {}, and the par is {par}", score.words(points)))
        }
        Some(&Target::Reach(reach)) => {
            let moves = world.resource::<Path>().len() - 1;
            (moves < reach).then(|| format!("it has {}", length_beside_reach(moves, reach)))
        }
        None => None,
    };
    if let Some(words) = shortfall {
        world.resource_mut::<Objections>().raise(words);
    }
}

/// Claims the win of a path that is long enough, once no move is left. While this runs, its own
/// schedule is out of the world, so the `Board` does not ask it again.
fn claim_long_path(world: &mut World) {
    let Some(&Target::Reach(reach)) = world.get_resource() else { return };
    let moves = world.resource::<Path>().len() - 1;
    if moves >= reach && Board::new(world).legal_moves().is_empty() {
        let words = format!("Your path has {}.", length_beside_reach(moves, reach));
        world.resource_mut::<WinClaims>().claim(words);
    }
}

pub(crate) fn length_beside_reach(moves: usize, reach: usize) -> String {
    format!("{}, and the goal was {reach}", counted(moves, "move"))
}
