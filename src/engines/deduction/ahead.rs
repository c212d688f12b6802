//! Looks ahead as a person does on a line that is drawn: supposes a link, or its absence, draws
//! what that forces, and sees a dead end, a region cut off, or a waypoint reached too early.
//! Published puzzles need this.

use super::{
    counting::useful_ban,
    findings::{Argument, Conclusion, Contradiction, Deduction},
    glance,
    sheet::Sheet,
};
use crate::engines::{Vertex, demands::Order};

/// The most links that may be forced, so that the story can still be told.
pub(super) const FARTHEST: usize = 24;

/// The supposition that fails soonest, if one does within `most` forced links.
pub(super) fn deduce(sheet: &Sheet, may_end: &[bool], most: usize) -> Option<Deduction> {
    // Most fail soon, and a short look at all of them is quicker than a long look at a few.
    [3, most].into_iter().find_map(|most| look(sheet, may_end, most))
}

fn look(sheet: &Sheet, may_end: &[bool], mut most: usize) -> Option<Deduction> {
    let mut pairs = Vec::new();
    for square in 0..sheet.graph.len() {
        pairs.extend(
            sheet.ways(square).filter(|&other| square < other).map(|other| [square, other]),
        );
    }
    // The fewer ways a square has to spare, the more a ban there settles.
    let spare =
        |square: Vertex| sheet.ways(square).count().saturating_sub(sheet.room(square) as usize);
    pairs.sort_by_key(|pair| pair.map(spare).into_iter().min());
    pairs.retain(|pair| pair.iter().any(|&square| spare(square) <= 2));

    let mut soonest = None;
    for pair in pairs {
        let [link, ban] = [Conclusion::Link(pair), Conclusion::Ban(pair)];
        for (supposed, conclusion) in [(link, ban), (ban, link)] {
            let Some((forced, but)) = follow(sheet.clone(), supposed, may_end, most) else {
                continue;
            };
            let length = forced.len();
            soonest = Some(Deduction::new(conclusion, Argument::Ahead { forced, but }));
            if length <= 1 {
                return soonest;
            }
            most = length - 1;
        }
    }
    soonest
}

/// For the end of the line that is drawn from step 1: a ban on each way on but `next`, if all of
/// those can be seen to fail.
pub(super) fn bans_at_head(
    sheet: &Sheet,
    may_end: &[bool],
    next: Vertex,
) -> Option<Vec<Deduction>> {
    let head = *sheet.opening().last()?;
    let ban = |other| {
        let suppose = |most| follow(sheet.clone(), Conclusion::Link([head, other]), may_end, most);
        let (forced, but) = [0, 3, FARTHEST, 2 * FARTHEST].into_iter().find_map(suppose)?;
        Some(Deduction::new(Conclusion::Ban([head, other]), Argument::Ahead { forced, but }))
    };
    sheet.ways(head).filter(|&other| other != next).map(ban).collect()
}

/// The links that follow from `supposed`, and the contradiction that they end in.
fn follow(
    mut sheet: Sheet,
    supposed: Conclusion,
    may_end: &[bool],
    most: usize,
) -> Option<(Vec<Conclusion>, Contradiction)> {
    let mut forced = Vec::new();
    let mut latest = supposed;
    loop {
        let next = match sheet.enter(latest).and_then(|()| glance::deduce(&sheet, may_end)) {
            Err(contradiction) => return Some((forced, contradiction)),
            Ok(next) => next.map(|deduction| deduction.conclusion),
        };
        let is_impossible =
            |pair| sheet.would_close_loop(pair) || sheet.breaches_of_link(pair).is_some();
        latest = match next {
            Some(entry) if forced.len() < most => {
                forced.push(entry);
                entry
            }
            None if let Some(pair) = useful_ban(&sheet, may_end, is_impossible) => {
                Conclusion::Ban(pair)
            }
            _ => return Some((forced, split(&sheet)?)),
        };
    }
}

/// A part of the board that the line can no longer reach, or a waypoint that it cannot reach from
/// the one before.
fn split(sheet: &Sheet) -> Option<Contradiction> {
    let runs = sheet.runs();
    let mut run_of = vec![0; sheet.graph.len()];
    for (index, run) in runs.iter().enumerate() {
        for &square in run {
            run_of[square] = index;
        }
    }
    // The runs that can be reached from some `exits`. A run is entered at one end and left at the
    // other.
    let reach = |exits: &[Vertex], is_open: &dyn Fn(&[Vertex]) -> bool| {
        let mut is_reached = vec![false; runs.len()];
        let mut is_left = vec![false; run_of.len()];
        let mut exits = exits.to_vec();
        while let Some(exit) = exits.pop() {
            is_reached[run_of[exit]] = true;
            for entrance in sheet.ways(exit) {
                let run = &runs[run_of[entrance]];
                let far = if run[0] == entrance { run[run.len() - 1] } else { run[0] };
                is_reached[run_of[entrance]] = true;
                if !std::mem::replace(&mut is_left[far], true) && is_open(run) {
                    exits.push(far);
                }
            }
        }
        is_reached
    };
    let ends_of = |square: Vertex| {
        [runs[run_of[square]][0], runs[run_of[square]][runs[run_of[square]].len() - 1]]
    };

    let is_reached = reach(&ends_of(sheet.square(1).unwrap_or(0)), &|_| true);
    if let Some(lost) = is_reached.iter().position(|&is_reached| !is_reached) {
        return Some(Contradiction::CutOff(runs[lost][0]));
    }
    let orders = &sheet.demands?.orders;
    orders.iter().filter(|order| run_of[order.key] != run_of[order.door]).find_map(|order| {
        let Order { key, door, ref before_key, .. } = *order;
        let mut is_barred = vec![false; run_of.len()];
        let later =
            orders.iter().filter(|later| later.key == door || later.before_key.contains(&door));
        for square in later.map(|later| later.door).chain(before_key.iter().copied()).chain([key]) {
            is_barred[square] = true;
        }
        // The key's run is left on the side that has no earlier waypoint.
        let run = &runs[run_of[key]];
        let place = run.iter().position(|&square| square == key)?;
        let sides = [(&run[..place], run[0]), (&run[place + 1..], run[run.len() - 1])];
        let is_clear = |squares: &[Vertex]| squares.iter().all(|&square| !is_barred[square]);
        let exits = Vec::from_iter(
            sides.into_iter().filter(|(side, _)| is_clear(side)).map(|(_, end)| end),
        );
        (!reach(&exits, &is_clear)[run_of[door]]).then_some(Contradiction::NoWay { key, door })
    })
}
