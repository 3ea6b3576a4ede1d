//! Turns a statement's inequalities and bounds in words into constraints.

use super::matching::{Matched, translate, variables_named};
use super::prose::claims::{Claim, Limit, claims};
use super::prose::formulas::formulas;
use super::prose::mentions::mentions;
use super::sheet::{Sheet, Source};
use crate::format::{Expr, Kind, Side, VariableId};
use crate::infer::bounds::unstated_lengths;
use crate::infer::build::{element, magnitude};
use crate::infer::profile::Role;
use crate::spec::regex;

/// A sentence, or a part of one, and the variables that it is near.
pub(super) struct Clause<'a> {
    pub text: &'a str,
    pub near: &'a [VariableId],
    /// The story has many numbers that say nothing of the input, so only its names count.
    pub is_story: bool,
    /// Whether anything was made of it.
    pub is_used: bool,
}

impl<'a> Clause<'a> {
    /// A sentence outside the Input section.
    pub(super) fn apart(text: &'a str, is_story: bool) -> Self {
        Self {
            text,
            near: &[],
            is_story,
            is_used: is_story,
        }
    }
}

pub(super) struct Reader<'s, 'a> {
    pub sheet: &'s mut Sheet<'a>,
    pub matched: &'s [Matched<'s>],
    /// The variables that have their name from the statement.
    pub named: &'s [VariableId],
}

impl Reader<'_, '_> {
    /// Exact statements come first, so that vaguer ones only fill their gaps.
    pub(super) fn read(&mut self, clauses: &mut [Clause]) {
        for clause in &mut *clauses {
            clause.is_used |= self.add_formulas(clause);
        }
        let mut unnamed = Vec::new();
        for (position, clause) in clauses.iter_mut().enumerate() {
            for claim in claims(clause.text) {
                let targets = self.named_targets(&claim);
                if targets.is_empty() && claim.names.is_empty() && !clause.is_story {
                    unnamed.push((position, claim.clone()));
                }
                for (variable, source) in targets {
                    clause.is_used |= self.add_claim(&claim, variable, source);
                }
            }
        }
        // Where two clauses could be about one variable, both are applied: that is the safe side.
        let planned: Vec<_> = unnamed
            .iter()
            .map(|(at, claim)| self.nearby_targets(claim, &clauses[*at]))
            .collect();
        for ((position, claim), targets) in unnamed.iter().zip(planned) {
            for variable in targets {
                clauses[*position].is_used |= self.add_claim(claim, variable, Source::Wording);
            }
        }
    }

    fn source(&self, variables: &[VariableId]) -> Source {
        match variables
            .iter()
            .all(|variable| self.named.contains(variable))
        {
            true => Source::Stated,
            false => Source::Wording,
        }
    }

    fn add_formulas(&mut self, clause: &Clause) -> bool {
        let mut is_used = false;
        for place in formulas(clause.text) {
            // "T (<= 100)".
            let name = mentions(&clause.text[..place.start]).pop().filter(|name| {
                clause.text[name.place.end..place.start].trim() == "("
                    && clause.text[place.start..].starts_with(['<', '>'])
            });
            let name = name.map_or("", |name| &clause.text[name.place]);
            let formula = &format!("{name}{}", &clause.text[place]);
            let (line, variables) = translate(&self.sheet.schema, formula);
            // An equation mostly picks a case ("if k = 0"), and so does a comparison with one sign.
            let signs = formula.matches(['<', '>']).count() + 2 * formula.matches("!=").count();
            let is_condition =
                regex!(r"경우|라면|이면|일 때|또는|\b([Ii]f|when|or)\b").is_match(clause.text);
            let min_signs = if is_condition || clause.is_story {
                2
            } else {
                1
            };
            let source = if is_condition {
                Source::Wording
            } else {
                self.source(&variables)
            };
            let is_about_indices = variables.is_empty()
                || regex!(r"(^|[<= ,])[ij]([<= ,]|$)").is_match(formula) && !formula.contains('_');
            if is_about_indices {
                continue;
            }
            if signs >= min_signs && self.sheet.add_line(&line, source) {
                is_used = true;
            } else if !clause.is_story {
                self.sheet.left_out.push(formula.to_owned());
            }
        }
        is_used
    }

    /// The variables that a claim names, or describes in the words that introduced them.
    fn named_targets(&self, claim: &Claim) -> Vec<(VariableId, Source)> {
        let schema = &self.sheet.schema;
        let named = claim
            .names
            .iter()
            .flat_map(|name| variables_named(schema, name));
        let named: Vec<_> = named
            .map(|variable| (variable, self.source(&[variable])))
            .collect();
        let words: Vec<&str> = claim.subject.split(' ').rev().take(2).collect();
        if !claim.names.is_empty() || words[0].chars().count() < 2 {
            return named;
        }
        let names = || {
            self.matched
                .iter()
                .flat_map(|matched| &matched.passage.names)
        };
        let described = |count: usize| {
            let alike = names().filter(|name| {
                name.description
                    .split(' ')
                    .rev()
                    .take(count)
                    .eq(words.iter().copied().take(count))
            });
            let variables = alike.flat_map(|name| variables_named(schema, &name.mention));
            variables
                .map(|variable| (variable, Source::Wording))
                .collect::<Vec<_>>()
        };
        let is_generic = regex!(r"^(정수|개수|숫자|자연수|크기|길이|번호|numbers?|integers?)$")
            .is_match(words[0]);
        Some(described(2))
            .filter(|found| !found.is_empty() || is_generic)
            .unwrap_or_else(|| described(1))
    }

