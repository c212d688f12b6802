//! A rule: a plugin with a name, and perhaps a parameter.

use std::{
    fmt::{self, Display},
    str::FromStr,
    sync::Arc,
};

use bevy_app::App;
use bevy_ecs::prelude::*;

use crate::board::SetupError;

/// A plugin that can be added to any number of apps.
pub(crate) type PluginFn = Arc<dyn Fn(&mut App) + Send + Sync>;

/// A Bevy plugin under a stable name, which `--rule`, the menu and saved games use.
///
/// A world cannot be cloned, so the solver and the coach build worlds of their own, and a rule
/// must be able to install itself many times. A plugin function can; for a plugin with settings,
/// pass a closure that adds it.
#[derive(Clone)]
pub struct Rule {
    name: String,
    description: String,
    plugin: PluginFn,
    parameter: Option<Parameter>,
}

#[derive(Clone)]
struct Parameter {
    value: String,
    /// Parses a value and inserts it as a resource.
    insert: fn(&str, &mut World) -> Result<(), String>,
}

impl Rule {
    /// The rule that `plugin` installs.
    pub fn new(name: impl Into<String>, plugin: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        Self { name: name.into(), description: String::new(), plugin: Arc::new(plugin), parameter: None }
    }

    /// Adds a sentence that tells the player what the rule demands.
    pub fn describe(mut self, description: impl Into<String>) -> Self {
        self.description = description.into();
        self
    }

    /// Gives the rule a parameter, which `--rule NAME=VALUE` sets and saves keep. The value is
    /// parsed as a `T`, and is a resource by the time that the plugin is added.
    pub fn parameter<T: Resource + FromStr<Err: Display>>(mut self, default: impl Into<String>) -> Self {
        let insert = |value: &str, world: &mut World| {
            world.insert_resource(value.parse::<T>().map_err(|error| error.to_string())?);
            Ok(())
        };
        self.parameter = Some(Parameter { value: default.into(), insert });
        self
    }

    /// Sets the [`parameter`](Self::parameter). It fails if there is none, or if `value` does not parse.
    pub fn with_value(mut self, value: &str) -> Result<Self, SetupError> {
        let Some(parameter) = &mut self.parameter else {
            return Err(SetupError::new(format!("the rule {:?} takes no value", self.name)));
        };
        parameter.value = value.into();
        self.insert_value(&mut World::new())?;
        Ok(self)
    }

    /// The name that it is registered under.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn value(&self) -> Option<&str> {
        Some(&self.parameter.as_ref()?.value)
    }

    /// The rule as `--rule` takes it.
    pub(crate) fn option(&self) -> String {
        self.value().map_or_else(|| self.name.clone(), |value| format!("{}={value}", self.name))
    }

    /// Its name and description, for the player.
    pub(crate) fn summary(&self) -> String {
        match self.description.as_str() {
            "" => format!("Rule {}.", self.option()),
            description => format!("Rule {}: {description}", self.option()),
        }
    }

    pub(super) fn install(&self, app: &mut App) -> Result<(), SetupError> {
        self.insert_value(app.world_mut())?;
        (self.plugin)(app);
        Ok(())
    }

    fn insert_value(&self, world: &mut World) -> Result<(), SetupError> {
        let Some(Parameter { value, insert }) = &self.parameter else { return Ok(()) };
        insert(value, world)
            .map_err(|cause| SetupError::new(format!("the rule {:?} cannot take {value:?}: {cause}", self.name)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.option()).finish()
    }
}
