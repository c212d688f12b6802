//! Exact verdicts on a path: whether it can still win, and where it was lost.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy_app::App;

use super::{
    problem::problem_of,
    settings::Solver,
    systems::{Answer, NoTour, find_tour},
};
use crate::{
    engines::{Control, Monitor, Reason},
    game::{Board, Outcome, Position, SetupError},
    rules::{ClueSquares, Variant, Vocabulary, has_early_wins},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Winnability {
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
pub(crate) struct Analyst {
    pub app: App,
    pub monitor: Monitor,
    deadline: Instant,
    pub known: Known,
}

/// What an analyst has found out, for the next one of the same game to go on from.
#[derive(Clone, Default)]
pub(crate) struct Known {
    /// The last win that was found. It settles every path that it begins with.
    win: Option<Arc<[Position]>>,
    /// Whether that is the only win, once that has been looked into.
    is_win_unique: Option<bool>,
    /// The path with the best score, which need not win.
    pub best: Option<Arc<[Position]>>,
}

impl Analyst {
    const TIME_FOR_A_QUESTION: Duration = Duration::from_secs(5);

    pub fn new(variant: &Variant, monitor: Monitor) -> Result<Self, SetupError> {
        variant.check_rules(&Control::new(monitor.clone(), None))?;
        Ok(Self {
            app: variant.build()?,
            monitor,
            deadline: Instant::now(),
            known: Known::default(),
        })
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.app.world().resource()
    }

    /// The board's solution, if it is proved in good time to have just one.
    pub fn only_solution(&mut self) -> Option<Arc<[Position]>> {
        if self.known.is_win_unique.is_none() {
            let only = self.find_only_solution();
            // A question that was cancelled has settled nothing.
            self.known.is_win_unique =
                Some(only.is_some()).filter(|_| !self.monitor.is_cancelled());
            self.known.win = only.or(self.known.win.take());
        }
        self.known.win.clone().filter(|_| self.known.is_win_unique == Some(true))
    }

    fn find_only_solution(&self) -> Option<Arc<[Position]>> {
        let variant = self.app.world().resource::<Variant>();
        let solver =
            |time| Solver::new().threads(1).time_limit(time).monitored(self.monitor.clone());
        // Where there are many, two searches for one find two much sooner than a listing does.
        let [one, other] = [1, 2].map(|seed| {
            solver(Self::TIME_FOR_A_QUESTION / 20).unchecked().seed(seed).tour(variant)
        });
        let has_start = self.app.world().resource::<ClueSquares>().0.iter().any(Option::is_some);
        if has_start
            && matches!((one, other), (Ok(Answer::Found(one)), Ok(Answer::Found(other))) if one != other)
        {
            return None;
        }
        let mut tours = solver(Self::TIME_FOR_A_QUESTION).tours(variant).ok()?;
        let first = tours.next().filter(|_| tours.next().is_none() && tours.is_complete())?;
        Some(first.positions().collect())
    }

    pub fn winnability(&mut self, path: &[Position]) -> Winnability {
        self.winnability_within(path, Self::TIME_FOR_A_QUESTION)
    }

    pub fn winnability_within(&mut self, path: &[Position], time: Duration) -> Winnability {
        self.deadline = Instant::now() + time;
        self.search(path, 1)
    }

    /// The legal moves, in the order of their labels.
    pub fn moves(&mut self, path: &[Position]) -> Vec<Position> {
        let moves = self.replay(path, |board| board.legal_moves()).unwrap_or_default();
        moves.iter().map(|square| square.position).collect()
    }

    /// The verdict after each legal move.
    pub fn survey(&mut self, path: &[Position]) -> Vec<(Position, Winnability)> {
        self.deadline = Instant::now() + Self::TIME_FOR_A_QUESTION;
        let moves = self.moves(path);
        let mut verdicts = Vec::new();
        for (done, &to) in moves.iter().enumerate() {
            verdicts.push((to, self.search(&[path, &[to]].concat(), (moves.len() - done).min(8))));
        }
        verdicts
    }

    /// Bisects the path: once no win remains, none comes back.
    pub fn diagnose(&mut self, path: &[Position]) -> Diagnosis {
        self.diagnose_within(path, Self::TIME_FOR_A_QUESTION)
    }

    pub fn diagnose_within(&mut self, path: &[Position], time: Duration) -> Diagnosis {
        let mut reason = match self.winnability_within(path, time) {
            Winnability::Winning(_) => return Diagnosis::Winnable,
            Winnability::Unknown => return Diagnosis::Unknown,
            Winnability::Lost(reason) => reason,
        };
        let (mut winning, mut lost) = (0, path.len());
        while winning + 1 < lost {
            let middle = winning.midpoint(lost);
            match self.search(&path[..middle], 1) {
                Winnability::Winning(_) => winning = middle,
                Winnability::Lost(why) => (lost, reason) = (middle, why),
                Winnability::Unknown => return Diagnosis::LostSomewhere,
            }
        }
        // The first step is not to blame if no other would have been better.
        if lost == 1
            && let Winnability::Lost(reason) = self.search(&[], 1)
        {
            return Diagnosis::LostAt { step: 0, reason };
        }

        Diagnosis::LostAt { step: lost, reason }
    }

    /// Why no win follows `path`, if that can be seen without a search.
    pub fn reason_at_a_glance(&mut self, path: &[Position]) -> Option<Reason> {
        if let Some(miss) = self.replay(path, missed_goal)? {
            return Some(Reason::MissedGoal(miss));
        }
        let reason = (!has_early_wins(self.app.world()))
            .then(|| problem_of(self.app.world(), &Solver::new()).err());
        reason.flatten().filter(|reason| *reason != Reason::Exhausted)
    }

    /// Uses one in `shares` of the time that is left.
    fn search(&mut self, path: &[Position], shares: usize) -> Winnability {
        if let Some(win) = self.known.win.as_ref().filter(|win| win.starts_with(path)) {
            return Winnability::Winning(win.clone());
        }
        match self.replay(path, missed_goal) {
            None => return Winnability::Lost(Reason::Exhausted),
            Some(Some(miss)) => {
                return Winnability::Lost(Reason::MissedGoal(miss));
            }
            Some(None) => {}
        }
        let time = self.deadline.saturating_duration_since(Instant::now()) / shares as u32;
        match find_tour(
            self.app.world_mut(),
            &Solver::new(),
            Control::new(self.monitor.clone(), Some(time)),
        ) {
            Ok(tour) => {
                Winnability::Winning(self.known.win.insert(tour.positions().collect()).clone())
            }
            Err(NoTour::Impossible(reason)) => Winnability::Lost(reason),
            Err(NoTour::Halted(_)) => Winnability::Unknown,
        }
    }

    /// Makes `path` the world's and asks `question` there, unless the path is illegal.
    pub fn replay<T>(
        &mut self,
        path: &[Position],
        question: impl FnOnce(&mut Board) -> T,
    ) -> Option<T> {
        let mut board = Board::new(self.app.world_mut());
        board.follow(path).ok()?;
        Some(question(&mut board))
    }
}

/// Why the board is full and no win, if it is.
pub(crate) fn missed_goal(board: &mut Board) -> Option<String> {
    match board.judge()? {
        Outcome::MissedGoal(reason) => Some(reason),
        _ => None,
    }
}
