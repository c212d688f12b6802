//! The rules' data as the engines see it: by vertex, each demand with its reason.

use std::{collections::BTreeMap, sync::Arc};

use super::{Problem, Reason, Vertex};

/// What a rule holds against a square, in its own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    pub square: Vertex,
    pub reason: Arc<str>,
    pub fault: Fault,
}

/// How the square of a breach would break the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    LeapFrom(Vertex),
    OnStep(u32),
    /// It would come before this key.
    Before(Vertex),
    /// It would be joined to `earlier`, with no room between them for `key`.
    Skips {
        earlier: Vertex,
        key: Vertex,
    },
    /// Only the rule's reason tells.
    Unknown,
}

/// The door must come after the key. A door that can never open is its own key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Order {
    pub key: Vertex,
    pub door: Vertex,
    /// The squares that the key itself waits for, directly or by way of other doors.
    pub before_key: Vec<Vertex>,
    pub reason: Arc<str>,
}

/// The square is open on these steps only.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Window {
    pub square: Vertex,
    /// Ascending.
    pub steps: Vec<u32>,
    pub reason: Arc<str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Demands {
    pub orders: Vec<Order>,
    pub windows: Vec<Window>,
    /// The leaps, from and to, that were taken away.
    pub blocked: BTreeMap<[Vertex; 2], Arc<str>>,
    /// The squares that win at once. A board that has any is no tour's, and goes to the walk.
    pub exits: Vec<Vertex>,
}

impl Demands {
    /// The reason against a leap that exists only the other way. It goes without saying.
    pub const NO_LEAP: &str = "no move leads that way";

    pub fn is_empty(&self) -> bool {
        !self.has_locks() && self.blocked.is_empty()
    }

    /// Whether any square is ever shut. An engine that cannot honour that declines the problem.
    pub fn has_locks(&self) -> bool {
        // Every field is named, so that a new kind of data does not compile until it is placed
        // here. Blocked leaps are no locks: the graph lacks them already.
        let Self { orders, windows, blocked: _, exits: _ } = self;
        !orders.is_empty() || !windows.is_empty()
    }

    /// What stands against the squares of `run` following each other, from step `first` if that is
    /// known. `steps` holds each square's step, or 0.
    pub fn breach(&self, run: &[Vertex], first: Option<u32>, steps: &[u32]) -> Option<Breach> {
        let breach = |square, reason: &Arc<str>, fault| {
            Some(Breach { square, reason: reason.clone(), fault })
        };
        for leap in run.windows(2) {
            if let Some(reason) = self.blocked.get(leap) {
                return breach(leap[1], reason, Fault::LeapFrom(leap[0]));
            }
        }
        let mut places = vec![None; steps.len()];
        for (place, &square) in (0u32..).zip(run) {
            places[square] = Some(place);
        }
        for Window { square, steps, reason } in &self.windows {
            if let Some((first, place)) = first.zip(places[*square])
                && steps.binary_search(&(first + place)).is_err()
            {
                return breach(*square, reason, Fault::OnStep(first + place));
            }
        }
        // Whether a square outside the run could be on that side of it.
        let fits = |square: Vertex, side: std::ops::Range<u32>| match steps[square] {
            0 => steps.iter().filter(|step| side.contains(step)).count() < side.len(),
            step => side.contains(&step),
        };
        for &Order { key, door, ref before_key, ref reason } in &self.orders {
            if places[door].is_some()
                && places[key].is_none()
                && let Some(&earlier) = before_key
                    .iter()
                    .filter(|&&earlier| places[earlier].is_some())
                    .max_by_key(|&&earlier| places[earlier])
            {
                return breach(door, reason, Fault::Skips { earlier, key });
            }
            let is_kept = match (places[key], places[door]) {
                (Some(key), Some(door)) => key < door,
                (None, Some(_)) => first.is_none_or(|first| fits(key, 1..first)),
                (Some(_), None) => first.is_none_or(|first| {
                    fits(door, first + run.len() as u32..steps.len() as u32 + 1)
                }),
                (None, None) => true,
            };
            if !is_kept {
                return breach(door, reason, Fault::Before(key));
            }
        }
        None
    }

