//! Drives the games as the runner does, on a clock of its own.

use bevy_app::App;
use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::{buffer::Buffer, layout::Size};
use tempfile::TempDir;
use termprofile::TermProfile;

use crate::{
    features::{
        editor::Document,
        host::{Audience, Host, Launch},
        storage::Home,
    },
    game::{Path, Position},
    notation::Setup,
    rules::Variant,
    solver::{Answer, Solver},
    ui::screen::{
        editor,
        game::start_game,
        games::Games,
        input::Input,
        theme::{PALETTES, Theme},
        title,
    },
};

pub const FULL_COLOUR: Theme = Theme {
    palette: &PALETTES[0],
    colours: TermProfile::TrueColor,
    is_ascii: false,
    has_bright_grounds: true,
};

pub struct Rig {
    pub games: Games,
    pub home: TempDir,
    pub now: Duration,
    size: Size,
}

pub fn board(size: &str) -> Variant {
    Variant::new(Setup::new(size.parse().unwrap()))
}

/// The names of a tour's squares.
pub fn tour_of(variant: &Variant) -> Vec<String> {
    let Ok(Answer::Found(tour)) = Solver::new().tour(variant) else {
        panic!("{variant:?} has no tour")
    };
    tour.positions().map(|square| tour.size().name(square)).collect()
}

impl Rig {
    /// A game at 80x24.
    pub fn new(variant: &Variant) -> Self {
        Self::with(variant, FULL_COLOUR, tempfile::tempdir().unwrap())
    }

    pub fn with(variant: &Variant, theme: Theme, directory: TempDir) -> Self {
        Self::of_app(theme, directory, |host| {
            start_game(&Launch::new(variant), host, Audience::Screen).unwrap()
        })
    }

    /// The program as it starts with no arguments, on the title.
    pub fn bare(directory: TempDir) -> Self {
        Self::of_app(FULL_COLOUR, directory, |host| {
            let mut game =
                start_game(&Launch::new(&Variant::default()), host, Audience::Screen).unwrap();
            title::begin_on_title(&mut game);
            game
        })
    }

    /// The editor, on this file of `directory` or else on the latest draft.
    pub fn editing(directory: TempDir, name: Option<&str>) -> Self {
        let file = name.map(|name| directory.path().join(name));
        Self::of_app(FULL_COLOUR, directory, |host| {
            let document = file.map_or_else(
                || Document::latest(host),
                |file| Document::open(&file, &[], host).unwrap(),
            );
            editor::start(document, host).unwrap()
        })
    }

    fn of_app(theme: Theme, directory: TempDir, app: impl FnOnce(&Host) -> App) -> Self {
        let host = Host::new(Home { directory: Some(directory.path().into()), former: None });
        let games = Games::new(app(&host), &host, theme, None);
        let mut rig = Self { games, home: directory, now: Duration::ZERO, size: Size::new(80, 24) };
        rig.send(Input::None);
        rig
    }

    /// Ends the program, and gives its home.
    pub fn ended(self) -> TempDir {
        drop(self.games);
        self.home
    }

    /// Ends the program, and starts it again with the same home.
    pub fn restarted(self) -> Self {
        Self::with(&Variant::default(), FULL_COLOUR, self.ended())
    }

    /// One frame, with no time for any animation.
    pub fn frame(&mut self, input: Input) -> &mut Self {
        self.games.frame(input, self.size, self.now);
        self
    }

    /// Sends one input, and then runs the frames that are asked for, except a clock's ticks.
    pub fn send(&mut self, input: Input) -> &mut Self {
        self.frame(input);
        while let Some(alarm) =
            self.games.alarm().filter(|&alarm| alarm < self.now + Duration::from_millis(900))
        {
            self.now = alarm.max(self.now + Duration::from_millis(200));
            self.frame(Input::None);
        }
        self
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = Size::new(width, height);
        self.send(Input::None)
    }

    pub fn press(&mut self, key: KeyCode) -> &mut Self {
        self.send(Input::key(key))
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(match key {
                '\r' => KeyCode::Enter,
                '\x1B' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            });
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Input::Paste(text.into()))
    }

    /// Clicks on the last place where `words` stand.
    #[track_caller]
    pub fn click(&mut self, words: &str) -> &mut Self {
        let place = |(y, line): (usize, &str)| {
            Some((line[..line.rfind(words)?].chars().count() as u16, y as u16))
        };
        let text = self.text();
        let (x, y) = text
            .lines()
            .enumerate()
            .filter_map(place)
            .last()
            .unwrap_or_else(|| panic!("no {words:?} in:\n{text}"));
        self.send(self.games.canvas().click(x, y))
    }

    /// Presses on the first of `squares`, and drags over the others.
    pub fn drag(&mut self, squares: &str) -> &mut Self {
        for (index, name) in squares.split(' ').enumerate() {
            self.send(if index == 0 {
                Input::Square(self.square(name))
            } else {
                Input::Drag(self.square(name))
            });
        }
        self
    }

    pub fn square(&self, name: &str) -> Position {
        self.games.app.world().resource::<Setup>().size.parse_square(name).unwrap()
    }

    pub fn steps(&self) -> usize {
        self.games.app.world().resource::<Path>().len()
    }

    pub fn buffer(&self) -> &Buffer {
        &self.games.canvas().buffer
    }

    pub fn text(&self) -> String {
        self.games.canvas().text()
    }

    pub fn dots(&self) -> usize {
        self.text().chars().filter(|c| ('\u{2801}'..='\u{28FF}').contains(c)).count()
    }

    #[track_caller]
    pub fn see(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "no {words:?} in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn miss(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "{words:?} in:\n{}", self.text());
        self
    }
}
