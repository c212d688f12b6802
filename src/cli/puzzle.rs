//! `puzzle`: prints a puzzle.

use clap::{
    Args, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::{
    Failure,
    failure::note,
    output::{self, Writer},
};
use crate::{
    engines::Monitor,
    features::{
        host::Host,
        puzzles::{Difficulty, Puzzle, PuzzleError, PuzzleSpec},
        status::how_it_moves,
    },
    game::{Piece, Size},
    notation::{Daily, Day, SvgMarks, write_svg},
    rules::Rule,
    solver::Solver,
};

#[derive(Args, Debug)]
#[command(
    after_help = "The puzzle goes to standard output, and its ID, for `play --puzzle`, to standard error. Under a rule it is a level file, for `--board`.

Examples:
  knights-tour puzzle --size 6 --level easy --seed 1
  knights-tour puzzle --size 6 --rule zip --rule walls
  knights-tour puzzle --daily --format svg"
)]
pub(super) struct PuzzleArgs {
    /// N or ROWSxCOLS, up to 10 [default: 8]
    #[arg(long, allow_negative_numbers = true)]
    size: Option<Size>,
    /// knight, king, wazir, or any other piece [default: knight]
    #[arg(long)]
    piece: Option<Piece>,
    /// What it takes to solve [default: medium, or easy where there is no room for that]
    #[arg(long, value_parser = PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::word)).try_map(|word| Difficulty::from_word(&word).ok_or("unknown")))]
    level: Option<Difficulty>,
    /// The same seed gives the same puzzle [default: a random one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Add a rule; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]")]
    rule: Vec<String>,
    /// Today's daily, or that day's
    #[arg(long, value_name = "DATE", conflicts_with_all = ["seed", "rule"])]
    daily: Option<Option<Day>>,
    /// Today's quick daily, or that day's
    #[arg(long, value_name = "DATE", conflicts_with_all = ["size", "piece", "level", "seed", "rule", "daily"])]
    quick: Option<Option<Day>>,
    /// A board file, or a picture to print
    #[arg(long, value_enum, default_value_t = Format::Grid)]
    format: Format,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Format {
    Grid,
    Svg,
}

impl PuzzleArgs {
    pub fn run(&self, host: &Host, monitor: Monitor) -> Result<(), Failure> {
        let rulebook = &host.rulebook;
        let daily = self.daily.map(|day| day.unwrap_or_else(Day::today));
        if daily.is_some() || self.quick.is_some() {
            host.admit_dailies()?;
        }
        let spec = PuzzleSpec {
            size: self.size.unwrap_or_default(),
            piece: self.piece.unwrap_or_default(),
            level: self.level.or(daily.map(Day::difficulty)).unwrap_or(Difficulty::Medium),
            seed: self.seed.or(daily.map(Day::seed)).unwrap_or_else(rand::random),
        };
        let is_as_set = (self.size, self.piece, self.level) == (None, None, None);
        let quick = self.quick.map(|day| Daily::Quick(day.unwrap_or_else(Day::today)).variant());
        let variant = match (quick, daily) {
            (Some(variant), _) => variant,
            (_, Some(day)) if is_as_set => Daily::Full(day).variant(),
            _ => {
                let rules =
                    [rulebook.installed.clone(), rulebook.find_options(&self.rule)?].concat();
                match spec.make_under(&rules, monitor.clone()) {
                    Err(PuzzleError::NotFound(..)) if self.level.is_none() => {
                        let easy = PuzzleSpec { level: Difficulty::Easy, ..spec };
                        let puzzle = easy.make_under(&rules, monitor)?;
                        note("This board has room for only an easy puzzle.");
                        puzzle
                    }
                    made => made?,
                }
            }
        };
        let plain = Puzzle::of(&variant);
        match self.format {
            Format::Grid if let Some(plain) = &plain => output::print(&plain.to_string())?,
            Format::Grid => output::print(&variant.level_file_for(rulebook))?,
            Format::Svg => {
                let numbers: Vec<_> =
                    variant.setup.clues.iter().map(|(&at, &step)| (at, step as usize)).collect();
                let piece = Some(variant.setup.piece)
                    .filter(|&piece| piece != Piece::KNIGHT)
                    .map(how_it_moves);
                let demands = Vec::from_iter(
                    piece.into_iter().chain(variant.rules.iter().map(Rule::summary)),
                );
                let marks = SvgMarks {
                    rules: &variant.first_marks(),
                    demands: &demands,
                    numbers: &numbers,
                    bad_step: None,
                };
                write_svg(&Solver::untoured(&variant)?, &marks, &mut Writer::stdout())?;
            }
        }
        note(&variant.id());
        Ok(())
    }
}
