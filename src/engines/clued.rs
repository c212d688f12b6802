//! What the search can tell of a tour of which only some steps are given.

use super::{
    circuit::Circuit,
    control::{Control, Halt},
    search::{self, Search, Status},
};
use crate::board::{Graph, Vertex};

/// A tour of `graph`, and for each of its steps whether a clue gives it away.
#[derive(Clone, Debug)]
pub(crate) struct Clued<'a> {
    pub graph: &'a Graph,
    pub tour: Vec<Vertex>,
    pub is_given: Vec<bool>,
}

impl<'a> Clued<'a> {
    /// A tour from `start` with every step given, if one turns up within `node_budget` nodes.
    pub fn find(graph: &'a Graph, start: Vertex, seed: u64, node_budget: u64) -> Option<Self> {
        let circuit = Circuit::paths(graph, |vertex| vertex == start, |vertex| vertex != start);
        let tour = search::find(&circuit, seed, node_budget, &Control::default()).ok()??;
        Some(Self { graph, is_given: vec![true; tour.len()], tour })
    }

    /// The given squares, each with its step from 1.
    pub fn clues(&self) -> impl Iterator<Item = (Vertex, usize)> {
        self.tour.iter().copied().zip(1..).filter(|&(_, step)| self.is_given[step - 1])
    }

    fn circuit(&self) -> Circuit {
        Circuit { clues: self.clues().collect(), ..Circuit::paths(self.graph, |_| true, |_| true) }
    }

    /// Whether the search's deductions settle every leap before it has to try one.
    pub fn is_deduced(&self) -> bool {
        Search::new(&self.circuit(), 0).is_some_and(|search| search.edges.unfinished == 0)
    }

    /// Whether they do once it may also try one leap at a time, and ban it if it leads to a contradiction.
    pub fn is_deduced_with_look_ahead(&self) -> bool {
        let circuit = self.circuit();
        let Some(mut search) = Search::new(&circuit, 0) else { return false };
        while search.edges.unfinished > 0 {
            let before = search.edges.mark();
            for edge in 0..search.edges.ends.len() {
                if search.edges.status[edge] == Status::Open {
                    let checkpoint = search.checkpoint();
                    let is_possible = search.choose(edge);
                    search.restore(checkpoint);
                    if !is_possible {
                        search.ban(edge);
                    }
                }
            }
            if search.edges.mark() == before {
                return false;
            }
        }
        true
    }

    /// Whether some tour fits the clues and has another square at `index`.
    pub fn has_rival_at(&self, index: usize, node_budget: u64, control: &Control) -> Result<bool, Halt> {
        let circuit = self.circuit();
        if circuit.clues.is_empty() {
            // The reverse of the tour, unless `index` is its middle.
            return Ok(true);
        }
        let Some(mut search) = Search::new(&circuit, 0) else { return Ok(false) };
        search.node_budget = node_budget;
        Ok(search.strike(self.tour[index], index + 1) && search.find(control)?)
    }
}
