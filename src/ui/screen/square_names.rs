//! Joins a letter and the digits that follow it at once into a square's name, as a chess player
//! types it. Otherwise `b3` would rewind, and then play move 3.

use std::time::Duration;

use crossterm::event::KeyCode;

use super::input::Input;
use crate::game::Size;

/// How long a column's letter waits for a digit, before it counts as a key of its own.
const WAIT: Duration = Duration::from_millis(600);

#[derive(Default)]
pub(super) struct SquareName {
    typed: String,
    /// The letter's key press, which is held back until it is known whether a digit follows.
    held: Option<Input>,
    /// When the wait ends.
    pub due: Option<Duration>,
}

/// The board whose squares can be named.
#[derive(Clone, Copy)]
pub(super) struct Naming {
    pub size: Size,
    /// Whether the game is a puzzle. There `hjkl` begin no name, since a digit after them is a
    /// step.
    pub is_puzzle: bool,
    /// Whether squares are mostly typed. If so, `hjkl` wait for a digit before they act as arrows.
    pub is_typed: bool,
}

impl SquareName {
    /// The inputs to act on, now that `input` has come.
    pub fn feed(&mut self, input: Input, board: Option<Naming>, now: Duration) -> Vec<Input> {
        let mut inputs = Vec::new();
        if self.due.is_some_and(|due| due <= now) {
            inputs.extend(self.finish());
        }
        match (input.character(), board) {
            (Some(digit @ '0'..='9'), Some(Naming { size, .. })) if self.due.is_some() => {
                self.typed.push(digit);
                self.held = None;
                self.due = Some(now + WAIT);
                if size.parse_square(&format!("{}0", self.typed)).is_err() {
                    inputs.extend(self.finish());
                }
            }
            _ if !input.is_press() => inputs.push(input),
            (Some(letter @ 'a'..='z'), Some(Naming { size, is_puzzle, is_typed }))
                if size.parse_square(&format!("{letter}1")).is_ok()
                    && !(is_puzzle && input.arrow().is_some()) =>
            {
                inputs.extend(self.finish());
                (self.typed, self.due) = (letter.into(), Some(now + WAIT));
                // `hjkl` are passed on at once, so that the pointer does not lag.
                if input.arrow().is_some() && !is_typed {
                    inputs.push(input)
                } else {
                    self.held = Some(input)
                }
            }
            _ => inputs.extend(self.finish().into_iter().chain([input])),
        }
        inputs
    }

    /// Ends the wait. Returns the square's name as a paste, or the held key if no digit came.
    fn finish(&mut self) -> Option<Input> {
        let Self { typed, held, .. } = std::mem::take(self);
        if typed.len() > 1 { Some(Input::Paste(typed)) } else { held }
    }
}

impl Input {
    /// The character that was typed without Ctrl, `hjkl` included.
    fn character(&self) -> Option<char> {
        let Self::Key(key) = self else { return None };
        key.code.as_char().filter(|_| self.code() != KeyCode::Null)
    }
}
