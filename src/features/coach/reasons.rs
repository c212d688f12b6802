//! Explains a winning move, or a loss, with reasons that a person could find without a search.

use std::time::Duration;

use super::{Coaching, tactic::Choices};
use crate::{
    engines::Reason,
    game::Position,
    notation::counted,
    rules::has_early_wins,
    solver::{Analyst, Winnability},
};

/// The time allowed for deciding whether one of the tactic's moves wins.
const TIME_FOR_A_MOVE: Duration = Duration::from_millis(400);

/// A move that provably wins, and why a person might choose it.
pub(super) struct Advice {
    pub to: Position,
    /// The reason for the move, in whole sentences.
    pub words: String,
    pub exits: Vec<Position>,
}

/// The first position in which a loss can be seen without a search.
pub(super) struct VisibleLoss {
    /// The path that leads there.
    pub path: Vec<Position>,
    pub reason: Reason,
}

impl Analyst {
    /// The legal moves after `path`, ranked by the coach's tactic. Gives `None` if a path can win
    /// before the board is full, because exits are no guide there.
    pub(super) fn choices(&mut self, path: &[Position]) -> Option<Choices> {
        let world = self.app.world();
        let tactic =
            Some(world.resource::<Coaching>().tactic).filter(|_| !has_early_wins(world))?;
        self.replay(path, |board| tactic.choices(board))
    }

    /// The move that the tactic likes best, of those that are proved to win.
    pub(super) fn advice(&mut self, path: &[Position]) -> Option<Advice> {
        let mut choices = self.choices(path)?;
        let mut losers = Vec::new();
        loop {
            let best = choices.moves.first()?.clone();
            let after = [path, &[best.to]].concat();
            match self.winnability_within(&after, TIME_FOR_A_MOVE) {
                Winnability::Winning(_) => {
                    let reason = choices.reason(self.vocabulary());
                    let words = match &losers[..] {
                        [] => format!("It {reason}."),
                        [first, rest @ ..] => {
                            let others =
                                if rest.is_empty() { "" } else { " So does its next choice." };
                            let tried = self.vocabulary().square(*first);
                            let cause = self.foresee(&[path, &[*first]].concat());
                            format!(
                                "The rule of thumb would take {tried}, but that loses: {cause}.{others} Of the rest, this {reason}."
                            )
                        }
                    };
                    return Some(Advice { to: best.to, words, exits: best.exits });
                }
                Winnability::Lost(_) => losers.push(choices.moves.remove(0).to),
                Winnability::Unknown => return None,
            }
        }
    }

    /// A clause that says what goes wrong after the lost `path`.
    fn foresee(&mut self, path: &[Position]) -> String {
        let loss = self.visible_loss(path, path.len());
        let cause = loss.reason.in_a_clause(&|square| self.vocabulary().square(square));
        match loss.path.len() - path.len() {
            0 => cause,
            moves => format!("{} further on by the method, {cause}", counted(moves, "move")),
        }
    }

    /// Follows `path` from its first `lost` steps, and then the tactic, until the loss can be seen.
    pub(super) fn visible_loss(&mut self, path: &[Position], lost: usize) -> VisibleLoss {
        let mut seen = path[..lost].to_vec();
        loop {
            if let Some(reason) = self.reason_at_a_glance(&seen) {
                return VisibleLoss { path: seen, reason };
            }
            let next = path
                .get(seen.len())
                .copied()
                .or_else(|| Some(self.choices(&seen)?.moves.first()?.to));
            match next.filter(|_| !self.monitor.is_cancelled()) {
                Some(next) => seen.push(next),
                None => return VisibleLoss { path: seen, reason: Reason::NoMove },
            }
        }
    }
}
