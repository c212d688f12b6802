//! Keeps the coach from judging a game that a rule judges in a way of its own.
//!
//! The solver cannot see such a verdict, which is given only during play. So the coach reports a
//! win only after it has played that win in a game and the rule has accepted it.

use crate::{
    game::{Outcome, Position},
    rules::{Variant, has_early_wins, has_own_verdict},
    solver::{Analyst, Winnability},
};

pub(super) const CANNOT_JUDGE: &str =
    "A rule decides this game in its own way, so the coach cannot judge it.";

pub(super) fn can_judge(analyst: &mut Analyst, path: &[Position]) -> bool {
    !has_own_verdict(analyst.app.world())
        || match analyst.winnability(path) {
            Winnability::Winning(win) => stands(analyst, &win),
            // With no win to check, trusts the solver only if the rules declare early wins, which
            // it can see.
            _ => has_early_wins(analyst.app.world()),
        }
}

/// Whether the solver's `win` still wins when it is played in a game, under the rules' verdicts.
pub(super) fn stands(analyst: &Analyst, win: &[Position]) -> bool {
    let world = analyst.app.world();
    match world.resource::<Variant>().outcome_in_play(win) {
        Ok(Outcome::Won(_)) => true,
        outcome => has_early_wins(world) && outcome.is_ok_and(|outcome| outcome.is_win()),
    }
}
