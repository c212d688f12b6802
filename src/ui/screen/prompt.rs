//! The line at the bottom, and the meaning of text that is typed there or pasted: a word or a
//! move, a puzzle's ID, a saved game, or a tour in any notation that `check` reads.

use bevy_ecs::system::SystemParam;
use crossterm::event::Event;
use itertools::Itertools;
use ratatui::{
    style::Stylize,
    widgets::{Clear, Paragraph, Widget},
};
use tui_input::{InputRequest, backend::crossterm::EventHandler};

use super::prelude::*;
use crate::{
    engines::Monitor,
    features::{
        check::{CheckedTour, Finder, VariantFor},
        drills::Drill,
        host::{Host, Launch},
        levels::LevelFile,
        notes::Worksheet,
        saves::{Save, SavedGame},
        status::NextGame,
    },
    game::{Grid, Intent, MoveLabel, Piece, Position},
    notation::{HoleMarks, KnownBoard, Passages, Reading, Setup, parse_squares, plain, printable},
    rules::{BoardGraph, Variant},
    solver::{Answer, Solver},
    ui::{requests::hand_over, typing::Typing},
};

#[derive(Resource, Default)]
pub(super) struct Prompt {
    pub line: tui_input::Input,
    /// Whether the prompt is asking for a question's answer, which hides its usual placeholder.
    pub is_answer: bool,
    /// Whether it holds only a column's letter, which was typed on the board, and waits for its row.
    pub is_naming: bool,
    /// The lines that were entered, oldest first.
    history: Vec<String>,
    /// How far back in `history` the current line was recalled from, or 0 for a new line.
    recalled: usize,
}

impl Prompt {
    fn recall(&mut self, lines_back: usize) {
        self.recalled = lines_back.min(self.history.len());
        self.line = self
            .history
            .get(self.history.len() - self.recalled)
            .cloned()
            .unwrap_or_default()
            .into();
    }
}

/// Text that was entered at the prompt, or pasted.
#[derive(Event)]
pub(super) struct Entered(pub String);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Prompt>()
        .add_systems(Update, listen.in_set(Screen::Prompt))
        .add_systems(PostUpdate, draw.in_set(Screen::Prompt))
        .add_systems(OnExit(Screen::Prompt), close);
}

fn close(mut prompt: ResMut<Prompt>) {
    prompt.recall(0);
    (prompt.is_answer, prompt.is_naming) = (false, false);
}

/// On the board, a paste counts as entered.
pub(super) fn paste_on_board(mut input: ResMut<Input>, mut commands: Commands) {
    if let Input::Paste(text) = &*input {
        commands.trigger(Entered(text.clone()));
        input.take();
    }
}

/// Handles text that is entered or pasted during a game.
pub(super) fn take_text(text: On<Entered>, mut pasting: Pasting) {
    pasting.submit(&text.0);
}

fn listen(
    mut input: ResMut<Input>,
    prompt: ResMut<Prompt>,
    grid: Res<Grid>,
    mut screen: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    let prompt = prompt.into_inner();
    match input.take() {
        Input::None | Input::Drag(_) | Input::Hover(_) => return,
        // A square's name needs no Enter, and a stray letter before it is dropped.
        Input::Paste(name) if prompt.is_naming => commands.trigger(Entered(name)),
        Input::Key(key)
            if prompt.is_naming
                && let Some(typed) = key.code.as_char() =>
        {
            let name = if typed.is_ascii_digit() {
                format!("{}{typed}", prompt.line.value())
            } else {
                typed.into()
            };
            if !typed.is_ascii_digit() || grid.size().parse_square(&format!("{name}0")).is_ok() {
                prompt.line = name.into();
                return;
            }
            commands.trigger(Entered(name));
        }
        Input::Key(key) => match key.code {
            KeyCode::Enter => {
                let line = prompt.line.value();
                commands.trigger(Entered(line.into()));
                if !line.trim().is_empty() && prompt.history.last().is_none_or(|last| last != line)
                {
                    prompt.history.push(line.into());
                }
                // Clears the line here, because it may start another game, which inherits the
                // prompt before `close` runs.
                prompt.recall(0);
            }
            KeyCode::Esc => {}
            KeyCode::Backspace if prompt.line.value().is_empty() => {}
            KeyCode::Up => return prompt.recall(prompt.recalled + 1),
            KeyCode::Down => return prompt.recall(prompt.recalled.saturating_sub(1)),
            _ => {
                prompt.line.handle_event(&Event::Key(key));
                return;
            }
        },
        // A paste of several lines, or a very long one, is entered at once without editing.
        Input::Paste(text) if text.trim().contains(['\n', '\r']) || text.len() > 4096 => {
            commands.trigger(Entered(text))
        }
        Input::Paste(text) => {
            for character in
                printable(&text.trim_end_matches(['\n', '\r']).replace('\t', " ")).chars()
            {
                prompt.line.handle(InputRequest::InsertChar(character));
            }
            return;
        }
        _ => {}
    }
    screen.set(Screen::Board);
}

