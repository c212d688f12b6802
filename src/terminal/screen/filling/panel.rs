//! What the panel says while a puzzle is filled in.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::selection::{Entries, Selection};
use crate::{game::InConflict, rules::Vocabulary, terminal::requests::Tool};

#[derive(SystemParam)]
pub(crate) struct Filling<'w, 's> {
    entries: Entries<'w>,
    selection: Res<'w, Selection>,
    vocabulary: Res<'w, Vocabulary>,
    conflicts: Query<'w, 's, &'static InConflict>,
}

impl Filling<'_, '_> {
    /// What the next choice will do.
    pub fn guidance(&self, is_new: bool) -> String {
        if !self.conflicts.is_empty() {
            return "The marked entries conflict.".into();
        }
        let Some(held) = self.selection.held else {
            let welcome =
                "Number every square, a move apart. Type a step on any square, or choose a square to go on from.";
            return String::from(if is_new { welcome } else { "" });
        };
        let name = self.vocabulary.square(held);
        match (self.selection.tool, self.entries.next_step(held, self.selection.is_backwards)) {
            _ if self.entries.partners(held).is_empty() => format!("{name} has all its links. Choose another square."),
            (Some(Tool::Ban), _) => format!("Choose a square to ban from {name} (Tab, Enter)."),
            (None, Some(step)) => format!("Choose the square for {step} (Tab, Enter)."),
            _ => format!("Choose a square to link to {name} (Tab, Enter), or a step."),
        }
    }
}
