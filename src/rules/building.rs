//! Builds a variant's board at startup, in the same way in every world: the game's and the
//! solver's.
//!
//! The order is: the squares are spawned, `PreStartup`, `Startup`, [`Geometry`], `PostStartup`, and
//! then the board is checked. After that only a rule's observers of steps may change it.

use std::{any::TypeId, collections::BTreeSet, mem, sync::Arc};

use bevy_app::{App, AppExit, MainScheduleOrder, Plugin, PostStartup};
use bevy_ecs::{
    message::message_update_system,
    prelude::*,
    schedule::{InternedScheduleLabel, InternedSystemSet, ScheduleLabel, SingleThreadedExecutor},
};

use super::{
    BendPoints, BlockedLeaps, BoardDemands, BoardGraph, ClueSquares, Ending, LeapPoints,
    OpenOnSteps, OpensAfter, Origin, Panel, Points, Question, Say, Score, Scoring, Sight, Variant,
    Vocabulary, action::RuleActions, clues, consistency, data, ending, faults, options,
    parts::keep_replaced, score::gather_points, target,
};
use crate::{
    engines::{Demands, Graph},
    game::{
        self, Board, Candidates, ChangingBoard, ClosingVeto, Down, EarlyWin, Geometry,
        GeometrySystems, Goal, Grid, Leaps, Left, Objections, Piece, Position, Right, SetupError,
        StepTakenBack, Up, Veto, WinClaims, system_count,
    },
    notation::{BoardMarks, Mark, Setup, Target},
};

/// The schedule for systems that save the solver work. They strike [`Candidates`] that are legal,
/// but that no winning tour can take. The player is refused nothing.
///
/// It runs after [`Veto`] wherever the walk looks for tours, except by brute force. Striking a move
/// that could have won makes the solver's answers wrong.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Prune;

pub(crate) fn rule_schedules() -> [InternedScheduleLabel; 6] {
    [
        Veto.intern(),
        ClosingVeto.intern(),
        Prune.intern(),
        Goal.intern(),
        EarlyWin.intern(),
        Scoring.intern(),
    ]
}

/// How many systems the rules themselves have added, not counting those that enforce their data.
/// Only the walk can honour these.
#[derive(Resource, Clone, Copy)]
pub(crate) struct RuleSystems {
    pub vetoes: usize,
    pub closing_vetoes: usize,
    goals: usize,
    pub early_wins: usize,
}

pub(crate) fn has_vetoes_or_goals(world: &World) -> bool {
    let RuleSystems { vetoes, closing_vetoes, goals, .. } = *world.resource();
    vetoes + closing_vetoes + goals > 0
        || world.contains_resource::<Target>()
        || has_early_wins(world)
}

/// Whether a path can win without visiting every square that the board began with: on an exit, by a
/// rule's claim, by its length, or because the board changes.
pub(crate) fn has_early_wins(world: &World) -> bool {
    world.resource::<RuleSystems>().early_wins > 0
        || world.contains_resource::<ChangingBoard>()
        || !world.resource::<BoardDemands>().0.exits.is_empty()
        || matches!(world.get_resource(), Some(Target::Reach(_)))
}

/// Leaves only the board's graph, its data and its ending to say what a tour is.
pub(crate) fn drop_vetoes_and_goals(world: &mut World) {
    for label in rule_schedules() {
        let mut schedule = Schedule::new(label);
        use_one_thread(&mut schedule);
        world.add_schedule(schedule);
    }
    world.resource_mut::<Setup>().target = None;
    world.remove_resource::<Target>();
    enforce_data(world);
}

/// Adds the vetoes and the goal that the board's data needs. A plain board needs none, and a search
/// on it runs no schedule between its steps.
fn enforce_data(world: &mut World) {
    world.insert_resource(RuleSystems {
        vetoes: system_count(world, Veto),
        closing_vetoes: system_count(world, ClosingVeto),
        goals: system_count(world, Goal),
        early_wins: system_count(world, EarlyWin),
    });
    clues::enforce(world);
    data::enforce(world);
    ending::enforce(world);
    target::enforce(world);
}

/// The board has its final shape, and has passed its checks.
#[derive(Event)]
pub(crate) struct BoardBuilt;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CheckGeometry;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CheckBoard;

/// The systems that put the rules' items on the board.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlacingSystems;

