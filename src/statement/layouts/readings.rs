//! The ways to lay out one line that a statement describes, likeliest first.

use crate::spec::regex;
use crate::statement::names::Name;
use crate::statement::outline::{Group, Line, Outline};

/// One way to read one line of the outline.
#[derive(Clone, Default)]
pub(super) struct Reading {
    /// Lines of a layout, with `#` for the index of a repeated line and the comma after it.
    pub rows: Vec<String>,
    pub repeat: Option<String>,
    pub kinds: Vec<String>,
    pub rules: Vec<String>,
    /// It goes on the line before it.
    pub joins: bool,
    /// It repeats together with the line before it.
    pub follows: bool,
    /// The rows are all of the lines that the statement announced, so they do not repeat.
    pub is_whole: bool,
    pub is_guess: bool,
}

pub(super) fn readings(outline: &Outline, at: usize) -> Vec<Reading> {
    let line = &outline.lines[at];
    let groups: Vec<&Group> = line
        .groups
        .iter()
        .map(|&group| &outline.groups[group])
        .collect();
    let is_vague = |group: &&Group| {
        group.is_unnamed && (group.is_afterthought || group.count.is_none() && !group.is_text)
    };
    let counts = counts_before(outline, at);
    let mut repeats = match line.repeat.as_deref() {
        Some("?") if outline.until.is_some() => vec![None],
        Some("?") => (outline.line_count.iter().chain(&counts))
            .cloned()
            .map(Some)
            .chain([None])
            .collect(),
        _ => vec![line.repeat.clone()],
    };
    // "Then n lines follow. The line contains..."
    let previous = at.checked_sub(1).map(|at| &outline.lines[at]);
    let says_nothing = |line: &Line| {
        line.kinds.iter().all(|kind| !kind.contains(' '))
            && line
                .groups
                .iter()
                .all(|&group| is_vague(&&outline.groups[group]))
    };
    if let Some(previous) = previous.filter(|previous| {
        line.repeat.is_none() && previous.repeat.is_some() && says_nothing(previous)
    }) {
        repeats.insert(usize::from(line.starts_case), previous.repeat.clone());
    }
    // After "then 2m lines follow", each of the next two lines is one of m.
    let block = (1 + usize::from(outline.has_cases)..at)
        .rev()
        .find_map(|heading| {
            let own = &outline.lines[heading];
            let found = regex!(r"^(\d) ?\*? ?([A-Za-z])$").captures(own.repeat.as_ref()?)?;
            (says_nothing(own) && at - heading <= found[1].parse().ok()?)
                .then(|| (at - heading, found[2].to_owned()))
        });
    if let (Some((1, count)), None) = (&block, &line.repeat) {
        repeats.insert(0, Some(count.clone()));
    }
    // "The first line of each album" is far from the start of a test case, and `m_i` is one of several.
    let has_index = |group: &&Group| {
        list_length(group).is_none() && group.names.iter().any(|name| name.has_index)
    };
    repeats.extend(
        counts
            .iter()
            .take(2)
            .filter(|_| {
                (line.starts_case || groups.first().is_some_and(has_index))
                    && line.repeat.is_none()
                    && at > 1
            })
            .cloned()
            .map(Some),
    );
    let plain = |rows: Vec<String>| Reading {
        rows,
        ..Reading::default()
    };
    let mut shapes = Vec::new();
    if line.is_empty {
        shapes.extend([plain(vec!["\"\"".to_owned()]), Reading::default()]);
    }
    if !line.kinds.is_empty() && line.repeat.is_some() {
        shapes.push(Reading {
            kinds: line.kinds.clone(),
            ..Reading::default()
        });
    }
    let is_heading = says_nothing(line)
        && (line.is_implied && at > 0
            || (line.repeat.is_some() || at == 0) && at + 1 < outline.lines.len())
        && !groups.iter().any(|group| group.has_rules);
    if is_heading {
        shapes.push(Reading::default());
    }
    // Beside named values, a vague phrase is as likely to describe them as to be one more.
    let named: Vec<&Group> = groups
        .iter()
        .copied()
        .filter(|group| !is_vague(group))
        .collect();
    // A description may also mention values, as in "two integers l and r, the ends of a_l, ..., a_r".
    let counted: Vec<&Group> = named
        .iter()
        .copied()
        .filter(|group| group.count.is_some())
        .collect();
    let mut choices = vec![named, groups.clone(), counted];
    choices.dedup_by_key(|groups| groups.len());
    for groups in &choices {
        shapes.extend(group_shapes(groups, line.repeat.as_deref(), &counts));
    }
    let mut readings: Vec<Reading> = (repeats.iter())
        .flat_map(|repeat| {
            shapes.iter().map(|shape| Reading {
                repeat: shape
                    .repeat
                    .clone()
                    .or(repeat.clone().filter(|_| !shape.is_whole)),
                ..shape.clone()
            })
        })
        .collect();
    readings.extend(
        shapes
            .first()
            .filter(|_| at > 0 && line.repeat.is_none())
            .map(|shape| Reading {
                joins: true,
                ..shape.clone()
            }),
    );
    if at > 1
        && line.repeat.is_none()
        && let Some(shape) = shapes.first()
    {
        readings.insert(
            usize::from(block.is_none_or(|(place, _)| place == 1)),
            Reading {
                follows: true,
                ..shape.clone()
            },
        );
    }
    if groups.iter().all(|group| group.is_unnamed) {
        readings.insert(readings.len().min(2), Reading::default());
    }
    // A copy flattens 2^n to 2n, and both n/2 and n^2 to n2.
    let two = regex!(r"\b([a-z])2\b");
    for (flat, meant) in [
        (regex!(r"\b2([a-z])\b"), "2^$1"),
        (two, "$1/2"),
        (two, "$1^2"),
    ] {
        let restore = |text: &str| flat.replace_all(text, meant).into_owned();
        let other = readings.first().map(|first| Reading {
            rows: first.rows.iter().map(|row| restore(row)).collect(),
            repeat: first.repeat.as_deref().map(restore),
            ..first.clone()
        });
        readings.extend(other.filter(|other| {
            (&other.rows, &other.repeat) != (&readings[0].rows, &readings[0].repeat)
        }));
    }
    if readings.is_empty() {
        readings.push(Reading::default());
    }
    readings
}

