//! `guards=d5:queen,a1:rook`: enemy pieces, which attack as in chess. The piece may not land on a
//! square that a standing guard attacks, and it captures a guard by landing on it.

use crate::prelude::*;

/// A kind of guard.
struct Kind {
    name: &'static str,
    letter: char,
    glyph: char,
    /// The rows down and the columns right of one step in each of its directions.
    steps: &'static [(i32, i32)],
    /// How many steps it goes in one direction.
    range: i32,
    pictures: [&'static str; 3],
}

/// A rook's four directions, and then a bishop's.
const LINES: [(i32, i32); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const LEAPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

#[rustfmt::skip]
const KINDS: [Kind; 6] = [
    Kind { name: "queen", letter: 'Q', glyph: '♛', steps: &LINES, range: i32::MAX, pictures: [
        "#...#...# #..###..# ##.###.## ######### .#######. ..#####.. ..#####.. .#######.",
        "#..#..# #.###.# ####### .##@##. ..###.. .#####.",
        "#.#.# ##### .#@#. #####",
    ] },
    Kind { name: "rook", letter: 'R', glyph: '♜', steps: LINES.split_at(4).0, range: i32::MAX, pictures: [
        "##..#..## ##.###.## ######### ..#####.. ..#####.. ..#####.. .#######. #########",
        "##.#.## ####### .#####. .##@##. .#####. #######",
        "##.## ##### .#@#. #####",
    ] },
    Kind { name: "bishop", letter: 'B', glyph: '♝', steps: LINES.split_at(4).1, range: i32::MAX, pictures: [
        "....#.... ...###... ..###.#.. ..##.##.. ..#####.. ...###... ..#####.. ####.####",
        "...#... ..###.. .#####. .##@##. ..###.. ###.###",
        "..#.. .###. .#@#. ##.##",
    ] },
    Kind { name: "knight", letter: 'N', glyph: '♞', steps: &LEAPS, range: 1, pictures: [
        "...#.#... ..#####.. .##.####. ######### ##..##### ...#####. ..######. .########",
        "...#... ..###.. .#.###. ####@#. ...###. .######",
        ".##.. ####. .#@#. .####",
    ] },
    Kind { name: "king", letter: 'K', glyph: '♚', steps: &LINES, range: 1, pictures: [
        "....#.... ...###... ....#.... .##.#.##. ######### .#######. ..#####.. .#######.",
        "...#... ..###.. #..#..# ###@### .#####. .#####.",
        "..#.. ##### .#@#. #####",
    ] },
    Kind { name: "pawn", letter: 'P', glyph: '♟', steps: &[(1, 1), (1, -1)], range: 1, pictures: [
        "......... ...###... ..#####.. ...###... ..#####.. ...###... ..#####.. .#######.",
        "....... ..###.. ..###.. ..#@#.. ..###.. .#####.",
        "..... .###. .#@#. #####",
    ] },
];

pub(super) fn rule() -> Rule {
    Rule::new("guards", plugin)
        .describe("You cannot land where a guard attacks. Land on a guard to capture it.")
        .placed_by("d5:queen,a1:rook", place)
        .shaped(Shape::square().with_word(KINDS.map(|kind| kind.name)))
        .drawn_by(read)
}

fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Path>.or_eager(on_message::<Refused>);
    app.add_systems(Veto, keep_out_of_attack)
        .add_systems(Update, shade.run_if(is_stale).in_set(GameSystems::Labelling));
}

/// On a guard's square. The guard stands for as long as that square is free.
#[derive(Component)]
struct Guard {
    /// The squares in each of its directions, nearest first.
    lines: Vec<Vec<Entity>>,
    reason: String,
}

type Guards<'w, 's> = Query<'w, 's, (&'static Guard, &'static Occupancy)>;

/// Each standing guard with each of its lines, as far as the first standing guard in that line.
fn attacks<'a>(guards: &'a Guards) -> impl Iterator<Item = (&'a Guard, &'a [Entity])> {
    let is_standing =
        |&square: &Entity| guards.get(square).is_ok_and(|(_, own)| *own == Occupancy::Free);
    let standing = guards.iter().filter(|(_, own)| **own == Occupancy::Free);
    standing.flat_map(move |(guard, _)| {
        guard
            .lines
            .iter()
            .filter_map(move |line| Some((guard, line.split_inclusive(is_standing).next()?)))
    })
}

