//! The game in words, for either front end to show.
//!
//! Each frame writes the plain tour's words, and then a score, a puzzle, a level or a daily puts
//! its own in their place.

mod level;
mod puzzle;
mod score;
mod tour;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use crate::{
    features::{
        coach::CoachSystems,
        levels::{About, Journey, JourneyLevel, Level, LevelOrDaily, Pack},
        puzzles::{PuzzleSpec, filling::Filling},
    },
    game::GameSystems,
    notation::{BoardMarks, Daily, Target},
    rules::{Rule, Rulebook, Score, ScoreByLength, Variant},
};
pub(crate) use tour::how_it_moves;

/// The texts that describe the game. They are written only in a world that has this resource.
#[derive(Resource, Default)]
pub(crate) struct Status {
    /// Such as `Knight's tour, 6x6`, or the name of a level or a daily.
    pub title: String,
    /// How the piece moves, unless a rule has named it and so may move it in any way.
    pub how_it_moves: Option<String>,
    pub goal: Vec<String>,
    /// What the options add to the goal.
    pub demands: Vec<String>,
    /// Each rule's name and description.
    pub rule_words: Vec<String>,
    /// Short reminders of the rules, to show beside the board.
    pub reminders: Vec<String>,
    pub marks: BoardMarks,
    /// A level's lesson.
    pub advice: Option<String>,
    /// How far the game has come, in a few words.
    pub progress: String,
    /// How far the game has come, from 0 to 1.
    pub share: f32,
    /// What the player has done, for when they stop.
    pub summary: String,
    /// The path's score, the player's best and the par.
    pub scoreboard: Option<String>,
    pub ending: Option<String>,
    pub headline: Option<&'static str>,
    /// Whether the clock is shown, whatever the player's preference.
    pub is_timed: bool,
    /// The seconds that the game may last, which the clock then counts down.
    pub time_limit: Option<u64>,
    /// Whether the game is won, and not by a solution that the player only asked for.
    pub is_own_win: bool,
    /// The game to offer next.
    pub sequel: Option<NextGame>,
}

impl Status {
    /// How the game is played and won, in sentences.
    pub fn rules(&self) -> Vec<String> {
        [self.how_it_moves.as_slice(), &self.goal, &self.demands, &self.rule_words].concat()
    }

    /// The level that follows the one that the player has just won.
    pub fn next_level(&self) -> Option<&JourneyLevel> {
        match &self.sequel {
            Some(NextGame::Level(level)) if self.is_own_win => Some(level),
            _ => None,
        }
    }
}

/// What a program with a name of its own calls its game.
#[derive(Resource, Clone)]
pub(crate) struct GameName(pub String);

/// A game that the player may ask for.
#[derive(Event, Clone)]
pub(crate) enum NextGame {
    Tour(Variant),
    Level(JourneyLevel),
    Puzzle(PuzzleSpec, Vec<Rule>),
    Daily(Daily),
    /// A run of a drill. A seed repeats an earlier run.
    Drill(DrillKind, Option<u64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum DrillKind {
    Sprint,
    Gauntlet,
}

impl DrillKind {
    pub const ALL: [Self; 2] = [Self::Sprint, Self::Gauntlet];

    /// The word that options and the record have for it.
    pub fn word(self) -> &'static str {
        ["sprint", "gauntlet"][self as usize]
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Sprint => "For sixty seconds, reach each flag in the fewest moves.",
            Self::Gauntlet => {
                "Against the clock, reach each square that the queen does not attack."
            }
        }
    }
}

impl NextGame {
    /// The game for `level`. One that has texts or a target is played as a pack of one, called
    /// `name`.
    pub fn of_level(name: &str, level: Level) -> Result<Self, String> {
        if level.about == About::default() && level.variant.setup.target.is_none() {
            Ok(Self::Tour(level.variant))
        } else {
            Pack::of_file(name, level).map(Self::Level)
        }
    }

    pub fn of_id(id: &str, rulebook: &Rulebook) -> Result<Self, String> {
        let variant = Variant::of_id(id, rulebook)?;
        rulebook.admit("the level of this ID was made", &variant)?;
        variant.check_for_play().and_then(|()| variant.graph())?;
        Self::of_level("shared", variant.into())
    }
}

/// The systems that write the [`Status`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Describing;

pub(crate) fn plugin(app: &mut App) {
    let by_length = resource_exists::<ScoreByLength>;
    let systems = (
        BoardMarks::of.pipe(tour::describe_board),
        tour::describe_game,
        tour::suggest_sequel,
        score::describe_length.run_if(by_length),
        score::describe_points.run_if(resource_exists::<Score>.and_then(not(by_length))),
        score::describe_reach.run_if(resource_exists::<Target>),
        puzzle::describe.run_if(resource_exists::<Filling>),
        level::describe_level.run_if(resource_exists::<Journey>),
        level::describe_daily.run_if(resource_exists::<LevelOrDaily>),
    );
    let set = Describing.after(CoachSystems::Warn).before(GameSystems::Drawing);
    app.configure_sets(Update, set.run_if(resource_exists::<Status>))
        .add_systems(Update, systems.chain().in_set(Describing));
}
