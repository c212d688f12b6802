//! Takes away what stands around a board: empty lines, quotes, brackets, a box, and labels.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::{
    game::column_letters,
    notation::{
        drawing::{BARS, SEPARATORS},
        picture::JOINT,
    },
};

/// A row's line number, and its text.
type Row = (usize, String);

/// The text with a line for each row of a nested list, and `_` for each of its quoted blanks.
pub(super) fn unnested(text: &str) -> String {
    let mut flat = String::new();
    let mut open = Vec::new();
    let mut has_row_on_line = false;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let inner = || rest[1..].split_inclusive(['[', ']', '{', '}', '(', ')']).next();
        let is_nested = "[{(".contains(first)
            && open.last().is_some_and(|&outer| (outer == '{') == (first == '{'));
        let mut length = first.len_utf8();
        if let Some(row) = is_nested
            .then(inner)
            .flatten()
            .filter(|row| row.ends_with([']', '}', ')']) && row.contains(','))
        {
            length += row.len();
            let cells = row[..row.len() - 1].split(',').map(|cell| {
                if cell.trim().len() > 1 && cell.trim_matches([' ', '\n', '"', '\'']).is_empty() {
                    "_"
                } else {
                    cell
                }
            });
            flat += &format!(
                "{}[{}]",
                if has_row_on_line { "\n" } else { "" },
                cells.format(",").to_string().replace('\n', " ")
            );
            has_row_on_line = true;
        } else {
            match first {
                '[' | '{' | '(' => open.push(first),
                ']' | '}' | ')' => _ = open.pop(),
                _ => has_row_on_line &= first != '\n',
            }
            flat.push(first);
        }
        rest = &rest[length..];
    }
    flat
}

/// How many blocks of two or more rows the text has, between empty lines and words.
pub(super) fn count_grids(text: &str) -> usize {
    let has_cells = |line: &str| line.contains(",,") || !words(&without_brackets(line)).is_empty();
    let is_row = text.lines().map(|line| !is_prose(line) && has_cells(line));
    is_row.dedup_with_count().filter(|&(lines, is_row)| is_row && lines > 1).count()
}

/// The text with `_` for each dash, empty box and empty field. The lines that are `edges` stay.
pub(super) fn with_blanks_free(text: &str, edges: Vec<bool>) -> String {
    let filled = |(line, is_edge): (&str, bool)| {
        if is_edge {
            return line.into();
        }
        let line = line.replace('-', "_");
        let inside = line.trim_matches(' ');
        let inside = inside.strip_prefix(BARS).unwrap_or(inside);
        let inside = inside.strip_suffix(BARS).unwrap_or(inside);
        let fields = inside.split(BARS).flat_map(|boxed| boxed.split(SEPARATORS)).map(str::trim);
        if fields.clone().count() < 3 || line.contains(['[', '{', '(']) {
            return line;
        }
        fields.map(|field| if field.trim_matches('"').is_empty() { "_" } else { field }).join(",")
    };
    text.lines().zip(edges).map(filled).join("\n")
}

/// Whether the line is a title or a declaration: it has a word of several letters, which no row
/// has.
pub(super) fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| {
        BTreeSet::from_iter(word.chars()).len() > 3 || word.eq_ignore_ascii_case("zip")
    };
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

pub(super) fn is_row_of_labels(line: &str) -> bool {
    are_in_sequence(&words(line))
}

/// The board's rows among these lines. Cells keep their columns.
pub(super) fn rows<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Vec<Row> {
    let mut rows: Vec<Row> = lines.map(|(number, line)| (number, without_brackets(line))).collect();
    if let Some(last) = rows.iter().take(3).rposition(|(_, row)| is_prose(row))
        && last + 1 < rows.len()
    {
        rows.drain(..=last);
    }
    // Empty rows, at the end and then at the start.
    for _ in 0..2 {
        while rows.pop_if(|(_, row)| words(row).is_empty()).is_some() {}
        rows.reverse();
    }
    // A judge's input may say that it holds one case, and then give the size.
    if rows.len() > 4 && words(&rows[0].1) == ["1"] && gives_size(&rows[1].1, &rows[2..]) {
        rows.drain(..2);
    } else if rows.len() > 3 && gives_size(&rows[0].1, &rows[1..]) {
        rows.remove(0);
    }
    let unquoted = rows.iter().map(|(number, row)| Some((*number, quoted(row)?.into())));
    unquoted.collect::<Option<_>>().unwrap_or_else(|| without_labels(rows))
}

