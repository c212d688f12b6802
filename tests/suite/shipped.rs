//! The shipped rules, and the data and marks that they are made of.

use knights_tour::prelude::*;

use crate::support::*;

// These compile only while the rules use nothing but the prelude.
#[path = "../../src/rules/shipped/arrows.rs"]
mod arrows;
#[path = "../../src/rules/shipped/exit.rs"]
mod exit;
#[path = "../../src/rules/shipped/fewest_turns.rs"]
mod fewest_turns;
#[path = "../../src/rules/shipped/guards.rs"]
mod guards;
#[path = "../../src/rules/shipped/keys.rs"]
mod keys;
#[path = "../../src/rules/shipped/order.rs"]
mod order;
#[path = "../../src/rules/shipped/signpost.rs"]
mod signpost;
#[path = "../../src/rules/shipped/slide.rs"]
mod slide;
#[path = "../../src/rules/shipped/swap.rs"]
mod swap;
#[path = "../../src/rules/shipped/tides.rs"]
mod tides;
#[path = "../../src/rules/shipped/walls.rs"]
mod walls;
#[path = "../../src/rules/shipped/whirl.rs"]
mod whirl;
#[path = "../../src/rules/shipped/zip.rs"]
mod zip;

fn with(size: &str, options: &str) -> Variant {
    options
        .split(' ')
        .map(|option| Rule::shipped(option).unwrap())
        .fold(plain(size), Variant::with_rule)
}

#[test]
fn each_rule_refuses_in_its_own_words_outside_the_crate_too() {
    for (rule, value, moves, words) in [
        (order::rule(), "e5,b3", "a1 b3", "it is waypoint 2, which must follow 1 on e5"),
        (guards::rule(), "b8:rook", "a1 b3", "the rook on b8 attacks it"),
        (keys::rule(), "e5:b3", "a1 b3", "its key is on e5"),
        (walls::rule(), "b3:a1", "a1 b3", "a wall parts it from a1"),
        (arrows::rule(), "b3:up", "b3 a1", "the arrow on b3 points up"),
        (tides::rule(), "b3:5-12", "a1 b3", "open on steps 5 to 12 only"),
        (swap::rule(), "b3:king", "a1 b3 d4", "the piece is now the king"),
        (whirl::rule(), "", "a1 b3", "anticlockwise"),
    ] {
        let rule = if value.is_empty() { rule } else { rule.with_value(value).unwrap() };
        let game = played(&Variant::default().with_rule(rule), moves);
        assert!(game.said().concat().contains(words), "{:?}", game.said());
        assert_eq!(game.path().len(), moves.split(' ').count() - 1);
    }
}

#[test]
#[ignore = "slow"]
fn the_counts_are_those_of_an_independent_brute_force() {
    for [options, tours, _] in rows(include_str!("../data/rules.tsv")) {
        assert_eq!(run(&format!("count {options}")).out.trim(), tours, "{options}");
        if tours.len() < 5 {
            let listed = run(&format!("solve --all --format moves {options}")).out;
            assert_eq!(listed.lines().count().to_string(), tours, "{options}");
            assert_eq!(run_with(&format!("check {options}"), listed).code, 0, "{options}");
        }
    }
}

#[test]
fn a_score_is_a_resource_outside_the_crate_too() {
    let game = played(&plain("5").with_rule(fewest_turns::rule()), "a1");
    assert_eq!(game.world().resource::<Score>(), &Score::fewest("turns"));
}

#[test]
fn a_bad_value_names_its_cause_and_shows_a_good_one() {
    for (rule, cause) in [
        (
            "order=a1,z9",
            "\"z9\" is not a square of the board, a1 to h8; a good one is order=a1,e5,c3",
        ),
        ("order=a1,b2,a1", "a1 is in it twice"),
        ("keys=a1:b2 --holes b2", "b2 is a hole"),
        ("keys=a1", "\"a1\" has no colon; a good one is keys=b2:d4,c1:d4"),
        ("walls=a1:a1", "both sides"),
        ("arrows=a1:north", "not up, down, left or right"),
        ("tides=a1:9-3", "the range 9-3 is empty"),
        ("tides=a1:0-3", "count from 1"),
        ("swap=a1:dragon", "dragon"),
        ("whirl=2", "takes no value"),
        ("exit", "needs a value, as in exit=e5"),
    ] {
        run(&format!("solve --rule {rule}")).fails(2, cause);
    }
}

