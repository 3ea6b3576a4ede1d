//! The names of a layout, and the repeats that each of them stands in.

use super::error::Cause;
use super::term::{Head, Term};
use crate::format::{End, Expr, Item, VariableId};

#[derive(Default)]
pub(super) struct Scope {
    spellings: Vec<Spelling>,
    /// For each variable, the repeats around it that are not of cases, as positions in `spans`.
    pub repeats: Vec<Vec<usize>>,
    /// For each variable, whether it is inside the repeat of test cases.
    pub in_cases: Vec<bool>,
    pub spans: Vec<Span>,
    /// The blocks with several kinds of line.
    pub queries: Vec<Queries>,
}

/// A block with several kinds of line, as `count(query, 2)` names it.
#[derive(Clone)]
pub(super) struct Queries {
    pub name: String,
    /// The first of its own values. It stands for the block in the tree.
    pub variable: Option<VariableId>,
    pub tags: Vec<String>,
}

impl Queries {
    /// In the order and with the names that a printed spec gives them.
    pub fn all(layout: &[Item]) -> Vec<Self> {
        let choices = Item::all(layout).into_iter().filter_map(|item| match item {
            Item::Choice(_, kinds) if item.as_either().is_none() => Some(kinds),
            _ => None,
        });
        let named = |(kinds, number): (&Vec<Vec<Item>>, usize)| match number {
            1 => Self::new("query", kinds),
            _ => Self::new(&format!("query{number}"), kinds),
        };
        choices.zip(1..).map(named).collect()
    }

    pub fn new(name: &str, kinds: &[Vec<Item>]) -> Self {
        let variable = kinds.iter().flatten().find_map(|item| match item {
            Item::Value(variable) => Some(*variable),
            _ => Some(item.as_either()?.0),
        });
        let tag = |kind: &Vec<Item>| {
            let word = kind.iter().find_map(|item| match item {
                Item::Literal(text) => text.lines().map(str::trim).find(|it| !it.is_empty()),
                _ => None,
            });
            word.unwrap_or_default().to_owned()
        };
        Self {
            name: name.to_owned(),
            variable,
            tags: kinds.iter().map(tag).collect(),
        }
    }
}

/// The indices of a repeat.
pub(super) struct Span {
    pub first: i64,
    pub last: Option<Expr>,
    /// Its first index depends on the row, which the tree cannot say, so it was renumbered from 1.
    pub is_shifted: bool,
}

/// One way to write a variable, such as `X_{i,2}`.
#[derive(PartialEq)]
pub(super) struct Spelling {
    pub base: String,
    pub slots: Vec<Slot>,
    pub variable: VariableId,
}

#[derive(Clone, PartialEq)]
pub(super) enum Slot {
    /// The index of the variable's n-th repeat.
    Index(usize),
    /// Part of the name.
    Label(String),
}

/// A variable with the subscripts that were written for it.
pub(super) struct Reference {
    pub variable: VariableId,
    /// One for each repeat around the variable.
    pub subscripts: Vec<Option<Term>>,
    /// A position within a string.
    pub position: Option<Term>,
}

impl Scope {
    pub fn add_span(&mut self, first: i64, end: &End, is_shifted: bool) {
        let last = match end {
            End::Last(last) => Some(last.clone()),
            _ => None,
        };
        self.spans.push(Span {
            first,
            last,
            is_shifted,
        });
    }

    /// The spelling with a subscript for every repeat, which is how a spec is printed.
    pub fn add_full_name(&mut self, name: &str, variable: VariableId) {
        let slots = (0..self.repeats[variable.0].len())
            .map(Slot::Index)
            .collect();
        self.add(Spelling {
            base: name.replace(['_', '{', '}'], ""),
            slots,
            variable,
        });
    }

    pub fn add(&mut self, spelling: Spelling) {
        if !self.spellings.contains(&spelling) {
            self.spellings.push(spelling);
        }
    }

