//! What a level of the journey is made of.

use crate::{
    notation::{HoleMarks, LevelFile, LevelHeader},
    rules::{Rulebook, Variant},
};

#[derive(Debug)]
pub(crate) struct JourneyLevel {
    /// Its place in the journey, from 1.
    pub number: usize,
    pub header: LevelHeader,
    pub variant: Variant,
}

impl std::ops::Deref for JourneyLevel {
    type Target = LevelHeader;

    fn deref(&self) -> &LevelHeader {
        &self.header
    }
}

pub(super) fn read(number: usize, bytes: &[u8]) -> Result<JourneyLevel, String> {
    let file = LevelFile::read(bytes, &HoleMarks::default())?;
    let variant = Rulebook::new().variant_with(file.board.setup, &file.rules).map_err(|error| error.to_string())?;
    Ok(JourneyLevel { number, header: file.header, variant })
}
