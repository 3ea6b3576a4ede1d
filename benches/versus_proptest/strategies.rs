//! Strategies as an experienced user of proptest writes them: legal by construction, with no
//! filter and no `prop_flat_map`, so that they shrink well.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::functions::{Graph, List};

/// Fisher and Yates's shuffle of 1 to the length. It shrinks towards the identity.
fn shuffled(picks: impl ExactSizeIterator<Item = Index>) -> Vec<usize> {
    let mut labels: Vec<usize> = (1..=picks.len()).collect();
    for (at, pick) in picks.enumerate() {
        labels.swap(at, at - pick.index(at + 1));
    }
    labels
}

/// Each vertex hangs from an earlier one. Labels, and the order and direction of edges, are random.
pub fn tree() -> impl Strategy<Value = Graph> {
    vec(any::<([Index; 3], bool)>(), 2..=16).prop_map(|vertices| {
        let labels = shuffled(vertices.iter().map(|vertex| vertex.0[0]));
        let order = shuffled(vertices[1..].iter().map(|vertex| vertex.0[1]));
        let edge = |child: usize| {
            let ([.., parent], is_flipped) = vertices[child];
            let (u, v) = (labels[parent.index(child)], labels[child]);
            if is_flipped { (v, u) } else { (u, v) }
        };
        Graph {
            n: vertices.len(),
            u_v: order.into_iter().map(edge).collect(),
        }
    })
}

/// Loops and repeated edges are left out.
pub fn graph() -> impl Strategy<Value = Graph> {
    (1..=16_usize, vec(any::<[Index; 2]>(), 0..=16)).prop_map(|(n, pairs)| {
        let mut u_v = Vec::new();
        for [u, v] in pairs.iter().map(|pair| pair.map(|end| 1 + end.index(n))) {
            if u != v && !u_v.contains(&(u, v)) && !u_v.contains(&(v, u)) {
                u_v.push((u, v));
            }
        }
        Graph { n, u_v }
    })
}

pub fn permutation() -> impl Strategy<Value = List> {
    vec(any::<Index>(), 1..=16).prop_map(|picks| List {
        a: shuffled(picks.into_iter()),
    })
}

/// Small values or large ones, scaled down where their sum is too large. One in ten is topped up
/// to the bound.
pub fn bounded_sum() -> impl Strategy<Value = List> {
    let values = prop_oneof![vec(0..10_usize, 1..=16), vec(0..1000_usize, 1..=16)];
    (values, prop::bool::weighted(0.1)).prop_map(|(values, is_full)| {
        let room = 1000 - values.len();
        let total = values.iter().sum::<usize>().max(room);
        let mut a: Vec<usize> = values.iter().map(|it| 1 + it * room / total).collect();
        if is_full {
            a[0] += 1000 - a.iter().sum::<usize>();
        }
        List { a }
    })
}
