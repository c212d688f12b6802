//! A square's components and leaps, and whether the piece may go there.

use std::collections::HashMap;

use bevy_ecs::prelude::*;

use super::{
    Section,
    frame::{LastFrame, short},
};
use crate::{
    game::{Board, Grid, Leaps, Path, Position},
    rules::{ComponentValues, Rule, Variant},
};

/// Lists the square's components, and then those of its children, which hold further marks and
/// data.
pub(super) fn components(world: &World, square: Entity) -> Section {
    let grid = world.resource::<Grid>();
    let names: HashMap<String, String> = grid
        .squares()
        .map(|square| (format!("{:?}", square.entity), grid.size().name(square.position)))
        .collect();
    let name_squares = |text: String| -> String {
        let words = text.split_inclusive(|c: char| !c.is_alphanumeric());
        let named = |word: &str| {
            let id = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            names.get(id).map_or(word.into(), |name| word.replace(id, name))
        };
        words.map(named).collect()
    };
    let mut lines = Vec::from_iter(components_of(world, square).into_iter().map(name_squares));
    for &child in world.get::<Children>(square).into_iter().flatten() {
        lines.push(format!("  child {child}:"));
        lines.extend(components_of(world, child).into_iter().map(name_squares));
    }
    Section { title: format!("{} is entity {square}", names[&format!("{square:?}")]), lines }
}

/// A line for each component of `entity`. A star marks those that the last frame changed.
fn components_of(world: &World, entity: Entity) -> Vec<String> {
    let entity = world.entity(entity);
    let values = world.resource::<ComponentValues>();
    let frame = world.resource::<LastFrame>();
    // Stars nothing in the first frame, which wrote every component.
    let is_first = frame.includes(world.resource_ref::<Grid>().added());
    let mut described = Vec::new();
    for (id, info) in world.inspect_entity(entity.id()).into_iter().flatten() {
        let name = short(&info.name());
        let value = info.type_id().and_then(|type_id| values.0.get(&type_id)?(entity));
        let is_changed = !is_first
            && entity.get_change_ticks_by_id(id).is_some_and(|ticks| frame.includes(ticks.changed));
        let text = match &value {
            Some(value) if value.starts_with(&name) => value.clone(),
            Some(value) => format!("{name}::{value}"),
            None => name,
        };
        described.push((
            value.is_none(),
            !text.starts_with("Position"),
            id,
            format!("{} {text}", if is_changed { '*' } else { ' ' }),
        ));
    }
    described.sort();
    described.into_iter().map(|(.., text)| text).collect()
}

pub(crate) fn leaps_from(world: &World, position: Position) -> Vec<Position> {
    let leaps =
        world.resource::<Grid>().entity(position).and_then(|square| world.get::<Leaps>(square));
    leaps.into_iter().flat_map(|leaps| &leaps.0).filter_map(|&to| world.get(to).copied()).collect()
}

pub(super) fn leaps(world: &World, position: Position) -> Section {
    let size = world.resource::<Grid>().size();
    let numbered = (1..)
        .zip(leaps_from(world, position))
        .map(|(number, to)| format!("{number}:{}", size.name(to)));
    Section { title: "Its leaps".into(), lines: vec![Vec::from_iter(numbered).join(" ")] }
}

pub(super) fn legality(world: &mut World, position: Position) -> Section {
    let path = world.resource::<Path>().positions();
    let name = world.resource::<Grid>().size().name(position);
    let Err(refusal) = Board::new(world).check(position) else {
        return Section { title: format!("{name} is a legal move now"), lines: Vec::new() };
    };
    let variant = world.resource::<Variant>();
    // A rule is a cause if, without it, the move is legal or is refused for another reason.
    let is_cause = |rule: &&Rule| {
        let Ok(mut app) = variant.without(rule).build() else { return false };
        let mut board = Board::new(app.world_mut());
        board.follow(&path).is_ok() && board.check(position).err().as_ref() != Some(&refusal)
    };
    let causes = variant
        .rules
        .iter()
        .filter(is_cause)
        .map(|rule| format!("The rule {} says so.", rule.name()));
    Section {
        title: format!("{name} is not a legal move now"),
        lines: [refusal.words(world)].into_iter().chain(causes).collect(),
    }
}
