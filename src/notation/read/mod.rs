//! Reads a tour however it was written.
//!
//! Text is split into [`cells`]. They are then read in each way that fits, as a [`grid`] or as a
//! [`list`], and the caller judges the readings: only the rules can tell which one was meant.

mod cells;
mod grid;
mod list;
mod records;

use std::collections::BTreeSet;

use crate::board::{Position, Size};
use cells::{Bracket, Cell, Line};
pub(crate) use records::{LONGEST_TOUR, Records};

/// What the board options say before any reading.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub size: Option<Size>,
    pub holes: usize,
}

/// One way to understand a text.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// It completes "Read as ...".
    pub description: String,
    pub size: Size,
    /// The squares that the text marks as holes.
    pub holes: BTreeSet<Position>,
    /// Each step's square: `None` where a grid lacks the number, or a list leaves the board.
    pub steps: Vec<Option<Position>>,
    /// A grid's squares whose number is repeated or too high, with the index of that step.
    pub strays: Vec<(usize, Position)>,
    /// What a grid calls its first step.
    pub first_number: Option<usize>,
}

impl Reading {
    pub fn new(description: String, size: Size, steps: Vec<Option<Position>>) -> Self {
        Self { description, size, holes: BTreeSet::new(), steps, strays: Vec::new(), first_number: None }
    }
}

/// Three numbers for each square of 2,000x2,000.
const MOST_CELLS: usize = 12_100_000;

/// Offers each reading of `text` to `consider`, plainest first, until it answers `true`. Fails if there
/// is no reading at all, and otherwise gives what stood in the way of another one, if anything did.
pub(crate) fn read_tour(
    text: &str,
    mut hints: Hints,
    mut consider: impl FnMut(Reading) -> bool,
) -> Result<Option<String>, String> {
    let text = super::svg::embedded_json(text).unwrap_or(text);
    hints.size = hints.size.or_else(|| declared_size(text));
    let mut lines = split(text)?;
    let groups = innermost_groups(&lines);
    let names: usize = lines.iter().map(|line| line.names().count()).sum();
    let numbers: usize = lines.iter().filter(|line| !line.has_words).map(|line| line.numbers().count()).sum();

    let mut obstacle = None;
    let mut is_read = false;
    let mut offer = |attempt: Result<Reading, String>| match attempt {
        Ok(reading) if hints.size.is_none_or(|size| size == reading.size) => {
            is_read = true;
            consider(reading)
        }
        unusable => {
            let other_size = |reading: Reading| {
                format!("this reads as {}, which is not the size that the options give", reading.description)
            };
            obstacle.get_or_insert(unusable.map_or_else(|why| why, other_size));
            false
        }
    };
    let owning_up = |mut reading: Reading| {
        let is_row = |line: &Line| line.has_words && line.numbers().count() + 1 >= reading.size.cols().into();
        if !reading.strays.is_empty() && lines.iter().filter(|line| is_row(line)).count() == 1 {
            reading.description += ", without a line that has a word in it";
        }
        Ok(reading)
    };
    // A list of names has at most a number for each, and a grid hardly any names.
    let is_of_names = names > 0 && numbers <= names + 2;
    let layouts = if is_of_names { Vec::new() } else { grid::layouts(&lines, &groups, hints.size) };
    let odd_row = grid::odd_row(&lines).filter(|_| !is_of_names && layouts.is_empty());
    let squeezed = split(&spaced_out(text).unwrap_or_default())?;
    let layouts = layouts.into_iter().chain(grid::layouts(&squeezed, &[], hints.size));
    if !layouts.flat_map(|layout| grid::readings(&layout)).map(owning_up).any(&mut offer) {
        let is_reordered = list::sort_by_step(&mut lines);
        let groups = if is_reordered { innermost_groups(&lines) } else { groups };
        let mut lists = if is_of_names { list::names(&lines, hints) } else { list::numbers(&lines, &groups, hints) };
        for reading in lists.iter_mut().flatten().filter(|_| is_reordered) {
            reading.description += ", in the order of its step numbers";
        }
        lists.into_iter().any(&mut offer);
    }
    let obstacle = obstacle.or(odd_row);
    match obstacle {
        _ if is_read => Ok(obstacle),
        Some(obstacle) => Err(obstacle),
        None if numbers > 0 => Err("the numbers are neither a grid nor a list of squares".into()),
        None => Err("no tour was found in the input: give a grid of step numbers, or a list of squares".into()),
    }
}

fn split(text: &str) -> Result<Vec<Line>, String> {
    let (mut lines, mut cells) = (Vec::new(), 0);
    for line in text.lines().filter(|line| !line.trim().is_empty()).map(Line::split) {
        cells += line.cells.len() + 2;
        if cells > MOST_CELLS {
            return Err("the input is past the limit of 2,000x2,000 squares".into());
        }
        lines.push(line);
    }
    Ok(lines)
}

/// The text with a space between cells, if it may be `%2d` with nothing between them.
fn spaced_out(text: &str) -> Option<String> {
    let rows = || text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let is_row =
        |row: &str| row.len().is_multiple_of(2) && row.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    let fits = rows().count() > 2 && text.len() < 1000 && rows().all(is_row);
    let spaced =
        |row: &str| (0..row.len()).step_by(2).map(|at| format!("{} ", &row[at..at + 2])).collect::<String>() + "\n";
    fits.then(|| rows().map(spaced).collect())
}

/// The size in the JSON that `solve` prints.
fn declared_size(text: &str) -> Option<Size> {
    let field = |name: &str| {
        let value = text.split_once(name)?.1.trim_start_matches([':', ' ']);
        value[..value.find(|c: char| !c.is_ascii_digit())?].parse().ok()
    };
    Size::new(field("\"rows\"")?, field("\"cols\"")?).ok()
}

/// The cells in each pair of brackets that has none inside it, however the lines are wrapped.
fn innermost_groups(lines: &[Line]) -> Vec<Vec<Cell>> {
    let (mut groups, mut open) = (Vec::new(), None::<Vec<Cell>>);
    for line in lines {
        let mut from = 0;
        for (bracket, to) in
            line.brackets.iter().map(|&(bracket, at)| (Some(bracket), at as usize)).chain([(None, line.cells.len())])
        {
            if let Some(group) = &mut open {
                group.extend(line.cells[from..to].iter().map(|&(cell, _)| cell).filter(|&cell| cell != Cell::Blank));
            }
            from = to;
            match bracket {
                Some(Bracket::Open) => open = Some(Vec::new()),
                Some(Bracket::Close) => groups.extend(open.take().filter(|group| group.len() > 1)),
                None => {}
            }
        }
    }
    groups
}
