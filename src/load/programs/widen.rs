//! Widening a draft's bounds to those that a validator enforces.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::error::Result;
use crate::executor::Mode;
use crate::problem::{InputSpace, Problem, Scale, Spec, constants_in};
use crate::random::random_at;

/// No longer list is generated to try a bound.
const MAX_LENGTH: i64 = 2_000_000;
/// Only a higher constant can replace a name as a bound.
const MAX_RELATED: i64 = 99;
const TRIALS: u64 = 2;
const TRIAL_SCALE: Scale = Scale {
    max_side: 6,
    max_value: None,
};

/// A line of the draft that bounds a name on both sides.
struct Bound {
    line: usize,
    low: String,
    name: String,
    high: i64,
    /// If not, the samples may have kept below that other name by chance.
    is_constant: bool,
}

/// Raises each upper bound to the constant of the validator's `source` at which it draws the line.
/// Where it draws none, the statement still may, so the bound stays near the samples.
pub(super) fn widen(problem: &Problem, draft: &str, source: &str) -> Result<String> {
    let mut constants = constants_in(source);
    constants.sort_unstable();
    let mut lines: Vec<String> = draft.lines().map(str::to_owned).collect();
    let bounds: Vec<Bound> = lines.iter().enumerate().filter_map(Bound::read).collect();
    for (position, bound) in bounds.iter().enumerate() {
        let is_list = bound.name.contains('_') && !bound.name.starts_with('|');
        let accepts = |value: i64| {
            let mut lines = lines.clone();
            // Other sizes may have to follow, as edges do their vertices.
            for later in bounds[position + 1..].iter().filter(|it| it.is_constant) {
                lines[later.line] = later.between(&later.low, value.max(later.high));
            }
            let least = if is_list { value - value / 8 } else { value };
            lines[bound.line] = bound.between(&least.to_string(), value);
            is_any_legal(problem, &lines.join("\n"))
        };
        let most = match bound.is_length(draft) {
            true => MAX_LENGTH,
            false => i64::MAX / 2,
        };
        let mut high = None;
        for &constant in constants
            .iter()
            .filter(|&&it| bound.high < it && it <= most)
        {
            if !accepts(constant)? {
                break;
            }
            high = Some(constant);
        }
        if let Some(high) = high
            && !accepts(if is_list { 2 * high } else { high + 1 })?
        {
            lines[bound.line] = bound.between(&bound.low, high) + "  # guess: from the validator";
        }
    }
    Ok(lines.join("\n") + "\n")
}

fn is_any_legal(problem: &Problem, spec: &str) -> Result<bool> {
    let Ok(spec) = Spec::parse("", spec) else {
        return Ok(false);
    };
    for trial in 0..TRIALS {
        if let Some(text) = spec.random(&mut random_at(0, trial), TRIAL_SCALE, &[])
            && (problem.validate(&mut problem.made(text), Mode::Fast)?).is_none()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Bound {
    fn read((line, text): (usize, &String)) -> Option<Self> {
        static BOUND: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"^(\S+) <= (\S+) <= (?:(?:(\d+)\*)?(\d+)(?:\^(\d+))?|([A-Za-z]\w*))\s*(?:#|$)",
            )
            .expect("the pattern is valid")
        });
        let found = BOUND.captures(text)?;
        let number = |index| {
            found
                .get(index)
                .map_or(Some(1), |it| it.as_str().parse().ok())
        };
        let power = i64::checked_pow(number(4)?, number(5)?.try_into().ok()?)?;
        Some(Self {
            line,
            low: found[1].to_owned(),
            name: found[2].to_owned(),
            is_constant: found.get(6).is_none(),
            high: match found.get(6) {
                Some(_) => MAX_RELATED,
                None => power.checked_mul(number(3)?)?,
            },
        })
    }

    fn between(&self, low: &str, high: i64) -> String {
        format!("{low} <= {} <= {high}", self.name)
    }

    /// Whether the layout has it in a subscript, or a string is as long.
    fn is_length(&self, draft: &str) -> bool {
        let name = regex_lite::escape(&self.name);
        let uses = Regex::new(&format!(r"(?:_\{{?[^\s}}]*|\| = ){name}(?:\W|$)"));
        self.name.starts_with('|') || uses.is_ok_and(|uses| uses.is_match(draft))
    }
}
