//! Which of the walk's paths count for the record.

use crate::{
    engines::{
        Halt,
        longest::{PathRecord, Route},
    },
    rules::Cursor,
};

pub(super) struct PathGoal<'a> {
    pub route: Route<'a>,
    pub record: &'a PathRecord<'a>,
}

impl PathGoal<'_> {
    /// Offers the record the cursor's path if it counts, and halts the search if none can be longer.
    pub fn offer(&self, cursor: &mut Cursor) -> Result<(), Halt> {
        if cursor.path().len() > self.record.steps() && self.is_met(cursor) {
            self.record.offer(cursor.path().positions(), self.route.is_loop || cursor.is_closed());
        }
        self.record.check()
    }

    fn is_met(&self, cursor: &mut Cursor) -> bool {
        let last = cursor.path()[cursor.path().len() - 1];
        self.route.end.is_none_or(|end| self.route.graph.positions[end] == last.position)
            && (!self.route.is_loop || cursor.close().is_ok())
    }

    /// Offers the cursor's path and, for a loop, each way on to two squares, which the engines pass over.
    pub fn offer_shortest(&self, cursor: &mut Cursor) -> Result<(), Halt> {
        self.offer(cursor)?;
        if self.route.is_loop && cursor.path().len() < 2 && self.record.steps() < 2 {
            for square in cursor.moves() {
                cursor.arrive(square);
                let offered = self.offer_shortest(cursor);
                cursor.retreat();
                offered?;
            }
        }
        Ok(())
    }
}
