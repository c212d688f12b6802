//! The list of saved games.

use std::time::SystemTime;

use super::prelude::*;
use crate::{
    features::host::{Host, Launch, Unfinished, UnfinishedGame},
    notation::printable,
    rules::Say,
};

#[derive(Component)]
struct SaveList {
    games: Vec<UnfinishedGame>,
    selected: usize,
    /// Whether deleting the selected game is waiting for confirmation.
    is_deleting: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Saves), open)
        .add_systems(Update, listen.in_set(Screen::Saves))
        .add_systems(PostUpdate, draw.in_set(Screen::Saves));
}

fn open(host: Res<Host>, mut screen: ResMut<NextState<Screen>>, mut commands: Commands) {
    let mut games = Vec::new();
    for game in Unfinished::of(&host).games() {
        match game {
            Ok(game) => games.push(game),
            Err(error) => {
                commands.write_message(Say::new(format!("A save was left as it is: {error}.")));
            }
        }
    }
    if games.is_empty() {
        commands.write_message(Say::new("There is no other game to continue."));
        screen.set(Screen::Board);
    }
    commands
        .spawn((SaveList { games, selected: 0, is_deleting: false }, DespawnOnExit(Screen::Saves)));
}

fn listen(
    mut input: ResMut<Input>,
    host: Res<Host>,
    mut list: Single<&mut SaveList>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let SaveList { games, selected, is_deleting } = &mut **list;
    if !input.is_press() || games.is_empty() {
        return;
    }
    input.select(selected, games.len());
    let was_deleting = std::mem::take(is_deleting);
    match input.code() {
        KeyCode::Char('d') | KeyCode::Delete => *is_deleting = true,
        KeyCode::Char('y') if was_deleting => {
            if let Err(error) = games.remove(*selected).delete() {
                commands.write_message(Say::new(format!("Not deleted: {error}.")));
            }

            *selected = (*selected).min(games.len().saturating_sub(1));
            if games.is_empty() {
                screen.set(Screen::Board);
            }
        }
        // Any other key cancels the deletion. It is consumed, so that Esc does not close the list.
        _ if was_deleting => _ = input.take(),
        KeyCode::Enter | KeyCode::Char('c') => {
            commands.insert_resource(Launch::resuming(games[*selected].clone(), &host));
            screen.set(Screen::Board);
        }

        _ => {}
    }
}

fn draw(list: Single<&SaveList>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let buttons = if list.is_deleting {
        vec![Button::key(KeyCode::Char('y'), "yes, delete it for good").main()]
    } else {
        vec![
            Button::key(KeyCode::Enter, "continue").main(),
            Button::key(KeyCode::Char('d'), "delete"),
        ]
    };
    let popup = Popup { title: "Saved games", width: 70, height: list.games.len() as u16, buttons };
    let room = popup.draw(&mut canvas, *theme);
    let first = (list.selected + 1).saturating_sub(room.height.into());
    for (row, (index, game)) in room.rows().zip(list.games.iter().enumerate().skip(first)) {
        let text = format!(
            " {:<34.34} {:>10}  {:<21}",
            printable(&game.kind),
            game.progress,
            date(game.played)
        );
        // One click selects a game, so that it can be deleted too, and another continues it.
        let (style, key) = if index == list.selected {
            (theme.chosen(), KeyCode::Enter)
        } else {
            (Style::new(), KeyCode::Null)
        };
        canvas.clickable_line(row, &Line::styled(text, style), Input::Item(index, key));
    }
}

/// When a game was played: the day in UTC and, since that may not be the player's day, how long ago
/// a recent one was.
fn date(played: SystemTime) -> String {
    let seconds = played.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
    let day = time::UtcDateTime::from_unix_timestamp(seconds as i64)
        .map_or(String::new(), |at| at.date().to_string());
    match played.elapsed().unwrap_or_default().as_secs() / 60 {
        minutes @ ..60 => format!("{day} {minutes}m ago"),
        minutes @ ..2880 => format!("{day} {}h ago", minutes / 60),
        _ => day,
    }
}
