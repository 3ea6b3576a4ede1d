//! Shrinking without a model of the problem, from what legal inputs look like.
//!
//! Examples give a grammar (`infer`), a role for each field (`roles`) and the rules that none of
//! them breaks (`habits`). An input is laid out along its axes (`layout`), then cut (`cut`) and made
//! plainer (`plainer`).

mod blind;
mod cut;
mod cuts;
mod draft;
mod grammar;
mod habits;
mod infer;
mod layout;
mod plainer;
mod roles;
mod shapes;
mod tally;
#[cfg(test)]
mod tests;
mod text;

use std::collections::HashSet;
use std::sync::Arc;

use cut::Cut;
use grammar::{Field, Item, Reading};
use habits::Habits;
use layout::Layout;
use roles::Roles;
use text::Text;
pub(crate) use text::size;

use crate::input::Inputs;

/// Bounds the work of one pass: the larger the input, the fewer changes of each kind are tried.
const BYTES_PER_PASS: usize = 8 << 20;
const MIN_CHANGES: usize = 48;
/// Inputs of up to so many elements are also cut in two places at once, and blindly.
const SMALL: usize = 80;
const MAX_DOUBLE_CUTS: usize = 600;

/// Who says which smaller inputs are legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Legality {
    Validator,
    /// Only what is like the examples is offered.
    Examples,
}

/// What a problem's inputs look like.
pub(crate) struct Structure {
    grammar: Vec<Item>,
    roles: Arc<Roles>,
    habits: Option<Habits>,
}

enum Change {
    Cut(Cut),
    /// The second is a cut of what the first leaves.
    TwoCuts(Arc<Layout>, Cut),
    Rewrite(plainer::Rewrite),
    Guess(blind::Guess),
}

impl Structure {
    /// There must be at least one example.
    pub(crate) fn learn(examples: &[String], legality: Legality) -> Self {
        let texts: Vec<Text> = examples.iter().cloned().map(Text::new).collect();
        let mut grammar = infer::grammar(&texts.iter().collect::<Vec<_>>());
        let learn_roles = |grammar: &[Item]| {
            let read = |text| Some((text, grammar::read(grammar, text)?));
            roles::learn(
                &texts
                    .iter()
                    .filter_map(read)
                    .collect::<Vec<(&Text, Reading)>>(),
            )
        };
        let mut roles = learn_roles(&grammar);
        let untagged = grammar.clone();
        shapes::tag_queries(&mut grammar, &|line| {
            roles
                .get(&Field {
                    line,
                    ..Field::default()
                })?
                .vocabulary
                .clone()
        });
        if grammar != untagged {
            roles = learn_roles(&grammar);
        }
        let mut structure = Self {
            grammar,
            roles: Arc::new(roles),
            habits: None,
        };
        if legality == Legality::Examples {
            let layouts = texts.into_iter().filter_map(|text| structure.lay_out(text));
            structure.habits = Some(Habits::learn(layouts));
        }
        structure
    }

    fn lay_out(&self, text: Text) -> Option<Layout> {
        let reading = grammar::read(&self.grammar, &text)?;
        Layout::new(text, reading, Arc::clone(&self.roles))
    }

    /// Whether `input` is like the examples, as far as that matters here.
    pub(crate) fn covers(&self, input: &str) -> bool {
        let layout = self.lay_out(Text::new(input.to_owned()));
        layout.is_some_and(|layout| {
            self.habits
                .as_ref()
                .is_none_or(|habits| habits.allow(&layout))
        })
    }

    /// Inputs of smaller [`size`], boldest first.
    pub(crate) fn smaller(self: Arc<Self>, input: &str) -> Inputs {
        let Some(layout) = self.lay_out(Text::new(input.to_owned())) else {
            return Box::new(std::iter::empty());
        };
        let limit = size(input);
        let mut offered = HashSet::new();
        let changes = self.changes(&layout, limit.elements <= SMALL);
        Box::new(changes.into_iter().filter_map(move |change| {
            let candidate = match change {
                Change::Cut(cut) => cut.apply(&layout)?,
                Change::TwoCuts(rest, cut) => cut.apply(&rest)?,
                Change::Rewrite(rewrite) => rewrite.apply(&layout),
                Change::Guess(guess) => guess.apply(&layout.text)?,
            };
            let is_worth_trying = size(&candidate) < limit
                && !candidate.trim_ascii().is_empty()
                && offered.insert(grammar::fingerprint(&candidate))
                && (self.habits.is_none() || self.covers(&candidate));
            is_worth_trying.then_some(candidate)
        }))
    }

    fn changes(&self, layout: &Layout, is_small: bool) -> Vec<Change> {
        let most = (BYTES_PER_PASS / layout.text.source().len().max(1)).clamp(MIN_CHANGES, 4000);
        let cuts = cuts::halving(layout).chain(cuts::stretches(layout));
        let mut changes: Vec<Change> = cuts.take(most).map(Change::Cut).collect();
        if self.habits.is_none() && !is_small {
            changes.extend(
                blind::guesses(&layout.text)
                    .take(MIN_CHANGES)
                    .map(Change::Guess),
            );
        }
        // A rewrite lists its places, so it can be larger than the input itself.
        if most > MIN_CHANGES {
            changes.extend(plainer::rewrites(layout).take(most).map(Change::Rewrite));
        }
        if is_small {
            let rests =
                cuts::singles(layout).filter_map(|cut| self.lay_out(Text::new(cut.apply(layout)?)));
            let doubles = rests.map(Arc::new).flat_map(|rest| {
                cuts::singles(&rest)
                    .map(|cut| Change::TwoCuts(Arc::clone(&rest), cut))
                    .collect::<Vec<_>>()
            });
            changes.extend(doubles.take(MAX_DOUBLE_CUTS));
            if self.habits.is_none() {
                changes.extend(blind::guesses(&layout.text).map(Change::Guess));
            }
        }
        changes
    }
}
