//! The verdict on one tour, in words and as JSON.

use std::{
    collections::{BTreeSet, HashSet},
    fmt::Display,
};

use itertools::Itertools;
use serde::Serialize;

use super::{
    CheckedTour, Checkers,
    checker::{Checker, Findings},
};
use crate::{
    engines::{BoardTurns, Reason, Symmetry, Tour},
    game::{Closure, Position, Refusal, SetupError},
    notation::{BoardMarks, Reading, counted, grouped, printable},
    solver::Diagnosis,
};

pub(crate) struct Report {
    pub reading: Reading,
    /// The part of the path that is legal.
    pub legal: Tour,
    /// The first step that is illegal or missing.
    pub bad_step: Option<usize>,
    pub message: String,
    /// The first and last line that were read.
    pub lines: [usize; 2],
    pub marks: BoardMarks,
    diagnosis: Diagnosis,
    is_early_win: bool,
    score: Option<i64>,
}

#[derive(Serialize)]
pub(crate) struct Json {
    rows: u16,
    cols: u16,
    visited: usize,
    legal: bool,
    holes: usize,
    complete: bool,
    closed: bool,
    symmetry: Vec<&'static str>,
    bad_step: Option<usize>,
    completable: Option<bool>,
    lost_at: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<i64>,
    lines: [usize; 2],
    message: String,
}

impl Report {
    pub fn new(
        tour: CheckedTour,
        lines: [usize; 2],
        checkers: &mut Checkers,
    ) -> Result<Self, SetupError> {
        let checker = checkers.of(&tour.variant)?;
        let reading = tour.reading;
        let Findings { legal, refusal, missed_goal, early_win, score } = tour.findings;
        let bad_step = (legal.steps() < reading.steps.len()).then_some(legal.steps() + 1);
        let mut report = Self {
            reading,
            legal,
            bad_step,
            lines,
            marks: checker.marks(),
            message: String::new(),
            diagnosis: Diagnosis::Winnable,
            is_early_win: false,
            score: None,
        };
        if bad_step.is_some() {
            report.diagnosis = Diagnosis::LostSomewhere;
            report.message = report.wrong(refusal, checker);
        } else if let Some(words) = early_win {
            report.is_early_win = true;
            report.message =
                format!("A win on {}, at step {}: {words}", report.board(), report.legal.steps());
        } else if report.is_complete() && missed_goal.is_none() {
            report.message = report.complete();
        } else {
            report.diagnosis = match checker.diagnose(&report.legal.positions().collect_vec()) {
                Diagnosis::Unknown if missed_goal.is_some() => Diagnosis::LostSomewhere,
                diagnosis => diagnosis,
            };
            report.message = match missed_goal {
                Some(reason) if !report.is_complete() => format!("It is lost: {reason}."),
                Some(reason) => {
                    format!("It visits all of {}, but misses the goal: {reason}.", report.board())
                }
                None => report.unfinished(),
            };
        }
        if let Some((points, words)) = score.filter(|_| bad_step.is_none()) {
            report.score = Some(points);
            report.message += &format!(" It scores {words}.");
        }
        report.message = printable(&report.message);
        Ok(report)
    }

    fn is_complete(&self) -> bool {
        self.bad_step.is_none() && self.legal.steps() == self.legal.playable()
    }

    pub fn wins(&self) -> bool {
        (self.is_complete() || self.is_early_win) && self.diagnosis == Diagnosis::Winnable
    }

    /// The symmetries of a complete tour, with its closing leap if it has one.
    fn symmetries(&self) -> Vec<Symmetry> {
        let squares = Vec::from_iter(self.legal.positions());
        let turns = BoardTurns::of_diagram(self.legal.size(), &squares, self.legal.is_closed());
        Symmetry::ALL
            .into_iter()
            .filter(|&symmetry| self.is_complete() && turns.has(symmetry))
            .collect()
    }

    /// The message for a complete tour.
    fn complete(&self) -> String {
        let is_closed = self.legal.is_closed();
        let mut message = format!(
            "A complete tour of {}, {}. {}",
            self.board(),
            Closure::of(is_closed).spelled_out(),
            magic(&self.legal)
        );
        let turns = self.symmetries().into_iter().map(Symmetry::spelled_out).join(" or by ");
        if !turns.is_empty() {
            let diagram = if is_closed { "loop" } else { "diagram" };
            message += &format!(" Its {diagram} is symmetric: unchanged by {turns}.");
        }
        message
    }

    /// Describes the board that the tour was judged on: its size and its holes.
    fn board(&self) -> String {
        let size = self.legal.size();
        let holes = self.legal.holes();
        match holes.len() {
            0 => size.to_string(),
            count => format!(
                "{size} with {} ({})",
                counted(count, "hole"),
                some_of(holes.iter().map(|&hole| size.name(hole)))
            ),
        }
    }

    /// A step, with its number in the text if that differs.
    fn step(&self, step: usize) -> String {
        match self.reading.first_number {
            Some(0) => format!("step {step} (numbered {})", step - 1),
            _ => format!("step {step}"),
        }
    }

