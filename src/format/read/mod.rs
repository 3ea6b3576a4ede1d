//! From text to a parsed input by the layout alone, or where the text departs from it.

mod token;

use std::mem::take;

use super::evaluate::Slot;
use super::int::MAX_DIGITS;
use super::parsed::{Parsed, Position};
use super::schema::Schema;
use super::tree::{ChoiceId, End, Item, Kind, Repeat, VariableId};
use super::value::Value;
use crate::input::InputError;
pub(super) use token::Spacing;
use token::{Cursor, Follow};

/// How many turns may take no text, such as the rows of a grid of width 0.
const MAX_EMPTY_TURNS: usize = 1 << 20;

impl Schema {
    /// Reads strictly, and checks no constraint.
    pub(crate) fn read(&self, text: &str) -> Result<Parsed, InputError> {
        let mut reader = Reader::strict(self, text);
        match reader.read_all() {
            Ok(()) => Ok(reader.input),
            Err(mismatch) => Err(mismatch.into_error(self, &reader.input, text)),
        }
    }
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    schema: &'a Schema,
    pub cursor: Cursor<'a>,
    /// After a mismatch, what was read before it.
    pub input: Parsed,
    position: Position,
    empty_turns: usize,
    /// Where an empty list began a line. No blank follows it.
    empty_list_at: Option<usize>,
    /// A value to look out for, and the offset at which it was met.
    watched: Option<(VariableId, usize)>,
    watched_offset: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn strict(schema: &'a Schema, text: &'a str) -> Self {
        Self::new(schema, text, 0, Spacing::Exact)
    }

    pub(super) fn new(schema: &'a Schema, text: &'a str, offset: usize, spacing: Spacing) -> Self {
        Self {
            schema,
            cursor: Cursor::new(text, offset, spacing),
            input: Parsed::new(schema),
            position: Position::default(),
            empty_turns: 0,
            empty_list_at: None,
            watched: None,
            watched_offset: 0,
        }
    }

    /// Where a value stands in the text. Reading again is cheaper than storing every offset.
    pub(super) fn offset_of(mut self, variable: VariableId, turn: usize) -> usize {
        self.watched = Some((variable, turn));
        // A mismatch further on does not matter here.
        let _ = self.read_start();
        self.cursor.offset = self.watched_offset;
        self.cursor.skip_padding(true);
        self.cursor.offset
    }

