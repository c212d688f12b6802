//! How a puzzle's squares and the lines between them look. Finished squares are dimmed, so that the
//! open ones stand out.

use bevy_ecs::query::QueryData;

use super::selection::{Entries, Selection};
use crate::{
    engines::Vertex,
    features::{
        coach::{Cited, Hinted, Mistaken, ShownLeaps},
        notes::{ChainPlace, InConflict},
        status::Status,
    },
    game::Position,
    notation::Colour,
    rules::{Clue, Sight},
    ui::screen::{board::Stroke, playing::Pointer, preferences::Preferences, prelude::*},
};

#[derive(QueryData)]
pub(super) struct Facts {
    position: &'static Position,
    place: Option<&'static ChainPlace>,
    is_clue: Has<Clue>,
    is_in_conflict: Has<InConflict>,
    is_mistaken: Has<Mistaken>,
    is_cited: Has<Cited>,
    is_hinted: Has<Hinted>,
}

/// The squares of the chain of links that `square` is in, if any.
pub(super) fn chain_at<'a>(entries: &'a Entries, square: Position) -> &'a [Vertex] {
    let Some(square) = entries.graph.0.vertex(square) else { return &[] };
    let chain = entries.worksheet.chains.iter().find(|chain| chain.squares.contains(&square));
    chain.map_or(&[], |chain| &chain.squares)
}

pub(super) fn set_faces(
    mut squares: Query<(Facts, &mut Face)>,
    entries: Entries,
    selection: Res<Selection>,
    pointer: Res<Pointer>,
    theme: Res<Theme>,
    status: Res<Status>,
    sight: Res<Sight>,
    cited: Query<&Position, With<Cited>>,
) {
    let has_numbers = entries.filling.has_numbers;
    let partners = match selection.held {
        // Partners are not shown while a hint lights squares, so that the two are not confused.
        Some(held) if has_numbers && cited.is_empty() && *sight == Sight::Lit => {
            entries.partners(held, &selection)
        }
        _ => Vec::new(),
    };
    let chosen = selection.held.unwrap_or(pointer.square);
    let cites_open_square = cited.iter().any(|&square| entries.step(square).is_none());
    for (facts, mut face) in &mut squares {
        let square = *facts.position;
        let is_marked = !status.marks.signs(square, true).is_empty();
        let mut new = entry_face(&facts, &entries);
        if facts.is_mistaken || facts.is_in_conflict {
            new.tone = Tone::Losing;
            if !facts.is_clue {
                new.text.push(if facts.is_mistaken { 'x' } else { '!' });
            }
        } else if facts.is_cited
            && entries.step(square).is_some()
            && cites_open_square
            && has_numbers
        {
            // A number that a hint counts from is only coloured, so the lit open squares stand out.
            new.ink = Some(Colour::Cyan);
        } else if facts.is_cited || facts.is_hinted {
            new.tone = Tone::Lit;
        } else if selection.held == Some(square) && (has_numbers || is_marked) {
            new.tone = Tone::Piece;
        } else if partners.contains(&square) {
            new.tone = Tone::Legal;
            if new.text.is_empty() && !(entries.filling.is_directed && theme.has_colour()) {
                new.text = theme.pick("○", "o").into();
            }
        } else if new.text.is_empty() && entries.is_banned(chosen, square) {
            new.text = theme.pick("✕", "x").into();
        }
        new.has_pointer =
            pointer.square == square && (has_numbers || selection.held != Some(square));
        if let Some(typed) = selection.typed.filter(|_| pointer.square == square) {
            new = Face { text: format!("{typed}_"), tone: Tone::Piece, ..new };
        }
        new = Face { has_heading: has_numbers, ..new.marked(&status.marks, square, *theme) };
        if !has_numbers && new.marks.is_empty() && entries.step(square) == Some(entries.last()) {
            new.text = "E".into();
        }
        // Waypoints that the line has reached take their shut colour, so only the next one is lit.
        if !has_numbers && entries.step(square).is_some_and(|step| step < entries.last()) {
            for (mark, _) in &mut new.marks {
                *mark = mark.as_if_shut();
            }
        }
        face.set_if_neq(new);
    }
}

