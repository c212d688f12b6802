//! The controls for filling in a puzzle in any order, and the panel's guidance on them.

mod faces;
mod keys;

mod selection;

use super::{
    help::Basics,
    playing::{FollowPiece, Pointer},
    prelude::*,
    sidebar::Notice,
};
use crate::{
    features::{
        notes::{ChainPlace, InConflict, entries_changed},
        puzzles::{filling::Filling, grading},
        status::Status,
    },
    game::{History, Intent, Moved, Outcome, Path, Position},
    rules::Vocabulary,
    ui::requests::Tool,
};
use faces::chain_at;
use selection::{Entries, RefusedNext, Selection};

pub(super) fn plugin(app: &mut App) {
    let set_faces = (faces::set_faces, faces::set_scene).chain();

    let has_numbers = |filling: Res<Filling>| filling.has_numbers;
    let follow_game = (
        selection::take_up_path.run_if(run_once.or_eager(on_message::<Moved>)),
        finish_numbered_path.run_if(on_message::<Moved>),
        selection::follow_history,
        selection::ask_rules.run_if(entries_changed().or_eager(run_once).and_then(has_numbers)),
    );
    grading::plugin(app);
    app.insert_resource(Basics(basics))
        .init_resource::<Selection>()
        .init_resource::<RefusedNext>()
        // The pointer does not follow the piece until the puzzle is solved.
        .configure_sets(PostUpdate, FollowPiece.run_if(not(is_unsolved)))
        .add_systems(Update, keys::listen.run_if(is_unsolved).in_set(ScreenSystems::ModeKeys))
        .add_systems(PostUpdate, follow_game.chain().before(ScreenSystems::Follow))
        .add_systems(PostUpdate, set_faces.run_if(is_unsolved).in_set(ScreenSystems::ModeFaces))
        .add_systems(PostUpdate, guide.run_if(is_unsolved).in_set(ScreenSystems::ModePanel));
}

fn is_unsolved(outcome: Res<Outcome>) -> bool {
    !outcome.is_win()
}

fn basics(world: &World) -> String {
    if !world.resource::<Filling>().has_numbers {
        return "Draw the line with the arrows (hjkl), or drag it. Going back along it takes it \
                away, and a click on it cuts it there. Esc lets go, so that a piece of it can be \
                begun anywhere. A right click erases."
            .into();
    }
    let [partner, banned] = world.resource::<Theme>().pick(["○", "✕"], ["o", "x"]);
    format!(
        "Type a step on any square. Or click a square, and then a lit partner: from a number that \
         counts on, and otherwise it links them. A right click bans a partner, or erases.\n\
         9! conflict   9x mistake   {partner} partner   {banned} banned   a, a+1 a chain"
    )
}

/// After a move that leaves only clues to visit, plays the moves to those clues, which ends the
/// puzzle.
fn finish_numbered_path(
    entries: Entries,
    path: Res<Path>,
    history: Res<History>,
    mut intents: MessageWriter<Intent>,
) {
    let opening = entries.worksheet.opening(&entries.graph.0);
    let last_edit = history.edits.last().filter(|_| history.applied == history.edits.len());
    if opening.len() == entries.graph.0.len()
        && path.len() < opening.len()
        && !entries.worksheet.has_notes()
        && last_edit.is_some_and(|edit| matches!(edit.intent, Intent::Move(_)))
    {
        intents.write(Intent::Moves(opening[path.len()..].to_vec()));
    }
}

/// Adds the missing steps to the panel. Unless it has a notice or a verdict to show, also says what
/// the next choice will do.
fn guide(
    entries: Entries,
    selection: Res<Selection>,
    vocabulary: Res<Vocabulary>,
    status: Res<Status>,
    history: Res<History>,
    outcome: Res<Outcome>,
    notice: Res<Notice>,
    conflicts: Query<&InConflict>,
    places: Query<(&Position, &ChainPlace)>,
    pointer: Res<Pointer>,
    mut sidebar: ResMut<Sidebar>,
) {
    if entries.filling.has_numbers {
        sidebar.missing = entries.worksheet.missing();
        sidebar.open_gap = selection.open_gap;
    }
    sidebar.offers.clear();
    let is_new = history.edits.is_empty();
    let is_judged = matches!(*outcome, Outcome::MissedGoal(_) | Outcome::Verdict { .. });
    if notice.0.is_some() || is_judged {
        return;
    }
    let has_numbers = entries.filling.has_numbers;
    let mut lines = Vec::new();
    if is_new {
        let goal =
            format!("Number the squares 1 to {}, each a move from the last.\n", entries.last());
        let lesson = status.advice.as_ref().map(|lesson| format!("{lesson}\n"));
        lines.extend(lesson.or(has_numbers.then_some(goal)));
    }
    let chosen = selection.held.unwrap_or(pointer.square);
    if has_numbers && let Some((_, place)) = places.iter().find(|(square, _)| **square == chosen) {
        let length = chain_at(&entries, chosen).len();
        let mut line = format!("Chain {}: {length} squares.", place.name());
        line.extend(place.steps.map(|[lower, higher]| format!(" Here: {lower} or {higher}.")));
        lines.push(line);
    }
    let name = vocabulary.square(chosen);
    let step =
        entries.next_step(chosen, selection.is_backwards).filter(|_| selection.tool.is_none());
    lines.push(match (selection.held, step) {
        _ if !conflicts.is_empty() => "The marked entries conflict.".into(),
        _ if !has_numbers => {
            if is_new {
                "Use the arrows or drag, and fill every square.".into()
            } else {
                String::new()
            }
        }
        (None, _) if is_new => {
            "Point at a square and type its number, or choose a number to go on from.".into()
        }
        (None, _) => String::new(),
        (_, Some(step)) if is_new && entries.filling.is_directed => format!(
            "Click a lit square to make it step {step} (or Tab, Enter). \
             Or take any square in hand, and join it to one that it points at."
        ),
        (_, Some(step)) if is_new => format!(
            "Click a ring to make it step {step} (or Tab, Enter). \
             Or point at any square, and type its number."
        ),
        _ if entries.partners(chosen, &selection).is_empty() => {
            format!("{name} has all its links. Choose another square.")
        }
        (_, Some(step)) => format!("Choose the square for {step} (Tab, Enter)."),
        _ if selection.tool == Some(Tool::Ban) => {
            format!("Choose a square to ban from {name} (Tab, Enter).")
        }
        _ => format!("Choose a square to link to {name} (Tab, Enter), or a step."),
    });
    sidebar.message = lines.join("\n");
}
