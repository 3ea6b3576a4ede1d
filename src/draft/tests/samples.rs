//! Drafts from samples alone.

use std::sync::Arc;

use rand::RngExt;

use super::{brief, owned};
use crate::draft::from_samples;
use crate::format::Schema;
use crate::generate::{Generator, InputSpace, Scale};
use crate::random::random_at;
use crate::spec;

#[track_caller]
fn assert_draft(samples: &[&str], expected: &str) {
    let draft = from_samples(&owned(samples));
    let schema = Arc::new(Schema::new(draft.as_ref().unwrap().format.clone()));
    assert!(Generator::new(schema).is_ok());
    let brief = brief(draft);
    let constraints = brief
        .split("; ")
        .filter(|line| line.contains(['<', '=', '(', '[']));
    assert!(
        constraints.clone().all(|line| line.ends_with(" ?")),
        "{brief}"
    );
    assert_eq!(brief.replace(" ?", ""), expected);
}

#[test]
fn sizes_get_room_and_values_keep_their_magnitude() {
    assert_draft(
        &["4\n70 12 70 -35\n"],
        "N; A_1 ... A_N; 1 <= N <= 30; -100 <= A_i <= 100",
    );
    assert_draft(
        &["4\n0 640 33 33\n"],
        "N; A_1 ... A_N; 1 <= N <= 30; 0 <= A_i <= 1000",
    );
}

#[test]
fn one_sample_shows_its_test_cases() {
    assert_draft(
        &["3\n3 20\n41 7 7\n12 9 80\n2 35\n6 6\n50 1\n4 90\n8 3 3 17\n25 25 4 60\n"],
        "T; case_1; ...; case_T; case:; N K; A_1 ... A_N; B_1 ... B_N; 1 <= T <= 3; 1 <= N <= 30; 1 <= K <= 100; 1 <= A_i <= 100; 1 <= B_i <= 100",
    );
}

#[test]
fn one_edge_fewer_than_vertices_is_a_tree() {
    assert_draft(
        &["5\n4 1\n1 5\n3 5\n2 1\n"],
        "N; U_1 V_1; ...; U_{N-1} V_{N-1}; 2 <= N <= 30; 1 <= U_i <= N; 1 <= V_i <= N; tree(U, V)",
    );
}

#[test]
fn a_map_keeps_its_markers() {
    assert_draft(
        &["2 4\nS.#.\n.#.E\n"],
        "N M; S_1; ...; S_N; 1 <= N <= 30; 1 <= M <= 30; S_i in [#.ES]; |S_i| = M; count(S, \"E\") = 1; count(S, \"S\") = 1",
    );
}

#[test]
fn each_kind_of_query_has_its_own_bounds() {
    assert_draft(
        &["6 7\n1 2 500\n2 6\n1 6 40\n2 1\n1 3 500\n2 1\n2 4\n"],
        "N Q; query_1; ...; query_Q; query:; 1 P A; 2 R; 1 <= N <= 30; 1 <= Q <= 35; 1 <= P_i <= N; 1 <= A_i <= 1000; 1 <= R_i <= N",
    );
}

#[test]
fn a_long_order_is_a_rule_and_a_short_one_is_chance() {
    assert_draft(
        &["8\n10 21 35 40 52 67 71 99\n"],
        "N; A_1 ... A_N; 1 <= N <= 40; 1 <= A_i <= 100; A_i < A_{i+1}",
    );
    assert_draft(
        &["3\n10 21 35\n"],
        "N; A_1 ... A_N; 1 <= N <= 30; 1 <= A_i <= 100",
    );
}

#[test]
fn rows_may_end_in_a_sentinel_or_grow() {
    assert_draft(
        &["12 30\n45 17\n28 28\n12 30\n0 0\n"],
        "A_1 B_1; ...; 0 0; 1 <= A_i <= 100; 1 <= len(A) <= 30; 1 <= B_i <= 100",
    );
    let triangle = from_samples(&owned(&["3\n17\n40 17\n8 25 61\n"])).unwrap();
    let written = spec::parse("N\nA_{1,1}\n...\nA_{N,1} ... A_{N,N}").unwrap();
    assert_eq!(triangle.format.show_layout(), written.show_layout());
}

#[test]
fn text_keeps_its_blanks_inside() {
    assert_draft(
        &["a quick brown fox\n", "jumps over\n"],
        "S; S in [ a-z]; 1 <= |S| <= 50; S_1 != \" \"; S_{|S|} != \" \"",
    );
}

#[test]
fn empty_samples_give_no_draft() {
    assert!(from_samples(&owned(&["", " \n"])).is_none());
}

#[test]
fn any_samples_give_a_spec_that_makes_inputs() {
    let pieces: Vec<&str> = "0|1|2|3|-1|40|07|1.5|a|ab|#|\"|]|가| | | |\n|\n|\n"
        .split('|')
        .collect();
    for index in 0..30 {
        let mut random = random_at(2, index);
        let mut text = || -> String {
            let length = random.random_range(1..16);
            let pieces = (0..length).map(|_| pieces[random.random_range(0..pieces.len())]);
            pieces.chain(["1"]).collect()
        };
        let samples: Vec<String> = (0..=index % 2).map(|_| text()).collect();
        let draft = from_samples(&samples).unwrap_or_else(|| panic!("{samples:?}"));
        let generator = Generator::new(Arc::new(Schema::new(draft.format)));
        let generator = generator.unwrap_or_else(|error| panic!("{error:?} in\n{}", draft.text));
        let mut inputs = (0..10).filter_map(|_| generator.random(&mut random, Scale::FULL, &[]));
        assert!(inputs.next().is_some(), "{}", draft.text);
    }
}
