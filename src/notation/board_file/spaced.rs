//! Reads a picture whose columns show only by the spacing of its cells, with `|` for a wall between
//! two cells and dashes for one under a cell.

use itertools::Itertools;

use super::{
    columns::split_cells,
    frame,
    layout::{Cell, Layout, square_at},
};
use crate::notation::drawing::{BARS, is_box_edge, is_level_stroke};

pub(super) fn read(text: &str) -> Result<Layout, String> {
    let lines = text.lines().collect_vec();
    let edges = edge_lines(text);
    let rows = frame::rows(
        (1..)
            .zip(&lines)
            .zip(&edges)
            .filter(|(_, is_edge)| !**is_edge)
            .map(|((number, line), _)| (number, *line)),
    );
    let (numbers, rows): (Vec<usize>, Vec<&str>) =
        rows.iter().map(|(line, row)| (line, row.as_str())).unzip();
    let first =
        rows.first().ok_or("the file has only brackets, lines or separators, and no cell")?;
    if first.contains([',', ';'])
        && let Some(empty) = rows.iter().position(|row| row.trim().is_empty())
    {
        return Err(format!(
            "line {} is empty: remove it, or write its holes as #",
            numbers[empty]
        ));
    }
    let has_bars = numbers.iter().any(|number| lines[number - 1].contains(BARS));
    let split = split_cells(&rows, has_bars)
        .ok_or("the cells do not line up in columns; write each hole as #")?;

    let mut layout = Layout { lines: numbers.clone(), ..Layout::default() };
    for (row, cells) in split.iter().enumerate() {
        let mut columns = Columns::new(rows[row]);
        let cell = |&(col, text): &(usize, &str)| Cell {
            square: square_at(row, col),
            text: text.into(),
            column: columns.of(text.as_ptr().addr() - rows[row].as_ptr().addr()),
        };
        let cells = cells.iter().map(cell).collect_vec();
        let line = expanded(lines[numbers[row] - 1]);
        for [left, right] in cells.array_windows() {
            if line
                .get(left.column..right.column)
                .is_some_and(|gap| gap.iter().any(|c| BARS.contains(c)))
            {
                layout.right.insert(left.square);
            }
        }
        let under = numbers[row]..numbers.get(row + 1).map_or(0, |next| next - 1);
        for index in under.filter(|&index| edges[index]) {
            let covered = covered(lines[index], &cells).map_err(|column| {
                format!(
                    "line {}, column {}: these dashes stand under no cell",
                    index + 1,
                    column + 1
                )
            })?;
            layout.below.extend(covered.into_iter().map(|cell| cell.square));
        }
        layout.cols =
            cells.last().map_or(0, |last| usize::from(last.square.col) + 1).max(layout.cols);
        layout.cells.extend(cells);
    }
    Ok(layout)
}

/// For each line, whether it is only lines. A dash or an underscore may also be a cell, so a whole
/// row of them is a row.
pub(super) fn edge_lines(text: &str) -> Vec<bool> {
    let lines = text.lines().collect_vec();
    let is_only = |line: &str, stroke| {
        line.contains(stroke) && line.chars().all(|c| c == stroke || c.is_whitespace())
    };
    let has_underscore_cells = lines.iter().any(|line| line.contains('_') && !is_only(line, '_'));
    let is_dashes = |line: &str| {
        is_only(line, '-')
            || (is_only(line, '_') && text.contains(['.', '-']) && !has_underscore_cells)
    };
    let is_edge = |line: &str| is_box_edge(line) && !line.contains(['.', '#']);
    let rows =
        lines.iter().filter(|line| !is_dashes(line) && !is_edge(line) && !line.trim().is_empty());
    let words =
        |line: &str| line.replace(BARS, " ").split_whitespace().map(String::from).collect_vec();
    let rows = rows.map(|line| words(line)).collect_vec();
    let has_dash_cells = rows.iter().flatten().any(|word| is_dashes(word));
    let is_row = |line: &str| match &words(line)[..] {
        [one] => rows.iter().any(|row| matches!(&row[..], [other] if other.len() == one.len())),
        all => {
            rows.iter().all(|row| row.len() <= all.len())
                && (has_dash_cells || all.iter().all(|word| word.len() == 1))
        }
    };
    lines
        .iter()
        .map(|line| is_edge(line) || (is_dashes(line) && !rows.is_empty() && !is_row(line)))
        .collect()
}

/// The cells that the strokes of `edge` lie under, or the column of some that lie under none.
fn covered<'a>(edge: &str, cells: &'a [Cell]) -> Result<Vec<&'a Cell>, usize> {
    // A table's rule need not be as long as its rows.
    if edge.trim().starts_with(|c| !is_level_stroke(c)) && !edge.trim().contains(' ') {
        return Ok(cells.iter().collect());
    }
    let mut covered = Vec::new();
    let strokes = expanded(edge).into_iter().positions(is_level_stroke).collect_vec();
    for run in strokes.chunk_by(|one, next| one + 1 == *next) {
        let is_under = |cell: &&Cell| {
            run[0] < cell.column + cell.text.chars().count() && cell.column <= run[run.len() - 1]
        };
        let before = covered.len();
        covered.extend(cells.iter().filter(is_under));
        if covered.len() == before && !is_box_edge(edge) {
            return Err(run[0]);
        }
    }
    Ok(covered)
}

const TAB: usize = 8;

/// The line's characters, each in the column where an editor shows it.
fn expanded(line: &str) -> Vec<char> {
    let mut characters = Vec::new();
    for character in line.chars() {
        characters.push(character);
        if character == '\t' {
            characters.resize(characters.len().next_multiple_of(TAB), ' ');
        }
    }
    characters
}

/// Turns ascending places of bytes in a line into such columns.
struct Columns<'a> {
    line: &'a str,
    byte: usize,
    column: usize,
}

impl<'a> Columns<'a> {
    fn new(line: &'a str) -> Self {
        Self { line, byte: 0, column: 0 }
    }

    fn of(&mut self, byte: usize) -> usize {
        for character in self.line[self.byte..byte].chars() {
            self.column += if character == '\t' { TAB - self.column % TAB } else { 1 };
        }
        self.byte = byte;
        self.column
    }
}
