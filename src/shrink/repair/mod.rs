//! Making an edited input legal again, by changing as little else as it takes.

mod compare;

use std::collections::{BTreeSet, HashMap, HashSet};

use super::cut::{Removal, fit_lengths};
use crate::format::check::Graph;
use crate::format::{GraphRule, Int, Parsed, Property, Rule, Schema, Value, VariableId};

/// One repair can break another constraint. More rounds than this mean that they go in circles.
const MAX_REPAIRS_OF_A_RULE: usize = 3;

/// Which way a repair goes where there is a choice: `L <= R` is mended by a lower `L` or by a higher `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Down,
    Up,
}

pub(super) fn repair(schema: &Schema, mut input: Parsed, direction: Direction) -> Option<Parsed> {
    let constraints = &schema.format.constraints;
    let mut repairs = vec![0; constraints.len()];
    while let Err(violation) = schema.check(&input) {
        repairs[violation.constraint] += 1;
        if repairs[violation.constraint] > MAX_REPAIRS_OF_A_RULE {
            return None;
        }
        let rule = &constraints[violation.constraint].rule;
        input = match rule {
            Rule::Compare(left, relation, right) => {
                compare::repair(schema, &mut input, [left, right], *relation, direction)?;
                if changes_layout(schema, rule) {
                    fit_lengths(schema, input)?
                } else {
                    input
                }
            }
            _ => repair_list(schema, input, rule, direction)?,
        };
    }
    Some(input)
}

fn changes_layout(schema: &Schema, rule: &Rule) -> bool {
    matches!(rule, Rule::Compare(left, _, right)
        if left.variables().chain(right.variables()).any(|one| schema.facts(one).states_length))
}

/// Repairs any rule but a comparison. `None` if it has no repair.
fn repair_list(
    schema: &Schema,
    mut input: Parsed,
    rule: &Rule,
    direction: Direction,
) -> Option<Parsed> {
    let (variable, repeats) = match *rule {
        Rule::Permutation(variable) => {
            rerank(schema, &mut input, variable);
            return Some(input);
        }
        Rule::Distinct(ref variables) => {
            let (&last, others) = variables.split_last()?;
            if direction == Direction::Down && schema.is_number(last) && !schema.is_length(last) {
                return make_distinct(schema, input, others, last);
            }
            (last, repeated_tuples(schema, &input, variables))
        }
        Rule::Graph(
            rule @ (GraphRule::Simple | GraphRule::Unordered | GraphRule::Forest),
            from,
            to,
        ) => (from, surplus_edges(schema, &input, rule, [from, to])),
        Rule::Each(property, variable) => {
            return impose(schema, input, property, variable, direction);
        }
        Rule::Covers(variable) => return close_gaps(schema, input, variable),
        _ => return None,
    };
    let scope = schema.facts(variable).scope;
    if repeats.is_empty() {
        return None;
    }
    let mut removal = Removal::new(schema, input);
    removal.remove_turns(scope, &repeats, None);
    removal.finish()
}

fn rerank(schema: &Schema, input: &mut Parsed, variable: VariableId) {
    let groups: Vec<_> = schema.rows(input, schema.facts(variable).scope).collect();
    for group in groups {
        let mut turns: Vec<usize> = group.collect();
        turns.sort_by_key(|&turn| input.get(variable, turn).to_i64());
        for (rank, turn) in (1..).zip(turns) {
            input.set(variable, turn, rank.into());
        }
    }
}

fn tuple(input: &Parsed, variables: &[VariableId], turn: usize) -> Vec<Value> {
    variables
        .iter()
        .map(|&variable| input.get(variable, turn))
        .collect()
}

