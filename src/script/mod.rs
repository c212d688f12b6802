//! Headless scripted play, for system tests.

mod audit;

use bevy_app::{App, Plugins, Update};
use bevy_ecs::prelude::*;

use crate::{
    features::{
        coach::Question,
        host::{Host, Launch},
        levels::LevelFile,
        saves::{Save, SavedGame},
        status::NextGame,
        storage::Home,
    },
    game::{
        Board, Candidates, GameSystems, Grid, Intent, MoveLabel, Moves, Occupancy, Outcome, Path,
        Position, Refusal, Refused, SetupError, Square, ask_rules,
    },
    notation::{ParseSquareError, plain, read_squares},
    rules::{Rule, Rulebook, Say, Variant},
    solver::Solver,
    ui::{entries_picture, picture, text_of_screen, type_line},
};
pub use audit::Disagreement;

/// A game with no terminal. Each move is one frame through the systems that a player's goes
/// through.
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
    host: Host,
}

#[derive(Resource, Default)]
struct NextIntent(Option<Intent>);

#[derive(Resource, Default)]
struct Transcript {
    refusals: Vec<Refusal>,
    said: Vec<String>,
    /// How much had been said before the last input.
    said_before: usize,
}

impl Script {
    /// A new game of `variant`.
    pub fn new(variant: &Variant) -> Result<Self, SetupError> {
        Self::with_plugins(variant, ())
    }

    /// A new game of `variant` with further plugins: rules, or systems that watch the game.
    pub fn with_plugins<M>(
        variant: &Variant,
        plugins: impl Plugins<M>,
    ) -> Result<Self, SetupError> {
        Self::start(&Launch::new(variant), Host::new(Home::default()), plugins)
    }

    /// The game that a save's text holds, or a new game on a level file or a board file. The
    /// shipped rules are known, and so are these `rules`.
    ///
    /// A level keeps its goal, in its saves too.
    pub fn load(text: &str, rules: &[Rule]) -> Result<Self, SetupError> {
        Self::open(text, Rulebook::with(rules), ())
    }

    /// The same with `rules` always in force, as [`Cli::install`](crate::Cli::install) has them, and with
    /// further `plugins`. This is the game that your program's player gets.
    pub fn load_installed<M>(
        text: &str,
        rules: &[Rule],
        plugins: impl Plugins<M>,
    ) -> Result<Self, SetupError> {
        Self::open(text, Rulebook { installed: rules.to_vec(), ..Rulebook::with(rules) }, plugins)
    }

    fn open<M>(
        text: &str,
        rulebook: Rulebook,
        plugins: impl Plugins<M>,
    ) -> Result<Self, SetupError> {
        let host = Host { rulebook, ..Host::new(Home::default()) };
        if Save::is_save(&plain(text)) {
            let game = SavedGame::parse(text, &host.rulebook.known)?;
            game.admit(&host.rulebook).map_err(SetupError::new)?;
            return Self::start(&Launch::loading(game, &host), host, plugins);
        }
        let file = LevelFile::read(text.as_bytes(), &host.rulebook);
        let mut level = file.map_err(|fault| SetupError::new(fault.to_string()))?.level;
        level.variant = Solver::scatter_rules(&level.variant, 0)?;
        let variant = level.variant.clone();
        let launch = match NextGame::of_level("level", level).map_err(SetupError::new)? {
            NextGame::Level(level) => Launch::level(&level),
            _ => Launch::new(&variant),
        };
        Self::start(&launch, host, plugins)
    }

    fn start<M>(launch: &Launch, host: Host, plugins: impl Plugins<M>) -> Result<Self, SetupError> {
        let mut app = launch.build(&host, |app| {
            app.init_resource::<NextIntent>()
                .init_resource::<Transcript>()
                .add_systems(
                    Update,
                    (
                        send_intent.in_set(GameSystems::Input),
                        transcribe.after(GameSystems::Drawing),
                    ),
                )
                .add_plugins(plugins);
        })?;
        app.update();
        Ok(Self { app, host })
    }

    /// Plays seeded random games of `variant`, with undo, redo, saving and loading, and holds the
    /// solver against them. Call it in a rule's tests, on a small board that has tours.
    pub fn audit(variant: &Variant) -> Result<(), Disagreement> {
        audit::audit(variant)
    }

    /// Tries each square of `moves` in turn, such as `"a8 c7"` or `"0,0 1,2"`. A refused move is
    /// recorded, and the rest are still tried. Text that cannot be read plays nothing.
    pub fn play(&mut self, moves: &str) -> Result<&mut Self, ParseSquareError> {
        for square in read_squares(moves, self.world().resource::<Grid>().size())? {
            self.send(Intent::Move(square));
        }
        Ok(self)
    }

