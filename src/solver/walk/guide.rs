//! Guides the walk: it tries the square with the fewest exits first, and cuts off dead branches.
//!
//! It knows only the graph. A veto can only remove tours, so what it cuts off was never one.

use std::collections::HashMap;

use crate::{
    engines::{Problem, Vertex, mix},
    game::{Moves, Position, Square},
};

/// Warnsdorff's order, with pruning.
///
/// A free square needs a way in and a way out, so one with a single free neighbour is *scarce*: it
/// can only be the next square or the last. Where the last square is fixed, the way out of the
/// tour (the end itself, or the start of a closed tour) counts as one more neighbour.
pub(crate) struct FewestExits<'a> {
    problem: &'a Problem,
    /// The path that `free`, `ways` and `scarce` are about.
    path: Vec<Vertex>,
    first_colour: Option<bool>,
    free: Vec<bool>,
    ways: Vec<u32>,
    scarce: usize,
    /// Whether a scarce square may be left for last from the very beginning.
    may_leave_one: bool,
    /// Decides between squares with as many exits; the lower goes first.
    inwardness: Vec<u64>,
    pub seed: Option<u64>,
    /// For each step, the next pin's index and square.
    next_pins: Vec<Option<(usize, Vertex)>>,
    /// How far squares are from a pin, worked out when first needed.
    distances: HashMap<Vertex, HashMap<Vertex, usize>>,
}

impl<'a> FewestExits<'a> {
    /// On a board of up to this many squares, a flood fill at each node pays for itself.
    const FLOODED: usize = 1024;

    pub fn new(problem: &'a Problem, seed: Option<u64>) -> Self {
        let graph = &problem.graph;
        let mut ways: Vec<u32> = graph.neighbours.iter().map(|list| list.len() as u32).collect();
        if let Some(end) = problem.end() {
            ways[end] += 1;
        }
        // Of two squares, the one farther from the centre first (Roth's rule).
        let inwardness = |at: &Position| {
            let off_centre =
                |place: u16, side: u16| (2 * i64::from(place) + 1 - i64::from(side)).pow(2) as u64;
            (1 << 20)
                - off_centre(at.row, graph.size.rows())
                - off_centre(at.col, graph.size.cols())
        };
        let mut next_pins = vec![None; problem.len() + 1];
        for index in (0..problem.len()).rev() {
            next_pins[index] =
                problem.due[index].map(|vertex| (index, vertex)).or(next_pins[index + 1]);
        }
        Self {
            path: Vec::new(),
            problem,
            first_colour: problem.first_colour(),
            free: vec![true; problem.len()],
            scarce: ways.iter().filter(|&&ways| ways <= 1).count(),
            ways,
            may_leave_one: true,
            inwardness: graph.positions.iter().map(inwardness).collect(),
            seed,
            next_pins,
            distances: HashMap::new(),
        }
    }

    /// Takes each scarce square at once until the board is nearly full. That loses tours, but on a
    /// large board a square left for last dooms the walk long before it shows.
    pub fn leaving_nothing_behind(self) -> Self {
        Self { may_leave_one: false, ..self }
    }

    fn vertex(&self, square: Square) -> Vertex {
        self.problem.graph.vertex(square.position).expect("a path has no hole")
    }

    /// A purely random order fails on large boards, so a seed only adds a little noise.
    fn tie_break(&self, vertex: Vertex) -> u64 {
        let noise = |seed| {
            mix(seed, vertex as u64) % (24 * u64::from(self.problem.graph.size.longest_side()))
        };
        self.inwardness[vertex] + self.seed.map_or(0, noise)
    }

    /// Whether the path's last square stays a way out for its neighbours.
    fn is_way_out(&self) -> bool {
        self.path.len() == 1 && self.problem.must_close() && self.problem.end().is_none()
    }

    fn is_hopeless(&self, path: &[Square]) -> bool {
        let (graph, left) = (&self.problem.graph, self.problem.len() - path.len());
        let (start, here) = (self.vertex(path[0]), self.vertex(path[path.len() - 1]));
        let may_end = |&vertex: &Vertex| {
            self.free[vertex] && self.problem.end().is_none_or(|end| end == vertex)
        };
        if self.problem.must_close() && !graph.neighbours[start].iter().any(may_end) {
            return true;
        }
        // In a short walk or on a large board, a flood fill pays only near the end.
        let is_thorough = self.may_leave_one && self.problem.len() <= Self::FLOODED;
        left >= 8
            && (is_thorough || left < 32)
            && graph.spread(here, |vertex| self.free[vertex]).count() <= left
    }