/// Gives the last number of each repeated tuple the plainest value that is still free.
fn make_distinct(
    schema: &Schema,
    mut input: Parsed,
    others: &[VariableId],
    last: VariableId,
) -> Option<Parsed> {
    let range = schema.range(last);
    let groups = schema.distinct_groups(&input, last);
    for group in groups {
        let mut used = HashSet::new();
        let mut repeats = Vec::new();
        for turn in group {
            if let Some(number) = schema.scaled(last, &input.get(last, turn))
                && !used.insert((tuple(&input, others, turn), number))
            {
                repeats.push(turn);
            }
        }
        let mut next_free: HashMap<Vec<Value>, Int> = HashMap::new();
        for turn in repeats {
            let key = tuple(&input, others, turn);
            let free = next_free
                .entry(key.clone())
                .or_insert_with(|| range.origin());
            while !used.insert((key.clone(), free.clone())) {
                *free = &*free + &Int::ONE;
            }
            if range.clamp(free.clone()) != *free {
                return None;
            }
            input.set(last, turn, schema.number(last, free.clone()));
        }
    }
    Some(input)
}

fn repeated_tuples(schema: &Schema, input: &Parsed, variables: &[VariableId]) -> Vec<usize> {
    let mut repeats = Vec::new();
    for group in schema.distinct_groups(input, variables[0]) {
        let mut seen = HashSet::new();
        let turns = input.present(variables[0], group).map(|(turn, _)| turn);
        repeats.extend(turns.filter(|&turn| !seen.insert(tuple(input, variables, turn))));
    }
    repeats
}

/// The loops, repeats or cycle edges that a rule forbids.
fn surplus_edges(
    schema: &Schema,
    input: &Parsed,
    rule: GraphRule,
    ends: [VariableId; 2],
) -> Vec<usize> {
    let is_directed = schema.has_graph_rule(GraphRule::Acyclic, ends[0], ends[1]);
    let mut turns = Vec::new();
    for (start, graph) in Graph::by_case(schema, input, ends) {
        match rule {
            GraphRule::Forest => turns.extend(graph.cycle_edges().map(|edge| start + edge)),
            _ => turns.extend(graph.repeats(rule, is_directed).map(|edge| start + edge.0)),
        }
    }
    turns
}

/// Gives each value that lacks the property the nearest one that has it.
fn impose(
    schema: &Schema,
    mut input: Parsed,
    property: Property,
    variable: VariableId,
    direction: Direction,
) -> Option<Parsed> {
    let alphabet = schema
        .facts(variable)
        .alphabet
        .as_deref()
        .unwrap_or_default();
    for turn in schema.all_turns(&input, variable) {
        let new = match input.get(variable, turn) {
            Value::Integer(number) => {
                let is_allowed = |it: &Int| {
                    direction == Direction::Down && schema.range(variable).clamp(it.clone()) == *it
                };
                let below = property.at_or_below(&number).filter(is_allowed);
                Value::Integer(below.or_else(|| property.at_or_above(&number))?)
            }
            Value::Text(text) => {
                let mut text: Vec<char> = text.as_str().chars().collect();
                if property == Property::Balanced && Property::are_all_brackets(alphabet) {
                    text.truncate(text.len() / 2 * 2);
                }
                property.impose(&mut text, alphabet);
                Value::text(String::from_iter(text))
            }
            _ => continue,
        };
        input.set(variable, turn, new);
    }
    fit_lengths(schema, input)
}

/// Renumbers the values that occur so that none is left out, and lowers the count that bounds them.
fn close_gaps(schema: &Schema, mut input: Parsed, variable: VariableId) -> Option<Parsed> {
    let pointer = schema
        .pointers()
        .iter()
        .find(|pointer| pointer.variable == variable)?;
    let cases: Vec<_> = schema
        .turns_by_case(&input, schema.facts(variable).scope)
        .collect();
    for (case, turns) in cases.into_iter().enumerate() {
        let values: Vec<_> = input
            .present(variable, turns)
            .map(|(turn, value)| (turn, value.to_i64()))
            .collect();
        let sorted = Vec::from_iter(values.iter().map(|it| it.1).collect::<BTreeSet<_>>());
        for (turn, value) in values {
            input.set(
                variable,
                turn,
                pointer.value(sorted.partition_point(|&it| it < value)),
            );
        }
        let turn = schema.cases_of(pointer.count).map_or(0, |_| case);
        input.set(pointer.count, turn, (sorted.len() as i64).into());
    }
    fit_lengths(schema, input)
}
