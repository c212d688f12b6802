//! A model of a player who moves in order, with no pencil, and looks only around the knight.
//!
//! The player rules out a move that cannot reach the next clue on time, that leaves a square with
//! too few ways in and out, or that uses up the only stepping stone between two later clues.
//! The first step and the last must be given.

use crate::{board::Vertex, engines::Clued};

/// Whether more than `most` moves off the solution cannot be ruled out at sight. The time that
/// this takes grows steeply with the gaps between clues.
pub(super) fn makes_more_wrong_moves(clued: &Clued, most: usize) -> bool {
    let squares = clued.tour.len();
    let mut player =
        Player { clued, is_free: vec![true; squares], is_visited: vec![false; squares], wrong_moves_left: most };
    clued.clues().for_each(|(vertex, _)| player.is_free[vertex] = false);
    player.explore(clued.tour[0], 0, true).is_none()
}

struct Player<'a> {
    clued: &'a Clued<'a>,
    /// Neither visited nor held by a clue.
    is_free: Vec<bool>,
    is_visited: Vec<bool>,
    wrong_moves_left: usize,
}

impl<'a> Player<'a> {
    fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<'a> {
        self.clued.graph.neighbours[vertex].iter().copied()
    }

    fn clue(&self, index: usize) -> Option<Vertex> {
        self.clued.is_given.get(index)?.then(|| self.clued.tour[index])
    }

    fn may_take(&self, vertex: Vertex, index: usize) -> bool {
        self.clue(index).map_or(self.is_free[vertex], |clue| clue == vertex)
    }

    /// Steps on `here`, and tries every plausible way on, until too many were wrong.
    fn explore(&mut self, here: Vertex, index: usize, is_right: bool) -> Option<()> {
        self.wrong_moves_left = self.wrong_moves_left.checked_sub(usize::from(!is_right))?;
        let was_free = std::mem::replace(&mut self.is_free[here], false);
        self.is_visited[here] = true;
        for next in self.neighbours(here) {
            if self.may_take(next, index + 1)
                && !self.strands_a_square(here, next)
                && !self.is_needed_later(next, index + 1)
                && self.reaches_next_clue(next, index + 1)
            {
                self.explore(next, index + 1, is_right && next == self.clued.tour[index + 1])?;
            }
        }
        (self.is_free[here], self.is_visited[here]) = (was_free, false);
        Some(())
    }

    fn reaches_next_clue(&mut self, here: Vertex, index: usize) -> bool {
        if self.clue(index).is_some() {
            return true;
        }
        self.is_free[here] = false;
        let reaches =
            self.neighbours(here).any(|next| self.may_take(next, index + 1) && self.reaches_next_clue(next, index + 1));
        self.is_free[here] = true;
        reaches
    }

    fn strands_a_square(&self, from: Vertex, to: Vertex) -> bool {
        let mut left_behind = self.neighbours(from).filter(|&square| square != to && self.is_free[square]);
        left_behind.any(|square| self.neighbours(square).filter(|&way| !self.is_visited[way]).count() < 2)
    }

    fn is_needed_later(&self, square: Vertex, index: usize) -> bool {
        (index + 1..self.clued.tour.len()).filter(|&later| self.clue(later).is_none()).any(|later| {
            self.clue(later - 1).zip(self.clue(later + 1)).is_some_and(|(before, after)| {
                let is_stone = |&stone: &Vertex| self.is_free[stone] && self.clued.graph.adjacent(stone, after);
                self.neighbours(before).filter(is_stone).eq([square])
            })
        })
    }
}
