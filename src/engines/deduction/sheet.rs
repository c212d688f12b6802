//! A puzzle as it stands on paper: numbers, links and bans.

use super::findings::{Conclusion, Contradiction, Numbered};
use crate::board::{Fit, Graph, Vertex, far_end, number_chains};

#[derive(Clone)]
pub(crate) struct Sheet<'a> {
    pub graph: &'a Graph,
    /// Each square's step, or 0.
    steps: Vec<u32>,
    /// Each step's square. There is a place, always empty, before the first and after the last.
    squares: Vec<Option<Vertex>>,
    /// The links that the numbers do not yet show.
    links: Vec<[Vertex; 2]>,
    /// For each square, those links and the bans, as bits by the neighbour's place in its list.
    linked: Vec<u64>,
    banned: Vec<u64>,
}

impl<'a> Sheet<'a> {
    pub const MOST_SQUARES: usize = 1022;

    /// A sheet with these `steps`, unless the board is too large or a square has over 64 neighbours.
    pub fn new(graph: &'a Graph, steps: Vec<u32>, links: &[[Vertex; 2]], bans: &[[Vertex; 2]]) -> Option<Self> {
        if graph.len() > Self::MOST_SQUARES || graph.neighbours.iter().any(|list| list.len() > 64) {
            return None;
        }
        let (squares, linked, banned) = (vec![None; graph.len() + 2], vec![0; graph.len()], vec![0; graph.len()]);
        let mut sheet = Self { graph, steps, squares, links: links.into(), linked, banned };
        for &pair in bans {
            mark(graph, &mut sheet.banned, pair);
        }
        sheet.index();
        Some(sheet)
    }

    /// Brings what is derived from the steps and the links up to date.
    fn index(&mut self) {
        for (square, &step) in self.steps.iter().enumerate().filter(|(_, step)| **step > 0) {
            self.squares[step as usize] = Some(square);
        }
        self.links.retain(|link| link.iter().any(|&square| self.steps[square] == 0));
        self.linked.fill(0);
        for &pair in &self.links {
            mark(self.graph, &mut self.linked, pair);
        }
    }

    pub fn enter(&mut self, conclusion: Conclusion) -> Result<(), Contradiction> {
        match conclusion {
            Conclusion::Ban(pair) => {
                mark(self.graph, &mut self.banned, pair);
                return Ok(());
            }
            Conclusion::Link(pair) if self.would_close_loop(pair) => return Err(Contradiction::Loop(pair[0])),
            Conclusion::Link(pair) => self.links.push(pair),
            Conclusion::Step(square, step) => self.steps[square] = step,
        }
        let chains = number_chains(&mut self.steps, &self.links);
        if let Some(misfit) = chains.iter().find(|chain| chain.fit == Fit::Impossible) {
            return Err(Contradiction::Misfit(misfit.squares[misfit.squares.len() / 2]));
        }
        self.index();
        // A chain's new numbers must also meet the numbers at its ends.
        let is_apart =
            |pair: &[Option<Vertex>]| matches!(*pair, [Some(one), Some(other)] if !self.graph.adjacent(one, other));
        let numbered = chains.iter().filter(|chain| chain.fit == Fit::Numbered);
        for end in numbered.flat_map(|chain| [chain.squares[0], chain.squares[chain.squares.len() - 1]]) {
            if self.squares[self.steps[end] as usize - 1..][..3].windows(2).any(is_apart) {
                return Err(Contradiction::Misfit(end));
            }
        }
        Ok(())
    }

    /// The last step.
    pub fn last(&self) -> u32 {
        self.steps.len() as u32
    }

    pub fn is_full(&self) -> bool {
        !self.steps.contains(&0)
    }

    pub fn step(&self, square: Vertex) -> Option<u32> {
        Some(self.steps[square]).filter(|&step| step > 0)
    }

    pub fn square(&self, step: u32) -> Option<Vertex> {
        *self.squares.get(step as usize)?
    }

    pub fn is_missing(&self, step: u32) -> bool {
        (1..=self.last()).contains(&step) && self.square(step).is_none()
    }

    pub fn missing(&self) -> impl Iterator<Item = u32> {
        (1..=self.last()).filter(|&step| self.is_missing(step))
    }

    /// The nearest numbers below and above a missing `step`.
    pub fn around(&self, step: u32) -> Vec<Numbered> {
        let numbered = |step| Some((self.square(step)?, step));
        [(1..step).rev().find_map(numbered), (step..=self.last()).find_map(numbered)].into_iter().flatten().collect()
    }

    /// How many more links `square` can take. An unnumbered one takes one fewer if it turns out to be an end.
    pub fn room(&self, square: Vertex) -> u32 {
        let wanted = match self.steps[square] {
            0 => 2,
            step => u32::from(self.is_missing(step - 1)) + u32::from(self.is_missing(step + 1)),
        };
        wanted.saturating_sub(self.linked[square].count_ones())
    }

    /// The squares that `square` could still be linked to.
    pub fn ways(&self, square: Vertex) -> impl Iterator<Item = Vertex> {
        let closed = if self.room(square) == 0 { u64::MAX } else { self.linked[square] | self.banned[square] };
        let is_open =
            move |&other: &Vertex| (self.steps[square] == 0 || self.steps[other] == 0) && self.room(other) > 0;
        self.neighbours(square, !closed).filter(is_open)
    }

    /// The squares that `square` is linked to, where the numbers do not show that.
    pub fn links(&self, square: Vertex) -> impl Iterator<Item = Vertex> {
        self.neighbours(square, self.linked[square])
    }

    fn neighbours(&self, square: Vertex, places: u64) -> impl Iterator<Item = Vertex> {
        let all = self.graph.neighbours[square].iter().enumerate();
        all.filter(move |(place, _)| places >> place & 1 == 1).map(|(_, &other)| other)
    }

    pub fn would_close_loop(&self, [one, other]: [Vertex; 2]) -> bool {
        self.linked[one] != 0 && far_end(&self.links, one) == other
    }
}

fn mark(graph: &Graph, bits: &mut [u64], [one, other]: [Vertex; 2]) {
    for (from, to) in [(one, other), (other, one)] {
        if let Some(place) = graph.neighbours[from].iter().position(|&next| next == to) {
            bits[from] |= 1 << place;
        }
    }
}
