//! A puzzle's selected square, "in hand", and what choosing one of its partners will enter. A
//! partner is a square that could come just before or after it.

use std::collections::BTreeMap;

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    engines::{
        Vertex,
        deduction::{Directions, Sheet},
    },
    features::{coach::sheet_of, notes::Worksheet, puzzles::filling::Filling},
    game::{History, Note, Position, Refusal},
    rules::{BoardDemands, BoardGraph, in_sandbox},
    ui::{requests::Tool, screen::playing::Pointer},
};

/// What the player is doing in a puzzle, between entries.
#[derive(Resource, Default)]
pub(super) struct Selection {
    /// The square that the next entry goes on from.
    pub held: Option<Position>,
    /// Whether entries count down, where both the next step and the previous one are missing.
    pub is_backwards: bool,
    /// The tool for the next entry only.
    pub tool: Option<Tool>,
    /// The digits so far of a step for the pointer's square.
    pub typed: Option<u32>,
    /// A step in the range of missing steps that the panel has expanded.
    pub open_gap: Option<u32>,
    /// Where the mouse's button went down, or where it has been dragged to since.
    pub dragged: Option<Position>,
    /// The square that the mouse was last over.
    pub hovered: Option<Position>,
    /// The square of the last entry, if the selection then jumped to the end of a run. A drag still
    /// begins on this square.
    pub passed: Option<Position>,
    /// The values of `held` and `is_backwards` for undo and redo to restore, keyed by the number of
    /// edits in effect.
    pub earlier: BTreeMap<usize, (Option<Position>, bool)>,
}

/// Selects the end of the unbroken run of steps from 1, when the puzzle opens and after a move.
pub(super) fn take_up_path(
    entries: Entries,
    mut selection: ResMut<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    selection.held = entries.end_of_run(0, false);
    pointer.square = selection.held.unwrap_or(pointer.square);
}

/// After an undo or a redo, restores the selection and its direction. After a hint has changed a
/// drawn line, selects that line's end.
pub(super) fn follow_history(
    entries: Entries,
    history: Res<History>,
    mut applied: Local<usize>,
    mut selection: ResMut<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    let before = std::mem::replace(&mut *applied, history.applied);
    if history.applied < before {
        let now = (selection.held.take(), selection.is_backwards);
        selection.earlier.entry(before).or_insert(now);
    } else if history.applied > before
        && !entries.filling.has_numbers
        && !selection.earlier.contains_key(&before)
    {
        selection.held = entries.end_of_run(0, false);
        pointer.square = selection.held.unwrap_or(pointer.square);
    }
    if let Some(&(held, is_backwards)) =
        selection.earlier.get(&history.applied).filter(|_| history.applied != before)
    {
        selection.held = held;
        selection.is_backwards = is_backwards;
        pointer.square = held.unwrap_or(pointer.square);
    }
}

/// The end of the unbroken run of steps from 1, and those of its neighbours that the rules refuse
/// as the next step.
#[derive(Resource, Default)]
pub(super) struct RefusedNext(Option<Position>, Vec<Position>);

/// Finds the [`RefusedNext`] squares.
pub(super) fn ask_rules(world: &mut World) {
    let graph = world.resource::<BoardGraph>().0.clone();
    let opening = world.resource::<Worksheet>().opening(&graph);
    let last = opening.last().copied();
    let near = last
        .and_then(|last| graph.vertex(last))
        .into_iter()
        .flat_map(|last| &graph.neighbours[last]);
    let near = Vec::from_iter(near.map(|&next| graph.positions[next]));
    let refused = in_sandbox(world, |board| {
        board.follow(&opening).ok()?;
        Some(near.into_iter().filter(|&next| board.check(next).is_err()).collect())
    });
    world.insert_resource(RefusedNext(last, refused.unwrap_or_default()));
}

/// What is entered in the puzzle, by position.
#[derive(SystemParam)]
pub(super) struct Entries<'w> {
    pub graph: Res<'w, BoardGraph>,
    pub worksheet: Res<'w, Worksheet>,
    pub filling: Res<'w, Filling>,
    demands: Res<'w, BoardDemands>,
    refused: Res<'w, RefusedNext>,
}