/// The squares, the board options, and all that a rule's systems may ask for.
pub(crate) struct BoardPlugin(pub Variant);

impl Plugin for BoardPlugin {
    fn build(&self, app: &mut App) {
        let mut variant = self.0.clone();
        if let Err(error) = variant.check_options() {
            // Other plugins' systems still find a board, but no game starts on it.
            variant = Variant::default();
            app.insert_resource(error);
        }
        game::board_plugin(app, variant.setup.size);
        app.insert_resource(variant.setup.clone())
            .insert_resource(variant)
            .init_resource::<Points>()
            .init_resource::<Panel>()
            .init_resource::<Sight>()
            .init_resource::<RuleActions>()
            .add_message::<Say>()
            .add_message::<Question>()
            // Striking and objecting give the same result in any order.
            .allow_ambiguous_resource::<Candidates>()
            .allow_ambiguous_resource::<Objections>()
            .allow_ambiguous_resource::<WinClaims>()
            .allow_ambiguous_resource::<Points>()
            .add_plugins(options::plugin)
            .configure_sets(
                Geometry,
                PlacingSystems
                    .after(GeometrySystems::DeriveLeaps)
                    .before(GeometrySystems::EditLeaps),
            )
            .add_systems(CheckGeometry, check_geometry)
            .add_systems(
                CheckBoard,
                (
                    game::tidy_leaps.run_if(has_post_startup),
                    target::score_by_length,
                    gather_points,
                    check_board,
                )
                    .chain(),
            );
        let is_building = || not(resource_exists::<BoardGraph>);
        app.add_observer(keep_replaced::<Mark>.run_if(is_building()))
            .add_observer(keep_replaced::<LeapPoints>.run_if(is_building()))
            .add_observer(keep_replaced::<BendPoints>.run_if(is_building()))
            .add_observer(keep_replaced::<OpensAfter>.run_if(is_building()))
            .add_observer(keep_replaced::<OpenOnSteps>.run_if(is_building()))
            .add_observer(keep_replaced::<BlockedLeaps>.run_if(is_building()));
        for label in rule_schedules() {
            app.edit_schedule(label, use_one_thread);
        }
        // So that what the very first system writes shows as a change.
        app.world_mut().increment_change_tick();
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_startup_after(Geometry, CheckGeometry);
        order.insert_startup_after(PostStartup, CheckBoard);
    }
}

/// The rules of the variant that [`BoardPlugin`] was given.
pub(crate) struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        let variant = app.world().resource::<Variant>().clone();
        let mut scorers = Vec::new();
        for rule in &variant.rules {
            let earlier = app.world_mut().remove_resource::<Score>();
            if let Err(error) = rule.install(app) {
                app.insert_resource(error);
            }
            if app.world().contains_resource::<Score>() {
                scorers.push((rule.name(), app.world().resource::<Score>().clone()));
            } else if let Some(earlier) = earlier {
                app.insert_resource(earlier);
            }
        }
        // Rules that name the same score add to it.
        if let Some([(one, _), (other, _)]) = scorers.array_windows().find(|[a, b]| a.1 != b.1)
            && variant.origin != Origin::Save
        {
            let cause =
                format!("the rules {one} and {other} each have a score, and a game has one");
            app.insert_resource(SetupError::new(cause));
        }
    }
}

/// For a schedule of a few quick systems that runs very often. Handing those to other threads costs
/// far more than they do, and Bevy would if any crate turned its `multi_threaded` feature on.
fn use_one_thread(schedule: &mut Schedule) {
    schedule.set_executor(SingleThreadedExecutor::new());
}

impl Variant {
    /// Builds an app with the board and the rules, and no game.
    pub(crate) fn build(&self) -> Result<App, SetupError> {
        let mut app = self.build_with(|_| {})?;
        if Board::are_steps_observed(app.world()) {
            app.add_observer(forget_messages);
        }
        Ok(app)
    }

    /// The same with `plugin`, ready for its first frame.
    pub(crate) fn build_with(&self, plugin: impl FnOnce(&mut App)) -> Result<App, SetupError> {
        self.check_options()?;
        let mut app = self.start_up(plugin);
        let failure = self.check_for_failure();
        app.world_mut().remove_resource().map_or(failure.map(|()| app), Err)
    }

