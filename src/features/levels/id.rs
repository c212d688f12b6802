//! The ID of any level, `m`. Its digits come in this order, lowest first, and `encode` has their
//! bases:
//!
//! 1. the rows and the columns;
//! 2. the piece's leaps, or none for the knight;
//! 3. the wrap, the closure and the symmetry;
//! 4. the start, the end, `reach` and `par`, each if it is given;
//! 5. the holes, and then the clues;
//! 6. each rule's name and value. A value is written as the first square of each item, with each
//!    different form that the rest of an item takes.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{
    LevelFile,
    id_digits::{Digits, IdNumber, MISTYPED},
    puzzle_id,
};
use crate::{
    engines::Symmetry,
    game::{Closure, Piece, Position, Size},
    notation::{NamedRule, Setup, Target, Wrap},
    rules::{NAMES_IN_IDS, Rulebook, Variant, level_of_signpost_id},
};

const FORMAT: usize = 2;

const NAME_BASE: usize = 32;
const WRAPS: [Option<Wrap>; 3] = [None, Some(Wrap::Cylinder), Some(Wrap::Torus)];
const CLOSURES: [Option<Closure>; 3] = [None, Some(Closure::Closed), Some(Closure::Open)];
const SYMMETRIES: [Option<Symmetry>; 4] =
    [None, Some(Symmetry::Half), Some(Symmetry::Quarter), Some(Symmetry::Mirror)];
/// The digit of the first printable ASCII character in a text. Digit 0 ends the text, 1 is a
/// square, and 2 is any other character.
const FIRST_ASCII: usize = 3;
const TEXT_BASE: usize = FIRST_ASCII + 95;
const CHARACTERS: usize = 0x11_0000;
/// The most items in a list and bytes in a value, so that a forged ID cannot fill the memory.
const LONGEST: usize = 1 << 18;

impl Variant {
    /// The variant's ID. A puzzle that has no rules gets a shorter kind of ID.
    pub(crate) fn id(&self) -> String {
        match puzzle_id::setup_of(self) {
            Some(setup) => puzzle_id::encode(&setup),
            None => encode(&self.setup, &self.named_rules()),
        }
    }

    /// Whether `text` is meant as an ID, even a mistyped one.
    pub(crate) fn is_id(text: &str) -> bool {
        IdNumber::of(text).is_ok()
            || IdNumber::is_meant(text.trim())
            || level_of_signpost_id(text).is_some()
    }

    /// Reads an ID of any kind.
    pub(crate) fn of_id(id: &str, rulebook: &Rulebook) -> Result<Self, String> {
        let bad = |cause: String| format!("this is not a puzzle's ID: {cause}");
        if level_of_signpost_id(id).is_some() {
            let file = LevelFile::read(id.as_bytes(), &rulebook.with_none_installed());
            return file.map(|file| file.level.variant).map_err(|fault| bad(fault.cause));
        }
        let (format, number) = IdNumber::of(id).map_err(bad)?;
        if format != FORMAT {
            return puzzle_id::decode(id).map(Self::new).map_err(bad);
        }
        let (setup, rules) = decode(number).ok_or_else(|| bad(MISTYPED.into()))?;
        // Uses only the ID's rules, because one that the program installs could leave no solution.
        Ok(rulebook.with_none_installed().variant_with(setup, &rules)?)
    }
}

/// A part of an item of a rule's value, such as `c3:up`.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Part {
    /// A square, as its distance in reading order after the item's first square, wrapping round the
    /// board.
    Square(usize),
    Character(char),
}

fn encode(setup: &Setup, rules: &[NamedRule]) -> String {
    let &Setup { size, piece, ref holes, ref clues, wrap, start, end, closure, symmetry, target } =
        setup;
    let mut digits = Digits::default();
    digits.push_number(size.rows().into());
    digits.push_number(size.cols().into());
    let leaps = piece.leaps().filter(|_| piece != Piece::KNIGHT).collect_vec();
    digits.push(leaps.len(), Piece::MOST_LEAPS + 1);
    for leg in leaps.into_iter().flat_map(<[u16; 2]>::from) {
        digits.push_number(leg.into());
    }
    digits.push_choice(wrap, &WRAPS);
    digits.push_choice(closure, &CLOSURES);
    digits.push_choice(symmetry, &SYMMETRIES);
    let [reach, par] = match target {
        Some(Target::Reach(moves)) => [Some(moves as u64), None],
        Some(Target::Par(par)) => [None, Some(((par << 1) ^ (par >> 63)) as u64)],
        None => [None; 2],
    };
    let [start, end] = [start, end].map(|square| square.map(|square| size.index(square) as u64));
    for number in [start, end, reach, par] {
        digits.push(number.is_some().into(), 2);
        if let Some(number) = number {
            digits.push_number(number);
        }
    }
    digits.push_places(holes.iter().map(|&hole| size.index(hole)), size);
    digits.push_places(clues.keys().map(|&square| size.index(square)), size);
    for &step in clues.values() {
        digits.push(step as usize, size.area() + 1);
    }
    digits.push_number(rules.len() as u64);
    for (name, value) in rules {
        let known = NAMES_IN_IDS.iter().position(|known| known == name);
        digits.push(known.map_or(0, |index| index + 1), NAME_BASE);
        if known.is_none() {
            digits.push_text(&name.chars().map(Part::Character).collect_vec(), size);
        }
        digits.push(value.is_some().into(), 2);
        if let Some(value) = value {
            digits.push_value(value, size);
        }
    }
    digits.id(FORMAT)
}

