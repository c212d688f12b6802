//! How a rule scores a path: as data on the squares, as systems, or by its length.

use std::{borrow::Cow, fmt, sync::Arc};

use bevy_ecs::{prelude::*, schedule::ScheduleLabel};

use itertools::Itertools;

use super::{Ending, Exit, Rule, Variant, parts::Parts};
use crate::game::{Closure, Grid, Objections, Path, Position, Size, free_squares};

/// A rule inserts this to give the game a score, which the solver, the coach, `check` and the
/// record then know. The score is the sum of the squares' [`LeapPoints`] and [`BendPoints`], and of
/// what systems in [`Scoring`] add.
#[derive(Resource, Clone, Debug, PartialEq, Eq)]
pub struct Score {
    name: Cow<'static, str>,
    pub(crate) is_less_better: bool,
    /// Then any path counts, and not only a win.
    pub(crate) is_length: bool,
}

impl Score {
    /// Less is better. `name` is a plural, such as `"turns"`.
    pub fn fewest(name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), is_less_better: true, is_length: false }
    }

    /// More is better.
    pub fn most(name: impl Into<Cow<'static, str>>) -> Self {
        Self { is_less_better: false, ..Self::fewest(name) }
    }

    pub(crate) fn length() -> Self {
        Self { is_length: true, ..Self::most("moves") }
    }

    /// Less is better for every score's cost. A cost's cost is the score again.
    pub(crate) fn cost(&self, points: i64) -> i64 {
        if self.is_less_better { points } else { -points }
    }

    /// Such as `45 turns`.
    pub(crate) fn words(&self, points: i64) -> String {
        format!(
            "{points} {}",
            self.name.strip_suffix('s').filter(|_| points == 1).unwrap_or(&self.name)
        )
    }
}

/// Inserted by a rule that leaves no full tour. The game then asks for a long path, and ends with
/// the path's length as a score rather than as a loss.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct ScoreByLength;

/// What each leap from this square adds to the [`Score`]. A loop's closing leap counts if the tour
/// must be closed.
#[derive(Component, Clone)]
pub struct LeapPoints(Arc<dyn Fn(Position) -> i32 + Send + Sync>);

impl LeapPoints {
    /// `points` is given the square that the leap goes to.
    pub fn new(points: impl Fn(Position) -> i32 + Send + Sync + 'static) -> Self {
        Self(Arc::new(points))
    }
}

/// What passing through this square adds to the [`Score`]. The path's two ends count if the tour
/// must be closed.
#[derive(Component, Clone)]
pub struct BendPoints(Arc<dyn Fn(Position, Position) -> i32 + Send + Sync>);

impl BendPoints {
    /// `points` is given the square before and the square after.
    pub fn new(points: impl Fn(Position, Position) -> i32 + Send + Sync + 'static) -> Self {
        Self(Arc::new(points))
    }
}

impl fmt::Debug for LeapPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LeapPoints")
    }
}

impl fmt::Debug for BendPoints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("BendPoints")
    }
}

/// The schedule for systems that score a path, whole or not, by adding to [`Points`]. Like a veto,
/// they must depend only on the path and on fixed data.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scoring;

/// What the systems in [`Scoring`] add to the [`Score`].
#[derive(Resource, Debug, Default)]
pub struct Points(i64);

impl Points {
    /// Adds `points`, which may be negative.
    pub fn add(&mut self, points: i32) {
        self.0 += i64::from(points);
    }
}

/// The score of the world's path as it stands, for the game, the solver and `check` alike.
pub(crate) fn score_of_path(world: &mut World) -> i64 {
    let path = world.resource::<Path>();
    let table = world.resource::<PointsTable>();
    let is_loop = table.is_loop && free_squares(world).next().is_none();
    let by_data = table.of_path(path.positions(), is_loop);
    if table.is_length {
        return by_data;
    }
    world.resource_mut::<Points>().0 = by_data;
    world.run_schedule(Scoring);
    world.resource::<Points>().0
}

/// The squares' points, gathered once the board is built.
#[derive(Resource, Clone, Default)]
pub(crate) struct PointsTable {
    size: Size,
    /// In reading order, unless the game has no score.
    squares: Arc<[(Vec<LeapPoints>, Vec<BendPoints>)]>,
    is_length: bool,
    is_loop: bool,
}

impl PointsTable {
    pub fn leap(&self, [from, to]: [Position; 2]) -> i64 {
        self.squares[self.size.index(from)].0.iter().map(|points| i64::from(points.0(to))).sum()
    }

    pub fn bend(&self, [from, square, to]: [Position; 3]) -> i64 {
        self.squares[self.size.index(square)]
            .1
            .iter()
            .map(|points| i64::from(points.0(from, to)))
            .sum()
    }

    /// `is_loop` says whether the leap back to the start counts.
    fn of_path(&self, mut path: Vec<Position>, is_loop: bool) -> i64 {
        if self.is_length || self.squares.is_empty() {
            return if self.is_length { path.len().saturating_sub(1) as i64 } else { 0 };
        }
        let is_loop = is_loop && path.len() > 1;
        path.extend_from_within(..usize::from(is_loop));
        let leaps: i64 = path.windows(2).map(|leap| self.leap([leap[0], leap[1]])).sum();
        path.extend(path.get(1).copied().filter(|_| is_loop));
        leaps + path.windows(3).map(|bend| self.bend([bend[0], bend[1], bend[2]])).sum::<i64>()
    }
}

pub(super) fn gather_points(
    grid: Res<Grid>,
    leaps: Parts<LeapPoints>,
    bends: Parts<BendPoints>,
    ending: Res<Ending>,
    exits: Query<&Exit>,
    score: Option<Res<Score>>,
    by_length: Option<Res<ScoreByLength>>,
    variant: Res<Variant>,
    mut objections: ResMut<Objections>,
    mut commands: Commands,
) {
    if let Some(score) = score.as_ref().filter(|_| by_length.is_some()) {
        let rules = variant.rules.iter().map(Rule::name).join(" and ");
        let name = &score.name;
        objections.raise(format!(
            "the rules {rules} score both the path's length and its {name}, and a game has one score"
        ));
    }
    let scored = grid.squares().filter(|_| score.is_some());
    let squares = scored
        .map(|square| {
            (leaps.of(square.entity).cloned().collect(), bends.of(square.entity).cloned().collect())
        })
        .collect();
    let is_length = by_length.is_some();
    commands.insert_resource(PointsTable {
        size: grid.size(),
        squares,
        is_length,
        // A path that ends on an exit makes no closing leap, even if it fills the board.
        is_loop: ending.closure == Some(Closure::Closed) && exits.is_empty(),
    });
    if is_length {
        commands.insert_resource(Score::length());
    }
}
