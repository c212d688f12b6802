//! The one way to move the piece. A turn, the solver's walk and the checker all use [`step`] and
//! [`Board`], so a rule cannot behave one way in play and another in a search.

use std::mem;

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use smallvec::SmallVec;

use super::{
    Candidates, ClosingVeto, Closure, EarlyWin, EndCause, Goal, Grid, Leaps, Objections, Occupancy,
    Outcome, Position, Refusal, Square, Veto, WinClaims, system_count,
};

/// The squares visited so far, in order. It dereferences to a slice, whose last square is the
/// piece's, and is empty before the placement.
///
/// It says in order what [`Occupancy`] says square by square. Each step writes both.
#[derive(Resource, Debug, Default)]
pub struct Path(Vec<Square>);

/// Puts the piece on `to`, which must be a legal move. Gives the event that tells of it.
#[inline(always)]
pub(super) fn step(path: &mut Path, squares: &mut Occupancies, to: Square) -> StepTaken {
    let step = path.len() as u32 + 1;
    if let Some(&from) = path.last() {
        set(squares, from, Occupancy::Visited(step - 1));
    }
    set(squares, to, Occupancy::Knight(step));
    path.0.push(to);
    StepTaken { entity: to.entity, step }
}

/// Takes the last step back, if there is one, and frees its square.
#[inline(always)]
fn step_back(path: &mut Path, squares: &mut Occupancies) -> Option<StepTakenBack> {
    let step = path.len() as u32;
    let left = path.0.pop()?;
    set(squares, left, Occupancy::Free);
    if let Some(&before) = path.last() {
        set(squares, before, Occupancy::Knight(step - 1));
    }
    Some(StepTakenBack { entity: left.entity, step })
}

/// A query that can change what is on any square.
pub(super) type Occupancies<'w, 's> = Query<'w, 's, &'static mut Occupancy>;

#[inline(always)]
fn set(squares: &mut Occupancies, square: Square, value: Occupancy) {
    if let Ok(mut occupancy) = squares.get_mut(square.entity) {
        *occupancy = value;
    }
}

/// The piece has landed on a square. An observer finds the [`Path`] and the squares' [`Occupancy`]
/// as they are just after that step.
///
/// Observers hear every step, in a search as well as in play. A game also sends it as a message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepTaken {
    /// The square.
    pub entity: Entity,
    /// The step's number, from 1.
    pub step: u32,
}

/// The path's last step was taken back, and its square is free again.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepTakenBack {
    /// The square.
    pub entity: Entity,
    /// The number that the step had.
    pub step: u32,
}

/// A list of squares. It is a `Vec` that holds a few without allocating.
pub(crate) type Moves = SmallVec<[Square; 4]>;

/// The only square on which the path may start. Without this resource, any will do.
#[derive(Resource)]
pub(crate) struct FixedStart(pub Square);

/// In the world of a board whose leaps or holes a rule changes as steps are taken.
#[derive(Resource)]
pub(crate) struct ChangingBoard;

/// A borrowed world, for code that takes steps and asks the rules between them. The rules are
/// systems, and running those takes the whole world.
///
/// For speed, a board takes the [`Path`] out of the world. It puts it back whenever a system runs,
/// and when it is dropped.
pub(crate) struct Board<'w> {
    world: &'w mut World,
    path: Path,
    /// Whether the path has changed since the world last had it.
    has_moved: bool,
    // A `QueryState` is a `Query` for code that has the whole world.
    squares: QueryState<(&'static Position, &'static Occupancy)>,
    occupancies: QueryState<&'static mut Occupancy>,
    leaps: QueryState<&'static Leaps>,
    /// How many squares a full tour visits, unless the board changes.
    tour_length: usize,
    // A search takes millions of steps, so it skips what no rule needs on each of them.
    has_vetoes: bool,
    has_early_wins: bool,
    has_observers: bool,
    is_changing: bool,
}

