//! The section `stalls`: ice, Zips and Signposts at the largest sizes that people play.

use std::{collections::BTreeSet, time::Duration};

use itertools::Itertools;
use knights_tour::prelude::*;

use super::{rules::report, timed};

const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn wazir_on(size: Size) -> Setup {
    let mut setup = Setup::new(size);
    setup.piece = Piece::WAZIR;
    setup
}

/// A level of ice that is carved by random slides. Each goes the way that has most room, and now and
/// then a hole is made to stop it.
fn ice(side: u16, seed: u64) -> Variant {
    let (size, mut dice) = (Size::new(side, side).unwrap(), Dice::new(seed));
    let mut free = BTreeSet::from_iter(size.positions());
    let mut here = size.positions().nth(dice.below(free.len())).unwrap();
    let mut holes = free.clone();
    let room = |from: Position, free: &BTreeSet<Position>| {
        let (mut seen, mut open) = (BTreeSet::from([from]), vec![from]);
        while let Some(square) = open.pop() {
            let around = STEPS.iter().filter_map(|&(rows, cols)| square.offset(rows, cols));
            open.extend(around.filter(|next| free.contains(next) && seen.insert(*next)));
        }
        seen.len()
    };
    let mut way = STEPS[0];
    loop {
        free.remove(&here);
        holes.remove(&here);
        let next = |(rows, cols), free: &BTreeSet<Position>| {
            here.offset(rows, cols).filter(|next| free.contains(next))
        };
        if let Some(ahead) = next(way, &free).filter(|_| dice.below(3) == 0) {
            let can_turn =
                [(way.1, way.0), (-way.1, -way.0)].iter().any(|&turn| next(turn, &free).is_some());
            free.retain(|&square| square != ahead || !can_turn);
        }
        if next(way, &free).is_none() {
            let ways = dice.pick(4, 4).into_iter().map(|index| STEPS[index]);
            let Some((_, best)) = ways
                .filter_map(|way| Some((room(next(way, &free)?, &free), way)))
                .max_by_key(|(room, _)| *room)
            else {
                break;
            };
            way = best;
        }
        here = next(way, &free).unwrap();
    }
    let mut setup = wazir_on(size);
    setup.holes = holes;
    Variant::new(setup).with_rule(Rule::shipped("slide").unwrap())
}

/// A Zip of 10x10 with 10 to 26 waypoints, along a line that is stirred at random.
fn zip(seed: u64) -> Variant {
    let (size, mut dice) = (Size::new(10, 10).unwrap(), Dice::new(seed));
    let mut line = size
        .positions()
        .map(|at| Position::new(at.row, if at.row % 2 == 0 { at.col } else { 9 - at.col }))
        .collect_vec();
    for _ in 0..20_000 {
        line.reverse();
        let (rows, cols) = STEPS[dice.below(4)];
        if let Some(joint) =
            line.iter().position(|&square| Some(square) == line[99].offset(rows, cols))
        {
            line[joint + 1..].reverse();
        }
    }
    let between = dice.pick(8 + 4 * (seed as usize % 5), 98).into_iter().map(|place| place + 1);
    let waypoints = between.chain([0, 99]).sorted().map(|place| size.name(line[place])).join(",");
    Variant::new(Setup::new(size)).with_rule(Rule::shipped(&format!("zip={waypoints}")).unwrap())
}

pub fn section() {
    let solved = |variant: &Variant| {
        let (time, answer) =
            timed(|| Solver::new().time_limit(Duration::from_secs(3)).tour(variant).unwrap());
        matches!(answer, Answer::Found(_)).then_some(time)
    };
    let ice = (0..60).map(|seed| solved(&ice(12 + seed as u16 % 15, seed))).collect();
    report("levels of ice from 12x12 to 26x26", Duration::from_secs(1), ice);
    report(
        "Zips of 10x10",
        Duration::from_millis(200),
        (0..60).map(|seed| solved(&zip(seed))).collect(),
    );
    let hinted = |seed| {
        let (time, hint) = timed(|| Script::new(&zip(seed)).unwrap().ask(Question::Hint));
        hint.starts_with("Hint: ").then_some(time)
    };
    report("their first hints", Duration::from_millis(500), (0..60).map(hinted).collect());
    let from_any_start = |seed| {
        let side = 12 + 2 * (seed as u16 % 8);
        let mut setup = Setup::new(Size::new(side, side).unwrap());
        setup.start = setup.size.positions().nth(Dice::new(seed).below(usize::from(side * side)));
        solved(&Variant::new(setup).with_rule(Rule::shipped("slide").unwrap()))
    };
    let knights = (0..64).map(from_any_start).collect();
    report("a knight that slides, on even boards to 26x26", Duration::from_secs(1), knights);
    for rule in ["signpost", "slide", "slide --piece wazir"] {
        for side in [16, 21, 26] {
            super::command(&format!("solve --size {side} --rule {rule}"));
        }
    }
}
