//! Puzzles under rules: their one solution, their level files, and hints in the rule's words.

use knights_tour::prelude::*;
use tempfile::tempdir;

use crate::{deductions::explained, support::*};

fn solutions(level: &str) -> Vec<String> {
    run_on_file("solve --board file --limit 2 --format moves", level)
        .out
        .lines()
        .map(String::from)
        .collect()
}

/// Makes a puzzle, and holds it to all that is promised of one. Gives its file and its explanation.
fn made(options: &str) -> (String, String) {
    let level = run(&format!("puzzle {options}")).says("knights-tour level 2\n").out.clone();
    let [solution] = &solutions(&level)[..] else { panic!("{level}") };
    // A save names each rule on a line of its own.
    let save = SavedGame::of(Script::load(&level, &[]).unwrap().world()).to_string();
    let is_removable = |line: &&str| {
        line.starts_with("rule") && !line.contains("zip") && !line.contains("signpost")
    };
    for rule in save.lines().filter(is_removable) {
        let without = SavedGame::parse(&save.replace(&format!("{rule}\n"), ""), &[]).unwrap();
        let tours = match Solver::new().threads(1).tours(without.variant()) {
            // Without a swap, the clues may contradict each other.
            Err(_) if rule.contains("swap") => continue,
            tours => Vec::from_iter(tours.unwrap().take(2)),
        };
        let names =
            |tour: &Tour| Vec::from_iter(tour.positions().map(|at| tour.size().name(at))).join(" ");
        assert!(!matches!(&tours[..], [only] if names(only) == *solution), "{level}");
    }
    let (ran, deductions) = explained("", &level);
    assert!(ran.code == 0 && !ran.err.contains("beyond"), "{ran:?}");
    let size = SavedGame::parse(&save, &[]).unwrap().variant().setup().size;
    let step = |square| solution.split(' ').position(|name| name == size.name(square)).unwrap() + 1;
    for (technique, note) in deductions {
        let is_true = match note {
            Note::Set(square, number) => step(square) == number as usize,
            Note::Link(one, other) => step(one).abs_diff(step(other)) == 1,
            Note::Ban(one, other) => step(one).abs_diff(step(other)) != 1,
            _ => false,
        };
        assert!(is_true, "{technique} {note:?} {level}");
    }
    (level, ran.out)
}

#[test]
#[ignore = "slow"]
fn each_rule_places_itself_decides_the_solution_and_is_quoted() {
    for (rule, words) in [
        ("order", "waypoint"),
        ("keys", "is a door"),
        ("walls", "a wall"),
        ("arrows", "the arrow"),
        ("tides", "is open on"),
    ] {
        let (level, explanation) = made(&format!("--size 5 --level easy --seed 1 --rule {rule}"));
        assert!(explanation.contains(words), "{level}{explanation}");
    }
}

#[test]
#[ignore = "slow"]
fn every_rule_has_puzzles_at_every_level_and_in_company() {
    let rules = [
        "order",
        "keys",
        "walls",
        "arrows",
        "tides",
        "swap",
        "zip",
        "zip --rule walls",
        "signpost",
        "keys --rule arrows",
        "order=b2,e5,c3",
        "no-crossing --piece king",
    ];
    for (rule, level) in
        rules.into_iter().flat_map(|rule| ["easy", "medium", "hard"].map(|level| (rule, level)))
    {
        for seed in 0..2 {
            made(&format!("--size 6 --level {level} --seed {seed} --rule {rule}"));
        }
    }
    made("--rule whirl --seed 1");
}

#[test]
fn zip_has_no_numbers_and_hints_alone_solve_it() {
    let (level, _) = made("--size 5 --seed 1 --rule order --rule walls --piece wazir");
    assert!(level.contains("S@1") && level.contains("E@") && !level.contains("rule"), "{level}");
    let directory = tempdir().unwrap();
    std::fs::write(directory.path().join("zip"), &level).unwrap();
    run_in(directory.path(), "--describe --board zip", "hint\n".repeat(300))
        .says("So ")
        .says("Congratulations");
    assert_eq!(run_in(directory.path(), "check --board zip", &solutions(&level)[0]).code, 0);
}

#[test]
fn a_rule_that_admits_no_puzzle_says_so() {
    run("puzzle --rule no-crossing").fails(3, "their goal is not a full tour");
    run("puzzle --rule keys=a1:a1").fails(1, "No tour exists");
    run("puzzle --rule keys=z9:a1").fails(2, "a good one is");
}

