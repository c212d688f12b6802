//! All the marks of a board, in the forms that the front ends share.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use itertools::Itertools;

use super::{Colour, Mark, Shut, counted, listed, mark::Place};
use crate::game::{Grid, Position, Size};

/// All the marks of a board.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct BoardMarks {
    squares: BTreeMap<Position, Vec<Mark>>,
    shut: BTreeSet<Position>,
    /// The squares whose marks look shut. In a puzzle that goes by the entries, and no text says it.
    locked: BTreeSet<Position>,
}

/// A mark as it is written on its square, and its colour.
pub(crate) type Sign = (String, Option<Colour>);

impl BoardMarks {
    pub fn of(world: &World) -> Self {
        let mut all = Self::default();
        for square in world.resource::<Grid>().squares() {
            let children = world.get::<Children>(square.entity).into_iter().flatten();
            let parts = children.chain([&square.entity]);
            let marks = parts.filter_map(|&part| world.get::<Mark>(part));
            let marks = marks.cloned().sorted().dedup().collect_vec();
            if !marks.is_empty() {
                all.squares.insert(square.position, marks);
                all.shut.extend(world.get::<Shut>(square.entity).map(|_| square.position));
            }
        }
        Self { locked: all.shut.clone(), ..all }
    }

    /// Has only these squares look shut, and none be called so.
    pub fn lock_only(&mut self, squares: impl IntoIterator<Item = Position>) {
        self.shut.clear();
        self.locked = squares.into_iter().collect();
    }

    fn inside(&self, square: Position) -> impl Iterator<Item = &Mark> {
        self.squares.get(&square).into_iter().flatten().filter(|mark| mark.place == Place::Inside)
    }

    /// The marks inside `square` as they look now, each with its sign.
    pub fn looks(&self, square: Position, is_ascii: bool) -> Vec<(Mark, String)> {
        let look = |mark: &Mark| match &mark.when_shut {
            Some(look) if self.locked.contains(&square) => Mark::clone(look),
            _ => mark.clone(),
        };
        let signs = self.signs(square, is_ascii).into_iter().map(|(sign, _)| sign);
        self.inside(square).map(look).zip(signs).collect()
    }

    /// Whether any square shows a number of its own.
    pub fn has_numbers(&self) -> bool {
        let mut inside = self.squares().flat_map(|square| self.inside(square));
        inside.any(|mark| {
            [&mark.text, &mark.caption].iter().any(|text| text.contains(char::is_numeric))
        })
    }

    /// The same with only the marks that `is_wanted`.
    pub fn only(&self, is_wanted: impl Fn(&Mark) -> bool) -> Self {
        let mut only = self.clone();
        for marks in only.squares.values_mut() {
            marks.retain(&is_wanted);
        }
        only
    }

    /// A line for each meaning that is shown as a tint, such as `Red, Yellow: diamonds`.
    pub fn tints(&self) -> Vec<String> {
        let tints = self.squares.values().flatten().filter(|mark| mark.is_tint);
        let tints =
            BTreeSet::from_iter(tints.filter_map(|mark| Some((mark.meaning(), mark.colour?))));
        let line = |alike: &[(&str, Colour)]| {
            format!("{:?}: {}", alike.iter().map(|tint| tint.1).format(", "), alike[0].0)
        };
        Vec::from_iter(tints).chunk_by(|one, other| one.0 == other.0).map(line).collect()
    }

    /// The labels of each row, and of each column, by its index.
    pub fn labels(&self, is_ascii: bool) -> [BTreeMap<u16, Sign>; 2] {
        let mut labels = [BTreeMap::<u16, Sign>::new(), BTreeMap::new()];
        for (square, marks) in &self.squares {
            for mark in marks {
                let line = match mark.place {
                    Place::BesideRow => labels[0].entry(square.row),
                    Place::UnderColumn => labels[1].entry(square.col),
                    _ => continue,
                };
                let own = if mark.caption.is_empty() {
                    mark.text(is_ascii)
                } else {
                    mark.caption.clone()
                };
                line.and_modify(|(text, _)| *text += &format!(" {own}"))
                    .or_insert((own, mark.colour));
            }
        }
        labels
    }

    pub fn squares(&self) -> impl Iterator<Item = Position> {
        self.squares.keys().copied()
    }

    /// What is written on `square`. Bars stand around a short sign while the square is shut.
    pub fn signs(&self, square: Position, is_ascii: bool) -> Vec<Sign> {
        let mut signs =
            self.inside(square).map(|mark| (mark.text(is_ascii), mark.colour)).collect_vec();
        if self.shut.contains(&square) && (1..=3).contains(&width(&signs)) {
            signs[0].0.insert(0, '|');
            let last = signs.len() - 1;
            signs[last].0.push('|');
        }
        signs
    }

