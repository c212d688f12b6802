//! A problem restated as one of Hamiltonian cycles, which is all that the engines know.
//!
//! Two extra vertices, the *terminals*, are joined to each other, one to every possible start and
//! the other to every possible end. The cycles through all vertices are then exactly the tours.

use super::{problem::Problem, rectangle};
use crate::board::{Closure, Graph, Vertex};

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    /// The squares come first, then any terminals. Each list ascends.
    pub neighbours: Vec<Vec<Vertex>>,
    pub squares: usize,
    /// Edges that every cycle must use.
    pub forced: Vec<[Vertex; 2]>,
    /// Squares with their steps, from 1, unless the forced edges already put every one in place.
    pub clues: Vec<(Vertex, usize)>,
    /// A demand on the ends that can only be applied once one of them is chosen.
    pub closure: Option<Closure>,
}

impl Circuit {
    /// The closed tours of `graph`, each loop once.
    pub fn loops(graph: &Graph) -> Self {
        Self {
            neighbours: graph.neighbours.clone(),
            squares: graph.len(),
            forced: Vec::new(),
            clues: Vec::new(),
            closure: None,
        }
    }

    /// The paths through all of `graph` with a start and an end that these allow.
    pub fn paths(graph: &Graph, may_start: impl Fn(Vertex) -> bool, may_end: impl Fn(Vertex) -> bool) -> Self {
        let mut circuit = Self::loops(graph);
        let [before, after] = [graph.len(), graph.len() + 1];
        circuit.neighbours.extend([Vec::new(), Vec::new()]);
        let starts = (0..graph.len()).filter(|&vertex| may_start(vertex)).map(|vertex| [vertex, before]);
        let ends = (0..graph.len()).filter(|&vertex| may_end(vertex)).map(|vertex| [vertex, after]);
        for [one, other] in starts.chain(ends).chain([[before, after]]) {
            circuit.neighbours[one].push(other);
            circuit.neighbours[other].push(one);
        }
        circuit.forced.push([before, after]);
        circuit
    }

    /// One cycle for each distinct tour of `problem`.
    pub fn of(problem: &Problem) -> Self {
        let graph = &*problem.graph;
        if problem.is_about_loops() {
            return Self::loops(graph);
        }
        let (first_colour, last) = (problem.first_colour(), problem.len() - 1);
        let may_be = |index: usize, opposite: Option<Vertex>, vertex: Vertex| {
            problem.due[index].is_none_or(|due| due == vertex)
                && problem.suits(first_colour, index, vertex)
                && !(problem.is_plain && rectangle::is_inner(graph.size, graph.positions[vertex]))
                && opposite
                    .zip(problem.closure)
                    .is_none_or(|(other, closure)| Closure::of(graph.adjacent(other, vertex)) == closure)
        };
        let mut circuit = Self::paths(
            graph,
            |vertex| may_be(0, problem.end(), vertex),
            |vertex| may_be(last, problem.start(), vertex),
        );
        circuit.forced.extend(problem.due.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?])));
        circuit.closure = problem.closure.filter(|_| problem.start().is_none() && problem.end().is_none());
        if problem.has_loose_pins() {
            circuit.clues = problem.pins().map(|(index, vertex)| (vertex, index + 1)).collect();
        }
        circuit
    }

    /// With both terminals as one, which keeps a frontier narrower but forgets the direction.
    pub fn with_one_terminal(mut self) -> Self {
        let terminal = self.squares;
        let ends = self.neighbours.split_off(terminal);
        let is_square = |vertex: &Vertex| *vertex < terminal;
        self.forced.retain(|edge| edge.iter().all(is_square));
        self.neighbours.push(Vec::new());
        for list in &ends {
            let squares: Vec<Vertex> = list.iter().copied().filter(is_square).collect();
            if let [only] = squares[..] {
                self.forced.push([only, terminal]);
            }
        }
        for square in 0..terminal {
            if self.neighbours[square].extract_if(.., |next| !is_square(next)).count() > 0 {
                self.neighbours[square].push(terminal);
                self.neighbours[terminal].push(square);
            }
        }
        self
    }

    /// The vertex before the start and the one after the end, unless this is about loops.
    pub fn terminals(&self) -> Option<[Vertex; 2]> {
        (self.neighbours.len() > self.squares).then_some([self.squares, self.squares + 1])
    }

    pub fn adjacent(&self, one: Vertex, other: Vertex) -> bool {
        self.neighbours[one].binary_search(&other).is_ok()
    }
}
