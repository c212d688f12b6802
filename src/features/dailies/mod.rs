//! The puzzles that everyone gets on one day. They are made ahead, by `make.py`, so that the solver
//! and the puzzle maker are free to change.

use std::ops::RangeInclusive;

use time::{Date, Weekday, macros::date};

use crate::{
    features::puzzles::Difficulty,
    notation::{Daily, Day},
    rules::{Rulebook, Variant},
};

/// A line for each day of some whole weeks, with four fields between tabs: the date, the daily's
/// ID, and the quick daily's name and ID.
const TABLE: &str = include_str!("table.tsv");

/// The days on which every release has the same puzzles. The table begins with them.
const IN_EVERY_RELEASE: RangeInclusive<Date> = date!(2026 - 11 - 30)..=date!(2027 - 01 - 10);

impl Day {
    /// The difficulty of the day's full puzzle, which rises through the week.
    pub(crate) fn difficulty(self) -> Difficulty {
        match self.0.weekday() {
            Weekday::Monday | Weekday::Tuesday => Difficulty::Easy,
            Weekday::Wednesday | Weekday::Thursday | Weekday::Friday => Difficulty::Medium,
            Weekday::Saturday | Weekday::Sunday => Difficulty::Hard,
        }
    }

    /// The date as the number YYYYMMDD.
    pub(crate) fn seed(self) -> u64 {
        let (year, month, day) = self.0.to_calendar_date();
        u64::from(year.unsigned_abs()) * 10_000 + u64::from(month as u8) * 100 + u64::from(day)
    }

    /// The number of the day's puzzles, which is their line in the table. A date outside the table
    /// wraps round it.
    pub(crate) fn number(self) -> usize {
        let days = (self.0 - *IN_EVERY_RELEASE.start()).whole_days();
        1 + days.rem_euclid(TABLE.lines().count() as i64) as usize
    }

    fn fields(self) -> Vec<&'static str> {
        TABLE.lines().nth(self.number() - 1).unwrap_or_default().split('\t').collect()
    }
}

impl Daily {
    /// Its board and rules, and its par if it has one.
    pub(crate) fn variant(self) -> Variant {
        let id = self.day().fields()[if let Self::Full(_) = self { 1 } else { 3 }];
        Variant::of_id(id, &Rulebook::new()).expect("a test reads the whole table")
    }

    /// Whether a saved game on `variant` counts as this daily. On most days, the release that saved
    /// it may have had another puzzle.
    pub(crate) fn could_be(self, variant: &Variant) -> bool {
        !IN_EVERY_RELEASE.contains(&self.day().0) || self.variant().is_like(variant)
    }

    /// The difficulty of a full daily, or the name of a quick daily's mechanic.
    pub(crate) fn flavour(self) -> &'static str {
        match self {
            Self::Full(day) => day.difficulty().word(),
            Self::Quick(day) => day.fields()[2],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{features::puzzles::grade, solver::Solver};

    fn check_every(nth: usize) {
        for line in TABLE.lines().step_by(nth) {
            let day: Day = line.split('\t').next().unwrap().parse().unwrap();
            assert_eq!(day.fields().join("\t"), line);
            for daily in [Daily::Full(day), Daily::Quick(day)] {
                let tours = Solver::new().threads(1).tours(&daily.variant()).unwrap();
                assert_eq!(tours.take(2).count(), 1, "{daily:?}");
                // A daily with slides or an exit is played move by move, so its hints need no
                // deductions.
                let is_moved = ["slide", "exit"].iter().any(|rule| daily.variant().has_rule(rule));
                assert!(
                    is_moved || grade(&daily.variant(), Default::default()).is_some(),
                    "{daily:?}"
                );
            }
        }
    }

    #[test]
    fn the_table_is_small_and_has_whole_weeks() {
        assert!(TABLE.len() < 150_000 && TABLE.lines().count().is_multiple_of(7));
        check_every(53);
    }

    #[test]
    #[ignore = "slow"]
    fn every_daily_has_one_solution_which_the_hints_find() {
        check_every(1);
    }

    #[test]
    fn a_date_outside_the_table_has_the_puzzles_of_the_same_weekday() {
        for date in ["1999-12-31", "2026-11-29", "2100-03-01"] {
            let day: Day = date.parse().unwrap();
            let in_table: Day = day.fields()[0].parse().unwrap();
            assert_eq!(in_table.0.weekday(), day.0.weekday());
        }
    }
}
