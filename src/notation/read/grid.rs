//! The ways to read cells as a grid of step numbers.

use std::collections::BTreeSet;

use super::{
    Reading,
    cells::{Cell, Line},
};
use crate::board::{Position, Size};

type Rows = Vec<Vec<Cell>>;

/// Every rectangle of cells that the text may mean, plainest first, with a word on its labels.
pub(super) fn layouts(lines: &[Line], groups: &[Vec<Cell>], size: Option<Size>) -> Vec<(Rows, &'static str)> {
    let mut rows: Vec<&Line> = lines.iter().filter(|line| !line.has_words && !line.cells.is_empty()).collect();
    let filled = |line: &Line| line.values().filter(|&cell| cell != Cell::Blank).count();
    let width = rows.iter().map(|line| filled(line)).max().unwrap_or(0);
    let is_letters = |line: &Line| line.values().filter(|&cell| cell == Cell::Letter).count() * 2 > filled(line);
    // A size or a time on a line of its own.
    let is_aside = |line: &Line| filled(line) <= 2 && filled(line) < width;
    let has_letters = rows.iter().any(|line| is_letters(line));
    rows.retain(|line| !is_letters(line));

    let mut bodies = Vec::new();
    for body in [trim(&rows, is_aside), &rows] {
        bodies.extend([
            (body, has_letters),
            (trim(body, |line| is_counting(line.numbers(), filled(line).max(3) - 1)), true),
        ]);
    }
    bodies.dedup_by_key(|(body, _)| (body.as_ptr(), body.len()));

    let mut layouts = Vec::new();
    for (body, has_column_labels) in bodies {
        for grid in rectangles(body) {
            layouts.extend(last_of_series(&grid).map(|last| (last, "its earlier stages above it")));
            let unlabelled = without_row_labels(&grid);
            layouts.push((grid, if has_column_labels { "labels" } else { "" }));
            layouts.extend(unlabelled.map(|grid| (grid, "labels")));
        }
    }
    // `Row 1: ...`
    let worded: Vec<&Line> = lines.iter().filter(|line| line.has_words && line.numbers().count() > 3).collect();
    if worded.len() > rows.len().max(2) {
        let grids = rectangles(&worded).into_iter().map(|grid| without_row_labels(&grid).unwrap_or(grid));
        layouts.extend(grids.map(|grid| (grid, "labels")));
    }
    if groups.first().is_some_and(|first| first.len() > 2 && groups.iter().all(|group| group.len() == first.len())) {
        layouts.push((groups.to_vec(), "brackets"));
    }
    // Rows that were wrapped or run together.
    let cells: Vec<Cell> = rows.iter().flat_map(|line| line.values()).filter(|&cell| cell != Cell::Blank).collect();
    let cols = size.map_or(cells.len().isqrt(), |size| size.cols().into());
    if cols > 2 && cells.len() == size.map_or(cols * cols, Size::area) && width != cols {
        layouts.push((cells.chunks(cols).map(<[Cell]>::to_vec).collect(), "reflowed rows"));
    }
    layouts
}

