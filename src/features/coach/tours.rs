//! The coach's answers where the goal is a tour.

use crate::rules::Question;
use std::time::Duration;

use itertools::Itertools;

use super::{
    marks::Outlook,
    reply::{Reply, Survey},
    verdicts::{CANNOT_JUDGE, can_judge, stands},
};
use crate::{
    engines::Reason,
    game::Position,
    rules::{BoardGraph, Rule, Variant, Vocabulary, has_early_wins, has_own_verdict},
    solver::{Analyst, Diagnosis, Winnability},
};

const UNKNOWN: &str = "The coach ran out of time, and does not know whether a win remains.";

pub(super) fn advise(analyst: &mut Analyst, question: Question, path: &[Position]) -> Reply {
    if !can_judge(analyst, path) {
        return Reply::saying(CANNOT_JUDGE);
    }
    if question == Question::Hint {
        return hint(analyst, path);
    }
    let (step, reason) = match analyst.diagnose(path) {
        Diagnosis::Winnable if question == Question::Solve => {
            return solution(analyst, path, path.len());
        }
        Diagnosis::Winnable => {
            return Reply::saying("Nothing has gone wrong: this game can still be won.");
        }
        Diagnosis::Unknown => return Reply::saying(UNKNOWN),
        Diagnosis::LostSomewhere => {
            return Reply::saying(
                "No win remains, but the coach ran out of time, and does not know since when.",
            );
        }
        Diagnosis::LostAt { step: 0, reason } => return no_tour(&reason, analyst.vocabulary()),
        Diagnosis::LostAt { step, reason } => (step, reason),
    };
    let kept = step - 1;
    let blamed = path[kept];
    let cause = cause(&reason, analyst.vocabulary());
    let mistake = format!(
        "The game was lost at step {step}, {}: {cause}.",
        analyst.vocabulary().square(blamed)
    );
    match question {
        Question::Solve => solution(analyst, path, kept),
        Question::Rewind => match analyst.winnability(&path[..kept]) {
            Winnability::Lost(reason) => no_tour(&reason, analyst.vocabulary()),
            _ => Reply::rewinding(step, &mistake),
        },
        _ if reason == Reason::Exhausted => hidden_loss(analyst, path, step),
        _ => Reply { blamed: Some(blamed), cited: reason.squares(), ..Reply::saying(mistake) },
    }
}

/// Explains a losing `step` that has no short reason: by the move that would have won, and by the
/// first position in which the loss can be seen.
fn hidden_loss(analyst: &mut Analyst, path: &[Position], step: usize) -> Reply {
    let vocabulary = analyst.vocabulary().clone();
    let name = |square| vocabulary.square(square);
    let before = &path[..step - 1];
    let mut words = vec![format!("The game was lost at step {step}, {}.", name(path[step - 1]))];
    let better = match analyst.advice(before) {
        Some(advice) => Some((advice.to, advice.words)),
        None if let Winnability::Winning(win) = analyst.winnability(before) => {
            Some((win[step - 1], String::new()))
        }
        None => None,
    };
    words.extend(
        better.as_ref().map(|(to, reason)| {
            format!("{} would have won. {reason}", name(*to)).trim_end().into()
        }),
    );
    words.extend(
        rule_in_the_way(analyst, &path[..step])
            .map(|rule| format!("One rule is in the way. {rule}")),
    );
    if has_early_wins(analyst.app.world()) {
        let cited = better.into_iter().map(|(to, _)| to).collect();
        return Reply { blamed: Some(path[step - 1]), cited, ..Reply::saying(words.join(" ")) };
    }

    let loss = analyst.visible_loss(path, step);
    let made = loss.path.len().min(path.len());
    let onward = &loss.path[made - 1..];
    let cause = loss.reason.in_a_clause(&name);
    words.push(match onward {
        [last] => format!("It shows after step {made}, {}: {cause}.", name(*last)),
        _ if onward.len() <= 7 => format!(
            "Going on by {} shows it: {cause}.",
            onward[1..].iter().copied().map(name).join(", ")
        ),
        _ => format!("Going on by the method shows it at step {}: {cause}.", loss.path.len()),
    });
    let mut cited = loss.reason.squares();
    if cited.is_empty() {
        let squares = analyst.app.world().resource::<BoardGraph>().0.positions.iter();
        cited = squares.filter(|square| !loss.path.contains(square)).copied().collect();
    }
    let leaps = onward.array_windows().copied().collect();
    Reply { blamed: Some(path[made - 1]), cited, leaps, ..Reply::saying(words.join(" ")) }
}

