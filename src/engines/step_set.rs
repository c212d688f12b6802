//! A set of steps, as bits.

use std::{
    array,
    ops::{BitAnd, BitOr, Not},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct StepSet<const WORDS: usize>([u128; WORDS]);

impl<const WORDS: usize> StepSet<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn only(step: usize) -> Self {
        Self(array::from_fn(|word| u128::from(word == step / 128) << (step % 128)))
    }

    pub fn later(self) -> Self {
        Self(array::from_fn(|word| self.0[word] << 1 | word.checked_sub(1).map_or(0, |below| self.0[below] >> 127)))
    }

    pub fn earlier(self) -> Self {
        Self(array::from_fn(|word| self.0[word] >> 1 | self.0.get(word + 1).map_or(0, |above| above << 127)))
    }

    pub fn contains(self, step: usize) -> bool {
        self.0[step / 128] >> (step % 128) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..128 * WORDS).filter(move |&step| self.contains(step))
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_single(self) -> bool {
        self.0.iter().filter(|&&word| word != 0).count() == 1
            && self.0.iter().all(|word| word & word.wrapping_sub(1) == 0)
    }
}

impl<const WORDS: usize> BitAnd for StepSet<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for StepSet<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Not for StepSet<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
