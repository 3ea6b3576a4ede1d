//! The searches that people write, with a setting for each place where they go wrong.

use std::collections::{BTreeSet, VecDeque};

use crate::builtin::lights::input::{Barn, Room, START, barn, neighbours, rooms};
use crate::builtin::models::{Steps, USUAL_STEPS, unanimous};

#[derive(Clone, Copy)]
pub(super) struct Behaviour {
    pub new_light: NewLight,
    /// Where a room's flags are kept, given N.
    pub flag_slot: fn(Room, usize) -> usize,
    /// Where its switches are kept.
    pub switch_slot: fn(Room, usize) -> usize,
    /// A room that she takes for a neighbour, given N and a step that leaves the barn.
    pub beyond: fn(Room, u8) -> Option<Room>,
    pub diagonals: bool,
    /// Which of a room's switches are flipped.
    pub flips: fn(&[Room]) -> &[Room],
}

pub(super) const RIGHT: Behaviour = Behaviour {
    new_light: NewLight::EnteredIfPassed,
    flag_slot: own_slot,
    switch_slot: own_slot,
    beyond: |_, _| None,
    diagonals: false,
    flips: |all| all,
};

fn own_slot([x, y]: Room, side: usize) -> usize {
    usize::from(x) * (side + 2) + usize::from(y)
}

/// What becomes of a room at the moment when it is lit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NewLight {
    EnteredIfPassed,
    /// It is entered only if a later step comes upon it.
    Left,
    /// As `Left`, but a room once found dark is marked, so no later step enters it either.
    LeftAndShunned,
    Entered,
    EnteredIfBesideLit,
    /// The room beside it may also be one that was passed and is dark.
    EnteredIfBesidePassed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Queue,
    /// A room's switches are flipped when it joins the queue.
    EagerQueue,
    Stack,
    Recursion,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    lit: bool,
    passed: bool,
    entered: bool,
}

pub(super) struct Walk {
    behaviour: Behaviour,
    /// Neither of these is a mistake, but the effect of one can depend on them.
    steps: Steps,
    kind: Kind,
    side: u8,
    targets: Vec<Vec<Room>>,
    flags: Vec<Flags>,
    queue: VecDeque<Room>,
    /// In the order in which they were lit.
    pub lit: Vec<Room>,
    pub entered: Vec<Room>,
    /// Each flip of a switch, and whether the room that it lights was by then entered.
    pub flips: Vec<([Room; 2], bool)>,
}

impl Walk {
    /// Stands in (1, 1).
    pub(super) fn new(barn: &Barn, behaviour: Behaviour, steps: Steps, kind: Kind) -> Self {
        let side = usize::from(barn.side);
        let slots = |slot: fn(Room, usize) -> usize| slot([barn.side + 1; 2], side) + 1;
        let mut targets = vec![Vec::new(); slots(behaviour.switch_slot)];
        for &[from, to] in &barn.switches {
            targets[(behaviour.switch_slot)(from, side)].push(to);
        }
        let flags = vec![Flags::default(); slots(behaviour.flag_slot)];
        let (queue, entered, flips) = Default::default();
        let mut walk = Self {
            behaviour,
            steps,
            kind,
            side: barn.side,
            targets,
            flags,
            queue,
            lit: vec![START],
            entered,
            flips,
        };
        walk.flags(START).lit = true;
        walk.enter(START);
        walk
    }

    /// Works through the queue for as long as `goes_on` says, given the rooms done and those queued.
    pub(super) fn run_while(mut self, goes_on: fn(usize, usize) -> bool) -> Self {
        let mut done = 0;
        while goes_on(done, self.queue.len()) {
            let next = if self.kind == Kind::Stack {
                self.queue.pop_back()
            } else {
                self.queue.pop_front()
            };
            let Some(room) = next else { break };
            self.visit(room);
            done += 1;
        }
        self
    }

    pub(super) fn run(self) -> Self {
        self.run_while(|_, _| true)
    }

    fn flags(&mut self, room: Room) -> &mut Flags {
        &mut self.flags[(self.behaviour.flag_slot)(room, self.side.into())]
    }

    fn around(&self, [x, y]: Room) -> impl Iterator<Item = Room> + use<> {
        let (side, beyond) = (self.side, self.behaviour.beyond);
        let diagonals: &[_] = if self.behaviour.diagonals {
            &[(-1, -1), (-1, 1), (1, -1), (1, 1)]
        } else {
            &[]
        };
        self.steps
            .0
            .iter()
            .chain(diagonals)
            .filter_map(move |&(down, right)| {
                let room = [
                    x.wrapping_add_signed(down as i8),
                    y.wrapping_add_signed(right as i8),
                ];
                let is_inside = |room: &Room| room.iter().all(|place| (1..=side).contains(place));
                Some(room)
                    .filter(is_inside)
                    .or_else(|| beyond(room, side))
                    .filter(is_inside)
            })
    }

    fn enter(&mut self, room: Room) {
        if std::mem::replace(&mut self.flags(room).entered, true) {
            return;
        }
        self.entered.push(room);
        match self.kind {
            Kind::Recursion => self.visit(room),
            Kind::Queue | Kind::Stack => self.queue.push_back(room),
            Kind::EagerQueue => {
                self.queue.push_back(room);
                self.flip(room);
            }
        }
    }

