//! All states of the frontier at one step, with their counts, and how the next layer is made.
//!
//! States are grouped by their degrees, and groups are sorted. A new group is made from the few old
//! ones that lead to it, so equal states meet in a table small enough to stay in the cache, and
//! threads share nothing but what they read.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::{
    budget::{Budget, Lease},
    pairing::{self, Pairing, Rewiring},
    plan::{Degrees, Step},
};
use crate::engines::control::{Control, Halt, on_threads};

pub(super) struct Layer<'a> {
    blocks: Vec<Arc<Block<'a>>>,
    /// How many words a count has.
    limbs: usize,
}

/// A run of groups.
struct Block<'a> {
    /// Each group's degrees, and where its words end.
    groups: Vec<(Degrees, usize)>,
    /// For each state, its pairing and then its count, low word first.
    words: Vec<u64>,
    largest_top_word: u64,
    _lease: Lease<'a>,
}

impl Block<'_> {
    fn group(&self, index: usize) -> &[u64] {
        &self.words[index.checked_sub(1).map_or(0, |before| self.groups[before].1)..self.groups[index].1]
    }
}

/// An old group and a choice, which lead to the new group with these degrees.
#[derive(Clone, Copy)]
struct Source {
    after: Degrees,
    block: u32,
    group: u16,
    choice: u16,
}

/// The making of one new block. An old block is freed once the last job that reads it is done.
struct Job<'a, 's> {
    sources: &'s [Source],
    blocks: Vec<(u32, Arc<Block<'a>>)>,
    states: usize,
}

/// The memory, the time and the threads that a count may use.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub budget: &'a Budget,
    pub control: &'a Control,
    pub threads: usize,
}

impl<'a> Layer<'a> {
    /// The empty frontier, in one way.
    pub fn first(budget: &'a Budget) -> Result<Self, Halt> {
        let block =
            Block { groups: vec![(0, 2)], words: vec![0, 1], largest_top_word: 1, _lease: budget.lease::<u64>(4)? };
        Ok(Self { blocks: vec![Arc::new(block)], limbs: 1 })
    }

    pub fn states(&self) -> usize {
        self.blocks.iter().map(|block| block.words.len()).sum::<usize>() / (1 + self.limbs)
    }

    pub fn total(&self) -> BigUint {
        let counts = self.blocks.iter().flat_map(|block| block.words.chunks(1 + self.limbs));
        counts.map(|state| state[1..].iter().rev().fold(BigUint::ZERO, |count, &word| (count << 64u8) + word)).sum()
    }

    /// The layer after `step`, keeping only degrees that are among the sorted `viable` ones.
    pub fn advance(self, step: &Step, viable: Option<&[Degrees]>, limits: Limits<'a>) -> Result<Self, Halt> {
        const JOB_STATES: usize = 1 << 15;
        let (sources, _leases) = self.sources(step, viable, limits)?;
        // By one choice, at most 15 old states lead to a new one: one for each fragment that could
        // have been cut, in each direction. So a new count needs a new word only if this overflows.
        let largest = self.blocks.iter().map(|block| block.largest_top_word).max().unwrap_or(0);
        let limbs =
            self.limbs + usize::from(largest.saturating_add(1).checked_mul(16 * step.choices.len() as u64).is_none());

        let (mut jobs, mut first, mut end, mut states) = (Vec::new(), 0, 0, 0);
        for group in sources.chunk_by(|one, other| one.after == other.after) {
            end += group.len();
            states += group
                .iter()
                .map(|source| self.blocks[source.block as usize].group(source.group.into()).len())
                .sum::<usize>()
                / (1 + self.limbs);
            if states >= JOB_STATES || end == sources.len() {
                jobs.push(self.job(&sources[first..end], std::mem::take(&mut states)));
                first = end;
            }
        }
        let (widths, threads) = ([1 + self.limbs, 1 + limbs], limits.threads.min(jobs.len()));
        drop(self);

        let jobs = Mutex::new(jobs.into_iter().enumerate());
        let work = |_| {
            let mut merger = Merger::default();
            let claimed = std::iter::from_fn(|| jobs.lock().ok()?.next());
            let made = claimed.map(|(index, job)| Ok((index, merger.make(&job, step, widths, limits)?)));
            made.collect::<Result<Vec<_>, Halt>>().map_err(|halt| limits.control.halt(halt))
        };
        let mut blocks: Vec<_> =
            on_threads(threads, work).into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        blocks.sort_by_key(|&(index, _)| index);
        Ok(Self { blocks: blocks.into_iter().map(|(_, block)| Arc::new(block)).collect(), limbs })
    }

