//! Which frontier vertices are the two ends of one fragment, packed into a word.
//!
//! Each end has one of sixteen *lanes* of four bits, which holds its mate's lane. An end in one of
//! the first sixteen slots uses the lane of that number, and any others take the lowest free lanes.

use super::plan::{Choice, Degrees, Step, degree};

pub(super) type Pairing = u64;

const LANES: u8 = 16;

/// The slots of degree 1, as the low bit of each.
fn ends(degrees: Degrees) -> u64 {
    degrees & 0x5555_5555_5555_5555
}

pub(super) fn fits(degrees: Degrees) -> bool {
    ends(degrees).count_ones() <= LANES.into()
}

fn slots(mut set: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let slot = (set != 0).then(|| set.trailing_zeros() as u8 / 2);
        set &= set.wrapping_sub(1);
        slot
    })
}

fn lane(degrees: Degrees, slot: u8) -> u8 {
    if slot < LANES {
        return slot;
    }
    let earlier = (ends(degrees) >> (2 * LANES) & ((1 << (2 * (slot - LANES))) - 1)).count_ones();
    slots(ends(!degrees)).nth(earlier as usize).unwrap_or(0)
}

/// What one choice does to every pairing that has the same degrees.
pub(super) struct Rewiring {
    /// Where each lane goes first, and the lanes in use, if any end has to change lanes.
    moves: Option<([u8; 16], u16)>,
    /// The two vertices that the step connects: each one's lane, and whether it was an end before,
    /// so that the new fragment runs on to its mate.
    joined: Option<[(u8, bool); 2]>,
    may_close: bool,
}

impl Rewiring {
    pub fn new(step: &Step, choice: &Choice, before: Degrees, after: Degrees) -> Self {
        let others = before & !step.slot.map_or(0, |slot| 3 << (2 * slot));
        let own = step.slot.filter(|_| choice.slots.len() == 1).map(|slot| (slot, true));
        let mut tips = own.into_iter().chain(choice.slots.iter().map(|&slot| (slot, degree(others, slot) == 1)));
        let joined = tips.next().zip(tips.next()).map(<[_; 2]>::from);

        let staying = ends(others) & ends(after);
        let is_moving =
            slots(staying >> (2 * LANES)).any(|slot| lane(before, slot + LANES) != lane(after, slot + LANES));
        let moves = is_moving.then(|| {
            let taken: u16 = slots(staying).map(|slot| 1 << lane(after, slot)).sum();
            let mut spare = (0..LANES).filter(|lane| taken >> lane & 1 == 0);
            let (mut destinations, mut used) = ([0; 16], 0);
            for slot in slots(ends(before)) {
                let to = if degree(staying, slot) == 1 { Some(lane(after, slot)) } else { spare.next() };
                destinations[usize::from(lane(before, slot))] = to.unwrap_or(0);
                used |= 1 << lane(before, slot);
            }
            (destinations, used)
        });
        let place = |(slot, was_end): (u8, bool)| match (was_end, &moves) {
            (false, _) => (lane(after, slot), false),
            (true, None) => (lane(before, slot), true),
            (true, Some((destinations, _))) => (destinations[usize::from(lane(before, slot))], true),
        };
        Self { joined: joined.map(|tips| tips.map(place)), moves, may_close: step.complete == Some(after) }
    }

    /// Whether different pairings stay different.
    pub fn is_one_to_one(&self) -> bool {
        self.joined.is_none_or(|[one, other]| !(one.1 && other.1))
    }

    /// The new pairing, unless a cycle closes too soon.
    #[inline(always)]
    pub fn apply(&self, mut pairing: Pairing) -> Option<Pairing> {
        let mate = |pairing: Pairing, lane: u8| (pairing >> (4 * lane) & 15) as u8;
        if let Some((destinations, mut used)) = self.moves {
            let old = std::mem::take(&mut pairing);
            while used != 0 {
                let lane = used.trailing_zeros() as u8;
                used &= used - 1;
                pairing |=
                    u64::from(destinations[usize::from(mate(old, lane))]) << (4 * destinations[usize::from(lane % 16)]);
            }
        }
        let Some([one, other]) = self.joined else { return Some(pairing) };
        let [left, right] = [one, other].map(|(lane, was_end)| if was_end { mate(pairing, lane) } else { lane });
        if one.1 && other.1 && left == other.0 {
            return self.may_close.then_some(0);
        }
        let cleared =
            [one.0, other.0, left, right].into_iter().fold(pairing, |pairing, lane| pairing & !(15 << (4 * lane)));
        Some(cleared | u64::from(right) << (4 * left) | u64::from(left) << (4 * right))
    }
}
