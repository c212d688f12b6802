//! The limits that every search takes.

use std::time::Duration;

use clap::Args;

use crate::solver::Solver;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Search options")]
pub(super) struct SearchOptions {
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("a time limit is a number of seconds above 0, like 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl SearchOptions {
    pub fn solver(&self) -> Solver {
        let solver = Solver::new().threads(self.threads.unwrap_or(0).into());
        match self.time_limit {
            Some(limit) => solver.time_limit(limit),
            None => solver,
        }
    }
}
