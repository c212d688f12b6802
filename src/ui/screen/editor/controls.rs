//! Turns the author's keys, clicks and typed lines into changes to the draft.

use std::path::Path;

use bevy_app::AppExit;
use bevy_ecs::system::SystemParam;

use super::{Desk, Made, Question};
use crate::{
    engines::Monitor,
    features::{
        editor::{Brush, Document, Draft, NotSaved, Stroke, make_unique},
        host::{Host, Launch},
        jobs::Jobs,
        levels::Level,
        status::NextGame,
    },
    game::{Position, Size},
    notation::{capitalised, key_and_value},
    rules::Variant,
    ui::{
        actions::file_name,
        requests::EditAction,
        screen::{
            clipboard::ToCopy,
            playing::Pointer,
            prelude::*,
            prompt::{Entered, Prompt},
        },
    },
};

pub(super) const BASICS: &str = "\
Pick a brush with Tab or a click. Paint with a click, a drag, or the arrows and Enter; painting a \
mark again takes it away. A right click or Backspace erases a square. A digit begins a clue. A level \
or an ID that is pasted takes the draft's place.";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_observer(take_text).add_systems(Update, listen.in_set(Screen::Board));
}

/// All that an author's input can change.
#[derive(SystemParam)]
struct Author<'w, 's> {
    desk: ResMut<'w, Desk>,
    document: ResMut<'w, Document>,
    pointer: ResMut<'w, Pointer>,
    prompt: ResMut<'w, Prompt>,
    host: Res<'w, Host>,
    commands: Commands<'w, 's>,
}

fn listen(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    mut dragged: Local<Option<Position>>,
    mut pressed_at: Local<usize>,
    mut author: Author,
) {
    let input = input.take();
    if input.is_press() {
        author.desk.notice.clear();
        match author.desk.question.take() {
            Some(Question::Replace(file)) if input.code() == KeyCode::Char('y') => {
                return author.save(&file, true);
            }
            Some(Question::Replace(_)) => return author.desk.notice = "Not saved.".into(),
            Some(Question::MarkText) => author.desk.chosen.clear(),
            None => {}
        }
    }
    let brushes = author.desk.palette.len();
    let size = author.document.draft().setup().size;
    let here = author.pointer.square;
    match (&input, input.code()) {
        (&Input::Square(square), _) => {
            *dragged = Some(square);
            *pressed_at = author.document.changes();
            author.paint(square, None);
        }
        (&Input::Drag(square), _) => {
            if let Some(last) = dragged.replace(square).filter(|&last| last != square) {
                author.drag(last, square);
                author.document.join_changes_after(*pressed_at);
            }
        }
        (&Input::RightClick(square), _) => author.erase(square),
        (Input::Paste(text), _) => author.commands.trigger(Entered(text.clone())),
        (&Input::Item(index, _), _) => {
            author.take_up(index);
            if let Brush::Switch(_) = author.desk.palette[index] {
                author.paint(here, None);
            }
        }
        (_, KeyCode::Tab) => author.take_up((author.desk.brush + 1) % brushes),
        (_, KeyCode::BackTab) => author.take_up((author.desk.brush + brushes - 1) % brushes),
        (_, KeyCode::Enter | KeyCode::Char(' ')) => author.paint(here, None),
        (_, KeyCode::Backspace | KeyCode::Delete) => author.erase(here),
        (_, KeyCode::Esc) => author.desk.chosen.clear(),
        (_, KeyCode::Char('1'..='9')) if author.desk.palette[author.desk.brush].is_numbered() => {
            author.paint(here, None);
            author.desk.notice = "These are numbered in the order in which you choose them.".into();
        }
        (_, KeyCode::Char(digit @ '1'..='9')) => {
            let clues = author.desk.palette.iter().position(|brush| matches!(brush, Brush::Clue));
            author.take_up(clues.unwrap_or_default());
            author.paint(here, None);
            author.prompt.line = digit.to_string().into();
        }
        _ if let Some((rows, cols)) = input.arrow() => {
            author.pointer.square =
                here.offset(rows, cols).filter(|&to| size.contains(to)).unwrap_or(here);
        }
        _ if let Some(request) = input.request(&actions) => author.commands.trigger(request),
        _ if let Some(words) = input.complaint() => author.desk.notice = words,
        _ => {}
    }
}

