//! Exact verdicts on a path: whether it can still win, and where it was lost.

mod examiner;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::{
    board::{Position, SetupError},
    rules::{Referee, Variant},
    solver::{Answer, EXHAUSTED, Monitor, Solver, solve},
};
pub(crate) use examiner::{Examiner, Findings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// This whole tour begins with the path, and wins.
    Winning(Arc<[Position]>),
    /// No win remains, with the reason if there is a simple one.
    Lost(Option<String>),
    /// The time ran out.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Diagnosis {
    Winnable,
    /// The first step after which no win remained. It is 0 only for an empty path.
    LostAt {
        step: usize,
        reason: Option<String>,
    },
    /// No win remains, but the time ran out before the step was found.
    LostSomewhere,
    Unknown,
}

/// Replays paths in a headless world of its own, so every rule has its say.
pub(crate) struct Coach {
    app: App,
    monitor: Arc<Monitor>,
    deadline: Instant,
    /// The last win that was found. It settles every path that it begins with.
    pub known_win: Option<Arc<[Position]>>,
}

impl Coach {
    const PATIENCE: Duration = Duration::from_secs(5);

    pub fn new(variant: &Variant, monitor: Arc<Monitor>) -> Result<Self, SetupError> {
        Ok(Self { app: variant.build(|_| {})?, monitor, deadline: Instant::now(), known_win: None })
    }

    pub fn verdict(&mut self, path: &[Position]) -> Verdict {
        self.deadline = Instant::now() + Self::PATIENCE;
        self.judge(path, 1)
    }

    /// The legal moves, in the order of their labels.
    pub fn moves(&mut self, path: &[Position]) -> Vec<Position> {
        let moves = self.replay(path).map(|mut referee| referee.moves()).unwrap_or_default();
        moves.iter().map(|square| square.position).collect()
    }

    /// The verdict after each legal move.
    pub fn survey(&mut self, path: &[Position]) -> Vec<(Position, Verdict)> {
        self.deadline = Instant::now() + Self::PATIENCE;
        let moves = self.moves(path);
        let judged =
            |(done, to): (usize, Position)| (to, self.judge(&[path, &[to]].concat(), (moves.len() - done).min(8)));
        moves.iter().copied().enumerate().map(judged).collect()
    }

    /// Bisects the path: once no win remains, none comes back.
    pub fn diagnose(&mut self, path: &[Position]) -> Diagnosis {
        let mut reason = match self.verdict(path) {
            Verdict::Winning(_) => return Diagnosis::Winnable,
            Verdict::Unknown => return Diagnosis::Unknown,
            Verdict::Lost(reason) => reason,
        };
        let (mut winning, mut lost) = (0, path.len());
        while winning + 1 < lost {
            let middle = winning.midpoint(lost);
            match self.judge(&path[..middle], 1) {
                Verdict::Winning(_) => winning = middle,
                Verdict::Lost(why) => (lost, reason) = (middle, why),
                Verdict::Unknown => return Diagnosis::LostSomewhere,
            }
        }
        Diagnosis::LostAt { step: lost, reason }
    }

    /// Uses one in `shares` of the time that is left.
    fn judge(&mut self, path: &[Position], shares: usize) -> Verdict {
        if let Some(win) = self.known_win.as_ref().filter(|win| win.starts_with(path)) {
            return Verdict::Winning(win.clone());
        }
        let Some(mut referee) = self.replay(path) else { return Verdict::Lost(None) };
        if let Some(missed) = referee.is_full().then(|| referee.missed_goal()).flatten() {
            return Verdict::Lost(Some(missed));
        }
        drop(referee);
        let time = self.deadline.saturating_duration_since(Instant::now()) / shares as u32;
        match solve(In(Solver::new().time_limit(time).monitored(self.monitor.clone())), self.app.world_mut()) {
            Answer::Found(tour) => Verdict::Winning(self.known_win.insert(tour.positions().collect()).clone()),
            Answer::Impossible(reason) => Verdict::Lost((reason != EXHAUSTED).then_some(reason)),
            Answer::GaveUp => Verdict::Unknown,
        }
    }

    fn replay(&mut self, path: &[Position]) -> Option<Referee<'_>> {
        let mut referee = Referee::new(self.app.world_mut());
        referee.follow(path).is_ok().then_some(referee)
    }
}
