//! Whatever is told to stop does, and harms no file on its way out. No test here reads a clock.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use knights_tour::prelude::*;
use tempfile::tempdir;

use crate::support::*;

#[test]
#[ignore = "slow"]
fn a_rule_is_not_asked_again_after_a_cancel() {
    let questions: [fn(Solver, &Variant) -> bool; 4] = [
        |solver, variant| solver.tour(variant) == Ok(Answer::GaveUp),
        |solver, variant| solver.count(variant) == Ok(None),
        |solver, variant| !solver.longest(variant).unwrap().is_proved,
        |solver, variant| {
            let mut tours = solver.tours(variant).unwrap();
            tours.next().is_none() && !tours.is_complete()
        },
    ];
    for (index, gives_up) in questions.into_iter().enumerate() {
        for method in [Method::Auto, Method::Linked, Method::Brute] {
            let (flag, calls) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
            let (cancel, counter) = (flag.clone(), calls.clone());
            let variant = plain("30").with_rule(Rule::new("slow", move |app| {
                let (cancel, counter) = (cancel.clone(), counter.clone());
                app.add_systems(Veto, move || {
                    _ = cancel.fetch_or(counter.fetch_add(1, SeqCst) == 99, SeqCst)
                });
            }));
            assert!(
                gives_up(Solver::new().method(method).threads(1).cancel_on(flag), &variant),
                "{index} {method:?}"
            );
            assert_eq!(calls.load(SeqCst), 100, "{index} {method:?}");
        }
    }
}

#[test]
fn a_listing_of_a_large_board_ends_within_a_few_tours_of_a_cancel() {
    /// The iterator's queue, and the images of the few cycles that were in hand.
    const IN_FLIGHT: usize = 256 + 4 * 16;
    let flag = Arc::new(AtomicBool::new(false));
    let mut tours = Solver::new().threads(1).cancel_on(flag.clone()).tours(&plain("40")).unwrap();
    assert!(tours.next().is_some());
    flag.store(true, SeqCst);
    assert!(tours.take(IN_FLIGHT + 2).count() <= IN_FLIGHT + 1);
}

#[test]
fn dropping_a_listing_does_not_set_the_callers_flag() {
    let flag = Arc::new(AtomicBool::new(false));
    drop(Solver::new().cancel_on(flag.clone()).tours(&Variant::default()));
    assert!(!flag.load(SeqCst));
}

#[test]
#[ignore = "slow"]
fn a_listing_that_the_time_limit_cuts_short_replaces_no_file() {
    let directory = tempdir().unwrap();
    let read = |name| fs::read_to_string(directory.path().join(name)).ok();
    // Brute force finds a first tour here at once, and then needs years.
    let cut = |options| {
        let listing =
            "solve --all --size 3x40 --piece wazir --method brute --format moves --time-limit 1";
        run_in(directory.path(), &format!("{listing} {options}"), "")
    };
    fs::write(directory.path().join("old"), "precious").unwrap();
    let ran = cut("--output old");
    assert!(
        ran.code == 0
            && ran.err.contains("time limit")
            && ran.err.contains("They are in old.partial"),
        "{ran:?}"
    );
    assert!(read("old").unwrap() == "precious" && read("old.partial").unwrap().ends_with('\n'));

    assert_eq!(
        (cut("--output new").code, read("new").is_some(), read("new.partial")),
        (0, true, None)
    );
    assert_eq!(
        (cut("--whole --output none").code, read("none"), read("none.partial").is_some()),
        (3, None, true)
    );
    assert_eq!(
        run_in(directory.path(), "solve --whole --size 3x4 --time-limit 600 --output old", "").code,
        0
    );
    assert_eq!(read("old").unwrap().split("\n\n").count(), 16);
}

#[cfg(unix)]
mod unix {
    use std::{
        io::Read,
        path::Path,
        process::{Child, Command, Stdio},
    };

    use super::*;

    /// A command that is killed if its test fails, since some would write until the disk is full.
    struct Running(Child);

