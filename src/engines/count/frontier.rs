//! Counts the cycles of a circuit by dynamic programming over a moving frontier.
//!
//! Vertices are finished one by one. The edges chosen so far form fragments that end on the
//! frontier: the unfinished neighbours of finished vertices. How the rest can be completed depends
//! only on each frontier vertex's degree and on which ends are paired, so choices that agree on
//! those are counted together. From the far side, a cheaper sweep that ignores pairings finds the
//! degrees that can be completed at all, and every other state is dropped unmade.

use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::{
    budget::Lease,
    layer::{Layer, Limits},
    plan::{Degrees, Plan, Step},
};
use crate::engines::control::Halt;

pub(super) fn count_cycles(plan: &Plan, limits: Limits) -> Result<BigUint, Halt> {
    let progress = &limits.control.monitor.progress;
    progress.total.store(plan.steps.len() as u64, Relaxed);
    let mut layer = Layer::first(limits.budget)?;
    // The degrees that can be completed after the last step, then after the one before, and so on.
    let mut viable = vec![(vec![0], limits.budget.lease::<Degrees>(1)?)];
    for (index, step) in plan.steps.iter().enumerate() {
        let left = plan.steps.len() - index;
        // More than a few frontiers from the end, nearly everything is viable.
        while viable.len() < left.min(3 * plan.width)
            && let Some((degrees, _)) =
                viable.last().filter(|(degrees, _)| 2 * degrees.len() <= layer.states().max(512))
        {
            viable.push(step_back(&plan.steps[plan.steps.len() - viable.len()], degrees, limits)?);
        }
        let filter = if viable.len() == left { viable.pop() } else { None };
        layer = layer.advance(step, filter.as_ref().map(|(degrees, _)| &degrees[..]), limits)?;
        progress.done.store(index as u64 + 1, Relaxed);
    }
    Ok(layer.total())
}

fn step_back<'a>(step: &Step, after: &[Degrees], limits: Limits<'a>) -> Result<(Vec<Degrees>, Lease<'a>), Halt> {
    let mut before = Vec::new();
    for choice in &step.choices {
        limits.control.check()?;
        let _scratch = limits.budget.lease::<Degrees>(2 * (before.len() + after.len()))?;
        before.reserve_exact(after.len());
        before.extend(after.iter().filter_map(|&degrees| step.backward(choice, degrees)));
        // Two sorted runs, so this only merges.
        before.sort();
        before.dedup();
    }
    before.shrink_to_fit();
    limits.budget.lease::<Degrees>(before.len()).map(|lease| (before, lease))
}
