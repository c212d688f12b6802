//! Finds the tours in a text, however they were written.
//!
//! Lines are split into [`cells`], which make [`rows`], which gather into [`blocks`]. A block's
//! layout is known by its form alone ([`table`]), so a wrong tour is found like a right one. Each
//! [`passage`] is then read in the few ways that fit, as a [`grid`] or a [`list`]. The caller picks
//! among those, since only the rules can tell whether a list counts from 0 or from 1.

mod blocks;
mod cells;
mod grid;
mod list;
mod passage;
mod rows;
mod step_numbers;
mod table;

use std::{
    collections::{BTreeSet, VecDeque},
    io,
};

use serde::Deserialize;

use super::{HoleMarks, plain, squares::on_board};
use crate::game::{Position, Size};
use blocks::Block;
pub(crate) use passage::Passage;
use rows::RowBuilder;

/// The most bytes of one tour.
pub(crate) const LONGEST_TOUR: usize = 64 << 20;
/// A little more than the squares of 2,000x2,000. No tour has more lines than squares, or more than
/// three numbers for each.
const MOST_SQUARES: usize = 4_100_000;

/// What the options say of the board before the text is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownBoard {
    pub size: Option<Size>,
    /// How many holes it has.
    pub holes: usize,
    pub marks: HoleMarks,
}

/// One way to understand a text as a path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    /// The words that complete "Read as ...".
    pub description: String,
    pub size: Size,
    /// The squares that the text marks as holes.
    pub holes: BTreeSet<Position>,
    /// The unvisited squares that have a mark, which might be meant as a hole.
    pub marked: Vec<(Position, char)>,
    /// Each step's square: `None` where a grid lacks the number, or a list leaves the board.
    pub steps: Vec<Option<Position>>,
    /// A grid's squares whose number is repeated or too high, with the index of that step.
    pub strays: Vec<(usize, Position)>,
    /// For a grid, the number of its first step.
    pub first_number: Option<usize>,
    /// For a list of numbers, the number of its first row, column or square.
    pub base: Option<i64>,
}

impl Reading {
    pub fn new(description: String, size: Size, steps: Vec<Option<Position>>) -> Self {
        Self { description, size, steps, ..Self::default() }
    }

    /// Reads a tour as `solve --format json` writes it.
    fn of_json(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Json {
            rows: u16,
            cols: u16,
            path: Vec<(u16, u16)>,
        }
        let json: Json = serde_json::from_str(text).ok()?;
        let size = Size::new(json.rows, json.cols).ok()?;
        let steps = json.path.into_iter().map(|(row, col)| on_board(size, row, col));
        Some(Self::new(format!("a tour of {size} in JSON"), size, steps.collect()))
    }
}

/// The passages of a stream of lines, found in bounded memory.
pub(crate) struct Passages<I> {
    lines: I,
    splitter: Splitter,
}

impl<I> Passages<I> {
    pub fn new(lines: I, known: KnownBoard) -> Self {
        Self { lines, splitter: Splitter { known, ..Splitter::default() } }
    }
}

impl<I: Iterator<Item = io::Result<String>>> Iterator for Passages<I> {
    type Item = io::Result<Passage>;

    fn next(&mut self) -> Option<Self::Item> {
        let splitter = &mut self.splitter;
        while splitter.ready.is_empty() && !splitter.is_done {
            let Some(line) = self.lines.next() else {
                splitter.finish();
                break;
            };
            if let Err(error) = line.and_then(|line| splitter.push(line).map_err(io::Error::other))
            {
                return Some(Err(error));
            }
        }
        splitter.ready.pop_front().map(Ok)
    }
}

/// Takes a text line by line, and cuts it into passages.
#[derive(Default)]
struct Splitter {
    known: KnownBoard,
    /// The number of the last line that was taken.
    line: usize,
    /// The lines and the bytes since the last passage that could be a tour.
    lines_spent: usize,
    bytes_spent: usize,
    /// The lines of a JSON object that has not closed yet.
    object: String,
    /// The latest lines that leave something out.
    elisions: Vec<usize>,
    rows: RowBuilder,
    block: Option<Block>,
    ready: VecDeque<Passage>,
    is_done: bool,
}

impl Splitter {
    fn push(&mut self, text: String) -> Result<(), &'static str> {
        if text.contains('\0') {
            return Err("it is not text: save it as UTF-8, or as UTF-16 with its byte-order mark");
        }
        self.lines_spent += 1;
        self.bytes_spent += text.len();
        let cells = self.block.as_ref().map_or(0, |block| block.cells) + self.rows.held();
        if self.lines_spent > MOST_SQUARES
            || self.bytes_spent > LONGEST_TOUR
            || cells > 3 * MOST_SQUARES
        {
            return Err("one tour is at most 2,000x2,000 squares and 64 MiB");
        }
        if self.block.as_ref().is_some_and(Block::is_endless) {
            return Err("one tour cannot go on for 50,000 lines with under 200 squares or numbers");
        }
        if !self.object.is_empty() || text.trim_end() == "{" {
            self.object += &text;
            if text.starts_with('}') {
                self.end_object();
            }
        } else if let Some(json) = text.trim_start().strip_prefix("<desc>{") {
            // One of our pictures carries its tour here. The rest of it is numbers too.
            self.is_done = true;
            self.take_text(&format!("{{{json}"));
        } else {
            self.take_text(&text);
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.is_done = true;
        self.end_object();
        self.take_line("");
        self.end_block();
    }

    fn end_object(&mut self) {
        let object = std::mem::take(&mut self.object);
        self.take_text(&object);
    }

    fn take_text(&mut self, text: &str) {
        if text.trim_start().starts_with('{')
            && let Some(reading) = Reading::of_json(text)
        {
            self.end_block();
            let mut passage = Passage::new([self.line + 1, self.line + text.lines().count()]);
            self.line = passage.lines[1];
            passage.is_sure = true;
            passage.offer(vec![Ok(reading)], &self.known);
            return self.hand_over(passage);
        }
        for line in plain(text).lines() {
            self.take_line(line);
        }
    }

    fn take_line(&mut self, text: &str) {
        self.line += 1;
        if text.contains(['…', '⋮', '⋯']) || text.contains("...") {
            // After a word, as in `Solving...`, the dots leave nothing out.
            let follows_word = |(at, _)| {
                text[..at].trim_end().chars().rev().take(3).filter(|c| c.is_alphabetic()).count()
                    == 3
            };
            if !text
                .match_indices(['…', '⋮', '⋯'])
                .chain(text.match_indices("..."))
                .all(follows_word)
            {
                self.elisions.push(self.line);
            }
        }
        for row in self.rows.push(text, self.line) {
            let shape = row.shape();
            if !self.block.as_mut().is_some_and(|block| block.goes_on_with(&row, &shape)) {
                self.end_block();
            }
            self.block.get_or_insert_with(|| Block::new(shape)).push(row);
        }
    }

    fn end_block(&mut self) {
        let Some(block) = self.block.take() else { return };
        for passage in passage::passages(block, &self.known) {
            self.hand_over(passage);
        }
    }

    fn hand_over(&mut self, mut passage: Passage) {
        self.elisions.retain(|line| line + 1 >= passage.lines[0]);
        passage.elision =
            self.elisions.first().copied().filter(|&line| line <= passage.lines[1] + 1);
        if passage.is_sure || passage.steps() >= passage.least_steps {
            self.lines_spent = 0;
            self.bytes_spent = 0;
        }
        self.ready.push_back(passage);
    }
}
