//! What a rule can say as data on the squares. A system enforces each kind in the game, and
//! [`demands`] translates it for the fast engines, which reason with it.

use std::{borrow::Cow, fmt, sync::Arc};

use bevy_app::{App, Update};
use bevy_ecs::{prelude::*, system::SystemParam};

use super::{parts::Parts, parts_of};
use crate::{
    engines::{Demands, Graph, Order, Window},
    game::{
        Candidates, ChangingBoard, ClosingVeto, EarlyWin, EndCause, GameSystems, Goal, Grid, Leaps,
        Objections, Occupancy, Path, Position, Square, Veto, WinClaims,
    },
    notation::Shut,
};

/// The square may be entered, or started on, only once all these squares are visited.
///
/// Insert it in [`Geometry`](crate::Geometry). A second one on a square, or one on a child of it,
/// adds to the first; so it is with [`OpenOnSteps`] and [`BlockedLeaps`].
#[derive(Component, Clone, Debug)]
pub struct OpensAfter {
    squares: Vec<Entity>,
    reason: Cow<'static, str>,
}

impl OpensAfter {
    /// A player who comes too soon reads "*square* is not allowed: *reason*."
    pub fn new(
        squares: impl IntoIterator<Item = Entity>,
        reason: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { squares: squares.into_iter().collect(), reason: reason.into() }
    }
}

/// The square may be entered only on these steps. The placement is step 1.
#[derive(Component, Clone, Debug)]
pub struct OpenOnSteps {
    /// Ascending.
    steps: Vec<u32>,
    reason: Cow<'static, str>,
}

impl OpenOnSteps {
    /// The `steps` may be endless, like `10..`: no board has more than 65,536, and no more are
    /// read.
    pub fn new(steps: impl IntoIterator<Item = u32>, reason: impl Into<Cow<'static, str>>) -> Self {
        let mut steps: Vec<u32> = steps.into_iter().take(1 << 16).collect();
        steps.sort_unstable();
        Self { steps, reason: reason.into() }
    }
}

/// Some leaps from this square are taken away, whichever rule or piece brought them. The leaps back
/// stay.
#[derive(Component, Clone)]
pub struct BlockedLeaps {
    is_blocked: Arc<dyn Fn(Position) -> bool + Send + Sync>,
    reason: Cow<'static, str>,
}

impl BlockedLeaps {
    /// Blocks the leap to each square for which `is_blocked` holds.
    pub fn new(
        is_blocked: impl Fn(Position) -> bool + Send + Sync + 'static,
        reason: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { is_blocked: Arc::new(is_blocked), reason: reason.into() }
    }
}

impl fmt::Debug for BlockedLeaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BlockedLeaps").field(&self.reason).finish()
    }
}

/// Landing on this square wins, however empty the board. Unlike a system in
/// [`EarlyWin`], it tells the solver where to head for.
#[derive(Component, Clone, Debug)]
pub struct Exit(Cow<'static, str>);

impl Exit {
    /// The winner reads `words`.
    pub fn new(words: impl Into<Cow<'static, str>>) -> Self {
        Self(words.into())
    }
}

/// Has the game enforce whatever data is on a built board.
pub(super) fn enforce(world: &mut World) {
    let demands = world.resource::<BoardDemands>().0.clone();
    let has_blocks = world.query::<&BlockedLeaps>().iter(world).next().is_some();
    // A board that changes may get any kind later.
    let is_changing = world.contains_resource::<ChangingBoard>();
    let mut schedules = world.resource_mut::<Schedules>();
    if is_changing || demands.has_locks() {
        schedules.add_systems(Veto, keep_out_of_shut_squares);
    }
    if is_changing || !demands.exits.is_empty() {
        schedules.add_systems(EarlyWin, leave_by_exit);
    }
    if is_changing && !demands.exits.is_empty() {
        schedules.add_systems(Goal, require_exit);
    }
    if is_changing || has_blocks {
        schedules.add_systems(Veto, block_leaps).add_systems(ClosingVeto, block_leaps);
    }
}

fn keep_out_of_shut_squares(locks: Locks, mut candidates: ResMut<Candidates>) {
    candidates.strike_each(|to| locks.reason_shut(to.entity).cloned());
}

fn leave_by_exit(path: Res<Path>, exits: Query<&Exit>, mut claims: ResMut<WinClaims>) {
    if let Some(Exit(words)) = path.last().and_then(|here| exits.get(here.entity).ok()) {
        claims.claim(words.clone());
    }
}

/// A maze whose exit a rule has taken away is not won by filling it.
fn require_exit(end: Res<EndCause>, mut objections: ResMut<Objections>) {
    if let EndCause::FullBoard { .. } = *end {
        objections.raise("the exit is gone");
    }
}

fn block_leaps(path: Res<Path>, blocks: Parts<BlockedLeaps>, mut candidates: ResMut<Candidates>) {
    let Some(here) = path.last() else { return };
    for block in blocks.of(here.entity) {
        candidates.strike(block.reason.clone(), |to| (block.is_blocked)(to.position));
    }
}

/// Says which squares are shut on the next step.
#[derive(SystemParam)]
struct Locks<'w, 's> {
    path: Res<'w, Path>,
    occupancies: Query<'w, 's, &'static Occupancy>,
    doors: Parts<'w, 's, OpensAfter>,
    tides: Parts<'w, 's, OpenOnSteps>,
}

impl Locks<'_, '_> {
    fn reason_shut(&self, square: Entity) -> Option<&Cow<'static, str>> {
        let step = self.path.len() as u32 + 1;
        let is_missing =
            |&key: &Entity| self.occupancies.get(key).is_ok_and(|key| key.step().is_none());
        let doors = self.doors.of(square).filter(|door| door.squares.iter().any(is_missing));
        let tides = self.tides.of(square).filter(|tide| tide.steps.binary_search(&step).is_err());
        doors.map(|door| &door.reason).chain(tides.map(|tide| &tide.reason)).min()
    }
}

