//! The rules of the game at hand, and every key.

use bevy_app::{App, PostUpdate, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;
use ratatui::{style::Style, text::Line};

use super::{
    canvas::Canvas,
    input::Input,
    page::{Button, wrapped},
    popup::Popup,
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::terminal::{
    actions::Actions,
    prose::Prose,
    requests::{Request, Screen},
};

const BASICS: &str = "\
Move by a label's digit, by a click, or by arrows (hjkl) and Enter. Choose a visited square to go back to it.
K you  * visited  (3) a move  # hole  S start  E end";

const FILLING: &str = "\
Type a step on any square, or click one of the missing steps. Or choose a square (click, or Enter), and then one of \
its partners (click, or Tab and Enter): from a number that goes on counting, and otherwise it links them. Choose the \
square again, or press Esc, to let go of it.
[9] a clue  9 your entry  9! a conflict  9x a mistake  o a partner
a, a+1 a chain of links  9±2 two links before or after step 9";

#[derive(Resource, Default)]
struct Scroll(usize);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scroll>()
        .add_systems(Update, listen.run_if(resource_equals(Screen::Help)).in_set(ScreenSystems::Listen))
        .add_systems(PostUpdate, draw.run_if(resource_equals(Screen::Help)).in_set(ScreenSystems::DrawPopup));
}

/// An action's key, or a click on its line, closes the help and takes the action.
fn listen(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    mut scroll: ResMut<Scroll>,
    mut screen: ResMut<Screen>,
    mut requests: MessageWriter<Request>,
) {
    let input = input.take();
    match input.plain_key() {
        _ if input == Input::None => {}
        Some(KeyCode::Down) => scroll.0 += 1,
        Some(KeyCode::Up) => scroll.0 = scroll.0.saturating_sub(1),
        Some(KeyCode::PageDown | KeyCode::Char(' ')) => scroll.0 += 10,
        Some(KeyCode::PageUp) => scroll.0 = scroll.0.saturating_sub(10),
        key => {
            (*screen, scroll.0) = (Screen::Board, 0);
            requests.write_batch(input.request(&actions).filter(|_| !matches!(key, Some(KeyCode::Char('q' | '?')))));
        }
    }
}

enum Entry {
    Text(Line<'static>),
    Action(Button),
}

fn draw(
    prose: Prose,
    actions: Res<Actions>,
    theme: Res<Theme>,
    mut scroll: ResMut<Scroll>,
    mut canvas: ResMut<Canvas>,
) {
    let width = Popup::inner_width(&canvas, 79);
    let rules = prose.how_it_moves().into_iter().chain(prose.goal()).collect::<Vec<_>>().join(" ");
    let text = [rules, if prose.clues.is_puzzle() { FILLING } else { BASICS }.into()]
        .into_iter()
        .chain(prose.legend())
        .collect::<Vec<_>>()
        .join("\n");
    let lines =
        wrapped(&text.replace('±', theme.pick("±", "~")), width, Style::new()).into_iter().chain([Line::default()]);
    let mut entries: Vec<_> = lines.map(Entry::Text).collect();
    for row in actions.rows() {
        let input = row.request().map_or(Input::Button(Request::Open(Screen::Prompt)), Input::Button);
        let caption = format!("{:<18} {}", row.usage(), row.help);
        entries.push(Entry::Action(Button::new(&row.key.unwrap_or(':').to_string(), &caption, input)));
    }
    let mut buttons = Vec::new();
    if entries.len() + 4 > canvas.area().height.into() {
        buttons.push(Button::new("PgDn", "more", Input::key(KeyCode::PageDown)));
        buttons.push(Button::new("PgUp", "up", Input::key(KeyCode::PageUp)));
    }
    let room = Popup { title: "How to play", width, height: entries.len() as u16, buttons }.draw(&mut canvas, *theme);
    scroll.0 = scroll.0.min(entries.len().saturating_sub(room.height.into()));
    for (row, entry) in room.rows().zip(&entries[scroll.0..]) {
        match entry {
            Entry::Text(line) => canvas.line(row, line),
            Entry::Action(button) => {
                button.draw(&mut canvas, *theme, row.x, row.y, row.right());
            }
        }
    }
}
