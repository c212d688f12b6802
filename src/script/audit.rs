//! Finds a rule that makes the solver disagree with the game: one that keeps state, or prunes a
//! win.

use std::{fmt, time::Duration};

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::Script;
use crate::{
    engines::{Control, Dice},
    features::saves::SavedGame,
    game::{Board, Intent, Position, SetupError},
    rules::{Prune, Rule, Variant},
    solver::{
        Analyst, Answer, GameAndSolver, Method, Solver, Winnability, blame, first_disagreement,
    },
};

const GAMES: u64 = 12;
const MOST_TOURS: usize = 300;

/// What [`Script::audit`] found. It displays as the rule, the fault and the shortest script found
/// that shows it.
#[derive(Clone, PartialEq, Eq)]
pub struct Disagreement(String);

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A failed test prints this form.
impl fmt::Debug for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Disagreement {}

impl From<SetupError> for Disagreement {
    fn from(error: SetupError) -> Self {
        Self(error.to_string())
    }
}

pub(super) fn audit(variant: &Variant) -> Result<(), Disagreement> {
    // The audit makes the solver's own checks itself, and more of them.
    let solver = Solver::new().unchecked().threads(1).time_limit(Duration::from_secs(5));
    let brute = solver.clone().method(Method::Brute).time_limit(Duration::from_secs(1));
    // The last rule by name, so that it is added last.
    let no_pruning =
        Rule::new(char::MAX, |app| _ = app.add_schedule(Schedule::new(Prune))).trusted();
    let needs_tour = |variant: &Variant, cause: &str| {
        let is_length = variant.score()?.is_some_and(|score| score.is_length);
        match (!is_length)
            .then(|| solver.tour(&variant.clone().with_rule(no_pruning.clone())))
            .transpose()?
        {
            Some(Answer::Impossible(reason)) => match brute.tour(variant)? {
                Answer::Found(win) => Err(false_no(variant, &[], &Vec::from_iter(win.positions()))),
                _ => Err(Disagreement(format!("{cause}: {reason}"))),
            },
            _ => Ok(()),
        }
    };
    let mut placed = variant.before_placing();
    needs_tour(&placed, "an audit needs a board with tours, and this has none")?;
    for seed in (0..8).filter(|_| variant.rules.iter().any(Rule::places_itself)) {
        placed = Solver::scatter_rules(variant, seed)?;
        let values = Vec::from_iter(placed.rules.iter().map(Rule::option)).join(" and ");
        needs_tour(&placed, &format!("a rule placed itself so that no tour is left, as {values}"))?;
    }
    let variant = &placed;
    variant.check_board_is_fixed(&Control::default())?;
    let tours =
        solver.tours(&variant.clone().with_rule(no_pruning)).into_iter().flatten().take(MOST_TOURS);
    let wins: Vec<Vec<Position>> = tours.map(|tour| tour.positions().collect()).collect();
    let mut scripts =
        (0..GAMES).map(|seed| random_script(variant, seed)).collect::<Result<Vec<_>, _>>()?;
    scripts.extend(
        wins.iter()
            .step_by(MOST_TOURS / 4)
            .map(|win| win.iter().copied().map(Intent::Move).collect()),
    );
    if let Some(script) = scripts.into_iter().find(|script| first_fault(variant, script).is_some())
    {
        let script = shorten(variant, script);
        let fault = first_fault(variant, &script)
            .map_or("it acts differently each time".into(), |(_, fault)| fault);
        let is_faulty = |fewer: &Variant| first_fault(fewer, &script).is_some();
        return Err(blame(variant, &script, &fault, is_faulty).into());
    }
    let Some(start) = first_pruned(variant, &wins) else {
        return check_wins_are_seen(variant, &brute);
    };
    let script = Vec::from_iter(start.iter().copied().map(Intent::Move));
    let fault = "a system in Prune strikes the last of those moves, which can still win";
    Err(blame(variant, &script, fault, |fewer| first_pruned(fewer, &wins).is_some()).into())
}

