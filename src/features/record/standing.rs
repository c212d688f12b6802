//! What the record's entries add up to: stars, bests, the streak and a calendar.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use super::{DrillStanding, Record, file::Entry};
use crate::{
    features::{
        levels::{COURSE, JourneyLevel, Pack, PackLevel},
        saves::Effort,
    },
    notation::{Daily, Day, counted},
};

pub(crate) const MOST_STARS: u8 = 3;

/// The stars that a win of a level earns. Undo costs nothing, as it is a normal part of play.
pub(super) fn stars(effort: Effort) -> u8 {
    match effort {
        Effort { solutions: 1.., .. } => 0,
        Effort { hints: 4.., .. } => 1,
        Effort { hints: 1.., .. } => 2,
        _ => MOST_STARS,
    }
}

/// Writes a time like `4:07`.
pub(crate) fn clock_time(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(super) fn star_words(earned: u8, best: u8) -> String {
    let words = match earned {
        0 => "No star, since the solution was shown. Win it on another day for stars.",
        1 => "1 star of 3. Win with up to three hints for 2.",
        2 => "2 stars of 3. Win with no hint for 3.",
        _ => "3 stars!",
    };
    if best > earned { format!("{words} Your best, {best}, stays.") } else { words.into() }
}

/// The whole record in figures. `stats --format json` prints it, so its fields only grow.
#[derive(Serialize)]
pub(crate) struct Standing {
    pub games: usize,
    pub wins: usize,
    pub streak: usize,
    pub longest_streak: usize,
    pub dailies: usize,
    pub quick_dailies: usize,
    pub kinds: Vec<KindStanding>,
    pub journey: Vec<LevelStanding>,
    pub drills: Vec<DrillStanding>,
    /// How to keep the streak.
    #[serde(skip)]
    pub advice: Option<String>,
    /// The last few weeks, from a Monday until today.
    #[serde(skip)]
    pub calendar: Vec<(Day, DailyResult)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DailyResult {
    Unsolved,
    Helped,
    Unaided,
}

#[derive(Serialize)]
pub(crate) struct KindStanding {
    pub kind: String,
    pub games: usize,
    pub wins: usize,
    pub best_seconds: Option<u64>,
    pub longest_path: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_score: Option<i64>,
    /// Whether its games are a pack's levels.
    #[serde(skip)]
    pub is_pack: bool,
}

#[derive(Serialize)]
pub(crate) struct LevelStanding {
    pub level: usize,
    pub title: String,
    pub stars: u8,
}

/// The days in a row on which either daily was solved.
#[derive(Clone)]
pub(crate) struct Streak {
    /// The length of the run that can still be kept.
    pub days: usize,
    pub longest: usize,
    /// How to keep the streak, if the player must act to keep it.
    pub advice: Option<String>,
}

impl Record {
    fn wins(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.won)
    }

    /// The first win of that puzzle.
    pub fn solved(&self, daily: Daily) -> Option<&Entry> {
        self.wins().find(|win| win.puzzle() == Some(daily))
    }

    pub fn streak(&self, today: Day) -> Streak {
        // There is a day of grace, for a puzzle that was begun before midnight.
        let day_if_in_time =
            |win: &Entry| Some(win.puzzle()?.day()).filter(|&day| day >= win.date.earlier_by(1));
        let solved = self.wins().filter_map(day_if_in_time).sorted().dedup().collect_vec();
        let mut days = 0;
        let mut longest = 0;
        // East of Greenwich, the change from UTC to the player's own date can skip a day.
        let last_in_utc =
            self.wins().filter(|win| win.zone.is_none()).filter_map(day_if_in_time).max();
        let is_east = self.wins().any(|win| win.zone > Some(0));
        let follows = |day: &Day, next: &Day| {
            *day == next.earlier_by(1)
                || (is_east && Some(*day) == last_in_utc && *day == next.earlier_by(2))
        };
        for run in solved.chunk_by(follows) {
            longest = run.len().max(longest);
            // Counts a run that ended up to two days ago, or that ends after today because the
            // clock was set back.
            if run.last() >= Some(&today.earlier_by(2)) {
                days = run.len().max(days);
            }
        }
        let advice = match [2, 1, 0].map(|back| solved.contains(&today.earlier_by(back))) {
            [true, false, _] => {
                Some(format!("To keep it, solve a daily of {} today.", today.earlier_by(1)))
            }
            [_, true, false] => Some("To keep it, solve either of today's dailies.".into()),
            _ => None,
        };
        Streak { days, longest, advice }
    }

    /// The line to share about a puzzle, if it is solved. It gives nothing of the solution away.
    pub(super) fn share_line(&self, daily: Daily) -> Option<String> {
        let entry = self.solved(daily)?;
        let help =
            if entry.solutions > 0 { "solution seen".into() } else { counted(entry.hints, "hint") };
        let time = clock_time(entry.seconds);
        let streak = self.streak(Day::today()).days;
        Some(format!(
            "Knight's tour {} #{} ({}): {time}, {help}, streak {streak}. Play it: knights-tour --puzzle {}{}",
            daily.noun(),
            daily.day().number(),
            daily.flavour(),
            if let Daily::Quick(_) = daily { "quick-" } else { "" },
            daily.day()
        ))
    }

    /// A win's time beside the best and the median of other games of its kind, or of its level.
    pub(super) fn time_beside_others(&self, win: &Entry) -> Option<String> {
        if !win.won || !win.is_unaided() {
            return None;
        }
        let is_alike = |other: &&Entry| {
            (&other.kind, &other.journey) == (&win.kind, &win.journey)
                && other.content.is_none_or(|content| Some(content) == win.content)
                && other.is_unaided()
                && other.game != win.game
        };
        let times = self.wins().filter(is_alike).map(|other| other.seconds).sorted().collect_vec();
        let best = *times.first()?;
        let [before, usual] = [best, times[times.len() / 2]].map(clock_time);
        Some(if win.seconds < best {
            format!("A new best! It was {before}; usual {usual}.")
        } else {
            format!("Your best {before}, usual {usual}.")
        })
    }

    fn calendar(&self, today: Day) -> Vec<(Day, DailyResult)> {
        const FULL_WEEKS: u16 = 4;
        let result = |back| {
            let day = today.earlier_by(back);
            let wins = [Daily::Full(day), Daily::Quick(day)].map(|daily| self.solved(daily));
            match wins.iter().flatten().map(|win| win.hints + win.solutions).max() {
                Some(0) => (day, DailyResult::Unaided),
                Some(_) => (day, DailyResult::Helped),
                None => (day, DailyResult::Unsolved),
            }
        };
        let days_back = 7 * FULL_WEEKS + u16::from(today.0.weekday().number_days_from_monday());
        (0..=days_back).rev().map(result).collect()
    }

    /// Whether the level's solution was shown on that day, in any game.
    pub(super) fn has_shown(&self, level: &PackLevel, day: Day) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.date == day && entry.solutions > 0 && entry.is_of(level))
    }

    /// The most stars that the level has earned.
    pub fn stars(&self, level: &PackLevel) -> u8 {
        let wins = self.wins().filter(|win| win.is_of(level));
        wins.map(|entry| stars(entry.effort())).max().unwrap_or(0)
    }

    /// The first level on the route with no star, or else the first that could have more.
    pub fn next_level(&self, pack: &Pack) -> Option<JourneyLevel> {
        self.next_of(&pack.route().collect_vec())
    }

    /// The first lesson of the course with no star, or else the first that could have more.
    pub fn next_lesson(&self) -> Option<JourneyLevel> {
        self.next_of(&Pack::stock().road(COURSE).collect_vec())
    }

    fn next_of(&self, levels: &[JourneyLevel]) -> Option<JourneyLevel> {
        let first_below = |most| levels.iter().find(|level| self.stars(level) < most);
        first_below(1).or_else(|| first_below(MOST_STARS)).cloned()
    }

    /// A summary of the player's results on a road of several levels, if `last` is its last level.
    pub(super) fn ending(&self, last: &JourneyLevel) -> Option<String> {
        let road = last.pack.road(last.road()).collect_vec();
        let wins =
            self.wins().filter(|win| road.iter().any(|level| win.is_of(level))).collect_vec();
        let stars: Vec<usize> = road.iter().map(|level| self.stars(level).into()).collect();
        (road.len() > 1 && last.later().next().is_none()).then(|| {
        format!(
            "This is the end of the road. You won {} of its {} levels, in {} over {}, with {} of {} stars.",
            stars.iter().filter(|&&stars| stars > 0).count(),
            road.len(),
            counted(wins.len(), "tour"),
            clock_time(wins.iter().fold(0, |sum, win| win.seconds.saturating_add(sum))),
            stars.iter().sum::<usize>(),
            usize::from(MOST_STARS) * road.len(),
        )
    })
    }

    pub fn standing(&self, today: Day, pack: &Pack) -> Standing {
        let mut by_kind = BTreeMap::<&str, Vec<&Entry>>::new();
        for entry in self.entries.iter().filter(|entry| entry.drill.is_none()) {
            by_kind.entry(&entry.kind).or_default().push(entry);
        }
        let mut kinds: Vec<_> =
            by_kind.into_iter().map(|(kind, entries)| KindStanding::of(kind, &entries)).collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.games));

        let streak = self.streak(today);
        let level = |level: JourneyLevel| LevelStanding {
            level: level.number,
            title: level.title.clone(),
            stars: self.stars(&level),
        };
        Standing {
            games: kinds.iter().map(|kind| kind.games).sum(),
            wins: kinds.iter().map(|kind| kind.wins).sum(),
            streak: streak.days,
            longest_streak: streak.longest,
            advice: streak.advice,
            dailies: distinct(self.wins().filter_map(|win| win.daily)),
            quick_dailies: distinct(self.wins().filter_map(|win| win.quick)),
            kinds,
            journey: pack.levels().map(level).collect(),
            drills: self.drills(),
            calendar: self.calendar(today),
        }
    }
}

