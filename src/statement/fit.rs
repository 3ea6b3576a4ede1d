//! Puts a statement's rules on a layout, as far as the notation can say them and the samples agree.

use super::layouts::Layout;
use super::names::names_in;
use super::outline::{Claim, Force};
use super::repairs;
use crate::draft::{accepts, lacks_bounds};
use crate::format::{End, Expr, Format, Kind, Operator, Rule, Schema, ScopeId, VariableId};
use crate::spec::{self, bind, regex};

/// No statement has more, and each costs a parse of those before it.
const MAX_CLAIMS: usize = 120;

pub(super) struct Fit {
    /// The layout and the stated rules.
    pub format: Format,
    /// Rules that the story suggests.
    pub suggested: Vec<Rule>,
    /// The sentences with a rule that could not be used.
    pub refused: Vec<usize>,
    pub is_guess: bool,
}

struct Sheet<'a> {
    text: String,
    format: Format,
    samples: &'a [String],
}

/// `None` if the layout does not read the samples.
pub(super) fn fit(layout: &Layout, claims: &[Claim], samples: &[String]) -> Option<Fit> {
    let mut sheet = Sheet::new(&layout.text, claims, samples)?;
    layout
        .rules
        .iter()
        .all(|rule| sheet.add(rule))
        .then_some(())?;
    let (claims, rest) = claims.split_at(claims.len().min(MAX_CLAIMS));
    let stated = claims.chunk_by(|_, next| next.force == Force::Otherwise);
    let mut pending: Vec<&[Claim]> = stated
        .filter(|ways| ways[0].force == Force::Stated)
        .collect();
    // "The graph" is known only once all bounds are, and a number with bounds is no string of digits.
    pending
        .sort_by_key(|ways| ways[0].text.contains("(?)") || ways[0].text.starts_with("unpadded("));
    // A rule may need a later one, as a length needs its alphabet.
    for _ in 0..2 {
        pending.retain(|ways| {
            !ways
                .iter()
                .any(|way| !sheet.measures_a_number(way) && sheet.add_somehow(&way.text))
        });
    }
    // The rules of one sentence share their subject, also after the first has bounded it.
    let (mut sentence, mut open) = (None, Vec::new());
    pending.retain(|ways| {
        if sentence.replace(ways[0].sentence) != Some(ways[0].sentence) {
            open = lacks_bounds(&sheet.format, samples);
        }
        !ways
            .iter()
            .any(|way| sheet.add_for_unknown_subject(way, &open))
    });
    let rest = rest.iter().filter(|claim| claim.force == Force::Stated);
    let refused = pending
        .iter()
        .map(|ways| &ways[0])
        .chain(rest)
        .map(|claim| claim.sentence)
        .collect();
    let with_force = |force| claims.iter().filter(move |claim| claim.force == force);
    for claim in with_force(Force::Default) {
        let lacking = lacks_bounds(&sheet.format, samples);
        let is_lacking = |name: &str| {
            lacking
                .iter()
                .any(|id| sheet.format.variables[id.0].name == name)
        };
        if claim.text.contains('@') {
            sheet.add_for_unknown_subject(claim, &lacking);
        } else if names_in(&claim.text).any(|name| is_lacking(&name.variable)) {
            sheet.add_keeping_kinds(&claim.text);
        }
    }
    let lacking = lacks_bounds(&sheet.format, samples);
    for line in repairs::implied_bounds(&Schema::new(sheet.format.clone()), &lacking) {
        sheet.add_keeping_kinds(&line);
    }
    let mut suggestions: Vec<&str> = with_force(Force::Suggested)
        .map(|claim| claim.text.as_str())
        .collect();
    suggestions.sort_unstable();
    suggestions.dedup();
    // An alphabet that the story gives is as good as stated. The other suggestions only narrow.
    let (alphabets, others): (Vec<&str>, Vec<&str>) =
        suggestions.iter().partition(|text| text.contains(" in ["));
    let schema = Schema::new(sheet.format.clone());
    let name = |id: VariableId| schema.format.variables[id.0].name.as_str();
    for id in schema
        .variables()
        .filter(|&id| schema.is_spelled(id) && schema.facts(id).alphabet.is_none())
    {
        alphabets
            .iter()
            .any(|text| sheet.add(&bind(text, &[name(id)]).concat()));
    }
    let mut format = sheet.format.clone();
    // A sentence that was not understood speaks of equal or different values, in any column.
    let has_doubts = suggestions.contains(&"unequal(@)");
    let lists: Vec<&str> = schema
        .variables()
        .filter(|&id| {
            let width = schema.scope(schema.facts(id).scope).variables.len();
            !schema.dimensions(id).is_empty() && (width == 1 || has_doubts)
        })
        .map(name)
        .collect();
    for line in others
        .iter()
        .flat_map(|text| bind(text, &lists))
        .filter(|_| !samples.is_empty())
    {
        sheet.add_keeping_kinds(&line);
    }
    let suggested = sheet
        .format
        .constraints
        .iter()
        .map(|constraint| constraint.rule.clone());
    let suggested = suggested
        .filter(|rule| !format.constraints.iter().any(|own| own.rule == *rule))
        .collect();
    // That alphabet was only there to read the samples.
    format.constraints.retain(
        |own| !matches!(&own.rule, Rule::Alphabet(_, all) if all.iter().copied().eq(' '..='~')),
    );
    Some(Fit {
        format,
        suggested,
        refused,
        is_guess: layout.is_guess,
    })
}

