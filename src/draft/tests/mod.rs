mod samples;

use super::Draft;

fn owned(samples: &[&str]) -> Vec<String> {
    samples.iter().map(|&sample| sample.to_owned()).collect()
}

/// The draft on one line, with `?` for the comment on each guessed constraint.
fn brief(draft: Option<Draft>) -> String {
    let text = draft.expect("there is a draft").text;
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let lines = lines.map(|line| match line.split_once("  # guess") {
        Some((constraint, _)) => format!("{} ?", constraint.trim_end()),
        None => line.to_owned(),
    });
    lines.collect::<Vec<_>>().join("; ")
}
