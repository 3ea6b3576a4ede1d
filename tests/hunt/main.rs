//! `hunt` and `shrink`, through the binary.

#[path = "../common/mod.rs"]
mod common;

mod catalogue;
mod command_line;
mod diagnosis;
mod repeated_work;
mod shrink;
mod verdicts;

use std::path::PathBuf;

use common::{Workspace, repository};

const RIGHT_FIRE: &str = "tests/solutions/fire/right/readline_deque.py";
const TIE_IS_SAFE: &str = "tests/solutions/fire/wrong/tie-is-safe.jihoon-first.py";

/// A Python solution to fire that is right until `ending` prints. `ending` sees `answer`, `rows`
/// and `columns`.
fn fire_ending_in(workspace: &Workspace, ending: &str) -> PathBuf {
    let start =
        std::fs::read_to_string(repository("tests/programs/hunt/fire_without_output.py")).unwrap();
    workspace.write("4179.py", format!("{start}{ending}\n"))
}
