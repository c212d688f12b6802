//! Checks someone's tour, which it finds in a text, against the rules, and reports on someone's
//! level.

mod checker;
mod doubt;
mod finder;
mod level;

mod report;

#[cfg(test)]
mod tests;
pub(crate) use finder::{CheckedTour, Checkers, Finder, Found, Unreadable, VariantFor};
pub(crate) use level::LevelReport;

pub(crate) use report::Report;
