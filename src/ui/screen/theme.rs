//! Colours and characters that suit the terminal at hand.

use crate::notation::Colour;
use bevy_ecs::prelude::*;
use ratatui::{
    style::{Color, Style},
    symbols::border,
};
use termprofile::{DetectorSettings, TermProfile, TermVars};

/// The chosen colours, and what the terminal can show.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Theme {
    pub(super) palette: &'static Palette,
    /// How many colours the terminal has. With only sixteen, the palette is not used.
    pub(super) colours: TermProfile,
    pub(super) is_ascii: bool,
    /// Whether the eight bright colours work as backgrounds. On the Linux console they do not.
    pub(super) has_bright_grounds: bool,
}

/// The colours that `FORCE_COLOR` asks for, or else those that the terminal has.
fn detect_colours() -> TermProfile {
    // Asking tmux can block for ever, on a server with many clients.
    let settings = DetectorSettings::default().enable_tmux_info(false);
    let mut variables = TermVars::from_env(&std::io::stdout(), settings);
    // Ignores the variables meant for CI logs, which would override the terminal's and the
    // player's.
    variables.special = Default::default();
    variables.overrides.clicolor_force = Default::default();
    // tmux turns true colour into what its own terminal has, so `COLORTERM` holds there too.
    if std::env::var("TERM").is_ok_and(|term| term.starts_with("tmux"))
        || std::env::var_os("TMUX").is_some()
    {
        (variables.tmux, variables.meta.term_program) = Default::default();
        variables.meta.term = "xterm-256color".into();
    }
    TermProfile::detect_with_vars(variables).max(TermProfile::NoColor)
}

/// The meaning of a square's background colour. The square's text says the same without colour.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tone {
    #[default]
    Free,
    /// The square is done: visited, or in a puzzle linked on both sides.
    Visited,
    Legal,
    Losing,
    /// A hole has no fill.
    Hole,
    /// The piece, and anything that is selected.
    Piece,
    /// The coach points at the square.
    Lit,
}

impl Theme {
    /// The theme with no colour and only ASCII, for showing a screen as plain text.
    pub(super) const PLAIN: Self = Self {
        palette: &PALETTES[0],
        colours: TermProfile::NoColor,
        is_ascii: true,
        has_bright_grounds: true,
    };

    pub(crate) fn detect(ascii: bool) -> Self {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale =
            ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        let is_utf8 = cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8");
        let term = variable("TERM").unwrap_or_default();
        // Checks `NO_COLOR` here, because crossterm obeys any value and termprofile only a few.
        let colours =
            if variable("NO_COLOR").is_some() || term.starts_with("vt1") || term.starts_with("vt2")
            {
                TermProfile::NoColor
            } else {
                detect_colours()
            };
        let is_light =
            variable("COLORFGBG").is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7"));
        // The Linux console's fonts lack half blocks, stars and Braille.
        let is_console = term.starts_with("linux");
        let colours = if is_console { colours.min(TermProfile::Ansi16) } else { colours };
        let palette = &PALETTES[usize::from(is_light)];
        Self {
            palette,
            colours,
            is_ascii: ascii || !is_utf8 || is_console,
            has_bright_grounds: !is_console,
        }
    }

    pub(super) fn has_colour(self) -> bool {
        self.colours != TermProfile::NoColor
    }

    fn colour(self, rgb: Rgb) -> Color {
        if self.colours == TermProfile::TrueColor {
            Color::from_u32(rgb.0)
        } else {
            Color::Indexed(rgb.nearest_indexed())
        }
    }

