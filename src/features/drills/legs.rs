//! Makes the legs of a drill. A leg is a small game with an exit and a par.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
use itertools::Itertools;

use crate::{
    engines::{Dice, leaps_by_arithmetic},
    game::{Board, Candidates, Piece, Position, SetupError, Size, Veto},
    notation::{Setup, Target, counted},
    rules::{Rule, Variant},
};

#[derive(Clone)]
pub(super) struct Leg {
    /// A shortest way from its start to its flag.
    pub route: Vec<Position>,
    guards: Guards,
    /// The name for this kind of leg in the run's summary, such as "short legs".
    pub kind: String,
}

/// Each guard's square and kind.
type Guards = Vec<(Position, &'static str)>;

/// The number of legs that must be won before a sprint moves on to the next kind of leg.
const WINS_A_STAGE: usize = 3;

impl Leg {
    pub fn flag(&self) -> Position {
        self.route[self.par()]
    }

    pub fn has_guards(&self) -> bool {
        !self.guards.is_empty()
    }

    pub fn par(&self) -> usize {
        self.route.len() - 1
    }

    pub fn variant(&self) -> Result<Variant, SetupError> {
        let mut variant = maze(self.flag(), &self.guards)?;
        variant.setup.start = Some(self.route[0]);
        variant.setup.target = Some(Target::Par(self.par() as i64));
        Ok(variant)
    }

    /// Every leg of the gauntlet: from h8 to each safe square in turn, leftwards and downwards.
    pub fn of_gauntlet() -> Result<Vec<Self>, SetupError> {
        let guards = vec![(Position::new(3, 3), "queen")];
        let mut safe = safe_squares(&guards)?;
        safe.sort_by_key(|square| (square.row, u16::MAX - square.col));
        let leg = |(&from, to): (&Position, &Position)| {
            let route = routes(from, &safe).remove(to)?;
            Some(Self {
                kind: format!("legs of {}", counted(route.len() - 1, "move")),
                route,
                guards: guards.clone(),
            })
        };
        Ok(safe.iter().tuple_windows().filter_map(leg).collect())
    }

    /// A random sprint leg that starts on `from`. The more legs the player has `won`, the harder it
    /// is.
    pub fn of_sprint(from: Position, won: usize, dice: &mut Dice) -> Result<Self, SetupError> {
        let squares = Size::default().positions().collect_vec();
        loop {
            let stage = won / WINS_A_STAGE;
            let mut guards = Guards::new();
            for square in dice.pick(stage.saturating_sub(2).min(3), squares.len()) {
                guards.push((squares[square], ["rook", "bishop", "queen"][dice.below(3)]));
            }
            let safe = if guards.is_empty() { squares.clone() } else { safe_squares(&guards)? };
            let kind =
                ["short legs", "long legs", "near squares", "legs among guards"][stage.min(3)];
            let suits = |route: &Vec<Position>| {
                let [rows, cols] = route
                    .last()
                    .map_or([0; 2], |to| [to.row.abs_diff(from.row), to.col.abs_diff(from.col)]);
                match (stage, route.len() - 1) {
                    (0, moves) => moves == 2,
                    (1, moves) => moves > 2 && rows.max(cols) > 2,
                    // The squares next to the piece, and those two away on a diagonal, are the awkward ones.
                    (2, moves) => moves > 2 && rows.max(cols) <= 2,
                    (_, moves) => (3..=6).contains(&moves),
                }
            };
            let mut routes = routes(from, &safe).into_values().filter(suits).collect_vec();
            if safe.contains(&from) && !routes.is_empty() {
                return Ok(Self {
                    route: routes.swap_remove(dice.below(routes.len())),
                    guards,
                    kind: kind.into(),
                });
            }
        }
    }
}

/// The chessboard with a flag, and with guards that may not be taken.
fn maze(flag: Position, guards: &Guards) -> Result<Variant, SetupError> {
    let size = Size::default();
    let value =
        guards.iter().map(|&(square, kind)| format!("{}:{kind}", size.name(square))).join(",");
    let mut rules = Rule::of_maze(&size.name(flag), &value)?;
    let squares = guards.iter().map(|&(square, _)| square).collect_vec();
    if !squares.is_empty() {
        let spare = move |mut candidates: ResMut<Candidates>| {
            candidates
                .strike("in a drill no guard may be taken", |to| squares.contains(&to.position))
        };
        rules.push(
            Rule::new("no-captures", move |app| _ = app.add_systems(Veto, spare.clone())).trusted(),
        );
    }
    Ok(rules.into_iter().fold(Variant::new(Setup::new(size)), Variant::with_rule))
}

/// The squares on which the piece may land, which are those on which the rules let it start.
fn safe_squares(guards: &Guards) -> Result<Vec<Position>, SetupError> {
    let mut app = maze(guards[0].0, guards)?.build()?;
    Ok(Board::new(app.world_mut()).legal_moves().iter().map(|square| square.position).collect())
}

/// A shortest route over `safe` squares to each that has one.
fn routes(from: Position, safe: &[Position]) -> BTreeMap<Position, Vec<Position>> {
    let mut routes = BTreeMap::from([(from, vec![from])]);
    let mut unsearched = VecDeque::from([from]);
    while let Some(here) = unsearched.pop_front() {
        for to in leaps_by_arithmetic(Piece::KNIGHT, here) {
            if safe.contains(&to) && !routes.contains_key(&to) {
                routes.insert(to, [&routes[&here][..], &[to]].concat());
                unsearched.push_back(to);
            }
        }
    }
    routes
}