/// The single values before a line, which may say how long it is. Those of the last line come first.
fn counts_before(outline: &Outline, at: usize) -> Vec<String> {
    let lines = outline.lines[..at]
        .iter()
        .rev()
        .filter(|line| line.repeat.is_none());
    let mut groups: Vec<&Group> = lines
        .flat_map(|line| &line.groups)
        .map(|&group| &outline.groups[group])
        .collect();
    groups.sort_by_key(|group| group.is_unnamed);
    let names = groups
        .into_iter()
        .filter(|group| list_length(group).is_none() && !group.is_text)
        .flat_map(|group| &group.names);
    names.map(|name| name.variable.clone()).take(4).collect()
}

/// The first and last index of a group that is a list.
fn list_length(group: &Group) -> Option<(String, String)> {
    let counted = group
        .count
        .as_ref()
        .filter(|count| match count.parse::<usize>() {
            Ok(count) => count > 1 && group.names.len() == 1,
            Err(_) => true,
        });
    match (&group.run, counted) {
        (Some((first, last)), Some(count))
            if (first == "1" || last == count) && group.names.len() == 1 =>
        {
            Some(("1".to_owned(), count.clone()))
        }
        (Some(run), _) => Some(run.clone()),
        (None, count) => Some(("1".to_owned(), count?.clone())),
    }
}

