//! The pause, which hides the board until the next key.

use super::{prelude::*, sidebar::Notice};
use crate::{features::saves::Pause, game::GameSystems};

pub(super) fn plugin(app: &mut App) {
    let is_paused = || resource_equals(Pause(true));
    let draw = draw.after(ScreenSystems::DrawPanel).before(Screen::Board);
    app.add_systems(
        Update,
        go_on.run_if(is_paused()).before(ScreenSystems::FirstKeys).in_set(GameSystems::Input),
    )
    .add_systems(PostUpdate, draw.run_if(is_paused()).in_set(GameSystems::Drawing));
}

/// Ends the pause at any key or click, and consumes that input. The quit key is passed on, so the
/// game is saved as paused.
fn go_on(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    mut pause: ResMut<Pause>,
    mut notice: ResMut<Notice>,
) {
    if input.request(&actions) != Some(Request::Quit) && input.take().is_press() {
        pause.0 = false;
        notice.0 = None;
    }
}

fn draw(theme: Res<Theme>, actions: Res<Actions>, mut canvas: ResMut<Canvas>) {
    let screen = canvas.area();
    canvas.fill(screen, Style::new());
    let buttons = Vec::from_iter(Button::offer(&actions, Request::Quit, "quit"));
    let room = Popup { title: "Paused", width: 36, height: 1, buttons }.draw(&mut canvas, *theme);
    canvas.line(room, &Line::raw("The clock stands. Any key goes on."));
}
