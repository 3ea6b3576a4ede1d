//! Rust. Cargo builds a solution's dependencies, and `rustc` the solution.

mod compile;
mod dependencies;
mod project;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use super::Description;
use super::c::{self, Linking};
use crate::executor::RunnerKind;
use crate::run::build::Built;
use crate::run::includes::Reference;
use crate::run::launch::args;
use crate::run::source::{Quote, Syntax, pattern};
use crate::run::stub::Stub;
use crate::run::toolchain::{Tool, Toolchain, ask, children_of, first_path};
pub(in crate::run) use project::Project;
use project::name_in_code;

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
    stub,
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

/// Where `rustc` writes the linker's command line.
const LINK_COMMAND: &str = "link.txt";

fn stub(built: &Built, kind: RunnerKind) -> Option<Stub> {
    let compiler = &built.context.toolchain(&c::CC).ok()?.compiler;
    match kind {
        RunnerKind::Resident => c::resident(built, &linking(built, compiler)?),
        _ => c::fork_server(built, compiler),
    }
}

/// Links the objects of the ordinary build again, so that nothing is compiled twice.
fn linking<'a>(built: &Built, compiler: &'a Path) -> Option<Linking<'a>> {
    let folder = built.entry.path();
    let command = shlex::split(&fs::read_to_string(folder.join(LINK_COMMAND)).ok()?)?;
    let libraries = command.iter().filter(|word| word.ends_with(".rlib"));
    let chooses_linker = |word: &&String| word.starts_with("-B") || word.starts_with("-fuse-ld");
    let linker = args![..command.iter().filter(chooses_linker)];
    let mut objects = children_of(folder, |name| name.ends_with(".o"));
    objects.sort_unstable();
    Some(Linking {
        compiler,
        objects,
        arguments: args![
            ..libraries,
            "-Wl,--gc-sections,--eh-frame-hdr",
            "-Wl,--wrap=pthread_getattr_np,--wrap=sigaction,--wrap=signal,--wrap=poll",
            "-Wl,--wrap=pthread_join,--wrap=pthread_detach"
        ],
        extra_source: "-x c rust_start.c",
        linker: Some(linker).filter(|flags| !flags.is_empty()),
    })
}

#[derive(serde::Deserialize)]
struct Offered {
    /// The newest first.
    versions: [String; 2],
    #[serde(default)]
    features: Vec<String>,
}

static CRATES: LazyLock<BTreeMap<String, Offered>> =
    LazyLock::new(|| toml::from_str(include_str!("crates.toml")).expect("the list is valid"));

fn is_offered(name: &str) -> bool {
    CRATES.keys().any(|package| name_in_code(package) == name)
}

/// For each set of versions, the newest first: a project with those of the crates that are `named`.
fn projects(named: &BTreeSet<String>) -> [Project; 2] {
    [0, 1].map(|set| {
        let wanted = (CRATES.iter()).filter(|(package, _)| named.contains(&name_in_code(package)));
        let dependencies = wanted.map(|(package, offered)| {
            let (version, features) = (&*offered.versions[set], offered.features.clone());
            let entry = toml::toml! {
                version = version
                features = features
            };
            (package.clone(), entry.into())
        });
        Project::with_dependencies("2021", dependencies.collect())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_crate_is_offered_under_its_name_in_code() {
        let names = ["ac_library", "num_traits", "statrs", "serde"];
        assert_eq!(names.map(super::is_offered), [true, true, true, false]);
    }
}
