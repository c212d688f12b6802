//! `walls=a1:b3,c2:e3`: no move between the two squares, either way.

use crate::prelude::*;

pub(super) fn rule() -> Rule {
    Rule::new("walls", plugin)
        .describe("You cannot move through a wall.")
        .placed_by("a1:b3,c2:e3", place)
        .shaped(Shape::edge())
        .scattered_by(scatter)
        .drawn_by(read)
}

fn plugin(app: &mut App) {
    app.init_resource::<Walls>().add_systems(PostStartup, object_to_idle_walls);
}

/// The two squares of each wall.
#[derive(Resource, Default)]
struct Walls(Vec<[Square; 2]>);

fn place(
    In(items): In<Vec<Item>>,
    squares: NamedSquares,
    mut walls: ResMut<Walls>,
    mut commands: Commands,
) -> Result<(), String> {
    let mut far_walls = 0;
    for item in items {
        let (one, other) = (item.squares[0], item.squares[1]);
        let distance = one.position.row.abs_diff(other.position.row)
            + one.position.col.abs_diff(other.position.col);
        if distance == 0 {
            return Err(format!("{} is on both sides of a wall", squares.name(one)));
        }
        if walls.0.contains(&[one, other]) || walls.0.contains(&[other, one]) {
            continue;
        }
        walls.0.push([one, other]);
        far_walls += usize::from(distance > 1);
        for (from, to) in [(one, other), (other, one)] {
            let mark = match distance {
                1 => Mark::on_edge(to.position, "wall"),
                _ => Mark::named(&format!("w{far_walls}"), "end of wall").coloured(far_walls as u8),
            };
            let reason = format!("a wall parts it from {}", squares.name(from));
            let block = BlockedLeaps::new(move |target| target == to.position, reason);
            commands.entity(from.entity).with_child((mark, block));
        }
    }
    Ok(())
}

/// A wall that no move meets is a slip. Only now have all the rules added their leaps.
fn object_to_idle_walls(
    walls: Res<Walls>,
    leaps: Query<&Leaps>,
    squares: NamedSquares,
    mut objections: ResMut<Objections>,
) {
    let is_leap = |from: Square, to: Square| {
        leaps.get(from.entity).is_ok_and(|leaps| leaps.0.contains(&to.entity))
    };
    if let Some(wall) = walls.0.iter().find(|&&[a, b]| !is_leap(a, b) && !is_leap(b, a)) {
        let [one, other] = wall.map(|end| squares.name(end));
        objections.raise(format!(
            "the rule walls has a wall between {one} and {other}, which no move joins"
        ));
    }
}

/// A move that the tour does not make joins two squares that are as far apart as some that it does.
fn scatter(tour: &Tour, _: &mut Dice) -> Vec<String> {
    let path: Vec<Position> = tour.positions().collect();
    let legs =
        |one: Position, other: Position| (one.row.abs_diff(other.row), one.col.abs_diff(other.col));
    let mut leaps: Vec<_> = path.windows(2).map(|leap| legs(leap[0], leap[1])).collect();
    // A leap that is made only once may be one that a rule has added for that square alone.
    let made = leaps.clone();
    leaps.retain(|leap| made.iter().filter(|&other| other == leap).count() > 1);
    leaps.sort();
    leaps.dedup();
    let mut unused = Vec::new();
    for (index, &one) in path.iter().enumerate() {
        let later = path[..path.len() - usize::from(index == 0)].iter().skip(index + 2);
        unused.extend(
            later
                .filter(|&&other| leaps.contains(&legs(one, other)))
                .map(|&other| [one.min(other), one.max(other)]),
        );
    }
    unused.sort();
    unused.into_iter().map(|wall| wall.map(|end| tour.size().name(end)).join(":")).collect()
}

/// A wall is a line between neighbours, or `w1` on each of two squares that are farther apart.
fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    let mut walls = Vec::from_iter(picture.take_walls().into_iter().map(|wall| wall.join(":")));
    let mut ends = picture.take(|mark| mark.strip_prefix('w')?.parse::<u32>().ok());
    ends.sort_by_key(|&(_, number)| number);
    for alike in ends.chunk_by(|one, next| one.1 == next.1) {
        let [(one, _), (other, _)] = alike else {
            return Err(format!("w{} on {} must be on just two squares", alike[0].1, alike[0].0));
        };
        walls.push(format!("{one}:{other}"));
    }
    Ok(walls)
}
