//! A board with its rules, as a recipe from which any number of worlds can be built.

use std::{fmt, sync::Arc};

use bevy_app::App;
use bevy_ecs::prelude::*;

use super::{Objections, consistency, no_crossing};
use crate::board::{self, Graph, Piece, Setup, SetupError, Size};

/// A Bevy plugin under a stable name, which `--rule`, the menu and saved games use.
///
/// A world cannot be cloned, so the solver and the coach build worlds of their own, and a rule
/// must be able to install itself many times. A plugin function can; for a plugin with settings,
/// pass a closure that adds it.
#[derive(Clone)]
pub struct Rule {
    name: String,
    description: String,
    install: Arc<dyn Fn(&mut App) + Send + Sync>,
}

impl Rule {
    /// The rule that `plugin` installs.
    pub fn new(name: impl Into<String>, plugin: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self { name: name.into(), description: String::new(), install: Arc::new(plugin) }
    }

    /// Adds a sentence that tells the player what the rule demands.
    pub fn describe(mut self, description: impl Into<String>) -> Self {
        self.description = description.into();
        self
    }

    /// The shipped rule `no-crossing`: the path may not cross itself.
    pub fn no_crossing() -> Self {
        Self::new("no-crossing", no_crossing::plugin).describe("The path may not cross itself.")
    }

    /// The name that it is registered under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name and description, for the player.
    pub(crate) fn summary(&self) -> String {
        match self.description.as_str() {
            "" => format!("Rule {}.", self.name),
            description => format!("Rule {}: {description}", self.name),
        }
    }

    /// The rule called `name` among the `known` ones.
    pub(crate) fn find(known: &[Self], name: &str) -> Result<Self, String> {
        known.iter().find(|rule| rule.name == name).cloned().ok_or_else(|| {
            let names: Vec<_> = known.iter().map(Self::name).collect();
            format!("the rule {name:?} is not installed; the known rules are: {}", names.join(", "))
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.name).finish()
    }
}

/// A board and its rules: what a game is played on, and what the solver is asked about. The
/// default is the classic game.
///
/// ```
/// # use knights_tour::{Rule, Setup, Size, Variant};
/// let variant = Variant::new(Setup::new(Size::new(6, 6)?)).with_rule(Rule::no_crossing());
/// # Ok::<(), knights_tour::SetupError>(())
/// ```
#[derive(Resource, Clone, Debug, Default)]
pub struct Variant {
    pub(crate) setup: Setup,
    pub(crate) rules: Vec<Rule>,
}

/// The graph of the built board. The geometry never changes, so it is compiled once.
#[derive(Resource)]
pub(crate) struct Compiled(pub Arc<Graph>);

impl Variant {
    /// The board of `setup`, with no further rules.
    pub fn new(setup: Setup) -> Self {
        Self { setup, rules: Vec::new() }
    }

    /// Adds a rule, in place of any other of that name.
    pub fn with_rule(mut self, rule: Rule) -> Self {
        // Kept in order of name, so the order of these calls never shows.
        match self.rules.binary_search_by(|other| other.name.cmp(&rule.name)) {
            Ok(same) => self.rules[same] = rule,
            Err(place) => self.rules.insert(place, rule),
        }
        self
    }

    /// The board options.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether it is the knight on a whole rectangle with no clue or rule, which needs no entities.
    pub(crate) fn is_plain(&self) -> bool {
        let Setup { piece, holes, clues, wrap, .. } = &self.setup;
        *piece == Piece::KNIGHT && holes.is_empty() && clues.is_empty() && wrap.is_none() && self.rules.is_empty()
    }

    /// Builds an app with the board, `plugin` and the rules, ready for its first frame.
    pub(crate) fn build(&self, plugin: impl FnOnce(&mut App)) -> Result<App, SetupError> {
        let size = self.setup.size;
        if size.longest_side() > Size::LONGEST_LINKED_SIDE {
            let limit = "only one knight's tour of a plain rectangle, with at most one end fixed, goes further";
            return Err(SetupError::new(format!("a board of {size} is past the limit of 256x256; {limit}")));
        }
        self.setup.check_bounds()?;
        let mut app = App::new();
        app.insert_resource(self.setup.clone())
            .insert_resource(self.clone())
            .add_plugins((board::plugin, super::plugin));
        plugin(&mut app);
        self.rules.iter().for_each(|rule| (rule.install)(&mut app));
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        board::build(world)?;
        if let Some(objection) = world.resource_mut::<Objections>().take() {
            return Err(SetupError::new(objection));
        }
        let graph = Graph::compile(world);
        let itinerary = consistency::check(world, &graph)?;
        app.insert_resource(itinerary).insert_resource(Compiled(Arc::new(graph)));
        Ok(app)
    }
}
