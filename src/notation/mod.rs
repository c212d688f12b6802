//! Squares, tours, boards and saves, to and from text.

mod board_file;
mod bulk;
mod options;
mod picture;
mod save;
mod short_names;
mod squares;
mod text;
mod tour_text;

pub(crate) use board_file::BoardFile;
pub(crate) use bulk::BulkEncoder;
pub(crate) use picture::{legend, picture};
pub(crate) use save::{Change, Save};
pub use squares::ParseSquareError;
pub(crate) use squares::{parse_squares, read_squares};
pub(crate) use text::{counted, decode, grouped, printable, quote};
pub(crate) use tour_text::{TourFormat, write_tour};
