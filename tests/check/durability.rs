//! The corpus and the cache after a kill, a race and a full disk.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};

use crate::common::{self, stderr};
use crate::tree::{RIGHT, SMALL_BUDGET, Tree, wrong_from};

/// A tree with three different counterexamples, and what an undisturbed run makes of it.
struct Baseline {
    tree: Tree,
    verdicts: Vec<String>,
    corpus: Vec<String>,
    took: Duration,
}

impl Baseline {
    fn new() -> Option<Self> {
        let tree = Tree::new()?;
        tree.write("4179/right.c", RIGHT);
        for columns in 3..=5 {
            tree.write(format!("4179/wrong{columns}.c"), wrong_from(columns));
        }
        let began = Instant::now();
        let verdicts = tree.check("4179 --corpus baseline --save").each("verdict");
        let (took, corpus) = (began.elapsed(), tree.corpus("baseline"));
        assert_eq!(corpus.len(), 3);
        Some(Self {
            tree,
            verdicts,
            corpus,
            took,
        })
    }

    fn saving(&self) -> Command {
        let mut command = self
            .tree
            .command(&format!("check 4179 --corpus corpus --save {SMALL_BUDGET}"));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn forget(&self) {
        fs::remove_dir_all(self.tree.home().join("results")).unwrap();
    }

    fn assert_whole(&self) {
        assert!(
            self.tree
                .corpus("corpus")
                .iter()
                .all(|input| self.corpus.contains(input))
        );
        if !self.tree.corpus("corpus").is_empty() {
            let verified = self
                .tree
                .process()
                .args(["corpus", "verify", "--corpus", "corpus"])
                .output()
                .unwrap();
            assert!(verified.status.success(), "{}", stderr(&verified));
        }
    }

    fn assert_next_run_works(&self) {
        assert_eq!(
            self.tree
                .check("4179 --corpus corpus --save")
                .each("verdict"),
            self.verdicts
        );
        assert_eq!(self.tree.corpus("corpus"), self.corpus);
    }
}

#[test]
fn a_run_that_is_killed_at_any_moment_is_taken_up_by_the_next() {
    let Some(baseline) = Baseline::new() else {
        return;
    };
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
    baseline.forget();
    for _ in 0..8 {
        let mut run = baseline.saving().spawn().unwrap();
        std::thread::sleep(baseline.took.mul_f64(random.random_range(0.0..0.4)));
        run.kill().unwrap();
        run.wait().unwrap();
        baseline.assert_whole();
    }
    baseline.assert_next_run_works();
}

#[test]
fn an_interrupted_run_keeps_what_it_had_judged() {
    let Some(baseline) = Baseline::new() else {
        return;
    };
    baseline.forget();
    let mut run = baseline.saving().arg("--jobs=1").spawn().unwrap();
    let is_entry = |file: fs::DirEntry| !file.file_name().as_encoded_bytes().starts_with(b".");
    let has_entry = || {
        fs::read_dir(baseline.tree.home().join("results"))
            .into_iter()
            .flatten()
            .flatten()
            .any(is_entry)
    };
    while !has_entry() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(
        baseline.tree.check("4179").solution("4179/right.c")["cached"],
        true
    );
}

#[test]
fn runs_that_save_at_once_store_each_input_once() {
    let Some(baseline) = Baseline::new() else {
        return;
    };
    // With the results cached, they all come to the saving together.
    let runs: Vec<_> = (0..6).map(|_| baseline.saving().spawn().unwrap()).collect();
    for mut run in runs {
        assert_eq!(run.wait().unwrap().code(), Some(1));
    }
    assert_eq!(baseline.tree.corpus("corpus"), baseline.corpus);
    baseline.assert_whole();
}

#[test]
fn a_damaged_cache_is_judged_again() {
    let Some(baseline) = Baseline::new() else {
        return;
    };
    for entry in fs::read_dir(baseline.tree.home().join("results")).unwrap() {
        let path = entry.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        fs::write(path, text.replace("wrong-answer", "none-found")).unwrap();
    }
    baseline.assert_next_run_works();
}

#[test]
fn a_full_disk_leaves_corpus_and_cache_whole() {
    let Some(baseline) = Baseline::new().filter(|_| common::installed("unshare")) else {
        return;
    };
    let tree = &baseline.tree;
    let in_namespace = |script: &str| {
        let mut command = Command::new("unshare");
        command
            .args(["--user", "--map-root-user", "--mount", "sh", "-ec", script])
            .current_dir(tree.path());
        command
            .env("BANRYE_HOME", tree.home())
            .env("BANRYE_LANG", "en")
            .env("BANRYE", env!("CARGO_BIN_EXE_banrye"));
        command.output().unwrap()
    };
    if !in_namespace("mount -t tmpfs none baseline")
        .status
        .success()
    {
        return common::skip_without(common::Missing::KernelFeature(
            "a tmpfs in a user namespace",
        ));
    }
    // The folder is filled on a small disk, and what that leaves is copied to the real one.
    let results = tree.home().join("results").display().to_string();
    for (folder, kilobytes) in [
        ("corpus", 4),
        ("corpus", 8),
        ("corpus", 20),
        (&results, 4),
        (&results, 24),
    ] {
        let _ = fs::remove_dir_all(tree.path().join("corpus"));
        let output = in_namespace(&format!(
            "rm -rf '{folder}'; mkdir '{folder}'; mount -t tmpfs -o size={kilobytes}k none '{folder}'
            \"$BANRYE\" check 4179 --corpus corpus --save {SMALL_BUDGET} --allow-partial-sandbox || echo \"status $?\" >&2
            cp -a '{folder}' left; umount '{folder}'; rmdir '{folder}'; mv left '{folder}'"
        ));
        let said = stderr(&output);
        assert!(
            output.status.success() && said.contains("No space left") && !said.contains("panicked"),
            "{folder}: {said}"
        );
        assert!(
            said.contains("status 2") || folder == results && said.contains("status 1"),
            "{folder}: {said}"
        );
        baseline.assert_whole();
        baseline.assert_next_run_works();
    }
}
