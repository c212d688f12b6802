//! Turns keys and clicks on a puzzle into notes.

use bevy_ecs::system::SystemParam;

use super::selection::{Entries, Selection};
use crate::{
    features::notes::Guess,
    game::{History, Intent, Note, Piece, Position, Refused},
    ui::{
        requests::Tool,
        screen::{
            playing::{Neighbours, Pointer},
            prelude::*,
        },
    },
};

/// The state that a puzzle's controls change. The selected square is said to be "in hand", and
/// entries are made from it.
#[derive(SystemParam)]
pub(super) struct Hand<'w, 's> {
    selection: ResMut<'w, Selection>,
    pointer: ResMut<'w, Pointer>,
    entries: Entries<'w>,
    history: Res<'w, History>,
    guesses: Query<'w, 's, (&'static Position, &'static Guess)>,
    commands: Commands<'w, 's>,
}

/// Takes a puzzle's keys. What is not taken here, such as the arrows and undo, goes on to the
/// board's own keys.
pub(super) fn listen(
    mut input: ResMut<Input>,
    actions: Res<Actions>,
    piece: Res<Piece>,
    neighbours: Neighbours,
    mut hand: Hand,
) {
    let request = input.request(&actions);
    let is_typing = hand.selection.typed.is_some();
    match *input {
        Input::None => return,
        Input::Step(step) => {
            hand.selection.typed = Some(step);
            hand.enter_typed();
        }
        Input::Square(square) => {
            hand.enter_typed();
            hand.selection.dragged = Some(square);
            hand.choose_and_go_on(square);
        }
        Input::Drag(square) => hand.drag(square),
        Input::Hover(square) => {
            if hand.selection.hovered.replace(square) != Some(square)
                && hand.entries.filling.has_numbers
            {
                hand.enter_typed();
                hand.pointer.square = square;
            }
        }
        Input::RightClick(square) => hand.ban_or_erase(square),
        Input::Gap(step) => hand.selection.open_gap = Some(step),
        _ if request.is_none()
            && let Some(digit) = input.digit() =>
        {
            hand.type_digit(digit)
        }
        _ if piece.is_steered()
            && input.is_plain_arrow()
            && let Some(held) = hand.selection.held =>
        {
            if let Some(square) = neighbours.towards(held, &input) {
                hand.draw_to(held, square);
            }
        }
        _ => match input.code() {
            KeyCode::Backspace | KeyCode::Delete | KeyCode::Esc if is_typing => {
                hand.selection.typed = None
            }
            KeyCode::Enter | KeyCode::Char(' ') if is_typing => hand.enter_typed(),
            KeyCode::Enter | KeyCode::Char(' ') => hand.choose_and_go_on(hand.pointer.square),
            KeyCode::Tab => hand.point_at_next_partner(true),
            KeyCode::BackTab => hand.point_at_next_partner(false),
            KeyCode::Esc if hand.selection.held.is_some() || hand.selection.tool.is_some() => {
                hand.selection.held = None;
                hand.selection.tool = None;
            }
            KeyCode::Backspace | KeyCode::Delete => hand.take_up(Tool::Erase),
            _ if let Some(Request::Use(tool)) = request => hand.take_up(tool),
            _ => return hand.enter_typed(),
        },
    }
    input.take();
}

impl Hand<'_, '_> {
    fn enter(&mut self, note: Note) {
        let Selection { earlier, held, is_backwards, .. } = &mut *self.selection;
        earlier.split_off(&self.history.applied);
        earlier.insert(self.history.applied, (*held, *is_backwards));
        self.commands.trigger(Request::Play(Intent::Note(note)));
    }

    /// The square in hand, if `square` is one of its partners.
    fn held_beside(&self, square: Position) -> Option<Position> {
        self.selection
            .held
            .filter(|&held| self.entries.partners(held, &self.selection).contains(&square))
    }

    /// Adds a digit to the typed step, and enters the step once it has as many digits as the
    /// puzzle's highest step.
    fn type_digit(&mut self, digit: u32) {
        let step = 10 * self.selection.typed.unwrap_or(0) + digit;
        self.selection.typed = Some(step).filter(|&step| step > 0);
        if step.checked_ilog10() >= self.entries.last().checked_ilog10() {
            self.enter_typed();
        }
    }

    fn enter_typed(&mut self) {
        if let Some(step) = self.selection.typed.take() {
            self.enter(Note::Set(self.pointer.square, step));
            self.selection.held = None;
        }
    }

