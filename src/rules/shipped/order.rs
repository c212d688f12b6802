//! `order=a1,e5,c3`: each of these squares opens once those before it in the list are visited.

use crate::prelude::*;

pub(super) fn rule() -> Rule {
    Rule::new("order", |_| {})
        .describe("Visit the waypoints in order.")
        .placed_by("a1,e5,c3", place)
        .shaped(Shape::sequence())
        .scattered_by(scatter)
        .drawn_by(read)
}

fn place(
    In(items): In<Vec<Item>>,
    squares: NamedSquares,
    mut commands: Commands,
) -> Result<(), String> {
    let mut earlier: Vec<Square> = Vec::new();
    for waypoint in items.iter().map(|item| item.squares[0]) {
        if earlier.contains(&waypoint) {
            return Err(format!("{} is in it twice", squares.name(waypoint)));
        }
        let mut square = commands.entity(waypoint.entity);
        square.with_child(Mark::waypoint(earlier.len() + 1));
        if let Some(&before) = earlier.last() {
            let reason = format!(
                "it is waypoint {}, which must follow {} on {}",
                earlier.len() + 1,
                earlier.len(),
                squares.name(before)
            );
            square.insert(OpensAfter::new([before.entity], reason));
        }
        earlier.push(waypoint);
    }
    Ok(())
}

fn scatter(tour: &Tour, _: &mut Dice) -> Vec<String> {
    tour.positions().map(|square| tour.size().name(square)).collect()
}

fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    let mut waypoints = picture.take(|mark| mark.strip_prefix('@')?.parse::<usize>().ok());
    waypoints.sort_by_key(|&(_, number)| number);
    match (1..).zip(&waypoints).find(|&(due, &(_, number))| due != number) {
        Some((due, (square, number))) => {
            Err(format!("{square} has @{number}, where @{due} is due"))
        }
        None => Ok(waypoints.into_iter().map(|(square, _)| square).collect()),
    }
}
