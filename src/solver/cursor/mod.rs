//! Moves the piece over the squares' components at the speed that a search needs.
//!
//! The game's systems fetch what they need afresh for each move. A cursor fetches it once, and
//! then asks the same [`NextStep::check`] and runs the same rule schedules.

mod squares;

use std::mem;

use bevy_ecs::prelude::*;

use crate::{
    board::{Closure, Grid, Occupancy, Position, Size, Square},
    rules::{ClueSquares, Ending, NextStep, Path, Refusal, Target, Vocabulary},
};
pub(crate) use squares::Pruning;
use squares::Squares;

pub(crate) struct Cursor<'w> {
    squares: Squares<'w>,
    path: Path,
    size: Size,
    /// Every square, in reading order.
    all: Vec<Square>,
    clues: ClueSquares,
    has_clues: bool,
    ending: Ending,
    vocabulary: Vocabulary,
}

/// Lends `work` a cursor at the end of the world's path. If it leaves the path as it found it,
/// nothing in the world reads as changed.
pub(crate) fn with_cursor<T>(world: &mut World, pruning: Pruning, work: impl FnOnce(&mut Cursor) -> T) -> T {
    let (size, all): (_, Vec<_>) = (world.resource::<Grid>().size(), world.resource::<Grid>().squares().collect());
    let (clues, ending, vocabulary) = (world.resource::<ClueSquares>().clone(), *world.resource(), world.resource());
    let vocabulary = Vocabulary::clone(vocabulary);
    let tick = |square: &Square| world.entity(square.entity).get_ref::<Occupancy>().map(|on| on.last_changed());
    let (path_tick, ticks): (_, Vec<_>) = (world.resource_ref::<Path>().last_changed(), all.iter().map(tick).collect());
    let path = mem::take(&mut *world.resource_mut::<Path>());
    let (before, has_clues) = (path.to_vec(), clues.0.iter().any(Option::is_some));

    let squares = Squares::new(world, pruning);
    let mut cursor = Cursor { squares, path, size, all, clues, has_clues, ending, vocabulary };
    let result = work(&mut cursor);
    let Cursor { squares, path, all, .. } = cursor;
    squares.release();

    let is_unchanged = path[..] == before;
    *world.resource_mut::<Path>() = path;
    if is_unchanged {
        world.resource_mut::<Path>().set_last_changed(path_tick);
        for (square, tick) in all.iter().zip(ticks) {
            if let (Some(mut occupancy), Some(tick)) = (world.get_mut::<Occupancy>(square.entity), tick) {
                occupancy.set_last_changed(tick);
            }
        }
    }
    result
}

impl Cursor<'_> {
    #[inline]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many squares a full tour visits.
    #[inline]
    pub fn playable(&self) -> usize {
        self.clues.steps()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.path.len() == self.playable()
    }

    /// Appends the legal moves to `legal`, in reading order. Before the placement these are the
    /// legal starts.
    #[inline(always)]
    pub fn legal_moves(&mut self, legal: &mut Vec<Square>) {
        let first = legal.len();
        self.moves_before_vetoes(legal);
        if let Squares::Shared(shared) = &mut self.squares {
            shared.strike(&mut self.path, legal, first);
        }
    }

    /// The legal moves, as a new list.
    pub fn moves(&mut self) -> Vec<Square> {
        let mut legal = Vec::new();
        self.legal_moves(&mut legal);
        legal
    }

    #[inline(always)]
    fn moves_before_vetoes(&self, legal: &mut Vec<Square>) {
        let step = NextStep::after(self.path.len(), &self.clues);
        let Some(here) = self.path.last() else { return self.starts_before_vetoes(step, legal) };
        // Telling the compiler that there is no clue leaves it one comparison to make.
        if self.has_clues {
            self.squares.keep_leaps(*here, legal, |target| step.check(target).is_ok());
        } else {
            let step = NextStep { due: None, ..step };
            self.squares.keep_leaps(*here, legal, |target| step.check(Target { clue: None, ..target }).is_ok());
        }
    }

    #[cold]
    fn starts_before_vetoes(&self, step: NextStep, legal: &mut Vec<Square>) {
        legal.extend(self.all.iter().filter(|square| step.check(self.squares.target(square.entity)).is_ok()));
    }

    /// Moves to `position` if that is legal.
    pub fn try_move(&mut self, position: Position) -> Result<(), Refusal> {
        if !self.size.contains(position) {
            return Err(Refusal::OffBoard(position));
        }
        let square = self.all[self.size.index(position)];
        let is_in_reach = self.path.last().is_none_or(|&here| self.leaps_to(here, square));
        let target = Target { is_in_reach, ..self.squares.target(square.entity) };
        NextStep::after(self.path.len(), &self.clues).check(target)?;
        if let Squares::Shared(shared) = &mut self.squares {
            shared.veto(&mut self.path, square)?;
        }
        self.arrive(square);
        Ok(())
    }

    /// Makes `path` the whole path, as far as it is legal. Steps that are already made stay.
    pub fn follow(&mut self, path: &[Position]) -> Result<(), Refusal> {
        let kept = self.path.iter().zip(path).take_while(|(own, other)| own.position == **other).count();
        self.retreat_to(kept);
        path[kept..].iter().try_for_each(|&target| self.try_move(target))
    }

    pub fn leaps_to(&self, from: Square, to: Square) -> bool {
        self.squares.leaps(from).contains(&to.entity)
    }

    /// Whether the board is full and the piece is one leap from its start.
    pub fn is_closed(&self) -> bool {
        self.is_full() && self.leaps_to(self.path[self.path.len() - 1], self.path[0])
    }

    /// Whether the full board meets every goal.
    pub fn wins(&mut self) -> bool {
        let (last, closure) = (self.path[self.path.len() - 1].position, Closure::of(self.is_closed()));
        self.ending.is_met(last, closure)
            && self.ending.missed_symmetry(self.size, &self.path).is_none()
            && self.objections().is_none()
    }

    /// Why the board is full and no win, if it is.
    pub fn missed_goal(&mut self) -> Option<String> {
        let last = self.path.last().filter(|_| self.is_full())?.position;
        let missed = self.ending.missed_by(last, Closure::of(self.is_closed()), &self.vocabulary);
        missed.or_else(|| self.ending.missed_symmetry(self.size, &self.path)).or_else(|| self.objections())
    }

    fn objections(&mut self) -> Option<String> {
        let Squares::Shared(shared) = &mut self.squares else { return None };
        shared.objections(&mut self.path)
    }

    /// Puts the piece on `square`, writing its step number there. The move must be legal.
    #[inline(always)]
    pub fn arrive(&mut self, square: Square) {
        let steps = self.path.len() as u32;
        if let Some(&before) = self.path.last() {
            self.squares.write(before, Occupancy::Visited(steps));
        }
        self.squares.write(square, Occupancy::Knight(steps + 1));
        self.path.0.push(square);
    }

    /// Takes the last step back, clearing its number.
    #[inline(always)]
    pub fn retreat(&mut self) {
        let Some(square) = self.path.0.pop() else { return };
        self.squares.write(square, Occupancy::Free);
        if let Some(&before) = self.path.last() {
            self.squares.write(before, Occupancy::Knight(self.path.len() as u32));
        }
    }

    /// Takes steps back until only `steps` are left.
    pub fn retreat_to(&mut self, steps: usize) {
        while self.path.len() > steps {
            self.retreat();
        }
    }
}
