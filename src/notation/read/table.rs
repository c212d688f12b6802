//! Finds the boards among a block's rows, by their form alone: labels, margins, boxes and gaps.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    cells::{Cell, Value},
    list::rectangle,
    rows::{Row, cells_of, is_rectangle, lines_of, steps_of},
    step_numbers::StepNumbers,
};
use crate::game::Size;

/// Rows of one length, and nothing but a board's squares in them.
pub(super) struct Table {
    pub rows: Vec<Row>,
    pub has_labels: bool,
}

/// The boards in `rows`, or why rows that look like one make none.
pub(super) fn tables(mut rows: Vec<Row>, size: Option<Size>) -> Result<Vec<Table>, String> {
    let has_labels = drop_column_labels(&mut rows);
    drop_idle_blanks(&mut rows);
    drop_leading_words(&mut rows);
    let cut = |rows| Table { rows, has_labels }.side_by_side(size);
    if is_rectangle(&rows) {
        return Ok(if rows.is_empty() { Vec::new() } else { cut(rows) });
    }
    // Rows of other lengths are a log or an input line, unless they have steps that a board lacks.
    let boards = rows
        .chunk_by(|one, next| one.cells.len() == next.cells.len())
        .flat_map(|run| cut(run.to_vec()))
        .filter(Table::is_a_board)
        .collect_vec();
    let lacking = match &boards[..] {
        [] => usize::MAX,
        [board] => board.steps_left_in(&rows),
        _ => 0,
    };
    if lacking == 0 {
        return Ok(boards);
    }
    // Then the short rows may have gaps for holes. The first or the last may still be a log.
    let with_holes = [&rows[..], &rows[1..], &rows[..rows.len() - 1]]
        .into_iter()
        .filter_map(with_gaps)
        .flat_map(cut)
        .filter(|board| board.is_a_board() && board.steps_left_in(&rows) <= 1)
        .max_by_key(|board| steps_of(&board.rows).distinct);
    match with_holes {
        Some(board) => Ok(vec![board]),
        None if lacking == 1 => Ok(boards),
        None => Err(odd_row(&rows)),
    }
}

impl Table {
    pub fn width(&self) -> usize {
        self.rows[0].cells.len()
    }

    pub fn size(&self) -> Option<Size> {
        rectangle(self.rows.len(), self.width())
    }

    /// Whether it is a numbered board beyond doubt, whatever its moves are.
    pub fn is_a_board(&self) -> bool {
        self.rows.len() >= 3 && self.width() >= 3 && steps_of(&self.rows).is_a_numbering()
    }

    /// How many of the steps that it lacks stand in the other rows of its `block`.
    fn steps_left_in(&self, block: &[Row]) -> usize {
        let steps = steps_of(&self.rows);
        let last = steps.distinct + steps.missing().min(block.len() * block[0].cells.len()) + 1;
        let [top, bottom] = lines_of(&self.rows);
        let outside = block.iter().filter(|row| row.lines[1] < top || row.lines[0] > bottom);
        let is_lacked = |&number: &i32| number as usize <= last && !steps.contains(number);
        StepNumbers::of(outside.flat_map(Row::numbers).filter(is_lacked)).distinct
    }

    fn column(&self, col: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().map(move |row| &row.cells[col])
    }

    /// Cuts the table at each wider space between columns, if a board stands on either side.
    fn side_by_side(self, size: Option<Size>) -> Vec<Self> {
        let pitch = |col: usize| {
            let pairs = self.column(col - 1).zip(self.column(col));
            pairs.map(|(left, right)| right.end.saturating_sub(left.end)).min().unwrap_or(0)
        };
        let usual = median((1..self.width()).map(pitch));
        let mut cuts = (1..self.width()).filter(|&col| pitch(col) > usual + 1).collect_vec();
        cuts.insert(0, 0);
        cuts.push(self.width());
        let parts =
            cuts.into_iter().tuple_windows().filter(|(from, to)| to - from > 2).collect_vec();
        if parts.len() > 1 {
            let cut = |(from, to)| {
                let rows = self.rows.iter().map(|row| row.with_cells(&row.cells[from..to]));
                Self { rows: rows.collect(), ..self }.bare(size)
            };
            let boards = parts.into_iter().map(cut).filter(Self::is_a_board).collect_vec();
            // Half of one board would lack the other half's steps.
            if boards.len() > 1 || boards.iter().any(|board| steps_of(&board.rows).missing() == 0) {
                return boards;
            }
        }
        vec![self.bare(size)]
    }

