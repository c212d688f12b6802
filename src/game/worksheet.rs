//! The clues, the path and the notes as one numbering, and what that puts on each square.

use std::collections::BTreeSet;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    GameSystems, Moved,
    breaches::{could_break_a_rule, mark_breaches},
    notes::{Notes, NotesChanged},
};
use crate::{
    board::{Chain, Fit, Graph, Grid, IsSquare, Position, Vertex, file_name, number_chains},
    rules::{BoardGraph, ClueSquares, Ending, Path},
};

/// On a square that the player's notes number, directly or through links: that step.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(storage = "SparseSet")]
pub struct Guess(pub u32);

/// On an unnumbered square of a chain: its place in that chain.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) enum ChainPlace {
    /// So many links along the chain with this number.
    Loose { chain: usize, links: usize },
    /// So many links before or after this step.
    Around { step: u32, links: usize },
}

/// On a square whose entry visibly contradicts another.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) struct InConflict;

/// All the squares' entries together, by vertex, as chains and deductions need them.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Worksheet {
    /// Each square's step, or 0.
    pub steps: Vec<u32>,
    /// The squares whose step is noted.
    pub noted: BTreeSet<Vertex>,
    /// In the order of their making. Here and in a ban, the lower vertex is first.
    pub links: Vec<[Vertex; 2]>,
    pub bans: BTreeSet<[Vertex; 2]>,
    pub chains: Vec<Chain>,
    /// The square that must be the last, while nothing else numbers it. It has the last step here.
    pub bare_end: Option<Vertex>,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (fill_worksheet, mark_squares, mark_breaches.run_if(could_break_a_rule))
        .chain()
        .run_if(entries_changed().or_eager(run_once));
    app.init_resource::<Worksheet>().add_systems(Update, systems.in_set(GameSystems::Labelling));
}

/// A run condition: whether the path or the notes have just changed.
pub(crate) fn entries_changed() -> impl SystemCondition<()> {
    on_message::<Moved>.or_eager(on_message::<NotesChanged>)
}

impl Worksheet {
    pub fn has_notes(&self) -> bool {
        !self.noted.is_empty() || !self.links.is_empty() || !self.bans.is_empty()
    }

    /// How many squares have a step: from a move, a clue or a note.
    pub fn filled(&self) -> usize {
        self.steps.iter().filter(|&&step| step > 0).count() - usize::from(self.bare_end.is_some())
    }

    /// The steps that no square has.
    pub fn missing(&self) -> Vec<u32> {
        (1..=self.steps.len() as u32).filter(|step| !self.steps.contains(step)).collect()
    }

    /// The squares in order, if each has a step of its own.
    pub(super) fn whole_path(&self, graph: &Graph) -> Option<Vec<Position>> {
        let mut path = vec![None; self.steps.len()];
        for (square, &step) in self.steps.iter().enumerate() {
            path[(step as usize).checked_sub(1)?] = Some(graph.positions[square]);
        }
        path.into_iter().collect()
    }

    /// Squares that share a step, that follow each other without a move between them, or whose
    /// chain cannot be numbered.
    fn conflicts(&self, graph: &Graph) -> Vec<Vertex> {
        let misfits = self.chains.iter().filter(|chain| chain.fit == Fit::Impossible);
        let mut conflicts: Vec<Vertex> = misfits.flat_map(|chain| chain.squares.clone()).collect();
        let mut holders = vec![Vec::new(); self.steps.len() + 2];
        for (square, &step) in self.steps.iter().enumerate().filter(|(_, step)| **step > 0) {
            holders[step as usize].push(square);
        }
        for pair in holders.windows(2) {
            match (&pair[0][..], &pair[1][..]) {
                ([_, _, ..], _) => conflicts.extend(&pair[0]),
                (&[one], &[other])
                    if !graph.adjacent(one, other) || self.bans.contains(&[one.min(other), one.max(other)]) =>
                {
                    conflicts.extend([one, other]);
                }
                _ => {}
            }
        }
        conflicts
    }
}

