//! Waypoints, by the stages of the tour that each edge could be in. A *stage* is the stretch from one
//! waypoint to the next.
//!
//! An edge can be in a stage only if both of that stage's waypoints can be reached from it without
//! passing another. A square's two edges are in one stage, and a waypoint's are in the two that meet
//! there. An edge that can be in no stage is banned.

use super::edges::{Conflict, Edges, Status};
use crate::engines::{Vertex, circuit::Circuit};

/// A set of stages, as bits.
type StageSet = u64;

pub(super) struct Stages {
    /// In order, from the terminal before the start to the one after the end.
    waypoints: Vec<Vertex>,
    is_waypoint: Vec<bool>,
    /// The stages that each edge could be in, as of the last call of `narrow`.
    of_edge: Vec<StageSet>,
}

impl Stages {
    /// The stages of the longest run of doors that each wait for the one before, if that has three
    /// squares or more.
    pub fn of(circuit: &Circuit) -> Option<Self> {
        let orders = &circuit.demands.orders;
        let [before, after] = circuit.terminals()?;
        let mut waypoints =
            vec![after, orders.iter().max_by_key(|order| order.before_key.len())?.door];
        while waypoints.len() < StageSet::BITS as usize {
            let keys = orders.iter().filter(|order| {
                waypoints.last() == Some(&order.door) && !waypoints.contains(&order.key)
            });
            let Some(order) = keys.max_by_key(|order| order.before_key.len()) else { break };
            waypoints.push(order.key);
        }
        waypoints.push(before);
        waypoints.reverse();
        let is_waypoint = Vec::from_iter((0..=after).map(|vertex| waypoints.contains(&vertex)));
        (waypoints.len() >= 5).then(|| Self { waypoints, is_waypoint, of_edge: Vec::new() })
    }

    /// Settles the edges that the stages decide.
    pub fn narrow(&mut self, edges: &mut Edges) -> Result<(), Conflict> {
        let is_between_terminals = |ends: &[Vertex; 2]| ends[0] >= edges.circuit.squares;
        let usable = |(ends, status)| {
            if status == &Status::Banned || is_between_terminals(ends) { 0 } else { StageSet::MAX }
        };
        self.of_edge.clear();
        self.of_edge.extend(edges.ends.iter().zip(&edges.status).map(usable));
        loop {
            let reached = self.reach(edges);
            let mut has_changed = false;
            for (edge, ends) in edges.ends.iter().enumerate() {
                let [one, other] = ends.map(|vertex| reached[vertex]);
                self.of_edge[edge] &= (one[0] & other[1]) | (one[1] & other[0]);
            }
            for vertex in 0..edges.circuit.squares {
                if self.is_waypoint[vertex] {
                    continue;
                }
                let (mut once, mut twice, mut chosen) = (0, 0, StageSet::MAX);
                for &(_, edge) in &edges.incident[vertex] {
                    (once, twice) =
                        (once | self.of_edge[edge], twice | (once & self.of_edge[edge]));
                    if edges.status[edge] == Status::Chosen {
                        chosen &= self.of_edge[edge];
                    }
                }
                for &(_, edge) in &edges.incident[vertex] {
                    has_changed |= self.keep(edge, twice & chosen);
                }
            }
            for index in 1..self.waypoints.len() - 1 {
                has_changed |= self.share_out(edges, index)?;
            }
            if !has_changed {
                break;
            }
        }
        for edge in 0..edges.ends.len() {
            match edges.status[edge] {
                _ if self.of_edge[edge] != 0 || edges.ends[edge][0] >= edges.circuit.squares => {}
                Status::Chosen => return Err(Conflict(edges.ends[edge][0])),
                _ => edges.ban(edge),
            }
        }
        Ok(())
    }

    /// Leaves `edge` only these `stages`, and says whether it had others.
    fn keep(&mut self, edge: usize, stages: StageSet) -> bool {
        let had_others = self.of_edge[edge] & !stages != 0;
        self.of_edge[edge] &= stages;
        had_others
    }

    /// For each vertex, the stages whose first waypoint leads there, and those whose last does.
    fn reach(&self, edges: &Edges) -> Vec<[StageSet; 2]> {
        let mut reached = vec![[0; 2]; self.is_waypoint.len()];
        for (stage, ends) in self.waypoints.windows(2).enumerate() {
            reached[ends[0]][0] = 1 << stage;
            reached[ends[1]][1] = 1 << stage;
        }
        let mut steps = Vec::with_capacity(2 * edges.ends.len());
        for (&[one, other], &stages) in edges.ends.iter().zip(&self.of_edge) {
            if stages != 0 && !self.is_waypoint[other] {
                steps.push((one, other, stages));
            }
        }
        for (&[one, other], &stages) in edges.ends.iter().zip(&self.of_edge).rev() {
            if stages != 0 && !self.is_waypoint[one] {
                steps.push((other, one, stages));
            }
        }
        // The steps go up the vertices and then down, so few sweeps are needed. A queue is slower.
        loop {
            let mut gained = 0;
            for &(from, to, stages) in &steps {
                let offered = reached[from];
                for (own, offered) in reached[to].iter_mut().zip(offered) {
                    let new = offered & stages & !*own;
                    *own |= new;
                    gained |= new;
                }
            }
            if gained == 0 {
                return reached;
            }
        }
    }

    /// Gives each of the two stages that meet at a waypoint an edge of its own there. Says whether any
    /// edge lost a stage by that.
    fn share_out(&mut self, edges: &mut Edges, index: usize) -> Result<bool, Conflict> {
        let waypoint = self.waypoints[index];
        let mut has_changed = false;
        for stage in [1 << (index - 1), 1 << index] {
            let around = || edges.incident[waypoint].iter().map(|&(_, edge)| edge);
            let taken = around()
                .find(|&edge| edges.status[edge] == Status::Chosen && self.of_edge[edge] == stage);
            let mut able = around().filter(|&edge| self.of_edge[edge] & stage != 0);
            let only = able.next().ok_or(Conflict(waypoint))?;
            let Some(own) = taken.or(able.next().is_none().then_some(only)) else { continue };
            for edge in around() {
                has_changed |= self.keep(edge, if edge == own { stage } else { !stage });
            }
            edges.choose(own)?;
        }
        Ok(has_changed)
    }
}