    /// The same, but it stops at the first move that is refused, and fails with the game's words.
    pub fn play_legal(&mut self, moves: &str) -> Result<&mut Self, String> {
        for square in self.squares(moves)? {
            let refused = self.refusals().len();
            self.send(Intent::Move(square.position));
            if let Some(refusal) = self.refusals().get(refused) {
                return Err(refusal.words(self.world()));
            }
        }
        Ok(self)
    }

    /// Makes these squares the path, to test one system alone. Observers hear the steps. Each square
    /// must be free, but no rule is asked and no frame is run. Gives the world, in which no [`Candidates`] are struck yet and the
    /// labels are as they were, for `run_system_cached`.
    pub fn arrange(&mut self, path: &str) -> Result<&mut World, String> {
        let squares = self.squares(path)?;
        let world = self.world_mut();
        let mut board = Board::new(world);
        board.step_back_to(0);
        for square in squares {
            if board.with_world(|world| world.get(square.entity) != Some(&Occupancy::Free)) {
                return Err(format!("{} is not free", square.position));
            }
            board.step(square);
        }
        let in_reach = Moves::from_iter(board.candidates().iter());
        drop(board);
        ask_rules(world);
        world.resource_mut::<Candidates>().offer(&in_reach);
        Ok(world)
    }

    fn squares(&self, names: &str) -> Result<Vec<Square>, String> {
        let grid = self.world().resource::<Grid>();
        let positions = read_squares(names, grid.size()).map_err(|error| error.to_string())?;
        let square = |position| {
            grid.entity(position)
                .map(|entity| Square { entity, position })
                .ok_or(format!("{position} is off the board"))
        };
        positions.into_iter().map(square).collect()
    }

    /// Runs one frame with `intent` as its input. That may be a [`Note`](crate::Note).
    pub fn send(&mut self, intent: Intent) -> &mut Self {
        self.app.insert_resource(NextIntent(Some(intent)));
        self.run_frame()
    }

    /// Runs one frame with a line that is typed as in line mode: `"3"`, `"undo"`, `"set c3 5"`, or
    /// the word of a rule's [`Action`](crate::Action). A word that is neither for the game nor for
    /// the coach is an error.
    pub fn enter(&mut self, line: &str) -> Result<&mut Self, String> {
        type_line(self.world_mut(), line)?;
        Ok(self.run_frame())
    }

    /// Asks the coach, waits, and gives the answer's words.
    pub fn ask(&mut self, question: Question) -> String {
        self.world_mut().write_message(question);
        self.run_frame().just_said().join(" ")
    }

    /// The full screen of a terminal of this size, as plain text. It is drawn from the game's save
    /// and the last words said, so it lacks the coach's marks and the work of [further
    /// plugins](Self::with_plugins).
    pub fn screen(&self, width: u16, height: u16) -> String {
        let game = SavedGame::of(self.world());
        text_of_screen(game, &self.host, self.just_said(), (width, height).into())
            .unwrap_or_else(|fault| fault)
    }

    fn run_frame(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<Transcript>().said_before = self.said().len();
        self.app.update();
        self
    }

    fn just_said(&self) -> &[String] {
        &self.said()[self.world().resource::<Transcript>().said_before..]
    }

    /// The path and the labels, as line mode draws them.
    pub fn board(&self) -> String {
        picture(self.world())
    }

    /// Every step that is known, by a move, a clue or a note, as line mode draws a puzzle that is
    /// being filled in.
    pub fn entries(&self) -> String {
        entries_picture(self.world())
    }

    /// What is on a square, unless it is off the board.
    pub fn occupancy(&self, position: Position) -> Option<Occupancy> {
        self.world().get(self.world().resource::<Grid>().entity(position)?).copied()
    }

    /// The labelled squares, label 1 first.
    pub fn labels(&self) -> Vec<Position> {
        let squares = self.world().resource::<Grid>().squares();
        let mut labelled: Vec<_> = squares
            .filter_map(|at| Some((self.world().get::<MoveLabel>(at.entity)?.0?, at.position)))
            .collect();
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

fn transcribe(
    mut refused: MessageReader<Refused>,
    mut said: MessageReader<Say>,
    mut transcript: ResMut<Transcript>,
) {
    transcript.refusals.extend(refused.read().map(|refused| refused.0.clone()));
    transcript.said.extend(said.read().map(|say| say.text().into()));
}
