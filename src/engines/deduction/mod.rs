//! Solves a board with clues as a person does: by one visible deduction at a time.
//!
//! One ordered list of [`Technique`]s makes puzzles, grades them and explains them. Each deduction
//! follows from the [`Sheet`] alone, which holds no more than a player can enter.

mod counting;
mod findings;
mod glance;
mod sheet;
mod trial;
mod words;

use super::control::{Control, Halt};
pub(crate) use findings::{Conclusion, Contradiction, Deduction, Technique};
pub(crate) use sheet::Sheet;

/// The simplest deduction, by techniques no harder than `hardest`. There is none if the sheet is
/// full, or if they are stuck.
pub(crate) fn next_deduction(sheet: &Sheet, hardest: Technique) -> Result<Option<Deduction>, Contradiction> {
    if sheet.is_full() {
        return Ok(None);
    }
    let may_end = counting::possible_ends(sheet)?;
    if let Some(deduction) = glance::deduce(sheet, &may_end)? {
        return Ok(Some(deduction));
    }
    if hardest <= Technique::TwoWays {
        return Ok(None);
    }
    if let Some(deduction) = counting::deduce(sheet, &may_end)? {
        return Ok(Some(deduction));
    }
    Ok(if hardest == Technique::Trial { trial::deduce(sheet, &may_end) } else { None })
}

/// Enters deductions until there is no other, and shows each to `visit`.
pub(crate) fn deduce_all(
    sheet: &mut Sheet,
    hardest: Technique,
    control: &Control,
    mut visit: impl FnMut(Deduction),
) -> Result<(), Halt> {
    while let Ok(Some(deduction)) = next_deduction(sheet, hardest) {
        control.check()?;
        if sheet.enter(deduction.conclusion).is_err() {
            break;
        }
        visit(deduction);
    }
    Ok(())
}

/// The hardest technique that fills `sheet`, if those up to `hardest` do. They then prove that no
/// other tour fits.
pub(crate) fn hardest_needed(
    mut sheet: Sheet,
    hardest: Technique,
    control: &Control,
) -> Result<Option<Technique>, Halt> {
    let mut needed = Technique::OnlySquare;
    deduce_all(&mut sheet, hardest, control, |deduction| needed = needed.max(deduction.technique()))?;
    Ok(sheet.is_full().then_some(needed))
}
