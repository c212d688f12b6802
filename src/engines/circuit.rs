//! A problem restated as one of Hamiltonian cycles, which is all that the engines know.
//!
//! Two extra vertices, the *terminals*, are joined to each other, one to every possible start and
//! the other to every possible end. The cycles through all vertices are then exactly the tours.

use std::sync::Arc;

use super::{Demands, Vertex, graph::Graph};
use super::{problem::Problem, rectangle};
use crate::game::Closure;

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    /// The squares come first, then any terminals. Each list ascends.
    pub neighbours: Vec<Vec<Vertex>>,
    pub squares: usize,
    /// Edges that every cycle must use.
    pub forced: Vec<[Vertex; 2]>,
    /// Squares with their steps, from 1, unless the forced edges already put every one in place.
    pub clues: Vec<(Vertex, usize)>,
    pub demands: Arc<Demands>,
    /// The edges, from and to, that may only be taken the other way; ascending.
    pub wrong_ways: Vec<[Vertex; 2]>,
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
            demands: Arc::default(),
            wrong_ways: Vec::new(),
            closure: None,
        }
    }

    /// The paths through all of `graph` with a start and an end that these allow.
    pub fn paths(
        graph: &Graph,
        may_start: impl Fn(Vertex) -> bool,
        may_end: impl Fn(Vertex) -> bool,
    ) -> Self {
        let mut circuit = Self::loops(graph);
        let [before, after] = [graph.len(), graph.len() + 1];
        circuit.neighbours.extend([Vec::new(), Vec::new()]);
        let starts =
            (0..graph.len()).filter(|&vertex| may_start(vertex)).map(|vertex| [vertex, before]);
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
        if problem.is_about_loops() && graph.is_mutual() {
            return Self::loops(graph);
        }
        // A loop with one-way leaps has a direction, and so needs a start.
        if problem.is_about_loops() {
            let mut from_first = problem.clone();
            from_first.due[0] = Some(0);
            return Self::of(&from_first);
        }
        let first_colour = problem.first_colour();
        let last = problem.len() - 1;
        let may_be = |index: usize, opposite: Option<Vertex>, vertex: Vertex| {
            problem.due[index].is_none_or(|due| due == vertex)
                && problem.suits(first_colour, index, vertex)
                && !(problem.is_plain && rectangle::is_inner(graph.size, graph.positions[vertex]))
                && opposite
                    .zip(problem.closure)
                    .map(|(other, closure)| {
                        (if index == 0 { [other, vertex] } else { [vertex, other] }, closure)
                    })
                    .is_none_or(|([last, first], closure)| {
                        Closure::of(graph.leaps_to(last, first)) == closure
                    })
        };
        let mut circuit = Self::paths(
            graph,
            |vertex| may_be(0, problem.end(), vertex),
            |vertex| may_be(last, problem.start(), vertex),
        );
        circuit.forced.extend(problem.due.windows(2).filter_map(|pair| Some([pair[0]?, pair[1]?])));
        circuit.closure =
            problem.closure.filter(|_| problem.start().is_none() && problem.end().is_none());
        circuit.demands = problem.demands.clone();
        circuit.wrong_ways.clone_from(&graph.wrong_ways);
        if problem.has_loose_pins() || problem.has_data() {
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

    /// Whether most leaps go one way, and nothing else asks for a square's step.
    pub fn is_only_directed(&self) -> bool {
        let edges = self.neighbours.iter().map(Vec::len).sum::<usize>() / 2;
        2 * self.wrong_ways.len() > edges
            && self.closure.is_none()
            && !self.demands.has_locks()
            && self.clues.iter().all(|&(_, step)| [1, self.squares].contains(&step))
    }

    /// The same tours with no directions, if it [is only directed](Self::is_only_directed). Each square
    /// becomes a way in and a way out, which are joined, and so do the terminals together. The search
    /// then needs no timetable, and can merge cycles.
    pub fn split(&self) -> Option<Self> {
        let [before, after] = self.terminals().filter(|_| self.is_only_directed())?;
        let forced = Vec::from_iter((0..=before).map(|vertex| [2 * vertex, 2 * vertex + 1]));
        let mut edges = forced.clone();
        for from in 0..=before {
            let leads = |&&to: &&Vertex| {
                to != before && [from, to] != [before, after] && self.leaps_to(from, to)
            };
            edges.extend(
                self.neighbours[from]
                    .iter()
                    .filter(leads)
                    .map(|&to| [2 * from + 1, 2 * to.min(before)]),
            );
        }
        let mut neighbours = vec![Vec::new(); 2 * forced.len()];
        for [one, other] in edges {
            neighbours[one].push(other);
            neighbours[other].push(one);
        }
        for list in &mut neighbours {
            list.sort_unstable();
        }
        Some(Self {
            squares: neighbours.len(),
            neighbours,
            forced,
            clues: Vec::new(),
            demands: Arc::default(),
            wrong_ways: Vec::new(),
            closure: None,
        })
    }

    /// The tour that a `cycle` of a [split](Self::split) circuit stands for. The cycle begins at vertex 0.
    pub fn tour_of_split(mut cycle: Vec<Vertex>) -> Vec<Vertex> {
        if cycle[1] != 1 {
            cycle[1..].reverse();
        }
        let mut tour = Vec::from_iter(cycle.iter().step_by(2).map(|way_in| way_in / 2));
        let terminal = tour.iter().position(|&vertex| vertex + 1 == tour.len()).unwrap_or(0);
        tour.rotate_left(terminal);
        tour.split_off(1)
    }

    /// The vertex before the start and the one after the end, unless this is about loops.
    pub fn terminals(&self) -> Option<[Vertex; 2]> {
        (self.neighbours.len() > self.squares).then_some([self.squares, self.squares + 1])
    }

    /// Whether it takes more than its edges to tell that a cycle is a tour.
    pub fn is_timed(&self) -> bool {
        !self.clues.is_empty() || self.demands.has_locks() || !self.wrong_ways.is_empty()
    }

    pub fn leaps_to(&self, from: Vertex, to: Vertex) -> bool {
        self.adjacent(from, to) && self.wrong_ways.binary_search(&[from, to]).is_err()
    }

    pub fn adjacent(&self, one: Vertex, other: Vertex) -> bool {
        self.neighbours[one].binary_search(&other).is_ok()
    }
}
