//! `arrows=c3:up,d4:left`: the move from that square must end further up, down, left or right.

use crate::prelude::*;

/// A word, its symbol and its glyph, and whether a move from one square to another goes that way.
type Direction = (&'static str, char, char, fn(Position, Position) -> bool);

const DIRECTIONS: [Direction; 4] = [
    ("up", '^', '↑', |from, to| to.row < from.row),
    ("down", 'v', '↓', |from, to| to.row > from.row),
    ("left", '<', '←', |from, to| to.col < from.col),
    ("right", '>', '→', |from, to| to.col > from.col),
];

pub(super) fn rule() -> Rule {
    Rule::new("arrows", |_| {})
        .describe("From an arrow, you must move the way that it points.")
        .placed_by("c3:up,d4:left", place)
        .shaped(Shape::square().with_word(DIRECTIONS.map(|(word, ..)| word)))
        .scattered_by(scatter)
        .drawn_as(&[
            ("^", "up"),
            ("v", "down"),
            ("<", "left"),
            (">", "right"),
            ("↑", "up"),
            ("↓", "down"),
            ("←", "left"),
            ("→", "right"),
        ])
}

fn place(
    In(items): In<Vec<Item>>,
    squares: NamedSquares,
    mut commands: Commands,
) -> Result<(), String> {
    for item in &items {
        let (from, wanted) = (item.squares[0], &item.word);
        let direction = DIRECTIONS.into_iter().find(|(word, ..)| word.eq_ignore_ascii_case(wanted));
        let (word, symbol, glyph, goes) =
            direction.ok_or(format!("{wanted:?} is not up, down, left or right"))?;
        let reason = format!("the arrow on {} points {word}", squares.name(from));
        commands
            .entity(from.entity)
            .with_child(Mark::new(symbol, format!("arrow {word}")).drawn_as(glyph))
            .insert(BlockedLeaps::new(move |to| !goes(from.position, to), reason));
    }
    Ok(())
}

fn scatter(tour: &Tour, dice: &mut Dice) -> Vec<String> {
    let path: Vec<Position> = tour.positions().collect();
    let mut arrows = Vec::new();
    for place in 0..path.len() - 1 {
        let fitting: Vec<_> =
            DIRECTIONS.iter().filter(|(.., goes)| goes(path[place], path[place + 1])).collect();
        arrows.push(format!(
            "{}:{}",
            tour.size().name(path[place]),
            fitting[dice.below(fitting.len())].0
        ));
    }
    arrows.sort();
    arrows
}
