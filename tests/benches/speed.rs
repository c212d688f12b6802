//! `cargo bench` measures the figures of docs/performance.md. Words after `--` select sections.

#[cfg(unix)]
#[path = "../suite/pty.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pty;
mod rules;
#[cfg(unix)]
mod screen;
mod stalls;
#[cfg(unix)]
#[path = "../suite/support.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::{
    collections::BTreeMap,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use knights_tour::prelude::*;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, fn()); _] = [
        ("walk", walk),
        ("list", list),
        ("tour", tour),
        ("coach", coach),
        ("count", count),
        ("longest", longest),
        ("best", best),
        ("cliffs", cliffs),
        ("rules", rules::section),
        ("mazes", rules::mazes),
        ("stalls", stalls::section),
        ("puzzle", puzzle),
        ("pictures", pictures),
        #[cfg(unix)]
        ("screen", screen::section),
        ("stop", stop),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

/// The best of three runs of the real binary, with its output thrown away.
fn command(arguments: &str) -> Duration {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knights-tour"));
    command.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    let best = (0..3)
        .map(|_| timed(|| assert!(command.status().unwrap().success(), "{arguments}")).0)
        .min()
        .unwrap();
    println!("{best:>10.2?}  {arguments}");
    best
}

fn spread(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{:>10.2?}  median, {:.2?} at worst, of {} {what}",
        times[times.len() / 2],
        times[times.len() - 1],
        times.len()
    );
}

/// Brute force on 5x5 as a bare bitboard: it counts the nodes, and is the floor for the linked
/// walk.
fn bare_nodes(leaps: &[u32], here: usize, free: u32) -> u64 {
    let (mut nodes, mut moves) = (1, leaps[here] & free);
    while moves != 0 {
        let next = moves.trailing_zeros();
        moves &= moves - 1;
        nodes += bare_nodes(leaps, next as usize, free & !(1 << next));
    }
    nodes
}

fn walk() {
    let is_leap = |a: u32, b: u32| (a / 5).abs_diff(b / 5) * (a % 5).abs_diff(b % 5) == 2;
    let leaps: Vec<u32> = (0..25)
        .map(|from| (0..25).filter(|&to| is_leap(from, to)).map(|to| 1 << to).sum())
        .collect();
    let (bare, nodes) =
        timed(|| (0..25).map(|start| bare_nodes(&leaps, start, !(1 << start))).sum::<u64>());
    let linked = command("solve --size 5 --all --method brute");
    let (each, ratio) = (linked.as_nanos() / u128::from(nodes), linked.div_duration_f64(bare));
    println!("{each:>8}ns  a node, over {nodes} nodes; {ratio:.1} times a bare bitboard");

    let from = |start| {
        let mut setup = Setup::default();
        setup.start = Some(start);
        let (time, answer) =
            timed(|| Solver::new().method(Method::Linked).tour(&Variant::new(setup)));
        assert!(matches!(answer, Ok(Answer::Found(_))));
        time
    };
    spread(
        "starts of 8x8 by the linked walk, building the world included",
        Size::default().positions().map(from).collect(),
    );
}

fn list() {
    for work in ["--size 6", "--size 6x8 --closed", "--closed --limit 20000000"] {
        let [one, two] = [1, 2].map(|threads| {
            command(&format!("solve --all --format moves {work} --threads {threads}"))
        });
        println!("{:>9.2}x  with two threads", one.div_duration_f64(two));
    }
}

fn tour() {
    for work in [
        "5000 --closed",
        "10000",
        "10 --closed --piece zebra",
        "10 --closed --piece giraffe",
        "256 --piece zebra",
    ] {
        command(&format!("solve --size {work}"));
    }
}

/// The coach's verdict is the solver system run on the game's path.
fn coach() {
    let (mut chessboard, mut others) = (Vec::new(), Vec::new());
    for row in
        include_str!("../data/positions.tsv").lines().filter(|line| line.starts_with("--size"))
    {
        let [options, lost_at, path] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut setup = Setup::new(options.split(' ').nth(1).unwrap().parse().unwrap());
        setup.closure = options.contains("--closed").then_some(Closure::Closed);
        let times = if setup.size == Size::default() { &mut chessboard } else { &mut others };
        let mut game = Script::new(&Variant::new(setup)).unwrap();
        for (step, square) in (1..).zip(path.split(' ')) {
            let world = game.play(square).unwrap().world_mut();
            let (time, answer) =
                timed(|| world.run_system_cached_with(solve, Solver::new()).unwrap());
            assert_eq!(
                matches!(answer, Answer::Impossible(_)),
                step >= lost_at.parse().unwrap(),
                "{row}"
            );
            times.push(time);
        }
    }
    spread("verdicts on 8x8", chessboard);
    spread("verdicts on other boards up to 12x12", others);
}

