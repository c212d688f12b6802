//! `check`, on tours in the notations that people use.

use knights_tour::prelude::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{saves::SAVE, support::*};

fn checked(options: &str, input: impl AsRef<[u8]>) -> Value {
    let ran = run_with(&format!("check --format json {options}"), input);
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{ran:?}"))
}

pub fn a_tour(size: Size, closure: Option<Closure>, seed: u64) -> Vec<Position> {
    let answer = Solver::new()
        .seed(seed)
        .tour(&board(&size.to_string(), |setup| setup.closure = closure))
        .unwrap();
    let Answer::Found(tour) = answer else { panic!("{answer:?}") };
    tour.positions().collect()
}

pub fn joined<T>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    show: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(between)
}

/// `path` in each notation. Those that are grids come first.
pub fn notations(size: Size, path: &[Position]) -> Vec<String> {
    let (rows, cols) = (size.rows(), size.cols());
    let step = |row, col| {
        path.iter().rposition(|&square| square == at(row, col)).map_or(0, |index| index + 1)
    };
    let row = |row, between: &str, show: &dyn Fn(usize) -> String| {
        joined(0..cols, between, |col| show(step(row, col)))
    };
    let grid = |between: &str, line: &dyn Fn(u16) -> String| joined(0..rows, between, line);
    let (plain, wide, from_0) = (
        |n: usize| n.to_string(),
        |n: usize| format!("{n:>3}"),
        |n: usize| (n as i64 - 1).to_string(),
    );
    let rule = |left: &str, stroke: &str, joint: &str| {
        format!("\n{left}{}\n", format!("{}{joint}", stroke.repeat(3)).repeat(cols.into()))
    };
    let letters = joined(0..cols, "  ", |col| char::from(b'a' + col as u8).into());
    let list = |between: &str, show: &dyn Fn(usize, Position) -> String| {
        joined(path.iter().enumerate(), between, |(i, &square)| show(i + 1, square))
    };
    let wrapped = |text: String| {
        joined(text.split_inclusive(' ').collect::<Vec<_>>().chunks(7), "\n", |words| {
            words.concat()
        })
    };
    vec![
        grid("\n", &|r| row(r, "", &|n| format!("{n:>4}"))),
        grid("\r\n\r\n", &|r| row(r, " ", &from_0)),
        grid("\n", &|r| row(r, "\u{A0}", &|n| format!("{n:03}"))),
        grid("\n", &|r| row(r, "\t", &plain) + "\t"),
        format!("\u{FEFF}{}\n,,,\n", grid("\r\n", &|r| row(r, ",", &|n| format!("\"{n}\"")))),
        grid("\r", &|r| row(r, ";", &|n| format!("{n}.0"))),
        rule("+", "-", "+")
            + &grid("", &|r| format!("|{}|{}", row(r, "|", &wide), rule("+", "-", "+"))),
        rule("┌", "─", "┬")
            + &grid(&rule("├", "─", "┼"), &|r| {
                format!("{:>2} │{}│", rows - r, row(r, "│", &wide))
            })
            + "\n"
            + &letters,
        format!(
            "int tour[{rows}][{cols}] = {{\n{}\n}};",
            grid(",\n", &|r| format!("  {{{}}}", row(r, ", ", &plain)))
        ),
        wrapped(format!("[{}]", grid(", ", &|r| format!("[{}]", row(r, ", ", &from_0))))),
        format!(
            "   {}\n{}",
            joined(0..cols, " ", |col| wide(col.into())),
            grid("\n", &|r| format!("{r:>2} {}", row(r, " ", &wide)))
        ),
        format!(
            "{}\n{}",
            grid("\n", &|r| format!("{0}| {1} |{0}", rows - r, row(r, " ", &wide))),
            joined(1..=cols, " ", |col| plain(col.into()))
        ),
        format!(
            "Knight's Tour, {rows} x {cols}, from a1\n{rows} {cols}\n\n{}\n\nSolved in 12 ms (3 tries)\n0.012\n",
            grid("\n", &|r| row(r, " ", &plain))
        ),
        grid("\n", &|r| row(r, " ", &|n| format!("\x1B[1;32m{n:>3}\x1B[0m"))),
        grid("\n", &|r| row(r, " ", &|n| format!("{}.{}00e+01", n / 10, n % 10))),
        grid("\n", &|r| row(r, " ", &|n| if n == path.len() { "  K".into() } else { wide(n) })),
        grid("\n", &|r| row(r, " ", &|_| wide(0)))
            + "\n\nSolution:\n"
            + &grid("\n", &|r| row(r, " ", &wide)),
        wrapped(list(" ", &|_, square| size.name(square))),
        list(", ", &|_, square| format!("(np.int64({}), np.int64({}))", square.row, square.col)),
        joined(path.iter().enumerate().rev(), "\n", |(i, square)| {
            format!("Step {}: ({square})", i + 1)
        }),
        list("-", &|_, square| size.name(square)),
        format!(
            "Start: {}\n{}",
            size.name(path[0]),
            list(" -> ", &|_, square| size.name(square).to_uppercase())
        ),
        wrapped(list(" ", &|step, square| format!("{step}. N{}", size.name(square)))),
        list("\n", &|step, square| format!("Move {step}: {}", size.name(square))),
        wrapped(format!("[{}]", list(", ", &|_, square| format!("'{}'", size.name(square))))),
        joined(path.windows(2), "\n", |leap| {
            format!("{}-{}", size.name(leap[0]), size.name(leap[1]))
        }),
        wrapped(format!(
            "[{}]",
            list(", ", &|_, square| format!("({}, {})", square.row, square.col))
        )),
        list("\n", &|_, square| format!("{} {}", square.row + 1, square.col + 1)),
        list("\n", &|step, square| format!("Step {step}: ({},{})", square.row + 1, square.col + 1)),
        list("\n", &|step, square| format!("{step},{},{}", square.row, square.col)),
        wrapped(list(", ", &|_, square| (square.row * cols + square.col).to_string())),
        list(" ", &|_, square| (square.row * cols + square.col + 1).to_string()),
    ]
}

