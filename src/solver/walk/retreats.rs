//! Finds one tour under rules that the guide cannot see.
//!
//! A walk that a veto has led astray backs out one step at a time, and on a large board never gets
//! out. So two quicker methods, which prove nothing, take turns with ever longer whole walks. One
//! follows a draft of a tour and mends it. The other retreats by many steps at once or, where a rule
//! forces steps, is a beam search.

use bevy_ecs::prelude::*;

use super::{
    beam::tour_by_beam, first_tour, guess::guess, guide::FewestExits, spend, tour_on, until_win,
    walk_guided,
};
use crate::{
    engines::{
        Control, Dice, Growth, Halt, Problem, Tour, Vertex, anneal,
        circuit::Circuit,
        mix,
        reversal::{Landscape, Reversible, Stretch},
        search, take_turns,
    },
    game::{Board, Square},
    solver::Solver,
};

/// `draft` is a tour that ignores the rules' systems, if an engine has given one.
pub(crate) fn first_tour_with_retreats(
    world: &mut World,
    problem: &Problem,
    draft: Option<Vec<Vertex>>,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    /// After so many rounds, only the whole walk goes on.
    const ROUNDS: u64 = 17;
    let squares = problem.len() as u64;
    // Where a rule forces steps, as on ice, hardly any draft is legal. If the piece also has few moves,
    // the whole walk has few forks, and is the best method.
    let is_forced = has_forced_steps(world, problem, control)?;
    let has_few_forks =
        is_forced && problem.graph.neighbours.iter().all(|around| around.len() <= 4);
    let suits_beams = is_forced && !has_few_forks && squares <= 1024;
    let seed = solver.seed.unwrap_or(0);
    // Reversals would move a clue from its step, and break a symmetry. On a large board they leave
    // thin strands behind.
    let suits_reversals =
        !problem.has_loose_pins() && problem.symmetry.is_none() && squares <= 1024;
    let mut draft =
        draft.filter(|_| suits_reversals).map(|draft| Reversible::new(&problem.graph, draft));
    let mut headway = Headway::default();
    let mut dice = Dice::new(seed);
    let mut guide = FewestExits::new(problem, None).leaving_nothing_behind();
    let mut farthest = Vec::new();
    let found = take_turns(Growth::Doubling, |round, effort| {
        Board::new(world).step_back_to(problem.played);
        if round == ROUNDS {
            return first_tour(world, problem, solver, u64::MAX, control);
        }
        if let Some(draft) = draft.as_mut().filter(|_| round <= 2 || !is_forced) {
            let tries = (32 * squares + 4096) * effort;
            let mut follower = Follower::new(world, problem, &mut headway, control);
            if let Some(tour) = follower.mend(draft, tries, &mut dice)? {
                return Ok(Some(tour));
            }
        }
        // Most rules have given way in the first round.
        if suits_reversals
            && round > 0
            && !is_forced
            && let Some(guess) = guess(world, problem, 48 * effort, &mut dice, control)?
            && let Some(tour) = draft_for(&guess, 64 * squares * effort, dice.word(), control)
        {
            let mut draft = Reversible::new(&guess.graph, tour);
            let mut headway = Headway::default();
            let mut follower = Follower::new(world, problem, &mut headway, control);
            if let Some(tour) = follower.mend(&mut draft, 32 * squares * effort, &mut dice)? {
                return Ok(Some(tour));
            }
        }
        let nodes = if has_few_forks { 256 * effort } else { 256 };
        match first_tour(world, problem, solver, 2 * squares + nodes * effort, control) {
            Err(Halt::Stalled) => {}
            decided => return decided,
        }
        for number in effort..2 * effort {
            guide.seed = Some(mix(seed, number));
            let found = if suits_beams {
                let mut board = Board::new(world);
                board.step_back_to(problem.played);
                tour_by_beam(&mut board, &mut guide, 64 << number.trailing_zeros().min(6), control)
            } else {
                retreat(&mut Board::new(world), problem, &mut farthest, number);
                walk_further(world, &mut guide, &mut farthest, control)
            };
            match found {
                Ok(None) | Err(Halt::Stalled) => {}
                decided => return decided,
            }
        }
        Err(Halt::Stalled)
    });
    Board::new(world).step_back_to(problem.played);
    found
}