    /// A square's style. Both of its colours are set, so it reads alike on light and dark
    /// terminals.
    pub(super) fn square(self, tone: Tone, is_dark: bool) -> Style {
        let palette = self.palette;
        let shade = usize::from(is_dark);
        // Each tone has a background from the palette, and a text colour and a background for
        // terminals with sixteen colours.
        let (ground, [ink_of_16, ground_of_16]) = match tone {
            Tone::Hole => return Style::new().dim(),
            Tone::Free => (palette.free[shade], [0, [15, 7][shade]]),
            Tone::Visited => (palette.visited[shade], [15, 0]),
            Tone::Piece => (palette.piece, [15, 4]),
            Tone::Legal => (palette.legal.blend(palette.free[1], 0.2), [0, 2]),
            Tone::Losing => (palette.losing, [15, 1]),
            Tone::Lit => (palette.lit, [0, 3]),
        };
        let style = if tone == Tone::Visited { Style::new() } else { Style::new().bold() };
        match self.colours {
            // No colours are set, because under NO_COLOR crossterm turns a change of colour into a
            // reset, which also clears bold and reverse.
            TermProfile::NoColor if matches!(tone, Tone::Piece | Tone::Lit) => style.reversed(),
            TermProfile::NoColor => style,
            TermProfile::Ansi16 => {
                // Without bright backgrounds, white would show as grey, so grey and cyan are used.
                let ground_of_16 = match ground_of_16 {
                    _ if self.has_bright_grounds => ground_of_16,
                    15 => 7,
                    7 => 6,
                    other => other,
                };
                style.fg(Color::Indexed(ink_of_16)).bg(Color::Indexed(ground_of_16))
            }
            _ => {
                let ink = if tone == Tone::Visited {
                    ground.blend(ground.ink(), 0.6)
                } else {
                    ground.ink()
                };
                style.fg(self.colour(ink)).bg(self.colour(ground))
            }
        }
    }

    /// The path's colour at `along`, from 0 to 1. It fades into the visited squares' colour as
    /// `strength` falls from 1 to 0.
    pub(super) fn line(self, along: f32, strength: f32) -> Color {
        match self.colours {
            TermProfile::NoColor => Color::Reset,
            TermProfile::Ansi16 => Color::Indexed([12, 6, 2, 3, 13][(along * 4.99) as usize]),
            _ => self.colour(self.palette.visited[0].blend(self.palette.along(along), strength)),
        }
    }

    /// A mark's colour, for text and pictures.
    pub(super) fn hue(self, colour: Colour) -> Color {
        match self.colours {
            TermProfile::NoColor => Color::Reset,
            // These are mostly dark, because free squares are light with sixteen colours.
            TermProfile::Ansi16 => Color::Indexed([3, 6, 5, 9, 1, 2, 4, 8][colour as usize]),
            _ => self.colour(self.palette.hues[colour as usize]),
        }
    }

    /// A shade of `colour` that can be read as text on a square of this `tone`.
    pub(super) fn hue_on(self, tone: Tone, colour: Colour) -> Color {
        let ground =
            if tone == Tone::Visited { self.palette.visited[0] } else { self.palette.free[0] };
        let hue = self.palette.hues[colour as usize];
        match self.colours {
            TermProfile::NoColor | TermProfile::Ansi16 => self.hue(colour),
            _ if hue.ink() == ground.ink() => self.colour(hue.blend(ground.ink(), 0.45)),
            _ => self.colour(hue.blend(ground.ink(), 0.1)),
        }
    }

    /// The style of text on a mark's colour.
    pub(super) fn on_hue(self, colour: Colour) -> Style {
        match self.colours {
            TermProfile::NoColor => Style::new(),
            TermProfile::Ansi16 => Style::new().fg(self.shade(false)).bg(self.hue(colour)),
            _ => {
                let ground = self.palette.hues[colour as usize];
                Style::new().fg(self.colour(ground.ink())).bg(self.colour(ground))
            }
        }
        .bold()
    }

    /// The darkest text colour if `is_dark`, and otherwise the lightest.
    pub(super) fn shade(self, is_dark: bool) -> Color {
        match self.colours {
            TermProfile::NoColor => Color::Reset,
            TermProfile::Ansi16 => Color::Indexed(if is_dark { 0 } else { 15 }),
            _ => self.colour(if is_dark { Rgb::DARK } else { Rgb::LIGHT }),
        }
    }

    /// Whether a tint is enough to show a mark, with no sign. It takes 256 colours, and is never
    /// enough in the theme for colour blindness.
    pub(super) fn shows_tints(self) -> bool {
        self.colours >= TermProfile::Ansi256 && self.palette.name != "clear"
    }

