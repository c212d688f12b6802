//! The coach for a game with a score. The best score is hard to prove, so each answer says whether
//! it is proved.

use std::{sync::Arc, time::Duration};

use crate::{
    features::coach::{Coaching, Outlook, PlayerEntries, Question, Reply, Survey, name_move},
    game::Position,
    notation::Target,
    rules::{Score, score_of_path},
    solver::{Analyst, NoTour, Solver, find_best},
};

/// The time limit of each search that answers `Why` or `Rewind`.
const TIME: Duration = Duration::from_millis(600);

/// Answers a question about the score. Gives `None` if no win is found, which leaves the question
/// to the coach for tours.
pub(super) fn advise(
    analyst: &mut Analyst,
    question: Question,
    entries: &PlayerEntries,
) -> Option<Reply> {
    let path = &entries.made;
    let score = analyst.score();
    let is_about_the_way_on = matches!(question, Question::Hint | Question::Solve);
    let now = analyst
        .continuation(path, if is_about_the_way_on { Duration::from_secs(1) } else { TIME })
        .ok()?;
    // With a target, gives no answer unless the best continuation wins.
    if analyst.app.world().contains_resource::<Target>()
        && !analyst.replay(&now.path, |board| board.has_won())?
    {
        return None;
    }
    let outlook = analyst.outlook_for_par(&now);
    if is_about_the_way_on {
        let Some(&next) = now.path.get(path.len()) else {
            return Some(Reply::saying("The path goes no further. Ask why, or rewind."));
        };
        if question == Question::Solve {
            return Some(Reply::solution(
                &now.path,
                Some(format!("From there: {}.", now.words(&score))),
            ));
        }
        let kind = if score.is_length { "path" } else { "finish" };
        let words = format!(
            "Hint: {} leads to a {kind} of {}.{outlook}",
            name_move(analyst, path, next),
            now.words(&score)
        );
        return Some(Reply { hinted: Some(next), ..Reply::saying(words) });
    }
    let harmed = if score.is_length { "shortened your path" } else { "worsened your score" };
    let best = analyst.continuation(&[], TIME).ok()?;
    if now.cost <= best.cost {
        return Some(Reply::saying(format!(
            "No step has {harmed}: it can reach {}.{outlook}",
            now.words(&score)
        )));
    }
    let Some((step, [before, after])) = analyst.first_shortfall(path, [best, now]) else {
        return Some(Reply::saying(format!(
            "The coach cannot prove that any step has {harmed}.{outlook}"
        )));
    };
    let square = analyst.vocabulary().square(path[step - 1]);
    let mistake = format!(
        "Before step {step}, {square}, the path could reach {}. After it: {}.",
        before.words(&score),
        after.words(&score)
    );
    Some(match question {
        Question::Rewind => Reply::rewinding(step, &mistake),
        _ => Reply { blamed: Some(path[step - 1]), ..Reply::saying(mistake + &outlook) },
    })
}

/// The best continuation that was found for a path.
struct Continuation {
    path: Arc<[Position]>,
    cost: i64,
    is_proved: bool,
}

impl Continuation {
    fn words(&self, score: &Score) -> String {
        let most = if score.is_less_better { "fewest" } else { "most" };
        format!(
            "{}, the {most} that {}",
            score.words(score.cost(self.cost)),
            if self.is_proved { "is possible" } else { "the coach found" }
        )
    }
}

impl Analyst {
    fn score(&self) -> Score {
        self.app.world().resource::<Score>().clone()
    }

    /// A sentence, with a leading space, on whether par can still be made. It is empty if there is
    /// no par or the score is a length.
    fn outlook_for_par(&self, best: &Continuation) -> String {
        let score = self.score();
        let Some(par) = self.app.world().resource::<Coaching>().par.filter(|_| !score.is_length)
        else {
            return String::new();
        };
        match (best.cost <= score.cost(par), best.is_proved) {
            (true, _) => format!(" You can still make par {par}."),
            (false, true) => {
                format!(" Par {par} is out of reach; rewind goes back to before that.")
            }
            (false, false) => format!(" The coach found no way to make par {par}."),
        }
    }

    fn continuation(&mut self, path: &[Position], time: Duration) -> Result<Continuation, NoTour> {
        let score = self.score();
        let known = self.known.best.clone();
        let known_cost = known.as_ref().and_then(|known| {
            self.replay(known, |board| score.cost(board.with_world(score_of_path)))
        });
        self.replay(path, |_| ());
        let solver = Solver::new().threads(1).time_limit(time).monitored(self.monitor.clone());
        let found = find_best(self.app.world_mut(), &solver, solver.control())?;
        let mut best = Continuation {
            path: found.path.positions().collect(),
            cost: score.cost(found.score),
            is_proved: found.is_proved,
        };
        // Only a better path displaces the known one, so that hints in succession keep their
        // promise.
        match known.zip(known_cost).filter(|&(_, cost)| cost <= best.cost) {
            Some((known, cost)) if known.starts_with(path) => {
                best = Continuation { path: known, cost, ..best }
            }
            Some((known, _)) if known.starts_with(&path[..path.len() - 1]) => {}
            _ => self.known.best = Some(best.path.clone()),
        }
        Ok(best)
    }

    /// The outlook of each legal move. It wins if it leads to the best score found, and loses if it
    /// is proved to fall short.
    pub(super) fn survey_scores(&mut self, path: &[Position]) -> Survey {
        let moves = self.moves(path);
        let time = Duration::from_secs(2) / moves.len().max(1) as u32;
        let found: Vec<_> =
            moves.iter().map(|&to| self.continuation(&[path, &[to]].concat(), time)).collect();
        let least = found.iter().flatten().map(|continuation| continuation.cost).min();
        let outlook = |found: &Result<Continuation, NoTour>| match found {
            Ok(continuation) if Some(continuation.cost) == least => Outlook::Wins,
            Ok(Continuation { is_proved: true, .. }) | Err(NoTour::Impossible(_)) => Outlook::Loses,
            _ => Outlook::Unknown,
        };
        moves.into_iter().zip(found.iter().map(outlook)).collect()
    }

    /// A step that is proved to have worsened the best score, the earliest that was found, with the
    /// best ways on before and after it. A search that merely found less blames nothing.
    fn first_shortfall(
        &mut self,
        path: &[Position],
        [mut before, mut after]: [Continuation; 2],
    ) -> Option<(usize, [Continuation; 2])> {
        if !after.is_proved {
            return None;
        }
        let mut good = 0;
        let mut bad = path.len();
        while good + 1 < bad {
            let middle = good.midpoint(bad);
            match self.continuation(&path[..middle], TIME).ok()? {
                found if found.is_proved && found.cost > before.cost => {
                    (bad, after) = (middle, found)
                }
                found if found.cost < after.cost => (good, before) = (middle, found),
                _ => return None,
            }
        }
        Some((bad, [before, after]))
    }
}
