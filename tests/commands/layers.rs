//! The modules import each other as the table in `docs/design.md` says.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::common::repository;

/// The modules of the table, from the top.
fn documented_order() -> Vec<String> {
    let page = fs::read_to_string(repository("docs/design.md")).unwrap();
    let table = page.lines().skip_while(|line| *line != "| Module | Job |");
    let rows = table.skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap().to_owned())
        .collect()
}

fn source_files(path: &Path) -> Vec<PathBuf> {
    let name = path.file_stem().unwrap().to_str().unwrap();
    if name.ends_with("tests") || ["testing", "conformance"].contains(&name) {
        Vec::new()
    } else if path.is_dir() {
        let entries = path.read_dir().unwrap();
        entries
            .flat_map(|entry| source_files(&entry.unwrap().path()))
            .collect()
    } else {
        Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.to_owned()))
    }
}

/// The top-level modules that `source` names. It is `depth` modules below the crate's root.
fn imports(source: &str, depth: usize) -> BTreeSet<String> {
    let tests = Regex::new(r"#\[cfg\((all\()?test\b.*\n(pub\S* )?mod \w+ \{").unwrap();
    let code = tests.split(source).next().unwrap();
    let code = Regex::new("//.*").unwrap().replace_all(code, "");
    let from_root = format!(r"[^\w:](?:crate::|(?:super::){{{depth}}})(\w+|\{{)");
    let names = Regex::new(&from_root).unwrap();
    let names = names.captures_iter(&code);
    names.map(|found| found[1].to_owned()).collect()
}

#[test]
fn imports_are_found_in_code_alone() {
    let source = "use crate::run::Build;\nuse super::super::cli;\nuse super::sibling;\n\
        // crate::comment\nuse crate::{a, b};\n#[cfg(test)]\nmod tests {\n    use crate::api;\n}";
    assert_eq!(Vec::from_iter(imports(source, 2)), ["cli", "run", "{"]);
}

/// This also rules out cycles.
#[test]
fn every_module_has_a_row_and_imports_only_from_above() {
    let (order, src) = (documented_order(), repository("src"));
    let (mut modules, mut complaints) = (BTreeSet::new(), Vec::new());
    for file in source_files(&src) {
        let path = file.strip_prefix(&src).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap());
        let names: Vec<&str> = names.filter(|name| *name != "mod").collect();
        if ["lib", "main"].contains(&names[0]) {
            continue;
        }
        modules.insert(names[0].to_owned());
        let Some(row) = order.iter().position(|module| module == names[0]) else {
            continue;
        };
        for import in imports(&fs::read_to_string(&file).unwrap(), names.len()) {
            if import == "{" {
                complaints.push(format!("{}: give each module a `use`", path.display()));
            } else if order[row + 1..].contains(&import) {
                complaints.push(format!("{} imports {import}", path.display()));
            }
        }
    }
    assert!(complaints.is_empty(), "{complaints:#?}");
    assert_eq!(modules, BTreeSet::from_iter(order));
}
