//! Splits a line into cells, whatever stands between them.

use std::{fmt, mem, rc::Rc};

use itertools::Itertools;

use crate::{
    game::column_letters,
    notation::{
        drawing::{BARS, SEPARATORS, is_box_edge},
        squares::chess_name,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Number(i32),
    /// A chess name's file and rank, from 1.
    Name(u32, u32),
    /// Two numbers in brackets.
    Pair(i32, i32),
    /// A sign such as `.`, `#` or `x`, alone or repeated.
    Mark(char),
    /// Nothing between two separators, as in a spreadsheet or a box.
    Blank,
    /// A place that an aligned row leaves out.
    Gap,
    /// Any other text, behind a thin pointer since a large grid has millions of cells.
    Word(Rc<String>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(file, rank) => write!(f, "{}{rank}", column_letters((file - 1) as u16)),
            Self::Pair(row, col) => write!(f, "({row}, {col})"),
            Self::Mark(mark) => mark.fmt(f),
            Self::Blank | Self::Gap => Ok(()),
            Self::Word(word) => word.fmt(f),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub value: Value,
    /// The column of its first character.
    pub start: u32,
    /// The column after its last character.
    pub end: u32,
}

impl Cell {
    pub fn number(&self) -> Option<i32> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    pub fn word(&self) -> Option<&str> {
        if let Value::Word(word) = &self.value { Some(word) } else { None }
    }

    pub fn is_square(&self) -> bool {
        matches!(self.value, Value::Name(..) | Value::Pair(..))
    }

    /// Whether it is a word or a square, which no grid of step numbers should hold.
    pub fn is_text(&self) -> bool {
        self.word().is_some() || self.is_square()
    }

    pub fn is_blank(&self) -> bool {
        self.value == Value::Blank
    }
}

/// The punctuation that may part a line into rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Delimiter {
    Open,
    Close,
    Semicolon,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub cells: Vec<Cell>,
    /// Each delimiter, with the number of cells before it.
    pub delimiters: Vec<(Delimiter, usize)>,
    /// For each colon, the number of cells before it.
    pub colons: Vec<usize>,
}

impl Line {
    /// Adds the cells and the punctuation of `text`.
    pub fn append(&mut self, text: &str) {
        let text = &*console::strip_ansi_codes(text);
        if is_ruled(text) {
            return;
        }
        let mut rest = text;
        let mut start = 0;
        let mut before = ' ';
        let mut separator = ' ';
        // Whether a separator here would end an empty field. A box's first bar ends none.
        let mut is_field_empty = !text.trim_start().starts_with(BARS);
        while let Some(first) = rest.chars().next() {
            let (length, value) = match first {
                // An empty box among `[ 1][  ]` is a square.
                '[' if let Some(inside) = rest.strip_prefix("[ ")
                    && let Some(after) = inside.trim_start().strip_prefix(']') =>
                {
                    (rest.len() - after.len(), Some(Value::Number(-1)))
                }
                _ if SEPARATORS.contains(&first) || BARS.contains(&first) => {
                    separator = first;
                    let ends_empty_field = mem::replace(&mut is_field_empty, true);
                    (first.len_utf8(), ends_empty_field.then_some(Value::Blank))
                }
                _ => scan(rest, first, before),
            };
            let (token, after) = rest.split_at(length);
            let end = start + token.chars().count() as u32;
            match first {
                '(' | '[' | '{' if value.is_none() => self.delimit(Delimiter::Open),
                ')' | ']' | '}' => self.close_bracket(),
                ';' => self.delimit(Delimiter::Semicolon),
                ':' => self.colons.push(self.cells.len()),
                _ => {}
            }
            if let Some(value) = value {
                is_field_empty &= value == Value::Blank;
                self.cells.push(Cell { value, start, end });
            }
            rest = after;
            start = end;
            before = token.chars().next_back().unwrap_or(' ');
        }
        if is_field_empty && SEPARATORS.contains(&separator) {
            self.cells.push(Cell { value: Value::Blank, start, end: start });
        }
    }

    fn delimit(&mut self, delimiter: Delimiter) {
        self.delimiters.push((delimiter, self.cells.len()));
    }

    /// Brackets around two numbers make one cell of them, and those around one mean nothing.
    fn close_bracket(&mut self) {
        let Some(&(Delimiter::Open, from)) = self.delimiters.last() else {
            return self.delimit(Delimiter::Close);
        };
        match self.cells[from..].iter().filter(|cell| !cell.is_blank()).collect_vec()[..] {
            [only] if only.number().is_some() => {}
            // Lisp writes a dot between the two.
            [first, last] | [first, Cell { value: Value::Mark('.'), .. }, last]
                if let Some((row, col)) = first.number().zip(last.number()) =>
            {
                let pair = Cell { value: Value::Pair(row, col), ..*last };
                self.cells.truncate(from);
                self.cells.push(pair);
            }
            _ => return self.delimit(Delimiter::Close),
        }
        self.delimiters.pop();
    }
}

/// The length of the token that `text` starts with, and its value, unless it is mere punctuation.
fn scan(text: &str, first: char, before: char) -> (usize, Option<Value>) {
    let digits = run(text, first.len_utf8(), |c| c.is_ascii_digit());
    // A dash is no minus sign where it joins two squares, or sets a number off as in `-1-`.
    let is_negative = first == '-'
        && digits > 1
        && !before.is_alphanumeric()
        && !")]}-".contains(before)
        && !text[digits..].starts_with('-');
    if first.is_ascii_digit() || is_negative {
        let (end, value) = number(text, digits);
        return (end, Some(value));
    }
    // NumPy prints a number as `np.int64(3)`.
    if text.starts_with("np.int") {
        return (run(text, 3, char::is_alphanumeric), None);
    }
    if first.is_alphabetic() {
        let end = run(text, run(text, 0, char::is_alphabetic), |c| c.is_ascii_digit());
        return (end, Some(word(&text[..end])));
    }
    if !".·…•□#_*-?@■█░▒▓♘♞".contains(first) {
        return (first.len_utf8(), None);
    }
    let end = run(text, 0, |c| c == first);
    let stands_alone = !before.is_alphanumeric()
        && !text[end..].starts_with(|c: char| c.is_alphanumeric() || c == '>');
    let value = if "♘♞".contains(first) { word("K") } else { Value::Mark(first) };
    (end, stands_alone.then_some(value))
}

/// Where the run of characters from `from` ends.
fn run(text: &str, from: usize, is_in: impl Fn(char) -> bool) -> usize {
    text[from..].find(|c| !is_in(c)).map_or(text.len(), |end| from + end)
}

/// Reads a token whose first digits stop at `end`. A fraction, a unit or a time of day makes it a
/// word.
fn number(text: &str, mut end: usize) -> (usize, Value) {
    if let [b':', b'0'..=b'5', b'0'..=b'9', b':', ..] = text.as_bytes()[end..] {
        end = run(text, end, |c| c == ':' || c.is_ascii_digit());
    }
    for lead in [".", "e+", "E+"] {
        if let Some(rest) = text[end..].strip_prefix(lead)
            && rest.starts_with(|c: char| c.is_ascii_digit())
        {
            end = run(text, end + lead.len(), |c| c.is_ascii_digit());
        }
    }
    let word_end = run(text, end, char::is_alphanumeric);
    match text[..end].parse::<f64>() {
        Ok(number) if word_end == end && f64::from(number as i32) == number => {
            (end, Value::Number(number as i32))
        }
        _ => (word_end, Value::Word(Rc::new(text[..word_end].into()))),
    }
}

fn word(text: &str) -> Value {
    // `Nb3`: a piece's capital before a name in lower case.
    let name =
        text.strip_prefix(['N', 'K', 'S']).filter(|name| name.starts_with(char::is_lowercase));
    match text {
        // What R, pandas, Python and others print for no value.
        "NA" | "NaN" | "nan" | "None" | "null" | "nil" => Value::Number(-1),
        "x" | "xx" | "xxx" => Value::Mark('x'),
        "X" | "XX" | "XXX" => Value::Mark('X'),
        _ if let Some((file, rank)) = chess_name(name.unwrap_or(text)) => Value::Name(file, rank),
        _ => Value::Word(Rc::new(text.into())),
    }
}

/// Whether the line is only the edge of a box, or an underline.
fn is_ruled(text: &str) -> bool {
    let runs = ["---", "____", "***", "###", "|_", ":-"];
    !text.contains(char::is_alphanumeric)
        && (is_box_edge(text) || runs.iter().any(|run| text.contains(run)))
}
