//! The coach for a game whose score is its path's length. Such lengths are hard to prove, so each
//! answer says whether it is proved.

use std::{sync::Arc, time::Duration};

use crate::{
    board::Position,
    coach::{Outlook, PlayerEntries, Question, Reply, Survey, name_move},
    notation::counted,
    solver::{Analyst, Solver, ask, find_longest},
};

/// For each of the searches that `why` makes.
const TIME: Duration = Duration::from_millis(600);

pub(super) fn advise(analyst: &mut Analyst, question: Question, entries: &PlayerEntries) -> Option<Reply> {
    let path = &entries.made;
    if matches!(question, Question::Hint | Question::Solve) {
        let best = analyst.continuation(path, Duration::from_secs(1));
        let Some(&next) = best.path.get(path.len()) else {
            return Some(Reply::saying("The path goes no further. Ask why, or rewind."));
        };
        if question == Question::Solve {
            return Some(Reply::solution(&best.path, Some(format!("From there: {}.", best.words()))));
        }
        let words = format!("Hint: {} leads to a path of {}.", name_move(analyst, path, next), best.words());
        return Some(Reply { hinted: Some(next), ..Reply::saying(words) });
    }
    let now = analyst.continuation(path, TIME);
    let best = analyst.continuation(&[], TIME);
    if now.path.len() >= best.path.len() {
        return Some(Reply::saying(format!("No step has shortened your path: it can reach {}.", best.words())));
    }
    let Some((step, [before, after])) = analyst.first_shortfall(path, [best, now]) else {
        return Some(Reply::saying("The coach cannot prove that any step has shortened your path."));
    };
    let square = analyst.vocabulary().square(path[step - 1]);
    let mistake =
        format!("Before step {step}, {square}, the path could reach {}. After it: {}.", before.words(), after.words());
    Some(match question {
        Question::Rewind => Reply::rewinding(step, &mistake),
        _ => Reply { blamed: Some(path[step - 1]), ..Reply::saying(mistake) },
    })
}

/// The longest way on from some path that was found.
struct Continuation {
    pub path: Arc<[Position]>,
    pub is_proved: bool,
}

impl Continuation {
    pub fn words(&self) -> String {
        let standing = if self.is_proved { "the most that is possible" } else { "the most that the coach found" };
        format!("{}, {standing}", counted(self.path.len().saturating_sub(1), "move"))
    }
}

impl Analyst {
    fn continuation(&mut self, path: &[Position], time: Duration) -> Continuation {
        let known = self.known_win.clone().filter(|known| known.starts_with(path));
        if self.replay(path, |_| ()).is_none() {
            return Continuation { path: path.into(), is_proved: true };
        }
        let solver = Solver::new().threads(1).time_limit(time).monitored(self.monitor.clone());
        let found = ask(self.app.world_mut(), find_longest, &solver, solver.control());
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
    pub(super) fn survey_lengths(&mut self, path: &[Position]) -> Survey {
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
    fn first_shortfall(
        &mut self,
        path: &[Position],
        [mut before, mut after]: [Continuation; 2],
    ) -> Option<(usize, [Continuation; 2])> {
        if !after.is_proved {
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
