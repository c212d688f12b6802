//! Finds the level of the game's board.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::Level;
use crate::{
    board::Graph,
    engines::{
        Control, Monitor,
        deduction::{Sheet, Technique, hardest_needed},
    },
    game::GameSystems,
    jobs::{Jobs, insert_findings},
    rules::{BoardGraph, ClueSquares, Ending},
};

/// The level of a puzzle that the deductions solve.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Grade(pub Level);

pub(crate) fn plugin(app: &mut App) {
    let systems = (start.run_if(run_once), insert_findings::<Grade>).chain();
    app.add_systems(Update, systems.in_set(GameSystems::Drawing));
}

/// A sheet with only what is given, unless the board is too large for deductions.
pub(crate) fn blank_sheet<'a>(graph: &'a Graph, clues: &ClueSquares, ending: Ending) -> Option<Sheet<'a>> {
    let mut steps = vec![0; graph.len()];
    for (square, step) in clues.0.iter().copied().zip(1..).chain([(ending.square, graph.len() as u32)]) {
        if let Some(square) = square.and_then(|square| graph.vertex(square)) {
            steps[square] = step;
        }
    }
    Sheet::new(graph, steps, &[], &[])
}

fn start(graph: Res<BoardGraph>, clues: Res<ClueSquares>, ending: Res<Ending>, mut jobs: Jobs<Option<Grade>>) {
    let (graph, clues, ending) = (graph.0.clone(), clues.clone(), *ending);
    jobs.start(move |stop| {
        let needed = hardest_needed(
            blank_sheet(&graph, &clues, ending)?,
            Technique::Trial,
            &Control::new(Monitor::stopped_by(stop), None),
        );
        Some(Grade(Level::of(needed.ok()??)))
    });
}
