//! Enters a game that has ended into the record, and says what it earned.

mod drills;
mod file;
mod kind;
mod standing;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    features::{
        coach::Helped,
        jobs::{Jobs, insert_findings},
        levels::LevelOrDaily,
        puzzles::filling::Filling,
        saves::{Effort, GameNumber, StoringSystems},
        scores::{OwnBest, ScoreSoFar},
        status::Status,
        storage::Home,
    },
    game::{Ended, History, Outcome},
    notation::{Daily, Day},
    rules::Score,
};
pub(crate) use drills::{DRILL_VERSION, DrillStanding};
pub(crate) use file::{Entry, Record};
pub(crate) use kind::GameKind;
pub(crate) use standing::{DailyResult, MOST_STARS, Standing, clock_time};
use standing::{star_words, stars};

/// The line to share about the daily puzzle that was last solved.
#[derive(Resource)]
pub(crate) struct ShareLine(pub String);

/// What the record says of the game's last ending: its stars, its time beside others, a line to
/// share.
#[derive(Resource)]
pub(crate) struct Earned(pub Vec<String>);

pub(crate) fn plugin(app: &mut App) {
    let is_stale = resource_exists::<Score>.and_then(run_once.or_eager(on_message::<Ended>));
    let systems = (
        record_ending.run_if(on_message::<Ended>.and_then(is_final).or_eager(has_shown_level)),
        read_own_best.run_if(is_stale),
        insert_findings::<OwnBest>,
    );
    app.add_systems(Update, systems.chain().in_set(StoringSystems::Record));
}

fn read_own_best(game: GameKind, home: Res<Home>, mut jobs: Jobs<Option<OwnBest>>) {
    let kind = game.key();
    let home = home.clone();
    let level = game.journey.map(|journey| journey.0.clone());
    jobs.start(move |_| {
        let record = Record::read(&home);
        let is_same_level = |entry: &Entry| match &level {
            Some(level) => entry.is_of(level),
            None => entry.journey.is_none(),
        };
        let alike = record.entries.iter().filter(|entry| entry.kind == kind && entry.is_unaided());
        let alike = alike.filter(|entry| is_same_level(entry));
        alike.max_by_key(|entry| entry.merit())?.points().map(OwnBest)
    });
}

/// Whether the game has an ending to record. A dead end in a puzzle does not count, since the rest
/// can still be filled in.
fn is_final(outcome: Res<Outcome>, history: Res<History>, filling: Option<Res<Filling>>) -> bool {
    let has_ended = if filling.is_some() { outcome.is_win() } else { outcome.is_over() };
    has_ended && !history.shows_solution(&outcome) && !history.edits.is_empty()
}

/// Whether a level's solution has just been shown. The record keeps that, so that copying the
/// solution into a new game earns nothing.
fn has_shown_level(
    mut help: MessageReader<Helped>,
    effort: Res<Effort>,
    status: Res<Status>,
    kind: GameKind,
) -> bool {
    let is_shown = help.read().filter(|helped| helped.is_solution).count() > 0;
    is_shown && kind.journey.is_some() && effort.solutions > 0 && !status.is_own_win
}

fn record_ending(
    status: Res<Status>,
    score: Option<Res<Score>>,
    so_far: Res<ScoreSoFar>,
    effort: Res<Effort>,
    number: Res<GameNumber>,
    kind: GameKind,
    home: Res<Home>,
    mut commands: Commands,
) {
    let (journey, daily, quick) = match kind.named.as_deref() {
        Some(LevelOrDaily::Journey { key, .. }) => (Some(key.clone()), None, None),
        Some(&LevelOrDaily::Daily(Daily::Full(day))) => (None, Some(day), None),
        Some(&LevelOrDaily::Daily(Daily::Quick(day))) => (None, None, Some(day)),
        None => (None, None, None),
    };
    let won = status.is_own_win;
    let (length, score, less_is_better) = match score {
        Some(score) if score.is_length => (Some(so_far.0 as usize), None, false),
        Some(score) if won => (None, Some(so_far.0), score.is_less_better),
        _ => (None, None, false),
    };
    let level = kind.journey.as_deref();
    let was_shown =
        won && level.is_some_and(|level| Record::read(&home).has_shown(&level.0, Day::today()));
    let solutions = effort.solutions.max(was_shown.into());
    let game = number.0;
    let kind = kind.key();
    let entry = Entry {
        won,
        solutions,
        length,
        score,
        less_is_better,
        journey,
        content: level.as_ref().and_then(|level| level.0.content),
        daily,
        quick,
        ..Entry::new(game, kind, *effort)
    };
    let daily = entry.puzzle();
    // A game counts again only if it ends better, and a daily only until it is solved.
    let is_wanted = |record: &Record| {
        record.entries.iter().all(|old| {
            old.game != game
                || (old.won, old.merit()) < (won, entry.merit())
                || (!old.won && old.solutions == 0 && solutions > 0)
        }) && daily.is_none_or(|daily| record.solved(daily).is_none())
    };
    let record = match Record::add(&home, entry.clone(), is_wanted) {
        Ok(record) => record,
        Err(error) => {
            return commands
                .insert_resource(Earned(vec![format!("This game was not recorded: {error}.")]));
        }
    };
    let mut lines = Vec::from_iter(record.time_beside_others(&entry));
    if let Some(level) = level.filter(|_| won) {
        lines.push(star_words(stars(entry.effort()), record.stars(&level.0)));
        lines.extend(record.ending(&level.0));
    }
    if let Some(line) = daily.and_then(|daily| record.share_line(daily)) {
        lines.push(line.clone());
        lines.extend(record.streak(Day::today()).advice.into_iter().chain([Day::time_left()]));
        commands.insert_resource(ShareLine(line));
    }
    commands.insert_resource(Earned([lines, record.faults].concat()));
}
