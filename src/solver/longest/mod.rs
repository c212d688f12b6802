//! The longest legal path, for boards with no tour.
//!
//! The linked walk, cut off wherever a bound shows that it cannot beat the best path so far, proves
//! a length. On a board too large for that, it would spend all its time on one opening, so between
//! a short walk and a long one comes a [`learning`] search that finds long paths without proof.

mod bound;
mod learning;
mod record;

use std::{
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use bevy_ecs::prelude::*;

use super::{
    cursor::{Cursor, Pruning, with_cursor},
    settings::Solver,
    systems::{NoTour, find_tour},
    walk::{Guide, Visitor, on_worlds, walk},
};
use crate::{
    board::{Graph, Tour},
    engines::{Control, Halt, Random},
    rules::{BoardGraph, Ending, Path, ScoreByLength, has_vetoes_or_goals},
};
use bound::Bound;
use record::Record;

/// The result of [`Solver::longest`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Longest {
    /// The longest path that was found.
    pub path: Tour,
    /// Whether no path is longer. Otherwise it is the best found in the time.
    pub is_proved: bool,
}

/// A proof is rarely in reach, so this search has a time limit even when none is given.
pub(super) const USUAL_TIME: Duration = Duration::from_secs(60);

/// The longest path that begins with the world's own. Other threads would have to begin with an
/// empty board, so the solver must have just one unless the path is empty.
pub(crate) fn find_longest(world: &mut World, solver: &Solver) -> Longest {
    longest_within(world, solver, &solver.control())
}

pub(super) fn longest_within(world: &mut World, solver: &Solver, control: &Control) -> Longest {
    let within = |share: u32| control.within(solver.time_limit.unwrap_or(USUAL_TIME) / share);
    let graph = world.resource::<BoardGraph>().0.clone();
    let mut most = graph.len();
    if !world.contains_resource::<ScoreByLength>() {
        let has_goal = has_vetoes_or_goals(world) || *world.resource::<Ending>() != Ending::default();
        match find_tour(world, solver, &within(8)) {
            Ok(path) => return Longest { path, is_proved: true },
            Err(NoTour::Impossible(_)) if !has_goal => most -= 1,
            Err(_) => {}
        }
    }
    let begun = world.resource::<Path>().positions();
    if control.check().is_err() {
        return Longest { path: graph.tour(begun, false), is_proved: false };
    }
    let onward = Bound::ceiling(&graph, &with_cursor(world, Pruning::Off, |cursor| cursor.moves()));
    let (steps, ceiling) = (AtomicUsize::new(begun.len()), (begun.len() + onward).min(most));
    let record = Record { steps, path: Mutex::new(graph.tour(begun, false)), ceiling, control };
    let threads = solver.thread_count();
    let mut result = exhaust(world, &graph, &record, threads, &within(16));
    if result == Err(Halt::TimeLimit) && control.check().is_ok() {
        let (learning, seed) = (within(4), solver.seed.unwrap_or(0));
        on_worlds(world, threads, |world, index| {
            let random = Random::new(seed, index as u64);
            with_cursor(world, Pruning::Off, |cursor| learning::improve(cursor, &graph, &record, random, &learning));
        });
        result = control.check().and_then(|()| exhaust(world, &graph, &record, threads, control));
    }
    let path = record.path.into_inner().expect("no holder of the record panics");
    Longest { is_proved: result.is_ok() || path.steps() >= ceiling, path }
}

/// Walks every path that could beat the record. Threads share out the starts.
fn exhaust(world: &mut World, graph: &Graph, record: &Record, threads: usize, control: &Control) -> Result<(), Halt> {
    let claimed = AtomicUsize::new(0);
    let work = |world: &mut World, _| {
        // Vetoes end paths long before the graph does, and then the bound only costs time.
        let mut guide = Bound::new(graph, (!has_vetoes_or_goals(world)).then_some(&record.steps));
        let path = world.resource::<Path>();
        (1..=path.len()).for_each(|steps| guide.arrive(&path[..steps]));
        let mut visitor = RecordSeeker { record, claimed: &claimed, starts: 0 };
        with_cursor(world, Pruning::Off, |cursor| walk(cursor, &mut guide, &mut visitor, control))
    };
    on_worlds(world, threads, work).into_iter().collect()
}

struct RecordSeeker<'a> {
    record: &'a Record<'a>,
    claimed: &'a AtomicUsize,
    starts: usize,
}

impl Visitor for RecordSeeker<'_> {
    fn arrived(&mut self, cursor: &Cursor) -> Result<bool, Halt> {
        if cursor.path().len() == 1 {
            self.starts += 1;
            if self.claimed.fetch_max(self.starts, Relaxed) >= self.starts {
                return Ok(false);
            }
        }
        self.record.offer(cursor).map(|()| true)
    }

    fn toured(&mut self, _: &Cursor) -> Result<(), Halt> {
        Ok(())
    }
}
