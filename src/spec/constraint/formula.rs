//! The grammar of a constraint in the written notation.

use std::sync::LazyLock;

use regex_lite::Regex;
use winnow::ascii::space0;
use winnow::combinator::{alt, delimited, preceded, repeat, separated};
use winnow::prelude::*;
use winnow::token::{any, none_of, rest, take_till};

use crate::format::Relation;
use crate::spec::error::{Cause, Limit};
use crate::spec::grammar::{self, symbol, terms, whole};
use crate::spec::limits::MAX_ALPHABET_SIZE;
use crate::spec::normalize::{is_interval, regex};
use crate::spec::term::{Head, Term};
use crate::spec::token::{self, Parsed};

pub(super) const KIND_FUNCTIONS: [&str; 4] = ["integer", "string", "character", "decimal"];

#[derive(Clone, Debug)]
pub(in crate::spec) struct Formula {
    pub claim: Claim,
    /// The terms of the claim: for a chain, those between its relations.
    pub groups: Vec<Vec<Term>>,
    /// What the statement says of the indices, as in `(1 <= i < j <= N)`.
    pub conditions: Vec<Link>,
    /// What follows `if`: the claim is made only where these hold.
    pub premises: Vec<Link>,
    /// The kind of query that it is limited to.
    pub query_tag: Option<String>,
    /// It is a sentence's list of bare letters, as in "K is N or M".
    pub may_list_names: bool,
}

#[derive(Clone, Debug)]
pub(in crate::spec) enum Claim {
    Chain(Vec<Comparison>),
    Alphabet(Vec<char>),
    OneOf(Vec<String>),
    Call(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::spec) struct Comparison {
    pub relation: Relation,
    /// `>` is `<` with its sides swapped.
    pub is_swapped: bool,
}

pub(in crate::spec) type Link = (Term, Relation, Term);

impl Comparison {
    pub const AT_MOST: Self = Self {
        relation: Relation::LessOrEqual,
        is_swapped: false,
    };

    pub fn link(self, left: &Term, right: &Term) -> Link {
        let (left, right) = if self.is_swapped {
            (right, left)
        } else {
            (left, right)
        };
        (left.clone(), self.relation, right.clone())
    }