    /// The table without margins, row labels, and a first or last row that is no part of it.
    fn bare(mut self, size: Option<Size>) -> Self {
        if self.rows.len() < 2 || self.size() == size {
            return self;
        }
        let is_words = |&col: &usize| {
            3 * self.column(col).filter(|cell| cell.is_text()).count() > 2 * self.rows.len()
        };
        let middle = self.width().saturating_sub(3).max(self.width() / 2);
        let first = (0..middle).rfind(is_words).map_or(0, |col| col + 1);
        let end = (first + 1..self.width()).find(is_words).unwrap_or(usize::MAX);
        for row in &mut self.rows {
            row.cells.truncate(end);
            row.cells.drain(..first);
        }
        if self.width() > 3 && self.starts_with_comment_sign() {
            self.drop_column(0);
        }
        for col in [self.width() - 1, 0] {
            let labels = self.column(col).filter_map(Cell::number).collect_vec();
            if labels.len() == self.rows.len() && are_labels(&labels, &self.rows) {
                self.drop_column(col);
                self.has_labels = true;
            }
        }
        // The first row, and then the last.
        for _ in 0..2 {
            if self.rows.len() > 3 && is_spare(&self.rows[0], &self.rows[1..]) {
                self.rows.remove(0);
            }
            self.rows.reverse();
        }
        self
    }

    fn drop_column(&mut self, col: usize) {
        for row in &mut self.rows {
            row.cells.remove(col);
        }
    }

    /// Whether the first column is one mark that no square has, like the stars of a comment.
    fn starts_with_comment_sign(&self) -> bool {
        let sign = &self.rows[0].cells[0];
        let Value::Mark(mark) = sign.value else { return false };
        // `solve` aligns a column of holes like its numbers.
        let widest = cells_of(&self.rows).map(|cell| cell.end - cell.start).max();
        let is_hole = mark == '#' && widest == Some(sign.end);
        !is_hole
            && self.column(0).all(|cell| cell.value == sign.value)
            && cells_of(&self.rows).filter(|cell| cell.value == sign.value).count()
                == self.rows.len()
    }
}

/// Whether `numbers`, which stand along an edge of `rows`, are labels. Those count from 0 or 1, up
/// or down. So may a king's steps, but then no other cell has the same numbers.
fn are_labels(numbers: &[i32], rows: &[Row]) -> bool {
    let count = numbers.len() as i32;
    let counts_from = |first| {
        let due = first..first + count;
        due.clone().eq(numbers.iter().copied()) || due.rev().eq(numbers.iter().copied())
    };
    // The labels themselves have each of these once.
    let low = rows.iter().flat_map(Row::numbers).filter(|number| (1..count).contains(number));
    count > 2 && (counts_from(0) || counts_from(1)) && low.count() >= numbers.len()
}

/// Whether `row` is an input line or a title that happens to be as long as the board's rows.
fn is_spare(row: &Row, board: &[Row]) -> bool {
    let steps = steps_of(board);
    let is_full = steps.missing() == 0 && steps.distinct + 1 >= board.len() * row.cells.len();
    let is_title = row.words().any(|word| word.len() > 3);
    let is_no_new_step = |&number: &i32| {
        steps.contains(number) || number as usize > 4 * (steps.distinct + row.cells.len())
    };
    let own = row.numbers().filter(|&number| number > 0).collect_vec();
    (is_title || is_full) && !own.is_empty() && own.iter().all(is_no_new_step)
}

