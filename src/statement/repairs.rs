//! What a rule must mean where the notation refuses it as written, given the layout that it is for.

use super::names::{names_in, rename};
use crate::format::{Aggregate, End, Expr, Kind, Relation, Rule, Schema, VariableId};
use crate::spec::regex;

fn name(schema: &Schema, id: VariableId) -> &str {
    &schema.format.variables[id.0].name
}

fn find(schema: &Schema, wanted: &str) -> Option<VariableId> {
    schema.variables().find(|&id| name(schema, id) == wanted)
}

/// `1 <= i <= n` only says which indices there are, and a number has no leading zeros as it is.
pub(super) fn says_nothing(schema: &Schema, line: &str) -> bool {
    let range = regex!(r"^\d ?<=? ?([ijk])(?:(?:,| ?<=?) ?[ijk])* ?<=? ?[^<,]+$").captures(line);
    let is_number =
        |name: &str| find(schema, name).is_some_and(|id| schema.kind(id) == Kind::Integer);
    range.is_some_and(|found| find(schema, &found[1]).is_none())
        || line.strip_suffix("_1 != \"0\"").is_some_and(|name| {
            is_number(name) && find(schema, name).is_some_and(|id| schema.dimensions(id).is_empty())
        })
        || (line.strip_prefix("unpadded("))
            .is_some_and(|rest| names_in(rest).all(|name| is_number(&name.variable)))
}

/// `x_1, x_2, x_3` is `x_i`, if the list has three values. In a list of strings, "the first character" is
/// that of each.
pub(super) fn with_whole_lists(schema: &Schema, line: &str) -> String {
    let mut line = line.to_owned();
    for id in schema.variables() {
        let name = name(schema, id);
        if schema.is_spelled(id)
            && schema.dimensions(id).len() == 1
            && regex!(r#"^\w+_1 !?= "."$"#).is_match(&line)
        {
            line = line
                .replace(&format!("{name}_i_1 "), &format!("{name}_1 "))
                .replace(&format!("{name}_1 "), &format!("{name}_{{i,1}} "));
        }
        let End::Last(Expr::Integer(last)) = &schema.scope(schema.facts(id).scope).end else {
            continue;
        };
        let all: Vec<String> = (1..=u8::try_from(last).unwrap_or(0))
            .map(|at| format!("{name}_{at}"))
            .collect();
        let join = |found: &regex_lite::Captures<'_>| {
            let mut items: Vec<&str> = found[0].split(',').map(str::trim).collect();
            if all.len() < 2 || !all.iter().all(|own| items.contains(&own.as_str())) {
                return found[0].to_owned();
            }
            items.retain(|item| !all[1..].iter().any(|own| own == item));
            items.join(", ").replace(&all[0], &format!("{name}_i"))
        };
        line = regex!(r"\w+(, ?\w+)+")
            .replace_all(&line, join)
            .into_owned();
    }
    line
}

/// Other ways to read a rule, likeliest first.
pub(super) fn readings(schema: &Schema, line: &str) -> Vec<String> {
    let slips = [
        // A copy flattens 2^k to 2k, and n^3 to n3.
        (regex!(r"\b([a-z])([23])\b"), "$1^$2"),
        (regex!(r"\b2([A-Za-z])\b"), "2^$1"),
        // A number that is too long for a constant is a string of digits.
        (
            regex!(r"^[01] ?<=? ?(\w+) ?<=? ?10 ?\^ ?\{{?(\d{{4,}})\}}?$"),
            "$1 in [0-9]\n1 <= |$1| <= $2\n${1}_1 != '0'",
        ),
        // A list of parents starts at vertex 2.
        (regex!(r"(_i ?<) ?i$"), "$1= i"),
        (
            regex!(r"sum_\{{i ?= ?1\}}\^\{{?[tTq]\}}? ?(\w)\b"),
            "sum($1)",
        ),
        (regex!(r"^(.*<[^,]*), ([^,]*<.*)$"), "$1\n$2"),
        // The values of a matrix may differ only within each row.
        (
            regex!(r"^(?:distinct|unequal)\((\w+?)(?:_i|_\{{i,? ?j\}})?\)$"),
            "${1}_{i,j} != ${1}_{i,k}",
        ),
        // "Each is `G` or `S`", or "each digit is 0 or 1", speaks of the characters of a string.
        (
            regex!(r#"^(\w+) in \{{"?(\w)"?, "?(\w)"?\}}$"#),
            "$1 in [$2$3]",
        ),
    ];
    let slips = slips.map(|(slip, meant)| slip.replace_all(line, meant).into_owned());
    let others = [with_known_names(schema, line)].into_iter().chain(slips);
    others
        .chain(all_apart(schema, line))
        .chain(total_length(schema, line))
        .collect()
}

fn with_known_names(schema: &Schema, line: &str) -> String {
    let mut line = line.replace("_i_i", "_i").replace("_i_{i", "_{i");
    for id in schema.variables() {
        let name = name(schema, id);
        // `n_i` in the i-th test case, or `a_i` in a list that has a line of its own.
        let surplus: &[&str] =
            match schema.dimensions(id).len() + usize::from(schema.is_spelled(id)) {
                0 => &["_i", "_j"],
                1 => &[
                    "_{i,j}", "_{i, j}", "_{ij}", "_{1,i}", "_{1, i}", "_{2,i}", "_{2, i}",
                    "_{3,i}", "_{3, i}", "_{1i}", "_{2i}",
                ],
                _ => &[],
            };
        for index in surplus {
            line = line.replace(&format!("{name}{index}"), name);
        }
        // A slip of the letter case.
        for other in [name.to_lowercase(), name.to_uppercase()] {
            if find(schema, &other).is_none() && other != "i" && other != "j" {
                line = rename(&line, &other, name);
            }
        }
    }
    // `a_{i,j}` is each of the columns `a_{i,1}` and `a_{i,2}`, which the layout calls `a1` and `a2`.
    let columns = |found: &regex_lite::Captures<'_>| {
        let all = (1..).map(|column| format!("{}{column}", &found[2]));
        let all: Vec<String> = all
            .take_while(|name| find(schema, name).is_some())
            .collect();
        match all.is_empty() {
            true => found[0].to_owned(),
            false => format!("{} {} {}", &found[1], all.join(", "), &found[3]),
        }
    };
    let bounded = regex!(r"(<=?) ?([A-Za-z])_\{{i,? ?j\}} ?(<)");
    bounded.replace(&line, columns).into_owned()
}

