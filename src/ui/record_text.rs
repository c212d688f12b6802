//! The record in words, for `stats` and for both front ends.

use crate::{
    features::record::{DailyResult, MOST_STARS, Standing, clock_time},
    notation::{Day, capitalised, counted, printable},
};

/// The totals, a calendar of the dailies, and a table of the kinds of game.
pub(crate) fn record_lines(standing: &Standing, has_dailies: bool) -> Vec<String> {
    let Standing {
        games,
        wins,
        streak,
        longest_streak,
        dailies,
        quick_dailies,
        kinds,
        journey,
        drills,
        advice,
        calendar,
    } = standing;
    let stars: usize = journey.iter().map(|level| usize::from(level.stars)).sum();
    let done = journey.iter().filter(|level| level.stars > 0).count();
    let levels = journey.len();
    let mut lines = vec![
        format!("Games:   {games} played, {wins} won"),
        format!(
            "Journey: {done} of {levels} levels, {stars} of {} stars",
            usize::from(MOST_STARS) * levels
        ),
    ];
    if has_dailies {
        lines.push(format!(
            "Daily:   {dailies} solved, and {quick_dailies} quick; \
             streak {streak}, longest {longest_streak}"
        ));
        let sentences = advice.iter().cloned().chain([Day::time_left()]);
        lines.extend(sentences.map(|sentence| format!("         {sentence}")));
    }
    for drill in drills {
        let latest = Vec::from_iter(drill.latest.iter().map(|&result| drill.words(result)));
        lines.push(format!(
            "{}: best {}; lately {}",
            capitalised(&printable(&drill.kind)),
            drill.words(drill.best),
            latest.join(", ")
        ));
    }
    if dailies + quick_dailies > 0 {
        lines.extend([String::new(), "          Mo   Tu   We   Th   Fr   Sa   Su".into()]);
        for week in calendar.chunks(7) {
            let mut line = format!("{:<8.3}", week[0].0.0.month().to_string());
            for (Day(date), result) in week {
                let day = date.day();
                line += &match result {
                    DailyResult::Unaided => format!(" [{day:>2}]"),
                    DailyResult::Helped => format!(" ({day:>2})"),
                    DailyResult::Unsolved => format!("  {day:>2} "),
                };
            }
            lines.push(line.trim_end().into());
        }
        lines.push("         [unaided]  (with help)".into());
    }
    if !kinds.is_empty() {
        lines.extend([
            String::new(),
            format!("{:<34} {:>6} {:>5} {:>9}", "Kind", "Games", "Won", "Best"),
        ]);
    }
    for kind in kinds {
        let best = match (kind.longest_path, kind.best_seconds) {
            // A pack has no best result, because its levels cannot be compared.
            _ if kind.is_pack => "-".into(),
            _ if let Some(score) = kind.best_score => format!("score {score}"),
            (Some(moves), _) => counted(moves, "move"),
            (_, seconds) => seconds.map_or("-".into(), clock_time),
        };
        lines.push(format!(
            "{:<34.34} {:>6} {:>5} {best:>9}",
            printable(&kind.kind),
            kind.games,
            kind.wins
        ));
    }
    lines
}
