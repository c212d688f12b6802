//! Holds the solver against a real game, to find a rule that the two see differently: one that
//! keeps state which the path does not decide, or builds another board each time.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{Solver, find_tour};
use crate::{
    engines::{Control, Dice},
    game::{self, Board, Grid, Intent, MoveLabel, Outcome, Path, Position, SetupError, Size},
    rules::{
        self, BuiltBoard, ClueSquares, Rule, Score, Variant, drop_vetoes_and_goals,
        has_vetoes_or_goals, score_of_path, take_failure,
    },
};

/// How often the rules are asked the same thing. That shows a counter which seldom strikes.
const REPEATS: usize = 40;

impl Variant {
    /// As much of an audit as a search can afford. It passes over the shipped rules, and those that
    /// have passed on a board of this size already.
    pub(crate) fn check_rules(&self, control: &Control) -> Result<(), SetupError> {
        let size = self.setup.size;
        let foreign = || self.rules.iter().filter(|rule| rule.is_foreign);
        let is_checked = |rule: &Rule| rule.checked_on.lock().is_ok_and(|on| on.contains(&size));
        if foreign().all(is_checked) {
            return Ok(());
        }
        // Only a slow rule, in an unoptimised build, comes near this limit.
        let control = control.within(Duration::from_secs(9));
        self.check_board_is_fixed(&control)?;
        if self.check_for_play().is_ok() {
            self.play_some_games(&control)?;
        }
        for rule in foreign().filter(|_| control.check().is_ok()) {
            if let Ok(mut sizes) = rule.checked_on.lock() {
                sizes.push(size);
            }
        }
        Ok(())
    }

    /// Fails if the rules build another board each time.
    pub(crate) fn check_board_is_fixed(&self, control: &Control) -> Result<(), SetupError> {
        if !self.has_foreign_rules() {
            return Ok(());
        }
        let first = BuiltBoard::of(self)?;
        let builds = if self.check_for_play().is_ok() { 10 } else { 1 };
        for _ in (0..builds).take_while(|_| control.check().is_ok()) {
            if BuiltBoard::of(self)? != first {
                return Err(self.fault(
                    "it builds another board each time; give its random numbers a seed, or have \
                     it place itself with Rule::scattered_by",
                ));
            }
        }
        Ok(())
    }

    /// Plays some random openings, and then a whole tour for the goals and the score to judge.
    fn play_some_games(&self, control: &Control) -> Result<(), SetupError> {
        let mut app = self.build()?;
        let world = app.world_mut();
        if !has_vetoes_or_goals(world) && !world.contains_resource::<Score>() {
            return Ok(());
        }
        drop_vetoes_and_goals(world);
        let brief = control.within(Duration::from_millis(300));
        let tour = find_tour(world, &Solver::new(), brief).ok();
        let given = usize::from(world.resource::<ClueSquares>().0[0].is_some());

        for seed in 0..4 {
            let mut pair = GameAndSolver::new(self)?;
            let mut dice = Dice::new(seed);
            let mut tour = tour.iter().flat_map(|tour| tour.positions().skip(given));
            let mut script = Vec::new();
            while control.check().is_ok() {
                let next = match seed {
                    3 => tour.next().map(Intent::Move),
                    _ => pair.random_move(&mut dice).filter(|_| script.len() < 32),
                };
                let Some(intent) = next else { break };
                script.push(intent.clone());
                if let Err(fault) = pair.send(intent) {
                    let is_faulty = |fewer: &Self| first_disagreement(fewer, &script).is_some();
                    return Err(blame(self, &script, &fault, is_faulty));
                }
            }
        }
        Ok(())
    }

    /// How a real game stands after `path`, with any rule's own verdict.
    pub(crate) fn outcome_in_play(&self, path: &[Position]) -> Result<Outcome, SetupError> {
        let mut game = new_game(self)?;
        for &to in &path[game.world().resource::<Path>().len().min(path.len())..] {
            game.world_mut().write_message(Intent::Move(to));
            game.update();
        }
        Ok(game.world().resource::<Outcome>().clone())
    }
}

/// A game with the rules and nothing else.
fn new_game(variant: &Variant) -> Result<App, SetupError> {
    let mut game =
        variant.build_with(|app| _ = app.add_plugins((game::play_plugin, rules::play_plugin)))?;
    game.update();
    Ok(game)
}

