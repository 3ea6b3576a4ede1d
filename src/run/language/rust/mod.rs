//! Rust. Cargo builds a solution's dependencies, and `rustc` the solution.

mod compile;
mod crates;
mod dependencies;
mod project;
mod stubs;

use std::io;
use std::path::Path;

pub(in crate::run) use self::project::Project;
use super::description::Description;
use crate::run::includes::Reference;
use crate::run::source::{Quote, Syntax, pattern};
use crate::run::toolchain::probe::{ask, first_path};
use crate::run::toolchain::{Tool, Toolchain};

pub(super) static RUST: Description = Description {
    syntax: Syntax {
        quotes: &[Quote::Multiline("\"")],
        raw_string,
        ..Syntax::C
    },
    references,
    project: Project::of,
    is_safe_flag,
    has_sanitizers: true,
    stub: stubs::stub,
    out_of_memory: &["memory allocation of "],
    ..Description::new("rust", &["rs"], &RUSTC, compile::build)
};

static RUSTC: Tool = Tool {
    variable: "BANRYE_RUSTC",
    programs: &["rustc"],
    companions: &[],
    install: "rustup toolchain install stable",
    host: None,
    probe,
};

fn probe(found: &Path, _: Option<Toolchain>) -> io::Result<Toolchain> {
    let root = first_path(&ask(found, &["--print", "sysroot"])?)?;
    let rustc = Some(root.join("bin/rustc"))
        .filter(|rustc| rustc.exists())
        .unwrap_or(found.to_owned());
    let version = ask(&rustc, &["--version"])?;
    Ok(Toolchain::new(rustc, version))
}

fn raw_string(before: &str, _: &str) -> Option<(usize, String)> {
    let prefix = before.trim_end_matches('#');
    prefix
        .ends_with('r')
        .then(|| (1, format!("\"{}", &before[prefix.len()..])))
}

fn is_safe_flag(flag: &str) -> bool {
    pattern!(r"^(?:--edition=\d+|--cfg=\w+|-C(?:opt-level|overflow-checks|debug-assertions|target-cpu)(?:=[\w-]+)?)$").is_match(flag)
}

fn references(text: &str, file: &Path) -> Vec<Reference> {
    let folder = file.parent().unwrap_or(file);
    let children = match file.ends_with("mod.rs") {
        true => folder.to_owned(),
        false => file.with_extension(""),
    };
    let mut paths = Vec::new();
    for found in pattern!(r"\bmod\s+(\w+)\s*;").captures_iter(text) {
        let names = [format!("{}.rs", &found[1]), format!("{}/mod.rs", &found[1])];
        paths.extend(names.map(|name| children.join(name)));
    }
    let named = pattern!(r#"(?:\binclude\w*!\s*\(|#\[path\s*=)\s*"([^"]+)""#).captures_iter(text);
    paths.extend(named.map(|found| folder.join(&found[1])));
    paths.into_iter().map(Reference::anywhere).collect()
}