    /// `text` and then the signs of `square`, in ASCII. A colon keeps two numbers apart.
    pub fn after(&self, text: &str, square: Position) -> String {
        self.signs(square, true).iter().fold(text.into(), |text, (sign, _)| {
            let joint = joint(&text, sign);
            text + joint + sign
        })
    }

    /// The marked edges, each as the upper or left square and then the other.
    pub fn edges(&self) -> BTreeSet<[Position; 2]> {
        let mut edges = BTreeSet::new();
        for (&one, marks) in &self.squares {
            for mark in marks {
                if let Place::Edge(other) = mark.place
                    && one.row.abs_diff(other.row) + one.col.abs_diff(other.col) == 1
                {
                    edges.insert([one.min(other), one.max(other)]);
                }
            }
        }
        edges
    }

    /// A line for each meaning, led by its signs.
    pub fn meanings(&self, is_ascii: bool) -> Vec<String> {
        let mut meanings = BTreeMap::<(&str, bool), BTreeSet<String>>::new();
        for mark in self.squares.values().flatten() {
            meanings
                .entry((mark.meaning(), mark.is_named))
                .or_default()
                .insert(mark.text(is_ascii));
        }
        let line = |((meaning, is_named), signs): ((&str, bool), BTreeSet<String>)| {
            let most = if signs.iter().any(|sign| sign.len() > 3) { 1 } else { 4 };
            let more = (signs.len() > most).then_some("...".into());
            // Without the colon, "A door" would read as a phrase.
            let colon = if is_named { ":" } else { "" };
            format!("{}{colon} {meaning}", signs.into_iter().take(most).chain(more).join(" "))
        };
        meanings.into_iter().map(line).sorted().collect()
    }

    /// The meanings, and what the bars mean if any are shown.
    pub fn legend(&self, is_ascii: bool) -> Vec<String> {
        let drawn = |&square| self.signs(square, is_ascii).into_iter().map(|sign| sign.0).join("");
        let barred = self.shut.iter().map(drawn).find(|signs| signs.starts_with('|'));
        let mut lines = self.meanings(is_ascii);
        lines.extend(barred.map(|signs| format!("{signs}: shut on this move")));
        lines
    }

    /// How many marks of each meaning there are, such as `2 walls`.
    pub fn tally(&self) -> Vec<String> {
        let is_counted = |(square, mark): &(&Position, &Mark)| match mark.place {
            Place::Inside => true,
            Place::Edge(other) => other > **square,
            Place::BesideRow | Place::UnderColumn => false,
        };
        let all = self
            .squares
            .iter()
            .flat_map(|(square, marks)| marks.iter().map(move |mark| (square, mark)));
        let counts = all.filter(is_counted).map(|(_, mark)| mark.meaning()).counts();
        let words = |(meaning, count): (&str, usize)| {
            if meaning.contains(' ') || meaning.ends_with('s') {
                format!("{count} marked \"{meaning}\"")
            } else {
                counted(count, meaning)
            }
        };
        counts.into_iter().sorted().map(words).collect()
    }

    /// What the marks of `square` mean, for a listener.
    pub fn spoken(&self, square: Position, size: Size) -> Option<String> {
        let words = |mark: &Mark| {
            // A name's punctuation is for the eye.
            let name =
                mark.text.trim_matches(|c: char| c.is_ascii_punctuation()).replace('-', " to ");
            let meaning = mark.meaning();
            match mark.place {
                Place::Edge(other) => format!("{meaning} towards {}", size.name(other)),
                Place::BesideRow => format!("for its row, {meaning} {name}"),
                Place::UnderColumn => format!("for its column, {meaning} {name}"),
                Place::Inside if mark.is_named => format!("{meaning} {name}"),
                Place::Inside => meaning.into(),
            }
        };
        let words = self.squares.get(&square)?.iter().map(words).join(" and ");
        Some(words + if self.shut.contains(&square) { " (shut)" } else { "" })
    }

    /// Every marked square, for a listener.
    pub fn listed(&self, size: Size) -> Option<String> {
        let words = |square| Some(format!("{} {}", size.name(square), self.spoken(square, size)?));
        listed("Marked", self.squares().filter_map(words))
    }
}

/// How many cells `signs` take in a row.
fn width(signs: &[Sign]) -> usize {
    let joints = signs.windows(2).map(|pair| joint(&pair[0].0, &pair[1].0).len());
    signs.iter().map(|(sign, _)| sign.chars().count()).chain(joints).sum()
}

/// What goes between two texts on a square.
pub(crate) fn joint(before: &str, after: &str) -> &'static str {
    if before.ends_with(char::is_numeric)
        && after.starts_with(char::is_alphanumeric)
        && after.contains(char::is_numeric)
    {
        ":"
    } else {
        ""
    }
}
