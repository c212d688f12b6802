//! The coach for a board with clues: it finds mistakes, and explains one deduction at a time.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;

use super::judge::Judge;
use crate::{
    board::{Graph, Note, Position, Vertex},
    engines::deduction::{Conclusion, Sheet, Technique, next_deduction},
    game::{Notes, Worksheet},
    notation::counted,
    rules::{BoardGraph, Vocabulary},
};

/// All that the player has entered, for a job to take along.
#[derive(Clone)]
pub(super) struct PlayerEntries {
    pub worksheet: Worksheet,
    pub notes: Notes,
    /// The path.
    pub made: Vec<Position>,
}

/// What the next presses of the hint key will do. It goes when an entry changes.
#[derive(Resource, Default)]
pub(crate) struct Lesson(pub(super) VecDeque<LessonStep>);

impl Lesson {
    pub fn is_underway(&self) -> bool {
        !self.0.is_empty()
    }
}

#[derive(Clone, Default)]
pub(super) struct LessonStep {
    pub words: String,
    pub lit: Vec<Position>,
    pub wrong: Vec<Position>,
    pub entry: Option<Note>,
}

/// The entries as a sheet for deductions, unless the board is too large for those.
pub(crate) fn sheet_of<'a>(graph: &'a Graph, worksheet: &Worksheet, notes: &Notes) -> Option<Sheet<'a>> {
    Sheet::new(graph, worksheet.steps.clone(), &notes.links, &Vec::from_iter(notes.bans.iter().copied()))
}

fn note_of(conclusion: Conclusion, graph: &Graph) -> Note {
    let at = |square: Vertex| graph.positions[square];
    match conclusion {
        Conclusion::Step(square, step) => Note::Set(at(square), step),
        Conclusion::Link([one, other]) => Note::Link(at(one), at(other)),
        Conclusion::Ban([one, other]) => Note::Ban(at(one), at(other)),
    }
}

pub(super) struct Tutor<'a> {
    graph: &'a Graph,
    vocabulary: &'a Vocabulary,
    entries: &'a PlayerEntries,
    /// Each square's step in the one solution.
    solution: Vec<u32>,
}

impl<'a> Tutor<'a> {
    /// Without exactly one solution there is no saying what is wrong, and so no tutor.
    pub fn new(judge: &'a mut Judge, entries: &'a PlayerEntries) -> Option<Self> {
        let tour = judge.only_solution()?;
        let world = judge.app.world();
        let (graph, mut solution) = (&*world.resource::<BoardGraph>().0, vec![0; tour.len()]);
        for (step, &square) in (1..).zip(tour.iter()) {
            solution[graph.vertex(square)?] = step;
        }
        Some(Self { graph, vocabulary: world.resource(), entries, solution })
    }

    fn name(&self, square: Vertex) -> String {
        self.vocabulary.square(self.graph.positions[square])
    }

    fn at(&self, squares: &[Vertex]) -> Vec<Position> {
        squares.iter().map(|&square| self.graph.positions[square]).collect()
    }

    /// The entries that the solution contradicts. A step that only follows from one of them is not another.
    fn mistakes(&self) -> Vec<Conclusion> {
        let PlayerEntries { worksheet, notes, made } = self.entries;
        let follows = |&[one, other]: &[Vertex; 2]| self.solution[one].abs_diff(self.solution[other]) == 1;
        let is_entered = |square| notes.steps.contains_key(&square) || made.contains(&self.graph.positions[square]);
        let steps = worksheet.steps.iter().enumerate();
        let wrong = steps.filter(|&(square, &step)| is_entered(square) && step != self.solution[square]);
        let mut mistakes: Vec<_> = wrong.map(|(square, &step)| Conclusion::Step(square, step)).collect();
        mistakes.extend(notes.links.iter().filter(|link| !follows(link)).copied().map(Conclusion::Link));
        mistakes.extend(notes.bans.iter().filter(|ban| follows(ban)).copied().map(Conclusion::Ban));
        mistakes
    }

    fn describe(&self, mistake: Conclusion) -> String {
        match mistake {
            Conclusion::Step(square, step) => format!("{step} on {}", self.name(square)),
            Conclusion::Link([one, other]) => format!("the link from {} to {}", self.name(one), self.name(other)),
            Conclusion::Ban([one, other]) => format!("the ban from {} to {}", self.name(one), self.name(other)),
        }
    }

    pub fn marking(&self) -> LessonStep {
        let mistakes = self.mistakes();
        let each: Vec<_> = mistakes.iter().map(|&mistake| self.describe(mistake)).collect();
        let words = match each.len() {
            0 => "No mistakes so far.".into(),
            count => format!("{}: {}.", counted(count, "mistake"), each.join(", ")),
        };
        let squares: Vec<_> = mistakes.iter().flat_map(|mistake| mistake.squares()).collect();
        LessonStep { words, wrong: self.at(&squares), ..LessonStep::default() }
    }

    /// Three stages: where to look, why, and the entry. A mistake comes before any deduction.
    pub fn lesson(&self) -> Vec<LessonStep> {
        let stage = |words: String, lit: &[Vertex]| LessonStep { words, lit: self.at(lit), ..LessonStep::default() };
        if let Some(&mistake) = self.mistakes().first() {
            let (squares, what) = (mistake.squares(), self.describe(mistake));
            let entry = match mistake {
                Conclusion::Link(pair) => note_of(Conclusion::Ban(pair), self.graph),
                _ => Note::Erase(self.graph.positions[squares[0]]),
            };
            return vec![
                LessonStep { wrong: self.at(&squares), ..stage(format!("Hint: first, {what} is a mistake."), &[]) },
                LessonStep { entry: Some(entry), ..stage(format!("Took back {what}."), &[]) },
            ];
        }
        let (name, sheet) =
            (&|square| self.name(square), sheet_of(self.graph, &self.entries.worksheet, &self.entries.notes));
        let deduction = sheet.and_then(|sheet| next_deduction(&sheet, Technique::Trial).ok()?);
        let (conclusion, mut stages) = match deduction {
            Some(deduction) => {
                let (pointer, squares) = deduction.pointer(name);
                let look = stage(format!("Hint: {pointer} Ask again for the reason."), &squares);
                (deduction.conclusion, vec![look, stage(deduction.reason(name), &deduction.squares())])
            }
            None => {
                let empty = (0..self.solution.len()).filter(|&square| self.entries.worksheet.steps[square] == 0);
                let Some(square) = empty.min_by_key(|&square| self.solution[square]) else {
                    return vec![stage("The tour is complete.".into(), &[])];
                };
                let words = "Hint: no short deduction is left. Ask again for a step of the solution.";
                (Conclusion::Step(square, self.solution[square]), vec![stage(words.into(), &[])])
            }
        };
        let entered = stage(format!("Entered: {}.", conclusion.words(name)), &[]);
        stages.push(LessonStep { entry: Some(note_of(conclusion, self.graph)), ..entered });
        stages
    }
}
