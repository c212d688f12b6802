//! The solver's systems. Each picks the method that suits the world that it is run on.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{
    Answer, Method, Solver,
    audience::Audience,
    circuit::Circuit,
    construct::{Order, construct},
    control::{Control, Halt, mix},
    list,
    obstruction::obstruction,
    problem::{Problem, tour_of},
    rectangle::theorem_against,
    search,
    walk::{self, Observer, is_distinct, walk_by},
};
use crate::{
    board::{Setup, Size, Tour},
    rules::Referee,
};

pub(crate) const EXHAUSTED: &str = "an exhaustive search finds none";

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
    answer(find_tour(world, &problem, &solver, &solver.control()))
}

fn answer(found: Result<Option<Tour>, Halt>) -> Answer {
    match found {
        Ok(Some(tour)) => Answer::Found(tour),
        Ok(None) => Answer::Impossible(EXHAUSTED.into()),
        Err(_) => Answer::GaveUp,
    }
}

fn find_tour(world: &mut World, problem: &Problem, solver: &Solver, control: &Control) -> Result<Option<Tour>, Halt> {
    if solver.method != Method::Auto {
        return walk_to_first(world, problem, solver, u64::MAX, control);
    }
    if !problem.fits_engines() {
        return walk_with_restarts(world, problem, solver, control);
    }
    if problem.graph.size.longest_side() <= Size::LONGEST_PLAYED_SIDE {
        // The walk is done within a few more nodes than there are squares, or not for a long time.
        match walk_to_first(world, problem, solver, 2 * (problem.len() - problem.played) as u64, control) {
            Err(Halt::Stalled) => {}
            decided => return decided,
        }
    }
    let graph = &problem.graph;
    let [start, end] = [problem.start(), problem.end()].map(|vertex| vertex.map(|vertex| graph.positions[vertex]));
    let found = if problem.is_plain && problem.pins().count() == usize::from(start.or(end).is_some()) {
        construct(Order { size: graph.size, start, end, closure: problem.closure, seed: solver.seed }, control)?
    } else {
        search::find(&Circuit::of(problem), solver.seed.map_or(0, |seed| mix(seed, 1)), u64::MAX, control)?.map(
            |path| {
                let closed = graph.adjacent(path[0], path[path.len() - 1]);
                tour_of(graph, path.into_iter().map(|vertex| graph.positions[vertex]).collect(), closed)
            },
        )
    };
    // Rules only remove tours: the engines can prove that there is none, but only the walk finds one.
    if problem.has_rules && found.is_some() { walk_with_restarts(world, problem, solver, control) } else { Ok(found) }
}

/// One tour of a plain rectangle that is too large for entities.
pub(super) fn construct_tour(setup: &Setup, solver: &Solver) -> Answer {
    let &Setup { size, start, end, closure, .. } = setup;
    match theorem_against(size, [start, end], closure) {
        Some(reason) => Answer::Impossible(reason),
        None => answer(construct(Order { size, start, end, closure, seed: solver.seed }, &solver.control())),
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
    list_problem(world, &problem, &solver, &*audience, &solver.control()).map_or_else(Listed::Halted, |()| Listed::All)
}

pub(super) fn list_problem(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    audience: &dyn Audience,
    control: &Control,
) -> Result<(), Halt> {
    if solver.method == Method::Auto && problem.fits_engines() && !problem.has_rules {
        list::list(problem, solver, audience, control)
    } else {
        walk::list(world, problem, solver, audience, control)
    }
}

/// What the linked walk has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Arrived,
    Retreated,
    Toured,
}

/// Is shown the walk's own world after each change. It pauses the walk by blocking.
pub(crate) type Watcher = Box<dyn FnMut(Sight, &World) -> Result<(), Halt> + Send>;

pub(super) fn show_walk(In((solver, watcher)): In<(Solver, Watcher)>, world: &mut World) -> Listed {
    struct Watched<'a>(&'a Problem, Watcher);

    impl Observer for Watched<'_> {
        fn arrived(&mut self, referee: &Referee) -> Result<bool, Halt> {
            self.1(Sight::Arrived, referee.world()).map(|()| is_distinct(self.0, referee))
        }

        fn retreated(&mut self, referee: &Referee) -> Result<(), Halt> {
            self.1(Sight::Retreated, referee.world())
        }

        fn toured(&mut self, referee: &Referee) -> Result<(), Halt> {
            self.1(Sight::Toured, referee.world())
        }
    }

    pose(world, &solver).map_or_else(Listed::Impossible, |problem| {
        let walked = walk_by(&solver, world, &problem, &mut Watched(&problem, watcher), &solver.control());
        walked.map_or_else(Listed::Halted, |()| Listed::All)
    })
}

/// The world's problem, or a simple reason why it has no answer. Brute force takes no such help.
pub(super) fn pose(world: &World, solver: &Solver) -> Result<Problem, String> {
    let problem = Problem::compile(world)?;
    match solver.method {
        Method::Brute => Ok(problem),
        _ => obstruction(&problem).map_or(Ok(problem), Err),
    }
}

/// A walk that a rule turns back near the end stays for ages in one corner of its tree. So ever more
/// short walks, in other orders, take turns with an ever longer one, which is the proof if it ends.
fn walk_with_restarts(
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
        for (solver, patience) in std::iter::once((solver.clone(), walks * short)).chain(varied) {
            control.check(0)?;
            match walk_to_first(world, problem, &solver, patience, control) {
                Err(Halt::Stalled) => {}
                decided => return decided,
            }
        }
    }
    walk_to_first(world, problem, solver, u64::MAX, control)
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