    /// The message for a path with a bad step.
    fn wrong(&self, refusal: Option<Refusal>, checker: &Checker) -> String {
        let size = self.legal.size();
        let done = self.legal.steps();
        let steps = &self.reading.steps;
        let from = self.legal.positions().last().map(|square| size.spell(square));
        let place = match (from, steps[done]) {
            (Some(from), Some(to)) => format!(", from {from} to {}", size.spell(to)),
            (Some(from), None) => format!(", after {from}"),
            (None, _) => String::new(),
        };
        let fault = match (refusal, self.reading.first_number) {
            (Some(Refusal::NotALeap(_)), _) => {
                format!("that is not a {}'s move.", checker.vocabulary().piece)
            }
            (Some(Refusal::Visited(square)), _) => {
                let earlier = steps.iter().take_while(|&&step| step != Some(square)).count() + 1;
                format!("{} was already visited on step {earlier}.", size.name(square))
            }
            (Some(Refusal::GameOver), _) => "the game was already won.".into(),
            (Some(refusal), _) => refusal.sentence(&checker.vocabulary()),
            (None, Some(first)) => format!("no square has the number {}.", done + first),
            (None, None) => "its square is off the board.".into(),
        };
        format!(
            "Wrong at {} on {}{place}: {fault}{}",
            self.step(done + 1),
            self.board(),
            self.miscounts()
        )
    }

    /// A grid's numbers that are missing, repeated or too high.
    fn miscounts(&self) -> String {
        let Reading { first_number: Some(first), steps, strays, .. } = &self.reading else {
            return String::new();
        };
        let missing: BTreeSet<usize> = steps.iter().positions(Option::is_none).collect();
        let (repeated, high) = strays.iter().map(|stray| stray.0).partition(|&i| i < steps.len());
        let mut text = String::new();
        for (title, indices) in [("Missing", missing), ("Repeated", repeated), ("Too high", high)] {
            if !indices.is_empty() {
                text += &format!(" {title}: {}.", some_of(indices.iter().map(|i| i + first)));
            }
        }
        text
    }

    /// The message for a legal path that leaves squares out.
    fn unfinished(&self) -> String {
        let size = self.legal.size();
        let outlook = match self.is_completable() {
            Some(true) => "It can still be finished.",
            Some(false) => "It cannot be finished.",
            None => "Whether it can be finished is not known: the search is past its limits.",
        };
        let mut message = format!(
            "Unfinished: a legal path over {} of the {} squares of {}. {outlook}",
            grouped(self.legal.steps()),
            grouped(self.legal.playable()),
            self.board()
        );
        if let Diagnosis::LostAt { step: step @ 1.., ref reason } = self.diagnosis
            && let Some(square) = self.reading.steps[step - 1]
        {
            message += &format!(" It was lost at {}, {}", self.step(step), size.spell(square));
            message += &match reason {
                Reason::Exhausted => ".".into(),
                _ => format!(": {}.", reason.on(size)),
            };
        }
        message
    }

    fn is_completable(&self) -> Option<bool> {
        (self.diagnosis != Diagnosis::Unknown).then_some(self.diagnosis == Diagnosis::Winnable)
    }

    /// The squares that the text numbers beyond its legal part, with their steps.
    pub fn beyond(&self) -> Vec<(Position, usize)> {
        let later = (1..)
            .zip(&self.reading.steps)
            .skip(self.legal.steps())
            .filter_map(|(step, square)| Some(((*square)?, step)));
        later
            .chain(self.reading.strays.iter().map(|&(index, square)| (square, index + 1)))
            .collect()
    }

    /// The message, and the lines that it is about.
    pub fn verdict(&self) -> String {
        match self.lines {
            [first, last] if first == last => format!("{} (Line {first}.)", self.message),
            [first, last] => format!("{} (Lines {first} to {last}.)", self.message),
        }
    }

    pub fn json(&self) -> Json {
        let beyond = self.beyond().into_iter().map(|(square, _)| square);
        let elsewhere: HashSet<Position> = beyond.collect();
        let visited = self.legal.positions().filter(|square| !elsewhere.contains(square)).count()
            + elsewhere.len();
        Json {
            rows: self.legal.size().rows(),
            cols: self.legal.size().cols(),
            visited,
            legal: self.bad_step.is_none(),
            holes: self.legal.holes().len(),
            complete: self.is_complete(),
            closed: self.is_complete() && self.legal.is_closed(),
            symmetry: self.symmetries().into_iter().map(Symmetry::word).collect(),
            bad_step: self.bad_step,
            completable: self.is_completable(),
            lost_at: if let Diagnosis::LostAt { step: step @ 1.., .. } = self.diagnosis {
                Some(step)
            } else {
                None
            },
            score: self.score,
            lines: self.lines,
            message: format!("Read as {}. {}", self.reading.description, self.verdict()),
        }
    }
}

/// Lists the first few items, and counts the rest.
fn some_of(items: impl ExactSizeIterator<Item: Display>) -> String {
    const SHOWN: usize = 10;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).join(", ");
    if more > 0 { format!("{shown} and {} more", grouped(more)) } else { shown }
}

/// Says whether the tour's rows, columns and diagonals share a sum.
fn magic(tour: &Tour) -> String {
    let side = usize::from(tour.size().rows());
    let mut rows = vec![0; side];
    let mut cols = vec![0; tour.size().cols().into()];
    let mut diagonals = [0; 2];
    for (step, square) in (1u64..).zip(tour.positions()) {
        let row = usize::from(square.row);
        let col = usize::from(square.col);
        rows[row] += step;
        cols[col] += step;
        diagonals[0] += if row == col { step } else { 0 };
        diagonals[1] += if row + col + 1 == side { step } else { 0 };
    }
    let sum = rows[0];
    if !rows.iter().chain(&cols).all_equal() {
        "It is not semi-magic.".into()
    } else if diagonals == [sum; 2] {
        format!("It is magic, not just semi-magic: every row, column and diagonal sums to {sum}.")
    } else {
        format!("It is semi-magic: every row and column sums to {sum}.")
    }
}
