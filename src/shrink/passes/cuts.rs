//! Removing chunks of each axis, from large to small.

use std::rc::Rc;

use super::{bisect, narrower};
use crate::format::Parsed;
use crate::shrink::cut::{Axis, AxisId, CutStyle, Family, Gaps, apply};
use crate::shrink::state::State;

/// An axis that only values refer to can have 10^18 positions. So many chunks of it are tried.
const MAX_MISSES: usize = 256;
/// On a large input, a style that has failed so often in a row is left out, unless it is the best.
const MAX_STYLE_MISSES: usize = 3;
/// Roughly what cutting one of many rows or test cases costs.
const ATTEMPTS_OF_AN_AXIS: usize = 8;
const FEW_AXES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Halves and quarters, for as long as one of them can go.
    Halves,
    Chunks,
}

pub(super) async fn run(state: &mut State<'_>, depth: Depth) {
    let families = Family::all(state.schema);
    if depth == Depth::Halves && state.has_large_grid() {
        // Often one side alone is too long. Halving the other first would settle on a worse shape.
        for mut cutter in single_axes(state, &families) {
            cutter.axis = Axis::new(state.schema, &state.best, cutter.id);
            let rest = cutter.axis.min_length.max(1)..cutter.axis.length;
            cutter.cut(state, &rest.into()).await;
        }
    }
    loop {
        let before = state.size;
        if depth == Depth::Halves && !state.is_small() {
            cut_equal_counts(state, &families).await;
        }
        for family in &families {
            // Where there are many, a later pass first tries to shorten all at once.
            if depth == Depth::Halves && family.member_count(&state.best) > FEW_AXES {
                continue;
            }
            let (mut turn, mut tried, mut misses) = (0, 0, 0);
            while turn < family.member_count(&state.best)
                && !state.gives_up(ATTEMPTS_OF_AN_AXIS * misses)
                && !state.has_tried_enough(ATTEMPTS_OF_AN_AXIS * tried)
            {
                let before = state.size;
                let mut cutter = Cutter::new(state, family.member(turn));
                if cutter.can_lose(1) {
                    cutter.run(state, depth).await;
                    tried += 1;
                    misses = if state.size == before { misses + 1 } else { 0 };
                }
                turn += 1;
            }
        }
        if depth == Depth::Halves && state.is_small() && state.size == before {
            cut_equal_counts(state, &families).await;
        }
        // One axis can hold up another, as the edges of a graph do its vertices.
        if depth == Depth::Chunks || state.size.side >= before.side - before.side / 8 {
            return;
        }
    }
}

/// The counts that the input has once, and that state a length.
fn single_axes(state: &State, families: &[Family]) -> Vec<Cutter> {
    let singles = families
        .iter()
        .filter(|family| family.member_count(&state.best) == 1);
    let cutters = singles.map(|family| Cutter::new(state, family.member(0)));
    cutters
        .filter(|cutter| cutter.axis.count.is_some() && !cutter.holds_nothing())
        .collect()
}

/// Where two counts are equal, an inferred layout may have given a list to the wrong one. Cutting
/// both at once is right either way.
async fn cut_equal_counts(state: &mut State<'_>, families: &[Family]) {
    let mut cutters = single_axes(state, families);
    while let Some(mut cutter) = cutters.pop() {
        let equal = cutters.extract_if(.., |other| other.axis.length == cutter.axis.length);
        cutter.partners = equal.map(|other| other.id).collect();
        while !cutter.partners.is_empty() && cutter.halve(state).await && !state.is_small() {}
    }
}

pub(super) struct Cutter {
    id: AxisId,
    /// Axes of the same length, which lose the same positions.
    partners: Vec<AxisId>,
    pub axis: Axis,
    /// The one that worked last comes first.
    pub styles: Vec<CutStyle>,
    /// The styles that were tried in vain, once for each time since they last worked.
    misses: Vec<CutStyle>,
}

impl Cutter {
    pub(super) fn new(state: &State, id: AxisId) -> Self {
        let axis = Axis::new(state.schema, &state.best, id);
        let mut styles = CutStyle::all(state.schema, &axis);
        styles.push(CutStyle::Carry { forward: false });
        Self {
            id,
            partners: Vec::new(),
            axis,
            styles,
            misses: Vec::new(),
        }
    }

    pub(super) fn can_lose(&self, count: usize) -> bool {
        count > 0
            && self.axis.length.saturating_sub(count) >= self.axis.min_length
            && count <= self.axis.length
    }

    /// Whether the axis has positions that hold nothing, and that values merely refer to.
    pub(super) fn holds_nothing(&self) -> bool {
        self.axis.lists.is_empty() && self.axis.strings.is_empty()
    }

    pub(super) async fn cut(&mut self, state: &mut State<'_>, gaps: &Gaps) -> bool {
        for position in 0..self.styles.len() {
            let style = self.styles[position];
            let misses = self.misses.iter().filter(|&&other| other == style).count();
            if position > 0 && misses >= MAX_STYLE_MISSES && !state.is_small() {
                continue;
            }
            if self.can_lose(gaps.count())
                && let Some(edited) = self.apply(state, gaps, style)
                && state.attempt(edited).await
            {
                self.misses.retain(|&other| other != style);
                self.styles[..=position].rotate_right(1);
                self.axis = Axis::new(state.schema, &state.best, self.id);
                return true;
            }
            if misses < MAX_STYLE_MISSES {
                self.misses.push(style);
            }
        }
        false
    }