    /// The variables without such a bound yet that a claim without names may be about.
    fn nearby_targets(&self, claim: &Claim, clause: &Clause) -> Vec<VariableId> {
        let (schema, profiles) = (&self.sheet.schema, &self.sheet.survey.profiles);
        let has_upper = claim
            .limits
            .iter()
            .any(|limit| matches!(limit, Limit::AtMost(_) | Limit::Below(_)));
        let side = if has_upper { Side::Upper } else { Side::Lower };
        let is_count = |variable| matches!(profiles[variable].role, Role::Count(_));
        let is_open = |&variable: &VariableId| {
            let fits = !claim.counts_things
                || is_count(variable)
                || schema.kind(variable) == Kind::String
                || self.open_length(variable).is_some();
            fits && self
                .subject(claim, variable)
                .is_some_and(|subject| !self.sheet.is_bounded(&subject, side))
        };
        let mut near: Vec<VariableId> = clause.near.iter().copied().filter(is_open).collect();
        let may_be_elsewhere =
            near.is_empty() && (clause.near.is_empty() || !claim.subject.is_empty());
        if may_be_elsewhere
            || regex!(r"모든 (입력|수|값|정수)|[Aa]ll (input|values|numbers|integers)")
                .is_match(clause.text)
        {
            // A bound on "all numbers" is rarely the real bound of a count.
            let others = schema
                .variables()
                .filter(|&v| !near.contains(&v) && is_count(v) == claim.counts_things);
            near = [near.clone(), others.filter(is_open).collect()].concat();
        }
        // An index has its count for a bound, unless it alone can be meant.
        let is_index =
            |variable: &VariableId| matches!(profiles[*variable].role, Role::Index { .. });
        if has_upper && !near.iter().all(is_index) && !claim.subject.contains("번호") {
            near.retain(|variable| !is_index(variable));
        }
        near
    }

    /// The length of the list that a variable is in, if no value states it.
    fn open_length(&self, variable: VariableId) -> Option<Expr> {
        let schema = &self.sheet.schema;
        let mut lengths = unstated_lengths(schema);
        lengths
            .find(|length| length.0 == schema.facts(variable).scope)
            .map(|length| length.1)
    }

    /// What a claim limits: a value, a length, or the length of a list.
    fn subject(&self, claim: &Claim, variable: VariableId) -> Option<Expr> {
        let schema = &self.sheet.schema;
        let value = element(schema, variable);
        let has_free_length =
            self.sheet.survey.profiles[variable].role == Role::String { length: None };
        let is_about_size =
            claim.counts_things || regex!(r"개수|크기|number of").is_match(&claim.subject);
        match schema.kind(variable) {
            Kind::String if claim.is_length => Some(magnitude(value)),
            _ if claim.counts_things && self.open_length(variable).is_some() => {
                self.open_length(variable)
            }
            Kind::String if is_about_size && has_free_length => Some(magnitude(value)),
            Kind::String | Kind::Character => None,
            _ if claim.is_sum => {
                let is_list = !schema.path(variable).is_empty() && !claim.is_length;
                is_list
                    .then(|| Expr::Aggregate(crate::format::Aggregate::Sum, variable, Vec::new()))
            }
            // The length of a number is its count of digits, unless the number is itself a length.
            _ if claim.is_length
                && regex!(r"^[A-Za-z]\S*의 길이$|자리").is_match(&claim.subject) =>
            {
                None
            }
            _ => Some(value),
        }
    }

    fn add_claim(&mut self, claim: &Claim, variable: VariableId, source: Source) -> bool {
        let Some(subject) = self.subject(claim, variable) else {
            return false;
        };
        let schema = &self.sheet.schema;
        let shown = schema.format.show_expr(&subject);
        let amount = |amount: &str| translate(schema, amount).0;
        let (mut lows, mut highs, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for limit in &claim.limits {
            match limit {
                Limit::AtLeast(low) if claim.is_absolute && !matches!(low.as_str(), "0" | "1") => {}
                Limit::AtLeast(low) => lows.push(format!("{} <= ", amount(low))),
                Limit::Above(low) => lows.push(format!("{} < ", amount(low))),
                Limit::AtMost(high) => highs.push((" <= ", amount(high))),
                Limit::Below(high) => highs.push((" < ", amount(high))),
                Limit::Parity(rest) => lines.push(format!("{shown} % 2 = {rest}")),
            }
        }
        if let Some((sign, high)) = highs
            .first()
            .filter(|_| claim.is_absolute && lows.is_empty())
        {
            lows.push(format!("-({high}){sign}"));
        }
        // "A positive integer" adds nothing to a lower bound that is there already.
        if self.sheet.is_bounded(&subject, Side::Lower) || lows.len() > 1 {
            lows.retain(|low| !matches!(low.as_str(), "0 <= " | "1 <= "));
            if lows.is_empty() && !self.sheet.is_bounded(&subject, Side::Lower) {
                lows.push("1 <= ".to_owned());
            }
        }
        for position in 0..lows.len().max(highs.len()) {
            let low = lows.get(position).map_or("", String::as_str);
            let high = highs
                .get(position)
                .map_or(String::new(), |(sign, high)| format!("{sign}{high}"));
            lines.push(format!("{low}{shown}{high}"));
        }
        let added: Vec<bool> = lines
            .iter()
            .map(|line| self.sheet.add_line(line, source))
            .collect();
        added.is_empty() || added.contains(&true)
    }
}