/// Decodes an ID's number into a setup and rules, or gives `None` if it is malformed.
fn decode(mut number: IdNumber) -> Option<(Setup, Vec<NamedRule>)> {
    let size = Size::new(number.take_small()?, number.take_small()?).ok();
    let size = size.filter(|size| size.longest_side() <= Size::LONGEST_LINKED_SIDE)?;
    let leaps = (0..number.take(Piece::MOST_LEAPS + 1)?)
        .map(|_| number.take_small().zip(number.take_small()));
    let leaps: Vec<_> = leaps.collect::<Option<_>>()?;
    let mut setup = Setup::new(size);
    if !leaps.is_empty() {
        setup.piece = Piece::with_leaps(&leaps).ok()?;
    }
    setup.wrap = WRAPS[number.take(WRAPS.len())?];
    setup.closure = CLOSURES[number.take(CLOSURES.len())?];
    setup.symmetry = SYMMETRIES[number.take(SYMMETRIES.len())?];
    let [start, end, reach, par] = [(); 4].map(|()| {
        number.take(2).filter(|&is_given| is_given == 1).and_then(|_| number.take_number())
    });
    [setup.start, setup.end] = [start, end].map(|place| Some(square_at(place? as usize, size)));
    let par = par.map(|par| Target::par((par >> 1) as i64 ^ -((par & 1) as i64)));
    setup.target = reach.map(|moves| Target::Reach(moves as usize)).or(par);
    setup.holes = BTreeSet::from_iter(
        number.take_places(size)?.into_iter().map(|place| square_at(place, size)),
    );
    for place in number.take_places(size)? {
        setup.clues.insert(square_at(place, size), number.take(size.area() + 1)? as u32);
    }
    let mut rules = Vec::new();
    for _ in 0..number.take_small()?.min(256) {
        let name = match number.take(NAME_BASE)? {
            0 => spelled(&number.take_text(size)?, 0, size),
            known => NAMES_IN_IDS.get(known - 1)?.to_string(),
        };
        let value = if number.take(2)? == 1 { Some(number.take_value(size)?) } else { None };
        rules.push((name, value));
    }
    number.is_spent().then_some((setup, rules))
}

fn square_at(place: usize, size: Size) -> Position {
    let [place, cols] = [place % size.area(), size.cols().into()];
    Position::new((place / cols) as u16, (place % cols) as u16)
}

/// Splits an item into the index of its first square, or 0 if it has none, and its parts, whose
/// squares are relative to that one.
fn form_of(item: &str, size: Size) -> (usize, Vec<Part>) {
    let mut first = None;
    let mut form = Vec::new();
    for (_, run) in &item.chars().chunk_by(char::is_ascii_alphanumeric) {
        let run = String::from_iter(run);
        match size.parse_square(&run).ok().filter(|&square| size.name(square) == run) {
            Some(square) => {
                let place = size.index(square);
                form.push(Part::Square(
                    (place + size.area() - *first.get_or_insert(place)) % size.area(),
                ));
            }
            None => form.extend(run.chars().map(Part::Character)),
        }
    }
    (first.unwrap_or(0), form)
}

fn spelled(form: &[Part], first: usize, size: Size) -> String {
    let spell = |part: &Part| match *part {
        Part::Square(later) => size.name(square_at(first + later, size)),
        Part::Character(character) => character.into(),
    };
    form.iter().map(spell).collect()
}

impl Digits {
    /// Writes any number in groups of four bits, each with a fifth bit that says whether another
    /// group follows.
    fn push_number(&mut self, mut number: u64) {
        while number >= 16 {
            self.push(16 + (number % 16) as usize, 32);
            number /= 16;
        }
        self.push(number as usize, 32);
    }

    fn push_choice<T: PartialEq>(&mut self, choice: T, choices: &[T]) {
        self.push(choices.iter().position(|own| *own == choice).unwrap_or(0), choices.len());
    }

