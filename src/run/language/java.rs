//! Java.

use std::path::Path;

use super::Description;
use super::job::{BuildJob, Compiled};
use super::jvm::{self, JDK, package_of};
use crate::error::Result;
use crate::findings::build_warning::BuildWarning;
use crate::run::function::JAVA_MAIN_CLASS;
use crate::run::includes::Reference;
use crate::run::launch::args;
use crate::run::source::{Outline, pattern};

pub(super) static JAVA: Description = Description {
    references,
    include_prefix: "include/",
    is_safe_flag: |flag| pattern!(r"^(?:--release=\d+|-g|-Xlint(?::[\w,-]+)?)$").is_match(flag),
    ..jvm::on_the_jvm(Description::new("java", &["java"], &JDK, build))
};

fn build(job: &mut BuildJob<'_>) -> Result<Compiled> {
    let mut classes = JavaClasses::of(&job.source.outline);
    if job.driver.is_some() {
        classes.main_class = Some(JAVA_MAIN_CLASS.to_owned());
    }
    if let Some(package) = classes.package.clone() {
        // The virtual machine keeps this name to itself.
        if package.split('.').next() == Some("java") {
            let line = pattern!(r"\bpackage\b.*?;").find(&job.source.outline.code);
            let edit = line.map(|line| (line.range(), ""));
            job.source.edit(edit.as_slice());
            classes.package = None;
        }
        job.warn(BuildWarning::JavaPackage { package });
    }
    if let Some(class) = classes
        .main_class
        .clone()
        .filter(|class| class != "Main" && job.judge.rules().needs_main_class)
    {
        job.warn(BuildWarning::JavaMainClass { class });
    }
    let message = match javac(job, &classes)? {
        Ok(compiled) => return Ok(Ok(compiled)),
        Err(message) => message,
    };
    let needed = needed_release(&job.source.outline.code);
    if needed > jvm::release(&job.toolchain) {
        return Err(job.too_old_for(&format!("Java {needed}")));
    }
    Ok(without_refused_imports(job, &classes, &message)?.unwrap_or(Err(message)))
}

/// Editors add imports of the author's other solutions, which are seldom used.
fn without_refused_imports(
    job: &mut BuildJob<'_>,
    classes: &JavaClasses,
    message: &str,
) -> Result<Option<Compiled>> {
    let lines = jvm::refused_imports(&job.source.outline.code, message);
    if lines.is_empty() {
        return Ok(None);
    }
    let imports: Vec<_> = lines
        .iter()
        .map(|line| job.source.text[line.clone()].trim().to_owned())
        .collect();
    job.source
        .edit(&lines.into_iter().map(|line| (line, "")).collect::<Vec<_>>());
    job.warn(BuildWarning::UnusedImports {
        imports: imports.join(" "),
    });
    let message = match javac(job, classes)? {
        Ok(compiled) => return Ok(Some(Ok(compiled))),
        Err(message) => message,
    };
    let unknown = pattern!(r"symbol: +\w+ ([^\s(]+)").captures_iter(&message);
    let unknown: Vec<_> = unknown.map(|found| found[1].to_owned()).collect();
    let is_needed = |name: &&str| {
        let last = name.rsplit('.').next().unwrap_or_default();
        unknown.iter().any(|symbol| last == "*" || last == symbol)
    };
    let mut libraries = imports
        .iter()
        .filter_map(|import| jvm::library_import(import));
    libraries
        .find(is_needed)
        .map_or(Ok(None), |name| Err(jvm::lacks_library(job, name)))
}

fn javac(job: &mut BuildJob<'_>, classes: &JavaClasses) -> Result<Compiled> {
    /// The build's result when only the judge's release refused the source.
    const TOO_NEW: usize = 1;

    let is_file_name = |name: &&str| name.len() < 200 && !name.contains('/');
    let class = classes.public_class.as_deref().filter(is_file_name);
    let file_name = format!("{}.java", class.unwrap_or("Main"));
    let release = job.judge.rules().java_release.filter(|&release| {
        jvm::release(&job.toolchain) > release
            && !job.flags.iter().any(|flag| flag.starts_with("--release"))
    });
    let entry = job.cached(
        &file_name,
        &[],
        &format!("{release:?}"),
        |job, directory| {
            let archive = jvm::compiler_archive(job);
            archive.iter().for_each(|it| directory.may_read_entry(it));
            let shared = (archive.as_ref()).map(|it| {
                format!(
                    "-J-XX:SharedArchiveFile={}/{}",
                    it.path().display(),
                    jvm::ARCHIVE
                )
            });
            let run = |extra: &[&str]| {
                let machine = jvm::compiler_flags(&job.toolchain)
                    .into_iter()
                    .map(|flag| format!("-J{flag}"));
                let flags =
                    "-encoding UTF-8 -proc:none -nowarn -Xlint:none -XDstringConcat=inline -d .";
                let source = format!("./{file_name}");
                directory.run(&args![
                    &job.toolchain.compiler,
                    ..machine,
                    ..&shared,
                    ..flags.split(' '),
                    ..extra,
                    ..job.flags,
                    source
                ])
            };
            if let Some(release) = release
                && run(&["--release", &release.to_string()])?.is_ok()
            {
                return Ok(Ok(0));
            }
            Ok(match run(&[])? {
                Ok(()) => Ok(if release.is_some() { TOO_NEW } else { 0 }),
                Err(error) if job.included.is_empty() => Err(error.message),
                // Only now, since a sibling `Queue.java` would hide `java.util.Queue`.
                Err(_) => run(&["-sourcepath", "include"])?
                    .map(|()| 0)
                    .map_err(|error| error.message),
            })
        },
    )?;
    if let Some(judge_version) = release.filter(|_| entry.result == Ok(TOO_NEW)) {
        job.warn(BuildWarning::NewerJava { judge_version });
    }
    job.libraries = Vec::from_iter(jvm::runtime_archive(job));
    let class = classes.main_class.as_deref().unwrap_or("Main");
    jvm::classes(entry, &[], classes.package.as_deref(), class)
}

