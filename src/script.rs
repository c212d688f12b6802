//! Headless scripted play, for system tests.

use bevy_app::{App, Plugins, Update};
use bevy_ecs::prelude::*;

use crate::{
    board::{Grid, MoveLabel, Occupancy, Position, SetupError},
    game::{self, GameSystems, Intent, Outcome, Refused},
    notation::{ParseSquareError, picture, read_squares},
    rules::{Path, Refusal, Say, Variant},
};

/// A game with no terminal. Each move is one frame through the systems that a player's goes through.
///
/// ```
/// use knights_tour::{Outcome, Position, Refusal, Script, Variant};
///
/// let mut game = Script::new(&Variant::default())?;
/// game.play("a8 c7 c6")?;
/// assert_eq!(game.refusals(), [Refusal::NotALeap(Position::new(2, 2))]);
/// assert_eq!(game.labels().len(), 5);
/// assert_eq!(game.outcome(), &Outcome::Playing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Script {
    app: App,
}

#[derive(Resource, Default)]
struct NextIntent(Option<Intent>);

#[derive(Resource, Default)]
struct Transcript {
    refusals: Vec<Refusal>,
    said: Vec<String>,
}

impl Script {
    /// A new game of `variant`.
    pub fn new(variant: &Variant) -> Result<Self, SetupError> {
        Self::with_plugins(variant, ())
    }

    /// A new game of `variant` with further plugins: rules, or systems that watch the game.
    pub fn with_plugins<M>(variant: &Variant, plugins: impl Plugins<M>) -> Result<Self, SetupError> {
        let mut app = variant.build(|app| {
            app.add_plugins(game::plugin)
                .init_resource::<NextIntent>()
                .init_resource::<Transcript>()
                .add_systems(Update, (send_intent.in_set(GameSystems::Input), transcribe.after(GameSystems::Drawing)))
                .add_plugins(plugins);
        })?;
        app.update();
        Ok(Self { app })
    }

    /// Tries each square of `moves` in turn, such as `"a8 c7"` or `"0,0 1,2"`. A refused move is
    /// recorded, and the rest are still tried. Text that cannot be read plays nothing.
    pub fn play(&mut self, moves: &str) -> Result<&mut Self, ParseSquareError> {
        for square in read_squares(moves, self.world().resource::<Grid>().size())? {
            self.send(Intent::Move(square));
        }
        Ok(self)
    }

    /// Runs one frame with `intent` as its input. That may be a [`Note`](crate::Note).
    pub fn send(&mut self, intent: Intent) -> &mut Self {
        self.app.insert_resource(NextIntent(Some(intent))).update();
        self
    }

    /// The board as line mode draws it.
    pub fn board(&self) -> String {
        picture(self.world())
    }

    /// What is on a square, unless it is off the board.
    pub fn occupancy(&self, position: Position) -> Option<Occupancy> {
        self.world().get(self.world().resource::<Grid>().entity(position)?).copied()
    }

    /// The labelled squares, label 1 first.
    pub fn labels(&self) -> Vec<Position> {
        let squares = self.world().resource::<Grid>().squares();
        let mut labelled: Vec<_> =
            squares.filter_map(|at| Some((self.world().get::<MoveLabel>(at.entity)?.0?, at.position))).collect();
        labelled.sort();
        labelled.into_iter().map(|(_, position)| position).collect()
    }

    /// The squares visited so far, in order.
    pub fn path(&self) -> Vec<Position> {
        self.world().resource::<Path>().positions()
    }

    /// Every refusal so far, oldest first.
    pub fn refusals(&self) -> &[Refusal] {
        &self.world().resource::<Transcript>().refusals
    }

    /// Every sentence that the game or a rule has said so far, oldest first.
    pub fn said(&self) -> &[String] {
        &self.world().resource::<Transcript>().said
    }

    /// How the game stands.
    pub fn outcome(&self) -> &Outcome {
        self.world().resource()
    }

    /// The game's world, to inspect.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The game's world, to query or to run a system on.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}

fn send_intent(mut next: ResMut<NextIntent>, mut intents: MessageWriter<Intent>) {
    intents.write_batch(next.0.take());
}

fn transcribe(mut refused: MessageReader<Refused>, mut said: MessageReader<Say>, mut transcript: ResMut<Transcript>) {
    transcript.refusals.extend(refused.read().map(|refused| refused.0.clone()));
    transcript.said.extend(said.read().map(|say| say.text().into()));
}
