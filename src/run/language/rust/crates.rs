//! The crates that a judge offers to a file without a manifest.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::project::{Project, name_in_code};

#[derive(serde::Deserialize)]
struct Offered {
    /// The newest first.
    versions: [String; 2],
    #[serde(default)]
    features: Vec<String>,
}

static CRATES: LazyLock<BTreeMap<String, Offered>> =
    LazyLock::new(|| toml::from_str(include_str!("crates.toml")).expect("the list is valid"));

pub(super) fn is_offered(name: &str) -> bool {
    CRATES.keys().any(|package| name_in_code(package) == name)
}

/// For each set of versions, the newest first: a project with those of the crates that are `named`.
pub(super) fn projects(named: &BTreeSet<String>) -> [Project; 2] {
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
