//! Says first that a board has no tour, and offers the longest path as its goal instead.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::style::Style;

use super::{
    canvas::Canvas,
    input::Input,
    notice::Notice,
    page::{Button, wrapped},
    popup::Popup,
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::{
    coach::Unwinnable,
    game::History,
    rules::{Variant, Vocabulary},
    terminal::{Launch, requests::Screen},
};

pub(super) fn plugin(app: &mut App) {
    let is_open = || resource_equals(Screen::NoTour);
    app.add_systems(Update, open.run_if(resource_added::<Unwinnable>).in_set(ScreenSystems::Follow))
        .add_systems(Update, listen.run_if(is_open()).in_set(ScreenSystems::Listen))
        .add_systems(PostUpdate, draw.run_if(is_open()).in_set(ScreenSystems::DrawPopup));
}

/// A proof that comes after the first move does not interrupt the game.
fn open(history: Res<History>, mut screen: ResMut<Screen>, mut commands: Commands) {
    if history.edits.is_empty() && *screen == Screen::Board {
        *screen = Screen::NoTour;
    } else {
        commands.insert_resource(Notice(Some(
            "This board has no tour. The menu offers the longest path as a goal.".into(),
        )));
    }
}

fn listen(mut input: ResMut<Input>, variant: Res<Variant>, mut screen: ResMut<Screen>, mut commands: Commands) {
    match input.take().plain_key() {
        Some(KeyCode::Enter) => commands.insert_resource(Launch::new(&variant.for_the_longest_path())),
        Some(KeyCode::Esc | KeyCode::Char('q')) => {}
        _ => return,
    }
    *screen = Screen::Board;
}

fn draw(unwinnable: Res<Unwinnable>, vocabulary: Res<Vocabulary>, theme: Res<Theme>, mut canvas: ResMut<Canvas>) {
    let reason = unwinnable.0.words(&|square| vocabulary.square(square));
    let text = format!("This game cannot be won: {reason}.\n\nHow long a path can you make instead?");
    let width = Popup::inner_width(&canvas, 50);
    let lines = wrapped(&text, width, Style::new());
    let buttons = vec![Button::new("Enter", "play for the longest path", Input::key(KeyCode::Enter)).main()];
    let room = Popup { title: "No tour", width, height: lines.len() as u16, buttons }.draw(&mut canvas, *theme);
    for (row, line) in room.rows().zip(&lines) {
        canvas.line(row, line);
    }
}
