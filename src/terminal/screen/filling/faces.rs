//! How a puzzle's squares and the lines between them look.

use bevy_ecs::query::QueryData;

use super::selection::{Entries, Selection};
use crate::{
    board::{Clue, Occupancy, Position},
    coach::{Cited, Mistaken},
    game::{ChainPlace, InConflict},
    modes::Status,
    rules::Ending,
    terminal::screen::{board::Stroke, kit::*, pointer::Pointer, preferences::Preferences},
};

#[derive(QueryData)]
pub(super) struct Facts {
    position: &'static Position,
    occupancy: &'static Occupancy,
    place: Option<&'static ChainPlace>,
    is_clue: Has<Clue>,
    is_in_conflict: Has<InConflict>,
    is_mistaken: Has<Mistaken>,
    is_cited: Has<Cited>,
}

pub(super) fn dress_squares(
    mut squares: Query<(Facts, &mut Face)>,
    entries: Entries,
    selection: Res<Selection>,
    pointer: Res<Pointer>,
    theme: Res<Theme>,
    ending: Res<Ending>,
    status: Res<Status>,
    cited: Query<&Cited>,
) {
    // While a hint lights squares, partners would only confuse it.
    let partners =
        if cited.is_empty() { entries.partners(selection.held.unwrap_or(pointer.square)) } else { Vec::new() };
    for (facts, mut face) in &mut squares {
        let square = *facts.position;
        let (mut text, mut tone) = match (entries.step(square), facts.place) {
            _ if *facts.occupancy == Occupancy::Hole => ("#".into(), Tone::Hole),
            (Some(step), _) if facts.is_clue => (format!("[{step}]"), Tone::Clue),
            (Some(step), _) => (step.to_string(), Tone::Entered),
            (_, Some(place)) => (place.name(theme.pick("±", "~")), Tone::Linked(hue(*place))),
            _ if ending.square == Some(square) => ("E".into(), Tone::Clue),
            _ => (String::new(), Tone::Free),
        };
        if facts.is_mistaken || facts.is_in_conflict {
            tone = Tone::Losing;
            if !facts.is_clue {
                text.push(if facts.is_mistaken { 'x' } else { '!' });
            }
        } else if facts.is_cited {
            tone = Tone::Lit;
        } else if selection.held == Some(square) {
            tone = Tone::Piece;
        } else if partners.contains(&square) && (selection.held.is_some() || text.is_empty()) {
            tone = if selection.held.is_some() { Tone::Legal } else { tone };
            if text.is_empty() {
                text = theme.pick("○", "o").into();
            }
        }
        let has_pointer = pointer.square == square;
        if let Some(typed) = selection.typed.filter(|_| has_pointer) {
            (text, tone) = (format!("{typed}_"), Tone::Piece);
        }
        let signs = status.marks.signs(square, theme.is_ascii);
        face.set_if_neq(Face { text, tone, signs, has_pointer, ..Face::default() });
    }
}

/// Steps of the golden ratio keep the hues of any few chains apart.
fn hue(place: ChainPlace) -> f32 {
    let number = match place {
        ChainPlace::Loose { chain, .. } => chain as f32,
        ChainPlace::Around { step, .. } => step as f32,
    };
    (number * 0.618).fract()
}

pub(super) fn draw_entries(
    entries: Entries,
    pointer: Res<Pointer>,
    preferences: Res<Preferences>,
    layout: Res<BoardLayout>,
    status: Res<Status>,
    mut scene: ResMut<Scene>,
) {
    let (graph, steps) = (&entries.graph.0, &entries.worksheet.steps);
    let at = |pair: [usize; 2]| pair.map(|square| graph.positions[square]);
    let mut strokes = Vec::new();
    for (square, &step) in steps.iter().enumerate().filter(|(_, step)| **step > 0) {
        let Some(&next) = graph.neighbours[square].iter().find(|&&next| steps[next] == step + 1) else { continue };
        let is_shown = match preferences.trail {
            TrailMode::Auto => layout.has_room_for_lines(),
            TrailMode::Whole => true,
            TrailMode::Tail => at([square, next]).contains(&pointer.square),
            TrailMode::None => false,
        };
        if is_shown {
            strokes.push((at([square, next]), Stroke::Numbered(step as f32 / steps.len() as f32)));
        }
    }
    let is_open = |pair: &&[usize; 2]| pair.iter().any(|&square| steps[square] == 0);
    for chain in &entries.worksheet.chains {
        // On small squares the lines of all chains would hide their names, so only the pointer's is drawn.
        let has_pointer = chain.squares.iter().any(|&square| graph.positions[square] == pointer.square);
        if has_pointer || layout.has_room_for_lines() || preferences.trail == TrailMode::Whole {
            let links = chain.squares.windows(2).map(|pair| [pair[0], pair[1]]);
            strokes.extend(links.filter(|link| is_open(&link)).map(|link| (at(link), Stroke::Link)));
        }
    }
    strokes.extend(entries.worksheet.bans.iter().filter(is_open).map(|&ban| (at(ban), Stroke::Ban)));
    *scene = Scene { strokes, edges: status.marks.edges(), focus: Some(pointer.square), ..Scene::default() };
}