    /// Writes squares' indices: how many, the widest gap, and each gap from the last, wrapping
    /// round the board. In reading order the gaps are small.
    fn push_places(&mut self, places: impl Iterator<Item = usize>, size: Size) {
        let gaps = [0].into_iter().chain(places).tuple_windows();
        let gaps =
            gaps.map(|(last, place)| (place + size.area() - last) % size.area()).collect_vec();
        self.push_number(gaps.len() as u64);
        let Some(&widest) = gaps.iter().max() else { return };
        self.push(widest, size.area());
        for gap in gaps {
            self.push(gap, widest + 1);
        }
    }

    fn push_text(&mut self, text: &[Part], size: Size) {
        let mut has_square = false;
        for part in text {
            match *part {
                Part::Square(later) => {
                    self.push(1, TEXT_BASE);
                    self.push(
                        later,
                        if std::mem::replace(&mut has_square, true) { size.area() } else { 1 },
                    );
                }
                Part::Character(ascii @ ' '..='~') => {
                    self.push(FIRST_ASCII + ascii as usize - 32, TEXT_BASE)
                }
                Part::Character(other) => {
                    self.push(2, TEXT_BASE);
                    self.push(other as usize, CHARACTERS);
                }
            }
        }
        self.push(0, TEXT_BASE);
    }

    /// Writes a rule's value. Most of its items differ only by their first square, so each distinct
    /// form is written once.
    fn push_value(&mut self, value: &str, size: Size) {
        let (places, forms): (Vec<_>, Vec<_>) =
            value.split(',').map(|item| form_of(item, size)).unzip();
        let distinct = forms.iter().unique().collect_vec();
        self.push_places(places.into_iter(), size);
        self.push(distinct.len() - 1, forms.len());
        for form in &distinct {
            self.push_text(form, size);
        }
        for form in &forms {
            self.push_choice(form, &distinct);
        }
    }
}

impl IdNumber {
    fn take_number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(4) {
            let digit = self.take(32)? as u64;
            number |= (digit % 16) << shift;
            if digit < 16 {
                return Some(number);
            }
        }
        None
    }

    fn take_small(&mut self) -> Option<u16> {
        self.take_number()?.try_into().ok()
    }

    fn take_places(&mut self, size: Size) -> Option<Vec<usize>> {
        let count = self.take_number().filter(|&count| count <= LONGEST as u64)?;
        let widest = if count > 0 { self.take(size.area())? } else { 0 };
        let mut place = 0;
        let next = |_| {
            place = (place + if widest > 0 { self.take(widest + 1)? } else { 0 }) % size.area();
            Some(place)
        };
        (0..count).map(next).collect()
    }

    fn take_text(&mut self, size: Size) -> Option<Vec<Part>> {
        let mut text = Vec::new();
        loop {
            let has_square = text.iter().any(|part| matches!(part, Part::Square(_)));
            text.push(match self.take(TEXT_BASE)? {
                0 => return Some(text),
                1 => Part::Square(if has_square { self.take(size.area())? } else { 0 }),
                2 => Part::Character(char::from_u32(self.take(CHARACTERS)? as u32)?),
                ascii => Part::Character(char::from((ascii - FIRST_ASCII + 32) as u8)),
            });
        }
    }

    fn take_value(&mut self, size: Size) -> Option<String> {
        let places = self.take_places(size)?;
        let forms: Vec<_> =
            (0..=self.take(places.len())?).map(|_| self.take_text(size)).collect::<Option<_>>()?;
        let mut value = String::new();
        for place in places {
            let form = if forms.len() > 1 { self.take(forms.len())? } else { 0 };
            value += &(spelled(&forms[form], place, size) + ",");
            if value.len() > LONGEST {
                return None;
            }
        }
        value.pop();
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn seeded() -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_name_value_and_goal_come_back(
            name in ".{0,6}",
            value in proptest::option::of("([a-e][1-4]|[,:é 0-9]|.){0,20}"),
            par in proptest::option::of(-i64::MAX..),
            holes in proptest::collection::btree_set(0..20_usize, 0..6),
        ) {
            let mut setup = Setup::new(Size::new(4, 5).unwrap());
            setup.holes = holes.iter().map(|&place| square_at(place, setup.size)).collect();
            setup.end = setup.holes.first().copied();
            setup.target = par.map(Target::Par);
            let rules = vec![(name, value), ("zip".into(), None)];
            let (_, number) = IdNumber::of(&encode(&setup, &rules)).unwrap();
            prop_assert_eq!(decode(number), Some((setup, rules)));
        }

        #[test]
        fn any_number_is_read_as_a_level_on_its_board_or_as_none(bytes: Vec<u8>) {
            let mut digits = Digits::default();
            for byte in [4, 4].into_iter().chain(bytes) {
                digits.push(usize::from(byte % 32), 32);
            }
            let (_, number) = IdNumber::of(&digits.id(FORMAT)).unwrap();
            prop_assert!(decode(number).is_none_or(|(setup, _)| setup.check_bounds().is_ok()));
        }
    }
}
