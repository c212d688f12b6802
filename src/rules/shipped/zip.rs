//! `zip=c5,e2,a5`: one line through every square, from the first waypoint to the last by way of the
//! others in order. In a picture, the waypoints are numbers.

use crate::prelude::*;

pub(super) fn rule() -> Rule {
    Rule::new("zip", plugin)
        .describe("Draw one line from the first waypoint to the last, through the others in order.")
        .placed_by("c5,e2,a5", place)
        .shaped(Shape::sequence())
        .scattered_by(|tour, _| tour.positions().map(|square| tour.size().name(square)).collect())
        .drawn_by(read)
        .as_puzzle(plugin)
}

fn plugin(app: &mut App) {
    let be_wazir = |mut piece: ResMut<Piece>| *piece = Piece::WAZIR;
    app.add_systems(Geometry, be_wazir.in_set(GeometrySystems::Reshape));
}

fn place(
    In(items): In<Vec<Item>>,
    squares: NamedSquares,
    mut ending: ResMut<Ending>,
    mut commands: Commands,
) -> Result<(), String> {
    let waypoints: Vec<Square> = items.iter().map(|item| item.squares[0]).collect();
    for (index, waypoint) in waypoints.iter().enumerate() {
        if waypoints[..index].contains(waypoint) {
            return Err(format!("{} is in it twice", squares.name(*waypoint)));
        }
        let mut square = commands.entity(waypoint.entity);
        square.with_child(Mark::waypoint(index + 1));
        if let Some(&before) = waypoints[..index].last() {
            let reason = format!(
                "it is waypoint {}, which must follow {index} on {}",
                index + 1,
                squares.name(before)
            );
            square.insert(OpensAfter::new([before.entity], reason));
        }
    }
    let [first, .., last] = waypoints[..] else {
        return Err("it needs two waypoints or more".into());
    };
    commands.entity(first.entity).insert(Clue(1));
    ending.square = Some(last.position);
    Ok(())
}

fn read(picture: &mut Picture) -> Result<Vec<String>, String> {
    let mut waypoints = picture.take(|mark| mark.strip_prefix('@')?.parse::<usize>().ok());
    // Where the waypoints have their sign, a bare number is some other mark.
    if waypoints.is_empty() {
        waypoints = picture.take(|mark| mark.parse().ok());
    }
    waypoints.sort_by_key(|&(_, number)| number);
    match (1..).zip(&waypoints).find(|&(due, &(_, number))| due != number) {
        Some((due, (square, number))) => Err(format!("{square} has {number}, where {due} is due")),
        None => Ok(waypoints.into_iter().map(|(square, _)| square).collect()),
    }
}
