//! `solve`: one tour, many, the best or the longest.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use clap::{Args, ValueEnum};

use super::{
    Failure,
    board_options::{Board, BoardOptions},
    explain::explain,
    failure::note,
    listing::{Printed, Printer},
    output::{Output, Writer},
    play::is_on_terminal,
    supervisor::Supervisor,
};
use crate::{
    engines::{Halt, Reason, Shard, Tour},
    features::host::Host,
    game::{Closure, SetupError},
    notation::{Target, TourFormat, counted, grouped, write_svg, write_tour},
    rules::{Score, Variant},
    solver::{Best, Method, NoTour, Solver},
    ui::{Theme, watch},
};

#[derive(Args, Clone, Debug)]
#[command(after_help = "Examples:
  knights-tour solve --start b1 --closed
  knights-tour solve --size 5 --all --format moves
  knights-tour solve --size 6 --rule no-crossing --longest
  knights-tour solve --size 6 --rule fewest-turns --best")]
pub(super) struct SolveArgs {
    /// Print every tour
    #[arg(long)]
    all: bool,
    /// Print at most N tours (implies --all)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print only part I of N of the tours (implies --all)
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print one tour for each diagram, up to the board's turns and mirrors (implies --all)
    #[arg(long, conflicts_with_all = ["longest", "watch", "explain"])]
    distinct: bool,
    /// List, and fail if the time limit cuts the listing short
    #[arg(long, conflicts_with_all = ["longest", "watch"])]
    whole: bool,
    /// Print the longest path, or with --closed the longest loop [default time limit: 60]
    #[arg(long, conflicts_with_all = ["all", "limit", "shard", "open", "symmetry", "method"])]
    longest: bool,
    /// Print the win with the best score under a rule [default time limit: 60]
    #[arg(long, conflicts_with_all = [
        "all", "limit", "shard", "distinct", "whole", "longest", "watch", "explain", "method"
    ])]
    best: bool,
    /// Watch the recursive walk in the terminal
    #[arg(long, conflicts_with_all = [
        "limit", "shard", "longest", "format", "output", "time_limit"
    ])]
    watch: bool,
    /// Print the deductions that solve a puzzle
    #[arg(long, conflicts_with_all = ["all", "limit", "shard", "whole", "longest", "watch"])]
    explain: bool,
    /// How to search
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodName,
    /// Vary the tour repeatably, and place any rule that has no value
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

// The limits that every search takes.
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

impl Format {
    fn as_text(self) -> Option<TourFormat> {
        match self {
            Self::Grid => Some(TourFormat::Grid),
            Self::Moves => Some(TourFormat::Moves),
            Self::Json => Some(TourFormat::Json),
            Self::Svg => None,
        }
    }

    fn write(self, tour: &Tour, variant: &Variant, mut writer: Writer) -> io::Result<()> {
        match self.as_text() {
            Some(format) => write_tour(tour, format, &mut writer)?,
            None => write_svg(tour, &(&variant.first_marks()).into(), &mut writer)?,
        }
        writer.flush()
    }
}

impl SolveArgs {
    pub fn run(&self, host: &Host) -> Result<(), Failure> {
        if self.watch {
            let variant = self.board.resolve(host)?.placed_by(self.seed)?.for_the_screen()?;
            if !is_on_terminal() {
                return Err("--watch needs a terminal for both input and output".into());
            }
            return Failure::on_signal(&watch(
                self.solver(),
                &variant,
                host,
                Theme::detect(false),
            )?);
        }
        let supervisor = Supervisor::new(self.search.time_limit)?;
        let options = self.clone();
        let host = host.clone();
        let (board, (output, writer)) = supervisor.step(move |_| options.prepare(&host))?;
        let solver = self.solver().monitored(supervisor.monitor.clone());
        let format = self.format;
        if self.explain {
            if matches!(format, Format::Moves | Format::Svg) {
                return Err("--explain writes sentences, or JSON with --format json".into());
            }
            let as_json = format == Format::Json;
            supervisor.step(move |monitor| explain(&board, &solver, as_json, writer, monitor))?;
            return Ok(output.finish()?);
        }
        if let Some(score) = self.score_to_beat(&board)? {
            let best = find_best(&board, &score, solver, &supervisor)?;
            let shortfall = short_of_goal(&best, &score, &board)?;
            let summary = describe_best(&best, &score, &board, shortfall.is_none());
            let adds_score = self.best && format == Format::Json;
            supervisor.deliver(move || {
                if adds_score {
                    write_scored_json(&best, writer)
                } else {
                    format.write(&best.path, &board.variant, writer)
                }
            })?;
            output.finish()?;
            note(&summary);
            supervisor.heed_signal()?;
            return shortfall.filter(|_| !self.best && !self.longest).map_or(Ok(()), Err);
        }
        if self.is_listing() {
            let format = format.as_text().ok_or("--format svg draws one tour, not a listing")?;
            let printer = Printer::new(writer, format, self.limit);
            return self.list(printer, &board, solver, &supervisor, output);
        }
        let tour = find_one(&board, solver, &supervisor)?;
        supervisor.step(move |monitor| {
            Ok(format.write(&tour, &board.variant, writer.stopped_by(monitor))?)
        })?;
        Ok(output.finish()?)
    }

