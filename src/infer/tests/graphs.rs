//! Graphs shrink within the rules that all examples keep.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::shrinking::{print, rows, shrunk};
use crate::format::UnionFind;
use crate::random::Random;

fn connected_graph(random: &mut Random) -> String {
    let n = random.random_range(12..18);
    let mut names: Vec<i64> = (1..=n as i64).collect();
    names.shuffle(random);
    let extra: Vec<usize> = (0..random.random_range(2..9))
        .map(|_| random.random_range(1..n))
        .collect();
    let later_ends = (1..n).chain(extra);
    let pairs: BTreeSet<_> = later_ends.map(|v| (random.random_range(0..v), v)).collect();
    let mut edges: Vec<Vec<i64>> = pairs
        .iter()
        .map(|&(u, v)| vec![names[u], names[v], random.random_range(1..=100)])
        .collect();
    edges.shuffle(random);
    format!("{n} {}\n{}", edges.len(), print(edges))
}

fn is_simple_and_connected(input: &str) -> bool {
    let rows = rows(input);
    let (n, edges) = (rows[0][0], &rows[1..]);
    let ends = || edges.iter().map(|e| (e[0].min(e[1]), e[0].max(e[1])));
    let mut components = UnionFind::new(n as usize + 1);
    let joins = ends().filter(|&(u, v)| components.join(u as usize, v as usize));
    rows[0][1] == edges.len() as i64
        && ends().all(|(u, v)| 1 <= u && u < v && v <= n)
        && ends().collect::<BTreeSet<_>>().len() == edges.len()
        && joins.count() as i64 == n - 1
}

#[test]
fn a_graph_with_a_cycle_becomes_a_triangle() {
    let has_cycle = |input: &str| rows(input)[0][1] >= rows(input)[0][0];
    let result = shrunk(connected_graph, is_simple_and_connected, has_cycle);
    assert_eq!(rows(&result)[0], [3, 3]);
}
