//! Colours and characters that suit the terminal at hand.

use bevy_ecs::prelude::*;
use ratatui::{
    style::{Color, Style},
    symbols::border,
};

#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Theme {
    colours: Colours,
    pub(super) is_ascii: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Colours {
    None,
    Sixteen,
    Many,
}

/// What a square is, for its colour. Its text says the same without.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Tone {
    #[default]
    Free,
    Hole,
    Visited,
    LastMove,
    Knight,
    Legal,
    Losing,
    Clue,
    Urgent,
}

impl Theme {
    pub(crate) fn detect(ascii: bool) -> Self {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
        let is_utf8 = cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8");
        let term = variable("TERM").unwrap_or_default();
        let colours = if variable("NO_COLOR").is_some() || term.starts_with("vt1") || term.starts_with("vt2") {
            Colours::None
        } else if cfg!(windows) || variable("COLORTERM").is_some() || term.contains("256") {
            Colours::Many
        } else {
            Colours::Sixteen
        };
        Self { colours, is_ascii: ascii || !is_utf8 }
    }

    #[cfg(test)]
    pub(super) fn fixed() -> Self {
        Self { colours: Colours::Many, is_ascii: false }
    }

    pub(super) fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    /// A square's style. Both of its colours are set, so it reads alike on light and dark themes.
    pub(super) fn square(self, tone: Tone, is_dark: bool) -> Style {
        // Ink, light ground and dark ground: of 256 colours, then of 16.
        let (many, sixteen): ([u8; 3], [u8; 3]) = match tone {
            Tone::Free => ([16, 223, 180], [0, 15, 7]),
            Tone::Visited => ([231, 243, 240], [15, 8, 8]),
            Tone::LastMove => ([16, 111, 111], [0, 14, 14]),
            Tone::Knight => ([231, 26, 26], [15, 4, 4]),
            Tone::Legal => ([16, 150, 114], [0, 10, 10]),
            Tone::Losing => ([16, 217, 210], [0, 9, 9]),
            Tone::Clue => ([53, 225, 182], [0, 13, 13]),
            Tone::Urgent => ([16, 220, 220], [0, 11, 11]),
            Tone::Hole => return Style::new().dim(),
        };
        let style = if matches!(tone, Tone::Free | Tone::Visited) { Style::new() } else { Style::new().bold() };
        let [ink, light, dark] = match self.colours {
            // Under NO_COLOR crossterm turns a change of colour into a reset of bold and reverse too.
            Colours::None if matches!(tone, Tone::Knight | Tone::Urgent) => return style.reversed(),
            Colours::None => return style,
            Colours::Sixteen => sixteen,
            Colours::Many => many,
        };
        style.fg(Color::Indexed(ink)).bg(Color::Indexed(if is_dark { dark } else { light }))
    }

    pub(super) fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }

    pub(super) fn border(self) -> border::Set<'static> {
        let (corner, side, edge) = ("+", "|", "-");
        let ascii = border::Set {
            top_left: corner,
            top_right: corner,
            bottom_left: corner,
            bottom_right: corner,
            vertical_left: side,
            vertical_right: side,
            horizontal_top: edge,
            horizontal_bottom: edge,
        };
        self.pick(border::ROUNDED, ascii)
    }
}
