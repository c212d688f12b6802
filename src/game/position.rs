//! Plain values: where a square is, how big a board is, and what its squares are called.

use std::fmt;

use bevy_ecs::prelude::*;

/// Where a square is: row and column from 0, with row 0 on top. Positions sort in reading order.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(immutable)]
pub struct Position {
    /// The row, from 0 at the top.
    pub row: u16,
    /// The column, from 0 at the left.
    pub col: u16,
}

impl Position {
    /// The square in `row` and `col`.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The position `rows` down and `cols` right of this one, unless a coordinate leaves its range.
    /// It may be off the board.
    pub fn offset(self, rows: i32, cols: i32) -> Option<Self> {
        let row = u16::try_from(i32::from(self.row) + rows).ok()?;
        let col = u16::try_from(i32::from(self.col) + cols).ok()?;
        Some(Self { row, col })
    }
}

/// Writes `row column`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

/// A board's rows and columns, each from 1 to 10,000. The default is 8x8.
///
/// ```
/// # use knights_tour::{Position, Size};
/// let size: Size = "5x6".parse()?;
/// assert_eq!(size.name(Position::new(4, 0)), "a1");
/// assert_eq!(size.parse_square("a1")?, Position::new(4, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    pub(crate) const LONGEST_SIDE: u16 = 10_000;
    /// The longest side of a board that is built from entities.
    pub(crate) const LONGEST_LINKED_SIDE: u16 = 256;
    /// The longest side of a board that is played, or watched.
    pub(crate) const LONGEST_PLAYED_SIDE: u16 = 26;
    pub(crate) const LARGEST_PLAYED: Self = Self { rows: 26, cols: 26 };

    /// A board of `rows` by `cols`.
    pub fn new(rows: u16, cols: u16) -> Result<Self, SetupError> {
        let allowed = 1..=Self::LONGEST_SIDE;
        if allowed.contains(&rows) && allowed.contains(&cols) {
            Ok(Self { rows, cols })
        } else {
            Err(SetupError::new("a board has 1 to 10,000 squares a side"))
        }
    }

    /// How many rows there are.
    pub const fn rows(self) -> u16 {
        self.rows
    }

    /// How many columns there are.
    pub const fn cols(self) -> u16 {
        self.cols
    }

    /// Rows times columns, holes included.
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether `position` is on the board.
    pub const fn contains(self, position: Position) -> bool {
        position.row < self.rows && position.col < self.cols
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Position { row, col }))
    }

    /// The chess name of `position`, with `a1` at the bottom left. A position off the board has
    /// none, and is given as `row column`.
    pub fn name(self, position: Position) -> String {
        if self.contains(position) {
            format!("{}{}", column_letters(position.col), self.rows - position.row)
        } else {
            position.to_string()
        }
    }

    /// Both spellings, `b6 (2 1)`, for a reader who may think in either.
    pub(crate) fn spell(self, position: Position) -> String {
        if self.contains(position) {
            format!("{} ({position})", self.name(position))
        } else {
            position.to_string()
        }
    }

    /// The range of the squares, in both spellings.
    pub(crate) fn extent(self) -> String {
        let last_row = self.rows - 1;
        let last_col = self.cols - 1;
        format!(
            "rows are 0 to {last_row} and columns 0 to {last_col} (a1 to {})",
            self.far_corner()
        )
    }

    pub(crate) fn far_corner(self) -> String {
        self.name(Position::new(0, self.cols - 1))
    }

    /// Whether `position` is a dark square. As in chess, a1 is one.
    pub(crate) fn is_dark(self, position: Position) -> bool {
        (self.rows - position.row + position.col) % 2 == 1
    }

    /// The place of `position` in reading order.
    pub(crate) const fn index(self, position: Position) -> usize {
        position.row as usize * self.cols as usize + position.col as usize
    }

    pub(crate) fn longest_side(self) -> u16 {
        self.rows.max(self.cols)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { rows: 8, cols: 8 }
    }
}

/// Writes `ROWSxCOLS`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// A column's letters: `a` to `z`, then `aa`.
pub(crate) fn column_letters(col: u16) -> String {
    let mut name = if col < 26 { String::new() } else { column_letters(col / 26 - 1) };
    name.push(char::from(b'a' + (col % 26) as u8));
    name
}

/// Why a board cannot be built. It displays as a sentence that names the cause.
///
/// In an `App` of your own, it is a resource after the first frame if the game could not start.
#[derive(Resource, Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct SetupError {
    cause: String,
    square: Option<Position>,
}

impl SetupError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), square: None }
    }

    pub(crate) fn at(square: Position, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), square: Some(square) }
    }

    /// The square at fault, if it is one square.
    pub fn square(&self) -> Option<Position> {
        self.square
    }
}

impl From<SetupError> for String {
    fn from(error: SetupError) -> Self {
        error.cause
    }
}