    /// The variable that stands for a block of queries, and the number of its kind with this tag.
    pub fn query_kind(&self, name: &str, tag: &str) -> Option<(VariableId, usize)> {
        let mut blocks = self.queries.iter();
        let block =
            blocks.find(|it| self.queries.len() == 1 || it.name.eq_ignore_ascii_case(name))?;
        let kind = block.tags.iter().position(|it| it == tag)?;
        let is_only = !block.tags[kind + 1..].iter().any(|it| it == tag);
        let is_listed = |it: &VariableId| !self.repeats[it.0].is_empty();
        Some((block.variable.filter(|it| is_only && is_listed(it))?, kind))
    }

    pub fn has(&self, base: &str) -> bool {
        self.spellings_of(base).next().is_some()
    }

    fn spellings_of(&self, base: &str) -> impl Iterator<Item = &Spelling> {
        self.spellings
            .iter()
            .filter(move |spelling| spelling.base == base)
    }

    /// The labels that an index stands for when `x_i` means both `x_1` and `x_2`.
    pub fn labels(&self, term: &Term, slot: usize) -> Vec<&str> {
        let spellings = self.spellings_of(term.name().unwrap_or_default());
        let mut labels: Vec<&str> = (spellings
            .filter(|spelling| spelling.slots.len() == term.parts.len()))
        .filter_map(|spelling| match &spelling.slots[slot] {
            Slot::Label(label) if label.parse::<u32>().is_ok() => Some(label.as_str()),
            _ => None,
        })
        .collect();
        labels.sort_unstable();
        labels.dedup();
        labels
    }

    pub fn find(&self, term: &Term) -> Result<Reference, Cause> {
        let name = term.name().ok_or(Cause::NotOneList)?;
        let unpacked = match term.parts.as_slice() {
            [only] if only.as_integer().is_none_or(|number| number > 10) => only.unpacked(),
            _ => None,
        };
        let exact = |parts: &[Term]| self.find_with(name, parts, |slots, written| slots == written);
        let with_position =
            |parts: &[Term]| self.find_with(name, parts, |slots, written| slots + 1 == written);
        // `s_x` may have been laid out as `sx`.
        let joined = || {
            let (label, rest) = term.parts.split_first()?;
            self.find_with(
                &format!("{name}{}", label.label()?),
                rest,
                |slots, written| slots >= written,
            )
        };
        let is_letters = |parts: &&[Term]| {
            parts
                .iter()
                .all(|part| part.plain_name().is_some_and(is_index_letter))
        };
        (unpacked
            .as_deref()
            .filter(is_letters)
            .and_then(|parts| exact(parts).or_else(|| with_position(parts))))
        .or_else(|| exact(&term.parts))
        .or_else(|| exact(unpacked.as_deref()?))
        .or_else(joined)
        .or_else(|| with_position(&term.parts))
        .or_else(|| self.find_with(name, &term.parts, |slots, written| slots > written))
        .ok_or_else(|| self.not_found(name))
    }

    fn find_with(
        &self,
        base: &str,
        parts: &[Term],
        fits: impl Fn(usize, usize) -> bool,
    ) -> Option<Reference> {
        let mut spellings = self
            .spellings_of(base)
            .filter(|spelling| fits(spelling.slots.len(), parts.len()));
        spellings.find_map(|spelling| {
            let mut subscripts = vec![None; self.repeats[spelling.variable.0].len()];
            for (at, slot) in spelling.slots.iter().enumerate() {
                match (slot, parts.get(at)) {
                    (Slot::Index(repeat), part) => {
                        subscripts[*repeat] =
                            part.filter(|part| part.head != Head::Unknown).cloned()
                    }
                    (Slot::Label(label), part) => (part?.label()? == *label).then_some(())?,
                }
            }
            let position = parts.get(spelling.slots.len()).cloned();
            Some(Reference {
                variable: spelling.variable,
                subscripts,
                position,
            })
        })
    }

