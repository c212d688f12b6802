//! The two deductions that need only a square and its neighbours.

use super::{
    findings::{Argument, Conclusion, Contradiction, Deduction},
    sheet::Sheet,
};
use crate::board::Vertex;

/// A contradiction anywhere comes before any deduction.
pub(super) fn deduce(sheet: &Sheet, may_end: &[bool]) -> Result<Option<Deduction>, Contradiction> {
    let (by_step, by_square) = (only_square(sheet)?, two_ways(sheet, may_end)?);
    Ok(by_step.or(by_square))
}

fn only_square(sheet: &Sheet) -> Result<Option<Deduction>, Contradiction> {
    let mut found = None;
    for step in sheet.missing() {
        let beside = || [step - 1, step + 1].into_iter().filter_map(|step| Some((sheet.square(step)?, step)));
        let Some((first, _)) = beside().next() else { continue };
        let partners = |numbered| sheet.links(numbered).chain(sheet.ways(numbered));
        let suits =
            |&square: &Vertex| beside().skip(1).all(|(second, _)| partners(second).any(|other| other == square));
        let mut squares = partners(first).filter(suits);
        match (squares.next(), squares.next()) {
            (None, _) => return Err(Contradiction::NoSquare(step)),
            (Some(square), None) if found.is_none() => {
                let argument = Argument::OnlySquare { beside: beside().collect() };
                found = Some(Deduction { conclusion: Conclusion::Step(square, step), argument });
            }
            _ => {}
        }
    }
    Ok(found)
}

fn two_ways(sheet: &Sheet, may_end: &[bool]) -> Result<Option<Deduction>, Contradiction> {
    let mut found = None;
    for square in (0..sheet.graph.len()).filter(|&square| sheet.room(square) > 0) {
        let (needed, ways) = (
            sheet.room(square) as usize - usize::from(may_end[square] && sheet.step(square).is_none()),
            sheet.ways(square).take(3).count(),
        );
        if ways < needed {
            return Err(Contradiction::TooFewWays(square));
        }
        if ways == needed && ways > 0 && found.is_none() {
            let ways: Vec<Vertex> = sheet.ways(square).collect();
            found = Some(Deduction {
                conclusion: Conclusion::Link([square, ways[0]]),
                argument: Argument::TwoWays { ways },
            });
        }
    }
    Ok(found)
}
