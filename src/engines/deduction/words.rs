//! Deductions in words. `name` spells each square.

use super::findings::{Argument, Conclusion, Contradiction, Deduction, Numbered, Technique};
use crate::board::Vertex;

type Name<'a> = &'a dyn Fn(Vertex) -> String;

impl Technique {
    /// The word that scripts read.
    pub fn word(self) -> &'static str {
        match self {
            Self::OnlySquare => "only-square",
            Self::TwoWays => "two-ways",
            Self::Loop => "loop",
            Self::OnlyInReach => "only-in-reach",
            Self::OnlyStep => "only-step",
            Self::NoFit => "no-fit",
            Self::Trial => "trial",
        }
    }
}

impl Conclusion {
    /// A clause, such as `c3 is step 17`.
    pub fn words(self, name: Name) -> String {
        match self {
            Self::Step(square, step) => format!("{} is step {step}", name(square)),
            Self::Link([one, other]) => format!("{} links to {}", name(one), name(other)),
            Self::Ban([one, other]) => format!("{} cannot link to {}", name(one), name(other)),
        }
    }
}

impl Contradiction {
    pub fn words(self, name: Name) -> String {
        match self {
            Self::TooFewWays(square) => format!("{} has too few ways in and out", name(square)),
            Self::NoSquare(step) => format!("step {step} has no square"),
            Self::NoStep(square) => format!("no step fits {}", name(square)),
            Self::Loop(square) => format!("a loop closes at {}", name(square)),
            Self::Misfit(square) => format!("the chain through {} fits no numbers", name(square)),
        }
    }

    fn square(self) -> Option<Vertex> {
        match self {
            Self::TooFewWays(square) | Self::NoStep(square) | Self::Loop(square) | Self::Misfit(square) => Some(square),
            Self::NoSquare(_) => None,
        }
    }
}

impl Deduction {
    /// A sentence that says where to look, and gives nothing away; and the squares to look at.
    pub fn pointer(&self, name: Name) -> (String, Vec<Vertex>) {
        let square = self.conclusion.squares()[0];
        let words = match (&self.argument, self.conclusion) {
            (Argument::OnlySquare { beside: numbers }, Conclusion::Step(_, step)) => {
                return (format!("Where can step {step} go?"), squares_of(numbers));
            }
            (Argument::OnlyInReach { between }, _) => {
                return (format!("Count the moves {}.", span(between, name)), squares_of(between));
            }
            (Argument::TwoWays { .. }, _) => format!("Count the ways in and out of {}.", name(square)),
            (Argument::OnlyStep { .. }, _) => format!("Which steps could {} have?", name(square)),
            (Argument::Trial { .. }, _) => format!("Try each way out of {}, and follow it a little.", name(square)),
            _ => format!("One of the ways out of {} is impossible.", name(square)),
        };
        (words, vec![square])
    }

    /// The reason, and with it the conclusion.
    pub fn reason(&self, name: Name) -> String {
        let (squares, conclusion) = (self.conclusion.squares(), self.conclusion.words(name));
        let (first, last) = (name(squares[0]), name(squares[squares.len() - 1]));
        let step = if let Conclusion::Step(_, step) = self.conclusion { step } else { 0 };
        let cause = match &self.argument {
            Argument::OnlySquare { beside } => {
                let numbers: Vec<_> =
                    beside.iter().map(|&(square, step)| format!("{step} on {}", name(square))).collect();
                format!("Step {step} must be a move from {}, and only {first} can be that", numbers.join(" and from "))
            }
            Argument::TwoWays { ways } => match ways[..] {
                [one, other] => {
                    format!("{first} needs a way in and a way out, and has only {} and {}", name(one), name(other))
                }
                _ => format!("{first} needs one more link, and has only {last} left"),
            },
            Argument::Loop => {
                format!("{first} and {last} are the ends of one chain, which a link would close into a loop")
            }
            Argument::OnlyInReach { between } => {
                format!("Every route {} over open squares has {first} as step {step}", span(between, name))
            }
            Argument::OnlyStep { between } => {
                format!("Only the route {} can take in {first} on time, and at only one step", span(between, name))
            }
            Argument::NoFit { steps: [one, other] } => {
                format!(
                    "Counting moves, {first} can only be {} and {last} only {}: never one apart",
                    either(one),
                    either(other)
                )
            }
            Argument::Trial { then, but } => {
                let then: Vec<_> = then.iter().map(|conclusion| conclusion.words(name)).collect();
                let then = if then.is_empty() { "Then".into() } else { format!("Then {}. But then", then.join(", ")) };
                format!("Suppose that {first} links to {last}. {then} {}", but.words(name))
            }
        };
        format!("{cause}. So {conclusion}.")
    }

    /// The squares that the reason speaks of.
    pub fn squares(&self) -> Vec<Vertex> {
        let others = match &self.argument {
            Argument::OnlySquare { beside: numbers }
            | Argument::OnlyInReach { between: numbers }
            | Argument::OnlyStep { between: numbers } => squares_of(numbers),
            Argument::TwoWays { ways } => ways.clone(),
            Argument::Loop | Argument::NoFit { .. } => Vec::new(),
            Argument::Trial { then, but } => then.iter().flat_map(|step| step.squares()).chain(but.square()).collect(),
        };
        [self.conclusion.squares(), others].concat()
    }
}

fn squares_of(numbers: &[Numbered]) -> Vec<Vertex> {
    numbers.iter().map(|&(square, _)| square).collect()
}

fn span(between: &[Numbered], name: Name) -> String {
    let ends =
        between.iter().zip(["from", "to"]).map(|(&(square, step), word)| format!("{word} {step} on {}", name(square)));
    ends.reduce(|one, other| format!("{one} {other}")).unwrap_or_else(|| "across the board".into())
}

fn either(steps: &[u32]) -> String {
    let words: Vec<String> = steps.iter().map(u32::to_string).collect();
    match &words[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} or {last}", earlier.join(", ")),
        _ => words.concat(),
    }
}
