//! Reads the ID of a Signpost from Simon Tatham's puzzle collection, such as `2x2:1ce4ag`.
//!
//! An ID is the width, the height and then each square in reading order: its step, if that is given,
//! and a letter from `a` to `h` for its arrow, clockwise from north.

use itertools::Itertools;

const POINTS: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

/// The level file that `text` stands for, if it is meant as such an ID, alone or at the end of a URL.
pub(crate) fn level_of_signpost_id(text: &str) -> Option<Result<String, String>> {
    let text = text.trim().replace("%3A", ":").replace("%23", "#");
    let id = text.split_once(".html#").map_or(&*text, |(_, id)| id);
    let (size, squares) = id.split_once([':', '#'])?;
    let (cols, rows) = size.trim_end_matches('c').split_once('x')?;
    let (cols, rows) =
        (usize::from(cols.parse::<u8>().ok()?), usize::from(rows.parse::<u8>().ok()?));
    if id.contains('#') {
        return Some(Err(
            "that is a Signpost's random seed: copy its game ID, which has a colon".into()
        ));
    }
    let squares = squares.split_whitespace().join("");
    if !squares.chars().all(|c| matches!(c, '0'..='9' | 'a'..='h'))
        || !squares.ends_with(char::is_alphabetic)
    {
        return None;
    }
    let cell = |square: &str| {
        let (step, letter) = square.split_at(square.len() - 1);
        // The last square's arrow means nothing.
        let point = if step.parse() == Ok(rows * cols) {
            ""
        } else {
            POINTS[usize::from(letter.as_bytes()[0] - b'a')]
        };
        format!("{step}{point}")
    };
    let cells = squares.split_inclusive(char::is_alphabetic).map(cell).collect_vec();
    if cells.len() != rows * cols {
        return Some(Err(format!(
            "a Signpost of {cols}x{rows} has {} squares, and this ID has {}",
            rows * cols,
            cells.len()
        )));
    }
    let picture = cells.chunks(cols).map(|row| row.join(",")).join("\n");
    Some(Ok(format!("knights-tour level 2\nrule signpost\n\n{picture}\n")))
}
