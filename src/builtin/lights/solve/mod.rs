//! The optimized solver. The flags lit, visited and adjacent are bits, a row to a word. A room is
//! visited once it is both lit and adjacent, whichever comes last, so nothing is searched twice.

#[cfg(target_arch = "x86_64")]
mod vector;

use std::cell::RefCell;
use std::fmt::Write;

use super::input::{self, Barn, BulkReader, Room, Switch};
use crate::builtin::bit_rows::{for_each_bit, whole_runs};
use crate::input::InputError;

/// The ways to read switches, the fastest first.
pub(super) const WAYS: &[(&str, BulkReader)] = &[
    #[cfg(target_arch = "x86_64")]
    ("avx2", vector::read_switches),
    ("portable", read_switches),
];

/// The bits in a row, and the rows in a table: enough for a dark margin around any barn.
const STRIDE: u16 = 128;
/// Any `u16` is an index to a table this long, so the hot loops need no bounds checks. Only the
/// rows in use are ever touched.
const TABLE: usize = 1 << 16;

type Table<T> = Box<[T; TABLE]>;

struct Solver {
    barn: Barn,
    /// The switches of a room as a linked list. They count from 1, and 0 ends a list.
    first_switch: Table<u16>,
    links: Table<Link>,
    switches: Table<u16>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    lights: u16,
    next: u16,
}

pub(super) fn solve(bulk: BulkReader, input: &[u8], output: &mut String) -> Result<(), InputError> {
    thread_local!(static SOLVER: RefCell<Solver> = RefCell::new(Solver::new()));
    SOLVER.with_borrow_mut(|solver| {
        input::parse_into(&mut solver.barn, bulk, input)?;
        let _ = writeln!(output, "{}", solver.lit_rooms());
        Ok(())
    })
}

fn index([x, y]: Room) -> u16 {
    u16::from(x) * STRIDE + u16::from(y)
}

fn table<T: Clone + Default>() -> Table<T> {
    let table = vec![T::default(); TABLE].try_into();
    table.unwrap_or_else(|_| unreachable!("the length is TABLE"))
}

impl Solver {
    fn new() -> Self {
        Self {
            barn: Barn::default(),
            first_switch: table(),
            links: table(),
            switches: table(),
        }
    }

    fn lit_rooms(&mut self) -> u32 {
        let (first_switch, links) = (&mut *self.first_switch, &mut *self.links);
        first_switch[..=usize::from(index([self.barn.side; 2]))].fill(0);
        for (&[from, to], number) in self.barn.switches.iter().zip(1..u16::MAX) {
            let next = std::mem::replace(&mut first_switch[usize::from(index(from))], number);
            links[usize::from(number)] = Link {
                lights: index(to),
                next,
            };
        }

        let [mut lit, mut visited] = [[0_u128; STRIDE as usize]; 2];
        // She comes in from the margin above (1, 1).
        (lit[1], visited[0]) = (1 << 1, 1 << 1);
        // The rows that may have a room to visit, one bit each.
        let mut pending: u128 = 1 << 1;
        let mut switches = Queue::over(&mut self.switches);
        while pending != 0 {
            while pending != 0 {
                let row = pending.trailing_zeros() as usize;
                pending &= pending - 1;
                let waiting = lit[row] & !visited[row];
                let adjacent =
                    visited[row] << 1 | visited[row] >> 1 | visited[row - 1] | visited[row + 1];
                let entered = whole_runs(waiting & adjacent, waiting);
                visited[row] |= entered;
                for beside in [row - 1, row + 1] {
                    if entered & lit[beside] & !visited[beside] != 0 {
                        pending |= 1 << beside;
                    }
                }
                for_each_bit(entered, |column| {
                    switches.push(first_switch[row * usize::from(STRIDE) + column])
                });
            }
            while let Some(switch) = switches.pop() {
                let Link { lights, next } = links[usize::from(switch)];
                switches.push(next);
                let row = lights / STRIDE % STRIDE;
                lit[usize::from(row)] |= 1 << (lights % STRIDE);
                pending |= 1 << row;
            }
        }
        lit[..=usize::from(self.barn.side)]
            .iter()
            .map(|row| row.count_ones())
            .sum()
    }
}

/// A queue that always writes and only sometimes advances: a branch on what a barn holds would be
/// mispredicted half of the time.
struct Queue<'a> {
    items: &'a mut [u16; TABLE],
    head: u16,
    tail: u16,
}

impl<'a> Queue<'a> {
    fn over(items: &'a mut [u16; TABLE]) -> Self {
        Self {
            items,
            head: 0,
            tail: 0,
        }
    }

    /// Leaves out 0, the end of a list.
    fn push(&mut self, switch: u16) {
        self.items[usize::from(self.tail)] = switch;
        self.tail += u16::from(switch != 0);
    }

    fn pop(&mut self) -> Option<u16> {
        (self.head != self.tail).then(|| {
            self.head += 1;
            self.items[usize::from(self.head - 1)]
        })
    }
}

fn read_switches(text: &[u8], side: u8, count: usize, switches: &mut Vec<Switch>) -> usize {
    let mut rest = text;
    while switches.len() < count
        && let Some((switch, after)) = line(rest, side)
    {
        switches.push(switch);
        rest = after;
    }
    text.len() - rest.len()
}

fn line(text: &[u8], side: u8) -> Option<(Switch, &[u8])> {
    let (x, text) = number(text, side, b' ')?;
    let (y, text) = number(text, side, b' ')?;
    let (a, text) = number(text, side, b' ')?;
    let (b, text) = number(text, side, b'\n')?;
    Some(([[x, y], [a, b]], text))
}

/// A number from 1 to `side`, and the text after the separator that must follow it.
#[inline(always)]
fn number(text: &[u8], side: u8, separator: u8) -> Option<(u8, &[u8])> {
    let (value, rest) = match *text {
        [b'1', b'0', b'0', ref rest @ ..] => (100, rest),
        [tens @ b'1'..=b'9', units @ b'0'..=b'9', ref rest @ ..] => {
            (10 * (tens - b'0') + (units - b'0'), rest)
        }
        [units @ b'1'..=b'9', ref rest @ ..] => (units - b'0', rest),
        _ => return None,
    };
    let rest = rest.strip_prefix(&[separator])?;
    (value <= side).then_some((value, rest))
}
