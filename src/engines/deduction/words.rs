//! Deductions in words. `name` spells each square.

use itertools::Itertools;

use super::findings::{
    Argument, Citation, Conclusion, Contradiction, Deduction, GapArgument, Numbered, Obstacle,
    Technique,
};
use crate::engines::reason::{joined, named_in};
use crate::engines::{
    Vertex,
    demands::{Breach, Demands, Fault},
};

/// More would not fit the panel.
const MOST_CITATIONS: usize = 3;

type Name<'a> = &'a dyn Fn(Vertex) -> String;

impl Technique {
    /// The word that scripts read.
    pub fn word(self) -> &'static str {
        self.into()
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
    fn words(&self, name: Name) -> String {
        match *self {
            Self::Breach(ref breach) => consequence(breach, name),
            Self::TooFewWays(square) => format!("{} has too few ways in and out", name(square)),
            Self::NoSquare(step) => format!("step {step} has no square"),
            Self::NoStep(square) => format!("no step fits {}", name(square)),
            Self::CutOff(square) => format!("the region around {} is cut off", name(square)),
            Self::NoWay { key, door } => format!(
                "every way from {} to {} is shut, or passes another waypoint out of turn",
                name(key),
                name(door)
            ),
            Self::Loop(square) => format!("a loop closes at {}", name(square)),
            Self::Misfit(square) => format!("the chain through {} fits no numbers", name(square)),
        }
    }
}

impl Citation {
    fn sentence(&self, name: Name) -> String {
        match self {
            Self::RuledOut(square, breach) if *square == breach.square => {
                format!("{} is ruled out: {}.", name(*square), breach.reason)
            }
            Self::RuledOut(square, breach) => {
                format!("{} is ruled out: {}.", name(*square), about(breach, name))
            }
            Self::Rule(breach) if breach.reason.starts_with("it ") => about(breach, name) + ".",
            Self::Rule(breach) => format!("At {}, {}.", name(breach.square), breach.reason),
            Self::LateKey(door, (key, step)) => {
                format!(
                    "{} cannot come before step {step}, and {} waits for it: {}.",
                    name(*key),
                    name(door.square),
                    about(door, name)
                )
            }
            Self::EarlyDoor(door, step) => {
                format!(
                    "{} cannot come after step {step}, and {}.",
                    name(door.square),
                    about(door, name)
                )
            }
        }
    }

    fn breach(&self) -> &Breach {
        match self {
            Self::RuledOut(_, breach)
            | Self::Rule(breach)
            | Self::LateKey(breach, _)
            | Self::EarlyDoor(breach, _) => breach,
        }
    }
}

/// A rule's reason as a clause. One such as "it is a door" was worded to follow its square's name.
fn about(breach: &Breach, name: Name) -> String {
    match breach.reason.strip_prefix("it ") {
        Some(predicate) => format!("{} {predicate}", name(breach.square)),
        None => breach.reason.to_string(),
    }
}

/// A clause that says what would happen, and which rule forbids that.
fn consequence(breach: &Breach, name: Name) -> String {
    let square = name(breach.square);
    let event = match breach.fault {
        Fault::LeapFrom(from) => format!("the path would go from {} to {square}", name(from)),
        Fault::OnStep(step) => format!("{square} would be step {step}"),
        Fault::Before(key) => format!("{square} would come before {}", name(key)),
        Fault::Skips { earlier, key } => {
            format!(
                "{} and {square} would be joined without {} between them",
                name(earlier),
                name(key)
            )
        }
        Fault::Unknown => return format!("{square} is not allowed: {}", breach.reason),
    };
    format!("{event}, though {}", about(breach, name))
}

impl GapArgument {
    /// What the route must do, as the rest of a sentence that begins "The route".
    fn demand(&self, name: Name) -> String {
        let demands = self.obstacles.iter().map(|obstacle| obstacle.demand(name)).join(", and ");
        format!("{} must {demands}", gap_name(&self.between))
    }

    /// The numbers by which its words tell its own gap and the others.
    fn numbers(&self) -> Vec<Numbered> {
        let mut numbers = self.between.clone();
        for obstacle in &self.obstacles {
            if let Obstacle::Bottleneck(_, between) | Obstacle::Corridor(between) = obstacle {
                numbers.extend(between);
            }
        }
        numbers
    }
}

fn gap_name(between: &[Numbered]) -> String {
    match between {
        [(_, from), (_, to)] => format!("from {from} to {to}"),
        [(_, only)] => format!("between {only} and the tour's end"),
        _ => "across the board".into(),
    }
}

