//! A beam search: many paths grow side by side, and after each step only the best are kept.
//!
//! Where a rule forces steps, a move's harm shows only some steps later. The walk has committed to
//! the move by then, while a beam still holds the paths that did not make it.

use super::{guide::FewestExits, tour_on};
use crate::{
    engines::{Control, Halt, Tour},
    game::{Board, Square},
};

/// A legal move from one of the beam's paths.
struct Shoot {
    /// The path's index in the beam.
    parent: usize,
    to: Square,
    strain: i64,
}

/// A tour that goes on from the board's path, if a beam of `width` paths finds one.
pub(super) fn tour_by_beam(
    board: &mut Board,
    guide: &mut FewestExits,
    width: usize,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    let mut beam = vec![(board.path().to_vec(), 0)];
    while !beam.is_empty() {
        let mut shoots = Vec::new();
        for (parent, (path, strain)) in beam.iter().enumerate() {
            control.check()?;
            let shared = switch_to(board, path);
            let mut moves = board.legal_moves();
            if moves.is_empty() && board.has_won() {
                return Ok(Some(tour_on(board)));
            }
            guide.catch_up(path, if parent == 0 { 0 } else { shared });
            guide.choose(path, &mut moves);
            let shoot = |to| Shoot { parent, to, strain: strain + guide.strain_added_by(to) };
            shoots.extend(moves.into_iter().map(shoot));
        }
        control.report(beam.len() as u64)?;
        shoots.sort_by_key(|shoot| shoot.strain);
        // Paths from different starts would share no steps, and switching between them is slow.
        shoots.truncate(if board.path().is_empty() { 1 } else { width });
        // In their parents' order, neighbouring paths share most of their steps.
        shoots.sort_by_key(|shoot| shoot.parent);
        let grown =
            |shoot: Shoot| ([&beam[shoot.parent].0[..], &[shoot.to]].concat(), shoot.strain);
        beam = shoots.into_iter().map(grown).collect();
    }
    Ok(None)
}

/// Puts `path`, whose moves are legal, on the board. Gives how many steps were there already.
fn switch_to(board: &mut Board, path: &[Square]) -> usize {
    let shared = board.path().iter().zip(path).take_while(|(own, square)| own == square).count();
    board.step_back_to(shared);
    for &square in &path[shared..] {
        board.step(square);
    }
    shared
}