    /// The variable that a term names, if the term stands for all of its values.
    pub fn whole_variable(&self, term: &Term) -> Result<VariableId, Cause> {
        let found = self.find(term)?;
        let subscripts: Vec<&Term> = found
            .subscripts
            .iter()
            .flatten()
            .chain(&found.position)
            .collect();
        let is_free = |(at, subscript): (usize, &&Term)| {
            let is_index = subscript
                .plain_name()
                .is_some_and(|name| !self.has(name) || ["i", "j"].contains(&name));
            is_index && !subscripts[..at].contains(subscript)
        };
        subscripts
            .iter()
            .enumerate()
            .all(is_free)
            .then_some(found.variable)
            .ok_or(Cause::PartialRange)
    }

    /// Different variables that stand in the same repeats.
    pub fn one_list(&self, terms: &[Term]) -> Result<Vec<VariableId>, Cause> {
        let place = |variable: VariableId| (&self.repeats[variable.0], self.in_cases[variable.0]);
        let mut variables: Vec<VariableId> = Vec::new();
        for term in terms {
            let variable = self.whole_variable(term)?;
            if variables.contains(&variable)
                || variables
                    .first()
                    .is_some_and(|&first| place(first) != place(variable))
            {
                return Err(Cause::NotOneList);
            }
            variables.push(variable);
        }
        Ok(variables)
    }

    fn not_found(&self, name: &str) -> Cause {
        if self.has(name) {
            return Cause::WrongSubscripts(name.to_owned());
        }
        let distance =
            |other: &&String| strsim::levenshtein(&other.to_lowercase(), &name.to_lowercase());
        let nearest = self
            .spellings
            .iter()
            .map(|spelling| &spelling.base)
            .min_by_key(distance);
        Cause::UnknownName {
            name: name.to_owned(),
            nearest: nearest.cloned(),
        }
    }

    /// Spells out the names that statements run together: `Ai` is `A_i`, and `HW` is `H*W`.
    pub fn separate_names(&self, term: &mut Term) {
        term.rewrite(&mut |term| {
            let Some(name) = term.plain_name().filter(|name| !self.has(name)) else {
                return;
            };
            let separated = name.char_indices().skip(1).find_map(|(at, _)| {
                let (base, rest) = name.split_at(at);
                let is_list = self
                    .spellings_of(base)
                    .any(|spelling| !spelling.slots.is_empty());
                let letters: Vec<Term> = rest
                    .chars()
                    .map(|letter| Term::named(&letter.to_string()))
                    .collect();
                let subscripted = |parts| Some(Head::Name(base.to_owned()).of(parts));
                match rest.parse::<i32>() {
                    // A browser may copy a name twice.
                    _ if self.has(base) && name.split(base).all(str::is_empty) => {
                        Some(Term::named(base))
                    }
                    Ok(number) if is_list => subscripted(vec![Term::integer(number.into())]),
                    _ if self.has(base)
                        && rest.len() <= 3
                        && !self.has(rest)
                        && rest.chars().all(|letter| "ijk".contains(letter)) =>
                    {
                        subscripted(letters)
                    }
                    _ if is_list && self.has(rest) => subscripted(vec![Term::named(rest)]),
                    _ if at == 1
                        && rest.len() <= 3
                        && name.chars().all(|letter| self.has(&letter.to_string())) =>
                    {
                        Some(letters.into_iter().fold(Term::named(base), Term::times))
                    }
                    _ => None,
                }
            });
            if let Some(separated) = separated {
                *term = separated;
            }
        });
    }
}

pub(super) fn is_index_letter(name: &str) -> bool {
    INDEX_LETTERS.contains(&name)
}

/// In a block, these name the indices of the repeats around it, outermost first.
pub(super) const INDEX_LETTERS: [&str; 4] = ["i", "j", "k", "l"];
