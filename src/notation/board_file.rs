//! The board file: a picture of free squares, holes and clues.

use super::{decode, quote, squares::is_digits, tour_text::cell_width};
use crate::board::{Position, Setup, SetupError, Size};

/// A board read from a file, which remembers its lines for the sake of later errors.
#[derive(Clone, Debug)]
pub(crate) struct BoardFile {
    pub setup: Setup,
    first_line: usize,
}

/// A row's cells, each with its column. What is missing is a hole.
type Row<'a> = Vec<(usize, &'a str)>;

impl BoardFile {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes).ok_or("this is not a text file")?;
        let is_blank = |line: &&str| line.trim_matches([' ', '\t', ',', ';']).is_empty();
        let first_line = text.lines().take_while(is_blank).count() + 1;
        let mut lines: Vec<&str> = text.lines().skip_while(is_blank).collect();
        lines.truncate(lines.len() - lines.iter().copied().rev().take_while(is_blank).count());
        if lines.is_empty() {
            return Err("the file is empty".into());
        }
        for (number, line) in (first_line..).zip(&lines) {
            if line.trim().is_empty() && lines[0].contains([',', ';']) {
                return Err(format!("line {number} is empty: remove it, or write its holes as #"));
            }
            if let Some(odd) = line.chars().find(|&c| !c.is_ascii_digit() && !".#xX- \t,;\"".contains(c)) {
                return Err(no_cell(number, &odd.to_string()));
            }
        }
        let rows = split_cells(&lines).ok_or("the cells do not line up in columns; write each hole as #")?;
        let cols = rows.iter().flatten().map(|(col, _)| col + 1).max().unwrap_or(0);
        if rows.len().max(cols) > Size::LONGEST_LINKED_SIDE.into() {
            return Err(format!("a board of {}x{cols} is past the limit of 256x256", rows.len()));
        }
        let mut setup = Setup::new(Size::new(rows.len() as u16, cols as u16).map_err(|error| error.to_string())?);
        setup.holes = setup.size.positions().collect();
        for (row, cells) in rows.iter().enumerate() {
            for &(col, cell) in cells {
                let step = match cell {
                    "#" | "x" | "X" | "-" | "" => continue,
                    "." => 0,
                    number => number.parse().map_err(|_| no_cell(first_line + row, cell))?,
                };
                let position = Position::new(row as u16, col as u16);
                setup.holes.remove(&position);
                setup.clues.extend((step > 0).then_some((position, step)));
            }
        }
        Ok(Self { setup, first_line })
    }

    /// The line of the clue that `error` blames, if this file has it.
    pub fn line_of(&self, error: &SetupError) -> Option<usize> {
        let square = error.square().filter(|square| self.setup.clues.contains_key(square))?;
        Some(self.first_line + usize::from(square.row))
    }
}

/// The size, holes and clues of `setup`, in spaced cells.
pub(crate) fn write_board_file(setup: &Setup) -> String {
    let cell = |square: Position| {
        let text = match setup.clues.get(&square) {
            Some(step) => step.to_string(),
            None => if setup.holes.contains(&square) { "#" } else { "." }.into(),
        };
        let end = if square.col + 1 == setup.size.cols() { '\n' } else { ' ' };
        format!("{text:>0$}{end}", cell_width(setup.size.area() - setup.holes.len()))
    };
    setup.size.positions().map(cell).collect()
}

fn no_cell(line: usize, text: &str) -> String {
    format!("line {line}: {} is not a cell: write . for a free square, # for a hole, or a step number", quote(text))
}

fn split_cells<'a>(lines: &[&'a str]) -> Option<Vec<Row<'a>>> {
    // A tab at the very end of a line is stray space, not a separator.
    let separator = [',', ';', '\t'].into_iter().find(|&c| lines.iter().any(|line| line.trim_end().contains(c)));
    if let Some(separator) = separator {
        let cells = |line: &'a str| line.split(separator).map(|cell| cell.trim().trim_matches('"'));
        return Some(
            lines.iter().map(|line| cells(line).enumerate().filter(|(_, c)| !c.is_empty()).collect()).collect(),
        );
    }
    let words: Vec<Row> = lines.iter().map(|line| words(line.trim_end())).collect();
    if is_compact(&words) {
        let letters = |&(at, word): &(usize, &'a str)| (0..word.len()).map(move |i| (at + i, &word[i..=i]));
        return Some(at_pitch(words.iter().map(|row| row.iter().flat_map(letters).collect()).collect(), 1));
    }
    // Cells of several digits are aligned by their right ends, by their left ends, or not at all.
    let widest = words.iter().flatten().map(|(_, word)| word.len()).max()?;
    let by_ends = words.iter().map(|row| row.iter().map(|&(at, word)| (at + word.len(), word)).collect()).collect();
    for anchored in [by_ends, words.clone()] {
        match common_pitch(&anchored) {
            0 => return Some(at_pitch(anchored, 1)),
            pitch if pitch > widest || widest == 1 => return Some(at_pitch(anchored, pitch)),
            _ => {}
        }
    }
    let is_rectangle = words.iter().all(|row| row.len() == words[0].len());
    is_rectangle.then(|| words.iter().map(|row| row.iter().map(|&(_, word)| word).enumerate().collect()).collect())
}

fn words(line: &str) -> Row<'_> {
    let offset = |word: &str| word.as_ptr() as usize - line.as_ptr() as usize;
    line.split(' ').filter(|word| !word.is_empty()).map(|word| (offset(word), word)).collect()
}

/// Whether cells touch, so that each character is one.
fn is_compact(words: &[Row]) -> bool {
    let all = || words.iter().flatten().map(|&(_, word)| word);
    let has_gaps = words.iter().any(|row| row.len() > 1);
    let is_padded = has_gaps && all().filter(|word| is_digits(word)).all(|word| word.len() == 2);
    // A single column with a clue of two digits is as wide as a compact board, but has lone dots.
    let is_column = !has_gaps && all().filter(|word| word.len() == 1).count() * 2 > words.len();
    let is_run = |word: &str| !is_digits(word) || (word.starts_with('0') && !is_padded) || !(has_gaps || is_column);
    all().any(|word| word.len() > 1 && is_run(word))
}

/// The largest spacing that fits every cell of the file; 0 for a single column.
fn common_pitch(rows: &[Row]) -> usize {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let margin = margin(rows);
    rows.iter().flatten().fold(0, |pitch, (at, _)| gcd(pitch, at - margin))
}

fn margin(rows: &[Row]) -> usize {
    rows.iter().flatten().map(|&(at, _)| at).min().unwrap_or(0)
}

fn at_pitch(mut rows: Vec<Row>, pitch: usize) -> Vec<Row> {
    let margin = margin(&rows);
    rows.iter_mut().flatten().for_each(|(at, _)| *at = (*at - margin) / pitch);
    rows
}
