//! The `knights-tour` program.

fn main() -> std::process::ExitCode {
    knights_tour::Cli::new().run_as_main()
}
