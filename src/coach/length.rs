//! The coach for a game whose score is its path's length. Such lengths are hard to prove, so each
//! answer says whether it is proved.

use std::{sync::Arc, time::Duration};

use bevy_ecs::prelude::*;

use super::{judge::Judge, marks::Outlook};
use crate::{
    board::{Position, Setup},
    notation::counted,
    rules::{LONGEST_PATH, Variant},
    solver::{Solver, find_longest},
};

/// The most moves that any path is known to have.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct BestLength {
    pub moves: usize,
    pub is_proved: bool,
}

/// The knight's longest uncrossed paths on square boards, from OEIS A003192. They are a mark for the
/// player to aim at; the solver never reads them.
pub(super) fn published_length(variant: &Variant) -> Option<BestLength> {
    const FROM_3X3: [usize; 12] = [2, 5, 10, 17, 24, 35, 47, 61, 76, 94, 113, 135];
    let size = variant.setup.size;
    let rules = variant.rules.iter().map(|rule| rule.name()).filter(|&name| name != LONGEST_PATH);
    let is_classic = variant.setup == Setup::new(size) && size.rows() == size.cols() && rules.eq(["no-crossing"]);
    let moves = *FROM_3X3.get(usize::from(size.rows()).checked_sub(3)?).filter(|_| is_classic)?;
    Some(BestLength { moves, is_proved: true })
}

/// The longest way on from some path that was found.
pub(super) struct Continuation {
    pub path: Arc<[Position]>,
    pub is_proved: bool,
}

impl Continuation {
    pub fn words(&self) -> String {
        let standing = if self.is_proved { "the most that is possible" } else { "the most that the coach found" };
        format!("{}, {standing}", counted(self.path.len().saturating_sub(1), "move"))
    }
}

impl Judge {
    pub(super) fn continuation(&mut self, path: &[Position], time: Duration) -> Continuation {
        let known = self.known_win.clone().filter(|known| known.starts_with(path));
        if self.replay(path, |_| ()).is_none() {
            return Continuation { path: path.into(), is_proved: true };
        }
        let solver = Solver::new().threads(1).time_limit(time).monitored(self.monitor.clone());
        let found = find_longest(self.app.world_mut(), &solver);
        // Only a longer path displaces the known one, so that hints in succession keep their promise.
        let best = known.filter(|known| known.len() >= found.path.steps());
        let best = best.unwrap_or_else(|| found.path.positions().collect());
        let before_last_move = &path[..path.len().saturating_sub(1)];
        if self.known_win.as_ref().is_none_or(|known| known.len() < best.len() || !known.starts_with(before_last_move))
        {
            self.known_win = Some(best.clone());
        }
        Continuation { path: best, is_proved: found.is_proved }
    }

    /// The moves that lead to the longest path found, and those that are proved to fall short of it.
    pub(super) fn survey_lengths(&mut self, path: &[Position]) -> Vec<(Position, Outlook)> {
        let moves = self.moves(path);
        let time = Duration::from_secs(2) / moves.len().max(1) as u32;
        let found: Vec<_> = moves.iter().map(|&to| self.continuation(&[path, &[to]].concat(), time)).collect();
        let most = found.iter().map(|continuation| continuation.path.len()).max();
        let outlook = |continuation: &Continuation| {
            if Some(continuation.path.len()) == most {
                Outlook::Wins
            } else if continuation.is_proved {
                Outlook::Loses
            } else {
                Outlook::Unknown
            }
        };
        moves.into_iter().zip(found.iter().map(outlook)).collect()
    }

    /// A step that is proved to have shortened the best path, the earliest that was found, with the
    /// best ways on before and after it. A search that merely found less blames nothing.
    pub(super) fn first_shortfall(&mut self, path: &[Position]) -> Option<(usize, [Continuation; 2])> {
        const TIME: Duration = Duration::from_millis(600);
        let mut after = self.continuation(path, TIME);
        let mut before = self.continuation(&[], TIME);
        if !after.is_proved || after.path.len() >= before.path.len() {
            return None;
        }
        let (mut good, mut bad) = (0, path.len());
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            match self.continuation(&path[..middle], TIME) {
                found if found.is_proved && found.path.len() < before.path.len() => (bad, after) = (middle, found),
                found if found.path.len() > after.path.len() => (good, before) = (middle, found),
                _ => return None,
            }
        }
        Some((bad, [before, after]))
    }
}
