//! A tour with the clues and the rules' items that still give it away.
//!
//! Only a rule knows what its items mean, so each choice of them is built as a world. A method that
//! gives `None` was stopped, or met a choice that does not build.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    clued_tour::CluedTour,
    taste::{random_symmetry, thinning_order},
    thin,
};
use crate::{
    engines::{BoardTurn, Control, Dice, Graph, Tour, deduction::Technique, reversal::Reversible},
    game::{Board, Piece, Position, SetupError},
    notation::BoardMarks,
    rules::{Item, Variant, has_vetoes_or_goals},
    solver::with_sheet,
};

pub(super) struct RuledTour<'a> {
    /// The board and its rules, without the clues and without the items of rules that place
    /// themselves.
    variant: Variant,
    tour: Tour,
    is_given: Vec<bool>,
    /// Every item that the rules could place, each with the index of its rule.
    items: Vec<(usize, Item<Position>)>,
    is_kept: Vec<bool>,
    has_numbers: bool,
    symmetry: BoardTurn,
    control: &'a Control,
}

impl<'a> RuledTour<'a> {
    pub fn new(
        variant: &Variant,
        tour: &Tour,
        dice: &mut Dice,
        control: &'a Control,
    ) -> Result<Self, SetupError> {
        let mut own_dice = Dice::new(dice.word());
        let mut items = Vec::new();
        for (index, rule) in
            variant.rules.iter().enumerate().filter(|(_, rule)| rule.places_itself())
        {
            items.extend(
                rule.items_along(tour, &mut own_dice).into_iter().map(|item| (index, item)),
            );
        }
        let is_given = vec![true; tour.steps()];
        let draft = Self {
            variant: variant.clone(),
            tour: tour.clone(),
            is_given,
            is_kept: vec![true; items.len()],
            items,
            has_numbers: true,
            symmetry: random_symmetry(dice),
            control,
        };
        draft.placed().graph().map(|_| draft)
    }

    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// The items of one rule that are kept, with their indices.
    fn kept(&self, rule: usize) -> impl Iterator<Item = (usize, &Item<Position>)> {
        let all = self.items.iter().enumerate();
        all.filter(move |&(index, &(own, _))| own == rule && self.is_kept[index])
            .map(|(index, (_, item))| (index, item))
    }

    fn placed(&self) -> Variant {
        let mut variant = self.variant.clone();
        for (index, rule) in
            variant.rules.iter_mut().enumerate().filter(|(_, rule)| rule.places_itself())
        {
            *rule = rule.with_items(self.kept(index).map(|(_, item)| item), self.tour.size());
        }
        variant
    }

    pub fn puzzle(&self) -> Variant {
        let mut puzzle = self.placed();
        if self.has_numbers {
            puzzle.setup.clues = self
                .tour
                .positions()
                .zip(1..)
                .filter(|&(_, step)| self.is_given[step as usize - 1])
                .collect();
        } else {
            puzzle.setup.start = self.tour.positions().next();
            puzzle.setup.end = self.tour.positions().last();
        }
        puzzle
    }

    pub fn is_obeyed(&self) -> bool {
        let path: Vec<Position> = self.tour.positions().collect();
        self.placed().build().is_ok_and(|mut app| {
            let mut board = Board::new(app.world_mut());
            board.follow(&path).is_ok() && board.has_won()
        })
    }

    /// Runs `work` on the clues as a `CluedTour`, under the items that are kept, and keeps the
    /// clues that it leaves.
    fn with_clues<T>(&mut self, work: impl FnOnce(&mut CluedTour) -> Option<T>) -> Option<T> {
        let mut app = self.placed().build().ok()?;
        with_sheet(app.world_mut(), |blank| {
            let tour = self
                .tour
                .positions()
                .map(|square| blank.graph.vertex(square))
                .collect::<Option<_>>()?;
            let mut draft = CluedTour {
                blank,
                tour,
                fixed: Vec::new(),
                is_given: self.is_given.clone(),
                symmetry: self.symmetry,
                control: self.control,
            };
            let result = work(&mut draft);
            self.is_given = draft.is_given;
            result
        })?
    }

    pub fn needed(&mut self, hardest: Technique) -> Option<Technique> {
        self.with_clues(|draft| draft.needed(hardest).ok()?)
    }

    /// Removes the clues from a short stretch that only the rules forbid taking backwards, so that
    /// the player needs the rules. A veto, a goal or a rule with fixed squares would seldom matter
    /// by chance.
    pub fn open_a_forbidden_way(&mut self, hardest: Technique, dice: &mut Dice) {
        let Ok(mut app) = self.placed().build() else { return };
        let is_data = !has_vetoes_or_goals(app.world());
        if is_data && !self.items.is_empty() {
            return;
        }
        let piece = *app.world().resource::<Piece>();
        let mut board = Board::new(app.world_mut());
        self.with_clues(|draft| {
            // Uses the piece's plain leaps for data rules, since the board's graph lacks those that
            // they forbid.
            let own = draft.blank.graph;
            let bare = Graph::of_leaper(own.size, own.positions.clone(), piece);
            let mut tour = Reversible::new(if is_data { &bare } else { own }, draft.tour.clone());
            let mut stretches: Vec<_> =
                (0..40 * draft.tour.len()).filter_map(|_| tour.propose(0, dice)).collect();
            stretches.sort_by_key(|&[first, last]| (last - first, first));
            stretches.dedup();
            for [first, last] in stretches {
                tour.reverse([first, last]);
                let path = tour.squares.iter().map(|&at| tour.graph.positions[at]).collect_vec();
                let is_forbidden = board.follow(&path).is_err() || !board.has_won();
                tour.reverse([first, last]);
                draft.is_given[first..=last].fill(false);
                if is_forbidden && draft.needed(hardest).ok()?.is_some() {
                    break;
                }
                draft.is_given.fill(true);
            }
            Some(())
        });
    }