fn count() {
    for size in ["6x8", "6x10"] {
        command(&format!("count --closed --size {size} --threads 1"));
    }
    command("count --closed --size 7x8");
    let [short, long] =
        ["5x100", "200x5"].map(|size| command(&format!("count --closed --size {size}")));
    println!("{:>9.2}x  for twice the length", long.div_duration_f64(short));
}

fn best() {
    for work in
        ["6x8 --closed", "8 --closed", "8", "30 --time-limit 10", "30 --closed --time-limit 10"]
    {
        command(&format!("solve --best --rule fewest-turns --size {work}"));
    }
    fn count_turns(path: Res<Path>, mut points: ResMut<Points>) {
        let is_turn = |bend: &&[Square]| {
            let [from, by, to] = [0, 1, 2].map(|index| bend[index].position);
            (from.row + to.row, from.col + to.col) != (2 * by.row, 2 * by.col)
        };
        points.add(path.windows(3).filter(is_turn).count() as i32);
    }
    let as_system = Rule::new("turns", |app| {
        app.insert_resource(Score::fewest("turns")).add_systems(Scoring, count_turns);
    });
    for rule in [Rule::shipped("fewest-turns").unwrap(), as_system] {
        let (name, solver) =
            (rule.name().to_owned(), Solver::new().time_limit(Duration::from_secs(5)));
        if let Ok(Answer::Found(best)) = solver.best(&Variant::default().with_rule(rule)) {
            println!("{:>10}  the best in 5 s on 8x8, under {name}", best.score);
        }
    }
}

fn longest() {
    for work in ["6x14", "8 --closed", "8"] {
        command(&format!("solve --longest --rule no-crossing --threads 1 --size {work}"));
    }
    for work in [
        "--piece zebra",
        "--board tests/data/boards/longest14.txt",
        "--size 30 --piece camel",
        "--size 130 --holes a1,c1",
    ] {
        command(&format!("solve --longest {work}"));
    }
    let proof = |seed: u64| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut setup = Setup::new(
            Size::new(random.random_range(8..=14), random.random_range(8..=14)).unwrap(),
        );
        let share = random.random_range(0.05..0.35);
        setup.holes = setup.size.positions().filter(|_| random.random_bool(share)).collect();
        let (time, longest) = timed(|| Solver::new().longest(&Variant::new(setup)).unwrap());
        assert!(longest.is_proved, "{seed}");
        time
    };
    spread("proofs on boards up to 14x14 with holes", (0..100).map(proof).collect());
}

/// The kinds of board on which the search for one tour is slowest.
fn cliffs() {
    let solver = Solver::new().time_limit(Duration::from_secs(3));
    let is_found = |variant: &Variant| matches!(solver.tour(variant).unwrap(), Answer::Found(_));
    let with_clues = |seed: u64| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (side, share) = (random.random_range(14..=30), random.random_range(0.05..0.4));
        let mut setup = Setup::new(Size::new(side, side).unwrap());
        let Ok(Answer::Found(tour)) = Solver::new().seed(seed).tour(&Variant::new(setup.clone()))
        else {
            panic!("{seed}")
        };
        setup.clues = tour.positions().zip(1..).filter(|_| random.random_bool(share)).collect();
        Variant::new(setup)
    };
    let solved = (0..100).map(with_clues).filter(is_found).count();
    println!("{solved:>10}  of 100 boards from 14x14 to 30x30 with clues, solved in 3 s");

    for (name, options) in [("four150", ["--start", "dn2"].as_slice()), ("four250", &["--closed"])]
    {
        let mut solve = Command::new(env!("CARGO_BIN_EXE_knights-tour"));
        solve.args(["solve", "--board", &format!("tests/data/boards/{name}.txt")]).args(options);
        let (time, ended) = timed(|| solve.output().unwrap());
        assert_eq!(ended.status.code(), Some(1));
        println!("{time:>10.2?}  refuting {name}");
    }
}

fn puzzle() {
    let puzzles = |size: &str, level, seeds: u64| -> Vec<(Duration, Puzzle)> {
        (0..seeds)
            .map(|seed| timed(|| Puzzle::generate(size.parse().unwrap(), level, seed).unwrap()))
            .collect()
    };
    for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        let (times, made): (Vec<_>, Vec<_>) = puzzles("8", level, 100).into_iter().unzip();
        spread(&format!("8x8 puzzles, {level:?}"), times);
        spread(
            "hints for them",
            made.iter().take(20).flat_map(|puzzle| hints(&puzzle.variant())).collect(),
        );
        let clues: usize = made.iter().map(|puzzle| puzzle.variant().setup().clues.len()).sum();
        println!(
            "{:>10.1}  clues, and these deductions: {:.1?}",
            clues as f64 / 100.0,
            techniques(&made)
        );
        spread(
            &format!("10x10 puzzles, {level:?}"),
            puzzles("10", level, 20).into_iter().map(|(time, _)| time).collect(),
        );
    }
    for rule in ["order", "keys", "walls", "arrows", "tides"] {
        for level in ["easy", "medium", "hard"] {
            let time = |seed| {
                timed(|| {
                    assert!(
                        program(&format!("puzzle --rule {rule} --level {level} --seed {seed}"))
                            .status
                            .success()
                    )
                })
                .0
            };
            spread(&format!("8x8 puzzles under {rule}, {level}"), (0..5).map(time).collect());
        }
    }
    let hidoku = |seed| {
        let id =
            program(&format!("puzzle --piece king --size 10 --level medium --seed {seed}")).stderr;
        let variant = String::from_utf8(id).unwrap().parse::<Puzzle>().unwrap().variant();
        timed(|| assert!(matches!(Solver::new().tour(&variant), Ok(Answer::Found(_))))).0
    };
    spread("solutions of the king's 10x10 puzzles", (0..20).map(hidoku).collect());
}

