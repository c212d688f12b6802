//! The rules of the game at hand, and every key.

use super::{board::legend, prelude::*};
use crate::features::status::Status;

/// Says how the game's mode is played, and what the signs on its board mean.
#[derive(Resource)]
pub(super) struct Basics(pub fn(&World) -> String);

/// The second page has the actions that few players need.
#[derive(Component, Default)]
#[require(Scroll)]
struct HelpPage {
    is_second: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Help), open)
        .add_systems(Update, listen.in_set(Screen::Help))
        .add_systems(PostUpdate, read_basics.pipe(draw).in_set(Screen::Help));
}

fn open(mut commands: Commands) {
    commands.spawn((HelpPage::default(), DespawnOnExit(Screen::Help)));
}

/// Scrolls, or closes the help. An action's key, or a click on its line, also takes the action.
fn listen(
    input: Res<Input>,
    actions: Res<Actions>,
    page: Single<(&mut HelpPage, &mut Scroll)>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let key = if input.code() == KeyCode::Char(' ') { KeyCode::PageDown } else { input.code() };
    let (mut page, mut scroll) = page.into_inner();
    if key == KeyCode::Tab {
        page.is_second ^= true;
        *scroll = Scroll::default();
        return;
    } else if !input.is_press() || scroll.follow(key) {
        return;
    }
    screen.set(Screen::Board);
    if !matches!(key, KeyCode::Char('q' | '?'))
        && let Some(request) = input.request(&actions)
    {
        commands.trigger(request);
    }
}

fn read_basics(world: &World) -> String {
    world.resource::<Basics>().0(world)
}

fn draw(
    In(basics): In<String>,
    status: Res<Status>,
    actions: Res<Actions>,
    faces: Query<&Face>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    page: Single<(&HelpPage, &mut Scroll)>,
    mut canvas: ResMut<Canvas>,
) {
    let (&HelpPage { is_second }, mut scroll) = page.into_inner();
    let width = Popup::inner_width(&canvas, 79);
    let mut lines = Vec::new();
    if !is_second {
        let mut text = vec![status.rules().join(" "), basics];
        text.extend(
            Some(legend(&status.marks, faces, &layout, *theme).join("   "))
                .filter(|line| !line.is_empty()),
        );
        let text = wrapped(text.join("\n").trim_start(), width, Style::new());
        lines.extend(text.into_iter().chain([Line::default()]).map(|line| (line, Input::None)));
    }
    for row in actions.rows.iter().filter(|row| row.is_rare == is_second) {
        let input = Input::Button(row.request.clone().unwrap_or(Request::Open(Screen::Prompt)));
        let caption = format!("{:<1$} {2}", row.usage(), if is_second { 18 } else { 10 }, row.help);
        let button = Button::new(&row.key.unwrap_or(':').to_string(), &caption, input);
        lines.push((button.line(*theme), button.input));
    }
    let [title, other] =
        if is_second { ["More keys", "first page"] } else { ["How to play", "more keys"] };
    let turn = actions.rows.iter().any(|row| row.is_rare).then(|| Button::key(KeyCode::Tab, other));
    Popup::draw_page(title, width, &lines, turn, &mut scroll, &mut canvas, *theme);
}