fn trim<'a>(rows: &'a [&'a Line], is_spare: impl Fn(&Line) -> bool) -> &'a [&'a Line] {
    let rows = &rows[rows.iter().take(3).take_while(|line| is_spare(line)).count()..];
    &rows[..rows.len() - rows.iter().rev().take(3).take_while(|line| is_spare(line)).count()]
}

/// Whether at least `least` numbers count up from 0 or 1, or down to it.
fn is_counting(numbers: impl Iterator<Item = i32>, least: usize) -> bool {
    let numbers: Vec<i64> = numbers.map(i64::from).collect();
    let counts =
        |first: i64, by: i64| (0..=1).contains(&first) && numbers.windows(2).all(|pair| pair[1] - pair[0] == by);
    numbers.len() >= least.max(2) && (counts(numbers[0], 1) || counts(numbers[numbers.len() - 1], -1))
}

/// The lines' cells, where they make a rectangle: as they are, with their empty fields, or by the
/// columns in which they end.
fn rectangles(lines: &[&Line]) -> Vec<Rows> {
    let is_rectangle = |rows: &Rows| {
        rows.first().is_some_and(|first| !first.is_empty() && rows.iter().all(|row| row.len() == first.len()))
    };
    let with_blanks: Rows = lines.iter().map(|line| line.values().collect()).collect();
    if !with_blanks.iter().flatten().any(|&cell| cell == Cell::Blank) {
        return if is_rectangle(&with_blanks) { vec![with_blanks] } else { by_columns(lines).into_iter().collect() };
    }
    let filled = |row: &Vec<Cell>| row.iter().copied().filter(|&cell| cell != Cell::Blank).collect::<Vec<_>>();
    let without: Rows = with_blanks.iter().map(filled).filter(|row| !row.is_empty()).collect();
    [without, with_blanks].into_iter().filter(is_rectangle).collect()
}

/// Right-aligned columns with gaps in them. As in a board file, a gap is a hole.
fn by_columns(lines: &[&Line]) -> Option<Rows> {
    let ends: BTreeSet<u32> = lines.iter().flat_map(|line| &line.cells).map(|&(_, end)| end).collect();
    let ends: Vec<u32> = ends.into_iter().collect();
    let pitch = ends.windows(2).map(|pair| pair[1] - pair[0]).min()?;
    let cols = ((ends[ends.len() - 1] - ends[0]) / pitch + 1) as usize;
    let cells: usize = lines.iter().map(|line| line.cells.len()).sum();
    if pitch < 2 || ends.iter().any(|end| !(end - ends[0]).is_multiple_of(pitch)) || cols * lines.len() > 3 * cells {
        return None;
    }
    let row = |line: &&Line| {
        let mut row = vec![Cell::Hole; cols];
        line.cells.iter().for_each(|&(cell, end)| row[((end - ends[0]) / pitch) as usize] = cell);
        row
    };
    Some(lines.iter().map(row).collect())
}

/// The last board, where a program printed the same one empty, or after each step, before it.
fn last_of_series(rows: &Rows) -> Option<Rows> {
    let is_series = |&height: &usize| {
        let last = rows[rows.len() - height..].iter().flatten();
        let leads_to =
            |(early, late): (&Cell, &Cell)| early == late || matches!(early, Cell::Number(..=0) | Cell::Unvisited);
        rows.chunks(height).all(|stage| stage.iter().flatten().zip(last.clone()).all(leads_to))
            && rows[rows.len() - height..].iter().flatten().filter(|cell| matches!(cell, Cell::Number(1..))).count() > 1
    };
    let height = (3..=rows.len() / 2).filter(|height| rows.len().is_multiple_of(*height)).find(is_series)?;
    Some(rows[rows.len() - height..].to_vec())
}

/// Why lines that look like a grid's rows make none, if one of them differs from most.
pub(super) fn odd_row(lines: &[Line]) -> Option<String> {
    let rows = lines.iter().filter(|line| !line.has_words && line.cells.len() > 2);
    let widths: Vec<usize> = rows.map(|line| line.cells.len()).collect();
    let mut sorted = widths.clone();
    sorted.sort_unstable();
    let usual = *sorted.get(sorted.len() / 2).filter(|_| sorted.len() > 2)?;
    let (number, width) = (1..).zip(widths).find(|&(_, width)| width != usual)?;
    Some(format!("as a grid, its rows differ in length: row {number} has {width} cells, and most have {usual}"))
}

fn without_row_labels(rows: &Rows) -> Option<Rows> {
    let is_labels = |col: usize| {
        let numbers =
            rows.iter().filter_map(|row| if let Cell::Number(number) = row[col] { Some(number) } else { None });
        // `r1` and `row1` pass for chess names.
        let lettered = rows.iter().filter(|row| matches!(row[col], Cell::Letter | Cell::Name(..)));
        lettered.count() * 2 > rows.len() || is_counting(numbers, rows.len())
    };
    let width = rows[0].len();
    let (first, last) = (usize::from(is_labels(0)), width - usize::from(is_labels(width - 1)));
    (first < last && last - first < width).then(|| rows.iter().map(|row| row[first..last].to_vec()).collect())
}

/// The grid as numbered from 1 and, if it has a single 0, from 0.
pub(super) fn readings((rows, with): &(Rows, &str)) -> Vec<Reading> {
    let side = |length: usize| u16::try_from(length).ok();
    let size = side(rows.len()).zip(side(rows[0].len())).and_then(|(rows, cols)| Size::new(rows, cols).ok());
    let cells = || rows.iter().flatten().copied();
    // A single letter may stand for the start, or for the knight at the end.
    let letters = cells().filter(|&cell| cell == Cell::Letter).count();
    let Some(size) = size.filter(|_| letters < 2 && !cells().any(|cell| matches!(cell, Cell::Name(..)))) else {
        return Vec::new();
    };
    let zeros = cells().filter(|&cell| cell == Cell::Number(0)).count();
    let has_other_gaps = cells().any(|cell| matches!(cell, Cell::Number(..0) | Cell::Unvisited | Cell::Blank));
    let firsts: &[i32] = match zeros {
        0 if letters > 0 => &[1, 0],
        0 => &[1],
        1 => &[0, 1],
        _ if has_other_gaps => &[1, 0],
        _ => &[1],
    };
    let read = |&first: &i32| {
        let step = |cell| {
            if let Cell::Number(number) = cell { usize::try_from(number.checked_sub(first)?).ok() } else { None }
        };
        let numbered = cells().filter_map(step).count();
        let with = if letters > 0 { "a letter for one step" } else { with };
        let with = if with.is_empty() { String::new() } else { format!(", with {with}") };
        let mut reading =
            Reading::new(format!("a grid of {size} numbered from {first}{with}"), size, vec![None; numbered + letters]);
        reading.first_number = Some(first.unsigned_abs() as usize);
        for (position, cell) in size.positions().zip(cells()) {
            reading.place(position, cell, step(cell));
        }
        let lettered = size.positions().zip(cells()).find(|&(_, cell)| cell == Cell::Letter);
        if let Some(((position, _), slot)) = lettered.zip(reading.steps.iter_mut().find(|slot| slot.is_none())) {
            *slot = Some(position);
        }
        (numbered > 0).then_some(reading)
    };
    firsts.iter().filter_map(read).collect()
}

impl Reading {
    fn place(&mut self, position: Position, cell: Cell, step: Option<usize>) {
        match step.map(|step| (step, self.steps.get_mut(step))) {
            Some((_, Some(slot @ None))) => *slot = Some(position),
            Some((step, _)) => self.strays.push((step, position)),
            None => self.holes.extend((cell == Cell::Hole).then_some(position)),
        }
    }
}