    pub fn is_order(self) -> bool {
        matches!(self.relation, Relation::Less | Relation::LessOrEqual)
    }
}

impl Formula {
    fn new(claim: Claim, groups: Vec<Vec<Term>>) -> Self {
        Self {
            claim,
            groups,
            conditions: Vec::new(),
            premises: Vec::new(),
            query_tag: None,
            may_list_names: false,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let premises = self
            .premises
            .iter()
            .flat_map(|(left, _, right)| [left, right]);
        let terms = self.groups.iter().flatten().chain(premises);
        terms.flat_map(Term::descendants).filter_map(Term::name)
    }

    /// Whether it says something of a list as a whole, as a sum does.
    pub fn speaks_of_lists(&self) -> bool {
        let mut parts = self.groups.iter().flatten().flat_map(Term::descendants);
        let is_aggregate = |part: &Term| matches!(&part.head, Head::Call(name) if ["sum", "total", "count", "underflows", "len"].contains(&name.as_str()));
        parts.any(is_aggregate)
            || matches!(&self.claim, Claim::Call(name) if !KIND_FUNCTIONS.contains(&name.as_str()))
    }

    pub fn terms_mut(&mut self) -> impl Iterator<Item = &mut Term> {
        let conditions = self
            .conditions
            .iter_mut()
            .chain(&mut self.premises)
            .flat_map(|(left, _, right)| [left, right]);
        self.groups.iter_mut().flatten().chain(conditions)
    }

    /// Each term against each in the next group. Nothing, unless the claim is a chain.
    pub fn links(&self) -> Vec<Link> {
        let Claim::Chain(comparisons) = &self.claim else {
            return Vec::new();
        };
        let mut links = Vec::new();
        for (comparison, sides) in comparisons.iter().zip(self.groups.windows(2)) {
            links.extend(
                sides[0]
                    .iter()
                    .flat_map(|left| sides[1].iter().map(|right| comparison.link(left, right))),
            );
        }
        links
    }
}

/// One clause without conditions. `None` means that it is not in the notation.
pub(super) fn parse(text: &str) -> Result<Option<Vec<Formula>>, Cause> {
    static CONGRUENCE: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^([^<>=≡]+?) ?(?:≡ ?([^<>=≡]+?)|= ?(\d+)) ?\(? ?mod ?(\{[^{}]+\}|\w+)\)?$")
    });
    let text = &*CONGRUENCE.replace(text, "($1) % $4 = ($2$3) % $4");
    let between = |low, subjects, high| {
        Formula::new(
            Claim::Chain(vec![Comparison::AT_MOST; 2]),
            vec![vec![low], subjects, vec![high]],
        )
    };
    let formulas =
        if let Some((subjects, items)) = whole(text, (terms, preceded(symbol("in"), set)))? {
            vec![match number_range(&items) {
                Some((low, high)) => between(low, subjects, high),
                None => Formula::new(Claim::OneOf(items), vec![subjects]),
            }]
        } else if let Some((subjects, inside)) =
            whole(text, (terms, preceded((symbol("in"), symbol("[")), class)))?
        {
            vec![if is_interval(inside) {
                let bounds =
                    whole(inside, terms)?.and_then(|bounds| <[Term; 2]>::try_from(bounds).ok());
                let [low, high] = bounds.ok_or_else(Cause::malformed)?;
                between(low, subjects, high)
            } else {
                Formula::new(Claim::Alphabet(alphabet(inside)?), vec![subjects])
            }]
        } else if let Some((first, rest)) = whole(
            text,
            (
                terms,
                repeat::<_, _, Vec<_>, _, _>(1.., (comparison, terms)),
            ),
        )? {
            split_chains(first, rest)
        } else {
            let call = |term: Term| match term.head {
                Head::Call(name) => Some(Formula::new(Claim::Call(name), vec![term.parts])),
                _ => None,
            };
            match whole(text, terms)?.and_then(|calls| calls.into_iter().map(call).collect()) {
                Some(calls) => calls,
                None => return Ok(None),
            }
        };
    formulas
        .iter()
        .flat_map(|formula| formula.groups.iter().flatten())
        .try_for_each(grammar::check_depth)?;
    Ok(Some(formulas))
}

/// `1 <= i < j <= N`, or `i = 1, 2, ..., N`.
pub(super) fn parse_conditions(text: &str) -> Result<Option<Vec<Link>>, Cause> {
    static LISTED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(\w+) ?= ?(\d+),[\d ,]*\.\.\. ?,? ?([^,]+)"));
    let text = LISTED
        .replace_all(text, "$2 <= $1 <= $3")
        .replace(" and ", ", ");
    let formulas = parse(&text)?.filter(|formulas| {
        formulas
            .iter()
            .all(|formula| matches!(formula.claim, Claim::Chain(_)))
    });
    Ok(formulas.map(|formulas| formulas.iter().flat_map(Formula::links).collect()))
}

fn comparison(input: &mut &str) -> Parsed<Comparison> {
    let signs = alt((
        "<=".value((Relation::LessOrEqual, false)),
        ">=".value((Relation::LessOrEqual, true)),
        "!=".value((Relation::NotEqual, false)),
        "<".value((Relation::Less, false)),
        ">".value((Relation::Less, true)),
        "=".value((Relation::Equal, false)),
    ));
    preceded(space0, signs)
        .map(|(relation, is_swapped)| Comparison {
            relation,
            is_swapped,
        })
        .parse_next(input)
}

