//! The solver's systems. Each picks the method that suits the world that it is run on.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{
    Answer, Method, Solver,
    audience::Audience,
    control::{Control, Halt},
    obstruction::obstruction,
    problem::{Problem, tour_of},
    walk::{self, Observer, is_distinct, walk_by},
};
use crate::{board::Tour, rules::Referee};

pub(super) const EXHAUSTED: &str = "an exhaustive search finds none";

/// The solver as a system: it finishes the path on the world's squares, or proves that nothing can.
/// It leaves the world as it found it.
///
/// ```
/// use knights_tour::{Answer, Script, Solver, Variant, solve};
///
/// let mut game = Script::new(&Variant::default())?;
/// game.play("c2 d4 b3")?;
/// let answer = game.world_mut().run_system_cached_with(solve, Solver::new())?;
/// assert!(matches!(answer, Answer::Impossible(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(In(solver): In<Solver>, world: &mut World) -> Answer {
    let problem = match pose(world, &solver) {
        Ok(problem) => problem,
        Err(reason) => return Answer::Impossible(reason),
    };
    let control = solver.control();
    match walk_to_first(world, &problem, &solver, u64::MAX, &control) {
        Ok(Some(tour)) => Answer::Found(tour),
        Ok(None) => Answer::Impossible(EXHAUSTED.into()),
        Err(_) => Answer::GaveUp,
    }
}

/// How a listing ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Listed {
    All,
    /// There is no tour at all, for this reason.
    Impossible(String),
    Halted(Halt),
}

pub(super) fn list_tours(In((solver, audience)): In<(Solver, Arc<dyn Audience>)>, world: &mut World) -> Listed {
    let problem = match pose(world, &solver) {
        Ok(problem) => problem,
        Err(reason) => return Listed::Impossible(reason),
    };
    let control = solver.control();
    walk::list(world, &problem, &solver, &*audience, &control).map_or_else(Listed::Halted, |()| Listed::All)
}

/// The world's problem, or a simple reason why it has no answer. Brute force takes no such help.
fn pose(world: &World, solver: &Solver) -> Result<Problem, String> {
    let problem = Problem::compile(world)?;
    match solver.method {
        Method::Brute => Ok(problem),
        _ => obstruction(&problem).map_or(Ok(problem), Err),
    }
}

/// The first tour that the walk comes to within `patience` nodes.
fn walk_to_first(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    patience: u64,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    struct First<'a> {
        problem: &'a Problem,
        patience: u64,
        tour: Option<Tour>,
    }

    impl Observer for First<'_> {
        fn arrived(&mut self, referee: &Referee) -> Result<bool, Halt> {
            self.patience = self.patience.checked_sub(1).ok_or(Halt::Stalled)?;
            // Either direction of a loop will do, but other starts would only find the same loops.
            Ok(referee.path().len() > 1 || is_distinct(self.problem, referee))
        }

        fn toured(&mut self, referee: &Referee) -> Result<(), Halt> {
            self.tour = Some(tour_of(&self.problem.graph, referee.positions(), referee.is_closed()));
            Err(Halt::Enough)
        }
    }

    let mut first = First { problem, patience, tour: None };
    match walk_by(solver, world, problem, &mut first, control) {
        Ok(()) | Err(Halt::Enough) => Ok(first.tour),
        Err(halt) => Err(halt),
    }
}
