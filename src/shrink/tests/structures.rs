use rand::seq::SliceRandom;

use super::*;

const TREE: &str =
    "N\nU_1 V_1\n...\nU_{N-1} V_{N-1}\n2 <= N <= 10^5\n1 <= U_i, V_i <= N\ntree(U, V)";

fn shuffled(random: &mut Random, count: i64) -> Vec<i64> {
    let mut values: Vec<i64> = (1..=count).collect();
    values.shuffle(random);
    values
}

fn tree_edges(random: &mut Random, count: i64) -> Vec<Vec<i64>> {
    let labels = shuffled(random, count);
    (1..labels.len())
        .map(|child| vec![labels[random.random_range(0..child)], labels[child]])
        .collect()
}

fn max_degree(edges: &[Vec<i64>]) -> usize {
    let mut ends: Vec<i64> = edges.iter().flat_map(|edge| [edge[0], edge[1]]).collect();
    ends.sort_unstable();
    ends.chunk_by(|a, b| a == b)
        .map(<[i64]>::len)
        .max()
        .unwrap_or(0)
}

#[test]
fn a_tree_contracts_to_the_star_that_fails() {
    let input = [vec![vec![200]], tree_edges(&mut random_at(3, 0), 200)].concat();
    let shrunk = smallest_rows(TREE, &input, |rows| max_degree(&rows[1..]) >= 4);
    assert_eq!(size(&shrunk), size("5\n1 2\n1 3\n1 4\n1 5\n"), "{shrunk}");
}

#[test]
fn a_connected_simple_graph_comes_down_to_one_cycle() {
    let spec = "N M\nU_1 V_1 W_1\n...\nU_M V_M W_M\n1 <= N, M <= 10^5\n1 <= U_i < V_i <= N\n\
                1 <= W_i <= 10^9\nconnected(U, V)\nsimple(U, V)";
    let random = &mut random_at(4, 0);
    let mut edges = [tree_edges(random, 60), tree_edges(random, 60)].concat();
    edges.iter_mut().for_each(|edge| edge.sort_unstable());
    edges.sort();
    edges.dedup();
    edges
        .iter_mut()
        .for_each(|edge| edge.extend(several(random, 1, 1_000_000)));
    let input = [vec![vec![60, edges.len() as i64]], edges].concat();
    let shrunk = smallest_rows(spec, &input, |rows| rows[0][1] >= rows[0][0]);
    assert_eq!(
        size(&shrunk),
        size("3 3\n1 2 1\n1 3 1\n2 3 1\n"),
        "{shrunk}"
    );
}

#[test]
fn vertices_that_no_edge_names_go_at_once() {
    let spec = "N M\nU_1 V_1\n...\nU_M V_M\n1 <= N <= 10^18\n0 <= M <= 9\n1 <= U_i, V_i <= N";
    let input = [
        vec![10_i64.pow(18), 3],
        vec![5_000_000, 77],
        vec![77, 123_456_789_012],
        vec![9, 9],
    ];
    let is_path = |rows: &[Vec<i64>]| {
        rows.len() > 2
            && rows[1][1] == rows[2][0]
            && rows[1][0] > rows[1][1]
            && rows[2][1] > rows[1][0]
    };
    assert_eq!(smallest_rows(spec, &input, is_path), "3 2\n2 1\n1 3\n");
}

#[test]
fn a_parent_stays_before_its_child() {
    let random = &mut random_at(5, 0);
    let input = [
        vec![80],
        (1..80)
            .map(|child| random.random_range(1..=child))
            .collect(),
    ];
    let is_deep = |rows: &[Vec<i64>]| {
        rows[1]
            .iter()
            .any(|&p| p > 1 && rows[1][p as usize - 2] > 1)
    };
    assert_eq!(
        smallest_rows(
            "N\np_2 ... p_N\n2 <= N <= 99\n1 <= p_i < i",
            &input,
            is_deep
        ),
        "4\n1 2 3\n"
    );
}

#[test]
fn a_permutation_keeps_its_pattern_or_its_cycle() {
    let spec = "N\nP_1 ... P_N\n1 <= N <= 999\npermutation(P)";
    let input = [vec![200], shuffled(&mut random_at(6, 0), 200)];
    let falls = |rows: &[Vec<i64>]| rows[1].windows(4).any(|w| w.is_sorted_by(|a, b| a > b));
    assert_eq!(smallest_rows(spec, &input, falls), "4\n4 3 2 1\n");
    let has_long_cycle = |rows: &[Vec<i64>]| {
        rows[1]
            .iter()
            .zip(1..)
            .any(|(&p, i)| rows[1][p as usize - 1] != i)
    };
    assert_eq!(rows(&smallest_rows(spec, &input, has_long_cycle))[0], [3]);
}