fn draw(prompt: Res<Prompt>, mut canvas: ResMut<Canvas>) {
    let Some(row) = canvas.area().rows().next_back() else { return };
    let field = Rect { x: 1, width: row.width.saturating_sub(1), ..row };
    let scroll = prompt.line.visual_scroll(field.width.saturating_sub(1).into());
    let text = match prompt.line.value() {
        "" if !prompt.is_answer => Paragraph::new("a word, a square or an ID").dim(),
        typed => Paragraph::new(typed).scroll((0, scroll as u16)),
    };
    Clear.render(row, &mut canvas.buffer);
    Paragraph::new(":").render(row, &mut canvas.buffer);
    text.render(field, &mut canvas.buffer);
    canvas.caret =
        Some((field.x + prompt.line.visual_cursor().saturating_sub(scroll) as u16, row.y).into());
}

/// Takes text that was entered or pasted.
#[derive(SystemParam)]
pub(super) struct Pasting<'w, 's> {
    typing: Typing<'w, 's>,
    variant: Res<'w, Variant>,
    host: Res<'w, Host>,
    drill: Option<Res<'w, Drill>>,
    worksheet: Res<'w, Worksheet>,
    graph: Res<'w, BoardGraph>,
    labels: Query<'w, 's, (&'static Position, &'static MoveLabel)>,
}

impl Pasting<'_, '_> {
    fn submit(&mut self, text: &str) {
        let text = self.after_entries(self.with_names_apart(plain(text)));
        if self.drill.is_some() {
            // A drill takes only words and moves, so that no pasted game can replace it.
            return self.typing.submit(&text);
        }
        if let Some(launch) = self.as_stored_game(&text) {
            hand_over(launch, &mut self.typing.commands);
            return;
        }
        let tour = self.as_tour(&text);
        // A numbered grid could be a tour or a board of clues. It is read as a tour if all of its
        // steps are legal.
        let is_legal = |tour: &CheckedTour| tour.findings.legal.steps() == tour.reading.steps.len();
        let is_picture = text.trim().contains('\n') && !tour.as_ref().is_some_and(is_legal);
        if let Some(launch) = is_picture.then(|| self.as_board(&text)).flatten() {
            hand_over(Ok(launch), &mut self.typing.commands);
        } else if let Some(tour) = tour {
            self.play(tour);
        } else {
            self.typing.submit(&text.replace(['\n', '\t'], " "));
        }
    }

    /// Puts spaces between the names of squares that were typed together, as in `g6f8`.
    fn with_names_apart(&self, text: String) -> String {
        let starts = text.char_indices().filter(|(_, c)| c.is_ascii_lowercase()).map(|(at, _)| at);
        let names = Vec::from_iter(
            starts.chain([text.len()]).tuple_windows().map(|(from, to)| &text[from..to]),
        );
        let is_name = |name: &&str| self.variant.setup.size.parse_square(name).is_ok();
        if names.concat() == text
            && names.iter().all(is_name)
            && !text.contains(char::is_whitespace)
        {
            names.join(" ")
        } else {
            text
        }
    }

    /// In a puzzle, puts the entered run of steps from 1 before typed squares, so that they
    /// continue that run.
    fn after_entries(&self, text: String) -> String {
        let size = self.variant.setup.size;
        let opening = self.worksheet.opening(&self.graph.0);
        let entered = opening.get(self.typing.path.len()..).unwrap_or_default();
        match parse_squares(&text, size).as_deref() {
            Ok(squares @ [first, ..]) if !entered.is_empty() && !opening.contains(first) => {
                entered.iter().chain(squares).map(|&square| size.name(square)).join(" ")
            }
            _ => text,
        }
    }

