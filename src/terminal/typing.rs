//! Reads a typed line: an action's word, a label, or squares.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    actions::{Actions, Effect},
    requests::Request,
};
use crate::{
    board::Grid,
    game::Intent,
    notation::{ParseSquareError, quote, read_squares},
    rules::{Path, Say},
};

#[derive(SystemParam)]
pub(super) struct Typing<'w, 's> {
    actions: Res<'w, Actions>,
    grid: Res<'w, Grid>,
    pub path: Res<'w, Path>,
    pub commands: Commands<'w, 's>,
}

impl Typing<'_, '_> {
    /// Makes the request that `line` stands for, or says what is wrong with it. A blank line asks for nothing.
    pub fn submit(&mut self, line: &str) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        if line.is_empty() {
            return;
        }
        match self.parse(line) {
            Ok(request) => self.commands.trigger(request),
            Err(complaint) => self.say(complaint),
        }
    }

    pub fn say(&mut self, words: impl Into<String>) {
        self.commands.write_message(Say::new(words));
    }

    pub fn is_word(&self, line: &str) -> bool {
        let first = line.split_whitespace().next().filter(|_| line.trim().lines().count() == 1);
        first.is_some_and(|word| self.actions.by_word(&word.to_lowercase()).is_some())
    }

    fn parse(&self, line: &str) -> Result<Request, String> {
        if let Some(request) = self.actions.by_word(&line.to_lowercase()).and_then(|row| row.request()) {
            return Ok(request);
        }
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match self.actions.by_word(&word.to_lowercase()).map(|row| (row, &row.effect)) {
            Some((row, Effect::Parse(_, parse))) => {
                let request = parse(argument.trim(), self.grid.size()).filter(|_| !argument.is_empty());
                request.ok_or_else(|| format!("I do not understand {}. The form is: {}.", quote(line), row.usage()))
            }
            _ => self.parse_move(line).map(Request::Play),
        }
    }

    fn parse_move(&self, line: &str) -> Result<Intent, String> {
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            return match line.parse() {
                _ if self.path.is_empty() => {
                    Err(format!("{} is one number: give a row and a column, like 0 0.", quote(line)))
                }
                Ok(label) => Ok(Intent::Label(label)),
                Err(_) => Err(format!("No move is labelled {}.", quote(line))),
            };
        }
        match read_squares(line, self.grid.size()) {
            Ok(mut squares) if !squares.is_empty() => {
                // A pasted tour may begin with the steps that are already made.
                if squares.len() > self.path.len() && squares.starts_with(&self.path.positions()) {
                    squares.drain(..self.path.len());
                }
                Ok(Intent::Moves(squares))
            }
            Err(error @ ParseSquareError::OffBoard(..)) => Err(format!("{error}.")),
            _ => Err(format!("I do not understand {}. Give a square, like 2 1 or b6, or type help.", quote(line))),
        }
    }
}
