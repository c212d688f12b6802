//! `puzzle`: prints a puzzle.

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::{
    Failure,
    failure::note,
    output::{self, Writer},
    solve::first_marks,
};
use crate::{
    board::{Piece, Size},
    engines::Monitor,
    notation::{Day, SvgMarks, write_svg},
    puzzle::{Level, PuzzleSpec},
    rules::Rulebook,
    solver::Solver,
};

#[derive(Args, Debug)]
#[command(after_help = "The puzzle goes to standard output, and its ID, for `play --puzzle`, to standard error.

Examples:
  knights-tour puzzle --size 6 --level easy --seed 1
  knights-tour puzzle --daily --format svg")]
pub(super) struct PuzzleArgs {
    /// N or ROWSxCOLS, up to 10 [default: 8]
    #[arg(long, allow_negative_numbers = true)]
    size: Option<Size>,
    /// knight, king, wazir, or any other piece [default: knight]
    #[arg(long)]
    piece: Option<Piece>,
    /// What it takes to solve [default: medium]
    #[arg(long, value_parser = PossibleValuesParser::new(Level::ALL.map(Level::word)).try_map(level))]
    level: Option<Level>,
    /// The same seed gives the same puzzle [default: a random one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Take the seed and the level from today's date, in UTC
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// A board file, or a picture to print
    #[arg(long, value_enum, default_value_t = Format::Grid)]
    format: Format,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Format {
    Grid,
    Svg,
}

fn level(word: String) -> Result<Level, &'static str> {
    Level::ALL.into_iter().find(|level| level.word() == word).ok_or("unknown")
}

impl PuzzleArgs {
    pub fn run(&self, rulebook: &Rulebook, monitor: Monitor) -> Result<(), Failure> {
        rulebook.admit_puzzles().map_err(Failure::Error)?;
        let daily = Day::today().puzzle();
        let spec = PuzzleSpec {
            size: self.size.unwrap_or(daily.size),
            piece: self.piece.unwrap_or_default(),
            level: self.level.unwrap_or(if self.daily { daily.level } else { Level::Medium }),
            seed: if self.daily { daily.seed } else { self.seed.unwrap_or_else(rand::random) },
        };
        let puzzle = spec.make(monitor)?;
        match self.format {
            Format::Grid => output::print(&puzzle.to_string())?,
            Format::Svg => {
                let variant = puzzle.variant();
                let numbers: Vec<_> = variant.setup.clues.iter().map(|(&at, &step)| (at, step as usize)).collect();
                let marks = SvgMarks { rules: &first_marks(&variant), numbers: &numbers, bad_step: None };
                write_svg(&Solver::untoured(&variant)?, &marks, &mut Writer::stdout())?;
            }
        }
        note(&puzzle.id());
        Ok(())
    }
}
