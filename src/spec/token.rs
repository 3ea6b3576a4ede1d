//! The grammar's smallest parts: numbers, names and quoted text.

use num_bigint::BigInt;
use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, fail, opt, peek, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_till, take_while};

use super::term::{Head, Term};
use crate::format::Operator;

/// `Cut` means that a limit was passed, and `Backtrack` that the text does not match.
pub(super) type Parsed<T> = ModalResult<T, EmptyError>;

pub(super) fn quoted(input: &mut &str) -> Parsed<String> {
    let escape = any.map(|character| match character {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        other => other,
    });
    let character = alt((preceded('\\', escape), none_of(['"', '\\'])));
    alt((
        delimited('"', repeat(0.., character), '"'),
        delimited('\'', take_till(1.., '\''), '\'').map(str::to_owned),
        delimited('`', take_till(1.., '`'), '`').map(str::to_owned),
    ))
    .parse_next(input)
}

/// Text in double quotes, as [`quoted`] reads it.
pub(super) fn quote(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!(
        "\"{}\"",
        escaped
            .replace('\n', "\\n")
            .replace('\r', "\\r")
            .replace('\t', "\\t")
    )
}

pub(super) fn number(input: &mut &str) -> Parsed<Term> {
    let integer = digit1.parse_next(input)?;
    let fraction = opt(preceded('.', digit1)).parse_next(input)?.unwrap_or("");
    let (Ok(digits), Ok(places)) = (
        format!("{integer}{fraction}").parse::<BigInt>(),
        u32::try_from(fraction.len()),
    ) else {
        return fail(input);
    };
    let mantissa = Head::Number(digits, places).alone();
    let exponent = (opt(one_of(['+', '-'])), digit1)
        .take()
        .parse_to::<BigInt>();
    Ok(
        match opt(preceded(one_of(['e', 'E']), exponent)).parse_next(input)? {
            Some(exponent) => {
                let power = Term::binary(
                    Operator::Power,
                    Term::integer(10),
                    Head::Number(exponent, 0).alone(),
                );
                Term::binary(Operator::Multiply, mantissa, power)
            }
            None => mantissa,
        },
    )
}

/// Letters of any script but Hangul, whose particles attach to a name without a blank.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !is_hangul(character)
}

pub(super) fn is_hangul(character: char) -> bool {
    ('가'..='힣').contains(&character)
}

pub(super) fn word<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let rest = take_while(0.., |character: char| {
        is_letter(character) || character.is_ascii_digit()
    });
    (one_of(is_letter), rest, take_while(0.., '\''))
        .take()
        .parse_next(input)
}

/// A subscript without braces: `1`, `N`, `max`, or the `i` of `A_iB_i`.
pub(super) fn short_subscript(input: &mut &str) -> Parsed<Term> {
    let letter_before_name = (one_of(is_letter), peek((one_of(is_letter), '_'))).take();
    alt((
        digit1
            .parse_to()
            .map(|digits| Head::Number(digits, 0).alone()),
        '?'.value(Head::Unknown.alone()),
        alt((letter_before_name, take_while(1.., is_letter))).map(Term::named),
    ))
    .parse_next(input)
}