    /// What the rules mark before the first move. A board without rules may be too large to build.
    pub(crate) fn first_marks(&self) -> BoardMarks {
        let app = (!self.rules.is_empty()).then(|| self.build().ok()).flatten();
        app.map(|app| BoardMarks::of(app.world())).unwrap_or_default()
    }

    /// The marks, the piece and whether it is a [`LineGame`], as a game first shows them, even of a
    /// board that is not finished.
    pub(crate) fn first_look(&self) -> (BoardMarks, Piece, bool) {
        let mut app =
            self.start_up(|app| _ = app.add_plugins((game::play_plugin, super::play_plugin)));
        let piece = *app.world().resource();
        if app.world().contains_resource::<BoardGraph>() {
            app.update();
        }
        _ = self.check_for_failure();
        (BoardMarks::of(app.world()), piece, moves_only_along_links(app.world_mut()))
    }

    pub(super) fn start_up(&self, plugin: impl FnOnce(&mut App)) -> App {
        let mut app = App::new();
        app.add_plugins(BoardPlugin(self.clone()));
        if self.has_foreign_rules() {
            app.add_plugins(faults::plugin);
        }
        plugin(&mut app);
        app.add_plugins(RulesPlugin);
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            use_one_thread(schedule);
        }
        // Bevy would start up with the first frame, but the solver's worlds never have one.
        for label in mem::take(&mut world.resource_mut::<MainScheduleOrder>().startup_labels) {
            if world.resource::<Schedules>().contains(label) {
                world.run_schedule(label);
            }
        }
        app
    }

    /// How its rules score a path, if they do.
    pub(crate) fn score(&self) -> Result<Option<Score>, SetupError> {
        Ok(if self.rules.is_empty() && self.setup.target.is_none() {
            None
        } else {
            self.build()?.world_mut().remove_resource()
        })
    }

    /// Whether a path can win before it fills the board.
    pub(crate) fn has_early_wins(&self) -> bool {
        (!self.rules.is_empty() || self.setup.target.is_some())
            && self.build().is_ok_and(|app| has_early_wins(app.world()))
    }

    /// The graph of its board, as the rules leave it.
    pub(crate) fn graph(&self) -> Result<Arc<Graph>, SetupError> {
        Ok(self.build()?.world().resource::<BoardGraph>().0.clone())
    }
}

/// Fails on an objection from [`Geometry`], or on a system that has no stage there, and so would
/// take effect or not by chance.
fn check_geometry(world: &mut World) {
    use GeometrySystems::*;
    let in_stage = |stage: InternedSystemSet| {
        let graph = world.resource::<Schedules>().get(Geometry)?.graph();
        Some(graph.systems_in_set(stage).ok()?.len())
    };
    let staged: usize = [Options, Reshape, DeriveLeaps, EditLeaps]
        .map(|stage| stage.intern())
        .into_iter()
        .chain([PlacingSystems.intern()])
        .filter_map(in_stage)
        .sum();
    let systems =
        world.resource::<Schedules>().get(Geometry).and_then(|schedule| schedule.systems().ok());
    // Bevy has added systems of its own, to apply commands. The game's `tidy_leaps` has no stage.
    let added = systems
        .into_iter()
        .flatten()
        .filter(|(_, system)| system.system_type() != TypeId::of::<ApplyDeferred>());
    if added.count() > staged + 1 {
        world.insert_resource(SetupError::new(
            "a rule's Geometry system must be in one of the GeometrySystems",
        ));
    }
    if let Some(objections) = world.resource::<Objections>().words()
        && !world.contains_resource::<SetupError>()
    {
        world.insert_resource(SetupError::new(objections));
    }
}

/// Whether a rule could have edited the leaps since they were tidied.
fn has_post_startup(schedules: Res<Schedules>) -> bool {
    schedules.contains(PostStartup)
}

fn check_board(world: &mut World) {
    if let Err(error) = compile(world) {
        world.write_message(Say::new(format!("The game cannot start: {error}.")));
        world.write_message(AppExit::error());
        world.insert_resource(error);
    }
}

