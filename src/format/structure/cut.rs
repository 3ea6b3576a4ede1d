//! Taking positions out of an axis, with counts and indices kept in step.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::draft::Draft;
use super::grammar::Unit;
use super::layout::{Layout, Link, Pointer};
use super::roles::Kind;

/// What becomes of whatever pointed at, or lay in, the positions that go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mend {
    /// An edge or query that names one goes too.
    Drop,
    /// Each merges into a neighbour along an edge, which keeps a tree a tree.
    Contract { last_edge_first: bool },
    /// Ranges close over the gap.
    Narrow,
    /// A permutation keeps the order of the values that stay.
    Rank,
    /// A number is added to the one beside it, and a one-off cell moves there.
    Carry { forward: bool },
}

#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub axis: usize,
    pub gone: Range<usize>,
    pub mend: Mend,
}

impl Cut {
    pub(super) fn apply(&self, layout: &Layout) -> Option<String> {
        let axis = &layout.axes[self.axis];
        let mut draft = Draft::new(&layout.text);
        if let Some(count) = axis.count {
            draft.write(count, axis.len - self.gone.len());
        }
        let links = layout.links(self.axis);
        let merger = match self.mend {
            Mend::Contract { last_edge_first } => self.merge(&links, last_edge_first),
            _ => Merger::default(),
        };
        for &index in &axis.runs {
            let run = &layout.runs[index];
            if run.plus < 0 && links.iter().any(|link| link.run == index && !link.implicit) {
                let spent: Vec<_> = merger.spent.iter().filter(|edge| edge.0 == index).collect();
                if spent.len() != self.gone.len() {
                    return None;
                }
                spent
                    .iter()
                    .for_each(|&&(_, member)| draft.erase_members(run, member..member + 1));
            } else {
                let first = self.gone.start.saturating_sub(usize::from(run.plus < 0));
                draft.erase_members(
                    run,
                    first * run.times..(first + self.gone.len()) * run.times,
                );
            }
        }
        match self.mend {
            Mend::Rank => self.rank(layout, &mut draft),
            _ => self.redirect(layout, &links, &merger, &mut draft)?,
        }
        if let Mend::Carry { forward } = self.mend {
            self.carry(layout, forward, &mut draft)?;
        }
        Some(draft.finish())
    }

    /// The new number of a position; for one that goes, of the nearest that stays on that side.
    fn renumber(&self, position: usize, upward: bool, len: usize) -> usize {
        let moved = if position < self.gone.start {
            position
        } else if position >= self.gone.end {
            position - self.gone.len()
        } else {
            self.gone.start.saturating_sub(usize::from(!upward))
        };
        moved.min((len - self.gone.len()).saturating_sub(1))
    }

    /// Renumbers the pointers, and drops the members of other runs that make no sense any more.
    fn redirect(
        &self,
        layout: &Layout,
        links: &[Link],
        merger: &Merger,
        draft: &mut Draft,
    ) -> Option<()> {
        let axis = &layout.axes[self.axis];
        let mut dropped: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
        let mut edges = HashSet::new();
        let untouched =
            |link: &&Link| !self.gone.contains(&link.from) && !self.gone.contains(&link.to);
        edges.extend(links.iter().filter(untouched).map(|link| {
            (
                link.run,
                self.renumber(link.from, true, axis.len),
                self.renumber(link.to, true, axis.len),
            )
        }));
        for pointers in axis.pointers.chunk_by(|a, b| a.owner == b.owner) {
            let mut targets = Vec::new();
            let mut touched = 0;
            for (nth, pointer) in pointers.iter().enumerate() {
                let Some(target) = pointer.target else {
                    continue;
                };
                touched += usize::from(self.gone.contains(&target));
                let merged = merger.into.get(&target).copied().unwrap_or(target);
                let upward = self.mend == Mend::Narrow && nth == 0 && pointers.len() > 1;
                targets.push(self.renumber(merged, upward, axis.len));
                draft.write(pointer.word, *targets.last()? as i64 + pointer.base);
            }
            let Some((run, member)) = pointers[0].owner.filter(|_| touched > 0) else {
                continue;
            };
            let senseless = match (self.mend, &targets[..]) {
                (Mend::Drop, _) => true,
                (Mend::Contract { .. }, &[from, to, ..]) if !self.is_queried(layout, run) => {
                    from == to || edges.contains(&(run, to, from)) || !edges.insert((run, from, to))
                }
                (Mend::Narrow, &[from, to, ..]) => touched > 1 && from > to,
                _ => false,
            };
            if senseless && layout.axis_of[run] != self.axis {
                dropped
                    .entry(layout.axis_of[run])
                    .or_default()
                    .insert(member / layout.runs[run].times);
            }
        }
        for (other, positions) in dropped {
            let other = &layout.axes[other];
            if let Some(count) = other.count {
                draft.write(count, other.len.checked_sub(positions.len())?);
            }
            for run in other.runs.iter().map(|&run| &layout.runs[run]) {
                positions
                    .iter()
                    .for_each(|at| draft.erase_members(run, at * run.times..(at + 1) * run.times));
            }
        }
        Some(())
    }

