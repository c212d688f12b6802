//! Draws a board, for the game and for the solver's watch alike.
//!
//! A screen says what to draw, in each square's [`Face`] and in the [`Scene`]. This plugin paints
//! it in layers, so that a line never hides a number: backgrounds, the path, texts, the piece,
//! marked edges, and the labels of rows and columns.

mod layout;
mod sprites;
mod squares;
mod trail;

use bevy_app::{App, PostUpdate, PreStartup};
use bevy_ecs::prelude::*;
use ratatui::{layout::Rect, style::Style, text::Line};
use serde::{Deserialize, Serialize};

use super::{
    canvas::Canvas,
    schedule::{Clock, ScreenSystems},
    theme::{Theme, Tone},
};
use crate::{
    game::{IsSquare, Piece, Position},
    notation::{BoardMarks, Colour, Mark, marks::Sign},
    rules::{LineGame, PieceName, Vocabulary},
};
pub(super) use layout::{BoardLayout, split};
pub(super) use sprites::Sprite;
use squares::write_centred;
pub(super) use trail::draw_solid;

/// How a square looks. Its texts must be enough without colour, which only repeats them.
#[derive(Component, Clone, Default, PartialEq)]
pub(super) struct Face {
    pub text: String,
    pub tone: Tone,
    /// The text's colour, if it has one of its own.
    pub ink: Option<Colour>,
    /// Goes under the text, where the square has a second line.
    pub note: String,
    /// The rules' marks, each with the text that is shown when its picture does not fit.
    pub marks: Vec<(Mark, String)>,
    /// The background colour that a rule gives the square.
    pub tint: Option<Colour>,
    /// Whether the text has a line to itself above any picture, and not just a corner.
    pub has_heading: bool,
    pub has_pointer: bool,
}

impl Face {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone, ..Self::default() }
    }

    pub fn inked(self, colour: Colour) -> Self {
        Self { ink: Some(colour), ..self }
    }

    /// Adds the rules' marks of `square`.
    pub fn marked(self, marks: &BoardMarks, square: Position, theme: Theme) -> Self {
        let mut marks = marks.looks(square, theme.is_ascii);
        let tint = marks.iter().find(|(mark, _)| mark.is_tint).and_then(|(mark, _)| mark.colour);
        // Drops the sign of the mark that tints the background. A square has only one tint, so any
        // other tinting marks keep their signs.
        if let Some(first) =
            marks.iter().position(|(mark, _)| mark.is_tint && mark.pictures.is_empty())
            && theme.shows_tints()
            && marks[first].0.colour == tint
        {
            marks.remove(first);
        }
        Self { marks, tint, ..self }
    }

    /// The marks that are shown as text instead of a picture, and so need a legend.
    fn signs(&self, layout: &BoardLayout, theme: Theme) -> impl Iterator<Item = &Mark> {
        let cell = layout.any_cell();
        let room = Rect { height: cell.height.saturating_sub(self.has_heading.into()), ..cell };
        let is_sign =
            move |mark: &&Mark| theme.is_ascii || Sprite::fitting(&mark.pictures, room).is_none();
        self.marks.iter().map(|(mark, _)| mark).filter(is_sign)
    }
}

/// The legend's lines, for marks that are shown as text, for tints, and for labels beside the
/// board.
pub(super) fn legend(
    marks: &BoardMarks,
    faces: Query<&Face>,
    layout: &BoardLayout,
    theme: Theme,
) -> Vec<String> {
    let signs =
        Vec::from_iter(faces.iter().flat_map(|face| face.signs(layout, theme)).map(Mark::meaning));
    let needs_words = |mark: &Mark| {
        signs.contains(&mark.meaning()) || mark.is_label() || (theme.is_ascii && !mark.is_tint)
    };
    let mut lines = marks.only(needs_words).legend(theme.is_ascii);
    lines.extend(marks.tints().into_iter().filter(|_| theme.shows_tints()));
    lines
}

/// How much of the path is drawn as a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum TrailMode {
    /// The last few leaps. Older settings files call the default `auto`.
    #[default]
    #[serde(alias = "auto")]
    Tail,
    Whole,
    None,
}

/// A line between two squares that is no part of the path.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    /// A line between consecutive steps, with its place along the tour from 0 to 1.
    Numbered(f32),
    /// A link of the chain that has this colour.
    Link(Colour),
    /// A leap that the coach speaks of.
    Shown,
    /// A thick line between adjacent squares, with its place along the tour if that is known.
    Pipe(Option<f32>),
    Ban,
}

