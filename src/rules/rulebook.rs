//! The rules that a program offers, and those that it insists on.

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{Rule, Variant, shipped};
use crate::{
    game::SetupError,
    notation::{NamedRule, Picture, Setup},
};

#[derive(Resource, Clone, Debug)]
pub(crate) struct Rulebook {
    pub known: Vec<Rule>,
    /// Those that every game has.
    pub installed: Vec<Rule>,
}

impl Rule {
    /// A rule that comes with the game, as `--rule` takes it: `"whirl"`, or `"keys=b2:d4"`.
    pub fn shipped(option: &str) -> Result<Self, SetupError> {
        Rulebook::new().find_option(option)
    }
}

impl Rulebook {
    /// The shipped rules.
    pub fn new() -> Self {
        Self { known: shipped::all(), installed: Vec::new() }
    }

    /// The shipped rules, and these.
    pub fn with(rules: &[Rule]) -> Self {
        let mut rulebook = Self::new();
        for rule in rules {
            rulebook.register(rule.clone());
        }
        rulebook
    }

    pub fn register(&mut self, rule: Rule) {
        self.known.retain(|other| other.name() != rule.name());
        self.known.push(rule);
    }

    pub fn find(&self, name: &str, value: Option<&str>) -> Result<Rule, SetupError> {
        let Some(rule) = self.known.iter().find(|rule| rule.name() == name).cloned() else {
            let known = self.known.iter().map(Rule::name).collect::<Vec<_>>().join(", ");
            return Err(SetupError::new(format!(
                "the rule {name:?} is not installed; the known rules are: {known}"
            )));
        };
        match value {
            Some(value) => rule.with_value(value),
            None => Ok(rule),
        }
    }

    /// The rule that `NAME` or `NAME=VALUE` asks for. A name may itself hold a `=`.
    pub fn find_option(&self, option: &str) -> Result<Rule, SetupError> {
        match option.split_once('=') {
            Some((name, value)) if self.known.iter().all(|rule| rule.name() != option) => {
                self.find(name, Some(value))
            }
            _ => self.find(option, None),
        }
    }

    /// The rules that `options` ask for.
    pub fn find_options(&self, options: &[String]) -> Result<Vec<Rule>, SetupError> {
        joined(options.iter().map(|option| self.find_option(option)))
    }

    /// `setup` under the rules that are always in force.
    pub fn variant(&self, setup: Setup) -> Variant {
        self.installed.iter().cloned().fold(Variant::new(setup), Variant::with_rule)
    }

    /// `setup` under those, and under the `named` rules with their values.
    pub fn variant_with(
        &self,
        setup: Setup,
        named: &[(String, Option<String>)],
    ) -> Result<Variant, SetupError> {
        let rules = joined(named.iter().map(|(name, value)| self.find(name, value.as_deref())))?;
        Ok(rules.into_iter().fold(self.variant(setup), Variant::with_rule))
    }

    /// The same rules, with none always in force.
    pub fn with_none_installed(&self) -> Self {
        Self { known: self.known.clone(), installed: Vec::new() }
    }

    pub fn is_installed(&self, rule: &Rule) -> bool {
        self.installed.iter().any(|own| own.name() == rule.name())
    }

    /// Has the rules take their marks from `picture`. Those that are `named` or installed go first.
    /// Then, if `others_may`, come the program's own, and last the shipped ones.
    pub fn claim_marks(
        &self,
        picture: &mut Picture,
        named: &[&str],
        others_may: bool,
    ) -> Result<Vec<NamedRule>, String> {
        let is_named = |rule: &Rule| named.contains(&rule.name()) || self.is_installed(rule);
        // A line between two cells cannot be anybody's sign for a hole.
        let may_claim = |rule: &&Rule| {
            is_named(rule) || (!rule.is_puzzle() && (others_may || rule.shape().is_edge))
        };
        // The shipped marks are told apart by the order of their rules, whichever are named.
        let turn = |rule: &&Rule| {
            (!rule.is_puzzle(), !rule.is_foreign, rule.is_foreign && !is_named(rule))
        };
        let read = self.known.iter().filter(may_claim).sorted_by_key(turn).map(|rule| {
            // A level may do without the marks of a rule that is always in force.
            let may_lack = self.is_installed(rule) && rule.is_unplaced() && rule.can_be_drawn();
            let lacking = (may_lack && !rule.is_puzzle()).then(|| Rule::NO_ITEMS.into());
            Ok(rule.read_marks(picture)?.or(lacking).map(|value| (rule.name().into(), Some(value))))
        });
        // Every rule has its turn, so that a mark which none claims is seen as that.
        read.collect_vec().into_iter().filter_map(Result::transpose).collect()
    }

    /// Fails if `variant`, which is `what`, lacks a rule that is always in force.
    pub fn admit(&self, what: &str, variant: &Variant) -> Result<(), String> {
        match self.installed.iter().find(|rule| !variant.has_rule(rule.name())) {
            Some(rule) => Err(format!(
                "{what} without the rule {:?}, which this program always has",
                rule.name()
            )),
            None => Ok(()),
        }
    }
}

/// The values of a placed rule that is named twice are joined, so none is lost.
fn joined(found: impl Iterator<Item = Result<Rule, SetupError>>) -> Result<Vec<Rule>, SetupError> {
    let mut rules: Vec<Rule> = Vec::new();
    for rule in found {
        let rule = rule?;
        match rules.iter_mut().find(|earlier| earlier.name() == rule.name()) {
            Some(earlier) => *earlier = rule.after(earlier),
            None => rules.push(rule),
        }
    }
    Ok(rules)
}