/// How many different items there are.
fn distinct(items: impl Iterator<Item: Ord>) -> usize {
    BTreeSet::from_iter(items).len()
}

impl KindStanding {
    fn of(kind: &str, entries: &[&Entry]) -> Self {
        let unaided = || entries.iter().filter(|entry| entry.is_unaided());
        Self {
            kind: kind.into(),
            is_pack: entries.iter().any(|entry| entry.journey.is_some()),
            games: distinct(entries.iter().map(|entry| entry.game)),
            wins: distinct(entries.iter().filter(|entry| entry.won).map(|entry| entry.game)),
            best_seconds: unaided().filter(|entry| entry.won).map(|entry| entry.seconds).min(),
            longest_path: unaided().filter_map(|entry| entry.length).max(),
            best_score: unaided().max_by_key(|entry| entry.merit()).and_then(|entry| entry.score),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The streak and the longest one on `today`, after each day's puzzle was won on the date
    /// beside it.
    fn streaks(wins: &[(&str, &str)], today: &str) -> (usize, usize) {
        let mut record = Record::default();
        for (day, date) in wins {
            let line = format!(
                r#"{{"game":1,"date":"{date}","daily":"{day}","kind":"daily","won":true,
                    "seconds":9,"hints":0,"undos":0,"solutions":0}}"#
            );
            record.entries.push(serde_json::from_str(&line).unwrap());
        }
        let streak = record.streak(today.parse().unwrap());
        (streak.days, streak.longest)
    }

