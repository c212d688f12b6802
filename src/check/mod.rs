//! The verdict on someone's tour: finds it in a text, puts it to the rules, and words the result.

mod checker;
mod finder;
mod reader;
mod report;

pub(crate) use finder::{Finder, Found};
pub(crate) use reader::{Candidate, Reader, Unreadable, VariantFor};
pub(crate) use report::Report;
