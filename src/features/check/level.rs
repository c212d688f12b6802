//! A report for a level's author: whether it can be won, in how many ways, and how hard it is. The
//! editor shows the quick part, and `check --pack` all of it.

use std::{collections::BTreeSet, time::Duration};

use itertools::Itertools;
use serde::Serialize;

use crate::{
    engines::{
        Control, Dice, Monitor, Tour,
        deduction::{Technique, hardest_needed},
    },
    features::{coach::after_move, puzzles::Difficulty},
    game::{Board, Position, SetupError, Size, Square},
    notation::{Target, capitalised, counted, grouped},
    rules::{Score, Variant},
    solver::{Answer, Best, NoTour, Solver, with_sheet},
};

/// How long each search may take.
const TIME: Duration = Duration::from_secs(5);
/// How long the quick report counts wins.
const QUICK_COUNT: Duration = Duration::from_millis(25);
const MOST_WAYS: usize = 1000;
const RANDOM_GAMES: u32 = 1000;
/// How many games are played by the fewest exits. Few are needed, as they differ only at ties.
const FEWEST_EXITS_GAMES: u32 = 100;

#[derive(Serialize, Clone, Default)]
pub(crate) struct LevelReport {
    /// Whether the level can be won, or `None` if the time ran out.
    pub winnable: Option<bool>,
    /// Why it cannot be won.
    reason: Option<String>,
    /// How many wins were counted, if any count was made. There may be more, unless `all_ways` is
    /// set.
    ways: Option<usize>,
    all_ways: bool,
    best: Option<i64>,
    proved: bool,
    /// The share of games that are won by moves at random, and by the move with the fewest exits.
    random_wins: f64,
    fewest_exits_wins: f64,
    /// The hardest technique that the hints need, where they solve it.
    hardest: Option<&'static str>,
    /// The marks and clues that could each be removed without changing the wins or the best score,
    /// if that is known.
    spare_marks: Option<Vec<String>>,
    #[serde(skip)]
    pub solution: Vec<Position>,
    /// The squares that the reason is about, or those at which two wins part.
    #[serde(skip)]
    pub lit: Vec<Position>,
    #[serde(skip)]
    best_words: Option<String>,
    /// What the editor adds to the number of wins: how hard the only one is, or where two part.
    #[serde(skip)]
    remark: Option<String>,
    #[serde(skip)]
    wins: BTreeSet<Vec<Position>>,
}

impl LevelReport {
    /// Whether the level can be won, how well, and in how many ways.
    pub fn quick(variant: &Variant, monitor: &Monitor) -> Self {
        let solver = Solver::new().threads(1).time_limit(TIME).monitored(monitor.clone());
        Self::of_wins(variant, &solver, true, monitor).unwrap_or_else(|error| Self {
            lit: error.square().into_iter().collect(),
            remark: Some(format!("{}.", capitalised(&error.to_string()))),
            winnable: Some(false),
            ..Self::default()
        })
    }

    /// The quick report with more time, plus how often careless play wins and which marks are
    /// spare.
    pub fn full(variant: &Variant, monitor: &Monitor) -> Result<Self, SetupError> {
        let solver = Solver::new().time_limit(TIME).monitored(monitor.clone());
        let mut report = Self::of_wins(variant, &solver, false, monitor)?;
        let mut app = variant.build()?;
        let board = &mut Board::new(app.world_mut());
        let mut dice = Dice::new(0);
        let mut share_won = |games: u32, counts_exits: bool| {
            let played = (0..games).take_while(|_| !monitor.is_cancelled());
            played.filter(|_| wins(board, counts_exits, &mut dice)).count() as f64
                / f64::from(games)
        };
        report.random_wins = share_won(RANDOM_GAMES, false);
        report.fewest_exits_wins = share_won(FEWEST_EXITS_GAMES, true);
        variant.check_for_failure()?;
        if report.all_ways {
            report.spare_marks = report.find_spare_marks(variant, monitor);
        }
        Ok(report)
    }