pub const GRIDS: usize = 17;

pub fn sizes() -> impl Strategy<Value = Size> {
    (5..=11u16, 5..=11u16).prop_map(|(rows, cols)| Size::new(rows, cols).unwrap())
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    #[ignore = "slow"]
    fn what_is_written_reads_back_the_same(size in sizes(), seed in any::<u64>()) {
        let path = a_tour(size, None, seed);
        for text in notations(size, &path) {
            let ran = run_with("check --format moves", &text);
            prop_assert!(ran.code == 0 && ran.out == joined(&path, " ", |&square| size.name(square)) + "\n", "{text}\n{ran:?}");
        }
    }

    #[test]
    #[ignore = "slow"]
    fn one_damaged_step_is_always_caught(size in sizes(), seed in any::<u64>(), places in any::<[prop::sample::Index; 2]>()) {
        let mut path = a_tour(size, None, seed);
        let [damaged, source] = places.map(|place| place.index(path.len() - 3) + 2);
        prop_assume!(damaged != source);
        // Swapping two steps keeps every number in a grid, so only a move can give it away.
        path.swap(damaged, source);
        let bad_step = path.windows(2).position(|leap| !is_knights_move(leap[0], leap[1])).map(|index| index + 2);
        for text in notations(size, &path) {
            prop_assert_eq!(&checked("", &text)["bad_step"], &json!(bad_step), "{}", text);
        }
        path[damaged] = path[source];
        for text in &notations(size, &path)[GRIDS..] {
            prop_assert_eq!(run_with("check", text).code, 1, "{}", text);
        }
    }
}

#[test]
#[ignore = "slow"]
fn all_that_solve_prints_is_read_back() {
    for (board, tours) in [
        ("--size 3x4", 16),
        ("--size 3 --holes b2", 16),
        ("--size 3x4 --piece wazir --closed", 2),
        ("--size 4 --wrap torus --closed", 1344),
    ] {
        for format in ["grid", "moves", "json"] {
            let ran = run_with(
                &format!("check {board}"),
                run(&format!("solve --all --format {format} {board}")).out,
            );
            assert_eq!(
                (ran.code, ran.out.matches("A complete tour").count()),
                (0, tours),
                "{board} {format}: {}",
                ran.err
            );
        }
    }
    for options in ["--size 30", "--size 300x5", "--size 6 --limit 3", "--size 1"] {
        for format in ["grid", "moves", "json"] {
            let is_bare_square = options == "--size 1" && format == "moves";
            assert_eq!(
                run_with("check", run(&format!("solve --format {format} {options}")).out).code,
                i32::from(is_bare_square),
                "{options} {format}"
            );
        }
    }
    assert_eq!(run_with("check", run("solve --format svg").out).code, 0);
    run_with("check", SAVE).says("a saved game on 6x7").says("over 2 of the 40 squares");
}

