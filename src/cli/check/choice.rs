//! Puts a text to the reader, on the board that the options or the text itself describe.

use super::report::Report;
use crate::{
    board::{Setup, SetupError, Size},
    cli::{
        Failure,
        board_options::{Board, BoardOptions},
    },
    coach::{Candidate, Reader, Unreadable},
    notation::{Hints, Reading, Save, parse_squares},
    rules::{Path, Rulebook, Variant},
    storage::SavedGame,
};

pub(super) struct Chooser<'a> {
    rulebook: &'a Rulebook,
    options: &'a BoardOptions,
    /// The board, if the options give its size.
    board: Option<Board>,
    hints: Hints,
    reader: Reader,
}

impl<'a> Chooser<'a> {
    pub fn new(rulebook: &'a Rulebook, options: &'a BoardOptions) -> Result<Self, Failure> {
        let board = (options.size.is_some() || options.board.is_some() || options.journey.is_some())
            .then(|| options.resolve(rulebook))
            .transpose()?;
        // The size is not known yet, but the holes can be counted on any board that has them.
        let roomy = Size::new(256, 256)?;
        let holes = options.holes.iter().map(|text| parse_squares(text, roomy).map_or(0, |holes| holes.len())).sum();
        let hints = Hints { size: board.as_ref().map(|board| board.variant.setup.size), holes };
        Ok(Self { rulebook, options, board, hints, reader: Reader::default() })
    }

    /// The verdict on the first reading that is a tour, or else on the one that makes most sense.
    pub fn report(&mut self, text: &str) -> Result<Report, Failure> {
        let best = if Save::is_save(text) { self.saved_game(text)? } else { self.best_reading(text)? };
        let checker = self.reader.checker(&best.variant)?;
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
        Ok(self.reader.weigh(reading, variant)?)
    }

    fn best_reading(&mut self, text: &str) -> Result<Candidate, Failure> {
        let may_infer_holes =
            self.options.holes.is_empty() && self.options.board.is_none() && self.options.journey.is_none();
        let variant_for = |reading: &Reading| {
            let mut variant = match &self.board {
                Some(board) => board.variant.clone(),
                None => self.options.apply_to(Setup::new(reading.size), self.rulebook)?,
            };
            if may_infer_holes {
                variant.setup.holes.clone_from(&reading.holes);
            }
            Ok(variant)
        };
        let mut best = match self.reader.best_reading(text, self.hints, &variant_for) {
            Ok(best) => best,
            Err(Unreadable::Text(fault)) => return Err(Failure::Error(fault)),
            Err(Unreadable::Board(error)) => return Err(self.blame(error)),
        };
        if !best.reading.holes.is_empty() && may_infer_holes {
            best.reading.description += " (if its holes are only unvisited squares, give --holes none)";
        }
        Ok(best)
    }

    fn blame(&self, error: SetupError) -> Failure {
        match &self.board {
            Some(board) => board.blame(error),
            None => error.into(),
        }
    }
}