    impl Running {
        fn exit_code(&mut self) -> Option<i32> {
            wait_until("the command ends", || self.0.try_wait().unwrap().is_some());
            self.0.wait().unwrap().code()
        }
    }

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    fn start(directory: &Path, arguments: &str) -> Running {
        let mut command = interruptible();
        command.args(arguments.split(' ')).current_dir(directory);
        Running(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn names(directory: &Path) -> Vec<String> {
        let names = directory
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>())
    }

    fn wait_for_draft(directory: &Path, bytes: u64) {
        let is_draft = |name: &String| {
            name.starts_with('.')
                && fs::metadata(directory.join(name)).is_ok_and(|draft| draft.len() >= bytes)
        };
        wait_until("a draft is written", || names(directory).iter().any(is_draft));
    }

    #[test]
    #[ignore = "slow"]
    fn each_signal_has_its_exit_code_and_leaves_the_old_file_and_no_draft() {
        for (name, code) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
            for (work, bytes, left) in [
                ("--all --size 30", 1, &["tours", "tours.partial"][..]),
                ("--size 10000", 1, &["tours"]),
                ("--size 12 --method brute", 0, &["tours"]),
            ] {
                let directory = tempdir().unwrap();
                fs::write(directory.path().join("tours"), "precious").unwrap();
                let mut child = start(directory.path(), &format!("solve --output tours {work}"));
                wait_for_draft(directory.path(), bytes);
                signal(name, child.0.id());
                assert_eq!(child.exit_code(), Some(code), "{name} {work}");
                assert_eq!(names(directory.path()), left);
                assert_eq!(fs::read_to_string(directory.path().join("tours")).unwrap(), "precious");
            }
        }
    }

    #[test]
    fn a_blocked_read_or_write_does_not_hold_a_command_up() {
        for arguments in ["solve --all --format moves", "solve --size 2000", "play --plain"] {
            let mut child = start(Path::new("."), arguments);
            let (_input, mut out) = (child.0.stdin.take(), child.0.stdout.take().unwrap());
            out.read_exact(&mut [0]).unwrap();
            signal("TERM", child.0.id());
            assert_eq!(child.exit_code(), Some(143), "{arguments}");
            if arguments.contains("--all") {
                assert_eq!((out.read_to_end(&mut Vec::new()).unwrap() + 1) % 192, 0);
            }
        }
    }

    #[test]
    fn the_draft_of_a_killed_command_goes_with_the_next_and_a_live_one_stays() {
        let directory = tempdir().unwrap();
        let child = start(directory.path(), "solve --output tours --size 12 --method brute");
        wait_for_draft(directory.path(), 0);
        run_in(directory.path(), "solve --output tours", "");
        assert_eq!(names(directory.path()).len(), 2);
        drop(child);
        run_in(directory.path(), "solve --output tours", "");
        assert_eq!(names(directory.path()), ["tours"]);
    }

    #[test]
    fn an_open_stream_is_added_to_and_a_link_is_written_through() {
        let directory = tempdir().unwrap();
        let script = "echo first > log; ln -s /dev/stdout out; ln -s sub/later link; mkdir sub; ln -s loop loop
            solve() { \"$0\" solve --size 1 --format moves --output $1; }
            solve /dev/stdout >> log; solve /dev/stderr 2>> log; solve /dev/fd/7 7>> log; solve out >> log
            solve link; solve loop 2>> log; cat log sub/later; test -L link";
        let ran = Command::new("sh")
            .args(["-c", script, PROGRAM])
            .current_dir(directory.path())
            .output()
            .unwrap();
        let expected =
            "first\na1\na1\na1\na1\nerror: cannot write loop: its links go round in a circle\na1\n";
        assert_eq!(
            (&*String::from_utf8_lossy(&ran.stdout), ran.status.success()),
            (expected, true)
        );
    }

    #[cfg(target_os = "linux")]
    #[test]
    #[ignore = "slow"]
    fn a_stack_that_cannot_be_had_is_a_message() {
        let script = "ulimit -v 170000; MALLOC_ARENA_MAX=1 \"$0\" solve --size 256 --method linked";
        let ran = Command::new("sh").args(["-c", script, PROGRAM]).output().unwrap();
        let words = String::from_utf8_lossy(&ran.stderr);
        assert!(ran.status.code() == Some(3) && words.contains("no memory left"), "{words}");
    }
}

#[test]
#[cfg(unix)]
fn a_limit_on_file_size_is_a_failed_write_and_an_ignored_interrupt_stays_ignored() {
    let directory = tempfile::tempdir().unwrap();
    let sh = |script: &str| {
        std::process::Command::new("sh")
            .args(["-c", script, PROGRAM])
            .current_dir(directory.path())
            .output()
            .unwrap()
    };
    assert_eq!(sh(r#"ulimit -f 1; "$0" solve --size 100 > tour"#).status.code(), Some(2));
    let script = r#"trap '' INT; mkfifo in; "$0" check in & exec 3> in; kill -INT $!; echo a1 b3 >&3; exec 3>&-; wait $!"#;
    assert_eq!(sh(script).status.code(), Some(1));
}
