//! How well banrye judges a folder of cases. `README.md` here describes a case and the table.

use std::fs;
use std::path::PathBuf;

use clap::Parser;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use case::Case;
use hunt::Binary;
use table::Row;

mod case;
mod hunt;
mod table;

#[derive(Parser)]
#[command(name = "quality")]
struct Options {
    /// A folder of cases, at any depth
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/quality/cases"))]
    folder: PathBuf,
    /// The banrye to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_banrye"))]
    binary: PathBuf,
    /// Another banrye, which gets each case right after the first
    #[arg(long, env = "BANRYE_BASELINE")]
    baseline: Option<PathBuf>,
    /// Only the cases whose path contains this
    #[arg(long, default_value = "")]
    only: String,
    /// Only this many cases, drawn at random
    #[arg(long)]
    draw: Option<usize>,
    /// The seed of the draw and of each hunt
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Flags for every hunt, such as "--cases 2000 --jobs 1"
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    flags: String,
    /// Pass --fix to the hunts of wrong programs, but not to the baseline's
    #[arg(long)]
    fix: bool,
    /// Do not hunt the second right programs
    #[arg(long)]
    no_second: bool,
    /// Seconds after which a hunt is stopped, and counts as an error
    #[arg(long, default_value_t = 120)]
    timeout: u64,
    /// A folder for every hunt's JSON report and standard error
    #[arg(long)]
    reports: Option<PathBuf>,
    /// A folder in which builds are kept between runs
    #[arg(long)]
    builds: Option<PathBuf>,
    /// `cargo bench` passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let options = Options::parse();
    let mut cases = Case::find_all(&options.folder);
    cases.retain(|case| case.name.contains(&options.only));
    if let Some(count) = options.draw {
        cases.shuffle(&mut ChaCha8Rng::seed_from_u64(options.seed));
        cases.truncate(count);
    }
    assert!(!cases.is_empty(), "no case in {}", options.folder.display());

    let scratch = tempfile::tempdir().unwrap();
    let builds = options.builds.as_deref().unwrap_or(scratch.path());
    let mut binaries = vec![Binary::new("banrye", &options.binary, builds, options.fix)];
    if let Some(baseline) = &options.baseline {
        binaries.push(Binary::new("baseline", baseline, builds, false));
    }
    if let Some(reports) = &options.reports {
        fs::create_dir_all(reports).unwrap();
    }

    let mut columns: Vec<(&str, Vec<Row>)> = Vec::new();
    columns.extend(binaries.iter().map(|binary| (binary.name, Vec::new())));
    println!("{}", Row::HEADING);
    for case in &cases {
        for (binary, (name, rows)) in binaries.iter().zip(&mut columns) {
            let second = case.second.as_ref().filter(|_| !options.no_second);
            let row = Row {
                case,
                wrong: binary.hunt(case, &case.wrong, &options),
                second: second.map(|second| binary.hunt(case, second, &options)),
            };
            println!("{}", row.line(name));
            rows.push(row);
        }
    }
    println!();
    table::print_totals(&columns);
}
