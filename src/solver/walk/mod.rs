//! Puts questions to the game's walk, [`find_tours`]: one tour, every tour, or each step to watch.

mod beam;
mod early_win;
mod guess;
mod guide;
mod retreats;

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bevy_ecs::{prelude::*, system::RunSystemOnce};

use super::{Method, Solver};
use crate::{
    engines::{Control, Halt, Problem, Sinks, Tour, mix, on_threads},
    game::{Board, Closure, Guide, Moves, Path, Square, Visit, find_tours, system_count},
    rules::{BoardGraph, Prune, Variant, has_early_wins, note_failure, take_failure},
};
pub(super) use early_win::{first_win, most_steps_for, seek_wins};
use guide::FewestExits;
pub(super) use retreats::first_tour_with_retreats;

/// Is told of each position on the walk. It pauses the walk by blocking, and ends it with an error.
pub(super) trait Visitor: FnMut(&mut Board, Visit) -> Result<(), Halt> {}

impl<F: FnMut(&mut Board, Visit) -> Result<(), Halt>> Visitor for F {}

/// How many nodes pass between reports of progress.
const TICK: u64 = 1024;

/// The bytes of stack that one step of the walk may take. It is enough for an unoptimised build.
const STACK_PER_STEP: usize = 4096;

/// Runs the walk within the limits of `control`, on a stack that is deep enough.
pub(super) fn walk(
    world: &mut World,
    control: &Control,
    mut visitor: impl Visitor,
) -> Result<(), Halt> {
    // The first MiB is for the rules' systems, which run on top of the recursion.
    let stack = (1 << 20) + STACK_PER_STEP * world.resource::<BoardGraph>().0.len();
    let mut result = Ok(());
    let mut nodes = 0u64;
    let mut guide = |board: &mut Board, visit: Visit| {
        nodes += 1;
        result = visitor(board, visit).and_then(|()| {
            if nodes.is_multiple_of(TICK) { control.report(TICK) } else { control.check() }
        });
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    if stacker::remaining_stack().is_none_or(|remaining| remaining < stack) {
        // stacker panics if it cannot map a stack, so ask first whether there is room to spare.
        let mut probe = Vec::<u8>::new();
        std::hint::black_box(&mut probe).try_reserve_exact(2 * stack).map_err(|_| Halt::NoStack)?;
    }
    stacker::maybe_grow(stack, stack, || {
        _ = world
            .run_system_once_with(find_tours, Guide(&mut guide))
            .expect("it asks only for the world");
    });
    _ = control.report(nodes % TICK);
    result
}

/// Walks by the solver's method.
pub(super) fn walk_by(
    solver: &Solver,
    world: &mut World,
    problem: &Problem,
    control: &Control,
    visitor: impl Visitor,
) -> Result<(), Halt> {
    if solver.method == Method::Brute {
        return walk(world, control, visitor);
    } else if has_early_wins(world) {
        return early_win::walk_to_early_wins(world, control, visitor);
    }
    walk_guided(&mut FewestExits::new(problem, solver.seed), world, control, visitor)
}

/// Walks in the order of `guide`, and leaves out what that or a [`Prune`] system knows to be dead.
fn walk_guided(
    guide: &mut FewestExits,
    world: &mut World,
    control: &Control,
    mut visitor: impl Visitor,
) -> Result<(), Halt> {
    let has_prunes = system_count(world, Prune) > 0;
    guide.catch_up_with_any(world.resource::<Path>());
    walk(world, control, |board: &mut Board, visit: Visit| {
        let Visit::Fork(moves) = visit else { return visitor(board, visit) };
        visitor(board, Visit::Fork(moves))?;
        if !moves.is_empty() {
            guide.choose(board.path(), moves);
        }
        if has_prunes && !moves.is_empty() {
            *moves = board.ask(Prune, moves).moves();
        }
        Ok(())
    })
}

impl Visit<'_> {
    /// Has the walk go no further from here.
    pub(super) fn turn_back(self) {
        if let Self::Fork(moves) = self {
            moves.clear();
        }
    }
}

/// The board's path as a tour.
pub(crate) fn tour_on(board: &mut Board) -> Tour {
    let is_closed = board.is_closed();
    let path = board.path().positions();
    board.with_world(|world| world.resource::<BoardGraph>().0.tour(path, is_closed))
}

/// Runs a walk that stops at its first win, and gives that. `at_fork` sees each position before it.
fn until_win(
    run: impl FnOnce(&mut dyn Visitor) -> Result<(), Halt>,
    mut at_fork: impl FnMut(&mut Board, &mut Moves) -> Result<(), Halt>,
) -> Result<Option<Tour>, Halt> {
    let mut tour = None;
    let walked = run(&mut |board: &mut Board, visit: Visit| match visit {
        Visit::Fork(moves) => at_fork(board, moves),
        Visit::Win => {
            tour = Some(tour_on(board));
            Err(Halt::Enough)
        }
    });
    if tour.is_some() { Ok(tour) } else { walked.map(|()| None) }
}

/// Takes one node from `budget`, and stalls if there is none.
pub(super) fn spend(budget: &mut u64) -> Result<(), Halt> {
    *budget = budget.checked_sub(1).ok_or(Halt::Stalled)?;
    Ok(())
}

/// The first tour that the walk comes to within so many `nodes`.
pub(super) fn first_tour(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    mut nodes: u64,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    until_win(
        |visitor| walk_by(solver, world, problem, control, visitor),
        |board, moves| {
            // Either direction of a loop will do, but other starts would only find the same loops.
            if board.path().len() == 1 && !is_distinct(problem, board.path()) {
                moves.clear();
            }
            spend(&mut nodes)
        },
    )
}

