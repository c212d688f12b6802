//! `--rule longest-path`: the path's length is the score, for a board that has no tour.

use crate::rules::{Rule, ScoreByLength};

pub(crate) const LONGEST_PATH: &str = "longest-path";

pub(super) fn rule() -> Rule {
    Rule::new(LONGEST_PATH, |app| {
        app.insert_resource(ScoreByLength);
    })
}