#[test]
fn one_wrong_tour_among_many_is_named() {
    let listing = run("solve --size 5 --limit 3 --method brute").out;
    let (before, after) = listing.rsplit_once("25").unwrap();
    let ran = run_with("check", format!("{before}24{after}").replace("\n\n", "\nAnother one:\n"));
    ran.says("Tour 2: A complete")
        .says("Tour 3: Wrong at step 25")
        .says("Missing: 25. Repeated: 24.");
    assert_eq!((ran.code, ran.err.as_str()), (1, "Checked 3 tours: 2 right, 1 not.\n"));
}

#[test]
fn the_json_has_every_field() {
    let mut verdict = checked("", "c2 d4 b3 c1");
    assert!(verdict["message"].take().as_str().unwrap().contains("lost at step 3, b3"));
    let expected = json!({"rows": 8, "cols": 8, "visited": 4, "legal": true, "holes": 0, "complete": false, "closed": false,
        "bad_step": null, "completable": false, "lost_at": 3, "lines": [1, 1], "symmetry": [], "message": null});
    assert_eq!(verdict, expected);
}

#[test]
fn a_bad_step_is_told_with_both_squares() {
    run_with("check", "a1 b3 c4")
        .says("Wrong at step 3 on 8x8, from b3 (5 1) to c4 (4 2): that is not a knight's move.");
    run_with("check", "a1 b3 a1 c2").says("a1 was already visited on step 1");
    run_with("check --size 5", "a1 b3 a5 b7")
        .says("step 4 on 5x5, after a5 (0 0): its square is off the board");
    run_with("check", OPEN_TOUR.replace("37", "12"))
        .says("Wrong at step 37")
        .says("Missing: 37. Repeated: 12.");
    run_with("check", OPEN_TOUR.replace("64", "65")).says("Missing: 64. Too high: 65.");
}

#[test]
fn rows_may_be_labelled_in_words_and_a_mistyped_cell_is_named() {
    for label in ["Row 9:", "row9 =", "line"] {
        let rows = OPEN_TOUR.lines().skip(1).zip(1..);
        let text =
            joined(rows, "\n", |(row, number)| label.replace('9', &format!("{number}")) + row);
        run_with("check", text).says("A complete tour of 8x8");
    }
    run_with("check", OPEN_TOUR.replace("64", "six")).fails(2, "\"six\" is not a step number");
}

#[test]
fn digits_that_touch_are_told_apart() {
    let paired = joined(path_of_grid(OPEN_TOUR), " ", |square| {
        format!("{}{}", square.row + 1, square.col + 1)
    });
    run_with("check", paired).says("A complete tour of 8x8");
}

#[test]
fn a_slip_is_blamed_where_it_is() {
    run_with("check", "a8-c7 c7-e8 e8-g7 g6-h5 h5-f6")
        .says("Wrong at step 5 on 8x8, from g7 (1 6) to g6");
    run_with("check", "1. a8\n2. c7\n4. e8\n3. g7")
        .says("in the order of its step numbers")
        .says("Wrong at step 3");
    let unaligned = joined(OPEN_TOUR.replace(" 49", "").lines(), "\n", |row| {
        joined(row.split_whitespace(), " ", String::from)
    });
    run_with("check", unaligned).fails(2, "line 9 has 7 cells, and most rows have 8");
    run_with("check", "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1").says("if its board is 3x4, give --size");
    let stuck = OPEN_TOUR.replace("64", " -");
    run_with("check", &stuck).says("Unfinished").says("give --hole-marks '-'");
    run_with("check --hole-marks -", &stuck).says("A complete tour of 8x8 with 1 hole");
    run_with("check --holes none", OPEN_TOUR.replace("64", " #")).says("Unfinished");
}

#[test]
fn unvisited_squares_and_holes_are_told_apart() {
    for grid in [
        "1 0 0 0\n0 0 2 0\n3 0 0 0",
        "0 -1 -1 -1\n-1 -1 1 -1\n2 -1 -1 -1",
        "1 . . .\n. . 2 .\n3 . . .",
        "1,,,\n,,2,\n3,,,",
        "|1| | | |\n| | |2| |\n|3| | | |",
    ] {
        run_with("check", grid).says("over 3 of the 12 squares of 3x4. It can still be finished");
    }
    for (hole, options) in [
        ("#", ""),
        (" ", ""),
        ("x", "--hole-marks x"),
        ("__", "--hole-marks -_"),
        ("0", "--hole-marks 0"),
    ] {
        run_with(&format!("check {options}"), format!(" 1  4  7\n 6 {hole:>2}  2\n 3  8  5\n"))
            .says("A complete tour of 3x3 with 1 hole (b2), closed");
    }
    run_with("check --holes c2", "1 # #\n# # 2\n3 # #")
        .says("Wrong at step 2")
        .says("c2 (1 2) is a hole");
}

