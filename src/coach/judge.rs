//! Exact verdicts on a path: whether it can still win, and where it was lost.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy_app::App;

use super::marks::Outlook;
use crate::{
    board::{Position, SetupError},
    engines::{Control, Monitor, Reason},
    rules::{ScoreByLength, Variant},
    solver::{Cursor, NoTour, Pruning, Solver, find_tour, with_cursor},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// This whole tour begins with the path, and wins.
    Winning(Arc<[Position]>),
    Lost(Reason),
    /// The time ran out.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Diagnosis {
    Winnable,
    /// The first step after which no win remained. It is 0 if no start could win.
    LostAt {
        step: usize,
        reason: Reason,
    },
    /// No win remains, and the step was not found.
    LostSomewhere,
    Unknown,
}

/// Replays paths in a headless world of its own, under all the rules.
pub(crate) struct Judge {
    pub(super) app: App,
    pub(super) monitor: Monitor,
    deadline: Instant,
    /// The last win that was found. It settles every path that it begins with.
    pub(super) known_win: Option<Arc<[Position]>>,
    pub(super) is_win_unique: bool,
}

impl Judge {
    const TIME_FOR_A_QUESTION: Duration = Duration::from_secs(5);

    pub(super) fn new(variant: &Variant, monitor: Monitor) -> Result<Self, SetupError> {
        Ok(Self {
            app: variant.build(|_| {})?,
            monitor,
            deadline: Instant::now(),
            known_win: None,
            is_win_unique: false,
        })
    }

    pub(super) fn scores_by_length(&self) -> bool {
        self.app.world().contains_resource::<ScoreByLength>()
    }

    /// The board's solution, if it is proved in good time to have just one.
    pub(super) fn only_solution(&mut self) -> Option<Arc<[Position]>> {
        if !self.is_win_unique {
            let solver = Solver::new().threads(1).time_limit(Self::TIME_FOR_A_QUESTION).monitored(self.monitor.clone());
            let mut tours = solver.tours(self.app.world().resource::<Variant>()).ok()?;
            let first = tours.next().filter(|_| tours.next().is_none() && tours.is_complete())?;
            (self.known_win, self.is_win_unique) = (Some(first.positions().collect()), true);
        }
        self.known_win.clone()
    }

    pub(super) fn verdict(&mut self, path: &[Position]) -> Verdict {
        self.deadline = Instant::now() + Self::TIME_FOR_A_QUESTION;
        self.judge(path, 1)
    }

    /// The legal moves, in the order of their labels.
    pub(super) fn moves(&mut self, path: &[Position]) -> Vec<Position> {
        let moves = self.replay(path, |cursor| cursor.moves()).unwrap_or_default();
        moves.iter().map(|square| square.position).collect()
    }

    /// The verdict after each legal move.
    pub(super) fn survey(&mut self, path: &[Position]) -> Vec<(Position, Outlook)> {
        self.deadline = Instant::now() + Self::TIME_FOR_A_QUESTION;
        let (moves, mut verdicts) = (self.moves(path), Vec::new());
        for (done, &to) in moves.iter().enumerate() {
            let outlook = match self.judge(&[path, &[to]].concat(), (moves.len() - done).min(8)) {
                Verdict::Winning(_) => Outlook::Wins,
                Verdict::Lost(_) => Outlook::Loses,
                Verdict::Unknown => Outlook::Unknown,
            };
            verdicts.push((to, outlook));
        }
        verdicts
    }

    /// Bisects the path: once no win remains, none comes back.
    pub(super) fn diagnose(&mut self, path: &[Position]) -> Diagnosis {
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
        // The first step is not to blame if no other would have been better.
        if lost == 1
            && let Verdict::Lost(reason) = self.judge(&[], 1)
        {
            return Diagnosis::LostAt { step: 0, reason };
        }
        Diagnosis::LostAt { step: lost, reason }
    }

    /// Uses one in `shares` of the time that is left.
    fn judge(&mut self, path: &[Position], shares: usize) -> Verdict {
        if let Some(win) = self.known_win.as_ref().filter(|win| win.starts_with(path)) {
            return Verdict::Winning(win.clone());
        }
        match self.replay(path, |cursor| cursor.missed_goal()) {
            None => return Verdict::Lost(Reason::Exhausted),
            Some(Some(missed)) => return Verdict::Lost(Reason::MissedGoal(missed)),
            Some(None) => {}
        }
        let time = self.deadline.saturating_duration_since(Instant::now()) / shares as u32;
        match find_tour(self.app.world_mut(), &Solver::new(), &Control::new(self.monitor.clone(), Some(time))) {
            Ok(tour) => Verdict::Winning(self.known_win.insert(tour.positions().collect()).clone()),
            Err(NoTour::Impossible(reason)) => Verdict::Lost(reason),
            Err(NoTour::Halted(_)) => Verdict::Unknown,
        }
    }

    /// Makes `path` the world's and asks `question` there, unless the path is illegal.
    pub(super) fn replay<T>(&mut self, path: &[Position], question: impl FnOnce(&mut Cursor) -> T) -> Option<T> {
        with_cursor(self.app.world_mut(), Pruning::Off, |cursor| cursor.follow(path).is_ok().then(|| question(cursor)))
    }
}
