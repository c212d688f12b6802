//! Enters a game that has ended into the record, and says what it earned.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    saving::SessionSystems,
    standing::{star_words, stars},
};
use crate::{
    game::{Effort, Ended},
    modes::Status,
    notation::{Daily, Day, Occasion},
    storage::{Entry, GameNumber, Home, Record},
};

/// The line to share about the daily puzzle that was last solved.
#[derive(Resource)]
pub(crate) struct ShareLine(pub String);

/// What the record says of the game's last ending: its stars, its time beside others, a line to share.
#[derive(Resource)]
pub(crate) struct Earned(pub Vec<String>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, record_ending.run_if(on_message::<Ended>).in_set(SessionSystems::Record));
}

fn record_ending(
    status: Res<Status>,
    effort: Res<Effort>,
    number: Res<GameNumber>,
    occasion: Option<Res<Occasion>>,
    home: Res<Home>,
    mut commands: Commands,
) {
    if !status.is_final {
        return;
    }
    let (journey, daily, quick) = match occasion.as_deref() {
        Some(Occasion::Journey { key, .. }) => (Some(key.clone()), None, None),
        Some(&Occasion::Daily(Daily::Full(day))) => (None, Some(day), None),
        Some(&Occasion::Daily(Daily::Quick(day))) => (None, None, Some(day)),
        None => (None, None, None),
    };
    let Status { is_own_win: won, length, .. } = *status;
    let [seconds, hints, undos, solutions] = effort.counts();
    let game = number.0;
    let kind = status.kind.clone();
    let entry =
        Entry { game, date: Day::today(), kind, won, seconds, hints, undos, solutions, length, journey, daily, quick };
    let daily = entry.puzzle();
    // A game counts again only if it ends better, and a daily only until it is solved.
    let is_wanted = |record: &Record| {
        record.entries.iter().all(|old| old.game != game || (old.won, old.length) < (won, length))
            && daily.is_none_or(|daily| record.solved(daily).is_none())
    };
    let record = match Record::add(&home, entry.clone(), is_wanted) {
        Ok(record) => record,
        Err(error) => return commands.insert_resource(Earned(vec![format!("This game was not recorded: {error}.")])),
    };
    let mut lines = Vec::from_iter(record.time_beside_others(&entry));
    if let Some(key) = entry.journey.filter(|_| won) {
        lines.push(star_words(stars(*effort), record.stars(&key)));
    }
    if let Some(line) = daily.and_then(|daily| record.share_line(daily)) {
        lines.push(line.clone());
        lines.extend(record.streak(Day::today()).advice.into_iter().chain([Day::time_left()]));
        commands.insert_resource(ShareLine(line));
    }
    commands.insert_resource(Earned([lines, record.faults].concat()));
}
