//! The one table of what a player can do: each action's word, key, button and line of help.

use std::path::PathBuf;

use bevy_ecs::prelude::*;

use super::requests::{EditAction, Pacing, Request, Screen, Toggle, Tool};
use crate::{
    features::{
        coach::{Aids, Question},
        drills::Drill,
        host::Host,
        puzzles::filling::Filling,
    },
    game::{Intent, Outcome, Size},
    notation::parse_note,
    rules::{RuleActions, Sight, has_early_wins},
};

/// A front end, or a mode of the full screen, that has actions of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FrontEnd {
    Lines,
    /// The full screen, on a board with no clues.
    Tour,
    Puzzle,
    Watch,
    Editor,
}

/// Reads what is typed after an action's word.
type Parse = fn(&str, Size) -> Option<Request>;

/// One thing that a player can do.
#[derive(Clone)]
pub(super) struct ActionRow {
    /// The word that is typed.
    pub word: String,
    short_words: &'static [&'static str],
    pub key: Option<char>,
    pub help: String,
    /// The request that the action makes, or `None` if that depends on an argument.
    pub request: Option<Request>,
    /// The argument's name in the help, and the function that parses it.
    pub argument: Option<(&'static str, Parse)>,
    /// Whether the panel has a button for the action, given the game's outcome.
    button: fn(&Outcome) -> bool,
    /// What the button says.
    pub caption: String,
    /// Whether it is on the help's second page.
    pub is_rare: bool,
    front_ends: &'static [FrontEnd],
}

const PLAY: &[FrontEnd] = &[FrontEnd::Lines, FrontEnd::Tour, FrontEnd::Puzzle];
const MOVING: &[FrontEnd] = &[FrontEnd::Lines, FrontEnd::Tour];
const NOTING: &[FrontEnd] = &[FrontEnd::Lines, FrontEnd::Puzzle];
const LINES: &[FrontEnd] = &[FrontEnd::Lines];
const SCREEN: &[FrontEnd] = &[FrontEnd::Tour, FrontEnd::Puzzle];
const WINDOW: &[FrontEnd] = &[FrontEnd::Tour, FrontEnd::Puzzle, FrontEnd::Watch];
const TOUR: &[FrontEnd] = &[FrontEnd::Tour];
const PUZZLE: &[FrontEnd] = &[FrontEnd::Puzzle];
const EDITOR: &[FrontEnd] = &[FrontEnd::Editor];
const WATCH: &[FrontEnd] = &[FrontEnd::Watch];