    fn of_wins(
        variant: &Variant,
        solver: &Solver,
        is_quick: bool,
        monitor: &Monitor,
    ) -> Result<Self, SetupError> {
        let mut report = Self::default();
        let score = variant.score()?;
        let mut best = None;
        if let Some(score) = &score {
            let time = if is_quick { TIME / 5 } else { TIME };
            best = solver.clone().time_limit(time).best_or_reason(variant)?.ok();
            report.best = best.as_ref().map(|best| best.score);
            report.best_words = report.best.map(|best| score.words(best));
            report.proved = best.as_ref().is_some_and(|best| best.is_proved);
        }
        let Some(win) = report.find_win(variant, score, best, solver)? else { return Ok(report) };
        report.winnable = Some(true);
        report.solution = win.positions().collect();

        // Under a target, only a maze's wins can be listed in good time.
        match variant.setup.target {
            Some(Target::Reach(_)) => return Ok(report),
            Some(Target::Par(_)) if !variant.has_early_wins() => return Ok(report),
            _ => report.count(variant, &win, solver, is_quick)?,
        }
        if report.all_ways && variant.is_one_solution(&Vec::from_iter(report.wins.iter().cloned()))
        {
            report.ways = Some(1);
            let control = Control::new(monitor.clone(), Some(TIME));
            let most = if is_quick { Technique::Trial } else { Technique::Search };
            let needed = with_sheet(variant.build()?.world_mut(), |sheet| {
                hardest_needed(sheet, most, &control)
            });
            let hardest = needed.map(|needed| needed.ok().flatten());
            report.hardest = hardest.flatten().map(Technique::word);
            report.remark = hardest.map(|hardest| {
                format!(
                    "It is {}.",
                    hardest.map_or("very hard", |hardest| Difficulty::of(hardest).word())
                )
            });
        } else {
            report.note_where_wins_part(win.size());
        }
        Ok(report)
    }

    /// One win, which is the `best` path if that wins. Where there is none, it notes why.
    fn find_win(
        &mut self,
        variant: &Variant,
        score: Option<Score>,
        best: Option<Best>,
        solver: &Solver,
    ) -> Result<Option<Tour>, SetupError> {
        let size = variant.setup.size;
        if let Some(Best { path, is_proved, .. }) = best {
            if variant.outcome_of(&path)?.is_some_and(|outcome| outcome.is_win()) {
                return Ok(Some(path));
            }
            let needs_tour =
                score.is_some_and(|score| score.is_length) && !variant.has_early_wins();
            if needs_tour && is_proved && path.steps() < path.playable() {
                self.winnable = Some(false);
                self.reason =
                    Some("its score is a length, so it needs a line like \"reach 9\"".into());
                return Ok(None);
            }
        }
        Ok(solver
            .tour_or_reason(variant)?
            .inspect_err(|no_tour| {
                if let NoTour::Impossible(reason) = no_tour {
                    self.winnable = Some(false);
                    self.reason = Some(reason.on(size));
                    self.lit = reason.squares();
                }
            })
            .ok())
    }

    /// Counts the wins of a variant that `win` wins.
    fn count(
        &mut self,
        variant: &Variant,
        win: &Tour,
        solver: &Solver,
        is_quick: bool,
    ) -> Result<(), SetupError> {
        let time = if is_quick { QUICK_COUNT } else { TIME };
        (self.wins, self.all_ways) = list(variant, &solver.clone().time_limit(time), MOST_WAYS)?;
        if is_quick && !self.all_ways && self.wins.len() < 2 {
            // A search for one tour is far quicker than a listing at finding a second. But it may
            // only number the same loop in another way.
            let mut found = BTreeSet::from([self.solution.clone()]);
            for seed in (1..4).filter(|_| !win.is_closed()) {
                if found.len() < 2
                    && let Answer::Found(other) = solver.clone().seed(seed).tour(variant)?
                {
                    found.insert(other.positions().collect());
                }
            }
            (self.wins, self.all_ways) =
                if found.len() < 2 { list(variant, solver, 2)? } else { (found, false) };
        }
        self.ways = Some(self.wins.len().max(1));
        Ok(())
    }

    fn note_where_wins_part(&mut self, size: Size) {
        let parting = |(one, other): (&Vec<Position>, &Vec<Position>)| {
            (1..)
                .zip(one.iter().copied().zip(other.iter().copied()))
                .find(|(_, (one, other))| one != other)
        };
        if let Some((step, (one, other))) =
            self.wins.iter().tuple_windows().filter_map(parting).min()
        {
            self.lit = vec![one, other];
            let [one, other] = [one, other].map(|square| size.name(square));
            self.remark =
                Some(format!("Two of them first differ at step {step}: {one} or {other}."));
        }
    }

    fn find_spare_marks(&self, variant: &Variant, monitor: &Monitor) -> Option<Vec<String>> {
        let control = Control::new(monitor.clone(), Some(TIME));
        let solver = || {
            Solver::new().time_limit(control.time_left().unwrap_or(TIME)).monitored(monitor.clone())
        };
        let best = |variant: &Variant| {
            solver().best_or_reason(variant).ok().and_then(|best| Some(best.ok()?.score))
        };
        let is_spare = |fewer: &Variant| {
            list(fewer, &solver(), self.wins.len() + 1)
                .is_ok_and(|(wins, is_all)| is_all && wins == self.wins)
                && best(fewer) == self.best
        };
        let spare = each_without_one_mark(variant).into_iter().filter(|(_, fewer)| is_spare(fewer));
        Some(spare.map(|(mark, _)| mark).collect()).filter(|_| control.check().is_ok())
    }

