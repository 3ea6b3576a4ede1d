//! Smaller inputs, the largest cuts first: fewer switches, then a smaller N, then rooms nearer the start.

use std::collections::HashSet;
use std::iter::once;
use std::sync::Arc;

use super::input::{Barn, Room, SIDE, START, Switch, rank, rooms};
use super::trace::Trace;
use crate::builtin::Size;
use crate::builtin::grid::runs;

/// Within these, a barn is small enough to try a room in every place.
const MAX_SWITCHES_TO_REAIM: usize = 10;
const MAX_SIDE_TO_REAIM: u8 = 5;

type Candidates = Box<dyn Iterator<Item = Barn> + Send>;

const PASSES: &[fn(Arc<Barn>) -> Candidates] = &[
    idle_dropped,
    runs_dropped,
    narrower,
    contracted,
    rearranged,
    dropped_and_reaimed,
    rooms_moved,
    reaimed,
];

pub(super) fn size(barn: &Barn) -> Size {
    let ends = barn.switches.as_flattened().iter();
    let out_of_order = barn
        .switches
        .array_windows()
        .filter(|[one, next]| one > next)
        .count();
    Size {
        cases: 1,
        elements: barn.switches.len(),
        side: barn.side.into(),
        clutter: ends.map(|&room| rank(room, barn.side) as u64).sum::<u64>() + out_of_order as u64,
    }
}

pub(super) fn smaller(barn: Barn) -> impl Iterator<Item = Barn> + Send {
    let bound = size(&barn);
    let barn = Arc::new(barn);
    PASSES
        .iter()
        .flat_map(move |pass| pass(Arc::clone(&barn)))
        .map(|candidate| candidate.moved(|room| room))
        .filter(move |candidate| !candidate.switches.is_empty() && size(candidate) < bound)
}

fn edited(barn: &Barn, edit: impl FnOnce(&mut Vec<Switch>)) -> Barn {
    let mut edited = barn.clone();
    edit(&mut edited.switches);
    edited
}

/// Without the switches that she never flips, and without those that light nothing new.
fn idle_dropped(barn: Arc<Barn>) -> Candidates {
    let trace = Trace::of(&barn);
    let mut lit = HashSet::new();
    let keeping = |keep: &mut dyn FnMut(Switch) -> bool| {
        edited(&barn, |switches| switches.retain(|&switch| keep(switch)))
    };
    let needed = keeping(&mut |[from, to]| {
        trace.entered(from).is_some() && trace.entered(from) == trace.lit(to) && lit.insert(to)
    });
    let flipped = keeping(&mut |[from, _]| trace.entered(from).is_some());
    // Cutting a walk short keeps its start whole, which no cut in the order of the lines does.
    let early = [8, 2].map(|share| {
        keeping(&mut |[from, _]| {
            trace
                .entered(from)
                .is_some_and(|round| round <= trace.rounds / share)
        })
    });
    Box::new(early.into_iter().chain([needed, flipped]))
}

fn runs_dropped(barn: Arc<Barn>) -> Candidates {
    Box::new(
        runs(barn.switches.len())
            .map(move |run| edited(&barn, |switches| drop(switches.drain(run)))),
    )
}

/// Takes out a run of rows and of columns; what lay in them joins the line before.
fn narrower(barn: Arc<Barn>) -> Candidates {
    let side = usize::from(barn.side);
    let cuts = runs(side).filter(move |run| side - run.len() >= SIDE.min);
    let cuts: Vec<_> = cuts.map(|run| run.start as u8..run.end as u8).collect();
    let mut pairs: Vec<_> = cuts.iter().map(|cut| [cut.clone(), cut.clone()]).collect();
    for cut in cuts {
        let last = barn.side - cut.len() as u8..barn.side;
        if cut != last {
            pairs.extend([[cut.clone(), last.clone()], [last, cut]]);
        }
    }
    Box::new(pairs.into_iter().map(move |cuts| {
        let close = |place: u8, axis: usize| {
            (place - (place.clamp(cuts[axis].start, cuts[axis].end) - cuts[axis].start)).max(1)
        };
        Barn {
            side: barn.side - cuts[0].len() as u8,
            ..barn.moved(|[x, y]| [close(x, 0), close(y, 1)])
        }
    }))
}

/// Takes a step out of a path: the room that a switch lights gives its switches to the room before.
fn contracted(barn: Arc<Barn>) -> Candidates {
    Box::new((0..barn.switches.len()).flat_map(move |index| {
        let [from, to] = barn.switches[index];
        let merge = |room: Room| if room == to { from } else { room };
        let handed_back = edited(&barn, |switches| {
            switches.remove(index);
            switches
                .iter_mut()
                .for_each(|switch| switch[0] = merge(switch[0]));
        });
        [handed_back, barn.moved(merge)]
    }))
}

fn rearranged(barn: Arc<Barn>) -> Candidates {
    let sorted = edited(&barn, |switches| switches.sort_unstable());
    let by_room = edited(&barn, |switches| switches.sort_by_key(|&[from, _]| from));
    let trace = Trace::of(&barn);
    let from_start = edited(&barn, |switches| {
        for [from, _] in switches
            .iter_mut()
            .filter(|[from, _]| trace.entered(*from).is_some())
        {
            *from = START;
        }
    });
    Box::new([from_start, barn.transposed(), sorted, by_room].into_iter())
}

/// Dropping a switch often takes one thing that matters, which another switch can do as well.
fn dropped_and_reaimed(barn: Arc<Barn>) -> Candidates {
    let count = if is_tiny(&barn) {
        barn.switches.len()
    } else {
        0
    };
    Box::new((0..count).flat_map(move |index| {
        let dropped = Arc::new(edited(&barn, |switches| {
            drop(switches.drain(index..=index))
        }));
        rooms_moved(Arc::clone(&dropped)).chain(reaimed(dropped))
    }))
}

/// Moves a room, with every switch in it and for it.
fn rooms_moved(barn: Arc<Barn>) -> Candidates {
    let mut used = barn.switches.as_flattened().to_vec();
    used.sort_unstable_by(|one, other| other.cmp(one));
    used.dedup();
    Box::new(used.into_iter().flat_map(move |old| {
        let barn = Arc::clone(&barn);
        places(&barn, old).map(move |new| barn.moved(|room| if room == old { new } else { room }))
    }))
}

/// Moves one end of one switch.
fn reaimed(barn: Arc<Barn>) -> Candidates {
    Box::new((0..2 * barn.switches.len()).flat_map(move |end| {
        let barn = Arc::clone(&barn);
        places(&barn, barn.switches.as_flattened()[end])
            .map(move |new| edited(&barn, |switches| switches.as_flattened_mut()[end] = new))
    }))
}

fn is_tiny(barn: &Barn) -> bool {
    barn.switches.len() <= MAX_SWITCHES_TO_REAIM && barn.side <= MAX_SIDE_TO_REAIM
}

/// Where else to try a room: anywhere in a tiny barn, else a few places towards the start.
fn places(barn: &Barn, old: Room) -> impl Iterator<Item = Room> + Send + use<> {
    let [x, y] = old;
    let mut places: Vec<Room> = if is_tiny(barn) {
        rooms(barn.side).collect()
    } else {
        let nearer = |place: u8| [1, place.div_ceil(2), (place - 1).max(1)];
        once(START)
            .chain(nearer(x).map(|x| [x, y]))
            .chain(nearer(y).map(|y| [x, y]))
            .collect()
    };
    places.sort_unstable();
    places.dedup();
    places.into_iter().filter(move |&new| new != old)
}
