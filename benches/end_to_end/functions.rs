//! A function with its driver, against the same solution reading standard input.

use crate::Table;
use crate::bench::{self, Bench, repository};
use crate::plain::Plain;

pub fn rows(table: &Table, bench: &Bench) {
    let programs = repository("benches/end_to_end/programs");
    for extension in ["py", "cpp"] {
        let name = format!("function against standard input: {extension}");
        table.row(&name, Some(0.5), || {
            let file = format!("solution.{extension}");
            Plain::build(&programs.join(&file))?;
            let rates = [programs.join("function"), programs.clone()].map(|folder| {
                let rate = || {
                    let mut hunt = bench.hunt(&folder.join(&file));
                    hunt.arg("--brute").arg(folder.join(&file));
                    hunt.arg("--spec").arg(folder.join("spec.txt"));
                    hunt.args(["--jobs", "1", "--max-size", "8"]);
                    bench::inputs_per_second(hunt)
                };
                // The first hunt spends some of its time on the build with sanitizers.
                rate();
                rate()
            });
            Some(rates.into())
        });
    }
}
