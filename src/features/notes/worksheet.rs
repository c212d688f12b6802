//! The clues, the path and the notes as one numbering, and what that puts on each square.

use std::collections::BTreeSet;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;

use super::{
    Notes, NotesChanged,
    breaches::{could_break_a_rule, mark_breaches},
};
use crate::{
    engines::{Chain, Fit, Graph, Vertex, number_chains},
    game::{GameSystems, Grid, IsSquare, Moved, Path, Position, column_letters},
    rules::{BoardGraph, ClueSquares, Ending},
};

/// On a square that the player's notes number, directly or through links: that step.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(storage = "SparseSet")]
pub struct Guess(pub u32);

/// On an unnumbered square of a chain: its place in that chain.
#[derive(Component, Clone, Copy, Debug)]
#[component(storage = "SparseSet")]
pub(crate) struct ChainPlace {
    /// The chain's number. When two chains are joined, the older number stays.
    pub chain: usize,
    /// How many links it is from the chain's first unnumbered square.
    pub offset: usize,
    pub is_end: bool,
    /// The two steps that the square could have, if its chain touches a number.
    pub steps: Option<[u32; 2]>,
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
    /// The noted links. In each link, and in each ban, the lower vertex is first.
    pub links: Vec<[Vertex; 2]>,
    /// For each link, the number of the chain that it was made in.
    link_chains: Vec<usize>,
    pub bans: BTreeSet<[Vertex; 2]>,
    pub chains: Vec<Chain>,
    /// The required last square, if no entry numbers it. `steps` gives it the last step anyway.
    pub bare_end: Option<Vertex>,
}

pub(super) fn plugin(app: &mut App) {
    // `mark_breaches` only adds marks and messages, so its order within labelling does not matter.
    let breaches = mark_breaches.run_if(could_break_a_rule).ambiguous_with(GameSystems::Labelling);
    let systems = (fill_worksheet, mark_squares, breaches)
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

    /// How many leaps of the tour are known: first from consecutive numbers, then from links alone.
    pub fn leaps(&self) -> [usize; 2] {
        let numbered =
            self.steps.iter().filter(|&&step| step > 0 && self.steps.contains(&(step + 1))).count();
        [
            numbered,
            self.links
                .iter()
                .filter(|link| link.iter().any(|&square| self.steps[square] == 0))
                .count(),
        ]
    }

    /// The steps that no square has.
    pub fn missing(&self) -> Vec<u32> {
        (1..=self.steps.len() as u32).filter(|step| !self.steps.contains(step)).collect()
    }

    /// The squares of the steps from 1, as far as the first that is missing.
    pub fn opening(&self, graph: &Graph) -> Vec<Position> {
        let mut squares = vec![None; self.steps.len() + 1];
        for (square, &step) in self.steps.iter().enumerate() {
            squares[step as usize] = Some(graph.positions[square]);
        }
        squares[1..].iter().map_while(|&square| square).collect()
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
                    if !graph.adjacent(one, other)
                        || self.bans.contains(&[one.min(other), one.max(other)]) =>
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
        links.extend(
            notes.links.range(square..).map(|(&other, &made)| (made, [square, other].map(vertex))),
        );
        sheet.bans.extend(notes.bans.range(square..).map(|&other| [square, other].map(vertex)));
    }
    let made = path.iter().map(|square| Some(square.position)).zip(1..);
    for (square, step) in clues.0.iter().copied().zip(1..).chain(made) {
        if let Some(square) = square {
            sheet.steps[vertex(square)] = step;
        }
    }
    let last = sheet.steps.len() as u32;
    sheet.bare_end = ending
        .square
        .map(vertex)
        .filter(|&end| sheet.steps[end] == 0 && !sheet.steps.contains(&last));
    if let Some(end) = sheet.bare_end {
        sheet.steps[end] = last;
    }
    (sheet.link_chains, sheet.links) = links.into_iter().unzip();
    sheet.chains = number_chains(&mut sheet.steps, &sheet.links, &graph.0);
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
    let entity =
        |square: Vertex| grid.entity(graph.0.positions[square]).expect("the graph is of the grid");
    for (square, &step) in worksheet.steps.iter().enumerate().filter(|(_, step)| **step > 0) {
        let index = step as usize - 1;
        let position = Some(graph.0.positions[square]);
        if clues.0[index] != position
            && worksheet.bare_end != Some(square)
            && path.get(index).map(|made| made.position) != position
        {
            commands.entity(entity(square)).insert(Guess(step));
        }
    }
    let mut taken = BTreeSet::new();
    for Chain { squares, fit } in worksheet.chains.iter().filter(|chain| chain.fit != Fit::Numbered)
    {
        let made_in = worksheet
            .links
            .iter()
            .zip(&worksheet.link_chains)
            .filter(|(link, _)| squares.contains(&link[0]));
        // The halves of a chain that was cut cannot both keep its number.
        let unused = worksheet.link_chains.iter().max().map_or(0, |newest| newest + 1)..;
        let own = made_in.map(|(_, &chain)| chain).min();
        let Some(chain) = own.into_iter().chain(unused).find(|&chain| taken.insert(chain)) else {
            continue;
        };
        for (index, &square) in
            squares.iter().enumerate().filter(|&(_, &square)| worksheet.steps[square] == 0)
        {
            let steps = match *fit {
                Fit::EitherWay(anchor) => {
                    let step = worksheet.steps[squares[anchor]];
                    let links = index.abs_diff(anchor) as u32;
                    Some([step - links, step + links])
                }
                _ => None,
            };
            let is_end = index == 0 || index + 1 == squares.len();
            // Where leaps go one way, the chain counts along them.
            let is_forward = squares.windows(2).all(|leap| graph.0.leaps_to(leap[0], leap[1]));
            let before = if is_forward { &squares[..index] } else { &squares[index + 1..] };
            let first = if is_forward { before.first() } else { before.last() };
            let offset =
                before.len() - usize::from(first.is_some_and(|&first| worksheet.steps[first] > 0));
            commands.entity(entity(square)).insert(ChainPlace { chain, offset, is_end, steps });
        }
    }
    for square in worksheet.conflicts(&graph.0) {
        commands.entity(entity(square)).insert(InConflict);
    }
}

impl ChainPlace {
    /// The chain's letter.
    pub fn name(self) -> String {
        column_letters(self.chain as u16)
    }

    /// What its square shows: `a`, `a+1`, `a+2` and so on.
    pub fn sign(self) -> String {
        if self.offset == 0 { self.name() } else { format!("{}+{}", self.name(), self.offset) }
    }
}
