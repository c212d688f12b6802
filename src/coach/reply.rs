//! The coach's questions, and the answer to each.

use std::time::Duration;

use bevy_ecs::prelude::*;

use super::{
    judge::{Diagnosis, Judge, Verdict},
    tutor::{LessonStep, PlayerEntries, Tutor},
};
use crate::{
    board::Position,
    engines::Reason,
    game::Intent,
    rules::{ClueSquares, Vocabulary},
};

/// A question for the coach. It answers with a [`Say`](crate::Say), and with an
/// [`Intent`] where it moves the piece. A move that comes first cancels the question.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// Name a move that still wins, and mark its square as [`Hinted`](crate::Hinted). In a puzzle,
    /// ask three times: for where to look, for the reason, and for the entry.
    Hint,
    /// Name the step after which no win remained, and the reason.
    Why,
    /// Go back to just before that step.
    Rewind,
    /// Finish the tour, from as much of the path as can be kept.
    Solve,
    /// On a board with one solution, name the entries that it contradicts.
    Mistakes,
}

#[derive(Default)]
pub(super) struct Reply {
    pub words: Option<String>,
    pub intent: Option<Intent>,
    pub hinted: Option<Position>,
    pub blamed: Option<Position>,
    pub cited: Vec<Position>,
    pub mistaken: Vec<Position>,
    /// What further hints will say, until an entry changes.
    pub lesson: Vec<LessonStep>,
}

impl From<LessonStep> for Reply {
    fn from(LessonStep { words, lit, wrong, entry }: LessonStep) -> Self {
        Self { cited: lit, mistaken: wrong, intent: entry.map(Intent::Note), ..say(words) }
    }
}

const UNKNOWN: &str = "The coach ran out of time, and does not know whether a win remains.";

fn say(words: impl Into<String>) -> Reply {
    Reply { words: Some(words.into()), ..Reply::default() }
}

pub(super) fn reply(judge: &mut Judge, question: Question, entries: &PlayerEntries) -> Reply {
    let (vocabulary, path) = (judge.app.world().resource::<Vocabulary>().clone(), &entries.made[..]);
    let is_puzzle = judge.app.world().resource::<ClueSquares>().is_puzzle();
    let is_about_entries = match question {
        Question::Hint => is_puzzle,
        Question::Why | Question::Rewind => !entries.notes.is_empty(),
        Question::Mistakes => true,
        Question::Solve => false,
    };
    if is_about_entries && let Some(tutor) = Tutor::new(judge, entries) {
        let mut lesson = if question == Question::Hint { tutor.lesson() } else { vec![tutor.marking()] };
        return Reply { lesson: lesson.split_off(1), ..lesson.remove(0).into() };
    }
    if question == Question::Mistakes {
        return say("This board is not known to have exactly one solution, so no entry can be called wrong.");
    }
    if judge.scores_by_length() {
        return reply_on_length(judge, question, path, &vocabulary);
    }
    if question == Question::Hint {
        return hint(judge, path, &vocabulary);
    }
    let (step, reason) = match judge.diagnose(path) {
        Diagnosis::Winnable if question == Question::Solve => return solution(judge, path, path.len(), &vocabulary),
        Diagnosis::Winnable => return say("Nothing has gone wrong: this game can still be won."),
        Diagnosis::Unknown => return say(UNKNOWN),
        Diagnosis::LostSomewhere => {
            return say("No win remains, but the coach ran out of time, and does not know since when.");
        }
        Diagnosis::LostAt { step: 0, reason } => return no_tour(&reason, &vocabulary),
        Diagnosis::LostAt { step, reason } => (step, reason),
    };
    let (kept, blamed) = (step - 1, path[step - 1]);
    let cause = cause(&reason, &vocabulary);
    let mistake = format!("The game was lost at step {step}, {}: {cause}.", vocabulary.square(blamed));
    match question {
        Question::Solve => solution(judge, path, kept, &vocabulary),
        Question::Rewind => match judge.verdict(&path[..kept]) {
            Verdict::Lost(reason) => no_tour(&reason, &vocabulary),
            _ => Reply {
                intent: Some(Intent::Keep(kept, Vec::new())),
                ..say(format!("{mistake} Rewound to just before it."))
            },
        },
        _ => Reply { blamed: Some(blamed), cited: reason.squares(), ..say(mistake) },
    }
}

