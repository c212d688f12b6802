//! Detects signs that a text was misread. Such a reading is refused as unreadable, so that a tour
//! in an unknown notation is never called wrong or unfinished.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{CheckedTour, checker::Checker};
use crate::{
    game::Position,
    notation::{Passage, Reading, counted},
};

/// A tour with this many mistakes still gets its verdict.
const MOST_MISTAKES: usize = 2;

/// Why `passage` seems to have been misread, if it does. It is asked only of a `tour` that does not
/// win.
pub(super) fn misfit(tour: &CheckedTour, passage: &Passage, checker: &Checker) -> Option<String> {
    let reading = &tour.reading;
    let moves = reading.steps.len().saturating_sub(1);
    let is_grid = reading.first_number.is_some();
    let has_bad_step = tour.findings.legal.steps() < reading.steps.len();
    if let Some(line) = passage.elision.filter(|_| has_bad_step || !is_grid) {
        return Some(format!("line {line} leaves squares out: give the whole tour"));
    }
    if let Some(words) = steps_elsewhere(reading, checker) {
        return Some(words);
    }
    let repeats =
        reading.steps.iter().flatten().count() - reading.steps.iter().flatten().unique().count();
    if repeats > 1 && 3 * repeats > moves {
        return Some(format!(
            "{repeats} of its squares come again, as in a table of moves: name each square once"
        ));
    }
    let mistakes = moves - tour.leaps;
    // In a grid, one number in the wrong place spoils two moves.
    let is_much =
        2 * mistakes > moves + 1 || (mistakes > 2 * MOST_MISTAKES && 4 * mistakes > moves);
    if mistakes > MOST_MISTAKES && is_much {
        let piece = checker.vocabulary().piece;
        let leaps = tour.leaps;
        return Some(format!(
            "only {leaps} of its {moves} moves are a {piece}'s: check the notation, or give --piece or --size"
        ));
    }
    let may_lack_start =
        !is_grid && !has_bad_step && passage.lines[0] > 1 && tour.variant.setup.start.is_none();
    let start = left_out_start(tour, checker).filter(|_| may_lack_start)?;
    let [start, first] = [start, reading.steps[0]?].map(|square| reading.size.name(square));
    Some(format!(
        "it lacks only {start}, which may be a start that is given above it: put {start} first, or give --start {first}"
    ))
}

/// Why a grid seems to be only a part of its tour.
fn steps_elsewhere(reading: &Reading, checker: &Checker) -> Option<String> {
    let missing = reading.steps.iter().filter(|step| step.is_none()).count();
    let squares = reading.size.area() - reading.holes.len();
    let beyond = reading.strays.iter().filter(|&&(index, _)| index >= squares).collect_vec();
    // Two consecutive numbers that are too high and a leap apart are unlikely to be typing slips.
    let is_leap = checker.leaps();
    let has_move = beyond
        .iter()
        .cartesian_product(&beyond)
        .take(9)
        .any(|(one, next)| one.0 + 1 == next.0 && is_leap(one.1, next.1));
    let is_part = reading.first_number.is_some()
        && (missing > MOST_MISTAKES || 2 * missing > squares || has_move);
    is_part.then(|| format!("it lacks {} and has higher ones, as a part of a larger grid would: put the whole grid in one block", counted(missing, "step number")))
}

/// The one square that a path leaves out of its rectangle, if it could have begun there.
fn left_out_start(tour: &CheckedTour, checker: &Checker) -> Option<Position> {
    let path = tour.findings.legal.positions().collect_vec();
    let (top, bottom) = path.iter().map(|square| square.row).minmax().into_option()?;
    let (left, right) = path.iter().map(|square| square.col).minmax().into_option()?;
    let taken = BTreeSet::from_iter(path.iter().chain(&tour.variant.setup.holes));
    let rectangle =
        (top..=bottom).cartesian_product(left..=right).map(|(row, col)| Position::new(row, col));
    let free = rectangle.filter(|square| !taken.contains(square)).exactly_one().ok()?;
    (path.len() > 4 && checker.leaps()(free, path[0])).then_some(free)
}

/// Whether two lists that do not win seem to be one tour, split by other text.
pub(super) fn are_parts(one: &CheckedTour, next: &CheckedTour, checker: &Checker) -> bool {
    let [first, second] =
        [one, next].map(|tour| tour.reading.steps.iter().flatten().copied().collect_vec());
    [one, next].iter().all(|tour| tour.reading.first_number.is_none() && !tour.is_win())
        && one.reading.size == next.reading.size
        && first.last().zip(second.first()).is_some_and(|(&from, &to)| checker.leaps()(from, to))
        && BTreeSet::from_iter(&first).is_disjoint(&BTreeSet::from_iter(&second))
}
