//! Hides the board of a game that is played blind, and shows only the name of the piece's square.

use ratatui::layout::Constraint;

use super::{board::split, prelude::*};
use crate::{
    features::status::Status,
    game::{GameSystems, Outcome, Path},
    rules::{Sight, Vocabulary},
};

/// Present while the player looks at the board, which lasts until the next key or click.
#[derive(Resource)]
struct Looking;

pub(super) fn plugin(app: &mut App) {
    let is_hidden = |sight: Res<Sight>,
                     outcome: Res<Outcome>,
                     status: Res<Status>,
                     looking: Option<Res<Looking>>| {
        *sight == Sight::Blind && !outcome.is_over() && !status.is_own_win && looking.is_none()
    };
    app.add_observer(look)
        .add_systems(
            Update,
            look_away.run_if(resource_exists::<Looking>).in_set(ScreenSystems::FirstKeys),
        )
        .add_systems(
            PostUpdate,
            hide.run_if(is_hidden)
                .after(ScreenSystems::DrawBoard)
                .before(ScreenSystems::WritePanel)
                .in_set(GameSystems::Drawing),
        );
}

fn look(request: On<Request>, mut commands: Commands) {
    if *request == Request::ShowBoard {
        commands.insert_resource(Looking);
    }
}

fn look_away(input: Res<Input>, mut commands: Commands) {
    if input.is_press() {
        commands.remove_resource::<Looking>();
    }
}

fn hide(
    path: Res<Path>,
    vocabulary: Res<Vocabulary>,
    layout: Res<BoardLayout>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let room = split(canvas.area())[0];
    canvas.fill(room, Style::new());
    canvas.on_click(room, Input::None);
    let name = path.last().map_or("?".into(), |here| vocabulary.square(here.position));
    let middle = layout.area.centered(Constraint::Length(8), Constraint::Length(3));
    canvas.fill(middle, theme.chosen());
    canvas.lines(
        middle.rows().skip(usize::from(middle.height / 2)),
        &[Line::styled(format!("{name:^8}"), theme.chosen())],
    );
}
