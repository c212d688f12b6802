//! The general search, shared by listing, construction, the coach and puzzles.
//!
//! It decides edges rather than steps, so fragments of the tour grow wherever the board is
//! tightest. After each decision it draws what follows ([`edges`], and [`timetable`] for clues and
//! locks), and repairs a [`cover`] by cycles. No cover refutes the decision, and a cover that
//! merges into one cycle is a tour. Otherwise it takes an edge, and on failure bans it; as the two
//! cases leave nothing out, a search that runs out of cases is a proof. Restarts, which remember
//! where conflicts arose, get the search out of a branch that an early decision has made hopeless.

mod cover;
mod drafting;
mod edges;
mod stages;
mod timetable;

use super::{
    Vertex,
    control::{Growth, take_turns},
    dice::mix,
};
use super::{
    circuit::Circuit,
    control::{Control, Halt},
    problem::Problem,
};
use crate::game::Closure;
pub(crate) use cover::Cover;
use drafting::Drafter;
use edges::{Conflict, Edge};
pub(crate) use edges::{Edges, Status};
use stages::Stages;
use timetable::{Timetable, timetable};

pub(crate) struct Search<'a> {
    pub edges: Edges<'a>,
    pub cover: Cover,
    timetable: Option<Box<dyn Timetable>>,
    stages: Option<Stages>,
    /// How often each vertex was where a conflict showed.
    conflicts: Vec<u32>,
    salt: u64,
    /// How many more nodes `find` may visit.
    node_budget: u64,
}

/// A point to return to, once.
pub(crate) struct Checkpoint {
    trail: usize,
    timetable: usize,
}

enum Node {
    Tour,
    Dead,
    Branch(Edge),
}

/// Whether the engines can hold the problem's graph and pins.
pub(crate) fn can_hold(problem: &Problem) -> bool {
    let has_room = problem.len() <= timetable::MOST_SQUARES
        || !(problem.has_loose_pins() || problem.has_data());
    problem.len() >= 3 && has_room
}

/// The squares of one cycle of `circuit` in order, if there is one, within `node_budget` nodes.
pub(crate) fn find(
    circuit: &Circuit,
    seed: u64,
    node_budget: u64,
    control: &Control,
) -> Result<Option<Vec<Vertex>>, Halt> {
    if let Some(split) = circuit.split() {
        return Ok(find(&split, seed, node_budget, control)?.map(Circuit::tour_of_split));
    }
    let Some(mut search) = Search::new(circuit, seed) else { return Ok(None) };
    if let Some(timetable) = &search.timetable
        && circuit.squares > 128
        && node_budget == u64::MAX
    {
        return find_or_draft(circuit, &**timetable, seed, control);
    }
    search.node_budget = node_budget;
    Ok(search.find(control)?.then(|| search.cover.squares_in_order(&search.edges)))
}

/// On a large board with clues, one search can stay lost for minutes where another is done at once.
/// So fresh searches take turns with a [`Drafter`], which is quicker but proves nothing.
fn find_or_draft(
    circuit: &Circuit,
    timetable: &dyn Timetable,
    seed: u64,
    control: &Control,
) -> Result<Option<Vec<Vertex>>, Halt> {
    let has_only_clues =
        circuit.closure.is_none() && !circuit.demands.has_locks() && circuit.wrong_ways.is_empty();
    let mut drafter = has_only_clues.then(|| Drafter::new(circuit, timetable, seed));
    take_turns(Growth::MostlyShort, |round, effort| {
        let nodes = effort * (circuit.squares as u64 / 4 + 200);
        match (find(circuit, mix(seed, round), nodes, control), &mut drafter) {
            (Err(Halt::Stalled), Some(drafter)) => {
                drafter.improve(control)?.map(Some).ok_or(Halt::Stalled)
            }
            (result, _) => result,
        }
    })
}

