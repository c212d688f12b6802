//! Draws the draft on the board that a player sees, with the verdict and the palette beside it.

use ratatui::layout::{Constraint, Layout};

use super::Desk;
use crate::{
    engines::leaps_by_arithmetic,
    features::{
        check::LevelReport,
        editor::{Brush, Document},
        status::Status,
    },
    game::{Piece, Position},
    notation::printable,
    ui::screen::{board::split, playing::Pointer, prelude::*, widgets::cut_to},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, set_faces.in_set(ScreenSystems::Faces))
        .add_systems(PostUpdate, draw_panel.in_set(ScreenSystems::DrawPanel));
}

fn set_faces(
    document: Res<Document>,
    desk: Res<Desk>,
    status: Res<Status>,
    pointer: Res<Pointer>,
    piece: Res<Piece>,
    theme: Res<Theme>,
    mut faces: Query<(&Position, &mut Face)>,
    mut scene: ResMut<Scene>,
) {
    let draft = document.draft();
    let setup = draft.setup();
    let pending = LevelReport::default();
    let verdict = desk.verdict.as_ref().unwrap_or(&pending);
    let path =
        if desk.shows_solution && draft.path.is_empty() { &verdict.solution } else { &draft.path };
    let is_drawing = matches!(desk.palette[desk.brush], Brush::Path);
    let head = draft.path.last().filter(|_| is_drawing);
    let in_reach =
        Vec::from_iter(head.into_iter().flat_map(|&head| leaps_by_arithmetic(*piece, head)));
    let has_pipe = desk.is_line;
    for (&square, mut face) in &mut faces {
        let step = path.iter().position(|&own| own == square);
        let mut new = match (setup.clues.get(&square), step) {
            _ if !setup.size.contains(square) => Face::default(),
            _ if setup.holes.contains(&square) => Face::new("#", Tone::Hole),
            (Some(clue), _) => Face::new(format!("[{clue}]"), Tone::Free),
            _ if setup.start == Some(square) => Face::new("S", Tone::Piece),
            _ if setup.end == Some(square) => Face::new("E", Tone::Free),
            (_, Some(_)) if has_pipe => Face::new("", Tone::Visited),
            (_, Some(index)) => Face::new((index + 1).to_string(), Tone::Visited),
            _ if in_reach.contains(&square) => Face::new("", Tone::Legal),
            _ => Face::default(),
        };
        if desk.chosen.contains(&square) {
            new.tone = Tone::Piece;
        } else if verdict.lit.contains(&square) && draft.path.is_empty() && new.tone != Tone::Hole {
            new.tone = if verdict.winnable == Some(true) { Tone::Lit } else { Tone::Losing };
        }
        new.has_pointer = square == pointer.square;
        face.set_if_neq(new.marked(&status.marks, square, *theme));
    }
    *scene = Scene {
        path: path.clone(),
        leaps: path.len().saturating_sub(1) as f32,
        full_length: path.len(),
        trail: TrailMode::Whole,
        has_pipe,
        focus: Some(pointer.square),
        marks: status.marks.clone(),
        ..Scene::default()
    };
}

fn draw_panel(
    document: Res<Document>,
    desk: Res<Desk>,
    actions: Res<Actions>,
    status: Res<Status>,
    pointer: Res<Pointer>,
    piece: Res<Piece>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let draft = document.draft();
    let brush = &desk.palette[desk.brush];
    let buttons = Vec::from_iter(actions.buttons(&Default::default()).filter_map(Button::of));
    let verdict = desk.verdict.as_ref();
    let words = &verdict.map_or("The solver is thinking...".into(), LevelReport::verdict);
    let mut area = split(canvas.area())[1];
    if area.x == 0 {
        // A panel under the board has no room for the palette, so it names only the selected brush.
        let text = format!("Brush (Tab): {}. ? help\n{}\n{words}", brush.name(), desk.notice);
        return canvas
            .lines(area.rows(), &wrapped(&text.replace("\n\n", "\n"), area.width, Style::new()));
    }
    area.x = area.x.min(layout.outline().right() + 3);
    area.width -= 1;
    area = area.centered_vertically(Constraint::Length(layout.outline().height.clamp(24, 32)));
    // A long palette scrolls to keep the selected brush in view.
    let palette_rows = desk.palette.len().div_ceil(3).min(usize::from(area.height) / 3);
    let first = (desk.brush / 3 + 1).saturating_sub(palette_rows) * 3;
    let [head, body, palette, advice, foot] = Layout::vertical([
        Constraint::Length(3),
        Constraint::Fill(1),
        Constraint::Length(palette_rows as u16),
        Constraint::Length(3),
        Constraint::Length(buttons.len().div_ceil(2) as u16),
    ])
    .areas(area);

    let file =
        document.file.as_ref().and_then(|file| file.file_name()).map(|name| name.to_string_lossy());
    let title = Some(&*draft.level.title).filter(|title| !title.is_empty()).or(file.as_deref());
    let mut facts = format!("{} {}", draft.setup().size, *piece);
    facts.extend(draft.setup().target.map(|target| format!(", {target}")));
    facts.extend((!document.is_saved()).then_some(", not saved"));
    let size = draft.setup().size;
    let under_pointer = status.marks.spoken(pointer.square, size);
    let under_pointer =
        under_pointer.map(|marks| format!("{}: {marks}", size.name(pointer.square)));
    let heading = [
        Line::styled(printable(title.unwrap_or("A new level")), Style::new().bold()),
        Line::styled(facts, Style::new().dim()),
        Line::styled(under_pointer.unwrap_or_default(), Style::new().dim()),
    ];
    canvas.lines(head.rows(), &heading);
    let mut lines = wrapped(&desk.notice, area.width, Style::new().bold());
    lines.retain(|_| !desk.notice.is_empty());
    lines.extend(wrapped(words, area.width, Style::new()));
    cut_to(&mut lines, body.height.into());
    canvas.lines(body.rows(), &lines);

    let cells = palette
        .rows()
        .flat_map(|row| Layout::horizontal([10, 10, 13].map(Constraint::Fill)).areas::<3>(row));
    for ((index, own), cell) in desk.palette.iter().enumerate().skip(first).zip(cells) {
        let is_on = matches!(own, Brush::Switch(_)) && draft.level.variant.has_rule(own.name());
        let mark = if index == desk.brush {
            ">"
        } else if is_on {
            "+"
        } else {
            " "
        };
        let style = match (index == desk.brush, is_on) {
            (true, _) => theme.chosen(),
            (_, true) => theme.square(Tone::Legal, false),
            _ => Style::new(),
        };
        let name = format!(
            "{mark}{:<1$.1$}",
            printable(own.name()),
            usize::from(cell.width).saturating_sub(1)
        );
        canvas.clickable_line(cell, &Line::styled(name, style), Input::Item(index, KeyCode::Null));
    }
    let text = match brush {
        Brush::Switch(rule) if draft.level.variant.has_rule(rule.name()) => {
            "This rule is on. Enter turns it off.".into()
        }
        _ => brush.advice(),
    };
    canvas.lines(
        advice.rows(),
        &wrapped(&format!("{text} Tab: next brush."), area.width, Style::new().dim()),
    );
    Button::draw_in_pairs(&buttons, &mut canvas, *theme, foot);
}