// The four things that a board does: `step`, `step_back`, `legal_moves` and `judge`.
impl Board<'_> {
    /// Takes a [`step`], and tells its observers.
    #[inline(always)]
    pub fn step(&mut self, to: Square) {
        let taken = step(&mut self.path, &mut self.occupancies.query_mut(&mut *self.world), to);
        self.announce(taken);
    }

    #[inline(always)]
    pub fn step_back(&mut self) {
        let undone = step_back(&mut self.path, &mut self.occupancies.query_mut(&mut *self.world));
        if let Some(undone) = undone {
            self.announce(undone);
        }
    }

    /// The legal moves in reading order: the free squares in reach that no rule vetoes.
    #[inline(always)]
    pub fn legal_moves(&mut self) -> Moves {
        if self.claimed_win().is_some() {
            return Moves::new();
        }
        let moves = self.free_squares_in_reach();
        if self.has_vetoes && !moves.is_empty() {
            return self.ask(Veto, &moves).moves();
        }
        moves
    }

    /// Follows the [`Leaps`] of the piece's square. Before the first step, any start is in reach.
    #[inline(always)]
    fn free_squares_in_reach(&mut self) -> Moves {
        let Some(&here) = self.path.last() else { return self.starts() };
        let mut free = Moves::new();
        let Ok(leaps) = self.leaps.get_manual(self.world, here.entity) else { return free };
        let squares = self.squares.query_manual(self.world);
        for &entity in &leaps.0 {
            if let Ok((&position, Occupancy::Free)) = squares.get(entity) {
                free.push(Square { entity, position });
            }
        }
        if self.is_changing {
            // Leaps that a rule has just edited have not been tidied.
            free.sort_by_key(|to| to.position);
            free.dedup();
        }
        free
    }

    fn starts(&self) -> Moves {
        if let Some(&FixedStart(start)) = self.world.get_resource() {
            return Moves::from_slice(&[start]);
        }
        free_squares(self.world).collect()
    }

    /// Offers `moves` to the rules' systems in `schedule`, which may strike some of them.
    pub fn ask(&mut self, schedule: impl ScheduleLabel, moves: &[Square]) -> &Candidates {
        self.world.resource_mut::<Candidates>().offer(moves);
        self.run(schedule);
        let candidates = self.world.resource_mut::<Candidates>().into_inner();
        candidates.settle();
        candidates
    }

    /// The one judge. A path *ends* when a rule claims a win, or no free square is left. That end
    /// wins unless a system in [`Goal`] objects. A path that has not ended gets `None`.
    pub fn judge(&mut self) -> Option<Outcome> {
        let (end, win) = if let Some(words) = self.claimed_win() {
            (EndCause::Claimed, Outcome::win(words))
        } else if self.is_full() {
            let closing_leap = self.check_closing_leap();
            let win = Outcome::Won(Closure::of(closing_leap.is_ok()));
            self.world.resource_mut::<Objections>().clear();
            (EndCause::FullBoard { closing_leap }, win)
        } else {
            return None;
        };
        self.world.insert_resource(end);
        self.run(Goal);
        Some(self.world.resource::<Objections>().words().map_or(win, Outcome::MissedGoal))
    }

    /// A rule's words, if it claims that the path has won as it stands.
    #[inline]
    fn claimed_win(&mut self) -> Option<String> {
        if !self.has_early_wins || self.path.is_empty() {
            return None;
        }
        self.world.resource_mut::<Objections>().clear();
        self.run(EarlyWin);
        self.world.resource_mut::<WinClaims>().take()
    }

    /// Whether the piece may leap back to its start, which would make the path a loop.
    pub fn check_closing_leap(&mut self) -> Result<(), Refusal> {
        let (Some(&start), Some(&here)) = (self.path.first(), self.path.last()) else {
            return Err(Refusal::NoSuchStep(1));
        };
        let leaps = self.leaps.get(self.world, here.entity);
        if !leaps.is_ok_and(|leaps| leaps.0.contains(&start.entity)) {
            return Err(Refusal::NotALeap(start.position));
        }
        self.ask(ClosingVeto, &[start]).check(start.position).map(drop)
    }
}

// What is built on those four.
impl Board<'_> {
    #[inline]
    pub fn path(&self) -> &Path {
        &self.path
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        if self.is_changing {
            free_squares(self.world).next().is_none()
        } else {
            self.path.len() == self.tour_length
        }
    }

    pub fn has_won(&mut self) -> bool {
        self.judge().is_some_and(|outcome| outcome.is_win())
    }

    /// Whether the board is full, and the path a loop.
    pub fn is_closed(&mut self) -> bool {
        self.is_full() && self.check_closing_leap().is_ok()
    }

    /// The legal moves, and the vetoed ones with their reasons.
    pub fn candidates(&mut self) -> Candidates {
        let is_over = self.claimed_win().is_some();
        let moves = if is_over { Moves::new() } else { self.free_squares_in_reach() };
        if moves.is_empty() { Candidates::default() } else { self.ask(Veto, &moves).clone() }
    }

    /// The square at `position` if it is a legal move, or else the reason why not.
    pub fn check(&mut self, position: Position) -> Result<Square, Refusal> {
        if let Some(&square) = self.legal_moves().iter().find(|to| to.position == position) {
            return Ok(square);
        }
        // The move is not legal, and the rest only finds out why.
        let square = self.world.resource::<Grid>().entity(position);
        if square.is_some() && self.claimed_win().is_some() {
            return Err(Refusal::GameOver);
        }
        check_free(position, square.and_then(|square| self.world.get(square)))?;
        match self.world.get_resource() {
            Some(FixedStart(start)) if self.path.is_empty() && start.position != position => {
                Err(Refusal::StartsOn(start.position))
            }
            _ => self.candidates().check(position),
        }
    }

    /// Steps to `position` if that is a legal move.
    pub fn try_step(&mut self, position: Position) -> Result<(), Refusal> {
        let square = self.check(position)?;
        self.step(square);
        Ok(())
    }

    /// The next step, if a rule forces it.
    pub fn forced_step(&mut self) -> Option<Square> {
        let [only] = self.legal_moves()[..] else { return None };
        let is_forced = self.has_vetoes && self.world.resource::<Candidates>().has_forced();
        (is_forced && !self.path.is_empty()).then_some(only)
    }

    /// Takes steps back until only so many are left.
    pub fn step_back_to(&mut self, steps: usize) {
        while self.path.len() > steps {
            self.step_back();
        }
    }

    /// Makes `path` the path, as far as it is legal. The steps that it shares with the old one
    /// stay.
    pub fn follow(&mut self, path: &[Position]) -> Result<(), Refusal> {
        let pairs = self.path.iter().zip(path);
        let shared = pairs.take_while(|(made, wanted)| made.position == **wanted).count();
        self.step_back_to(shared);
        path[shared..].iter().try_for_each(|&to| self.try_step(to))
    }

    /// Makes `path` the path if all of it is legal, and otherwise puts the old one back. An empty
    /// `path` leaves a fixed start in place.
    pub fn replace_path(&mut self, path: &[Position]) -> Result<(), Refusal> {
        if path.is_empty() && self.world.contains_resource::<FixedStart>() {
            self.step_back_to(1);
            return Ok(());
        }
        let old = self.path.to_vec();
        self.follow(path).inspect_err(|_| {
            // The old steps were legal when they were made, so no rule is asked again.
            self.step_back_to(
                self.path.iter().zip(&old).take_while(|(now, old)| now == old).count(),
            );
            for &square in &old[self.path.len()..] {
                self.step(square);
            }
        })
    }
}

