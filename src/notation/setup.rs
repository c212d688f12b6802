//! The board options, as a plain value.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use bevy_ecs::prelude::*;

use crate::{
    engines::Symmetry,
    game::{Closure, Piece, Position, SetupError, Size},
};

/// The board options. The default is the classic game: a knight on a plain 8x8 board.
///
/// As a resource it says what was asked for. A rule changes the board itself, not this.
///
/// ```
/// # use knights_tour::{Closure, Position, Setup, Size};
/// let mut setup = Setup::new(Size::new(5, 5)?);
/// setup.holes.insert(Position::new(4, 0));
/// setup.closure = Some(Closure::Closed);
/// # Ok::<(), knights_tour::SetupError>(())
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The rows and columns.
    pub size: Size,
    /// The leaper.
    pub piece: Piece,
    /// Squares that are no part of the tour.
    pub holes: BTreeSet<Position>,
    /// Squares that must be reached on a given step.
    pub clues: BTreeMap<Position, u32>,
    /// Which edges are joined.
    pub wrap: Option<Wrap>,
    /// Where the tour must start.
    pub start: Option<Position>,
    /// Where the tour must end.
    pub end: Option<Position>,
    /// Whether the tour must be closed, or open.
    pub closure: Option<Closure>,
    /// What must leave the tour's diagram unchanged.
    pub symmetry: Option<Symmetry>,
    /// A level's `par` or `reach`.
    pub(crate) target: Option<Target>,
}

/// What a level asks of a path besides its end. The resource is there while that is enforced.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A win needs this score, or a better one.
    Par(i64),
    /// A path of this many moves or more wins, once no move is left.
    Reach(usize),
}

impl Target {
    /// The first word of each target's line.
    pub const KEYS: [&str; 2] = ["par", "reach"];

    /// Reads a line whose first word is one of the [`KEYS`](Self::KEYS).
    pub fn read(key: &str, value: &str) -> Result<Self, &'static str> {
        match key {
            "par" => value.parse().map(Self::par).or(Err("par takes a whole number")),
            _ => value.parse().map(Self::Reach).or(Err("reach takes a number of moves")),
        }
    }

    /// A par that can be negated.
    pub fn par(points: i64) -> Self {
        Self::Par(points.max(-i64::MAX))
    }

    /// The clause that says that no path makes it.
    pub fn out_of_reach(self) -> String {
        match self {
            Self::Par(par) => format!("par {par} is out of reach"),
            Self::Reach(moves) => format!("the goal of {moves} is out of reach"),
        }
    }

    /// Its number, which a pack's record has hashed.
    pub fn number(self) -> i64 {
        match self {
            Self::Par(points) => points,
            Self::Reach(moves) => moves as i64,
        }
    }
}

/// Writes its line, such as `par 8`.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Par(points) => write!(f, "par {points}"),
            Self::Reach(moves) => write!(f, "reach {moves}"),
        }
    }
}

impl Setup {
    /// A knight on a plain board of this size.
    pub fn new(size: Size) -> Self {
        Self { size, ..Self::default() }
    }

    /// Fails if an option names a square off the board.
    pub(crate) fn check_bounds(&self) -> Result<(), SetupError> {
        let holes = self.holes.iter().map(|at| ("hole", at));
        let clues = self.clues.keys().map(|at| ("clue", at));
        let start = self.start.iter().map(|at| ("start", at));
        let end = self.end.iter().map(|at| ("end", at));
        let mut named = holes.chain(clues).chain(start).chain(end);
        match named.find(|(_, at)| !self.size.contains(**at)) {
            Some((what, at)) => {
                Err(SetupError::new(format!("the {what} at {at} is off the {} board", self.size)))
            }
            None => Ok(()),
        }
    }
}

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The left and right edges.
    Cylinder,
    /// Left and right, and top and bottom.
    Torus,
}

impl Wrap {
    pub(crate) const ALL: [Self; 2] = [Self::Cylinder, Self::Torus];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|wrap| wrap.word() == word)
    }
}

impl Closure {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Open => "open",
        }
    }

    /// The word with its meaning, since some course handouts swap the two.
    pub(crate) fn spelled_out(self) -> &'static str {
        match self {
            Self::Closed => "closed (it ends one move from its start)",
            Self::Open => "open (it does not end one move from its start)",
        }
    }
}
