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
    Rule::new("exit", |app| _ = app.insert_resource(Score::fewest("moves")))
        .describe("The game ends on the exit, however many squares are left.")
        .placed_by("e5", place)
        .shaped(Shape::square())
        .drawn_as(&[("O", "")])
}

fn place(In(items): In<Vec<Item>>, grid: Res<Grid>, mut commands: Commands) -> Result<(), String> {
    for item in items {
        let mark = Mark::new('O', "exit").coloured(Colour::Green).pictured(FLAGS).captioned("EXIT");
        let mut square = commands.entity(item.squares[0].entity);
        square.insert(Exit::new("You are out!")).with_child(mark);
    }
    for square in grid.squares() {
        commands.entity(square.entity).insert(LeapPoints::new(|_| 1));
    }
    Ok(())
}