/// The summary of a rule without which `path` could still win.
fn rule_in_the_way(analyst: &Analyst, path: &[Position]) -> Option<String> {
    const TIME: Duration = Duration::from_millis(300);
    let variant = analyst.app.world().resource::<Variant>();
    let is_in_the_way = |rule: &&Rule| {
        let other = Analyst::new(&variant.without(rule), analyst.monitor.clone());
        other.is_ok_and(|mut other| {
            matches!(other.winnability_within(path, TIME), Winnability::Winning(_))
        })
    };
    variant.rules.iter().find(is_in_the_way).map(Rule::summary)
}

fn cause(reason: &Reason, vocabulary: &Vocabulary) -> String {
    match reason {
        Reason::Exhausted => "every way on from there fails".into(),
        _ => reason.words(&|square| vocabulary.square(square)),
    }
}

fn hint(analyst: &mut Analyst, path: &[Position]) -> Reply {
    let hinted = match analyst.winnability(path) {
        Winnability::Winning(win) if win.len() == path.len() => {
            return Reply::saying("The game is won.");
        }
        Winnability::Winning(win) => win[path.len()],
        Winnability::Lost(reason) if path.is_empty() => {
            return no_tour(&reason, analyst.vocabulary());
        }
        Winnability::Lost(reason) => {
            let miss = if let Reason::MissedGoal(miss) = reason {
                format!(": {miss}")
            } else {
                String::new()
            };
            return Reply {
                is_lost: true,
                ..Reply::saying(format!("No move wins from here{miss}. Ask why, or rewind."))
            };
        }
        Winnability::Unknown => return Reply::saying(UNKNOWN),
    };
    // Keeps to the known win if a rule gives its own verdict, because only that win has been
    // checked against the verdict.
    let advice = (!has_own_verdict(analyst.app.world())).then(|| analyst.advice(path)).flatten();
    let (to, reason, exits) = advice.map_or((hinted, String::new(), Vec::new()), |advice| {
        (advice.to, advice.words, advice.exits)
    });
    let words = format!("Hint: {} still wins. {reason}", name_move(analyst, path, to));
    let leaps = exits.iter().map(|&exit| [to, exit]).collect();
    Reply { hinted: Some(to), cited: exits, leaps, ..Reply::saying(words.trim_end()) }
}

/// A win that begins with the first `kept` steps of `path`.
fn solution(analyst: &mut Analyst, path: &[Position], kept: usize) -> Reply {
    match analyst.winnability(&path[..kept]) {
        Winnability::Winning(win) => {
            let words =
                format!("It leaves your path at step {}, where the game was lost.", kept + 1);
            Reply::solution(&win, (kept < path.len()).then_some(words))
        }
        Winnability::Lost(reason) => no_tour(&reason, analyst.vocabulary()),
        Winnability::Unknown => Reply::saying(UNKNOWN),
    }
}

/// A legal move's square, with its label if that is shown.
pub(crate) fn name_move(analyst: &mut Analyst, path: &[Position], to: Position) -> String {
    let square = analyst.vocabulary().square(to);
    match analyst.moves(path).iter().position(|&legal| legal == to) {
        Some(index) if !path.is_empty() && analyst.vocabulary().has_labels => {
            format!("{square}, labelled {},", index + 1)
        }
        _ => square,
    }
}

fn no_tour(reason: &Reason, vocabulary: &Vocabulary) -> Reply {
    match reason {
        Reason::Exhausted => Reply::saying("This game cannot be won at all: every path fails."),
        _ => Reply {
            cited: reason.squares(),
            ..Reply::saying(format!(
                "This game cannot be won at all: {}.",
                reason.words(&|square| vocabulary.square(square))
            ))
        },
    }
}

pub(super) fn survey(analyst: &mut Analyst, path: &[Position]) -> Survey {
    let survey = analyst.survey(path);
    let is_unsure = has_own_verdict(analyst.app.world());
    let outlook = |winnability| match winnability {
        Winnability::Winning(win) if !is_unsure || stands(analyst, &win) => Outlook::Wins,
        Winnability::Lost(_) if !is_unsure => Outlook::Loses,
        _ => Outlook::Unknown,
    };
    survey.into_iter().map(|(to, winnability)| (to, outlook(winnability))).collect()
}
