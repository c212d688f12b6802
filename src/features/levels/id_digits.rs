//! What all IDs are made of: a letter that names the format, and a number in Crockford's base 32,
//! highest digit first. People keep IDs, so a format never changes.
//!
//! The ID's content is P, a number in mixed radix. Formats 0, 1 and 2 have the letters `k`, `p` and
//! `m`, and the number of format F is 32,768 P + ((P + F) mod 32,749). The remainder catches any one
//! wrong character, and any two neighbours that are swapped.

use num_bigint::BigUint;

use crate::notation::quote;

/// The first letter of an ID in each format: a knight's puzzle, another piece's puzzle, any level.
const FORMATS: [char; 3] = ['k', 'p', 'm'];
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// The modulus of the check. It is a prime, so that any one wrong character, and any two that are
/// swapped, change the remainder.
const CHECK: usize = 32_749;
const CHECK_BASE: usize = 32 * 32 * 32;
const LONGEST_ID: usize = 50_000;

pub(crate) const MISTYPED: &str = "a character is wrong, missing or out of place";

/// A number in mixed radix: each digit with its base, the lowest first.
#[derive(Default)]
pub(crate) struct Digits(Vec<(usize, usize)>);

impl Digits {
    pub fn push(&mut self, digit: usize, base: usize) {
        self.0.push((digit, base));
    }

    /// The ID, in the format at this index.
    pub fn id(&self, format: usize) -> String {
        let number =
            self.0.iter().rev().fold(BigUint::ZERO, |number, &(digit, base)| number * base + digit);
        let checked = &number * CHECK_BASE + (number + format) % CHECK;
        let characters = checked
            .to_radix_be(32)
            .into_iter()
            .map(|digit| char::from(ALPHABET[usize::from(digit)]));
        std::iter::once(FORMATS[format]).chain(characters).collect()
    }
}

/// The digits of an ID that have yet to be read.
pub(crate) struct IdNumber(BigUint);

impl IdNumber {
    /// The index of an ID's format, and its number, if the check holds.
    pub fn of(id: &str) -> Result<(usize, Self), String> {
        let id: String =
            id.to_lowercase().chars().filter(|&c| !c.is_whitespace() && c != '-').collect();
        let format = FORMATS.iter().position(|&letter| id.starts_with(letter));
        let format = format.ok_or("those of this release start with k, m or p")?;
        let value = |c: char| {
            let meant = match c {
                'i' | 'l' => '1',
                'o' => '0',
                other => other,
            };
            let value = (0..).zip(ALPHABET).find(|&(_, &letter)| char::from(letter) == meant);
            value
                .map(|(value, _)| value)
                .ok_or_else(|| format!("none has {} in it", quote(&c.to_string())))
        };
        let values: Vec<u8> = id[1..].chars().map(value).collect::<Result<_, _>>()?;
        let checked = Some(values).filter(|values| values.len() < LONGEST_ID);
        let mut number =
            Self(checked.and_then(|values| BigUint::from_radix_be(&values, 32)).ok_or(MISTYPED)?);
        let is_intact =
            number.take(CHECK_BASE).map(BigUint::from) == Some((&number.0 + format) % CHECK);
        if is_intact { Ok((format, number)) } else { Err(MISTYPED.into()) }
    }

    /// Whether `word` is meant as an ID. No square and no action's word is so long and has a digit.
    pub fn is_meant(word: &str) -> bool {
        word.len() >= 12
            && word.to_lowercase().starts_with(FORMATS)
            && word.chars().all(char::is_alphanumeric)
            && word.contains(char::is_numeric)
    }

    pub fn take(&mut self, base: usize) -> Option<usize> {
        let digit = (base > 0).then(|| &self.0 % base)?;
        self.0 /= base;
        digit.try_into().ok()
    }

    pub fn is_spent(&self) -> bool {
        self.0 == BigUint::ZERO
    }
}
