//! Finds the tours in a text, among logs, titles and source code. Where a passage can be read in
//! several ways, it checks each reading against the rules and picks the best.

use std::{io, mem};

use super::{
    checker::{Checker, Findings},
    doubt,
};
use crate::{
    game::{Position, SetupError},
    notation::{Passage, Reading, Setup},
    rules::Variant,
};

/// Says on what variant a reading is to be judged.
pub(crate) type VariantFor<'a> = &'a dyn Fn(&Reading) -> Result<Variant, SetupError>;

/// A tour as it was read, or why it could not be.
pub(crate) struct Found {
    /// Its first and last line.
    pub lines: [usize; 2],
    pub tour: Result<CheckedTour, Unreadable>,
}

/// Why no reading could be judged.
pub(crate) enum Unreadable {
    Text(String),
    Board(SetupError),
}

/// A reading, with what the rules make of it.
pub(crate) struct CheckedTour {
    pub reading: Reading,
    pub variant: Variant,
    pub findings: Findings,
    /// How many of its moves are leaps, wherever they are: a measure of how much sense it makes.
    pub(super) leaps: usize,
}

impl CheckedTour {
    pub fn is_tour(&self) -> bool {
        let legal = &self.findings.legal;
        legal.steps() == legal.playable()
            && legal.steps() == self.reading.steps.len()
            && self.reading.strays.is_empty()
    }

    pub(super) fn is_win(&self) -> bool {
        self.is_tour() || self.findings.early_win.is_some()
    }

    /// Whether at least half of its moves are leaps.
    fn makes_sense(&self) -> bool {
        2 * self.leaps + 1 >= self.reading.steps.len()
    }

    /// Ranks the readings of one text. The one with the highest merit is taken as the one meant.
    fn merit(&self) -> (bool, usize, usize, bool) {
        let legal = &self.findings.legal;
        (self.is_tour(), self.leaps, legal.steps(), self.reading.steps.len() == legal.playable())
    }
}

/// Gives the tours among some passages, one at a time.
pub(crate) struct Finder<I> {
    passages: I,
    pub checkers: Checkers,
    /// The tour after the last one given.
    ahead: Option<Found>,
    has_found: bool,
}

impl<I: Iterator<Item = io::Result<Passage>>> Finder<I> {
    pub fn new(passages: I) -> Self {
        Self { passages, checkers: Checkers::default(), ahead: None, has_found: false }
    }

    pub fn has_more(&self) -> bool {
        self.ahead.is_some()
    }