/// A square's face from its entry alone, before any selection, hint or mistake is shown.
fn entry_face(facts: &FactsItem, entries: &Entries) -> Face {
    let square = *facts.position;
    let tone = |is_open| if is_open { Tone::Free } else { Tone::Visited };
    match (entries.step(square), facts.place) {
        _ if entries.graph.0.vertex(square).is_none() => Face::new("#", Tone::Hole),
        // A puzzle that is drawn as a line shows no steps, because the line shows what is done.
        _ if !entries.filling.has_numbers => Face::default(),
        (Some(step), _) => {
            let text = if facts.is_clue { format!("[{step}]") } else { step.to_string() };
            Face::new(text, tone(entries.next_step(square, false).is_some()))
        }
        (_, Some(place)) => Face::new(place.sign(), tone(place.is_end)).inked(colour_of(place)),
        _ => Face::default(),
    }
}

fn colour_of(chain: &ChainPlace) -> Colour {
    // Red is left out, because it would look like a mistake.
    use Colour::*;
    [Yellow, Cyan, Pink, Green, Orange][chain.chain % 5]
}

type IsLit = Or<(With<Cited>, With<Hinted>, With<Mistaken>, With<InConflict>)>;

pub(super) fn set_scene(
    entries: Entries,
    selection: Res<Selection>,
    pointer: Res<Pointer>,
    preferences: Res<Preferences>,
    shown: Res<ShownLeaps>,
    places: Query<(&Position, &ChainPlace)>,
    status: Res<Status>,
    lit: Query<&Position, IsLit>,
    mut scene: ResMut<Scene>,
) {
    let graph = &entries.graph.0;
    let steps = &entries.worksheet.steps;
    let at = |pair: [Vertex; 2]| pair.map(|square| graph.positions[square]);
    let is_drawn = !entries.filling.has_numbers;
    let mut strokes = Vec::new();
    for (square, &step) in steps.iter().enumerate().filter(|(_, step)| **step > 0) {
        let Some(&next) = graph.neighbours[square].iter().find(|&&next| steps[next] == step + 1)
        else {
            continue;
        };
        let along = step as f32 / steps.len() as f32;
        let stroke = match preferences.trail {
            _ if is_drawn => Stroke::Pipe(Some(along)),
            TrailMode::Whole => Stroke::Numbered(along),
            _ => continue,
        };
        strokes.push((at([square, next]), stroke));
    }
    let chosen = selection.held.unwrap_or(pointer.square);
    let chain = chain_at(&entries, chosen);
    let is_open = |pair: &&[Vertex; 2]| pair.iter().any(|&square| steps[square] == 0);
    for &link in entries.worksheet.links.iter().filter(is_open) {
        let place = places.iter().find(|(square, _)| at(link).contains(square));
        // The selected chain's links are drawn, unless the coach is showing leaps or the puzzle has
        // arrows, which a long line would cross.
        let is_in_hand =
            chain.contains(&link[0]) && !entries.filling.is_directed && shown.0.is_empty();
        let stroke = match place {
            _ if is_drawn => Stroke::Pipe(None),
            Some((_, place)) if is_in_hand || preferences.trail == TrailMode::Whole => {
                Stroke::Link(colour_of(place))
            }
            _ => continue,
        };
        strokes.push((at(link), stroke));
    }
    for &ban in entries.worksheet.bans.iter().filter(is_open) {
        // A puzzle with numbers shows only the bans of the selected square.
        if is_drawn || at(ban).contains(&chosen) {
            strokes.push((at(ban), Stroke::Ban));
        }
    }
    strokes.extend(shown.0.iter().map(|&leap| (leap, Stroke::Shown)));
    // The piece stands on the square in hand, unless that would hide a mark or a digit being typed.
    let is_clear =
        |&held: &Position| status.marks.signs(held, true).is_empty() && selection.typed.is_none();
    let held = selection.held.filter(is_clear).filter(|held| !lit.iter().any(|own| own == held));
    *scene = Scene {
        strokes,
        path: Vec::from_iter(held),
        piece: Some(Tone::Piece),
        marks: status.marks.clone(),
        focus: Some(pointer.square),
        ..Scene::default()
    };
}
