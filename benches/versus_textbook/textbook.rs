//! Building and driving the C++ solutions in `textbook/`.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

/// Builds the problem's solution in `folder`, unless it is there already.
pub fn build(problem: &str, folder: &Path) -> PathBuf {
    let program = folder.join(problem);
    if !program.exists() {
        let sources =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/versus_textbook/textbook");
        let status = Command::new("g++")
            .args(["-O2", "-std=c++17", "-o"])
            .args([&program, &sources.join(problem).with_extension("cpp")])
            .status()
            .expect("this benchmark needs g++");
        assert!(
            status.success(),
            "the textbook solution of {problem} does not build"
        );
    }
    program
}

/// A solution that has its input in memory, and solves it on request.
pub struct Running {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Running {
    pub fn start(program: &Path, input: &Path) -> Self {
        let mut command = Command::new(program);
        command
            .arg(input)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        Self { child, answers }
    }

    /// Its CPU time, and the tokens of its output.
    pub fn solve(&mut self) -> (Duration, Vec<String>) {
        writeln!(self.child.stdin.as_ref().unwrap()).unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        let mut words = line.split_whitespace();
        let microseconds = words.next().expect("the solution crashed").parse().unwrap();
        (
            Duration::from_micros(microseconds),
            words.map(str::to_owned).collect(),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        let _ = self.child.wait();
    }
}
