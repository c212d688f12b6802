//! The command line: arguments, messages and exit codes.

mod board_options;
mod check;
mod count;
mod edit;
mod explain;
mod failure;
mod listing;

mod output;
mod play;

mod puzzle;

mod solve;
mod stats;
mod supervisor;

use std::{ffi::OsString, process::ExitCode, sync::Arc};

use bevy_app::App;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use itertools::Itertools;

use crate::{
    engines::Monitor,
    features::{
        host::Host,
        levels::{Pack, PackFile},
        status::GameName,
        storage::Home,
    },
    notation::capitalised,
    rules::Rule,
    ui::signals,
};
use failure::Failure;
use supervisor::Supervisor;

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
    name: &'static str,
    version: &'static str,
    host: Host,
    /// The name and the files of the program's own pack.
    pack: Option<(&'static str, Vec<PackFile>)>,
}

/// The knight's tour: play it, solve it, count it, check it.
#[derive(Parser, Debug)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "With no command it plays, and takes the options of `play`.

Examples:
  knights-tour --size 6
  knights-tour solve --start b1")]
struct Arguments {
    #[command(subcommand)]
    command: CliCommand,
}

#[derive(Subcommand, Debug)]
enum CliCommand {
    /// Play the game (the default)
    Play(play::PlayArgs),
    /// Print one tour, or many
    Solve(solve::SolveArgs),
    /// Count the tours exactly
    Count(count::CountArgs),
    /// Judge a tour, however it was written
    Check(check::CheckArgs),
    /// Print a puzzle that has exactly one solution
    Puzzle(puzzle::PuzzleArgs),
    /// Make or change a level
    Edit(edit::EditArgs),
    /// Print your record: games, best times, stars and streaks
    Stats(stats::StatsArgs),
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
        Self {
            name: Home::STOCK_NAME,
            version: env!("CARGO_PKG_VERSION"),
            host: Host::new(Home::default()),
            pack: None,
        }
    }

    /// Gives the program a name and a version of its own, for `--help`, `--version` and
    /// completions.
    ///
    /// Its saves and settings then go to a directory of that name. Games that it saved under
    /// release 0.1.0, which had one directory for all programs, still resume, and are then moved.
    pub fn program(self, name: &'static str, version: &'static str) -> Self {
        Self { name, version, ..self }
    }

    /// Adds a plugin that is no rule, such as one that logs the moves, to every game that is
    /// played. The solver and the coach do not get it, and saves do not name it.
    pub fn plugin(mut self, plugin: impl Fn(&mut App) + Send + Sync + 'static) -> Self {
        self.host.plugins.push(Arc::new(plugin));
        self
    }

    /// Makes `rule` available to `--rule`, the menu and saved games.
    pub fn register(mut self, rule: Rule) -> Self {
        self.host.rulebook.register(rule);
        self
    }

    /// Registers `rule` and puts it in force for every command, with no `--rule` needed. The
    /// program then makes its puzzles under the rule, and refuses dailies and games that were saved
    /// without it.
    pub fn install(mut self, rule: Rule) -> Self {
        self.host.rulebook.installed.retain(|other| other.name() != rule.name());
        self.host.rulebook.installed.push(rule.clone());
        self.register(rule)
    }

    /// Builds a pack into the program, in place of the stock journey. Each of `levels` is a level
    /// file's name and its text, or the file that gives the pack's title. The record keeps their
    /// stars under `name`.
    ///
    /// With [`program`](Self::program), this makes the program a game of its own: it opens on the
    /// pack, under its own title, and has no dailies.
    pub fn pack(self, name: &'static str, levels: &[(&str, &str)]) -> Self {
        let files = levels.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Self { pack: Some((name, files)), ..self }
    }

    /// Runs the command that the process's arguments name.
    ///
    /// While it runs, SIGINT, SIGTERM and SIGHUP end the command. Afterwards they act as they did
    /// before the first command, so a program with handlers of its own installs those first.
    pub fn run(&self) -> ExitCode {
        self.run_with(std::env::args_os().skip(1))
    }

    /// As [`run`](Self::run), for a `main` that does nothing afterwards. At Ctrl-C the process dies
    /// of the signal, so that a shell's loop around it ends too.
    pub fn run_as_main(&self) -> ExitCode {
        let code = self.run();
        signals::die_of_ctrl_c();
        code
    }

    /// Runs the command that `arguments` name, which do not include the program's own name.
    pub fn run_with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments =
            std::iter::once(self.name.into()).chain(arguments.into_iter().map(Into::into));
        self.execute(arguments.collect()).map_or_else(Failure::report, |()| 0).into()
    }

    fn execute(&self, mut arguments: Vec<OsString>) -> Result<(), Failure> {
        let first = arguments.get(1).map(|first| first.to_string_lossy());
        if first.is_none_or(|first| {
            first.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&&*first)
        }) {
            arguments.insert(1, "play".into());
        }
        let host = self.host()?;
        let parsed = self
            .grammar(&host)
            .try_get_matches_from(arguments)
            .and_then(|matches| Arguments::from_arg_matches(&matches));
        match parsed.map(|arguments| arguments.command) {
            Ok(CliCommand::Play(play)) => play.run(&host),
            Ok(CliCommand::Solve(solve)) => solve.run(&host),
            Ok(CliCommand::Count(count)) => count.run(&host),
            Ok(CliCommand::Check(check)) => supervised(move |monitor| check.run(&host, monitor)),
            Ok(CliCommand::Puzzle(puzzle)) => supervised(move |monitor| puzzle.run(&host, monitor)),
            Ok(CliCommand::Edit(edit)) => edit.run(&host),
            Ok(CliCommand::Stats(stats)) => supervised(move |_| stats.run(&host)),
            Ok(CliCommand::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut self.grammar(&host), self.name, &mut script);
                // For bash, clap_complete spells a hyphenated name in two ways, so no command's
                // options match.
                let [wrong, right] =
                    ["__subcmd__", "__"].map(|hyphen| self.name.replace('-', hyphen));
                Ok(output::print(&String::from_utf8_lossy(&script).replace(&wrong, &right))?)
            }
            // The help or the version.
            Err(shown) if !shown.use_stderr() => Ok(shown.print()?),
            Err(error) => Err(one_line(&error).into()),
        }
    }

    fn host(&self) -> Result<Host, Failure> {
        let mut host = Host { home: Home::of(self.name), ..self.host.clone() };
        if let Some((name, files)) = self.pack.clone() {
            let name = if name.is_empty() { self.name } else { name };
            host.pack = Some(Pack::read(name, None, files, &host.rulebook)?);
        }
        if self.name != Home::STOCK_NAME {
            let title = host.pack.as_ref().map(|pack| pack.words().title.clone());
            let title = title.filter(|title| !title.is_empty());
            host.name =
                Some(GameName(title.unwrap_or_else(|| capitalised(&self.name.replace('-', " ")))));
            host.is_own_game = host.pack.is_some();
        }
        Ok(host)
    }

    /// The arguments under the program's name. Their help has its rules, and nothing that it would
    /// refuse.
    fn grammar(&self, host: &Host) -> clap::Command {
        let rules = host.rulebook.known.iter().map(Rule::example).join("; ");
        let own_examples = |command: clap::Command| {
            let stock = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples = match command.get_name() {
                _ if !host.is_own_game => stock
                    .lines()
                    .filter(|line| host.has_dailies() || !line.contains("daily"))
                    .join("\n"),
                "solve" | "count" | "play" => {
                    format!("Examples:\n  knights-tour {command} --journey 1")
                }
                "check" => "Examples:\n  knights-tour check --pack".into(),
                _ => String::new(),
            };
            command.after_help(examples.replace(Home::STOCK_NAME, self.name))
        };
        let own_help = |argument: clap::Arg| match argument.get_id().as_str() {
            "rule" => argument.help(format!("Add a rule: {rules}")),
            "daily" | "quick" => argument.hide(!host.has_dailies()),
            "puzzle" if !host.has_dailies() => argument.help("The puzzle or level with this ID"),
            _ => argument,
        };
        let mut program = Arguments::command().name(self.name).version(self.version);
        if let Some(GameName(name)) = &host.name {
            let about = host.pack.as_ref().map_or("", |pack| &pack.words().about);
            program = program.about(format!("{name}\n\n{about}").trim_end().to_owned());
        }
        own_examples(program).mut_subcommands(|command| {
            let is_refused = command.get_name() == "puzzle" && !host.has_puzzles();
            own_examples(command).mut_args(own_help).hide(is_refused)
        })
    }
}

fn supervised<T: Send + 'static>(
    command: impl FnOnce(Monitor) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    Supervisor::new(None)?.step(command)
}

impl Default for Cli {
    fn default() -> Self {
        Self::new()
    }
}

/// A usage error's cause and tip, without the usage text that follows.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.lines().take_while(|line| {
        !line.starts_with("Usage:") && !line.starts_with("For more information")
    });
    let words = cause.map(str::trim).filter(|line| !line.is_empty()).join(" ");
    words.trim_start_matches("error: ").replace(" tip: ", "; ")
}
