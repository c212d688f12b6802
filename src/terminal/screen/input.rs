//! Turns keys, clicks and pastes into commands.

use bevy_app::AppExit;
use bevy_ecs::{prelude::*, system::SystemParam};
use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};

use super::{
    commission::Commission,
    menu::{Menu, unfinished_games},
    runner::{Input, Waker},
    view::{Mode, Next, View},
};
use crate::{
    board::Position,
    game::Intent,
    notation::decode,
    rules::{Path, Variant},
    terminal::{
        Rulebook,
        advice::Question,
        command::{Command, Say},
    },
};

#[derive(SystemParam)]
pub(super) struct Controls<'w, 's> {
    view: ResMut<'w, View>,
    variant: Res<'w, Variant>,
    path: Res<'w, Path>,
    rulebook: Res<'w, Rulebook>,
    waker: Res<'w, Waker>,
    commands: MessageWriter<'w, Command>,
    say: MessageWriter<'w, Say>,
    exit: MessageWriter<'w, AppExit>,
    world: Commands<'w, 's>,
}

pub(super) fn read_input(mut inputs: MessageReader<Input>, mut controls: Controls) {
    for Input(event) in inputs.read() {
        let mode = std::mem::take(&mut controls.view.mode);
        controls.view.mode = match (mode, event) {
            (Mode::Prompt(line), Event::Key(key)) => controls.edit(line, key.code),
            (Mode::Prompt(line), Event::Paste(text)) => Mode::Prompt(line + &one_line(text)),
            (Mode::Board, Event::Paste(text)) => controls.submit(&one_line(text)),
            (Mode::Board, Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                let square = controls.view.board.square_at(mouse.column, mouse.row);
                controls.commands.write_batch(square.map(|square| Command::Play(Intent::Move(square))));
                Mode::Board
            }
            (mode @ Mode::Prompt(_), _) => mode,
            (mode, event) => match (mode, as_key(event)) {
                (Mode::Board, Some(key)) => controls.press(key),
                (mode, Some(key)) => controls.press_in_popup(mode, key),
                (mode, None) => mode,
            },
        };
    }
}

/// Starts the puzzle that the menu asked for, once it is made.
pub(super) fn collect_puzzle(mut controls: Controls) {
    let Mode::MakingPuzzle(commission) = &controls.view.mode else { return };
    match commission.result().cloned() {
        Some(Ok(puzzle)) => controls.switch_to(Next::puzzle(&puzzle)),
        Some(Err(error)) => drop(controls.say.write(Say::new(format!("That game cannot start: {error}.")))),
        None => return,
    }
    controls.view.mode = Mode::Board;
}

fn one_line(text: &str) -> String {
    decode(text.as_bytes()).unwrap_or_default().replace(['\n', '\t'], " ")
}

/// The key, with hjkl and the wheel as arrows.
pub(super) fn as_key(event: &Event) -> Option<KeyCode> {
    Some(match event {
        Event::Key(key) => match key.code {
            KeyCode::Char('h') => KeyCode::Left,
            KeyCode::Char('j') => KeyCode::Down,
            KeyCode::Char('k') => KeyCode::Up,
            KeyCode::Char('l') => KeyCode::Right,
            other => other,
        },
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => KeyCode::Up,
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => KeyCode::Down,
        _ => return None,
    })
}

impl Controls<'_, '_> {
    fn press(&mut self, key: KeyCode) -> Mode {
        let toggles = &mut self.view.toggles;
        match key {
            KeyCode::Char('a') => toggles.chess_names ^= true,
            KeyCode::Char('v') => toggles.step_numbers ^= true,
            KeyCode::Char('o') => toggles.verdicts ^= true,
            KeyCode::Char('e') => toggles.exits ^= true,
            KeyCode::Up => self.nudge(-1, 0),
            KeyCode::Down => self.nudge(1, 0),
            KeyCode::Left => self.nudge(0, -1),
            KeyCode::Right => self.nudge(0, 1),
            KeyCode::Char(':') => return Mode::Prompt(String::new()),
            KeyCode::Char('?') | KeyCode::F(1) => return Mode::Help { scroll: 0 },
            KeyCode::Char('n') => {
                return Mode::NewGame(Menu::new(self.view.toggles.kind, &self.variant, &self.rulebook));
            }
            KeyCode::Char('c') => return self.list_saved_games(),
            KeyCode::Char('0'..='9') if self.path.is_empty() => return Mode::Prompt(key.to_string()),
            _ => drop(self.commands.write_batch(command_for(key, self.view.cursor))),
        }
        Mode::Board
    }

