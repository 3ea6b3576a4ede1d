//! Legal inputs, from the tiniest to the limits. No switch lights its own room.

mod extremes;

use std::cell::RefCell;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::input::{Barn, COUNT, Room, SIDE, START, Switch, neighbours, rank, rooms};
use crate::builtin::Random;
pub(super) use extremes::EXTREMES;

/// For a barn that would otherwise have none.
const PLAINEST_SWITCH: Switch = [START, [1, 2]];

fn clamp(side: usize) -> u8 {
    side.clamp(SIDE.min, SIDE.max) as u8
}

fn any_room(random: &mut Random, side: u8) -> Room {
    [random.random_range(1..=side), random.random_range(1..=side)]
}

pub(super) fn random(random: &mut Random, max_side: usize, output: &mut String) {
    thread_local!(static GROWTH: RefCell<Growth> = RefCell::default());
    let (sides, max_switches) = match random.random_range(0..100) {
        0..10 => (2..=2, 6),
        10..40 => (3..=3, 10),
        40..72 => (4..=5, 24),
        72..88 => (6..=9, 60),
        88..98 => (10..=14, 120),
        _ => (15..=30, 400),
    };
    let side = clamp(max_side).min(random.random_range(sides));
    let count = random.random_range(1..=max_switches);
    let weights = Weights::random(random);
    GROWTH.with_borrow_mut(|growth| growth.grow(random, side, count, weights).print(output));
}

/// By the number of switches, and for each number only the small barns: N up to 4 with one switch,
/// and up to 3 with more. The switches of one room come in every order, the rooms in one.
pub(super) fn every_barn() -> impl Iterator<Item = Barn> + Send {
    (1..=COUNT.max).flat_map(|count| {
        let sides = if count == 1 { 2..=4 } else { 2..=3 };
        sides.flat_map(move |side| with_switches(side, count))
    })
}

fn with_switches(side: u8, count: usize) -> impl Iterator<Item = Barn> + Send {
    let pairs = rooms(side).flat_map(|from| rooms(side).map(move |to| [from, to]));
    let all: Vec<Switch> = pairs.filter(|[from, to]| from != to).collect();
    let (choices, per_room) = (all.len(), usize::from(side).pow(2) - 1);
    let next = move |picks: &Vec<usize>| {
        let place = picks.iter().rposition(|&pick| pick + 1 < choices)?;
        let mut next = picks.clone();
        next[place] += 1;
        let first_of_room = next[place] - next[place] % per_room;
        next[place + 1..].fill(first_of_room);
        Some(next)
    };
    std::iter::successors(Some(vec![0; count]), next).map(move |picks| Barn {
        side,
        switches: picks.into_iter().map(|pick| all[pick]).collect(),
    })
}

/// The weights of the choices for each new switch.
#[derive(Clone, Copy)]
struct Weights {
    /// It is in: the room entered last, any entered room, a lit room, any room.
    pub from: [u32; 4],
    /// It lights: a dark room beside the last entered, one beside any entered (which she must go
    /// back to), one beside a lit room, a lit room, any room.
    pub to: [u32; 5],
    /// Out of 16, how often a switch is given twice.
    pub repeats: u32,
    pub shuffled: bool,
}

