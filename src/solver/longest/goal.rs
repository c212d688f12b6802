//! Which of the walk's paths count for the record.

use crate::{
    board::leaps_cross,
    engines::{
        Halt,
        longest::{PathRecord, Route},
    },
    solver::cursor::Cursor,
};

pub(super) struct PathGoal<'a> {
    pub route: Route<'a>,
    pub record: &'a PathRecord<'a>,
    /// No veto is asked about a loop's closing leap, so crossing is checked here.
    pub may_cross: bool,
}

impl PathGoal<'_> {
    /// Offers the record the cursor's path if it counts, and halts the search if none can be longer.
    pub fn offer(&self, cursor: &Cursor) -> Result<(), Halt> {
        if cursor.path().len() > self.record.steps() && self.is_met(cursor) {
            self.record.offer(cursor.path().positions(), self.route.is_loop || cursor.is_closed());
        }
        self.record.check()
    }

    fn is_met(&self, cursor: &Cursor) -> bool {
        let path = cursor.path();
        let (first, last) = (path[0], path[path.len() - 1]);
        let is_crossed = || {
            path.windows(2)
                .any(|leap| leaps_cross([leap[0].position, leap[1].position], [last.position, first.position]))
        };
        let closes = || path.len() > 2 && cursor.leaps_to(last, first) && (self.may_cross || !is_crossed());
        self.route.end.is_none_or(|end| self.route.graph.positions[end] == last.position)
            && (!self.route.is_loop || closes())
    }
}
