//! The puzzle that everyone gets on one day.

use time::Weekday;

use super::{Level, PuzzleSpec};
use crate::{
    board::{Piece, Size},
    notation::Day,
};

impl Day {
    /// The puzzles grow harder through the week.
    pub(crate) fn level(self) -> Level {
        match self.0.weekday() {
            Weekday::Monday | Weekday::Tuesday => Level::Easy,
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Level::Medium,
            Weekday::Saturday | Weekday::Sunday => Level::Hard,
        }
    }

    /// Its seed is the date, as YYYYMMDD.
    pub(crate) fn puzzle(self) -> PuzzleSpec {
        let (year, month, day) = self.0.to_calendar_date();
        let seed = u64::from(year.unsigned_abs()) * 10_000 + u64::from(u8::from(month)) * 100 + u64::from(day);
        PuzzleSpec { size: Size::default(), piece: Piece::KNIGHT, level: self.level(), seed }
    }
}