/// A game, and a world such as the solver builds, which has no frames.
pub(crate) struct GameAndSolver {
    game: App,
    solver: App,
}

impl GameAndSolver {
    pub fn new(variant: &Variant) -> Result<Self, SetupError> {
        Ok(Self { game: new_game(variant)?, solver: variant.build()? })
    }

    pub fn random_move(&mut self, dice: &mut Dice) -> Option<Intent> {
        let moves = moves_of(&mut Board::new(self.game.world_mut()));
        (!moves.is_empty()).then(|| Intent::Move(moves[dice.below(moves.len())]))
    }

    /// Plays `intent` in the game, and fails if the solver then sees another position.
    pub fn send(&mut self, intent: Intent) -> Result<(), String> {
        self.game.world_mut().write_message(intent);
        self.game.update();
        let game = self.game.world_mut();
        let path = game.resource::<Path>().positions();
        let size = game.resource::<Grid>().size();
        let mut labels = game.query::<(&Position, &MoveLabel)>();
        let labelled = labels.iter(game).filter(|(_, label)| label.0.is_some());
        let labels = labelled.map(|(&position, _)| position).sorted().collect_vec();

        let board = &mut Board::new(self.solver.world_mut());
        board.follow(&path).map_err(|_| "the solver refuses a move that the game allows")?;
        if path.is_empty() {
            return Ok(());
        }
        // A search comes back to a position after it has tried the moves from there.
        for square in board.legal_moves() {
            board.step(square);
            board.step_back();
        }
        let moves = moves_of(board);
        let has_won = board.has_won();
        let scores = [score_of_path(game), board.with_world(score_of_path)];
        if let Some(failure) = take_failure() {
            return Err(failure.lines().take(1).collect());
        } else if (1..REPEATS).any(|_| moves_of(board) != moves) {
            return Err("the same position does not always have the same moves".into());
        } else if moves != labels {
            let [game, solver] = [labels, moves].map(|squares| names(&squares, size));
            return Err(format!("the game allows {game} and the solver {solver}"));
        } else if scores[0] != scores[1] {
            return Err(format!("the game scores {} and the solver {}", scores[0], scores[1]));
        }
        match (game.resource(), has_won) {
            (Outcome::Won(_), false) => Err("the game is won, but not for the solver".into()),
            (Outcome::MissedGoal(_) | Outcome::Playing, true) => {
                Err("the solver has won, but the game has not".into())
            }
            _ => Ok(()),
        }
    }
}

/// How many of the intents it takes for the game and the solver to disagree, and on what.
pub(crate) fn first_disagreement(variant: &Variant, script: &[Intent]) -> Option<(usize, String)> {
    let mut pair = GameAndSolver::new(variant).ok()?;
    script
        .iter()
        .zip(1..)
        .find_map(|(intent, count)| Some((count, pair.send(intent.clone()).err()?)))
}

fn moves_of(board: &mut Board) -> Vec<Position> {
    board.legal_moves().iter().map(|to| to.position).collect()
}

fn names(squares: &[Position], size: Size) -> String {
    if squares.is_empty() {
        "no move".into()
    } else {
        squares.iter().map(|&at| size.name(at)).join(" ")
    }
}

/// Names each rule that is at fault by itself, or else all that could be.
pub(crate) fn blame(
    variant: &Variant,
    script: &[Intent],
    fault: &str,
    is_faulty: impl Fn(&Variant) -> bool,
) -> SetupError {
    let is_cause = |rule: &&Rule| rule.is_foreign && !is_faulty(&variant.without(rule));
    let mut rules = variant.rules.iter().filter(is_cause).map(Rule::name).join(" or ");
    if rules.is_empty() {
        rules = variant.foreign_rules();
    }
    let word = |intent: &Intent| match intent {
        Intent::Move(to) => variant.setup.size.name(*to),
        other => format!("{other:?}").to_lowercase(),
    };
    SetupError::new(format!(
        "the rule {rules} is faulty: after \"{}\", {fault}; a rule's verdicts must depend only on \
         the path and on fixed data",
        script.iter().map(word).join(" "),
    ))
}
