//! What a rule uses to place itself on the board.

use bevy_ecs::{prelude::*, system::SystemParam};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use crate::board::{Grid, Occupancy, Square};

/// Finds the squares that a rule's value names.
#[derive(SystemParam)]
pub struct NamedSquares<'w, 's> {
    grid: Res<'w, Grid>,
    occupancies: Query<'w, 's, &'static Occupancy>,
}

impl NamedSquares<'_, '_> {
    /// The square with this chess name, or why there is none: it is no name, off the board, or a hole.
    pub fn get(&self, name: &str) -> Result<Square, String> {
        let size = self.grid.size();
        let position = size.parse_square(name).ok();
        let square = position.and_then(|position| Some(Square { entity: self.grid.entity(position)?, position }));
        match square {
            Some(square) if self.occupancies.get(square.entity) != Ok(&Occupancy::Hole) => Ok(square),
            Some(square) => Err(format!("{} is a hole", self.name(square))),
            None => Err(format!("{name:?} is not a square of the board, a1 to {}", size.far_corner())),
        }
    }

    /// The square before the colon of an `item` like `c3:up`, and what follows the colon.
    pub fn split<'a>(&self, item: &'a str) -> Result<(Square, &'a str), String> {
        let (name, rest) = item.split_once(':').ok_or_else(|| format!("{item:?} has no colon"))?;
        Ok((self.get(name)?, rest.trim()))
    }

    /// The chess name of `square`.
    pub fn name(&self, square: Square) -> String {
        self.grid.size().name(square.position)
    }
}

/// Chance for a rule that places itself. A seed gives the same throws on every machine.
#[derive(Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice with this seed.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// So many different numbers below `bound`, or all of them, in random order.
    pub fn pick(&mut self, count: usize, bound: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..bound).collect();
        (0..count.min(bound)).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }
}