impl Entries<'_> {
    fn sheet(&self) -> Option<Sheet<'_>> {
        sheet_of(&self.graph.0, &self.worksheet)
    }

    pub fn step(&self, square: Position) -> Option<u32> {
        Some(self.worksheet.steps[self.graph.0.vertex(square)?]).filter(|&step| step > 0)
    }

    pub fn square(&self, step: u32) -> Option<Position> {
        let square = self.worksheet.steps.iter().position(|&own| own == step && step > 0)?;
        Some(self.graph.0.positions[square])
    }

    /// Two squares, as the worksheet holds a link or a ban.
    fn pair(&self, one: Position, other: Position) -> Option<[Vertex; 2]> {
        Some([self.graph.0.vertex(one.min(other))?, self.graph.0.vertex(one.max(other))?])
    }

    /// Whether two squares follow each other, by their numbers or by a link.
    pub fn are_joined(&self, one: Position, other: Position) -> bool {
        self.step(one).zip(self.step(other)).is_some_and(|(one, other)| one.abs_diff(other) == 1)
            || self.pair(one, other).is_some_and(|pair| self.worksheet.links.contains(&pair))
    }

    pub fn is_banned(&self, one: Position, other: Position) -> bool {
        self.pair(one, other).is_some_and(|pair| self.worksheet.bans.contains(&pair))
    }

    /// The number of the last step.
    pub fn last(&self) -> u32 {
        self.graph.0.len() as u32
    }

    /// The squares that could come just before or after `square`, by what is entered.
    pub fn partners(&self, square: Position, selection: &Selection) -> Vec<Position> {
        let is_down = match (self.step(square), self.next_step(square, selection.is_backwards)) {
            (Some(step), Some(next)) => next < step,
            _ => selection.is_backwards,
        };
        let mut partners = self.partners_either_way(square);
        if self.filling.is_directed
            && let Some((sheet, own)) = self.sheet().zip(self.graph.0.vertex(square))
        {
            // Keeps the squares that this one points at, or, when going backwards, those that point
            // at it. If that side is linked already, takes the other side.
            let may_end = vec![true; self.graph.0.len()];
            let directions = Directions::new(&sheet, &may_end);
            let ways = |is_way_in| Vec::from_iter(directions.ways(own, is_way_in));
            let ways = Some(ways(is_down))
                .filter(|ways| !ways.is_empty() || sheet.links(own).next().is_none())
                .unwrap_or_else(|| ways(!is_down));
            let is_offered =
                |other| ways.contains(&other) || sheet.links(own).any(|linked| linked == other);
            partners.retain(|&partner| self.graph.0.vertex(partner).is_some_and(is_offered));
        }
        partners
    }

    fn partners_either_way(&self, square: Position) -> Vec<Position> {
        let refused = if self.refused.0 == Some(square) { &self.refused.1[..] } else { &[] };
        let Some((sheet, square)) = self.sheet().zip(self.graph.0.vertex(square)) else {
            return Vec::new();
        };
        let undecided = sheet.links(square).filter(|_| sheet.step(square).is_some());
        let open = sheet.ways(square).filter(|&other| !sheet.would_close_loop([square, other]));
        let mut partners: Vec<_> =
            open.chain(undecided).map(|other| self.graph.0.positions[other]).collect();
        partners.retain(|partner| !refused.contains(partner));
        partners.sort();
        partners
    }

    /// Why the rules' declared demands forbid going from `held` to `square`, if they do.
    pub fn objection(&self, held: Position, square: Position) -> Option<Refusal> {
        let graph = &self.graph.0;
        let demands = &self.demands.0;
        let leap = [graph.vertex(held)?, graph.vertex(square)?];
        if let Some(reason) = demands.blocked.get(&leap).filter(|_| self.step(held).is_some()) {
            return Some(Refusal::Vetoed { square, reason: reason.to_string() });
        }

        let pair =
            self.pair(held, square).filter(|_| self.partners_either_way(held).contains(&square))?;
        let breach = self.sheet()?.under(demands, None).breaches_of_link(pair)?.pop()?;
        Some(Refusal::Vetoed {
            square: graph.positions[breach.square],
            reason: breach.reason.to_string(),
        })
    }

    /// The missing step next to that of `square`, in the preferred direction if possible. It is
    /// `None` if `square` has no number, or neither step is missing.
    pub fn next_step(&self, square: Position, is_backwards: bool) -> Option<u32> {
        let step = self.step(square)?;
        let in_order = if is_backwards { [step - 1, step + 1] } else { [step + 1, step - 1] };
        in_order
            .into_iter()
            .find(|step| (1..=self.last()).contains(step) && !self.worksheet.steps.contains(step))
    }

    /// The last square of the unbroken run of numbers after `step`, or before it if `is_backwards`.
    /// It is `None` if the adjacent step is missing.
    pub fn end_of_run(&self, step: u32, is_backwards: bool) -> Option<Position> {
        let onward =
            (1..).map(|ahead| if is_backwards { step.saturating_sub(ahead) } else { step + ahead });
        onward.map_while(|step| self.square(step)).last()
    }

    /// What choosing `partner` enters while `held` is in hand.
    pub fn entry(&self, selection: &Selection, held: Position, partner: Position) -> Note {
        match (selection.tool, self.next_step(held, selection.is_backwards)) {
            (Some(Tool::Ban), _) => Note::Ban(held, partner),
            (None, Some(step)) => Note::Set(partner, step),
            _ => Note::Link(held, partner),
        }
    }
}
