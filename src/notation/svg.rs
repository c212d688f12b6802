//! Draws a tour as SVG.

use std::io::{self, Write};

use itertools::Itertools;

use super::{
    BoardMarks, printable,
    tour_text::{TourFormat, write_tour},
};
use crate::{
    engines::Tour,
    game::{Closure, Position, Size, column_letters},
};

/// The picture's unit is a hundredth of a square.
const SQUARE: i64 = 100;
/// Past this side, numbers and labels would be too small to read.
const NUMBERED_SIDE: u16 = 30;
/// Common viewers refuse a long attribute.
const LEAPS_IN_A_PATH: usize = 10_000;

const PATH: &str = "#27496d";
const START: &str = "#1b7f3b";
const END: &str = "#6a3d9a";
const BAD: &str = "#d1242f";

/// What a picture shows besides the path.
pub(crate) struct SvgMarks<'a> {
    pub rules: &'a BoardMarks,
    /// What a reader must know to solve it.
    pub demands: &'a [String],
    /// Numbers that are not on the path: a puzzle's clues, or what follows a bad step.
    pub numbers: &'a [(Position, usize)],
    /// The number of the step that goes wrong, and its square if it has one.
    pub bad_step: Option<(usize, Option<Position>)>,
}

impl<'a> From<&'a BoardMarks> for SvgMarks<'a> {
    fn from(rules: &'a BoardMarks) -> Self {
        Self { rules, demands: &[], numbers: &[], bad_step: None }
    }
}

/// A square's upper left corner.
fn corner(square: Position) -> (i64, i64) {
    (i64::from(square.col) * SQUARE, i64::from(square.row) * SQUARE)
}

fn centre(square: Position) -> (i64, i64) {
    let (x, y) = corner(square);
    (x + SQUARE / 2, y + SQUARE / 2)
}

pub(crate) fn write_svg(tour: &Tour, marks: &SvgMarks, out: &mut dyn Write) -> io::Result<()> {
    let out = &mut io::BufWriter::new(out);
    let size = tour.size();
    let (width, height) = corner(Position::new(size.rows(), size.cols()));
    let margin = (i64::from(size.longest_side()) * 3).max(60);
    let mut legend = if is_numbered(size) { marks.rules.meanings(false) } else { Vec::new() };
    legend.extend(
        marks.demands.iter().flat_map(|demand| textwrap::wrap(demand, 44)).map(String::from),
    );
    let whole_width = width + 2 * margin;
    let whole_height = height + (5 + legend.len() as i64) * margin / 2;
    let pixels = |units: i64| (units * 1200 / whole_width.max(whole_height).max(2000)).max(1);
    let origin = -margin;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"{origin} {origin} {whole_width} {whole_height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">",
        pixels(whole_width),
        pixels(whole_height)
    )?;
    // The picture carries its tour, so that `check` can read it back.
    if (1..=1 << 16).contains(&tour.steps()) && marks.bad_step.is_none() {
        write!(out, "<desc>")?;
        write_tour(tour, TourFormat::Json, out)?;
        writeln!(out, "</desc>")?;
    }
    writeln!(
        out,
        "<rect x=\"{origin}\" y=\"{origin}\" width=\"{whole_width}\" height=\"{whole_height}\" \
         fill=\"white\"/>"
    )?;
    write_board(tour, out)?;
    write_path(tour, marks, out)?;
    write_steps(tour, marks, out)?;
    write_marks(size, marks.rules, out)?;
    let font = (margin / 2).min(whole_width / 24);
    let mut y = height + margin + margin / 4;
    for line in [caption(tour, marks)].into_iter().chain(legend.iter().map(|line| escaped(line))) {
        writeln!(out, r#"<text x="{}" y="{y}" font-size="{font}">{line}</text>"#, width / 2)?;
        y += margin / 2;
    }
    writeln!(out, "</svg>")?;
    out.flush()
}

