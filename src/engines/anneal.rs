//! Finds a tour under locks and one-way leaps, from one that ignores them, by simulated annealing.
//!
//! The tour is changed by [reversals](super::reversal), so it is always whole. Its cost counts what
//! it breaks, and by how many steps. A change that costs no more is made, and another now and then.
//! That finds tours quickly where there are many, but proves nothing, so it takes turns with the
//! general search, which is best where there are few.

use super::{
    Dice, Order, Vertex, Window,
    control::{Growth, take_turns},
    dice::mix,
    reversal::Landscape,
};
use super::{
    circuit::Circuit,
    control::{Control, Halt},
    problem::Problem,
    reversal::{Reversible, Stretch},
    search,
};
use crate::game::Closure;

/// Chosen by trial on 8x8 and 16x16, as are the costs.
const TEMPERATURE: f32 = 0.55;
const WRONG_WAY: f32 = 1.6;
const WRONG_END: f32 = 1.6;

/// A tour of `problem`, if it has one. `relaxed` is a tour of [`Problem::relaxed`].
pub(crate) fn find(
    problem: &Problem,
    relaxed: Vec<Vertex>,
    seed: u64,
    control: &Control,
) -> Result<Option<Vec<Vertex>>, Halt> {
    let mut tour = Reversible::new(&problem.graph, relaxed);
    let kept = problem.given_steps();
    let pins = problem.pins().skip(kept).collect();
    let mut breaches = Breaches { problem, kept, pins, cost: 0.0 };
    breaches.cost = breaches.cost_after(&tour, [0, 0]);
    if breaches.cost == 0.0 {
        return Ok(Some(tour.squares));
    }
    let mut dice = Dice::new(seed);
    let circuit = search::can_hold(problem).then(|| Circuit::of(problem));
    // A reversal turns a stretch of one-way leaps round, so where most are one-way it cannot help.
    if let Some(circuit) = circuit.as_ref().filter(|circuit| circuit.is_only_directed()) {
        return search::find(circuit, seed, u64::MAX, control);
    }
    let left = (problem.len() - problem.played) as u64;
    take_turns(Growth::MostlyShort, |round, effort| {
        if tour.anneal(&mut breaches, effort * 300 * left, &mut dice, control)? {
            return Ok(Some(tour.squares.clone()));
        }
        search::find(
            circuit.as_ref().ok_or(Halt::Stalled)?,
            mix(seed, round),
            effort * 200,
            control,
        )
    })
}

/// Weighs what a tour breaks.
struct Breaches<'a> {
    problem: &'a Problem,
    /// How many of the first squares are given, and stay.
    kept: usize,
    /// The later pins, each with its index.
    pins: Vec<(usize, Vertex)>,
    cost: f32,
}

impl Landscape for Breaches<'_> {
    fn propose(&mut self, tour: &mut Reversible, dice: &mut Dice) -> Option<Stretch> {
        tour.propose(self.kept, dice)
    }

    fn change(&mut self, tour: &Reversible, stretch: Stretch) -> Option<f32> {
        Some(self.cost_after(tour, stretch) - self.cost)
    }

    fn temperature(&self, _: f32) -> f32 {
        TEMPERATURE
    }

    fn has_arrived(&mut self, tour: &Reversible, _: Stretch, _: &mut Dice) -> bool {
        self.cost = self.cost_after(tour, [0, 0]);
        self.cost == 0.0
    }
}

impl Breaches<'_> {
    fn cost_after(&self, tour: &Reversible, stretch: Stretch) -> f32 {
        let Problem { graph, demands, closure, .. } = self.problem;
        let place = |square| tour.place_after(stretch, square);
        // Its root, so that one square far from its steps does not outweigh many that are near.
        let missed_by =
            |steps: usize| if steps == 0 { 0.0 } else { 0.3 + 0.35 * (steps as f32).sqrt() };
        let mut cost = 0.0;
        for &Order { key, door, .. } in &demands.orders {
            cost += missed_by((place(key) + 1).saturating_sub(place(door)));
        }
        for Window { square, steps: open, .. } in &demands.windows {
            let step = place(*square) as u32 + 1;
            let next = open.partition_point(|&open| open < step);
            let nearest =
                open[next.saturating_sub(1)..].iter().take(2).map(|open| open.abs_diff(step)).min();
            cost += missed_by(nearest.unwrap_or(1) as usize);
        }
        for &(index, square) in &self.pins {
            cost += missed_by(place(square).abs_diff(index));
        }
        for &[from, to] in &graph.wrong_ways {
            cost += if place(from) + 1 == place(to) { WRONG_WAY } else { 0.0 };
        }
        let [first, last] = [0, graph.len() - 1].map(|end| tour.square_after(stretch, end));
        if closure.is_some_and(|wanted| wanted != Closure::of(graph.leaps_to(last, first))) {
            cost += WRONG_END;
        }
        cost
    }
}
