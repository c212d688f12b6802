//! A tour as JSON.

use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize, Serializer};

use crate::board::{Position, Size, Tour};

#[derive(Serialize, Deserialize)]
struct TourJson<Path> {
    rows: u16,
    cols: u16,
    #[serde(default)]
    closed: bool,
    path: Path,
}

/// Writes a tour's squares without holding them as a list.
struct Pairs<'a>(&'a Tour);

impl Serialize for Pairs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.positions().map(|square| [square.row, square.col]))
    }
}

pub(super) fn write(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    let json =
        TourJson { rows: tour.size().rows(), cols: tour.size().cols(), closed: tour.is_closed(), path: Pairs(tour) };
    let mut out = BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut out, &json)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// The board and each step's square, which is `None` if it is off the board.
pub(super) fn read(text: &str) -> Option<(Size, Vec<Option<Position>>)> {
    let json: TourJson<Vec<[u16; 2]>> = serde_json::from_str(text).ok()?;
    let size = Size::new(json.rows, json.cols).ok()?;
    let on_board = |&[row, col]: &[u16; 2]| Some(Position::new(row, col)).filter(|&square| size.contains(square));
    Some((size, json.path.iter().map(on_board).collect()))
}
