//! The win with the best score.
//!
//! Annealing takes turns with a proof, each for ever longer. Where the score is data, both are an
//! engine's. Where it is systems, the rules score each change, and the proof is the walk over every
//! win. Wins before the board is full are walked, the shortest first. A length has [a search of its own](super::longest).

use std::time::Duration;

use bevy_ecs::prelude::*;

use super::{
    longest::{Longest, find_longest},
    problem::compile_problem,
    settings::{Method, Solver},
    systems::{NoTour, find_tour},
    walk::{most_steps_for, seek_wins, walk_by},
};
use crate::{
    engines::{
        Control, Dice, Growth, Halt, Problem, Tour, Vertex,
        best::{Costs, Ends, polish, prove, temperature, usual_change},
        circuit::Circuit,
        reversal::{Landscape, Reversible, Stretch},
        take_turns,
    },
    game::{Board, Path, Position, Visit, system_count},
    rules::{
        BoardGraph, PointsTable, Score, Scoring, has_early_wins, score_of_path, without_target,
    },
};

/// The result of [`Solver::best`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The best win that was found.
    pub path: Tour,
    /// Its score.
    pub score: i64,
    /// Whether no win is better. Otherwise it is the best found in the time.
    pub is_proved: bool,
}

impl From<Longest> for Best {
    fn from(Longest { path, is_proved }: Longest) -> Self {
        Self { score: path.steps().saturating_sub(1) as i64, path, is_proved }
    }
}

/// Past this, one solution of the programme takes seconds.
const MOST_BENDS: usize = 8000;

/// The best way on from the world's path, whether or not it makes the target. The world must have a
/// [`Score`].
pub(crate) fn find_best(
    world: &mut World,
    solver: &Solver,
    control: Control,
) -> Result<Best, NoTour> {
    find_best_until(world, solver, control, i64::MIN)
}

/// The same, but it stops at a cost that is good `enough`.
pub(super) fn find_best_until(
    world: &mut World,
    solver: &Solver,
    control: Control,
    enough: i64,
) -> Result<Best, NoTour> {
    if world.resource::<Score>().is_length {
        return Ok(find_longest(world, solver, control).into());
    }
    without_target(world, |world| find_best_score(world, solver, control, enough))
}

fn find_best_score(
    world: &mut World,
    solver: &Solver,
    control: Control,
    enough: i64,
) -> Result<Best, NoTour> {
    let score = world.resource::<Score>().clone();
    let first = find_tour(world, solver, control.clone())?;
    let graph = world.resource::<BoardGraph>().0.clone();
    let mut problem = compile_problem(world).unwrap_or(Problem::on(graph));
    problem.has_rules |= system_count(world, Scoring) > 0;
    let made = world.resource::<Path>().positions();
    let mut record = BestRecord {
        problem: &problem,
        score: &score,
        control: &control,
        path: first,
        cost: i64::MAX,
        enough,
    };
    record.try_path(&mut Board::new(world), &record.squares());

    let is_proved = record.cost > enough && search(world, &mut record, &made, solver).is_ok();
    Board::new(world).follow(&made).ok();
    Ok(Best { score: score.cost(record.cost), path: record.path, is_proved })
}

/// Improves the record until it is proved to be the best. `made` is the path that every win begins
/// with.
fn search(
    world: &mut World,
    record: &mut BestRecord,
    made: &[Position],
    solver: &Solver,
) -> Result<(), Halt> {
    let (problem, control) = (record.problem, record.control);
    if has_early_wins(world) {
        let most_steps_for = most_steps_for(world);
        _ = Board::new(world).follow(made);
        return seek_wins(world, solver.seed, control, |board| {
            record.try_as_it_stands(board);
            most_steps_for(record.cost - 1)
        });
    }
    let is_tour = problem.len() > 8;
    let costs = (is_tour && system_count(world, Scoring) == 0)
        .then(|| costs_of(problem, world.resource(), record.score));
    let is_graph_all = !problem.has_rules
        && !problem.has_data()
        && !problem.has_loose_pins()
        && problem.symmetry.is_none();
    let bends: usize = problem.graph.neighbours.iter().map(|around| around.len().pow(2) / 2).sum();
    let mut dice = Dice::new(solver.seed.unwrap_or(0));
    take_turns(Growth::Doubling, |round, effort| {
        let tries = effort * problem.len() as u64;
        let tour = record.squares();
        let cost = record.cost;
        if let Some(costs) = costs.as_ref().filter(|costs| costs.is_exact && is_graph_all) {
            let mut board = Board::new(world);
            let mut offer = |tour: &[Vertex]| record.offer(&mut board, tour);
            polish(
                costs,
                tour,
                ends_of(problem),
                3000 * tries,
                cost,
                &mut offer,
                &mut dice,
                control,
            )?;
        } else if is_tour {
            let board = Board::new(world);
            let mut improver = Improver { record, board, cost, tried: cost, changes: Vec::new() };
            Reversible::new(&problem.graph, tour).anneal(
                &mut improver,
                300 * tries,
                &mut dice,
                control,
            )?;
        }

        // Past about 6x6, the walk over every win is hopeless, and annealing needs the time.
        let largest_proved = if costs.is_some() { 100 } else { 36 };
        let millis = if problem.len() - made.len() <= largest_proved { 1000 } else { 10 };
        let turn = control.within(Duration::from_millis(millis * effort));
        let proof = match &costs {
            Some(_) if bends > MOST_BENDS => Ok(false),
            Some(costs) if is_graph_all || round.is_multiple_of(2) => {
                let least = record.cost;
                let mut board = Board::new(world);
                let mut offer = |tour: &[Vertex]| record.offer(&mut board, tour);
                prove(&circuit_of(problem), costs, least, &mut offer, &turn)
            }
            _ => {
                _ = Board::new(world).follow(made);
                let try_wins = |board: &mut Board, visit: Visit| {
                    if let Visit::Win = visit {
                        record.try_as_it_stands(board);
                    }
                    Ok(())
                };
                walk_by(&solver.clone().method(Method::Linked), world, problem, &turn, try_wins)
                    .map(|()| true)
            }
        };
        if proof == Ok(true) { Ok(()) } else { control.check().and(Err(Halt::Stalled)) }
    })
}