/// `1 <= A, B <= 9` is one chain, and `1 <= A <= 9, 1 <= B <= 9` is two.
fn split_chains(first: Vec<Term>, rest: Vec<(Comparison, Vec<Term>)>) -> Vec<Formula> {
    let mut formulas = Vec::new();
    let (mut groups, mut comparisons) = (vec![first], Vec::new());
    let mut rest = rest.into_iter().peekable();
    while let Some((comparison, mut group)) = rest.next() {
        comparisons.push(comparison);
        if let (Some((next, _)), [end, start, ..]) = (rest.peek(), group.as_slice()) {
            let goes_on = comparison.is_order()
                && next.is_order()
                && comparison.is_swapped == next.is_swapped;
            let is_new = !groups.iter().flatten().any(|term| term == start);
            let has_constant = end.is_constant() || start.is_constant() && start.head != Head::Dots;
            // In `1 <= K <= N, A_i <= 9`, the comma stands between unlike things.
            let is_complete = groups.len() > 1
                && end.parts.is_empty() != start.parts.is_empty()
                && start.head != Head::Dots;
            if !goes_on || !is_new || has_constant || is_complete {
                let others = group.split_off(1);
                groups.push(group);
                formulas.push(Formula::new(
                    Claim::Chain(std::mem::take(&mut comparisons)),
                    std::mem::take(&mut groups),
                ));
                group = others;
            }
        }
        groups.push(group);
    }
    formulas.push(Formula::new(Claim::Chain(comparisons), groups));
    formulas
}

fn set(input: &mut &str) -> Parsed<Vec<String>> {
    let bare = take_till(1.., [',', '}']).map(|item: &str| item.trim().to_owned());
    let item = preceded(
        space0,
        alt((
            token::quoted,
            bare.verify(|item: &String| !item.contains([' ', '^'])),
        )),
    );
    delimited(symbol("{"), separated(1.., item, symbol(",")), symbol("}")).parse_next(input)
}

/// `{1, 2, ..., N}`.
fn number_range(items: &[String]) -> Option<(Term, Term)> {
    let [first @ .., dots, last] = items else {
        return None;
    };
    let numbers: Vec<i64> = first
        .iter()
        .map(|item| item.parse::<i32>().ok().map(i64::from))
        .collect::<Option<_>>()?;
    (dots == "..." && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])).then_some(())?;
    Some((
        Term::integer(*numbers.first()?),
        whole(last, grammar::term).ok()??,
    ))
}

/// What stands before the line's last `]`.
fn class<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    rest.verify_map(|rest: &'a str| rest.strip_suffix(']').filter(|inside| !inside.is_empty()))
        .parse_next(input)
}

fn alphabet(inside: &str) -> Result<Vec<char>, Cause> {
    // In `[L,R]` the comma only parts the letters.
    let is_listed = crate::spec::regex!(r"^[A-Za-z\d](,[A-Za-z\d])+$").is_match(inside);
    let inside = &if is_listed {
        inside.replace(',', "")
    } else {
        inside.to_owned()
    };
    let character = |input: &mut &str| -> Parsed<char> {
        alt((preceded('\\', any), none_of(']'))).parse_next(input)
    };
    let range = alt((
        (character, preceded('-', character)),
        character.map(|only| (only, only)),
    ));
    let ranges: Vec<(char, char)> =
        whole(inside, repeat(1.., range))?.ok_or_else(Cause::malformed)?;
    let mut characters = Vec::new();
    for (low, high) in ranges {
        // `[+-*/]` lists four characters, but `[z-a]` is a slip.
        if low <= high {
            characters.extend((low..=high).take(MAX_ALPHABET_SIZE + 1));
        } else if low.is_alphanumeric() && high.is_alphanumeric() {
            return Err(Cause::malformed());
        } else {
            characters.extend([low, '-', high]);
        }
        if characters.len() > MAX_ALPHABET_SIZE {
            return Err(Cause::TooLarge(Limit::AlphabetSize));
        }
    }
    characters.sort_unstable();
    characters.dedup();
    Ok(characters)
}
