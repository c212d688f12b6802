//! The inspector, in the panel's place: a square's entity on one page, and the last frame on another.

use ratatui::{
    style::Stylize,
    widgets::{Clear, Widget},
};

use super::{
    board::split,
    kit::*,
    pointer::{Neighbours, Pointer},
};
use crate::{
    board::Position,
    game::{Intent, Outcome},
    inspector::{self, Section, inspect_frame, inspect_square, leaps_from},
    notation::printable,
    rules::Path,
};

#[derive(Component)]
struct Inspection {
    square: Position,
    shows_frame: bool,
    /// The first line in view.
    first: usize,
    sections: Vec<Section>,
    leaps: Vec<Position>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(inspector::plugin)
        .add_systems(OnEnter(Screen::Inspector), open)
        .add_systems(Update, listen.in_set(Screen::Inspector))
        .add_systems(PostUpdate, point.after(ScreenSystems::DressMode).before(ScreenSystems::DrawBoard))
        .add_systems(
            PostUpdate,
            (
                (|mut clock: ResMut<Clock>| look_again(clock.reborrow())).run_if(resource_changed::<Path>),
                read_world,
                draw,
            )
                .chain()
                .in_set(Screen::Inspector),
        );
}

fn open(pointer: Option<Res<Pointer>>, path: Res<Path>, mut commands: Commands) {
    let square =
        pointer.map(|pointer| pointer.square).or(path.last().map(|here| here.position)).unwrap_or(Position::new(0, 0));
    let inspection = Inspection { square, shows_frame: false, first: 0, sections: Vec::new(), leaps: Vec::new() };
    commands.spawn((inspection, DespawnOnExit(Screen::Inspector)));
}

/// The game goes on under it, so that a component can be watched as it changes.
fn listen(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    neighbours: Neighbours,
    mut inspection: Single<&mut Inspection>,
    mut screen: ResMut<NextState<Screen>>,
    mut clock: ResMut<Clock>,
    mut commands: Commands,
) {
    let (input, square) = (input.take(), inspection.square);
    if input != Input::None {
        look_again(clock.reborrow());
    }
    match (&input, input.plain_key()) {
        (_, Some(KeyCode::Down)) if input.is_shifted() => inspection.first += 1,
        (_, Some(KeyCode::Up)) if input.is_shifted() => inspection.first = inspection.first.saturating_sub(1),
        _ if input.arrow().is_some() => inspection.square = neighbours.towards(square, &input).unwrap_or(square),
        (&Input::Square(clicked), _) => inspection.square = clicked,
        (_, Some(KeyCode::Char(digit @ '1'..='9'))) => {
            inspection.square = inspection.leaps.get(digit as usize - '1' as usize).copied().unwrap_or(square);
        }
        (_, Some(KeyCode::Tab)) => (inspection.shows_frame, inspection.first) = (!inspection.shows_frame, 0),
        (_, Some(KeyCode::PageDown)) => inspection.first += 10,
        (_, Some(KeyCode::PageUp)) => inspection.first = inspection.first.saturating_sub(10),
        (_, Some(KeyCode::Enter)) => commands.trigger(Request::Play(Intent::Move(square))),
        (_, Some(KeyCode::Esc | KeyCode::Char('q'))) => screen.set(Screen::Board),
        _ => match input.request(&actions) {
            Some(Request::Open(Screen::Inspector)) => screen.set(Screen::Board),
            Some(request @ (Request::Play(_) | Request::Watch(_) | Request::Open(_))) => commands.trigger(request),
            _ => {}
        },
    }
}

/// A frame is remembered only after it is drawn, so it takes another to show it.
fn look_again(mut clock: Mut<Clock>) {
    clock.alarm = Some(clock.now);
}

fn point(inspection: Single<&Inspection>, mut faces: Query<(&Position, &mut Face)>, mut scene: ResMut<Scene>) {
    for (&position, mut face) in &mut faces {
        face.bypass_change_detection().has_pointer = position == inspection.square;
    }
    scene.focus = Some(inspection.square);
}

fn read_world(world: &mut World, inspections: &mut QueryState<&mut Inspection>) -> Result {
    let &Inspection { square, shows_frame, .. } = inspections.single(world)?;
    let sections = if shows_frame { inspect_frame(world) } else { inspect_square(world, square) };
    let leaps = leaps_from(world, square);
    let mut inspection = inspections.single_mut(world)?;
    (inspection.sections, inspection.leaps) = (sections, leaps);
    Ok(())
}

fn draw(
    mut inspection: Single<&mut Inspection>,
    theme: Res<Theme>,
    layout: Res<BoardLayout>,
    game: Option<Res<Outcome>>,
    mut canvas: ResMut<Canvas>,
) {
    let mut area = split(canvas.area())[1];
    if area.x > 0 {
        area.x = area.x.min(layout.outline().right() + 2);
        area.width = canvas.area().width - area.x;
    }
    Clear.render(area, &mut canvas.buffer);
    canvas.on_click(area, Input::None);
    let wrapping = textwrap::Options::new(usize::from(area.width).max(8)).subsequent_indent("    ");
    let mut lines = Vec::new();
    for section in &inspection.sections {
        lines.push(Line::from(section.title.clone().bold()));
        for line in &section.lines {
            let style = if line.starts_with('*') { theme.key() } else { Style::new() };
            lines.extend(
                textwrap::wrap(&printable(line), &wrapping).iter().map(|part| Line::styled(part.to_string(), style)),
            );
        }
    }
    let room = usize::from(area.height).saturating_sub(3).max(1);
    inspection.first = inspection.first.min(lines.len().saturating_sub(room));
    for (row, line) in area.rows().zip(lines[inspection.first..].iter().take(room)) {
        canvas.line(row, line);
    }
    let button = |key, caption, code| Button::new(key, caption, Input::key(code));
    let mut paging = vec![button("Tab", if inspection.shows_frame { "square" } else { "last frame" }, KeyCode::Tab)];
    if inspection.first + room < lines.len() {
        paging.push(button("PgDn", "more", KeyCode::PageDown));
    } else if inspection.first > 0 {
        paging.push(button("PgUp", "up", KeyCode::PageUp));
    }
    let main = if game.is_some() {
        button("Enter", "go there", KeyCode::Enter)
    } else {
        button("space", "pause", KeyCode::Char(' '))
    };
    let mut foot = area.rows().skip(room);
    if let Some(row) = foot.next() {
        canvas.line(row, &Line::from("* written; arrows, digits follow".dim()));
    }
    for (row, buttons) in foot.zip([paging, vec![main, button("Esc", "back", KeyCode::Esc)]]) {
        Button::draw_row(&buttons, &mut canvas, *theme, row);
    }
}
