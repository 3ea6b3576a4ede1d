//! The crates that a judge offers to a file without a manifest.

use std::collections::BTreeSet;

use toml::{Table, Value};

use super::Project;

/// At the versions of AtCoder's Rust 1.89 and of its Rust 1.70. Cargo takes any compatible one.
const CRATES: &[(&str, [&str; 2])] = &[
    ("ac-library-rs", ["0.2.0", "0.1.1"]),
    ("alga", ["0.9.3", "0.9.3"]),
    ("amplify", ["4.9.0", "3.14.2"]),
    ("argio", ["0.2.0", "0.2.0"]),
    ("ascii", ["1.1.0", "1.1.0"]),
    ("az", ["1.2.1", "1.2.1"]),
    ("bitset-fixed", ["0.1.0", "0.1.0"]),
    ("bitvec", ["1.0.1", "1.0.1"]),
    ("bstr", ["1.12.0", "1.6.0"]),
    ("btreemultimap", ["0.1.1", "0.1.1"]),
    ("counter", ["0.7.0", "0.5.7"]),
    ("easy-ext", ["1.0.2", "1.0.1"]),
    ("either", ["1.15.0", "1.8.1"]),
    ("fixedbitset", ["0.5.7", "0.4.2"]),
    ("glidesort", ["0.1.2", "0.1.2"]),
    ("hashbag", ["0.1.12", "0.1.11"]),
    ("im-rc", ["15.1.0", "15.1.0"]),
    ("indexmap", ["2.11.0", "2.0.0"]),
    ("itertools", ["0.14.0", "0.11.0"]),
    ("itertools-num", ["0.1.3", "0.1.3"]),
    ("lazy_static", ["1.5.0", "1.4.0"]),
    ("libm", ["0.2.15", "0.2.7"]),
    ("maplit", ["1.0.2", "1.0.2"]),
    ("memoise", ["0.3.2", "0.3.2"]),
    ("multimap", ["0.10.1", "0.9.0"]),
    ("nalgebra", ["0.34.0", "0.32.3"]),
    ("ndarray", ["0.16.1", "0.15.6"]),
    ("num", ["0.4.3", "0.4.1"]),
    ("num-bigint", ["0.4.6", "0.4.3"]),
    ("num-complex", ["0.4.6", "0.4.3"]),
    ("num-derive", ["0.4.2", "0.4.0"]),
    ("num-integer", ["0.1.46", "0.1.45"]),
    ("num-iter", ["0.1.45", "0.1.43"]),
    ("num-rational", ["0.4.2", "0.4.1"]),
    ("num-traits", ["0.2.19", "0.2.15"]),
    ("omniswap", ["0.1.0", "0.1.0"]),
    ("once_cell", ["1.21.3", "1.18.0"]),
    ("ordered-float", ["5.0.0", "3.7.0"]),
    ("pathfinding", ["4.14.0", "4.3.0"]),
    ("permutohedron", ["0.2.4", "0.2.4"]),
    ("petgraph", ["0.8.2", "0.6.3"]),
    ("primal", ["0.3.3", "0.3.3"]),
    ("proconio", ["0.5.0", "0.4.5"]),
    ("rand", ["0.9.2", "0.8.5"]),
    ("rand_chacha", ["0.9.0", "0.3.1"]),
    ("rand_core", ["0.9.3", "0.6.4"]),
    ("rand_distr", ["0.5.1", "0.4.3"]),
    ("rand_pcg", ["0.9.0", "0.3.1"]),
    ("rand_xorshift", ["0.4.0", "0.3.0"]),
    ("rand_xoshiro", ["0.7.0", "0.6.0"]),
    ("recur-fn", ["2.2.0", "2.2.0"]),
    ("regex", ["1.11.2", "1.9.1"]),
    ("rpds", ["1.1.1", "1.1.1"]),
    ("rustc-hash", ["2.1.1", "1.1.0"]),
    ("smallvec", ["1.15.1", "1.11.0"]),
    ("static_assertions", ["1.1.0", "1.1.0"]),
    ("superslice", ["1.0.0", "1.0.0"]),
    ("tap", ["1.0.1", "1.0.1"]),
    ("text_io", ["0.1.13", "0.1.12"]),
];
const FEATURES: [(&str, &str); 3] = [
    ("proconio", "derive"),
    ("rand", "small_rng"),
    ("smallvec", "const_generics"),
];

fn name_in_code(package: &str) -> String {
    package.trim_end_matches("-rs").replace('-', "_")
}

pub(super) fn offer(name: &str) -> bool {
    (CRATES.iter()).any(|(package, _)| name_in_code(package) == name)
}

/// For each set of versions, the newest first: a project with those of the crates that are `named`.
pub(super) fn projects(named: &BTreeSet<String>) -> [Project; 2] {
    [0, 1].map(|set| {
        let wanted = (CRATES.iter()).filter(|(package, _)| named.contains(&name_in_code(package)));
        let dependencies = wanted.map(|&(package, versions)| {
            let features = FEATURES.iter().filter(|(owner, _)| *owner == package);
            let features = Vec::from_iter(features.map(|&(_, feature)| feature));
            let entry = Table::from_iter([
                ("version".to_owned(), Value::from(versions[set])),
                ("features".to_owned(), Value::from(features)),
            ]);
            (package.to_owned(), entry.into())
        });
        Project::with_dependencies("2021", dependencies.collect())
    })
}
