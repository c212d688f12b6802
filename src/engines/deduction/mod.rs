//! Solves a board with clues as a person does: by one visible deduction at a time.
//!
//! One ordered list of [`Technique`]s makes puzzles, grades them and explains them. Each deduction
//! follows from the [`Sheet`] alone, which holds no more than a player can enter.

mod ahead;
mod by_rules;
mod citing;
mod counting;
mod directions;
mod findings;
mod glance;
mod routes;
mod sheet;
mod words;

use super::{
    Vertex,
    control::{Control, Halt},
};
pub(crate) use directions::Directions;
use findings::{Argument, Contradiction, Numbered};
pub(crate) use findings::{Conclusion, Deduction, Technique};
pub(crate) use sheet::{Judge, Sheet};

/// The simplest deduction, by techniques no harder than `hardest`. There is none if the sheet is
/// full, or if they are stuck.
fn next_deduction(sheet: &Sheet, hardest: Technique) -> Result<Option<Deduction>, Contradiction> {
    if sheet.is_full() {
        return Ok(None);
    }
    let may_end = counting::possible_ends(sheet)?;
    if let Some(deduction) = glance::deduce(sheet, &may_end)? {
        return Ok(Some(deduction));
    }
    if sheet.has_rules()
        && let Some(deduction) = by_rules::deduce(sheet, &may_end, hardest)
    {
        return Ok(Some(deduction));
    }
    if hardest < Technique::Loop {
        return Ok(None);
    }
    if hardest == Technique::Search && sheet.is_line() {
        let by_loop = counting::closing_loop(sheet, &may_end);
        if let Some(seen) = by_loop.or_else(|| ahead::deduce(sheet, &may_end, ahead::FARTHEST)) {
            return Ok(Some(seen));
        }
    }
    if let Some(deduction) = counting::deduce(sheet, &may_end)? {
        return Ok(Some(deduction));
    }
    if hardest >= Technique::Trial
        && let Some(deduction) = glance::trial(sheet, &may_end)
    {
        return Ok(Some(deduction));
    }
    if hardest <= Technique::Trial {
        return Ok(None);
    }
    let look_ahead =
        || (!sheet.is_line()).then(|| ahead::deduce(sheet, &may_end, ahead::FARTHEST / 2))?;
    Ok(routes::deduce(sheet, &may_end).or_else(look_ahead))
}

/// The simplest deduction of any kind, for a person to read. Failing that, and given each square's
/// step in the one `solution`, it is the first missing step.
pub(crate) fn deduction_to_tell(sheet: &Sheet, solution: Option<&[u32]>) -> Option<Deduction> {
    if let Ok(Some(mut deduction)) = next_deduction(sheet, Technique::Search) {
        citing::cite(sheet, &mut deduction);
        return Some(deduction);
    }
    let step = sheet.missing().next()?;
    let square = solution?.iter().position(|&own| own == step)?;
    Some(Deduction::new(Conclusion::Step(square, step), Argument::Search))
}

/// The deduction for a hint, where what is easiest to see comes before what the levels call
/// simplest.
pub(crate) fn deduction_to_hint(sheet: &Sheet, solution: &[u32]) -> Option<Deduction> {
    if let Some(mut lone) =
        glance::only_square(sheet, sheet.lone_steps()).ok()?.or_else(|| counting::lone_step(sheet))
    {
        citing::cite(sheet, &mut lone);
        return Some(lone);
    }
    let simplest = deduction_to_tell(sheet, Some(solution))?;
    if ![Technique::NoFit, Technique::Trial].contains(&simplest.technique()) || sheet.has_rules() {
        return Some(simplest);
    }
    let is_easy = |deduction: &Deduction| match (&deduction.argument, deduction.conclusion) {
        (Argument::Routes(gaps), Conclusion::Step(..)) => {
            let is_short = matches!(gaps[0].between[..], [(_, from), (_, to)] if to - from <= 4);
            is_short && gaps[0].obstacles.len() <= 1
        }
        _ => false,
    };
    routes::deduce(sheet, &counting::possible_ends(sheet).ok()?).filter(is_easy).or(Some(simplest))
}

