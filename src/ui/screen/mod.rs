//! The full-screen game. Each screen is a plugin; [`games`] runs their `App`, and [`runner`] joins
//! that to a terminal.

mod basics;
mod blindfold;
mod board;
mod canvas;
mod choices;
mod clipboard;
mod drilling;
mod editor;
mod export;
mod faces;
mod filling;
pub(super) mod game;
mod games;
mod help;
mod input;
mod inspector;
mod landings;
mod map;
mod menu;
mod moving;
mod panel;
mod pause;
mod playing;
mod popups;
mod preferences;
mod prelude;
mod prompt;
mod runner;
mod saves;
mod schedule;
mod sidebar;
mod square_names;
mod theme;
mod title;
mod trouble;
mod tty;
mod watch;
mod widgets;

#[cfg(test)]
mod tests;

use std::{io, time::Duration};

use bevy_app::AppExit;
use ratatui::layout::Size;

use crate::{
    features::{
        editor::Document,
        host::{Audience, Host, Launch},
        saves::SavedGame,
    },
    rules::{Say, Variant},
    solver::Solver,
};
use game::start_game;
use games::Games;
use input::Input;
use runner::Runner;
pub(crate) use theme::Theme;

/// Plays `first`, and any games that follow it from the menus. Returns the exit, and the text to
/// print once the terminal is restored.
pub(crate) fn play(
    first: &Launch,
    has_title: bool,
    host: &Host,
    theme: Theme,
) -> io::Result<(AppExit, String)> {
    let mut runner = Runner::open()?;
    host.tidy();
    let mut game = start_game(first, host, Audience::Screen).map_err(io::Error::other)?;
    if has_title {
        title::begin_on_title(&mut game);
    }
    let mut games = Games::new(game, host, theme, Some(runner.waker()));
    let exit = runner.run(&mut games)?;
    Ok((exit, games.last_word()))
}

/// The screen of `game` as text, with `said` in its panel. It reads and writes no file.
pub(crate) fn text_of_screen(
    game: SavedGame,
    host: &Host,
    said: &[String],
    size: Size,
) -> Result<String, String> {
    let mut app = start_game(&Launch::unchecked(game), host, Audience::Nobody)?;
    app.world_mut().write_message_batch(said.iter().map(Say::new));
    let mut games = Games::new(app, host, Theme::PLAIN, None);
    // The second frame comes after any animation.
    for now in [Duration::ZERO, Duration::from_secs(600)] {
        games.frame(Input::None, size, now);
    }
    Ok(games.canvas().text())
}

/// Runs the editor on `document`. Returns the exit, and the text to print once the terminal is
/// restored.
pub(crate) fn edit(document: Document, host: &Host, theme: Theme) -> io::Result<(AppExit, String)> {
    let mut runner = Runner::open()?;
    let editor = editor::start(document, host).map_err(io::Error::other)?;
    let mut games = Games::new(editor, host, theme, Some(runner.waker()));
    let exit = runner.run(&mut games)?;
    Ok((exit, games.last_word()))
}

/// Shows the walk until the user leaves, and gives the exit that they chose.
pub(crate) fn watch(
    solver: Solver,
    variant: &Variant,
    host: &Host,
    theme: Theme,
) -> io::Result<AppExit> {
    let mut runner = Runner::open()?;
    let watch = watch::start(solver, variant).map_err(io::Error::other)?;
    runner.run(&mut Games::new(watch, host, theme, Some(runner.waker())))
}