#[test]
fn a_rule_that_is_named_twice_keeps_both_values() {
    run("solve --rule keys=a1:b2 --rule keys=b2:a1").fails(1, "so it is its own key");
}

#[test]
fn a_door_that_is_its_own_key_is_impossible_in_words() {
    run("solve --rule keys=d4:d4").fails(1, "d4");
    run("solve --size 100 --rule keys=a1:b2,c3:a1 --rule order=b2,c3")
        .fails(1, "so it is its own key");
}

#[test]
fn every_mark_of_a_square_shows_beside_its_label_and_a_door_opens() {
    let variant = with("5", "keys=c2:b3 arrows=b3:up tides=c2:2-9 walls=e5:d5,e5:e4 swap=e1:king");
    let mut game = played(&variant, "a1");
    let cells = |game: &Script| Vec::from_iter(game.board().split_whitespace().map(String::from));
    assert!(
        ["|A^|", "1:2-9a", "|", "------"].iter().all(|&cell| cells(&game).contains(&cell.into())),
        "{}",
        game.board()
    );
    game.play("c2").unwrap();
    assert!(cells(&game).contains(&"A^".into()), "{}", game.board());

    let heard = run_with(
        "--describe --size 5 --rule keys=c2:b3 --rule tides=c2:2-9 --rule walls=e5:d5 --rule swap=e1:king",
        "a1 c2\n",
    );
    heard
        .says("b3 door A (shut)")
        .says("tide 2 to 9 and key a")
        .says("e5 wall towards d5")
        .says("b3 door A,");
    let drawn = run("solve --size 5 --rule arrows=b3:left --rule keys=a1:b3 --format svg");
    drawn.says(">←<").says(">A<").says("a: key");
}

#[test]
fn a_mark_that_is_inserted_keeps_that_of_another_rule() {
    let marker = |symbol: char| {
        let mark = move |grid: Res<Grid>, mut commands: Commands| {
            commands.entity(grid.entity(at(0, 0)).unwrap()).insert(Mark::new(symbol, "a mark"));
        };
        Rule::new(symbol, move |app| {
            _ = app.add_systems(Geometry, mark.in_set(GeometrySystems::Reshape))
        })
    };
    assert!(
        played(&plain("5").with_rule(marker('p')).with_rule(marker('q')), "a1")
            .board()
            .contains("pq")
    );
}

#[test]
fn the_name_of_the_piece_follows_a_swap_and_a_name_set_in_a_game() {
    assert!(
        played(&with("8", "swap=b3:king"), "a1 b3 h8")
            .said()
            .concat()
            .contains("not a king's move")
    );
    let rename = |mut commands: Commands| commands.insert_resource(PieceName::new("frog"));
    let rule = Rule::new("frog", move |app| {
        _ = app.add_systems(Update, rename.in_set(GameSystems::Labelling))
    });
    assert!(
        played(&plain("8").with_rule(rule), "a1 h8").said().concat().contains("not a frog's move")
    );
}

#[test]
fn a_save_keeps_a_rule_that_placed_itself_and_a_programs_own_rule_wins_its_name() {
    let directory = tempfile::tempdir().unwrap();
    for rule in ["order", "keys", "walls", "arrows", "tides", "swap"] {
        let first = run_in(
            directory.path(),
            &format!("--size 6 --describe --rule {rule}"),
            format!("hint\nsave {rule}\n"),
        );
        let marks = |ran: &Ran| {
            ran.out.lines().find(|line| line.starts_with("Marked")).expect(&ran.out).to_owned()
        };
        assert!(!first.out.contains("No tour"), "{first:?}");
        assert_eq!(
            marks(&run_in(directory.path(), &format!("--describe --load {rule}"), "")),
            marks(&first)
        );
    }
    let own = Rule::new("keys", |_| {});
    let save = SavedGame::of(played(&plain("5").with_rule(own.clone()), "a1").world()).to_string();
    assert_eq!(played(SavedGame::parse(&save, &[own]).unwrap().variant(), "a1").path().len(), 1);
}