/// The deductions that take the line from step 1 one square further, if that can be seen: a ban on
/// each wrong way, and then the step.
pub(crate) fn deductions_at_head(sheet: &Sheet, solution: &[u32]) -> Option<Vec<Deduction>> {
    let opening = sheet.opening();
    let (&head, step) = (opening.last()?, opening.len() as u32);
    let next = solution.iter().position(|&own| own == step + 1)?;
    let mut deductions = ahead::bans_at_head(sheet, &counting::possible_ends(sheet).ok()?, next)?;
    deductions.push(Deduction::new(Conclusion::Step(next, step + 1), Argument::OnlyWayOn { head }));
    Some(deductions)
}

/// The leaps that a deduction's reason speaks of: those that a supposition would force, or the route
/// that `solution` takes through the gap.
pub(crate) fn leaps_to_show(
    sheet: &Sheet,
    deduction: &Deduction,
    solution: &[u32],
) -> Vec<[Vertex; 2]> {
    let leaps_of = |sheet: &Sheet| {
        let runs = sheet.runs();
        let leaps = runs.iter().flat_map(|run| run.array_windows());
        Vec::from_iter(leaps.map(|&[one, other]| [one.min(other), one.max(other)]))
    };
    let route = |between: &[Numbered]| {
        let square = |step| solution.iter().position(|&own| own == step);
        let &[(_, first), (_, last)] = between else { return Vec::new() };
        (first..last).filter_map(|step| Some([square(step)?, square(step + 1)?])).collect()
    };
    match (&deduction.argument, deduction.conclusion) {
        (Argument::OnlyInReach { between } | Argument::OnlyStep { between }, _) => route(between),
        (Argument::Routes(gaps), _) => gaps.iter().flat_map(|gap| route(&gap.between)).collect(),
        (Argument::Trial { then: forced, .. } | Argument::Ahead { forced, .. }, conclusion) => {
            let supposed = if let Conclusion::Ban(pair) = conclusion { Some(pair) } else { None };
            let mut after = sheet.clone();
            let mut leaps = Vec::from_iter(supposed);
            // The last entry may be the one that fails.
            for &entry in supposed.map(Conclusion::Link).iter().chain(forced) {
                if let Conclusion::Link(pair) = entry {
                    leaps.push(pair);
                }
                let mut next = after.clone();
                if next.enter(entry).is_ok() {
                    after = next;
                }
            }
            let known = leaps_of(sheet);
            leaps.extend(leaps_of(&after).into_iter().filter(|leap| !known.contains(leap)));
            leaps
        }
        _ => Vec::new(),
    }
}

/// Whether the deductions that make puzzles fill `sheet`, unless they meet a contradiction.
pub(crate) fn fill(sheet: &mut Sheet, control: &Control) -> Option<bool> {
    while control.check().is_ok()
        && let Some(deduction) = next_deduction(sheet, Technique::Trial).ok()?
    {
        sheet.enter(deduction.conclusion).ok()?;
    }
    Some(sheet.is_full())
}

/// The hardest technique that fills `sheet`, if those up to `hardest` do. They then prove that no
/// other tour fits.
pub(crate) fn hardest_needed(
    mut sheet: Sheet,
    hardest: Technique,
    control: &Control,
) -> Result<Option<Technique>, Halt> {
    let mut needed = Technique::OnlySquare;
    while let Ok(Some(deduction)) = next_deduction(&sheet, hardest) {
        control.check()?;
        if sheet.enter(deduction.conclusion).is_err() {
            return Ok(None);
        }
        needed = needed.max(deduction.technique());
    }
    Ok(sheet.is_full().then_some(needed))
}
