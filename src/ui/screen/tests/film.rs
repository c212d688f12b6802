//! The README's animation: the frames of a real game, as an SVG in which each lies over the last.

use std::{fmt::Write, time::Duration};

use crossterm::event::KeyCode;
use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
    symbols::pixel::QUADRANTS,
};

use super::rig::*;
use crate::{
    game::{Grid, MoveLabel, Position},
    rules::Variant,
    ui::screen::input::Input,
};

const GROUND: &str = "#14161c";

/// Run this with `INSTA_UPDATE=always` to rewrite the picture, as for the snapshots.
#[test]
fn the_picture_in_the_readme_is_a_real_game() {
    let mut variant = Variant::default();
    variant.setup.start = Some(Position::new(7, 1));
    let mut rig = Rig::new(&variant);
    let began = rig.now;
    let mut frames = vec![(0, rig.resize(100, 30).buffer().clone())];
    let mut shoot = |rig: &mut Rig, input: Input, later: u64| {
        rig.now += Duration::from_millis(later);
        frames.push(((rig.now - began).as_millis(), rig.frame(input).buffer().clone()));
    };
    for (index, name) in tour_of(&variant).iter().skip(1).enumerate() {
        let square = rig.square(name);
        let world = rig.games.app.world();
        let label =
            world.get::<MoveLabel>(world.resource::<Grid>().entity(square).unwrap()).unwrap().0;
        let key = label
            .and_then(|label| char::from_digit(label, 10))
            .map(|digit| Input::key(KeyCode::Char(digit)));
        rig.now += Duration::from_millis(if index < 5 { 900 } else { 250 });
        rig.frame(key.unwrap_or(Input::Square(square)));
        shoot(&mut rig, Input::None, 200);
    }
    while rig.games.alarm().is_some() {
        shoot(&mut rig, Input::None, 90);
    }
    assert_eq!(rig.steps(), 64);

    let picture = svg(&frames);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screen.svg");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, &picture).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(picture.lines()), "{}", rig.text());
}

fn svg(frames: &[(u128, Buffer)]) -> String {
    let area = frames[0].1.area;
    let length = frames[frames.len() - 1].0 + 5000;
    let width = area.width * 10 + 20;
    let height = area.height * 20 + 20;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='-10 -10 {width} {height}' \
         font-family='DejaVu Sans Mono, Menlo, Consolas, monospace' font-size='16'>\n\
         <style>path{{shape-rendering:crispEdges}}\
         .d{{shape-rendering:auto;stroke-width:3.4;stroke-linecap:round}}</style>\n\
         <rect x='-10' y='-10' width='{width}' height='{height}' rx='8' fill='{GROUND}'/>\n"
    );
    let mut last = &Buffer::empty(area);
    for (time, frame) in frames {
        let start = *time as f64 / length as f64;
        let show = format!(
            "values='hidden;visible' keyTimes='0;{start:.4}' dur='{length}ms' calcMode='discrete'"
        );
        let animate =
            format!("<animate attributeName='visibility' {show} repeatCount='indefinite'/>");
        writeln!(svg, "<g>{animate}{}</g>", changes(last, frame)).unwrap();
        last = frame;
    }
    svg + "</svg>\n"
}

fn colour(colour: Color, default: &str) -> String {
    if let Color::Rgb(red, green, blue) = colour {
        format!("#{red:02x}{green:02x}{blue:02x}")
    } else {
        default.into()
    }
}

/// The SVG for the cells that differ between two frames. Blocks and dots are drawn as shapes, so
/// that they do not depend on the reader's fonts.
fn changes(before: &Buffer, after: &Buffer) -> String {
    let mut layers: [std::collections::BTreeMap<String, String>; 3] = Default::default();
    let mut texts = String::new();
    for row in after.area.rows() {
        let changed: Vec<(u16, &Cell)> = row
            .positions()
            .filter(|&at| before[at] != after[at])
            .map(|at| (at.x * 10, &after[at]))
            .collect();
        let y = row.y * 20;
        for run in changed.chunk_by(|one, other| one.0 + 10 == other.0 && one.1.bg == other.1.bg) {
            let ground = layers[0].entry(colour(run[0].1.bg, GROUND)).or_default();
            write!(ground, "M{} {y}h{}v20H{}z", run[0].0, 10 * run.len(), run[0].0).unwrap();
        }
        for (x, cell) in changed {
            let ink = colour(
                cell.fg,
                if cell.modifier.contains(Modifier::DIM) { "#8b90a0" } else { "#e6e8ee" },
            );
            let mut block = |left, top, width, height| {
                let path = layers[1].entry(ink.clone()).or_default();
                write!(path, "M{} {}h{width}v{height}h-{width}z", x + left, y + top)
            };
            match cell.symbol().chars().next().unwrap_or(' ') {
                ' ' => Ok(()),
                '█' => block(0, 0, 10, 20),
                '▀' => block(0, 0, 10, 10),
                '▄' => block(0, 10, 10, 10),
                '━' => block(0, 8, 10, 4),
                '─' => block(0, 10, 10, 1),
                symbol if let Some(bits) = QUADRANTS.iter().position(|&own| own == symbol) => (0
                    ..4)
                    .filter(|bit| bits >> bit & 1 == 1)
                    .try_for_each(|bit| block(bit % 2 * 5, bit / 2 * 10, 5, 10)),
                braille @ '\u{2800}'..='\u{28FF}' => {
                    let places = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
                    let mut dots =
                        (0..).zip(places).filter(|(bit, _)| braille as u32 >> bit & 1 == 1);
                    let path = layers[2].entry(ink).or_default();
                    dots.try_for_each(|(_, (col, line))| {
                        write!(path, "M{} {}h0", x + 2 + 5 * col, y + 2 + 5 * line)
                    })
                }
                '<' => write!(texts, "<text x='{x}' y='{}' fill='{ink}'>&lt;</text>", y + 15),
                other => write!(texts, "<text x='{x}' y='{}' fill='{ink}'>{other}</text>", y + 15),
            }
            .unwrap();
        }
    }
    let painted =
        layers.iter().zip(["fill", "fill", "class='d' stroke"]).flat_map(|(layer, paint)| {
            layer.iter().map(move |(colour, path)| format!("<path {paint}='{colour}' d='{path}'/>"))
        });
    painted.chain([texts]).collect()
}