fn act(request: On<Request>, mut made: Jobs<Made>, mut author: Author) {
    let mut draft = author.document.draft().clone();
    let action = match *request {
        Request::Edit(action) => action,
        Request::Quit => {
            author.commands.write_message(AppExit::Success);
            return;
        }
        Request::Copy => {
            let id = draft.variant(&author.host.rulebook).id();
            author.desk.notice = format!("Copied, and printed when you quit: {id}");
            return author.commands.insert_resource(ToCopy(id));
        }
        _ => return,
    };
    author.desk.chosen.clear();
    match action {
        EditAction::Undo if !author.document.go(-1) => {
            author.desk.notice = "There is nothing to undo.".into()
        }
        EditAction::Redo if !author.document.go(1) => {
            author.desk.notice = "There is nothing to redo.".into()
        }
        EditAction::Undo | EditAction::Redo => {}
        EditAction::Resize(rows, cols) => {
            let size = draft.setup().size;
            let size = Size::new(
                size.rows().saturating_add_signed(rows),
                size.cols().saturating_add_signed(cols),
            );
            author.change(
                size.map_err(|error| error.to_string()).and_then(|size| draft.resized(size)),
            );
        }
        EditAction::NextPiece => {
            draft.take_next_piece();
            author.change(Ok(draft));
        }
        EditAction::Clear => author.document.begin_another(Draft::blank()),
        EditAction::Type("par") => author.ask("par ".into()),
        EditAction::Type(key) => author.ask(format!("{key} {}", draft.value_of(key))),
        EditAction::Save => match author.document.file.clone() {
            Some(file) => author.save(&file, false),
            None => author.ask("save level.txt".into()),
        },
        EditAction::ShowSolution => {
            author.desk.shows_solution ^= true;
            author.desk.has_told = true;
        }
        EditAction::Play => author.play(&draft),
        EditAction::MakeUnique => {
            let Some(verdict) = author.desk.verdict.clone() else {
                return author.desk.notice = "The solver is still thinking.".into();
            };
            let brush = author.desk.palette[author.desk.brush].clone();
            let rulebook = author.host.rulebook.clone();
            author.desk.notice = "Making it unique...".into();
            author.desk.has_told = true;
            made.cancel();
            made.start(move |stop| {
                make_unique(
                    &draft,
                    &brush,
                    &verdict.solution,
                    &rulebook,
                    &Monitor::stopped_by(stop),
                )
            });
        }
    }
}

fn take_text(text: On<Entered>, mut author: Author) {
    let text = text.0.trim_matches(['\r', '\n']);
    let rulebook = &author.host.rulebook.clone();
    author.desk.notice.clear();
    if let Some(Question::MarkText) = author.desk.question.take()
        && let Some(square) = author.desk.chosen.pop()
    {
        author.paint(square, Some(text));
    } else if Variant::is_id(text) {
        let read = Variant::of_id(text, rulebook).and_then(|variant| {
            variant.check_for_play()?;
            Ok(Draft::of(&variant.into()))
        });
        author.take_pasted(read);
    } else if text.contains(['\n', '\r']) {
        // The selected brush decides what the bare numbers or letters of a pasted board mean.
        let brush = &author.desk.palette[author.desk.brush];
        let rules =
            Vec::from_iter(matches!(brush, Brush::Marks(_)).then(|| brush.name().to_owned()));
        author.take_pasted(
            Draft::read(text.as_bytes(), &rules, rulebook).map_err(|fault| fault.to_string()),
        );
    } else if let ("save", name) = key_and_value(text.trim()) {
        match name {
            "" => author.commands.trigger(Request::Edit(EditAction::Save)),
            _ => author.save(&file_name(name), false),
        }
    } else if !text.trim().is_empty() {
        author.change(author.document.draft().with_line(text, rulebook));
    }
}