/// Checks the board as the rules have left it, and translates it for the engines.
fn compile(world: &mut World) -> Result<(), SetupError> {
    if let Some(error) = world.get_resource::<SetupError>() {
        return Err(error.clone());
    }
    consistency::check_squares(world)?;
    // An objection to the finished board is no reason to lose a game that was begun on it.
    if let Some(objections) = world.resource::<Objections>().words()
        && world.resource::<Variant>().origin != Origin::Save
    {
        return Err(SetupError::new(objections));
    }
    if world.resource::<Variant>().has_foreign_rules() {
        faults::check_schedules(world)?;
        if !world.contains_resource::<ChangingBoard>()
            && Board::are_steps_observed(world)
            && world.resource::<Variant>().changes_board()?
        {
            world.insert_resource(ChangingBoard);
        }
    }
    target::check(world)?;
    if moves_only_along_links(world) {
        world.insert_resource(LineGame);
    }
    let graph = data::graph(world);
    world.insert_resource(consistency::check(world, &graph)?);
    world.insert_resource(Vocabulary::new(graph.size, *world.resource(), world.get_resource()));
    world.insert_resource(BoardDemands(Arc::new(data::demands(world, &graph))));
    world.insert_resource(BoardGraph(Arc::new(graph)));
    enforce_data(world);
    world.trigger(BoardBuilt);
    Ok(())
}

/// In the world of a board on which every move goes to a linked neighbour. A path then never crosses
/// itself, so it is drawn as a thick line, and reads without step numbers.
#[derive(Resource)]
pub(crate) struct LineGame;

fn moves_only_along_links(world: &mut World) -> bool {
    type Links<'a> = (Option<&'a Up>, Option<&'a Down>, Option<&'a Left>, Option<&'a Right>);
    let mut squares = world.query::<(&Leaps, Links)>();
    let mut are_links = squares.iter(world).flat_map(|(leaps, (up, down, left, right))| {
        let links =
            [up.map(|to| to.0), down.map(|to| to.0), left.map(|to| to.0), right.map(|to| to.0)];
        leaps.0.iter().map(move |&to| links.contains(&Some(to)))
    });
    are_links.next() == Some(true) && are_links.all(|is_link| is_link)
}

/// Drops old messages, and Bevy's log of removed components, now and then. A search has no frames
/// to do that, and a rule's observers may add to either on each of its steps.
fn forget_messages(_: On<StepTakenBack>, mut steps: Local<u64>, mut commands: Commands) {
    *steps += 1;
    if steps.is_multiple_of(1024) {
        commands.run_system_cached(message_update_system);
        commands.queue(World::clear_trackers);
    }
}

/// A second world of a game's variant.
#[derive(Resource)]
struct Sandbox(World);

/// Lends `work` a board on which to try moves, with any path on it. The game's own squares are left
/// alone, so nothing in the game hears of those steps.
pub(crate) fn in_sandbox<T>(
    game: &mut World,
    work: impl FnOnce(&mut Board) -> Option<T>,
) -> Option<T> {
    if !game.contains_resource::<Sandbox>() {
        let mut app = game.resource::<Variant>().build().ok()?;
        game.insert_resource(Sandbox(mem::take(app.world_mut())));
    }
    let vocabulary = game.resource::<Vocabulary>().clone();
    let sandbox = &mut game.resource_mut::<Sandbox>().0;
    sandbox.insert_resource(vocabulary);
    work(&mut Board::new(sandbox))
}

/// All that can be seen of a built board, to compare it with another.
#[derive(PartialEq)]
pub(crate) struct BuiltBoard {
    graph: Arc<Graph>,
    demands: Arc<Demands>,
    clues: Arc<[Option<Position>]>,
    ending: Ending,
    marks: BoardMarks,
    /// The types of each square's components.
    components: Vec<BTreeSet<Option<TypeId>>>,
}

impl BuiltBoard {
    pub fn of(variant: &Variant) -> Result<Self, SetupError> {
        let app = variant.build()?;
        let world = app.world();
        let components = world.resource::<Grid>().squares().map(|square| {
            let components = world.inspect_entity(square.entity).into_iter().flatten();
            components.map(|(_, info)| info.type_id()).collect()
        });
        Ok(Self {
            graph: world.resource::<BoardGraph>().0.clone(),
            demands: world.resource::<BoardDemands>().0.clone(),
            clues: world.resource::<ClueSquares>().0.clone(),
            ending: *world.resource(),
            marks: BoardMarks::of(world),
            components: components.collect(),
        })
    }
}