#[rustfmt::skip]
fn stock_rows() -> Vec<ActionRow> {
    use {Intent::*, Question::*, Request::{Ask, Edit, Open, Play, Use, Watch}};
    let toggle = Request::Toggle;
    vec![
        row(PLAY,   "undo",     'u', Play(Undo),    "take a move back").button(unwon).or(&["u"]),
        row(PLAY,   "redo",     'r', Play(Redo),    "make it again").or(&["r"]),
        row(MOVING, "hint",     't', Ask(Hint),     "name a move that still wins, or a deduction").button(playing),
        row(MOVING, "why",      'w', Ask(Why),      "name the step at which the game was lost").button(lost),
        row(MOVING, "rewind",   'b', Ask(Rewind),   "go back to just before that step"),
        row(PUZZLE, "hint",     't', Ask(Hint),     "where to look; again for why; again for the entry").button(unwon),
        row(NOTING, "mistakes", 'w', Ask(Mistakes), "name the entries that are wrong").button(unwon),
        row(PLAY,   "restart",  'R', Play(Restart), "clear the board (undo brings it back)").button(unwon),
        row(PLAY,   "checkpoint", 'M', Request::SetCheckpoint, "mark this position, before a guess").rare(),
        row(PLAY,   "return",   'B', Request::ReturnToCheckpoint, "go back to the checkpoint").rare(),
        row(PLAY,   "pause",    'P', Request::Pause, "hide the board and stop the clock").rare(),
        row(PLAY,   "solve",    's', Ask(Solve),    "show a solution (undo takes it away)").rare(),
        with_argument(NOTING, "set",   "SQUARE STEP",   |text, size| note("set", text, size),   "note a square's step").rare(),
        with_argument(NOTING, "link",  "SQUARE SQUARE", |text, size| note("link", text, size),  "note that one follows the other").rare(),
        with_argument(NOTING, "ban",   "SQUARE SQUARE", |text, size| note("ban", text, size),   "note that neither does").rare(),
        with_argument(NOTING, "erase", "SQUARE",        |text, size| note("erase", text, size), "take a square's entries away").rare(),
        with_argument(NOTING, "look",  "SQUARE", |text, size| size.parse_square(text).ok().map(Request::Look), "say what is on it and around it").rare(),
        row(NOTING, "gaps",     None, Request::ListGaps, "list the missing steps").rare(),
        row(PUZZLE, "link",     '=', Use(Tool::Link),    "link the next partner, and give it no step"),
        row(PUZZLE, "ban",      '-', Use(Tool::Ban),     "ban the next partner"),
        row(PUZZLE, "erase",    'e', Use(Tool::Erase),   "take the square's entries away"),
        row(PUZZLE, "reverse",  'd', Use(Tool::Reverse), "count down instead of up, or up again"),
        row(PLAY,   "id",       'i', Request::ShowId,    "show the ID that opens this board").rare(),
        row(SCREEN, "copy",     'y', Request::Copy,      "copy the ID, or a solved daily's line to share").button(Outcome::is_win).captioned("share").rare(),
        row(MOVING, "outlook",  'o', toggle(Toggle::Outlooks), "mark the moves that win (+) or lose (x)").rare(),
        row(TOUR,   "exits",    'e', toggle(Toggle::Exits), "show each move's exits; the fewest is usually best"),
        row(LINES,  "exits",    None, Request::ListExits,  "say each move's exits; the fewest is usually best"),
        row(TOUR,   "trouble",  '!', toggle(Toggle::Trouble), "mark the squares that have one way in (!), or none").rare(),
        row(TOUR,   "steps",    'v', toggle(Toggle::StepNumbers), "show step numbers").rare(),
        row(SCREEN, "line",     'p', toggle(Toggle::Trail), "draw the whole path, its tail, or no line").rare(),
        row(SCREEN, "theme",    'T', toggle(Toggle::Theme), "change the colours").rare(),
        row(SCREEN, "motion",   'm', toggle(Toggle::Animation), "turn animation off or on").rare(),
        row(SCREEN, "clock",    'C', toggle(Toggle::Clock), "show a running clock, or hide it").rare(),
        row(SCREEN, "names",    'a', toggle(Toggle::ChessNames), "chess names, or rows and columns").rare(),
        with_argument(PLAY, "save", "FILE", |name, _| Some(Request::Save(file_name(name))), "save the game, for --load").rare(),
        row(SCREEN, "picture",  'x', Request::Export,      "save the path as an SVG file").rare(),
        row(PLAY,   "test",     None, Request::WriteTest,  "give the game so far as a Rust test").rare(),
        row(WINDOW, "inspect",  'I', Open(Screen::Inspector), "see the square's entity, and the last frame").rare(),
        row(SCREEN, "watch",    'W', Request::WatchSolver, "watch the solver on the menu's board").rare(),
        with_argument(LINES, "inspect", "SQUARE", |text, size| size.parse_square(text).ok().map(Request::Inspect), "see its entity, and the last frame"),
        row(LINES,  "board",    None, Request::ShowBoard,  "show the board again; played blind, that costs a hint"),
        row(SCREEN, "board",    ' ', Request::ShowBoard,   "look at the board, which costs a hint").button(playing).captioned("look"),
        row(SCREEN, "new",      'n', Open(Screen::Menu),   "start a puzzle, or another board or piece").button(always).captioned("menu").rare(),
        row(SCREEN, "title",    None, Open(Screen::Title), "go to the title; Esc does that too").rare(),
        row(SCREEN, "journey",  'J', Open(Screen::Journey), "the map of the levels").rare(),
        row(LINES,  "journey",  None, Open(Screen::Journey), "list the levels, with your stars").or(&["map"]),
        row(PLAY,   "next",     'N', Request::NextLevel,  "play the journey's next level").rare(),
        row(PLAY,   "learn",    'L', Request::NextLesson, "play the course's next lesson").rare(),
        with_argument(PLAY, "level", "NUMBER", |text, _| text.parse().ok().map(Request::Level), "play that level").rare(),
        row(PLAY,   "daily",    'D', Request::Daily,      "play today's puzzle").rare(),
        row(PLAY,   "quick",    'Q', Request::QuickDaily, "play today's quick puzzle").rare(),
        row(SCREEN, "edit",     'E', Request::EditCopy,   "open a copy of this board in the editor").rare(),
        row(PLAY,   "stats",    'S', Open(Screen::Record), "your games, best times and stars").rare(),
        row(SCREEN, "continue", 'c', Open(Screen::Saves),  "continue a saved game").rare(),
        row(SCREEN, "type",     ':', Open(Screen::Prompt), "type a square or a word; pasting works too").rare(),
        row(PLAY,   "help",     '?', Open(Screen::Help),   "show this").button(always).or(&["?"]).rare(),
        row(PLAY,   "quit",     'q', Request::Quit,        "end the game").button(always).or(&["q", "exit"]),
        row(EDITOR, "play",     'p', Edit(EditAction::Play),         "play the level; q comes back").button(always),
        row(EDITOR, "undo",     'u', Edit(EditAction::Undo),         "take a change back").button(always),
        row(EDITOR, "redo",     'r', Edit(EditAction::Redo),         "make it again"),
        row(EDITOR, "solution", 's', Edit(EditAction::ShowSolution), "show a solution, or hide it").button(always),
        row(EDITOR, "unique",   'U', Edit(EditAction::MakeUnique),   "add the brush's marks until just one solution is left").button(always),
        row(EDITOR, "larger",   '+', Edit(EditAction::Resize(1, 1)), "add a row and a column").or(&["="]).button(always).captioned("/ - size"),
        row(EDITOR, "smaller",  '-', Edit(EditAction::Resize(-1, -1)), "take the last row and column away"),
        row(EDITOR, "wider",    ']', Edit(EditAction::Resize(0, 1)), "add a column"),
        row(EDITOR, "narrower", '[', Edit(EditAction::Resize(0, -1)), "take the last column away"),
        row(EDITOR, "piece",    'P', Edit(EditAction::NextPiece),    "change the piece").button(always),
        row(EDITOR, "title",    't', Edit(EditAction::Type("title")), "give the level a title"),
        row(EDITOR, "lesson",   'L', Edit(EditAction::Type("lesson")), "write the sentence that the player reads"),
        row(EDITOR, "par",      'a', Edit(EditAction::Type("par")),  "set the score that a win needs"),
        row(EDITOR, "type",     ':', Open(Screen::Prompt),           "type a line of the header, size 5x7 or save FILE"),
        row(EDITOR, "save",     'w', Edit(EditAction::Save),         "write the level file").button(always),
        row(EDITOR, "copy",     'y', Request::Copy,                  "copy the level's ID"),
        row(EDITOR, "clear",    'n', Edit(EditAction::Clear),        "begin again (undo brings it back)"),
        row(EDITOR, "help",     '?', Open(Screen::Help),             "show this").button(always),
        row(EDITOR, "quit",     'q', Request::Quit,                  "leave; what is not saved is kept as a draft").button(always),
        row(WATCH,  "pause",    ' ', Watch(Pacing::Pause),  "pause, or go on").button(always).or(&["p"]),
        row(WATCH,  "one step", 's', Watch(Pacing::Step),   "make one step").button(always).or(&["."]),
        row(WATCH,  "faster",   '+', Watch(Pacing::Faster), "go faster").button(always).or(&["="]),
        row(WATCH,  "slower",   '-', Watch(Pacing::Slower), "go slower").button(always),
        row(WATCH,  "quit",     'q', Request::Quit,         "stop watching").button(always),
    ]
}

