//! `check`: judges tours, however they were written.

mod choice;
mod input;
mod report;

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};

use super::{Failure, board_options::BoardOptions, failure::note, output::Writer};
use crate::{
    engines::Monitor,
    notation::{LONGEST_TOUR, Marks, Records, TourFormat, counted, grouped, write_svg, write_tour},
    rules::Rulebook,
    storage::files::naming,
};
use choice::Chooser;
use report::Report;

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  knights-tour solve --closed | knights-tour check
  echo c2 d4 b3 c1 | knights-tour check --format json")]
pub(super) struct Check {
    /// A grid of step numbers, a list of squares or a saved game [default: standard input]
    file: Option<PathBuf>,
    /// Give the verdict, or convert or draw the tour
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    board: BoardOptions,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Format {
    Text,
    Json,
    Grid,
    Moves,
    Svg,
}

impl Check {
    pub fn run(&self, rulebook: &Rulebook, monitor: Monitor) -> Result<(), Failure> {
        let mut chooser = Chooser::new(rulebook, &self.board)?;
        let path = self.file.as_deref().filter(|&path| path != Path::new("-"));
        if path.is_none() && io::stdin().is_terminal() {
            note("Paste a tour, then end the input (Ctrl-D, or Ctrl-Z on Windows).");
        }
        let unreadable = naming("read", path.unwrap_or(Path::new("standard input")));
        let mut records = Records::new(input::lines(path, LONGEST_TOUR).map_err(&unreadable)?);
        let mut out = BufWriter::new(Writer::stdout().stopped_by(monitor));
        let (mut tours, mut right, mut last_reading) = (0u64, 0, String::new());
        while let Some(text) = records.next() {
            tours += 1;
            let label = if records.is_many { format!("Tour {tours}: ") } else { String::new() };
            if records.is_many && self.format == Format::Svg {
                return Err(Failure::Error("--format svg draws one tour, and the input has several".into()));
            }
            let report = chooser.report(&text.map_err(&unreadable)?).map_err(|failure| failure.labelled(&label))?;
            right += u64::from(report.wins());
            let mut lines = Vec::new();
            if report.reading.description != last_reading {
                last_reading.clone_from(&report.reading.description);
                lines.push(format!("Read as {last_reading}."));
            }
            if self.format == Format::Text || !records.is_many || !report.wins() {
                lines.push(format!("{label}{}", report.message));
            }
            self.write(&report, &lines, tours == 1, &mut out)?;
        }
        out.flush()?;
        if records.is_many {
            note(&format!(
                "Checked {}: {} right, {} not.",
                counted(tours, "tour"),
                grouped(right),
                grouped(tours - right)
            ));
        }
        if right == tours { Ok(()) } else { Err(Failure::No(String::new())) }
    }

    fn write(&self, report: &Report, verdict: &[String], is_first: bool, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Text => return verdict.iter().try_for_each(|line| writeln!(out, "{line}")),
            Format::Json => return writeln!(out, "{}", report.json()),
            Format::Grid => out
                .write_all(if is_first { b"" } else { b"\n" })
                .and_then(|()| write_tour(&report.legal, TourFormat::Grid, out))?,
            Format::Moves => write_tour(&report.legal, TourFormat::Moves, out)?,
            Format::Svg => {
                let bad_step = report.bad_step.map(|step| (step, report.reading.steps[step - 1]));
                write_svg(&report.legal, &Marks { numbers: &report.beyond(), bad_step }, out)?;
            }
        }
        verdict.iter().for_each(|line| note(line));
        if report.bad_step.is_some() && self.format != Format::Svg {
            note(&format!("Only the {} before that were converted.", counted(report.legal.steps(), "step")));
        }
        Ok(())
    }
}
