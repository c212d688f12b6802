//! The one way to take spare clues and marks out of a puzzle.

/// Takes each of `groups` away in turn, and puts it back unless the puzzle `can_spare` it. A group
/// holds indices into `is_kept`. Says whether any was spare.
pub(crate) fn thin<E>(
    is_kept: &mut [bool],
    groups: &[Vec<usize>],
    mut can_spare: impl FnMut(&[bool]) -> Result<bool, E>,
) -> Result<bool, E> {
    let mut untried = groups;
    let mut spare_in_a_row = 0;
    let mut has_thinned = false;
    while !untried.is_empty() {
        // Each try is slow, and at first most groups are spare. So after a run of spare ones,
        // several are tried at once.
        let (tried, rest) = untried.split_at(untried.len().min(1 + spare_in_a_row / 2));
        let mut fewer = is_kept.to_vec();
        for &index in tried.iter().flatten() {
            fewer[index] = false;
        }
        let is_spare = can_spare(&fewer)?;
        if is_spare {
            is_kept.copy_from_slice(&fewer);
            has_thinned = true;
        }
        spare_in_a_row = if is_spare { spare_in_a_row + tried.len() } else { 0 };
        if is_spare || tried.len() == 1 {
            untried = rest;
        }
    }
    Ok(has_thinned)
}