#[test]
fn queries_follow_the_elements_that_they_name() {
    let spec = "N Q\nA_1 ... A_N\nquery_1\n...\nquery_Q\nquery:\n1 p x\n2 l r\n\
                1 <= N, Q <= 999\n1 <= A_i, x <= 999\n1 <= p <= N\n1 <= l <= r <= N";
    let random = &mut random_at(7, 0);
    let mut input = vec![vec![100, 60], several(random, 100, 999)];
    for kind in several(random, 60, 2) {
        let mut ends = several(random, 2, 100);
        ends.sort_unstable();
        input.push([vec![kind], ends].concat());
    }
    let reads_an_update = |rows: &[Vec<i64>]| {
        (2..rows.len()).any(|late| {
            let is_inside = |early: &Vec<i64>| {
                early[0] == 1 && rows[late][1] < early[1] && early[1] < rows[late][2]
            };
            rows[late][0] == 2 && rows[2..late].iter().any(is_inside)
        })
    };
    assert_eq!(
        smallest_rows(spec, &input, reads_an_update),
        "3 2\n1 1 1\n1 2 1\n2 1 3\n"
    );
}

#[test]
fn a_header_value_stays_within_the_count() {
    let spec = "N K\nA_1 ... A_N\n1 <= K < N <= 99\n1 <= A_i <= 99";
    let input = [vec![50, 40], several(&mut random_at(8, 0), 50, 99)];
    assert_eq!(
        smallest_rows(spec, &input, |rows| rows[0][1] >= 3),
        "4 3\n1 1 1 1\n"
    );
}

#[test]
fn a_matrix_stays_symmetric_and_a_triangle_a_triangle() {
    let spec = "N\nA_{1,1} ... A_{1,N}\n...\nA_{N,1} ... A_{N,N}\n1 <= N <= 99\n0 <= A_{i,j} <= 999\n\
                A_{i,i} = 0\nA_{i,j} = A_{j,i}";
    let row = |y: i64| (1..=12).map(|x| if x == y { 0 } else { x * y }).collect();
    let input: Vec<Vec<i64>> = [vec![12]].into_iter().chain((1..=12).map(row)).collect();
    let has_77 = |rows: &[Vec<i64>]| rows[1..].concat().contains(&77);
    assert_eq!(smallest_rows(spec, &input, has_77), "2\n0 77\n77 0\n");
    let spec =
        "N\nA_{1,1}\nA_{2,1} A_{2,2}\n...\nA_{N,1} ... A_{N,N}\n1 <= N <= 99\n0 <= A_{i,j} <= 999";
    let row = |y: i64| (1..=y).map(|x| x * y).collect();
    let input: Vec<Vec<i64>> = [vec![12]].into_iter().chain((1..=12).map(row)).collect();
    assert_eq!(smallest_rows(spec, &input, has_77), "1\n77\n");
}

#[test]
fn rows_of_stated_lengths_lose_single_values() {
    let spec = "N\nK_1 A_{1,1} ... A_{1,K_1}\n...\nK_N A_{N,1} ... A_{N,K_N}\n1 <= N <= 9\n0 <= K_i <= 9\n1 <= A_{i,j} <= 99";
    let input = "3\n4 11 12 13 14\n5 21 22 23 24 25\n2 31 32\n";
    assert_eq!(
        smallest(spec, input, |input| input.contains("23")
            && input.starts_with(['2', '3']))
        .len(),
        "2\n0\n1 23\n".len()
    );
}

#[test]
fn two_test_cases_stay_when_the_second_fails_after_the_first() {
    let spec = "T\ncase_1\n...\ncase_T\ncase:\nN\nA_1 ... A_N\n1 <= T, N <= 99\n1 <= A_i <= 99\nsum(N) <= 999";
    let random = &mut random_at(9, 0);
    let cases = several(random, 30, 20)
        .into_iter()
        .flat_map(|n| [vec![n], several(random, n, 99)]);
    let input: Vec<Vec<i64>> = [vec![30]].into_iter().chain(cases).collect();
    let gets_shorter = |rows: &[Vec<i64>]| {
        (3..rows.len())
            .step_by(2)
            .any(|at| rows[at][0] < rows[at - 2][0])
    };
    assert_eq!(
        smallest_rows(spec, &input, gets_shorter),
        "2\n2\n1 1\n1\n1\n"
    );
}

#[test]
fn cases_keep_their_sentinel_and_never_turn_into_it() {
    let spec = "case_1\n...\n0 0\ncase:\nA B\n0 <= A, B <= 99";
    let shrunk = smallest(spec, "5 6\n71 8\n9 10\n0 0\n", |_| true);
    assert!(
        ["0 1\n0 0\n", "1 0\n0 0\n"].contains(&shrunk.as_str()),
        "{shrunk}"
    );
}
