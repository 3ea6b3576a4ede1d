//! Reading one literal or one value.

use crate::format::{Int, Item, Kind, Schema, Value, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Exact,
    /// Any blanks stand for a blank, and blank lines are skipped.
    AnyBlanks,
    /// Blanks and line breaks also stand for each other.
    AnyWhitespace,
}

/// What the layout has after the item that is being read.
pub(super) struct Follow<'a> {
    items: &'a [Item],
    separator: &'a str,
    outer: Option<&'a Follow<'a>>,
}

impl<'a> Follow<'a> {
    pub(super) const END: Self = Self {
        items: &[],
        separator: "",
        outer: None,
    };

    pub(super) fn before(items: &'a [Item], outer: &'a Self) -> Self {
        Self {
            items,
            separator: "",
            outer: Some(outer),
        }
    }

    pub(super) fn separated(separator: &'a str, outer: &'a Self) -> Self {
        Self {
            items: &[],
            separator,
            outer: Some(outer),
        }
    }

    /// Whether `test` holds for one of the literals that can come next.
    fn any(&self, test: &mut dyn FnMut(&str) -> bool) -> bool {
        match self.items.first() {
            Some(Item::Literal(text)) => test(text),
            Some(Item::UnlessZero(_, items)) => {
                let rest = Follow::before(&self.items[1..], self.outer.unwrap_or(&Follow::END));
                Follow::before(items, &rest).any(test) || rest.any(test)
            }
            Some(_) => false,
            None => {
                !self.separator.is_empty() && test(self.separator)
                    || self.outer.is_some_and(|outer| outer.any(test))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub text: &'a str,
    pub offset: usize,
    spacing: Spacing,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, offset: usize, spacing: Spacing) -> Self {
        Self {
            text,
            offset,
            spacing,
        }
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub(super) fn is_at_line_start(&self) -> bool {
        self.offset == 0 || self.text.as_bytes()[self.offset - 1] == b'\n'
    }

    pub(super) fn is_at_end(&self) -> bool {
        match self.spacing {
            Spacing::Exact => self.offset == self.text.len(),
            _ => self.rest().trim_ascii_start().is_empty(),
        }
    }

    /// On a mismatch, stops at it and returns what is left of the literal.
    #[inline]
    pub(super) fn skip<'l>(&mut self, literal: &'l str) -> Result<(), &'l str> {
        if self.spacing == Spacing::Exact
            && let &[byte] = literal.as_bytes()
            && self.text.as_bytes().get(self.offset) == Some(&byte)
        {
            self.offset += 1;
            return Ok(());
        }
        for (position, wanted) in literal.char_indices() {
            if !self.skip_character(wanted) {
                return Err(&literal[position..]);
            }
        }
        Ok(())
    }

    fn skip_character(&mut self, wanted: char) -> bool {
        let start = self.offset;
        if self.spacing == Spacing::Exact || !matches!(wanted, ' ' | '\n') {
            self.skip_padding(false);
            let is_there = self.rest().starts_with(wanted);
            self.offset = if is_there {
                self.offset + wanted.len_utf8()
            } else {
                start
            };
            return is_there;
        }
        self.skip_padding(self.spacing == Spacing::AnyWhitespace);
        if wanted == '\n' && self.rest().starts_with('\n') {
            self.offset += 1;
            return true;
        }
        let is_separated = self.text[..self.offset].ends_with([' ', '\n', ',']);
        match (wanted, self.spacing) {
            ('\n', Spacing::AnyBlanks) => self.rest().is_empty(),
            (_, Spacing::AnyBlanks) => is_separated && !self.rest().starts_with('\n'),
            _ => is_separated || self.rest().is_empty(),
        }
    }

    /// Does nothing where spacing is exact.
    pub(super) fn skip_padding(&mut self, with_line_breaks: bool) {
        if self.spacing != Spacing::Exact {
            let is_padding = |byte: &u8| *byte == b' ' || with_line_breaks && *byte == b'\n';
            self.offset += self.rest().bytes().take_while(is_padding).count();
        }
    }

    /// Skips the literal if it is there, and is not just the start of a longer word or number.
    pub(super) fn skip_word(&mut self, literal: &str) -> bool {
        let mut ahead = *self;
        let continues = |c: char| c.is_alphanumeric() || c == '.';
        let is_there = ahead.skip(literal).is_ok()
            && (literal.ends_with(['\n', ' ']) || !ahead.rest().starts_with(continues));
        if is_there {
            *self = ahead;
        }
        is_there
    }

    fn is_before(mut self, literal: &str) -> bool {
        self.skip(literal).is_ok()
    }

    /// Whether a list of unstated length has no further turn.
    pub(super) fn ends_list(&self, separator: &str, follow: &Follow) -> bool {
        // Only line breaks can end such a list.
        let mut ahead = *self;
        if ahead.spacing == Spacing::AnyWhitespace {
            ahead.spacing = Spacing::AnyBlanks;
        }
        self.is_at_end()
            || !ahead.is_before(separator)
            || follow.any(&mut |next| next.len() > separator.len() && ahead.is_before(next))
    }

    /// False if the layout has a literal next, and it is not here.
    pub(super) fn may_precede(&self, follow: &Follow) -> bool {
        self.is_at_line_start()
            || !follow.any(&mut |_| true)
            || follow.any(&mut |next| self.is_before(next))
    }

    /// Stays at the start of the value if it is not of the variable's kind.
    #[inline]
    pub(super) fn value(
        &mut self,
        schema: &Schema,
        variable: VariableId,
        follow: &Follow,
    ) -> Option<Value> {
        let facts = schema.facts(variable);
        let has_blanks = || {
            (facts.alphabet.iter().flatten().take(33)).any(|&character| character == ' ')
                || facts.one_of.iter().flatten().any(|word| word.contains(' '))
        };
        if self.spacing != Spacing::Exact && !has_blanks() {
            self.skip_padding(!facts.may_be_empty && self.is_at_line_start());
        }
        let rest = self.rest();
        let (value, length) = match schema.kind(variable) {
            Kind::Integer => number(rest, 0, 0)?,
            Kind::Decimal {
                min_places,
                max_places,
            } => number(rest, min_places, max_places)?,
            Kind::Character => {
                let is_cell = |&c: &char| !is_break(c) && (c != ' ' || has_blanks());
                let character = rest.chars().next().filter(is_cell)?;
                (Value::Character(character), character.len_utf8())
            }
            Kind::String => {
                let mut stops = if has_blanks() { vec![] } else { vec![' '] };
                follow.any(&mut |next| {
                    stops.extend(next.chars().next().filter(|&first| first != '\n'));
                    false
                });
                let length = rest.find(|c| is_break(c) || stops.contains(&c));
                let length = length.unwrap_or(rest.len());
                (length > 0 || facts.may_be_empty)
                    .then(|| (Value::text(&rest[..length]), length))?
            }
        };
        self.offset += length;
        Some(value)
    }
}

fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\t')
}

/// A number in its one usual spelling: no plus sign, no leading zero, and no negative zero.
#[inline]
fn number(text: &str, min_places: u32, max_places: u32) -> Option<(Value, usize)> {
    let bytes = text.as_bytes();
    let digits_from = |start: usize| {
        bytes[start..]
            .iter()
            .take_while(|b| b.is_ascii_digit())
            .count()
    };
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let whole = digits_from(sign);
    if whole == 0 || whole > 1 && bytes[sign] == b'0' {
        return None;
    }
    let mut length = sign + whole;
    let has_point = max_places > 0 && bytes.get(length) == Some(&b'.');
    let places = if has_point {
        digits_from(length + 1)
    } else {
        0
    };
    if places > 0 {
        length += 1 + places;
    }
    let is_negative_zero = sign == 1 && bytes[1..length].iter().all(|b| matches!(b, b'0' | b'.'));
    if is_negative_zero || !(min_places as usize..=max_places as usize).contains(&places) {
        return None;
    }
    let value = if places == 0 && sign == 0 && whole <= 18 {
        Value::Integer(Int::from_digits(&bytes[..length]))
    } else {
        Value::parse_number(&text[..length])?
    };
    Some((value, length))
}