/// The line with spaces for its bars and brackets. A clue's own, as in `[7]a`, leave it whole.
fn without_brackets(line: &str) -> String {
    let mut characters = line.chars().collect_vec();
    for index in 0..characters.len() {
        let is_before_mark = characters[index] == ']'
            && characters
                .get(index + 1)
                .is_some_and(|&next| !" \t,;[](){}".contains(next) && !BARS.contains(&next));
        if is_before_mark {
            characters[index] = JOINT;
        } else if "[](){}".contains(characters[index]) || BARS.contains(&characters[index]) {
            characters[index] = ' ';
        }
    }
    characters.into_iter().collect()
}

/// Whether `line` is the size of the `board` below it, as in a judge's input.
fn gives_size(line: &str, board: &[Row]) -> bool {
    let cols = match words(&board[0].1)[..] {
        [compact] => compact.chars().count(),
        ref spaced => spaced.len(),
    };
    let size = [board.len(), cols].map(|side| side.to_string());
    words(line) == size || size.iter().all(|side| words(line) == [side])
}

/// What is inside a row that is one string of source code.
fn quoted(row: &str) -> Option<&str> {
    let row = row.trim().trim_end_matches([',', ';', ' ']);
    ['"', '\''].into_iter().find_map(|mark| {
        row.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.contains(mark))
    })
}

fn words(row: &str) -> Vec<&str> {
    row.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect()
}

/// Whether the words are `a b c`, or count up from 0 or 1, or any of those backwards.
fn are_in_sequence(words: &[&str]) -> bool {
    let spellings: [fn(u16) -> String; 3] =
        [column_letters, |index| index.to_string(), |index| (index + 1).to_string()];
    (3..=256).contains(&words.len())
        && spellings.into_iter().any(|spell| {
            let due = (0..words.len() as u16).map(spell);
            let given = words.iter().map(|word| word.to_lowercase());
            given.clone().eq(due.clone()) || given.eq(due.rev())
        })
}

fn without_labels(mut rows: Vec<Row>) -> Vec<Row> {
    // Clues may count too. But then no other cell is step 1, and no other edge has labels.
    let all_words = rows.iter().flat_map(|(_, row)| words(row));
    let mut is_labelled = all_words.filter(|word| ["1", "s", "S"].contains(word)).count() > 1;
    let mut are_labels = |words: &[&str]| {
        let are_labels = are_in_sequence(words) && (is_labelled || !words.contains(&"1"));
        is_labelled |= are_labels;
        are_labels
    };
    // The first row, and then the last.
    for _ in 0..2 {
        if rows.len() > 1 && are_labels(&words(&rows[0].1)) {
            rows.remove(0);
        }
        rows.reverse();
    }
    for is_left in [true, false] {
        let outermost = |row| {
            if is_left { words(row).first().copied() } else { words(row).pop() }.unwrap_or("")
        };
        let given = rows.clone();
        let labels = given.iter().map(|(_, row)| outermost(row)).collect_vec();
        if !are_labels(&labels) {
            continue;
        }
        for ((_, row), label) in rows.iter_mut().zip(labels) {
            let at = if is_left { row.find(label) } else { row.rfind(label) }.unwrap_or(0);
            let length = label.len() + usize::from(row[at + label.len()..].starts_with(SEPARATORS));
            row.replace_range(at..at + length, &" ".repeat(length));
        }
    }
    rows
}