impl Weights {
    fn random(random: &mut Random) -> Self {
        let mut weight = |choices: [u32; 4]| choices[random.random_range(0..4)];
        Self {
            from: [[1, 4, 8, 16], [0, 1, 4, 8], [0, 1, 2, 4], [0, 0, 1, 4]].map(&mut weight),
            to: [
                [0, 2, 4, 16],
                [0, 1, 4, 8],
                [0, 0, 2, 4],
                [0, 0, 1, 2],
                [1, 1, 2, 8],
            ]
            .map(&mut weight),
            repeats: weight([0, 0, 1, 3]),
            shuffled: random.random(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Dark,
    /// Dark, and beside an entered room.
    Passed,
    Lit,
    Entered,
}

/// Her walk is only a guide: switches that were put in a room before she entered it are not flipped.
#[derive(Default)]
struct Growth {
    barn: Barn,
    states: Vec<State>,
    lit: Vec<Room>,
    entered: Vec<Room>,
    /// Some may have been lit since.
    passed: Vec<Room>,
}

impl Growth {
    fn grow(&mut self, random: &mut Random, side: u8, count: usize, weights: Weights) -> &Barn {
        self.barn.side = side;
        self.barn.switches.clear();
        self.states.clear();
        self.states.resize(usize::from(side).pow(2), State::Dark);
        for rooms in [&mut self.lit, &mut self.entered, &mut self.passed] {
            rooms.clear();
        }
        self.states[0] = State::Passed;
        self.light(START);

        while self.barn.switches.len() < count {
            let (from, to) = match self.barn.switches.choose(random) {
                Some(&[from, to]) if random.random_ratio(weights.repeats, 16) => (from, to),
                _ => (self.source(random, weights), self.target(random, weights)),
            };
            if from != to {
                self.barn.switches.push([from, to]);
                if self.state(from) == State::Entered {
                    self.light(to);
                }
            }
        }
        if weights.shuffled {
            self.barn.switches.shuffle(random);
        }
        &self.barn
    }

    fn state(&self, room: Room) -> State {
        self.states[rank(room, self.barn.side)]
    }

    fn source(&self, random: &mut Random, weights: Weights) -> Room {
        let room = match weighted(random, &weights.from) {
            0 => self.entered.last(),
            1 => self.entered.choose(random),
            2 => self.lit.choose(random),
            _ => None,
        };
        room.copied()
            .unwrap_or_else(|| any_room(random, self.barn.side))
    }

    fn target(&mut self, random: &mut Random, weights: Weights) -> Room {
        let side = self.barn.side;
        let room = match weighted(random, &weights.to) {
            0 => self
                .entered
                .last()
                .and_then(|&room| self.dark_beside(random, room)),
            1 => self.take_passed(random),
            2 => self
                .lit
                .choose(random)
                .and_then(|&room| self.dark_beside(random, room)),
            3 => self.lit.choose(random).copied(),
            _ => Some(any_room(random, side)),
        };
        room.or_else(|| self.take_passed(random))
            .unwrap_or_else(|| any_room(random, side))
    }

    fn dark_beside(&self, random: &mut Random, room: Room) -> Option<Room> {
        let dark = || {
            neighbours(room, self.barn.side)
                .filter(|&beside| matches!(self.state(beside), State::Dark | State::Passed))
        };
        dark().nth(random.random_range(0..dark().count().max(1)))
    }

    fn take_passed(&mut self, random: &mut Random) -> Option<Room> {
        while !self.passed.is_empty() {
            let index = random.random_range(0..self.passed.len());
            if self.state(self.passed[index]) == State::Passed {
                return Some(self.passed[index]);
            }
            self.passed.swap_remove(index);
        }
        None
    }

    fn light(&mut self, room: Room) {
        let side = self.barn.side;
        let mut next = self.entered.len();
        match self.state(room) {
            State::Lit | State::Entered => return,
            State::Dark => self.states[rank(room, side)] = State::Lit,
            State::Passed => self.enter(room),
        }
        self.lit.push(room);
        while let Some(&room) = self.entered.get(next) {
            next += 1;
            for beside in neighbours(room, side) {
                match self.state(beside) {
                    State::Lit => self.enter(beside),
                    State::Dark => {
                        self.states[rank(beside, side)] = State::Passed;
                        self.passed.push(beside);
                    }
                    State::Passed | State::Entered => {}
                }
            }
        }
    }

    fn enter(&mut self, room: Room) {
        self.states[rank(room, self.barn.side)] = State::Entered;
        self.entered.push(room);
    }
}

fn weighted(random: &mut Random, weights: &[u32]) -> usize {
    let ticket = random.random_range(0..weights.iter().sum());
    let totals = weights.iter().scan(0, |total, weight| {
        *total += weight;
        Some(*total)
    });
    totals.take_while(|&total| total <= ticket).count()
}