    /// Sorts the demands, so that the order of the rules never shows, and fills in each
    /// `before_key`.
    pub fn finish(&mut self, squares: usize) {
        /// Only the deductions read `before_key`, and they take no larger board.
        const MOST_TRACED: usize = 1024;
        self.orders.sort_by_key(|order| (order.door, order.reason.clone(), order.key));
        self.orders.dedup_by_key(|order| (order.door, order.key));
        self.windows.sort_by_key(|window| (window.square, window.reason.clone()));
        if squares > MOST_TRACED {
            return;
        }
        let mut keys_of = vec![Vec::new(); squares];
        for order in &self.orders {
            keys_of[order.door].push(order.key);
        }
        for order in &mut self.orders {
            let mut is_found = vec![false; squares];
            let mut unsearched = vec![order.key];
            while let Some(door) = unsearched.pop() {
                unsearched.extend(
                    keys_of[door]
                        .iter()
                        .filter(|&&key| !std::mem::replace(&mut is_found[key], true)),
                );
            }
            order.before_key = (0..squares).filter(|&square| is_found[square]).collect();
        }
    }

    /// Doors of which each is a key to the one before, and the first to the last.
    fn circle(&self, squares: usize) -> Option<Vec<Vertex>> {
        let mut keys_of = vec![Vec::new(); squares];
        let mut doors_of = vec![Vec::new(); squares];
        for &Order { key, door, .. } in &self.orders {
            keys_of[door].push(key);
            doors_of[key].push(door);
        }
        let mut lacking: Vec<usize> = keys_of.iter().map(Vec::len).collect();
        let mut open: Vec<Vertex> = (0..squares).filter(|&square| lacking[square] == 0).collect();
        while let Some(key) = open.pop() {
            for &door in &doors_of[key] {
                lacking[door] -= 1;
                open.extend((lacking[door] == 0).then_some(door));
            }
        }
        // Each door that is still shut has a key that is, so following those comes round.
        let mut trail = vec![lacking.iter().position(|&keys| keys > 0)?];
        loop {
            let key = *keys_of[trail[trail.len() - 1]].iter().find(|&&key| lacking[key] > 0)?;
            match trail.iter().position(|&door| door == key) {
                Some(first) => return Some(trail.split_off(first)),
                None => trail.push(key),
            }
        }
    }
}

/// A reason that a person can verify, if the locks give one.
pub(super) fn obstruction(problem: &Problem) -> Option<Reason> {
    let demands = Some(&problem.demands).filter(|demands| demands.has_locks())?;
    let at = |square: Vertex| problem.graph.positions[square];
    if let Some(circle) = demands.circle(problem.len()) {
        return Some(Reason::OwnKey(circle.into_iter().map(at).collect()));
    }
    // The first and the last step that each square could have, by the pins and by its distance from
    // the piece.
    let known = problem.played.max(usize::from(problem.start().is_some()));
    let mut spans = vec![[known + 1, problem.len()]; problem.len()];
    if let Some(here) = known.checked_sub(1).and_then(|last| problem.due[last]) {
        let mut is_free = vec![true; problem.len()];
        for &square in problem.due[..known].iter().flatten() {
            is_free[square] = false;
        }
        for (square, distance) in problem.graph.spread(here, |square| is_free[square]) {
            spans[square][0] = known + distance;
        }
    }
    for (index, square) in problem.pins() {
        spans[square] = [index + 1; 2];
    }
    for Window { square, steps, .. } in &demands.windows {
        let [first, last] = spans[*square];
        let mut fitting =
            steps.iter().map(|&step| step as usize).filter(|step| (first..=last).contains(step));
        let Some(soonest) = fitting.next() else { return Some(Reason::NeverOpen(at(*square))) };
        spans[*square] = [soonest, fitting.next_back().unwrap_or(soonest)];
    }
    let is_too_late = |order: &&Order| spans[order.key][0] >= spans[order.door][1];
    let &Order { key, door, .. } = demands.orders.iter().find(is_too_late)?;
    Some(Reason::KeyTooLate { key: at(key), door: at(door) })
}