#[test]
fn an_entry_that_breaks_a_rule_is_marked_at_once() {
    for (rule, typed, words) in [
        ("tides=c3:5-9", "set c3 11", "c3 is not allowed: it is open on steps 5 to 9 only."),
        ("keys=b1:c3", "set b1 9\nset c3 5", "c3 is not allowed: it is a door"),
        (
            "order=a1,e5,b3",
            "link a1 b3",
            "b3 is not allowed: it is waypoint 3, which must follow 2 on e5.",
        ),
        ("swap=a1:king", "set a1 1\nset b3 2", "b3 is not allowed: the piece is now the king."),
    ] {
        run_with(&format!("--describe --size 5 --rule {rule}"), format!("{typed}\n"))
            .says(words)
            .says("In conflict");
    }
}

#[test]
fn a_level_file_names_the_line_that_is_wrong() {
    let level = |header: &str, board: &str| {
        run_on_file("solve --board file", format!("knights-tour level 1\n{header}\n\n{board}"))
    };
    level("rule keys=c1:a2\nstart a1", "...\n.#.\n...").says("1 6 3");
    level("title Mine\nmoves a1", "...").fails(2, "file: line 3: \"moves\" is not understood");
    level("title Mine", "...\n.?.").fails(2, "file: line 5, column 2: \"?\" is not a cell");
    level("title Mine", "").fails(2, "line 2: an empty line and a board must follow");
    run_on_file("solve --board file", "knights-tour level 3\n\n...").fails(2, "newer release");
}

#[test]
fn a_trial_quotes_the_rule_that_it_rests_on() {
    let rule = Rule::new("beats", |app| {
        let place = |grid: Res<Grid>, mut commands: Commands| {
            for (row, beat) in [(3, 5), (4, 8)] {
                let open = OpenOnSteps::new(
                    (beat..=25).step_by(beat as usize),
                    format!("it opens on multiples of {beat}"),
                );
                commands.entity(grid.entity(at(row, 3)).unwrap()).insert(open);
            }
        };
        app.add_systems(Geometry, place.in_set(GeometrySystems::Reshape));
    });
    let clues = board("5", |setup| setup.clues.extend([(at(0, 0), 25), (at(0, 2), 1)]));
    let mut game = Script::new(&clues.with_rule(rule)).unwrap();
    let hints = Vec::from_iter((0..120).map(|_| game.ask(Question::Hint)));
    assert!(
        hints.iter().any(|hint| hint.contains("Suppose") && hint.contains("opens on multiples")),
        "{hints:#?}"
    );
}

#[test]
fn a_rule_keeps_its_squares_wherever_it_is_named_again() {
    let level = "knights-tour level 1\nstart a1\nrule tides=c3:25-25\nAGAIN\n.....\n.....\n.....\n.....\n.....\n";
    assert_eq!(
        run_on_file("count --rule tides=a1:1-1 --board file", level.replace("AGAIN", "")).out,
        "16\n"
    );
    assert_eq!(
        run_on_file("count --board file", level.replace("AGAIN", "rule tides=a1:1-1\n")).out,
        "16\n"
    );
}

#[test]
fn a_printed_puzzle_states_its_rule_and_its_piece() {
    run("puzzle --size 4 --piece king --rule keys --seed 1 --format svg")
        .says("A door opens")
        .says("The king moves");
}

#[test]
fn a_loss_with_no_short_reason_names_the_rule_in_the_way() {
    let stamina = |path: Res<Path>, mut candidates: ResMut<Candidates>| {
        let [.., first, second, here] = &path[..] else { return };
        let rises = |from: &Square, to: &Square| to.position.row < from.position.row;
        candidates
            .strike("rest", |to| rises(first, second) && rises(second, here) && rises(here, &to));
    };
    let rule = Rule::new("stamina", move |app| _ = app.add_systems(Veto, stamina))
        .describe("No third leap up.");
    let why = played(&plain("5").with_rule(rule), "a1 c2 e3").ask(Question::Why);
    assert!(why.contains("One rule is in the way. Rule stamina: No third leap up."), "{why}");
}

#[test]
fn zip_and_signpost_are_made_drawn_and_won_by_their_hints_and_their_ids_open() {
    for rule in ["zip", "signpost"] {
        let options = format!("--size 5 --seed 1 --level medium --rule {rule}");
        let (level, _) = made(&options);
        assert!(level.starts_with(&format!("knights-tour level 2\nrule {rule}\n\n")), "{level}");
        let id = run(&format!("puzzle {options}")).err;
        let ran = run_with(
            &format!("--describe --puzzle {id}"),
            "id\n".to_owned() + &"hint\n".repeat(200),
        );
        ran.says(id.trim()).says("Congratulations");
    }
}
