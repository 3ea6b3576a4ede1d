//! The bytes that banrye and a stub exchange, as laid out in docs/runners.md.

use crate::executor::{End, Request};

/// Requests in their wire form.
#[derive(Default)]
pub(super) struct Batch {
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Batch {
    /// A stub may stop early and be sent the rest again, so a batch stays small.
    const FULL_BYTES: usize = 256 << 10;

    /// Holds the first of `requests` from now on, and says how many.
    pub(super) fn fill(&mut self, requests: &[Request<'_>]) -> usize {
        self.bytes.clear();
        self.starts.clear();
        while self.bytes.len() < Self::FULL_BYTES
            && let Some(&next) = requests.get(self.starts.len())
        {
            self.push(next);
        }
        self.starts.len()
    }

    fn push(&mut self, request: Request<'_>) {
        self.starts.push(self.bytes.len());
        self.push_number(request.stdin.len());
        self.push_number(request.arguments.len());
        self.push_number(request.files.len());
        self.bytes.extend_from_slice(request.stdin);
        for argument in request.arguments {
            self.push_text(argument.as_bytes());
        }
        for (name, contents) in request.files {
            self.push_text(name.as_bytes());
            self.push_text(contents);
        }
    }

    /// The requests from the one at `first` on.
    pub(super) fn from(&self, first: usize) -> &[u8] {
        &self.bytes[self.starts[first]..]
    }

    fn push_number(&mut self, number: usize) {
        self.bytes.extend_from_slice(&encode(number));
    }

    fn push_text(&mut self, text: &[u8]) {
        self.push_number(text.len());
        self.bytes.extend_from_slice(text);
    }
}

/// Java reads these as signed.
fn encode(number: usize) -> [u8; 4] {
    i32::try_from(number).unwrap_or(i32::MAX).to_le_bytes()
}

pub(super) fn command(request_bytes: usize, output_bytes: usize) -> [[u8; 4]; 2] {
    [request_bytes, output_bytes].map(encode)
}

/// What a stub says once it has started, and after each slice of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Ready,
    /// Its records are good, but it cannot go on.
    Retire,
    /// The program does something that this stub cannot emulate. Its records are worthless.
    Unsupported,
}

impl From<u8> for Reply {
    fn from(byte: u8) -> Self {
        match byte {
            b'D' => Self::Ready,
            b'R' => Self::Retire,
            _ => Self::Unsupported,
        }
    }
}

/// How one request ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Record<'a> {
    pub end: End,
    pub stdout: &'a [u8],
    pub stderr: &'a [u8],
}

/// The whole records at the start of `bytes`, which the program under test may have overwritten.
pub(super) fn records(mut bytes: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let mut number = || Some(i32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?));
        let (kind, code, printed, logged) = (number()?, number()?, number()?, number()?);
        let end = match kind {
            0 => End::Exited(code),
            1 => End::Signaled(code),
            2 => End::OutOfMemory,
            3 => End::TooMuchOutput,
            _ => return None,
        };
        Some(Record {
            end,
            stdout: bytes.split_off(..usize::try_from(printed).ok()?)?,
            stderr: bytes.split_off(..usize::try_from(logged).ok()?)?,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(header: [i32; 4], text: &str) -> Vec<u8> {
        [header.map(i32::to_le_bytes).as_flattened(), text.as_bytes()].concat()
    }

    #[test]
    fn reading_stops_at_a_record_that_is_cut_short_or_malformed() {
        let whole = record([1, 11, 2, 1], "42!");
        let expected = [Record {
            end: End::Signaled(11),
            stdout: b"42",
            stderr: b"!",
        }];
        let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
        for tail in cut.chain([record([9, 0, 0, 0], ""), record([0, 0, -1, 0], "")]) {
            let bytes = [whole.as_slice(), &tail].concat();
            assert_eq!(records(&bytes).collect::<Vec<_>>(), expected);
        }
    }
}
