//! The ID of a puzzle that has no rules: `k` for the knight, and `p` for another piece.
//!
//! For a board of A squares, the digits of a `k` are these, lowest first:
//!
//! 1. the rows less 1, and the columns less 1, in base 10;
//! 2. the holes' places in reading order, from 1, as a list;
//! 3. the clues' steps, as a list;
//! 4. for each clue by step, the index of its square among the candidates in reading order, in the
//!    base of their number.
//!
//! A list of ascending numbers is its length (base A + 1), its widest gap W less 1 (base A), and each
//! gap less 1 (base W). The first gap is from 0, and an empty list has W = 1. A clue's candidates are
//! the squares that are no hole and hold no earlier clue. After the first clue, they must also have
//! the colour that suits the step.
//!
//! A `p` begins with the number of leaps (base 16) and each leap's two legs (base 257). The rest is as
//! above, but its candidates may have either colour.

use super::id_digits::{Digits, IdNumber, MISTYPED};
use crate::{
    game::{Piece, Position, Size},
    notation::Setup,
    rules::Variant,
};

/// The base in which a leap's row or column distance is written: one more than the longest.
const LEGS: usize = 257;
const SIDES: usize = 10;

impl Size {
    pub(crate) const LONGEST_PUZZLE_SIDE: u16 = 10;
}

/// The board of `variant` as a puzzle has it, if an ID of this kind can hold all of it.
pub(crate) fn setup_of(variant: &Variant) -> Option<Setup> {
    let mut setup = variant.setup.clone();
    setup.clues.extend(setup.start.take().map(|start| (start, 1)));
    let could_fit = variant.rules.is_empty()
        && !setup.clues.is_empty()
        && setup.size.longest_side() <= Size::LONGEST_PUZZLE_SIDE;
    (could_fit && decode(&encode(&setup)).as_ref() == Ok(&setup)).then_some(setup)
}

pub(crate) fn encode(setup: &Setup) -> String {
    let size = setup.size;
    let mut digits = Digits::default();
    let format = usize::from(setup.piece != Piece::KNIGHT);
    if format == 1 {
        digits.push(setup.piece.leaps().count(), 16);
        for leg in setup.piece.leaps().flat_map(<[u16; 2]>::from) {
            digits.push(leg.into(), LEGS);
        }
    }
    digits.push(usize::from(size.rows()) - 1, SIDES);
    digits.push(usize::from(size.cols()) - 1, SIDES);
    digits.push_ascending(setup.holes.iter().map(|&hole| size.index(hole) + 1), size);
    let mut clues: Vec<(usize, Position)> =
        setup.clues.iter().map(|(&at, &step)| (step as usize, at)).collect();
    clues.sort();
    digits.push_ascending(clues.iter().map(|&(step, _)| step), size);
    for (index, &(step, square)) in clues.iter().enumerate() {
        let places = places(setup, &clues[..index], step);
        digits.push(places.iter().take_while(|&&place| place != square).count(), places.len());
    }
    digits.id(format)
}

pub(crate) fn decode(id: &str) -> Result<Setup, String> {
    let (format, mut number) = IdNumber::of(id)?;
    if format > 1 {
        return Err("it is the ID of a level with rules or options".into());
    }
    let setup = number.piece(format).and_then(|piece| number.setup(piece));
    setup.filter(|setup| Variant::new(setup.clone()).build().is_ok()).ok_or_else(|| MISTYPED.into())
}

/// The squares on which the clue for `step` could be, given the `earlier` clues. For a knight,
/// which changes colour on each move, only one colour is possible.
fn places(setup: &Setup, earlier: &[(usize, Position)], step: usize) -> Vec<Position> {
    let parity = |step: usize, square: Position| (step + usize::from(square.row + square.col)) % 2;
    let is_possible = |square: &Position| {
        !setup.holes.contains(square)
            && earlier.iter().all(|&(before, at)| {
                at != *square
                    && (setup.piece != Piece::KNIGHT || parity(before, at) == parity(step, *square))
            })
    };
    setup.size.positions().filter(is_possible).collect()
}

impl Digits {
    /// Writes ascending numbers from 1: how many, their widest gap, and each gap.
    fn push_ascending(&mut self, numbers: impl Iterator<Item = usize>, size: Size) {
        let gaps: Vec<usize> = numbers
            .scan(0, |last, number| Some(number - std::mem::replace(last, number)))
            .collect();
        let widest = gaps.iter().copied().max().unwrap_or(1);
        self.push(gaps.len(), size.area() + 1);
        self.push(widest - 1, size.area());
        for gap in gaps {
            self.push(gap - 1, widest);
        }
    }
}

impl IdNumber {
    fn take_ascending(&mut self, size: Size) -> Option<Vec<usize>> {
        let count = self.take(size.area() + 1)?;
        let widest = self.take(size.area())? + 1;
        let mut last = 0;
        (0..count)
            .map(|_| {
                last += self.take(widest)? + 1;
                Some(last)
            })
            .collect()
    }

    fn piece(&mut self, format: usize) -> Option<Piece> {
        if format == 0 {
            return Some(Piece::KNIGHT);
        }
        let leaps =
            (0..self.take(16)?).map(|_| Some((self.take(LEGS)? as u16, self.take(LEGS)? as u16)));
        Piece::with_leaps(&leaps.collect::<Option<Vec<_>>>()?).ok()
    }

    fn setup(&mut self, piece: Piece) -> Option<Setup> {
        let size = Size::new(self.take(SIDES)? as u16 + 1, self.take(SIDES)? as u16 + 1).ok()?;
        let holes =
            self.take_ascending(size)?.into_iter().map(|place| size.positions().nth(place - 1));
        let mut setup = Setup { piece, holes: holes.collect::<Option<_>>()?, ..Setup::new(size) };
        let mut clues = Vec::new();
        for step in self.take_ascending(size)? {
            let places = places(&setup, &clues, step);
            clues.push((step, places[self.take(places.len())?]));
        }
        setup.clues = clues.into_iter().map(|(step, square)| (square, step as u32)).collect();
        (self.is_spent() && !setup.clues.is_empty()).then_some(setup)
    }
}

const _: () =
    assert!(Size::LONGEST_PUZZLE_SIDE as usize <= SIDES, "larger puzzles need a new format");