    /// Takes spare clues away, and says whether there were any.
    pub fn thin_clues(
        &mut self,
        hardest: Technique,
        longest_gap: usize,
        keeps_images: bool,
        dice: &mut Dice,
    ) -> Option<bool> {
        self.with_clues(|draft| draft.thin(hardest, longest_gap, keeps_images, dice).ok())
    }

    /// Replaces the first and last clues with an unnumbered start and end, if no other clue is left
    /// and the rules have no vetoes or goals.
    pub fn give_ends_without_numbers(&mut self) {
        let has_only_ends =
            matches!(&self.is_given[..], [true, between @ .., true] if !between.contains(&true));
        self.has_numbers = !has_only_ends
            || self.placed().build().is_ok_and(|app| has_vetoes_or_goals(app.world()));
    }

    /// Takes spare items away. An item that only marks an unnumbered end stays, to show where that
    /// is.
    pub fn thin_items(&mut self, hardest: Technique, dice: &mut Dice) -> Option<()> {
        let ends = [self.tour.positions().next()?, self.tour.positions().last()?]
            .map(|end| Item::new(vec![end], ""));
        let mut groups = self.groups_of_items(dice);
        groups.retain(|group| {
            self.has_numbers || group.iter().all(|&index| !ends.contains(&self.items[index].1))
        });
        let mut is_kept = self.is_kept.clone();
        let thinned = thin(&mut is_kept, &groups, |fewer| {
            self.is_kept = fewer.to_vec();
            self.control.check().map(|()| self.needed(hardest).is_some())
        });
        self.is_kept = is_kept;
        thinned.ok().map(drop)
    }

    /// The kept items with their images, in the order in which to try taking them away. The rules
    /// take turns, so that each is left some work.
    fn groups_of_items(&self, dice: &mut Dice) -> Vec<Vec<usize>> {
        let size = self.tour.size();
        let mut timed = Vec::new();
        for rule in 0..self.variant.rules.len() {
            let places =
                self.kept(rule).map(|(index, item)| (index, item.squares.clone())).collect_vec();
            let groups = thinning_order(&places, size, self.symmetry, dice);
            let lone = self.without_image(rule);
            let paired = groups.len().saturating_sub(lone).max(1);
            timed.extend(
                groups.into_iter().enumerate().map(|(place, group)| {
                    ((place + 1).saturating_sub(lone) * 1000 / paired, group)
                }),
            );
        }
        timed.sort_by_key(|&(time, _)| time);
        timed.into_iter().map(|(_, group)| group).collect()
    }

    /// How many of a rule's kept items have no image among the others.
    fn without_image(&self, rule: usize) -> usize {
        let size = self.tour.size();
        let places = self
            .kept(rule)
            .map(|(_, item)| BTreeSet::from_iter(item.squares.clone()))
            .collect_vec();
        let image = |own: &BTreeSet<Position>| {
            own.iter().map(|&at| self.symmetry.apply(size, at)).collect()
        };
        places.iter().filter(|own| !places.contains(&image(own))).count()
    }

    /// If more than `most` squares are marked, drops items at random, and gives the clues that this
    /// needs.
    pub fn trade_items_for_clues(
        &mut self,
        most: usize,
        hardest: Technique,
        dice: &mut Dice,
    ) -> Option<()> {
        let marked = BoardMarks::of(self.placed().build().ok()?.world()).squares().count();
        let kept = self.groups_of_items(dice);
        if marked <= most || kept.is_empty() || self.variant.kind_of_puzzle().is_some() {
            return Some(());
        }
        for index in kept[..kept.len() - (kept.len() * most).div_ceil(marked)].concat() {
            self.is_kept[index] = false;
        }
        self.with_clues(|draft| {
            // Keeps the present clues, because the remaining items were chosen to go with them.
            draft.fixed = (0..draft.tour.len()).filter(|&index| draft.is_given[index]).collect();
            draft.is_given.fill(true);
            draft.thin(hardest, usize::MAX, true, dice).ok()
        })?;
        self.thin_items(hardest, dice)
    }

    /// A penalty for having too few items, and for items that have no symmetric image. Zero is
    /// best.
    pub fn shortfall(&self) -> usize {
        let wanted = if self.items.is_empty() { 0 } else { 1 + self.tour.steps().isqrt() / 2 };
        // One mark with no image is not noticed, and a Signpost's last square always makes one.
        let lone: usize = (0..self.variant.rules.len()).map(|rule| self.without_image(rule)).sum();
        2 * wanted.saturating_sub(self.is_kept.iter().filter(|&&is_kept| is_kept).count())
            + lone.saturating_sub(1)
    }
}