impl<'a> Search<'a> {
    /// A search with all that is forced in place, unless that is contradictory.
    pub fn new(circuit: &'a Circuit, seed: u64) -> Option<Self> {
        let edges = Edges::new(circuit).ok()?;
        let (cover, conflicts) = (Cover::new(&edges, seed), vec![0; circuit.neighbours.len()]);
        let mut search = Self {
            edges,
            cover,
            timetable: timetable(circuit),
            stages: Stages::of(circuit),
            conflicts,
            salt: seed,
            node_budget: u64::MAX,
        };
        search.conclude(Ok(())).then_some(search)
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            trail: self.edges.mark(),
            timetable: self.timetable.as_mut().map_or(0, |table| table.save()),
        }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.edges.undo(checkpoint.trail);
        if let Some(table) = &mut self.timetable {
            table.restore(checkpoint.timetable, &self.edges);
        }
    }

    /// Chooses `edge` and draws what follows. After `false`, only `restore` makes sense.
    pub fn choose(&mut self, edge: Edge) -> bool {
        let chosen = self.edges.choose(edge);
        self.conclude(chosen)
    }

    /// Bans `edge`, as `choose` chooses one.
    pub fn ban(&mut self, edge: Edge) -> bool {
        self.edges.ban(edge);
        self.edges.status[edge] == Status::Banned && self.conclude(Ok(()))
    }

    fn conclude(&mut self, change: Result<(), Conflict>) -> bool {
        change
            .and_then(|()| self.narrow())
            .map_err(|Conflict(vertex)| {
                self.conflicts[vertex] = self.conflicts[vertex].saturating_add(1)
            })
            .is_ok()
    }

    /// Draws what follows, until no kind of reasoning settles another edge.
    fn narrow(&mut self) -> Result<(), Conflict> {
        loop {
            self.edges.propagate()?;
            let mut settled = self.edges.mark();
            if let Some(stages) = &mut self.stages {
                stages.narrow(&mut self.edges)?;
                if self.edges.mark() > settled {
                    continue;
                }
            }
            settled = self.edges.mark();
            if let Some(table) = &mut self.timetable {
                table.narrow(&mut self.edges)?;
            }
            if self.stages.is_none() || self.edges.mark() == settled {
                return Ok(());
            }
        }
    }

    /// Whether the choices so far extend to a tour, which is then left in `cover`.
    pub fn find(&mut self, control: &Control) -> Result<bool, Halt> {
        let mut allowance = 24;
        for round in 0.. {
            let root = self.checkpoint();
            let result = self.descend(round, allowance, control);
            self.restore(root);
            if result != Err(Halt::Stalled) || self.node_budget == 0 {
                return result;
            }
            allowance += allowance / 3;
            self.salt = mix(self.salt, round);
        }
        Err(Halt::Stalled)
    }

    /// One attempt, which stalls after `allowance` dead ends.
    fn descend(&mut self, round: u64, mut allowance: u64, control: &Control) -> Result<bool, Halt> {
        let mut decisions = Vec::new();
        let mut is_alive = true;
        loop {
            self.node_budget = self.node_budget.checked_sub(1).ok_or(Halt::Stalled)?;
            control.report(1)?;
            is_alive = match if is_alive { self.examine(round) } else { Node::Dead } {
                Node::Tour => return Ok(true),
                Node::Branch(edge) => {
                    decisions.push((self.checkpoint(), edge));
                    self.choose(edge)
                }
                Node::Dead => {
                    let Some((checkpoint, edge)) = decisions.pop() else { return Ok(false) };
                    allowance = allowance.checked_sub(1).ok_or(Halt::Stalled)?;
                    self.restore(checkpoint);
                    self.ban(edge)
                }
            };
        }
    }

    fn examine(&mut self, round: u64) -> Node {
        let is_covered = match self.cover.repair(&self.edges) {
            Ok(is_covered) => is_covered,
            Err(conflict) => {
                self.conclude(Err(conflict));
                return Node::Dead;
            }
        };
        if self.edges.unfinished == 0 {
            return Node::Tour;
        }
        if is_covered && self.timetable.is_none() {
            if self.cover.merge(&self.edges) == 1 {
                if self.cover_suits_closure() {
                    return Node::Tour;
                }
            } else {
                // Breaking up stray cycles finds tours soonest, and tight spots find proofs
                // soonest.
                match self.way_out_of_tightest_cycle() {
                    None => return Node::Dead,
                    Some(edge) if round.is_multiple_of(2) => return Node::Branch(edge),
                    Some(_) => {}
                }
            }
        }
        self.tightest_edge().map_or(Node::Dead, Node::Branch)
    }

    fn cover_suits_closure(&self) -> bool {
        self.edges.circuit.closure.is_none_or(|closure| {
            let path = self.cover.squares_in_order(&self.edges);
            Closure::of(self.edges.circuit.adjacent(path[0], path[path.len() - 1])) == closure
        })
    }

    /// An open edge out of the cycle that has the fewest. If one has none, the graph has come
    /// apart.
    fn way_out_of_tightest_cycle(&mut self) -> Option<Edge> {
        let mut counts = vec![0u32; self.conflicts.len()];
        let mut bridges = Vec::new();
        for (edge, ends) in self.edges.ends.iter().enumerate() {
            let cycles = ends.map(|vertex| self.cover.cycle_of(vertex));
            if cycles[0] != cycles[1] && self.edges.status[edge] == Status::Open {
                for &cycle in &cycles {
                    counts[cycle] += 1;
                }
                bridges.push((edge, cycles));
            }
        }
        let cycles = (0..counts.len()).filter(|&vertex| self.cover.cycle_of(vertex) == vertex);
        let tightest = cycles.min_by_key(|&cycle| counts[cycle])?;
        let ways_out = bridges
            .into_iter()
            .filter(|(_, cycles)| cycles.contains(&tightest))
            .map(|(edge, _)| edge);
        ways_out.min_by_key(|&edge| mix(self.salt, edge as u64))
    }

    /// An edge at the vertex with the least room for its share of the conflicts.
    fn tightest_edge(&self) -> Option<Edge> {
        let edges = &self.edges;
        let luck = |vertex: Vertex| mix(self.salt, vertex as u64) >> 48;
        let room = |vertex: Vertex| {
            let ways = u64::from(edges.options[vertex]) + u64::from(edges.need[vertex]) - 1;
            let breadth = self.timetable.as_ref().map_or(1, |table| table.breadth(vertex));
            let room =
                ((ways * u64::from(breadth)) << 20) / (u64::from(self.conflicts[vertex]) + 2);
            room << 16 | luck(vertex)
        };
        let vertex = (0..edges.need.len())
            .filter(|&vertex| edges.need[vertex] > 0)
            .min_by_key(|&vertex| room(vertex))?;
        let promise = |&(next, edge): &(Vertex, Edge)| {
            (
                edges.options[next] - u32::from(edges.need[next]),
                !self.cover.is_used[edge],
                luck(next),
            )
        };
        edges.at(vertex, Status::Open).min_by_key(promise).map(|(_, edge)| edge)
    }
}
