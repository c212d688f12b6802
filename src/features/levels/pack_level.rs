//! A level of a pack.

use std::ops::Deref;

use super::{Level, LevelOrDaily, Pack};
use crate::{
    notation::{Setup, Target, option_lines},
    rules::{Rule, Variant},
};

/// A level, with the pack that it is in. It dereferences to its [`PackLevel`].
#[derive(Clone, Debug)]
pub(crate) struct JourneyLevel {
    pub pack: Pack,
    pub index: usize,
}

#[derive(Debug)]
pub(crate) struct PackLevel {
    /// Its place in the pack, from 1.
    pub number: usize,
    /// The level, which has a key, a chapter and a title even if its file gave none.
    pub level: Level,
    /// A hash of the level's board, rules and goal. A stock level has none, because its key always
    /// means the same content.
    pub content: Option<u64>,
    /// Whether another level of the pack has the same content.
    pub has_twin: bool,
    /// The key that release 0.2.0 made from the file's name, if the file gives no key itself.
    pub former_key: Option<String>,
}

impl PackLevel {
    pub(super) fn new(number: usize, level: Level) -> Self {
        let variant = &level.variant;
        let Setup { size, piece, target, .. } = variant.setup;
        let options = option_lines(&variant.setup, &variant.named_rules());
        let goal = target.map_or(i64::MAX, Target::number);
        let text = format!("{size} {} {goal}\n{options}", piece.option());
        // FNV-1a, cut to what any reader of JSON holds exactly. Records keep it, so it never
        // changes.
        let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        let content = level.key.contains('/').then_some(hash >> 11);
        Self { number, level, content, has_twin: false, former_key: None }
    }

    /// Whether it is a stock level with `word` in its `method` line.
    pub fn has_method(&self, word: &str) -> bool {
        self.content.is_none() && self.method.split(' ').any(|own| own == word)
    }

    /// Whether a game on `variant` is a game of this level, whose start and end may be drawn by lot.
    pub fn is_played_on(&self, variant: &Variant) -> bool {
        let mut own = self.variant.clone();
        if self.has_method("lot") {
            own.setup.start = variant.setup.start.or(own.setup.start);
            own.setup.end = own.setup.end.map(|end| variant.setup.end.unwrap_or(end));
        }
        own.is_like(variant)
    }

    pub fn has_key(&self, key: &str) -> bool {
        self.key == key || self.former_key.as_deref() == Some(key)
    }

    /// Whether this is the level that was recorded with `key` and `content`. A level that was
    /// renamed within its pack is known by its content. Older records have the key alone.
    pub fn was_recorded_as(&self, key: &str, content: Option<u64>) -> bool {
        let pack_of = |key: &str| key.split('/').next().map(String::from);
        let has_moved = !self.has_twin && pack_of(key) == pack_of(&self.key);
        match content {
            None => self.has_key(key),
            Some(_) => content == self.content && (self.key == key || has_moved),
        }
    }
}

impl Deref for JourneyLevel {
    type Target = PackLevel;

    fn deref(&self) -> &PackLevel {
        &self.pack.0.levels[self.index]
    }
}

impl Deref for PackLevel {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}

impl JourneyLevel {
    pub fn level_or_daily(&self) -> LevelOrDaily {
        LevelOrDaily::Journey { key: self.key.clone(), pack: self.pack.0.path.clone() }
    }

    /// Its place, such as `Keys, 1 of 4`. A pack of one chapter has only the level's number.
    pub fn place(&self) -> String {
        let own = Vec::from_iter(self.pack.route().filter(|level| level.chapter == self.chapter));
        let place = 1 + own.iter().take_while(|level| level.index != self.index).count();
        if own.len() == self.pack.levels().len() {
            return format!("Level {}", self.number);
        }
        format!("{}, {place} of {}", self.chapter, own.len())
    }

    /// Whether no earlier level on the route has `rule`.
    pub fn introduces(&self, rule: &Rule) -> bool {
        let first = self.pack.route().find(|level| level.variant.has_rule(rule.name()));
        first.is_some_and(|first| first.index == self.index)
    }

    /// Which of its pack's roads it is on.
    pub fn road(&self) -> usize {
        (1..self.pack.roads())
            .find(|&road| self.pack.road(road).any(|level| level.index == self.index))
            .unwrap_or(0)
    }

    /// The levels that follow this one on its road.
    pub fn later(&self) -> impl Iterator<Item = Self> {
        self.pack.road(self.road()).skip_while(|level| level.index != self.index).skip(1)
    }
}
