//! What a deduction concludes, and why.

use crate::board::Vertex;

/// The kinds of deduction, the simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    /// Only one square is a move from the step before, or after, or both.
    OnlySquare,
    /// A square has no more ways in and out than it needs.
    TwoWays,
    /// A link would close a loop.
    Loop,
    /// Counting moves from the numbers on either side, a step has only one square in reach.
    OnlyInReach,
    /// Counting likewise, a square can have only one step.
    OnlyStep,
    /// Counting likewise, two squares can have no steps in succession.
    NoFit,
    /// A link is tried, and the first two techniques soon run into a contradiction.
    Trial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Step(Vertex, u32),
    Link([Vertex; 2]),
    Ban([Vertex; 2]),
}

#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub conclusion: Conclusion,
    pub argument: Argument,
}

/// A square with its step.
pub(crate) type Numbered = (Vertex, u32);

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    OnlySquare {
        beside: Vec<Numbered>,
    },
    /// The ways of the link's first square.
    TwoWays {
        ways: Vec<Vertex>,
    },
    Loop,
    OnlyInReach {
        between: Vec<Numbered>,
    },
    OnlyStep {
        between: Vec<Numbered>,
    },
    /// The steps that each of the two squares could have.
    NoFit {
        steps: [Vec<u32>; 2],
    },
    Trial {
        then: Vec<Conclusion>,
        but: Contradiction,
    },
}

/// Why no tour fits a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    TooFewWays(Vertex),
    NoSquare(u32),
    NoStep(Vertex),
    Loop(Vertex),
    /// The chain through this square cannot be numbered.
    Misfit(Vertex),
}

impl Deduction {
    pub fn technique(&self) -> Technique {
        match self.argument {
            Argument::OnlySquare { .. } => Technique::OnlySquare,
            Argument::TwoWays { .. } => Technique::TwoWays,
            Argument::Loop => Technique::Loop,
            Argument::OnlyInReach { .. } => Technique::OnlyInReach,
            Argument::OnlyStep { .. } => Technique::OnlyStep,
            Argument::NoFit { .. } => Technique::NoFit,
            Argument::Trial { .. } => Technique::Trial,
        }
    }
}

impl Conclusion {
    pub fn squares(self) -> Vec<Vertex> {
        match self {
            Self::Step(square, _) => vec![square],
            Self::Link(pair) | Self::Ban(pair) => pair.into(),
        }
    }
}
