//! Picks the method that suits a world: the walk, or one of the engines.

use std::mem;

use bevy_ecs::prelude::*;

use super::{
    narrow::search_or_count,
    problem::problem_of,
    settings::{Method, Solver},
    target, walk,
};
use crate::{
    engines::{
        Control, Halt, Problem, Reason, Sinks, Tour, Vertex, anneal,
        construct::{Rectangle, construct},
        fold::{self, TourSelection},
        list, mix, search, theorem_against,
    },
    game::{Grid, Size},
    notation::Setup,
    rules::{Say, has_early_wins},
};

/// What a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T = Tour> {
    /// Here is a tour.
    Found(T),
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

impl<T> Answer<T> {
    pub(super) fn of(found: Result<T, NoTour>, size: Size) -> Self {
        match found {
            Ok(tour) => Self::Found(tour),
            Err(NoTour::Impossible(reason)) => Self::Impossible(reason.on(size)),
            Err(NoTour::Halted(_)) => Self::GaveUp,
        }
    }
}

/// The solver as a system: it finishes the path on the world's squares, or proves that nothing can.
/// It leaves the squares as it found them. Observers hear the steps that it tries, but what they
/// [`Say`] of those is dropped.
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
    let said = mem::take(&mut *world.resource_mut::<Messages<Say>>());
    let found = find_tour(world, &solver, solver.control());
    world.insert_resource(said);
    Answer::of(found, world.resource::<Grid>().size())
}

/// [`solve`], with the reason as data.
pub(crate) fn find_tour(
    world: &mut World,
    solver: &Solver,
    control: Control,
) -> Result<Tour, NoTour> {
    if solver.method == Method::Auto
        && let Some(found) = target::find_win(world, solver, &control)
    {
        return found;
    } else if has_early_wins(world) {
        return walk::first_win(world, solver.seed, &control);
    }
    let problem = problem_of(world, solver).map_err(NoTour::Impossible)?;
    conclude(search_by_best_method(world, &problem, solver, &control))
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
    let relaxed = problem.relaxed();
    let is_foldable = problem.symmetry.is_none() || fold::can_fold(&relaxed);
    if !search::can_hold(&relaxed) || !is_foldable {
        return walk::first_tour_with_retreats(world, problem, None, solver, control);
    }
    let graph = &problem.graph;
    if graph.size.longest_side() <= Size::LONGEST_PLAYED_SIDE {
        // The walk is done within a few more nodes than there are squares, or not for a long time.
        match walk::first_tour(
            world,
            problem,
            solver,
            2 * (problem.len() - problem.played) as u64 + 1,
            control,
        ) {
            Err(Halt::Stalled) => {}
            decided => return decided,
        }
    }
    // Data and systems only remove tours, so a proof that there is none without them holds.
    let Some(tour) = tour_by_engine(&relaxed, solver, control)? else { return Ok(None) };
    if !problem.has_data() && !problem.has_rules {
        return Ok(Some(tour));
    }
    let mut path: Vec<Vertex> =
        tour.positions().filter_map(|square| graph.vertex(square)).collect();
    if problem.has_data() && problem.symmetry.is_none() {
        let Some(found) = anneal::find(problem, path, solver.seed.unwrap_or(0), control)? else {
            return Ok(None);
        };
        path = found;
        if !problem.has_rules {
            return Ok(Some(graph.tour_of(&path)));
        }
    }
    walk::first_tour_with_retreats(world, problem, Some(path), solver, control)
}

fn tour_by_engine(
    problem: &Problem,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    let [start, end] = problem.ends();
    if problem.is_plain
        && problem.symmetry.is_none()
        && problem.pins().count() == usize::from(start.or(end).is_some())
    {
        let size = problem.graph.size;
        return construct(
            Rectangle { size, start, end, closure: problem.closure, seed: solver.seed },
            control,
        );
    }
    let seed = solver.seed.map_or(0, |seed| mix(seed, 1));
    let path = match problem.symmetry {
        Some(symmetry) => {
            fold::find(TourSelection { problem, turns: symmetry.turns() }, seed, control)?
        }
        None => search_or_count(problem, seed, control)?,
    };
    Ok(path.map(|path| problem.graph.tour_of(&path)))
}

/// One tour of a plain rectangle that is too large for entities.
pub(super) fn construct_tour(
    setup: &Setup,
    solver: &Solver,
    control: &Control,
) -> Result<Tour, NoTour> {
    let &Setup { size, start, end, closure, .. } = setup;
    match theorem_against(size, [start, end], closure) {
        Some(reason) => Err(NoTour::Impossible(reason)),
        None => {
            conclude(construct(Rectangle { size, start, end, closure, seed: solver.seed }, control))
        }
    }
}

/// How a listing ended: with all its tours, or not.
pub(crate) type Listed = Result<(), NoTour>;

pub(super) fn list_tours(
    world: &mut World,
    solver: &Solver,
    sinks: &dyn Sinks,
    control: &Control,
) -> Listed {
    let problem = problem_of(world, solver).map_err(NoTour::Impossible)?;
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
    let distinct = solver.is_distinct.then(|| fold::distinct(problem, sinks));
    let sinks = distinct.as_ref().map_or(sinks, |distinct| distinct);
    if solver.method == Method::Auto && search::can_hold(problem) && !problem.has_rules {
        match problem.symmetry {
            None => {
                return list::list(problem, solver.listing(), sinks, control);
            }
            Some(symmetry) if fold::can_fold(problem) => {
                let selection = TourSelection { problem, turns: symmetry.turns() };
                return fold::list(selection, &selection.folds(), solver.listing(), sinks, control);
            }
            _ => {}
        }
    }
    walk::list(world, problem, solver, sinks, control)
}
