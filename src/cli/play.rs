//! `play`: the game.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;

use super::{Cli, Failure, board_options::BoardOptions, output, search_options::exit_on_interrupt};
use crate::{
    puzzle::{Order, Puzzle},
    terminal::{self, Narration, Next, SavedGame, Theme},
};

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  knights-tour play --size 5 --start a1
  knights-tour play --plain --closed
  knights-tour play --puzzle daily")]
pub(super) struct Play {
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
    /// Play the puzzle with this ID, or today's with `daily`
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

impl Play {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        let first = self.first_game(cli)?;
        if self.plain || self.describe || !is_on_terminal() {
            exit_on_interrupt()?;
            return Ok(terminal::play_lines(
                &first,
                if self.describe { Narration::Sentences } else { Narration::Picture },
            )?);
        }
        let (exit, last_word) = terminal::play_screen(&first, &cli.rulebook, Theme::detect(self.ascii))?;
        let printed = output::print(&last_word);
        Failure::on_signal(&exit)?;
        Ok(printed?)
    }

    fn first_game(&self, cli: &Cli) -> Result<Next, Failure> {
        let read = |path: &Path| SavedGame::read(path, &cli.rulebook).map(|(game, _)| game);
        if self.resume {
            let latest = terminal::saved_games().into_iter().next();
            let latest = latest.ok_or_else(|| Failure::Error("there is no unfinished game to resume".into()))?;
            return Ok(Next::continuing(read(&latest)?, Some(latest)));
        }
        if self.puzzle.is_some() {
            cli.rulebook.admit_puzzles().map_err(Failure::Error)?;
        }
        Ok(match (&self.load, self.puzzle.as_deref()) {
            (Some(path), _) => Next::continuing(read(path)?, None),
            (_, Some("daily")) => Next::puzzle(&Order::daily().make(Arc::default())?),
            (_, Some(id)) => Next::new(id.parse::<Puzzle>()?.variant()),
            _ => Next::new(self.board.resolve(cli)?.for_the_screen()?),
        })
    }
}
