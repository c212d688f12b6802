//! The knight's tour on Bevy's ECS: a game, a solver, and room for rules of your own.
//!
//! Squares are entities with a [`Position`], an [`Occupancy`] and a [`MoveLabel`], linked by
//! [`Up`], [`Down`], [`Left`] and [`Right`]. A frame is the chain of [`GameSystems`]. A [`Variant`]
//! is a board with its rules, and everything starts from one.
//!
//! # Play a game
//!
//! ```
//! use knights_tour::prelude::*;
//!
//! let mut game = Script::new(&Variant::new(Setup::new("3x4".parse()?)))?;
//! game.play_legal("a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2")?;
//! assert_eq!(game.outcome(), &Outcome::Won(Closure::Open));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Solve a board
//!
//! ```
//! use knights_tour::prelude::*;
//!
//! let Answer::Found(tour) = Solver::new().tour(&Variant::default())? else { panic!("8x8 has tours") };
//! assert_eq!(tour.steps(), 64);
//! println!("{tour}");
//! # Ok::<(), SetupError>(())
//! ```
//!
//! # Add a rule
//!
//! ```
//! use knights_tour::prelude::*;
//!
//! fn start_on_top(path: Res<Path>, mut candidates: ResMut<Candidates>) {
//!     candidates.strike("tours start on the top row", |to| path.is_empty() && to.position.row > 0);
//! }
//!
//! let rule = Rule::new("top-start", |app| {
//!     app.add_systems(Veto, start_on_top);
//! });
//! let variant = Variant::new(Setup::new("5".parse()?)).with_rule(rule);
//! assert_eq!(Script::new(&variant)?.play("a1")?.outcome(), &Outcome::Placing);
//! assert_eq!(Solver::new().tours(&variant)?.count(), 664);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Cli`] runs the whole stock command line with such a rule installed, and [`KnightsTourPlugins`]
//! puts the game into an `App` of your own.

mod cli;
mod engines;
mod features;
mod game;
mod notation;
mod rules;
mod script;
mod solver;
mod ui;

pub use bevy_app;
pub use bevy_ecs;

pub use cli::Cli;
pub use engines::{Dice, Symmetry, Tour};
pub use features::{
    coach::Hinted,
    host::KnightsTourPlugins,
    jobs::JobWaker,
    notes::Guess,
    puzzles::{Difficulty, Puzzle, PuzzleError},
    saves::SavedGame,
};
pub use game::{
    Candidates, ClosingVeto, Closure, Down, EarlyWin, Ended, GameSystems, Geometry,
    GeometrySystems, Goal, Grid, Intent, LeapFinder, Leaps, Left, MoveLabel, Moved, Note,
    Objections, Occupancy, Outcome, Path, Piece, Position, Refusal, Refused, Right, Ruling,
    SetupError, Size, Square, StepTaken, StepTakenBack, Up, Veto, WinClaims, label_moves,
};
pub use notation::{Colour, Mark, ParseSquareError, Picture, Setup, Wrap};
pub use rules::{
    Action, AppExtRules, BendPoints, BlockedLeaps, Clue, Ending, Exit, Ground, Item, LeapPoints,
    NamedSquares, OpenOnSteps, OpensAfter, Panel, PieceName, Points, Prune, Question, Rule,
    RuleValue, Say, Score, ScoreByLength, Scoring, Shape, Sight, Variant,
};
pub use script::{Disagreement, Script};
pub use solver::{Answer, Best, Count, Longest, Method, Solver, Tours, solve};

/// This crate's items and Bevy's preludes. It also brings the name `bevy_ecs` into scope, which
/// Bevy's derive macros need in a crate that does not depend on it directly.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::*;
    #[doc(no_inline)]
    pub use {bevy_app::prelude::*, bevy_ecs::prelude::*};
}
