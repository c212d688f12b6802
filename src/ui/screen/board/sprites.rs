//! Draws pictures, in pixels that are half a character high.

use std::borrow::Cow;

use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use crate::{
    notation::{Colour, Mark},
    ui::screen::{canvas::Canvas, theme::Theme},
};

const DIGITS: [[&str; 2]; 10] = [
    [".###. ##.## ##.## ##.## ##.## ##.## .###.", "### #.# #.# #.# ###"],
    ["..##. .###. ..##. ..##. ..##. ..##. .####", ".#. ##. .#. .#. ###"],
    [".###. ##.## ...## ..##. .##.. ##... #####", "### ..# ### #.. ###"],
    ["####. ...## ...## .###. ...## ...## ####.", "### ..# .## ..# ###"],
    ["##.## ##.## ##.## ##### ...## ...## ...##", "#.# #.# ### ..# ..#"],
    ["##### ##... ####. ...## ...## ##.## .###.", "### #.. ### ..# ###"],
    [".###. ##... ####. ##.## ##.## ##.## .###.", "### #.. ### #.# ###"],
    ["##### ...## ...## ..##. .##.. .##.. .##..", "### ..# ..# ..# ..#"],
    [".###. ##.## ##.## .###. ##.## ##.## .###.", "### #.# ### #.# ###"],
    [".###. ##.## ##.## ##.## .#### ...## .###.", "### #.# ### ..# ###"],
];

/// A picture at the size that it is drawn.
pub(crate) struct Sprite<'a> {
    rows: Vec<&'a [u8]>,
    scale: usize,
}

impl<'a> Sprite<'a> {
    /// The largest of `pictures` that fits `room`, doubled if that fits and is much larger.
    pub fn fitting(pictures: &'a [Cow<'a, str>], room: Rect) -> Option<Self> {
        let sizes = pictures.iter().flat_map(|picture| {
            let rows = || picture.split_whitespace().map(str::as_bytes).collect();
            [1, 2].map(|scale| Self { rows: rows(), scale })
        });
        let fits = |sprite: &Self| {
            (1..=room.width.into()).contains(&sprite.width())
                && sprite.height() <= 2 * usize::from(room.height)
        };
        sizes.filter(fits).max_by_key(|sprite| sprite.width() * sprite.height() / sprite.scale)
    }

    fn width(&self) -> usize {
        self.scale * self.rows.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    fn height(&self) -> usize {
        self.scale * self.rows.len()
    }

    fn has_anchor(&self) -> bool {
        self.rows.iter().any(|row| row.contains(&b'@'))
    }

    /// Draws the sprite in the middle of `room`. Returns the position of its `@` anchor, in pixels.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        room: Rect,
        ink: Color,
        theme: Theme,
    ) -> Option<[u16; 2]> {
        let left = room.x + (room.width - self.width() as u16) / 2;
        let top = 2 * room.y + (2 * room.height - self.height() as u16).div_ceil(2);
        let mut anchor = None;
        for y in 0..self.height() {
            for x in 0..self.scale * self.rows[y / self.scale].len() {
                let pixel = self.rows[y / self.scale][x / self.scale];
                let [x, y] = [left + x as u16, top + y as u16];
                anchor = anchor.or((pixel == b'@').then_some([x, y]));
                match pixel {
                    b'#' | b'@' => canvas.pixel(x, y, ink),
                    b'*' => canvas.pixel(x, y, theme.shade(false)),
                    b'o' if theme.has_colour() => canvas.pixel(x, y, theme.shade(true)),
                    _ => {}
                }
            }
        }
        anchor
    }
}

/// Draws `mark` as a picture with its caption, and says whether `room` was large enough.
pub(super) fn draw_mark(
    canvas: &mut Canvas,
    room: Rect,
    mark: &Mark,
    ground: Style,
    theme: Theme,
) -> bool {
    let fitting = |room| Sprite::fitting(&mark.pictures, room).filter(|_| !theme.is_ascii);
    let Some(sprite) = fitting(room) else { return false };
    let ink = mark.colour.map_or(ground.fg.unwrap_or_default(), |colour| theme.hue(colour));
    // A caption that is too wide keeps only its numbers: `in 14-17` becomes `14-17`.
    let whole = &*mark.caption;
    let mut captions =
        [whole].into_iter().chain(whole.split(' ').filter(|word| word.contains(char::is_numeric)));
    let caption = captions.find(|words| words.chars().count() <= room.width.into()).unwrap_or("");
    let width = caption.chars().count() as u16;
    let above = Rect { height: room.height - 1, ..room };
    if let Some(smaller) =
        fitting(above).filter(|_| width > 0 && !sprite.has_anchor() && room.height > 3)
    {
        smaller.draw(canvas, above, ink, theme);
        canvas.put(
            room.x + (room.width - width) / 2,
            above.bottom(),
            caption,
            ground.fg(ink).bold(),
        );
    } else if let Some([x, y]) = sprite.draw(canvas, room, ink, theme) {
        let style = match mark.colour {
            Some(colour) if theme.has_colour() => theme.on_hue(colour),
            _ => ground.bold().reversed(),
        };
        if !draw_number(canvas, caption, [x, y], &sprite, style) {
            let x = x.saturating_sub(width / 2).clamp(room.x, room.right() - width);
            canvas.put(x, y / 2, caption, style);
        }
    }
    true
}

/// Draws a mark that has no picture as a token with its `sign` on it, and says whether `room` was
/// large enough.
pub(super) fn draw_token(
    canvas: &mut Canvas,
    room: Rect,
    mark: &Mark,
    sign: &str,
    ground: Style,
    theme: Theme,
) -> bool {
    const TOKENS: [&str; 2] =
        [".###. ##@## ##### .###.", "..###.. .#####. ###@### ####### .#####. ..###.."];
    let token = Mark::new(' ', "").coloured(mark.colour.unwrap_or(Colour::Blue)).pictured(TOKENS);
    let caption = if mark.caption.is_empty() { sign } else { &mark.caption };
    theme.has_colour()
        && caption.chars().count() <= 3
        && draw_mark(canvas, room, &token.captioned(caption), ground, theme)
}

/// Draws a caption of one or two digits in pixels, around `centre`, and returns whether it did. The
/// font is chosen to fit two digits on `sprite`, so that all numbers on a board match.
fn draw_number(
    canvas: &mut Canvas,
    digits: &str,
    centre: [u16; 2],
    sprite: &Sprite,
    style: Style,
) -> bool {
    let size = match sprite.width().min(sprite.height()) / sprite.scale {
        14.. => 0,
        10.. => 1,
        _ => return false,
    };
    let is_number =
        digits.len() <= 2 && digits.parse::<u8>().is_ok_and(|number| number.to_string() == digits);
    let Some(ink) = style.fg.filter(|_| is_number) else { return false };
    let row = |row: usize| {
        let part = |digit: u8| DIGITS[usize::from(digit - b'0')][size].split(' ').nth(row);
        Some(digits.bytes().map(part).collect::<Option<Vec<_>>>()?.join("."))
    };
    let rows = Vec::from_iter((0..).map_while(row));
    for (y, row) in (centre[1].saturating_sub(rows.len() as u16 / 2)..).zip(&rows) {
        let xs = centre[0].saturating_sub(row.len() as u16 / 2)..;
        for (x, _) in xs.zip(row.bytes()).filter(|&(_, pixel)| pixel == b'#') {
            canvas.pixel(x, y, ink);
        }
    }
    true
}