/// Where each loop is one tour, whether `path` begins the numbering that stands for it: the one
/// from the first square, in the direction whose second square reads before its last.
#[inline]
fn is_distinct(problem: &Problem, path: &[Square]) -> bool {
    if (path.len() != 1 && path.len() < problem.len()) || !problem.is_about_loops() {
        return true;
    }
    let graph = &problem.graph;
    let can_reverse = |(from, to): (&Square, &Square)| {
        let ends = graph.vertex(from.position).zip(graph.vertex(to.position));
        ends.is_some_and(|(from, to)| graph.leaps_to(to, from))
    };
    match path {
        [start] => start.position == graph.positions[0],
        [_, second, .., last] if second.position > last.position => {
            !path.iter().zip(path.iter().cycle().skip(1)).all(can_reverse)
        }
        _ => true,
    }
}

/// Lists every tour, on one world for each thread.
///
/// Every thread walks the top of the tree. The nodes at one depth are the pieces of work: a hash of
/// the path deals them to shards, and a shared counter to threads.
pub(super) fn list(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    sinks: &dyn Sinks,
    control: &Control,
) -> Result<(), Halt> {
    let graph = &problem.graph;
    let threads = if solver.method == Method::Brute { 1 } else { solver.thread_count() };
    let is_shared = threads > 1 || solver.shard.is_some();
    let depth =
        if is_shared { depth_of_pieces(world, problem, solver, control)? } else { usize::MAX };
    let claimed = AtomicU64::new(0);
    let work = |world: &mut World, _| {
        let mut sink = sinks.sink(graph.size, std::slice::from_ref(&graph.positions));
        let mut pieces = 0;
        let mut is_ours = |path: &[Square]| {
            let hash =
                path.iter().fold(0, |hash, at| mix(hash, graph.size.index(at.position) as u64));
            solver.part().owns(hash) && {
                pieces += 1;
                claimed.fetch_max(pieces, Relaxed) < pieces
            }
        };
        let mut nodes = 0u64;
        let walked = walk_by(solver, world, problem, control, |board: &mut Board, visit: Visit| {
            nodes += 1;
            let path = board.path();
            // A win that comes early is a piece by itself.
            let is_piece = path.len() == depth
                || (is_shared && path.len() < depth && matches!(visit, Visit::Win));
            if !is_distinct(problem, path) || (is_piece && !is_ours(path)) {
                visit.turn_back();
            } else if let Visit::Win = visit {
                let vertices = path.iter().filter_map(|square| graph.vertex(square.position));
                let vertices = Vec::from_iter(vertices.map(|vertex| vertex as u16));
                sink.take(0, &vertices, Closure::of(board.is_closed()))?;
            }
            if nodes.is_multiple_of(TICK) { sink.flush() } else { Ok(()) }
        });
        sink.flush().and(walked).map_err(|halt| control.halt(halt))
    };
    on_worlds(world, threads, work).into_iter().collect()
}

/// The least depth that has enough nodes to share out, or the bottom of the tree.
fn depth_of_pieces(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    control: &Control,
) -> Result<usize, Halt> {
    let deepest = problem.len().min(64);
    for depth in 1..deepest {
        let mut wanted = solver.part().pieces() - 1;
        let walked = walk_by(solver, world, problem, control, |board: &mut Board, visit: Visit| {
            let is_piece = board.path().len() >= depth;
            if is_piece || !is_distinct(problem, board.path()) {
                visit.turn_back();
            }
            if is_piece { spend(&mut wanted) } else { Ok(()) }
        });
        match walked {
            Err(Halt::Stalled) => return Ok(depth),
            other => other?,
        }
    }
    Ok(deepest)
}

/// Runs `work` on this world and, on further threads, on new worlds of the same variant.
pub(super) fn on_worlds<T: Send>(
    world: &mut World,
    threads: usize,
    work: impl Fn(&mut World, usize) -> T + Sync,
) -> Vec<T> {
    let variant = world.resource::<Variant>().clone();
    let own = Mutex::new(world);
    let ended = on_threads(threads, |index| {
        let result = match index {
            0 => work(*own.lock().ok()?, index),
            _ => work(variant.build().ok()?.world_mut(), index),
        };
        Some((result, take_failure()))
    });
    let (results, failures): (Vec<T>, Vec<_>) = ended.into_iter().flatten().unzip();
    if let Some(failure) = failures.into_iter().flatten().next() {
        note_failure(failure);
    }
    results
}

/// What the walk has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkEvent {
    Arrived,
    Retreated,
    Toured,
}

/// Is shown the walk's path after each change. It pauses the walk by blocking.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(WalkEvent, &[Square]) -> Result<(), Halt>;

/// Walks every tour from an empty board, and shows `watcher` each step forward and back.
pub(super) fn watch(
    world: &mut World,
    problem: &Problem,
    solver: &Solver,
    watcher: Watcher,
) -> Result<(), Halt> {
    fn retreat(shown: &mut Vec<Square>, steps: usize, watcher: Watcher) -> Result<(), Halt> {
        while shown.len() > steps {
            shown.pop();
            watcher(WalkEvent::Retreated, shown)?;
        }
        Ok(())
    }

    let mut shown = Vec::new();
    walk_by(solver, world, problem, &solver.control(), |board: &mut Board, visit: Visit| {
        let Some((&here, before)) = board.path().split_last() else { return Ok(()) };
        retreat(&mut shown, before.len(), watcher)?;
        shown.push(here);
        watcher(WalkEvent::Arrived, &shown)?;
        match visit {
            _ if !is_distinct(problem, &shown) => visit.turn_back(),
            Visit::Win => watcher(WalkEvent::Toured, &shown)?,
            Visit::Fork(_) => {}
        }
        Ok(())
    })?;
    retreat(&mut shown, 0, watcher)
}
