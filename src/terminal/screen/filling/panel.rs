//! What the panel says while a puzzle is filled in.

use super::selection::{Entries, Selection};
use crate::{
    game::{History, InConflict, Outcome},
    modes::Status,
    rules::Vocabulary,
    terminal::{
        requests::Tool,
        screen::{kit::*, notice::Notice},
    },
};

/// Unless something else is to be said, it says what the next choice will do.
pub(super) fn guide(
    entries: Entries,
    selection: Res<Selection>,
    vocabulary: Res<Vocabulary>,
    status: Res<Status>,
    history: Res<History>,
    outcome: Res<Outcome>,
    notice: Res<Notice>,
    theme: Res<Theme>,
    conflicts: Query<&InConflict>,
    mut sidebar: ResMut<Sidebar>,
) {
    sidebar.details.extend(status.demands.iter().cloned().chain(status.marks.legend(theme.is_ascii)));
    sidebar.missing = entries.worksheet.missing();
    sidebar.offers.clear();
    let is_new = history.edits.is_empty();
    let is_judged = matches!(*outcome, Outcome::MissedGoal(_) | Outcome::Verdict { .. });
    if notice.0.is_some() || is_judged || (is_new && status.advice.is_some()) {
        return;
    }
    sidebar.message = match selection.held {
        _ if !conflicts.is_empty() => "The marked entries conflict.".into(),
        None if is_new => {
            "Number every square, a move apart. Type a step on any square, or choose a square to go on from.".into()
        }
        None => String::new(),
        Some(held) => {
            let name = vocabulary.square(held);
            match (selection.tool, entries.next_step(held, selection.is_backwards)) {
                _ if entries.partners(held).is_empty() => format!("{name} has all its links. Choose another square."),
                (Some(Tool::Ban), _) => format!("Choose a square to ban from {name} (Tab, Enter)."),
                (None, Some(step)) => format!("Choose the square for {step} (Tab, Enter)."),
                _ => format!("Choose a square to link to {name} (Tab, Enter), or a step."),
            }
        }
    };
}
