//! The command line: arguments, messages and exit codes.

mod board_options;
mod check;
mod count;
mod failure;
mod memory;
mod output;
mod play;
mod printer;
mod puzzle;
mod search_options;
mod solve;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};

use crate::{
    board::Setup,
    rules::{Rule, Variant},
    terminal::Rulebook,
};
use failure::Failure;

/// The stock command line, game included, with any rules of your own.
///
/// ```no_run
/// # use knights_tour::prelude::*;
/// # fn my_plugin(_: &mut App) {}
/// fn main() -> std::process::ExitCode {
///     Cli::new().install(Rule::new("my-rule", my_plugin)).run()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Cli {
    rulebook: Rulebook,
}

/// The knight's tour: play it, solve it, count it, check it.
#[derive(Parser, Debug)]
#[command(name = "knights-tour", version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "With no command it plays, and takes the options of `play`.

Examples:
  knights-tour --size 6
  knights-tour solve --start b1")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand, Debug)]
enum Command {
    /// Play the game (the default)
    Play(play::Play),
    /// Print one tour, or many
    Solve(solve::Solve),
    /// Count the tours exactly
    Count(count::Count),
    /// Judge a tour, however it was written
    Check(check::Check),
    /// Print a puzzle that has exactly one solution
    Puzzle(puzzle::Puzzle),
    /// Print shell completions
    #[command(after_help = "Examples:\n  knights-tour completions bash")]
    Completions {
        /// The shell that will read them
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// The command line with the shipped rules.
    pub fn new() -> Self {
        Self { rulebook: Rulebook { known: vec![Rule::no_crossing()], installed: Vec::new() } }
    }

    /// Makes `rule` available to `--rule`, the menu and saved games.
    pub fn register(mut self, rule: Rule) -> Self {
        self.rulebook.known.retain(|other| other.name() != rule.name());
        self.rulebook.known.push(rule);
        self
    }

    /// Registers `rule` and puts it in force for every command, with no `--rule` needed. The program
    /// then refuses puzzles, and games that were saved without the rule.
    pub fn install(mut self, rule: Rule) -> Self {
        self.rulebook.installed.push(rule.clone());
        self.register(rule)
    }

    /// Runs the command that the process's arguments name. It handles the process's signals.
    pub fn run(&self) -> ExitCode {
        self.run_with(std::env::args_os().skip(1))
    }

    /// Runs the command that `arguments` name, which do not include the program's own name.
    pub fn run_with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments = std::iter::once("knights-tour".into()).chain(arguments.into_iter().map(Into::into));
        self.execute(arguments.collect()).map_or_else(Failure::report, |()| 0).into()
    }

    fn execute(&self, mut arguments: Vec<OsString>) -> Result<(), Failure> {
        let first = arguments.get(1).map(|first| first.to_string_lossy());
        if first.is_none_or(|first| first.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&&*first)) {
            arguments.insert(1, "play".into());
        }
        let parsed =
            self.grammar().try_get_matches_from(arguments).and_then(|matches| Arguments::from_arg_matches(&matches));
        match parsed.map(|arguments| arguments.command) {
            Ok(Command::Play(play)) => play.run(self),
            Ok(Command::Solve(solve)) => solve.run(self),
            Ok(Command::Count(count)) => count.run(self),
            Ok(Command::Check(check)) => check.run(self),
            Ok(Command::Puzzle(puzzle)) => puzzle.run(self),
            Ok(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut self.grammar(), "knights-tour", &mut script);
                // For bash, clap_complete spells a hyphenated name in two ways, so no command's options match.
                Ok(output::print(&String::from_utf8_lossy(&script).replace("knights__subcmd__tour", "knights__tour"))?)
            }
            Err(shown) if matches!(shown.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => {
                Ok(shown.print()?)
            }
            Err(error) => Err(Failure::Error(one_line(&error))),
        }
    }

    /// The arguments, with the known rules in the help for `--rule`.
    fn grammar(&self) -> clap::Command {
        let names: Vec<_> = self.rulebook.known.iter().map(Rule::name).collect();
        let help = format!("Add a rule: {}", names.join(", "));
        Arguments::command().mut_subcommands(|command| {
            command.mut_args(|argument| if argument.get_id() == "rule" { argument.help(&help) } else { argument })
        })
    }

    /// `setup` under the rules that are always in force.
    fn variant(&self, setup: Setup) -> Variant {
        self.rulebook.installed.iter().cloned().fold(Variant::new(setup), Variant::with_rule)
    }
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}

/// A usage error's cause and tip, without the usage text that follows.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause =
        text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more information"));
    let words: Vec<_> = cause.map(str::trim).filter(|line| !line.is_empty()).collect();
    words.join(" ").trim_start_matches("error: ").replace(" tip: ", "; ")
}
