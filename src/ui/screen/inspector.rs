//! The inspector, in the panel's place: a square's entity on one page, and the last frame on
//! another.

use ratatui::{
    style::Stylize,
    widgets::{Clear, Widget},
};

use super::{
    board::split,
    playing::{Neighbours, Pointer},
    prelude::*,
    widgets::rest_of,
};
use crate::{
    features::inspector::{self, Section, inspect_frame, inspect_square, leaps_from},
    game::{GameSystems, Intent, Outcome, Path, Position},
    notation::printable,
};

/// What the open inspector shows.
#[derive(Component)]
struct Inspection {
    square: Position,
    shows_frame: bool,
    scroll: Scroll,
    leaps: Vec<Position>,
}

pub(super) fn plugin(app: &mut App) {
    let show = (look_again.run_if(resource_changed::<Path>), read_world.pipe(draw));
    app.add_plugins(inspector::plugin)
        .add_systems(OnEnter(Screen::Inspector), open)
        .add_systems(Update, listen.in_set(Screen::Inspector))
        .add_systems(
            PostUpdate,
            point
                .after(ScreenSystems::ModeFaces)
                .before(ScreenSystems::DrawBoard)
                .in_set(GameSystems::Drawing),
        )
        .add_systems(PostUpdate, show.chain().in_set(Screen::Inspector));
}

fn open(pointer: Option<Res<Pointer>>, path: Res<Path>, mut commands: Commands) {
    let square = pointer
        .map(|pointer| pointer.square)
        .or(path.last().map(|here| here.position))
        .unwrap_or(Position::new(0, 0));
    let inspection =
        Inspection { square, shows_frame: false, scroll: Scroll::default(), leaps: Vec::new() };
    commands.spawn((inspection, DespawnOnExit(Screen::Inspector)));
}

/// Takes the inspector's keys. The game goes on under it, so that a component can be watched as it
/// changes.
fn listen(
    input: Res<Input>,
    actions: Res<Actions>,
    neighbours: Neighbours,
    mut inspection: Single<&mut Inspection>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let square = inspection.square;
    if *input != Input::None {
        commands.run_system_cached(look_again);
    }
    match (&*input, input.code()) {
        (_, key) if !input.is_plain_arrow() && inspection.scroll.follow(key) => {}
        _ if input.arrow().is_some() => {
            inspection.square = neighbours.towards(square, &input).unwrap_or(square)
        }
        (&Input::Square(clicked), _) => inspection.square = clicked,
        (_, KeyCode::Char(digit @ '1'..='9')) => {
            inspection.square =
                inspection.leaps.get(digit as usize - '1' as usize).copied().unwrap_or(square);
        }
        (_, KeyCode::Tab) => {
            inspection.shows_frame ^= true;
            inspection.scroll = Scroll::default();
        }
        (_, KeyCode::Enter) => commands.trigger(Request::Play(Intent::Move(square))),
        _ => match input.request(&actions) {
            Some(Request::Open(Screen::Inspector)) => screen.set(Screen::Board),
            Some(request @ (Request::Play(_) | Request::Watch(_) | Request::Open(_))) => {
                commands.trigger(request)
            }
            _ => {}
        },
    }
}

/// Asks for another frame, because a frame can be inspected only after it has been drawn.
fn look_again(mut clock: ResMut<Clock>) {
    clock.alarm = Some(clock.now);
}

fn point(
    inspection: Single<&Inspection>,
    mut faces: Query<(&Position, &mut Face)>,
    mut scene: ResMut<Scene>,
) {
    for (&position, mut face) in &mut faces {
        face.bypass_change_detection().has_pointer = position == inspection.square;
    }
    scene.focus = Some(inspection.square);
}

/// Gives the page's text, and the squares that the digits lead to.
fn read_world(
    world: &mut World,
    inspections: &mut QueryState<&Inspection>,
) -> (Vec<Section>, Vec<Position>) {
    let Ok(&Inspection { square, shows_frame, .. }) = inspections.single(world) else {
        return Default::default();
    };
    let sections = if shows_frame { inspect_frame(world) } else { inspect_square(world, square) };
    (sections, leaps_from(world, square))
}

fn draw(
    In((sections, leaps)): In<(Vec<Section>, Vec<Position>)>,
    mut inspection: Single<&mut Inspection>,
    theme: Res<Theme>,
    layout: Res<BoardLayout>,
    game: Option<Res<Outcome>>,
    mut canvas: ResMut<Canvas>,
) {
    inspection.leaps = leaps;
    let mut area = split(canvas.area())[1];
    if area.x > 0 {
        area = rest_of(area, area.x.min(layout.outline().right() + 2));
    }
    Clear.render(area, &mut canvas.buffer);
    canvas.on_click(area, Input::None);
    let wrapping = textwrap::Options::new(usize::from(area.width).max(8)).subsequent_indent("    ");
    let mut lines = Vec::new();
    for section in sections {
        lines.push(Line::from(section.title.bold()));
        for line in &section.lines {
            let style = if line.starts_with('*') { theme.key() } else { Style::new() };
            lines.extend(
                textwrap::wrap(&printable(line), &wrapping)
                    .iter()
                    .map(|part| Line::styled(part.to_string(), style)),
            );
        }
    }
    let room = area.height.saturating_sub(3).max(1);
    canvas.lines(area.rows(), inspection.scroll.view(&lines, room));
    let mut paging = vec![Button::key(
        KeyCode::Tab,
        if inspection.shows_frame { "square" } else { "last frame" },
    )];
    paging.extend(inspection.scroll.button(lines.len(), room));
    let main = if game.is_some() {
        Button::key(KeyCode::Enter, "go there")
    } else {
        Button::key(KeyCode::Char(' '), "pause")
    };
    let mut foot = area.rows().skip(room.into());
    canvas.lines(foot.by_ref().take(1), &[Line::from("* written; arrows, digits follow".dim())]);
    for (row, buttons) in foot.zip([paging, vec![main, Button::key(KeyCode::Esc, "back")]]) {
        Button::draw_row(&buttons, &mut canvas, *theme, row);
    }
}
