//! Lets one undo or redo cover all the edits that the player made as one action.

use std::ops::Range;

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::game::{GameSystems, History, Intent, ThisTurn, Turn};

#[derive(Resource, Default)]
pub(crate) struct Strides {
    /// The edits of each drag, by their places in the history.
    drags: Vec<Range<usize>>,
    /// The last return to the checkpoint: how many edits were in effect before it, and after.
    pub(super) jump: Option<(usize, usize)>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Strides>().add_systems(Turn, forget_replaced.after(GameSystems::Outcome));
}

impl Strides {
    /// Makes `edits` one stride for undo and redo, in place of any stride that reaches past their
    /// start.
    pub fn join(&mut self, edits: Range<usize>) {
        self.drags.retain(|drag| drag.end <= edits.start);
        self.drags.extend((edits.len() > 1).then_some(edits));
    }
}

fn forget_replaced(turn: Res<ThisTurn>, history: Res<History>, mut strides: ResMut<Strides>) {
    if turn.is_undoable {
        strides.drags.retain(|drag| drag.end < history.applied);
        strides.jump = None;
    }
}

/// Carries out the player's undo or redo.
pub(crate) fn undo_or_redo_stride(
    In(intent): In<Intent>,
    history: Res<History>,
    mut strides: ResMut<Strides>,
    mut intents: MessageWriter<Intent>,
) {
    let now = history.applied;
    let jump = strides.jump.take().filter(|&(_, after)| after == now);
    let target = match intent {
        Intent::Undo if let Some((before, _)) = jump => Some(before),
        Intent::Undo => strides.drags.iter().find(|drag| drag.end == now).map(|drag| drag.start),
        _ => strides.drags.iter().find(|drag| drag.start == now).map(|drag| drag.end),
    };
    match target {
        Some(target) => _ = intents.write_batch(steps_between(now, target)),
        None => _ = intents.write(intent),
    }
}

/// The undos or redos that take the history from `now` edits in effect to `target`.
pub(super) fn steps_between(now: usize, target: usize) -> impl Iterator<Item = Intent> {
    std::iter::repeat_n(
        if target < now { Intent::Undo } else { Intent::Redo },
        now.abs_diff(target),
    )
}
