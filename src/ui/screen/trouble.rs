//! Marks the free squares that have only one way in left, and those that are cut off.

use super::{preferences::Preferences, prelude::*};
use crate::{
    features::coach::{Aids, Blamed, Cited},
    game::{Outcome, Path, Position},
    notation::Colour,
    rules::{BoardGraph, Score, Sight, has_early_wins},
};

pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let is_by_length = world.get_resource::<Score>().is_some_and(|score| score.is_length);
    // Trouble is marked only if every square must be visited, and the game allows aids.
    if !has_early_wins(world)
        && !is_by_length
        && world.get_resource() != Some(&Aids::Withheld)
        && *world.resource::<Sight>() == Sight::Lit
    {
        let is_wanted = |preferences: Res<Preferences>, outcome: Res<Outcome>| {
            !preferences.no_trouble && !outcome.is_over()
        };
        let is_explaining = any_with_component::<Blamed>.or_else(any_with_component::<Cited>);
        app.add_systems(
            PostUpdate,
            mark.run_if(is_wanted.and_then(not(is_explaining))).in_set(ScreenSystems::ModeFaces),
        );
    }
}

fn mark(graph: Res<BoardGraph>, path: Res<Path>, mut faces: Query<(&Position, &mut Face)>) {
    let graph = &graph.0;
    let visited = Vec::from_iter(path.iter().filter_map(|square| graph.vertex(square.position)));
    let Some(&here) = visited.last() else { return };
    let mut is_free = vec![true; graph.len()];
    for square in visited {
        is_free[square] = false;
    }
    let mut is_cut_off = is_free.clone();
    let mut unsearched = vec![here];
    while let Some(from) = unsearched.pop() {
        let onward = graph.neighbours[from].iter().filter(|&&to| graph.leaps_to(from, to));
        unsearched.extend(onward.filter(|&&to| std::mem::take(&mut is_cut_off[to])));
    }

    for (&position, mut face) in &mut faces {
        let Some(square) = graph.vertex(position).filter(|&square| is_free[square]) else {
            continue;
        };
        let ways_in = graph.neighbours[square]
            .iter()
            .filter(|&&from| is_free[from] && graph.leaps_to(from, square));
        if is_cut_off[square] {
            face.tone = Tone::Losing;
            face.text = "x".into();
        } else if ways_in.count() == 1 && !face.text.starts_with(['E', ' ']) {
            face.text.push('!');
            face.ink = Some(Colour::Orange);
        }
    }
}
