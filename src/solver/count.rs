//! Counts tours: over a frontier where that can be done, and otherwise by listing them.

use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use bevy_ecs::prelude::*;
use num_bigint::BigUint;

use super::{
    settings::{Method, Solver},
    systems::{compile_problem, list_problem, pose},
};
use crate::{
    board::{Closure, Position, Size},
    engines::{Control, Halt, Problem, Sink, Sinks, count::Sweeps, search},
};

/// An exact number of tours, of any size. It displays as bare digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(crate) struct Counted {
    pub tours: Result<Count, Halt>,
    /// Whether each loop counted once, whatever its start and direction.
    pub is_of_loops: bool,
}

const USUAL_MEMORY: u64 = 2 << 30;

pub(super) fn count_tours(world: &mut World, solver: &Solver, control: &Control) -> Counted {
    let is_of_loops = compile_problem(world).is_ok_and(|problem| problem.is_about_loops());
    let tours = control.check().and_then(|()| match pose(world, solver) {
        Ok(problem) => count(world, &problem, solver, control),
        Err(_) => Ok(BigUint::ZERO),
    });
    Counted { tours: tours.map(Count), is_of_loops }
}

fn count(world: &mut World, problem: &Problem, solver: &Solver, control: &Control) -> Result<BigUint, Halt> {
    /// Up to this width a frontier is quick whatever the graph.
    const NARROW: usize = 16;
    let mut list = |control: &Control| {
        let tally = Tally::default();
        list_problem(world, problem, solver, &tally, control).map(|()| tally.0.into_inner().into())
    };
    if solver.method != Method::Auto || problem.has_rules || problem.has_loose_pins() || !search::can_hold(problem) {
        return list(control);
    }
    let sweeps = Sweeps::plan(problem);
    if sweeps.as_ref().is_none_or(|sweeps| sweeps.width() > NARROW) && !problem.is_plain {
        // A wide board with few tours is listed sooner.
        match list(&control.within(Duration::from_millis(500))) {
            Err(Halt::TimeLimit) => control.check()?,
            result => return result,
        }
    }
    match sweeps {
        Some(sweeps) if solver.is_memory_chosen || !is_known_to_be_huge(problem) => {
            sweeps.count(solver.memory.unwrap_or(USUAL_MEMORY), solver.thread_count(), control)
        }
        _ if solver.time_limit.is_some() && !problem.is_plain => list(control),
        _ => Err(Halt::TooWide),
    }
}

/// Plain boards whose tables outgrow any usual machine, which would take minutes to find out.
fn is_known_to_be_huge(problem: &Problem) -> bool {
    let size = problem.graph.size;
    let has_free_end = !problem.must_close() && problem.start().and(problem.end()).is_none();
    problem.is_plain && size.rows().min(size.cols()) >= if has_free_end { 8 } else { 9 }
}

#[derive(Default)]
struct Tally(AtomicU64);

impl Sinks for Tally {
    fn sink(&self, _: Size, _: &[Vec<Position>]) -> Box<dyn Sink + '_> {
        Box::new((self, 0))
    }
}

/// The shared tally, and what one thread has yet to add to it.
impl Sink for (&Tally, u64) {
    fn take(&mut self, _: usize, _: &[u16], _: Closure) -> Result<(), Halt> {
        self.1 += 1;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Halt> {
        self.0.0.fetch_add(std::mem::take(&mut self.1), Relaxed);
        Ok(())
    }
}