    /// Prints the tours, and says how the listing ended.
    fn list(
        &self,
        printer: Printer,
        board: &Board,
        solver: Solver,
        supervisor: &Supervisor,
        output: Output,
    ) -> Result<(), Failure> {
        let variant = board.variant.clone();
        let has_early_wins = supervisor.step(move |_| Ok(variant.has_early_wins()))?;
        let printer = Arc::new(printer);
        let sinks = printer.clone();
        let status = || format!("{} so far", counted(printer.tally().tours, "tour"));
        // Progress would tear tours that go to the same screen.
        let status = (!printer.is_on_screen).then_some(&status as _);
        let listed =
            search(board, supervisor, status, move |variant| solver.list(variant, &*sinks))?;

        let Printed { tours, closed } = printer.close()?;
        let found = if has_early_wins {
            format!("Found {}", counted(tours, "win"))
        } else {
            let [open, closed] = [tours - closed, closed].map(grouped);
            format!("Found {} ({open} open, {closed} closed)", counted(tours, "tour"))
        };
        let ending = match listed {
            Ok(()) if self.shard.is_some() => "that is all of this shard",
            Ok(()) if tours == 0 => return Err(no_tour(Reason::Exhausted, board)),
            Ok(()) => "that is all of them",
            Err(_) if Some(tours) == self.limit => "stopped at the limit, so there may be more",
            Err(halt) => return self.cut_short(tours, &found, halt, supervisor, output),
        };
        output.finish()?;
        note(&format!("{found}; {ending}."));
        Ok(())
    }

    /// Ends a listing that was stopped. Part of a listing never takes the place of a file.
    fn cut_short(
        &self,
        tours: u64,
        found: &str,
        halt: Halt,
        supervisor: &Supervisor,
        output: Output,
    ) -> Result<(), Failure> {
        let is_interrupted = supervisor.heed_signal().is_err();
        if (tours == 0 && !is_interrupted) || halt == Halt::NoStack {
            return Err(Failure::halted(halt));
        }
        let mut place = String::new();
        if !is_interrupted && !self.whole && !output.would_replace() {
            output.finish()?;
        } else if tours > 0
            && let Some(partial) = output.set_aside()?
        {
            place = format!(" They are in {}.", partial.display());
        }
        let cause = if is_interrupted { "interrupted" } else { "stopped at the time limit" };
        note(&format!("{found}; {cause}, so there may be more.{place}"));
        supervisor.heed_signal()?;
        if self.whole { Err(Failure::GaveUp(String::new())) } else { Ok(()) }
    }

    /// The score to optimise, if any. A level whose goal is a length or a par is won by its best
    /// path.
    fn score_to_beat(&self, board: &Board) -> Result<Option<Score>, Failure> {
        let target = board.variant.setup.target.filter(|_| !self.is_listing());
        if self.longest || matches!(target, Some(Target::Reach(_))) {
            Ok(Some(Score::length()))
        } else if self.best || target.is_some() {
            let missing =
                "--best needs a rule with a score, such as fewest-turns; or try --longest";
            Ok(Some(board.score()?.ok_or(missing)?))
        } else {
            Ok(None)
        }
    }

    fn is_listing(&self) -> bool {
        self.all || self.distinct || self.whole || self.limit.is_some() || self.shard.is_some()
    }

    fn solver(&self) -> Solver {
        let method = match self.method {
            MethodName::Auto => Method::Auto,
            MethodName::Linked => Method::Linked,
            MethodName::Brute => Method::Brute,
        };
        let solver = self.search.solver().method(method).shard(self.shard).distinct(self.distinct);
        match self.seed {
            Some(seed) => solver.seed(seed),
            None => solver,
        }
    }

    /// All that comes before the search. A named pipe can make any of it wait.
    fn prepare(&self, host: &Host) -> Result<(Board, (Output, Writer)), Failure> {
        let board = self.board.resolve(host)?.placed_by(self.seed)?;
        if self.score_to_beat(&board)?.is_none()
            && board.variant.setup.target.is_none()
            && board.score()?.is_some_and(|score| score.is_length)
        {
            note(
                "These rules ask for a long path, and proving that they leave no tour can be \
                 slow: try --longest.",
            );
        }
        if self.method == MethodName::Brute && io::stderr().is_terminal() {
            let untoured = Solver::untoured(&board.variant).map_err(|error| board.blame(error))?;
            let _ = writeln!(io::stderr(), "{untoured}");
        }
        Ok((board, Output::open(self.output.as_deref())?))
    }
}

