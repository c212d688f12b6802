//! What a player can ask for in either front end, and the systems that answer.

use bevy_app::{App, AppExit, Update};
use bevy_ecs::prelude::*;

use crate::{
    board::{Grid, Piece, Size},
    game::{GameSystems, Intent, Refused},
    notation::{ParseSquareError, printable, quote, read_squares},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Command {
    Play(Intent),
    Board,
    Help,
    Quit,
}

/// A sentence for the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) struct Say(pub String);

/// Where a front end's own systems go.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrontEndSystems {
    Listen,
    Show,
}

pub(super) fn plugin(app: &mut App) {
    use FrontEndSystems::*;
    app.add_message::<Command>()
        .add_message::<Say>()
        .configure_sets(Update, (Listen.in_set(GameSystems::Input), Show.in_set(GameSystems::Drawing)))
        .add_systems(Update, obey.in_set(GameSystems::Input).after(Listen))
        .add_systems(Update, explain_refusals.in_set(GameSystems::Drawing).before(Show));
}

impl Command {
    /// Reads a typed line: a word, a label, or squares. A blank line asks for nothing.
    pub fn parse(line: &str, size: Size, is_placed: bool) -> Result<Option<Self>, String> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        Ok(Some(match line.to_ascii_lowercase().as_str() {
            "" => return Ok(None),
            "undo" | "u" => Self::Play(Intent::Undo),
            "redo" | "r" => Self::Play(Intent::Redo),
            "restart" => Self::Play(Intent::Restart),
            "board" => Self::Board,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Play(parse_move(line, size, is_placed)?),
        }))
    }
}

fn parse_move(line: &str, size: Size, is_placed: bool) -> Result<Intent, String> {
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return match line.parse() {
            _ if !is_placed => Err(format!("{} is one number: give a row and a column, like 0 0.", quote(line))),
            Ok(label) => Ok(Intent::Label(label)),
            Err(_) => Err(format!("No move is labelled {}.", quote(line))),
        };
    }
    match read_squares(line, size) {
        Ok(squares) if !squares.is_empty() => Ok(Intent::Moves(squares)),
        Err(error @ ParseSquareError::OffBoard(..)) => Err(format!("{error}.")),
        _ => Err(format!("I do not understand {}. Give a square, like 2 1 or b6, or type help.", quote(line))),
    }
}

fn obey(mut commands: MessageReader<Command>, mut intents: MessageWriter<Intent>, mut exit: MessageWriter<AppExit>) {
    for command in commands.read() {
        match command {
            Command::Play(intent) => drop(intents.write(intent.clone())),
            Command::Quit => drop(exit.write(AppExit::Success)),
            _ => {}
        }
    }
}

fn explain_refusals(
    mut refused: MessageReader<Refused>,
    grid: Res<Grid>,
    piece: Res<Piece>,
    mut say: MessageWriter<Say>,
) {
    say.write_batch(refused.read().map(|Refused(refusal)| Say(printable(&refusal.sentence(grid.size(), *piece)))));
}