fn always(_: &Outcome) -> bool {
    true
}

fn playing(outcome: &Outcome) -> bool {
    !outcome.is_over()
}

fn lost(outcome: &Outcome) -> bool {
    outcome.is_over() && !outcome.is_win()
}

fn unwon(outcome: &Outcome) -> bool {
    !outcome.is_win()
}

fn row(
    front_ends: &'static [FrontEnd],
    word: &str,
    key: impl Into<Option<char>>,
    request: Request,
    help: &str,
) -> ActionRow {
    ActionRow {
        word: word.into(),
        short_words: &[],
        key: key.into(),
        help: help.into(),
        request: Some(request),
        argument: None,
        button: |_| false,
        caption: word.into(),
        is_rare: false,
        front_ends,
    }
}

fn with_argument(
    front_ends: &'static [FrontEnd],
    word: &str,
    argument: &'static str,
    parse: Parse,
    help: &str,
) -> ActionRow {
    ActionRow {
        request: None,
        argument: Some((argument, parse)),
        ..row(front_ends, word, None, Request::Quit, help)
    }
}

fn note(word: &str, text: &str, size: Size) -> Option<Request> {
    parse_note(word, text, size).map(|note| Request::Play(Intent::Note(note)))
}

/// Turns a typed file name into a path. It strips quotes and expands `~/`, as a shell would.
pub(super) fn file_name(typed: &str) -> PathBuf {
    let name = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed);
    name.strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
        .unwrap_or_else(|| name.into())
}

impl ActionRow {
    fn button(self, button: fn(&Outcome) -> bool) -> Self {
        Self { button, ..self }
    }

    fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    fn captioned(self, caption: &str) -> Self {
        Self { caption: caption.into(), ..self }
    }

    fn or(self, short_words: &'static [&'static str]) -> Self {
        Self { short_words, ..self }
    }

    /// How it is typed: `undo`, or `save FILE`.
    pub fn usage(&self) -> String {
        match self.argument {
            Some((argument, _)) => format!("{} {argument}", self.word),
            None => self.word.clone(),
        }
    }
}

/// One front end's rows of the table, after those that the rules add.
#[derive(Resource, Clone)]
pub(super) struct Actions {
    pub rows: Vec<ActionRow>,
}

impl Actions {
    pub fn new(front_end: FrontEnd, of_rules: &RuleActions) -> Self {
        let added = of_rules.0.iter().map(|(action, _)| {
            let request = Request::Play(Intent::Action(action.word.clone()));
            row(PLAY, &action.word, action.key, request, &action.help).button(always)
        });
        let mut rows: Vec<ActionRow> = Vec::new();
        for mut row in added.chain(stock_rows()).filter(|row| row.front_ends.contains(&front_end)) {
            // The first row with a key keeps it. The rules' rows come first, so a stock key that a
            // later release adds cannot take a rule's key away.
            row.key = row.key.filter(|&key| rows.iter().all(|earlier| earlier.key != Some(key)));
            rows.push(row);
        }
        Self { rows }
    }

    /// The actions of a game, without those that its host, mode or rules do not allow.
    pub fn of_game(front_end: FrontEnd, world: &World) -> Self {
        let host = world.resource::<Host>();
        let mut actions = Self::new(front_end, world.resource());
        let sight = *world.resource::<Sight>();
        let has_aids = sight == Sight::Lit && world.get_resource() != Some(&Aids::Withheld);
        if world.contains_resource::<Drill>() {
            // A drill keeps only these actions, because it is a single attempt and is not saved.
            let words = [
                "undo", "pause", "board", "theme", "new", "title", "stats", "type", "help", "quit",
            ];
            actions.rows.retain(|row| words.contains(&&*row.word));
        }
        actions.rows.retain(|row| match row.request {
            Some(Request::Ask(_) | Request::Toggle(Toggle::Outlooks)) => {
                world.get_resource() != Some(&Aids::Withheld)
            }
            Some(Request::ShowBoard) => front_end == FrontEnd::Lines || sight == Sight::Blind,
            Some(Request::Daily | Request::QuickDaily | Request::NextLesson) => host.has_dailies(),
            Some(Request::WatchSolver) => host.has_bare_games(),
            // These tools are only for puzzles with numbers, not for those drawn as a line.
            Some(Request::Use(Tool::Link | Tool::Ban | Tool::Reverse)) => {
                world.get_resource::<Filling>().is_some_and(|filling| filling.has_numbers)
            }
            // Exits are not offered if a path can win early, because they are no guide there.
            Some(Request::Toggle(Toggle::Exits)) => has_aids && !has_early_wins(world),
            Some(Request::ListExits | Request::Toggle(Toggle::Trouble)) => has_aids,
            // Each of these would show the board at no cost.
            Some(Request::Open(Screen::Inspector) | Request::WriteTest | Request::Export) => {
                sight != Sight::Blind
            }
            None if ["inspect", "look"].contains(&&*row.word) => sight != Sight::Blind,
            _ => true,
        });
        actions
    }

    /// Binds `key` to `word`, and unbinds it from any other word. Returns whether the word exists,
    /// here or in another front end.
    pub fn rebind(&mut self, word: &str, key: char) -> bool {
        let is_here = self.rows.iter().any(|row| row.word == word);
        for row in self.rows.iter_mut().filter(|_| is_here) {
            row.key = if row.word == word { Some(key) } else { row.key.filter(|&own| own != key) };
        }
        is_here || stock_rows().iter().any(|row| row.word == word)
    }

    pub fn by_word(&self, word: &str) -> Option<&ActionRow> {
        self.rows.iter().find(|row| row.word == word || row.short_words.contains(&word))
    }

    /// What `key` asks for. A short word of one character serves as a second key. A word that takes
    /// an argument opens the prompt.
    pub fn by_key(&self, key: char) -> Option<Request> {
        let row = self.rows.iter().find(|row| row.key == Some(key));
        let row = row.or_else(|| self.by_word(&key.to_string()))?;
        Some(row.request.clone().unwrap_or(Request::Open(Screen::Prompt)))
    }

    pub fn buttons(&self, outcome: &Outcome) -> impl Iterator<Item = &ActionRow> {
        self.rows.iter().filter(move |row| (row.button)(outcome))
    }
}