    fn nudge(&mut self, rows: i32, cols: i32) {
        let moved = self.view.cursor.and_then(|cursor| cursor.offset(rows, cols));
        self.view.cursor = moved.filter(|&square| self.variant.setup.size.contains(square)).or(self.view.cursor);
        self.view.shows_cursor = true;
    }

    fn edit(&mut self, mut line: String, key: KeyCode) -> Mode {
        match key {
            KeyCode::Enter => return self.submit(&line),
            KeyCode::Esc => return Mode::Board,
            KeyCode::Backspace if line.pop().is_none() => return Mode::Board,
            KeyCode::Char(typed) => line.push(typed),
            _ => {}
        }
        Mode::Prompt(line)
    }

    fn submit(&mut self, line: &str) -> Mode {
        match Command::parse(line, self.variant.setup.size, &self.path) {
            Ok(Some(Command::Help)) => return Mode::Help { scroll: 0 },
            Ok(command) => drop(self.commands.write_batch(command)),
            Err(complaint) => drop(self.say.write(Say::new(complaint))),
        }
        Mode::Board
    }

    fn list_saved_games(&mut self) -> Mode {
        let mut games = Vec::new();
        for game in unfinished_games(&self.rulebook).take(15) {
            match game {
                Ok(game) => games.push(game),
                Err(error) => drop(self.say.write(Say::refused_save(&error))),
            }
        }
        match games.len() {
            0 => drop(self.say.write(Say::new("There is no other game to continue."))),
            1 => self.switch_to(games.remove(0).1),
            _ => return Mode::SavedGames { games, selected: 0 },
        }
        Mode::Board
    }

    fn switch_to(&mut self, next: Next) {
        self.world.insert_resource(next);
        self.exit.write(AppExit::Success);
    }

    fn press_in_popup(&mut self, mut mode: Mode, key: KeyCode) -> Mode {
        match (&mut mode, key) {
            (Mode::Help { scroll }, KeyCode::Down) => *scroll += 1,
            (Mode::Help { scroll }, KeyCode::Up) => *scroll = scroll.saturating_sub(1),
            (Mode::Help { .. }, _) | (_, KeyCode::Esc | KeyCode::Char('q')) => return Mode::Board,
            (Mode::NewGame(menu), KeyCode::Enter) => {
                self.view.toggles.kind = menu.kind();
                if let Some(order) = menu.order() {
                    return Mode::MakingPuzzle(Commission::start(order, self.waker.0.clone()));
                }
                self.switch_to(Next::new(menu.tour(&self.rulebook)));
                return Mode::Board;
            }
            (Mode::NewGame(menu), key) => menu.press(key),
            (Mode::SavedGames { games, selected }, KeyCode::Enter) => {
                self.switch_to(games.remove(*selected).1);
                return Mode::Board;
            }
            (Mode::SavedGames { games, selected }, KeyCode::Down) => *selected = (*selected + 1) % games.len(),
            (Mode::SavedGames { games, selected }, KeyCode::Up) => {
                *selected = (*selected + games.len() - 1) % games.len()
            }
            _ => {}
        }
        mode
    }
}

fn command_for(key: KeyCode, cursor: Option<Position>) -> Option<Command> {
    Some(match key {
        KeyCode::Enter | KeyCode::Char(' ') => Command::Play(Intent::Move(cursor?)),
        KeyCode::Char('u') | KeyCode::Backspace => Command::Play(Intent::Undo),
        KeyCode::Char('r') => Command::Play(Intent::Redo),
        KeyCode::Char('R') => Command::Play(Intent::Restart),
        KeyCode::Char('t') => Command::Ask(Question::Hint),
        KeyCode::Char('w') => Command::Ask(Question::Why),
        KeyCode::Char('b') => Command::Ask(Question::Rewind),
        KeyCode::Char('s') => Command::Ask(Question::Solve),
        KeyCode::Char('q') => Command::Quit,
        KeyCode::Char(digit) => Command::Play(Intent::Label(digit.to_digit(10)?)),
        _ => return None,
    })
}
