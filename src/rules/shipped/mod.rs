//! The rules that come with the game, one to a file.

mod longest_path;
mod no_crossing;

use super::Rule;
pub(crate) use longest_path::LONGEST_PATH;
pub(crate) use no_crossing::NoCrossing;

pub(super) fn all() -> Vec<Rule> {
    vec![no_crossing::rule(), longest_path::rule()]
}

impl Rule {
    /// The shipped rule `no-crossing`: the path may not cross itself.
    pub fn no_crossing() -> Self {
        no_crossing::rule()
    }

    pub(crate) fn longest_path() -> Self {
        longest_path::rule()
    }
}
