//! Ten wrong functions, each tested from a spec and from a proptest strategy written with care.
//!
//! Both get the same functions, sizes of up to 16, 2,000 cases and seeds. Prints a Markdown table.

mod functions;
mod strategies;

use std::cell::Cell;
use std::fmt::Debug;
use std::time::Duration;

use functions::*;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use serde::de::DeserializeOwned;

const CASES: u32 = 2000;
const SEEDS: u64 = 20;

const TREE: &str =
    "N \n U_1 V_1 \n ... \n U_{N-1} V_{N-1} \n 2 <= N <= 16 \n 1 <= U_i, V_i <= N \n tree(U, V)";
const GRAPH: &str = "N M \n U_1 V_1 \n ... \n U_M V_M \n 1 <= N <= 16 \n 0 <= M <= 16 \n 1 <= U_i, V_i <= N \n simple(U, V)";
const PERMUTATION: &str = "N \n A_1 ... A_N \n 1 <= N <= 16 \n permutation(A)";
const SUM: &str = "N \n A_1 ... A_N \n 1 <= N <= 16 \n 1 <= A_i <= 1000 \n sum(A) <= 1000";

/// How many elements an input has, then the sum of its numbers.
type Size = (usize, usize);

trait Input: DeserializeOwned + Debug + 'static {
    fn size(&self) -> Size;
}

impl Input for Graph {
    fn size(&self) -> Size {
        let ends = self.u_v.iter().map(|(u, v)| u + v);
        (self.n + self.u_v.len(), ends.sum())
    }
}

impl Input for List {
    fn size(&self) -> Size {
        (self.a.len(), self.a.iter().sum())
    }
}

fn main() {
    println!(
        "| Wrong function | Found of {SEEDS}: banrye, proptest | Median size: banrye, proptest | Cases a second: banrye, proptest |"
    );
    println!("|---|---|---|---|");
    let (tree, graph) = (strategies::tree, strategies::graph);
    let (permutation, sum) = (strategies::permutation, strategies::bounded_sum);
    row(
        "Tree: diameter through the root",
        TREE,
        tree(),
        diameter,
        diameter_through_root,
    );
    row(
        "Tree: height, parents taken to come first",
        TREE,
        tree(),
        height,
        height_in_order,
    );
    row(
        "Tree: vertex cover as a colour class",
        TREE,
        tree(),
        cover,
        smaller_class,
    );
    row(
        "Graph: bipartite, from vertex 1 only",
        GRAPH,
        graph(),
        is_bipartite,
        first_is_bipartite,
    );
    row(
        "Graph: a forest if M < N",
        GRAPH,
        graph(),
        is_forest,
        has_few_edges,
    );
    row(
        "Graph: distance by depth-first search",
        GRAPH,
        graph(),
        distance,
        depth_first_distance,
    );
    row(
        "Permutation: greedy increasing subsequence",
        PERMUTATION,
        permutation(),
        increasing,
        greedy_increasing,
    );
    row(
        "Permutation: order as the longest cycle",
        PERMUTATION,
        permutation(),
        order,
        longest_cycle,
    );
    row(
        "Bounded sum: greedy partition",
        SUM,
        sum(),
        partition,
        greedy_partition,
    );
    row(
        "Bounded sum: a table one too short",
        SUM,
        sum(),
        subset_sums,
        subset_sums_in_short_table,
    );
}

fn row<I: Input, O: PartialEq + Debug>(
    title: &str,
    spec: &str,
    strategy: impl Strategy<Value = I>,
    right: fn(&I) -> O,
    wrong: fn(&I) -> O,
) {
    let problem = banrye::Problem::typed(title, spec, right).unwrap();
    let by_spec = |seed, solution: &dyn Fn(&I) -> O| {
        let test = problem.test(solution).seed(seed).cases(CASES.into());
        Some(problem.parse(&test.run().err()?.input).unwrap().size())
    };
    let by_strategy = |seed, solution: &dyn Fn(&I) -> O| {
        let mut runner = TestRunner::new(Config {
            cases: CASES,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            max_shrink_iters: 100_000,
            ..Config::default()
        });
        let result = runner.run(&strategy, |input| {
            proptest::prop_assert!(solution(&input) == right(&input));
            Ok(())
        });
        match result.err()? {
            TestError::Fail(_, input) => Some(input.size()),
            TestError::Abort(reason) => panic!("{reason}"),
        }
    };
    let [ours, theirs] = [
        measure(by_spec, right, wrong),
        measure(by_strategy, right, wrong),
    ];
    let cells = ours
        .iter()
        .zip(theirs)
        .map(|(ours, theirs)| format!("{ours}, {theirs}"));
    println!("| {title} | {} |", cells.collect::<Vec<_>>().join(" | "));
}

/// The three cells of one tool. `test` takes a seed and a solution, and gives the size of a failure.
fn measure<I, O>(
    test: impl Fn(u64, &dyn Fn(&I) -> O) -> Option<Size>,
    right: fn(&I) -> O,
    wrong: fn(&I) -> O,
) -> [String; 3] {
    let mut sizes: Vec<Size> = (0..SEEDS).filter_map(|seed| test(seed, &wrong)).collect();
    sizes.sort_unstable();
    let median = sizes.get(sizes.len() / 2);
    let median = median.map_or("-".to_owned(), |(count, sum)| format!("{count} ({sum})"));
    let (calls, start) = (Cell::new(0_u32), cpu_time());
    let counted = |input: &I| {
        calls.set(calls.get() + 1);
        right(input)
    };
    assert!((0..5).all(|seed| test(seed, &counted).is_none()));
    let rate = f64::from(calls.get()) / (cpu_time() - start).as_secs_f64();
    [
        sizes.len().to_string(),
        median,
        format!("{:.0}k", rate / 1000.0),
    ]
}

/// Of this thread, so that a busy machine changes little.
fn cpu_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
