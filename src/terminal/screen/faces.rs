//! What each square of the game shows. The text alone tells it all; colour only repeats it.

use bevy_app::{App, Update};
use bevy_ecs::{prelude::*, query::QueryData, system::SystemParam};

use super::{board_view::Face, playing::Pointer, preferences::Preferences, schedule::ScreenSystems, theme::Tone};
use crate::{
    board::{Clue, Mark, MoveLabel, Occupancy, Position, Tile},
    coach::{Blamed, Exits, Hinted, Outlook},
    game::Outcome,
    rules::{ClueSquares, Ending, Path},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Tile, Face>().add_systems(Update, dress_squares.in_set(ScreenSystems::Dress));
}

#[derive(QueryData)]
struct Facts {
    position: &'static Position,
    occupancy: &'static Occupancy,
    label: &'static MoveLabel,
    clue: Option<&'static Clue>,
    mark: Option<&'static Mark>,
    outlook: Option<&'static Outlook>,
    exits: Option<&'static Exits>,
    is_hinted: Has<Hinted>,
    is_blamed: Has<Blamed>,
}

#[derive(SystemParam)]
struct Context<'w> {
    path: Res<'w, Path>,
    clues: Res<'w, ClueSquares>,
    ending: Res<'w, Ending>,
    outcome: Res<'w, Outcome>,
    preferences: Res<'w, Preferences>,
}

fn dress_squares(mut squares: Query<(Facts, &mut Face)>, context: Context, pointer: Res<Pointer>) {
    for (facts, mut face) in &mut squares {
        let (text, tone) = match *facts.occupancy {
            Occupancy::Free => context.free(&facts),
            Occupancy::Knight(step) | Occupancy::Visited(step) if facts.is_blamed => (format!("!{step}"), Tone::Losing),
            Occupancy::Knight(step) if context.outcome.is_win() => (step.to_string(), Tone::Knight),
            Occupancy::Knight(_) => ("K".into(), Tone::Knight),
            Occupancy::Visited(step) => context.visited(step),
            Occupancy::Hole => ("#".into(), Tone::Hole),
        };
        let has_cursor = pointer.square == *facts.position && (pointer.is_shown || context.path.is_empty());
        face.set_if_neq(Face { text, tone, has_cursor });
    }
}

impl Context<'_> {
    /// Clues are all about step numbers, so with clues the key turns them off instead.
    fn shows_numbers(&self) -> bool {
        self.preferences.step_numbers != self.clues.is_puzzle() || self.outcome.is_win()
    }

    fn visited(&self, step: u32) -> (String, Tone) {
        let text = if self.shows_numbers() { step.to_string() } else { "*".into() };
        match *self.outcome {
            Outcome::Won(_) => (text, if step == 1 { Tone::Legal } else { Tone::Free }),
            _ if step + 1 == self.path.len() as u32 => (format!("-{text}-"), Tone::LastMove),
            // The square to come back to.
            _ if step == 1 && self.ending.closure.is_some() => ("S".into(), Tone::Clue),
            _ => (text, Tone::Visited),
        }
    }

    fn free(&self, facts: &FactsItem) -> (String, Tone) {
        let (position, label, verdict, exits) =
            (*facts.position, facts.label.0, facts.outlook, facts.exits.map(|exits| exits.0));
        let mut text = match label {
            // Among step numbers, a bare digit would pass for one.
            Some(label) if self.shows_numbers() && exits.is_none() => format!("({label})"),
            Some(label) => label.to_string(),
            None => String::new(),
        };
        text.extend(exits.map(|exits| format!(":{exits}")));
        text.extend(verdict.map(|verdict| match verdict {
            Outlook::Wins => '+',
            Outlook::Loses => 'x',
            Outlook::Unknown => '?',
        }));
        match (verdict, facts.clue, facts.mark) {
            _ if facts.is_hinted => (text, Tone::Urgent),
            (Some(Outlook::Loses), ..) => (text, Tone::Losing),
            (_, Some(_), _) if label.is_some() => (text, Tone::Urgent),
            _ if label.is_some() || verdict.is_some() => (text, Tone::Legal),
            (_, Some(Clue(step)), _) => (
                format!("[{step}]"),
                if self.clues.0[self.path.len()..].iter().find_map(|&square| square) == Some(position) {
                    Tone::Urgent
                } else {
                    Tone::Clue
                },
            ),
            _ if self.ending.square == Some(position) => ("E".into(), Tone::Clue),
            (_, _, Some(mark)) => (mark.symbol().into(), Tone::Clue),
            _ => (text, Tone::Free),
        }
    }
}
