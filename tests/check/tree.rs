//! A repository of small C solutions to fire.

use std::ops::Deref;
use std::process::Command;

use serde_json::Value;

use crate::common::{self, Workspace};

pub const RIGHT: &str = include_str!("../programs/check/fire.c");
pub const SMALL_BUDGET: &str = "--cases 8 --max-size 5";

/// The right solution, with `lines` run just before it prints `answer`.
pub fn but(lines: &str) -> String {
    RIGHT.replace("// A test's own lines go here.", lines)
}

/// Wrong on mazes with a fire, a wall and this many columns, so that each has its own counterexample.
pub fn wrong_from(columns: usize) -> String {
    but(&format!(
        "if (width >= {columns} && strchr(text, 'F') && strchr(text, '#')) answer = 99;"
    ))
}

/// Right but for one input, which no search of its own will come upon.
pub fn only_on(input: &str, action: &str) -> String {
    but(&on(input, action))
}

pub fn on(input: &str, action: &str) -> String {
    format!("if (!strcmp(text, {input:?})) {action}")
}

pub struct Tree(Workspace);

impl Deref for Tree {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.0
    }
}

impl Tree {
    /// `None`, and the test is skipped, without a C compiler.
    pub fn new() -> Option<Self> {
        common::installed("gcc").then(|| Self(Workspace::new()))
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.process();
        command
            .args(arguments.split_whitespace())
            .arg("--allow-partial-sandbox");
        command
    }

    pub fn run(&self, arguments: &str) -> Report {
        let output = self.command(arguments).output().unwrap();
        Report {
            status: output.status.code().unwrap(),
            stdout: common::stdout(&output),
            stderr: common::stderr(&output),
        }
    }

    /// `banrye check` with the small budget, as JSON.
    pub fn check(&self, arguments: &str) -> Report {
        self.run(&format!("check {arguments} {SMALL_BUDGET} --format json"))
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Writes a wrong solution, and gives the input that `check` finds for it.
    pub fn counterexample(&self, name: &str, source: &str) -> String {
        self.write(name, source);
        self.check(name).solution(name)["input"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// The inputs in a corpus folder, sorted.
    pub fn corpus(&self, folder: &str) -> Vec<String> {
        let files = std::fs::read_dir(self.path().join(folder).join("fire"))
            .into_iter()
            .flatten();
        let inputs = files
            .map(|file| file.unwrap().path())
            .filter(|path| path.extension() == Some("in".as_ref()));
        let mut inputs: Vec<String> = inputs
            .map(|path| std::fs::read_to_string(path).unwrap())
            .collect();
        inputs.sort();
        inputs
    }
}

#[derive(Debug)]
pub struct Report {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Report {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn solution(&self, file: &str) -> Value {
        let solutions = self.json()["solutions"].as_array().unwrap().clone();
        solutions
            .into_iter()
            .find(|solution| solution["file"] == file)
            .unwrap_or_else(|| panic!("no {file} in {self:?}"))
    }

    /// `file: value` for each solution, in the report's order.
    pub fn each(&self, field: &str) -> Vec<String> {
        let plain = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        };
        let line =
            |solution: &Value| format!("{}: {}", plain(&solution["file"]), plain(&solution[field]));
        self.json()["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(
            self.status == 2 && self.stderr.contains(cause),
            "expected `{cause}` in {self:?}"
        );
    }
}
