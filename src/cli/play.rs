//! `play`: the game.

use clap::Args;

use super::{Cli, Failure, board_options::BoardOptions, search_options::exit_on_interrupt};
use crate::terminal;

#[derive(Args, Debug)]
#[command(after_help = "Examples:
  knights-tour play --size 5 --start a1
  knights-tour play --plain --closed")]
pub(super) struct Play {
    /// Line mode: type moves at a prompt
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    board: BoardOptions,
}

impl Play {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        let board = self.board.resolve(cli)?;
        let size = board.variant.setup.size;
        if size.longest_side() > 26 {
            return Err(Failure::Error(format!("a {size} board is past the game's limit of 26x26")));
        }
        let app = board.variant.build(terminal::line_plugin).map_err(|error| board.blame(error))?;
        exit_on_interrupt()?;
        Ok(terminal::play_lines(app)?)
    }
}
