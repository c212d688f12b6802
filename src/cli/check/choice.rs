//! Picks the reading of a text that was meant, by putting each to the rules.

use super::report::Report;
use crate::{
    board::{Position, Setup, Size},
    cli::{
        Failure,
        board_options::{Board, BoardOptions},
    },
    coach::{Checker, Findings},
    notation::{Hints, Reading, Save, parse_squares, read_tour},
    rules::{Path, Rulebook, Variant},
    storage::SavedGame,
};

pub(super) struct Chooser<'a> {
    rulebook: &'a Rulebook,
    options: &'a BoardOptions,
    /// The board, if the options give its size.
    board: Option<Board>,
    hints: Hints,
    /// The last few boards, since a file of many tours asks for the same one again and again.
    checkers: Vec<(Variant, Checker)>,
}

struct Candidate {
    reading: Reading,
    variant: Variant,
    findings: Findings,
    /// How many of its moves are leaps, wherever they are: a measure of how much sense it makes.
    leaps: usize,
}

impl Candidate {
    fn is_tour(&self) -> bool {
        let legal = &self.findings.legal;
        legal.steps() == legal.playable() && legal.steps() == self.reading.steps.len() && self.reading.strays.is_empty()
    }

    fn merit(&self) -> (bool, usize, usize, bool) {
        let legal = &self.findings.legal;
        (self.is_tour(), self.leaps, legal.steps(), self.reading.steps.len() == legal.playable())
    }
}

impl<'a> Chooser<'a> {
    pub fn new(rulebook: &'a Rulebook, options: &'a BoardOptions) -> Result<Self, Failure> {
        let board =
            (options.size.is_some() || options.board.is_some()).then(|| options.resolve(rulebook)).transpose()?;
        // The size is not known yet, but the holes can be counted on any board that has them.
        let roomy = Size::new(256, 256)?;
        let holes = options.holes.iter().map(|text| parse_squares(text, roomy).map_or(0, |holes| holes.len())).sum();
        let hints = Hints { size: board.as_ref().map(|board| board.variant.setup.size), holes };
        Ok(Self { rulebook, options, board, hints, checkers: Vec::new() })
    }

    /// The verdict on the first reading that is a tour, or else on the one that makes most sense.
    pub fn report(&mut self, text: &str) -> Result<Report, Failure> {
        let best = if Save::is_save(text) { self.saved_game(text)? } else { self.best_reading(text)? };
        let checker = self.checker(&best.variant)?;
        Ok(Report::new(best.reading, best.findings, checker))
    }

    fn saved_game(&mut self, text: &str) -> Result<Candidate, Failure> {
        let refused = |fault| Failure::Error(format!("cannot load the saved game: {fault}"));
        let saved = SavedGame::parse(text, &self.rulebook.known).map_err(|error| refused(error.to_string()))?;
        let app = saved.replay().map_err(refused)?;
        let steps = app.world().resource::<Path>().iter().map(|square| Some(square.position)).collect();
        let setup = saved.variant().setup.clone();
        if self.hints.size.is_some_and(|size| size != setup.size) {
            return Err(refused(format!("it is {}, which is not the size that the options give", setup.size)));
        }
        let reading = Reading::new(format!("a saved game on {}", setup.size), setup.size, steps);
        let options = Variant { origin: saved.variant().origin, ..self.options.apply_to(setup, self.rulebook)? };
        let variant = saved.variant().rules.iter().cloned().fold(options, Variant::with_rule);
        self.weigh(reading, variant)
    }