    /// The quick report in sentences.
    pub fn verdict(&self) -> String {
        let first = match (self.winnable, &self.reason, self.ways) {
            (None, ..) => Some("It is not known whether this can be won.".into()),
            (Some(false), reason, _) => {
                reason.as_ref().map(|reason| format!("No solution: {reason}."))
            }
            (.., Some(1)) if self.all_ways => Some("One solution.".into()),
            (.., Some(1)) => Some("It can be won. Whether in just one way is not known.".into()),
            (.., Some(ways)) if self.all_ways => Some(format!("{}.", counted(ways, "solution"))),
            (.., Some(ways)) => Some(format!("At least {}.", counted(ways, "solution"))),
            (.., None) => Some("It can be won.".into()),
        };
        let best = self.best_clause().map(|best| capitalised(&best) + ".");
        [first, self.remark.clone(), best].into_iter().flatten().join(" ")
    }

    fn best_clause(&self) -> Option<String> {
        let found = if self.proved { "" } else { " found" };
        // A proof that the target is out of reach names the best itself.
        self.best_words
            .as_ref()
            .filter(|_| self.winnable != Some(false))
            .map(|best| format!("the best{found} is {best}"))
    }

    /// The full report in clauses.
    pub fn words(&self) -> String {
        let mut parts = vec![match (self.winnable, &self.reason, self.ways) {
            (None, ..) => "not known whether it can be won".into(),
            (_, Some(reason), _) => format!("cannot be won: {reason}"),
            (.., Some(ways)) if self.all_ways => format!("can be won in {}", counted(ways, "way")),
            (.., Some(ways)) => format!("can be won in {} ways or more", grouped(ways)),
            _ => "can be won".into(),
        }];
        parts.extend(self.best_clause());
        if self.winnable != Some(false) {
            let [random, fewest] =
                [self.random_wins, self.fewest_exits_wins].map(|share| 100.0 * share);
            parts.push(format!("random play wins {random:.1}%, and the fewest exits {fewest:.0}%"));
        }
        parts.extend(self.hardest.map(|technique| format!("its hardest deduction is {technique}")));
        if let Some(spare @ [_, ..]) = self.spare_marks.as_deref() {
            parts.push(format!("any one of these could go: {}", spare.join(", ")));
        }
        parts.join("; ")
    }
}

/// Up to `most` wins, and whether those are all.
fn list(
    variant: &Variant,
    solver: &Solver,
    most: usize,
) -> Result<(BTreeSet<Vec<Position>>, bool), SetupError> {
    let mut tours = solver.tours(variant)?;
    let wins = tours.by_ref().take(most).map(|win| win.positions().collect()).collect();
    Ok((wins, tours.is_complete()))
}

/// Each clue and each item of a rule, in words, with the variant that lacks only that.
fn each_without_one_mark(variant: &Variant) -> Vec<(String, Variant)> {
    let mut variants = Vec::new();
    for (square, step) in &variant.setup.clues {
        let mut fewer = variant.clone();
        fewer.setup.clues.remove(square);
        variants.push((format!("clue {step}"), fewer));
    }
    for rule in &variant.rules {
        let items = variant.items_of(rule);
        for item in items.iter().filter(|item| !item.squares.is_empty()) {
            let others = items.iter().filter(|&other| other != item).cloned().collect_vec();
            // The rule stays in force with no items, as its plugin may matter.
            let fewer = if others.is_empty() {
                rule.without_items()
            } else {
                rule.with_items(&others, variant.setup.size)
            };
            variants.push((
                format!("{}={}", rule.name(), item.text(variant.setup.size)),
                variant.clone().with_rule(fewer),
            ));
        }
    }
    variants
}

/// Plays a game at random, or by the move that leaves the fewest exits.
fn wins(board: &mut Board, counts_exits: bool, dice: &mut Dice) -> bool {
    board.step_back_to(0);
    loop {
        let mut moves = board.legal_moves();
        dice.shuffle(&mut moves);
        let exits = |&to: &Square| {
            after_move(board, to, |board| match board.legal_moves().len() {
                // Ranks a dead end that loses last.
                0 if !board.has_won() => usize::MAX,
                exits => exits,
            })
        };
        let next = if counts_exits { moves.into_iter().min_by_key(exits) } else { moves.pop() };
        let Some(next) = next else { return board.has_won() };
        board.step(next);
    }
}
