//! Turns bytes from outside into clean text, and keeps echoed text harmless.

/// Decodes a text file however it was saved: UTF-8 or UTF-16, with or without a byte-order mark.
/// Lines end in `\n`, and unusual spaces become plain ones. `None` means that it is not text.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..0x80, 0, 1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..0x80, 0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes),
        // What is not UTF-8 is a legacy code page, where 0xA0 is the non-breaking space.
        _ => String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| {
            let legacy = |byte: &u8| if *byte == 0xA0 { ' ' } else { char::REPLACEMENT_CHARACTER };
            bytes
                .utf8_chunks()
                .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(legacy)))
                .collect()
        }),
    };
    if text.contains('\0') {
        return None;
    }
    if text.is_ascii() && !text.contains(['\r', '\x1A']) {
        return Some(text);
    }
    let plain = |c| match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\x1A' => None,
        '\r' => Some('\n'),
        '\u{2212}' | '\u{2010}'..='\u{2015}' => Some('-'),
        '\n' | '\t' => Some(c),
        _ => Some(if c.is_whitespace() { ' ' } else { c }),
    };
    Some(text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain).collect())
}

/// The text with every control character escaped, so that none reaches a terminal.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| if c.is_control() || reorders(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(shown).collect()
}

/// The start of someone's text, in quotes, for a message.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 32;
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("\"{}...\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The first and last of each run of ascending `steps`.
pub(crate) fn missing_runs(steps: &[u32]) -> Vec<(u32, u32)> {
    steps.chunk_by(|one, next| one + 1 == *next).map(|run| (run[0], run[run.len() - 1])).collect()
}
