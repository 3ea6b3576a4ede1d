//! The rules beyond bounds that no example breaks.
//!
//! Each kind of rule is proposed wherever it could apply, and kept if all examples satisfy it. Few
//! examples satisfy many rules by chance, so each comes with a measure of that doubt.

mod lists;
mod pairs;

use super::bounds::{Bounds, Slack, bounds};
use super::examples::Examples;
use super::profile::Profiles;
use super::survey::Survey;
use crate::format::{Rule, VariableId};

#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub rule: Rule,
    /// Roughly how likely it is to hold by chance, lowered for rules that statements often have.
    pub doubt: f64,
}

struct Observer<'a> {
    survey: &'a Survey,
    examples: &'a Examples,
    profiles: &'a Profiles,
    observations: Vec<Observation>,
}

pub(crate) fn observe(survey: &Survey) -> Vec<Observation> {
    let Survey {
        examples,
        profiles,
        edge_lists,
    } = survey;
    let mut observer = Observer {
        survey,
        examples,
        profiles,
        observations: Vec::new(),
    };
    for variable in examples.schema.variables() {
        if profiles[variable].occurrences > 0 {
            observer.values(variable);
            observer.list(variable);
            observer.grid(variable);
            observer.comparisons(variable);
        }
    }
    edge_lists.iter().for_each(|edges| observer.graph(edges));
    observer.distinct_rows(edge_lists);
    observer.observations
}

impl Observer<'_> {
    /// Keeps the rule if it holds, and says whether it does.
    fn propose(&mut self, rule: Rule, doubt: f64) -> bool {
        // A graph's vertices are those that the bounds of its variables allow.
        let bounded: &[VariableId] = match rule {
            Rule::Graph(_, from, to) => &[from, to],
            Rule::Parents(parents) => &[parents],
            _ => &[],
        };
        let bounds = bounded
            .iter()
            .filter_map(|&vertex| bounds(self.survey, vertex, Slack::Downward))
            .flat_map(Bounds::rules);
        let rules: Vec<Rule> = bounds.chain([rule.clone()]).collect();
        let holds = self.examples.satisfy(&rules);
        self.observations
            .extend(holds.then_some(Observation { rule, doubt }));
        holds
    }

    /// Keeps the first of these rules that holds. They go from the strongest to the weakest.
    fn propose_first(&mut self, rules: impl IntoIterator<Item = (Rule, f64)>) -> bool {
        let mut rules = rules.into_iter();
        rules.any(|(rule, doubt)| self.propose(rule, doubt))
    }
}

/// The chance that `trials` independent trials all succeed.
fn all_of(trials: usize, chance: f64) -> f64 {
    chance.powf(trials as f64)
}
