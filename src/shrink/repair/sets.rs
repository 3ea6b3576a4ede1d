//! Repairs for distinct values, permutations and simple graphs.

use std::collections::{HashMap, HashSet};

use crate::format::check::Graph;
use crate::format::{Evaluator, GraphRule, Int, Parsed, Rule, Value, VariableId};
use crate::shrink::cut::Removal;
use crate::shrink::model::{Direction, Model};

/// `None` for a rule that has no repair.
pub(super) fn repair(
    model: &Model,
    mut input: Parsed,
    rule: &Rule,
    direction: Direction,
) -> Option<Parsed> {
    let (variable, repeats) = match *rule {
        Rule::Permutation(variable) => {
            rerank(model, &mut input, variable);
            return Some(input);
        }
        Rule::Distinct(ref variables) => {
            let (&last, others) = variables.split_last()?;
            if direction == Direction::Down && model.is_number(last) && !model.is_length(last) {
                return make_distinct(model, input, others, last);
            }
            (last, repeated_tuples(model, &input, variables))
        }
        Rule::Graph(GraphRule::Simple, from, to) => (from, repeated_edges(model, &input, from, to)),
        _ => return None,
    };
    let scope = model.schema.facts(variable).scope;
    if repeats.is_empty() {
        return None;
    }
    let mut removal = Removal::new(model, input);
    removal.remove_turns(scope, &repeats, None);
    removal.finish()
}

fn rerank(model: &Model, input: &mut Parsed, variable: VariableId) {
    let groups = Evaluator::new(model.schema, input)
        .rows(model.schema.facts(variable).scope)
        .collect::<Vec<_>>();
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
    model: &Model,
    mut input: Parsed,
    others: &[VariableId],
    last: VariableId,
) -> Option<Parsed> {
    let range = model.range(last);
    let groups = Evaluator::new(model.schema, &input).distinct_groups(last);
    for group in groups {
        let mut used = HashSet::new();
        let mut repeats = Vec::new();
        for turn in group {
            if let Some(number) = model.scaled(last, &input.get(last, turn))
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
            input.set(last, turn, model.number(last, free.clone()));
        }
    }
    Some(input)
}

fn repeated_tuples(model: &Model, input: &Parsed, variables: &[VariableId]) -> Vec<usize> {
    let evaluator = Evaluator::new(model.schema, input);
    let mut repeats = Vec::new();
    for group in evaluator.distinct_groups(variables[0]) {
        let mut seen = HashSet::new();
        let turns = evaluator.present(variables[0], group).map(|(turn, _)| turn);
        repeats.extend(turns.filter(|&turn| !seen.insert(tuple(input, variables, turn))));
    }
    repeats
}

/// Loops too.
fn repeated_edges(model: &Model, input: &Parsed, from: VariableId, to: VariableId) -> Vec<usize> {
    let evaluator = Evaluator::new(model.schema, input);
    let is_directed = model.schema.has_graph_rule(GraphRule::Acyclic, from, to);
    let mut repeats = Vec::new();
    for (from_turns, to_turns) in evaluator
        .turns_by_case(from)
        .zip(evaluator.turns_by_case(to))
    {
        let (start, mut seen) = (from_turns.start, HashSet::new());
        let graph = Graph::new(&evaluator, (from, from_turns), (to, to_turns));
        let edges = graph.edges.iter();
        let repeated = edges
            .filter(|edge| edge.from == edge.to || !seen.insert(Graph::key(edge, is_directed)));
        repeats.extend(repeated.map(|edge| start + edge.offset));
    }
    repeats
}
