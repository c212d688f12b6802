//! `--rule longest-path`: the path's length is the score, for a board that has no tour.

use super::no_crossing;
use crate::{
    notation::Setup,
    rules::{Origin, Rule, ScoreByLength, Variant},
};

const NAME: &str = "longest-path";

pub(super) fn rule() -> Rule {
    Rule::new(NAME, |app| _ = app.insert_resource(ScoreByLength))
}

impl Rule {
    /// Whether it is this rule, which the player meets as a goal and not as a rule.
    pub(crate) fn is_length_goal(&self) -> bool {
        self.name() == NAME
    }
}

impl Variant {
    /// The same board with no demand on the tour's ends, scored by the path's length.
    pub(crate) fn scored_by_length(&self) -> Self {
        let setup =
            Setup { end: None, closure: None, symmetry: None, target: None, ..self.setup.clone() };
        // The player has chosen this score in place of any other.
        Self { setup, origin: Origin::Save, ..self.clone() }.with_rule(rule().trusted())
    }

    /// Adds the rule that a level's `reach` brings. Saves, IDs and the record hold it.
    pub(crate) fn with_rule_of_reach(self) -> Self {
        if self.has_rule(no_crossing::NAME) { self } else { self.with_rule(rule().trusted()) }
    }
}
