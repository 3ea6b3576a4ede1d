//! Where text departs from the layout, and how to say so.

use crate::format::evaluate::Slot;
use crate::format::int::MAX_DIGITS;
use crate::format::parsed::Parsed;
use crate::format::schema::Schema;
use crate::format::tree::{Item, Kind, VariableId};
use crate::input::InputError;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mismatch<'a> {
    pub offset: usize,
    pub expected: Expected<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Expected<'a> {
    Literal(&'a str),
    /// A variable, in this turn of its scope.
    Value(VariableId, usize),
    Kind(&'a [Vec<Item>]),
    /// A length that a list can have.
    Length,
    End,
}

impl Mismatch<'_> {
    pub(crate) fn into_error(self, schema: &Schema, input: &Parsed, text: &str) -> InputError {
        let rest = &text[self.offset..];
        let expected = match self.expected {
            Expected::Literal(literal) => name_text(
                literal
                    .lines()
                    .next()
                    .filter(|line| !line.is_empty())
                    .unwrap_or("\n"),
            ),
            Expected::End => name_text(""),
            Expected::Value(variable, turn) => {
                let name = schema.element_name(input, Slot::whole(variable, turn));
                format!("{name} ({})", name_kind(schema.kind(variable), rest))
            }
            Expected::Kind(kinds) => {
                let tags = kinds.iter().filter_map(|kind| match kind.first()? {
                    Item::Literal(tag) => Some(format!("`{}`", tag.trim())),
                    &Item::Value(variable) => {
                        Some(schema.format.variables[variable.0].name.clone())
                    }
                    _ => None,
                });
                let tags = tags.collect::<Vec<_>>().join(", ");
                tr!("one of {tags}", "{tags} 중 하나")
            }
            Expected::Length => {
                let cause = tr!(
                    "the length stated for the list here is negative or too large",
                    "여기에 올 목록의 길이가 음수이거나 너무 큽니다"
                );
                return error_at(text, self.offset, cause);
            }
        };
        let found = name_text(next_word(rest));
        let cause = tr!(
            "expected {expected}, found {found}",
            "{expected}이(가) 와야 하는데 {found}이(가) 있습니다"
        );
        error_at(text, self.offset, cause)
    }
}

/// Counts the column in characters, as an editor does.
pub(crate) fn error_at(text: &str, offset: usize, cause: String) -> InputError {
    let mut error = InputError::at(text.as_bytes(), offset, cause);
    error.column = text[offset + 1 - error.column..offset].chars().count() + 1;
    error
}

fn next_word(text: &str) -> &str {
    let first = text.chars().next().map_or(0, char::len_utf8);
    &text[..text
        .find(char::is_whitespace)
        .unwrap_or(text.len())
        .max(first)]
}

fn name_text(text: &str) -> String {
    match text {
        "" => tr!("the end of the input", "입력의 끝"),
        "\n" => tr!("a line break", "줄바꿈"),
        "\r" => tr!("a Windows line break (CR LF)", "Windows 줄바꿈(CR LF)"),
        " " => tr!("a space", "공백"),
        "\t" => tr!("a tab", "탭"),
        _ => format!("`{}`", excerpt(text)),
    }
}

fn name_kind(kind: Kind, found: &str) -> String {
    let unsigned = next_word(found).trim_start_matches('-');
    let is_digits = !unsigned.is_empty() && unsigned.bytes().all(|byte| byte.is_ascii_digit());
    match kind {
        Kind::Integer if is_digits && unsigned.len() > MAX_DIGITS => tr!(
            "an integer of at most {MAX_DIGITS} digits",
            "{MAX_DIGITS}자리 이하의 정수"
        ),
        Kind::Integer if is_digits => tr!(
            "an integer without a leading zero",
            "0으로 시작하지 않는 정수"
        ),
        Kind::Integer => tr!("an integer", "정수"),
        Kind::Decimal {
            min_places,
            max_places,
        } if min_places == max_places => tr!(
            "a number with {max_places} decimal places",
            "소수점 아래 {max_places}자리인 수"
        ),
        Kind::Decimal {
            min_places,
            max_places,
        } => tr!(
            "a number with {min_places} to {max_places} decimal places",
            "소수점 아래 {min_places}~{max_places}자리인 수"
        ),
        Kind::String => tr!("a string", "문자열"),
        Kind::Character => tr!("a character", "문자"),
    }
}

/// The start of a value, short enough for a message, with invisible characters spelled out.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 30;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == MAX_CHARACTERS => return shown + "…",
            '\\' | '"' | '\'' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
