//! Draws the game: the board, the panel, the prompt and any popup.

use bevy_ecs::prelude::*;
use ratatui::{Frame, layout::Rect, style::Style, widgets::Clear};

use super::{
    board_view::put,
    faces::Faces,
    page::{self, Panel, popup},
    runner::present,
    theme::Theme,
    view::{Mode, Offer, View},
};
use crate::{
    board::{Grid, Piece, Position},
    game::{History, Outcome},
    notation::{legend, printable},
    rules::{Itinerary, Path},
    terminal::{advice::Adviser, prose},
};

const ALL_KEYS: &str = "
Move    1-8 a labelled move, or click it, or arrows or hjkl and Enter
        : types a square (2 1 or b6) or a word (save FILE); paste works
Change  u undo   r redo   R restart   n new game   c continue a saved one
Coach   t hint   w where did I go wrong?   b back to just before that
        s show a solution (undo takes it away)
        o mark the moves that win (+), lose (x) or are unknown (?)
        e show each move's exits (1:3); the fewest is usually best
View    v step numbers   a chess names   q quit (the game is saved)

K you   * visited   -*- your last square   # hole   [9] reach on step 9
S where you started   E where to end";

pub(super) fn draw(world: &mut World) {
    present(world, |world, frame| {
        let (theme, size) = (*world.resource::<Theme>(), world.resource::<Grid>().size());
        let [board_room, panel_room] = page::split(frame.area());
        let (view, faces) = (world.resource::<View>(), Faces::new(world));
        let board = view.board.fit(size, board_room, faces.narrowest(), view.cursor.unwrap_or(Position::new(0, 0)));
        board.draw(frame.buffer_mut(), theme, view.toggles.chess_names, |square| faces.of(square));

        let mut status = status(world);
        status.extend(board.is_scrolled().then(|| "The arrows scroll the board.".into()));
        let title = format!("Knight's tour, {size}");
        Panel { title, status, message: &message(world), keys: keys(world) }.draw(frame, panel_room, &board);
        let most_scroll = draw_mode(world, frame, theme);
        page::finish(frame, theme);

        let mut view = world.resource_mut::<View>();
        view.board = board;
        if let Mode::Help { scroll } = &mut view.mode {
            *scroll = most_scroll.min(*scroll);
        }
    });
}

fn status(world: &World) -> Vec<String> {
    const BAR: usize = 12;
    let (steps, squares) = (world.resource::<Path>().len(), world.resource::<Itinerary>().0.len());
    let [done, left] = world.resource::<Theme>().pick(["█", "░"], ["#", "."]);
    let bar = done.repeat(BAR * steps / squares) + &left.repeat(BAR - BAR * steps / squares);
    let mut lines = vec![format!("{steps} of {squares} squares {bar}")];
    lines.extend(prose::next_clue(world).into_iter().chain(prose::goal(world)).chain(legend(world)));
    let toggles = world.resource::<View>().toggles;
    lines.extend(toggles.verdicts.then(|| "+ still wins   x loses".into()));
    lines.extend(toggles.exits.then(|| "1:3 means move 1 has 3 exits".into()));
    lines.extend(world.resource::<Adviser>().is_thinking().then(|| "The coach is thinking...".into()));
    lines
}

fn message(world: &World) -> String {
    let (view, piece) = (world.resource::<View>(), world.resource::<Piece>());
    let is_new = world.resource::<History>().edits.is_empty();
    let usual = match world.resource::<Outcome>() {
        Outcome::Won(_) => return format!("{} {}", prose::ending(world).unwrap_or_default(), view.message),
        outcome if outcome.is_over() => prose::ending(world).unwrap_or_default(),
        Outcome::Placing => format!("Choose a square for the {piece}: click, or arrows and Enter."),
        _ if is_new || world.resource::<Path>().len() == 1 => "Press a move's number, or click it.".into(),
        _ => String::new(),
    };
    match (is_new, world.get_resource::<Offer>()) {
        _ if !view.message.is_empty() => view.message.clone(),
        (true, Some(Offer(game))) => format!("Welcome! {usual}{}\n\nOr press c to continue: {game}.", view.greeting),
        (true, None) => format!("Welcome! {usual}{}", view.greeting),
        (false, _) => usual,
    }
}

fn keys(world: &World) -> Vec<(&'static str, &'static str)> {
    let mut keys = match world.resource::<Outcome>() {
        Outcome::Won(_) => vec![("u", "undo"), ("R", "restart")],
        outcome if outcome.is_over() => vec![("u", "undo"), ("w", "why"), ("b", "rewind"), ("s", "solution")],
        _ => vec![
            ("u", "undo"),
            ("r", "redo"),
            ("t", "hint"),
            ("w", "why"),
            ("o", "winning moves"),
            ("e", "exits"),
            ("b", "rewind"),
            ("s", "solution"),
        ],
    };
    keys.extend([("n", "new game"), (":", "type"), ("?", "help"), ("q", "quit")]);
    keys
}

/// Draws the prompt or a popup, and gives how far that can scroll.
fn draw_mode(world: &World, frame: &mut Frame, theme: Theme) -> u16 {
    match &world.resource::<View>().mode {
        Mode::Board => 0,
        Mode::Prompt(line) => {
            let area = Rect { y: frame.area().bottom().saturating_sub(1), height: 1, ..frame.area() }
                .intersection(frame.area());
            let typed: Vec<char> = printable(line).chars().collect();
            let shown: String =
                typed[typed.len().saturating_sub(area.width.saturating_sub(2).into())..].iter().collect();
            frame.render_widget(Clear, area);
            put(frame.buffer_mut(), 0, area.y, &format!(":{shown}"), Style::new());
            frame.set_cursor_position((1 + textwrap::core::display_width(&shown) as u16, area.y));
            0
        }
        Mode::Help { scroll } => {
            let mut lines = vec![prose::how_it_moves(*world.resource::<Piece>())];
            lines.extend(prose::goal(world).into_iter().chain(ALL_KEYS.lines().map(String::from)).chain(legend(world)));
            popup(frame, theme, "How to play", &lines, *scroll, None)
        }
        Mode::NewGame(menu) => popup(frame, theme, "New game", &menu.lines(), 0, Some(menu.selected)),
        Mode::MakingPuzzle(_) => popup(frame, theme, "New game", &["Making the puzzle... Esc cancels".into()], 0, None),
        Mode::SavedGames { games, selected } => {
            let lines: Vec<_> = games.iter().map(|(line, _)| line.clone()).collect();
            popup(frame, theme, "Continue a game", &lines, selected.saturating_sub(2) as u16, Some(*selected))
        }
    }
}
