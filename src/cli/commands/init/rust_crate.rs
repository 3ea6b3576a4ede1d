//! The files of `banrye init --crate`.

use std::path::Path;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../../templates/", $name))
    };
}

/// With the example's spec and functions, or with `own_spec` and blank ones.
pub(super) fn files(own_spec: Option<&str>) -> Vec<(&'static str, String)> {
    let library = match own_spec {
        Some(_) => template!("crate/blank_lib.rs"),
        None => template!("crate/lib.rs"),
    };
    let manifests = [
        ("Cargo.toml", template!("crate/manifest.toml")),
        ("fuzz/Cargo.toml", template!("crate/fuzz_manifest.toml")),
    ];
    let others = [
        (".gitignore", template!("crate/gitignore")),
        ("spec.txt", own_spec.unwrap_or(template!("init/spec.txt"))),
        ("src/lib.rs", library),
        ("tests/fast.rs", template!("crate/test.rs")),
        ("fuzz/fuzz_targets/fast.rs", template!("crate/target.rs")),
    ];
    let manifests = manifests.map(|(name, text)| (name, text.replace("{source}", &source())));
    let others = others.map(|(name, text)| (name, text.to_owned()));
    manifests.into_iter().chain(others).collect()
}

/// Where the crate gets the library: from the source that this command was built from.
fn source() -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    let is_checkout =
        Path::new(folder).join("Cargo.toml").is_file() && !folder.contains("/registry/src/");
    match is_checkout {
        true => format!("path = {}", toml::Value::from(folder)),
        false => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    }
}
