//! What a level of the journey is made of.

use crate::rules::Variant;

#[derive(Debug, Default)]
pub(crate) struct JourneyLevel {
    /// Its place in the journey, from 1.
    pub number: usize,
    /// The name by which saves and the record know it, wherever it stands.
    pub key: &'static str,
    pub chapter: &'static str,
    pub title: &'static str,
    pub lesson: &'static str,
    /// The way of playing that the lesson teaches. A test measures that it makes the difference.
    pub(super) method: &'static str,
    /// Whether a move that loses is pointed out at once.
    pub warns: bool,
    /// The moves that win, where the goal is a length.
    pub reach: Option<usize>,
    pub variant: Variant,
}