    /// The next tour. If a board is printed again after each step, only its last stage is given.
    pub fn next(&mut self, variant_for: VariantFor) -> io::Result<Option<Found>> {
        if !self.has_found {
            self.ahead = self.find(variant_for)?;
            self.has_found = true;
        }
        while let Some(found) = self.ahead.take() {
            self.ahead = self.find(variant_for)?;
            if let (Ok(one), Some(Found { tour: Ok(next), lines })) = (&found.tour, &self.ahead)
                && self
                    .checkers
                    .of(&one.variant)
                    .is_ok_and(|checker| doubt::are_parts(one, next, checker))
            {
                let fault = format!(
                    "the list that ends on line {} seems to go on at line {}: remove what stands between",
                    found.lines[1], lines[0]
                );
                let lines = [found.lines[0], lines[1]];
                self.ahead = self.find(variant_for)?;
                return Ok(Some(Found { lines, tour: Err(Unreadable::Text(fault)) }));
            }
            if !self.ahead.as_ref().is_some_and(|next| is_one_step_on(&found, next)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The next passage that is meant as a tour. If the text has none, its longest is judged.
    fn find(&mut self, variant_for: VariantFor) -> io::Result<Option<Found>> {
        let weight = |passage: &Passage| (passage.steps(), passage.fault.is_some());
        let mut longest = Passage::default();
        for passage in &mut self.passages {
            let passage = passage?;
            if passage.is_sure {
                return Ok(Some(self.checkers.sure_reading(passage, variant_for)));
            }
            if passage.steps() >= passage.least_steps {
                let found = self.checkers.best_reading(passage.clone(), variant_for);
                if let Ok(tour) = &found.tour
                    && tour.makes_sense()
                    && tour.reading.steps.len() >= passage.least_steps
                {
                    return Ok(Some(self.checkers.unless_in_doubt(found, &passage)));
                }
            }
            if weight(&passage) > weight(&longest) {
                longest = passage;
            }
        }
        let is_judged = !self.has_found && weight(&longest) > (0, false);
        Ok(is_judged.then(|| self.checkers.sure_reading(longest, variant_for)))
    }
}

fn is_one_step_on(stage: &Found, next: &Found) -> bool {
    let (Ok(CheckedTour { reading: stage, .. }), Ok(CheckedTour { reading: next, .. })) =
        (&stage.tour, &next.tour)
    else {
        return false;
    };
    stage.first_number.is_some()
        && (stage.size, &stage.holes) == (next.size, &next.holes)
        && next.steps.split_last().is_some_and(|(_, earlier)| *earlier == stage.steps)
}

/// The checkers of the last few boards, since a file of many tours asks for the same one again and
/// again.
#[derive(Default)]
pub(crate) struct Checkers(Vec<(Setup, Checker)>);

impl Checkers {
    pub(super) fn of(&mut self, variant: &Variant) -> Result<&mut Checker, SetupError> {
        let known = self.0.iter().position(|(setup, _)| *setup == variant.setup);
        if known.is_none() {
            self.0.truncate(3);
            self.0.insert(0, (variant.setup.clone(), Checker::new(variant)?));
        }
        Ok(&mut self.0[known.unwrap_or(0)].1)
    }

    /// Checks a reading against the rules of `variant`.
    pub fn check(
        &mut self,
        mut reading: Reading,
        variant: Variant,
    ) -> Result<CheckedTour, SetupError> {
        let checker = self.of(&variant)?;
        if reading.first_number.is_none()
            && let Some(named) = reading.steps.iter().copied().collect::<Option<Vec<_>>>()
            && let Some(whole) = checker.with_forced_steps(&named)
        {
            reading.steps = whole.into_iter().map(Some).collect();
        }
        let leaps = settle_repeats(&mut reading, checker.leaps());
        let path: Vec<Position> = reading.steps.iter().map_while(|&step| step).collect();
        let findings = checker.examine(&path);
        variant.check_for_failure()?;
        // A closed tour may name its first square again.
        if findings.legal.is_closed()
            && reading.steps[findings.legal.steps()..] == reading.steps[..1]
        {
            reading.steps.pop();
        }
        Ok(CheckedTour { reading, variant, findings, leaps })
    }

    /// The best reading, unless there are signs that it was not what was meant.
    fn sure_reading(&mut self, mut passage: Passage, variant_for: VariantFor) -> Found {
        let readings = mem::take(&mut passage.readings);
        let found = self.best_reading(Passage { readings, ..passage.clone() }, variant_for);
        self.unless_in_doubt(found, &passage)
    }

    fn unless_in_doubt(&mut self, mut found: Found, passage: &Passage) -> Found {
        if let Ok(tour) = &found.tour
            && !tour.is_win()
            && let Ok(checker) = self.of(&tour.variant)
            && let Some(misfit) = doubt::misfit(tour, passage, checker)
        {
            let [first, last] = found.lines;
            let lines = if first == last {
                format!("line {first} reads")
            } else {
                format!("lines {first} to {last} read")
            };
            found.tour = Err(Unreadable::Text(format!(
                "{lines} as {}, but {misfit}",
                tour.reading.description
            )));
        }
        found
    }

    /// The first reading that is a tour, or else the one that makes most sense.
    fn best_reading(&mut self, passage: Passage, variant_for: VariantFor) -> Found {
        let mut best = None::<CheckedTour>;
        let mut failure = None;
        for reading in passage.readings {
            let tour = match variant_for(&reading).and_then(|variant| self.check(reading, variant))
            {
                Ok(tour) => tour,
                Err(error) => {
                    failure.get_or_insert(error);
                    continue;
                }
            };
            match &mut best {
                Some(best) if best.merit() >= tour.merit() => {
                    if best.merit() == tour.merit() && is_shifted(&best.reading, &tour.reading) {
                        // Clears the base, so that the remark is added only once.
                        best.reading.base = None;
                        best.reading.description +=
                            " (it could also count from 1; --start settles that)";
                    }
                }
                _ => best = Some(tour),
            }
            if best.as_ref().is_some_and(CheckedTour::is_tour) {
                break;
            }
        }
        let [first, last] = passage.lines;
        let tour = match (best, failure, passage.fault) {
            // If the best reading makes no sense and the passage has a fault, reports the fault
            // instead.
            (Some(best), _, fault) if best.makes_sense() || fault.is_none() => Ok(best),
            (_, Some(error), _) => Err(Unreadable::Board(error)),
            (_, _, Some(fault)) => Err(Unreadable::Text(fault)),
            _ => Err(Unreadable::Text(format!(
                "the numbers on lines {first} to {last} are neither a grid of steps nor a list of \
                 squares: if they are one, give its board with --size"
            ))),
        };
        Found { lines: passage.lines, tour }
    }
}

/// Whether `other` is a list on the same board that counts from 1, where `one` counts from 0.
fn is_shifted(one: &Reading, other: &Reading) -> bool {
    (one.base, other.base) == (Some(0), Some(1))
        && one.size == other.size
        && one.steps != other.steps
}

/// Where two squares have the same number, keeps the one that fits its neighbours better. Gives how
/// many of the reading's moves are then leaps.
fn settle_repeats(reading: &mut Reading, is_leap: impl Fn(Position, Position) -> bool) -> usize {
    let joins = |from: Option<Position>, to: Option<Position>| {
        usize::from(from.zip(to).is_some_and(|(from, to)| is_leap(from, to)))
    };
    let steps = &mut reading.steps;
    for (index, stray) in &mut reading.strays {
        let Some(&Some(kept)) = steps.get(*index) else { continue };
        let before = index.checked_sub(1).and_then(|before| steps[before]);
        let after = steps.get(*index + 1).copied().flatten();
        let fit = |square| 2 * joins(before, Some(square)) + joins(Some(square), after);
        if fit(*stray) > fit(kept) {
            steps[*index] = Some(mem::replace(stray, kept));
        }
    }
    steps.windows(2).map(|pair| joins(pair[0], pair[1])).sum()
}
