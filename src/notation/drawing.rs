//! How people draw boards in text, for the readers of both boards and tours.

/// What stands between the fields of a spreadsheet or of source code.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// What stands between the cells of a box.
pub(super) const BARS: [char; 11] = ['|', '¦', '│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏'];

/// How programs print a cell that has no number.
pub(crate) const EMPTY_CELLS: [&str; 4] = ["None", "null", "nil", "NaN"];

/// Whether the line is only an edge of a box, such as `+---+---+`.
pub(super) fn is_box_edge(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '\u{2500}'..='\u{257F}') && !BARS.contains(&c);
    !line.contains(char::is_alphanumeric)
        && (line.contains(is_stroke) || ["|-", "| ---", ":-"].iter().any(|run| line.contains(run)))
}

/// Whether the character is part of a line from left to right.
pub(super) fn is_level_stroke(character: char) -> bool {
    "-_=─━═╌╍┄┅┈┉".contains(character)
}

/// The marks of a picture that are holes, if the user has named them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HoleMarks(pub Option<String>);

impl HoleMarks {
    /// Whether `mark` is a hole: one of the marks given, or with none given one of the `usual`.
    pub fn has(&self, mark: char, usual: &str) -> bool {
        self.0.as_deref().unwrap_or(usual).contains(mark)
    }

    pub fn has_minus_one(&self) -> bool {
        self.0.as_ref().is_some_and(|marks| marks.contains("-1"))
    }
}
