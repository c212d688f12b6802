//! Simple reasons why no tour exists, or why a path cannot be finished, each as a sentence.

use super::{problem::Problem, rectangle::theorem_against};
use crate::board::{Closure, Vertex};

/// A reason that a person can verify on the board, if there is one. It takes linear time.
pub(crate) fn obstruction(problem: &Problem) -> Option<String> {
    let ends = [problem.start(), problem.end()].map(|vertex| vertex.map(|vertex| problem.graph.positions[vertex]));
    if problem.is_plain
        && let Some(theorem) = theorem_against(problem.graph.size, ends, problem.closure)
    {
        return Some(theorem);
    }
    let mut free = vec![true; problem.len()];
    problem.pins().take(problem.played).for_each(|(_, vertex)| free[vertex] = false);
    let here = problem.due[problem.played.saturating_sub(1)];
    // A fixed start is as good as played.
    if let Some(here) = here {
        free[here] = false;
    }
    let rest = Rest { problem, free, here };
    rest.ends()
        .or_else(|| rest.cut_off())
        .or_else(|| rest.colours())
        .or_else(|| rest.dead_ends())
        .or_else(|| rest.late_clue())
}

/// The part of the board that is still to be toured, from `here` if the start is known.
struct Rest<'a> {
    problem: &'a Problem,
    free: Vec<bool>,
    here: Option<Vertex>,
}

impl Rest<'_> {
    fn spell(&self, vertex: Vertex) -> String {
        self.problem.graph.spell(vertex)
    }

    fn free_squares(&self) -> impl Iterator<Item = Vertex> {
        (0..self.free.len()).filter(|&vertex| self.free[vertex])
    }

    fn ways(&self, vertex: Vertex) -> usize {
        self.problem.graph.neighbours[vertex].iter().filter(|&&next| self.free[next]).count()
    }

    fn touches(&self, one: Option<Vertex>, other: Vertex) -> bool {
        one.is_some_and(|one| self.problem.graph.adjacent(one, other))
    }

    fn ends(&self) -> Option<String> {
        let (problem, start) = (self.problem, self.problem.start()?);
        let name = self.spell(start);
        let Some(end) = problem.end() else {
            let is_shut_out = problem.must_close() && self.ways(start) == 0;
            return is_shut_out
                .then(|| format!("no free square is one move from the start, {name}, so the tour cannot close"));
        };
        let pair = format!(
            "{} is {}one move from {name}",
            self.spell(end),
            if self.touches(Some(start), end) { "" } else { "not " }
        );
        match (problem.closure?, self.touches(Some(start), end)) {
            (Closure::Closed, false) => Some(format!("{pair}, so the tour cannot be closed")),
            (Closure::Open, true) if problem.graph.mutual => Some(format!("{pair}, so the tour cannot be open")),
            _ => None,
        }
    }

    fn cut_off(&self) -> Option<String> {
        let from = self.here.unwrap_or(0);
        let mut unreached = self.free.clone();
        self.problem.graph.spread(from, |vertex| self.free[vertex]).for_each(|(vertex, _)| unreached[vertex] = false);
        let lost = self.spell(unreached.iter().position(|&unreached| unreached)?);
        Some(match self.problem.played {
            0 | 1 => format!("no series of moves leads from {} to {lost}", self.spell(from)),
            _ => format!("{lost} can no longer be reached"),
        })
    }

    fn colours(&self) -> Option<String> {
        let problem = self.problem;
        let of_one = problem.graph.colours.as_ref()?.iter().filter(|&&colour| colour).count();
        let (more, fewer) = (of_one.max(problem.len() - of_one), of_one.min(problem.len() - of_one));
        let census = format!(
            "every move changes colour, and the board has {more} squares of one colour and {fewer} of the other"
        );
        if more > fewer + 1 {
            return Some(census);
        }
        if more > fewer && problem.must_close() {
            return Some(format!("{census}, so no tour can be closed"));
        }
        let first_colour = problem.first_colour();
        let (index, vertex) = problem.pins().find(|&(index, vertex)| !problem.suits(first_colour, index, vertex))?;
        let name = self.spell(vertex);
        Some(match index {
            _ if more == fewer => {
                format!("every move changes colour, and {name} has the wrong colour for step {}", index + 1)
            }
            0 => format!("{census}, so a tour must start on one of the {more}, and {name} is not one"),
            _ => format!("{census}, so {name} has the wrong colour for step {}", index + 1),
        })
    }

    /// A square with one free neighbour or none can only come next or last.
    fn dead_ends(&self) -> Option<String> {
        let problem = self.problem;
        if self.free_squares().count() < 2 || problem.len() < 3 {
            return None;
        }
        let scarce: Vec<Vertex> = self.free_squares().filter(|&vertex| self.ways(vertex) <= 1).collect();
        if let Some(&trap) = scarce.iter().find(|&&vertex| self.ways(vertex) == 0) {
            return Some(format!("{} can now only be the very next square, and it has no way out", self.spell(trap)));
        }
        let can_be_next = |vertex| match self.here {
            None => !problem.must_close() && problem.end() != Some(vertex),
            Some(_) => self.touches(self.here, vertex),
        };
        let can_be_last = |vertex| {
            problem.end().is_none_or(|end| end == vertex)
                && (!problem.must_close() || self.touches(problem.start(), vertex))
        };
        let names =
            |count: usize| scarce[..count].iter().map(|&vertex| self.spell(vertex)).collect::<Vec<_>>().join(" and ");
        let next = if self.here.is_some() { "next" } else { "first" };
        if let Some(&stranded) = scarce.iter().find(|&&vertex| !can_be_next(vertex) && !can_be_last(vertex)) {
            return Some(format!("{} is a dead end, and the tour cannot end there", self.spell(stranded)));
        }
        match scarce[..] {
            [_, _, _, ..] => Some(format!(
                "{} have one free neighbour each, and only two such squares fit: one {next}, one last",
                names(3)
            )),
            [one, other] if !can_be_next(one) && !can_be_next(other) => {
                Some(format!("{} are both dead ends, and only one square can be the last", names(2)))
            }
            [one, other] if !can_be_last(one) && !can_be_last(other) => {
                Some(format!("{} would both have to be the {next} square", names(2)))
            }
            _ => None,
        }
    }

    /// A clue that the one before it, or the piece, cannot reach on time over squares that hold none.
    fn late_clue(&self) -> Option<String> {
        let problem = self.problem;
        let mut is_open = self.free.clone();
        problem.pins().for_each(|(_, vertex)| is_open[vertex] = false);
        let ahead = || problem.pins().skip(problem.played.saturating_sub(1));
        // Each pair takes linear time, so only the nearest are looked at.
        ahead().zip(ahead().skip(1)).take(64).find_map(|((index, from), (later, clue))| {
            let spread = problem.graph.spread(from, |vertex| is_open[vertex] || vertex == clue);
            let mut in_time = spread.take_while(|&(_, distance)| index + distance <= later);
            in_time.all(|(vertex, _)| vertex != clue).then(|| match self.here == Some(from) {
                true => format!("{} is too far away to be reached on step {}", self.spell(clue), later + 1),
                false => format!("no free squares lead from step {} to step {} in time", index + 1, later + 1),
            })
        })
    }
}