    #[test]
    fn a_streak_crosses_the_year_lasts_while_it_can_be_kept_and_outlasts_a_clock_set_back() {
        let wins = [
            ("2026-12-30", "2026-12-30"),
            ("2027-01-01", "2027-01-01"),
            ("2026-12-31", "2027-01-01"),
        ];
        for (today, streak) in [
            ("2027-01-01", 3),
            ("2027-01-02", 3),
            ("2027-01-03", 3),
            ("2027-01-04", 0),
            ("2020-05-05", 3),
        ] {
            assert_eq!(streaks(&wins, today), (streak, 3), "{today}");
        }
    }

    #[test]
    fn the_day_that_the_change_to_local_dates_skips_breaks_no_streak() {
        let streak = |zone: i16| {
            let entry = |day: &str, zone: Option<i16>| {
                let line = serde_json::json!({"game": 1, "date": day, "daily": day, "zone": zone, "kind": "daily", "won": true, "seconds": 9, "hints": 0, "undos": 0, "solutions": 0});
                serde_json::from_value(line).unwrap()
            };
            let mut record = Record::default();
            record.entries = vec![
                entry("2027-01-01", None),
                entry("2027-01-02", None),
                entry("2027-01-04", Some(zone)),
            ];
            record.streak("2027-01-04".parse().unwrap()).days
        };
        assert_eq!([streak(780), streak(0)], [3, 2]);
    }

    #[test]
    fn an_old_puzzle_mends_no_streak() {
        let wins = [
            ("2027-01-01", "2027-01-01"),
            ("2027-01-03", "2027-01-03"),
            ("2027-01-02", "2027-01-04"),
        ];
        assert_eq!(streaks(&wins, "2027-01-04"), (1, 1));
    }
}
