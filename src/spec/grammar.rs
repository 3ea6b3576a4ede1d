//! The grammar of expressions, on text that has been normalized.

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, opt, peek, preceded, separated};
use winnow::error::{EmptyError, ErrMode};
use winnow::prelude::*;
use winnow::token::{any, one_of};

use super::error::{Cause, Limit};
use super::limits::{MAX_BRACKET_DEPTH, MAX_DECIMAL_PLACES, MAX_EXPRESSION_DEPTH};
use super::term::{Head, Term};
use super::token::{Parsed, is_letter, number, quoted, short_subscript, word};
use crate::format::Operator;

pub(super) const FUNCTIONS: &[&str] = &[
    "min",
    "max",
    "abs",
    "floor",
    "ceil",
    "sum",
    "total",
    "count",
    "underflows",
    "len",
    "decimals",
    "distinct",
    "permutation",
    "tree",
    "connected",
    "simple",
    "acyclic",
    "integer",
    "string",
    "character",
    "decimal",
    "unequal",
    "gcd",
    "prime",
    "power",
    "unpadded",
    "balanced",
    "covers",
    "forest",
    "unordered",
    "either",
];

#[derive(Clone, Copy, Default)]
pub(super) struct Nesting {
    depth: usize,
    /// Between `|` and `|`, where the next bar closes rather than opens.
    in_bars: bool,
}

impl Nesting {
    fn deeper(self, in_bars: bool) -> Parsed<Self> {
        if self.depth >= MAX_BRACKET_DEPTH {
            return Err(ErrMode::Cut(EmptyError));
        }
        Ok(Self {
            depth: self.depth + 1,
            in_bars,
        })
    }
}

/// Parses all of the text. `None` means that it does not match.
pub(super) fn whole<'a, T>(
    mut text: &'a str,
    mut parser: impl Parser<&'a str, T, ErrMode<EmptyError>>,
) -> Result<Option<T>, Cause> {
    match parser.parse_next(&mut text) {
        Ok(value) => Ok(text.trim().is_empty().then_some(value)),
        Err(ErrMode::Cut(_)) => Err(Cause::TooLarge(Limit::BracketDepth)),
        Err(_) => Ok(None),
    }
}

pub(super) fn check_depth(term: &Term) -> Result<(), Cause> {
    if term.depth() > MAX_EXPRESSION_DEPTH {
        return Err(Cause::TooLarge(Limit::ExpressionDepth));
    }
    let too_precise =
        |part: &Term| matches!(part.head, Head::Number(_, places) if places > MAX_DECIMAL_PLACES);
    if term.descendants().any(too_precise) {
        return Err(Cause::TooLarge(Limit::DecimalPlaces));
    }
    Ok(())
}

pub(super) fn symbol<'a>(text: &'static str) -> impl Parser<&'a str, &'a str, ErrMode<EmptyError>> {
    preceded(space0, text)
}

/// Expressions with commas between them.
pub(super) fn terms(input: &mut &str) -> Parsed<Vec<Term>> {
    list(input, Nesting::default())
}

pub(super) fn term(input: &mut &str) -> Parsed<Term> {
    sum(input, Nesting::default())
}

/// A name and its subscripts.
pub(super) fn reference(input: &mut &str) -> Parsed<Term> {
    let name = word(input)?;
    subscripted(input, name, Nesting::default())
}

fn list(input: &mut &str, nesting: Nesting) -> Parsed<Vec<Term>> {
    separated(1.., |input: &mut &str| sum(input, nesting), symbol(",")).parse_next(input)
}

fn bracketed(
    input: &mut &str,
    open: &'static str,
    close: &'static str,
    nesting: Nesting,
) -> Parsed<Vec<Term>> {
    delimited(
        open,
        |input: &mut &str| list(input, nesting.deeper(false)?),
        symbol(close),
    )
    .parse_next(input)
}

fn sum(input: &mut &str, nesting: Nesting) -> Parsed<Term> {
    let mut left = product(input, nesting)?;
    let mut sign = opt(alt((
        symbol("+").value(Operator::Add),
        symbol("-").value(Operator::Subtract),
    )));
    while let Some(operator) = sign.parse_next(input)? {
        left = Term::binary(operator, left, product(input, nesting)?);
    }
    Ok(left)
}

fn product(input: &mut &str, nesting: Nesting) -> Parsed<Term> {
    let mut left = signed(input, nesting)?;
    loop {
        let written = alt((
            symbol("*").value(Operator::Multiply),
            (" x ", peek(digit1)).value(Operator::Multiply),
            symbol("/").value(Operator::Divide),
            alt((symbol("%"), " mod ")).value(Operator::Remainder),
        ));
        let operator = match opt(written).parse_next(input)? {
            Some(operator) => operator,
            None if starts_implicit_factor(input, &left, nesting) => Operator::Multiply,
            None => return Ok(left),
        };
        left = Term::binary(operator, left, signed(input, nesting)?);
    }
}