fn pictures() {
    for rule in ["zip", "zip --rule walls", "signpost"] {
        for level in ["easy", "medium", "hard"] {
            let make = |seed| {
                timed(|| {
                    program(&format!("puzzle --size 7 --rule {rule} --level {level} --seed {seed}"))
                })
            };
            let (times, made): (Vec<_>, Vec<_>) = (0..20).map(make).unzip();
            spread(&format!("7x7 puzzles under {rule}, {level}"), times);
            let hints_of = |made: &std::process::Output| {
                let game = Script::load(str::from_utf8(&made.stdout).unwrap(), &[]).unwrap();
                hints(game.world().resource())
            };
            spread("hints for them", made.iter().take(5).flat_map(hints_of).collect());
        }
    }
}

fn program(arguments: &str) -> std::process::Output {
    Command::new(env!("CARGO_BIN_EXE_knights-tour")).args(arguments.split(' ')).output().unwrap()
}

/// The time for each first press of the hint key, from the blank puzzle to its end.
fn hints(puzzle: &Variant) -> Vec<Duration> {
    let (mut app, mut times) = (App::new(), Vec::new());
    app.add_plugins(KnightsTourPlugins::new(puzzle.clone())).update();
    while !app.world().resource::<Outcome>().is_over() {
        for press in 0..3 {
            app.world_mut().write_message(Question::Hint);
            let time = timed(|| app.update()).0;
            if press == 0 {
                times.push(time);
            }
        }
    }
    times
}

/// How often each technique is used in a puzzle, on average.
fn techniques(puzzles: &[Puzzle]) -> BTreeMap<String, f64> {
    let (file, mut uses) = (tempfile::NamedTempFile::new().unwrap(), BTreeMap::new());
    for puzzle in puzzles {
        std::fs::write(&file, puzzle.to_string()).unwrap();
        let lines =
            program(&format!("solve --explain --format json --board {}", file.path().display()))
                .stdout;
        for deduction in
            serde_json::Deserializer::from_slice(&lines).into_iter::<serde_json::Value>()
        {
            let technique = deduction.unwrap()["technique"].as_str().unwrap().into();
            *uses.entry(technique).or_default() += 1.0 / puzzles.len() as f64;
        }
    }
    uses
}

/// How long the real binary outlives its time limit and each signal, at the worst of several
/// moments.
fn stop() {
    // A job in the background ignores these, and the program would inherit that. A handler is not
    // inherited.
    #[cfg(unix)]
    for signal in [libc::SIGINT, libc::SIGHUP] {
        signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into()))
            .unwrap();
    }
    let directory = tempfile::tempdir().unwrap();
    let start = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_knights-tour"));
        command.args(arguments.split(' ')).current_dir(directory.path()).stderr(Stdio::null());
        // Nobody writes the one pipe or reads the other.
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
    };
    for work in [
        "solve --all --size 100",
        "solve --all --size 100 --output file",
        "solve --all --size 256 --output /dev/null",
        "solve --longest --size 256 --holes a1,c1 --output file",
        "solve --size 256 --piece wazir --rule no-crossing --closed",
        "solve --size 256 --piece 4,5",
        "solve --size 10000 --output file",
        "count --size 8 --closed",
        "count --size 256 --piece wazir --rule no-crossing",
        "check",
        "play --plain",
    ] {
        let mut worst = Duration::ZERO;
        for (signal, moment) in [("INT", 0.05), ("TERM", 0.3), ("HUP", 1.0)] {
            let (mut child, moment) = (start(work), Duration::from_secs_f64(moment));
            let _input = child.stdin.take();
            std::thread::sleep(moment);
            let kill = || {
                Command::new("kill").args([&format!("-{signal}"), &child.id().to_string()]).status()
            };
            let sent = timed(kill).0;
            worst = worst.max(sent + timed(|| child.wait().unwrap()).0);
            if work.starts_with("solve") || work.starts_with("count") {
                let limited = format!("{work} --time-limit {}", moment.as_secs_f64());
                worst =
                    worst.max(timed(|| start(&limited).wait().unwrap()).0.saturating_sub(moment));
            }
        }
        println!("{worst:>10.2?}  {work}");
    }
}
