//! Breadth-first search, a cell at a time, on a copy of the input's own text.

use std::iter::repeat_n;

use crate::builtin::fire::input::Case;
use crate::builtin::fire::maze::{DEN, FIRE, FLOOR};

/// Line breaks already flank every row, so they stand for the outside above and below too.
const OUTSIDE: u8 = b'\n';
const CLAIMED: u8 = 0;

#[derive(Default)]
pub(super) struct Search {
    text: Vec<u8>,
    /// Offsets into `text`: for each minute the fire's cells, then the walker's.
    queue: Vec<u32>,
}

impl Search {
    pub(super) fn run(&mut self, case: &Case<'_>) -> Option<u32> {
        let stride = case.width + 1;
        self.text.clear();
        self.text.extend(repeat_n(OUTSIDE, stride));
        self.text.extend_from_slice(case.text);
        self.text.extend(repeat_n(OUTSIDE, stride));
        // No cell is queued twice.
        if self.queue.len() < case.text.len() {
            self.queue.resize(case.text.len(), 0);
        }
        let (text, queue) = (&mut self.text[..], &mut self.queue[..]);

        let floor = case.rules.symbol(FLOOR);
        let goal = case.den.map_or(OUTSIDE, |_| case.rules.symbol(DEN));
        let (mut head, mut tail) = (0, 0);
        for fire in memchr::memchr_iter(case.rules.symbol(FIRE), text) {
            queue[tail] = fire as u32;
            tail += 1;
        }
        let mut fires_end = tail;
        queue[tail] = ((case.start.0 + 1) * stride + case.start.1) as u32;
        tail += 1;

        let mut minute = 0;
        while tail > fires_end {
            minute += 1;
            let walkers_end = tail;
            let mut next_fires_end = tail;
            while head < walkers_end {
                let (from, is_walker) = (queue[head] as usize, head >= fires_end);
                head += 1;
                for to in [from - stride, from - 1, from + 1, from + stride] {
                    if text[to] == floor {
                        text[to] = CLAIMED;
                        queue[tail] = to as u32;
                        tail += 1;
                    } else if text[to] == goal && is_walker {
                        return Some(minute);
                    }
                }
                if !is_walker {
                    next_fires_end = tail;
                }
            }
            fires_end = next_fires_end;
        }
        None
    }
}
