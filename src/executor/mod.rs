//! Running a solution, whether it is a process or a closure.

mod outcome;

pub(crate) use outcome::{Bounds, End, Outcome, Request, RunnerKind};
