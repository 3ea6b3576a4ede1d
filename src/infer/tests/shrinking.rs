//! Without a validator, every input on offer must be legal by a rule that the shrinker never sees.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::format::size;
use crate::infer::shrink::infer;
use crate::infer::{Strictness, shrinker};
use crate::random::{Random, random_at};

type Rows = Vec<Vec<i64>>;

pub(super) fn print(rows: Rows) -> String {
    rows.iter()
        .map(|row| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

pub(super) fn rows(input: &str) -> Rows {
    input
        .lines()
        .map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect())
        .collect()
}

fn several(random: &mut Random, count: i64, most: i64) -> Vec<i64> {
    (0..count).map(|_| random.random_range(1..=most)).collect()
}

/// Shrinks a generated failure, and checks every input on offer.
pub(super) fn shrunk(
    generate: fn(&mut Random) -> String,
    is_legal: fn(&str) -> bool,
    fails: fn(&str) -> bool,
) -> String {
    let examples: Vec<String> = (0..64)
        .map(|index| generate(&mut random_at(0, index)))
        .collect();
    let inferred = infer(&examples, Strictness::LikeExamples);
    for example in &examples {
        assert!(is_legal(example) && inferred.allows(example), "{example}");
    }
    let start = examples.iter().find(|example| fails(example)).unwrap();
    let assert_fit = |offer: &str, best: &str| {
        assert!(
            is_legal(offer) && size(offer) < size(best),
            "from\n{best}to\n{offer}"
        );
    };
    // Rejecting all offers shows the timid ones, which a shrink that succeeds never comes to.
    let mut rejected = shrinker(&examples, start, Strictness::LikeExamples);
    for offer in std::iter::from_fn(|| rejected.propose()).take(200) {
        assert_fit(&offer, start);
    }
    let mut shrinker = shrinker(&examples, start, Strictness::LikeExamples);
    let mut best = start.clone();
    while let Some(offer) = shrinker.propose() {
        assert_fit(&offer, &best);
        if fails(&offer) {
            shrinker.accept();
            best = offer;
        }
    }
    best
}

#[test]
fn a_count_that_never_varies_still_goes_down() {
    let result = shrunk(
        |random| print(vec![vec![50], several(random, 50, 500)]),
        |input| rows(input)[0] == [rows(input)[1].len() as i64],
        |input| rows(input)[1].iter().filter(|&&value| value >= 400).count() >= 3,
    );
    assert_eq!(result, "3\n400 400 400\n");
}

#[test]
fn a_least_count_that_the_generator_keeps_to_is_kept() {
    let generate = |random: &mut Random| {
        let n = random.random_range(3..=8);
        print(vec![vec![n], several(random, n, 50)])
    };
    assert_eq!(
        shrunk(generate, |input| rows(input)[0][0] >= 3, |_| true),
        "3\n1 1 1\n"
    );
}

#[test]
fn sorted_distinct_values_and_an_odd_count_stay_so() {
    let generate = |random: &mut Random| {
        let mut values: Vec<i64> = (1..100).collect();
        values.shuffle(random);
        values.truncate(2 * random.random_range(10..20) + 1);
        values.sort_unstable();
        print(vec![vec![values.len() as i64], values])
    };
    let is_legal =
        |input: &str| rows(input)[0][0] % 2 == 1 && rows(input)[1].is_sorted_by(|a, b| a < b);
    assert_eq!(
        shrunk(generate, is_legal, |input| rows(input)[1].len() > 3),
        "5\n1 2 3 4 5\n"
    );
}

#[test]
fn a_parent_stays_before_its_child() {
    let generate = |random: &mut Random| {
        let n = random.random_range(30..40);
        print(vec![
            vec![n],
            (1..n).map(|child| random.random_range(1..=child)).collect(),
        ])
    };
    let is_legal = |input: &str| {
        let rows = rows(input);
        rows[0][0] == rows[1].len() as i64 + 1
            && rows[1]
                .iter()
                .zip(1..)
                .all(|(parent, child)| (1..=child).contains(parent))
    };
    let is_deep = |input: &str| {
        rows(input)[1]
            .iter()
            .any(|&parent| parent > 1 && rows(input)[1][parent as usize - 2] > 1)
    };
    assert_eq!(shrunk(generate, is_legal, is_deep), "4\n1 2 3\n");
}

#[test]
fn cases_keep_their_closing_line() {
    let generate = |random: &mut Random| {
        let mut lines = Vec::new();
        for _ in 0..random.random_range(3..6) {
            let (width, height) = (random.random_range(1..6), random.random_range(1..6));
            lines.push(vec![width, height]);
            lines.extend((0..height).map(|_| several(random, width, 30)));
        }
        print(lines) + "0 0\n"
    };
    let is_legal = |input: &str| {
        let mut rows = rows(input).into_iter();
        while let Some(&[width @ 1..=5, height @ 1..=5]) = rows.next().as_deref() {
            let body: Rows = rows.by_ref().take(height as usize).collect();
            if body.iter().any(|row| row.len() as i64 != width) {
                return false;
            }
        }
        rows.next().is_none() && input.ends_with("\n0 0\n")
    };
    assert_eq!(
        shrunk(generate, is_legal, |input| input.contains("29")),
        "1 1\n29\n0 0\n"
    );
}

#[test]
fn a_matrix_stays_symmetric_with_zeros_on_its_diagonal() {
    let generate = |random: &mut Random| {
        let n = random.random_range(6..10);
        let weights = several(random, n * n, 99);
        let cell = |y: i64, x: i64| {
            if x == y {
                0
            } else {
                weights[(x.min(y) * n + x.max(y)) as usize]
            }
        };
        format!(
            "{n}\n{}",
            print(
                (0..n)
                    .map(|y| (0..n).map(|x| cell(y, x)).collect())
                    .collect()
            )
        )
    };
    let is_legal = |input: &str| {
        let matrix = &rows(input)[1..];
        (0..matrix.len()).all(|y| {
            (0..matrix.len())
                .all(|x| matrix[y][x] == matrix[x][y] && (matrix[y][x] == 0) == (x == y))
        })
    };
    assert_eq!(
        shrunk(generate, is_legal, |input| rows(input).len() > 3),
        "3\n0 1 1\n1 0 1\n1 1 0\n"
    );
}

#[test]
fn rows_of_digits_are_a_grid_whose_corners_stay_open() {
    let generate = |random: &mut Random| {
        let (height, width) = (random.random_range(6..10), random.random_range(6..10));
        let mut cells: Vec<char> = (0..height * width)
            .map(|_| if random.random_bool(0.5) { '1' } else { '0' })
            .collect();
        (cells[0], cells[height * width - 1]) = ('1', '1');
        let lines: String = cells
            .chunks(width)
            .map(|row| String::from_iter(row) + "\n")
            .collect();
        format!("{height} {width}\n{lines}")
    };
    let is_legal = |input: &str| {
        let (header, grid) = input.split_once('\n').unwrap();
        let sides = &rows(header)[0];
        grid.starts_with('1')
            && grid.ends_with("1\n")
            && grid.lines().count() as i64 == sides[0]
            && grid.lines().all(|row| row.len() as i64 == sides[1])
    };
    assert_eq!(shrunk(generate, is_legal, |_| true), "2 2\n10\n01\n");
}

#[test]
fn a_pop_never_comes_before_its_push() {
    let generate = |random: &mut Random| {
        let (count, mut depth) = (random.random_range(20..30), 0);
        let commands = (0..count).map(|_| {
            let pops = depth > 0 && random.random_bool(0.5);
            depth += if pops { -1 } else { 1 };
            if pops {
                "pop\n".to_owned()
            } else {
                format!("push {}\n", random.random_range(1..100))
            }
        });
        format!("{count}\n{}", commands.collect::<String>())
    };
    let is_legal = |input: &str| {
        let commands: Vec<&str> = input.lines().skip(1).collect();
        let pops = |end: usize| {
            commands[..end]
                .iter()
                .filter(|&&command| command == "pop")
                .count()
        };
        commands
            .iter()
            .all(|command| *command == "pop" || command.starts_with("push "))
            && (0..=commands.len()).all(|end| 2 * pops(end) <= end)
    };
    assert_eq!(
        shrunk(generate, is_legal, |input| input.matches("pop").count() > 1).len(),
        "4\npush 1\npop\npush 1\npop\n".len()
    );
}

#[test]
fn a_header_stays_below_the_count_that_it_never_passed() {
    let generate = |random: &mut Random| {
        let n = random.random_range(50..60);
        print(vec![
            vec![n, random.random_range(1..=6)],
            several(random, n, 200),
        ])
    };
    let is_legal = |input: &str| rows(input)[0][1] <= rows(input)[0][0];
    assert_eq!(
        rows(&shrunk(generate, is_legal, |input| rows(input)[0][1] == 4))[0],
        [5, 4]
    );
}

#[test]
fn a_short_list_of_one_length_is_not_cut() {
    let result = shrunk(
        |random| {
            print(
                several(random, 9, 40)
                    .into_iter()
                    .map(|value| vec![value])
                    .collect(),
            )
        },
        |input| rows(input).len() == 9,
        |_| true,
    );
    assert_eq!(result, "1\n".repeat(9));
}
