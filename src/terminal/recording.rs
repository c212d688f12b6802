//! Enters a game that has ended into the record, and says what it earned.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    prose::Prose,
    record_text::{share_line, star_words},
    requests::FrontEndSystems,
};
use crate::{
    board::Day,
    game::{Effort, Ended},
    journey::{self, Stage},
    puzzle::Grade,
    rules::{Say, ScoreByLength},
    storage::{Entry, Home, Record, kind_of},
};

/// A game is recorded only while this is in its world.
#[derive(Resource)]
pub(super) struct Recorder {
    game: u64,
    /// Whether it was won, and its length, at the best ending so far.
    best: Option<(bool, Option<usize>)>,
}

impl Default for Recorder {
    fn default() -> Self {
        // Small enough for any reader of JSON to hold exactly.
        Self { game: rand::random::<u64>() >> 11, best: None }
    }
}

/// The line to share about the daily puzzle that was last solved.
#[derive(Resource)]
pub(super) struct ShareLine(pub String);

pub(super) fn plugin(app: &mut App) {
    let record = record_ending.run_if(on_message::<Ended>.and_then(resource_exists::<Recorder>));
    app.add_systems(Update, record.after(FrontEndSystems::Tell).before(FrontEndSystems::Show));
}

fn record_ending(
    prose: Prose,
    effort: Res<Effort>,
    home: Res<Home>,
    (grade, by_length): (Option<Res<Grade>>, Option<Res<ScoreByLength>>),
    mut recorder: ResMut<Recorder>,
    mut commands: Commands,
) {
    let (stage, daily) = (Stage::of(&prose.variant), prose.variant.day());
    let (won, length) = (prose.outcome.is_win(), by_length.map(|_| prose.path.len().saturating_sub(1)));
    // A puzzle's dead end is no ending, since it is filled in in any order.
    if prose.history.was_replaced() || prose.history.edits.is_empty() || (prose.clues.is_puzzle() && !won) {
        return;
    }
    let kind = match (stage, daily, grade) {
        (Some(_), ..) => "journey".into(),
        (_, Some(day), _) => format!("daily, {}", day.level().word()),
        (.., Some(grade)) => {
            format!("{}, {}", kind_of(&prose.variant, &prose.clues, &prose.vocabulary), grade.0.word())
        }
        _ => kind_of(&prose.variant, &prose.clues, &prose.vocabulary),
    };
    let [seconds, hints, undos, solutions] = effort.counts();
    let (game, date, journey) = (recorder.game, Day::today(), stage.map(|stage| stage.key.into()));
    let entry = Entry { game, date, kind, won, seconds, hints, undos, solutions, length, journey, daily };
    let is_better = recorder.best < Some((won, length));
    let is_wanted = |record: &Record| is_better && daily.is_none_or(|day| record.solved(day).is_none());
    let record = match Record::add(&home, entry, is_wanted) {
        Ok(record) => record,
        Err(error) => {
            commands.write_message(Say::new(format!("This game was not recorded: {error}.")));
            return;
        }
    };
    recorder.best = recorder.best.max(Some((won, length)));
    if let Some(stage) = stage.filter(|_| won) {
        commands.write_message(Say::new(star_words(journey::stars(*effort), record.stars(stage))));
    }
    if let Some(line) = daily.and_then(|day| share_line(&record, day)) {
        commands.write_message(Say::new(&line));
        commands.insert_resource(ShareLine(line));
    }
    for fault in record.faults {
        commands.write_message(Say::new(fault));
    }
}
