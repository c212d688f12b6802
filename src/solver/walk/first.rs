//! Finds one tour with the linked walk.

use bevy_ecs::prelude::*;

use super::{
    methods::{is_distinct, walk_by},
    recursion::Visitor,
};
use crate::{
    board::Tour,
    engines::{Control, Halt, Problem, mix},
    solver::{cursor::Cursor, settings::Solver},
};

/// If a rule forbids a move near the end, one walk can spend all its time backing out of one opening.
/// So more and more short walks, in other orders, alternate with a longer and longer one in the first
/// order. Any walk that runs out of moves proves that there is no tour.
pub(crate) fn first_tour_with_restarts(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    const MOST_NODES_A_ROUND: u64 = 1 << 19;
    let short = 4 * problem.len() as u64;
    for walks in (0..).map(|round| 1 << round).take_while(|walks| walks * short <= MOST_NODES_A_ROUND) {
        let varied =
            (walks..2 * walks).map(|walk| (solver.clone().seed(mix(mix(solver.seed.unwrap_or(0), 1), walk)), short));
        for (solver, node_budget) in std::iter::once((solver.clone(), walks * short)).chain(varied) {
            control.check()?;
            match first_tour(world, problem, &solver, node_budget, control) {
                Err(Halt::Stalled) => {}
                decided => return decided,
            }
        }
    }
    first_tour(world, problem, solver, u64::MAX, control)
}

/// The first tour that the walk comes to within `node_budget` nodes.
pub(crate) fn first_tour(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    node_budget: u64,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    struct First<'a> {
        problem: &'a Problem,
        node_budget: u64,
        tour: Option<Tour>,
    }

    impl Visitor for First<'_> {
        fn arrived(&mut self, cursor: &Cursor) -> Result<bool, Halt> {
            self.node_budget = self.node_budget.checked_sub(1).ok_or(Halt::Stalled)?;
            // Either direction of a loop will do, but other starts would only find the same loops.
            Ok(cursor.path().len() > 1 || is_distinct(self.problem, cursor))
        }

        fn toured(&mut self, cursor: &Cursor) -> Result<(), Halt> {
            self.tour = Some(self.problem.graph.tour(cursor.path().positions(), cursor.is_closed()));
            Err(Halt::Enough)
        }
    }

    let mut first = First { problem, node_budget, tour: None };
    match walk_by(solver, world, problem, &mut first, control) {
        Ok(()) | Err(Halt::Enough) => Ok(first.tour),
        Err(halt) => Err(halt),
    }
}