impl<'a> Sheet<'a> {
    fn new(layout: &str, claims: &[Claim], samples: &'a [String]) -> Option<Self> {
        let format = spec::parse(layout)
            .ok()
            .filter(|format| !format.variables.is_empty())?;
        let is_claimed = |line: String| claims.iter().any(|claim| claim.text == line);
        // A string may hold blanks, which only an alphabet can allow.
        let strings = format
            .variables
            .iter()
            .filter(|variable| is_claimed(format!("string({})", variable.name)));
        let any_text: String = strings
            .map(|string| format!("\n{} in [ -~]", string.name))
            .collect();
        let (settled, any_text) = match spec::settle_kinds(format.clone(), samples) {
            Some(settled) => (settled, ""),
            None if any_text.is_empty() => return None,
            None => (
                spec::settle_kinds(spec::parse(&format!("{layout}{any_text}")).ok()?, samples)?,
                any_text.as_str(),
            ),
        };
        let mut text = layout.to_owned();
        for (variable, written) in settled.variables.iter().zip(&format.variables) {
            let name = &variable.name;
            match variable.kind {
                Kind::Integer => {}
                kind if kind == written.kind => {}
                Kind::Decimal { max_places, .. } => {
                    text += &format!("\ndecimals({name}) <= {max_places}")
                }
                _ => text += &format!("\nstring({name})"),
            }
        }
        text += any_text;
        let format = spec::parse(&text)
            .ok()
            .filter(|format| accepts(format, samples))?;
        Some(Self {
            text,
            format,
            samples,
        })
    }

    fn add(&mut self, line: &str) -> bool {
        self.add_if(line, |_| true)
    }

    fn add_keeping_kinds(&mut self, line: &str) -> bool {
        let before = self.format.variables.clone();
        self.add_if(line, |format| format.variables == before)
    }

    fn add_if(&mut self, line: &str, is_wanted: impl Fn(&Format) -> bool) -> bool {
        let text = format!("{}\n{line}", self.text);
        let format = spec::parse(&text).ok().filter(|format| {
            let schema = Schema::new(format.clone());
            lengths_are_numbers(&schema) && elements_exist(&schema)
        });
        // A line that is taken for part of the layout is no rule.
        let format = format.filter(|format| {
            spec::is_constraint_line(line) && is_wanted(format) && accepts(format, self.samples)
        });
        format
            .map(|format| (self.text, self.format) = (text, format))
            .is_some()
    }

    /// "The length of each road" would become the absolute value of a number.
    fn measures_a_number(&self, claim: &Claim) -> bool {
        let mut numbers = self
            .format
            .variables
            .iter()
            .filter(|own| own.kind == Kind::Integer);
        claim.template.is_some()
            && numbers.any(|number| claim.text.contains(&format!("|{}|", number.name)))
    }

