//! The square in hand, and what choosing one of its partners will enter.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    board::{Note, Position},
    coach::sheet_of,
    engines::deduction::Sheet,
    game::Worksheet,
    rules::BoardGraph,
    terminal::requests::Tool,
};

#[derive(Resource, Default)]
pub(super) struct Selection {
    /// The square that the next entry goes on from.
    pub held: Option<Position>,
    /// Where both directions are open, which one is taken.
    pub is_backwards: bool,
    /// For the next entry only.
    pub tool: Option<Tool>,
    /// The digits so far of a step for the pointer's square.
    pub typed: Option<u32>,
}

#[derive(SystemParam)]
pub(super) struct Entries<'w> {
    pub graph: Res<'w, BoardGraph>,
    pub worksheet: Res<'w, Worksheet>,
}

impl Entries<'_> {
    pub fn sheet(&self) -> Option<Sheet<'_>> {
        sheet_of(&self.graph.0, &self.worksheet)
    }

    pub fn step(&self, square: Position) -> Option<u32> {
        Some(self.worksheet.steps[self.graph.0.vertex(square)?]).filter(|&step| step > 0)
    }

    pub fn last(&self) -> u32 {
        self.graph.0.len() as u32
    }

    /// The squares that could come just before or after `square`, by what is entered.
    pub fn partners(&self, square: Position) -> Vec<Position> {
        let Some((sheet, square)) = self.sheet().zip(self.graph.0.vertex(square)) else { return Vec::new() };
        let undecided = sheet.links(square).filter(|_| sheet.step(square).is_some());
        let open = sheet.ways(square).filter(|&other| !sheet.would_close_loop([square, other]));
        let mut partners: Vec<_> = open.chain(undecided).map(|other| self.graph.0.positions[other]).collect();
        partners.sort();
        partners
    }

    /// The step that going on from `square` enters, if that is numbered.
    pub fn next_step(&self, square: Position, is_backwards: bool) -> Option<u32> {
        let step = self.step(square)?;
        let in_order = if is_backwards { [step - 1, step + 1] } else { [step + 1, step - 1] };
        in_order.into_iter().find(|step| (1..=self.last()).contains(step) && !self.worksheet.steps.contains(step))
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
