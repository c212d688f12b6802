//! Draws the squares: the names on the edges, their colours or ruled lines, their texts, and the
//! rules' marks.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use ratatui::{
    layout::{Margin, Rect},
    style::Style,
    text::{Line, Span},
};

use super::{
    Face, Scene,
    layout::{BoardLayout, MARGIN},
    sprites,
};
use crate::{
    game::{Grid, Occupancy, Piece, Position, column_letters},
    notation::{Mark, marks::joint},
    rules::{Ground, Naming, Vocabulary},
    ui::screen::{
        canvas::Canvas,
        input::Input,
        theme::{Theme, Tone},
    },
};

/// On a hole that is outside the board's outline, where nothing is drawn.
#[derive(Component)]
pub(super) struct Outside;

/// Marks as `Outside` the holes that are connected to the board's edge. Without colour it marks
/// none, because a blank hole would look like a free square.
pub(super) fn find_outside(
    grid: Res<Grid>,
    squares: Query<&Occupancy>,
    theme: Res<Theme>,
    mut commands: Commands,
) {
    let size = grid.size();
    let is_on_edge = |at: &Position| {
        [0, size.rows() - 1].contains(&at.row) || [0, size.cols() - 1].contains(&at.col)
    };
    let mut unsearched: Vec<Position> =
        size.positions().filter(is_on_edge).filter(|_| theme.has_colour()).collect();
    let mut found = BTreeSet::new();
    while let Some(position) = unsearched.pop() {
        if let Some(square) = grid.entity(position)
            && squares.get(square) == Ok(&Occupancy::Hole)
            && found.insert(position)
        {
            commands.entity(square).insert(Outside);
            for (rows, cols) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                unsearched.extend(position.offset(rows, cols));
            }
        }
    }
}

pub(super) fn draw_names(
    layout: Res<BoardLayout>,
    vocabulary: Res<Vocabulary>,
    mut canvas: ResMut<Canvas>,
) {
    let size = layout.size;
    let is_chess = vocabulary.naming == Naming::Chess;
    let style = Style::new().dim();
    for square in size.positions() {
        let Some(cell) = layout.cell(square) else { continue };
        if cell.x <= layout.area.x + 1 {
            let name = if is_chess { size.rows() - square.row } else { square.row };
            canvas.put(layout.area.x - MARGIN, layout.text_row(cell), &format!("{name:>2}"), style);
        }
        if cell.y <= layout.area.y + u16::from(layout.is_ruled) {
            let name = if is_chess { column_letters(square.col) } else { square.col.to_string() };
            canvas.put(
                cell.x,
                layout.area.y - 1,
                &format!("{name:^0$}", usize::from(cell.width)),
                style,
            );
        }
    }
}

pub(super) fn draw_grounds(
    faces: Query<(&Position, &Face), Without<Outside>>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    piece: Res<Piece>,
    ground: Option<Res<Ground>>,
    mut canvas: ResMut<Canvas>,
) {
    for (&position, face) in &faces {
        let Some(cell) = layout.cell(position) else { continue };
        let is_dark = layout.is_dark(position);
        let ground = ground.as_deref().filter(|_| face.tone == Tone::Free);
        let style =
            theme.tinted(face.tone, is_dark, face.tint.or(ground.map(|ground| ground.colour)));
        canvas.fill(cell, style.not_bold());
        if layout.is_flat && face.tone == Tone::Free && face.marks.is_empty() && !layout.is_ruled {
            // With no chequer, a dot tells one square from the next.
            let pattern = ground.map_or("·", |ground| ground.pattern);
            let dot = Line::styled(
                if theme.is_ascii && !pattern.is_ascii() { "." } else { pattern },
                Style::new().dim(),
            );
            write_centred(&mut canvas, cell, layout.text_row(cell), &dot);
        }
        canvas.on_click(cell, Input::Square(position));
        // Unless the arrows steer the piece, a drag counts only near a square's middle, because a
        // leap's drag crosses the corners of other squares.
        let margin = Margin::new(u16::from(cell.width > 3), u16::from(cell.height > 2));
        canvas.drag_targets.push(if piece.is_steered() { cell } else { cell.inner(margin) });
        if layout.is_ruled {
            draw_ruling(&mut canvas, layout.area, *theme, cell);
        } else if is_dark && !theme.has_colour() {
            canvas.put(cell.x + cell.width / 2, cell.y, theme.pick("·", "."), Style::new());
        }
    }
}