    fn reaches_next_pin(&mut self, index: usize, vertex: Vertex) -> bool {
        let Some((due, pin)) = self.next_pins[index] else { return true };
        let problem = self.problem;
        let near = self.distances.entry(pin).or_insert_with(|| {
            let gap = due - problem.due[..due].iter().rposition(Option::is_some).unwrap_or(0);
            problem
                .graph
                .spread(pin, |_| true)
                .take_while(|&(_, distance)| distance <= gap)
                .collect()
        });
        near.get(&vertex)
            .is_some_and(|&distance| distance <= due - index && (distance == 0) == (due == index))
    }

    /// Puts the likeliest of `moves` first, and removes those that lead nowhere. All of `path` but
    /// its last square must have been seen before, as it has on a walk.
    pub fn choose(&mut self, path: &[Square], moves: &mut Moves) {
        self.catch_up(path, path.len().saturating_sub(1));
        let is_anchored =
            self.problem.end().is_some() || (self.problem.must_close() && !path.is_empty());
        let is_early =
            !self.may_leave_one && self.problem.len() - path.len() > 64 && !path.is_empty();
        let room = if is_anchored || is_early { 1 } else { 2 };
        if self.scarce > room || (!path.is_empty() && moves.len() > 1 && self.is_hopeless(path)) {
            return moves.clear();
        }
        let mut is_dead = |square: &mut Square| {
            let vertex = self.vertex(*square);
            (self.scarce == room && self.ways[vertex] > 1)
                || !self.problem.suits(self.first_colour, path.len(), vertex)
                || !self.reaches_next_pin(path.len(), vertex)
        };
        moves.retain(|square| !is_dead(square));
        moves.sort_by_key(|&square| {
            let vertex = self.vertex(square);
            (self.ways[vertex], self.tie_break(vertex))
        });
    }

    /// How a step to `square` changes the *strain*: a sum over the free squares, in which each
    /// counts for more the fewer ways it has. A seed adds a little noise.
    pub fn strain_added_by(&self, square: Square) -> i64 {
        /// By ways. Each is five eighths of the one before, which did best on a knight that slides.
        const STRAINS: [i64; 9] = [1000, 625, 391, 244, 153, 95, 60, 37, 23];
        let strain = |ways: u32| STRAINS.get(ways as usize).copied().unwrap_or(0);
        let vertex = self.vertex(square);
        let free = self.problem.graph.neighbours[vertex].iter().filter(|&&next| self.free[next]);
        let added = free.map(|&next| strain(self.ways[next] - 1) - strain(self.ways[next]));
        let noise = self.seed.map_or(0, |seed| mix(seed, vertex as u64) % 8);
        added.sum::<i64>() - strain(self.ways[vertex]) + noise as i64
    }

    /// Takes `path` as its own, whatever that was.
    pub fn catch_up_with_any(&mut self, path: &[Square]) {
        let pairs = self.path.iter().zip(path);
        let shared = pairs.take_while(|&(&own, &square)| own == self.vertex(square)).count();
        self.catch_up(path, shared);
    }

    /// The same where the first `shared` steps are known to be alike.
    pub fn catch_up(&mut self, path: &[Square], shared: usize) {
        while self.path.len() > shared {
            self.retreat();
        }
        for &square in &path[self.path.len()..] {
            self.arrive(self.vertex(square));
        }
    }

    fn arrive(&mut self, vertex: Vertex) {
        self.path.push(vertex);
        self.free[vertex] = false;
        self.scarce -= usize::from(self.ways[vertex] <= 1);
        if !self.is_way_out() {
            for &next in &self.problem.graph.neighbours[vertex] {
                self.ways[next] -= 1;
                self.scarce += usize::from(self.free[next] && self.ways[next] == 1);
            }
        }
    }

    fn retreat(&mut self) {
        let vertex = self.path[self.path.len() - 1];
        if !self.is_way_out() {
            for &next in &self.problem.graph.neighbours[vertex] {
                self.scarce -= usize::from(self.free[next] && self.ways[next] == 1);
                self.ways[next] += 1;
            }
        }
        self.scarce += usize::from(self.ways[vertex] <= 1);
        self.free[vertex] = true;
        self.path.pop();
    }
}
