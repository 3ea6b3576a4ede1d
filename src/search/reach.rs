//! Learning which inputs a slow oracle can answer, so that it is not waited for again and again.

use crate::problem::{Timeout, largest_number};

/// From this many words on, an input's length is taken for why it was slow, whatever its values.
const LONG_INPUT_WORDS: usize = 1000;

/// The inputs on which the oracle ran out of time.
#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    too_slow: Vec<(Load, Timeout)>,
}

/// What a brute force's time grows with.
#[derive(Clone, Copy, Debug)]
struct Load {
    /// Numbers, and the characters of anything else.
    words: usize,
    /// The bits of the largest number.
    bits: u32,
}

impl Load {
    fn of(input: &str) -> Self {
        let is_number =
            |word: &str| word.len() < 20 && word.ends_with(|c: char| c.is_ascii_digit());
        let words = input.split_ascii_whitespace();
        Self {
            words: words
                .map(|word| if is_number(word) { 1 } else { word.len() })
                .sum(),
            bits: u64::BITS - largest_number(input).leading_zeros(),
        }
    }

    fn is_at_least(self, slow: Self) -> bool {
        if slow.words >= LONG_INPUT_WORDS {
            2 * self.words >= slow.words
        } else {
            self.words >= slow.words && self.bits >= slow.bits
        }
    }
}

impl Reach {
    pub(super) fn covers(&self, input: &str, timeout: Timeout) -> bool {
        if self.too_slow.is_empty() {
            return true;
        }
        let load = Load::of(input);
        let mut waited_as_long = self
            .too_slow
            .iter()
            .filter(|(_, waited)| *waited >= timeout);
        !waited_as_long.any(|&(slow, _)| load.is_at_least(slow))
    }

    pub(super) fn note_too_slow(&mut self, input: &str, timeout: Timeout) {
        self.too_slow.push((Load::of(input), timeout));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_input_as_long_and_as_high_as_a_slow_one_is_out_of_reach() {
        let mut reach = Reach::default();
        reach.note_too_slow("3\n1000 5 5\n", Timeout::Short);
        assert!(!reach.covers("4\n1 1 1 2000\n", Timeout::Short));
        assert!(reach.covers("4\n1 1 1 2000\n", Timeout::Medium));
        assert!(reach.covers("4\n1 1 1 20\n", Timeout::Short));
        assert!(reach.covers("1\n1000000\n", Timeout::Short));
    }

    #[test]
    fn a_long_slow_input_rules_out_its_like_whatever_their_values() {
        let mut reach = Reach::default();
        reach.note_too_slow(&"1000000 ".repeat(5000), Timeout::Medium);
        assert!(!reach.covers(&"1 ".repeat(3000), Timeout::Short));
        assert!(reach.covers(&"1 ".repeat(2000), Timeout::Short));
    }
}