/// The ways to lay out a line's values. They differ in the last group.
fn group_shapes(groups: &[&Group], repeat: Option<&str>, counts: &[String]) -> Vec<Reading> {
    let Some((last, others)) = groups.split_last() else {
        return Vec::new();
    };
    let singles = |group: &Group| {
        let single = |name: &Name| match name.has_index || name.written == name.variable {
            true => format!("{}_{{#}}", name.variable),
            false => format!("{}_{{#}}", name.written),
        };
        group.names.iter().map(single).collect::<Vec<_>>()
    };
    let list = |group: &Group, (first, end): &(String, String)| {
        let turn = |index: &str| {
            group
                .names
                .iter()
                .map(|name| format!("{}_{{#{index}}}", name.variable))
                .collect::<Vec<_>>()
                .join(" ")
        };
        format!("{} ... {}", turn(first), turn(end))
    };
    let usual = |group: &&Group| {
        list_length(group).map_or_else(|| singles(group).join(" "), |length| list(group, &length))
    };
    let head: Vec<String> = others.iter().map(usual).collect();
    let line = |tail: String| Reading {
        rows: vec![[&head[..], &[tail]].concat().join(" ")],
        ..Reading::default()
    };
    let column = |count: &str| {
        (others.is_empty() && repeat.is_none_or(|repeat| repeat == count || repeat == "?")).then(
            || Reading {
                repeat: Some(count.to_owned()),
                ..line(singles(last).join(" "))
            },
        )
    };
    let mut shapes = vec![line(usual(last))];
    if let Some((first, count)) = list_length(last) {
        if let ([name], "1") = (&last.names[..], first.as_str()) {
            let name = &name.variable;
            let rules = vec![format!("string({name})"), format!("|{name}| = {count}")];
            shapes.push(Reading {
                rules,
                ..line(singles(last).concat())
            });
        }
        shapes.extend(column(&count));
        // The count and the last subscript may disagree, by a slip.
        let run = last
            .run
            .as_ref()
            .filter(|run| (&run.0, &run.1) != (&first, &count));
        shapes.extend(run.map(|run| line(list(last, run))));
    } else if let [name] = &last.names[..]
        && (last.is_unnamed || name.has_index || !last.about.is_empty() && others.is_empty())
        && last.count.is_none()
    {
        let near = others
            .last()
            .and_then(|group| group.names.last())
            .map(|name| name.variable.clone());
        let guess = |shape: Reading| Reading {
            is_guess: last.is_unnamed,
            ..shape
        };
        let from_one = |count: &String| line(list(last, &("1".to_owned(), count.clone())));
        shapes.extend(near.iter().chain(counts).map(from_one).map(guess));
        shapes.extend(counts.iter().filter_map(|count| column(count)).map(guess));
        // A few values with one description, such as the two ends of a road and its length.
        let columns = |width| {
            (1..=width)
                .map(|column| format!("{}{}_{{#}}", name.variable, "'".repeat(column - 1)))
                .collect::<Vec<_>>()
                .join(" ")
        };
        shapes.extend(
            (2..=5)
                .filter(|_| {
                    last.is_unnamed
                        && others.is_empty()
                        && !(last.is_table
                            && repeat
                                .is_some_and(|repeat| counts.iter().any(|count| count == repeat)))
                })
                .map(|width| line(columns(width)))
                .map(guess),
        );
    }
    // Values that are named together may each have a line.
    let apart: Vec<String> = (groups.iter())
        .flat_map(|group| {
            if list_length(group).is_some() {
                vec![usual(group)]
            } else {
                singles(group)
            }
        })
        .collect();
    // "Two lines with n integers each: the arrays a and b".
    if let (Some(length), true) = (
        list_length(last),
        repeat == Some(&last.names.len().to_string()),
    ) {
        let row = |name: &Name| {
            list(
                &Group {
                    names: vec![name.clone()],
                    ..Group::default()
                },
                &length,
            )
        };
        shapes.push(Reading {
            rows: last.names.iter().map(row).collect(),
            is_whole: true,
            ..Reading::default()
        });
    }
    // "Two lines contain a, b, c and d".
    let height = repeat.and_then(|repeat| repeat.parse::<usize>().ok());
    if let Some(height) = height.filter(|&height| height > 1 && apart.len().is_multiple_of(height))
    {
        let rows = apart
            .chunks(apart.len() / height)
            .map(|row| row.join(" "))
            .collect();
        shapes.push(Reading {
            rows,
            is_whole: true,
            ..Reading::default()
        });
    }
    if apart.len() > 1 {
        shapes.push(Reading {
            rows: apart,
            ..Reading::default()
        });
    }
    shapes
}