fn place(
    In(items): In<Vec<Item>>,
    grid: Res<Grid>,
    squares: NamedSquares,
    mut commands: Commands,
) -> Result<(), String> {
    for (index, Item { squares: at, word, .. }) in items.iter().enumerate() {
        let (square, name) = (at[0], squares.name(at[0]));
        let kind = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(word));
        let kind = kind.ok_or(format!(
            "{word:?} is no guard: write queen, rook, bishop, knight, king or pawn"
        ))?;
        if items[..index].iter().any(|earlier| earlier.squares[0] == square) {
            return Err(format!("{name} has two guards"));
        }
        let line = |&(rows, cols): &(i32, i32)| {
            (1..=kind.range)
                .map_while(|far| grid.entity(square.position.offset(far * rows, far * cols)?))
                .collect()
        };
        let guard = Guard {
            lines: kind.steps.iter().map(line).collect(),
            reason: format!("the {} on {name} attacks it", kind.name),
        };
        let mark = Mark::named(&format!("!{}", kind.letter), kind.name).drawn_as(kind.glyph);
        commands.entity(square.entity).insert(guard).with_child(
            mark.coloured(Colour::White).pictured(kind.pictures).captioned(kind.letter),
        );
    }
    Ok(())
}

fn keep_out_of_attack(guards: Guards, mut candidates: ResMut<Candidates>) {
    for (guard, line) in attacks(&guards) {
        if candidates.iter().any(|to| line.contains(&to.entity)) {
            candidates.strike(guard.reason.clone(), |to| line.contains(&to.entity));
        }
    }
}

/// On the mark of an attacked square.
#[derive(Component)]
struct Shade;

/// Marks the line of attack of a move that was just refused and, where moves are lit, every attacked
/// square.
fn shade(
    guards: Guards,
    grid: Res<Grid>,
    sight: Res<Sight>,
    squares: Query<&Occupancy>,
    shades: Query<Entity, With<Shade>>,
    mut refused: MessageReader<Refused>,
    mut commands: Commands,
) {
    for shade in &shades {
        commands.entity(shade).despawn();
    }
    let tried = refused.read().last().and_then(|Refused(refusal)| match refusal {
        Refusal::Vetoed { square, .. } => grid.entity(*square),
        _ => None,
    });
    let to_tried =
        |line: &[Entity]| Some(line[..=line.iter().position(|&own| Some(own) == tried)?].to_vec());
    let shown: Vec<Entity> =
        attacks(&guards).filter_map(|(_, line)| to_tried(line)).flatten().collect();
    for square in grid
        .squares()
        .map(|square| square.entity)
        .filter(|&square| squares.get(square) == Ok(&Occupancy::Free))
    {
        let mark = if shown.contains(&square) {
            Mark::new('%', "the line of attack").tinted(Colour::Orange)
        } else if *sight == Sight::Lit && attacks(&guards).any(|(_, line)| line.contains(&square)) {
            Mark::new('~', "attacked").tinted(Colour::Red)
        } else {
            continue;
        };
        commands.entity(square).with_child((Shade, mark));
    }
}

fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    let guards = picture.take(|mark| {
        KINDS.iter().find(|kind| mark.chars().eq(['!', kind.letter])).map(|kind| kind.name)
    });
    // A board that is copied from a game has its attacked squares marked.
    if !guards.is_empty() {
        picture.take(|mark| ["~", "%"].contains(&mark).then_some(()));
    }
    Ok(guards.into_iter().map(|(square, kind)| format!("{square}:{kind}")).collect())
}