    fn as_stored_game(&self, text: &str) -> Option<Result<Launch, String>> {
        if Save::is_save(text) {
            return Some(
                SavedGame::open(text, &self.host.rulebook)
                    .map(|game| Launch::loading(game, &self.host)),
            );
        }
        let next = if LevelFile::is_level(text.as_bytes()) {
            let file = LevelFile::read(text.as_bytes(), &self.host.rulebook)
                .map_err(|fault| fault.to_string());
            file.and_then(|file| NextGame::of_level("shared", file.level))
        } else if Variant::is_id(text) {
            NextGame::of_id(text.trim(), &self.host.rulebook)
        } else {
            return None;
        };
        Some(next.and_then(|next| Launch::of(next, &self.host, Monitor::default())))
    }

    /// The game on a pasted board. A picture does not name its piece or its kind of puzzle, so this
    /// takes the first combination that may have a solution, trying the current game's first.
    fn as_board(&self, text: &str) -> Option<Launch> {
        let rulebook = &self.host.rulebook;
        let kinds = rulebook.known.iter().filter(|rule| rule.is_puzzle()).map(Some);
        let kinds = [self.variant.kind_of_puzzle(), None].into_iter().chain(kinds).dedup();
        let mut boards = Vec::new();
        for kind in kinds {
            let named = Vec::from_iter(kind.map(|rule| rule.name().to_owned()));
            let Ok(file) =
                LevelFile::read_with(text.as_bytes(), rulebook, &HoleMarks::default(), &named)
            else {
                continue;
            };
            let pieces =
                [self.variant.setup.piece, Piece::KNIGHT, Piece::KING].into_iter().unique();
            for piece in pieces.filter(|&piece| kind.is_none() || piece == Piece::KNIGHT) {
                let mut board = file.level.variant.clone();
                board.setup.piece = piece;
                boards.extend(board.check_for_play().is_ok().then_some(board));
            }
        }
        let solver = Solver::new().threads(1).time_limit(std::time::Duration::from_millis(300));
        let board = boards
            .iter()
            .find(|board| matches!(solver.tour(board), Ok(Answer::Found(_) | Answer::GaveUp)))?;
        Some(Launch::new(board))
    }

    /// The first tour in `text`. It is `None` if the text is an action's word, or moves that
    /// continue the current path.
    fn as_tour(&self, text: &str) -> Option<CheckedTour> {
        let size = self.variant.setup.size;
        if self.typing.is_word(text)
            || parse_squares(text, size).is_ok_and(|squares| self.go_on(&squares))
        {
            return None;
        }
        let first = |hints, variant_for: VariantFor| {
            let lines = text.split_inclusive('\n').map(|line| Ok(line.into()));
            Finder::new(Passages::new(lines, hints)).next(variant_for).ok()??.tour.ok()
        };
        let on_own_board = |_: &Reading| Ok(self.variant.clone());
        let on_any_board = |reading: &Reading| {
            let setup = Setup {
                holes: reading.holes.clone(),
                piece: self.variant.setup.piece,
                ..Setup::new(reading.size)
            };
            Ok(self.host.rulebook.variant(setup))
        };
        let hints = KnownBoard {
            size: Some(size),
            holes: self.variant.setup.holes.len(),
            ..KnownBoard::default()
        };
        let here = first(hints, &on_own_board);
        // A list of squares opens another board only if it is a whole tour there, so that a typing
        // mistake does not end this game.
        let elsewhere = first(KnownBoard::default(), &on_any_board)
            .filter(|tour| tour.is_tour() || parse_squares(text, size).is_err());
        let readings =
            elsewhere.into_iter().chain(here).filter(|tour| tour.findings.legal.steps() >= 3);
        readings.max_by_key(|tour| (tour.is_tour(), tour.findings.legal.steps()))
    }

    /// Whether `squares` are moves from the position, and not a tour from its start.
    fn go_on(&self, squares: &[Position]) -> bool {
        let is_next = |(position, label): (&Position, &MoveLabel)| {
            *position == squares[0] && label.0.is_some()
        };
        squares.len() < 3 || self.labels.iter().any(is_next)
    }

    fn play(&mut self, tour: CheckedTour) {
        let Typing { path, commands, .. } = &mut self.typing;
        let mut squares: Vec<Position> =
            tour.reading.steps.iter().map_while(|&step| step).collect();
        if tour.variant.setup != self.variant.setup {
            return commands.insert_resource(Launch::new(&tour.variant).playing(squares));
        }
        let made = path.iter().zip(&squares).take_while(|(made, to)| made.position == **to).count();
        commands.write_message(Intent::Keep(made, Vec::new()));
        commands.write_message(Intent::Moves(squares.split_off(made)));
    }
}
