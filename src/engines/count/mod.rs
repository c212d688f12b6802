//! Counts tours exactly, by dynamic programming over a [`frontier`].

mod budget;
mod frontier;
mod layer;
mod pairing;
mod plan;

use num_bigint::BigUint;

use super::{
    circuit::Circuit,
    control::{Control, Halt},
    problem::Problem,
    search::Edges,
};
use crate::board::Closure;
use budget::Budget;
use layer::Limits;
use plan::Plan;

/// The counts of cycles that add up to the number of tours, each with its weight.
pub(crate) struct Sweeps(Vec<(Plan, i64)>);

impl Sweeps {
    /// The sweeps for a problem with no loose pins, unless a frontier is too wide.
    pub fn plan(problem: &Problem) -> Option<Self> {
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
        planned.map(|(plan, weight)| Some((plan?, weight))).collect::<Option<_>>().map(Self)
    }

    /// The most vertices that a frontier holds.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(plan, _)| plan.width).max().unwrap_or(0)
    }

    pub fn count(&self, memory: u64, threads: usize, control: &Control) -> Result<BigUint, Halt> {
        let limits = Limits { budget: &Budget::new(memory), control, threads };
        let (mut added, mut taken) = (BigUint::ZERO, BigUint::ZERO);
        for (plan, weight) in &self.0 {
            let cycles = frontier::count_cycles(plan, limits)? * weight.unsigned_abs();
            if *weight > 0 {
                added += cycles;
            } else {
                taken += cycles;
            }
        }
        Ok(added - taken)
    }
}