/// Draws the four lines around a cell, which it shares with its neighbours.
fn draw_ruling(canvas: &mut Canvas, board: Rect, theme: Theme, cell: Rect) {
    const CORNERS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
    let across = theme.pick("─", "-").repeat(cell.width.into());
    let style = Style::new().dim();
    let place = |at: u16, first: u16, last: u16| usize::from(at > first) + usize::from(at == last);
    for x in [cell.x - 1, cell.right()] {
        for y in cell.y..cell.bottom() {
            canvas.put(x, y, theme.pick("│", "|"), style);
        }
        for y in [cell.y - 1, cell.bottom()] {
            let corner =
                CORNERS[place(y, board.y, board.bottom())][place(x, board.x, board.right())];
            canvas.put(x, y, theme.pick(corner, "+"), style);
            canvas.put(cell.x, y, &across, style);
        }
    }
}

/// Appends each mark's sign to `line`, and `&` once one does not fit. A sign is never cut short,
/// because part of one could mislead.
fn add_signs(line: &mut Line, marks: &[&(Mark, String)], cell: Rect, theme: Theme) {
    let room = usize::from(cell.width);
    for (mark, sign) in marks {
        let before = line.to_string();
        let gap =
            if before.contains(' ') && !before.ends_with(' ') { " " } else { joint(&before, sign) };
        let fits = |sign: &&str| line.width() + gap.len() + sign.chars().count() <= room;
        let Some(sign) = [sign, sign.trim_matches('|')].into_iter().find(fits) else {
            return line.push_span("&");
        };
        line.push_span(gap);
        line.push_span(Span::styled(
            sign.to_owned(),
            mark.colour.map_or(Style::new().bold(), |colour| theme.on_hue(colour)),
        ));
    }
}

pub(super) fn draw_marked_edges(
    scene: Res<Scene>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let ink = Style::new().not_dim().bold();
    let ink = if theme.has_colour() { ink.fg(theme.accent(Tone::Losing)) } else { ink };
    for [square, other] in scene.marks.edges() {
        let Some(cell) = layout.cell(square) else { continue };
        // Without ruled lines, the edge is drawn in the square's last column or row.
        let inset = u16::from(!layout.is_ruled);
        let (edge, thin) = if square.row == other.row {
            (Rect { x: cell.right() - inset, width: 1, ..cell }, theme.pick("▐", "|"))
        } else {
            let thin =
                if cell.height > 1 { theme.pick("▄", "_") } else { theme.pick("▁", "_") };
            (Rect { y: cell.bottom() - inset, height: 1, ..cell }, thin)
        };
        for place in edge.intersection(canvas.area()).positions() {
            let spot = &mut canvas.buffer[place];
            if layout.is_ruled {
                spot.set_symbol(theme.pick("█", "#")).set_style(ink);
            } else if spot.symbol().chars().all(is_backdrop) {
                spot.set_symbol(thin).set_style(ink);
            } else if square.row != other.row {
                spot.set_style(Style::new().underlined());
            }
        }
    }
}

/// Draws the rules' labels: each row's to its right, and each column's under it.
pub(super) fn draw_labels(
    scene: Res<Scene>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let [beside_rows, under_cols] = scene.marks.labels(theme.is_ascii);
    let style = |colour: Option<_>| colour.map_or(Style::new().bold(), |own| theme.on_hue(own));
    for square in layout.size.positions() {
        let Some(cell) = layout.cell(square) else { continue };
        if let Some((label, colour)) = beside_rows.get(&square.row) {
            canvas.put(layout.area.right() + 1, layout.text_row(cell), label, style(*colour));
        }
        if let Some((label, colour)) = under_cols.get(&square.col) {
            let row = layout.area.bottom() + u16::from(layout.is_ruled);
            write_centred(&mut canvas, cell, row, &Line::styled(label, style(*colour)));
        }
    }
}

/// Whether a marked edge may be drawn over `symbol`: a blank, a background pattern, or a block or
/// Braille dots of a drawing.
fn is_backdrop(symbol: char) -> bool {
    matches!(symbol, ' ' | '.' | '·' | '╱' | '▀'..='█' | '⠀'..='⣿')
}

