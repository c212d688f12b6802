//! The solver's systems. Each picks the method that suits the world that it is run on.

use bevy_ecs::{prelude::*, system::RunSystemOnce};

use super::{
    narrow::search_or_count,
    settings::{Method, Solver},
    walk::{self, Visitor, is_distinct, walk_by},
};
use crate::{
    board::{Closure, Grid, Setup, Size, Square, Tour},
    engines::{
        Control, Halt, Problem, Reason, Sinks,
        construct::{Rectangle, construct},
        fold::{self, Distinct, TourSelection},
        list, mix, obstruction, search, theorem_against,
    },
    rules::{BoardGraph, ClosingVeto, ClueSquares, Cursor, Ending, Path, has_vetoes_or_goals, system_count},
};

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Here is a tour.
    Found(Tour),
    /// It is proved that there is none, for this reason.
    Impossible(String),
    /// The time ran out or the search was cancelled, and there may or may not be one.
    GaveUp,
}

/// Why a search has no tour to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NoTour {
    Impossible(Reason),
    Halted(Halt),
}

impl Answer {
    pub(super) fn of(found: Result<Tour, NoTour>, size: Size) -> Self {
        match found {
            Ok(tour) => Self::Found(tour),
            Err(NoTour::Impossible(reason)) => Self::Impossible(reason.words(&|square| size.spell(square))),
            Err(NoTour::Halted(_)) => Self::GaveUp,
        }
    }
}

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
    Answer::of(ask(world, find_tour, &solver, solver.control()), world.resource::<Grid>().size())
}

/// The input of a solver's system: the settings, and the limits of this one search.
pub(crate) type Asked = In<(Solver, Control)>;

/// Runs one of the solver's systems on `world`.
pub(crate) fn ask<O: 'static, M>(
    world: &mut World,
    system: impl IntoSystem<Asked, O, M>,
    solver: &Solver,
    control: Control,
) -> O {
    world.run_system_once_with(system, (solver.clone(), control)).expect("an exclusive system lacks nothing")
}

/// [`solve`], with the reason as data.
pub(crate) fn find_tour(In((solver, control)): Asked, world: &mut World) -> Result<Tour, NoTour> {
    let problem = pose(world, &solver).map_err(NoTour::Impossible)?;
    conclude(search_by_best_method(world, &problem, &solver, &control))
}

fn conclude(searched: Result<Option<Tour>, Halt>) -> Result<Tour, NoTour> {
    searched.map_err(NoTour::Halted)?.ok_or(NoTour::Impossible(Reason::Exhausted))
}

fn search_by_best_method(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    control.check()?;
    if solver.method != Method::Auto {
        return walk::first_tour(world, problem, solver, u64::MAX, control);
    }
    if !search::can_hold(problem) || (problem.symmetry.is_some() && !fold::can_fold(problem)) {
        return walk::first_tour_with_retreats(world, problem, solver, control);
    }
    let graph = &problem.graph;
    if graph.size.longest_side() <= Size::LONGEST_PLAYED_SIDE {
        // The walk is done within a few more nodes than there are squares, or not for a long time.
        match walk::first_tour(world, problem, solver, 2 * (problem.len() - problem.played) as u64, control) {
            Err(Halt::Stalled) => {}
            decided => return decided,
        }
    }
    let [start, end] = problem.ends();
    let found = if problem.is_plain
        && problem.symmetry.is_none()
        && problem.pins().count() == usize::from(start.or(end).is_some())
    {
        construct(Rectangle { size: graph.size, start, end, closure: problem.closure, seed: solver.seed }, control)?
    } else {
        let seed = solver.seed.map_or(0, |seed| mix(seed, 1));
        let path = match problem.symmetry {
            Some(symmetry) => fold::find(TourSelection { problem, turns: symmetry.turns() }, seed, control)?,
            None => search_or_count(problem, seed, control)?,
        };
        path.map(|path| {
            let is_closed = graph.adjacent(path[0], path[path.len() - 1]);
            graph.tour(path.into_iter().map(|vertex| graph.positions[vertex]).collect(), is_closed)
        })
    };
    // Rules only remove tours: the engines can prove that there is none, but only the walk finds one.
    if problem.has_rules && found.is_some() {
        return walk::first_tour_with_retreats(world, problem, solver, control);
    }
    Ok(found)
}

