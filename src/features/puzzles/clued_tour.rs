//! Takes clues away from a tour, for as long as some deductions still solve it.

use super::{taste::thinning_order, thin};
use crate::engines::{
    BoardTurn, Control, Dice, Halt, Vertex,
    deduction::{Sheet, Technique, hardest_needed},
};

/// A tour, and for each of its steps whether a clue gives it away.
pub(super) struct CluedTour<'a> {
    /// A sheet of the board and its rules, with no entries.
    pub blank: Sheet<'a>,
    pub tour: Vec<Vertex>,
    pub is_given: Vec<bool>,
    /// The indices of clues that thinning leaves alone.
    pub fixed: Vec<usize>,
    /// The symmetry that pairs the clues. A clue and its image are taken away together.
    pub symmetry: BoardTurn,
    pub control: &'a Control,
}

impl CluedTour<'_> {
    pub fn clues(&self) -> impl Iterator<Item = (Vertex, u32)> {
        self.tour.iter().copied().zip(1..).filter(|&(_, step)| self.is_given[step as usize - 1])
    }

    pub fn needed(&self, hardest: Technique) -> Result<Option<Technique>, Halt> {
        self.needed_with(&self.is_given, hardest)
    }

    /// The hardest technique that solves it with these clues, if none harder than `hardest` is needed.
    fn needed_with(
        &self,
        is_given: &[bool],
        hardest: Technique,
    ) -> Result<Option<Technique>, Halt> {
        let mut steps = vec![0; self.tour.len()];
        for ((&square, step), _) in
            self.tour.iter().zip(1..).zip(is_given).filter(|(_, is_given)| **is_given)
        {
            steps[square] = step;
        }
        self.blank
            .with_entries(steps, &[], &[])
            .map_or(Ok(None), |sheet| hardest_needed(sheet, hardest, self.control))
    }

    /// Takes away each pair of clues that is spare, and says whether there was one. The first and
    /// the last clue stay, and so do their images if `keeps_images`.
    pub fn thin(
        &mut self,
        hardest: Technique,
        longest_gap: usize,
        keeps_images: bool,
        dice: &mut Dice,
    ) -> Result<bool, Halt> {
        let graph = self.blank.graph;
        let last = self.tour.len() - 1;
        let given = (0..=last).filter(|&index| self.is_given[index]);
        let places =
            Vec::from_iter(given.map(|index| (index, vec![graph.positions[self.tour[index]]])));
        let longest_gap = longest_gap.max(longest_gap_of(&self.is_given));
        let mut groups = thinning_order(&places, graph.size, self.symmetry, dice);
        groups.retain_mut(|group| {
            let whole = group.len();
            group.retain(|index| ![0, last].contains(index) && !self.fixed.contains(index));
            !group.is_empty() && (!keeps_images || group.len() == whole)
        });
        let mut is_given = self.is_given.clone();
        let has_thinned = thin(&mut is_given, &groups, |fewer| {
            Ok(longest_gap_of(fewer) <= longest_gap && self.needed_with(fewer, hardest)?.is_some())
        });
        self.is_given = is_given;
        has_thinned
    }
}

/// The most moves from one clue to the next.
fn longest_gap_of(is_given: &[bool]) -> usize {
    is_given.split(|&is_given| is_given).map(|gap| gap.len() + 1).max().unwrap_or(0)
}
