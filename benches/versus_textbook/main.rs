//! Each solver against a textbook C++ search on the same bytes, parsing included, as Markdown.
//!
//! `cargo bench --bench versus_textbook [-- PROBLEM...]`. The two take turns, and each is given
//! its least CPU time, which other work on the machine disturbs least.

mod clock;
mod heap;
mod textbook;
mod workloads;

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use banrye::Problem;
use workloads::Workload;

const ROUNDS: usize = 31;
const SHARES: [f64; 3] = [0.1, 1.0 / 3.0, 1.0];

struct Figures {
    bytes: usize,
    solver: Duration,
    textbook: Duration,
    memory: usize,
}

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let results: Vec<_> = workloads::all()
        .filter(|workload| wanted.is_empty() || wanted.iter().any(|name| name == workload.problem))
        .map(|workload| {
            (
                workload,
                SHARES.map(|share| measure(workload, share, folder.path())),
            )
        })
        .collect();

    println!("| Problem | Input | Textbook | Solver | Ratio | Target |\n|---|---|---|---|---|---|");
    for (
        Workload {
            problem,
            name,
            target,
            ..
        },
        [
            ..,
            Figures {
                solver, textbook, ..
            },
        ],
    ) in &results
    {
        let ratio = textbook.div_duration_f64(*solver);
        println!(
            "| {problem} | {name} | {textbook:.2?} | {solver:.2?} | {ratio:.1}× | {target}× |"
        );
    }

    println!("\nThe solver's time and memory for each byte of input:\n");
    println!(
        "| Problem | Input | A tenth of the limit | A third | The limit |\n|---|---|---|---|---|"
    );
    for (Workload { problem, name, .. }, scales) in &results {
        let cells = scales.each_ref().map(|figures| {
            let bytes = figures.bytes as f64;
            let (time, memory) = (figures.solver.as_nanos() as f64, figures.memory as f64);
            format!("{:.2} ns, {:.2} B", time / bytes, memory / bytes)
        });
        println!("| {problem} | {name} | {} |", cells.join(" | "));
    }
}

fn measure(workload: &Workload, share: f64, folder: &Path) -> Figures {
    let problem = Problem::find(workload.problem).unwrap();
    let (input, path) = ((workload.build)(share), folder.join("input.txt"));
    std::fs::write(&path, &input).unwrap();
    let mut rival = textbook::Running::start(&textbook::build(workload.problem, folder), &path);

    let mut output = String::new();
    let solve = |output: &mut String| {
        problem
            .solve_into(black_box(input.as_bytes()), output)
            .unwrap()
    };
    // A new thread has none of the memory that the solver keeps between inputs.
    let cold = || heap::peak_of(|| solve(&mut output));
    let memory = std::thread::scope(|scope| scope.spawn(cold).join().unwrap());
    solve(&mut output);
    assert_eq!(
        heap::peak_of(|| solve(&mut output)),
        0,
        "a warm solver allocates"
    );
    assert!(
        output.trim_end() != "IMPOSSIBLE",
        "{} is never crossed",
        workload.name
    );

    let (solver, textbook) = (0..ROUNDS)
        .map(|_| {
            let (textbook, tokens) = rival.solve();
            let start = clock::cpu_time();
            solve(&mut output);
            let solver = clock::cpu_time() - start;
            assert!(
                output.split_whitespace().eq(&tokens),
                "the two differ on {}",
                workload.name
            );
            (solver, textbook)
        })
        .unzip();
    Figures {
        bytes: input.len(),
        solver: least(solver),
        textbook: least(textbook),
        memory,
    }
}

fn least(times: Vec<Duration>) -> Duration {
    times.into_iter().min().unwrap()
}
