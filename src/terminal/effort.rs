//! Counts the help that a player takes.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::requests::{FrontEndSystems, Request};
use crate::{
    coach::{Lesson, Overlays, Question},
    game::{Effort, History, Intent, Outcome},
    rules::Path,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Effort>().add_systems(Update, count_help.in_set(FrontEndSystems::Adjust));
}

/// It counts requests, not intents, since a save that is loaded sends intents too.
fn count_help(
    mut requests: MessageReader<Request>,
    history: Res<History>,
    path: Res<Path>,
    outcome: Res<Outcome>,
    overlays: Res<Overlays>,
    lesson: Res<Lesson>,
    mut effort: ResMut<Effort>,
) {
    for request in requests.read() {
        match request {
            // The three presses that explain one deduction are one hint.
            Request::Ask(Question::Hint) if lesson.is_underway() => {}
            Request::Ask(question) if !outcome.is_win() => {
                effort.hints += 1;
                effort.solutions += u64::from(*question == Question::Solve);
            }
            // A move that is chosen among the coach's verdicts is as good as a hint.
            Request::Play(Intent::Move(_) | Intent::Moves(_) | Intent::Label(_)) if overlays.outlooks => {
                effort.hints += 1
            }
            Request::Play(Intent::Undo) if history.applied > 0 => effort.undos += 1,
            Request::Play(Intent::Keep(steps, _)) if *steps < path.len() => effort.undos += 1,
            Request::Play(Intent::Restart) if path.len() > history.given => effort.undos += 1,
            _ => {}
        }
    }
}
