//! The lines of a file or of standard input, decoded, in bounded memory.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::notation::decode;

pub(super) fn lines(
    path: Option<&Path>,
    longest: usize,
) -> io::Result<impl Iterator<Item = io::Result<String>> + use<>> {
    let source: Box<dyn Read> = match path {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut reader =
        BufReader::with_capacity(1 << 16, DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source));
    let mut next_line = move || {
        let not_text = || io::Error::other("it is not text");
        let mut bytes = Vec::new();
        // Only a glance, so that binary input with no line break is not read to the limit.
        if reader.fill_buf()?.iter().take(16).any(|&byte| byte == 0) {
            return Err(not_text());
        }
        if reader.by_ref().take(longest as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let mut line = decode(&bytes).ok_or_else(not_text)?;
        line.truncate(line.strip_suffix('\n').unwrap_or(&line).len());
        Ok(Some(line))
    };
    Ok(std::iter::from_fn(move || next_line().transpose()))
}