/// "All 2n ends are distinct": no value comes twice in all of several lists.
fn all_apart(schema: &Schema, line: &str) -> Option<String> {
    let listed = (line.strip_prefix("apart(")).or(line
        .strip_prefix("unequal(")
        .filter(|rest| rest.contains("...")))?;
    let bases = names_in(listed).map(|name| find(schema, name.written.split('_').next()?));
    let mut lists: Vec<VariableId> = bases.collect::<Option<_>>()?;
    lists.sort_unstable();
    lists.dedup();
    (lists.len() > 1 && lists.iter().all(|&id| schema.dimensions(id).len() == 1)).then_some(())?;
    let mut lines = Vec::new();
    for (at, &list) in lists.iter().enumerate() {
        let list = name(schema, list);
        lines.push(format!("distinct({list})"));
        lines.extend(
            (lists[..at].iter()).map(|&other| format!("{}_i != {list}_j", name(schema, other))),
        );
    }
    Some(lines.join("\n"))
}

/// "The total length of all lists" is the sum of the one value that gives their lengths.
fn total_length(schema: &Schema, line: &str) -> Option<String> {
    let bound = regex!(r"^(?:sum|total)\(\|(?:\w+|@)\|\)( <.*)").captures(line)?;
    let is_length =
        |&id: &VariableId| schema.facts(id).states_length && !schema.dimensions(id).is_empty();
    let has_strings = schema.variables().any(|id| schema.is_spelled(id));
    match schema.variables().filter(is_length).collect::<Vec<_>>()[..] {
        [length] if !has_strings => Some(format!("total({}){}", name(schema, length), &bound[1])),
        _ => None,
    }
}

/// Bounds for the `open` values that follow from other rules.
pub(super) fn implied_bounds(schema: &Schema, open: &[VariableId]) -> Vec<String> {
    let show = |expr| schema.format.show_expr(expr);
    let is_open = |expr| {
        schema
            .whole_variable(expr)
            .is_some_and(|id| open.contains(&id))
    };
    let mut lines = Vec::new();
    let mut by_case: Vec<(&Expr, &str, &Expr)> = Vec::new();
    for rule in schema.format.rules() {
        match rule {
            // There are no more test cases or strings than their total size.
            Rule::Compare(
                sum @ (Expr::Total(_) | Expr::Aggregate(Aggregate::Sum, ..)),
                Relation::LessOrEqual,
                most @ Expr::Integer(_),
            ) => {
                let outermost = sum
                    .variables()
                    .filter_map(|id| schema.path(id).first().copied());
                lines.extend(
                    outermost.filter_map(|scope| match &schema.scope(scope).end {
                        End::Last(count) if is_open(count) => {
                            Some(format!("{} <= {}", show(count), show(most)))
                        }
                        _ => None,
                    }),
                );
            }
            Rule::If(_, (low, relation, high)) if *relation != Relation::NotEqual => {
                by_case.extend(
                    [(high, "min", low), (low, "max", high)]
                        .into_iter()
                        .filter(|it| is_open(it.0)),
                );
                if *relation == Relation::Equal && is_open(low) {
                    by_case.push((low, "min", high));
                }
            }
            _ => {}
        }
    }
    // A value that has other bounds in each of several cases lies within the widest of them.
    for &(value, widest, _) in &by_case {
        let own = by_case
            .iter()
            .filter(|other| (other.0, other.1) == (value, widest));
        let bounds: Vec<String> = own.map(|other| show(other.2)).collect();
        let relation = if widest == "min" { ">=" } else { "<=" };
        lines.push(format!(
            "{} {relation} {widest}({})",
            show(value),
            bounds.join(", ")
        ));
    }
    lines
}

/// That the points differ whose coordinates are single values, such as `x1 y1` and `x2 y2`.
pub(super) fn distinct_points(schema: &Schema) -> String {
    let singles = schema
        .variables()
        .filter(|&id| schema.dimensions(id).is_empty());
    let names: Vec<&str> = singles.map(|id| name(schema, id)).collect();
    let is_point = |two: &&[&str]| {
        let mut axes = [('x', "y"), ('r', "c")].into_iter();
        axes.any(|(first, second)| two[0] != two[1] && two[0].replace(first, second) == two[1])
    };
    let points: Vec<String> = names
        .windows(2)
        .filter(is_point)
        .map(|two| format!("({}, {})", two[0], two[1]))
        .collect();
    let rules = points.iter().enumerate().flat_map(|(at, one)| {
        points[..at]
            .iter()
            .map(move |other| format!("{other} != {one}"))
    });
    rules.collect::<Vec<_>>().join("\n")
}