    /// The style of a square with a rule's `tint` blended into its background.
    pub(super) fn tinted(self, tone: Tone, is_dark: bool, tint: Option<Colour>) -> Style {
        let (ground, share) = match tone {
            Tone::Free => (self.palette.visited[0], 0.4),
            Tone::Legal => (self.palette.free[0], 0.95),
            Tone::Visited => (self.palette.visited[usize::from(is_dark)], 0.15),
            _ => return self.square(tone, is_dark),
        };
        let Some(tint) = tint.filter(|_| self.colours >= TermProfile::Ansi256) else {
            return self.square(tone, is_dark);
        };
        let ground = ground.blend(self.palette.hues[tint as usize], share);
        self.square(tone, is_dark).fg(self.colour(ground.ink())).bg(self.colour(ground))
    }

    /// A tone's background colour, for use as a text or line colour.
    pub(super) fn accent(self, tone: Tone) -> Color {
        self.square(tone, false).bg.unwrap_or_default()
    }

    /// The style of a key on a button.
    pub(super) fn key(self) -> Style {
        if self.has_colour() { self.square(Tone::Free, true).bold() } else { Style::new().bold() }
    }

    /// The style of the button or the row that Enter would choose.
    pub(super) fn chosen(self) -> Style {
        self.square(Tone::Piece, false)
    }

    pub(super) fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }

    pub(super) fn border(self) -> border::Set<'static> {
        let ascii = border::Set {
            top_left: "+",
            top_right: "+",
            bottom_left: "+",
            bottom_right: "+",
            vertical_left: "|",
            vertical_right: "|",
            horizontal_top: "-",
            horizontal_bottom: "-",
        };
        self.pick(border::ROUNDED, ascii)
    }
}

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rgb(u32);

#[derive(Debug, PartialEq)]
pub(super) struct Palette {
    pub name: &'static str,
    pub purpose: &'static str,
    /// Light squares, then dark ones.
    free: [Rgb; 2],
    visited: [Rgb; 2],
    piece: Rgb,
    legal: Rgb,
    losing: Rgb,
    lit: Rgb,
    /// The path's colours, from its start to its end.
    path: [Rgb; 4],
    /// The marks' colours, in the order of [`Colour`].
    hues: [Rgb; 8],
}

#[rustfmt::skip]
const BRIGHT_HUES: [Rgb; 8] = [
    Rgb(0xFFDD55), Rgb(0x6FE7F2), Rgb(0xFF9EE0), Rgb(0xFFA24D),
    Rgb(0xFF6B6B), Rgb(0x7DF09A), Rgb(0x2A6BF2), Rgb(0xE9ECF5),
];
/// The marks' colours for palettes with light squares.
#[rustfmt::skip]
const DEEP_HUES: [Rgb; 8] = [
    Rgb(0xE89B00), Rgb(0x007F96), Rgb(0xB0278F), Rgb(0xC94F00),
    Rgb(0xB01818), Rgb(0x14682F), Rgb(0x2563D9), Rgb(0xFFFFFF),
];
#[rustfmt::skip]
const CLEAR_HUES: [Rgb; 8] = [
    Rgb(0xF0E442), Rgb(0x9ADBFF), Rgb(0xE8A3CB), Rgb(0xE69F00),
    Rgb(0xFF7A2E), Rgb(0x2FD6A7), Rgb(0x0072B2), Rgb(0xF2F2F2),
];

