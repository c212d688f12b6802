//! The order in which the vertices are finished, and what each step does to the frontier's degrees.

use crate::{
    board::{Graph, Position, Vertex},
    engines::search::{Edges, Status},
};

/// How many edges each frontier vertex has so far: two bits in the slot that it was given.
pub(super) type Degrees = u64;

const SLOTS: usize = 32;

pub(super) fn degree(degrees: Degrees, slot: u8) -> u8 {
    (degrees >> (2 * slot) & 3) as u8
}

/// Finishes one vertex, by giving it the edges that it lacks.
pub(super) struct Step {
    /// Its slot, unless no earlier vertex is its neighbour.
    pub slot: Option<u8>,
    neighbours: Vec<Neighbour>,
    pub choices: Vec<Choice>,
    /// The degrees that are left when this step closes the whole cycle, if it can.
    pub complete: Option<Degrees>,
}

/// An unfinished neighbour, and the degrees that it can have before and after the step.
struct Neighbour {
    slot: u8,
    most_before: u8,
    least_after: u8,
}

/// One way to pick the lacking edges.
pub(super) struct Choice {
    /// The slots of the neighbours that get an edge.
    pub slots: Vec<u8>,
    added: Degrees,
    /// The finished vertex's degree, in its slot.
    own: Degrees,
}

impl Step {
    /// The degrees after `choice`, if it fits. Since it adds a constant, order is kept.
    #[inline]
    pub fn forward(&self, choice: &Choice, before: Degrees) -> Option<Degrees> {
        let own = self.slot.map_or(0, |slot| before & 3 << (2 * slot));
        let rest = before - own;
        let after = rest.wrapping_add(choice.added);
        let fits = own == choice.own && rest >> 1 & choice.added == 0;
        (fits && self.neighbours.iter().all(|next| degree(after, next.slot) >= next.least_after)).then_some(after)
    }

    /// The degrees that `choice` turns into `after`.
    #[inline]
    pub fn backward(&self, choice: &Choice, after: Degrees) -> Option<Degrees> {
        let rest = after.wrapping_sub(choice.added);
        let fits = (after | after >> 1) & choice.added == choice.added;
        (fits && self.neighbours.iter().all(|next| degree(rest, next.slot) <= next.most_before))
            .then(|| rest + choice.own)
    }
}

pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// The most vertices that the frontier holds.
    pub width: usize,
}

impl Plan {
    /// The best of a few sweeps, unless every frontier is too wide.
    ///
    /// A sweep goes by rows or by columns. Within a line it goes straight along, or out over the
    /// even places and back over the odd ones: then each square that a knight's sweep finishes
    /// brings only one new square to the frontier, which halves the states.
    pub fn new(graph: &Graph, edges: &Edges) -> Option<Self> {
        let sweep = |[is_by_columns, is_out_and_back]: [bool; 2]| {
            let mut order: Vec<Vertex> = (0..edges.need.len()).collect();
            order[..graph.len()].sort_by_key(|&vertex| {
                let Position { row, col } = graph.positions[vertex];
                let (line, place) = if is_by_columns { (col, row) } else { (row, col) };
                (line, if is_out_and_back && place % 2 == 1 { u16::MAX - place } else { place })
            });
            Self::in_order(edges, &order)
        };
        let sweeps = [[false, true], [true, true], [false, false], [true, false]].into_iter().filter_map(sweep);
        sweeps.min_by_key(|(_, cost)| *cost).map(|(plan, _)| plan)
    }

    fn in_order(edges: &Edges, order: &[Vertex]) -> Option<(Self, u128)> {
        let usable =
            |vertex: Vertex| edges.incident[vertex].iter().filter(|&&(_, edge)| edges.status[edge] != Status::Banned);
        // For each vertex, its edges to unfinished vertices, and (up to two) those to finished ones.
        let mut unseen: Vec<usize> = (0..order.len()).map(|vertex| usable(vertex).count()).collect();
        let (mut is_finished, mut seen) = (vec![false; order.len()], vec![0u8; order.len()]);
        let mut holders: [Option<Vertex>; SLOTS] = [None; SLOTS];
        let (mut plan, mut cost) = (Self { steps: Vec::new(), width: 0 }, 0);
        for (index, &vertex) in order.iter().enumerate() {
            is_finished[vertex] = true;
            let slot = holders.iter().position(|&holder| holder == Some(vertex));
            if let Some(slot) = slot {
                holders[slot] = None;
            }
            let (mut neighbours, mut forced) = (Vec::new(), Vec::new());
            for &(next, edge) in usable(vertex).filter(|&&(next, _)| !is_finished[next]) {
                let place = [Some(next), None]
                    .into_iter()
                    .find_map(|wanted| holders.iter().position(|&holder| holder == wanted))?;
                holders[place] = Some(next);
                unseen[next] -= 1;
                neighbours.push(Neighbour {
                    slot: place as u8,
                    most_before: seen[next],
                    least_after: 2usize.saturating_sub(unseen[next]) as u8,
                });
                seen[next] = (seen[next] + 1).min(2);
                if edges.status[edge] == Status::Chosen {
                    forced.push(place as u8);
                }
            }
            let held = || (0..SLOTS).filter(|&slot| holders[slot].is_some());
            let complete =
                (held().count() == order.len() - index - 1).then(|| held().map(|slot| 2 << (2 * slot)).sum());
            let slot = slot.map(|slot| slot as u8);
            plan.steps.push(Step {
                slot,
                choices: choices(slot, seen[vertex], &neighbours, &forced),
                neighbours,
                complete,
            });
            plan.width = plan.width.max(held().count());
            cost += 1 << (2 * held().count());
        }
        Some((plan, cost))
    }
}

fn choices(slot: Option<u8>, most_degree: u8, neighbours: &[Neighbour], forced: &[u8]) -> Vec<Choice> {
    let slots = || neighbours.iter().map(|next| next.slot);
    let pairs = slots().flat_map(|one| slots().filter(move |&other| one < other).map(move |other| vec![one, other]));
    let all = [Vec::new()].into_iter().chain(slots().map(|one| vec![one])).chain(pairs);
    let fitting = all
        .filter(|slots| slots.len() + usize::from(most_degree) >= 2 && forced.iter().all(|slot| slots.contains(slot)));
    let choice = |slots: Vec<u8>| Choice {
        added: slots.iter().map(|slot| 1 << (2 * slot)).sum(),
        own: slot.map_or(0, |slot| (2 - slots.len() as u64) << (2 * slot)),
        slots,
    };
    fitting.map(choice).collect()
}
