//! Filling a puzzle in, in any order.

use knights_tour::prelude::*;
use proptest::prelude::*;

use crate::support::*;

/// Its solution is `a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2`.
fn small_puzzle() -> Variant {
    board("3x4", |setup| setup.clues.extend([(at(0, 0), 1), (at(2, 1), 6), (at(1, 0), 12)]))
}

fn square(name: &str) -> Position {
    "3x4".parse::<Size>().unwrap().parse_square(name).unwrap()
}

fn set(name: &str, step: u32) -> Intent {
    Intent::Note(Note::Set(square(name), step))
}

fn link(one: &str, other: &str) -> Intent {
    Intent::Note(Note::Link(square(one), square(other)))
}

fn guess(game: &Script, name: &str) -> Option<u32> {
    let entity = game.world().resource::<Grid>().entity(square(name)).unwrap();
    game.world().get::<Guess>(entity).map(|guess| guess.0)
}

const ALL_BUT_ONE: [(&str, u32); 8] =
    [("c1", 11), ("d3", 10), ("b2", 9), ("d1", 8), ("c3", 7), ("d2", 5), ("b3", 4), ("a1", 3)];

fn nearly_done(variant: &Variant) -> Script {
    let mut game = Script::new(variant).unwrap();
    for (name, step) in ALL_BUT_ONE {
        game.send(set(name, step));
    }
    game
}

#[test]
fn notes_win_nothing_until_they_number_every_square_and_one_undo_takes_the_win_back() {
    let mut game = nearly_done(&small_puzzle());
    assert_eq!((game.path().len(), game.outcome()), (1, &Outcome::Playing));
    assert_eq!(game.send(set("c2", 2)).outcome(), &Outcome::Won(Closure::Open));
    assert_eq!(
        (game.send(Intent::Undo).path().len(), guess(&game, "c2"), guess(&game, "a1")),
        (1, None, Some(3))
    );
    assert!(game.send(Intent::Redo).outcome().is_over());
    assert!(
        game.send(Intent::Undo).play("c2").unwrap().outcome().is_over()
            && game.refusals().is_empty()
    );
}

#[test]
fn a_full_numbering_is_played_under_every_rule_and_a_save_of_it_still_opens() {
    let rule = Rule::new("no-d1", |app| {
        app.add_systems(Veto, |mut candidates: ResMut<Candidates>| {
            candidates.strike("no", |to| to.position == square("d1"))
        });
    });
    let mut game = nearly_done(&small_puzzle().with_rule(rule));
    assert_eq!(
        game.send(set("c2", 2)).refusals(),
        [Refusal::Vetoed { square: square("d1"), reason: "no".into() }]
    );
    assert_eq!((game.path().len(), guess(&game, "c2")), (1, Some(2)));

    let mut game = nearly_done(&small_puzzle());
    game.send(set("a1", 2)).send(set("c2", 3));
    run_on_file("--describe --load file", SavedGame::of(game.world()).to_string())
        .says("In conflict: a3");
}

#[test]
fn a_note_that_changes_nothing_wins_nothing_and_wrong_notes_stop_no_legal_move() {
    let mut game = nearly_done(&small_puzzle());
    game.send(set("c2", 2)).send(Intent::Keep(2, Vec::new())).send(set("a1", 3));
    assert_eq!(game.path().len(), 2);

    let mut game = nearly_done(&small_puzzle());
    game.send(set("c1", 10))
        .send(set("d3", 11))
        .send(Intent::Moves(["c2", "a1", "b3"].map(square).into()));
    assert_eq!(game.path().len(), 4);
}

#[test]
fn a_chain_takes_its_numbers_once_only_one_direction_fits() {
    let mut game = Script::new(&small_puzzle()).unwrap();
    game.send(link("c3", "d1")).send(link("d1", "b2")).send(link("c3", "b1"));
    assert_eq!(guess(&game, "b2"), None);
    game.send(set("d2", 5));
    assert_eq!(["c3", "d1", "b2"].map(|name| guess(&game, name)), [Some(7), Some(8), Some(9)]);
    game.send(Intent::Note(Note::Erase(square("d1"))));
    assert_eq!(["c3", "d1", "b2"].map(|name| guess(&game, name)), [Some(7), None, None]);
}

#[test]
fn a_move_can_be_erased_like_any_entry_and_a_restart_clears_all() {
    let mut game = played(&small_puzzle(), "c2 a1 b3");
    game.send(Intent::Note(Note::Erase(square("a1"))));
    assert_eq!((game.path().len(), guess(&game, "a1"), guess(&game, "b3")), (2, None, Some(4)));
    assert_eq!((game.send(Intent::Restart).path().len(), guess(&game, "b3")), (1, None));
    assert_eq!(game.send(Intent::Undo).send(Intent::Undo).path().len(), 4);
}