impl Obstacle {
    /// What the route must do, as the rest of a sentence that begins "The route must".
    fn demand(&self, name: Name) -> String {
        let all = |squares: &[Vertex]| joined(squares.iter().copied().map(name), "and");

        match self {
            Self::Bottleneck(squares, between) => {
                format!("keep off {}, which every route {} needs", all(squares), gap_name(between))
            }
            Self::Pocket(squares) => {
                format!("take in {}, which no other gap reaches", all(squares))
            }
            Self::Corridor(between) => format!("leave a way free {}", gap_name(between)),
            Self::Stranding(square) => {
                format!("take in {} or leave it in reach of another gap", name(*square))
            }
        }
    }
}

impl Deduction {
    /// A sentence that says where to look, and gives nothing away; and the squares to look at.
    pub fn pointer(&self, name: Name) -> (String, Vec<Vertex>) {
        let square = self.conclusion.squares()[0];
        let at_square = |words: String| (words, vec![square]);
        let first = name(square);
        match (&self.argument, self.conclusion) {
            (Argument::OnlySquare { beside }, Conclusion::Step(_, step)) => {
                (format!("Where can step {step} go?"), squares_of(beside))
            }
            (&Argument::OnlyWayOn { head }, _) => {
                (format!("Where can the line go from {}?", name(head)), vec![head])
            }
            (Argument::OnlyInReach { between }, _) => {
                (format!("Count the moves {}.", span(between, name)), squares_of(between))
            }
            (Argument::Routes(gaps), Conclusion::Step(..) | Conclusion::Link(_)) => {
                let between = &gaps[0].between;
                (format!("Trace the routes {}.", span(between, name)), squares_of(between))
            }
            (Argument::LastFew { .. }, _) => {
                ("Try each way to place the remaining steps.".into(), Vec::new())
            }
            (Argument::Search, Conclusion::Step(_, step)) => {
                let found = "No short deduction is left, but a search finds that";
                (format!("{found} step {step} is forced."), Vec::new())
            }
            (Argument::TwoWays { .. } | Argument::OneWay { .. }, _) => {
                at_square(format!("Count the ways in and out of {first}."))
            }
            (Argument::OnlyStep { .. }, _) => at_square(format!("Which steps could {first} have?")),
            (Argument::Trial { .. } | Argument::Ahead { .. }, _) => {
                at_square(format!("Try each way out of {first}, and follow it a little."))
            }
            _ => at_square(format!("One of the ways out of {first} is impossible.")),
        }
    }

