//! Which cuts to try, boldest first.

use std::ops::Range;

use super::cut::{Cut, Mend};
use super::layout::Layout;

/// On an axis up to this long, every stretch is tried.
const SHORT: usize = 12;

/// Halves of every axis, then quarters, and so on down to single positions.
pub(super) fn halving(layout: &Layout) -> impl Iterator<Item = Cut> {
    // Cases are read last, and are the boldest thing to cut.
    let mut axes: Vec<usize> = (0..layout.axes.len()).collect();
    axes.sort_by_key(|&axis| {
        let runs = layout.axes[axis]
            .runs
            .iter()
            .map(|&run| layout.runs[run].unit as u8);
        runs.min().unwrap_or(u8::MAX)
    });
    (1..usize::BITS).flat_map(move |level| {
        axes.clone().into_iter().flat_map(move |axis| {
            let len = layout.axes[axis].len;
            let step = len.div_ceil(1 << level).max(1);
            let is_new = if level == 1 {
                len > 0
            } else {
                len.div_ceil(1 << (level - 1)) > 1
            };
            let starts = (0..if is_new { len } else { 0 }).step_by(step).rev();
            starts.flat_map(move |start| mended(layout, axis, start..len.min(start + step)))
        })
    })
}

/// The stretches of short axes that halving passes over.
pub(super) fn stretches(layout: &Layout) -> impl Iterator<Item = Cut> {
    let short = (0..layout.axes.len()).filter(|&axis| layout.axes[axis].len <= SHORT);
    short.flat_map(move |axis| {
        let len = layout.axes[axis].len;
        let all = (2..len)
            .rev()
            .flat_map(move |width| (0..=len - width).map(move |start| start..start + width));
        all.flat_map(move |gone| mended(layout, axis, gone))
    })
}

/// One position at a time, from short axes.
pub(super) fn singles(layout: &Layout) -> impl Iterator<Item = Cut> {
    let short = (0..layout.axes.len()).filter(|&axis| layout.axes[axis].len <= 2 * SHORT);
    short.flat_map(move |axis| {
        (0..layout.axes[axis].len).flat_map(move |at| mended(layout, axis, at..at + 1))
    })
}

fn mended(layout: &Layout, axis: usize, gone: Range<usize>) -> impl Iterator<Item = Cut> {
    let mut mends = vec![Mend::Drop];
    let pointers = &layout.axes[axis].pointers;
    if !pointers.is_empty() {
        let along = |run: usize| layout.axis_of[run] == axis && layout.runs[run].plus == 0;
        if pointers
            .iter()
            .any(|pointer| pointer.owner.is_some_and(|(run, _)| along(run)))
        {
            mends.insert(0, Mend::Rank);
        }
        mends.extend([
            Mend::Contract {
                last_edge_first: false,
            },
            Mend::Narrow,
        ]);
        if gone.len() == 1 {
            mends.push(Mend::Contract {
                last_edge_first: true,
            });
        }
    }
    if gone.len() == 1 {
        mends.extend([false, true].map(|forward| Mend::Carry { forward }));
    }
    mends.into_iter().map(move |mend| Cut {
        axis,
        gone: gone.clone(),
        mend,
    })
}
