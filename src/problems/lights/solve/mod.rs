//! The optimized solver. A room is entered at the moment when it is both lit and adjacent to an
//! entered one, whichever comes last, so nothing is ever searched twice.

mod portable;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::cell::RefCell;
use std::fmt::Write;

use super::input::{self, Barn, BulkReader, Room, START};
use crate::input::InputError;

/// The ways to read switches, the fastest first.
pub(super) const WAYS: &[(&str, BulkReader)] = &[
    #[cfg(target_arch = "x86_64")]
    ("avx2", vector::read_switches),
    ("portable", portable::read_switches),
];

/// A room with both flags is visited, or queued to be.
const LIT: u8 = 1;
const ADJACENT: u8 = 2;

/// Rows are this far apart in the tables, which leaves a dark margin around any barn.
const STRIDE: u16 = 128;
/// Any `u16` is an index to a table this long, so the hot loops need no bounds checks. Only the
/// rows in use are ever touched.
const TABLE: usize = 1 << 16;

type Table<T> = Box<[T; TABLE]>;

struct Solver {
    barn: Barn,
    flags: Table<u8>,
    /// The switches of a room as a linked list. They count from 1, and 0 ends a list.
    first_switch: Table<u16>,
    links: Table<Link>,
    rooms: Table<u16>,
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
            flags: table(),
            first_switch: table(),
            links: table(),
            rooms: table(),
            switches: table(),
        }
    }

    fn lit_rooms(&mut self) -> u16 {
        // The margin below the barn may hold flags of a larger one.
        let used = usize::from(index([self.barn.side + 1; 2]));
        let (flags, first_switch, links) =
            (&mut *self.flags, &mut *self.first_switch, &mut *self.links);
        flags[..used].fill(0);
        first_switch[..used].fill(0);
        for (&[from, to], number) in self.barn.switches.iter().zip(1..u16::MAX) {
            let next = std::mem::replace(&mut first_switch[usize::from(index(from))], number);
            links[usize::from(number)] = Link { lights: index(to), next };
        }

        let (mut rooms, mut switches) = (
            Queue::over(&mut self.rooms),
            Queue::over(&mut self.switches),
        );
        let mut lit = 1;
        flags[usize::from(index(START))] = LIT + ADJACENT;
        rooms.push_if(true, index(START));
        while !rooms.is_empty() {
            while let Some(room) = rooms.pop() {
                // All loads come before the stores, behind which each would otherwise wait.
                let around = [room - STRIDE, room - 1, room + 1, room + STRIDE];
                let before = around.map(|beside| flags[usize::from(beside)]);
                let first = first_switch[usize::from(room)];
                switches.push_if(first != 0, first);
                for (beside, before) in around.into_iter().zip(before) {
                    rooms.push_if(before == LIT, beside);
                    flags[usize::from(beside)] = before | ADJACENT;
                }
            }
            while let Some(switch) = switches.pop() {
                let Link { lights, next } = links[usize::from(switch)];
                let before = flags[usize::from(lights)];
                switches.push_if(next != 0, next);
                rooms.push_if(before == ADJACENT, lights);
                flags[usize::from(lights)] = before | LIT;
                lit += u16::from(before & LIT == 0);
            }
        }
        lit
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

    fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    fn push_if(&mut self, wanted: bool, item: u16) {
        self.items[usize::from(self.tail)] = item;
        self.tail += u16::from(wanted);
    }

    fn pop(&mut self) -> Option<u16> {
        (!self.is_empty()).then(|| {
            self.head += 1;
            self.items[usize::from(self.head - 1)]
        })
    }
}
