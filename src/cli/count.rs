//! `count`: the exact number of tours.

use std::{collections::BTreeMap, sync::atomic::Ordering::Relaxed, time::Instant};

use clap::Args;
use indicatif::{HumanBytes, HumanDuration};
use sysinfo::{Process, ProcessesToUpdate, System};

use super::{
    Failure,
    board_options::{Board, BoardOptions},
    failure::note,
    output,
    solve::SearchOptions,
    supervisor::Supervisor,
};
use crate::{
    engines::{BoardTurn, Graph, Halt, Monitor, Progress, Shard},
    features::host::Host,
    game::{Closure, Position},
    notation::{Setup, grouped},
    rules::Variant,
    solver::{self, Solver},
};

#[derive(Args, Clone, Debug)]
#[command(after_help = "Examples:
  knights-tour count --size 6x8 --closed
  knights-tour count --size 5 --per-square")]
pub(super) struct CountArgs {
    /// The most memory for tables, like 64M or 16G [default: two thirds of what is free, up to 7G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    /// Count the tours from each square, as a grid
    #[arg(long, conflicts_with_all = ["start", "distinct"])]
    per_square: bool,
    /// Count one tour for each diagram, up to the board's turns and mirrors
    #[arg(long)]
    distinct: bool,
    /// Print only part I of N; the N numbers add up to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Place any rule that has no value by this seed [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl CountArgs {
    pub fn run(&self, host: &Host) -> Result<(), Failure> {
        let supervisor = Supervisor::new(self.search.time_limit)?;
        let options = self.clone();
        let host = host.clone();
        let monitor = supervisor.monitor.clone();
        let began = Instant::now();
        let status = || status(&supervisor.monitor.progress, began);
        let counted = supervisor.search(Some(&status), move || options.count(&host, monitor))?;
        supervisor.heed_signal()?;
        let (text, what_was_counted) = counted.unwrap_or(Err(Failure::halted(Halt::TimeLimit)))?;
        output::print(&text)?;
        note(&what_was_counted);
        Ok(())
    }

    /// The text to print, and the sentence that says what it counts.
    fn count(&self, host: &Host, monitor: Monitor) -> Result<(String, String), Failure> {
        let board = &self.board.resolve(host)?.placed_by(self.seed)?;
        let memory = match self.memory {
            Some(chosen) => chosen.min(free_memory() / 10 * 9),
            None => (free_memory() / 3 * 2).min(7 << 30),
        };
        let solver = self.search.solver().memory_within(memory, self.memory.is_some());
        let solver = solver.distinct(self.distinct).shard(self.shard).monitored(monitor);
        if self.per_square {
            return Ok((
                per_square(board, &solver, memory)?,
                self.what_was_counted(&board.variant, false),
            ));
        }
        let counted = solver.count_or_halt(&board.variant).map_err(|error| board.blame(error))?;
        let tours = counted.tours.map_err(|halt| gave_up(halt, memory))?;
        Ok((format!("{tours}\n"), self.what_was_counted(&board.variant, counted.is_of_loops)))
    }

    fn what_was_counted(&self, variant: &Variant, is_of_loops: bool) -> String {
        let setup = variant.setup();
        let kind = setup
            .closure
            .or(is_of_loops.then_some(Closure::Closed))
            .map_or("open and closed", Closure::word);
        let share = if self.shard.is_some() { "one shard of the " } else { "" };
        let paths = if variant.has_early_wins() { "wins".into() } else { format!("{kind} tours") };
        let mut text = format!("Counted {share}{paths} of {}", setup.size);
        if let Some(start) = setup.start {
            text += &format!(" from {}", setup.size.name(start));
        } else if self.per_square {
            text += " from each square";
        }
        if let Some(end) = setup.end {
            text += &format!(" to {}", setup.size.name(end));
        }
        if let Some(symmetry) = setup.symmetry {
            text += &format!(" that {} leaves unchanged", symmetry.spelled_out());
        }
        text + if self.distinct {
            ", distinct: tours count once if they differ only by direction, a turn or a mirror."
        } else if is_of_loops {
            ", undirected: each loop counts once, whatever its start and direction. Turned and \
             mirrored tours count separately."
        } else {
            ", directed: each numbering counts, so a tour's reverse is another tour. Turned and \
             mirrored tours count separately."
        }
    }
}

