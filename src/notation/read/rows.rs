//! Makes rows of lines. A row is a line, unless brackets or semicolons say otherwise.

use std::mem;

use itertools::Itertools;

use super::{
    cells::{Cell, Delimiter, Line, Value},
    step_numbers::StepNumbers,
};

/// What a row is made of. Only rows of one shape go together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Numbers,
    Squares,
    /// Mostly words, of which this is the first: a remark, or an entry like `Move 2: b3`.
    Text(String),
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    /// The first and last line that it came from.
    pub lines: [usize; 2],
    /// Whether it closes a bracket around several rows.
    pub is_last: bool,
}

impl Row {
    /// A row from the same lines, with other cells.
    pub fn with_cells(&self, cells: &[Cell]) -> Self {
        Self { cells: cells.to_vec(), ..*self }
    }

    /// How many cells are not blank.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_blank()).count()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(Cell::word)
    }

    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        self.cells.iter().filter_map(Cell::number)
    }

    pub fn squares(&self) -> impl Iterator<Item = &Value> {
        self.cells.iter().filter(|cell| cell.is_square()).map(|cell| &cell.value)
    }

    pub fn shape(&self) -> Shape {
        let words = self.words().count();
        let squares = self.squares().count();
        let numbers = self.numbers().count();
        let marks = self.cells.iter().filter(|cell| matches!(cell.value, Value::Mark(_))).count();
        let is_of_squares = match squares {
            0 => false,
            1 | 2 => numbers <= squares && marks <= squares + 1,
            _ => numbers <= squares + 2,
        };
        let has_few_words = match squares {
            _ if !is_of_squares => 2 * words <= numbers + marks,
            1 => words == 0,
            2 => words <= 1 && self.words().all(|word| word.len() <= 3),
            _ => words <= squares + 4,
        };
        match self.words().next() {
            Some(first) if !has_few_words => Shape::Text(first.into()),
            _ if is_of_squares => Shape::Squares,
            _ => Shape::Numbers,
        }
    }
}

/// Every cell of `rows`, in reading order.
pub(super) fn cells_of(rows: &[Row]) -> impl Iterator<Item = &Cell> {
    rows.iter().flat_map(|row| &row.cells)
}

/// The first and last line of `rows`.
pub(super) fn lines_of(rows: &[Row]) -> [usize; 2] {
    [rows[0].lines[0], rows[rows.len() - 1].lines[1]]
}

/// The step numbers in `rows`.
pub(super) fn steps_of(rows: &[Row]) -> StepNumbers {
    StepNumbers::of(rows.iter().flat_map(Row::numbers))
}

/// Whether all of `rows` have as many cells.
pub(super) fn is_rectangle(rows: &[Row]) -> bool {
    rows.iter().map(|row| row.cells.len()).all_equal()
}

/// Turns lines into rows. It holds a line back while an inner bracket is open, since what is in
/// one may be wrapped anywhere.
#[derive(Default)]
pub(super) struct RowBuilder {
    line: Line,
    first_line: Option<usize>,
    is_after_bracket: bool,
}

impl RowBuilder {
    /// The rows that are complete with this line.
    pub fn push(&mut self, text: &str, number: usize) -> Vec<Row> {
        let first_line = *self.first_line.get_or_insert(number);
        self.line.append(text);
        let Line { cells, delimiters, .. } = &self.line;
        let is_pair = |cell: &Cell| matches!(cell.value, Value::Pair(..));
        let mut brackets = delimiters.iter().filter(|(own, _)| *own != Delimiter::Semicolon);
        let last = brackets.next_back();
        if let Some(&(Delimiter::Open, from)) = last {
            let is_inner = brackets.next().is_some()
                || cells[..from].last().is_some_and(is_pair)
                || self.is_after_bracket;
            let is_declaration = from == cells.len() && text.contains(char::is_alphabetic);
            if is_inner && !is_declaration && !text.trim().is_empty() && number - first_line < 4096
            {
                return Vec::new();
            }
        }
        self.is_after_bracket = last.is_some() || cells.iter().any(is_pair);
        self.first_line = None;
        split(mem::take(&mut self.line), [first_line, number])
    }

    /// How many cells are held back.
    pub fn held(&self) -> usize {
        self.line.cells.len()
    }
}

/// How many of `cells` could be part of a tour.
fn entries(cells: &[Cell]) -> usize {
    cells.iter().filter(|cell| !cell.is_blank() && cell.word().is_none()).count()
}

fn split(line: Line, lines: [usize; 2]) -> Vec<Row> {
    let groups = groups(&line, lines);
    let grouped: usize = groups.iter().map(|row| entries(&row.cells)).sum();
    let mut row = Row { cells: line.cells, lines, is_last: false };
    let all = entries(&row.cells);
    if grouped * 2 > all && row.squares().count() * 3 <= all {
        return groups;
    }
    // A heading such as `Solution 1:` may stand before the first row.
    let first_word = row.cells.iter().position(|cell| cell.word().is_some());
    let ends_heading = |&at: &usize| {
        first_word.is_some_and(|word| word < at)
            && row.cells.get(at..at + 4).map(entries) == Some(4)
    };
    if let Some(at) = line.colons.into_iter().take(3).find(ends_heading) {
        row.cells.drain(..at);
    }
    let is_empty = row.filled() == 0 && (row.cells.len() < 3 || !line.delimiters.is_empty());
    if is_empty { Vec::new() } else { vec![row] }
}

/// The rows that stand in a line's innermost brackets, or between its semicolons.
fn groups(Line { cells, delimiters, .. }: &Line, lines: [usize; 2]) -> Vec<Row> {
    use Delimiter::{Close, Open, Semicolon};
    // With no bracket, the line's two ends take their place.
    let mut bounds = delimiters.clone();
    if !bounds.is_empty() && bounds.iter().all(|&(own, _)| own != Open) {
        bounds.insert(0, (Open, 0));
        bounds.push((Semicolon, cells.len()));
    }
    let mut groups = Vec::new();
    for (index, (&(left, from), &(right, to))) in bounds.iter().tuple_windows().enumerate() {
        if left != Close && right != Open && entries(&cells[from..to]) > 2 {
            let closes_twice = matches!(bounds.get(index + 2), Some((Close, _)));
            groups.push(Row {
                cells: cells[from..to].iter().filter(|cell| !cell.is_blank()).cloned().collect(),
                lines,
                is_last: right == Close && (closes_twice || left == Semicolon),
            });
        }
    }
    groups
}
