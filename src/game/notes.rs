//! What a player notes down ahead of the piece: steps, links and bans.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;

use crate::{
    board::{Graph, Note, Position, Vertex, far_end},
    rules::{ClueSquares, Refusal},
};

#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    pub steps: BTreeMap<Vertex, u32>,
    /// In the order in which they were made, which names their chains.
    pub links: Vec<[Vertex; 2]>,
    pub bans: BTreeSet<[Vertex; 2]>,
}

/// The notes changed.
#[derive(Message)]
pub(crate) struct Noted;

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.links.is_empty() && self.bans.is_empty()
    }

    /// Refuses only what could never be right. A note that conflicts with others is kept, and shown.
    pub(super) fn add(&mut self, note: Note, graph: &Graph, clues: &ClueSquares) -> Result<(), Refusal> {
        match note {
            Note::Set(square, step) => {
                let (vertex, last) = (vertex(graph, square)?, graph.len() as u32);
                match clues.step_of(square) {
                    Some(clue) if clue != step => return Err(Refusal::Reserved { square, step: clue }),
                    Some(_) => {}
                    None if (1..=last).contains(&step) => {
                        self.steps.insert(vertex, step);
                    }
                    None => return Err(Refusal::StepOutOfRange(step)),
                }
            }
            Note::Link(one, other) => {
                let pair = leap(graph, one, other)?;
                if !self.links.contains(&pair) {
                    self.check_link(pair, graph)?;
                    self.links.push(pair);
                    self.bans.remove(&pair);
                }
            }
            Note::Ban(one, other) => {
                let pair = leap(graph, one, other)?;
                self.links.retain(|link| *link != pair);
                self.bans.insert(pair);
            }
            Note::Erase(square) => {
                let vertex = vertex(graph, square)?;
                self.steps.remove(&vertex);
                self.links.retain(|link| !link.contains(&vertex));
                self.bans.retain(|ban| !ban.contains(&vertex));
            }
        }
        Ok(())
    }

    fn check_link(&self, pair: [Vertex; 2], graph: &Graph) -> Result<(), Refusal> {
        let is_full = |square: &Vertex| self.links.iter().filter(|link| link.contains(square)).count() == 2;
        let [one, other] = pair.map(|square| graph.positions[square]);
        match pair.into_iter().find(is_full) {
            Some(full) => Err(Refusal::ThirdLink(graph.positions[full])),
            None if far_end(&self.links, pair[0]) == pair[1] => Err(Refusal::ClosesLoop(one, other)),
            None => Ok(()),
        }
    }
}

fn vertex(graph: &Graph, square: Position) -> Result<Vertex, Refusal> {
    graph.vertex(square).ok_or(if graph.size.contains(square) {
        Refusal::Hole(square)
    } else {
        Refusal::OffBoard(square)
    })
}

fn leap(graph: &Graph, one: Position, other: Position) -> Result<[Vertex; 2], Refusal> {
    let (from, to) = (vertex(graph, one)?, vertex(graph, other)?);
    if graph.adjacent(from, to) { Ok([from.min(to), from.max(to)]) } else { Err(Refusal::NotALeap(other)) }
}
