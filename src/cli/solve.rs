//! `solve`: one tour, many, or the longest path.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use clap::{Args, ValueEnum};

use super::{
    Cli, Failure,
    board_options::{Board, BoardOptions},
    failure::note,
    output::Output,
    play::is_on_terminal,
    printer::{Printer, Tally},
    search_options::{SearchOptions, Supervisor},
};
use crate::{
    board::Tour,
    notation::{Marks, TourFormat, counted, grouped, write_svg, write_tour},
    solver::{Answer, EXHAUSTED, Halt, Listed, Method, Monitor, Shard, Solver},
    terminal::{Theme, watch},
};

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  knights-tour solve --start b1 --closed
  knights-tour solve --size 5 --all --format moves
  knights-tour solve --size 6 --rule no-crossing --longest")]
pub(super) struct Solve {
    /// Print every tour
    #[arg(long)]
    all: bool,
    /// Print at most N tours (implies --all)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print only part I of N of the tours (implies --all)
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the longest path [default time limit: 60]
    #[arg(long, conflicts_with_all = ["all", "limit", "shard", "closed", "open", "end", "method"])]
    longest: bool,
    /// Watch the recursive walk in the terminal
    #[arg(long, conflicts_with_all = ["limit", "shard", "longest", "format", "output", "time_limit"])]
    watch: bool,
    /// How to search
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodName,
    /// Vary the tour, repeatably
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to write a tour
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    /// Write to this file, replacing it only once all is written
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum MethodName {
    Auto,
    Linked,
    Brute,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq)]
enum Format {
    Grid,
    Moves,
    Json,
    Svg,
}

impl Solve {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        let board = self.board.resolve(cli)?;
        let method = match self.method {
            MethodName::Auto => Method::Auto,
            MethodName::Linked => Method::Linked,
            MethodName::Brute => Method::Brute,
        };
        let solver = self.seed.into_iter().fold(self.search.solver().method(method).shard(self.shard), Solver::seed);
        if self.watch {
            let variant = board.for_the_screen()?;
            if !is_on_terminal() {
                return Err(Failure::Error("--watch needs a terminal for both input and output".into()));
            }
            return Failure::on_signal(&watch(solver, &variant, Theme::detect(false))?);
        }
        if !self.longest && board.is_scored_by_length() {
            note("These rules ask for a long path, and proving that they leave no tour can be slow: try --longest.");
        }
        let output = Output::open(self.output.as_deref())?;
        if method == Method::Brute && io::stderr().is_terminal() {
            let untoured = Solver::untoured(&board.variant).map_err(|error| board.blame(error))?;
            let _ = writeln!(io::stderr(), "{untoured}");
        }
        let supervisor = Supervisor::new()?;
        let solver = solver.monitored(supervisor.0.clone());
        if self.longest {
            self.longest(&board, &solver, &supervisor, output)
        } else if self.all || self.limit.is_some() || self.shard.is_some() {
            self.list(&board, &solver, &supervisor, output)
        } else {
            let status =
                |monitor: &Monitor| format!("searching: {} positions tried", grouped(monitor.nodes.load(Relaxed)));
            match supervisor.showing(status, || solver.tour(&board.variant)).map_err(|error| board.blame(error))? {
                Answer::Found(tour) => self.write(&tour, output),
                Answer::Impossible(reason) => Err(Failure::no_tour(&reason)),
                Answer::GaveUp => Err(Failure::halted(supervisor.halt())),
            }
        }
    }

    fn text_format(&self) -> Option<TourFormat> {
        match self.format {
            Format::Grid => Some(TourFormat::Grid),
            Format::Moves => Some(TourFormat::Moves),
            Format::Json => Some(TourFormat::Json),
            Format::Svg => None,
        }
    }

    fn write(&self, tour: &Tour, mut output: Output) -> Result<(), Failure> {
        match self.text_format() {
            Some(format) => write_tour(tour, format, &mut output)?,
            None => write_svg(tour, &Marks::default(), &mut output)?,
        }
        Ok(output.finish()?)
    }

    fn longest(&self, board: &Board, solver: &Solver, supervisor: &Supervisor, output: Output) -> Result<(), Failure> {
        let moves = |steps: u64| counted(steps.saturating_sub(1), "move");
        let status =
            |monitor: &Monitor| format!("longest so far: {}; Ctrl-C prints it", moves(monitor.done.load(Relaxed)));
        let longest =
            supervisor.showing(status, || solver.longest(&board.variant)).map_err(|error| board.blame(error))?;
        let (steps, squares) = (longest.path.steps(), counted(longest.path.playable(), "square"));
        if steps == 0 {
            return Err(match longest.is_proved {
                true => Failure::No("No path exists: the rules allow no start.".into()),
                false => Failure::halted(supervisor.halt()),
            });
        }
        self.write(&longest.path, output)?;
        let standing =
            if longest.is_proved { "proved longest" } else { "the best found in the time; a longer one may exist" };
        note(&format!("A path of {}, over {} of {squares}: {standing}.", moves(steps as u64), grouped(steps)));
        if supervisor.is_interrupted() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    fn list(&self, board: &Board, solver: &Solver, supervisor: &Supervisor, output: Output) -> Result<(), Failure> {
        // Progress would tear tours that go to the same screen.
        let is_on_screen = matches!(output, Output::Stdout) && io::stdout().is_terminal();
        let format =
            self.text_format().ok_or_else(|| Failure::Error("--format svg draws one tour, not a listing".into()))?;
        let printer = Arc::new(Printer::new(output, format, self.limit));
        let work = || solver.list(&board.variant, printer.clone());
        let status = |_: &Monitor| format!("{} so far", counted(printer.tally().tours, "tour"));
        let listed =
            if is_on_screen { work() } else { supervisor.showing(status, work) }.map_err(|error| board.blame(error))?;

        let (output, Tally { tours, closed }) = (printer.take_output()?, printer.tally());
        let found =
            format!("Found {} ({} open, {} closed)", counted(tours, "tour"), grouped(tours - closed), grouped(closed));
        let ending = match listed {
            Listed::Impossible(reason) => return Err(Failure::no_tour(&reason)),
            Listed::All if self.shard.is_some() => "that is all of this shard",
            Listed::All if tours == 0 => return Err(Failure::no_tour(EXHAUSTED)),
            Listed::All => "that is all of them",
            Listed::Halted(Halt::Cancelled) => {
                let kept = if tours > 0 { output.set_aside()? } else { None };
                let kept = kept.map_or(String::new(), |path| format!(" They are in {}.", path.display()));
                note(&format!("{found}; interrupted, so there may be more.{kept}"));
                return Err(Failure::Interrupted);
            }
            Listed::Halted(halt) if tours == 0 => return Err(Failure::halted(halt)),
            Listed::Halted(_) if Some(tours) == self.limit => "stopped at the limit, so there may be more",
            Listed::Halted(_) => "stopped at the time limit, so there may be more",
        };
        output.finish()?;
        note(&format!("{found}; {ending}."));
        Ok(())
    }
}
