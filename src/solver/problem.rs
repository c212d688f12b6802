//! What is asked of the solver, compiled from the world.

use std::{collections::BTreeSet, sync::Arc};

use bevy_ecs::prelude::*;

use super::search::MOST_SQUARES_WITH_CLUES;
use crate::{
    board::{Closure, Graph, Position, Tour, Vertex},
    rules::{Compiled, Ending, Itinerary, Path, has_vetoes_or_goals},
};

/// The graph and the plain data that a tour must fit. Vetoes and goals are not in it, so whatever
/// is impossible here is impossible in the game too.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub graph: Arc<Graph>,
    /// The square due on each step: the path so far, the clues and the end.
    pub due: Vec<Option<Vertex>>,
    /// How many steps have been played.
    pub played: usize,
    pub closure: Option<Closure>,
    /// Whether vetoes or goals have a say.
    pub has_rules: bool,
    /// Whether the graph is the knight's on a whole rectangle.
    pub is_plain: bool,
}

impl Problem {
    /// The problem of finishing the world's path, or why its end is out of the question.
    pub fn compile(world: &World) -> Result<Self, String> {
        let graph = world.resource::<Compiled>().0.clone();
        let mut due: Vec<_> = world.resource::<Itinerary>().0.iter().map(|at| graph.vertex((*at)?)).collect();
        let path = world.resource::<Path>();
        for (slot, square) in due.iter_mut().zip(path.iter()) {
            *slot = graph.vertex(square.position);
        }
        let ending = world.resource::<Ending>();
        if let Some(end) = ending.square.and_then(|end| graph.vertex(end)) {
            let last = due.len() - 1;
            if due[..last].contains(&Some(end)) || due[last].replace(end).is_some_and(|other| other != end) {
                return Err(format!("the tour must end on {}, which was visited too soon", graph.spell(end)));
            }
        }
        let (is_plain, has_rules) = (graph.is_plain(), has_vetoes_or_goals(world));
        Ok(Self { graph, due, played: path.len(), closure: ending.closure, has_rules, is_plain })
    }

    pub fn len(&self) -> usize {
        self.due.len()
    }

    pub fn start(&self) -> Option<Vertex> {
        self.due[0]
    }

    pub fn end(&self) -> Option<Vertex> {
        self.due[self.len() - 1]
    }

    pub fn must_close(&self) -> bool {
        self.closure == Some(Closure::Closed)
    }

    /// The squares that are due, each with the index of its step.
    pub fn pins(&self) -> impl DoubleEndedIterator<Item = (usize, Vertex)> {
        self.due.iter().enumerate().filter_map(|(index, vertex)| Some((index, (*vertex)?)))
    }

    /// Whether a pin stands apart from the runs of pins at the two ends.
    pub fn has_loose_pins(&self) -> bool {
        let inner = self.due.iter().skip_while(|due| due.is_some());
        inner.skip_while(|due| due.is_none()).any(Option::is_none)
    }

    /// Whether the compiled engines can hold the graph and the pins. They know nothing of rules.
    pub fn fits_engines(&self) -> bool {
        self.graph.mutual && self.len() >= 3 && (self.len() <= MOST_SQUARES_WITH_CLUES || !self.has_loose_pins())
    }

    /// Whether nothing tells a loop's starts and directions apart, so that each loop is one tour.
    pub fn is_about_loops(&self) -> bool {
        self.must_close() && !self.has_rules && self.pins().next().is_none()
    }

    /// The colour that step 1 must have, where the counts of the colours or a pin decide it.
    pub fn first_colour(&self) -> Option<bool> {
        let colours = self.graph.colours.as_ref()?;
        if self.len() % 2 == 1 {
            return Some(colours.iter().filter(|&&colour| colour).count() * 2 > self.len());
        }
        self.pins().next().map(|(index, vertex)| colours[vertex] ^ (index % 2 == 1))
    }

    /// Whether the colour of `vertex` suits the step at `index`, given `first_colour`.
    pub fn suits(&self, first_colour: Option<bool>, index: usize, vertex: Vertex) -> bool {
        let colours = self.graph.colours.as_ref().zip(first_colour);
        colours.is_none_or(|(colours, first)| colours[vertex] == first ^ (index % 2 == 1))
    }
}

/// Wraps a path over `graph` as a tour.
pub(crate) fn tour_of(graph: &Graph, path: Vec<Position>, closed: bool) -> Tour {
    let holes: BTreeSet<_> = graph.size.positions().filter(|&at| graph.vertex(at).is_none()).collect();
    Tour::new(graph.size, Arc::new(holes), path, closed)
}
