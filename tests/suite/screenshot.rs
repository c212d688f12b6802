//! Draws a terminal's screen as SVG.

use vt100::{Color, Screen};

const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
const INK: &str = "#e6e6e6";
const GROUND: &str = "#16181d";

/// Of xterm's 256 colours, the cube and the greys.
fn colour(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(index @ 16..) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn svg(screen: &Screen) -> String {
    let (rows, cols) = (24, 80);
    let (width, height) = (cols * WIDTH + 20, rows * HEIGHT + 20);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='-10 -10 {width} {height}' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='16' shape-rendering='crispEdges'>\n\
         <rect x='-10' y='-10' width='{width}' height='{height}' rx='8' fill='{GROUND}'/>\n"
    );
    for row in 0..rows {
        let cells: Vec<_> = (0..cols).map(|col| (col * WIDTH, screen.cell(row, col).unwrap())).collect();
        let look = |cell: &vt100::Cell| {
            (cell.fgcolor(), cell.bgcolor(), cell.bold(), cell.contents() == "▀", cell.contents() == "▄")
        };
        for run in cells.chunk_by(|one, other| look(one.1) == look(other.1)) {
            let (ink, ground, is_bold, is_upper_half, is_lower_half) = look(run[0].1);
            let (ink, x, y, length) = (colour(ink, INK), run[0].0, row * HEIGHT, run.len() as u16 * WIDTH);
            let band = |y, height, fill: &str| format!("<path d='M{x} {y}h{length}v{height}H{x}z' fill='{fill}'/>");
            if ground != Color::Default {
                svg += &band(y, HEIGHT, &colour(ground, GROUND));
            }
            if is_upper_half || is_lower_half {
                svg += &band(y + u16::from(is_lower_half) * HEIGHT / 2, HEIGHT / 2, &ink);
                continue;
            }
            let is_blank = |cell: &vt100::Cell| cell.contents().trim().is_empty();
            for word in run.split(|(_, cell)| is_blank(cell)).filter(|word| !word.is_empty()) {
                let text: String = word.iter().map(|(_, cell)| cell.contents().replace('<', "&lt;")).collect();
                let weight = if is_bold { " font-weight='bold'" } else { "" };
                svg += &format!("<text x='{}' y='{}' fill='{ink}'{weight}>{text}</text>", word[0].0, y + 15);
            }
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}