/// Whether a rule forces a step in any of a few random games.
fn has_forced_steps(world: &mut World, problem: &Problem, control: &Control) -> Result<bool, Halt> {
    let mut board = Board::new(world);
    let mut dice = Dice::new(0);
    let mut meets_force = || {
        for _ in 0..4 {
            board.step_back_to(problem.played);
            loop {
                control.check()?;
                let moves @ [_, ..] = &board.legal_moves()[..] else { break };
                board.step(moves[dice.below(moves.len())]);
                control.check()?;
                if board.forced_step().is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    };
    let is_found = meets_force();
    board.step_back_to(problem.played);
    is_found
}

/// A tour of `guess`, if the engines find one within so many `nodes`.
fn draft_for(guess: &Problem, nodes: u64, seed: u64, control: &Control) -> Option<Vec<Vertex>> {
    let control = Control::new(control.monitor.limited_to(nodes), control.time_left());
    let relaxed = search::find(&Circuit::of(&guess.relaxed()), seed, nodes, &control).ok()??;
    anneal::find(guess, relaxed, seed, &control).ok()?
}

/// Cuts the `farthest` path short, mostly by a few steps and now and then by many, and puts what is
/// left on the board.
fn retreat(board: &mut Board, problem: &Problem, farthest: &mut Vec<Square>, number: u64) {
    let kept = farthest.len().saturating_sub(12 << number.trailing_zeros());
    farthest.truncate(kept);
    board.step_back_to(kept.max(problem.played));
    // These moves were legal, and a veto depends on nothing but the path.
    for &square in farthest.iter().skip(board.path().len()) {
        board.step(square);
    }
    farthest.extend_from_slice(&board.path()[farthest.len()..]);
}

/// Walks on from the board's path for as long as that soon gets it farther.
fn walk_further(
    world: &mut World,
    guide: &mut FewestExits,
    farthest: &mut Vec<Square>,
    control: &Control,
) -> Result<Option<Tour>, Halt> {
    const NODES_WITHOUT_GAIN: u64 = 256;
    let mut nodes = NODES_WITHOUT_GAIN;
    until_win(
        |visitor| walk_guided(guide, world, control, visitor),
        |board, _| {
            let path = board.path();
            if path.len() <= farthest.len() {
                return spend(&mut nodes);
            }
            // No walk backs out further than it has had nodes.
            farthest.truncate(farthest.len().saturating_sub((NODES_WITHOUT_GAIN - nodes) as usize));
            farthest.extend_from_slice(&path[farthest.len()..]);
            nodes = NODES_WITHOUT_GAIN;
            Ok(())
        },
    )
}

/// Plays a draft for as long as the rules allow, and has the part ahead changed where they refuse a
/// step. Unlike a walk, it always has a way to finish the board in hand, so it strands no square.
struct Follower<'a, 'w> {
    board: Board<'w>,
    problem: &'a Problem,
    control: &'a Control,
    headway: &'a mut Headway,
    /// How many steps the next change leaves alone.
    kept: usize,
    /// How many changes have been proposed since the last refusal.
    proposals: u32,
}

/// The most steps that were made, and the refusals since then.
#[derive(Default)]
struct Headway {
    farthest: usize,
    setbacks: u64,
}

impl<'a, 'w> Follower<'a, 'w> {
    fn new(
        world: &'w mut World,
        problem: &'a Problem,
        headway: &'a mut Headway,
        control: &'a Control,
    ) -> Self {
        Self { board: Board::new(world), problem, control, headway, kept: 0, proposals: 0 }
    }

    /// The tour that `draft` becomes within so many `tries`, if it wins.
    fn mend(
        &mut self,
        draft: &mut Reversible,
        tries: u64,
        dice: &mut Dice,
    ) -> Result<Option<Tour>, Halt> {
        let control = self.control;
        let has_won = self.follow(draft, dice) || draft.anneal(self, tries, dice, control)?;
        let tour = has_won.then(|| tour_on(&mut self.board));
        self.board.step_back_to(self.problem.played);
        Ok(tour)
    }

    /// Goes on along `draft`, and says whether that wins.
    fn follow(&mut self, draft: &Reversible, dice: &mut Dice) -> bool {
        for &next in &draft.squares[self.board.path().len()..] {
            let next = draft.graph.positions[next];
            if self.control.check().is_err() || self.board.try_step(next).is_err() {
                break;
            }
        }
        // The longer it makes no headway, the farther back a change may reach.
        let steps = self.board.path().len();
        if steps > self.headway.farthest {
            *self.headway = Headway { farthest: steps, setbacks: 0 };
        }
        self.headway.setbacks += 1;
        let back = dice.below(2 << self.headway.setbacks.trailing_zeros());
        self.kept =
            steps.saturating_sub(back).max(self.problem.given_steps()).min(draft.squares.len() - 1);
        self.proposals = 0;
        self.board.has_won()
    }
}

impl Landscape for Follower<'_, '_> {
    /// Every other one is near the refused step.
    fn propose(&mut self, draft: &mut Reversible, dice: &mut Dice) -> Option<Stretch> {
        if self.proposals == 64 {
            self.follow(draft, dice);
        }
        self.proposals += 1;
        if self.proposals.is_multiple_of(2) {
            return draft.propose(self.kept, dice);
        }
        let near = self.kept + dice.below(self.board.path().len().saturating_sub(self.kept) + 1);
        draft.propose_at(near.min(draft.squares.len() - 1), self.kept, dice)
    }

    fn change(&mut self, draft: &Reversible, [first, last]: Stretch) -> Option<f32> {
        let has_free_ends = self.problem.closure.is_none() && self.problem.end().is_none();
        (has_free_ends || (first > 0 && last + 1 < draft.squares.len())).then_some(0.0)
    }

    fn temperature(&self, _: f32) -> f32 {
        0.0
    }

    fn has_arrived(&mut self, draft: &Reversible, [first, _]: Stretch, dice: &mut Dice) -> bool {
        if first > self.board.path().len() {
            return false;
        }
        self.board.step_back_to(first);
        self.follow(draft, dice)
    }
}
