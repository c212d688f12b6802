//! The keys and clicks that every game has on its board, and the pointer that they move.

use bevy_app::PostStartup;
use bevy_ecs::system::SystemParam;

use super::{landings::OnTheWay, prelude::*, prompt, sidebar::Notice};
use crate::{
    features::{
        coach::{Blamed, Cited, Hinted, Question},
        puzzles::filling::Filling,
        saves::Strides,
        status::Status,
    },
    game::{
        Down, Grid, History, Intent, IsSquare, Left, MoveLabel, Moved, Occupancy, Outcome, Path,
        Position, Right, Up,
    },
    rules::{Say, Vocabulary},
};

/// The square that the arrows move and Enter chooses.
#[derive(Resource)]
pub(super) struct Pointer {
    pub square: Position,
    /// Whether the pointer is drawn. It hides after each move, until the player moves it.
    pub is_shown: bool,
}

impl Pointer {
    /// Moves on to the next of `squares`, or back to the one before, as Tab does.
    pub fn go_round(&mut self, mut squares: Vec<Position>, is_forward: bool) {
        if !is_forward {
            squares.reverse();
        }
        let next = squares.iter().skip_while(|&&square| square != self.square).nth(1);
        if let Some(&square) = next.or(squares.first()) {
            *self = Self { square, is_shown: true };
        }
    }
}

/// Present from the first press of the key that shows a solution until any other press. The second
/// press is needed so that a stray key does not spoil the game.
#[derive(Resource)]
struct SolutionOffered;

/// Present in a game that was started from the editor to try a draft.
#[derive(Resource)]
pub(super) struct Trial;

/// The system that puts the pointer where the piece has gone, which a mode may turn off.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FollowPiece;

/// Adds the board's controls. The input is offered to each system in turn, until one takes it.
pub(super) fn plugin(app: &mut App) {
    let first = (
        withdraw_offer,
        join_drag,
        leave_the_past.run_if(any_with_component::<Blamed>),
        prompt::paste_on_board,
    );
    let last = (escape, play_sequel, keep_win, take_action, point, choose_move);
    let keys = (
        first.chain().before(ScreenSystems::ModeKeys),
        last.chain().after(ScreenSystems::ModeKeys),
    );
    let follow = (follow_piece.in_set(FollowPiece), follow_hint);
    app.insert_resource(Pointer { square: Position::new(0, 0), is_shown: true })
        .add_systems(PostStartup, point_at_first_square)
        .add_systems(Update, keys.in_set(Screen::Board))
        .add_systems(PostUpdate, follow.chain().in_set(ScreenSystems::Follow));
}

fn point_at_first_square(
    squares: Query<(&Position, &Occupancy), With<IsSquare>>,
    mut pointer: ResMut<Pointer>,
) {
    let playable = squares.iter().filter(|(_, own)| **own != Occupancy::Hole);
    pointer.square = playable.map(|(&square, _)| square).min().unwrap_or(pointer.square);
}

/// Groups the edits of a drag, so that one undo takes them all back. It sees each frame's edits in
/// the next frame.
fn join_drag(
    input: Res<Input>,
    history: Res<History>,
    mut pressed_at: Local<Option<usize>>,
    mut strides: ResMut<Strides>,
) {
    if let Some(start) = &mut *pressed_at {
        // The group's start moves back if the drag has undone earlier moves.
        *start = history.applied.min(*start);
        strides.join(*start..history.applied);
    }
    if input.is_press() {
        *pressed_at = matches!(*input, Input::Square(_)).then_some(history.applied);
    }
}

