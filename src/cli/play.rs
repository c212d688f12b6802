//! `play`: the game.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;

use super::{Failure, board_options::BoardOptions, output, supervisor::Supervisor};
use crate::{
    board::Day,
    engines::Monitor,
    notation::counted,
    puzzle::Puzzle,
    storage::{SavedGame, Shelf},
    terminal::{self, Host, Launch, Narration, Theme},
};

#[derive(Args, Clone, Debug)]
#[command(after_help = "Examples:
  knights-tour play --size 5 --start a1
  knights-tour play --plain --closed
  knights-tour play --puzzle daily")]
pub(super) struct PlayArgs {
    /// Line mode: type moves at a prompt
    #[arg(long)]
    plain: bool,
    /// Line mode for screen readers: sentences, no picture
    #[arg(long)]
    describe: bool,
    /// Draw with ASCII characters only
    #[arg(long)]
    ascii: bool,
    /// Continue the latest unfinished game
    #[arg(long, conflicts_with_all = ["load", "BoardOptions"])]
    resume: bool,
    /// Continue a game that was saved with `save FILE`
    #[arg(long, value_name = "FILE", conflicts_with = "BoardOptions")]
    load: Option<PathBuf>,
    /// Play the puzzle with this ID, today's with `daily`, or an earlier day's by its date
    #[arg(long, value_name = "ID", conflicts_with_all = ["resume", "load", "BoardOptions"])]
    puzzle: Option<String>,
    #[command(flatten)]
    board: BoardOptions,
}

/// Whether the full screen can be used.
pub(super) fn is_on_terminal() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

impl PlayArgs {
    pub fn run(&self, host: &Host) -> Result<(), Failure> {
        let (supervisor, options, own_host) = (Supervisor::new(None)?, self.clone(), host.clone());
        if self.plain || self.describe || !is_on_terminal() {
            let narration = if self.describe { Narration::Sentences } else { Narration::Picture };
            return supervisor.step(move |monitor| {
                let first = options.first_game(&own_host, monitor.clone())?;
                Ok(terminal::play_lines(&first, &own_host, narration, &monitor)?)
            });
        }
        let first = supervisor.step(move |monitor| options.first_game(&own_host, monitor))?;
        drop(supervisor);
        let (exit, last_word) = terminal::play_screen(&first, host, Theme::detect(self.ascii))?;
        let printed = output::print(&last_word);
        Failure::on_signal(&exit)?;
        Ok(printed?)
    }

    fn first_game(&self, host: &Host, monitor: Monitor) -> Result<Launch, Failure> {
        if self.resume {
            return resume(host);
        }
        if self.puzzle.is_some() {
            host.rulebook.admit_puzzles().map_err(Failure::Error)?;
        }
        Ok(match (&self.load, self.puzzle.as_deref()) {
            (Some(path), _) => Launch::loading(SavedGame::read(path, &host.rulebook)?.0),
            (_, Some("daily")) => {
                Launch::daily(Day::today(), &host.home, &host.rulebook, monitor).map_err(Failure::Error)?
            }
            (_, Some(date)) if date.starts_with(|first: char| first.is_ascii_digit()) && date.contains('-') => {
                Launch::daily(past_day(date).map_err(Failure::Error)?, &host.home, &host.rulebook, monitor)
                    .map_err(Failure::Error)?
            }
            (_, Some(id)) => Launch::new(&id.parse::<Puzzle>()?.variant()),
            _ => Launch::new(&self.board.resolve(&host.rulebook)?.for_the_screen()?),
        })
    }
}

fn past_day(date: &str) -> Result<Day, String> {
    let (day, today) = (date.parse()?, Day::today());
    if day > today { Err(format!("the puzzle of {day} is still to come: in UTC it is {today}")) } else { Ok(day) }
}

/// The latest game that opens. Those that do not are named, and kept.
fn resume(host: &Host) -> Result<Launch, Failure> {
    Shelf::tidy(&host.home);
    let shelf = Shelf::of(&host.home, &host.rulebook);
    let (latest, passed_over) = shelf.latest();
    let Some(latest) = latest else {
        let mut causes: Vec<String> = passed_over.iter().map(io::Error::to_string).collect();
        if let count @ 1.. = shelf.open_elsewhere.len() {
            let verb = if count == 1 { "is" } else { "are" };
            causes.push(format!("{} {verb} open in another game", counted(count, "save")));
        }
        let causes = if causes.is_empty() { String::new() } else { format!(": {}", causes.join("; ")) };
        return Err(Failure::Error(format!("there is no unfinished game to resume{causes}")));
    };
    let mut launch = Launch::resuming(latest);
    launch.remarks =
        passed_over.iter().map(|error| format!("A newer save was passed over and kept: {error}.")).collect();
    Ok(launch)
}
