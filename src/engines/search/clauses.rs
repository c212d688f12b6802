//! A board with clues as a satisfiability problem: a variable for each step that a square could have.
//!
//! The edge search backs out of a conflict one decision at a time, though on a large board most of
//! those are far away and not to blame. A SAT solver learns the cause of each conflict, and goes
//! straight back to it.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::{
    edges::{Edges, Status},
    timetable::Timetable,
};
use crate::{
    board::Vertex,
    engines::control::{Control, Halt},
};

/// Stops the solver when the search is stopped, or after some conflicts.
struct Limit {
    control: Control,
    conflicts_left: u64,
}

impl Callbacks for Limit {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.control.check().is_err()
    }
}

pub(super) struct Clauses {
    solver: Solver<Limit>,
    /// For each step, its possible squares in ascending order, with their variables.
    steps: Vec<Vec<(Vertex, Lit)>>,
}

impl Clauses {
    /// What the edges and the timetable leave open.
    pub fn new(edges: &Edges, timetable: &dyn Timetable, control: &Control) -> Result<Self, Halt> {
        let squares = edges.circuit.squares;
        let limit = Limit { control: control.clone(), conflicts_left: 0 };
        let mut clauses = Self { solver: Solver::new(SolverOpts::default(), limit), steps: vec![Vec::new(); squares] };
        for square in 0..squares {
            control.check()?;
            let mut own = Vec::new();
            for step in (0..squares).filter(|&step| timetable.allows(step + 1, square)) {
                // Placing a step says far more than ruling one out, so that is tried first.
                own.push(Lit::new(clauses.solver.new_var(lbool::TRUE, true), true));
                clauses.steps[step].push((square, own[own.len() - 1]));
            }
            clauses.exactly_one(&own);
        }
        for step in 0..squares {
            control.check()?;
            let own = clauses.steps[step].clone();
            clauses.exactly_one(&Vec::from_iter(own.iter().map(|&(_, variable)| variable)));
            for (square, variable) in own {
                for other in [step.wrapping_sub(1), step + 1].into_iter().filter(|&other| other < squares) {
                    let usable =
                        edges.incident[square].iter().filter(|&&(_, edge)| edges.status[edge] != Status::Banned);
                    let beside: Vec<Lit> = usable.filter_map(|&(next, _)| clauses.variable(other, next)).collect();
                    clauses.add(beside.into_iter().chain([!variable]));
                }
            }
        }
        Ok(clauses)
    }

    fn variable(&self, step: usize, square: Vertex) -> Option<Lit> {
        let own = self.steps.get(step)?;
        own.binary_search_by_key(&square, |&(square, _)| square).ok().map(|place| own[place].1)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.solver.add_clause_reuse(&mut Vec::from_iter(clause));
    }

    fn exactly_one(&mut self, variables: &[Lit]) {
        self.add(variables.iter().copied());
        self.at_most_one(variables);
    }

    /// Pair by pair in small groups, each of which has a variable that stands for it among the others.
    fn at_most_one(&mut self, variables: &[Lit]) {
        const GROUP: usize = 8;
        if variables.len() <= GROUP {
            for (index, &one) in variables.iter().enumerate() {
                for &other in &variables[..index] {
                    self.add([!one, !other]);
                }
            }
            return;
        }
        let mut leaders = Vec::new();
        for group in variables.chunks(GROUP - 1) {
            let leader = Lit::new(self.solver.new_var_default(), true);
            self.exactly_one(&[group, &[!leader]].concat());
            leaders.push(leader);
        }
        self.at_most_one(&leaders);
    }

    /// The squares of a tour in order, if there is one, within so many more conflicts.
    pub fn solve(&mut self, conflicts: u64, control: &Control) -> Result<Option<Vec<Vertex>>, Halt> {
        self.solver.cb_mut().conflicts_left = conflicts;
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::TRUE {
            let taken =
                self.steps.iter().flatten().filter(|&&(_, variable)| self.solver.value_lit(variable) == lbool::TRUE);
            Ok(Some(taken.map(|&(square, _)| square).collect()))
        } else if answer == lbool::FALSE {
            Ok(None)
        } else {
            control.check().and(Err(Halt::Stalled))
        }
    }
}
