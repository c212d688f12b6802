//! Lines between squares: Braille dots while a game is played, and blocks for a finished tour.

use bevy_ecs::prelude::*;
use ratatui::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Modifier, Style},
    symbols::Marker,
    widgets::{
        Widget,
        canvas::{self, Line},
    },
};

use super::{Scene, Stroke, TrailMode, layout::BoardLayout};
use crate::{
    game::Position,
    notation::{Setup, Wrap},
    ui::screen::{
        canvas::Canvas,
        theme::{Theme, Tone},
    },
};

/// How many leaps a tail has.
const TAIL: usize = 4;

/// Draws the path, and a puzzle's strokes.
pub(super) fn draw(
    scene: Res<Scene>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    setup: Res<Setup>,
    mut canvas: ResMut<Canvas>,
) {
    if scene.is_finished {
        return draw_solid(&mut canvas, &layout, setup.wrap, &scene.path, scene.leaps, *theme);
    }
    let is_piped = |[one, other]: [Position; 2]| {
        scene.has_pipe && one.row.abs_diff(other.row) + one.col.abs_diff(other.col) == 1
    };
    let mut lines = Vec::new();
    let mut add =
        |leap, share, colour| lines.extend(segments(&layout, setup.wrap, leap, share, colour));
    // How many of the latest leaps are drawn.
    let shown = match scene.trail {
        TrailMode::Whole => usize::MAX,
        TrailMode::Tail if !theme.is_ascii => TAIL,
        _ => 0,
    };
    let begun = scene.leaps.ceil() as usize;
    for (index, leap) in scene.path.windows(2).enumerate().take(begun) {
        let age = begun - 1 - index;
        let along = index as f32 / scene.full_length.max(1) as f32;
        if is_piped([leap[0], leap[1]]) {
            draw_pipe(&mut canvas, &layout, [leap[0], leap[1]], *theme, theme.line(along, 1.0));
        } else if age < shown {
            // A tail fades, and the whole path does not.
            let strength = 1.0 - 0.8 * age as f32 / shown as f32;
            let colour = theme.line(along, strength);
            add([leap[0], leap[1]], f64::from(scene.leaps - index as f32).min(1.0), colour);
        }
    }
    for &([one, other], stroke) in &scene.strokes {
        let colour = match stroke {
            Stroke::Numbered(along) => theme.line(along, 0.8),
            Stroke::Pipe(Some(along)) => theme.line(along, 1.0),
            Stroke::Pipe(None) => theme.line(0.0, 0.6),
            Stroke::Link(colour) => theme.hue_on(Tone::Free, colour),
            Stroke::Shown => theme.accent(Tone::Lit),
            Stroke::Ban => theme.square(Tone::Free, false).fg.unwrap_or_default(),
        };

        match stroke {
            Stroke::Pipe(_) => draw_pipe(&mut canvas, &layout, [one, other], *theme, colour),
            // A ban is a line that is broken in the middle.
            Stroke::Ban => {
                add([one, other], 0.3, colour);
                add([other, one], 0.3, colour);
            }
            _ => add([one, other], 1.0, colour),
        }
    }
    paint(&lines, layout.area, theme.pick(Marker::Braille, Marker::Dot), &mut canvas.buffer);
}

/// Draws the first `leaps` of a tour as one unbroken line, which runs through the theme's colours.
pub(crate) fn draw_solid(
    canvas: &mut Canvas,
    layout: &BoardLayout,
    wrap: Option<Wrap>,
    path: &[Position],
    leaps: f32,
    theme: Theme,
) {
    let segments_of = |(index, leap): (usize, &[Position])| {
        let colour = theme.line(index as f32 / path.len() as f32, 1.0);
        segments(layout, wrap, [leap[0], leap[1]], f64::from(leaps - index as f32).min(1.0), colour)
    };
    let lines = Vec::from_iter(
        path.windows(2).enumerate().take(leaps.ceil() as usize).flat_map(segments_of),
    );
    // Small squares use Braille dots, because lines of blocks would merge there.
    let marker = if layout.inside.height >= 3 { Marker::Quadrant } else { Marker::Braille };
    paint(&lines, layout.area, marker, &mut canvas.buffer);
}

fn draw_pipe(
    canvas: &mut Canvas,
    layout: &BoardLayout,
    ends: [Position; 2],
    theme: Theme,
    colour: Color,
) {
    // The line's rectangle in the middle of a square, in pixels: a little under half its width.
    let middle = |square| {
        let cell = layout.cell(square)?;
        let height = match cell.height {
            _ if theme.is_ascii => 2,
            height => (height + 1) / 4 * 2,
        }
        .max(2);
        let width = if cell.width < 5 { 1 } else { height + cell.width % 2 };
        let top = if theme.is_ascii {
            2 * layout.text_row(cell)
        } else {
            2 * cell.y + cell.height - height / 2
        };
        Some(Rect::new(cell.x + (cell.width - width) / 2, top, width, height))
    };
    let [Some(one), Some(other)] = ends.map(middle) else { return };
    for place in one.union(other).positions() {
        if theme.is_ascii {
            canvas.put(place.x, place.y / 2, "*", Style::new().fg(colour).not_dim());
        } else {
            canvas.pixel(place.x, place.y, colour);
        }
    }
}

/// The lines that draw the first `share` of a leap. A leap across a joined edge has two: one leaves
/// the board, and the other enters on the opposite side.
fn segments(
    layout: &BoardLayout,
    wrap: Option<Wrap>,
    [from, to]: [Position; 2],
    share: f64,
    color: Color,
) -> Vec<Line> {
    let shortest = |from: u16, to: u16, side: u16, is_joined: bool| {
        let direct = i32::from(to) - i32::from(from);
        let side = i32::from(side);
        if is_joined && 2 * direct.abs() > side { direct - side * direct.signum() } else { direct }
    };
    let rows = shortest(from.row, to.row, layout.size.rows(), wrap == Some(Wrap::Torus));
    let cols = shortest(from.col, to.col, layout.size.cols(), wrap.is_some());
    let mut starts = vec![
        (from.row.into(), from.col.into()),
        (i32::from(to.row) - rows, i32::from(to.col) - cols),
    ];
    starts.dedup();
    let segment = |(row, col): (i32, i32)| {
        let (x1, y1) = layout.centre(row, col);
        let (x2, y2) = layout.centre(row + rows, col + cols);
        // The widget's y runs upwards.
        Line { x1, y1: -y1, x2: x1 + (x2 - x1) * share, y2: -(y1 + (y2 - y1) * share), color }
    };
    starts.into_iter().map(segment).collect()
}

/// Draws `lines` onto `screen`, leaving each square's background colour as it is.
fn paint(lines: &[Line], area: Rect, marker: Marker, screen: &mut Buffer) {
    let area = area.intersection(screen.area);
    if lines.is_empty() || area.is_empty() {
        return;
    }
    let mut dots = Buffer::empty(area);
    canvas::Canvas::default()
        .marker(marker)
        .x_bounds([0.25, f64::from(area.width) - 0.25])
        .y_bounds([0.125 - f64::from(area.height), -0.125])
        .paint(|context| lines.iter().for_each(|line| context.draw(line)))
        .render(area, &mut dots);
    for place in area.positions().filter(|&place| dots[place].symbol() != " ") {
        let symbol = if marker == Marker::Dot { "." } else { dots[place].symbol() };
        screen[place].set_symbol(symbol).set_fg(dots[place].fg).modifier = Modifier::BOLD;
    }
}
