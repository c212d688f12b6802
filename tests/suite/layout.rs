//! Holds the source to the table of parts in docs/architecture.md.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use crate::manual::code_in;

/// The first name of each path from `root` in `code`, in an import or anywhere else.
fn names_used(code: &str, root: &str) -> BTreeSet<String> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = String::from_iter(lines);
    let first_name = |path: &str| {
        path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = BTreeSet::new();
    for path in code.split(root).skip(1) {
        let mut depth = 0;
        for (index, c) in path.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            if depth == 0 {
                break;
            } else if depth == 1 && matches!(c, '{' | ',') {
                names.insert(first_name(&path[index + 1..]));
            }
        }
        names.insert(first_name(path));
    }
    names.remove("");
    names
}

#[test]
fn paths_are_seen_in_nested_imports_and_in_code() {
    let code = "use crate::{\n    a::{x, y},\n    b,\n};\n// crate::no\nfn f() { crate::c::g() }";
    assert_eq!(Vec::from_iter(names_used(code, "crate::")), ["a", "b", "c"]);
}

#[test]
fn each_part_uses_only_those_above_it_in_the_table() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(project.join("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("The parts")).unwrap();
    let parts = table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let parts = Vec::from_iter(parts);
    assert_eq!(project.join("src").read_dir().unwrap().count(), parts.len() + 2, "and lib, main");

    for (index, &part) in parts.iter().enumerate() {
        let code = code_in(project.join("src").join(part));
        for used in names_used(&code, "crate::") {
            // The shipped rules are written as a stranger's would be.
            let is_shipped_rule = part == "rules" && used == "prelude";
            // Unit tests may play a game.
            let is_test_helper = used == "Script";
            let is_allowed = parts[..=index].contains(&&*used) || is_shipped_rule || is_test_helper;
            assert!(is_allowed, "{part} uses {used}");
        }
        assert!(part != "engines" || !code.contains("bevy_"), "an engine knows of Bevy");
    }
}

/// The modules of a folder that are in a ring of imports, or that use one that is.
fn in_a_ring(mut uses: BTreeMap<String, BTreeSet<String>>) -> BTreeMap<String, BTreeSet<String>> {
    while let Some(leaf) = uses
        .iter()
        .find(|(name, used)| used.iter().all(|other| other == *name || !uses.contains_key(other)))
        .map(|(name, _)| name.clone())
    {
        uses.remove(&leaf);
    }
    uses
}

#[test]
fn a_ring_of_imports_is_seen() {
    let uses =
        |pairs: [(&str, &str); 3]| pairs.map(|(name, used)| (name.into(), [used.into()].into()));
    assert_eq!(in_a_ring(uses([("a", "b"), ("b", "a"), ("c", "d")]).into()).len(), 2);
    assert_eq!(in_a_ring(uses([("a", "b"), ("b", "c"), ("c", "d")]).into()).len(), 0);
}

#[test]
fn imports_run_one_way_among_the_features_and_among_the_screens() {
    for (folder, root) in [("src/features", "features::"), ("src/ui/screen", "screen::")] {
        let mut uses = BTreeMap::new();
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            let top_file = if path.is_dir() { path.join("mod.rs") } else { path.clone() };
            let mut used = names_used(&code_in(path.clone()), root);
            used.extend(names_used(&code_in(top_file), "super::"));
            uses.insert(path.file_stem().unwrap().to_string_lossy().into_owned(), used);
        }
        assert_eq!(in_a_ring(uses), BTreeMap::new(), "{folder}");
    }
}