/// Runs a search of the board. A proof that it has no tour is a failure, but a search that stopped
/// may still have something to show.
fn search<T: Send + 'static>(
    board: &Board,
    supervisor: &Supervisor,
    status: Option<&dyn Fn() -> String>,
    work: impl FnOnce(&Variant) -> Result<Result<T, NoTour>, SetupError> + Send + 'static,
) -> Result<Result<T, Halt>, Failure> {
    let variant = board.variant.clone();
    match supervisor.search(status, move || work(&variant))? {
        Some(Ok(Ok(found))) => Ok(Ok(found)),
        Some(Ok(Err(NoTour::Impossible(reason)))) => Err(no_tour(reason, board)),
        Some(Ok(Err(NoTour::Halted(halt)))) => Ok(Err(halt)),
        Some(Err(error)) => Err(board.blame(error)),
        None => Ok(Err(Halt::TimeLimit)),
    }
}

fn no_tour(reason: Reason, board: &Board) -> Failure {
    Failure::no_tour(&reason.on(board.variant.setup.size))
}

fn find_one(board: &Board, solver: Solver, supervisor: &Supervisor) -> Result<Tour, Failure> {
    let nodes = &supervisor.monitor.progress.nodes;
    let status = || format!("searching: {} positions tried", grouped(nodes.load(Relaxed)));
    search(board, supervisor, Some(&status), move |variant| solver.tour_or_reason(variant))?
        .map_err(|halt| supervisor.halted(halt))
}

/// Improves on a score until the proof, the time limit or a signal.
fn find_best(
    board: &Board,
    score: &Score,
    solver: Solver,
    supervisor: &Supervisor,
) -> Result<Best, Failure> {
    let progress = &supervisor.monitor.progress;
    let so_far = if score.is_length { "longest" } else { "best" };
    let status = || {
        progress.best().map_or("searching".into(), |(_, points)| {
            format!("{so_far} so far: {}; Ctrl-C prints it", score.words(points))
        })
    };
    let is_length = score.is_length;
    let setup = board.variant.setup();
    if is_length && (setup.closure == Some(Closure::Open) || setup.symmetry.is_some()) {
        return Err("a longest path cannot be asked to be open or symmetric".into());
    }
    let found = search(board, supervisor, Some(&status), move |variant| {
        if is_length {
            // A path that makes a level's reach wins wherever it ends.
            let has_reach = matches!(variant.setup.target, Some(Target::Reach(_)));
            let solver = if has_reach { solver } else { solver.heeding_ending() };
            solver.longest(variant).map(|longest| Ok(longest.into()))
        } else {
            solver.best_or_reason(variant)
        }
    })?;
    let unproved = || progress.best().map(|(path, score)| Best { path, score, is_proved: false });
    match found.ok().or_else(unproved) {
        // A loop's closing leap is one of its moves.
        Some(best) if best.path.steps() > 0 && is_length && asks_for_loop(board) => {
            Ok(Best { score: best.path.steps() as i64, ..best })
        }
        Some(best) if best.path.steps() > 0 => Ok(best),
        Some(best) if best.is_proved => {
            let proof = if asks_for_loop(board) {
                "No loop exists: no legal path comes back to one move from its start."
            } else {
                "No path exists: the rules allow no start, or no way to the end that is asked for."
            };
            Err(Failure::No(proof.into()))
        }
        _ => Err(supervisor.halted(Halt::TimeLimit)),
    }
}

/// The failure if `best` does not win a level that has a `reach` or a `par`.
fn short_of_goal(best: &Best, score: &Score, board: &Board) -> Result<Option<Failure>, Failure> {
    let Some(target) = board.variant.setup.target else { return Ok(None) };
    if board.variant.outcome_of(&best.path)?.is_some_and(|outcome| outcome.is_win()) {
        return Ok(None);
    }
    let words =
        format!("That does not win the level, which asks for {}.", score.words(target.number()));
    Ok(Some(if best.is_proved { Failure::No(words) } else { Failure::GaveUp(words) }))
}

fn asks_for_loop(board: &Board) -> bool {
    board.variant.setup.closure == Some(Closure::Closed)
}

fn describe_best(best: &Best, score: &Score, board: &Board, wins: bool) -> String {
    let standing = match (best.is_proved, score.is_length) {
        (true, true) => "proved longest",
        (true, false) => "proved best",
        (false, true) => "the best found in the time; a longer one may exist",
        (false, false) => "the best found in the time; a better one may exist",
    };
    if !score.is_length {
        let what = if wins { "A win" } else { "A finish, short of par," };
        return format!("{what} with {}: {standing}.", score.words(best.score));
    }
    let steps = best.path.steps();
    let (kind, moves) = if asks_for_loop(board) { ("loop", steps) } else { ("path", steps - 1) };
    format!(
        "A {kind} of {}, over {} of {}: {standing}.",
        counted(moves, "move"),
        grouped(steps),
        counted(best.path.playable(), "square")
    )
}

/// Writes the tour's object, with two more fields.
fn write_scored_json(best: &Best, mut out: impl Write) -> io::Result<()> {
    let mut object = Vec::new();
    write_tour(&best.path, TourFormat::Json, &mut object)?;
    out.write_all(&object[..object.len() - "}\n".len()])?;
    writeln!(out, r#","score":{},"proved":{}}}"#, best.score, best.is_proved)?;
    out.flush()
}
