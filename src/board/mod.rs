//! Squares as entities: their components, their links, and the schedule that builds them.

mod chains;
mod crossing;
mod demands;
mod error;
mod graph;
mod grid;
mod leaps;
mod mark;
mod note;
mod parts;
mod piece;
mod position;
mod setup;
mod size;
mod square;
mod symmetry;
mod tour;

use bevy_app::{App, MainScheduleOrder, PreStartup};
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

pub(crate) use chains::{Chain, Fit, far_end, number_chains};
pub(crate) use crossing::{doubles_back, leaps_cross, meet};
pub(crate) use demands::{Breach, Demands, Fault, Order, Window};
pub use error::SetupError;
pub(crate) use graph::{Graph, Vertex, leaps_by_arithmetic};
pub use grid::Grid;
pub use leaps::LeapFinder;
pub(crate) use leaps::tidy_leaps;
pub use mark::Mark;
pub(crate) use mark::Shut;
pub use note::Note;
pub(crate) use parts::{Parts, keep_replaced, parts_of};
pub use piece::Piece;
pub use position::Position;
pub use setup::{Closure, Setup, Wrap};
pub use size::Size;
pub(crate) use size::file_name;
pub(crate) use square::IsSquare;
pub use square::{Clue, Down, Leaps, Left, MoveLabel, Occupancy, Right, Square, Up};
pub use symmetry::Symmetry;
pub(crate) use symmetry::{BoardTurn, BoardTurns};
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
    /// A rule adds or removes single [`Leaps`]. The holes are final by now.
    EditLeaps,
}

/// Comes before Bevy's own startup schedules, so that a rule finds the squares in all of them.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct SpawnBoard;

pub(crate) fn plugin(app: &mut App) {
    use GeometrySystems::*;
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_startup_before(PreStartup, SpawnBoard);
    app.init_resource::<Piece>()
        .add_systems(SpawnBoard, (grid::spawn_squares, grid::link_squares).chain())
        .configure_sets(Geometry, (Options, Reshape, DeriveLeaps, EditLeaps).chain())
        .add_systems(Geometry, leaps::derive_leaps.in_set(DeriveLeaps));
}
