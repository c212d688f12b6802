//! What a block may mean: a passage for each tour in it, with the ways to read that tour.

use itertools::Itertools;

use super::{
    KnownBoard, Reading,
    blocks::Block,
    cells::{Cell, Value},
    grid, list,
    rows::{Row, Shape, cells_of, is_rectangle, lines_of, steps_of},
    table::{Table, tables},
};

/// A part of the text that may be a tour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passage {
    /// Its first and last line.
    pub lines: [usize; 2],
    /// The ways to read it, the plainest first.
    pub readings: Vec<Reading>,
    /// What stood in the way of a reading.
    pub fault: Option<String>,
    /// Whether its form says that it is meant as a tour. Otherwise only its moves can.
    pub is_sure: bool,
    /// How many steps it must have for its moves to say so.
    pub least_steps: usize,
    /// A line in it or next to it that has `...` in place of squares.
    pub elision: Option<usize>,
}

impl Passage {
    pub(super) fn new(lines: [usize; 2]) -> Self {
        Self { lines, least_steps: 6, ..Self::default() }
    }

    /// The steps of its longest reading.
    pub fn steps(&self) -> usize {
        self.readings.iter().map(|reading| reading.steps.len()).max().unwrap_or(0)
    }

    /// Keeps each reading that suits the known board, and the first fault.
    pub(super) fn offer(&mut self, attempts: Vec<Result<Reading, String>>, known: &KnownBoard) {
        for attempt in attempts {
            let fault = match attempt {
                Ok(reading) if known.size.is_none_or(|size| size == reading.size) => {
                    self.readings.push(reading);
                    continue;
                }
                Ok(Reading { description, .. }) => {
                    format!(
                        "this reads as {description}, which is not the size that the options give"
                    )
                }
                Err(fault) => fault,
            };
            self.fault.get_or_insert(fault);
        }
    }
}

const REORDERED: &str = ", in the order of its step numbers";

pub(super) fn passages(Block { rows, shape, .. }: Block, known: &KnownBoard) -> Vec<Passage> {
    let squares = rows.iter().flat_map(Row::squares).count();
    if matches!(shape, Shape::Text(_)) && rows.len() == 1 && squares < 2 {
        return Vec::new();
    }
    if shape == Shape::Numbers || 2 * squares < rows.len() {
        return of_numbers(rows, known);
    }
    let mut passage =
        Passage { is_sure: squares > 8, least_steps: 3, ..Passage::new(lines_of(&rows)) };
    let sorted = list::sorted_by_step(&rows, 2);
    passage.offer(list::squares(sorted.as_ref().unwrap_or(&rows), known), known);
    if passage.readings.is_empty() && passage.fault.is_none() {
        return Vec::new();
    }
    // In a list of one square a line, the first entry may be worded like no other.
    let skipped = usize::from(rows.len() > 2 && rows[0].squares().count() == 1);
    if let Some(slip) = list::slip(&rows[skipped..], Cell::is_square) {
        passage.readings.clear();
        passage.fault = Some(slip);
    }
    for reading in passage.readings.iter_mut().filter(|_| sorted.is_some()) {
        reading.description += REORDERED;
    }
    vec![passage]
}

/// The passages of a block of numbers: grids, or a list.
fn of_numbers(mut rows: Vec<Row>, known: &KnownBoard) -> Vec<Passage> {
    let mut passage = Passage::new(lines_of(&rows));
    // A step and its square on each line would pass for a grid with labels.
    let numbers = rows.iter().take(64).flat_map(Row::numbers).collect_vec();
    let pairs = list::without_step_numbers(&numbers);
    if rows.len() > 3 && pairs.is_some_and(|pairs| pairs.len() == 2 * rows.len().min(64)) {
        return vec![with_list_readings(passage, rows, known)];
    }
    // A row that only counts is a row of labels, unless the text has nothing else.
    if rows.len() == 1 && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) {
        passage.least_steps = usize::MAX;
    }
    let steps = steps_of(&rows);
    // Grids that have run together are no board, but must not be passed over in silence.
    let is_meant_as_grid =
        rows.len() > 2 && (steps.is_dense() || steps.distinct > 8 && steps.is_a_numbering());
    let of_table = |table: &Table| {
        let is_dense =
            table.rows.len() > 2 && table.width() > 2 && steps_of(&table.rows).is_dense();
        let mut passage = Passage::new(lines_of(&table.rows));
        passage.is_sure = table.is_a_board() || is_dense;
        passage.offer(grid::readings(table, known), known);
        passage
    };
    // Only a small grid is also tried as a list that happens to be wrapped evenly.
    let is_large_grid =
        is_meant_as_grid && steps.distinct > 1024 && rows[0].filled() > 3 && is_rectangle(&rows);
    let copy = if is_large_grid { std::mem::take(&mut rows) } else { rows.clone() };
    match tables(copy, known.size).as_deref() {
        Ok([]) => {}
        Ok([table]) => {
            let own = of_table(table);
            let unnumbered = cells_of(&table.rows)
                .filter(|cell| !matches!(cell.value, Value::Number(1..) | Value::Gap));
            if is_large_grid || (own.is_sure && (unnumbered.count() > 1 || table.has_labels)) {
                return vec![own];
            }
            // The rows around it are part of a list only if it lacks their numbers.
            let lines =
                if steps_of(&table.rows).missing() == 0 { own.lines } else { passage.lines };
            passage = Passage { lines, least_steps: passage.least_steps, ..own };
        }
        Ok(tables) => return tables.iter().map(of_table).collect(),
        Err(fault) => {
            passage.is_sure = is_meant_as_grid;
            passage.fault = Some(fault.clone());
        }
    }
    // A title like `Start: 0 0` has the shape of an entry, but a word of its own.
    let is_own = |word: &str| word.len() > 3 && !rows[1].words().contains(word);
    if rows.len() > 2 && rows[0].filled() < 6 && rows[0].words().next().is_some_and(is_own) {
        rows.remove(0);
    }

    vec![with_list_readings(passage, rows, known)]
}

/// Adds the ways to read bare numbers as a list.
fn with_list_readings(mut passage: Passage, rows: Vec<Row>, known: &KnownBoard) -> Passage {
    if let Some(slip) = list::slip(&rows, |cell| cell.number().is_some()) {
        passage.fault.get_or_insert(slip);
        return passage;
    }
    let mut add = |rows: &[Row], remark| {
        let numbers = rows.iter().flat_map(Row::numbers).collect_vec();
        for mut reading in list::numbers(&numbers, known).into_iter().flatten() {
            reading.description += remark;
            passage.readings.push(reading);
        }
    };
    match list::sorted_by_step(&rows, 3) {
        Some(sorted) => add(&sorted, REORDERED),
        None => add(&rows, ""),
    }
    // Above one pair a line, a judge's output may have the board's size and the number of steps.
    if rows.len() > 4 && rows[rows.len() - 1].filled() == 2 {
        add(&rows[1..], ", under a heading");
        if rows[1].filled() != 2 {
            add(&rows[2..], ", under a heading");
        }
    }
    passage
}
