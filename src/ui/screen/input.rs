//! One frame's key, click or paste.

use bevy_ecs::prelude::*;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::{
    game::{Piece, Position},
    ui::{actions::Actions, requests::Request},
};

/// The frame's input. A frame has at most one, so each input goes to the screen that resulted from
/// the previous one. A click arrives as the input of whatever was drawn at its place.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(super) enum Input {
    #[default]
    None,
    Key(KeyEvent),
    Paste(String),
    Square(Position),
    /// The mouse has come to this square with its button held.
    Drag(Position),
    /// The mouse is over this square, with no button held.
    Hover(Position),
    RightClick(Position),
    Button(Request),
    /// One of a puzzle's missing steps.
    Step(u32),
    /// A range of missing steps, identified by its first step.
    Gap(u32),
    /// A row of a list, by its index, with the key that the click stands for there.
    Item(usize, KeyCode),
}

impl Piece {
    /// Whether the piece moves one square up, down, left or right, so that the arrow keys move it.
    pub(super) fn is_steered(self) -> bool {
        self.leaps().eq([(0, 1)])
    }
}

impl Input {
    /// Takes the input, so that no later system acts on it too.
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }

    pub fn key(code: KeyCode) -> Self {
        Self::Key(code.into())
    }

    /// The input for the mouse's wheel: an arrow key with Shift, which never moves a piece.
    pub fn wheel(code: KeyCode) -> Self {
        Self::Key(KeyEvent::new(code, KeyModifiers::SHIFT))
    }

    /// Whether this is an arrow that may move a piece: one without Shift, so not the wheel.
    pub fn is_plain_arrow(&self) -> bool {
        self.arrow().is_some()
            && !matches!(self, Self::Key(key) if key.modifiers == KeyModifiers::SHIFT)
    }

    /// The key that was pressed without Ctrl or that a list's row stands for, with `hjkl` as
    /// arrows. For any other input it is `Null`.
    pub fn code(&self) -> KeyCode {
        match *self {
            Self::Item(_, code) => code,
            Self::Key(key) if key.modifiers != KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('h') => KeyCode::Left,
                KeyCode::Char('j') => KeyCode::Down,
                KeyCode::Char('k') => KeyCode::Up,
                KeyCode::Char('l') => KeyCode::Right,
                other => other,
            },
            _ => KeyCode::Null,
        }
    }

    pub fn digit(&self) -> Option<u32> {
        self.code().as_char()?.to_digit(10)
    }

    /// Whether the player has pressed, clicked or pasted anything. Moving the mouse is not enough.
    pub fn is_press(&self) -> bool {
        !matches!(self, Self::None | Self::Drag(_) | Self::Hover(_))
    }

    /// The rows down and the columns right that an arrow points.
    pub fn arrow(&self) -> Option<(i32, i32)> {
        match self.code() {
            KeyCode::Up => Some((-1, 0)),
            KeyCode::Down => Some((1, 0)),
            KeyCode::Left => Some((0, -1)),
            KeyCode::Right => Some((0, 1)),
            _ => None,
        }
    }

    /// What a button, or an action's key, asks for.
    pub fn request(&self, actions: &Actions) -> Option<Request> {
        match self {
            Self::Button(request) => Some(request.clone()),
            Self::Key(key) if key.modifiers != KeyModifiers::CONTROL => {
                actions.by_key(key.code.as_char()?)
            }
            _ => None,
        }
    }

    /// The message for a character key that has no action.
    pub fn complaint(&self) -> Option<String> {
        let key = self.code().as_char()?;
        let cause = match key {
            _ if !key.is_ascii() => " Is the keyboard set to another alphabet?",
            _ if key.is_ascii_uppercase() => " Is Caps Lock on?",
            _ => "",
        };
        Some(format!("The key {key} does nothing here.{cause} For the keys, press ?"))
    }

    /// Moves `selected` in a list of `length` rows, by a click, Tab, or the arrows up and down.
    pub fn select(&self, selected: &mut usize, length: usize) {
        *selected = match (self, self.code()) {
            (Self::Item(index, _), _) => *index,
            (_, KeyCode::Up | KeyCode::BackTab) => (*selected + length - 1) % length,
            (_, KeyCode::Down | KeyCode::Tab) => (*selected + 1) % length,
            _ => return,
        };
    }
}