/// Returns to the current position at the first key, while the coach shows an earlier one. That key
/// can take an action but cannot make a move, since the player could not see the labels.
fn leave_the_past(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    mut notice: ResMut<Notice>,
    squares: Query<Entity, With<IsSquare>>,
    mut commands: Commands,
) {
    if !input.is_press() {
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

/// Handles Esc, which hides the pointer if it is shown in a tour. Otherwise it opens the title, or
/// returns from a trial to the editor.
fn escape(
    mut input: ResMut<Input>,
    path: Res<Path>,
    filling: Option<Res<Filling>>,
    trial: Option<Res<Trial>>,
    mut pointer: ResMut<Pointer>,
    mut commands: Commands,
) {
    if input.code() != KeyCode::Esc {
        return;
    }
    let is_alone = input.take() == Input::key(KeyCode::Esc);
    match path.last().filter(|_| pointer.is_shown && filling.is_none()) {
        Some(here) => *pointer = Pointer { square: here.position, is_shown: false },
        None if !is_alone => {}
        None if trial.is_some() => commands.trigger(Request::Quit),
        None => commands.trigger(Request::Open(Screen::Title)),
    }
}

fn play_sequel(
    mut input: ResMut<Input>,
    status: Res<Status>,
    pointer: Res<Pointer>,
    path: Res<Path>,
    mut commands: Commands,
) {
    if let Some(next) = &status.sequel
        && input.code() == KeyCode::Enter
        && (status.is_own_win || steps_up_to(pointer.square, &path).is_none())
    {
        commands.trigger(next.clone());
        input.take();
    }
}

/// Discards stray clicks, arrows and questions after a win, so that the result stays on the screen.
fn keep_win(mut input: ResMut<Input>, status: Res<Status>, actions: Res<Actions>) {
    let is_stray = match input.request(&actions) {
        Some(request) => matches!(request, Request::Ask(_) | Request::Use(_)),
        None => input.code() != KeyCode::F(1),
    };
    if status.is_own_win && is_stray {
        input.take();
    }
}

fn withdraw_offer(input: Res<Input>, actions: Res<Actions>, mut commands: Commands) {
    if input.is_press() && input.request(&actions) != Some(Request::Ask(Question::Solve)) {
        commands.remove_resource::<SolutionOffered>();
    }
}

fn take_action(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    offered: Option<Res<SolutionOffered>>,
    mut commands: Commands,
) {
    let request = match input.code() {
        KeyCode::Backspace => Some(Request::Play(Intent::Undo)),
        KeyCode::F(1) => Some(Request::Open(Screen::Help)),
        _ => input.request(&actions),
    };
    if request == Some(Request::Ask(Question::Solve)) && offered.is_none() {
        commands.insert_resource(SolutionOffered);
        commands.write_message(Say::new(
            "Show a solution? That counts as help. Press that key again if so.",
        ));
        input.take();
    } else if let Some(request) = request {
        commands.remove_resource::<SolutionOffered>();
        commands.trigger(request);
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
    let square = match (&*input, input.code()) {
        _ if let Some((rows, cols)) = input.arrow() => {
            pointer.square.offset(rows, cols).filter(|&square| grid.size().contains(square))
        }
        // A first click on a visited square only offers to go back to it.
        (&Input::Square(square), _)
            if steps_up_to(square, &path).is_some() && pointer.square != square =>
        {
            Some(square)
        }

        _ => return,
    };
    *pointer = Pointer { square: square.unwrap_or(pointer.square), is_shown: true };
    input.take();
}

fn choose_move(
    mut input: ResMut<Input>,
    pointer: Res<Pointer>,
    path: Res<Path>,
    outcome: Res<Outcome>,
    grid: Res<Grid>,
    vocabulary: Res<Vocabulary>,
    ways: Query<(&OnTheWay, &MoveLabel)>,
    mut prompt: ResMut<prompt::Prompt>,
    mut intents: MessageWriter<Intent>,
    mut commands: Commands,
) {
    let input = input.take();
    let choose = |square| {
        let way = grid.entity(square).and_then(|square| ways.get(square).ok());
        let first = way.filter(|(_, label)| label.0.is_none()).map_or(square, |(way, _)| way.first);
        steps_up_to(square, &path)
            .map_or(Intent::Move(first), |steps| Intent::Keep(steps, Vec::new()))
    };
    let intent = match (&input, input.code()) {
        (&Input::Square(square), _) => choose(square),
        // Enter does nothing while the pointer is hidden on the piece, because the refusal would
        // replace a level's lesson in the panel.
        (_, KeyCode::Enter | KeyCode::Char(' ')) if !pointer.is_shown => return,
        (_, KeyCode::Enter | KeyCode::Char(' ')) => choose(pointer.square),
        // Other keys are ignored after a win, so that a refusal does not replace the result.
        _ if outcome.is_win() => return,
        _ if let Some(label) = input.digit().filter(|_| vocabulary.has_labels) => {
            Intent::Label(label)
        }
        // A column's letter that has no action opens the prompt, to begin a square's name.
        (_, KeyCode::Char(letter @ 'a'..='z'))
            if grid.size().parse_square(&format!("{letter}1")).is_ok() =>
        {
            prompt.line = letter.to_string().into();
            prompt.is_naming = true;
            return commands.trigger(Request::Open(Screen::Prompt));
        }
        _ if let Some(words) = input.complaint() => {
            commands.write_message(Say::new(words));
            return;
        }
        _ => return,
    };
    intents.write(intent);
}

fn follow_piece(mut moved: MessageReader<Moved>, mut pointer: ResMut<Pointer>) {
    if let Some(moved) = moved.read().last() {
        *pointer =
            Pointer { square: moved.to.unwrap_or(pointer.square), is_shown: moved.to.is_none() };
    }
}

fn follow_hint(hinted: Single<&Position, Added<Hinted>>, mut pointer: ResMut<Pointer>) {
    *pointer = Pointer { square: **hinted, is_shown: true };
}

/// Finds the square that an arrow points to. It follows the links, so an arrow crosses a joined
/// edge too.
#[derive(SystemParam)]
pub(super) struct Neighbours<'w, 's> {
    grid: Res<'w, Grid>,
    links: Query<'w, 's, AnyOf<Links>>,
    positions: Query<'w, 's, &'static Position>,
}

type Links = (&'static Up, &'static Down, &'static Left, &'static Right);

impl Neighbours<'_, '_> {
    pub fn towards(&self, from: Position, arrow: &Input) -> Option<Position> {
        let (up, down, left, right) = self.links.get(self.grid.entity(from)?).ok()?;
        let neighbour = match arrow.arrow()? {
            (-1, _) => up?.0,
            (1, _) => down?.0,
            (_, -1) => left?.0,
            _ => right?.0,
        };
        self.positions.get(neighbour).ok().copied()
    }
}
