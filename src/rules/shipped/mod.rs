//! The rules that come with the game, one to a file. But for `no_crossing` and `longest_path`,
//! which the solver has engines for, each uses only the prelude, and a test compiles it outside this
//! crate. No code outside this folder knows a rule by its name.

mod arrows;
mod exit;
mod fewest_turns;
mod guards;
mod keys;
mod longest_path;
mod no_crossing;
mod order;
mod signpost;
mod signpost_id;
mod slide;
mod swap;
mod tides;
mod walls;
mod whirl;
mod zip;

use super::Rule;
use crate::game::SetupError;
pub(crate) use no_crossing::{NoCrossing, published_length};
pub(crate) use signpost_id::level_of_signpost_id;

/// The names that take one digit in an ID, from 1. Others are spelled out. Names are only ever added.
pub(crate) const NAMES_IN_IDS: [&str; 14] = [
    "no-crossing",
    "longest-path",
    "order",
    "keys",
    "walls",
    "arrows",
    "tides",
    "swap",
    "whirl",
    "fewest-turns",
    "zip",
    "signpost",
    "slide",
    "exit",
];

pub(super) fn all() -> Vec<Rule> {
    let rules = [
        no_crossing::rule(),
        longest_path::rule(),
        // In a picture these take their marks in this order, so `=K` and `w1` are no keys.
        order::rule(),
        swap::rule(),
        guards::rule(),
        walls::rule(),
        arrows::rule(),
        tides::rule(),
        keys::rule(),
        exit::rule(),
        slide::rule(),
        zip::rule(),
        signpost::rule(),
        whirl::rule(),
        fewest_turns::rule(),
    ];
    rules.map(Rule::trusted).into()
}

impl Rule {
    /// The rules of a maze with its exit on the square named `exit`, and with any `guards`, as `d5:queen`.
    pub(crate) fn of_maze(exit: &str, guards: &str) -> Result<Vec<Self>, SetupError> {
        let rules = [(exit::rule(), exit), (guards::rule(), guards)].into_iter();
        rules
            .filter(|(_, value)| !value.is_empty())
            .map(|(rule, value)| rule.trusted().with_value(value))
            .collect()
    }
    /// Whether a board seldom has a tour under it, and so no puzzle.
    pub(crate) fn seldom_leaves_a_tour(&self) -> bool {
        ["no-crossing", "slide"].contains(&self.name())
    }

    /// The rule that the menu adds to this kind of puzzle, as its published ones have it.
    pub(crate) fn usual_companion(&self) -> Option<&'static str> {
        (self.name() == "zip").then_some("walls")
    }
}
