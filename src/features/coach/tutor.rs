//! The coach for a board with clues: it finds mistakes, and explains one deduction at a time.

use super::{reply::Reply, tours};
use crate::rules::Question;
use crate::{
    engines::{
        Graph, Vertex,
        deduction::{
            Conclusion, Deduction, Sheet, deduction_to_hint, deductions_at_head, leaps_to_show,
        },
    },
    features::notes::Worksheet,
    game::{Intent, Note, Position},
    notation::counted,
    rules::{BoardGraph, Score, Vocabulary},
    solver::{Analyst, with_sheet},
};

/// A copy of the player's moves and notes, for use in a job.
pub(crate) struct PlayerEntries {
    pub worksheet: Worksheet,
    /// The moves that the player has made.
    pub made: Vec<Position>,
    /// Whether the entries are drawn as a line, with no numbers.
    pub is_line: bool,
}

/// Answers `Mistakes` and, where there are notes, `Why` and `Rewind`.
pub(super) fn mark_entries(
    analyst: &mut Analyst,
    question: Question,
    entries: &PlayerEntries,
) -> Option<Reply> {
    const NOT_UNIQUE: &str =
        "This board is not known to have exactly one solution, so no entry can be called wrong.";
    let mut marking = || Some(Tutor::new(analyst, entries)?.marking());
    match question {
        Question::Mistakes => marking().or(Some(Reply::saying(NOT_UNIQUE))),
        Question::Why | Question::Rewind if entries.worksheet.has_notes() => marking(),
        _ => None,
    }
}

/// Answers `Hint` with a deduction, over several presses.
pub(super) fn explain_hint(
    analyst: &mut Analyst,
    question: Question,
    entries: &PlayerEntries,
) -> Option<Reply> {
    // Deductions ignore scores, so a scored game with no notes is left to the coach for scores.
    let is_for_score =
        analyst.app.world().contains_resource::<Score>() && !entries.worksheet.has_notes();
    if question != Question::Hint || is_for_score {
        return None;
    }
    let Some(Tutor { solution, .. }) = Tutor::new(analyst, entries) else {
        return Some(hint_from_opening(analyst, entries));
    };
    let Worksheet { steps, links, bans, .. } = &entries.worksheet;
    let deductions = with_sheet(analyst.app.world_mut(), |blank| {
        let sheet =
            blank.with_entries(steps.clone(), links, &Vec::from_iter(bans.iter().copied()))?;
        let at_head = entries.is_line.then(|| deductions_at_head(&sheet, &solution)).flatten();
        let deductions = at_head.or_else(|| Some(vec![deduction_to_hint(&sheet, &solution)?]))?;
        let with_leaps = |deduction| (leaps_to_show(&sheet, &deduction, &solution), deduction);
        Some(deductions.into_iter().map(with_leaps).collect())
    });
    let mut stages = Tutor::new(analyst, entries)?.lesson(deductions.flatten().unwrap_or_default());
    Some(Reply { lesson: stages.split_off(1), ..stages.remove(0) })
}

/// The hint for a board that is not known to have exactly one solution. It continues the unbroken
/// run of steps from step 1, which clues and notes may extend beyond the piece.
fn hint_from_opening(
    analyst: &mut Analyst,
    PlayerEntries { worksheet, made, .. }: &PlayerEntries,
) -> Reply {
    let opening = worksheet.opening(&analyst.app.world().resource::<BoardGraph>().0);
    if opening.len() == made.len()
        || (opening.len() == worksheet.steps.len() && !worksheet.has_notes())
    {
        return tours::advise(analyst, Question::Hint, made);
    }
    let mut reply = tours::advise(analyst, Question::Hint, &opening);
    if let Some(next) = reply.hinted {
        let entry = format!("{} as step {}", analyst.vocabulary().square(next), opening.len() + 1);
        reply.words = Some(if worksheet.has_notes() {
            format!("Hint: {entry} still wins.")
        } else {
            format!(
                "Hint: {} still wins, and later {entry}.",
                tours::name_move(analyst, made, opening[made.len()])
            )
        });
    }
    reply
}

