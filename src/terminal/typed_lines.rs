//! Reads lines of any length and encoding in bounded memory.

use std::io::{self, BufRead, Read};

use crate::notation::decode;

/// Room for a whole pasted tour many times over.
const LONGEST_LINE: u64 = 1 << 16;
/// Past this, the input is taken to have no lines at all.
const ENDLESS: u64 = 1 << 28;

#[derive(Debug, PartialEq)]
pub(super) enum Typed {
    Line(String),
    TooLong,
    End,
}

pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Typed> {
    let mut bytes = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64;
    if length == LONGEST_LINE && !bytes.ends_with(b"\n") {
        return match input.take(ENDLESS).skip_until(b'\n')? as u64 {
            ENDLESS => Err(io::Error::other("the input has a line with no end")),
            _ => Ok(Typed::TooLong),
        };
    }
    // Moves are ASCII, so UTF-16, as PowerShell pipes it, differs only by its mark and its zeros.
    bytes.retain(|&byte| byte != 0);
    let text = bytes.strip_prefix(b"\xFF\xFE").or_else(|| bytes.strip_prefix(b"\xFE\xFF")).unwrap_or(&bytes);
    Ok(if length == 0 { Typed::End } else { Typed::Line(decode(text).unwrap_or_default()) })
}
