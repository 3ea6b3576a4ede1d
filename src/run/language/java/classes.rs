//! Which file name a Java source needs, and which of its classes to start.

use crate::run::language::jvm::package_of;
use crate::run::source::{Outline, pattern};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct JavaClasses {
    pub package: Option<String>,
    /// The public top-level class, after which the file must be named.
    pub public_class: Option<String>,
    /// Without its package; a nested class is `Outer$Inner`.
    pub main_class: Option<String>,
}

impl JavaClasses {
    pub(super) fn of(outline: &Outline) -> Self {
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