/// One tour of a plain rectangle that is too large for entities.
pub(super) fn construct_tour(setup: &Setup, solver: &Solver, control: &Control) -> Result<Tour, NoTour> {
    let &Setup { size, start, end, closure, .. } = setup;
    match theorem_against(size, [start, end], closure) {
        Some(reason) => Err(NoTour::Impossible(reason)),
        None => conclude(construct(Rectangle { size, start, end, closure, seed: solver.seed }, control)),
    }
}

/// How a listing ended: with all its tours, or not.
pub(crate) type Listed = Result<(), NoTour>;

pub(super) fn list_tours(world: &mut World, solver: &Solver, sinks: &dyn Sinks, control: &Control) -> Listed {
    let problem = pose(world, solver).map_err(NoTour::Impossible)?;
    list_problem(world, &problem, solver, sinks, control).map_err(NoTour::Halted)
}

pub(super) fn list_problem(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    sinks: &dyn Sinks,
    control: &Control,
) -> Result<(), Halt> {
    control.check()?;
    let distinct = solver.is_distinct.then(|| Distinct::new(problem, sinks));
    let sinks = distinct.as_ref().map_or(sinks, |distinct| distinct);
    if solver.method == Method::Auto && search::can_hold(problem) && !problem.has_rules {
        match problem.symmetry {
            None => return list::list(problem, solver.listing(), sinks, control),
            Some(symmetry) if fold::can_fold(problem) => {
                let selection = TourSelection { problem, turns: symmetry.turns() };
                return fold::list(selection, &selection.folds(), solver.listing(), sinks, control);
            }
            Some(_) => {}
        }
    }
    walk::list(world, problem, solver, sinks, control)
}

/// What the linked walk has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkEvent {
    Arrived,
    Retreated,
    Toured,
}

/// Is shown the walk's path after each change. It pauses the walk by blocking.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(WalkEvent, &[Square]) -> Result<(), Halt>;

pub(super) fn show_walk(world: &mut World, solver: &Solver, watcher: Watcher) -> Listed {
    struct Watched<'a, 'b>(&'a Problem, Watcher<'b>);

    impl Visitor for Watched<'_, '_> {
        fn arrived(&mut self, cursor: &Cursor) -> Result<bool, Halt> {
            self.1(WalkEvent::Arrived, cursor.path()).map(|()| is_distinct(self.0, cursor))
        }

        fn retreated(&mut self, cursor: &Cursor) -> Result<(), Halt> {
            self.1(WalkEvent::Retreated, cursor.path())
        }

        fn toured(&mut self, cursor: &Cursor, _: Closure) -> Result<(), Halt> {
            self.1(WalkEvent::Toured, cursor.path())
        }
    }

    let problem = pose(world, solver).map_err(NoTour::Impossible)?;
    walk_by(solver, world, &problem, &mut Watched(&problem, watcher), &solver.control()).map_err(NoTour::Halted)
}

/// The world's problem, or a simple reason why it has no answer. Brute force takes no such help.
pub(super) fn pose(world: &World, solver: &Solver) -> Result<Problem, Reason> {
    let problem = compile_problem(world)?;
    match solver.method {
        Method::Brute => Ok(problem),
        _ => obstruction(&problem).or_else(|| fold::obstruction(&problem)).map_or(Ok(problem), Err),
    }
}

/// The problem of finishing the world's path, unless the path has used up the square to end on.
pub(super) fn compile_problem(world: &World) -> Result<Problem, Reason> {
    let (graph, path) = (world.resource::<BoardGraph>().0.clone(), world.resource::<Path>());
    let mut due: Vec<_> = world.resource::<ClueSquares>().0.iter().map(|at| graph.vertex((*at)?)).collect();
    for (slot, square) in due.iter_mut().zip(path.iter()) {
        *slot = graph.vertex(square.position);
    }
    let ending = world.resource::<Ending>();
    if let Some(end) = ending.square.and_then(|end| graph.vertex(end)) {
        let last = due.len() - 1;
        if due[..last].contains(&Some(end)) || due[last].replace(end).is_some_and(|other| other != end) {
            return Err(Reason::EndTooSoon(graph.positions[end]));
        }
    }
    // A rule that forbids the closing leap makes open a tour that the graph would call closed.
    let closure = ending.closure.filter(|&closure| closure == Closure::Closed || system_count(world, ClosingVeto) == 0);
    Ok(Problem {
        is_plain: graph.is_plain(),
        graph,
        due,
        played: path.len(),
        closure,
        symmetry: ending.symmetry,
        has_rules: has_vetoes_or_goals(world),
    })
}
