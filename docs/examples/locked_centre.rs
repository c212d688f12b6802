//! A rule that the crate does not ship: the centre stays locked until every corner is visited.
//!
//! Play it with `cargo run --release --example locked_centre -- --size 5`.

use knights_tour::prelude::*;

fn main() -> std::process::ExitCode {
    Cli::new().install(rule()).run()
}

fn rule() -> Rule {
    Rule::new("locked-centre", plugin).describe("The centre opens once all corners are visited.")
}

fn plugin(app: &mut App) {
    app.add_systems(Geometry, lock_centre.in_set(GeometrySystems::Reshape));
    app.add_systems(Veto, keep_out);
}

#[derive(Component)]
struct Locked;

fn lock_centre(grid: Res<Grid>, mut commands: Commands) {
    let is_middle = |place: u16, side: u16| (2 * place + 1).abs_diff(side) <= 1;
    for Square { entity, position, .. } in grid.squares() {
        if is_middle(position.row, grid.size().rows())
            && is_middle(position.col, grid.size().cols())
        {
            commands
                .entity(entity)
                .insert((Locked, Mark::new('o', "locked until all corners are visited")));
        }
    }
}

fn keep_out(
    path: Res<Path>,
    grid: Res<Grid>,
    locked: Query<&Locked>,
    mut candidates: ResMut<Candidates>,
) {
    let is_corner = |at: Position| {
        [0, grid.size().rows() - 1].contains(&at.row)
            && [0, grid.size().cols() - 1].contains(&at.col)
    };
    if path.iter().filter(|square| is_corner(square.position)).count() < 4 {
        candidates.strike("visit all four corners first", |to| locked.contains(to.entity));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn five_by_five() -> Variant {
        Variant::new(Setup::new(Size::new(5, 5).unwrap())).with_rule(rule())
    }

    #[test]
    fn the_centre_is_marked_and_refused() {
        let mut game = Script::new(&five_by_five()).unwrap();
        game.play("b1 c3").unwrap();
        let centre = Position::new(2, 2);
        assert_eq!(
            game.refusals(),
            [Refusal::Vetoed { square: centre, reason: "visit all four corners first".into() }]
        );
        assert!(game.board().contains("\n2 1   o\n"), "{}", game.board());
    }

    #[test]
    #[ignore = "slow"]
    fn it_passes_the_audit() {
        assert_eq!(Script::audit(&five_by_five()), Ok(()));
    }

    /// It starts itself again for each command, and is then the program.
    #[test]
    #[ignore = "slow"]
    fn the_commands_in_the_readme_work() {
        if let Ok(command) = std::env::var("COMMAND") {
            return assert_eq!(
                Cli::new().install(rule()).run_with(command.split(' ')),
                std::process::ExitCode::SUCCESS
            );
        }
        let (readme, home) = (include_str!("../../README.md"), tempfile::tempdir().unwrap());
        let commands =
            Vec::from_iter(readme.lines().filter_map(|line| line.split_once("locked_centre -- ")));
        let expected = [
            "The centre opens",
            "knights-tour level 2",
            "visit all four corners first",
            "proved best",
        ];
        assert_eq!(commands.len(), expected.len());
        for ((_, command), words) in commands.into_iter().zip(expected) {
            let mut program = std::process::Command::new(std::env::current_exe().unwrap());
            program
                .args(["--nocapture", "--ignored", "the_commands"])
                .env("HOME", home.path())
                .current_dir(home.path());
            let ran =
                program.env("COMMAND", command.trim_end_matches(" > level.txt")).output().unwrap();
            let text = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
            assert!(ran.status.success() && text.contains(words), "{command}: {text}");
            if command.ends_with(" > level.txt") {
                let level = text[text.find(words).unwrap()..].lines().take(9);
                std::fs::write(home.path().join("level.txt"), Vec::from_iter(level).join("\n"))
                    .unwrap();
            }
        }
    }

    #[test]
    fn the_solver_finds_just_the_tours_that_keep_the_rule() {
        let keeps_rule = |tour: &Tour| {
            let before_centre = tour.positions().take_while(|&at| at != Position::new(2, 2));
            before_centre.filter(|at| at.row % 4 == 0 && at.col % 4 == 0).count() == 4
        };
        let plain = Variant::new(five_by_five().setup().clone());
        let expected = Solver::new().tours(&plain).unwrap().filter(keeps_rule).count();
        let found: Vec<Tour> = Solver::new().tours(&five_by_five()).unwrap().collect();
        assert!(expected > 0 && found.iter().all(keeps_rule));
        assert_eq!(found.len(), expected);
    }
}
