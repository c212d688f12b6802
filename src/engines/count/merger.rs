//! Makes one group of states from the old groups that lead to it, adding up the counts of equal
//! ones.
//!
//! A state is its count, low word first, with its pairing's rank in the top bits of the last word.
//! Nearly always that is one word. Counts are added in an array that has a place for every rank.

use std::sync::atomic::Ordering::Relaxed;

use super::pairing::{CYCLE, Join, JoinTables, RANK_BITS, Rank, pairings};
use crate::engines::bits::bits;

const COUNT_BITS: u32 = 64 - RANK_BITS;
pub(super) const COUNT_MASK: u64 = (1 << COUNT_BITS) - 1;

/// States of `width` words each.
#[derive(Clone, Copy)]
pub(super) struct States<'a> {
    pub words: &'a [u64],
    pub width: usize,
}

impl States<'_> {
    pub fn len(self) -> usize {
        self.words.len() / self.width
    }
}

/// The group that is being made.
pub(super) struct NewGroup {
    pub ends: usize,
    /// Whether a cycle that closes is a whole one.
    pub may_close: bool,
    pub is_doubled: bool,
}

/// A thread's scratch space. The sums are all 0 between groups.
#[derive(Default)]
pub(super) struct Merger {
    sums: Vec<u64>,
    /// Each input state's new rank, and then the ranks that have a sum.
    ranks: Vec<Rank>,
}

impl Merger {
    /// Appends the new states to `out`, by rank, and gives their width.
    pub fn merge(
        &mut self,
        inputs: &[(Option<Join>, States)],
        target: NewGroup,
        tables: &JoinTables,
        out: &mut Vec<u64>,
    ) -> usize {
        let width = inputs.iter().map(|(_, states)| states.width).max().unwrap_or(1);
        let places = pairings(target.ends);
        if self.sums.len() < (places + 1) * width {
            // Fresh zeros cost no memory until they are touched.
            self.sums = vec![0; (places + 1) * width];
        }
        // A cycle that closes too soon is added in a spare place, which is then cleared.
        let cycle = if target.may_close { 0 } else { places as Rank };
        self.ranks.clear();
        for &(join, states) in inputs {
            let first = self.ranks.len();
            // The compiler can make much of a width that it knows.
            if width == 1 {
                self.look_up(States { width: 1, ..states }, join, cycle, tables);
                self.add(States { width: 1, ..states }, first, 1, target.is_doubled);
            } else {
                self.look_up(states, join, cycle, tables);
                self.add(states, first, width, target.is_doubled);
            }
        }
        self.sums[places * width..][..width].fill(0);
        if width == 1 && 32 * self.ranks.len() > places {
            self.find_sums(places);
        } else {
            // So few places have a sum that sorting their ranks is quicker.
            self.ranks.retain(|&rank| rank as usize != places);
            self.ranks.sort_unstable();
            self.ranks.dedup();
        }
        if width == 1 { self.drain(1, out) } else { self.drain(width, out) }
    }

    /// Appends the new rank of each state. Finding all ranks before adding any count lets the
    /// processor overlap the look-ups.
    #[inline(always)]
    fn look_up(&mut self, states: States, join: Option<Join>, cycle: Rank, tables: &JoinTables) {
        let old = states
            .words
            .chunks_exact(states.width)
            .map(|state| (state[states.width - 1] >> COUNT_BITS) as Rank);
        let Some(join) = join else { return self.ranks.extend(old) };
        let placed = |rank: Rank| if rank == CYCLE { cycle } else { rank };
        let Some(table) = tables.get(join, states.len()) else {
            return self.ranks.extend(old.map(|rank| placed(join.apply(rank))));
        };
        self.ranks.extend(old.map(|rank| {
            let mut known = table[rank as usize].load(Relaxed);
            if known == 0 {
                known = join.apply(rank) + 1;
                table[rank as usize].store(known, Relaxed);
            }
            placed(known - 1)
        }));
    }

    /// Adds each count to the sum of its new rank. A sum has the bits of the rank to spare, which
    /// its few hundred terms cannot fill.
    #[inline(always)]
    fn add(&mut self, states: States, first: usize, width: usize, is_doubled: bool) {
        let sums = &mut self.sums[..];
        for _ in 0..=u8::from(is_doubled) {
            for (state, &rank) in states.words.chunks_exact(states.width).zip(&self.ranks[first..])
            {
                add_count(&mut sums[rank as usize * width..][..width], state);
            }
        }
    }

    /// Lists the ranks that have a sum of one word, by looking at every place.
    fn find_sums(&mut self, places: usize) {
        self.ranks.clear();
        for (sums, first) in self.sums[..places].chunks(64).zip((0..).step_by(64)) {
            let marks =
                sums.iter().rev().fold(0u64, |marks, &sum| marks << 1 | u64::from(sum != 0));
            self.ranks.extend(bits(marks).map(|bit| first + bit as Rank));
        }
    }

    /// Moves the sums to `out` as states, with one more word if one of them leaves no room for its
    /// rank.
    #[inline(always)]
    fn drain(&mut self, width: usize, out: &mut Vec<u64>) -> usize {
        let sums = &mut self.sums[..];
        let highest = self
            .ranks
            .iter()
            .fold(0, |highest, &rank| highest | sums[rank as usize * width + width - 1]);
        let is_wider = highest > COUNT_MASK;
        if width == 1 && !is_wider {
            out.extend(self.ranks.iter().map(|&rank| {
                std::mem::take(&mut sums[rank as usize]) | u64::from(rank) << COUNT_BITS
            }));
            return 1;
        }
        for &rank in &self.ranks {
            out.extend(sums[rank as usize * width..][..width].iter_mut().map(std::mem::take));
            let top = if is_wider { 0 } else { out.pop().unwrap_or(0) };
            out.push(top | u64::from(rank) << COUNT_BITS);
        }
        width + usize::from(is_wider)
    }
}

#[inline(always)]
fn add_count(sum: &mut [u64], state: &[u64]) {
    let mut carry = false;
    for (index, word) in sum.iter_mut().enumerate() {
        let term = state
            .get(index)
            .map_or(0, |&term| if index + 1 == state.len() { term & COUNT_MASK } else { term });
        (*word, carry) = word.carrying_add(term, carry);
    }
}