pub(super) fn cause(reason: &Reason, vocabulary: &Vocabulary) -> String {
    match reason {
        Reason::Exhausted => "every way on from there fails".into(),
        _ => reason.words(&|square| vocabulary.square(square)),
    }
}

fn hint(judge: &mut Judge, path: &[Position], vocabulary: &Vocabulary) -> Reply {
    let hinted = match judge.verdict(path) {
        Verdict::Winning(win) if win.len() == path.len() => return say("The tour is complete."),
        Verdict::Winning(win) => win[path.len()],
        Verdict::Lost(reason) if path.is_empty() => return no_tour(&reason, vocabulary),
        Verdict::Lost(_) => return say("No move wins from here. Ask why, or rewind."),
        Verdict::Unknown => return say(UNKNOWN),
    };
    Reply { hinted: Some(hinted), ..say(format!("Hint: {} still wins.", name_move(judge, path, hinted, vocabulary))) }
}

/// A win that begins with the first `kept` steps of `path`.
fn solution(judge: &mut Judge, path: &[Position], kept: usize, vocabulary: &Vocabulary) -> Reply {
    match judge.verdict(&path[..kept]) {
        Verdict::Winning(win) => Reply {
            intent: Some(Intent::Replace(win.to_vec())),
            words: (kept < path.len())
                .then(|| format!("It leaves your path at step {}, where the game was lost.", kept + 1)),
            ..Reply::default()
        },
        Verdict::Lost(reason) => no_tour(&reason, vocabulary),
        Verdict::Unknown => say(UNKNOWN),
    }
}

fn reply_on_length(judge: &mut Judge, question: Question, path: &[Position], vocabulary: &Vocabulary) -> Reply {
    if matches!(question, Question::Hint | Question::Solve) {
        let best = judge.continuation(path, Duration::from_secs(1));
        let Some(&next) = best.path.get(path.len()) else {
            return say("The path goes no further. Ask why, or rewind.");
        };
        if question == Question::Solve {
            return Reply {
                intent: Some(Intent::Replace(best.path.to_vec())),
                ..say(format!("From there: {}.", best.words()))
            };
        }
        let square = name_move(judge, path, next, vocabulary);
        return Reply { hinted: Some(next), ..say(format!("Hint: {square} leads to a path of {}.", best.words())) };
    }
    let Some((step, [before, after])) = judge.first_shortfall(path) else {
        return say("The coach cannot prove that any step has shortened your path.");
    };
    let square = vocabulary.square(path[step - 1]);
    let mistake =
        format!("Before step {step}, {square}, the path could reach {}. After it: {}.", before.words(), after.words());
    match question {
        Question::Rewind => Reply {
            intent: Some(Intent::Keep(step - 1, Vec::new())),
            ..say(format!("{mistake} Rewound to just before it."))
        },
        _ => Reply { blamed: Some(path[step - 1]), ..say(mistake) },
    }
}

/// A legal move's square, with its label if it has one.
fn name_move(judge: &mut Judge, path: &[Position], to: Position, vocabulary: &Vocabulary) -> String {
    match judge.moves(path).iter().position(|&square| square == to) {
        Some(index) if !path.is_empty() => format!("{}, labelled {},", vocabulary.square(to), index + 1),
        _ => vocabulary.square(to),
    }
}

fn no_tour(reason: &Reason, vocabulary: &Vocabulary) -> Reply {
    match reason {
        Reason::Exhausted => say("This game cannot be won at all: it has no tour."),
        _ => Reply {
            cited: reason.squares(),
            ..say(format!("This game cannot be won at all: {}.", reason.words(&|square| vocabulary.square(square))))
        },
    }
}
