//! Squares, tours, boards and options, to and from text.

mod board_file;
mod bulk;
mod day;
mod decoding;
mod drawing;
mod mark;
pub(crate) mod marks;
mod options;
mod picture;
mod read;
mod setup;
mod short_names;
mod sprites;
mod squares;
mod svg;
mod text;
mod tour_text;

pub(crate) use board_file::{BoardFile, write_board_file};
pub(crate) use bulk::BulkEncoder;
pub(crate) use day::{Daily, Day};
pub(crate) use decoding::{Lines, decode, plain, unix_line_ends};
pub(crate) use drawing::{EMPTY_CELLS, HoleMarks};
pub(crate) use mark::Shut;
pub use mark::{Colour, Mark};
pub(crate) use marks::BoardMarks;
pub(crate) use options::{
    NamedRule, key_and_value, newer_format, option_lines, parse_note, read_option, read_rule,
    unknown, write_note,
};
pub use picture::Picture;
pub(crate) use read::{KnownBoard, LONGEST_TOUR, Passage, Passages, Reading};
pub(crate) use setup::Target;
pub use setup::{Setup, Wrap};
pub use squares::ParseSquareError;
pub(crate) use squares::{parse_squares, read_squares};
pub(crate) use svg::{SvgMarks, write_svg};
pub(crate) use text::{
    capitalised, counted, grouped, listed, missing_runs, printable, printable_json, quote,
};
pub(crate) use tour_text::{TourFormat, write_tour};
