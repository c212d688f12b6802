//! `count`: the exact number of tours.

use std::{
    collections::BTreeMap,
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use clap::Args;

use super::{
    Cli, Failure,
    board_options::{Board, BoardOptions},
    failure::note,
    memory, output,
    search_options::{SearchOptions, Supervisor},
};
use crate::{
    board::{Closure, Position, Setup, Wrap},
    notation::grouped,
    rules::Variant,
    solver::{self, Halt, Monitor, Solver},
};

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  knights-tour count --size 6x8 --closed
  knights-tour count --size 5 --per-square")]
pub(super) struct Count {
    /// The most memory for tables, like 64M or 16G [default: two thirds of what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse)]
    memory: Option<u64>,
    /// Count the tours from each square, as a grid
    #[arg(long, conflicts_with = "start")]
    per_square: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Count {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        let board = self.board.resolve(cli)?;
        let supervisor = Supervisor::new()?;
        let memory = self.memory.map_or(memory::free() / 3 * 2, |chosen| chosen.min(memory::free() / 10 * 9));
        let solver = self.search.solver().memory_within(memory, self.memory.is_some()).monitored(supervisor.0.clone());
        let status = |monitor: &Monitor| format!("{} states", grouped(monitor.nodes.load(Relaxed)));
        let (text, is_of_loops) = supervisor.showing(status, || match self.per_square {
            true => self.per_square(&board, &solver, memory).map(|grid| (grid, false)),
            false => {
                let counted = solver.count_or_halt(&board.variant).map_err(|error| board.blame(error))?;
                Ok((format!("{}\n", counted.tours.map_err(|halt| gave_up(halt, memory))?), counted.is_of_loops))
            }
        })?;
        output::print(&text)?;
        note(&self.what_was_counted(board.variant.setup(), is_of_loops));
        Ok(())
    }

    fn per_square(&self, board: &Board, solver: &Solver, memory: u64) -> Result<String, Failure> {
        let (started, variant) = (Instant::now(), &board.variant);
        let blank = Solver::untoured(variant).map_err(|error| board.blame(error))?;
        let mut counts = BTreeMap::<Position, String>::new();
        for start in blank.size().positions() {
            let known = mirror_images(variant, start).find_map(|image| counts.get(&image));
            let count = match known {
                _ if blank.holes().contains(&start) => "#".into(),
                Some(count) => count.clone(),
                None => {
                    let mut from_here = variant.clone();
                    from_here.setup.start = Some(start);
                    let left = self.search.time_limit.unwrap_or(Duration::MAX).saturating_sub(started.elapsed());
                    let solver =
                        self.search.time_limit.iter().fold(solver.clone(), |solver, _| solver.time_limit(left));
                    // The board builds, so an error is a start that contradicts a clue or the end.
                    let tours =
                        solver.count_or_halt(&from_here).map_or(Ok(solver::Count::default()), |counted| counted.tours);
                    tours.map_err(|halt| gave_up(halt, memory))?.to_string()
                }
            };
            counts.insert(start, count);
        }
        let width = counts.values().map(String::len).max().unwrap_or(0);
        let cells: Vec<String> = counts.values().map(|count| format!("{count:>width$}")).collect();
        Ok(cells.chunks(blank.size().cols().into()).map(|row| row.join(" ") + "\n").collect())
    }

    fn what_was_counted(&self, setup: &Setup, is_of_loops: bool) -> String {
        let kind = setup.closure.or(is_of_loops.then_some(Closure::Closed)).map_or("open and closed", Closure::word);
        let start = setup.start.map(|start| format!(" from {}", setup.size.name(start)));
        let start = start.unwrap_or_else(|| if self.per_square { " from each square".into() } else { String::new() });
        let end = setup.end.map(|end| format!(" to {}", setup.size.name(end))).unwrap_or_default();
        let distinct = match is_of_loops {
            true => "undirected: each loop counts once, whatever its start and direction",
            false => "directed: each numbering counts, so a tour's reverse is another tour",
        };
        format!(
            "Counted {kind} tours of {}{start}{end}, {distinct}. Turned and mirrored tours count separately.",
            setup.size
        )
    }
}

/// The squares that have as many tours as `square`, by a symmetry of the options.
fn mirror_images(variant: &Variant, square: Position) -> impl Iterator<Item = Position> {
    let Setup { size, holes, clues, wrap, end, .. } = variant.setup();
    let can_turn = size.rows() == size.cols() && *wrap != Some(Wrap::Cylinder);
    let turns = (0..if can_turn { 8 } else { 4 }).filter(move |&turn| {
        let turned = |at: &Position| size.turned(*at, turn);
        holes.iter().all(|hole| holes.contains(&turned(hole))) && clues.keys().chain(end).all(|at| turned(at) == *at)
    });
    turns.filter(|_| variant.rules.is_empty()).map(move |turn| size.turned(square, turn))
}

fn gave_up(halt: Halt, memory: u64) -> Failure {
    const IN_REACH: &str = "Within reach: --size 8 --closed, --size 7, and long boards up to 6 wide";
    match halt {
        Halt::Memory => Failure::GaveUp(format!(
            "Gave up, with no number: the tables need more than {} of memory.",
            memory::show(memory)
        )),
        Halt::TooWide => {
            Failure::GaveUp(format!("Gave up, with no number: this board is too wide to count. {IN_REACH}."))
        }
        _ => Failure::halted(halt),
    }
}
