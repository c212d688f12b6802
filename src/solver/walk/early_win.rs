//! Guides the walk where a rule gives a win before the board is full.
//!
//! No argument about tours holds then. Walks to an ever greater length find the shortest wins
//! first, and one that its length never stops is a proof. Between them, plunges in random order
//! find the wins that are long. If the wins are exits, the distance to those cuts off most moves.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{Visitor, spend, tour_on, walk};
use crate::{
    engines::{
        Control, Dice, Graph, Growth, Halt, Reason, Tour, Vertex,
        maze::{Distances, Maze},
        take_turns,
    },
    game::{Board, ChangingBoard, Moves, Path, Square, Visit, system_count},
    notation::Target,
    rules::{
        BoardDemands, BoardGraph, PointsTable, Prune, RuleSystems, Score, Scoring, free_leaps,
    },
    solver::NoTour,
};

/// The first win that turns up, which is usually a shortest one.
pub(crate) fn first_win(
    world: &mut World,
    seed: Option<u64>,
    control: &Control,
) -> Result<Tour, NoTour> {
    let mut win = None;
    let keep = |board: &mut Board| {
        win = Some(tour_on(board));
        0
    };
    seek_wins(world, seed, control, keep).map_err(NoTour::Halted)?;
    win.ok_or_else(|| {
        NoTour::Impossible(
            match (ExitGuide::new(world, 1, control).reason(), world.get_resource::<Target>()) {
                (Reason::Exhausted, Some(&target)) => Reason::MissedGoal(target.out_of_reach()),
                (reason, _) => reason,
            },
        )
    })
}

/// Shows wins to `on_win`, until it has seen all that it wants. It answers each with the most steps
/// that a further win may have.
pub(crate) fn seek_wins(
    world: &mut World,
    seed: Option<u64>,
    control: &Control,
    mut on_win: impl FnMut(&mut Board) -> usize,
) -> Result<(), Halt> {
    let squares = world.resource::<BoardGraph>().0.len() as u64;
    let mut dice = Dice::new(seed.unwrap_or(0));
    // Every win of fewer steps than `fewest` has been seen, and none of more than `most` is wanted.
    let mut fewest = 1;
    let mut most = most_steps_for_par(world);
    take_turns(Growth::Doubling, |_, effort| {
        let guide = ExitGuide::new(world, effort, control);
        // Each walk is a deepening, or else a plunge with so many nodes.
        let mut plunges = (0..8 * effort).map(|_| 2 * squares).chain([1024 * effort]);
        let mut plunge = None;
        let mut hugs_edges = false;
        loop {
            let limit = if plunge.is_some() { most } else { fewest };
            let mut nodes = plunge.unwrap_or(4096 * effort);
            hugs_edges = plunge.is_some() && !hugs_edges;
            let walked = guide.walk(world, limit, control, |board: &mut Board, visit: Visit| {
                let Visit::Fork(moves) = visit else {
                    most = most.min(on_win(board));
                    return if most < fewest { Err(Halt::Enough) } else { Ok(()) };
                };
                dice.shuffle(moves);
                // Taking the fewest exits first makes long paths.
                if hugs_edges {
                    moves.sort_by_cached_key(|&square| free_leaps(board, square));
                }
                spend(&mut nodes)
            });
            match walked {
                Ok(Some(longer)) if longer <= most => fewest = longer,
                Ok(_) | Err(Halt::Enough) => return Ok(()),
                Err(Halt::Stalled) => plunge = Some(plunges.next().ok_or(Halt::Stalled)?),
                Err(halt) => return Err(halt),
            }
        }
    })
}

/// Walks to every win.
pub(super) fn walk_to_early_wins(
    world: &mut World,
    control: &Control,
    visitor: impl Visitor,
) -> Result<(), Halt> {
    let most = most_steps_for_par(world);
    ExitGuide::new(world, 4, control).walk(world, most, control, visitor).map(drop)
}

/// Turns a cost into the most steps that a path of that cost can have.
pub(crate) fn most_steps_for(world: &World) -> impl Fn(i64) -> usize + use<> {
    let least = least_cost_of_a_move(world).filter(|&least| least > 0);
    move |cost| {
        least.map_or(usize::MAX, |least| {
            usize::try_from(cost.div_euclid(least)).map_or(0, |moves| moves + 1)
        })
    }
}

fn most_steps_for_par(world: &World) -> usize {
    match (world.get_resource(), world.get_resource::<Score>()) {
        (Some(&Target::Par(par)), Some(score)) => most_steps_for(world)(score.cost(par)),
        _ => usize::MAX,
    }
}

