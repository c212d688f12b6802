//! What a deduction concludes, and why.

use crate::engines::{Vertex, demands::Breach};

/// The kinds of deduction, the simplest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Technique {
    /// Only one square is a move from the step before, or after, or both.
    OnlySquare,
    /// A square has no more ways in and out than it needs.
    TwoWays,
    /// The rules allow only one way to place the last few steps.
    LastFew,
    /// A link would visibly break a rule.
    Rule,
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
    /// The routes that a gap between two numbers can take agree, once some are ruled out. No puzzle
    /// is made with these.
    Routes,
    Bottleneck,
    Pocket,
    Corridor,
    /// A link, or its absence, is supposed. What that forces leaves a square with too few ways,
    /// cuts a region off, or reaches a waypoint too early. No puzzle is made with these either.
    DeadEnd,
    CutOff,
    TooEarly,
    /// No deduction: a step of the one solution.
    Search,
}

/// An entry on the sheet: a square's step, a link that the tour has, or one that it has not.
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
    /// What the rules add to the argument.
    pub citations: Vec<Citation>,
}

/// A part of the rules that a deduction rests on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Citation {
    /// This square would otherwise have been a choice.
    RuledOut(Vertex, Breach),
    Rule(Breach),
    /// The breach is of a door, whose key has no step before this one.
    LateKey(Breach, Numbered),
    /// The door has no step after this one.
    EarlyDoor(Breach, u32),
}

/// A gap between numbers, and what rules out some of its routes.
#[derive(Clone, Debug)]
pub(crate) struct GapArgument {
    pub between: Vec<Numbered>,
    pub obstacles: Vec<Obstacle>,
}

/// Why some routes of a gap are ruled out. A gap is told by the numbers at its ends.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// These squares are on every route of another gap.
    Bottleneck(Vec<Vertex>, Vec<Numbered>),
    /// No other gap reaches these squares.
    Pocket(Vec<Vertex>),
    /// They would leave another gap no route.
    Corridor(Vec<Numbered>),
    /// They would leave this square out, and shut every other gap off from it.
    Stranding(Vertex),
}

/// A square with its step.
pub(crate) type Numbered = (Vertex, u32);

/// Why a conclusion holds.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    OnlySquare {
        beside: Vec<Numbered>,
    },
    /// Every other way from the end of the line fails.
    OnlyWayOn {
        head: Vertex,
    },
    /// The ways of the link's first square.
    TwoWays {
        ways: Vec<Vertex>,
    },
    /// The link's first square has just one way in that the rules allow, or just one out.
    OneWay {
        is_way_in: bool,
    },
    /// For each direction in which the link could be taken.
    Forbidden(Vec<Breach>),
    LastFew {
        ways: usize,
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
        /// The numbers from which those were counted.
        numbers: Vec<Numbered>,
    },
    Trial {
        then: Vec<Conclusion>,
        but: Contradiction,
    },
    /// What the opposite of the conclusion would force.
    Ahead {
        forced: Vec<Conclusion>,
        but: Contradiction,
    },
    /// A step or a link is argued from one gap, and a ban from each that could use the link.
    Routes(Vec<GapArgument>),
    Search,
}

/// Why no tour fits a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    TooFewWays(Vertex),
    NoSquare(u32),
    NoStep(Vertex),
    Loop(Vertex),
    /// The chain through this square cannot be numbered.
    Misfit(Vertex),
    Breach(Breach),
    /// No way leads to this square from the rest.
    CutOff(Vertex),
    /// Every way from the key to its door passes a square that must come before or after both.
    NoWay {
        key: Vertex,
        door: Vertex,
    },
}

impl Deduction {
    pub fn new(conclusion: Conclusion, argument: Argument) -> Self {
        Self { conclusion, argument, citations: Vec::new() }
    }

    pub fn technique(&self) -> Technique {
        match self.argument {
            Argument::OnlySquare { .. } | Argument::OnlyWayOn { .. } => Technique::OnlySquare,
            Argument::TwoWays { .. } | Argument::OneWay { .. } => Technique::TwoWays,
            Argument::LastFew { .. } => Technique::LastFew,
            Argument::Forbidden(_) => Technique::Rule,
            Argument::Loop => Technique::Loop,
            Argument::OnlyInReach { .. } => Technique::OnlyInReach,
            Argument::OnlyStep { .. } => Technique::OnlyStep,
            Argument::NoFit { .. } => Technique::NoFit,
            Argument::Trial { .. } => Technique::Trial,
            Argument::Routes(ref gaps) => match gaps.iter().flat_map(|gap| &gap.obstacles).last() {
                None => Technique::Routes,
                Some(Obstacle::Bottleneck(..)) => Technique::Bottleneck,
                Some(Obstacle::Pocket(_) | Obstacle::Stranding(_)) => Technique::Pocket,
                Some(Obstacle::Corridor(_)) => Technique::Corridor,
            },
            Argument::Ahead { ref but, .. } => match but {
                Contradiction::Breach(_) | Contradiction::NoWay { .. } => Technique::TooEarly,
                Contradiction::CutOff(_) | Contradiction::Loop(_) | Contradiction::Misfit(_) => {
                    Technique::CutOff
                }
                _ => Technique::DeadEnd,
            },
            Argument::Search => Technique::Search,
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