pub(super) fn fill_worksheet(
    graph: Res<BoardGraph>,
    clues: Res<ClueSquares>,
    path: Res<Path>,
    ending: Res<Ending>,
    noted: Query<(&Position, &Notes)>,
    mut worksheet: ResMut<Worksheet>,
) {
    let vertex = |square: Position| graph.0.vertex(square).expect("a hole has no entry");
    let mut sheet = Worksheet { steps: vec![0; graph.0.len()], ..Worksheet::default() };
    let mut links = BTreeSet::new();
    for (&square, notes) in &noted {
        if let Some(step) = notes.step {
            sheet.steps[vertex(square)] = step;
            sheet.noted.insert(vertex(square));
        }
        links.extend(notes.links.range(square..).map(|(&other, &made)| (made, [square, other].map(vertex))));
        sheet.bans.extend(notes.bans.range(square..).map(|&other| [square, other].map(vertex)));
    }
    let made = path.iter().map(|square| Some(square.position)).zip(1..);
    for (square, step) in clues.0.iter().copied().zip(1..).chain(made) {
        if let Some(square) = square {
            sheet.steps[vertex(square)] = step;
        }
    }
    let last = sheet.steps.len() as u32;
    sheet.bare_end = ending.square.map(vertex).filter(|&end| sheet.steps[end] == 0 && !sheet.steps.contains(&last));
    if let Some(end) = sheet.bare_end {
        sheet.steps[end] = last;
    }
    sheet.links = links.into_iter().map(|(_, link)| link).collect();
    sheet.chains = number_chains(&mut sheet.steps, &sheet.links);
    *worksheet = sheet;
}

type Marks = (Guess, ChainPlace, InConflict);
type IsMarked = Or<(With<Guess>, With<ChainPlace>, With<InConflict>)>;

fn mark_squares(
    worksheet: Res<Worksheet>,
    graph: Res<BoardGraph>,
    grid: Res<Grid>,
    clues: Res<ClueSquares>,
    path: Res<Path>,
    marked: Query<Entity, (With<IsSquare>, IsMarked)>,
    mut commands: Commands,
) {
    for square in &marked {
        commands.entity(square).remove::<Marks>();
    }
    if !worksheet.has_notes() {
        return;
    }
    let entity = |square: Vertex| grid.entity(graph.0.positions[square]).expect("the graph is of the grid");
    for (square, &step) in worksheet.steps.iter().enumerate().filter(|(_, step)| **step > 0) {
        let (index, position) = (step as usize - 1, Some(graph.0.positions[square]));
        if clues.0[index] != position
            && worksheet.bare_end != Some(square)
            && path.get(index).map(|made| made.position) != position
        {
            commands.entity(entity(square)).insert(Guess(step));
        }
    }
    let unnumbered = worksheet.chains.iter().filter(|chain| matches!(chain.fit, Fit::Loose | Fit::Impossible));
    for (number, chain) in unnumbered.enumerate() {
        for (links, &square) in chain.squares.iter().enumerate() {
            commands.entity(entity(square)).insert(ChainPlace::Loose { chain: number, links });
        }
    }
    for chain in &worksheet.chains {
        let Fit::EitherWay(anchor) = chain.fit else { continue };
        for (index, &square) in chain.squares.iter().enumerate().filter(|&(index, _)| index != anchor) {
            let step = worksheet.steps[chain.squares[anchor]];
            commands.entity(entity(square)).insert(ChainPlace::Around { step, links: index.abs_diff(anchor) });
        }
    }
    for square in worksheet.conflicts(&graph.0) {
        commands.entity(entity(square)).insert(InConflict);
    }
}

impl ChainPlace {
    /// `a`, `a+1`, or `17±1` with `either_way` as the sign.
    pub fn name(self, either_way: &str) -> String {
        match self {
            Self::Loose { chain, links: 0 } => file_name(chain as u16),
            Self::Loose { chain, links } => format!("{}+{links}", file_name(chain as u16)),
            Self::Around { step, links } => format!("{step}{either_way}{links}"),
        }
    }
}
