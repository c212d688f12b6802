//! The screen on which the game is played: the board, and the panel beside it.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use crossterm::event::KeyCode;

use super::{
    board_view::{BoardView, Face},
    canvas::Canvas,
    input::Input,
    notice::Notice,
    page::{self, Sidebar},
    preferences::Preferences,
    saves::Offer,
    schedule::ScreenSystems,
    theme::Theme,
};
use crate::{
    board::{Grid, Position},
    coach::{Hinted, Thinking},
    game::{Intent, Moved, Outcome},
    terminal::{
        actions::Actions,
        prose::Prose,
        requests::{Request, Screen},
    },
};

/// The square that the arrows move and Enter chooses.
#[derive(Resource)]
pub(super) struct Pointer {
    pub square: Position,
    /// Once the piece is placed it hides until it is moved.
    pub is_shown: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pointer { square: Position::new(0, 0), is_shown: false })
        .init_resource::<BoardView>()
        .add_systems(Update, listen.run_if(resource_equals(Screen::Board)).in_set(ScreenSystems::Listen))
        .add_systems(Update, (follow_piece, follow_hint).chain().in_set(ScreenSystems::Follow))
        .add_systems(Update, (draw_board, draw_panel).chain().in_set(ScreenSystems::DrawPage));
}

fn listen(
    mut input: ResMut<Input>,
    mut pointer: ResMut<Pointer>,
    (actions, grid): (Res<Actions>, Res<Grid>),
    mut requests: MessageWriter<Request>,
) {
    let input = input.take();
    let mut nudge = |rows, cols| {
        let moved = pointer.square.offset(rows, cols).filter(|&square| grid.size().contains(square));
        *pointer = Pointer { square: moved.unwrap_or(pointer.square), is_shown: true };
        None
    };
    let request = match (&input, input.plain_key()) {
        (Input::Button(request), _) => Some(request.clone()),
        (Input::Square(square), _) => Some(Request::Play(Intent::Move(*square))),
        (Input::Key(key), Some(_)) if let Some(request) = key.code.as_char().and_then(|key| actions.by_key(key)) => {
            Some(request)
        }
        (_, Some(KeyCode::Up)) => nudge(-1, 0),
        (_, Some(KeyCode::Down)) => nudge(1, 0),
        (_, Some(KeyCode::Left)) => nudge(0, -1),
        (_, Some(KeyCode::Right)) => nudge(0, 1),
        (_, Some(KeyCode::Enter | KeyCode::Char(' '))) => Some(Request::Play(Intent::Move(pointer.square))),
        (_, Some(KeyCode::Backspace)) => Some(Request::Play(Intent::Undo)),
        (_, Some(KeyCode::F(1))) => Some(Request::Open(Screen::Help)),
        (_, Some(KeyCode::Char(digit))) => digit.to_digit(10).map(|label| Request::Play(Intent::Label(label))),
        _ => None,
    };
    requests.write_batch(request);
}

fn follow_piece(mut moved: MessageReader<Moved>, mut pointer: ResMut<Pointer>) {
    if let Some(moved) = moved.read().last() {
        *pointer = Pointer { square: moved.to.unwrap_or(pointer.square), is_shown: false };
    }
}

fn follow_hint(hinted: Single<&Position, Added<Hinted>>, mut pointer: ResMut<Pointer>) {
    *pointer = Pointer { square: **hinted, is_shown: true };
}

fn draw_board(
    (mut view, mut canvas): (ResMut<BoardView>, ResMut<Canvas>),
    (grid, faces, pointer): (Res<Grid>, Query<&Face>, Res<Pointer>),
    (theme, preferences): (Res<Theme>, Res<Preferences>),
) {
    let narrowest = faces.iter().map(|face| face.text.len() as u16).max().unwrap_or(0).max(3);
    *view = view.fit(grid.size(), page::split(canvas.area())[0], narrowest, pointer.square);
    let face = |square| grid.entity(square).and_then(|entity| faces.get(entity).ok()).cloned().unwrap_or_default();
    view.draw(&mut canvas, *theme, preferences.chess_names, face);
}

fn draw_panel(
    (view, mut canvas): (Res<BoardView>, ResMut<Canvas>),
    (prose, notice, offer, actions): (Prose, Res<Notice>, Option<Res<Offer>>, Res<Actions>),
    (theme, preferences, thinking): (Res<Theme>, Res<Preferences>, Query<&Thinking>),
) {
    const BAR: usize = 12;
    let (steps, squares) = (prose.path.len(), prose.clues.steps());
    let [done, left] = theme.pick(["█", "░"], ["#", "."]);
    let bar = done.repeat(BAR * steps / squares) + &left.repeat(BAR - BAR * steps / squares);
    let mut status = vec![format!("{steps} of {squares} squares {bar}")];
    status.extend(prose.panel.lines().chain(prose.next_clue()).chain(prose.goal()).chain(prose.legend()));
    for (applies, line) in [
        (preferences.overlays.outlooks, "+ still wins   x loses"),
        (preferences.overlays.exits, "1:3 means move 1 has 3 exits"),
        (!thinking.is_empty(), "The coach is thinking..."),
        (view.is_scrolled(), "The arrows scroll the board."),
    ] {
        if applies {
            status.push(line.into());
        }
    }
    let keys = actions.buttons(&prose.outcome).filter_map(|row| Some((row.key?.to_string(), &*row.word))).collect();
    let (title, room) = (format!("Knight's tour, {}", prose.vocabulary.size), page::split(canvas.area())[1]);
    Sidebar { title, status, message: &message(&prose, &notice, offer.as_deref()), keys }.draw(
        &mut canvas,
        room,
        &view,
    );
}

fn message(prose: &Prose, notice: &Notice, offer: Option<&Offer>) -> String {
    let is_new = prose.history.edits.is_empty();
    let usual = match *prose.outcome {
        Outcome::Placing => format!("Choose a square for the {}: click, or arrows and Enter.", prose.vocabulary.piece),
        Outcome::Playing if is_new || prose.path.len() == 1 => "Press a move's number, or click it.".into(),
        _ => prose.ending().unwrap_or_default(),
    };
    match (&notice.0, offer) {
        (Some(notice), _) if prose.outcome.is_win() => format!("{usual} {notice}"),
        (Some(notice), _) => notice.clone(),
        (_, Some(Offer(game))) if is_new => format!("Welcome! {usual}\n\nOr press c to continue: {game}."),
        _ if is_new => format!("Welcome! {usual}"),
        _ => usual,
    }
}
