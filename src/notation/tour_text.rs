//! Writes one tour, of any size, as `grid`, `moves` or `json`.

use std::{
    fmt,
    io::{self, Write},
};

use crate::{
    engines::Tour,
    game::{Position, Size, column_letters},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TourFormat {
    Grid,
    Moves,
    Json,
}

/// A format that lists the squares in order: the head, then for each square its two halves and a
/// separator, with the tail in place of the last separator.
pub(super) struct ListSyntax {
    /// The head of an open tour, and of a closed one.
    pub heads: [String; 2],
    pub tail: &'static str,
    by_row: Vec<String>,
    by_col: Vec<String>,
    is_col_first: bool,
}

impl ListSyntax {
    pub fn of(format: TourFormat, size: Size) -> Option<Self> {
        let rows = size.rows();
        let cols = size.cols();
        match format {
            TourFormat::Grid => None,
            TourFormat::Moves => Some(Self {
                heads: Default::default(),
                tail: "\n",
                by_row: (0..rows).map(|row| format!("{} ", rows - row)).collect(),
                by_col: (0..cols).map(column_letters).collect(),
                is_col_first: true,
            }),
            TourFormat::Json => Some(Self {
                heads: [false, true].map(|closed| {
                    format!(r#"{{"rows":{rows},"cols":{cols},"closed":{closed},"path":["#)
                }),
                tail: "]}\n",
                by_row: (0..rows).map(|row| format!("[{row},")).collect(),
                by_col: (0..cols).map(|col| format!("{col}],")).collect(),
                is_col_first: false,
            }),
        }
    }

    /// Appends a square and its one-byte separator.
    pub fn push(&self, square: Position, out: &mut Vec<u8>) {
        let row = &self.by_row[usize::from(square.row)];
        let col = &self.by_col[usize::from(square.col)];
        for half in if self.is_col_first { [col, row] } else { [row, col] } {
            out.extend_from_slice(half.as_bytes());
        }
    }
}

pub(crate) fn write_tour(tour: &Tour, format: TourFormat, out: &mut dyn Write) -> io::Result<()> {
    const CHUNK: usize = 1 << 16;
    let Some(syntax) = ListSyntax::of(format, tour.size()) else { return write_grid(tour, out) };
    let mut text = syntax.heads[usize::from(tour.is_closed())].clone().into_bytes();
    for square in tour.positions() {
        if text.len() > CHUNK {
            out.write_all(&text)?;
            text.clear();
        }
        syntax.push(square, &mut text);
    }
    if tour.steps() > 0 {
        text.pop();
    }
    text.extend_from_slice(syntax.tail.as_bytes());
    out.write_all(&text)
}

/// How many characters a grid's cell takes, without its separator.
pub(super) fn cell_width(playable: usize) -> usize {
    playable.max(1).ilog10() as usize + 1
}

fn write_grid(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    let pitch = cell_width(tour.playable()) + 1;
    let length = pitch * usize::from(tour.size().cols());
    let mut line = vec![0; length + 16];
    let mut row = 0;
    tour.by_rows(&mut |numbers| {
        for (col, &number) in numbers.iter().enumerate() {
            // A copy of fixed size is far cheaper, and the next cell overwrites the excess.
            line[col * pitch..][..16]
                .copy_from_slice(&(right_aligned(number) >> (8 * (16 - pitch))).to_le_bytes());
        }
        for hole in tour.holes().range(Position::new(row, 0)..Position::new(row + 1, 0)) {
            line[(usize::from(hole.col) + 1) * pitch - 2] = b'#';
        }
        row += 1;
        line[length - 1] = b'\n';
        out.write_all(&line[..length])
    })
}

/// Sixteen little-endian bytes: spaces, the digits of `number`, and one more space.
fn right_aligned(number: u32) -> u128 {
    /// The values of four decimal digits, one a byte.
    static DIGITS: [u32; 10_000] = {
        let mut table = [0; 10_000];
        let mut n = 0;
        while n < 10_000 {
            table[n as usize] =
                (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
            n += 1;
        }
        table
    };
    const SPACES: u128 = u128::from_le_bytes([b' '; 16]);
    // What turns a space into a zero, in every place but the last.
    const ZEROS: u128 = u128::from_le_bytes([b'0' - b' '; 16]) >> 8;
    let group = |value: u32| u128::from(DIGITS[(value % 10_000) as usize]);
    let digits =
        group(number / 100_000_000) << 24 | group(number / 10_000) << 56 | group(number) << 88;
    let leading = (digits | 1 << 112).trailing_zeros() & !7;
    SPACES | digits | (ZEROS >> leading << leading)
}

impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        write_grid(self, &mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
