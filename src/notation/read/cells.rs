//! Splits text into lines of cells, whatever stands between them.

use std::borrow::Cow;

use crate::notation::squares::chess_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Number(i32),
    /// A chess name's file and rank, from 1.
    Name(u32, u32),
    /// Dots.
    Unvisited,
    Hole,
    /// Nothing between two separators, as in a spreadsheet or a box.
    Blank,
    /// One or two letters, which may label a row or a column.
    Letter,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    /// Each cell, with the column at which it ends.
    pub cells: Vec<(Cell, u32)>,
    /// Each bracket, with the number of cells before it.
    pub brackets: Vec<(Bracket, u32)>,
    /// Whether it has anything that is neither a cell nor punctuation.
    pub has_words: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bracket {
    Open,
    Close,
}

impl Line {
    pub fn split(text: &str) -> Self {
        let mut line = Self::default();
        let text = &*without_colours(text);
        if is_rule(text) {
            return line;
        }
        let (mut rest, mut column) = (text, 0);
        // Whether a separator here would end an empty field. A box's first bar ends none.
        let mut is_field_empty = !text.trim_start().starts_with(is_bar);
        let (mut before, mut separator) = (' ', ' ');
        while let Some(first) = rest.chars().next() {
            let (length, cell) = match first {
                ' ' => (rest.len() - rest.trim_start_matches(' ').len(), None),
                '(' | '[' | '{' | ')' | ']' | '}' => {
                    let bracket = if "([{".contains(first) { Bracket::Open } else { Bracket::Close };
                    line.brackets.push((bracket, line.cells.len() as u32));
                    (1, None)
                }
                _ if ",;\t".contains(first) || is_bar(first) => {
                    separator = first;
                    (first.len_utf8(), std::mem::replace(&mut is_field_empty, true).then_some(Cell::Blank))
                }
                _ => line.scan(rest, before),
            };
            let (token, after) = rest.split_at(length);
            column += token.chars().count() as u32;
            if let Some(cell) = cell {
                line.cells.push((cell, column));
                is_field_empty &= cell == Cell::Blank;
            }
            (rest, before) = (after, token.chars().next_back().unwrap_or(' '));
        }
        if is_field_empty && ",;\t".contains(separator) {
            line.cells.push((Cell::Blank, column));
        }
        line
    }

    /// The length of the token that `text` starts with, and the cell that it is, if any.
    fn scan(&mut self, text: &str, before: char) -> (usize, Option<Cell>) {
        let run = |from: usize, is_in: fn(char) -> bool| {
            text[from..].find(|c| !is_in(c)).map_or(text.len(), |end| from + end)
        };
        let first = text.chars().next().unwrap_or(' ');
        let stands_alone = |end: usize| !before.is_alphanumeric() && !text[end..].starts_with(char::is_alphanumeric);
        let is_minus = first == '-' && !before.is_alphanumeric() && !")]}-".contains(before);
        let digits = run(usize::from(is_minus), |c| c.is_ascii_digit());
        if digits > usize::from(is_minus) {
            let fraction =
                if text[digits..].starts_with('.') { run(digits + 1, |c| c.is_ascii_digit()) } else { digits };
            let end = if fraction > digits + 1 { fraction } else { digits };
            if let Some((end, number)) = with_exponent(text, end) {
                return (end, Some(Cell::Number(number)));
            }
            // A spreadsheet may write 12.0; any other fraction or unit makes it a measurement.
            if text[digits..end].trim_matches(['.', '0']).is_empty() && !text[end..].starts_with(char::is_alphabetic) {
                return (end, Some(Cell::Number(text[..digits].parse().unwrap_or(i32::MAX))));
            }
            self.has_words = true;
            return (run(end, char::is_alphanumeric), None);
        }
        if let Some((end, number)) = numpy_integer(text) {
            return (end, Some(Cell::Number(number)));
        }
        if first.is_alphabetic() {
            let end = run(run(0, char::is_alphabetic), |c| c.is_ascii_digit());
            let cell = word(&text[..end]);
            self.has_words |= cell.is_none();
            return (end, cell);
        }
        let end = text.len() - text.trim_start_matches(first).len();
        let cell = match first {
            '.' | '·' | '…' | '□' => Some(Cell::Unvisited),
            '#' | '_' | '*' | '■' | '█' => Some(Cell::Hole),
            '-' if !text[end..].starts_with('>') => Some(Cell::Hole),
            _ => None,
        };
        (end, cell.filter(|_| stands_alone(end)))
    }

    pub fn values(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        self.values().filter_map(|cell| if let Cell::Number(number) = cell { Some(number) } else { None })
    }

    pub fn names(&self) -> impl Iterator<Item = (u32, u32)> {
        self.values().filter_map(|cell| if let Cell::Name(file, rank) = cell { Some((file, rank)) } else { None })
    }

    /// Whether it is a title or a remark, though it may have a number or a square in it.
    pub fn is_prose(&self) -> bool {
        self.has_words && self.names().count() <= 2 && self.numbers().count() <= 4
    }
}

fn without_colours(text: &str) -> Cow<'_, str> {
    let Some((plain, coloured)) = text.split_once("\x1B[") else { return text.into() };
    let after_codes = coloured.split("\x1B[").map(|rest| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix(['m', 'K']).unwrap_or(rest)
    });
    std::iter::once(plain).chain(after_codes).collect()
}

/// A whole number like `1.2e+01`, whose exponent starts at `from`, and where it ends.
fn with_exponent(text: &str, from: usize) -> Option<(usize, i32)> {
    let digits = text[from..].strip_prefix(['e', 'E'])?.strip_prefix('+')?;
    let end = text.len() - digits.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let number: f64 = text[..end].parse().ok()?;
    (number.fract() == 0.0).then_some((end, number as i32))
}

/// A number like `np.int64(3)`, and where it ends.
fn numpy_integer(text: &str) -> Option<(usize, i32)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let inside = text.strip_prefix("np.int")?.trim_start_matches(is_digit).strip_prefix('(')?;
    let rest = inside.trim_start_matches(|c| is_digit(c) || c == '-');
    Some((text.len() - rest.strip_prefix(')')?.len(), inside[..inside.len() - rest.len()].parse().ok()?))
}

fn word(text: &str) -> Option<Cell> {
    // `Nb3`: a piece's capital before a name in lower case.
    let is_move = text.starts_with(['N', 'K', 'S']) && text[1..].starts_with(|c: char| c.is_ascii_lowercase());
    match chess_name(&text[usize::from(is_move)..]) {
        Some((file, rank)) => Some(Cell::Name(file, rank)),
        None if text.len() <= 3 && text.chars().all(|c| c == 'x' || c == 'X') => Some(Cell::Hole),
        None => (text.len() <= 2 && text.chars().all(char::is_alphabetic)).then_some(Cell::Letter),
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '¦' | '&')
}

/// Whether the line is only the edge of a box, or an underline.
fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '+' | '=') || (('\u{2500}'..='\u{257F}').contains(&c) && !is_bar(c));
    !text.contains(char::is_alphanumeric)
        && (text.contains(is_stroke) || ["---", "___", "|-", "|_"].iter().any(|run| text.contains(run)))
}
