//! Examples, with what they show of each variable.

use super::examples::Examples;
use super::graph::{Edges, edge_lists, number_by_vertex};
use super::names;
use super::outline::{self, Hint};
use super::profile::Profiles;
use crate::format::{Format, Schema};

pub(crate) struct Survey {
    pub examples: Examples,
    pub profiles: Profiles,
    pub edge_lists: Vec<Edges>,
}

impl Survey {
    /// Reads the normalized `texts` by the simplest layout that fits them all.
    pub(crate) fn of(texts: &[String], hints: &[Hint]) -> Self {
        let simplest = Self::by(&outline::simplest_layout(texts, hints), texts);
        let any_text = outline::lines_of_text();
        let mut survey = simplest
            .or_else(|| Self::by(&any_text, texts))
            .unwrap_or_else(|| Self::new(Examples::none(&any_text)));
        let layout = number_by_vertex(&survey.examples.schema, &survey.edge_lists);
        survey.examples.schema = Schema::new(layout);
        survey
    }

    /// `None` if the layout does not read all of the normalized `texts`.
    pub(crate) fn by(layout: &Format, texts: &[String]) -> Option<Self> {
        Examples::read(layout, texts).map(Self::new)
    }

    fn new(examples: Examples) -> Self {
        let profiles = Profiles::of(&examples);
        let edge_lists = edge_lists(&examples, &profiles);
        Self {
            examples,
            profiles,
            edge_lists,
        }
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.examples.schema
    }

    /// Gives the usual names to the variables that have none.
    pub(crate) fn complete_names(&mut self) {
        let variables = self.schema().format.variables.iter();
        let mut names: Vec<String> = variables.map(|variable| variable.name.clone()).collect();
        names::complete(&mut names, self.schema(), &self.profiles, &self.edge_lists);
        let variables = self.examples.schema.format.variables.iter_mut();
        variables
            .zip(names)
            .for_each(|(variable, name)| variable.name = name);
    }
}
