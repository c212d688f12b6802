//! Turns bytes from outside into text: whole, or line by line in bounded memory.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, UTF_8};

/// Decodes UTF-8, or UTF-16 after its byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into()
}

/// The text with `\n` for line ends, plain spaces and dashes, and nothing that cannot be seen.
pub(crate) fn plain(text: &str) -> String {
    if text.is_ascii() && !text.bytes().any(|byte| matches!(byte, b'\r' | 0x1A | 0)) {
        return text.into();
    }
    let plain = |c| match c {
        '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\x1A' | '\0' => None,
        '\u{2212}' | '\u{2010}'..='\u{2015}' => Some('-'),
        '\r' | '\n' | '\t' => Some(c),
        _ if c.is_whitespace() || c == char::REPLACEMENT_CHARACTER => Some(' '),
        _ => Some(c),
    };
    unix_line_ends(&String::from_iter(text.chars().filter_map(plain)))
}

/// The text with `\n` for each line end.
pub(crate) fn unix_line_ends(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines of a stream, each with its line end. One that is past the limit comes in parts.
pub(crate) struct Lines<R> {
    source: R,
    /// It is dropped at the end of the stream.
    decoder: Option<Decoder>,
    /// Text that is decoded, of which `given` bytes are handed out already.
    text: String,
    given: usize,
    longest: usize,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R, longest: usize) -> Self {
        Self { source, decoder: Some(UTF_8.new_decoder()), text: String::new(), given: 0, longest }
    }

    fn read(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        loop {
            let part = self.text[self.given..].split_inclusive('\n').next().unwrap_or("");
            line += part;
            self.given += part.len();
            let is_whole = line.ends_with('\n') || line.len() > self.longest;
            let Some(decoder) = self.decoder.as_mut().filter(|_| !is_whole) else {
                return Ok((!line.is_empty()).then_some(line));
            };
            // Only what has come is decoded, since a player waits for the answer to each line.
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let length = bytes.len();
            self.text = String::with_capacity(decoder.max_utf8_buffer_length(length).unwrap_or(0));
            self.given = 0;
            _ = decoder.decode_to_string(bytes, &mut self.text, length == 0);
            self.source.consume(length);
            if length == 0 {
                self.decoder = None;
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
