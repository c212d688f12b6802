//! The words of a level or a daily.

use bevy_ecs::prelude::*;

use super::{NextGame, Status, how_it_moves, tour::told_rules};
use crate::{
    features::{
        levels::{Journey, JourneyLevel, LevelOrDaily, Mastered},
        puzzles::filling::Filling,
    },
    game::{Outcome, Piece},
    notation::{Daily, Day},
    rules::{LineGame, Rule},
};

pub(super) fn describe_level(
    journey: Res<Journey>,
    outcome: Res<Outcome>,
    line: Option<Res<LineGame>>,
    mastered: Option<Res<Mastered>>,
    mut status: ResMut<Status>,
) {
    let level = &journey.0;
    status.title = format!("Level {}: {}", level.number, level.title);
    if !level.lesson.is_empty() {
        status.advice.get_or_insert_with(|| level.lesson.clone());
    }
    // Reminds of a shipped rule with marks only in the first level that has it. Other rules always
    // get a reminder, which may be all that states the goal.
    let is_news = |rule: &&Rule| rule.is_foreign || !rule.is_placed() || level.introduces(rule);
    status.reminders = told_rules(&level.variant).filter(is_news).map(Rule::reminder).collect();
    // Says how the piece moves, since a level's title does not name it. A knight or a line needs no
    // explanation.
    let piece = level.variant.setup.piece;
    if piece != Piece::KNIGHT && line.is_none() {
        status.reminders.push(how_it_moves(piece));
    }
    if status.is_own_win && level.has_method("test") {
        status.headline = Some("Passed!");
    }
    status.sequel = if status.is_own_win {
        let is_open = |next: &JourneyLevel| {
            mastered.as_ref().is_none_or(|mastered| !mastered.0.contains(&next.index))
        };
        level.later().find(is_open).map(NextGame::Level)
    } else {
        outcome.is_over().then(|| NextGame::Level(level.clone()))
    };
}

pub(super) fn describe_daily(
    named: Res<LevelOrDaily>,
    filling: Option<Res<Filling>>,
    mut status: ResMut<Status>,
) {
    let LevelOrDaily::Daily(daily) = *named else { return };
    status.is_timed = true;
    let word = if matches!(daily, Daily::Quick(_)) { "Quick" } else { "Daily" };
    status.title = format!("{word} {}, {}", daily.day(), daily.flavour());
    // Shows the rules as advice, since many players first meet a rule in a quick daily.
    if let Daily::Quick(_) = daily {
        let piece = status.how_it_moves.clone().filter(|_| filling.is_none());
        let words = Vec::from_iter(piece.into_iter().chain(std::mem::take(&mut status.reminders)));
        status.advice.get_or_insert(words.join(" "));
    }
    if daily.day() == Day::today() {
        status.rule_words.push(Day::time_left());
    }
    if let (Daily::Quick(day), true) = (daily, status.is_own_win) {
        status.sequel = Some(NextGame::Daily(Daily::Full(day)));
    }
}
