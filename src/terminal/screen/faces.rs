//! What each square of the game shows. The text alone tells it all; colour only repeats it.

use std::collections::HashMap;

use bevy_ecs::prelude::*;

use super::{board_view::Face, theme::Tone, view::View};
use crate::{
    board::{Clue, Grid, Mark, MoveLabel, Occupancy, Position},
    coach::Verdict,
    game::Outcome,
    rules::{Ending, Itinerary, Path, Referee},
    terminal::advice::{Advice, Adviser},
};

/// How many legal moves would follow each legal move: Warnsdorff's numbers.
#[derive(Resource, Default)]
pub(super) struct Exits(HashMap<Position, usize>);

pub(super) fn count_exits(world: &mut World) {
    let mut exits = HashMap::new();
    if world.resource::<View>().toggles.exits {
        let mut referee = Referee::new(world);
        for square in referee.moves() {
            referee.arrive(square);
            exits.insert(square.position, referee.moves().len());
            referee.retreat();
        }
    }
    world.resource_mut::<Exits>().0 = exits;
}

pub(super) struct Faces<'a> {
    world: &'a World,
    view: &'a View,
    advice: &'a Advice,
    steps: u32,
    shows_numbers: bool,
    next_clue: Option<Position>,
}

impl<'a> Faces<'a> {
    pub fn new(world: &'a World) -> Self {
        let (view, steps) = (world.resource::<View>(), world.resource::<Path>().len());
        let due = &world.resource::<Itinerary>().0;
        // Clues are all about step numbers, so with clues the key turns them off instead.
        let has_clues = due.iter().skip(1).any(Option::is_some);
        let shows_numbers = view.toggles.step_numbers != has_clues || matches!(world.resource(), Outcome::Won(_));
        let next_clue = due[steps..].iter().find_map(|&square| square);
        Self { world, view, advice: &world.resource::<Adviser>().advice, steps: steps as u32, shows_numbers, next_clue }
    }

    /// The least width of a cell that holds every text.
    pub fn narrowest(&self) -> u16 {
        let squares = self.world.resource::<Grid>().size().positions();
        squares.map(|square| self.of(square).text.len() as u16).max().unwrap_or(0).max(3)
    }

    pub fn of(&self, position: Position) -> Face {
        let square = self.world.resource::<Grid>().entity(position).map(|entity| self.world.entity(entity));
        let is_mistake = self.advice.mistake == Some(position);
        let (text, tone) = match square.and_then(|square| Some((square, *square.get::<Occupancy>()?))) {
            Some((square, Occupancy::Free)) => self.free(square, position),
            Some((_, Occupancy::Knight(step) | Occupancy::Visited(step))) if is_mistake => {
                (format!("!{step}"), Tone::Losing)
            }
            Some((_, Occupancy::Knight(step))) if matches!(self.world.resource(), Outcome::Won(_)) => {
                (step.to_string(), Tone::Knight)
            }
            Some((_, Occupancy::Knight(_))) => ("K".into(), Tone::Knight),
            Some((_, Occupancy::Visited(step))) => self.visited(step),
            Some((_, Occupancy::Hole)) | None => ("#".into(), Tone::Hole),
        };
        let has_cursor = self.view.cursor == Some(position) && (self.view.shows_cursor || self.steps == 0);
        Face { text, tone, has_cursor }
    }

    fn visited(&self, step: u32) -> (String, Tone) {
        let text = if self.shows_numbers { step.to_string() } else { "*".into() };
        match self.world.resource() {
            Outcome::Won(_) => (text, if step == 1 { Tone::Legal } else { Tone::Free }),
            _ if step + 1 == self.steps => (format!("-{text}-"), Tone::LastMove),
            // The square to come back to.
            _ if step == 1 && self.world.resource::<Ending>().closure.is_some() => ("S".into(), Tone::Clue),
            _ => (text, Tone::Visited),
        }
    }

    fn free(&self, square: EntityRef, position: Position) -> (String, Tone) {
        let label = square.get::<MoveLabel>().and_then(|label| label.0);
        let survey = self.advice.survey.iter().flatten().filter(|_| self.view.toggles.verdicts);
        let verdict = survey.into_iter().find(|(to, _)| *to == position).map(|(_, verdict)| verdict);
        let exits = self.world.resource::<Exits>().0.get(&position);
        let mut text = match label {
            // Among step numbers, a bare digit would pass for one.
            Some(label) if self.shows_numbers && exits.is_none() => format!("({label})"),
            Some(label) => label.to_string(),
            None => String::new(),
        };
        text.extend(exits.map(|exits| format!(":{exits}")));
        text.extend(verdict.map(|verdict| match verdict {
            Verdict::Winning(_) => '+',
            Verdict::Lost(_) => 'x',
            Verdict::Unknown => '?',
        }));
        match (verdict, square.get::<Clue>(), square.get::<Mark>()) {
            _ if self.advice.hint == Some(position) => (text, Tone::Urgent),
            (Some(Verdict::Lost(_)), ..) => (text, Tone::Losing),
            (_, Some(_), _) if label.is_some() => (text, Tone::Urgent),
            _ if label.is_some() || verdict.is_some() => (text, Tone::Legal),
            (_, Some(Clue(step)), _) => {
                (format!("[{step}]"), if self.next_clue == Some(position) { Tone::Urgent } else { Tone::Clue })
            }
            _ if self.world.resource::<Ending>().square == Some(position) => ("E".into(), Tone::Clue),
            (_, _, Some(mark)) => (mark.symbol().into(), Tone::Clue),
            _ => (text, Tone::Free),
        }
    }
}
