//! The input of lights: its strict parser and its printer.

use std::fmt::Write;

use crate::input::{Field, InputError, Scanner};

pub(super) const SIDE: Field = Field::new("N", 2, 100);
pub(super) const COUNT: Field = Field::new("M", 1, 20_000);
pub(super) const MAX_BYTES: usize = 320_010;

/// `[x, y]`, from 1.
pub(super) type Room = [u8; 2];
/// The room that it is in, and the room that it lights.
pub(super) type Switch = [Room; 2];

pub(super) const START: Room = [1, 1];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Barn {
    pub side: u8,
    pub switches: Vec<Switch>,
}

impl Barn {
    pub(super) fn print(&self, output: &mut String) {
        let _ = writeln!(output, "{} {}", self.side, self.switches.len());
        // `write!` would take longer than making up the barn.
        for switch in &self.switches {
            for (&number, separator) in switch.as_flattened().iter().zip([' ', ' ', ' ', '\n']) {
                for place in [100, 10, 1].into_iter().filter(|&place| place <= number) {
                    output.push(char::from(b'0' + number / place % 10));
                }
                output.push(separator);
            }
        }
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        self.print(&mut text);
        text
    }

    /// The barn with each end of each switch moved. A switch that comes to light its own room is
    /// dropped: that is legal, but the judge has none.
    pub(super) fn moved(&self, place: impl Fn(Room) -> Room) -> Self {
        let switches = self.switches.iter().map(|switch| switch.map(&place));
        Self {
            side: self.side,
            switches: switches.filter(|[from, to]| from != to).collect(),
        }
    }

    pub(super) fn transposed(&self) -> Self {
        self.moved(|[x, y]| [y, x])
    }
}

/// In reading order.
pub(super) fn rooms(side: u8) -> impl Iterator<Item = Room> + Clone {
    (1..=side).flat_map(move |x| (1..=side).map(move |y| [x, y]))
}

/// The place of a room in reading order, from 0.
pub(super) fn rank([x, y]: Room, side: u8) -> usize {
    usize::from(x - 1) * usize::from(side) + usize::from(y - 1)
}

pub(super) fn neighbours([x, y]: Room, side: u8) -> impl Iterator<Item = Room> {
    let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter();
    around.filter(move |room| room.iter().all(|place| (1..=side).contains(place)))
}

/// Takes a prefix of the switches at the start of a text, given N and M, and returns its length in
/// bytes. It may stop anywhere, and must stop short of anything illegal.
pub(super) type BulkReader = fn(&[u8], u8, usize, &mut Vec<Switch>) -> usize;

/// What `bulk` leaves is read line by line, which also gives the error message.
pub(super) fn parse_into(
    barn: &mut Barn,
    bulk: BulkReader,
    input: &[u8],
) -> Result<(), InputError> {
    let mut scanner = Scanner::new(input);
    let [side, count] = scanner.numbers([SIDE, COUNT])?;
    barn.side = side as u8;
    barn.switches.clear();
    scanner.skip(bulk(scanner.rest(), barn.side, count, &mut barn.switches));
    let fields = ["x", "y", "a", "b"].map(|name| Field::new(name, 1, side));
    for given in barn.switches.len()..count {
        if scanner.rest().is_empty() {
            return Err(scanner.error_at(
                scanner.offset(),
                tr!(
                    "M is {count}, but the switches end after {given}",
                    "M은 {count}인데 스위치가 {given}개뿐입니다"
                ),
            ));
        }
        let [x, y, a, b] = scanner.numbers(fields)?.map(|number| number as u8);
        barn.switches.push([[x, y], [a, b]]);
    }
    scanner.end()
}

pub(super) fn parse(input: &[u8]) -> Result<Barn, InputError> {
    let mut barn = Barn::default();
    parse_into(&mut barn, |_, _, _, _| 0, input)?;
    Ok(barn)
}

/// The barn of an input that is known to be legal.
pub(super) fn barn(input: &str) -> Barn {
    parse(input.as_bytes()).expect("the caller has checked the input")
}