#[test]
fn only_a_closed_tour_may_name_its_start_again() {
    for (closure, code) in [(Closure::Closed, 0), (Closure::Open, 1)] {
        let mut path = a_tour(Size::default(), Some(closure), 1);
        path.push(path[0]);
        for text in &notations(Size::default(), &path)[GRIDS..] {
            assert_eq!(run_with("check", text).code, code, "{text}");
        }
    }
}

#[test]
fn board_options_apply() {
    run_with("check --closed", OPEN_TOUR).says("misses the goal: the tour had to be closed");
    run_with("check --rule no-crossing", OPEN_TOUR).says("may not cross itself");
    run_with("check --piece camel", OPEN_TOUR).fails(2, "only 19 of its 63 moves are a camel's");
    run_with("check --wrap cylinder", "a1 g2").says("a legal path over 2");
    run_with("check --size 6", OPEN_TOUR).fails(2, "not the size that the options give");
    let large = run("solve --size 5x300 --start a1").out;
    run_with("check --start b1", &large).says("Wrong at step 1");
    run_with("check", large.replace(" 700", " 701")).says("Wrong at step 700");
}

#[test]
fn a_semi_magic_tour_is_recognised() {
    // William Beverley's tour of 1848.
    let beverley = "a8 b6 d7 c5 a4 b2 d1 c3 e4 f2 h1 g3 h5 g7 e6 f8 g6 h8 f7 e5 g4 h2 f1 e3 c4 d2 b1 a3 b5 a7 c8 d6 e8 \
        f6 h7 g5 h3 g1 e2 f4 d3 c1 a2 b4 d5 c7 a6 b8 c6 d8 b7 a5 b3 a1 c2 d4 f3 e1 g2 h4 f5 e7 g8 h6";
    run_with("check", beverley).says("semi-magic: every row and column sums to 260");
    run_with("check", OPEN_TOUR).says("not semi-magic");
}

#[test]
fn what_is_ambiguous_names_the_option_that_settles_it() {
    run_with("check", "a1 b3 c5 d7 e9").fails(2, "give it with --size");
    run_with("check", "(1,1) (2,3)").says("pairs from 0").says("--start settles that");
    run_with("check --start 0,0", "(1,1) (2,3)").says("pairs from 1");
}

#[test]
#[ignore = "slow"]
fn powershell_text_is_read_and_other_bytes_are_refused() {
    let utf16: Vec<u8> = format!("\u{FEFF}{OPEN_TOUR}")
        .replace('\n', "\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(checked("", utf16)["complete"], true);
    run_with("check", "").fails(2, "no tour was found");
    run_with("check", b"\x7FELF\x02\x01\0\0").fails(2, "not text");
    run("check no-such-file").fails(2, "cannot read no-such-file");
    run_on_file("check file", joined(1..=1000, "", |number| format!("{number}\n")).repeat(5000))
        .fails(2, "at most 2,000x2,000");
}

#[test]
fn text_from_the_input_reaches_neither_the_terminal_nor_the_picture() {
    let input = format!("\x1B[2J<script>alert()</script>\n{}", OPEN_TOUR.replace("37", "12"));
    for format in ["text", "json", "svg"] {
        let ran = run_with(&format!("check --format {format}"), &input);
        let shown = ran.out + &ran.err;
        assert!(
            ran.code == 1
                && shown.contains("at step 37")
                && !shown.contains('\x1B')
                && !shown.contains("script"),
            "{shown}"
        );
    }
}

#[test]
fn a_picture_has_every_step_and_marks_the_bad_one() {
    insta::assert_snapshot!(run_with("check --format svg", "1 4 7\n6 # 2\n3 5 8").out);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "slow"]
    fn arbitrary_input_never_panics(
        bytes in prop::collection::vec(any::<u8>(), 0..200),
        text in r"([0-9]{1,2}|[a-h][1-8]|[ \n,;|#.()\[\]x-]|2147483647|é){0,80}",
    ) {
        for input in [bytes, text.into_bytes()] {
            prop_assert!(run_with("check", &input).code <= 2);
            prop_assert!(run_on_file("solve --time-limit 0.1 --board file", &input).code <= 3);
        }
    }
}
