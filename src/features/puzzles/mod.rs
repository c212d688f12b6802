//! Puzzles: boards whose clues exactly one tour fits.

mod clued_tour;
mod difficulty;
mod error;
pub(crate) mod filling;
pub(crate) mod grading;
mod making;

mod ruled;
mod ruled_tour;
mod taste;
mod thinning;

use std::{fmt, str::FromStr};

use crate::{
    engines::Monitor,
    features::levels::puzzle_id,
    game::{Piece, SetupError, Size},
    notation::{BoardMarks, Setup, write_board_file},
    rules::{Rule, Variant},
};

pub use difficulty::Difficulty;
pub use error::PuzzleError;
pub(crate) use grading::{Grade, grade};
pub(crate) use making::PuzzleSpec;

pub(crate) use ruled::is_about_tours;

pub(crate) use thinning::thin;

/// A board, perhaps with holes, whose clues exactly one tour fits.
///
/// It displays as a board file, and parses from its [`id`](Self::id).
///
/// ```
/// use knights_tour::{Difficulty, Puzzle, Solver};
///
/// let puzzle = Puzzle::generate("6".parse()?, Difficulty::Hard, 1)?;
/// assert_eq!(Solver::new().tours(&puzzle.variant())?.count(), 1);
/// assert_eq!(puzzle.id().parse::<Puzzle>()?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    setup: Setup,
}

impl Puzzle {
    /// Makes a puzzle for the knight. Within a release, the same arguments give the same one on
    /// every machine.
    pub fn generate(size: Size, level: Difficulty, seed: u64) -> Result<Self, PuzzleError> {
        PuzzleSpec { size, piece: Piece::KNIGHT, level, seed }.make(Monitor::default())
    }

    /// The puzzle that a game is played on, if an ID can hold all of it.
    pub(crate) fn of(variant: &Variant) -> Option<Self> {
        puzzle_id::setup_of(variant).map(|setup| Self { setup })
    }

    /// A short text that holds the whole puzzle, and opens it in every later release.
    pub fn id(&self) -> String {
        puzzle_id::encode(&self.setup)
    }

    /// The board with its clues, to play or to solve.
    pub fn variant(&self) -> Variant {
        Variant::new(self.setup.clone())
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(id: &str) -> Result<Self, PuzzleError> {
        puzzle_id::decode(id).map(|setup| Self { setup }).map_err(PuzzleError::BadId)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_board_file(&self.setup, &BoardMarks::default(), true))
    }
}

impl Variant {
    /// Makes a puzzle of this size, for this piece and under these rules. A rule that has no value
    /// places itself. It fails if any other board option is set.
    ///
    /// ```
    /// use knights_tour::prelude::*;
    ///
    /// let zip = Variant::new(Setup::new("4".parse()?)).with_rule(Rule::shipped("zip")?);
    /// let puzzle = zip.puzzle(Difficulty::Easy, 1)?;
    /// assert_eq!(Solver::new().tours(&puzzle)?.count(), 1);
    /// println!("{}", puzzle.level_file());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzle(&self, level: Difficulty, seed: u64) -> Result<Self, PuzzleError> {
        let Setup { size, piece, .. } = self.setup;
        if self.setup != (Setup { piece, ..Setup::new(size) }) {
            let cause = "a puzzle is made on a plain board, with only a size, a piece and rules";
            return Err(SetupError::new(cause).into());
        }
        PuzzleSpec { size, piece, level, seed }.make_under(&self.rules, Monitor::default())
    }
}

impl PuzzleSpec {
    /// Makes the puzzle, unless `monitor` cancels that.
    pub fn make(self, monitor: Monitor) -> Result<Puzzle, PuzzleError> {
        making::make(self, monitor).map(|setup| Puzzle { setup })
    }

    /// Makes the puzzle under `rules`, unless `monitor` cancels that.
    pub fn make_under(self, rules: &[Rule], monitor: Monitor) -> Result<Variant, PuzzleError> {
        if rules.is_empty() {
            Ok(self.make(monitor)?.variant())
        } else {
            ruled::make(self, rules, monitor)
        }
    }
}