    /// Reads one input, and leaves whatever follows it.
    pub(super) fn read_start(&mut self) -> Result<(), Mismatch<'a>> {
        self.items(&self.schema.format.layout, 0, &Follow::END)
    }

    pub(super) fn read_all(&mut self) -> Result<(), Mismatch<'a>> {
        self.read_start()?;
        self.read_end()
    }

    pub(super) fn read_end(&mut self) -> Result<(), Mismatch<'a>> {
        if self.cursor.is_at_end() {
            Ok(())
        } else {
            Err(self.mismatch(Expected::End))
        }
    }

    fn mismatch(&self, expected: Expected<'a>) -> Mismatch<'a> {
        let offset = self.cursor.offset;
        Mismatch { offset, expected }
    }

    fn items(
        &mut self,
        items: &'a [Item],
        turn: usize,
        outer: &Follow,
    ) -> Result<(), Mismatch<'a>> {
        let mut lead = "";
        for (position, item) in items.iter().enumerate() {
            let follow = Follow::before(&items[position + 1..], outer);
            match item {
                Item::Literal(text) => match (items.get(position + 1), text.strip_suffix(' ')) {
                    (Some(Item::Repeat(list)), Some(start)) if list.is_spaced_list() => {
                        self.literal(start)?;
                        lead = " ";
                    }
                    _ => self.literal(text)?,
                },
                &Item::Value(variable) => {
                    if self.watched == Some((variable, turn)) {
                        self.watched_offset = self.cursor.offset;
                    }
                    match self.cursor.value(self.schema, variable, &follow) {
                        Some(value) => self.input.set(variable, turn, value),
                        None => return Err(self.mismatch(Expected::Value(variable, turn))),
                    }
                }
                Item::Repeat(repeat) => self.repeat(repeat, turn, take(&mut lead), &follow)?,
                Item::Choice(choice, kinds) => self.choice(*choice, kinds, turn, &follow)?,
                Item::UnlessZero(condition, items) => {
                    if self.position.evaluate(self.schema, &self.input, condition) != Some(0) {
                        self.items(items, turn, &follow)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn literal(&mut self, text: &'a str) -> Result<(), Mismatch<'a>> {
        let text = self.without_needless_blank(text);
        self.cursor
            .skip(text)
            .map_err(|rest| self.mismatch(Expected::Literal(rest)))
    }

    fn without_needless_blank(&self, text: &'a str) -> &'a str {
        let is_needless = self.empty_list_at == Some(self.cursor.offset);
        text.strip_prefix(' ')
            .filter(|_| is_needless)
            .unwrap_or(text)
    }

    /// `lead` stands before the first turn, if there is one.
    fn repeat(
        &mut self,
        repeat: &'a Repeat,
        parent_turn: usize,
        lead: &'a str,
        outer: &Follow,
    ) -> Result<(), Mismatch<'a>> {
        let count = match &repeat.end {
            End::Last(last) => self
                .position
                .count(self.schema, &self.input, repeat.first, last)
                .ok_or_else(|| self.mismatch(Expected::Length))?,
            End::Sentinel(_) | End::Open => usize::MAX,
        };
        let follow = Follow::separated(&repeat.separator, outer);
        for offset in 0..count {
            let start = self.cursor.offset;
            let separator = if offset == 0 {
                self.without_needless_blank(lead)
            } else {
                &repeat.separator
            };
            if repeat.end == End::Open && self.cursor.ends_list(separator, outer) {
                break;
            }
            self.literal(separator)?;
            if let End::Sentinel(sentinel) = &repeat.end {
                if self.cursor.skip_word(sentinel) {
                    break;
                } else if self.cursor.is_at_end() {
                    return Err(self.mismatch(Expected::Literal(sentinel)));
                }
            }
            self.position.enter(repeat, offset);
            let turn = self.input.push_turns(repeat.scope, parent_turn, 1).start;
            let outcome = self.items(&repeat.body, turn, &follow);
            self.position.leave(repeat);
            outcome?;
            self.empty_turns += usize::from(self.cursor.offset == start);
            if self.empty_turns > MAX_EMPTY_TURNS {
                return Err(self.mismatch(Expected::Length));
            }
        }
        if repeat.is_spaced_list() && self.cursor.is_at_line_start() {
            self.empty_list_at = Some(self.cursor.offset);
        }
        Ok(())
    }

    /// Takes the first kind that fits. If none does, the one that came furthest says why.
    fn choice(
        &mut self,
        choice: ChoiceId,
        kinds: &'a [Vec<Item>],
        turn: usize,
        follow: &Follow,
    ) -> Result<(), Mismatch<'a>> {
        let start = self.cursor.offset;
        let mut furthest = self.mismatch(Expected::Kind(kinds));
        for (kind, items) in kinds.iter().enumerate() {
            let mismatch = match self.items(items, turn, follow) {
                Ok(()) if self.cursor.may_precede(follow) => {
                    self.input.set_kind(choice, turn, kind);
                    return Ok(());
                }
                Ok(()) => self.mismatch(Expected::Literal("\n")),
                Err(mismatch) => mismatch,
            };
            if mismatch.offset > furthest.offset {
                furthest = mismatch;
            }
            self.cursor.offset = start;
            self.forget(items, turn);
        }
        Err(furthest)
    }

    fn forget(&mut self, items: &[Item], turn: usize) {
        for item in items {
            match item {
                Item::Literal(_) => {}
                Item::Value(variable) => {
                    if self.input.get(*variable, turn) != Value::Absent {
                        self.input.set(*variable, turn, Value::Absent);
                    }
                }
                Item::Repeat(repeat) => self.input.truncate(self.schema, repeat.scope, turn),
                Item::Choice(_, kinds) => kinds.iter().for_each(|kind| self.forget(kind, turn)),
                Item::UnlessZero(_, items) => self.forget(items, turn),
            }
        }
    }
}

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
