//! Properties of one number or string: what has them, and the nearest value that does.

use super::int::Int;
use super::value::Value;

const OPENING: [char; 4] = ['(', '[', '{', '<'];
const CLOSING: [char; 4] = [')', ']', '}', '>'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    /// And below 2^63.
    Prime,
    /// Of a base of at least 2. That includes 1.
    PowerOf(i64),
    /// A string has no leading zero. `0` alone has none.
    Unpadded,
    /// The brackets of a string match. Other characters may stand anywhere.
    Balanced,
}

impl Property {
    pub(crate) fn holds(self, value: &Value) -> bool {
        match (self, value) {
            (Self::Prime, _) => value.to_i64().is_some_and(is_prime),
            (Self::PowerOf(_), Value::Integer(number)) => {
                self.at_or_below(number).as_ref() == Some(number)
            }
            (Self::PowerOf(_), _) => false,
            (Self::Unpadded, _) => value
                .to_string()
                .strip_prefix('0')
                .is_none_or(str::is_empty),
            (Self::Balanced, _) => is_balanced(&value.to_string()),
        }
    }

    pub(crate) fn is_of_numbers(self) -> bool {
        matches!(self, Self::Prime | Self::PowerOf(_))
    }

    /// The greatest number with the property, up to this one.
    pub(crate) fn at_or_below(self, number: &Int) -> Option<Int> {
        match self {
            Self::PowerOf(base) => powers(base).take_while(|power| power <= number).last(),
            _ if number.is_negative() => None,
            _ => (2..=number.to_i64().unwrap_or(i64::MAX))
                .rfind(|&it| is_prime(it))
                .map(Int::Small),
        }
    }

    /// The least number with the property, from this one on.
    pub(crate) fn at_or_above(self, number: &Int) -> Option<Int> {
        match self {
            Self::PowerOf(base) => powers(base).find(|power| power >= number),
            _ => (number.max(&Int::ZERO).to_i64()?..i64::MAX)
                .find(|&it| is_prime(it))
                .map(Int::Small),
        }
    }

    /// Gives a string the property by changing few of its characters, if its length allows that.
    pub(crate) fn impose(self, text: &mut [char], alphabet: &[char]) {
        match (self, text) {
            (Self::Unpadded, [first @ '0', _, ..]) => {
                *first = alphabet
                    .iter()
                    .copied()
                    .find(|&it| it != '0')
                    .unwrap_or('0');
            }
            (Self::Balanced, text) => balance(text, alphabet),
            _ => {}
        }
    }

    /// Whether a balanced string of these characters has an even length.
    pub(crate) fn are_all_brackets(alphabet: &[char]) -> bool {
        alphabet.iter().all(is_bracket)
    }
}

fn powers(base: i64) -> impl Iterator<Item = Int> {
    std::iter::successors(Some(Int::ONE), move |power| power.checked_mul(&base.into()))
}

/// The Miller-Rabin test, which is exact for 64 bits with these bases.
fn is_prime(number: i64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(number @ 2..) = u64::try_from(number) else {
        return false;
    };
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    // The first four bases are enough for 31 bits.
    BASES[..if number >> 31 == 0 { 4 } else { BASES.len() }]
        .iter()
        .all(|&base| {
            let factors = (0..=odd.ilog2())
                .rev()
                .map(|bit| if odd >> bit & 1 == 1 { base } else { 1 });
            let power = factors.fold(1, |power, factor| times(times(power, power), factor));
            let squares = std::iter::successors(Some(power), |&it| Some(times(it, it)));
            power == 1 || squares.take(twos as usize).any(|it| it == number - 1)
        })
}

fn is_bracket(character: &char) -> bool {
    OPENING.contains(character) || CLOSING.contains(character)
}

fn closing(opening: char) -> Option<char> {
    Some(CLOSING[OPENING.iter().position(|&it| it == opening)?])
}

fn is_balanced(text: &str) -> bool {
    let mut expected = Vec::new();
    text.chars().filter(is_bracket).all(|bracket| {
        expected.extend(closing(bracket));
        OPENING.contains(&bracket) || expected.pop() == Some(bracket)
    }) && expected.is_empty()
}

fn balance(text: &mut [char], alphabet: &[char]) {
    let can_open = |it: &char| closing(*it).is_some_and(|it| alphabet.contains(&it));
    let opening = alphabet.iter().copied().find(can_open);
    let other = alphabet.iter().copied().find(|it| !is_bracket(it));
    let mut expected = Vec::new();
    for (later, character) in (0..text.len()).rev().zip(text) {
        let (must_close, may_open) = (expected.len() > later, expected.len() < later);
        if !must_close && !is_bracket(character) {
            continue;
        }
        if may_open && (can_open(character) || expected.is_empty()) {
            let own = Some(*character).filter(can_open);
            *character = own.or(opening).or(other).unwrap_or(*character);
            expected.extend(closing(*character));
        } else {
            *character = expected.pop().or(other).unwrap_or(*character);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division_and_resist_pseudoprimes() {
        for number in -2..2000_i64 {
            let has_no_factor = (2..number).all(|factor| number % factor != 0);
            assert_eq!(is_prime(number), number > 1 && has_no_factor, "{number}");
        }
        assert!(is_prime(998_244_353) && is_prime((1 << 61) - 1));
        assert!(!is_prime(3_215_031_751) && !is_prime(3_825_123_056_546_413_051));
    }

    #[test]
    fn any_string_can_be_balanced_and_a_balanced_one_stays() {
        let alphabet = ['(', ')', '[', ']', 'a'];
        for code in 0..5_usize.pow(5) {
            let mut text = [0, 1, 2, 3, 4].map(|place| alphabet[code / 5_usize.pow(place) % 5]);
            let before = String::from_iter(text);
            balance(&mut text, &alphabet);
            let after = String::from_iter(text);
            assert!(is_balanced(&after), "{before} became {after}");
            assert_eq!(is_balanced(&before), before == after);
        }
    }
}