fn caption(tour: &Tour, marks: &SvgMarks) -> String {
    let key = |colour: &str, words: &str| {
        format!(r#"<tspan fill="{colour}" font-weight="bold">{words}</tspan>"#)
    };
    let ends = format!("from {} to {}", key(START, "start"), key(END, "end"));
    match marks.bad_step {
        Some((step, _)) => key(BAD, &format!("wrong at step {step}")),
        None if tour.steps() == 0 => "reach each number on its step".into(),
        None if tour.steps() < tour.playable() => {
            format!("{} of {} squares, {ends}", tour.steps(), tour.playable())
        }
        None => format!("{} tour, {ends}", Closure::of(tour.is_closed()).word()),
    }
}

fn write_board(tour: &Tour, out: &mut impl Write) -> io::Result<()> {
    let size = tour.size();
    let (width, height) = corner(Position::new(size.rows(), size.cols()));
    // Anchored at the bottom, so that a1 is dark.
    writeln!(
        out,
        "<pattern id=\"squares\" y=\"{}\" width=\"200\" height=\"200\" \
         patternUnits=\"userSpaceOnUse\">\n\
         <path d=\"M0 0h200v200H0z\" fill=\"#faf3e3\"/>\
         <path d=\"M100 0h100v100H0v100h100z\" fill=\"#e3cfa8\"/></pattern>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"url(#squares)\" stroke=\"#555\" \
         stroke-width=\"3\"/>",
        height % 200
    )?;
    for &hole in tour.holes() {
        let (x, y) = corner(hole);
        writeln!(
            out,
            r##"<rect x="{x}" y="{y}" width="100" height="100" fill="#555" stroke="#555"/>"##
        )?;
    }
    if is_numbered(size) {
        let mut label = |x: i64, y: i64, text: String| {
            writeln!(out, r##"<text x="{x}" y="{y}" font-size="28" fill="#555">{text}</text>"##)
        };
        for col in 0..size.cols() {
            label(centre(Position::new(0, col)).0, height + 34, column_letters(col))?;
        }
        for row in 0..size.rows() {
            label(-26, centre(Position::new(row, 0)).1 + 10, (size.rows() - row).to_string())?;
        }
    }
    Ok(())
}

fn is_numbered(size: Size) -> bool {
    size.longest_side() <= NUMBERED_SIDE
}

fn write_path(tour: &Tour, marks: &SvgMarks, out: &mut impl Write) -> io::Result<()> {
    let Some(first) = tour.positions().next().map(centre) else { return Ok(()) };
    let stroke = if is_numbered(tour.size()) { 5 } else { 14 };
    let mut last = first;
    for leaps in &tour.positions().skip(1).map(centre).chunks(LEAPS_IN_A_PATH) {
        write!(
            out,
            "<path fill=\"none\" stroke=\"{PATH}\" stroke-width=\"{stroke}\" \
             stroke-linejoin=\"round\" d=\"M{} {}",
            last.0, last.1
        )?;
        for next in leaps {
            write!(out, "l{} {}", next.0 - last.0, next.1 - last.1)?;
            last = next;
        }
        writeln!(out, r#""/>"#)?;
    }
    // A dashed line is the bad step, or the leap that closes the tour.
    let ((x, y), colour, width) = match marks.bad_step {
        Some((_, Some(square))) => (centre(square), BAD, 9),
        _ if tour.is_closed() => (first, PATH, stroke),
        _ => return Ok(()),
    };
    writeln!(
        out,
        "<path d=\"M{} {}L{x} {y}\" stroke=\"{colour}\" stroke-width=\"{width}\" \
         stroke-dasharray=\"14 10\"/>",
        last.0, last.1
    )
}

fn write_steps(tour: &Tour, marks: &SvgMarks, out: &mut impl Write) -> io::Result<()> {
    let is_numbered = is_numbered(tour.size());
    let radius = if is_numbered { 29 } else { i64::from(tour.size().longest_side()).max(45) };
    let mut disc = |square: Position, number: usize, fill: &str, edge: &str, ink: &str| {
        let (x, y) = centre(square);
        writeln!(
            out,
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{edge}\" \
             stroke-width=\"3\"/>"
        )?;
        let font = if number < 100 { 32 } else { 26 };
        if is_numbered {
            writeln!(
                out,
                r#"<text x="{x}" y="{}" font-size="{font}" fill="{ink}">{number}</text>"#,
                y + font * 9 / 25
            )
        } else {
            Ok(())
        }
    };
    let faint = if tour.steps() == 0 { "black" } else { "#777" };
    for &(square, number) in marks.numbers.iter().filter(|_| is_numbered) {
        disc(square, number, "white", faint, faint)?;
    }
    for (step, square) in (1..).zip(tour.positions()) {
        match step {
            1 => disc(square, step, START, START, "white")?,
            _ if step == tour.steps() && matches!(marks.bad_step, Some((_, None))) => {
                disc(square, step, "white", BAD, BAD)?
            }
            _ if step == tour.steps() => disc(square, step, END, END, "white")?,
            _ if is_numbered => disc(square, step, "white", PATH, "black")?,
            _ => {}
        }
    }
    match marks.bad_step {
        Some((step, Some(square))) => disc(square, step, BAD, BAD, "white"),
        _ => Ok(()),
    }
}

/// Draws marked edges, and signs in a row along the top of their square, clear of its number.
fn write_marks(size: Size, marks: &BoardMarks, out: &mut impl Write) -> io::Result<()> {
    /// In the order of `Colour`.
    const FILLS: [&str; 8] =
        ["#ffd166", "#8ecae6", "#f4a6d7", "#ffb38a", "#ff9b94", "#95d5b2", "#a9b8ff", "white"];
    let (right, _) = corner(Position::new(0, size.cols()));
    let [rows, cols] = marks.labels(false);
    let beside =
        rows.iter().map(|(&row, label)| (right + 20, corner(Position::new(row, 0)).1 + 58, label));
    let above = cols.iter().map(|(&col, label)| (corner(Position::new(0, col)).0 + 50, -12, label));
    for (x, y, (label, _)) in beside.chain(above) {
        writeln!(out, r#"<text x="{x}" y="{y}" font-size="26">{}</text>"#, escaped(label))?;
    }
    for [one, other] in marks.edges() {
        let (x, y) = corner(other);
        let line = if one.row == other.row { "v100" } else { "h100" };
        writeln!(out, r#"<path d="M{x} {y}{line}" stroke="{BAD}" stroke-width="10"/>"#)?;
    }
    for square in marks.squares().filter(|_| is_numbered(size)) {
        let (left, top) = corner(square);
        let mut x = left + 2;
        for (sign, colour) in marks.signs(square, false) {
            let sign = sign.trim_matches('|');
            let width = 10 + 14 * sign.chars().count() as i64;
            let fill = colour.map_or("white", |colour| FILLS[colour as usize]);
            writeln!(
                out,
                "<rect x=\"{x}\" y=\"{}\" width=\"{width}\" height=\"26\" rx=\"6\" \
                 fill=\"{fill}\" stroke=\"#555\"/>\n\
                 <text x=\"{}\" y=\"{}\" font-size=\"22\">{}</text>",
                top + 2,
                x + width / 2,
                top + 22,
                escaped(sign)
            )?;
            x += width;
        }
    }
    Ok(())
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
