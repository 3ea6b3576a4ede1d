//! Measures of the graphs that indices spell: trees, connection, cycles, repeated edges.

use std::collections::{BTreeMap, HashSet};

use super::super::grammar::Field;
use super::super::layout::{Layout, Link};
use super::{Constant, Event, Measure, Survey};

pub(super) fn measure(layout: &Layout, survey: &mut Survey) {
    for (index, axis) in layout
        .axes
        .iter()
        .enumerate()
        .filter(|(_, axis)| !axis.pointers.is_empty())
    {
        let mut marks: BTreeMap<Field, i64> = BTreeMap::new();
        for pointer in &axis.pointers {
            *marks.entry(layout.places[pointer.word].field).or_default() +=
                i64::from(pointer.target.is_none());
        }
        for (field, marks) in marks {
            survey.note(field, Measure::Constant(Constant::Marks), marks);
        }
        for links in layout.links(index).chunk_by(|a, b| a.run == b.run) {
            graph(layout.runs[links[0].run].field, axis.len, links, survey);
        }
        // A graph that has lost its last edge has no links to be measured by.
        for run in layout
            .runs
            .iter()
            .filter(|run| run.len() == 0 && axis.len > 1)
        {
            let is_same_case = axis.count.is_some_and(|count| {
                run.counted_by
                    .is_some_and(|own| layout.places[own].case == layout.places[count].case)
            });
            survey.event(run.field, Event::Disconnected, is_same_case);
        }
    }
}

fn graph(field: Field, vertices: usize, links: &[Link], survey: &mut Survey) {
    let mut edges = HashSet::new();
    let (mut parallel, mut opposed) = (false, false);
    for link in links {
        opposed |= link.from != link.to && edges.contains(&(link.to, link.from));
        parallel |= !edges.insert((link.from, link.to));
        if link.implicit {
            survey.event(
                field,
                Event::ComparesToOwnPosition(link.to.cmp(&link.from)),
                true,
            );
        }
    }
    survey.event(field, Event::ParallelEdges, parallel);
    survey.event(field, Event::OpposedEdges, opposed);
    // A few pairs among very many positions are no graph, and not worth the memory.
    if vertices > 4 * links.len() + 64 {
        [Event::Disconnected, Event::OutOfReach, Event::Isolated]
            .into_iter()
            .for_each(|event| survey.event(field, event, true));
        return;
    }
    let mut leaving = vec![Vec::new(); vertices];
    let mut touching = vec![Vec::new(); vertices];
    for link in links {
        leaving[link.from].push(link.to);
        touching[link.from].push(link.to);
        touching[link.to].push(link.from);
    }
    let mut reached = vec![false; vertices];
    let components = (0..vertices)
        .filter(|&start| flood(&touching, start, &mut reached) > 0)
        .count();
    survey.event(field, Event::Disconnected, components > 1);
    survey.event(field, Event::Cycle, links.len() + components > vertices);
    survey.event(
        field,
        Event::Isolated,
        vertices > 1 && touching.iter().any(Vec::is_empty),
    );
    survey.event(
        field,
        Event::OutOfReach,
        flood(&leaving, 0, &mut vec![false; vertices]) < vertices,
    );
    survey.event(field, Event::DirectedCycle, has_cycle(&leaving));
    survey.note(
        field,
        Measure::Degree,
        touching.iter().map(Vec::len).max().unwrap_or(0) as i64,
    );
}

/// How many vertices are newly reached from `start`.
fn flood(neighbours: &[Vec<usize>], start: usize, reached: &mut [bool]) -> usize {
    let mut stack = vec![start];
    let mut count = 0;
    while let Some(vertex) = stack.pop() {
        if !std::mem::replace(&mut reached[vertex], true) {
            count += 1;
            stack.extend(&neighbours[vertex]);
        }
    }
    count
}

fn has_cycle(leaving: &[Vec<usize>]) -> bool {
    let mut entering = vec![0_usize; leaving.len()];
    leaving.iter().flatten().for_each(|&to| entering[to] += 1);
    let mut free: Vec<usize> = (0..leaving.len())
        .filter(|&vertex| entering[vertex] == 0)
        .collect();
    while let Some(vertex) = free.pop() {
        for &to in &leaving[vertex] {
            entering[to] -= 1;
            free.extend((entering[to] == 0).then_some(to));
        }
    }
    entering.iter().any(|&left| left > 0)
}