/// Adds the system that shows a player which squares are shut.
pub(super) fn plugin(app: &mut App) {
    let mark = mark_shut_squares.run_if(resource_changed::<Path>);
    app.add_systems(Update, mark.in_set(GameSystems::Labelling));
}

fn mark_shut_squares(
    locks: Locks,
    squares: Query<(Entity, &Occupancy, Has<Shut>)>,
    mut commands: Commands,
) {
    for (square, occupancy, was_shut) in &squares {
        if occupancy.step().is_none() && locks.reason_shut(square).is_some() {
            commands.entity(square).insert(Shut);
        } else if was_shut {
            commands.entity(square).remove::<Shut>();
        }
    }
}

/// The built board as the engines see it: the leaps that are not blocked.
#[derive(Resource)]
pub(crate) struct BoardGraph(pub Arc<Graph>);

/// The built board's data as the engines see it.
#[derive(Resource)]
pub(crate) struct BoardDemands(pub Arc<Demands>);

/// Each leap from `square`, with the reason if it is blocked.
fn leaps_from(world: &World, square: Entity) -> impl Iterator<Item = (Position, Option<&str>)> {
    let leaps = world.get::<Leaps>(square).into_iter().flat_map(|leaps| &leaps.0);
    leaps.filter_map(|&to| world.get(to)).map(move |&to| {
        let blocks = parts_of::<BlockedLeaps>(world, square).filter(|block| (block.is_blocked)(to));
        (to, blocks.map(|block| block.reason.as_ref()).min())
    })
}

pub(super) fn graph(world: &World) -> Graph {
    let grid = world.resource::<Grid>();
    let playable =
        grid.squares().filter(|square| world.get(square.entity) != Some(&Occupancy::Hole));
    Graph::new(grid.size(), playable.map(|square| square.position).collect(), |from| {
        let leaps = grid.entity(from).into_iter().flat_map(|from| leaps_from(world, from));
        leaps.filter(|(_, block)| block.is_none()).map(|(to, _)| to).collect()
    })
}

/// Translates the squares' data into vertices of `graph`.
pub(super) fn demands(world: &World, graph: &Graph) -> Demands {
    let words = |reason: &str| Arc::from(reason.trim_end_matches('.'));
    let mut demands = Demands::default();
    for Square { entity, position } in world.resource::<Grid>().squares() {
        let Some(square) = graph.vertex(position) else { continue };
        for OpensAfter { squares, reason } in parts_of(world, entity) {
            for &key in squares.iter().filter_map(|&key| world.get(key)) {
                // A door whose key is a hole can never open, as if it were its own key.
                let key = graph.vertex(key).unwrap_or(square);
                demands.orders.push(Order {
                    key,
                    door: square,
                    before_key: Vec::new(),
                    reason: words(reason),
                });
            }
        }
        for OpenOnSteps { steps, reason } in parts_of(world, entity) {
            let steps =
                steps.iter().copied().filter(|step| (1..=graph.len() as u32).contains(step));
            demands.windows.push(Window { square, steps: steps.collect(), reason: words(reason) });
        }
        demands.exits.extend(world.get::<Exit>(entity).map(|_| square));
        for (to, block) in leaps_from(world, entity) {
            if let Some((reason, to)) = block.zip(graph.vertex(to)) {
                demands.blocked.insert([square, to], words(reason));
            }
        }
    }
    // A leap may also go one way only because a rule gave its square no leap back.
    for &leap in &graph.wrong_ways {
        demands.blocked.entry(leap).or_insert_with(|| Demands::NO_LEAP.into());
    }
    demands.finish(graph.len());
    demands
}
