//! The stock pictures that any mark can use: the pieces, a disc and the arrows.

use itertools::Itertools;

use super::Mark;
use crate::game::Piece;

const KNIGHTS: [&str; 5] = [
    "....#.#.... ...#####... ..##.####.. .#########. ########### \
     ###..###### ....######. ...######.. ..#######.. .#########.",
    "...#... ..###.. .#.###. ######. ...###. ..####. .######",
    "...#... ..###.. .#.###. ######. ...###. .######",
    "..#.. .###. #.### ##### ..### .####",
    ".##.. ####. ..##. .####",
];
const KINGS: [&str; 5] = [
    "....#.... ...###... ....#.... .##.#.##. ######### ######### \
     .#######. ..#####.. ..#####.. .#######.",
    "...#... ..###.. ...#... ##.#.## ####### .#####. .#####.",
    "...#... ..###.. #..#..# ####### .#####. .#####.",
    "..#.. #.#.# ##### ##### .###. .###.",
    "#.#.# ##### .###. .###.",
];
const WAZIRS: [&str; 4] = [
    "....#.... ...###... ..#####.. .###o###. ###ooo### .###o###. ..#####.. ...###... ....#....",
    "...#... ..###.. .##o##. ##ooo## .##o##. ..###.. ...#...",
    "..#.. .###. ##o## .###. ..#..",
    ".###. ##o## ##o## .###.",
];
const OTHER_PIECES: [&str; 5] = [
    "...###... ..#####.. ..#####.. ...###... .#######. ...###... \
     ...###... ..#####.. .#######. #########",
    "..###.. ..###.. .#####. ...#... ..###.. .#####. #######",
    "..###.. ..###.. .#####. ...#... ..###.. #######",
    ".###. .###. ..#.. ..#.. .###. #####",
    ".###. .###. ..#.. #####",
];

/// Discs of several sizes. Each has a margin, so that those on neighbouring squares do not touch.
pub(super) fn discs() -> impl Iterator<Item = String> {
    (1..=7).cartesian_product([0, 1]).map(|(radius, left): (i32, i32)| {
        let pixel = move |x: i32, y: i32| match x * x + y * y {
            0 => '@',
            far if far <= radius * (radius + 1) => '#',
            _ => '.',
        };
        let row = |y| (-radius - left..=radius + 1).map(|x| pixel(x, y)).collect::<String>();
        (-radius..=radius + 1).map(row).join(" ")
    })
}

/// An arrow that points north, and one that points north-east. The others are these, turned.
/// Any smaller, they look like crosses, and the glyph is clearer.
const ARROWS: [[&str; 2]; 3] = [
    [
        "....#.... ...###... ..#####.. .#######. ######### ...###... ...###... ...###... ...###...",
        "...###### ....##### .....#### ....##### ...###.## ..###...# .###..... ###...... .#.......",
    ],
    [
        "...#... ..###.. .#####. ####### ..###.. ..###.. ..###..",
        "..##### ...#### ...#### ..##### .###..# ###.... .#.....",
    ],
    ["..#.. .###. #.#.# ..#.. ..#..", ".#### ...## ..#.# .#..# #...."],
];

impl Piece {
    /// How the game draws it, for [`Mark::pictured`](crate::Mark::pictured).
    pub fn pictures(self) -> impl Iterator<Item = &'static str> {
        match self {
            Self::KNIGHT => &KNIGHTS[..],
            Self::KING => &KINGS,
            Self::WAZIR => &WAZIRS,
            _ => &OTHER_PIECES,
        }
        .iter()
        .copied()
    }

    /// How the full screen draws it. Where no picture fits, it has the sign that chess gives it.
    pub(crate) fn look(self) -> Mark {
        let (letter, glyph) = match self {
            Self::KNIGHT => ('N', '♞'),
            Self::KING => ('K', '♚'),
            Self::WAZIR => ('W', '◆'),
            _ => ('@', '●'),
        };
        Mark::new(letter, "the piece").drawn_as(glyph).pictured(self.pictures())
    }
}

/// The pictures of `glyph`, if it is an arrow.
pub(super) fn arrows(glyph: char) -> Option<[String; 3]> {
    let eighths = "↑↗→↘↓↙←↖".chars().position(|arrow| arrow == glyph)?;
    Some(ARROWS.map(|pair| {
        let mut rows: Vec<Vec<u8>> = pair[eighths % 2].split(' ').map(Vec::from).collect();
        for _ in 0..eighths / 2 {
            let column = |col| rows.iter().rev().map(|row: &Vec<u8>| row[col]).collect();
            rows = (0..rows.len()).map(column).collect();
        }
        String::from_utf8_lossy(&rows.join(&b' ')).into()
    }))
}