    /// Whether the pairs in `run` ask about a graph that an earlier run spells out.
    fn is_queried(&self, layout: &Layout, run: usize) -> bool {
        let first = layout.axes[self.axis]
            .pointers
            .iter()
            .find_map(|pointer| pointer.owner);
        first.is_some_and(|(edges, _)| edges != run)
    }

    fn merge(&self, links: &[Link], last_edge_first: bool) -> Merger {
        let mut merger = Merger::default();
        let Some(first) = links.first() else {
            return merger;
        };
        let mut edges: Vec<&Link> = links.iter().filter(|link| link.run == first.run).collect();
        if last_edge_first {
            edges.reverse();
        }
        let mut leaving: HashMap<usize, Vec<(usize, &Link)>> = HashMap::new();
        let mut queue = VecDeque::new();
        for edge in edges {
            // A child merges into its parent, never the other way.
            let ways = [(edge.to, edge.from), (edge.from, edge.to)];
            for (near, far) in ways.into_iter().take(if edge.implicit { 1 } else { 2 }) {
                match (self.gone.contains(&near), self.gone.contains(&far)) {
                    (false, true) => queue.push_back((near, far, edge)),
                    (true, true) => leaving.entry(near).or_default().push((far, edge)),
                    (_, false) => {}
                }
            }
        }
        while let Some((kept, vertex, edge)) = queue.pop_front() {
            if let Entry::Vacant(entry) = merger.into.entry(vertex) {
                entry.insert(kept);
                merger.spent.push((edge.run, edge.member));
                let onward = leaving.remove(&vertex).unwrap_or_default();
                queue.extend(onward.into_iter().map(|(far, edge)| (kept, far, edge)));
            }
        }
        merger
    }

    fn rank(&self, layout: &Layout, draft: &mut Draft) {
        let axis = &layout.axes[self.axis];
        let run_of = |pointer: &Pointer| pointer.owner.map(|(run, _)| run);
        for pointers in axis.pointers.chunk_by(|a, b| run_of(a) == run_of(b)) {
            let along = run_of(&pointers[0]).is_some_and(|run| layout.axis_of[run] == self.axis);
            let goes = |pointer: &&Pointer| {
                pointer
                    .owner
                    .is_some_and(|(_, member)| self.gone.contains(&member))
            };
            let mut freed: Vec<usize> = pointers
                .iter()
                .filter(goes)
                .filter_map(|pointer| pointer.target)
                .collect();
            freed.sort_unstable();
            for pointer in pointers {
                let Some(target) = pointer.target else {
                    continue;
                };
                let rank = if along {
                    target.saturating_sub(freed.partition_point(|&value| value < target))
                } else {
                    self.renumber(target, false, axis.len)
                };
                draft.write(pointer.word, rank as i64 + pointer.base);
            }
        }
    }

    /// `None` if there is nothing to carry.
    fn carry(&self, layout: &Layout, forward: bool, draft: &mut Draft) -> Option<()> {
        let (text, from) = (&layout.text, self.gone.start);
        let to = if forward {
            self.gone.end
        } else {
            from.checked_sub(1)?
        };
        let bytes = text.source().as_bytes();
        let mut carried = false;
        for run in layout.axes[self.axis]
            .runs
            .iter()
            .map(|&run| &layout.runs[run])
        {
            if run.times != 1 || from.max(to) >= run.len() {
                continue;
            }
            let (source, target) = (run.member(from), run.member(to));
            let (words, mut cells): (Vec<_>, Vec<_>) = match run.unit {
                Unit::Case => continue,
                Unit::Row => (
                    text.words_of(source).zip(text.words_of(target)).collect(),
                    Vec::new(),
                ),
                Unit::Word => (source.zip(target).collect(), Vec::new()),
                Unit::Character => (Vec::new(), source.zip(target).collect()),
            };
            for (source, target) in words {
                match layout.role_of(source).kind {
                    Kind::Number if layout.places[source].field == layout.places[target].field => {
                        draft.write(target, text.number(source)? + text.number(target)?);
                        carried = true;
                    }
                    Kind::String { .. } => cells.extend(text.span(source).zip(text.span(target))),
                    _ => {}
                }
            }
            for (source, target) in cells {
                if bytes[target].is_ascii()
                    && memchr::memchr_iter(bytes[source], bytes).nth(1).is_none()
                {
                    draft.write_character(target, bytes[source]);
                    carried = true;
                }
            }
        }
        carried.then_some(())
    }
}

/// Which position each one that goes is merged into, and the edges that this uses up.
#[derive(Default)]
struct Merger {
    into: HashMap<usize, usize>,
    spent: Vec<(usize, usize)>,
}
