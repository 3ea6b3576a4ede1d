//! Every reference is also a program of its own.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

#[test]
fn every_reference_compiles_alone_and_answers_its_corpus() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reference");
    let paths = |folder| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    for corpus in paths(root.join("corpus")).filter(|path| path.is_dir()) {
        let name = corpus.file_name().unwrap().to_str().unwrap();
        let source = root.join(format!("reference/{}.rs", name.replace('-', "_")));
        let mut rustc = Command::new("rustc");
        let built = rustc.arg(source).arg("-o").arg(&program).status().unwrap();
        assert!(built.success(), "{name} does not compile alone");

        let is_small = |path: &Path| path.metadata().unwrap().len() < 200;
        let inputs: Vec<_> = paths(corpus.clone())
            .filter(|path| path.extension().is_some_and(|end| end == "in") && is_small(path))
            .collect();
        assert!(!inputs.is_empty(), "{name}");
        for input in inputs {
            let run = Command::new(&program)
                .stdin(File::open(&input).unwrap())
                .output();
            let expected = fs::read(input.with_extension("out")).unwrap();
            assert_eq!(run.unwrap().stdout, expected, "{}", input.display());
        }
    }
}
