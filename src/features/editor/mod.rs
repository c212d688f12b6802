//! The editor: a level that is being made, its history and its file.

mod brush;
mod document;
mod draft;
mod unique;

pub(crate) use brush::{Brush, Stroke};
pub(crate) use document::{Document, NotSaved};
pub(crate) use draft::Draft;
pub(crate) use unique::make_unique;