    /// Makes an entry if `square` is a partner of the square in hand. Otherwise selects `square`,
    /// or deselects it if it is the one in hand.
    fn choose(&mut self, square: Position) {
        self.pointer.square = square;
        let Some(held) = self.held_beside(square) else {
            let is_other = self.selection.held != Some(square)
                && self.entries.graph.0.vertex(square).is_some();
            self.selection.held = is_other.then_some(square);
            if !self.entries.filling.has_numbers {
                self.cut_line_at(square);
            }
            return;
        };
        let note = self.entries.entry(&self.selection, held, square);
        self.enter(note);
        self.selection.tool = None;
        match note {
            Note::Ban(..) => self.pointer.square = held,
            // The next entry counts in the same direction as this one, up or down.
            Note::Set(_, step) => {
                self.selection.is_backwards = Some(step) < self.entries.step(held);
                self.selection.held = Some(square);
            }
            _ => self.selection.held = Some(square),
        }
    }

    /// Chooses `square`. If the step that this enters joins a run of numbers, selects the far end
    /// of that run.
    fn choose_and_go_on(&mut self, square: Position) {
        // Ignores a choice of the square that was just selected automatically, which would deselect
        // it. This lets a player choose every square in turn.
        if self.selection.passed.take().is_some() && self.selection.held == Some(square) {
            return;
        }
        let held = self.held_beside(square);
        let entry = held.map(|held| self.entries.entry(&self.selection, held, square));
        self.choose(square);
        if let Some(Note::Set(_, step)) = entry.filter(|_| self.entries.filling.has_numbers)
            && let Some(end) = self.entries.end_of_run(step, self.selection.is_backwards)
        {
            self.selection.passed = Some(square);
            self.selection.held = Some(end);
            self.pointer.square = end;
        }
    }

    /// If `square` is on the line drawn from the start, erases the rest of that line and selects
    /// it.
    fn cut_line_at(&mut self, square: Position) {
        let line: Vec<Position> = (1..).map_while(|step| self.entries.square(step)).collect();
        let Some(index) = line.iter().position(|&own| own == square) else { return };
        for &later in line[index + 1..].iter().rev() {
            self.commands.trigger(Request::Play(Intent::Note(Note::Erase(later))));
        }
        self.selection.earlier.clear();
        self.selection.held = Some(square);
        self.selection.is_backwards = false;
    }

    fn drag(&mut self, square: Position) {
        let Some(last) = self.selection.dragged.replace(square).filter(|&last| last != square)
        else {
            return;
        };
        if self.selection.passed.take() == Some(last) {
            self.selection.held = Some(last);
        }
        // If the press that began the drag deselected its square, selects that square again.
        let held = *self.selection.held.get_or_insert(last);
        self.draw_to(held, square);
    }

    /// Moves the selection from `held` to `square`. Going to a partner makes an entry, following an
    /// existing join makes none, and going back erases `held`.
    fn draw_to(&mut self, held: Position, square: Position) {
        // Refuses a move that a rule forbids, because a line is drawn too quickly to check each
        // square.
        if !self.entries.filling.has_numbers
            && !self.entries.are_joined(held, square)
            && let Some(refusal) = self.entries.objection(held, square)
        {
            self.commands.write_message(Refused(refusal));
            return;
        }
        if self.entries.partners(held, &self.selection).contains(&square)
            && !self.is_way_back(held, square)
        {
            return self.choose(square);
        }
        if !self.entries.are_joined(held, square) {
            return;
        }
        if self.is_way_back(held, square) {
            self.enter(Note::Erase(held));
        }
        self.selection.held = Some(square);
        self.pointer.square = square;
    }

    /// Whether `held` is the player's own entry, made from `square`, with nothing beyond it.
    fn is_way_back(&self, held: Position, square: Position) -> bool {
        let entries = &self.entries;
        let is_own = entries.step(held).is_none()
            || self.guesses.iter().any(|(&guessed, _)| guessed == held);
        let mut joined =
            entries.graph.0.positions.iter().filter(|&&other| entries.are_joined(held, other));
        is_own && joined.next() == Some(&square) && joined.next().is_none()
    }

    /// Bans a partner of the square in hand, and erases any other square.
    fn ban_or_erase(&mut self, square: Position) {
        match self.held_beside(square) {
            Some(held) => self.enter(Note::Ban(held, square)),
            None if self.entries.graph.0.vertex(square).is_some() => {
                self.enter(Note::Erase(square));
                self.selection.held.take_if(|held| *held == square);
            }
            None => {}
        }
    }

    fn point_at_next_partner(&mut self, is_forward: bool) {
        self.enter_typed();
        let held = *self.selection.held.get_or_insert(self.pointer.square);
        self.pointer.go_round(self.entries.partners(held, &self.selection), is_forward);
    }

    fn take_up(&mut self, tool: Tool) {
        self.enter_typed();
        match tool {
            Tool::Erase => self.enter(Note::Erase(self.pointer.square)),
            Tool::Reverse => self.selection.is_backwards ^= true,
            Tool::Link | Tool::Ban => {
                self.selection.tool = Some(tool).filter(|_| self.selection.tool != Some(tool));
                self.selection.held.get_or_insert(self.pointer.square);
            }
        }
    }
}
