//! Subscripts that statements write without commas (`a_{1W}`) or without the underscore (`xN`).

use std::collections::BTreeSet;

use super::node::{Cell, Node};
use crate::spec::term::{Head, Term};

pub(super) fn restore_subscripts(lines: &mut [Cell], layout: &[Cell]) {
    let values: Vec<Term> = layout.iter().flat_map(Cell::values).cloned().collect();
    let is_dots = |cell: &Cell| matches!(cell.node, Node::Dots);
    let has_dots = lines
        .iter()
        .any(|line| is_dots(line) || line.children().iter().any(is_dots));
    let plain: BTreeSet<&str> = values.iter().filter_map(Term::plain_name).collect();
    let has_value = |name: &str, subscript: i64| {
        values.contains(&Head::Name(name.to_owned()).of(vec![Term::integer(subscript)]))
    };

    // `x1 ... xN` is a list if N is a value.
    let flat: BTreeSet<&str> = (plain
        .iter()
        .filter_map(|name| name.strip_suffix(['0', '1'])))
    .filter(|base| {
        has_dots
            && plain.iter().any(|name| {
                name.strip_prefix(base)
                    .is_some_and(|rest| plain.contains(rest))
            })
    })
    .collect();
    // `a_{11}` has two subscripts unless there is an `a_1` too.
    let packed: BTreeSet<&str> = (values.iter().filter_map(Term::name))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(|name| has_value(name, 11) && !has_value(name, 1))
        .collect();

    for line in lines {
        line.rewrite(&mut |term| {
            let Some(name) = term.name() else { return };
            if let [subscript] = term.parts.as_slice()
                && packed.contains(name)
                && let Some(parts) = subscript.unpacked()
            {
                term.parts = parts;
            } else if let Some((base, rest)) = flat
                .iter()
                .rev()
                .find_map(|base| Some((*base, term.plain_name()?.strip_prefix(base)?)))
            {
                let subscript = rest
                    .parse::<i32>()
                    .map(|number| Term::integer(number.into()))
                    .ok();
                if let Some(subscript) =
                    subscript.or_else(|| plain.contains(rest).then(|| Term::named(rest)))
                {
                    *term = Head::Name(base.to_owned()).of(vec![subscript]);
                }
            }
        });
    }
}