    /// "The weights do not exceed 9" names no value of the layout. It is about the strings if it speaks of
    /// text, and else about the values that still lack a bound, provided that they stand together.
    fn add_for_unknown_subject(&mut self, claim: &Claim, open: &[VariableId]) -> bool {
        let schema = Schema::new(self.format.clone());
        let name = |id: VariableId| schema.format.variables[id.0].name.as_str();
        let scope = |id: &VariableId| schema.facts(*id).scope;
        if let Some(rule) = claim.text.strip_suffix("(?)") {
            // Edges come before queries.
            let mut lists = schema.scopes.iter().map(|scope| &scope.variables);
            let edges = lists.find(|own| own.len() > 1 && schema.dimensions(own[0]).len() == 1);
            let is_vertex = |id: &VariableId| !open.contains(id);
            return edges.is_some_and(|ends| {
                ends[..2].iter().all(is_vertex)
                    && self.add(&format!("{rule}({}, {})", name(ends[0]), name(ends[1])))
            });
        }
        let has_lists = schema
            .variables()
            .any(|id| !schema.dimensions(id).is_empty());
        let is_on_points = claim.text == "points differ"
            || claim.template.as_deref() == Some("distinct(@@)") && !has_lists;
        if is_on_points && self.add(&repairs::distinct_points(&schema)) {
            return true;
        }
        let is_known = names_in(&claim.text)
            .any(|own| schema.variables().any(|id| name(id) == own.variable))
            && !claim.text.contains('@')
            && (claim.noun.is_empty() || !claim.text.contains(" in ["));
        let Some(template) = claim.template.as_ref().filter(|_| !is_known) else {
            return false;
        };
        let mut subjects: Vec<VariableId> = schema
            .variables()
            .filter(|&id| schema.is_spelled(id))
            .collect();
        if template.contains("@@") && !template.starts_with("permutation") {
            // Values that have bounds can be distinct too, so only one list leaves no choice.
            subjects = schema
                .variables()
                .filter(|&id| !schema.dimensions(id).is_empty())
                .collect();
            subjects.truncate(usize::from(subjects.len() == 1));
        } else if subjects.is_empty() && !template.contains("|@|")
            || !regex!(r"\|@|string\(|@ in \[|@_|\(@, ").is_match(template)
        {
            subjects = open
                .iter()
                .copied()
                .filter(|&id| !schema.is_spelled(id) && !schema.facts(id).states_length)
                .collect();
            if subjects.iter().any(|id| scope(id) != scope(&subjects[0])) {
                return false;
            }
        }
        let names: Vec<&str> = subjects.into_iter().map(name).collect();
        !names.is_empty() && self.add_somehow(&bind(template, &names).join("\n"))
    }

    /// Adds a rule as it is written, or else as its writer must have meant it.
    fn add_somehow(&mut self, line: &str) -> bool {
        let schema = Schema::new(self.format.clone());
        let line = &repairs::with_whole_lists(&schema, line);
        // "Each is a digit" may speak of the characters of a string.
        let is_kind =
            line.starts_with("integer(") || line.starts_with("character(") && !line.contains('@');
        repairs::says_nothing(&schema, line)
            || self.add(line)
            || is_kind
            || repairs::readings(&schema, line)
                .iter()
                .any(|other| other != line && self.add(other))
    }
}

fn lengths_are_numbers(schema: &Schema) -> bool {
    let mut lengths = schema
        .variables()
        .filter(|&id| schema.facts(id).states_length);
    lengths.all(|id| schema.kind(id) == Kind::Integer)
}

/// A rule on `a_0` always holds if the layout starts at `a_1`, and one on `a_n` if it ends at `a_{n-1}`.
fn elements_exist(schema: &Schema) -> bool {
    let is_outside = |(index, &scope): (&Expr, &ScopeId)| match &schema.scope(scope).end {
        End::Last(Expr::Binary(Operator::Subtract, past, _)) if **past == *index => true,
        _ => *index == Expr::Integer(0.into()) && schema.scope(scope).first > 0,
    };
    let is_missing = |part: &Expr| match part {
        Expr::Element(id, indices) => indices.iter().zip(schema.dimensions(*id)).any(is_outside),
        _ => false,
    };
    let mut sides = schema.format.rules().flat_map(Rule::sides);
    !sides.any(|side| side.any(&mut &is_missing))
}
