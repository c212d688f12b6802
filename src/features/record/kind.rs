//! The key under which the record groups games, so that those of one kind share a best time.
//!
//! Players' records hold these keys. They are a stored format, and must never change.

use bevy_ecs::{prelude::*, system::SystemParam};
use itertools::Itertools;

use crate::{
    engines::Symmetry,
    features::{
        levels::{Journey, LevelOrDaily},
        puzzles::{Grade, filling::Filling},
    },
    game::Closure,
    notation::{Daily, Wrap},
    rules::{Rule, Sight, Variant, Vocabulary},
};

#[derive(SystemParam)]
pub(crate) struct GameKind<'w> {
    variant: Res<'w, Variant>,
    vocabulary: Res<'w, Vocabulary>,
    pub(super) journey: Option<Res<'w, Journey>>,
    pub(super) named: Option<Res<'w, LevelOrDaily>>,
    sight: Res<'w, Sight>,
    filling: Option<Res<'w, Filling>>,
    grade: Option<Res<'w, Grade>>,
}

impl GameKind<'_> {
    /// The game's key in the record, such as `6x6 knight, closed` or `8x8 knight, blind`.
    pub fn key(&self) -> String {
        match *self.sight {
            Sight::Lit => self.key_when_lit(),
            sight => format!("{}, {}", self.key_when_lit(), sight.word()),
        }
    }

    fn key_when_lit(&self) -> String {
        if let Some(journey) = &self.journey {
            return format!("journey {}", journey.0.pack.name()).trim_end().into();
        } else if let Some(&LevelOrDaily::Daily(daily)) = self.named.as_deref() {
            let noun = if let Daily::Quick(_) = daily { "quick daily" } else { "daily" };
            return format!("{noun}, {}", daily.flavour());
        }
        let Variant { setup, rules, .. } = &*self.variant;
        let (size, piece) = (setup.size, &*self.vocabulary.first_piece);
        let options = [
            setup.closure.map(Closure::word),
            setup.wrap.map(Wrap::word),
            setup.symmetry.map(Symmetry::word),
        ];
        let options =
            options.into_iter().flatten().map(String::from).chain(rules.iter().map(Rule::label));
        let options = options.map(|option| format!(", {option}")).join("");
        let grade = self.grade.iter().map(|grade| format!(", {}", grade.0.word())).join("");
        match self.filling.as_ref().map(|filling| &filling.name) {
            Some(Some(name)) => format!("{size} {name}{grade}"),
            Some(None) if piece == "knight" => format!("{size} puzzle{options}{grade}"),
            Some(None) => format!("{size} {piece} puzzle{options}{grade}"),
            None if setup.holes.is_empty() => format!("{size} {piece}{options}"),
            None => format!("{size} {piece}, holes{options}"),
        }
    }
}
