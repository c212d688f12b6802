//! What the author of a level wants to know of it.

use std::time::Duration;

use serde::Serialize;

use crate::{
    board::SetupError,
    engines::{Monitor, Random},
    notation::{counted, grouped},
    rules::{Cursor, Pruning, ScoreByLength, Variant, with_cursor},
    solver::{Answer, Solver},
};

const MOST_WAYS: usize = 1000;
const RANDOM_GAMES: u32 = 1000;

#[derive(Serialize, Default)]
pub(crate) struct LevelReport {
    /// Unless the time ran out.
    pub winnable: Option<bool>,
    /// Why it cannot be won.
    reason: Option<String>,
    /// Where wins are tours. There may be more, unless this is `all_ways`.
    ways: Option<usize>,
    all_ways: bool,
    /// Where the path's length is the score.
    best: Option<usize>,
    proved: bool,
    random_wins: f64,
}

impl LevelReport {
    /// A path of `reach` moves wins, if that is given.
    pub fn of(variant: &Variant, reach: Option<usize>, monitor: &Monitor) -> Result<Self, SetupError> {
        let solver = Solver::new().time_limit(Duration::from_secs(5)).monitored(monitor.clone());
        let mut app = variant.build(|_| {})?;
        let mut report = Self::default();
        let mut reach = reach;
        if reach.is_some() || app.world().contains_resource::<ScoreByLength>() {
            let longest = solver.longest(variant)?;
            let best = longest.path.steps().saturating_sub(1);
            report.best = Some(best);
            report.proved = longest.is_proved;
            report.winnable =
                Some(reach.is_some_and(|reach| best >= reach)).filter(|&wins| wins || report.proved || reach.is_none());
            report.reason = (report.winnable == Some(false)).then(|| match reach {
                Some(reach) => format!("it asks for {}", counted(reach, "move")),
                None => "its score is a length, so it needs a line like \"reach 9\"".into(),
            });
            reach = reach.or(Some(usize::MAX));
        } else {
            match solver.tour(variant)? {
                Answer::Found(_) => report.winnable = Some(true),
                Answer::Impossible(reason) => (report.winnable, report.reason) = (Some(false), Some(reason)),
                Answer::GaveUp => {}
            }
            if let (Some(true), Ok(mut tours)) = (report.winnable, solver.tours(variant)) {
                report.ways = Some(tours.by_ref().take(MOST_WAYS).count().max(1));
                report.all_ways = tours.is_complete();
            }
        }
        let mut random = Random::new(0, 0);
        let wins = with_cursor(app.world_mut(), Pruning::Off, |cursor| {
            (0..RANDOM_GAMES).filter(|_| !monitor.is_cancelled() && wins_at_random(cursor, reach, &mut random)).count()
        });
        report.random_wins = wins as f64 / f64::from(RANDOM_GAMES);
        Ok(report)
    }

    pub fn words(&self) -> String {
        let mut parts = vec![match (self.winnable, &self.reason, self.ways) {
            (None, ..) => "not known whether it can be won".into(),
            (_, Some(reason), _) => format!("cannot be won: {reason}"),
            (.., Some(ways)) if self.all_ways => format!("can be won in {}", counted(ways, "way")),
            (.., Some(ways)) => format!("can be won in {} ways or more", grouped(ways)),
            _ => "can be won".into(),
        }];
        parts.extend(
            self.best.map(|best| {
                format!("the best{} is {}", if self.proved { "" } else { " found" }, counted(best, "move"))
            }),
        );
        parts.extend(
            (self.winnable != Some(false)).then(|| format!("random play wins {:.1}%", 100.0 * self.random_wins)),
        );
        parts.join("; ")
    }
}

fn wins_at_random(cursor: &mut Cursor, reach: Option<usize>, random: &mut Random) -> bool {
    cursor.retreat_to(0);
    while let moves @ [_, ..] = &cursor.moves()[..] {
        cursor.arrive(moves[random.below(moves.len())]);
    }
    match reach {
        Some(reach) => cursor.path().len() > reach,
        None => cursor.early_win().is_some() || (cursor.is_full() && cursor.judge().is_ok()),
    }
}
