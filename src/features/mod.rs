//! The features that are built on the game and the solver. Each uses only those above it in this
//! list.

/// Slow work on another thread.
pub(crate) mod jobs;

/// Files on the disk.
pub(crate) mod storage;

/// A level, its file and its ID, and packs of levels.
pub(crate) mod levels;

/// The player's notes: steps, links and bans that are entered ahead of the piece.
pub(crate) mod notes;

/// Making and grading puzzles.
pub(crate) mod puzzles;

/// The puzzles of each day.
pub(crate) mod dailies;

/// Hints, outlooks and explanations.
pub(crate) mod coach;

/// The lessons that teach the knight's tour.
pub(crate) mod course;
/// Games with a score.
pub(crate) mod scores;

/// The texts that describe a game: its title, goal, progress and ending.
pub(crate) mod status;

/// A game in progress, as text.
pub(crate) mod saves;

/// Finished games: stars, best times and streaks.
pub(crate) mod record;

/// Verdicts on someone's tour or level.
pub(crate) mod check;
/// Timed runs of short mazes, which train the eye for a knight's routes.
pub(crate) mod drills;

/// The program that puts a game together from all of these.
pub(crate) mod host;

/// Making a level.
pub(crate) mod editor;

/// Describes the entities and systems of a running game.
pub(crate) mod inspector;
