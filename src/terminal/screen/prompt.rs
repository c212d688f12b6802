//! The line at the bottom, on which a square or a word is typed.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::{Event, KeyCode};
use ratatui::{
    layout::Rect,
    widgets::{Clear, Paragraph, Widget},
};
use tui_input::{InputRequest, backend::crossterm::EventHandler};

use super::{canvas::Canvas, input::Input, schedule::ScreenSystems};
use crate::{
    notation::{decode, printable},
    terminal::{
        requests::{FrontEndSystems, Screen},
        typing::Typing,
    },
};

#[derive(Resource, Default)]
pub(super) struct Prompt {
    line: tui_input::Input,
}

pub(super) fn plugin(app: &mut App) {
    let intercept = intercept.run_if(resource_equals(Screen::Board));
    app.init_resource::<Prompt>()
        .add_systems(Update, intercept.in_set(FrontEndSystems::Listen).before(ScreenSystems::Listen))
        .add_systems(Update, listen.run_if(resource_equals(Screen::Prompt)).in_set(ScreenSystems::Listen))
        .add_systems(Update, draw.run_if(resource_equals(Screen::Prompt)).in_set(ScreenSystems::DrawPopup));
}

/// On the board, a paste counts as typed and entered. A digit before the placement begins a square.
fn intercept(mut input: ResMut<Input>, mut screen: ResMut<Screen>, mut typing: Typing) {
    if let Input::Paste(text) = &*input {
        typing.submit(&one_line(text));
        input.take();
    } else if typing.path.is_empty() && matches!(input.plain_key(), Some(KeyCode::Char('0'..='9'))) {
        *screen = Screen::Prompt;
    }
}

fn one_line(text: &str) -> String {
    decode(text.as_bytes()).unwrap_or_default().replace(['\n', '\t'], " ")
}

fn listen(mut input: ResMut<Input>, mut prompt: ResMut<Prompt>, mut screen: ResMut<Screen>, mut typing: Typing) {
    match input.take() {
        Input::Key(key) => match key.code {
            KeyCode::Enter => {
                typing.submit(&prompt.line.value_and_reset());
                *screen = Screen::Board;
            }
            KeyCode::Esc => {
                prompt.line.reset();
                *screen = Screen::Board;
            }
            KeyCode::Backspace if prompt.line.value().is_empty() => *screen = Screen::Board,
            _ => _ = prompt.line.handle_event(&Event::Key(key)),
        },
        Input::Paste(text) => {
            for character in printable(&one_line(&text)).chars() {
                prompt.line.handle(InputRequest::InsertChar(character));
            }
        }
        _ => {}
    }
}

fn draw(prompt: Res<Prompt>, mut canvas: ResMut<Canvas>) {
    let Some(row) = canvas.area().rows().next_back() else { return };
    let field = Rect { x: 1, width: row.width.saturating_sub(1), ..row };
    let scroll = prompt.line.visual_scroll(field.width.saturating_sub(1).into());
    Clear.render(row, &mut canvas.buffer);
    Paragraph::new(":").render(row, &mut canvas.buffer);
    Paragraph::new(prompt.line.value()).scroll((0, scroll as u16)).render(field, &mut canvas.buffer);
    canvas.caret = Some((field.x + prompt.line.visual_cursor().saturating_sub(scroll) as u16, row.y).into());
}
