//! The strict reader under every parser: single spaces, `\n` line ends, nothing extra.

use super::InputError;

/// A number of the input, by the name and bounds that the statement gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub name: &'static str,
    pub min: usize,
    pub max: usize,
}

impl Field {
    pub(crate) const fn new(name: &'static str, min: usize, max: usize) -> Self {
        Self { name, min, max }
    }
}

pub(crate) struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0 }
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    /// What is still unread, for a fast path that then calls [`Self::skip`].
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    pub(crate) fn skip(&mut self, bytes: usize) {
        self.offset += bytes;
    }

    pub(crate) fn error_at(&self, offset: usize, cause: String) -> InputError {
        InputError::at(self.text, offset, cause)
    }

    /// A line of exactly these numbers.
    pub(crate) fn numbers<const N: usize>(
        &mut self,
        fields: [Field; N],
    ) -> Result<[usize; N], InputError> {
        let mut values = [0; N];
        for (index, field) in fields.into_iter().enumerate() {
            values[index] = self.number(field)?;
            self.expect(if index + 1 == N { b'\n' } else { b' ' })?;
        }
        Ok(values)
    }

    /// A line without its end; `what` names it if the input stops short.
    pub(crate) fn line(&mut self, what: &str) -> Result<&'a [u8], InputError> {
        let rest = self.rest();
        if rest.is_empty() {
            return Err(self.unexpected(what));
        }
        let length = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.offset += length;
        self.expect(b'\n')?;
        Ok(&rest[..length])
    }

    /// A grid row of exactly `width` cells. The caller checks the cells.
    pub(crate) fn row(&mut self, width: usize) -> Result<&'a [u8], InputError> {
        let start = self.offset;
        let row = self.line(if crate::locale::is_korean() {
            "격자의 행"
        } else {
            "a row of the grid"
        })?;
        let cells = row.len();
        if cells == width {
            return Ok(row);
        }
        let noun = if cells == 1 { "cell" } else { "cells" };
        Err(self.error_at(
            start + cells.min(width),
            tr!(
                "this row has {cells} {noun}, not {width}",
                "이 행은 {width}칸이어야 하는데 {cells}칸입니다"
            ),
        ))
    }

    pub(crate) fn end(&self) -> Result<(), InputError> {
        if self.rest().is_empty() {
            return Ok(());
        }
        Err(self.unexpected(&tr!("the end of the input", "입력의 끝")))
    }

    fn number(&mut self, Field { name, min, max }: Field) -> Result<usize, InputError> {
        let rest = self.rest();
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let value = digits.iter().fold(0_usize, |value, digit| {
            value
                .saturating_mul(10)
                .saturating_add(usize::from(digit - b'0'))
        });
        let shown = || String::from_utf8_lossy(&digits[..digits.len().min(20)]);
        let cause = match digits {
            [] => return Err(self.unexpected(&tr!("the number {name}", "수 {name}"))),
            [b'0', _, ..] => tr!("{name} has a leading zero", "{name} 앞에 0이 붙어 있습니다"),
            _ if value < min => tr!(
                "{name} is {value}, the least is {min}",
                "{name} 값이 {value}입니다. 최솟값은 {min}입니다"
            ),
            _ if value > max => tr!(
                "{name} is {}, the most is {max}",
                "{name} 값이 {}입니다. 최댓값은 {max}입니다",
                shown()
            ),
            _ => {
                self.offset += digits.len();
                return Ok(value);
            }
        };
        Err(self.error_at(self.offset, cause))
    }

    fn expect(&mut self, byte: u8) -> Result<(), InputError> {
        if self.rest().first() != Some(&byte) {
            return Err(self.unexpected(&describe(Some(byte))));
        }
        self.offset += 1;
        Ok(())
    }

    #[cold]
    fn unexpected(&self, wanted: &str) -> InputError {
        let found = describe(self.rest().first().copied());
        self.error_at(
            self.offset,
            tr!(
                "expected {wanted}, found {found}",
                "{wanted} 자리에 {found}이(가) 있습니다"
            ),
        )
    }
}

/// A byte as an error message shows it.
pub(crate) fn describe(byte: Option<u8>) -> String {
    match byte {
        None => tr!("the end of the input", "입력의 끝"),
        Some(b'\n') => tr!("a line break", "줄바꿈"),
        Some(b'\r') => tr!("a carriage return", "캐리지 리턴"),
        Some(b' ') => tr!("a space", "공백"),
        Some(b'\t') => tr!("a tab", "탭"),
        Some(byte) if byte.is_ascii_graphic() => format!("`{}`", char::from(byte)),
        Some(byte) => tr!("the byte 0x{byte:02X}", "바이트 0x{byte:02X}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a width from 2 to 12 and a number up to 99, then one row of that width.
    fn read(text: &str) -> Result<(usize, &[u8]), InputError> {
        let mut scanner = Scanner::new(text.as_bytes());
        let [width, number] = scanner.numbers([Field::new("w", 2, 12), Field::new("n", 0, 99)])?;
        let row = scanner.row(width)?;
        scanner.end().map(|()| (number, row))
    }

    #[test]
    fn both_bounds_are_legal() {
        assert_eq!(read("2 0\nab\n"), Ok((0, &b"ab"[..])));
        assert_eq!(
            read("12 99\nabcdefghijkl\n"),
            Ok((99, &b"abcdefghijkl"[..]))
        );
    }

    #[test]
    fn an_error_has_its_line_column_and_cause() {
        for (text, line, column, cause) in [
            (
                "",
                1,
                1,
                "expected the number w, found the end of the input",
            ),
            ("1 0\n", 1, 1, "w is 1, the least is 2"),
            ("13 0\n", 1, 1, "w is 13, the most is 12"),
            ("2 00\n", 1, 3, "n has a leading zero"),
            (
                "2 18446744073709551617\n",
                1,
                3,
                "n is 18446744073709551617, the most is 99",
            ),
            ("2\t0\n", 1, 2, "expected a space, found a tab"),
            ("2 0 \n", 1, 4, "expected a line break, found a space"),
            (
                "2 0\n",
                2,
                1,
                "expected a row of the grid, found the end of the input",
            ),
            ("2 0\na\n", 2, 2, "this row has 1 cell, not 2"),
            ("2 0\nabc\n", 2, 3, "this row has 3 cells, not 2"),
            (
                "2 0\nab\r\n",
                2,
                3,
                "expected a line break, found a carriage return",
            ),
            (
                "2 0\nab",
                2,
                3,
                "expected a line break, found the end of the input",
            ),
            (
                "2 0\nab\n?",
                3,
                1,
                "expected the end of the input, found `?`",
            ),
        ] {
            let error = read(text).expect_err(text);
            assert_eq!(
                (error.line, error.column, &*error.cause),
                (line, column, cause)
            );
        }
    }

    #[test]
    fn a_fast_path_can_skip_what_it_has_read() {
        let mut scanner = Scanner::new(b"abcdefg");
        scanner.skip(2);
        scanner.skip(3);
        assert_eq!((scanner.offset(), scanner.rest()), (5, &b"fg"[..]));
    }

    #[test]
    fn a_byte_that_cannot_be_seen_is_shown_in_hexadecimal() {
        assert_eq!(describe(Some(0xC3)), "the byte 0xC3");
    }
}