/// The latest release whose well-known features the code uses.
fn needed_release(code: &str) -> u32 {
    let features = [
        (
            16,
            pattern!(r"\brecord\s+\w+\s*[(<]|\binstanceof\s+\w+\s+\w+\s*[)&]|\)\s*\.toList\(\)"),
        ),
        (15, pattern!(r#"""""#)),
        (14, pattern!(r"\bcase\b[^:;\n]*->")),
        (11, pattern!(r"\.(?:repeat|strip|isBlank)\(")),
        (10, pattern!(r"\bvar\s+\w+\s*[=:]")),
        (9, pattern!(r"\b(?:List|Set|Map)\.of\(")),
    ];
    let used = features.iter().find(|(_, feature)| feature.is_match(code));
    used.map_or(8, |&(release, _)| release)
}

/// Any name may be a class: in the file's own package, in one that it imports, or in full.
fn references(text: &str, file: &Path) -> Vec<Reference> {
    let folder = file.parent().unwrap_or(file);
    let wildcards = pattern!(r"import\s+([\w.]+)\.\*").captures_iter(text);
    let mut packages: Vec<_> = wildcards
        .map(|found| found[1].replace('.', "/").into())
        .collect();
    packages.push(folder.to_owned());
    let names = pattern!(r"\b((?:[a-z_]\w*\.)*)([A-Z]\w*)").captures_iter(text);
    let mut paths = std::collections::BTreeSet::new();
    for found in names {
        let file = format!("{}.java", &found[2]);
        paths.insert(Path::new(&found[1].replace('.', "/")).join(&file));
        paths.extend(
            packages
                .iter()
                .map(|package: &std::path::PathBuf| package.join(&file)),
        );
    }
    paths.into_iter().map(Reference::anywhere).collect()
}

#[derive(Debug, PartialEq, Eq)]
struct JavaClasses {
    pub package: Option<String>,
    /// The public top-level class, after which the file must be named.
    pub public_class: Option<String>,
    /// Without its package; a nested class is `Outer$Inner`.
    pub main_class: Option<String>,
}

impl JavaClasses {
    fn of(outline: &Outline) -> Self {
        let tokens = pattern!(
            r"[{};]|\bpublic\b|\b(?:class|interface|enum|record)\s+([^\s{}<>();=,.:]+)|\bvoid\s+main\s*\(([^)]*)\)"
        );
        // For each open brace, the class whose body it opens.
        let mut open: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public, mut public_class) = (None, false, None);
        let mut mains = Vec::new();
        for found in tokens.captures_iter(&outline.code) {
            match (&found[0], found.get(1), found.get(2)) {
                (_, Some(name), _) => declared = declared.or(Some(name.as_str())),
                (_, _, Some(parameters)) => {
                    let path: Option<Vec<_>> = open.iter().copied().collect();
                    let takes_arguments = parameters.as_str().contains("String");
                    mains.extend(
                        path.filter(|path| !path.is_empty())
                            .map(|path| (takes_arguments, path.join("$"))),
                    );
                }
                ("public", ..) => is_public = true,
                (punctuation, ..) => {
                    if punctuation == "{" {
                        public_class =
                            public_class.or(declared.filter(|_| is_public && open.is_empty()));
                        open.push(declared);
                    } else if punctuation == "}" {
                        open.pop();
                    }
                    (declared, is_public) = (None, false);
                }
            }
        }
        let rank = |(takes_arguments, name): &(bool, String)| {
            (
                !takes_arguments,
                name != "Main",
                Some(name.as_str()) != public_class,
            )
        };
        Self {
            package: package_of(outline),
            public_class: public_class.map(str::to_owned),
            main_class: mains.into_iter().min_by_key(rank).map(|(_, name)| name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::needed_release;

    #[test]
    fn features_date_the_code() {
        assert_eq!(needed_release("record Cell(int row) {} var a = 1;"), 16);
        assert_eq!(needed_release("for (var cell : cells) {}"), 10);
        assert_eq!(
            needed_release("int record = f(var); s.collect(Collectors.toList());"),
            8
        );
    }

    use super::*;
    use crate::run::source::Syntax;

    fn classes(text: &str) -> [Option<String>; 3] {
        let classes = JavaClasses::of(&Outline::of(text, &Syntax::C));
        [classes.package, classes.public_class, classes.main_class]
    }

    #[test]
    fn main_is_found_in_any_class() {
        let main = "public static void main(String[] a) { Object c = int.class; }";
        let names =
            |names: [&str; 3]| names.map(|name| (!name.is_empty()).then(|| name.to_owned()));
        assert_eq!(
            classes(&format!("package 백준.골드;\npublic class 불 {{ {main} }}")),
            names(["백준.골드", "불", "불"])
        );
        assert_eq!(
            classes(&format!(
                "public final class A<T> {{ }} class B {{ {main} }}"
            )),
            names(["", "A", "B"])
        );
        assert_eq!(
            classes(&format!("class A {{ public static class B {{ {main} }} }}")),
            names(["", "", "A$B"])
        );
        assert_eq!(
            classes(&format!("class A {{ {main} }} class Main {{ {main} }}")),
            names(["", "", "Main"])
        );
        assert_eq!(
            classes(&format!(
                "// package a;\n// public class A {{ {main} }}\nclass B {{}}"
            )),
            names(["", "", ""])
        );
    }
}