    fn apply(&self, state: &State, gaps: &Gaps, style: CutStyle) -> Option<Parsed> {
        let first = apply(state.schema, &state.best, &self.axis, gaps, style)?;
        self.partners.iter().try_fold(first, |input, &id| {
            let axis = Axis::new(state.schema, &input, id);
            let style = if axis.pointers.is_empty() {
                CutStyle::Keep
            } else {
                CutStyle::Narrow
            };
            apply(state.schema, &input, &axis, gaps, style)
        })
    }

    async fn run(&mut self, state: &mut State<'_>, depth: Depth) {
        if depth == Depth::Halves {
            self.keep_few(state).await;
            self.drop_unused(state).await;
            // Once most of the input lies on other axes, each attempt would pay for running those.
            let mut before = state.size.side;
            while self.halve(state).await
                && (state.is_small() || state.size.side <= before - before / 8)
            {
                before = state.size.side;
            }
            return;
        }
        self.drop_unused(state).await;
        if self.holds_nothing() && self.axis.length > MAX_MISSES {
            return;
        }

        if !state.is_small() {
            self.trim(state).await;
        }
        let (mut width, mut attempts) = (self.axis.length.div_ceil(2), 0);
        while width > 0 {
            let length = self.axis.length;
            // From the end, so that a cut does not move the chunks that are still to be tried.
            let (mut end, mut misses) = (length, 0);
            self.misses.clear();
            while end > 0 && !state.gives_up(misses) && misses < MAX_MISSES {
                let start = end.saturating_sub(width);
                let is_cut = self.cut(state, &(start..end).into()).await;
                misses = if is_cut { 0 } else { misses + 1 };
                end = start.min(self.axis.length);
                attempts += 1;
                if state.has_tried_enough(attempts) {
                    return;
                }
            }
            let gained_nothing = !state.is_small() && self.axis.length == length;
            width = narrower(width.min(self.axis.length), gained_nothing);
        }
    }

    /// Many failures show on almost any input, and tiny candidates cost next to nothing to run.
    async fn keep_few(&mut self, state: &mut State<'_>) {
        for kept in [self.axis.min_length.max(1), 8, 256] {
            let start = if state.has_large_grid() {
                kept.div_ceil(2)
            } else {
                kept
            };
            let rest = start..self.axis.length.saturating_sub(kept - start);
            if kept < self.axis.length / 4 && self.cut(state, &rest.into()).await {
                return;
            }
        }
    }

    async fn halve(&mut self, state: &mut State<'_>) -> bool {
        let length = self.axis.length;
        if state.has_large_grid() && self.halve_inside(state).await {
            return true;
        }
        for parts in [2, 4] {
            let width = length / parts;
            for part in (0..parts).rev() {
                // The last chunk ends the axis, and the first one starts after the remainder.
                let end = length - (parts - 1 - part) * width;
                if self.cut(state, &(end - width..end).into()).await {
                    return true;
                }
            }
        }
        false
    }

    /// A grid's border is seldom like its inside, and cannot be brought back once it is cut.
    async fn halve_inside(&mut self, state: &mut State<'_>) -> bool {
        let length = self.axis.length;
        let chunks = [(1, 3), (2, 3), (1, 2)]
            .map(|(from, to)| Gaps::from((from * length / 4).max(1)..to * length / 4));
        for gaps in &chunks {
            if self.cut(state, gaps).await {
                return true;
            }
        }
        false
    }

    /// Finds the shortest start that fails, for a failure that needs the length itself.
    async fn trim(&mut self, state: &mut State<'_>) {
        let length = self.axis.length;
        if !self
            .cut(state, &(length.saturating_sub(1)..length).into())
            .await
        {
            return;
        }
        let length = self.axis.length;
        let styles = self.styles.split_off(1);
        bisect(length as u64, async |removed| {
            let kept = length - removed as usize;
            self.cut(state, &(kept..self.axis.length).into()).await
        })
        .await;
        self.styles.extend(styles);
    }

    /// Removes all positions that no value names.
    async fn drop_unused(&mut self, state: &mut State<'_>) {
        let (best, length) = (Rc::clone(&state.best), self.axis.length);
        let named = self.axis.pointers.iter().flat_map(|(pointer, turns)| {
            turns
                .clone()
                .filter_map(|turn| pointer.position(&best.get(pointer.variable, turn)))
        });
        let mut used: Vec<usize> = named.filter(|&position| position < length).collect();
        if used.is_empty() {
            return;
        }
        used.sort_unstable();
        let starts = [0]
            .into_iter()
            .chain(used.iter().map(|position| position + 1));
        let ends = used.iter().copied().chain([length]);
        let gaps: Gaps = starts.zip(ends).map(|(start, end)| start..end).collect();
        if let Some(edited) = apply(state.schema, &best, &self.axis, &gaps, CutStyle::Narrow)
            && state.attempt(edited).await
        {
            self.axis = Axis::new(state.schema, &state.best, self.id);
        }
    }
}
