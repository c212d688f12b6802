//! The board file: a picture of free squares, holes, clues, and the rules' marks and walls.

mod columns;
mod frame;
mod layout;
mod ruled;
mod spaced;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    BoardMarks, HoleMarks, NamedRule, Picture, Setup, counted, decode, drawing::EMPTY_CELLS,
    marks::joint, picture::JOINT, plain, quote, tour_text::cell_width,
};
use crate::game::{Position, SetupError, Size};
use layout::{Cell, Form, Layout};

/// Has the rules take their marks from a picture, and gives each that took any, with its value.
pub(crate) type Claim<'a> = &'a dyn Fn(&mut Picture) -> Result<Vec<NamedRule>, String>;

const SEVERAL_GRIDS: &str = "it has more than one grid, and a board is one picture: draw a wall there as | between two cells, or as -- under a cell";

/// A board read from a file, which remembers its lines for the sake of later errors.
#[derive(Clone, Debug)]
pub(crate) struct BoardFile {
    pub setup: Setup,
    /// The rules whose marks are drawn.
    pub rules: Vec<NamedRule>,
    /// Each row's line.
    lines: Vec<usize>,
    /// What the user should know of how it was read: sentences, each after a space.
    doubts: String,
    /// The sign that the picture may have been misread, if there is one, and what to do about it.
    pub misfit: Option<&'static str>,
    /// Whether it has a square with nothing on it, or with a mark that is no number.
    has_free_square: bool,
}