    /// Every old group under every choice that fits it, sorted by the new degrees.
    fn sources(
        &self,
        step: &Step,
        viable: Option<&[Degrees]>,
        limits: Limits<'a>,
    ) -> Result<(Vec<Source>, Vec<Lease<'a>>), Halt> {
        let (mut sources, mut leases) = (Vec::new(), Vec::new());
        for (choice, way) in (0..).zip(&step.choices) {
            let mut ahead = viable;
            for (block, content) in (0..).zip(&self.blocks) {
                limits.control.check()?;
                if sources.capacity() - sources.len() < content.groups.len() {
                    let more = content.groups.len().max(sources.len() / 2);
                    // Sorting takes half as much again.
                    leases.push(limits.budget.lease::<Source>(more + more / 2)?);
                    sources.reserve_exact(more);
                }
                for (group, &(before, _)) in (0..=u16::MAX).zip(&content.groups) {
                    let Some(after) = step.forward(way, before) else { continue };
                    if let Some(ahead) = &mut ahead {
                        *ahead = &ahead[ahead.iter().take_while(|&&degrees| degrees < after).count()..];
                    }
                    if ahead.is_none_or(|ahead| ahead.first() == Some(&after)) {
                        sources.push(Source { after, block, group, choice });
                    }
                }
            }
        }
        // Each choice's run is sorted already, so this only merges.
        sources.sort_by_key(|source| source.after);
        Ok((sources, leases))
    }

    fn job<'s>(&self, sources: &'s [Source], states: usize) -> Job<'a, 's> {
        let mut blocks: Vec<(u32, Arc<Block>)> = Vec::new();
        for source in sources {
            if blocks.iter().all(|&(index, _)| index != source.block) {
                blocks.push((source.block, self.blocks[source.block as usize].clone()));
            }
        }
        Job { sources, blocks, states }
    }
}

/// A thread's scratch space.
#[derive(Default)]
struct Merger {
    words: Vec<u64>,
    /// For the group being made, where each of its states is in `words`, plus one; by hash.
    table: Vec<u32>,
}

impl Merger {
    fn make<'a>(&mut self, job: &Job, step: &Step, widths: [usize; 2], limits: Limits<'a>) -> Result<Block<'a>, Halt> {
        limits.control.report(job.states as u64)?;
        let _scratch = limits.budget.lease::<u64>(job.states * (widths[1] + 4))?;
        self.words.resize(self.words.len().max(job.states * widths[1]), 0);
        let (mut groups, mut end, mut inputs) = (Vec::new(), 0, Vec::new());
        for sources in job.sources.chunk_by(|one, other| one.after == other.after) {
            let after = sources[0].after;
            if !pairing::fits(after) {
                return Err(Halt::TooWide);
            }
            inputs.clear();
            inputs.extend(sources.iter().filter_map(|source| {
                let (_, block) = job.blocks.iter().find(|(index, _)| *index == source.block)?;
                let (choice, before) =
                    (&step.choices[usize::from(source.choice)], block.groups[usize::from(source.group)].0);
                Some((Rewiring::new(step, choice, before, after), block.group(source.group.into())))
            }));
            // Counts nearly always fit one word, and the compiler can make much of that.
            let new_end =
                if widths == [2, 2] { self.merge(&inputs, end, [2, 2]) } else { self.merge(&inputs, end, widths) };
            if new_end > end {
                groups.push((after, new_end));
            }
            end = new_end;
        }
        let lease = limits.budget.lease::<u64>(end + 2 * groups.capacity())?;
        let largest_top_word =
            self.words[..end].chunks_exact(widths[1]).map(|state| state[widths[1] - 1]).max().unwrap_or(0);
        Ok(Block { groups, words: self.words[..end].to_vec(), largest_top_word, _lease: lease })
    }

    /// Writes one group's states from `end` on, adding up the counts of equal ones. Gives the new end.
    #[inline(always)]
    fn merge(&mut self, inputs: &[(Rewiring, &[u64])], mut end: usize, [old_width, width]: [usize; 2]) -> usize {
        let is_distinct = matches!(inputs, [(rewiring, _)] if rewiring.is_one_to_one());
        let states = inputs.iter().map(|(_, words)| words.len()).sum::<usize>() / old_width;
        let places = if is_distinct { 2 } else { (4 * states).next_power_of_two() };
        self.table.clear();
        self.table.resize(places, 0);
        let hash =
            |pairing: Pairing| (pairing.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - places.trailing_zeros())) as usize;
        for (rewiring, words) in inputs {
            for state in words.chunks_exact(old_width) {
                let Some(pairing) = rewiring.apply(state[0]) else { continue };
                let mut place = hash(pairing);
                while !is_distinct && self.table[place] != 0 && self.words[self.table[place] as usize - 1] != pairing {
                    place = (place + 1) & (places - 1);
                }
                if is_distinct || self.table[place] == 0 {
                    self.table[place] = end as u32 + 1;
                    let new = &mut self.words[end..end + width];
                    new[width - 1] = 0;
                    new[..old_width].copy_from_slice(state);
                    new[0] = pairing;
                    end += width;
                } else {
                    add(&mut self.words[self.table[place] as usize..][..width - 1], &state[1..]);
                }
            }
        }
        end
    }
}

#[inline(always)]
fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    for (index, word) in sum.iter_mut().enumerate() {
        (*word, carry) = word.carrying_add(term.get(index).copied().unwrap_or(0), carry);
    }
    assert!(!carry, "a count outgrew the bound that it was given room for");
}
