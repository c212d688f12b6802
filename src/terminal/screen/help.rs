//! The rules of the game at hand, and every key.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{canvas::Canvas, input::Input, page::popup, schedule::ScreenSystems, theme::Theme};
use crate::terminal::{actions::Actions, prose::Prose, requests::Screen};

#[derive(Resource, Default)]
struct Scroll(u16);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scroll>()
        .add_systems(Update, listen.run_if(resource_equals(Screen::Help)).in_set(ScreenSystems::Listen))
        .add_systems(Update, draw.run_if(resource_equals(Screen::Help)).in_set(ScreenSystems::DrawPopup));
}

fn listen(mut input: ResMut<Input>, mut scroll: ResMut<Scroll>, mut screen: ResMut<Screen>) {
    match input.take().plain_key() {
        Some(KeyCode::Down) => scroll.0 += 1,
        Some(KeyCode::Up) => scroll.0 = scroll.0.saturating_sub(1),
        Some(_) => (*screen, scroll.0) = (Screen::Board, 0),
        None => {}
    }
}

fn draw(
    prose: Prose,
    actions: Res<Actions>,
    theme: Res<Theme>,
    mut scroll: ResMut<Scroll>,
    mut canvas: ResMut<Canvas>,
) {
    let mut lines: Vec<String> = prose.how_it_moves().into_iter().chain(prose.goal()).chain(prose.legend()).collect();
    lines.push("Move by a label's digit, by a click, or by arrows (hjkl) and Enter.".into());
    lines.push("K you   * visited   -*- your last square   # hole   [9] reach on step 9".into());
    lines.push("S where you started   E where to end\n".into());
    lines.extend(
        actions.rows().iter().map(|row| format!("{} {:<10} {}", row.key.unwrap_or(':'), row.usage(), row.help)),
    );
    scroll.0 = scroll.0.min(popup(&mut canvas, *theme, "How to play", &lines, scroll.0, None));
}
