//! The leaper that tours the board.

use std::fmt;

use bevy_ecs::prelude::*;

use super::SetupError;

/// A leaper: it goes one leg's length along a row or column, then the other's at a right angle.
///
/// It parses from a name (`"camel"`) or from its legs (`"1,3"`).
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    short: u16,
    long: u16,
}

impl Piece {
    /// The (1,2) leaper of chess, and the default.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    pub(crate) const NAMED: [(&str, Self); 5] = [
        ("knight", Self::KNIGHT),
        ("wazir", Self { short: 0, long: 1 }),
        ("camel", Self { short: 1, long: 3 }),
        ("zebra", Self { short: 2, long: 3 }),
        ("giraffe", Self { short: 1, long: 4 }),
    ];

    /// The leaper with these legs, in either order. Each is at most 256, and one is above 0.
    pub fn new(one_leg: u16, other_leg: u16) -> Result<Self, SetupError> {
        let (short, long) = (one_leg.min(other_leg), one_leg.max(other_leg));
        match long {
            0 => Err(SetupError::new("a piece with legs 0,0 cannot move")),
            257.. => Err(SetupError::new("a piece's legs are at most 256")),
            _ => Ok(Self { short, long }),
        }
    }

    /// The shorter leg.
    pub const fn short_leg(self) -> u16 {
        self.short
    }

    /// The longer leg.
    pub const fn long_leg(self) -> u16 {
        self.long
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self::KNIGHT
    }
}

/// Writes the name, or `(A,B)-leaper` for a piece that has none.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, piece)| piece == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "({},{})-leaper", self.short, self.long),
        }
    }
}