fn reach_exit(path: Res<Path>, mut claims: ResMut<WinClaims>) {
    if path.len() > 1 && path[path.len() - 1].position == Position::new(0, 0) {
        claims.claim("You found the exit.");
    }
}

fn own_exit() -> Rule {
    Rule::new("exit", |app| _ = app.add_systems(EarlyWin, reach_exit))
}

/// What the coach says to `question` after `moves`.
fn coach(variant: &Variant, moves: &str, question: Question) -> String {
    let mut app = App::new();
    app.add_plugins(KnightsTourPlugins::new(variant.clone())).update();
    let squares = moves.split(' ').map(|name| variant.setup().size.parse_square(name).unwrap());
    app.world_mut().write_message(Intent::Moves(squares.collect()));
    app.update();
    app.world_mut().write_message(question);
    app.update();
    app.world().resource::<Messages<Say>>().iter_current_update_messages().map(Say::text).collect()
}

#[test]
fn an_early_win_is_played_solved_and_coached_on_a_board_with_no_tour() {
    let variant = board("4", |setup| setup.start = Some(at(3, 3))).with_rule(own_exit());
    assert_eq!(played(&variant, "c3 a4").outcome(), &Outcome::win("You found the exit."));
    let Ok(Answer::Found(win)) = Solver::new().tour(&variant) else { panic!("no win") };
    assert_eq!((win.steps(), win.positions().last()), (3, Some(at(0, 0))));
    assert!(coach(&variant, "c3", Question::Hint).contains("a4"));
    let walled_in = variant.with_rule(Rule::shipped("walls=a4:c3,a4:b2").unwrap());
    assert!(matches!(Solver::new().tour(&walled_in), Ok(Answer::Impossible(_))));
}

#[test]
fn the_coach_does_not_judge_a_game_that_a_rule_judges() {
    let verdict = |mut outcome: ResMut<Outcome>| *outcome = Outcome::win("The last to move wins.");
    let rule = Rule::new("last", move |app| {
        _ = app.add_systems(Update, verdict.in_set(GameSystems::Verdict))
    });
    for question in [Question::Hint, Question::Why] {
        let said = coach(&plain("5").with_rule(rule.clone()), "a1 b3", question);
        assert!(said.contains("cannot judge") && !said.contains("tour"), "{said}");
    }
}

#[test]
fn zip_and_signpost_work_outside_the_crate_too() {
    for (rule, picture, solutions) in [
        (zip::rule(), "1 3 .\n. . .\n2 . .", 0),
        (zip::rule(), "1 . .\n. 2 .\n. . 3", 2),
        (signpost::rule(), "1e sw\ne 4", 1),
    ] {
        let level = format!("knights-tour level 2\nrule {}\n\n{picture}", rule.name());
        let game = Script::load(&level, &[rule]).unwrap();
        let variant = game.world().resource::<Variant>();
        let count = Solver::new().tours(variant).unwrap().count();
        let brute = Solver::new().method(Method::Brute).tours(variant).unwrap().count();
        assert_eq!([count, brute], [solutions; 2], "{picture}");
    }
}

#[test]
fn slide_and_exit_work_outside_the_crate_too() {
    let variant = board("3x4", |setup| setup.piece = Piece::WAZIR).with_rule(slide::rule());
    let variant = variant.with_rule(exit::rule().with_value("d2").unwrap());
    assert_eq!(played(&variant, "a3 b3 d2").outcome(), &Outcome::win("You are out!"));
}

#[test]
fn a_rule_with_nothing_on_the_board_changes_nothing() {
    for rule in ["order", "keys", "walls", "arrows", "tides", "swap", "exit"] {
        assert_eq!(run(&format!("count --size 3x4 --rule {rule}=none")).out, "16\n", "{rule}");
        run_with(&format!("--size 3x4 --rule {rule}=none"), "a1\nhint\n").says("Hint: ");
    }
    for rule in ["zip", "signpost"] {
        assert!(run_with(&format!("--size 3 --rule {rule}=none"), "a1\nhint\n").code < 3, "{rule}");
    }
}
