//! What is known about the knight on a plain rectangle, by arithmetic alone.

use crate::board::{Closure, Piece, Position, Size, leaps_by_arithmetic};

/// Whether `square` is in the two inner lines of a board four wide, where no tour starts or ends.
///
/// Outer squares lead only to inner ones, and there are as many of each. A tour that began inside
/// would have to alternate between them, and so would meet outer squares of one colour only.
pub(crate) fn is_inner(size: Size, square: Position) -> bool {
    (size.rows() == 4 && (1..3).contains(&square.row)) || (size.cols() == 4 && (1..3).contains(&square.col))
}

/// The theorem that rules out a tour with these `ends` (the start and the end), if one does.
pub(crate) fn theorem_against(size: Size, ends: [Option<Position>; 2], closure: Option<Closure>) -> Option<String> {
    let (short, long) = (size.rows().min(size.cols()), size.longest_side());
    let (is_odd, must_close) = (size.area() % 2 == 1, closure == Some(Closure::Closed));
    if short <= 2 && long > 1 {
        return Some(format!("on a board {short} wide, a knight cannot reach every square"));
    }
    if must_close && is_odd {
        return Some(format!(
            "every move changes colour, so a closed tour needs an even number of squares, and {size} has {}",
            size.area()
        ));
    }
    if must_close && (short == 4 || (short == 3 && long <= 8)) {
        return Some(format!("by Schwenk's theorem, a {size} board has no closed tour"));
    }
    let mut fixed = ends.into_iter().zip(["start", "end"]).filter_map(|(square, verb)| Some((square?, verb)));
    fixed.find_map(|(square, verb)| theorem_against_end(size, square, verb, closure))
}

fn theorem_against_end(size: Size, square: Position, verb: &str, closure: Option<Closure>) -> Option<String> {
    let (name, area) = (size.spell(square), size.area());
    if area % 2 == 1 && (square.row + square.col) % 2 == 1 {
        let census = format!("{} of the {area} squares have the corners' colour", area / 2 + 1);
        return Some(format!(
            "every move changes colour and {census}, so a tour must {verb} on that colour, not on {name}"
        ));
    }
    if is_inner(size, square) {
        let lines = if size.rows() == 4 && (1..3).contains(&square.row) { "rows" } else { "columns" };
        return Some(format!("on a board four wide no tour can {verb} in the two inner {lines}, where {name} is"));
    }
    let is_corner = |at: &Position| [0, size.rows() - 1].contains(&at.row) && [0, size.cols() - 1].contains(&at.col);
    let corners = leaps_by_arithmetic(Piece::KNIGHT, square).filter(is_corner).count();
    (corners > 1 && size.rows().min(size.cols()) == 3 && closure == Some(Closure::Open))
        .then(|| format!("two corners need {name}, so one of them must be the tour's other end, and that closes it"))
}
