//! `keys=b2:d4,c1:d4`, as `KEY:DOOR`: a door opens once all its keys are visited.

use crate::prelude::*;

/// The board has other uses for E, K, O, S, V, W and X.
const LETTERS: &str = "ABCDFGHJLMNPQRTUYZ";

const KEYS: [&str; 4] = [
    ".###....... #####...... ##@######## #####..#.## .###...#.#.",
    ".###..... #####.... ##@###### #####.#.# .###..#.#",
    ".###... .#@#... .###... ..#.... ..##... ..#.... ..##...",
    ".#... #@### .#.#.",
];
const SHUT_DOORS: [&str; 4] = [
    "..#####.. .#######. ######### ####@#### ######### #######o# ######### ######### ######### #########",
    ".#####. ####### ###@### ####### #####o# ####### ####### #######",
    ".###. ##### ##@## ##### ###o# #####",
    ".###. ##### ##@#o #####",
];
/// A frame, with the square showing through it and the leaf swung aside.
const OPEN_DOORS: [&str; 4] = [
    "..#####.. .###@###. ##.....## ###.....# ###.....# ###.....# #o#.....# ###.....# ###.....# ##......#",
    ".##@##. ####### ##....# ##....# ##....# #o....# ##....# #.....#",
    ".#@#. ##### #...# #...# #...# #...#",
    ".#@#. ##### #...# #...#",
];

pub(super) fn rule() -> Rule {
    Rule::new("keys", |_| {})
        .describe("A door opens once you have all its keys.")
        .placed_by("b2:d4,c1:d4", place)
        .shaped(Shape::pair("a key", "its door"))
        .scattered_by(scatter)
        .drawn_by(read)
}

fn place(
    In(items): In<Vec<Item>>,
    squares: NamedSquares,
    mut commands: Commands,
) -> Result<(), String> {
    let mut doors: Vec<Square> = Vec::new();
    for item in items {
        let (key, door) = (item.squares[0], item.squares[1]);
        let number = doors.iter().position(|&known| known == door).unwrap_or(doors.len());
        let letter = LETTERS[number % LETTERS.len()..][..1].repeat(1 + number / LETTERS.len());
        let look = |name: &str, meaning| {
            Mark::named(name, meaning).coloured(number as u8).captioned(&letter)
        };
        if number == doors.len() {
            doors.push(door);
            let shut = look(&letter, "door").pictured(SHUT_DOORS);
            let open = look(&letter, "door").pictured(OPEN_DOORS);
            commands.entity(door.entity).with_child(open.when_shut(shut));
        }
        commands.entity(key.entity).with_child(look(&letter.to_lowercase(), "key").pictured(KEYS));
        let reason = format!("it is a door, and its key is on {}", squares.name(key));
        commands.entity(door.entity).insert(OpensAfter::new([key.entity], reason));
    }
    Ok(())
}

/// A door soon after its key says the most about both. Keys and doors take turns in threes, so that
/// no door is a key.
fn scatter(tour: &Tour, dice: &mut Dice) -> Vec<String> {
    let names: Vec<String> = tour.positions().map(|square| tour.size().name(square)).collect();
    let keys = (0..names.len()).filter(|place| place % 6 < 3);
    let pair = |key: usize| {
        Some(format!("{}:{}", names[key], names.get(key / 3 * 3 + 3 + dice.below(3))?))
    };
    let mut pairs: Vec<String> = keys.filter_map(pair).collect();
    // In the tour's order, the letters would give that order away.
    pairs.sort();
    pairs
}

/// A door is a capital letter, and its keys are that letter in lower case.
fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    let mut marks = picture.take(|mark| {
        let first =
            mark.chars().next().filter(|first| LETTERS.contains(first.to_ascii_uppercase()))?;
        mark.chars().all(|letter| letter == first).then(|| mark.to_owned())
    });
    marks.sort_by_key(|(_, mark)| (mark.len(), mark.to_lowercase()));
    let mut items = Vec::new();
    for alike in marks.chunk_by(|one, next| one.1.eq_ignore_ascii_case(&next.1)) {
        let (keys, doors): (Vec<_>, Vec<_>) =
            alike.iter().partition(|(_, mark)| *mark == mark.to_lowercase());
        let (square, mark) = &alike[0];
        if keys.is_empty() || doors.is_empty() {
            let [own, other] = if keys.is_empty() { ["door", "key"] } else { ["key", "door"] };
            return Err(format!("{mark} on {square} is a {own}, and has no {other}"));
        }
        for (door, _) in doors {
            items.extend(keys.iter().map(|(key, _)| format!("{key}:{door}")));
        }
    }
    Ok(items)
}
