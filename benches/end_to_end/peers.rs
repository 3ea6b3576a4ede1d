//! Other ways to run a generator, a brute force and a solution against each other.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::bench::seconds;
use crate::plain::{Plain, python};

const MIN_SECONDS: f64 = 2.0;

pub struct Peer {
    pub name: &'static str,
    /// What must be installed.
    tool: &'static str,
    /// Whether it builds the sources itself.
    takes_sources: bool,
    /// Tries `$4` inputs, with the solution, brute force and generator as `$1`, `$2` and `$3`.
    script: &'static str,
}

pub const ALL: [Peer; 4] = [
    Peer {
        name: "a shell loop",
        tool: "bash",
        takes_sources: false,
        script: r#"for ((i = 1; i <= $4; i++)); do
            "$3" $i > in; "$1" < in > actual; "$2" < in > expected; cmp actual expected
        done"#,
    },
    Peer {
        name: "quicktest",
        tool: "quicktest",
        takes_sources: true,
        script: r#"quicktest cmp -t "$1" -c "$2" -g "$3" --test-cases $4 --break-bad"#,
    },
    Peer {
        name: "stressed",
        tool: "stressed",
        takes_sources: false,
        script: r#"stressed "$1" --checker "$2" --sampler "$3" --niter $4 --no-progress"#,
    },
    Peer {
        name: "oj",
        tool: "oj",
        takes_sources: false,
        script: r#"rm -rf test; oj generate-input "$3 1" $4 --command "$2"; oj test --command "$1""#,
    },
];

/// oj asks the network for a newer version of itself unless its cache holds a recent answer.
fn keep_oj_offline(home: &Path) {
    let answer = serde_json::json!({"time": u32::MAX, "version": "0.0.0"});
    let answers =
        serde_json::json!({"online-judge-tools": answer, "online-judge-api-client": answer});
    for caches in [".cache", "Library/Caches"] {
        let folder = home.join(caches).join("online-judge-tools");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("pypi.json"), answers.to_string()).unwrap();
    }
}

impl Peer {
    pub fn is_baseline(&self) -> bool {
        self.tool == "bash"
    }

    /// What a longer run adds to a run of one input, so that its start and builds do not count.
    pub fn inputs_per_second(&self, sources: &[PathBuf; 3]) -> Option<f64> {
        which::which(self.tool).ok()?;
        let folder = TempDir::new().unwrap();
        keep_oj_offline(folder.path());
        let built: Vec<_> = sources
            .iter()
            .map(|path| Plain::build(path))
            .collect::<Option<_>>()?;
        let mut programs = Vec::new();
        for (source, plain) in sources.iter().zip(&built) {
            let name = source.file_name()?;
            fs::copy(source, folder.path().join(name)).unwrap();
            programs.push(if self.takes_sources {
                name.into()
            } else {
                plain.words[0].clone()
            });
        }
        let interpreters = python().map(|python| python.with_file_name(""));
        let path = env::var_os("PATH")?;
        let path = env::join_paths(interpreters.into_iter().chain(env::split_paths(&path))).ok()?;
        let time = |inputs: u32| {
            let mut command = Command::new("bash");
            command
                .args(["-ec", self.script, self.tool])
                .args(&programs)
                .arg(inputs.to_string());
            command
                .current_dir(&folder)
                .env("HOME", folder.path())
                .env("XDG_CACHE_HOME", folder.path().join(".cache"))
                .env("PATH", &path);
            seconds(command.env_remove("LD_LIBRARY_PATH"), 0)
        };
        let overhead = time(1).min(time(1));
        let mut inputs = 16;
        loop {
            let added = time(inputs + 1) - overhead;
            if added > MIN_SECONDS {
                return Some(f64::from(inputs) / added);
            }
            inputs *= 3;
        }
    }
}
