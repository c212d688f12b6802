//! The one place that says which moves are legal and which full boards win.

use std::{mem, sync::Arc};

use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use super::{Candidates, Ending, Goal, Objections, Path, Refusal, Veto, clues::Itinerary};
use crate::board::{Closure, Clue, Grid, Leaps, Occupancy, Position, Square};

/// Judges and makes moves on the squares' components. Labelling, movement, loss detection, the
/// checker and the linked walk all go through it.
///
/// While it lives it holds the [`Path`] and the rule schedules, because fetching them from the
/// world at every node would cost the walk more than the node does.
pub(crate) struct Referee<'w> {
    world: &'w mut World,
    path: Path,
    due: Arc<[Option<Position>]>,
    vetoes: Option<Schedule>,
    goals: Option<Schedule>,
    leaps: QueryState<&'static Leaps>,
    squares: QueryState<(&'static Position, &'static Occupancy)>,
    occupancy: QueryState<&'static mut Occupancy>,
    has_clues: bool,
}

impl<'w> Referee<'w> {
    pub fn new(world: &'w mut World) -> Self {
        let due = world.resource::<Itinerary>().0.clone();
        Self {
            path: mem::take(&mut *world.resource_mut::<Path>()),
            has_clues: due.iter().any(Option::is_some),
            due,
            vetoes: borrow_schedule(world, Veto),
            goals: borrow_schedule(world, Goal),
            leaps: world.query(),
            squares: world.query(),
            occupancy: world.query(),
            world,
        }
    }

    pub fn world(&self) -> &World {
        self.world
    }

    pub fn path(&self) -> &[Square] {
        &self.path
    }

    pub fn positions(&self) -> Vec<Position> {
        self.path.iter().map(|square| square.position).collect()
    }

    /// How many squares a full tour visits.
    pub fn playable(&self) -> usize {
        self.due.len()
    }

    pub fn is_full(&self) -> bool {
        self.path.len() == self.playable()
    }

    /// Appends the legal moves to `legal`, in reading order. Before the placement these are the
    /// legal starts.
    #[inline]
    pub fn legal_moves(&mut self, legal: &mut Vec<Square>) {
        self.judge(legal, |_, _| {});
    }

    /// The legal moves, as a new list.
    pub fn moves(&mut self) -> Vec<Square> {
        let mut legal = Vec::new();
        self.legal_moves(&mut legal);
        legal
    }

    /// Moves to `target` if that is legal.
    pub fn try_move(&mut self, target: Position) -> Result<(), Refusal> {
        let entity = self.world.resource::<Grid>().entity(target).ok_or(Refusal::OffBoard(target))?;
        let (mut legal, mut refusal) = (Vec::new(), None);
        self.judge(&mut legal, |square, why| {
            if square == target {
                refusal = Some(why());
            }
        });
        if let Some(&square) = legal.iter().find(|square| square.entity == entity) {
            self.arrive(square);
            return Ok(());
        }
        Err(match self.world.get::<Occupancy>(entity) {
            Some(Occupancy::Hole) => Refusal::Hole(target),
            Some(Occupancy::Knight(_) | Occupancy::Visited(_)) => Refusal::Visited(target),
            _ => refusal.unwrap_or(Refusal::NotALeap(target)),
        })
    }

    /// Makes `path` the whole path, as far as it is legal. Steps that are already made stay.
    pub fn follow(&mut self, path: &[Position]) -> Result<(), Refusal> {
        let kept = self.steps_shared_with(path);
        self.retreat_to(kept);
        path[kept..].iter().try_for_each(|&target| self.try_move(target))
    }

    pub fn steps_shared_with(&self, path: &[Position]) -> usize {
        self.path.iter().zip(path).take_while(|(own, other)| own.position == **other).count()
    }

    /// The legality function: a move is legal if it is a leap to a free square, keeps the clues,
    /// and is struck by no veto. `refuse` hears of the free squares in reach that fail.
    #[inline]
    fn judge(&mut self, legal: &mut Vec<Square>, mut refuse: impl FnMut(Position, &dyn Fn() -> Refusal)) {
        let first = legal.len();
        let squares = self.squares.query_manual(self.world);
        let mut keep_if_free = |entity| {
            if let Ok((&position, Occupancy::Free)) = squares.get(entity) {
                legal.push(Square { entity, position });
            }
        };
        match self.path.last() {
            None => self.world.resource::<Grid>().squares().for_each(|square| keep_if_free(square.entity)),
            Some(here) => self.leaps_from(*here).iter().for_each(|&entity| keep_if_free(entity)),
        }
        if self.has_clues {
            let breaks_a_clue = |square: &mut Square| {
                let fault = self.broken_clue(*square);
                fault.inspect(|fault| refuse(square.position, &|| fault.clone())).is_some()
            };
            legal.extract_if(first.., breaks_a_clue).for_each(drop);
        }
        if legal.len() > first
            && let Some(vetoes) = &mut self.vetoes
        {
            let mut candidates = self.world.resource_mut::<Candidates>();
            candidates.0.extend(legal.drain(first..).map(|square| (square, None)));
            run_with_path(vetoes, self.world, &mut self.path);
            for (square, struck) in self.world.resource_mut::<Candidates>().0.drain(..) {
                let at = square.position;
                match struck {
                    None => legal.push(square),
                    Some(reason) => refuse(at, &|| Refusal::Vetoed { square: at, reason: reason.to_string() }),
                }
            }
        }
    }

