//! Counts tours exactly: over a [`frontier`] where that can be done, and otherwise by listing them.

mod budget;
mod frontier;
mod layer;
mod pairing;
mod plan;

use std::{
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use bevy_ecs::prelude::*;
use num_bigint::BigUint;

use super::{
    Method, Solver,
    audience::{Audience, Sink},
    circuit::Circuit,
    control::{Control, Halt},
    problem::Problem,
    search::Edges,
    systems::{list_problem, pose},
};
use crate::board::{Closure, Position, Size};
use budget::Budget;
use layer::Workshop;
use plan::Plan;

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

pub(super) fn count_tours(In(solver): In<Solver>, world: &mut World) -> Counted {
    let is_of_loops = Problem::compile(world).is_ok_and(|problem| problem.is_about_loops());
    let tours = pose(world, &solver).map_or(Ok(BigUint::ZERO), |problem| count(world, &problem, &solver));
    Counted { tours: tours.map(Count), is_of_loops }
}

fn count(world: &mut World, problem: &Problem, solver: &Solver) -> Result<BigUint, Halt> {
    /// Up to this width a frontier is quick whatever the graph.
    const NARROW: usize = 16;
    let mut list = |control: Control| {
        let tally = Tally::default();
        list_problem(world, problem, solver, &tally, &control).map(|()| tally.0.into_inner().into())
    };
    let control = solver.control();
    if solver.method != Method::Auto || problem.has_rules || problem.has_loose_pins() || !problem.fits_engines() {
        return list(control);
    }
    let sweeps = sweeps(problem);
    let width = sweeps.as_ref().map(|sweeps| sweeps.iter().map(|(plan, _)| plan.width).max().unwrap_or(0));
    let is_out_of_reach = width.is_none() || (is_known_to_be_huge(problem) && !solver.is_memory_chosen);
    if width.is_none_or(|width| width > NARROW) && !problem.is_plain {
        // A wide board with few tours is listed sooner.
        match list(control.within(Duration::from_millis(500))) {
            Err(Halt::TimeLimit) => control.check(0)?,
            result => return result,
        }
    }
    let Some(sweeps) = sweeps.filter(|_| !is_out_of_reach) else {
        return if solver.time_limit.is_some() && !problem.is_plain { list(control) } else { Err(Halt::TooWide) };
    };
    let budget = Budget::new(solver.memory.unwrap_or(USUAL_MEMORY));
    let workshop = Workshop { budget: &budget, control: &control, threads: solver.thread_count() };
    let (mut added, mut taken) = (BigUint::ZERO, BigUint::ZERO);
    for (plan, weight) in sweeps {
        *if weight > 0 { &mut added } else { &mut taken } +=
            frontier::count_cycles(&plan, workshop)? * weight.unsigned_abs();
    }
    Ok(added - taken)
}

/// The counts of cycles that add up to the number of tours, each with its weight; unless a frontier
/// is too wide.
fn sweeps(problem: &Problem) -> Option<Vec<(Plan, i64)>> {
    let graph = &problem.graph;
    let terms = match (problem.closure, problem.pins().count()) {
        (Some(Closure::Closed), 0) => vec![(Circuit::loops(graph), 1)],
        (Some(Closure::Closed), 1) => vec![(Circuit::loops(graph), 2)],
        (Some(Closure::Open), 0) => {
            let any = Problem { closure: None, ..problem.clone() };
            vec![(Circuit::of(&any).with_one_terminal(), 2), (Circuit::loops(graph), -2 * graph.len() as i64)]
        }
        // With neither end fixed, a cycle through the terminal is a tour in each direction.
        (_, pins) => vec![(Circuit::of(problem).with_one_terminal(), if pins == 0 { 2 } else { 1 })],
    };
    let planned =
        terms.iter().filter_map(|(circuit, weight)| Some((Plan::new(graph, &Edges::new(circuit).ok()?), *weight)));
    planned.map(|(plan, weight)| Some((plan?, weight))).collect()
}

/// Plain boards whose tables outgrow any usual machine, which would take minutes to find out.
fn is_known_to_be_huge(problem: &Problem) -> bool {
    let size = problem.graph.size;
    let has_free_end = !problem.must_close() && problem.start().and(problem.end()).is_none();
    problem.is_plain && size.rows().min(size.cols()) >= if has_free_end { 8 } else { 9 }
}

#[derive(Default)]
struct Tally(AtomicU64);

impl Audience for Tally {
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