    /// The reason, and with it the conclusion.
    pub fn reason(&self, name: Name) -> String {
        let squares = self.conclusion.squares();
        let conclusion = self.conclusion.words(name);
        let first = name(squares[0]);
        let last = name(squares[squares.len() - 1]);
        let step = if let Conclusion::Step(_, step) = self.conclusion { step } else { 0 };
        let cause = match &self.argument {
            Argument::OnlySquare { beside } => {
                let numbers = beside
                    .iter()
                    .map(|&(square, step)| format!("{step} on {}", name(square)))
                    .join(" and to ");
                format!("Step {step} must link to {numbers}, and only {first} can")
            }
            Argument::OnlyWayOn { head } => {
                return format!("From {}, the line can only go on to {first}.", name(*head));
            }
            Argument::TwoWays { ways } => match ways[..] {
                [one, other] => {
                    format!(
                        "{first} needs a way in and a way out, and has only {} and {}",
                        name(one),
                        name(other)
                    )
                }
                _ => format!("{first} needs one more link, and has only {last} left"),
            },
            Argument::OneWay { is_way_in } => {
                format!(
                    "{first} needs a way {}, and has only {last}",
                    if *is_way_in { "in" } else { "out" }
                )
            }
            Argument::Forbidden(breaches) => {
                let skipping =
                    breaches.iter().find(|breach| matches!(breach.fault, Fault::Skips { .. }));
                let then = match (skipping, &breaches[..]) {
                    (None, [one, other]) => format!(
                        "One way round, {}. The other way, {}",
                        consequence(one, name),
                        consequence(other, name)
                    ),
                    _ => format!("Then {}", consequence(skipping.unwrap_or(&breaches[0]), name)),
                };
                format!("Suppose that {first} links to {last}. {then}")
            }
            Argument::LastFew { ways } => {
                format!("Of the {ways} ways to place the remaining steps, that leaves one")
            }
            Argument::Search => format!(
                "This took a search: with step {step} anywhere but on {first}, no tour fits"
            ),
            Argument::Routes(gaps) => {
                let passes = if step > 0 {
                    format!("has {first} as step {step}")
                } else {
                    format!("goes between {first} and {last}")
                };
                let demands = gaps.iter().map(|gap| gap.demand(name)).join("; the route ");
                match (self.conclusion, &gaps[..]) {
                    (_, []) => format!("No route that uses each square once {passes}"),
                    (Conclusion::Ban(_), _) => {
                        format!("The route {demands}. Then no route {passes}")
                    }
                    (_, [gap]) if gap.obstacles.is_empty() => {
                        format!(
                            "Every route {} that uses each square once {passes}",
                            span(&gap.between, name)
                        )
                    }
                    _ => format!("The route {demands}. Every such route {passes}"),
                }
            }
            Argument::Loop => {
                format!(
                    "{first} and {last} are the ends of one chain, which a link would close \
                     into a loop"
                )
            }
            Argument::OnlyInReach { between } => {
                format!(
                    "Every route {} over open squares has {first} as step {step}",
                    span(between, name)
                )
            }
            Argument::OnlyStep { between } => {
                format!(
                    "Only the route {} can take in {first} on time, and at only one step",
                    span(between, name)
                )
            }
            Argument::NoFit { steps, .. } if steps.iter().any(|steps| steps.len() > 3) => {
                format!(
                    "Counting moves from the numbers around them, the steps that {first} and \
                     {last} could have are never one apart"
                )
            }
            Argument::NoFit { steps: [one, other], .. } => {
                format!(
                    "Counting moves, {first} can only be {} and {last} only {}: never one apart",
                    either(one),
                    either(other)
                )
            }
            Argument::Ahead { forced, but } => {
                let is_link = matches!(self.conclusion, Conclusion::Link(_));
                let verb = if is_link { "does not link" } else { "links" };
                let drawn = |entry: &Conclusion| match *entry {
                    Conclusion::Step(square, _) => format!("the line on to {}", name(square)),
                    _ => entry.squares().into_iter().map(name).join("-"),
                };
                let story = match &forced[..] {
                    [] => "Then".into(),
                    // A longer list would not fit the panel, and the screen draws them.
                    _ if forced.len() > 6 => {
                        let [first, last] = [&forced[0], &forced[forced.len() - 1]].map(drawn);
                        format!(
                            "That forces {} links, from {first} to {last}. But then",
                            forced.len()
                        )
                    }
                    _ => format!("That forces {}. But then", forced.iter().map(drawn).join(", ")),
                };
                let ending = match *but {
                    Contradiction::TooFewWays(square) => format!("{} is a dead end", name(square)),
                    Contradiction::NoSquare(_) => "the line has nowhere to go".into(),
                    Contradiction::Misfit(square) => {
                        format!("the line through {} ends with squares left over", name(square))
                    }
                    _ => but.words(name),
                };
                format!("Suppose that {first} {verb} to {last}. {story} {ending}")
            }
            Argument::Trial { then, but } => {
                let mut story = then.iter().map(|conclusion| conclusion.words(name)).join(", ");
                if !story.is_empty() {
                    story += ". But then ";
                }
                format!("Suppose that {first} links to {last}. Then {story}{}", but.words(name))
            }
        };
        let mut sentences: Vec<String> = self
            .citations
            .iter()
            .filter(|citation| *citation.breach().reason != *Demands::NO_LEAP)
            .map(|citation| citation.sentence(name))
            .unique()
            .collect();
        if sentences.len() > MOST_CITATIONS {
            sentences.truncate(MOST_CITATIONS - 1);
            sentences.push("The rule holds other squares back likewise.".into());
        }
        sentences.push(format!("{cause}. So {conclusion}."));
        sentences.join(" ")
    }

    /// The squares that the reason speaks of.
    pub fn squares(&self) -> Vec<Vertex> {
        let mut squares = named_in(|name| self.reason(name));
        let breaches = self.citations.iter().map(Citation::breach);
        squares.extend(
            breaches
                .filter(|breach| *breach.reason != *Demands::NO_LEAP)
                .map(|breach| breach.square),
        );
        match &self.argument {
            Argument::NoFit { numbers, .. } => squares.extend(squares_of(numbers)),
            Argument::Routes(gaps) => {
                squares.extend(gaps.iter().flat_map(|gap| squares_of(&gap.numbers())))
            }
            _ => {}
        }
        squares
    }
}

fn squares_of(numbers: &[Numbered]) -> Vec<Vertex> {
    numbers.iter().map(|&(square, _)| square).collect()
}

fn span(between: &[Numbered], name: Name) -> String {
    let ends = between
        .iter()
        .zip(["from", "to"])
        .map(|(&(square, step), word)| format!("{word} {step} on {}", name(square)));
    ends.reduce(|one, other| format!("{one} {other}")).unwrap_or_else(|| "across the board".into())
}

fn either(steps: &[u32]) -> String {
    joined(steps.iter().map(u32::to_string), "or")
}
