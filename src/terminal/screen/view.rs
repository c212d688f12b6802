//! What the screen remembers. None of it is game state.

use std::path::PathBuf;

use bevy_ecs::prelude::*;

use super::{
    board_view::BoardView,
    commission::Commission,
    menu::{Kind, Menu},
};
use crate::{
    board::Position,
    game::Moved,
    puzzle::Puzzle,
    rules::{Path, Variant},
    terminal::{
        advice::{Adviser, Question},
        command::Say,
        saved_game::SavedGame,
    },
};

#[derive(Resource, Default)]
pub(super) struct View {
    pub mode: Mode,
    pub toggles: Toggles,
    pub cursor: Option<Position>,
    /// Once the piece is placed the cursor hides until it is moved.
    pub shows_cursor: bool,
    /// The latest message. Without one, the panel says what to do next.
    pub message: String,
    /// Follows the welcome.
    pub greeting: String,
    pub board: BoardView,
}

#[derive(Default)]
pub(super) enum Mode {
    #[default]
    Board,
    Prompt(String),
    Help {
        scroll: u16,
    },
    NewGame(Menu),
    MakingPuzzle(Commission),
    SavedGames {
        games: Vec<(String, Next)>,
        selected: usize,
    },
}

/// The choices that last from game to game.
#[derive(Clone, Copy, Default)]
pub(super) struct Toggles {
    pub chess_names: bool,
    pub step_numbers: bool,
    pub verdicts: bool,
    pub exits: bool,
    pub kind: Kind,
}

/// A game to play, and the autosave that it continues, if any. As a resource, it is the game that
/// takes over when the app exits.
#[derive(Resource, Clone)]
pub(crate) struct Next {
    pub game: SavedGame,
    pub autosave: Option<PathBuf>,
    /// Said after the welcome.
    pub greeting: String,
}

impl Next {
    pub fn new(variant: Variant) -> Self {
        Self::continuing(SavedGame::new(variant), None)
    }

    pub fn continuing(game: SavedGame, autosave: Option<PathBuf>) -> Self {
        Self { game, autosave, greeting: String::new() }
    }

    /// The player may not have its ID, so the greeting gives it.
    pub fn puzzle(puzzle: &Puzzle) -> Self {
        let greeting = format!("\nThis puzzle's ID: {}", puzzle.id());
        Self { greeting, ..Self::new(puzzle.variant()) }
    }
}

/// The latest unfinished game, as the first screen offers it.
#[derive(Resource)]
pub(super) struct Offer(pub String);

pub(super) fn follow_game(mut moved: MessageReader<Moved>, mut said: MessageReader<Say>, mut view: ResMut<View>) {
    if let Some(moved) = moved.read().last() {
        (view.cursor, view.shows_cursor) = (moved.to.or(view.cursor), false);
        view.message.clear();
    }
    let sentences: Vec<_> = said.read().map(Say::text).collect();
    if !sentences.is_empty() {
        view.message = sentences.join(" ");
    }
}

/// Keeps the overlay of verdicts up to date, and puts the cursor on a new hint.
pub(super) fn follow_coach(
    mut view: ResMut<View>,
    mut adviser: ResMut<Adviser>,
    (variant, path): (Res<Variant>, Res<Path>),
    mut last_hint: Local<Option<Position>>,
) {
    if view.toggles.verdicts && adviser.advice.survey.is_none() {
        adviser.ask(Question::Survey, &variant, &path);
    }
    let hint = adviser.advice.hint;
    if std::mem::replace(&mut *last_hint, hint) != hint && hint.is_some() {
        (view.cursor, view.shows_cursor) = (hint, true);
    }
}
