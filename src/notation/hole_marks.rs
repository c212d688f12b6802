//! Which marks of a picture are holes, where the user has said so.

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
