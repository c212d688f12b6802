//! The record in words, for `stats` and for both front ends.

use crate::{
    board::Day,
    journey::MOST_STARS,
    notation::{counted, printable},
    storage::{Record, Standing},
};

/// Such as `4:07`.
pub(super) fn clock_time(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn star_words(earned: u8, best: u8) -> String {
    let words = match earned {
        0 => "No star, since the solution was shown.",
        1 => "1 star of 3. Win without the coach for 2.",
        2 => "2 stars of 3. Win without undo for 3.",
        _ => "3 stars!",
    };
    if best > earned { format!("{words} Your best, {best}, stays.") } else { words.into() }
}

/// If that day's puzzle is solved. It gives nothing of the solution away.
pub(super) fn share_line(record: &Record, day: Day) -> Option<String> {
    let entry = record.solved(day)?;
    let help = if entry.solutions > 0 { "solution seen".into() } else { counted(entry.hints, "hint") };
    let (level, time, streak) = (day.level().word(), clock_time(entry.seconds), record.standing(Day::today()).streak);
    Some(format!("Knight's tour daily {day} ({level}): {time}, {help}, streak {streak}"))
}

pub(crate) fn record_lines(standing: &Standing) -> Vec<String> {
    let Standing { games, wins, streak, longest_streak, dailies, kinds, journey } = standing;
    let stars: usize = journey.iter().map(|level| usize::from(level.stars)).sum();
    let (done, levels) = (journey.iter().filter(|level| level.stars > 0).count(), journey.len());
    let mut lines = vec![
        format!("Games:   {games} played, {wins} won"),
        format!("Journey: {done} of {levels} levels, {stars} of {} stars", usize::from(MOST_STARS) * levels),
        format!("Daily:   {dailies} solved; streak {streak}, longest {longest_streak}"),
    ];
    if !kinds.is_empty() {
        lines.extend([String::new(), format!("{:<34} {:>6} {:>5} {:>9}", "Kind", "Games", "Won", "Best")]);
    }
    for kind in kinds {
        let best = match (kind.longest_path, kind.best_seconds) {
            // Its levels have nothing in common to be best at.
            _ if kind.kind == "journey" => "-".into(),
            (Some(moves), _) => counted(moves, "move"),
            (_, seconds) => seconds.map_or("-".into(), clock_time),
        };
        lines.push(format!("{:<34} {:>6} {:>5} {best:>9}", printable(&kind.kind), kind.games, kind.wins));
    }
    lines
}
