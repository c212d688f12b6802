//! What a rule adds to the game besides systems: words, keys, and values for the inspector.

use std::{any::TypeId, collections::HashMap, fmt::Debug};

use bevy_app::{App, Plugin};
use bevy_ecs::{prelude::*, system::SystemId};

use super::in_sandbox;
use crate::game::{
    GameSystems, History, Intent, MoveLabel, Moved, Path, Refusal, Ruling, ThisTurn, Turn,
    ask_rules, refuse,
};

pub(super) fn plugin(app: &mut App) {
    let announce = announce_change.run_if(is_action).after(ask_rules);
    app.add_systems(Turn, take_action.pipe(refuse).in_set(GameSystems::Movement))
        .add_systems(Turn, announce.before(GameSystems::Labelling))
        .init_resource::<TakenActions>()
        .add_systems(Turn, note_action.after(GameSystems::Outcome));
}

fn take_action(
    turn: Res<ThisTurn>,
    actions: Res<RuleActions>,
    mut commands: Commands,
) -> Result<(), Refusal> {
    let Intent::Action(word) = &turn.intent else { return Ok(()) };
    match actions.0.iter().find(|(action, _)| action.word == word.to_lowercase()) {
        Some(&(_, system)) => commands.run_system(system),
        None => return Err(Refusal::Other(format!("No rule knows the word {word:?}."))),
    }
    Ok(())
}

/// The actions that the player has taken, for a save whose moves could not be made without them.
#[derive(Resource, Default)]
pub(crate) struct TakenActions {
    /// Each word, with the number of the history's edits that came before it.
    words: Vec<(usize, String)>,
    /// Whether a move has been made that the rules would otherwise refuse.
    are_needed: bool,
}

impl TakenActions {
    pub fn needed(&self) -> &[(usize, String)] {
        if self.are_needed { &self.words } else { &[] }
    }
}

fn note_action(world: &mut World) {
    let History { edits, .. } = world.resource();
    let edits = edits.len();
    let ThisTurn { intent, refusal, is_undoable, .. } = world.resource();
    if let (Intent::Action(word), None) = (intent, refusal) {
        let word = word.clone();
        world.resource_mut::<TakenActions>().words.push((edits, word));
    } else if *is_undoable && !world.resource::<TakenActions>().words.is_empty() {
        let path = world.resource::<Path>().positions();
        let is_refused = in_sandbox(world, |board| board.follow(&path).err()).is_some();
        let mut taken = world.resource_mut::<TakenActions>();
        taken.are_needed |= is_refused;
        // No action is undone, so one stays in force when the edits before it are replaced.
        for (before, _) in &mut taken.words {
            *before = (edits - 1).min(*before);
        }
    }
}

fn is_action(turn: Res<ThisTurn>) -> bool {
    matches!(turn.intent, Intent::Action(_))
}

/// Sends [`Moved`] if an action has changed the legal moves, so that the labels and the outcome
/// follow.
fn announce_change(
    ruling: Res<Ruling>,
    path: Res<Path>,
    labels: Query<(Entity, &MoveLabel)>,
    mut commands: Commands,
) {
    let moves = ruling.candidates.moves();
    let is_stale = |(square, label): (Entity, &MoveLabel)| {
        label.0.is_some() != moves.iter().any(|to| to.entity == square)
    };
    if let Some(here) = path.last()
        && labels.iter().any(is_stale)
    {
        commands.trigger(Moved { to: Some(here.position), steps: path.len() });
    }
}

/// A word, and perhaps a key, with which the player runs one of a rule's systems. It is listed in
/// the help, and takes the place of a stock word or key that is the same.
#[derive(Clone, Debug)]
pub struct Action {
    pub(crate) word: String,
    pub(crate) help: String,
    pub(crate) key: Option<char>,
}

impl Action {
    /// The action of typing `word`, in either case. `help` says in a few words what it does.
    pub fn new(word: impl Into<String>, help: impl Into<String>) -> Self {
        Self { word: word.into().to_lowercase(), help: help.into(), key: None }
    }

    /// Gives it a key and a button in the full screen.
    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }
}

#[derive(Resource, Default)]
pub(crate) struct RuleActions(pub Vec<(Action, SystemId)>);

/// How to write the value of each type of component that has said so.
#[derive(Resource, Default)]
pub(crate) struct ComponentValues(pub HashMap<TypeId, fn(EntityRef) -> Option<String>>);

/// What a rule's plugin can do to an `App`, besides all that Bevy offers.
pub trait AppExtRules: sealed::Sealed {
    /// Runs `system` once whenever the player takes `action`, or a script sends
    /// [`Intent::Action`](crate::Intent::Action) with its word.
    fn add_action<M>(
        &mut self,
        action: Action,
        system: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self;

    /// Has the inspector show the value of each `C`, and not only its name.
    fn inspect<C: Component + Debug>(&mut self) -> &mut Self;

    /// Adds `plugin` unless it is there already, so that several rules can rely on it. Bevy's own
    /// `add_plugins` panics the second time.
    fn add_plugin_once<P: Plugin>(&mut self, plugin: P) -> &mut Self;
}

impl AppExtRules for App {
    fn add_action<M>(
        &mut self,
        action: Action,
        system: impl IntoSystem<(), (), M> + 'static,
    ) -> &mut Self {
        let system = self.register_system(system);
        self.world_mut().get_resource_or_init::<RuleActions>().0.push((action, system));
        self
    }

    fn inspect<C: Component + Debug>(&mut self) -> &mut Self {
        let value = |entity: EntityRef| entity.get::<C>().map(|component| format!("{component:?}"));
        self.world_mut()
            .get_resource_or_init::<ComponentValues>()
            .0
            .insert(TypeId::of::<C>(), value);
        self
    }

    fn add_plugin_once<P: Plugin>(&mut self, plugin: P) -> &mut Self {
        if self.get_added_plugins::<P>().is_empty() {
            self.add_plugins(plugin);
        }
        self
    }
}

mod sealed {
    /// Keeps the trait to `App`, so that it can gain methods.
    pub trait Sealed {}

    impl Sealed for bevy_app::App {}
}
