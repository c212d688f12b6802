//! Reads a typed line: an action's word, a label, or squares.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    actions::{Actions, FrontEnd},
    requests::Request,
};
use crate::{
    game::{Grid, Intent, Path, Size},
    notation::{ParseSquareError, quote, read_squares},
    rules::{Say, Sight},
};

/// Takes the lines that a player types.
#[derive(SystemParam)]
pub(super) struct Typing<'w, 's> {
    actions: Res<'w, Actions>,
    grid: Res<'w, Grid>,
    sight: Res<'w, Sight>,
    pub path: Res<'w, Path>,
    pub commands: Commands<'w, 's>,
}

impl Typing<'_, '_> {
    /// Makes the request that `line` stands for, or says what is wrong with it. A blank line asks
    /// for nothing.
    pub fn submit(&mut self, line: &str) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        if line.is_empty() {
            return;
        }
        match parse(line, &self.actions, self.grid.size(), &self.path) {
            Ok(Request::Play(Intent::Label(_))) if *self.sight != Sight::Lit => {
                self.say("The moves have no labels here: give a square.")
            }
            Ok(request) => self.commands.trigger(request),
            Err(complaint) => self.say(complaint),
        }
    }

    pub fn say(&mut self, words: impl Into<String>) {
        self.commands.write_message(Say::new(words));
    }

    /// Whether `line` is one line that begins with an action's word.
    pub fn is_word(&self, line: &str) -> bool {
        let first = line.split_whitespace().next().filter(|_| line.trim().lines().count() == 1);
        first.is_some_and(|word| self.actions.by_word(&word.to_lowercase()).is_some())
    }
}

/// Writes the intent or the question that `line` stands for in line mode, for a game with no front
/// end.
pub(crate) fn type_line(world: &mut World, line: &str) -> Result<(), String> {
    let actions = Actions::new(FrontEnd::Lines, world.resource());
    match parse(line.trim(), &actions, world.resource::<Grid>().size(), world.resource())? {
        Request::Play(intent) => _ = world.write_message(intent),
        Request::Ask(question) => _ = world.write_message(question),
        _ => return Err(format!("{} needs a front end.", quote(line))),
    }
    Ok(())
}

fn parse(line: &str, actions: &Actions, size: Size, path: &Path) -> Result<Request, String> {
    if let Some(request) = actions.by_word(&line.to_lowercase()).and_then(|row| row.request.clone())
    {
        return Ok(request);
    }
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if let Some(row) = actions.by_word(&word.to_lowercase())
        && let Some((_, parse)) = row.argument
    {
        let request = parse(argument.trim(), size).filter(|_| !argument.is_empty());
        let form = row.usage();
        return request.ok_or(format!("I do not understand {}. The form is: {form}.", quote(line)));
    }
    parse_move(line, size, path).map(Request::Play)
}

fn parse_move(line: &str, size: Size, path: &Path) -> Result<Intent, String> {
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return match line.parse() {
            _ if path.is_empty() => {
                Err(format!("{} is one number: give a row and a column, like 0 0.", quote(line)))
            }
            Ok(label) => Ok(Intent::Label(label)),
            Err(_) => Err(format!("No move is labelled {}.", quote(line))),
        };
    }
    match read_squares(line, size) {
        Ok(mut squares) if !squares.is_empty() => {
            // A pasted tour may begin with the steps that are already made.
            if squares.len() > path.len() && squares.starts_with(&path.positions()) {
                squares.drain(..path.len());
            }
            Ok(Intent::Moves(squares))
        }
        Err(error @ ParseSquareError::OffBoard(..)) => Err(format!("{error}.")),
        _ => Err(format!(
            "I do not understand {}. Give a square, like 2 1 or b6, or type help.",
            quote(line)
        )),
    }
}