fn costs_of<'a>(problem: &'a Problem, table: &PointsTable, score: &Score) -> Costs<'a> {
    let at = |square: Vertex| problem.graph.positions[square];
    Costs::new(
        &problem.graph,
        |leap| score.cost(table.leap(leap.map(at))),
        |bend| score.cost(table.bend(bend.map(at))),
    )
}

fn ends_of(problem: &Problem) -> Ends {
    let must_close = problem.must_close();
    // Any loop can be numbered to suit one pin.
    if must_close && problem.pins().count() <= 1 {
        return Ends { kept: 0, last: None, must_close };
    }
    Ends { kept: problem.given_steps(), last: problem.end(), must_close }
}

/// Every tour of `problem` is one of its cycles.
fn circuit_of(problem: &Problem) -> Circuit {
    if !problem.must_close() {
        return Circuit::of(&problem.relaxed()).with_one_terminal();
    }
    let mut circuit = Circuit::loops(&problem.graph);
    let round = problem.due.iter().zip(problem.due.iter().cycle().skip(1));
    circuit.forced.extend(round.filter_map(|(&one, &next)| Some([one?, next?])));
    circuit
}

/// The best win so far. The rules judge and score whatever is offered, so no method can be wrong
/// about a path.
struct BestRecord<'a> {
    problem: &'a Problem,
    score: &'a Score,
    control: &'a Control,
    path: Tour,
    cost: i64,
    /// The cost at which the search is stopped.
    enough: i64,
}

impl BestRecord<'_> {
    /// The cost of `path`, if it wins. It leaves the board anywhere.
    fn try_path(&mut self, board: &mut Board, path: &[Vertex]) -> Option<i64> {
        let squares: Vec<Position> =
            path.iter().map(|&square| self.problem.graph.positions[square]).collect();
        board.follow(&squares).ok()?;
        self.try_as_it_stands(board)
    }

    fn try_as_it_stands(&mut self, board: &mut Board) -> Option<i64> {
        let cost = board.has_won().then(|| self.score.cost(board.with_world(score_of_path)))?;
        if cost < self.cost {
            self.cost = cost;
            self.path = self.path.with_path(board.path().positions(), board.is_closed());
            self.control.monitor.progress.show_best(&self.path, self.score.cost(cost));
        }
        if cost <= self.enough {
            self.control.halt(Halt::Enough);
        }
        Some(cost)
    }

    /// Tries a tour in both directions, and a loop from each start that could matter. Gives the
    /// least cost so far.
    fn offer(&mut self, board: &mut Board, tour: &[Vertex]) -> i64 {
        let problem = self.problem;
        let starts = if problem.must_close() && !problem.is_about_loops() { tour.len() } else { 1 };
        let mut path = tour.to_vec();
        for _ in 0..2 {
            for _ in 0..starts {
                if problem.pins().all(|(index, square)| path[index] == square) {
                    self.try_path(board, &path);
                }
                path.rotate_left(usize::from(starts > 1));
            }
            path.reverse();
        }
        self.cost
    }

    fn squares(&self) -> Vec<Vertex> {
        self.path.positions().filter_map(|square| self.problem.graph.vertex(square)).collect()
    }
}

/// Improves a win under any rules and any score, by having them judge each reversal.
struct Improver<'a, 'r, 'w> {
    record: &'a mut BestRecord<'r>,
    board: Board<'w>,
    /// The tour's cost, and that of the last one that was tried.
    cost: i64,
    tried: i64,
    /// The first few changes of cost, which set the temperature.
    changes: Vec<i64>,
}

impl Landscape for Improver<'_, '_, '_> {
    fn propose(&mut self, tour: &mut Reversible, dice: &mut Dice) -> Option<Stretch> {
        let problem = self.record.problem;
        let kept = problem.given_steps();
        // Every start of a loop is a tour of its own, and no reversal leads from one to another.
        if problem.must_close() && kept == 0 && dice.below(problem.len()) == 0 {
            let mut turned = tour.squares.clone();
            turned.rotate_left(1 + dice.below(2));
            if let Some(cost) = self.record.try_path(&mut self.board, &turned) {
                *tour = Reversible::new(tour.graph, turned);
                self.cost = cost;
            }
        }
        tour.propose(kept, dice)
    }

    fn change(&mut self, tour: &Reversible, [first, last]: Stretch) -> Option<f32> {
        let mut reversed = tour.squares.clone();
        reversed[first..=last].reverse();
        self.tried = self.record.try_path(&mut self.board, &reversed)?;
        let change = self.tried - self.cost;
        if change != 0 && self.changes.len() < 30 {
            self.changes.push(change);
        }
        Some(change as f32)
    }

    fn temperature(&self, cooled: f32) -> f32 {
        usual_change(self.changes.iter().copied()) * temperature(cooled)
    }

    fn has_arrived(&mut self, _: &Reversible, _: Stretch, _: &mut Dice) -> bool {
        self.cost = self.tried;
        false
    }
}
