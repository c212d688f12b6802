//! The record in words, for `stats` and for both front ends.

use crate::{
    notation::{counted, printable},
    session::{MOST_STARS, Standing, clock_time},
};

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
