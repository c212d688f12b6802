//! `keys=b2:d4,c1:d4`, as `KEY:DOOR`: a door opens once all its keys are visited.

use crate::prelude::*;

/// The board has other uses for E, K, O, S, V, W and X.
const LETTERS: &str = "ABCDFGHJLMNPQRTUYZ";

pub(super) fn rule() -> Rule {
    Rule::new("keys", |_| {})
        .describe("A door opens once its keys are visited.")
        .placed_by("b2:d4,c1:d4", place)
        .scattered_by(scatter)
}

fn place(In(value): In<String>, squares: NamedSquares, mut commands: Commands) -> Result<(), String> {
    let mut doors: Vec<Square> = Vec::new();
    for item in value.split(',') {
        let (key, door) = squares.split(item)?;
        let door = squares.get(door)?;
        let number = doors.iter().position(|&known| known == door).unwrap_or(doors.len());
        let letter = LETTERS[number % LETTERS.len()..][..1].repeat(1 + number / LETTERS.len());
        if number == doors.len() {
            doors.push(door);
            commands.entity(door.entity).with_child(Mark::named(&letter, "door").coloured(number as u8));
        }
        commands.entity(key.entity).with_child(Mark::named(&letter.to_lowercase(), "key").coloured(number as u8));
        let reason = format!("it is a door, and its key is on {}", squares.name(key));
        commands.entity(door.entity).insert(OpensAfter::new([key.entity], reason));
    }
    Ok(())
}

fn scatter(tour: &Tour, dice: &mut Dice) -> String {
    let names: Vec<String> = tour.positions().map(|square| tour.size().name(square)).collect();
    let places = dice.pick(2 * (1 + names.len().isqrt() / 3), names.len());
    let pair = |two: &[usize]| format!("{}:{}", names[two[0].min(two[1])], names[two[0].max(two[1])]);
    places.chunks_exact(2).map(pair).collect::<Vec<_>>().join(",")
}