    fn broken_clue(&self, Square { entity, position: square }: Square) -> Option<Refusal> {
        match self.due[self.path.len()] {
            Some(due) => (due != square).then_some(Refusal::ClueDue { square, step: self.path.len() as u32 + 1, due }),
            None => self.world.get::<Clue>(entity).map(|&Clue(step)| Refusal::Reserved { square, step }),
        }
    }

    #[inline]
    fn leaps_from(&self, square: Square) -> &[Entity] {
        self.leaps.get_manual(self.world, square.entity).map_or(&[], |leaps| &leaps.0)
    }

    pub fn leaps_to(&self, from: Square, to: Square) -> bool {
        self.leaps_from(from).contains(&to.entity)
    }

    /// Whether the board is full and the piece is one leap from its start.
    pub fn is_closed(&self) -> bool {
        self.is_full() && self.leaps_to(self.path[self.path.len() - 1], self.path[0])
    }

    /// Why the full board is no win, if it is none.
    pub fn missed_goal(&mut self) -> Option<String> {
        let size = self.world.resource::<Grid>().size();
        let last = self.path.last()?.position;
        let missed = self.world.resource::<Ending>().missed_by(size, last, Closure::of(self.is_closed()));
        missed.or_else(|| {
            let goals = self.goals.as_mut()?;
            // Whatever was raised outside a goal is no verdict on this board.
            self.world.resource_mut::<Objections>().take();
            run_with_path(goals, self.world, &mut self.path);
            self.world.resource_mut::<Objections>().take()
        })
    }

    /// Puts the piece on `square`, writing its step number there. The caller vouches for the move.
    #[inline]
    pub fn arrive(&mut self, square: Square) {
        let steps = self.path.len() as u32;
        let mut occupancy = self.occupancy.query_mut(&mut *self.world);
        if let Some(before) = self.path.last() {
            write(&mut occupancy, *before, Occupancy::Visited(steps));
        }
        write(&mut occupancy, square, Occupancy::Knight(steps + 1));
        self.path.0.push(square);
    }

    /// Takes the last step back, clearing its number.
    #[inline]
    pub fn retreat(&mut self) {
        let Some(square) = self.path.0.pop() else { return };
        let mut occupancy = self.occupancy.query_mut(&mut *self.world);
        write(&mut occupancy, square, Occupancy::Free);
        if let Some(before) = self.path.last() {
            write(&mut occupancy, *before, Occupancy::Knight(self.path.len() as u32));
        }
    }

    /// Takes steps back until only `steps` are left.
    pub fn retreat_to(&mut self, steps: usize) {
        while self.path.len() > steps {
            self.retreat();
        }
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        mem::swap(&mut *self.world.resource_mut::<Path>(), &mut self.path);
        for schedule in [self.vetoes.take(), self.goals.take()].into_iter().flatten() {
            self.world.resource_mut::<Schedules>().reinsert(schedule);
        }
    }
}

/// Whether any system vetoes moves or judges full boards. Only the linked walk can honour those.
pub(crate) fn has_vetoes_or_goals(world: &World) -> bool {
    has_systems(world, Veto) || has_systems(world, Goal)
}

fn has_systems(world: &World, label: impl ScheduleLabel) -> bool {
    // The graph knows of systems that the schedule has not yet initialised.
    world.resource::<Schedules>().get(label).is_some_and(|schedule| !schedule.graph().systems.is_empty())
}

fn borrow_schedule(world: &mut World, label: impl ScheduleLabel + Clone) -> Option<Schedule> {
    has_systems(world, label.clone()).then(|| world.resource_mut::<Schedules>().remove_temporarily(label))?
}

fn run_with_path(schedule: &mut Schedule, world: &mut World, path: &mut Path) {
    mem::swap(&mut *world.resource_mut::<Path>(), path);
    schedule.run(world);
    mem::swap(&mut *world.resource_mut::<Path>(), path);
}

#[inline]
fn write(squares: &mut Query<&mut Occupancy>, square: Square, value: Occupancy) {
    if let Ok(mut occupancy) = squares.get_mut(square.entity) {
        *occupancy = value;
    }
}