/// Fails if the solver calls a position lost from which brute force wins.
fn check_wins_are_seen(variant: &Variant, brute: &Solver) -> Result<(), Disagreement> {
    let wins = brute.tours(variant).into_iter().flatten().take(MOST_TOURS).step_by(MOST_TOURS / 6);
    for win in wins.map(|win| Vec::from_iter(win.positions())) {
        let mut analyst = Analyst::new(variant, Default::default())?;
        for steps in 0..win.len() {
            analyst.known = Default::default();
            if let Winnability::Lost(_) =
                analyst.winnability_within(&win[..steps], Duration::from_millis(100))
            {
                return Err(false_no(variant, &win[..steps], &win));
            }
        }
    }
    Ok(())
}

fn false_no(variant: &Variant, path: &[Position], win: &[Position]) -> Disagreement {
    let [path, win] = [path, win]
        .map(|squares| squares.iter().map(|&square| variant.setup.size.name(square)).join(" "));
    variant
        .fault(&format!("after \"{path}\" the solver finds no tour, though \"{win}\" wins"))
        .into()
}

fn random_script(variant: &Variant, seed: u64) -> Result<Vec<Intent>, SetupError> {
    let mut game = GameAndSolver::new(variant)?;
    let mut dice = Dice::new(seed);
    let next = |_| {
        let intent = match dice.below(50) {
            0 => Intent::Restart,
            1..=7 => Intent::Undo,
            8..=11 => Intent::Redo,
            _ => game.random_move(&mut dice).unwrap_or(Intent::Undo),
        };
        _ = game.send(intent.clone());
        intent
    };
    Ok((0..(2 * variant.setup.size.area()).min(80)).map(next).collect())
}

/// How many of the intents show a fault, and which.
fn first_fault(variant: &Variant, script: &[Intent]) -> Option<(usize, String)> {
    if let Some(disagreement) = first_disagreement(variant, script) {
        return Some(disagreement);
    }
    let mut game = Script::new(variant).ok()?;
    for intent in script {
        game.send(intent.clone());
    }
    let state = |game: &Script| (game.path(), game.labels(), game.outcome().clone());
    let save = SavedGame::of(game.world());
    let loaded = Script::load(&save.to_string(), &variant.rules);
    let is_same = loaded.is_ok_and(|loaded| state(&loaded) == state(&game));
    (!is_same).then(|| (script.len(), "the game is another once it is saved and loaded".into()))
}

/// Cuts out each stretch without which the script still shows a fault.
fn shorten(variant: &Variant, mut script: Vec<Intent>) -> Vec<Intent> {
    script.truncate(first_fault(variant, &script).map_or(script.len(), |(count, _)| count));
    for length in [16, 8, 4, 3, 2, 1, 2, 1] {
        for start in (0..script.len()).rev() {
            let Some(rest) = script.get(start + length..) else { continue };
            let shorter = [&script[..start], rest].concat();
            if let Some((count, _)) = first_fault(variant, &shorter) {
                script = shorter[..count].to_vec();
            }
        }
    }
    script
}

/// The shortest start of one of the `wins` whose last move is pruned.
fn first_pruned<'w>(variant: &Variant, wins: &'w [Vec<Position>]) -> Option<&'w [Position]> {
    let mut app = variant.build().ok()?;
    let mut board = Board::new(app.world_mut());
    let pruned_start = |win: &'w Vec<Position>| {
        board.step_back_to(0);
        let is_struck = |&to: &Position| {
            let legal = board.legal_moves();
            let offered = board.ask(Prune, &legal).allowed().find(|square| square.position == to);
            offered.map(|square| board.step(square)).is_none()
        };
        win.iter().position(is_struck).map(|index| &win[..=index])
    };
    wins.iter().filter_map(pruned_start).min_by_key(|start| start.len())
}
