//! Squares as entities: their components, their links, and the schedule that builds them.

mod coordinates;
mod graph;
mod grid;
mod leaps;
mod piece;
mod setup;
mod square;
mod tour;

use bevy_app::{App, Startup};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

pub(crate) use coordinates::file_name;
pub use coordinates::{Position, Size};
pub(crate) use graph::{Graph, Vertex, leaps_by_arithmetic};
pub use grid::Grid;
pub use piece::Piece;
pub use setup::{Closure, Setup, SetupError, Wrap};
pub use square::{Clue, Down, Leaps, Left, Mark, MoveLabel, Occupancy, Right, Square, Up};
pub use tour::Tour;
pub(crate) use tour::{RowVisitor, Steps};

/// The schedule that builds the board. It runs once, before the first frame.
///
/// A system here changes the graph, so every engine honours it at full speed. It must be in one of
/// the [`GeometrySystems`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Geometry;

/// The stages of [`Geometry`], in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GeometrySystems {
    /// The board options take effect: the piece, holes, wrapping, clues and the ending.
    Options,
    /// A rule changes the piece, makes holes, relinks squares, and adds clues or marks.
    Reshape,
    /// [`Leaps`] are derived from the links and the piece.
    DeriveLeaps,
    /// A rule adds or removes single [`Leaps`].
    EditLeaps,
}

pub(crate) fn plugin(app: &mut App) {
    use GeometrySystems::*;
    app.init_resource::<Piece>()
        .configure_sets(Geometry, (Options, Reshape, DeriveLeaps, EditLeaps).chain())
        .add_systems(Geometry, leaps::derive_leaps.in_set(DeriveLeaps));
}

/// Spawns the squares, and runs `Startup` and [`Geometry`].
pub(crate) fn build(world: &mut World) -> Result<(), SetupError> {
    grid::spawn_squares(world);
    run_once(world, grid::link_squares);
    // The solver's worlds never have a frame, and must not differ from the game's.
    if world.try_run_schedule(Startup).is_ok() {
        world.resource_mut::<Schedules>().remove(Startup);
    }
    if !world.schedule_scope(Geometry, run_in_stages) {
        return Err(SetupError::new("a rule's Geometry system must be in one of the GeometrySystems"));
    }
    let is_whole = |square: Square| world.get::<Occupancy>(square.entity).is_some();
    if !world.resource::<Grid>().squares().all(is_whole) {
        return Err(SetupError::new("a rule despawned a square; Occupancy::Hole takes one out of the tour"));
    }
    run_once(world, leaps::tidy_leaps);
    Ok(())
}

/// Runs the schedule, and says whether every system had a stage. Without one its effect is left to chance.
fn run_in_stages(world: &mut World, schedule: &mut Schedule) -> bool {
    use GeometrySystems::*;
    let systems = schedule.graph().systems.len();
    schedule.run(world);
    let in_stage = |stage: GeometrySystems| schedule.graph().systems_in_set(stage.intern()).map_or(0, |set| set.len());
    [Options, Reshape, DeriveLeaps, EditLeaps].map(in_stage).iter().sum::<usize>() >= systems
}

fn run_once<M>(world: &mut World, system: impl IntoSystem<(), (), M>) {
    use bevy_ecs::system::RunSystemOnce;
    world.run_system_once(system).expect("the grid exists");
}
