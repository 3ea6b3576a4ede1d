//! The inputs at the limits punish a solution that does the same work again and again.
//!
//! Reaching a time limit takes seconds, so the ordinary tests count steps.

use std::collections::{HashMap, HashSet, VecDeque};

use banrye::Problem;

use crate::common;

type Cell = (usize, usize);

fn shape(problem: &str, name: &str, side: usize) -> String {
    let mut shapes = Problem::find(problem).unwrap().extremes(1, side);
    shapes.find(|shape| shape.0 == name).unwrap().1
}

fn neighbours((row, column): Cell) -> [Cell; 4] {
    [
        (row + 1, column),
        (row.wrapping_sub(1), column),
        (row, column + 1),
        (row, column.wrapping_sub(1)),
    ]
}

/// The cells of the first grid of an input, whose size is on the first line with a space.
fn cells(input: &str) -> HashMap<Cell, char> {
    let rows = input.lines().skip_while(|line| !line.contains(' ')).skip(1);
    let rows = rows.take_while(|&line| line != "0").enumerate();
    rows.flat_map(|(row, line)| {
        line.char_indices()
            .map(move |(column, cell)| ((row, column), cell))
    })
    .collect()
}

/// How often a search per fire enters each cell, on average.
fn visits_per_cell(input: &str, fire: char, wall: char) -> usize {
    let cells = cells(input);
    let mut fires: Vec<Cell> = cells
        .keys()
        .copied()
        .filter(|at| cells[at] == fire)
        .collect();
    fires.sort_unstable();
    let mut arrival: HashMap<Cell, usize> = fires.iter().map(|&at| (at, 0)).collect();
    let mut visits = 0;
    for start in fires {
        let mut queue = VecDeque::from([(start, 1)]);
        while let Some((at, minute)) = queue.pop_front() {
            visits += 1;
            for next in neighbours(at) {
                let is_open = cells.get(&next).is_some_and(|&cell| cell != wall);
                if is_open && arrival.get(&next).is_none_or(|&known| minute < known) {
                    arrival.insert(next, minute);
                    queue.push_back((next, minute + 1));
                }
            }
        }
    }
    visits / cells.len()
}

#[test]
fn a_search_per_fire_takes_time_quadratic_in_the_cells() {
    for (problem, fire, wall) in [
        ("fire", 'F', '#'),
        ("multi-fire", 'F', '#'),
        ("building-fire", '*', '#'),
        ("flood", '*', 'X'),
    ] {
        let visits = |side| visits_per_cell(&shape(problem, "fires-in-line", side), fire, wall);
        let (small, large) = (visits(14), visits(28));
        assert!(
            small >= 3 && large >= 3 * small,
            "{problem}: {small}, {large}"
        );
    }
}

/// The keys and the locked doors that a search meets, in order, if it never opens a door.
fn keys_and_doors_met(input: &str) -> Vec<char> {
    let mut cells = cells(input);
    let (mut met, mut queue) = (Vec::new(), VecDeque::from([(1, 0)]));
    while let Some(at) = queue.pop_front() {
        match cells.remove(&at) {
            None | Some('*') => {}
            Some(door @ 'A'..='Z') => met.push(door),
            Some(cell) => {
                met.extend(Some(cell).filter(char::is_ascii_lowercase));
                queue.extend(neighbours(at));
            }
        }
    }
    met
}

#[test]
fn a_list_of_doors_per_key_takes_hundreds_of_millions_of_steps() {
    let count = |met: &[char], wanted| met.iter().filter(|&&cell| cell == wanted).count();
    let cases = |input: &str| input.lines().next().unwrap().parse::<usize>().unwrap();

    let sealed = shape("keys", "many-keys-for-sealed-doors", usize::MAX);
    let met = keys_and_doors_met(&sealed);
    assert_eq!(count(&met, 'K'), 0);
    assert!(count(&met, 'k') * sealed.matches('K').count() > 2_000_000_000);

    let waiting = shape("keys", "many-keys-for-waiting-doors", usize::MAX);
    let met = keys_and_doors_met(&waiting);
    let before_any_key = met.split(|&cell| cell == 'k').next().unwrap();
    assert!(cases(&waiting) * count(before_any_key, 'K') * count(&met, 'k') > 700_000_000);
}

fn switches(input: &str) -> Vec<(Cell, Cell)> {
    let words = input.split_whitespace().skip(2);
    let numbers: Vec<usize> = words.map(|word| word.parse().unwrap()).collect();
    let lines = numbers.as_chunks().0.iter();
    lines.map(|&[x, y, a, b]| ((x, y), (a, b))).collect()
}

#[test]
fn a_search_from_the_first_room_finds_about_one_more_room_each_time() {
    let side = 20;
    let lights: HashMap<Cell, Cell> = switches(&shape("lights", "one-search-per-room", side))
        .into_iter()
        .collect();
    let (mut lit, mut searches) = (HashSet::from([(1, 1)]), 0);
    while lit.len() < side * side {
        searches += 1;
        assert!(searches <= side * side, "some rooms are never lit");
        let (mut seen, mut queue) = (HashSet::from([(1, 1)]), VecDeque::from([(1, 1)]));
        while let Some(room) = queue.pop_front() {
            lit.extend(lights.get(&room));
            let around = neighbours(room).into_iter();
            queue.extend(around.filter(|next| lit.contains(next) && seen.insert(*next)));
        }
    }
    assert!(searches >= side * side - 2 * side, "{searches}");
}

#[test]
fn switches_are_repeated_up_to_the_limit() {
    for (name, distinct) in [
        ("one-switch-repeated", 1),
        ("chain-of-repeated-switches", 99),
    ] {
        let switches = switches(&shape("lights", name, usize::MAX));
        assert_eq!(switches.len(), 20_000);
        assert_eq!(HashSet::<_>::from_iter(switches).len(), distinct);
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_slow_solution_is_right_and_is_stopped_at_the_limits() {
    let table =
        std::fs::read_to_string(common::repository("tests/solutions/expected.tsv")).unwrap();
    let mut problems = HashSet::new();
    for row in table.lines() {
        let [file, problem, verdicts, _, "slow"] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        if !common::installed(if file.ends_with(".c") { "gcc" } else { "g++" }) {
            return;
        }
        let hunt = |flags| {
            let file = common::repository("tests/solutions").join(file);
            let flags = format!("--problem {problem} --seed 1 --jobs 1 {flags}");
            common::Workspace::new().hunt(file, &flags)["verdict"].take()
        };
        assert_eq!(hunt("--max-size 3 --cases 1000"), "none-found", "{file}");
        let verdict = hunt("--cases 200");
        assert!(
            verdicts.split('|').any(|wanted| verdict == wanted),
            "{file}: {verdict}"
        );
        problems.insert(problem);
    }
    assert_eq!(problems.len(), Problem::all().count());
}
