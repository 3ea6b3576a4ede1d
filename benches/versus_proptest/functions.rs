//! Ten right functions, each followed by a wrong one with a mistake that people make.

use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub struct Graph {
    pub n: usize,
    pub u_v: Vec<(usize, usize)>,
}

#[derive(Debug, Deserialize)]
pub struct List {
    pub a: Vec<usize>,
}

impl Graph {
    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let touching = self
            .u_v
            .iter()
            .filter(move |&&(u, v)| u == vertex || v == vertex);
        touching.map(move |(u, v)| u + v - vertex)
    }

    /// By vertex, from 1.
    fn distances(&self, start: usize) -> Vec<Option<usize>> {
        let (mut distances, mut queue) = (vec![None; self.n + 1], vec![(start, 0)]);
        distances[start] = Some(0);
        let mut done = 0;
        while let Some(&(vertex, distance)) = queue.get(done) {
            done += 1;
            for next in self.neighbours(vertex) {
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push((next, distance + 1));
                }
            }
        }
        distances
    }

    fn depth(&self, vertex: usize, parent: usize) -> usize {
        let children = self.neighbours(vertex).filter(|&next| next != parent);
        children
            .map(|child| 1 + self.depth(child, vertex))
            .max()
            .unwrap_or(0)
    }

    /// The least cover of a subtree: without its root, and with it.
    fn covers(&self, vertex: usize, parent: usize) -> (usize, usize) {
        let children = self.neighbours(vertex).filter(|&next| next != parent);
        (children.map(|child| self.covers(child, vertex))).fold((0, 1), |sum, child| {
            (sum.0 + child.1, sum.1 + child.0.min(child.1))
        })
    }

    fn is_bipartite_around(&self, start: usize) -> bool {
        let distances = self.distances(start);
        (self.u_v.iter()).all(|&(u, v)| distances[u].is_none() || distances[u] != distances[v])
    }
}

pub fn diameter(tree: &Graph) -> usize {
    let distances = tree.distances(1);
    tree.depth((1..=tree.n).max_by_key(|&it| distances[it]).unwrap(), 0)
}

pub fn diameter_through_root(tree: &Graph) -> usize {
    let mut depths: Vec<usize> = tree.neighbours(1).map(|it| 1 + tree.depth(it, 1)).collect();
    depths.sort_unstable();
    depths.iter().rev().take(2).sum()
}

pub fn height(tree: &Graph) -> usize {
    tree.depth(1, 0)
}

pub fn height_in_order(tree: &Graph) -> usize {
    let mut depths = vec![0; tree.n + 1];
    for &(u, v) in &tree.u_v {
        depths[u.max(v)] = depths[u.min(v)] + 1;
    }
    depths.into_iter().max().unwrap()
}

pub fn cover(tree: &Graph) -> usize {
    let (without, with) = tree.covers(1, 0);
    without.min(with)
}

pub fn smaller_class(tree: &Graph) -> usize {
    let odd = tree
        .distances(1)
        .iter()
        .flatten()
        .filter(|&it| it % 2 == 1)
        .count();
    odd.min(tree.n - odd)
}

pub fn is_bipartite(graph: &Graph) -> bool {
    (1..=graph.n).all(|start| graph.is_bipartite_around(start))
}

pub fn first_is_bipartite(graph: &Graph) -> bool {
    graph.is_bipartite_around(1)
}

pub fn is_forest(graph: &Graph) -> bool {
    let mut component: Vec<usize> = (0..=graph.n).collect();
    graph.u_v.iter().all(|&(u, v)| {
        let (from, to) = (component[u], component[v]);
        (component.iter_mut().filter(|it| **it == from)).for_each(|it| *it = to);
        from != to
    })
}

pub fn has_few_edges(graph: &Graph) -> bool {
    graph.u_v.len() < graph.n
}

pub fn distance(graph: &Graph) -> Option<usize> {
    graph.distances(1)[graph.n]
}

/// Breadth-first search, but with a stack.
pub fn depth_first_distance(graph: &Graph) -> Option<usize> {
    let (mut distances, mut stack) = (vec![None; graph.n + 1], vec![(1, 0)]);
    distances[1] = Some(0);
    while let Some((vertex, distance)) = stack.pop() {
        for next in graph.neighbours(vertex) {
            if distances[next].is_none() {
                distances[next] = Some(distance + 1);
                stack.push((next, distance + 1));
            }
        }
    }
    distances[graph.n]
}

pub fn increasing(List { a }: &List) -> usize {
    let mut longest: Vec<usize> = Vec::new();
    for value in a {
        let before = a.iter().zip(&longest).filter(|it| it.0 < value);
        longest.push(1 + before.map(|it| *it.1).max().unwrap_or(0));
    }
    longest.into_iter().max().unwrap()
}

pub fn greedy_increasing(List { a }: &List) -> usize {
    let from = |start: usize| {
        let take = |(last, count), &next| {
            if next > last {
                (next, count + 1)
            } else {
                (last, count)
            }
        };
        a[start..].iter().fold((0, 0), take).1
    };
    (0..a.len()).map(from).max().unwrap()
}

fn cycles(List { a }: &List) -> impl Iterator<Item = usize> {
    (1..=a.len()).map(|start| {
        let walk = std::iter::successors(Some(a[start - 1]), |&at| Some(a[at - 1]));
        1 + walk.take_while(|&at| at != start).count()
    })
}

pub fn order(list: &List) -> usize {
    let multiple = |of: usize, length| (1..=length).map(|it| it * of).find(|it| it % length == 0);
    cycles(list).try_fold(1, multiple).unwrap()
}

pub fn longest_cycle(list: &List) -> usize {
    cycles(list).max().unwrap()
}

/// Which sums below `length` some of the values add up to.
fn reachable(List { a }: &List, length: usize) -> Vec<bool> {
    let mut table = vec![false; length.min(1 + a.iter().sum::<usize>())];
    table[0] = true;
    for &value in a {
        for sum in (value..table.len()).rev() {
            table[sum] |= table[sum - value];
        }
    }
    table
}

/// The least difference between two parts.
pub fn partition(list: &List) -> usize {
    let total: usize = list.a.iter().sum();
    total
        - 2 * reachable(list, total / 2 + 1)
            .iter()
            .rposition(|&it| it)
            .unwrap()
}

pub fn greedy_partition(List { a }: &List) -> usize {
    let mut sorted = a.clone();
    sorted.sort_unstable();
    sorted.into_iter().rev().fold(0, usize::abs_diff)
}

pub fn subset_sums(list: &List) -> usize {
    reachable(list, 1001).into_iter().filter(|&it| it).count()
}

pub fn subset_sums_in_short_table(list: &List) -> usize {
    reachable(list, 1000).into_iter().filter(|&it| it).count()
}
