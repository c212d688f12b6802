//! A board with its rules, as a recipe from which any number of worlds can be built.

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{BuiltBoard, Item, Rule};
use crate::{
    game::{Piece, Position, SetupError, Size},
    notation::Setup,
};

/// A board, its rules, and all else that decides a win, a level's `par` or `reach` included. It is
/// what a game is played on, and what the solver is asked about. The default is the classic game.
///
/// ```
/// # use knights_tour::{Rule, Setup, Size, Variant};
/// let variant = Variant::new(Setup::new(Size::new(6, 6)?)).with_rule(Rule::shipped("no-crossing")?);
/// # Ok::<(), knights_tour::SetupError>(())
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Variant {
    pub(crate) setup: Setup,
    pub(crate) rules: Vec<Rule>,
    pub(crate) origin: Origin,
}

/// Where the options came from, which decides what a rule may override.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A rule may replace the knight, which is only the default.
    #[default]
    Options,
    /// The piece was named, so a rule may not replace it even if it is the knight.
    OptionsWithPiece,
    /// The game was accepted when it began, perhaps by a release that checked less.
    Save,
}

impl Variant {
    /// The board of `setup`, with no further rules.
    pub fn new(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }

    /// Adds a rule, in place of any other of that name.
    pub fn with_rule(mut self, rule: Rule) -> Self {
        // Kept in order of name, so the order of these calls never shows.
        match self.rules.binary_search_by(|other| other.name().cmp(rule.name())) {
            Ok(same) => self.rules[same] = rule,
            Err(place) => self.rules.insert(place, rule),
        }
        self
    }

    pub(crate) fn without(&self, rule: &Rule) -> Self {
        let mut fewer = self.clone();
        fewer.rules.retain(|own| own.name() != rule.name());
        fewer
    }

    /// The same with no `par` or `reach`.
    pub(crate) fn without_target(&self) -> Self {
        Self { setup: Setup { target: None, ..self.setup.clone() }, ..self.clone() }
    }

    /// What the rule of this name places.
    pub(crate) fn items_of(&self, rule: &Rule) -> Vec<Item<Position>> {
        let own = self.rules.iter().filter(|own| own.name() == rule.name());
        own.flat_map(|own| own.items(self.setup.size)).collect()
    }

    /// The same with `items` in place of that rule's. A rule goes with its last item.
    pub(crate) fn with_items(&self, rule: &Rule, items: &[Item<Position>]) -> Self {
        let others = self.without(rule);
        if items.is_empty() {
            others
        } else {
            others.with_rule(rule.with_items(items, self.setup.size))
        }
    }

    /// The board options.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether it has the same board and rules, however its options and the shipped rules' values
    /// are written. The targets may differ.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let foreign = |variant: &Self| {
            variant.rules.iter().filter(|rule| rule.is_foreign).cloned().collect_vec()
        };
        let [own, other] = [self, other].map(Self::without_target);
        (own.setup == other.setup && own.rules == other.rules)
            || (foreign(&own) == foreign(&other) && own.has_same_board(&other))
    }

    /// Whether it has the same rules, and they build a board that looks and plays the same.
    pub(crate) fn has_same_board(&self, other: &Self) -> bool {
        self.setup.size == other.setup.size
            && self.rules.iter().map(Rule::label).eq(other.rules.iter().map(Rule::label))
            && BuiltBoard::of(self).is_ok_and(|own| Ok(own) == BuiltBoard::of(other))
    }

    /// The variant before its rules place themselves.
    pub(crate) fn before_placing(&self) -> Self {
        let stand_in = |rule: &Rule| {
            if rule.places_itself() { rule.blank(self.setup.size) } else { Some(rule.clone()) }
        };
        Self { rules: self.rules.iter().filter_map(stand_in).collect(), ..self.clone() }
    }

    /// The rule that makes it a kind of puzzle, if one does.
    pub(crate) fn kind_of_puzzle(&self) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.is_puzzle())
    }

    /// Each rule's name and value, as files hold them.
    pub(crate) fn named_rules(&self) -> Vec<(String, Option<String>)> {
        self.rules.iter().map(|rule| (rule.name().into(), rule.value().map(String::from))).collect()
    }

    pub(crate) fn has_foreign_rules(&self) -> bool {
        self.rules.iter().any(|rule| rule.is_foreign)
    }

    /// The names of those rules, for a message.
    pub(crate) fn foreign_rules(&self) -> String {
        self.rules.iter().filter(|rule| rule.is_foreign).map(Rule::name).join(" or ")
    }

    /// The error that lays a fault at the door of those rules.
    pub(crate) fn fault(&self, words: &str) -> SetupError {
        SetupError::new(format!("the rule {} is faulty: {words}", self.foreign_rules()))
    }

    pub(crate) fn has_rule(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| rule.name() == name)
    }

    /// Whether it is the knight on a whole rectangle with no clue or rule, which needs no entities.
    pub(crate) fn is_plain(&self) -> bool {
        let Setup { piece, holes, clues, wrap, symmetry, target, .. } = &self.setup;
        *piece == Piece::KNIGHT
            && holes.is_empty()
            && clues.is_empty()
            && wrap.is_none()
            && symmetry.is_none()
            && target.is_none()
            && self.rules.is_empty()
    }

    pub(crate) fn check_for_play(&self) -> Result<(), SetupError> {
        let size = self.setup.size;
        let most = Size::LONGEST_PLAYED_SIDE;
        if size.longest_side() > most {
            return Err(SetupError::new(format!(
                "a board of {size} is past the limit of {most}x{most} for the screen"
            )));
        }
        Ok(())
    }

    /// Fails for options from which no squares should even be spawned.
    pub(super) fn check_options(&self) -> Result<(), SetupError> {
        let size = self.setup.size;
        if size.longest_side() > Size::LONGEST_LINKED_SIDE {
            let limit = "only one tour of a plain rectangle by the knight, with at most one end fixed, goes further";
            return Err(SetupError::new(format!(
                "a board of {size} is past the limit of 256x256; {limit}"
            )));
        }
        self.setup.check_bounds()
    }
}