/// As in `2N`, `2 N`, `2|S|`, `N(N-1)` and `(N-1) N`.
fn starts_implicit_factor(rest: &str, left: &Term, nesting: Nesting) -> bool {
    let next = rest.trim_start();
    let letters = next.chars().take_while(char::is_ascii_alphabetic).count();
    let touches = next.len() == rest.len();
    next.starts_with('(')
        || (touches && (letters > 0 || (next.starts_with('|') && !nesting.in_bars)))
        || (letters == 1
            && (left.as_integer().is_some()
                || matches!(left.head, Head::Binary(Operator::Add | Operator::Subtract))))
}

fn signed(input: &mut &str, nesting: Nesting) -> Parsed<Term> {
    match preceded(space0, opt(one_of(['-', '+']))).parse_next(input)? {
        Some(sign) => {
            let operand = signed(input, nesting.deeper(nesting.in_bars)?)?;
            Ok(match (sign, &operand.head) {
                ('+', _) => operand,
                (_, Head::Number(digits, places)) => Head::Number(-digits, *places).alone(),
                _ => Term::binary(Operator::Subtract, Term::integer(0), operand),
            })
        }
        None => {
            let base = atom(input, nesting)?;
            if opt(alt((symbol("^"), symbol("**"))))
                .parse_next(input)?
                .is_none()
            {
                return Ok(base);
            }
            let exponent = signed(input, nesting.deeper(nesting.in_bars)?)?;
            Ok(Term::binary(Operator::Power, base, exponent))
        }
    }
}

fn atom(input: &mut &str, nesting: Nesting) -> Parsed<Term> {
    match peek(any).parse_next(input)? {
        '0'..='9' => number(input),
        '(' => bracketed(input, "(", ")", nesting).map(group),
        '{' => bracketed(input, "{", "}", nesting).map(group),
        '|' => delimited(
            '|',
            |input: &mut &str| sum(input, nesting.deeper(true)?),
            symbol("|"),
        )
        .map(|inner| Head::Magnitude.of(vec![inner]))
        .parse_next(input),
        '.' => "...".value(Head::Dots.alone()).parse_next(input),
        '?' => '?'.value(Head::Unknown.alone()).parse_next(input),
        '"' | '\'' | '`' => quoted
            .map(|text| Head::Text(text).alone())
            .parse_next(input),
        _ => named(input, nesting),
    }
}

fn group(mut terms: Vec<Term>) -> Term {
    match terms.len() {
        1 => terms.remove(0),
        _ => Head::Tuple.of(terms),
    }
}

fn named(input: &mut &str, nesting: Nesting) -> Parsed<Term> {
    let name = word(input)?;
    let braced = |input: &mut &str| {
        space0.parse_next(input)?;
        bracketed(input, "{", "}", nesting).map(group)
    };
    if name == "frac" {
        return Ok(Term::binary(
            Operator::Divide,
            braced(input)?,
            braced(input)?,
        ));
    }
    let next = input.trim_start();
    if name == "sum"
        && (next.starts_with(is_letter) || next.starts_with(['_', '|']))
        && !next.starts_with("in ")
    {
        return sigma(input, nesting.deeper(false)?);
    }
    if FUNCTIONS.contains(&name) && input.trim_start().starts_with(['(', '{']) {
        space0.parse_next(input)?;
        let (open, close) = if input.starts_with('(') {
            ("(", ")")
        } else {
            ("{", "}")
        };
        return Ok(Head::Call(name.to_owned()).of(bracketed(input, open, close, nesting)?));
    }
    subscripted(input, name, nesting)
}

/// What follows `\sum`. With its limits, it is a call of `sum(body, index, from, to)`.
fn sigma(input: &mut &str, nesting: Nesting) -> Parsed<Term> {
    let inner = |input: &mut &str| sum(input, nesting);
    let lower = delimited(("_{", space0), (word, symbol("="), inner), symbol("}"));
    let upper = alt((delimited('{', inner, symbol("}")), short_subscript));
    let limits = opt((lower, symbol("^"), upper)).parse_next(input)?;
    if limits.is_none() {
        opt(('_', short_subscript)).parse_next(input)?;
    }
    let mut parts = vec![product(input, nesting)?];
    if let Some(((index, _, from), _, to)) = limits {
        parts.extend([Term::named(index), from, to]);
    }
    Ok(Head::Call("sum".to_owned()).of(parts))
}

fn subscripted(input: &mut &str, name: &str, nesting: Nesting) -> Parsed<Term> {
    let mut subscripts = Vec::new();
    loop {
        let more = if input.starts_with("_{") {
            bracketed(input, "_{", "}", nesting)?
        } else if input.starts_with("_(") {
            bracketed(input, "_(", ")", nesting)?
        } else if input.starts_with('[') {
            bracketed(input, "[", "]", nesting)?
        } else if let Some(subscript) =
            opt(preceded(('_', space0), short_subscript)).parse_next(input)?
        {
            vec![subscript]
        } else {
            return Ok(Head::Name(name.to_owned()).of(subscripts));
        };
        for subscript in more {
            match subscript.head {
                Head::Tuple => subscripts.extend(subscript.parts),
                _ => subscripts.push(subscript),
            }
        }
    }
}
