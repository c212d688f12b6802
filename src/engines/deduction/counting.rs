//! The deductions that count moves from the numbers, to find the steps that each square could have.
//!
//! A square can have a step only if two different neighbours can have the steps before and after it,
//! and its links are among those two.

use super::{
    findings::{Argument, Conclusion, Contradiction, Deduction},
    sheet::Sheet,
};
use crate::{board::Vertex, engines::step_set::StepSet};

/// The most steps that a set of one word holds.
const SMALL: u32 = 126;

/// For each square, whether it could be the first or the last, where that is not given.
pub(super) fn possible_ends(sheet: &Sheet) -> Result<Vec<bool>, Contradiction> {
    fn ends<const WORDS: usize>(sheet: &Sheet) -> Result<Vec<bool>, Contradiction> {
        let ends = StepSet::<WORDS>::only(1) | StepSet::only(sheet.last() as usize);
        Ok(possible_steps(sheet)?.into_iter().map(|steps| steps & ends != StepSet::NONE).collect())
    }
    match sheet.last() {
        last if !sheet.is_missing(1) && !sheet.is_missing(last) => Ok(vec![false; sheet.graph.len()]),
        ..=SMALL => ends::<2>(sheet),
        _ => ends::<16>(sheet),
    }
}

pub(super) fn deduce(sheet: &Sheet, may_end: &[bool]) -> Result<Option<Deduction>, Contradiction> {
    if sheet.last() <= SMALL { deduce_with::<2>(sheet, may_end) } else { deduce_with::<16>(sheet, may_end) }
}

fn deduce_with<const WORDS: usize>(sheet: &Sheet, may_end: &[bool]) -> Result<Option<Deduction>, Contradiction> {
    if let Some(pair) = useful_ban(sheet, may_end, |pair| sheet.would_close_loop(pair)) {
        return Ok(Some(Deduction { conclusion: Conclusion::Ban(pair), argument: Argument::Loop }));
    }
    let steps = possible_steps::<WORDS>(sheet)?;
    // Of several, the one in the shortest gap is the easiest to see.
    let gap = |step| match sheet.around(step)[..] {
        [(_, below), (_, above)] => above - below,
        _ => u32::MAX,
    };
    let mut only_in_reach = Vec::new();
    for step in sheet.missing() {
        let mut squares = (0..steps.len()).filter(|&square| steps[square].contains(step as usize));
        match (squares.next(), squares.next()) {
            (None, _) => return Err(Contradiction::NoSquare(step)),
            (Some(square), None) => only_in_reach.push((square, step)),
            _ => {}
        }
    }
    if let Some((square, step)) = only_in_reach.into_iter().min_by_key(|&(_, step)| gap(step)) {
        let argument = Argument::OnlyInReach { between: sheet.around(step) };
        return Ok(Some(Deduction { conclusion: Conclusion::Step(square, step), argument }));
    }
    let single = (0..steps.len()).filter(|&square| sheet.step(square).is_none() && steps[square].is_single());
    let only_steps = single.filter_map(|square| Some((square, steps[square].iter().next()? as u32)));
    if let Some((square, step)) = only_steps.min_by_key(|&(_, step)| gap(step)) {
        let argument = Argument::OnlyStep { between: sheet.around(step) };
        return Ok(Some(Deduction { conclusion: Conclusion::Step(square, step), argument }));
    }
    let misfits =
        |[one, other]: [Vertex; 2]| steps[one] & (steps[other].later() | steps[other].earlier()) == StepSet::NONE;
    let is_impossible = |pair| misfits(pair) || sheet.would_close_loop(pair);
    Ok(useful_ban(sheet, may_end, is_impossible).map(|pair| {
        let listed = pair.map(|square| steps[square].iter().map(|step| step as u32).collect());
        let argument = if sheet.would_close_loop(pair) { Argument::Loop } else { Argument::NoFit { steps: listed } };
        Deduction { conclusion: Conclusion::Ban(pair), argument }
    }))
}

/// An impossible way of a square that has no more possible ones than it needs. Other bans are true
/// too, but would lead nowhere.
fn useful_ban(sheet: &Sheet, may_end: &[bool], is_impossible: impl Fn([Vertex; 2]) -> bool) -> Option<[Vertex; 2]> {
    (0..sheet.graph.len()).filter(|&square| sheet.step(square).is_some() || !may_end[square]).find_map(|square| {
        let pairs = || sheet.ways(square).map(|other| [square, other]);
        let ban = pairs().find(|&pair| is_impossible(pair))?;
        (pairs().filter(|&pair| !is_impossible(pair)).count() <= sheet.room(square) as usize).then_some(ban)
    })
}

fn possible_steps<const WORDS: usize>(sheet: &Sheet) -> Result<Vec<StepSet<WORDS>>, Contradiction> {
    let missing = sheet.missing().fold(StepSet::NONE, |set, step| set | StepSet::only(step as usize));
    let all = 0..sheet.graph.len();
    let mut steps: Vec<_> =
        all.clone().map(|square| sheet.step(square).map_or(missing, |step| StepSet::only(step as usize))).collect();
    let empty: Vec<(Vertex, Vec<Vertex>, Vec<Vertex>)> = all
        .filter(|&square| sheet.step(square).is_none())
        .map(|square| (square, sheet.links(square).collect(), sheet.ways(square).collect()))
        .collect();
    // Beyond the tour's ends stand the step before the first and the one after the last.
    let beyond = StepSet::only(0) | StepSet::only(sheet.last() as usize + 1);
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for (square, links, ways) in &empty {
            let between = |one: StepSet<WORDS>, other: StepSet<WORDS>| {
                (one.later() & other.earlier()) | (one.earlier() & other.later())
            };
            let (mut any, mut between_two) = (beyond, StepSet::NONE);
            for &way in ways {
                (any, between_two) = (any | steps[way], between_two | between(any, steps[way]));
            }
            let left = steps[*square]
                & match links[..] {
                    [one, other, ..] => between(steps[one], steps[other]),
                    [one] => between(steps[one], any),
                    [] => between_two,
                };
            if left == StepSet::NONE {
                return Err(Contradiction::NoStep(*square));
            }
            is_settled &= std::mem::replace(&mut steps[*square], left) == left;
        }
    }
    Ok(steps)
}
