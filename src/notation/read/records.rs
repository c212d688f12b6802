//! Cuts a stream of lines into the texts of single tours.
//!
//! A line break or a blank line may end a tour, or only a row of one. What tells them apart is that
//! two tours of a board have the same cells, and two parts of one tour have none in common. So the
//! first two lines are compared, and then the first two blocks; failing both, all is one tour.

use std::{collections::HashSet, io};

use super::cells::{Cell, Line};
use crate::notation::Save;

/// The most bytes of one tour.
pub(crate) const LONGEST_TOUR: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Line,
    Block,
}

pub(crate) struct Records<I> {
    lines: I,
    /// Lines that were read ahead, last first.
    ahead: Vec<String>,
    unit: Option<Unit>,
    pub is_many: bool,
}

impl<I: Iterator<Item = io::Result<String>>> Records<I> {
    /// No tour of 2,000x2,000 has more lines than squares.
    const MOST_LINES: usize = 4_100_000;

    pub fn new(lines: I) -> Self {
        Self { lines, ahead: Vec::new(), unit: None, is_many: false }
    }

    /// Appends the next line to `text`, and gives it.
    fn read_into<'a>(&mut self, text: &'a mut Text) -> io::Result<Option<&'a str>> {
        let Some(line) = self.ahead.pop().map(Ok).or_else(|| self.lines.next()).transpose()? else { return Ok(None) };
        let start = text.content.len();
        text.content.extend([&line, "\n"]);
        text.lines += 1;
        if text.content.len() > LONGEST_TOUR || text.lines > Self::MOST_LINES {
            return Err(io::Error::other("one tour is at most 2,000x2,000 squares and 64 MiB"));
        }
        Ok(Some(&text.content[start..]))
    }

    /// Reads to the end of the next unit that has cells, and gives the cells by which to compare it.
    fn read_unit(&mut self, unit: Unit, text: &mut Text) -> io::Result<Option<Vec<Cell>>> {
        let mut cells = Vec::new();
        while let Some(line) = self.read_into(text)? {
            let is_blank = line.trim().is_empty();
            let line = Line::split(line);
            let is_break = is_blank || (line.is_prose() && line.brackets.len() <= 4);
            cells.extend(line.values().filter(|cell| !is_break && matches!(cell, Cell::Number(_) | Cell::Name(..))));
            if (is_break || unit == Unit::Line) && cells.len() > 1 {
                break;
            }
            if is_break || unit == Unit::Line {
                cells.clear();
            }
        }
        Ok((!cells.is_empty()).then_some(cells))
    }

    fn first(&mut self) -> io::Result<String> {
        let mut text = Text::default();
        for unit in [Unit::Line, Unit::Block] {
            self.ahead.extend(std::mem::take(&mut text).content.lines().rev().map(String::from));
            let one = self.read_unit(unit, &mut text)?;
            let length = text.content.len();
            let mut more = Text::default();
            let other = self.read_unit(unit, &mut more)?;
            text.content += &more.content;
            if !Save::is_save(&text.content)
                && one.zip(other).is_some_and(|(one, other)| are_two_tours(&one, &other, unit))
            {
                (self.unit, self.is_many) = (Some(unit), true);
                self.ahead.extend(more.content.lines().rev().map(String::from));
                text.content.truncate(length);
                return Ok(text.content);
            }
        }
        self.unit = Some(Unit::Block);
        while self.read_into(&mut text)?.is_some() {}
        Ok(text.content)
    }
}

#[derive(Default)]
struct Text {
    content: String,
    lines: usize,
}

impl<I: Iterator<Item = io::Result<String>>> Iterator for Records<I> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(unit) = self.unit else { return Some(self.first()) };
        let mut text = Text::default();
        self.read_unit(unit, &mut text).map(|cells| cells.map(|_| text.content)).transpose()
    }
}

fn are_two_tours(one: &[Cell], other: &[Cell], unit: Unit) -> bool {
    let squares = |cells: &[Cell]| -> HashSet<[Cell; 2]> {
        let names: HashSet<_> =
            cells.iter().filter(|cell| matches!(cell, Cell::Name(..))).map(|&name| [name; 2]).collect();
        let numbers: HashSet<_> =
            cells.iter().filter(|cell| matches!(cell, Cell::Number(1..))).map(|&number| [number; 2]).collect();
        let pairs: HashSet<_> = cells.as_rchunks::<2>().1.iter().copied().collect();
        match numbers.len() {
            _ if names.len() * 3 > cells.len() => names,
            // Two short lines of pairs may well use the same few numbers.
            count if count * 2 > cells.len() && (unit == Unit::Block || count > 10) => numbers,
            _ => pairs,
        }
    };
    let (one, other) = (squares(one), squares(other));
    let shared = one.intersection(&other).count();
    shared > 1 && shared * 4 >= 3 * one.len().max(other.len())
}