/// The entries as a sheet for deductions, unless the board is too large for those.
pub(crate) fn sheet_of<'a>(graph: &'a Graph, worksheet: &Worksheet) -> Option<Sheet<'a>> {
    Sheet::new(
        graph,
        worksheet.steps.clone(),
        &worksheet.links,
        &Vec::from_iter(worksheet.bans.iter().copied()),
    )
}

fn entry(conclusion: Conclusion, graph: &Graph) -> Intent {
    let at = |square: Vertex| graph.positions[square];
    Intent::Note(match conclusion {
        Conclusion::Step(square, step) => Note::Set(at(square), step),
        Conclusion::Link([one, other]) => Note::Link(at(one), at(other)),
        Conclusion::Ban([one, other]) => Note::Ban(at(one), at(other)),
    })
}

struct Tutor<'a> {
    graph: &'a Graph,
    vocabulary: &'a Vocabulary,
    entries: &'a PlayerEntries,
    /// Each square's step in the one solution.
    solution: Vec<u32>,
}

impl<'a> Tutor<'a> {
    /// Gives `None` unless the board is known to have exactly one solution, since only then can an
    /// entry be called wrong.
    fn new(analyst: &'a mut Analyst, entries: &'a PlayerEntries) -> Option<Self> {
        let tour = analyst.only_solution()?;
        let world = analyst.app.world();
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

    /// The entries that the solution contradicts. Steps that are only inferred from a wrong entry
    /// are left out.
    fn mistakes(&self) -> Vec<Conclusion> {
        let PlayerEntries { worksheet, made, .. } = self.entries;
        let follows =
            |&[one, other]: &[Vertex; 2]| self.solution[one].abs_diff(self.solution[other]) == 1;
        let is_entered = |square| {
            worksheet.noted.contains(&square) || made.contains(&self.graph.positions[square])
        };
        let steps = worksheet.steps.iter().enumerate();
        let wrong =
            steps.filter(|&(square, &step)| is_entered(square) && step != self.solution[square]);
        let mut mistakes: Vec<_> =
            wrong.map(|(square, &step)| Conclusion::Step(square, step)).collect();
        mistakes.sort_by_key(|mistake| worksheet.steps[mistake.squares()[0]]);
        // In a line, all that follows a wrong turn is the same mistake.
        mistakes.truncate(if self.entries.is_line { 1 } else { usize::MAX });
        mistakes.extend(
            worksheet.links.iter().filter(|link| !follows(link)).copied().map(Conclusion::Link),
        );
        mistakes
            .extend(worksheet.bans.iter().filter(|ban| follows(ban)).copied().map(Conclusion::Ban));
        mistakes
    }

    fn describe(&self, mistake: Conclusion) -> String {
        match mistake {
            Conclusion::Step(square, _) if self.entries.is_line => {
                format!("the line at {}", self.name(square))
            }
            Conclusion::Step(square, step) => format!("{step} on {}", self.name(square)),
            Conclusion::Link([one, other]) => {
                format!("the link from {} to {}", self.name(one), self.name(other))
            }
            Conclusion::Ban([one, other]) => {
                format!("the ban from {} to {}", self.name(one), self.name(other))
            }
        }
    }

    /// A reply that marks the squares of wrong steps as mistaken. The squares of a wrong link or
    /// ban may be right, so they are only highlighted.
    fn pointing_at(&self, mistakes: &[Conclusion], words: String) -> Reply {
        let mut reply = Reply::saying(words);
        for mistake in mistakes {
            let marked = if matches!(mistake, Conclusion::Step(..)) {
                &mut reply.mistaken
            } else {
                &mut reply.cited
            };
            marked.extend(self.at(&mistake.squares()));
        }
        reply
    }

    /// The entries that take `mistake` back, and leave all others as they are.
    fn correction(&self, mistake: Conclusion) -> Vec<Intent> {
        let square = match mistake {
            Conclusion::Link(pair) => return vec![entry(Conclusion::Ban(pair), self.graph)],
            Conclusion::Ban(pair) => return vec![entry(Conclusion::Link(pair), self.graph)],
            // Erases the rest of the line too, which would otherwise be disconnected.
            Conclusion::Step(_, step) if self.entries.is_line => {
                let steps = &self.entries.worksheet.steps;
                let rest = (step..steps.len() as u32)
                    .map_while(|step| steps.iter().position(|&own| own == step));
                return rest
                    .map(|square| Intent::Note(Note::Erase(self.graph.positions[square])))
                    .collect();
            }
            Conclusion::Step(square, _) => square,
        };
        let Worksheet { links, bans, .. } = &self.entries.worksheet;
        let pairs = links
            .iter()
            .copied()
            .map(Conclusion::Link)
            .chain(bans.iter().copied().map(Conclusion::Ban));
        let erased = pairs
            .filter(|pair| pair.squares().contains(&square))
            .map(|pair| entry(pair, self.graph));
        [Intent::Note(Note::Erase(self.graph.positions[square]))]
            .into_iter()
            .chain(erased)
            .collect()
    }

    fn marking(&self) -> Reply {
        let mistakes = self.mistakes();
        let each: Vec<_> = mistakes.iter().map(|&mistake| self.describe(mistake)).collect();
        let words = match each.len() {
            0 => "No mistakes so far.".into(),
            count => format!("{}: {}.", counted(count, "mistake"), each.join(", ")),
        };
        self.pointing_at(&mistakes, words)
    }

    /// The stages of a hint: where to look, why, and the entry. The last of the `deductions` gives the
    /// entry, and each comes with the leaps to draw. A mistake comes before any deduction.
    fn lesson(&self, deductions: Vec<(Vec<[Vertex; 2]>, Deduction)>) -> Vec<Reply> {
        let stage =
            |words: String, lit: &[Vertex]| Reply { cited: self.at(lit), ..Reply::saying(words) };
        if let Some(&mistake) = self.mistakes().first() {
            let what = self.describe(mistake);
            return vec![
                self.pointing_at(&[mistake], format!("Hint: first, {what} is a mistake.")),
                Reply {
                    intents: self.correction(mistake),
                    ..Reply::saying(format!("Took back {what}."))
                },
            ];
        }
        let name = &|square| self.name(square);
        let Some(((_, deduction), earlier)) = deductions.split_last() else {
            // No deduction is left, but the piece may still have to move to the end.
            let next =
                self.solution.iter().position(|&step| step as usize == self.entries.made.len() + 1);
            return match next.map(|square| self.graph.positions[square]) {
                Some(square) => vec![Reply {
                    hinted: Some(square),
                    ..Reply::saying(format!("Hint: move to {}.", self.vocabulary.square(square)))
                }],
                None => vec![stage("The tour is complete.".into(), &[])],
            };
        };
        let (pointer, squares) = deduction.pointer(name);
        let look = stage(format!("Hint: {pointer} Ask again for the reason."), &squares);
        let conclusion = deduction.conclusion;
        let mut stages = vec![look];
        for (leaps, reason) in if earlier.is_empty() { &deductions } else { earlier } {
            let leaps = Vec::from_iter(
                leaps.iter().map(|leap| leap.map(|square| self.graph.positions[square])),
            );
            // In a line puzzle, the squares of a drawn leap are not highlighted as well.
            let mut lit = reason.squares();
            if self.entries.is_line && !leaps.is_empty() {
                lit.retain(|&square| !leaps.as_flattened().contains(&self.graph.positions[square]));
            }
            stages.push(Reply { leaps, ..stage(reason.reason(name), &lit) });
        }
        let entry_words = match conclusion {
            Conclusion::Step(square, _) if self.entries.is_line => {
                format!("the line goes on to {}", name(square))
            }
            _ => conclusion.words(name),
        };
        let entered = stage(format!("Entered: {entry_words}."), &[]);
        stages.push(Reply { intents: vec![entry(conclusion, self.graph)], ..entered });
        stages
    }
}
