//! What a player can ask for in either front end, and the systems that answer.

use std::{io, path::PathBuf};

use bevy_app::{App, AppExit, Update};
use bevy_ecs::prelude::*;

use super::{
    advice::{self, Adviser, Question},
    autosave,
    files::Replacement,
    saved_game,
};
use crate::{
    board::{Grid, Piece, Size},
    game::{GameSystems, History, Intent, Refused},
    notation::{ParseSquareError, printable, quote, read_squares},
    rules::{Path, Variant},
};

#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Command {
    Play(Intent),
    Ask(Question),
    Save(PathBuf),
    Board,
    Help,
    Quit,
}

/// A sentence for the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) struct Say(String);

impl Say {
    /// The words of a rule, a player or a file may be in it, so it is made printable.
    pub fn new(sentence: impl AsRef<str>) -> Self {
        Self(printable(sentence.as_ref()))
    }

    pub fn refused_save(error: &io::Error) -> Self {
        Self::new(format!("A save was left as it is: {error}."))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

/// Where a front end's own systems go.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrontEndSystems {
    Listen,
    Show,
}

pub(super) fn plugin(app: &mut App) {
    use FrontEndSystems::*;
    let reactions = (explain_refusals, advice::forget_after_moves, autosave::save_after_moves);
    app.add_message::<Command>()
        .add_message::<Say>()
        .init_resource::<Adviser>()
        .configure_sets(Update, (Listen.in_set(GameSystems::Input), Show.in_set(GameSystems::Drawing)))
        .add_systems(Update, (obey, save_on_request, advice::consult).chain().in_set(GameSystems::Input).after(Listen))
        .add_systems(Update, reactions.chain().in_set(GameSystems::Drawing).before(Show));
}

impl Command {
    /// Reads a typed line: a word, a label, or squares. A blank line asks for nothing.
    pub fn parse(line: &str, size: Size, path: &Path) -> Result<Option<Self>, String> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        Ok(Some(match line.to_ascii_lowercase().as_str() {
            "" => return Ok(None),
            "undo" | "u" => Self::Play(Intent::Undo),
            "redo" | "r" => Self::Play(Intent::Redo),
            "restart" => Self::Play(Intent::Restart),
            "hint" => Self::Ask(Question::Hint),
            "why" => Self::Ask(Question::Why),
            "rewind" => Self::Ask(Question::Rewind),
            "solve" => Self::Ask(Question::Solve),
            "save" => return Err("Say where to save: save FILE.".into()),
            words if words.starts_with("save ") => Self::Save(file_name(line["save ".len()..].trim())),
            "board" => Self::Board,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Play(parse_move(line, size, path)?),
        }))
    }
}

/// No shell has seen the name, so its quotes and a leading `~/` are dealt with here.
fn file_name(typed: &str) -> PathBuf {
    let name = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed);
    name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or_else(|| name.into())
}

fn parse_move(line: &str, size: Size, path: &Path) -> Result<Intent, String> {
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return match line.parse() {
            _ if path.is_empty() => Err(format!("{} is one number: give a row and a column, like 0 0.", quote(line))),
            Ok(label) => Ok(Intent::Label(label)),
            Err(_) => Err(format!("No move is labelled {}.", quote(line))),
        };
    }
    match read_squares(line, size) {
        Ok(mut squares) if !squares.is_empty() => {
            // A pasted tour may begin with the steps that are already made.
            if squares.len() > path.len() && path.iter().zip(&squares).all(|(made, pasted)| made.position == *pasted) {
                squares.drain(..path.len());
            }
            Ok(Intent::Moves(squares))
        }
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
    say.write_batch(refused.read().map(|Refused(refusal)| Say::new(refusal.sentence(grid.size(), *piece))));
}

fn save_on_request(
    mut commands: MessageReader<Command>,
    variant: Res<Variant>,
    history: Res<History>,
    mut say: MessageWriter<Say>,
) {
    for command in commands.read() {
        let Command::Save(path) = command else { continue };
        let saved = saved_game::check_replaceable(path).and_then(|()| saved_game::draft(&variant, &history, path));
        say.write(Say::new(match saved.and_then(Replacement::commit) {
            Ok(()) => format!("Saved to {}; --load continues it.", path.display()),
            Err(error) => format!("Not saved: {error}."),
        }));
    }
}
