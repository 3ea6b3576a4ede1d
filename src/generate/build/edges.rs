//! Making any list of pairs a graph of the wanted kind. Edges that do no harm are kept.

use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::format::UnionFind;
use crate::generate::plan::GraphRules;
use crate::random::Random;

type Edge = (usize, usize);

/// Random pairs to try before taking the first that is free, which is fast in a dense graph too.
const MAX_DRAWS: usize = 4;

struct EdgeSet {
    rules: GraphRules,
    used: FxHashSet<Edge>,
}

impl EdgeSet {
    /// Whether the edge was allowed.
    fn insert(&mut self, (from, to): Edge) -> bool {
        let is_flipped = self.rules.is_undirected && from > to;
        let key = if is_flipped { (to, from) } else { (from, to) };
        !(self.rules.has_no_loops && from == to)
            && (!self.rules.has_no_repeats || self.used.insert(key))
    }
}

/// The vertices are numbered from 0. `None` if there is no such graph.
pub(super) fn repair(
    edges: &mut [Edge],
    vertices: usize,
    rules: GraphRules,
    random: &mut Random,
) -> Option<()> {
    let mut set = EdgeSet {
        rules,
        used: FxHashSet::default(),
    };
    set.used
        .reserve(usize::from(rules.has_no_repeats) * edges.len());
    let vacant = match rules.is_connected {
        true => connect(edges, vertices, &mut set, random)?,
        false if rules.is_forest => {
            break_cycles(edges, vertices, random)?;
            Vec::new()
        }
        false => (0..edges.len())
            .filter(|&slot| !set.insert(edges[slot]))
            .collect(),
    };
    let mut all =
        (0..vertices).flat_map(|to| (0..=to).flat_map(move |from| [(from, to), (to, from)]));
    for slot in vacant {
        // One end stays at first, so that the edge keeps near its place.
        let (from, to) = edges[slot];
        let draws = (0..MAX_DRAWS).map(|draw| match draw {
            0 => (from, to.saturating_add(1) % vertices),
            1 => (from, random.random_range(0..vertices)),
            _ => (
                random.random_range(0..vertices),
                random.random_range(0..vertices),
            ),
        });
        edges[slot] = match draws.into_iter().find(|&edge| set.insert(edge)) {
            Some(edge) => edge,
            None if rules.has_no_repeats => all.find(|&edge| set.insert(edge))?,
            None => Some((0, 1)).filter(|_| vertices > 1)?,
        };
    }
    if rules.is_ordered {
        edges
            .iter_mut()
            .for_each(|edge| *edge = (edge.0.min(edge.1), edge.0.max(edge.1)));
    } else if rules.is_acyclic {
        orient(edges);
    }
    Some(())
}

/// Keeps the edges that leave room for a spanning tree, and completes it. Gives the slots left over.
fn connect(
    edges: &mut [Edge],
    vertices: usize,
    set: &mut EdgeSet,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let mut spare = (edges.len() + 1).checked_sub(vertices)?;
    let mut components = UnionFind::new(vertices);
    let mut vacant = Vec::new();
    for (slot, &(from, to)) in edges.iter().enumerate() {
        if components.join(from, to) {
            set.insert((from, to));
        } else if spare > 0 && set.insert((from, to)) {
            spare -= 1;
        } else {
            vacant.push(slot);
        }
    }
    let mut order: Vec<_> = (0..vertices).collect();
    order.shuffle(random);
    for joined in 1..vertices {
        let edge = (order[random.random_range(0..joined)], order[joined]);
        if components.join(edge.0, edge.1) {
            set.insert(edge);
            edges[vacant.pop()?] = edge;
        }
    }
    Some(vacant)
}

/// Moves each edge that closes a cycle. Only the vertices that occur take memory.
fn break_cycles(edges: &mut [Edge], vertices: usize, random: &mut Random) -> Option<()> {
    let (mut components, mut numbers) = (UnionFind::new(4 * edges.len() + 2), FxHashMap::default());
    let mut join = |(from, to): Edge| {
        let [from, to] = [from, to].map(|vertex| {
            let next = numbers.len();
            *numbers.entry(vertex).or_insert(next)
        });
        components.join(from, to)
    };
    let mut from_first = (1..vertices).map(|to| (0, to));
    for edge in edges {
        let moved = (edge.0, random.random_range(0..vertices));
        *edge = [*edge, moved]
            .into_iter()
            .chain(&mut from_first)
            .find(|&edge| join(edge))?;
    }
    Some(())
}

/// Reverses the edges that close a directed cycle in a depth-first search.
fn orient(edges: &mut [Edge]) {
    let mut leaving: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (slot, edge) in edges.iter().enumerate() {
        leaving.entry(edge.0).or_default().push(slot);
    }
    let mut on_path = FxHashSet::default();
    for start in edges.iter().map(|edge| edge.0).collect::<Vec<_>>() {
        let mut path = vec![start];
        while let Some(&vertex) = path.last() {
            on_path.insert(vertex);
            match leaving.get_mut(&vertex).and_then(Vec::pop) {
                Some(slot) if on_path.contains(&edges[slot].1) => {
                    edges[slot] = (edges[slot].1, vertex)
                }
                Some(slot) => path.push(edges[slot].1),
                None => {
                    on_path.remove(&vertex);
                    path.pop();
                }
            }
        }
    }
}

/// `None` is a parent outside the list: the root, or with `has_one_root`, the mark of the root.
pub(super) fn repair_parents(
    parents: &mut [Option<usize>],
    has_one_root: bool,
    random: &mut Random,
) {
    let outside = parents.len();
    let mut components = UnionFind::new(outside + 1);
    let mut has_root = false;
    let mut orphans = Vec::new();
    for (vertex, parent) in parents.iter().enumerate() {
        let is_second_root =
            parent.is_none() && std::mem::replace(&mut has_root, true) && has_one_root;
        if is_second_root || !components.join(vertex, parent.unwrap_or(outside)) {
            orphans.push(vertex);
        }
    }
    let mut root = (0..outside).find(|&vertex| parents[vertex].is_none());
    for orphan in orphans {
        let drawn = random.random_range(0..=orphan);
        let is_attached = components.find(drawn) == components.find(outside);
        parents[orphan] = if is_attached {
            Some(drawn)
        } else {
            root.filter(|_| has_one_root)
        };
        root = root.or(Some(orphan));
        components.join(orphan, outside);
    }
}
