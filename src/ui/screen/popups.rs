//! The two popups that only tell something: the player's record, and that a board has no tour.

use super::prelude::*;
use crate::{
    features::{coach::Unwinnable, host::Launch},
    game::History,
    notation::Day,
    rules::{Say, Variant, Vocabulary},
    ui::{record_text::record_lines, requests::PlayerProgress},
};

const RECORD_WIDTH: u16 = 58;

#[derive(Component)]
#[require(Scroll)]
struct RecordPage(Vec<(Line<'static>, Input)>);

pub(super) fn plugin(app: &mut App) {
    let listen = (scroll_record.in_set(Screen::Record), accept_longest_path.in_set(Screen::NoTour));
    let draw = (draw_record.in_set(Screen::Record), draw_no_tour.in_set(Screen::NoTour));
    app.add_systems(OnEnter(Screen::Record), open_record).add_systems(Update, listen).add_systems(
        PostUpdate,
        (open_no_tour.run_if(resource_added::<Unwinnable>).in_set(ScreenSystems::Follow), draw),
    );
}

fn open_record(progress: PlayerProgress, theme: Res<Theme>, mut commands: Commands) {
    let record = progress.record();
    let mut lines = Vec::new();
    for fault in &record.faults {
        lines.extend(wrapped(fault, RECORD_WIDTH, Style::new().bold()));
    }
    for line in
        record_lines(&record.standing(Day::today(), &progress.pack()), progress.host.has_dailies())
    {
        lines.push(highlight_days(&line, *theme));
    }
    let page = RecordPage(lines.into_iter().map(|line| (line, Input::None)).collect());
    commands.spawn((page, DespawnOnExit(Screen::Record)));
}

/// Colours what the record's calendar has in brackets: the dailies that were solved.
fn highlight_days(line: &str, theme: Theme) -> Line<'static> {
    let is_calendar = !line.contains([',', '.']);
    let mut styled = Line::default();
    for part in line.split_inclusive([']', ')']) {
        let bracket = part.rfind(['[', '(']).filter(|_| is_calendar);
        let (plain, marked) = part.split_at(bracket.unwrap_or(part.len()));
        let style = if marked.starts_with('[') { theme.chosen() } else { theme.key() };
        styled.extend([Span::raw(plain.to_owned()), Span::styled(marked.to_owned(), style)]);
    }
    styled
}

fn scroll_record(
    input: Res<Input>,
    mut scroll: Single<&mut Scroll>,
    mut screen: ResMut<NextState<Screen>>,
) {
    scroll.follow(input.code());
    if input.code() == KeyCode::Enter {
        screen.set(Screen::Board);
    }
}

fn draw_record(
    page: Single<(&RecordPage, &mut Scroll)>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let (RecordPage(lines), mut scroll) = page.into_inner();
    Popup::draw_page("Your record", RECORD_WIDTH, lines, None, &mut scroll, &mut canvas, *theme);
}

/// Says that the board has no tour. A proof that comes after the first move opens no popup.
fn open_no_tour(
    history: Res<History>,
    now: Res<State<Screen>>,
    mut screen: ResMut<NextState<Screen>>,
    mut say: MessageWriter<Say>,
) {
    if history.edits.is_empty() && *now == Screen::Board {
        screen.set(Screen::NoTour);
    } else {
        say.write(Say::new("This board has no tour. The menu offers the longest path as a goal."));
    }
}

fn accept_longest_path(
    input: Res<Input>,
    variant: Res<Variant>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    if input.code() == KeyCode::Enter {
        commands.insert_resource(Launch::new(&variant.scored_by_length()));
        screen.set(Screen::Board);
    }
}

fn draw_no_tour(
    unwinnable: Res<Unwinnable>,
    vocabulary: Res<Vocabulary>,
    theme: Res<Theme>,
    mut canvas: ResMut<Canvas>,
) {
    let reason = unwinnable.0.words(&|square| vocabulary.square(square));
    let text =
        format!("This game cannot be won: {reason}.\n\nHow long a path can you make instead?");
    let width = Popup::inner_width(&canvas, 50);
    let lines = wrapped(&text, width, Style::new());
    let buttons = vec![Button::key(KeyCode::Enter, "play for the longest path").main()];
    let room = Popup { title: "No tour", width, height: lines.len() as u16, buttons }
        .draw(&mut canvas, *theme);
    canvas.lines(room.rows(), &lines);
}
