//! Rejects a built board whose options contradict each other.

use bevy_ecs::prelude::*;

use super::{Clue, ClueSquares, Ending, Variant, options, variant::Origin};
use crate::{
    engines::{Graph, Symmetry, Vertex},
    game::{ChangingBoard, Grid, Occupancy, Piece, Position, SetupError},
    notation::Setup,
};

/// Checks that the rules left every square either free or a hole.
pub(super) fn check_squares(world: &World) -> Result<(), SetupError> {
    const INSTEAD: &str = "Occupancy::Hole takes one out of the tour";
    for square in world.resource::<Grid>().squares() {
        let fault = match world.get(square.entity) {
            Some(Occupancy::Free | Occupancy::Hole) => continue,
            Some(_) => {
                format!("a rule marked a square as visited; {INSTEAD}, and Clue(1) fixes the start")
            }
            None => format!("a rule despawned a square; {INSTEAD}"),
        };
        return Err(SetupError::new(fault));
    }
    Ok(())
}

/// Checks the board as the geometry rules left it, and gathers its clues.
pub(super) fn check(world: &World, graph: &Graph) -> Result<ClueSquares, SetupError> {
    if graph.len() == 0 {
        return Err(SetupError::new("the board is all holes"));
    }
    let due = gather_clues(world, graph)?;
    check_options_stand(world, graph, &due)?;
    if let Some(end) = world.resource::<Ending>().square {
        check_end(graph, &due, end)?;
    }
    if let Some(symmetry) =
        world.resource::<Ending>().symmetry.filter(|&symmetry| !graph.turns().has(symmetry))
    {
        let is_oblong = symmetry == Symmetry::Quarter && graph.size.rows() != graph.size.cols();
        let cause =
            if is_oblong { "it is not square" } else { "its holes or its leaps would move" };
        return Err(SetupError::new(format!(
            "the board itself is not kept by {}: {cause}",
            symmetry.spelled_out()
        )));
    }
    let pinned: Vec<_> = due
        .iter()
        .enumerate()
        .filter_map(|(index, at)| Some((index + 1, graph.vertex((*at)?)?)))
        .collect();
    if !world.contains_resource::<ChangingBoard>() {
        pinned.windows(2).try_for_each(|pair| check_gap(graph, pair[0], pair[1]))?;
    }
    Ok(ClueSquares(due.into()))
}

/// A rule may add to the options. If it overrode one, the answer would be to a question that nobody
/// asked.
fn check_options_stand(
    world: &World,
    graph: &Graph,
    due: &[Option<Position>],
) -> Result<(), SetupError> {
    let (Variant { setup, origin, .. }, ending) = (world.resource(), world.resource::<Ending>());
    if *origin == Origin::Save {
        return Ok(());
    }
    let is_piece_chosen = setup.piece != Piece::default() || *origin == Origin::OptionsWithPiece;
    let is_moved =
        |at: Position, step: u32| due.get(step.wrapping_sub(1) as usize) != Some(&Some(at));
    let overridden = [
        ("the piece", is_piece_chosen && setup.piece != *world.resource::<Piece>()),
        ("a hole", setup.holes.iter().any(|&hole| graph.vertex(hole).is_some())),
        ("which edges are joined", !options::is_joined(world, setup)),
        ("the start", setup.start.is_some_and(|start| is_moved(start, 1))),
        ("a clue", setup.clues.iter().any(|(&at, &step)| is_moved(at, step))),
        ("the end", setup.end.is_some() && setup.end != ending.square),
        ("the symmetry", setup.symmetry.is_some() && setup.symmetry != ending.symmetry),
        (
            "whether the tour is closed or open",
            setup.closure.is_some() && setup.closure != ending.closure,
        ),
    ];
    match overridden.into_iter().find(|&(_, is_overridden)| is_overridden) {
        Some((what, _)) => {
            Err(SetupError::new(format!("a rule and the options disagree on {what}")))
        }
        None => Ok(()),
    }
}

fn gather_clues(world: &World, graph: &Graph) -> Result<Vec<Option<Position>>, SetupError> {
    let setup = world.resource::<Setup>();
    if let Some(start) = setup.start
        && let Some(step) = setup.clues.get(&start).filter(|&&step| step != 1)
    {
        return Err(SetupError::at(
            start,
            format!("the start, {}, holds clue {step}", graph.size.spell(start)),
        ));
    }
    let mut due = vec![None; graph.len()];
    for square in world.resource::<Grid>().squares() {
        let Some(&Clue(step)) = world.get(square.entity) else { continue };
        let at = square.position;
        let name = graph.size.spell(square.position);
        let fault = match (step as usize).checked_sub(1).and_then(|index| due.get_mut(index)) {
            _ if graph.vertex(at).is_none() && step == 1 => format!("the start, {name}, is a hole"),
            _ if graph.vertex(at).is_none() => format!("clue {step} is on {name}, a hole"),
            None => {
                format!("clue {step} on {name} is out of range: steps are 1 to {}", graph.len())
            }
            Some(slot) => match slot.replace(at) {
                Some(other) => format!(
                    "step {step} is given twice, on {} and on {name}",
                    graph.size.spell(other)
                ),
                None => continue,
            },
        };
        return Err(SetupError::at(at, fault));
    }
    Ok(due)
}

fn check_end(graph: &Graph, due: &[Option<Position>], end: Position) -> Result<(), SetupError> {
    let (at, fault) = match (due.iter().position(|&at| at == Some(end)), due[due.len() - 1]) {
        _ if !graph.size.contains(end) => (end, "is off the board".into()),
        _ if graph.vertex(end).is_none() => (end, "is a hole".into()),
        (Some(0), _) if due.len() > 1 => {
            (end, "is also the start; a tour that could return there is a closed one".into())
        }
        (Some(index), _) if index + 1 < due.len() => (end, format!("holds clue {}", index + 1)),
        (None, Some(last)) => {
            (last, format!("contradicts clue {} on {}", due.len(), graph.size.spell(last)))
        }
        _ => return Ok(()),
    };
    Err(SetupError::at(at, format!("the end, {}, {fault}", graph.size.spell(end))))
}

/// Two clues in succession must be near enough, and of colours that suit the moves between them.
fn check_gap(
    graph: &Graph,
    (step, from): (usize, Vertex),
    (later, to): (usize, Vertex),
) -> Result<(), SetupError> {
    let moves = later - step;
    let mut in_reach = graph.spread(from, |_| true).take_while(|&(_, distance)| distance <= moves);
    let fault = if !in_reach.any(|(vertex, _)| vertex == to) {
        "the squares are too many moves apart"
    } else if graph
        .colours
        .as_ref()
        .is_some_and(|colours| (colours[from] == colours[to]) != (moves % 2 == 0))
    {
        "every move changes colour, and their colours do not fit"
    } else {
        return Ok(());
    };
    let one = graph.spell(from);
    let other = graph.spell(to);
    Err(SetupError::at(
        graph.positions[to],
        format!("step {later} on {other} contradicts step {step} on {one}: {fault}"),
    ))
}
