//! The inputs on which the solvers are timed.

mod fire;
mod keys;
mod lights;

pub struct Workload {
    pub problem: &'static str,
    pub name: &'static str,
    /// How many times faster than the textbook the solver is meant to be.
    pub target: f64,
    /// Takes the share of the limit's bytes.
    pub build: fn(f64) -> String,
}

pub fn all() -> impl Iterator<Item = &'static Workload> {
    [fire::WORKLOADS, keys::WORKLOADS, lights::WORKLOADS]
        .into_iter()
        .flatten()
}
