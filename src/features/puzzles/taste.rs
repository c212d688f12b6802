//! What makes a puzzle look designed: a solution with a character of its own, and clues that are
//! symmetric and spread out.

use itertools::Itertools;

use crate::{
    engines::{
        BoardTurn, Control, Dice, Graph, Vertex,
        reversal::{Landscape, Reversible, Stretch},
    },
    game::{Position, Size},
};

/// A random symmetry. The half turn is twice as likely, as it is the commonest in published
/// puzzles.
pub(super) fn random_symmetry(dice: &mut Dice) -> BoardTurn {
    [BoardTurn::HALF, BoardTurn::HALF, BoardTurn::LEFT_TO_RIGHT, BoardTurn::TOP_TO_BOTTOM]
        [dice.below(4)]
}

/// Changes `tour` at random, moving its ends and favouring straight runs, or turns, or neither. The
/// leaps of `graph` must go both ways.
pub(super) fn varied(graph: &Graph, tour: Vec<Vertex>, dice: &mut Dice) -> Vec<Vertex> {
    let mut style = Style { cost_of_a_turn: [1.6, 0.9, 0.0, -0.7][dice.below(4)] };
    let mut tour = Reversible::new(graph, tour);
    if graph.len() > 2 {
        _ = tour.anneal(&mut style, 60 * graph.len() as u64, dice, &Control::default());
    }
    tour.squares
}

struct Style {
    cost_of_a_turn: f32,
}

impl Landscape for Style {
    fn propose(&mut self, tour: &mut Reversible, dice: &mut Dice) -> Option<Stretch> {
        tour.propose(0, dice)
    }

    fn change(&mut self, tour: &Reversible, stretch: Stretch) -> Option<f32> {
        let turns = |stretch| {
            let squares = (0..tour.squares.len()).map(|place| tour.square_after(stretch, place));
            let bends = squares.map(|square| tour.graph.positions[square]).tuple_windows();
            bends
                .filter(|(from, at, to)| {
                    (from.row + to.row, from.col + to.col) != (2 * at.row, 2 * at.col)
                })
                .count() as f32
        };
        Some(self.cost_of_a_turn * (turns(stretch) - turns([0, 0])))
    }

    fn temperature(&self, _: f32) -> f32 {
        1.0
    }

    fn has_arrived(&mut self, _: &Reversible, _: Stretch, _: &mut Dice) -> bool {
        false
    }
}

/// The order in which to try taking things away, each of which stands on some `places`. A group has
/// the indices of a thing and of its image under `symmetry`, which stay or go together.
///
/// Those with no image come first. The rest come so that the last few are far apart.
pub(super) fn thinning_order(
    places: &[(usize, Vec<Position>)],
    size: Size,
    symmetry: BoardTurn,
    dice: &mut Dice,
) -> Vec<Vec<usize>> {
    let mut left = places.iter().collect_vec();
    dice.shuffle(&mut left);
    let mut lone = Vec::new();
    let mut groups = Vec::new();
    while let Some((index, squares)) = left.pop() {
        let image = squares.iter().map(|&square| symmetry.apply(size, square)).collect_vec();
        let is_image = |other: &[Position]| other.iter().sorted().eq(image.iter().sorted());
        match left.iter().position(|(_, other)| is_image(other)) {
            _ if is_image(squares) => groups.push((vec![*index], image)),
            Some(other) => groups
                .push((vec![*index, left.swap_remove(other).0], [&squares[..], &image].concat())),
            None => lone.push(vec![*index]),
        }
    }
    let mut spread = Vec::new();
    let mut taken: Vec<Position> = Vec::new();
    let distance = |(one, other): (&Position, &Position)| {
        one.row.abs_diff(other.row) + one.col.abs_diff(other.col)
    };
    // Caps distances at three squares, so that the shuffle decides among groups that are further
    // apart.
    while let Some(farthest) = groups.iter().position_max_by_key(|(_, squares)| {
        squares.iter().cartesian_product(&taken).map(distance).fold(3, u16::min)
    }) {
        let (group, squares) = groups.remove(farthest);
        taken.extend(squares);
        spread.push(group);
    }
    lone.into_iter().chain(spread.into_iter().rev()).collect()
}
