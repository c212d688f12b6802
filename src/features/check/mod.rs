//! The verdict on someone's tour, which is found in a text and put to the rules, or on their level.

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
