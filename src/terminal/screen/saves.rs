//! The list of saved games, and the first screen's offer of the latest.

use std::time::SystemTime;

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::{style::Style, text::Line};

use super::{canvas::Canvas, input::Input, page::Button, popup::Popup, schedule::ScreenSystems, theme::Theme};
use crate::{
    journey::Stage,
    notation::printable,
    rules::{Rulebook, Say},
    storage::{Home, Shelf, Shelved},
    terminal::{
        Launch,
        requests::{Request, Screen, requested},
    },
};

/// The latest unfinished game, in a few words.
#[derive(Resource)]
pub(super) struct Offer(pub String);

#[derive(Resource)]
struct SaveList {
    games: Vec<Shelved>,
    selected: usize,
    /// Whether the selected game has been asked once to be deleted.
    is_deleting: bool,
}

pub(super) fn plugin(app: &mut App) {
    let opening = (offer_latest.run_if(run_once), open.run_if(requested(Request::Open(Screen::Saves))));
    app.add_systems(Update, opening.in_set(ScreenSystems::Open))
        .add_systems(Update, listen.run_if(resource_equals(Screen::Saves)).in_set(ScreenSystems::Listen))
        .add_systems(PostUpdate, draw.run_if(resource_equals(Screen::Saves)).in_set(ScreenSystems::DrawPopup));
}

fn offer_latest(home: Res<Home>, rulebook: Res<Rulebook>, mut commands: Commands) {
    if let (Some(latest), _) = Shelf::of(&home, &rulebook).latest() {
        let variant = latest.game.variant();
        let name = match Stage::of(variant) {
            Some(stage) => format!("level {}", stage.number),
            None if variant.day().is_some() => "the daily".into(),
            None => variant.setup.size.to_string(),
        };
        commands.insert_resource(Offer(format!("{name}, {}", latest.progress)));
    }
}

fn open(home: Res<Home>, rulebook: Res<Rulebook>, mut screen: ResMut<Screen>, mut commands: Commands) {
    let mut games = Vec::new();
    for game in Shelf::of(&home, &rulebook).games() {
        match game {
            Ok(game) => games.push(game),
            Err(error) => {
                commands.write_message(Say::new(format!("A save was left as it is: {error}.")));
            }
        }
    }
    if games.is_empty() {
        commands.write_message(Say::new("There is no other game to continue."));
        *screen = Screen::Board;
    }
    commands.insert_resource(SaveList { games, selected: 0, is_deleting: false });
}

fn listen(mut input: ResMut<Input>, list: ResMut<SaveList>, mut screen: ResMut<Screen>, mut commands: Commands) {
    let SaveList { games, selected, is_deleting } = list.into_inner();
    let Some(key) = input.take().in_list(selected, games.len()) else { return };
    let was_deleting = std::mem::take(is_deleting);
    match key {
        KeyCode::Char('d') | KeyCode::Delete => *is_deleting = true,
        KeyCode::Char('y') if was_deleting => {
            if let Err(error) = games.remove(*selected).delete() {
                commands.write_message(Say::new(format!("Not deleted: {error}.")));
            }
            commands.remove_resource::<Offer>();
            *selected = (*selected).min(games.len().saturating_sub(1));
            if games.is_empty() {
                *screen = Screen::Board;
            }
        }
        _ if was_deleting => {}
        KeyCode::Enter | KeyCode::Char('c') => {
            commands.insert_resource(Launch::resuming(games[*selected].clone()));
            *screen = Screen::Board;
        }
        KeyCode::Esc => *screen = Screen::Board,
        _ => {}
    }
}

fn draw(list: Res<SaveList>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let button = |key, caption, code| Button::new(key, caption, Input::key(code));
    let buttons = if list.is_deleting {
        vec![button("y", "yes, delete it for good", KeyCode::Char('y')).main()]
    } else {
        vec![button("Enter", "continue", KeyCode::Enter).main(), button("d", "delete", KeyCode::Char('d'))]
    };
    let popup = Popup { title: "Saved games", width: 70, height: list.games.len() as u16, buttons };
    let room = popup.draw(&mut canvas, *theme);
    let first = (list.selected + 1).saturating_sub(room.height.into());
    for (row, (index, game)) in room.rows().zip(list.games.iter().enumerate().skip(first)) {
        let is_selected = index == list.selected;
        let text = format!(" {:<34.34} {:>10}  {:<21}", printable(&game.kind), game.progress, date(game.played));
        canvas.line(row, &Line::styled(text, if is_selected { theme.chosen() } else { Style::new() }));
        // One click selects a game, so that it can be deleted too, and another continues it.
        canvas.on_click(row, Input::Item(index, if is_selected { KeyCode::Enter } else { KeyCode::Null }));
    }
}

/// The day in UTC and, since that may not be the player's day, how long ago a recent one was.
fn date(played: SystemTime) -> String {
    let seconds = played.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let day = time::UtcDateTime::from_unix_timestamp(seconds as i64).map_or(String::new(), |at| at.date().to_string());
    match played.elapsed().unwrap_or_default().as_secs() / 60 {
        minutes @ ..60 => format!("{day} {minutes}m ago"),
        minutes @ ..2880 => format!("{day} {}h ago", minutes / 60),
        _ => day,
    }
}