/// What is drawn on the board, apart from the squares' faces.
#[derive(Resource, Default)]
pub(super) struct Scene {
    pub path: Vec<Position>,
    /// How many leaps of the path are drawn. A fraction puts the piece between two squares.
    pub leaps: f32,
    /// The number of steps over which the line goes from its first colour to its last.
    pub full_length: usize,
    pub trail: TrailMode,
    /// Whether a step between neighbours is drawn as a thick line.
    pub has_pipe: bool,
    /// Whether the path is a finished tour, which is drawn as one unbroken line.
    pub is_finished: bool,
    /// The piece's colour, unless it is not drawn.
    pub piece: Option<Tone>,
    /// Lines that are no part of the path.
    pub strokes: Vec<([Position; 2], Stroke)>,
    /// The square that must stay in view.
    pub focus: Option<Position>,
    /// The rules' marks. Only those on edges and beside the board are drawn from here.
    pub marks: BoardMarks,
}

impl Scene {
    /// The squares that the piece is between, and the share of the way that it has come.
    pub fn head(&self) -> Option<(Position, Position, f32)> {
        let from = *self.path.get(self.leaps as usize)?;
        Some((
            from,
            self.path.get(self.leaps as usize + 1).copied().unwrap_or(from),
            self.leaps.fract(),
        ))
    }
}

pub(super) fn plugin(app: &mut App) {
    let layers = (
        squares::find_outside.run_if(run_once),
        fit,
        squares::draw_names,
        squares::draw_grounds,
        trail::draw,
        squares::draw_texts,
        draw_piece,
        squares::draw_marked_edges,
        squares::draw_labels,
    );
    app.add_systems(PreStartup, add_faces)
        .init_resource::<Scene>()
        .init_resource::<BoardLayout>()
        .add_systems(PostUpdate, layers.chain().in_set(ScreenSystems::DrawBoard));
}

fn add_faces(squares: Query<Entity, With<IsSquare>>, mut commands: Commands) {
    for square in &squares {
        commands.entity(square).insert(Face::default());
    }
}

fn fit(
    mut layout: ResMut<BoardLayout>,
    canvas: Res<Canvas>,
    theme: Res<Theme>,
    scene: Res<Scene>,
    vocabulary: Res<Vocabulary>,
    faces: Query<&Face>,
    line: Option<Res<LineGame>>,
    mut clock: ResMut<Clock>,
) {
    layout.is_flat = line.is_some() || scene.is_finished;
    let mut narrowest = 3;
    for face in &faces {
        // A number gets an extra column, so that neighbouring numbers do not run together.
        let gap = usize::from(face.text.parse::<u32>().is_ok());
        narrowest = narrowest.max(face.text.chars().count() + gap);
        // A square is wide enough for any one sign, but not always for two.
        for (_, sign) in &face.marks {
            narrowest = narrowest.max(sign.trim_matches('|').chars().count());
        }
    }
    let focus = scene.focus.unwrap_or(Position::new(0, 0));
    let [beside_rows, under_cols] = scene.marks.labels(theme.is_ascii);
    let width = |(label, _): &Sign| label.chars().count();
    narrowest = under_cols.values().map(|label| width(label) + 1).fold(narrowest, usize::max);
    let margin = beside_rows.values().map(|label| width(label) + 1).max().unwrap_or(0);
    let margins = [margin as u16, u16::from(!under_cols.is_empty())];
    let room = split(canvas.area())[0];
    let before = layout.inside;
    *layout = layout.fit(vocabulary.size, room, margins, narrowest as u16, focus, *theme);
    // Asks for another frame, because the faces were chosen for the squares' previous size.
    if layout.inside != before {
        clock.alarm = Some(clock.now);
    }
}

/// Draws the piece. It is separate from the squares, because during a leap it is between two.
fn draw_piece(
    scene: Res<Scene>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    piece: Res<Piece>,
    name: Option<Res<PieceName>>,
    faces: Query<(&Position, &Face)>,
    mut canvas: ResMut<Canvas>,
) {
    let Some(tone) = scene.piece else { return };
    let Some(cell) = scene.head().and_then(|(from, to, share)| layout.between(from, to, share))
    else {
        return;
    };
    let style = theme.square(tone, false);
    let look = PieceName::own_look(name.as_deref()).unwrap_or_else(|| piece.look());
    // In a puzzle, the number of the piece's square is drawn with the piece.
    let here = faces.iter().find(|(square, face)| face.has_heading && scene.path == [**square]);
    let number = here.map_or("", |(_, face)| &face.text);
    if here.is_none()
        && theme.has_colour()
        && sprites::draw_mark(&mut canvas, cell, &look, Style::new().fg(theme.accent(tone)), *theme)
    {
        return;
    }
    canvas.fill(cell, style);
    let heading = u16::from(!number.is_empty());
    let room = Rect { y: cell.y + heading, height: cell.height - heading, ..cell };
    if sprites::draw_mark(&mut canvas, room, &look, style, *theme) {
        write_centred(&mut canvas, cell, cell.y, &Line::styled(number, style));
    } else {
        let glyph = look.text(theme.is_ascii);
        let [first, second] = if number.is_empty() { [&*glyph, ""] } else { [number, &*glyph] };
        for (row, text) in (layout.text_row(cell)..cell.bottom()).zip([first, second]) {
            write_centred(&mut canvas, cell, row, &Line::styled(text, style));
        }
    }
}