pub(super) fn draw_texts(
    faces: Query<(&Position, &Face, Has<Outside>)>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    for (&position, face, is_outside) in &faces {
        let Some(cell) = layout.cell(position).filter(|_| !is_outside || face.has_pointer) else {
            continue;
        };
        let mut style = theme.tinted(face.tone, layout.is_dark(position), face.tint);
        // Keeps the background that `draw_grounds` has drawn.
        style = Style { bg: None, ..style.not_dim() };
        if let Some(ink) = face.ink.filter(|_| matches!(face.tone, Tone::Free | Tone::Visited)) {
            style = style.fg(theme.hue_on(face.tone, ink));
        }
        let mut unpictured = Vec::from_iter(&face.marks);
        let heading = u16::from(face.has_heading);
        let room = Rect { y: cell.y + heading, height: cell.height - heading, ..cell };
        let ground = style.not_bold();
        let pictured = unpictured
            .iter()
            .position(|(mark, _)| sprites::draw_mark(&mut canvas, room, mark, ground, *theme));
        // A mark with no picture is drawn as a token, except where a puzzle's numbers need the
        // room.
        let pictured = pictured.or_else(|| {
            let (mark, sign) = face.marks.first().filter(|_| !face.has_heading)?;
            sprites::draw_token(&mut canvas, room, mark, sign, ground, *theme).then_some(0)
        });
        let (row, width) = if let Some(index) = pictured {
            unpictured.remove(index);
            write_around_picture(&mut canvas, cell, face, &unpictured, style, *theme)
        } else {
            write_texts(&mut canvas, cell, face, &layout, style, *theme)
        };
        if face.has_pointer {
            draw_pointer(&mut canvas, cell, row, width, style);
        }
    }
}

/// Writes a square's text at its top, and the signs of `marks` at its bottom. Returns the row and
/// the width of the text that the pointer encloses.
fn write_around_picture(
    canvas: &mut Canvas,
    cell: Rect,
    face: &Face,
    marks: &[&(Mark, String)],
    style: Style,
    theme: Theme,
) -> (u16, usize) {
    let line = Line::styled(format!("{} {}", face.text, face.note).trim().to_owned(), style);
    let mut signs = Line::default().style(style);
    add_signs(&mut signs, marks, cell, theme);
    canvas.line(Rect { y: cell.bottom() - 1, ..cell }, &signs);
    if face.has_heading {
        write_centred(canvas, cell, cell.y, &line);
        return (cell.y, line.width());
    }
    canvas.line(cell, &line);
    (cell.y + cell.height / 2, 0)
}

/// Writes the text, note and signs of a square that has no picture. Returns the row and the width
/// of the text that the pointer encloses.
fn write_texts(
    canvas: &mut Canvas,
    cell: Rect,
    face: &Face,
    layout: &BoardLayout,
    style: Style,
    theme: Theme,
) -> (u16, usize) {
    let marks = Vec::from_iter(&face.marks);
    // Drops a note that ends in a number and fills the square, as it would run into the next one.
    let is_crowded = face.note.len() >= cell.width.into() && face.note.ends_with(char::is_numeric);
    let mut note = Line::styled(if is_crowded { "" } else { &face.note }, style.not_bold());

    let text = match &*face.text {
        "*" if !theme.is_ascii => "•".into(),
        // A space on either side keeps the path's line from touching the number.
        number
            if face.tone == Tone::Visited && layout.is_large && number.parse::<u32>().is_ok() =>
        {
            format!(" {number} ")
        }
        other => other.into(),
    };
    let row = layout.text_row(cell);
    // Signs go on the line under the text, unless a note needs that line in a small square.
    let has_room_below = row + 1 < cell.bottom() && (face.note.is_empty() || layout.is_large);
    let is_below = has_room_below && !text.is_empty();
    let mut line = Line::styled(text, style);
    add_signs(if is_below { &mut note } else { &mut line }, &marks, cell, theme);
    if row + 1 < cell.bottom() {
        write_centred(canvas, cell, row + 1, &note);
    }
    write_centred(canvas, cell, row, &line);
    (row, line.width())
}

pub(super) fn write_centred(canvas: &mut Canvas, cell: Rect, row: u16, line: &Line) {
    let width = (line.width() as u16).min(cell.width);
    canvas.line(Rect::new(cell.x + (cell.width - width) / 2, row, width, 1), line);
}

fn draw_pointer(canvas: &mut Canvas, cell: Rect, row: u16, text_length: usize, style: Style) {
    if text_length + 2 > cell.width.into() {
        return canvas.buffer.set_style(cell, Style::new().reversed().underlined());
    }
    let style = style.bold();
    canvas.put(cell.x, row, ">", style);
    canvas.put(cell.right() - 1, row, "<", style);
}
