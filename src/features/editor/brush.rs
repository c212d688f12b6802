//! What an author paints with. A rule's brush follows from the shape of its items.

use super::Draft;
use crate::{
    game::Position,
    rules::{Item, Rule, Rulebook, Shape, Variant},
};

#[derive(Clone, Debug)]
pub(crate) enum Brush {
    Hole,
    Start,
    End,
    Clue,
    Path,
    /// Adds items to the rule's value.
    Marks(Rule),
    /// Puts a rule that names no squares in force, or takes it away.
    Switch(Rule),
}

/// The result of painting on some squares.
pub(crate) enum Stroke {
    Done,
    /// The author must choose another square for the item.
    NeedsSquare,
    /// The author must type the rest of the item. The string is an example.
    NeedsText(String),
}

impl Brush {
    /// Every brush: the stock ones, then the program's own rules, then the shipped rules.
    pub fn palette(rulebook: &Rulebook) -> Vec<Self> {
        let mut rules = Vec::from_iter(rulebook.known.iter().filter(|rule| !rule.is_length_goal()));
        rules.retain(|rule| rule.is_placed() || !rulebook.is_installed(rule));
        rules.sort_by_key(|rule| (!rule.is_foreign, !rule.is_placed(), !rule.is_puzzle()));
        let brush = |rule: &Rule| {
            if rule.is_placed() { Self::Marks(rule.clone()) } else { Self::Switch(rule.clone()) }
        };
        let stock = [Self::Hole, Self::Start, Self::End, Self::Clue, Self::Path];
        stock.into_iter().chain(rules.into_iter().map(brush)).collect()
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Hole => "hole",
            Self::Start => "start",
            Self::End => "end",
            Self::Clue => "clue",
            Self::Path => "path",
            Self::Marks(rule) | Self::Switch(rule) => rule.name(),
        }
    }

    /// Whether its marks are numbers, by the order in which they are painted.
    pub fn is_numbered(&self) -> bool {
        matches!(self, Self::Marks(rule) if rule.shape().is_numbered)
    }

    /// How it is used, in a sentence.
    pub fn advice(&self) -> String {
        let words = match self {
            Self::Hole => "Choose squares to leave out.",
            Self::Start => "Choose the first square.",
            Self::End => "Choose the last square.",
            Self::Clue => "Choose a square; type its step.",
            Self::Path => "Draw a solution. Then pick a brush, and press U.",
            Self::Switch(_) => "Enter turns this rule on or off.",
            Self::Marks(rule) => match rule.shape() {
                Shape { roles: Some([first, second]), .. } => {
                    &format!("Choose {first}, and then {second}.")
                }
                Shape { squares: 2.., .. } => "Choose its two squares, or drag.",
                Shape { is_numbered: true, .. } => "Choose its squares, in order.",
                Shape { words: None, .. } => "Choose a square.",
                Shape { words: Some(words), .. } if words.is_empty() => {
                    "Choose a square; type the rest."
                }
                _ => "Choose a square; again to vary.",
            },
        };
        words.into()
    }

    /// Paints on `squares`, the last of which was just chosen. `text` is what the author has typed.
    /// Painting what is there already takes it away.
    pub fn paint(
        &self,
        draft: &mut Draft,
        squares: &[Position],
        text: Option<&str>,
    ) -> Result<Stroke, String> {
        let Some(&square) = squares.last() else { return Ok(Stroke::NeedsSquare) };
        let variant = &mut draft.level.variant;
        let was_hole = variant.setup.holes.remove(&square);
        let toggle =
            |end: &mut Option<Position>| *end = Some(square).filter(|_| *end != Some(square));
        match (self, text) {
            (Self::Hole, _) if was_hole => {}
            (Self::Hole, _) => draft.dig_hole(square),
            (Self::Start, _) => toggle(&mut variant.setup.start),
            (Self::End, _) => toggle(&mut variant.setup.end),
            (Self::Clue, None) => return Ok(Stroke::NeedsText("7".into())),
            (Self::Clue, Some(text)) => {
                let most = variant.setup.size.area();
                let step =
                    text.trim().parse().ok().filter(|&step| (1..=most).contains(&(step as usize)));
                variant
                    .setup
                    .clues
                    .insert(square, step.ok_or(format!("a clue is a step from 1 to {most}"))?);
            }
            (Self::Path, _) => match draft.path.iter().position(|&step| step == square) {
                Some(index) if index + 1 == draft.path.len() => draft.path.truncate(index),
                Some(index) => draft.path.truncate(index + 1),
                None => draft.path.push(square),
            },
            (Self::Switch(rule), _) => {
                variant.setup.holes.extend(was_hole.then_some(square));
                let is_on = variant.has_rule(rule.name());
                *variant = if is_on {
                    variant.without(rule)
                } else {
                    variant.clone().with_rule(rule.clone())
                };
            }
            (Self::Marks(rule), _) => return Ok(add_item(rule, variant, squares, text)),
        }
        Ok(Stroke::Done)
    }
}

fn add_item(
    rule: &Rule,
    variant: &mut Variant,
    squares: &[Position],
    text: Option<&str>,
) -> Stroke {
    let shape = rule.shape();
    if squares.len() < shape.squares {
        return Stroke::NeedsSquare;
    }
    let mut items = variant.items_of(rule);
    let is_same = |item: &Item<Position>| {
        item.squares.len() == squares.len()
            && squares.iter().all(|square| item.squares.contains(square))
    };
    let old_word = items.iter().position(is_same).map(|index| items.remove(index).word);
    let word = match (shape.words.as_deref(), text) {
        (None, _) => old_word.is_none().then_some(""),
        (_, Some(text)) => Some(text.trim()).filter(|text| !text.is_empty()),
        (Some([]), None) => return Stroke::NeedsText(old_word.unwrap_or(rule.example_word())),
        // Each stroke gives the next word, and the one after the last takes the mark away.
        (Some(words), None) => {
            let old = words.iter().position(|&own| Some(own) == old_word.as_deref());
            words.get(old.map_or(0, |at| at + 1)).copied()
        }
    };
    items.extend(word.map(|word| Item::new(squares.to_vec(), word)));
    *variant = variant.with_items(rule, &items);
    Stroke::Done
}