impl Author<'_, '_> {
    fn change(&mut self, draft: Result<Draft, String>) {
        match draft.and_then(|draft| draft.checked(&self.host.rulebook)) {
            Ok(draft) => self.document.change(draft),
            Err(cause) => self.desk.notice = format!("{}.", capitalised(&cause)),
        }
    }

    /// Opens a pasted level. It replaces a blank draft, and otherwise begins a new document.
    fn take_pasted(&mut self, level: Result<Draft, String>) {
        match level {
            Ok(level) if *self.document.draft() != Draft::blank() => {
                self.document.begin_another(level)
            }
            _ => self.change(level),
        }
    }

    /// Opens the prompt with `line` in it.
    fn ask(&mut self, line: String) {
        self.prompt.line = line.into();
        self.commands.trigger(Request::Open(Screen::Prompt));
    }

    fn take_up(&mut self, brush: usize) {
        self.desk.brush = brush;
        self.desk.chosen.clear();
    }

    fn paint(&mut self, square: Position, text: Option<&str>) {
        self.pointer.square = square;
        if self.desk.chosen.pop_if(|last| *last == square).is_some() {
            return;
        }
        self.desk.chosen.push(square);
        let mut draft = self.document.draft().clone();
        let Desk { palette, brush, chosen, .. } = &*self.desk;
        match palette[*brush].paint(&mut draft, chosen, text) {
            Ok(Stroke::NeedsSquare) => self.desk.notice = "Now choose its other square.".into(),
            Ok(Stroke::NeedsText(example)) => {
                let (what, place) = (palette[*brush].name(), draft.setup().size.name(square));
                self.desk.notice =
                    format!("Type the {what} for {place}, like {example}, and press Enter.");
                self.desk.question = Some(Question::MarkText);
                self.prompt.is_answer = true;
                self.ask(String::new());
            }
            painted => {
                self.desk.chosen.clear();
                self.change(painted.map(|_| draft));
            }
        }
    }

    /// A drag draws a path, digs or fills more holes, or gives a mark its second square.
    fn drag(&mut self, from: Position, to: Position) {
        let holes = &self.document.draft().setup().holes;
        let goes_on = match self.desk.palette[self.desk.brush] {
            Brush::Path => true,
            Brush::Hole => holes.contains(&from) != holes.contains(&to),
            _ => self.desk.chosen == [from] && self.desk.question.is_none(),
        };
        if goes_on {
            self.paint(to, None);
        }
    }

    fn erase(&mut self, square: Position) {
        let mut draft = self.document.draft().clone();
        draft.erase_top(square);
        self.desk.chosen.clear();
        self.document.change(draft);
    }

    fn save(&mut self, file: &Path, may_replace: bool) {
        let name = file.display();
        self.desk.notice = match self.document.save(file, may_replace) {
            Ok(()) => format!("Saved as {name}."),
            Err(NotSaved::Failed(error)) => format!("Not saved: {error}."),
            Err(NotSaved::WouldReplace) => {
                self.desk.question = Some(Question::Replace(file.into()));
                format!(
                    "{name} holds something else. Press y to replace it, or any other key to keep it."
                )
            }
        };
    }

    fn play(&mut self, draft: &Draft) {
        let variant = draft.variant(&self.host.rulebook);
        let level = Level { variant, about: draft.level.about.clone() };
        let next = level
            .variant
            .graph()
            .map_err(String::from)
            .and_then(|_| NextGame::of_level("Your level", level));
        let launch = next.and_then(|next| Launch::of(next, &self.host, Monitor::default()));
        self.desk.has_told = true;
        match launch {
            Ok(launch) => self.commands.insert_resource(launch),
            Err(cause) => self.desk.notice = format!("It cannot be played yet: {cause}."),
        }
    }
}
