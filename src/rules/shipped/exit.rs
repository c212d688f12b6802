//! `exit=e5`: landing there wins, however empty the board. The fewer moves, the better.

use crate::prelude::*;

/// A chequered flag.
const FLAGS: [&str; 4] = [
    "#*o*o*o*o #o*o*o*o* #*o*o*o*o #o*o*o*o* #*o*o*o*o #........ #........ #........ ###......",
    "#*o*o*o #o*o*o* #*o*o*o #o*o*o* #...... #...... ##.....",
    "#*o*o* #o*o*o #*o*o* #o*o*o #..... #.....",
    "#*o*o #o*o* #*o*o #....",
];

pub(super) fn rule() -> Rule {
    Rule::new("exit", |app| {
        _ = app.add_systems(Geometry, score_moves.in_set(GeometrySystems::EditLeaps))
    })
    .describe("The game ends on the exit, however many squares are left.")
    .placed_by("e5", place)
    .shaped(Shape::square())
    .drawn_as(&[("O", "")])
}

fn place(In(items): In<Vec<Item>>, mut commands: Commands) -> Result<(), String> {
    for item in items {
        let mark = Mark::new('O', "exit").coloured(Colour::Green).pictured(FLAGS).captioned("EXIT");
        let mut square = commands.entity(item.squares[0].entity);
        square.insert(Exit::new("You are out!")).with_child(mark);
    }
    Ok(())
}

/// The moves are the score, unless another rule has a score of its own.
fn score_moves(grid: Res<Grid>, score: Option<Res<Score>>, mut commands: Commands) {
    let moves = Score::fewest("moves");
    if score.is_none_or(|score| *score == moves) {
        commands.insert_resource(moves);
        for square in grid.squares() {
            commands.entity(square.entity).insert(LeapPoints::new(|_| 1));
        }
    }
}
