//! The keys and clicks of the screen on which the game is played.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{input::Input, notice::Notice, pointer::Pointer, schedule::ScreenSystems};
use crate::{
    board::{Grid, Position, Tile},
    coach::{Blamed, Cited},
    game::{Intent, Outcome},
    rules::Path,
    terminal::{
        actions::Actions,
        requests::{Request, Screen},
    },
};

pub(super) fn plugin(app: &mut App) {
    let has_keys = || resource_equals(Screen::Board);
    let leave_the_past = leave_the_past.run_if(has_keys().and_then(any_with_component::<Blamed>));
    app.add_systems(Update, leave_the_past.in_set(ScreenSystems::Intercept))
        .add_systems(Update, (take_action, point, move_piece).chain().run_if(has_keys()).in_set(ScreenSystems::Listen));
}

/// While the coach shows an earlier position, the first key brings the present back. It makes no
/// move, since the player could not see the labels.
fn leave_the_past(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    mut notice: ResMut<Notice>,
    squares: Query<Entity, With<Tile>>,
    mut commands: Commands,
) {
    if *input == Input::None {
        return;
    }
    for square in &squares {
        commands.entity(square).remove::<(Blamed, Cited)>();
    }
    notice.0 = None;
    if input.request(&actions).is_none() {
        input.take();
    }
}

fn take_action(mut input: ResMut<Input>, actions: Res<Actions>, mut requests: MessageWriter<Request>) {
    let request = match input.plain_key() {
        Some(KeyCode::Backspace) => Some(Request::Play(Intent::Undo)),
        Some(KeyCode::F(1)) => Some(Request::Open(Screen::Help)),
        _ => input.request(&actions),
    };
    if let Some(request) = request {
        requests.write(request);
        input.take();
    }
}

/// The steps that going back to `square` would keep, if the piece has been there and left.
pub(super) fn steps_up_to(square: Position, path: &Path) -> Option<usize> {
    path.iter()
        .position(|visited| visited.position == square)
        .map(|index| index + 1)
        .filter(|&steps| steps < path.len())
}

fn point(mut input: ResMut<Input>, grid: Res<Grid>, path: Res<Path>, mut pointer: ResMut<Pointer>) {
    let nudged = |rows, cols| pointer.square.offset(rows, cols).filter(|&square| grid.size().contains(square));
    let square = match (&*input, input.plain_key()) {
        (_, Some(KeyCode::Up)) => nudged(-1, 0),
        (_, Some(KeyCode::Down)) => nudged(1, 0),
        (_, Some(KeyCode::Left)) => nudged(0, -1),
        (_, Some(KeyCode::Right)) => nudged(0, 1),
        // A first click on a visited square only offers to go back to it.
        (&Input::Square(square), _) if steps_up_to(square, &path).is_some() && pointer.square != square => Some(square),
        (_, Some(KeyCode::Esc)) if let Some(here) = path.last() => {
            *pointer = Pointer { square: here.position, is_shown: false };
            return;
        }
        _ => return,
    };
    *pointer = Pointer { square: square.unwrap_or(pointer.square), is_shown: true };
    input.take();
}

fn move_piece(
    mut input: ResMut<Input>,
    pointer: Res<Pointer>,
    path: Res<Path>,
    outcome: Res<Outcome>,
    mut requests: MessageWriter<Request>,
) {
    let input = input.take();
    let choose =
        |square| steps_up_to(square, &path).map_or(Intent::Move(square), |steps| Intent::Keep(steps, Vec::new()));
    let intent = match (&input, input.plain_key()) {
        (&Input::Square(square), _) => choose(square),
        // The hidden pointer rests on the piece, and a refusal would push a level's lesson off the screen.
        (_, Some(KeyCode::Enter | KeyCode::Char(' '))) if !pointer.is_shown => return,
        (_, Some(KeyCode::Enter | KeyCode::Char(' '))) => choose(pointer.square),
        // One digit too many must not push the result off the screen.
        _ if outcome.is_win() => return,
        (_, Some(KeyCode::Char(digit))) if let Some(label) = digit.to_digit(10) => Intent::Label(label),
        _ => return,
    };
    requests.write(Request::Play(intent));
}
