//! `play`: the game.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use clap::Args;

use super::{
    Failure,
    board_options::{BoardOptions, SET_BY_A_LEVEL, daily_named, one_of},
    output,
    supervisor::Supervisor,
};
use crate::{
    engines::Monitor,
    features::{
        host::{Host, Launch},
        record::Record,
        saves::SavedGame,
        status::{DrillKind, NextGame},
    },
    rules::{Rule, Sight},
    solver::Solver,
    ui::{self, Narration, Theme},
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
    #[arg(long, value_name = "FILE", conflicts_with_all = SET_BY_A_LEVEL)]
    #[arg(conflicts_with_all = ["journey", "hole_marks", "puzzle"])]
    load: Option<PathBuf>,
    /// A timed drill of a knight's routes
    #[arg(long, conflicts_with_all = ["resume", "load", "BoardOptions"])]
    #[arg(value_parser = one_of(DrillKind::ALL.map(DrillKind::word), |word| DrillKind::ALL.into_iter().find(|kind| kind.word() == word)))]
    drill: Option<DrillKind>,
    /// Repeat the sprint that had this seed
    #[arg(long, value_name = "N", requires = "drill")]
    seed: Option<u64>,
    /// Show the legal moves, show only the board, or show no board [default: lit; in a drill, unlit]
    #[arg(long, conflicts_with_all = ["resume", "load"])]
    #[arg(value_parser = one_of(Sight::ALL.map(Sight::word), Sight::from_word))]
    sight: Option<Sight>,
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
        let host = &Host { sight: self.sight, ..self.board.host(host)? };
        let supervisor = Supervisor::new(None)?;
        let options = self.clone();
        let own_host = host.clone();
        if self.plain || self.describe || !is_on_terminal() {
            let narration = if self.describe { Narration::Sentences } else { Narration::Picture };
            return supervisor.step(move |monitor| {
                let first = options.first_game(&own_host, monitor.clone())?;
                Ok(ui::play_lines(&first, &own_host, narration, &monitor)?)
            });
        }
        // With a rule but no pack of its own, the rule is what there is to show.
        let has_title =
            self.is_bare() && self.sight.is_none() && (host.has_dailies() || host.is_own_game);
        let first = supervisor.step(move |monitor| options.first_game(&own_host, monitor))?;
        drop(supervisor);
        let (exit, last_word) =
            ui::play_screen(&first, has_title, host, Theme::detect(self.ascii))?;
        let printed = output::print(&last_word);
        Failure::on_signal(&exit)?;
        Ok(printed?)
    }

    /// Whether no option names a game.
    fn is_bare(&self) -> bool {
        !self.resume
            && self.load.is_none()
            && self.drill.is_none()
            && self.board == BoardOptions::default()
    }

    fn first_game(&self, host: &Host, monitor: Monitor) -> Result<Launch, Failure> {
        if self.resume {
            return Ok(Launch::latest(host)?);
        }
        if let Some(path) = &self.load {
            return Ok(Launch::loading(SavedGame::read(path, &host.rulebook)?, host));
        }
        let game = match self.board.puzzle.as_deref() {
            _ if let Some(kind) = self.drill => NextGame::Drill(kind, self.seed),
            Some(text) if let Some(daily) = daily_named(text)? => NextGame::Daily(daily),
            Some(id) => NextGame::of_id(id, &host.rulebook)?,
            None if let Some(wanted) = &self.board.journey => {
                NextGame::Level(host.journey().find(wanted)?)
            }
            None if self.board.pack.is_some() || (host.is_own_game && self.is_bare()) => {
                let pack = host.journey();
                let next = Record::read(&host.home).next_level(&pack);
                NextGame::Level(next.map_or_else(|| pack.numbered(1), Ok)?)
            }
            None => self.game_of_board(host)?,
        };
        Ok(Launch::of(game, host, monitor)?)
    }

    fn game_of_board(&self, host: &Host) -> Result<NextGame, Failure> {
        let mut board = self.board.resolve(host)?;
        board.variant.check_for_play()?;
        if self.board.board.is_none()
            && board.variant.kind_of_puzzle().is_some_and(Rule::places_itself)
        {
            return Ok(NextGame::Tour(board.level.variant));
        } else if board.variant.kind_of_puzzle().is_some() {
            board.variant.graph().map_err(|error| board.blame(error))?;
        }
        board.level.variant = Solver::scatter_rules(&board.variant, rand::random())
            .map_err(|error| board.blame(error))?;
        board.for_the_screen()?;
        let name = self.board.board.as_ref().and_then(|path| path.file_name()).unwrap_or_default();
        Ok(NextGame::of_level(&name.to_string_lossy(), board.level)?)
    }
}