impl BoardFile {
    pub fn read(bytes: &[u8], marks: &HoleMarks, claim: Claim) -> Result<Self, String> {
        let decoded = decode(bytes);
        let free =
            |text: String, word: &&str| text.replace(word, &format!("{:>1$}", "_", word.len()));
        let text = EMPTY_CELLS.iter().fold(plain(&decoded), free);
        if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
            return Err("this is not a text file".into());
        }
        let text = frame::unnested(&text);
        let has_several_grids = frame::count_grids(&text) > 1;
        let mut board = Self::read_text(&text, marks, claim)
            .map_err(|fault| if has_several_grids { SEVERAL_GRIDS.into() } else { fault })?;
        if !board.has_free_square {
            // Dashes and blanks can only be free squares if the clues need more squares, if a rule has
            // numbered all the rest, or if the holes have another mark.
            let needs_them = match &marks.0 {
                Some(holes) => !holes.contains(['-', '_', ' ']),
                None => !board.has_room_for_clues() || !board.rules.is_empty(),
            };
            let with_blanks_free = || frame::with_blanks_free(&text, spaced::edge_lines(&text));
            if needs_them
                && let Ok(freed) = Self::read_text(&with_blanks_free(), marks, claim)
                && freed.has_free_square
                && freed.has_room_for_clues()
            {
                board = freed;
                board.misfit = Some(
                    "its empty cells were taken for free squares: write . for each free square and # for each hole",
                );
                board.doubts +=
                    " Its dashes and empty cells are free squares, since it has no others.";
            } else if marks.0.is_none() && board.rules.is_empty() {
                board.doubts += " No square is free; if # or x draws a square, name the holes with --hole-marks.";
                board.misfit = Some(
                    "no square is free: write . for each free square, or name the holes with --hole-marks",
                );
            }
        }
        if has_several_grids
            && board.setup.size.rows() as usize
                > text.lines().filter(|line| !line.trim().is_empty()).count()
        {
            board.misfit = Some(SEVERAL_GRIDS);
        }
        if decoded.contains(char::REPLACEMENT_CHARACTER) {
            board.doubts += " Bytes that are not UTF-8 were read as spaces.";
        }
        Ok(board)
    }

    fn has_room_for_clues(&self) -> bool {
        let Setup { size, holes, clues, .. } = &self.setup;
        clues.values().all(|&step| step as usize + holes.len() <= size.area())
    }

    fn read_text(text: &str, marks: &HoleMarks, claim: Claim) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Err("the file is empty".into());
        }
        let layout = ruled::read(text).map_or_else(|| spaced::read(text), Ok)?;
        let [rows, cols] = [layout.lines.len(), layout.cols];
        if rows.max(cols) > Size::LONGEST_LINKED_SIDE.into() {
            return Err(format!("a board of {rows}x{cols} is past the limit of 256x256"));
        }
        let size = Size::new(rows as u16, cols as u16).map_err(|error| error.to_string())?;
        let mut holes = BTreeSet::new();
        let mut free_marks = BTreeSet::new();
        let mut marked = Vec::new();
        for cell in &layout.cells {
            match Ground::of(&cell.text, marks) {
                Ground::Hole => _ = holes.insert(cell.square),
                Ground::Free(mark) => _ = free_marks.insert(mark),
                Ground::Marked => marked.push(cell),
            }
        }
        // In a game's picture the free squares are blank, and a bare number is a move's label.
        let is_game = layout.form == Form::Printed
            && free_marks.is_empty()
            && (marked.iter().any(|cell| cell.text.starts_with('K'))
                || !marked.iter().any(|cell| cell.text.parse::<u32>().is_ok()));
        let texts = marked.iter().map(|cell| match without_label(&cell.text) {
            text if is_game => (cell.square, text.into()),
            // In a puzzle's picture it is a step, which brackets keep from any rule.
            text if layout.form == Form::Printed && text.starts_with('@') && text != cell.text => {
                (cell.square, format!("[{}]{text}", cell.text.trim_end_matches(text)))
            }
            _ => (cell.square, cell.text.clone()),
        });

        let written: BTreeSet<Position> = layout.cells.iter().map(|cell| cell.square).collect();
        let has_other_marks =
            marks.0.is_some() && marked.iter().any(|cell| !is_stock_mark(&cell.text));
        let may_be_free = free_marks.is_empty()
            && !has_other_marks
            && !marks.has(' ', "")
            && layout.form != Form::Spaced;
        let is_square =
            |square| !holes.contains(&square) && (may_be_free || written.contains(&square));
        let has_only_numbers = marked.iter().all(|cell| {
            cell.text.trim_start_matches(['@', 'S', 'E']).chars().all(|c| c.is_ascii_digit())
        });
        let mut picture = Picture::new(size, texts.collect(), layout.walls(is_square));
        let claimed = claim(&mut picture);
        let has_rules = claimed.as_ref().map_or(true, |rules| !rules.is_empty());
        let are_blanks_free = may_be_free && (is_game || has_rules || layout.form == Form::Maze);
        let blanks = size
            .positions()
            .filter(|square| !written.contains(square) && !are_blanks_free)
            .collect_vec();
        let mut misfit = (2 * blanks.len() > size.area()).then_some("most of it is blank, which is read as holes: write . for each free square and # for each hole");
        holes.extend(blanks);
        let has_free_square = !free_marks.is_empty() || !has_only_numbers || are_blanks_free;

        let mut setup = Setup { holes, ..Setup::new(size) };
        for (cell, (_, rest)) in marked.into_iter().zip(&picture.cells) {
            if marks.0.is_some()
                && cell.text.chars().all_equal()
                && *rest == cell.text
                && !is_stock_mark(rest)
            {
                continue;
            }
            read_stock_marks(rest, cell.square, &mut setup)
                .map_err(|fault| blame(cell, &layout, &fault))?;
        }
        if !picture.walls.is_empty() {
            return Err("it has walls, and no rule claims them".into());
        }
        let mut doubts = String::new();

        if free_marks.len() > 1 && marks.0.is_none() {
            doubts = format!(
                " It has {}, which are all free squares; --hole-marks names those that are holes.",
                free_marks.iter().copied().map(quote).join(" and ")
            );
            misfit = misfit.or(Some("it has several marks for a free square: use only ., or name the holes with --hole-marks"));
        }
        Ok(Self { setup, rules: claimed?, lines: layout.lines, doubts, misfit, has_free_square })
    }

    /// The words that complete "Read FILE as ...". `rules` says what the rules have put on it.
    pub fn description(&self, rules: &[String]) -> String {
        let Setup { size, holes, clues, start, end, .. } = &self.setup;
        let mut parts = vec![
            counted(size.area() - holes.len(), "square"),
            counted(holes.len(), "hole"),
            counted(clues.len(), "clue"),
        ];
        parts.extend(start.map(|start| format!("the start on {}", size.name(start))));
        parts.extend(end.map(|end| format!("the end on {}", size.name(end))));
        format!("a board of {size}: {}.{}", parts.iter().chain(rules).join(", "), self.doubts)
    }

    /// The line of the clue, the start or the end that `error` is about.
    pub fn line_of(&self, error: &SetupError) -> Option<usize> {
        let Setup { clues, start, end, .. } = &self.setup;
        let is_drawn = |square: &Position| {
            clues.contains_key(square) || [*start, *end].contains(&Some(*square))
        };
        Some(self.lines[usize::from(error.square().filter(is_drawn)?.row)])
    }
}

