//! Reads a cycle off its links, and hands it on once for each image that it stands for.

use super::{
    kernel::{Links, TICK, Visitor},
    symmetry::Group,
};
use crate::{
    board::Closure,
    solver::{
        audience::Sink,
        circuit::Circuit,
        control::{Control, Halt},
    },
};

pub(super) struct Copier<'a> {
    circuit: &'a Circuit,
    group: &'a Group,
    pub sink: Box<dyn Sink + 'a>,
    control: &'a Control,
    /// The members of the group to apply to each cycle.
    pub copies: Vec<usize>,
    /// For each member, the square that it maps to the first, where a loop is written from.
    anchors: Vec<usize>,
    /// The squares in order, twice over so that any rotation is a slice; and the same reversed.
    forward: Vec<u16>,
    backward: Vec<u16>,
    /// Each square's index in `forward`.
    places: Vec<u16>,
}

impl<'a> Copier<'a> {
    pub fn new(circuit: &'a Circuit, group: &'a Group, sink: Box<dyn Sink + 'a>, control: &'a Control) -> Self {
        let anchors = group.members.iter().filter_map(|member| member.map.iter().position(|&to| to == 0)).collect();
        let blank = |length| vec![0; length * circuit.squares];
        Self {
            circuit,
            group,
            sink,
            control,
            copies: Vec::new(),
            anchors,
            forward: blank(2),
            backward: blank(2),
            places: blank(1),
        }
    }

    /// Follows the links inward from both ends, which are each a vertex and the one before it. The
    /// two chains of loads overlap.
    #[inline(always)]
    fn unroll(&mut self, links: &Links, mut ends: [[u32; 2]; 2]) {
        let count = self.circuit.squares;
        let (forward, backward) = (&mut self.forward[..count], &mut self.backward[..count]);
        for near in 0..count.div_ceil(2) {
            let far = count - 1 - near;
            for (end, index, mirrored) in [(0, near, far), (1, far, near)] {
                let [here, before] = ends[end];
                (forward[index], backward[mirrored]) = (here as u16, here as u16);
                self.places[here as usize] = index as u16;
                let [one, other] = links[here as usize];
                ends[end] = [one ^ other ^ before, here];
            }
        }
    }
}

impl Visitor for Copier<'_> {
    fn cycle(&mut self, links: &Links) -> Result<(), Halt> {
        let count = self.circuit.squares;
        if let Some([before, after]) = self.circuit.terminals() {
            let inward = |terminal: usize, opposite: usize| {
                [links[terminal][0] ^ links[terminal][1] ^ opposite as u32, terminal as u32]
            };
            let ends = [inward(before, after), inward(after, before)];
            self.unroll(links, ends);
            let closure = Closure::of(self.circuit.adjacent(ends[0][0] as usize, ends[1][0] as usize));
            return self.copies.iter().map(|&copy| &self.group.members[copy]).try_for_each(|member| {
                self.sink.take(
                    member.image,
                    &if member.reverses { &self.backward } else { &self.forward }[..count],
                    closure,
                )
            });
        }
        self.unroll(links, [[0, links[0][0]], [links[0][0], 0]]);
        self.forward.copy_within(..count, count);
        self.backward.copy_within(..count, count);
        for &copy in &self.copies {
            // As the linked walk writes a loop: the second square reads before the last.
            let (member, place) = (&self.group.members[copy], usize::from(self.places[self.anchors[copy]]));
            let [second, last] =
                [place + 1, place + count - 1].map(|index| member.map[usize::from(self.forward[index])]);
            let (squares, first) = std::hint::select_unpredictable(
                second < last,
                (&self.forward, place),
                (&self.backward, count - 1 - place),
            );
            self.sink.take(member.image, &squares[first..first + count], Closure::Closed)?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<(), Halt> {
        self.control.check(TICK.into()).and_then(|()| self.sink.flush())
    }
}
