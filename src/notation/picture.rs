//! The marks and walls of a drawn board, for the rules to claim.

use crate::game::{Position, Size};

/// What is drawn on a board besides its holes. A rule [reads](crate::Rule::drawn_by) it by taking
/// the marks that are its own. A mark that no rule takes is an error.
#[derive(Clone, Debug)]
pub struct Picture {
    size: Size,
    /// In reading order, each with what is left of its text.
    pub(super) cells: Vec<(Position, String)>,
    /// Each with its upper or left square first, in reading order.
    pub(super) walls: Vec<[Position; 2]>,
}

/// What stands in a cell where a mark was taken, or between two numbers.
pub(super) const JOINT: char = ':';

/// No mark has more characters.
const LONGEST_MARK: usize = 12;

impl Picture {
    pub(super) fn new(
        size: Size,
        cells: Vec<(Position, String)>,
        walls: Vec<[Position; 2]>,
    ) -> Self {
        Self { size, cells, walls }
    }

    /// Takes each mark that `read` understands, and gives its square's name with what was read, in
    /// reading order. A cell may hold several marks, as `a5-8` does, so `read` is offered each part
    /// of it, the longest first. It is never offered part of a number, or a clue in brackets.
    pub fn take<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Vec<(String, T)> {
        let mut taken = Vec::new();
        for (square, text) in &mut self.cells {
            while let Some((range, value)) =
                parts(text).into_iter().find_map(|part| Some((part.clone(), read(&text[part])?)))
            {
                text.replace_range(range, JOINT.encode_utf8(&mut [0; 4]));
                taken.push((self.size.name(*square), value));
            }
        }
        taken
    }

    /// Takes the walls that are drawn between neighbours, each as the names of its two squares.
    pub fn take_walls(&mut self) -> Vec<[String; 2]> {
        self.walls.drain(..).map(|wall| wall.map(|square| self.size.name(square))).collect()
    }
}

/// Where a mark could be in a cell's `text`, the longest first.
fn parts(text: &str) -> Vec<std::ops::Range<usize>> {
    let splits_number = |at: usize| {
        text[..at].ends_with(|c: char| c.is_ascii_digit() || c == '[')
            && text[at..].starts_with(|c: char| c.is_ascii_digit() || c == ']')
    };
    let cuts = (0..=text.len()).filter(|&at| text.is_char_boundary(at) && !splits_number(at));
    let cuts: Vec<usize> = cuts.collect();
    let mut parts = Vec::new();
    for (index, &start) in cuts.iter().enumerate() {
        // A piece's letter belongs to the sign before it, so `!Nw` has no `Nw`.
        if text[..start].ends_with(['!', '=']) && text[start..].starts_with(char::is_uppercase) {
            continue;
        }
        let ends = cuts[index + 1..].iter().take(LONGEST_MARK);
        parts
            .extend(ends.map(|&end| start..end).filter(|part| !text[part.clone()].contains(JOINT)));
    }
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts
}