/// The themes. The first is the default, and the second is the default where the terminal says that
/// it is light.
pub(super) static PALETTES: [Palette; 4] = [
    Palette {
        name: "night",
        purpose: "for dark terminals",
        free: [Rgb(0x5E6372), Rgb(0x4A4F5C)],
        visited: [Rgb(0x272A35), Rgb(0x22252F)],
        piece: Rgb(0xF4BC55),
        legal: Rgb(0x5CC596),
        losing: Rgb(0xE8736C),
        lit: Rgb(0x8FD6FF),
        path: [Rgb(0x62AEFF), Rgb(0x52E6C4), Rgb(0xF7E26B), Rgb(0xFF8FB4)],
        hues: BRIGHT_HUES,
    },
    Palette {
        name: "paper",
        purpose: "for light terminals",
        free: [Rgb(0xE2D2AE), Rgb(0xD3BE94)],
        visited: [Rgb(0xFBF8F0), Rgb(0xF0EADB)],
        piece: Rgb(0x2C4C8C),
        legal: Rgb(0x2F7F52),
        losing: Rgb(0xBE3B34),
        lit: Rgb(0xFFB020),
        path: [Rgb(0x1650C0), Rgb(0x04786A), Rgb(0xA85400), Rgb(0xB81560)],
        hues: DEEP_HUES,
    },
    Palette {
        name: "wood",
        purpose: "a chessboard",
        free: [Rgb(0xE6CBA2), Rgb(0xCFA87C)],
        visited: [Rgb(0x3D2D23), Rgb(0x2E2119)],
        piece: Rgb(0xFF9A1F),
        legal: Rgb(0x4E7D3E),
        losing: Rgb(0xB5382E),
        lit: Rgb(0x7CC7F0),
        path: [Rgb(0xFFF0C2), Rgb(0xFFC857), Rgb(0xFF9350), Rgb(0xFF6F7D)],
        hues: DEEP_HUES,
    },
    // After Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
    Palette {
        name: "clear",
        purpose: "safe for colour blindness",
        free: [Rgb(0x6C6C6C), Rgb(0x585858)],
        visited: [Rgb(0x262626), Rgb(0x1C1C1C)],
        piece: Rgb(0xFFFFFF),
        legal: Rgb(0x56B4E9),
        losing: Rgb(0xD55E00),
        lit: Rgb(0xF0E442),
        path: [Rgb(0x56B4E9), Rgb(0xD8ECF8), Rgb(0xF0E442), Rgb(0xE69F00)],
        hues: CLEAR_HUES,
    },
];

impl Palette {
    /// The path's colour at `fraction` of its length, from 0 to 1.
    fn along(&self, fraction: f32) -> Rgb {
        let place = fraction.clamp(0.0, 0.9999) * 3.0;
        self.path[place as usize].blend(self.path[place as usize + 1], place.fract())
    }
}

impl Rgb {
    const DARK: Self = Self(0x14161C);
    const LIGHT: Self = Self(0xF4F5F9);

    fn channels(self) -> [u32; 3] {
        [16, 8, 0].map(|shift| self.0 >> shift & 0xFF)
    }

    /// This colour, moved the `share` of the way to `other`.
    fn blend(self, other: Self, share: f32) -> Self {
        let mixed = self.channels().into_iter().zip(other.channels());
        Self(mixed.fold(0, |rgb, (own, other)| {
            rgb << 8 | (own as f32 + (other as f32 - own as f32) * share) as u32
        }))
    }

    /// A colour for text on this one.
    fn ink(self) -> Self {
        let [red, green, blue] = self.channels();
        if 3 * red + 6 * green + blue > 1350 { Self::DARK } else { Self::LIGHT }
    }

    /// The nearest of xterm's 256 colours that no terminal theme changes: its cube and its greys.
    fn nearest_indexed(self) -> u8 {
        let [_, red, green, blue] = self.0.to_be_bytes();
        anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_board_is_chequered_without_bright_grounds() {
        let theme =
            Theme { colours: TermProfile::Ansi16, has_bright_grounds: false, ..Theme::PLAIN };
        let grounds = [false, true].map(|is_dark| theme.square(Tone::Free, is_dark).bg);
        assert_eq!(grounds, [7, 6].map(|index| Some(Color::Indexed(index))));
    }

    #[test]
    fn every_kind_of_square_stays_apart_in_256_colours() {
        for &Palette { name, free, visited, piece, legal, losing, lit, .. } in &PALETTES {
            let kinds = [free[0], free[1], visited[0], piece, legal, losing, lit];
            assert_eq!(
                BTreeSet::from(kinds.map(Rgb::nearest_indexed)).len(),
                kinds.len(),
                "{name}"
            );
        }
    }
}
