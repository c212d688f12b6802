//! `stats`: the player's record.

use clap::{Args, ValueEnum};

use super::{Failure, failure::note, output};
use crate::{
    notation::Day,
    storage::{Home, Record},
    terminal::record_lines,
};

#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  knights-tour stats --format json")]
pub(super) struct StatsArgs {
    /// A table, or one object
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Format {
    Text,
    Json,
}

impl StatsArgs {
    pub fn run(&self, home: &Home) -> Result<(), Failure> {
        let record = Record::read(home);
        let standing = record.standing(Day::today());
        let text = match self.format {
            Format::Text => record_lines(&standing).join("\n"),
            Format::Json => serde_json::json!(standing).to_string(),
        };
        for fault in &record.faults {
            note(fault);
        }
        Ok(output::print(&(text + "\n"))?)
    }
}