pub(crate) fn free_squares(world: &World) -> impl Iterator<Item = Square> {
    let is_free = |square: &Square| world.get(square.entity) == Some(&Occupancy::Free);
    world.resource::<Grid>().squares().filter(is_free)
}

/// Fails unless the square at `position` is free. One that is off the board has no `occupancy`.
pub(super) fn check_free(position: Position, occupancy: Option<&Occupancy>) -> Result<(), Refusal> {
    match occupancy {
        Some(Occupancy::Free) => Ok(()),
        Some(Occupancy::Knight(_) | Occupancy::Visited(_)) => Err(Refusal::Visited(position)),
        Some(Occupancy::Hole) => Err(Refusal::Hole(position)),
        None => Err(Refusal::OffBoard(position)),
    }
}

impl Path {
    pub(crate) fn positions(&self) -> Vec<Position> {
        self.0.iter().map(|square| square.position).collect()
    }
}

impl std::ops::Deref for Path {
    type Target = [Square];

    fn deref(&self) -> &[Square] {
        &self.0
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Path>().add_message::<StepTaken>().add_message::<StepTakenBack>();
}

// The rest is how a board borrows the world. Looking the `Path` up there on every step would halve a
// search's speed.
impl<'w> Board<'w> {
    pub fn new(world: &'w mut World) -> Self {
        Self {
            tour_length: world.resource::<Path>().len() + free_squares(world).count(),
            is_changing: world.contains_resource::<ChangingBoard>(),
            path: mem::take(world.resource_mut::<Path>().bypass_change_detection()),
            has_moved: false,
            occupancies: world.query(),
            squares: world.query(),
            leaps: world.query(),
            has_vetoes: system_count(world, Veto) > 0,
            has_early_wins: system_count(world, EarlyWin) > 0,
            has_observers: Self::are_steps_observed(world),
            world,
        }
    }

    /// Whether anything observes [`StepTaken`] or [`StepTakenBack`].
    pub fn are_steps_observed(world: &World) -> bool {
        let events = [world.event_key::<StepTaken>(), world.event_key::<StepTakenBack>()];
        events.into_iter().flatten().any(|key| world.observers().try_get_observers(key).is_some())
    }

    /// Lends `work` the whole world, with the path in its place.
    pub fn with_world<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> T {
        self.swap_path();
        let result = work(self.world);
        self.swap_path();
        // The work may have given squares new components, so the queries' caches are refreshed here.
        // That lets `free_squares_in_reach` use the `_manual` methods, which skip the refresh.
        self.squares.update_archetypes(self.world);
        self.leaps.update_archetypes(self.world);
        result
    }

    fn run(&mut self, schedule: impl ScheduleLabel) {
        self.with_world(|world| world.run_schedule(schedule));
    }

    /// Runs the observers of a step, and the commands that they queue.
    #[inline(always)]
    fn announce(&mut self, step: impl for<'t> Event<Trigger<'t>: Default>) {
        self.has_moved = true;
        if self.has_observers {
            self.with_world(|world| {
                world.trigger(step);
                world.flush();
            });
        }
    }

    /// Puts the path back into the world, or takes it out again. Bevy's change detection is told
    /// only of real changes.
    fn swap_path(&mut self) {
        let mut path = self.world.resource_mut::<Path>();
        mem::swap(path.bypass_change_detection(), &mut self.path);
        if mem::take(&mut self.has_moved) {
            path.set_changed();
        }
    }
}

impl Drop for Board<'_> {
    fn drop(&mut self) {
        self.swap_path();
    }
}
