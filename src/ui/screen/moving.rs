//! The controls of a game in which the piece is moved, one step after another.

use super::{
    help::Basics,
    playing::{Neighbours, Pointer},
    preferences::Preferences,
    prelude::*,
    prompt::Prompt,
    trouble,
};
use crate::{
    features::coach::{Aids, Exits, Overlays},
    game::{GameSystems, Intent, MoveLabel, Outcome, Path, Piece, Position},
    notation::Target,
    rules::{Score, Sight, Vocabulary},
};

pub(super) fn plugin(app: &mut App) {
    let is_unwon = |outcome: Res<Outcome>| !outcome.is_win();
    app.insert_resource(Basics(basics));
    trouble::plugin(app);
    app.add_systems(
        Update,
        (begin_typing, steer, point_at_next_move.run_if(resource_equals(Sight::Lit)))
            .chain()
            .run_if(is_unwon)
            .in_set(ScreenSystems::ModeKeys),
    )
    .add_systems(Update, choose_overlays.in_set(GameSystems::Labelling))
    .add_systems(PostUpdate, add_details.run_if(is_unwon).in_set(ScreenSystems::ModePanel));
}

fn basics(world: &World) -> String {
    let mut words = String::from(if world.resource::<Piece>().is_steered() {
        "Move with the arrows (hjkl), or drag. Going back along your line takes a move back."
    } else if world.resource::<Vocabulary>().has_labels {
        "Press a move's digit, click it, or type its square."
    } else if *world.resource::<Sight>() == Sight::Lit {
        "Click a move, type its square, or use Tab and Enter."
    } else {
        "Type a square's name, such as f3, or click it."
    });
    words += " Choose a visited square to go back to it.";
    let texts = world.iter_entities().filter_map(|square| Some(&*square.get::<Face>()?.text));
    let texts = Vec::from_iter(texts);
    let signs = [
        ("#", "a hole"),
        ("S", "your start"),
        ("E", "the end"),
        ("!", "a square with one way in left"),
        ("x", "a square that is cut off"),
    ];
    // A sign may follow a move's label, as in `2!`.
    let is_shown =
        |sign| texts.iter().any(|text| text.trim_start_matches(char::is_numeric) == sign);
    for (sign, meaning) in signs.into_iter().filter(|&(sign, _)| is_shown(sign)) {
        words += &format!(" {sign} is {meaning}.");
    }
    words
}

/// Opens the prompt for a digit that may be the start of something longer: a row and column before
/// the piece is placed, or a label of two digits.
fn begin_typing(
    mut input: ResMut<Input>,
    path: Res<Path>,
    labels: Query<&MoveLabel>,
    mut prompt: ResMut<Prompt>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if let Some(digit) = input.digit()
        && (path.is_empty() || labels.iter().any(|label| label.0 == Some(10 * digit)))
    {
        prompt.line = digit.to_string().into();
        screen.set(Screen::Prompt);
        input.take();
    }
}

/// Moves any piece by a drag, and the wazir by an arrow key too. Going back along the path undoes a
/// move.
fn steer(
    mut input: ResMut<Input>,
    piece: Res<Piece>,
    path: Res<Path>,
    neighbours: Neighbours,
    labels: Query<(&Position, &MoveLabel)>,
    mut dragged: Local<Option<Position>>,
    mut intents: MessageWriter<Intent>,
) {
    let last_dragged = *dragged;
    if let Input::Square(square) | Input::Drag(square) = *input {
        *dragged = Some(square);
    }
    let target = match (&*input, path.last()) {
        (&Input::Drag(square), _) => Some(square),
        (arrow, Some(here)) if piece.is_steered() && arrow.is_plain_arrow() => {
            neighbours.towards(here.position, arrow)
        }
        _ => return,
    };
    let is_arrow = input.take().is_press();
    let Some(square) = target else { return };
    // A drag ignores squares that are not legal moves, because it has to pass over them.
    let is_move = labels.iter().any(|(&at, label)| at == square && label.0.is_some());
    // A drag undoes only if it comes from the piece's square. After a slide, the mouse crosses
    // visited squares to catch up with the piece.
    let is_from_piece = is_arrow || last_dragged == path.last().map(|here| here.position);
    if is_from_piece && path.iter().nth_back(1).is_some_and(|before| before.position == square) {
        intents.write(Intent::Undo);
    } else if is_arrow || is_move {
        intents.write(Intent::Move(square));
    }
}

/// Tab takes the pointer round the legal moves.
fn point_at_next_move(
    mut input: ResMut<Input>,
    labels: Query<(&Position, &MoveLabel)>,
    mut pointer: ResMut<Pointer>,
) {
    if !matches!(input.code(), KeyCode::Tab | KeyCode::BackTab) {
        return;
    }
    let in_order = labels.iter().sort::<&Position>().filter(|(_, label)| label.0.is_some());
    let moves = Vec::from_iter(in_order.map(|(&square, _)| square));
    pointer.go_round(moves, input.take().code() == KeyCode::Tab);
}

fn choose_overlays(
    preferences: Res<Preferences>,
    aids: Option<Res<Aids>>,
    sight: Res<Sight>,
    mut overlays: ResMut<Overlays>,
) {
    let outlooks = preferences.outlooks && aids.as_deref() != Some(&Aids::Withheld);
    let exits =
        *sight == Sight::Lit && aids.map_or(preferences.exits, |aids| *aids == Aids::ExitsShown);
    overlays.set_if_neq(Overlays { outlooks, exits });
}

fn add_details(
    score: Option<Res<Score>>,
    target: Option<Res<Target>>,
    overlays: Res<Overlays>,
    layout: Res<BoardLayout>,
    exits: Query<(&Position, &Exits)>,
    vocabulary: Res<Vocabulary>,
    mut sidebar: ResMut<Sidebar>,
) {
    if overlays.outlooks {
        let legend = match score.filter(|_| target.is_none()) {
            Some(score) if score.is_length => "+ furthest   x short   ? unknown",
            Some(_) => "+ best   x worse   ? unknown",
            None => "+ wins   x loses   ? unknown",
        };
        sidebar.details.push(legend.into());
    }
    if overlays.exits && layout.has_notes() {
        sidebar.details.push("Under each move: how many exits it leaves.".into());
    } else if overlays.exits {
        // Lists the exits in the panel, because squares that are one line high have no room for
        // them.
        let words = |(&square, Exits(exits)): (&Position, &Exits)| {
            format!("{} has {exits}", vocabulary.square(square))
        };
        let each = Vec::from_iter(exits.iter().sort::<&Position>().map(words));
        sidebar.details.push(format!("Exits: {}", each.join(", ")));
    }
}