/// There is none unless the score is data, and no bend pays anything back.
fn least_cost_of_a_move(world: &World) -> Option<i64> {
    let score = world
        .get_resource::<Score>()
        .filter(|score| !score.is_length && !world.contains_resource::<ChangingBoard>())?;
    let table = world.resource::<PointsTable>();
    let graph = &world.resource::<BoardGraph>().0;
    let around = |square: Vertex| graph.neighbours[square].iter().map(|&to| graph.positions[to]);
    let mut least = i64::MAX;
    for (square, &at) in graph.positions.iter().enumerate() {
        let mut bends = around(square).cartesian_product(around(square));
        if bends.any(|(from, to)| score.cost(table.bend([from, at, to])) < 0) {
            return None;
        }
        least = around(square).map(|to| score.cost(table.leap([at, to]))).fold(least, i64::min);
    }
    (system_count(world, Scoring) == 0).then_some(least)
}

/// Knows how soon each move could win.
struct ExitGuide {
    graph: Arc<Graph>,
    /// There are none if a rule's system or a reach can give a win too, or if the board changes.
    exits: Vec<Vertex>,
    distances: Option<Distances>,
}

impl ExitGuide {
    /// For walks from the world's path. More `effort` buys sharper distances.
    fn new(world: &mut World, effort: u64, control: &Control) -> Self {
        let graph = world.resource::<BoardGraph>().0.clone();
        let has_reach = matches!(world.get_resource(), Some(Target::Reach(_)));
        if world.resource::<RuleSystems>().early_wins > 0
            || has_reach
            || world.contains_resource::<ChangingBoard>()
        {
            return Self { graph, exits: Vec::new(), distances: None };
        }
        let demands = world.resource::<BoardDemands>().0.clone();
        let next = vertices(&graph, &Board::new(world).legal_moves());
        let played = vertices(&graph, world.resource::<Path>());
        let maze = Maze { graph: &graph, demands: &demands, played, next };
        let distances = maze.distances(4096 * effort.min(256) as usize, control);
        Self { graph, exits: demands.exits.clone(), distances }
    }

    /// Why there is no win, once a walk has found none.
    fn reason(&self) -> Reason {
        match (&self.exits[..], &self.distances) {
            (&[exit], Some(distances)) if distances.is_hopeless() => {
                Reason::CutOff(self.graph.positions[exit])
            }
            _ => Reason::Exhausted,
        }
    }

    /// Walks to every win of up to `limit` steps. Gives the fewest steps that any other could have.
    fn walk(
        &self,
        world: &mut World,
        limit: usize,
        control: &Control,
        mut visitor: impl Visitor,
    ) -> Result<Option<usize>, Halt> {
        let has_prunes = system_count(world, Prune) > 0;
        let mut beyond = None::<usize>;
        walk(world, control, |board: &mut Board, visit: Visit| {
            let Visit::Fork(moves) = visit else { return visitor(board, visit) };
            visitor(board, Visit::Fork(moves))?;
            if has_prunes && !moves.is_empty() {
                *moves = board.ask(Prune, moves).moves();
            }
            self.keep_moves(board.path(), moves, |soonest| {
                if soonest > limit {
                    beyond = Some(beyond.map_or(soonest, |beyond| beyond.min(soonest)));
                }
                soonest <= limit
            });
            Ok(())
        })?;
        Ok(beyond)
    }

    /// Keeps the moves that can win, and whose soonest step to win on `is_in_time`.
    fn keep_moves(
        &self,
        path: &[Square],
        moves: &mut Moves,
        mut is_in_time: impl FnMut(usize) -> bool,
    ) {
        let path = vertices(&self.graph, path);
        moves.retain(|to| match (&self.distances, self.graph.vertex(to.position)) {
            (Some(distances), Some(to)) => {
                distances.soonest(&path, to).is_some_and(&mut is_in_time)
            }
            _ => is_in_time(path.len() + 1),
        });
        // The distances do not know that the path itself may wall the exits off.
        if let ([_, _, ..], [_, ..], Some(&here)) = (&moves[..], &self.exits[..], path.last()) {
            let mut is_free = vec![true; self.graph.len()];
            for &square in &path {
                is_free[square] = false;
            }
            let mut in_reach = self.graph.spread(here, |square| is_free[square]);
            let nearest = in_reach.find(|(square, _)| self.exits.contains(square));
            if !nearest.is_some_and(|(_, moves)| is_in_time(path.len() + moves)) {
                moves.clear();
            }
        }
    }
}

fn vertices(graph: &Graph, squares: &[Square]) -> Vec<Vertex> {
    squares.iter().filter_map(|square| graph.vertex(square.position)).collect()
}