/// What a cell of the picture is, before its marks are read.
enum Ground<'a> {
    Hole,
    /// A free square, with its sign.
    Free(&'a str),
    Marked,
}

impl<'a> Ground<'a> {
    fn of(text: &'a str, marks: &HoleMarks) -> Self {
        let Some(mark) = text.chars().next() else { return Self::Marked };
        match text.parse::<i64>() {
            Ok(0) if marks.has('0', "") => Self::Hole,
            Ok(0) => Self::Free("0"),
            Ok(-1) if marks.has_minus_one() => Self::Hole,
            Ok(-1) => Self::Free("-1"),
            // A mark may be repeated, to the width of the clues.
            _ if !text.chars().all_equal() || mark.is_ascii_digit() => Self::Marked,
            _ if marks.has(mark, "#xX-") => Self::Hole,
            _ if "._".contains(mark) => Self::Free(&text[..1]),
            _ => Self::Marked,
        }
    }
}

/// A cell of a game's picture, without the label of a move. The number that begins a tide stays.
fn without_label(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('-') { text } else { rest }
}

fn is_stock_mark(text: &str) -> bool {
    ["s", "S", "K"].contains(&text) || text.starts_with(|c: char| c.is_ascii_digit())
}

/// Reads what the rules have left of a cell: a clue, the start and the end.
fn read_stock_marks(text: &str, square: Position, setup: &mut Setup) -> Result<(), String> {
    let mut rest = text;
    while let Some(mark) = rest.chars().next() {
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let is_repeated = match mark {
            JOINT | '[' | ']' => false,
            's' | 'S' | 'K' => setup.start.replace(square).is_some(),
            'e' | 'E' => setup.end.replace(square).is_some(),
            _ if let Ok(step @ 1..) = rest[..digits].parse() => {
                setup.clues.insert(square, step).is_some()
            }
            _ => {
                return Err(format!(
                    "is not a cell: no rule claims {}. Write . for a free square, # for a hole, or a \
                     step number; name the mark's rule with --rule, or the holes with --hole-marks",
                    quote(&rest[..digits.max(mark.len_utf8())])
                ));
            }
        };
        if is_repeated {
            let what = if digits > 0 { "clue on its square" } else { "start or end" };
            return Err(format!(
                "is a second {what}; if it is a rule's mark, name that with --rule"
            ));
        }
        rest = &rest[digits.max(mark.len_utf8())..];
    }
    Ok(())
}

fn blame(cell: &Cell, layout: &Layout, fault: &str) -> String {
    let line = layout.lines[usize::from(cell.square.row)];
    format!("line {line}, column {}: {} {fault}", cell.column + 1, quote(&cell.text))
}

/// Draws `setup` and the rules' `marks`, in spaced cells.
pub(crate) fn write_board_file(setup: &Setup, marks: &BoardMarks, is_ascii: bool) -> String {
    let size = setup.size;
    let cell = |square: Position| {
        let mut text = setup.clues.get(&square).map(u32::to_string).unwrap_or_default();
        text.extend((setup.start == Some(square)).then_some('S'));
        text.extend((setup.end == Some(square)).then_some('E'));
        for (sign, _) in marks.signs(square, is_ascii) {
            text = format!("{text}{}{sign}", joint(&text, &sign));
        }
        match &*text {
            _ if setup.holes.contains(&square) => "#".into(),
            "" => ".".into(),
            _ => text,
        }
    };
    let cells = size.positions().map(cell).collect_vec();
    let walls = marks.edges();
    let widths = cells.iter().map(|cell| cell.chars().count());
    let width = widths.fold(cell_width(size.area() - setup.holes.len()), usize::max);
    let [gap, bar] = if walls.is_empty() { [" ", ""] } else { ["   ", " | "] };
    let mut text = String::new();
    for row in 0..size.rows() {
        let mut under = String::new();
        for square in (0..size.cols()).map(|col| Position::new(row, col)) {
            let has_wall = |rows, cols| {
                square.offset(rows, cols).is_some_and(|next| walls.contains(&[square, next]))
            };
            let end = if square.col + 1 == size.cols() {
                "\n"
            } else if has_wall(0, 1) {
                bar
            } else {
                gap
            };
            text += &format!("{:>width$}{end}", cells[size.index(square)]);
            under += &(if has_wall(1, 0) { "-" } else { " " }.repeat(width) + gap);
        }
        if under.contains('-') {
            text += &format!("{}\n", under.trim_end());
        }
    }
    text
}
