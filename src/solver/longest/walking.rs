//! The walk over every path that could beat the record, under any rules.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy_ecs::prelude::*;

use crate::{
    engines::{
        Control, Graph, Halt,
        longest::{PathRecord, Route},
    },
    game::{Board, Square, Visit},
    rules::{free_leaps, has_vetoes_or_goals},
    solver::walk::{on_worlds, spend, walk},
};

/// Says which paths count for the record.
pub(super) struct PathGoal<'a> {
    pub route: Route<'a>,
    pub record: &'a PathRecord<'a>,
}

impl PathGoal<'_> {
    /// Offers the record the board's path if it counts, and halts the search if none can be longer.
    pub fn offer(&self, board: &mut Board) -> Result<(), Halt> {
        if board.path().len() > self.record.steps() && self.is_met(board) {
            self.record.offer(board.path().positions(), self.route.is_loop || board.is_closed());
        }
        self.record.check()
    }

    fn is_met(&self, board: &mut Board) -> bool {
        let last = board.path()[board.path().len() - 1];
        self.route.end.is_none_or(|end| self.route.graph.positions[end] == last.position)
            && (!self.route.is_loop || board.check_closing_leap().is_ok())
    }

    /// Offers the board's path and, for a loop, each way on to two squares, which the engines pass
    /// over.
    pub fn offer_shortest(&self, board: &mut Board) -> Result<(), Halt> {
        self.offer(board)?;
        if self.route.is_loop && board.path().len() < 2 && self.record.steps() < 2 {
            for square in board.legal_moves() {
                board.step(square);
                let offered = self.offer_shortest(board);
                board.step_back();
                offered?;
            }
        }
        Ok(())
    }
}

/// Walks every path, and limits the record to its own if that takes no more than so many `nodes` a
/// thread. The threads share out the starts.
pub(super) fn exhaust(
    world: &mut World,
    goal: &PathGoal,
    threads: usize,
    nodes: u64,
    control: &Control,
) -> Result<(), Halt> {
    let PathGoal { route, record } = goal;
    let claimed = AtomicUsize::new(0);
    let work = |world: &mut World, _| {
        // Vetoes end paths long before the graph does, and then the bound only costs time.
        let is_bounded = !has_vetoes_or_goals(world);
        let mut nodes = nodes;
        let mut starts = 0;
        walk(world, control, |board: &mut Board, visit: Visit| {
            let Visit::Fork(moves) = visit else { return goal.offer(board) };
            let steps = board.path().len();
            starts += usize::from(steps == 1);
            let is_taken = steps == 1 && claimed.fetch_max(starts, Relaxed) >= starts;
            let is_hopeless = || {
                (1..record.steps()).contains(&steps)
                    && steps + most_further_steps(route.graph, board.path()) <= record.steps()
            };
            if is_taken || (is_bounded && !moves.is_empty() && is_hopeless()) {
                moves.clear();
            } else if is_bounded {
                // A square with no exit ends the path, so it goes last.
                moves.sort_by_cached_key(|&square| free_leaps(board, square).wrapping_sub(1));
            }
            let goes_on = spend(&mut nodes).and(control.check());
            // Where any path counts, one that goes on is not worth copying.
            if moves.is_empty() || goes_on.is_err() || route.is_loop || route.end.is_some() {
                goal.offer(board)?;
            }
            goes_on
        })
    };
    match on_worlds(world, threads, work).into_iter().collect() {
        Ok(()) => record.limit(record.steps()),
        Err(Halt::Stalled) => {}
        Err(halt) => return Err(halt),
    }
    record.check()
}

/// A bound on the steps that can follow `path`, judged on the graph alone. Of all dead ends, one at
/// most is visited, and colours alternate.
fn most_further_steps(graph: &Graph, path: &[Square]) -> usize {
    let mut is_free = vec![true; graph.len()];
    let mut here = 0;
    for vertex in path.iter().filter_map(|square| graph.vertex(square.position)) {
        is_free[vertex] = false;
        here = vertex;
    }
    // The squares in reach, and those that can be passed through: of the piece's colour, and of the
    // other.
    let mut reached = [0; 2];
    let mut passable = [0; 2];
    for (vertex, distance) in graph.spread(here, |vertex| is_free[vertex]).skip(1) {
        let colour = usize::from(
            graph.colours.as_ref().is_some_and(|colours| colours[here] != colours[vertex]),
        );
        let exits = graph.neighbours[vertex].iter().filter(|&&next| is_free[next]).count();
        reached[colour] += 1;
        passable[colour] += usize::from(exits + usize::from(distance == 1) > 1);
    }
    let by_colour = |[same, other]: [usize; 2]| {
        if graph.colours.is_some() { (2 * other).min(2 * same + 1) } else { same }
    };
    by_colour(reached).min(by_colour(passable) + 1)
}
