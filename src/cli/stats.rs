//! `stats`: the player's record.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Failure, failure::note, output};
use crate::{
    features::{host::Host, record::Record},
    notation::{Day, printable_json},
    ui::record_lines,
};

#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  knights-tour stats --format json")]
pub(super) struct StatsArgs {
    /// A table, or one object
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show the stars of this folder's levels
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Format {
    Text,
    Json,
}

impl StatsArgs {
    pub fn run(&self, host: &Host) -> Result<(), Failure> {
        let pack = match &self.pack {
            Some(path) => host.open_pack(path)?,
            None => host.journey(),
        };
        let record = Record::read(&host.home);
        let standing = record.standing(Day::today(), &pack);
        let text = match self.format {
            Format::Text => record_lines(&standing, host.has_dailies()).join("\n"),
            Format::Json => printable_json(&serde_json::json!(standing).to_string()),
        };
        for fault in &record.faults {
            note(fault);
        }
        Ok(output::print(&(text + "\n"))?)
    }
}
