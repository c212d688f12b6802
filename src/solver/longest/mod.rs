//! The longest legal path, for boards with no tour.
//!
//! The engines decide where there is no veto, or none but the rule against crossing. Otherwise the
//! linked walk does, cut off wherever a bound shows that it cannot beat the best path so far. On a
//! board too large for that, it would spend all its time on one opening, so between a short walk
//! and a long one comes a [`learning`] search that finds long paths without proof.

mod learning;
mod walking;

use std::time::Duration;

use bevy_ecs::prelude::*;

use super::{
    problem::has_data,
    settings::Solver,
    systems::{NoTour, find_tour},
    walk::on_worlds,
};
use crate::{
    engines::{
        Control, Dice, Graph, Halt, Tour,
        longest::{
            PathRecord, Route, limit_by_colours, limit_by_matching, longest_path, longest_uncrossed,
        },
    },
    game::{Board, ChangingBoard, Closure, Path},
    rules::{
        BoardGraph, ClueSquares, Ending, NoCrossing, RuleSystems, ScoreByLength, has_early_wins,
        has_vetoes_or_goals, without_target,
    },
};

use walking::{PathGoal, exhaust};

/// The result of [`Solver::longest`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Longest {
    /// The longest path that was found.
    pub path: Tour,
    /// Whether no path is longer. Otherwise it is the best found in the time.
    pub is_proved: bool,
}

/// A proof is not always in reach, so this search has a time limit even when none is given.
pub(super) const USUAL_TIME: Duration = Duration::from_secs(60);

/// The longest path that begins with the world's own. Other threads would have to begin with an
/// empty board, so the solver must have just one unless the path is empty.
pub(crate) fn find_longest(world: &mut World, solver: &Solver, control: Control) -> Longest {
    find_longest_until(world, solver, control, usize::MAX)
}

/// The same, but it stops at a path of `enough` steps.
pub(super) fn find_longest_until(
    world: &mut World,
    solver: &Solver,
    control: Control,
    enough: usize,
) -> Longest {
    let graph = world.resource::<BoardGraph>().0.clone();
    let record = PathRecord::new(&graph, &control);
    record.limit(enough);
    let goal = PathGoal { route: route_of(world, &graph, solver), record: &record };
    // However the search ends, the record has the answer.
    _ = without_target(world, |world| search(world, &goal, solver));
    Longest { is_proved: record.is_proved(), path: record.into_path() }
}

/// The path so far, or else the start, and the ending if the solver is to heed it.
fn route_of<'a>(world: &World, graph: &'a Graph, solver: &Solver) -> Route<'a> {
    let mut begun = world.resource::<Path>().positions();
    if begun.is_empty() {
        begun.extend(world.resource::<ClueSquares>().0[0]);
    }
    let ending = if solver.heeds_ending { *world.resource() } else { Ending::default() };
    let begun = begun.into_iter().filter_map(|square| graph.vertex(square)).collect();
    Route {
        graph,
        begun,
        end: ending.square.and_then(|end| graph.vertex(end)),
        is_loop: ending.closure == Some(Closure::Closed),
    }
}

fn search(world: &mut World, goal: &PathGoal, solver: &Solver) -> Result<(), Halt> {
    let PathGoal { route, record } = goal;
    let control = record.control;
    let may_cross = !world.contains_resource::<NoCrossing>();
    let within = |share: u32| control.within(solver.time_limit.unwrap_or(USUAL_TIME) / share);
    let has_clues =
        world.resource::<ClueSquares>().0.iter().skip(route.begun.len()).any(Option::is_some);
    let RuleSystems { vetoes, closing_vetoes, .. } = *world.resource();
    let suits_engines = [vetoes, closing_vetoes] == [usize::from(!may_cross); 2]
        && !has_data(world)
        && !has_early_wins(world)
        && !has_clues;
    goal.offer_shortest(&mut Board::new(world))?;

    // A tour that meets the goals is the best of all answers. With no goals, the engines find it
    // too.
    let has_goal = has_vetoes_or_goals(world) || *world.resource::<Ending>() != Ending::default();
    if !world.contains_resource::<ScoreByLength>()
        && !has_early_wins(world)
        && (has_goal || !suits_engines || route.graph.is_plain())
    {
        match find_tour(world, solver, within(if suits_engines { 8 } else { 2 })) {
            Ok(tour) => record.offer(tour.positions().collect(), tour.is_closed()),
            Err(NoTour::Impossible(_)) if !has_goal => record.limit(route.graph.len() - 1),
            Err(_) => control.check()?,
        }
    }
    // The two bounds are on the graph, which a changing board leaves.
    let is_fixed = !world.contains_resource::<ChangingBoard>();
    if is_fixed {
        limit_by_colours(route, record)?;
    }
    // One plunge gives a long path at once, and on a large and open board often the longest.
    exhaust(world, goal, 1, route.graph.len() as u64 + 64, control)?;
    if is_fixed {
        limit_by_matching(route, record)?;
    }
    match (suits_engines, may_cross) {
        (true, true) => longest_path(route, record)?,
        (true, false) => longest_uncrossed(route, record)?,
        (false, _) => {}
    }
    record.check()?;

    let threads = solver.thread_count();
    match exhaust(world, goal, threads, u64::MAX, &within(16)) {
        Err(Halt::TimeLimit) => control.check()?,
        ended => return ended,
    }
    let (learning, seed) = (within(4), solver.seed.unwrap_or(0));
    on_worlds(world, threads, |world, index| {
        let dice = Dice::on_stream(seed, index as u64);
        learning::improve(&mut Board::new(world), goal, dice, &learning);
    });
    exhaust(world, goal, threads, u64::MAX, control)
}