/// Removes a row of labels from the top and from the bottom. Says whether there was one.
fn drop_column_labels(rows: &mut Vec<Row>) -> bool {
    let before = rows.len();
    for index in [before - 1, 0] {
        let numbers = rows[index].numbers().collect_vec();
        // A king's first row may count on from that row's own label.
        let firsts = rows.iter().filter_map(|row| row.cells.first()?.number()).collect_vec();
        let is_labelled = firsts.len() == rows.len() && are_labels(&firsts, rows);
        let inner = rows
            .iter()
            .filter(|_| is_labelled)
            .map(|row| row.with_cells(&row.cells[1..]))
            .collect_vec();
        if rows.len() > 2
            && numbers.len() + 1 >= rows[index].filled()
            && are_labels(&numbers, if is_labelled { &inner } else { rows })
        {
            rows.remove(index);
        }
    }
    rows.len() < before
}

/// Removes the words that lead up to the first row, as in `board = 1 4 7`.
fn drop_leading_words(rows: &mut [Row]) {
    let [first, second, ..] = rows else { return };
    let extra = first.cells.len().saturating_sub(second.cells.len());
    if first.cells[..extra].iter().all(|cell| cell.word().is_some()) {
        first.cells.drain(..extra);
    }
}

/// Removes the empty fields if they are in the same places in every row, or only trail. Otherwise
/// they are squares.
fn drop_idle_blanks(rows: &mut Vec<Row>) {
    let filled_places =
        |row: &Row| row.cells.iter().positions(|cell| !cell.is_blank()).collect_vec();
    let filled = rows.iter().filter(|row| row.filled() > 0);
    let patterns = filled.clone().map(filled_places).dedup().count();
    if patterns <= 1 || (!is_rectangle(rows) && 2 * patterns <= filled.count() + 1) {
        rows.retain_mut(|row| {
            row.cells.retain(|cell| !cell.is_blank());
            !row.cells.is_empty()
        });
    }
}

/// The rows with their gaps filled in, if the cells stand in columns by their ends or their starts.
fn with_gaps(rows: &[Row]) -> Option<Vec<Row>> {
    aligned_by(rows, |cell| cell.end).or_else(|| aligned_by(rows, |cell| cell.start))
}

fn aligned_by(rows: &[Row], anchor: fn(&Cell) -> u32) -> Option<Vec<Row>> {
    let places: BTreeSet<u32> = cells_of(rows).map(anchor).collect();
    let margin = *places.first()?;
    let pitch = places.iter().tuple_windows().map(|(left, right)| right - left).min()?;
    let cols = (places.last()? - margin) / pitch + 1;
    let is_regular = pitch > 1 && places.iter().all(|place| (place - margin).is_multiple_of(pitch));
    if !is_regular || cols as usize * rows.len() > 4 * cells_of(rows).count() {
        return None;
    }
    let gap = |col| margin + pitch * col;
    let gaps =
        (0..cols).map(gap).map(|end| Cell { value: Value::Gap, start: end, end }).collect_vec();
    let fill = |row: &Row| {
        let mut filled = row.with_cells(&gaps);
        for cell in &row.cells {
            filled.cells[((anchor(cell) - margin) / pitch) as usize].value = cell.value.clone();
        }
        filled
    };
    Some(rows.iter().map(fill).collect())
}

fn median<T: Ord + Default>(values: impl ExactSizeIterator<Item = T>) -> T {
    let middle = values.len() / 2;
    values.sorted().nth(middle).unwrap_or_default()
}

/// Names the row that is most likely to have gained or lost a cell.
fn odd_row(rows: &[Row]) -> String {
    let usual = median(rows.iter().map(|row| row.cells.len()));
    let odd = rows.iter().filter(|row| row.cells.len() != usual);
    let odd = odd.min_by_key(|row| row.cells.len().abs_diff(usual)).unwrap_or(&rows[0]);
    format!(
        "line {} has {} cells, and most rows have {usual}: give every square a cell, with 0 for an \
         unvisited one",
        odd.lines[0],
        odd.cells.len()
    )
}
