//! Finds where each move ends, if a rule such as ice forces further steps.

use super::prelude::*;
use crate::{
    game::{GameSystems, Grid, Path, Position, Square},
    rules::{RuleSystems, in_sandbox},
};

/// On each square of a move that has several steps.
#[derive(Component, Clone, Copy)]
#[component(storage = "SparseSet")]
pub(super) struct OnTheWay {
    /// The move's first step, which is what the player chooses.
    pub first: Position,
    pub is_landing: bool,
}

pub(super) fn plugin(app: &mut App) {
    let is_stale =
        resource_changed::<Path>.and_then(|systems: Res<RuleSystems>| systems.vetoes > 0);
    app.add_systems(
        PostUpdate,
        mark_ways.run_if(is_stale).after(ScreenSystems::Follow).before(GameSystems::Drawing),
    );
}

/// Puts `OnTheWay` on the squares of each move that has forced steps. It needs the whole world,
/// because it tries each move under the rules.
fn mark_ways(world: &mut World) {
    let path = world.resource::<Path>().positions();
    let moves = in_sandbox(world, |board| {
        board.follow(&path).ok().filter(|()| !path.is_empty())?;
        let legal = board.legal_moves();
        let steps_of = |first| {
            board.step(first);
            while let Some(forced) = board.forced_step() {
                board.step(forced);
            }
            let steps = board.path().positions().split_off(path.len());
            board.step_back_to(path.len());
            steps
        };
        Some(legal.into_iter().map(steps_of).collect::<Vec<_>>())
    });
    let ways = moves.iter().flatten().filter(|steps| steps.len() > 1);
    for Square { entity, position } in Vec::from_iter(world.resource::<Grid>().squares()) {
        match ways.clone().find(|steps| steps.contains(&position)) {
            Some(steps) => world
                .entity_mut(entity)
                .insert(OnTheWay { first: steps[0], is_landing: steps.last() == Some(&position) }),
            None => world.entity_mut(entity).remove::<OnTheWay>(),
        };
    }
}