#[test]
fn a_note_that_could_never_be_right_is_refused() {
    let mut game = Script::new(&small_puzzle()).unwrap();
    game.send(set("b1", 5)).send(set("c2", 13)).send(link("a1", "a2"));
    for (one, other) in [
        ("a3", "c2"),
        ("c2", "a1"),
        ("a1", "b3"),
        ("b3", "d2"),
        ("d2", "b1"),
        ("b1", "a3"),
        ("b3", "c1"),
    ] {
        game.send(link(one, other));
    }
    let expected = [
        Refusal::Vetoed { square: square("b1"), reason: "it holds clue 6".into() },
        Refusal::Other("No tour of this board has a step 13.".into()),
        Refusal::NotALeap(square("a2")),
        Refusal::Other("Linking a3 (0 0) to b1 (2 1) would close a loop.".into()),
        Refusal::Other("b3 (0 1) has two links already.".into()),
    ];
    assert_eq!(game.refusals(), expected);
}

#[test]
fn a_screen_reader_hears_the_gaps_each_change_and_the_mistakes() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("file"), " 1 . . .\n12 . . .\n . 6 . .\n").unwrap();
    let typed =
        "look c3\nlink d1 b2\nset c3 5\nmistakes\nhint\nhint\nset c3\nhint\nhint\nhint\nboard\n";
    let ran = run_in(directory.path(), "--describe --board file", typed);
    ran.says(
        "Missing: 2 to 5, after 1 on a3, before 6 on b1; 7 to 11, after 6 on b1, before 12 on a2.",
    );
    ran.says("c3 is empty. Open ways: a2, clue 12; b1, clue 6; d1, empty.")
        .says("Now: b2 is an end of chain a, d1 is an end of chain a.");
    ran.says("1 mistake: 5 on c3.")
        .says("Hint: first, 5 on c3 is a mistake.")
        .says("Now: c3 is empty.");
    ran.says("The form is: set SQUARE STEP.").says("Where can step 2 go?").says("only c2 can");
    ran.says("Entered: step 2 on c2.").says("Linked: b2 with d1.");
    run_in(directory.path(), "--board file", "link d1 b2\nset c2 2\n")
        .says("\n1  [12]   {a}     2     .\n");
}

#[test]
fn a_hint_that_takes_a_mistake_back_leaves_the_right_entries_on_its_square() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("file"), " 1 . . .\n12 . . .\n . 6 . .\n").unwrap();
    for (entries, took_back, left) in [
        ("set a1 3\nban a1 b3", "Took back the ban", "a1 is step 3."),
        ("set d1 2\nlink d1 b2", "Took back 2 on d1", "Linked to: b2"),
    ] {
        let typed = format!("{entries}\nhint\nhint\nmistakes\nlook a1\nlook d1\n");
        run_in(directory.path(), "--describe --board file", typed)
            .says(took_back)
            .says("No mistakes")
            .says(left);
    }
}

fn any_intent() -> impl Strategy<Value = Intent> {
    let square = || (0..3u16, 0..4u16).prop_map(|(row, col)| at(row, col));
    prop_oneof![
        3 => (square(), 0..14u32).prop_map(|(square, step)| Intent::Note(Note::Set(square, step))),
        6 => (square(), square()).prop_map(|(one, other)| Intent::Note(Note::Link(one, other))),
        2 => (square(), square()).prop_map(|(one, other)| Intent::Note(Note::Ban(one, other))),
        2 => square().prop_map(|square| Intent::Note(Note::Erase(square))),
        3 => Just(Intent::Label(1)),
        2 => prop::sample::select(vec![Intent::Undo, Intent::Redo, Intent::Restart, Intent::Keep(2, Vec::new())]),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    #[ignore = "slow"]
    fn any_mix_of_entries_is_saved_undone_and_redone(intents in prop::collection::vec(any_intent(), 1..40), is_near: bool) {
        let state = |game: &Script| {
            let guesses = game.world().resource::<Grid>().squares().map(|at| game.world().get::<Guess>(at.entity).copied());
            (game.path(), guesses.collect::<Vec<_>>(), game.outcome().clone())
        };
        let mut game = if is_near { nearly_done(&small_puzzle()) } else { Script::new(&small_puzzle()).unwrap() };
        for intent in intents {
            game.send(intent);
        }
        let saved = SavedGame::parse(&SavedGame::of(game.world()).to_string(), &[]).unwrap();
        let mut loaded = Script::new(saved.variant()).unwrap();
        for intent in saved.intents() {
            loaded.send(intent);
        }
        prop_assert_eq!(state(&loaded), state(&game));
        let (refused, mut undos) = (loaded.refusals().len(), 0);
        while loaded.send(Intent::Undo).refusals().len() == refused {
            undos += 1;
        }
        prop_assert_eq!(state(&loaded), state(&Script::new(&small_puzzle()).unwrap()));
        for _ in 0..undos {
            loaded.send(Intent::Redo);
        }
        prop_assert_eq!(state(&loaded), state(&game));
    }
}
