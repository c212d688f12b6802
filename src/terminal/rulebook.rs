//! The rules that a program offers, and those that it insists on.

use bevy_ecs::prelude::*;

use crate::rules::{Rule, Variant};

#[derive(Resource, Clone, Debug)]
pub(crate) struct Rulebook {
    pub known: Vec<Rule>,
    /// Those that every game has.
    pub installed: Vec<Rule>,
}

impl Rulebook {
    /// Fails if `variant`, which is `what`, lacks a rule that is always in force.
    pub fn admit(&self, what: &str, variant: &Variant) -> Result<(), String> {
        let is_missing = |rule: &&Rule| variant.rules.iter().all(|own| own.name() != rule.name());
        match self.installed.iter().find(is_missing) {
            Some(rule) => Err(format!("{what} without the rule {:?}, which this program always has", rule.name())),
            None => Ok(()),
        }
    }

    /// A rule could forbid a puzzle's one solution.
    pub fn admit_puzzles(&self) -> Result<(), String> {
        self.admit("puzzles are made", &Variant::default())
    }
}
