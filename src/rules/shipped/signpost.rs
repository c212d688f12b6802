//! `signpost=a4:s,b4:se`: each square has an arrow, and the next step is any square in that
//! direction, however far. The last step's square needs no arrow.

use crate::prelude::*;

/// A direction's letters and its glyph, and the rows down and columns right of one step that way.
const DIRECTIONS: [(&str, char, (i32, i32)); 8] = [
    ("n", '↑', (-1, 0)),
    ("ne", '↗', (-1, 1)),
    ("e", '→', (0, 1)),
    ("se", '↘', (1, 1)),
    ("s", '↓', (1, 0)),
    ("sw", '↙', (1, -1)),
    ("w", '←', (0, -1)),
    ("nw", '↖', (-1, -1)),
];

pub(super) fn rule() -> Rule {
    Rule::new("signpost", |app| _ = app.insert_resource(PieceName::new("signpost")))
        .describe("The next step is any square that the arrow points at, however far.")
        .placed_by("a2:e,b2:sw,a1:e", place)
        .shaped(Shape::square().with_word(DIRECTIONS.map(|(letters, ..)| letters)))
        .scattered_by(scatter)
        .drawn_by(read)
        .as_puzzle(|app| {
            _ = app.add_systems(Geometry, point_every_way.in_set(GeometrySystems::EditLeaps))
        })
}

/// The squares in one direction from `from`, as far as the edge.
fn ray(grid: &Grid, from: Position, (rows, cols): (i32, i32)) -> impl Iterator<Item = Entity> {
    (1..).map_while(move |far| grid.entity(from.offset(far * rows, far * cols)?))
}

fn point_every_way(grid: Res<Grid>, mut commands: Commands) {
    for square in grid.squares() {
        let rays = DIRECTIONS.iter().flat_map(|&(.., step)| ray(&grid, square.position, step));
        commands.entity(square.entity).insert(Leaps(rays.collect()));
    }
}

fn place(
    In(items): In<Vec<Item>>,
    grid: Res<Grid>,
    squares: NamedSquares,
    mut ending: ResMut<Ending>,
    mut commands: Commands,
) -> Result<(), String> {
    let playable = grid.squares().filter(|&square| squares.get(&squares.name(square)).is_ok());
    let mut bare: Vec<Square> = playable.collect();
    for item in &items {
        let (square, wanted) = (item.squares[0], &item.word);
        let direction =
            DIRECTIONS.iter().find(|(letters, ..)| letters.eq_ignore_ascii_case(wanted));
        let &(letters, glyph, step) =
            direction.ok_or(format!("{wanted:?} is no point of the compass"))?;
        let place = bare.iter().position(|&own| own == square);
        bare.remove(place.ok_or(format!("{} has two arrows", squares.name(square)))?);
        commands
            .entity(square.entity)
            .insert(Leaps(ray(&grid, square.position, step).collect()))
            .with_child(Mark::named(letters, "signpost").drawn_as(glyph));
    }
    match bare[..] {
        [] => {}
        [last] => {
            ending.square = Some(last.position);
            commands.entity(last.entity).insert(Leaps::default());
        }
        [one, other, ..] => {
            let [one, other] = [one, other].map(|square| squares.name(square));
            return Err(format!(
                "{one} and {other} have no arrow, and only the last square needs none"
            ));
        }
    }
    Ok(())
}

fn scatter(tour: &Tour, _: &mut Dice) -> Vec<String> {
    let mut leaps = Vec::from_iter(tour.positions().zip(tour.positions().skip(1)));
    // In the tour's order, the value would give that order away.
    leaps.sort();
    let arrow = |(from, to): (Position, Position)| {
        let step = (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32);
        let (letters, ..) = DIRECTIONS.iter().find(|direction| direction.2 == step)?;
        Some(format!("{}:{letters}", tour.size().name(from)))
    };
    leaps.into_iter().filter_map(arrow).collect()
}

fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    // Published puzzles have a star on the last square.
    picture.take(|mark| ["*", "★", "☆", "⭐"].contains(&mark).then_some(()));
    let direction = |mark: &str| {
        let mark = &mark.replace('⬆', "↑").replace('➡', "→").replace('⬇', "↓").replace('⬅', "←");
        let is_drawn = |&&(letters, glyph, _): &&(&str, char, _)| {
            letters.eq_ignore_ascii_case(mark) || mark.chars().eq([glyph])
        };
        DIRECTIONS.iter().find(is_drawn)
    };
    // Beside arrows in small letters or glyphs, S and E are the start and the end.
    let mut arrows =
        picture.take(|mark| direction(mark).filter(|_| !mark.contains(char::is_uppercase)));
    let has_small = !arrows.is_empty();
    arrows.extend(
        picture.take(|mark| direction(mark).filter(|_| !has_small || !["S", "E"].contains(&mark))),
    );
    Ok(arrows.into_iter().map(|(square, (letters, ..))| format!("{square}:{letters}")).collect())
}