    fn visit(&mut self, room: Room) {
        if self.kind != Kind::EagerQueue {
            self.flip(room);
        }
        for next in self.around(room) {
            let Flags { lit, passed, .. } = *self.flags(next);
            self.flags(next).passed = true;
            if lit && !(passed && self.behaviour.new_light == NewLight::LeftAndShunned) {
                self.enter(next);
            }
        }
    }

    fn flip(&mut self, room: Room) {
        let slot = (self.behaviour.switch_slot)(room, self.side.into());
        for target in (self.behaviour.flips)(&self.targets[slot]).to_vec() {
            let Flags {
                lit,
                passed,
                entered,
            } = *self.flags(target);
            self.flips.push(([room, target], entered));
            if lit {
                continue;
            }
            self.flags(target).lit = true;
            self.lit.push(target);
            let enters = match self.behaviour.new_light {
                NewLight::EnteredIfPassed => passed,
                NewLight::Left | NewLight::LeftAndShunned => false,
                NewLight::Entered => true,
                NewLight::EnteredIfBesideLit => {
                    self.around(target).any(|next| self.flags(next).lit)
                }
                NewLight::EnteredIfBesidePassed => {
                    passed || self.around(target).any(|next| self.flags(next).passed)
                }
            };
            if enters {
                self.enter(target);
            }
        }
    }
}

pub(super) fn printed(count: usize) -> Option<String> {
    Some(format!("{count}\n"))
}

/// The whole walk, for a behaviour under which its order does not matter.
pub(super) fn walk(barn: &Barn, behaviour: Behaviour) -> Walk {
    Walk::new(barn, behaviour, USUAL_STEPS[0], Kind::Queue).run()
}

pub(super) fn by_rules(input: &str, behaviour: Behaviour) -> Option<String> {
    printed(walk(&barn(input), behaviour).lit.len())
}

/// Depth first, the order of steps nearly always matters, so each order is a model of its own.
pub(super) fn recursing(input: &str, order: usize, rule: NewLight) -> Option<String> {
    /// Beyond this, the model's own recursion might not fit its thread's stack.
    const MAX_SWITCHES: usize = 1000;
    let barn = Some(barn(input)).filter(|barn| barn.switches.len() <= MAX_SWITCHES)?;
    let behaviour = right_but!(new_light: rule);
    let walk = Walk::new(&barn, behaviour, USUAL_STEPS[order], Kind::Recursion);
    printed(walk.lit.len())
}

/// For a program whose answer may depend on its order of steps: it is predicted only where all the
/// usual ones agree.
pub(super) fn in_every_order(
    input: &str,
    behaviour: Behaviour,
    kind: Kind,
    answer: fn(Walk) -> usize,
) -> Option<String> {
    let barn = barn(input);
    let answers = USUAL_STEPS
        .into_iter()
        .map(|steps| answer(Walk::new(&barn, behaviour, steps, kind)));
    unanimous(answers).and_then(printed)
}

pub(super) struct Passes {
    barn: Barn,
    lit: BTreeSet<Room>,
    entered: BTreeSet<Room>,
}

/// Repeats `pass` for as long as it lights a room. With `flips_first`, the switches of (1, 1) are
/// flipped before the loop.
pub(super) fn until_dark(input: &str, flips_first: bool, pass: fn(&mut Passes)) -> Option<String> {
    let mut passes = Passes {
        barn: barn(input),
        lit: [START].into(),
        entered: [START].into(),
    };
    passes.barn.switches.sort_unstable();
    if flips_first {
        passes.flip(START);
    }
    loop {
        let before = passes.lit.len();
        pass(&mut passes);
        if passes.lit.len() == before {
            return printed(before);
        }
    }
}

impl Passes {
    /// Flips all, then takes one step from every room at once.
    pub(super) fn flip_then_step(&mut self) {
        self.flip_all();
        let next: Vec<Room> = self
            .lit
            .iter()
            .copied()
            .filter(|&room| self.can_enter(room))
            .collect();
        self.entered.extend(next);
    }

    /// Flips all, then walks in reading order, so that one pass goes far to the right and down.
    pub(super) fn flip_then_sweep(&mut self) {
        self.flip_all();
        for room in self.lit.clone() {
            if self.can_enter(room) {
                self.entered.insert(room);
            }
        }
    }

    /// In reading order, enters a room and flips its switches there and then.
    pub(super) fn sweep_entering(&mut self) {
        for room in rooms(self.barn.side) {
            if self.can_enter(room) {
                self.entered.insert(room);
            }
            self.flip(room);
        }
    }

    /// In reading order, an entered room flips its switches and lets her into its lit neighbours.
    pub(super) fn sweep_spreading(&mut self) {
        for room in rooms(self.barn.side) {
            if self.entered.contains(&room) {
                self.flip(room);
                self.entered.extend(
                    neighbours(room, self.barn.side).filter(|next| self.lit.contains(next)),
                );
            }
        }
    }

    fn can_enter(&self, room: Room) -> bool {
        self.lit.contains(&room)
            && neighbours(room, self.barn.side).any(|next| self.entered.contains(&next))
    }

    fn flip_all(&mut self) {
        let flipped = self
            .barn
            .switches
            .iter()
            .filter(|[from, _]| self.entered.contains(from));
        self.lit.extend(flipped.map(|&[_, to]| to));
    }

    fn flip(&mut self, room: Room) {
        if self.entered.contains(&room) {
            let switches = &self.barn.switches;
            let own = switches[switches.partition_point(|&[from, _]| from < room)..].iter();
            self.lit
                .extend(own.take_while(|[from, _]| *from == room).map(|&[_, to]| to));
        }
    }
}
