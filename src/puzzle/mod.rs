//! Puzzles: boards whose clues exactly one tour fits.

mod daily;
pub(crate) mod grading;
mod id;
mod making;

use std::{fmt, str::FromStr};

use crate::{
    board::{Piece, Setup, Size},
    engines::{Monitor, deduction::Technique},
    notation::write_board_file,
    rules::Variant,
};

pub(crate) use grading::{Grade, blank_sheet};

/// What it takes to solve a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Each entry follows from a look at one square and its neighbours.
    Easy,
    /// It needs moves to be counted between the numbers, but no trial.
    Medium,
    /// It needs short trials, and no clue is spare.
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The level of a puzzle whose hardest deduction is of this kind.
    pub(crate) fn of(hardest: Technique) -> Self {
        match hardest {
            Technique::OnlySquare | Technique::TwoWays => Self::Easy,
            Technique::Trial => Self::Hard,
            _ => Self::Medium,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// Why there is no puzzle. It displays as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is longer than 10.
    #[error("a board of {0} is past the limit of 10x10 for a puzzle")]
    TooBig(Size),
    /// The board has no tour, for this reason.
    #[error("no tour exists, and so no puzzle: {0}")]
    NoTour(String),
    /// None turned up, as happens on the smallest boards.
    #[error("no {level} puzzle of {0} turned up; try a larger board", level = .1.word())]
    NotFound(Size, Level),
    /// The text is not an ID, for this reason.
    #[error("this is not a puzzle's ID: {0}")]
    BadId(String),
}

/// A board, perhaps with holes, whose clues exactly one tour fits.
///
/// It displays as a board file, and parses from its [`id`](Self::id).
///
/// ```
/// use knights_tour::{Level, Puzzle, Solver};
///
/// let puzzle = Puzzle::generate("6".parse()?, Level::Hard, 1)?;
/// assert_eq!(Solver::new().tours(&puzzle.variant())?.count(), 1);
/// assert_eq!(puzzle.id().parse::<Puzzle>()?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    setup: Setup,
}

impl Puzzle {
    pub(crate) const LONGEST_SIDE: u16 = 10;

    /// Makes a puzzle for the knight. Within a release, the same arguments give the same one on every machine.
    pub fn generate(size: Size, level: Level, seed: u64) -> Result<Self, PuzzleError> {
        PuzzleSpec { size, piece: Piece::KNIGHT, level, seed }.make(Monitor::default())
    }

    /// The puzzle that a game is played on, if an ID can hold all of it.
    pub(crate) fn of(variant: &Variant) -> Option<Self> {
        let mut setup = variant.setup.clone();
        setup.clues.extend(setup.start.take().map(|start| (start, 1)));
        let is_bare = (setup.wrap, setup.end, setup.closure, setup.symmetry) == (None, None, None, None)
            && variant.rules.is_empty();
        let puzzle = (is_bare && setup.size.longest_side() <= Self::LONGEST_SIDE).then_some(Self { setup })?;
        puzzle.id().parse().ok().filter(|parsed| *parsed == puzzle)
    }

    /// A short text that holds the whole puzzle, and opens it in every later release.
    pub fn id(&self) -> String {
        id::encode(&self.setup)
    }

    /// The board with its clues, to play or to solve.
    pub fn variant(&self) -> Variant {
        Variant::new(self.setup.clone())
    }
}

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(id: &str) -> Result<Self, PuzzleError> {
        id::decode(id).map(|setup| Self { setup }).map_err(PuzzleError::BadId)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_board_file(&self.setup))
    }
}

/// All that decides which puzzle is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PuzzleSpec {
    pub size: Size,
    pub piece: Piece,
    pub level: Level,
    pub seed: u64,
}

impl PuzzleSpec {
    /// Makes the puzzle, unless `monitor` cancels that.
    pub fn make(self, monitor: Monitor) -> Result<Puzzle, PuzzleError> {
        making::make(self, monitor).map(|setup| Puzzle { setup })
    }
}