    fn best_reading(&mut self, text: &str) -> Result<Candidate, Failure> {
        let (mut best, mut failure, mut is_tied) = (None::<Candidate>, None, false);
        let read = read_tour(text, self.hints, |reading| {
            match self.variant_for(&reading).and_then(|variant| self.weigh(reading, variant)) {
                Ok(candidate) if best.as_ref().is_none_or(|best| candidate.merit() > best.merit()) => {
                    (best, is_tied) = (Some(candidate), false)
                }
                Ok(candidate) => is_tied |= best.as_ref().is_some_and(|best| is_shifted(best, &candidate)),
                Err(error) => drop(failure.get_or_insert(error)),
            }
            best.as_ref().is_some_and(Candidate::is_tour)
        });
        if let Some(obstacle) = read.map_err(Failure::Error)?
            && best.as_ref().is_none_or(|best| 2 * (best.leaps + 1) < best.reading.steps.len())
        {
            return Err(Failure::Error(obstacle));
        }
        let mut best =
            best.ok_or_else(|| failure.unwrap_or_else(|| Failure::Error("no tour was found in the input".into())))?;
        if is_tied {
            best.reading.description += " (it could also count from 1; --start settles that)";
        }
        if !best.reading.holes.is_empty() && self.may_infer_holes() {
            best.reading.description += " (if its holes are only unvisited squares, give --holes none)";
        }
        Ok(best)
    }

    fn may_infer_holes(&self) -> bool {
        self.options.holes.is_empty() && self.options.board.is_none()
    }

    fn variant_for(&self, reading: &Reading) -> Result<Variant, Failure> {
        let mut variant = match &self.board {
            Some(board) => board.variant.clone(),
            None => self.options.apply_to(Setup::new(reading.size), self.rulebook)?,
        };
        if self.may_infer_holes() {
            variant.setup.holes.clone_from(&reading.holes);
        }
        Ok(variant)
    }

    fn checker(&mut self, variant: &Variant) -> Result<&mut Checker, Failure> {
        let is_same = |(known, _): &(Variant, Checker)| known.setup == variant.setup;
        if !self.checkers.iter().any(is_same) {
            let checker = Checker::new(variant).map_err(|error| match &self.board {
                Some(board) => board.blame(error),
                None => error.into(),
            })?;
            self.checkers.truncate(3);
            self.checkers.insert(0, (variant.clone(), checker));
        }
        let index = self.checkers.iter().position(is_same).unwrap_or(0);
        Ok(&mut self.checkers[index].1)
    }

    fn weigh(&mut self, mut reading: Reading, variant: Variant) -> Result<Candidate, Failure> {
        let checker = self.checker(&variant)?;
        let leaps = settle_repeats(&mut reading, checker.leaps());
        let path: Vec<Position> = reading.steps.iter().map_while(|&step| step).collect();
        let findings = checker.examine(&path);
        // A closed tour may name its first square again.
        if findings.legal.is_closed() && reading.steps[findings.legal.steps()..] == reading.steps[..1] {
            reading.steps.pop();
        }
        Ok(Candidate { reading, variant, findings, leaps })
    }
}

/// Whether `other` is the same list counted from 1, and makes as much sense.
fn is_shifted(best: &Candidate, other: &Candidate) -> bool {
    other.merit() == best.merit()
        && other.reading.description == best.reading.description.replace("from 0", "from 1")
        && other.reading.steps != best.reading.steps
}

/// Of two squares with one number, keeps the one that fits its neighbours. Gives the count of leaps.
fn settle_repeats(reading: &mut Reading, is_leap: impl Fn(Position, Position) -> bool) -> usize {
    let joins = |from: Option<Position>, to: Option<Position>| {
        usize::from(from.zip(to).is_some_and(|(from, to)| is_leap(from, to)))
    };
    let steps = &mut reading.steps;
    for (index, stray) in &mut reading.strays {
        let Some(&Some(kept)) = steps.get(*index) else { continue };
        let (before, after) =
            (index.checked_sub(1).and_then(|before| steps[before]), steps.get(*index + 1).copied().flatten());
        let fit = |square| 2 * joins(before, Some(square)) + joins(Some(square), after);
        if fit(*stray) > fit(kept) {
            steps[*index] = Some(std::mem::replace(stray, kept));
        }
    }
    steps.windows(2).map(|pair| joins(pair[0], pair[1])).sum()
}