/// The tours from each square, as a grid.
fn per_square(board: &Board, solver: &Solver, memory: u64) -> Result<String, Failure> {
    let variant = &board.variant;
    let graph = variant.graph().map_err(|error| board.blame(error))?;
    let turns = turns_of_options(variant, &graph);
    let mut counts = BTreeMap::<Position, String>::new();
    let at_once = solver.count_per_square(variant).map_err(|error| board.blame(error))?;
    let at_once = at_once.map_err(|halt| gave_up(halt, memory))?.unwrap_or_default();
    counts.extend(graph.positions.iter().copied().zip(at_once.iter().map(ToString::to_string)));
    for start in graph.size.positions() {
        let known = turns.iter().find_map(|turn| counts.get(&turn.apply(graph.size, start)));
        let count = match known {
            _ if graph.vertex(start).is_none() => "#".into(),
            Some(count) => count.clone(),
            None => {
                let mut from_here = variant.clone();
                from_here.setup.start = Some(start);
                // The board builds, so an error is a start that contradicts a clue or the end.
                let tours = solver
                    .count_or_halt(&from_here)
                    .map_or(Ok(solver::Count::default()), |counted| counted.tours);
                tours.map_err(|halt| gave_up(halt, memory))?.to_string()
            }
        };
        counts.insert(start, count);
    }
    let width = counts.values().map(String::len).max().unwrap_or(0);
    let cells: Vec<String> = counts.values().map(|count| format!("{count:>width$}")).collect();
    Ok(cells.chunks(graph.size.cols().into()).map(|row| row.join(" ") + "\n").collect())
}

fn status(progress: &Progress, began: Instant) -> String {
    let [nodes, done, total] =
        [&progress.nodes, &progress.done, &progress.total].map(|number| number.load(Relaxed));
    // The first steps of a sweep say nothing of its pace.
    if done == 0 || done < total / 10 {
        return format!("{} states", grouped(nodes));
    }
    let left = began.elapsed().mul_f64((total as f64 / done as f64 - 1.0).max(0.0));
    format!("about {} left; {} states", HumanDuration(left), grouped(nodes))
}

/// The turns that take each start to one with as many tours. A rule might tell any of them apart.
fn turns_of_options(variant: &Variant, graph: &Graph) -> Vec<BoardTurn> {
    let Setup { size, clues, end, .. } = variant.setup();
    let keeps_pins = |turn: &BoardTurn| {
        clues.keys().chain(end).all(|&square| turn.apply(*size, square) == square)
    };
    if variant.rules.is_empty() {
        graph.turns().iter().filter(keeps_pins).collect()
    } else {
        vec![BoardTurn::NONE]
    }
}

fn gave_up(halt: Halt, memory: u64) -> Failure {
    match halt {
        Halt::Memory => Failure::GaveUp(format!(
            "Gave up, with no number: even in parts, the tables need more than {} of memory.",
            HumanBytes(memory)
        )),
        Halt::TooWide => Failure::GaveUp(
            "Gave up, with no number: this board is too wide to count. Within reach: --size 8, \
             --size 8x9 --closed, and long boards up to 7 wide. A count that is given --shard, \
             --memory or --time-limit is tried anyway."
                .into(),
        ),
        _ => Failure::halted(halt),
    }
}

/// Reads a size like `64M` or `16G`, in powers of 1,024.
fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes.or(Err("a size is a number and a unit, like 64M or 16G"))
}

/// The memory that is free, within any limit of a container, a batch job or `ulimit`.
fn free_memory() -> u64 {
    const IF_UNKNOWN: u64 = 2 << 30;
    let free = measure_free_memory().filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN);
    #[cfg(unix)]
    let free = {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(|limit| getrlimit(limit).current);
        // The allocator reserves far more addresses than it uses.
        let usable = |limit: u64| limit.saturating_sub(160 << 20) / 2;
        limits.into_iter().flatten().map(usable).fold(free, u64::min)
    };
    free
}

fn measure_free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_memory();
    system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
    // On macOS, what is "available" includes the memory of running programs.
    let free =
        system.available_memory().min(system.total_memory().saturating_sub(system.used_memory()));
    // A control group's `free_memory` leaves out its file cache, which gives way to a program.
    let group = system.process(pid).and_then(Process::cgroup_limits);
    Some(group.map_or(free, |group| free.min(group.total_memory.saturating_sub(group.rss))))
}
