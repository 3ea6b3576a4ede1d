use std::collections::HashSet;
use std::sync::Arc;

use super::shapes::Shaper;
use super::swarm::Swarm;
use super::{Generator, InputSpace, Scale, SpecError};
use crate::format::Schema;
use crate::random::random_at;
use crate::spec;

/// One spec for each kind of rule, with ` ; ` for a line break. Each is tight enough that chance
/// alone would seldom meet it.
const SPECS: &[&str] = &[
    "K N ; A_1 ... A_N ; 1 <= K < N <= 300 ; -10^18 <= A_i <= 10^18",
    "A B ; 1 <= A < B <= 10^100 ; B % 1000 = 7",
    "N ; L_1 R_1 ; ... ; L_N R_N ; 1 <= N <= 300 ; 1 <= L_i < R_i <= N",
    "N L ; X_1 ... X_N ; 2 <= N <= 300 ; 0 <= X_1 < X_2 < ... < X_N <= L <= 320 ; X_1 = 0 ; X_N = L",
    "N ; X_1 ... X_N ; 1 <= N <= 300 ; X_1 > X_2 > ... > X_N ; 1 <= X_i <= 400 ; X_i % 2 = 0",
    "N ; L_1 R_1 ; ... ; L_N R_N ; 1 <= N <= 300 ; 1 <= L_i <= R_i <= 350 ; R_i < L_{i+1}",
    "N K ; A_1 ... A_N ; 1 <= N <= 300 ; 1 <= A_i <= 10^9 ; sum(A) <= K <= 500",
    "N ; A_1 ... A_N ; 1 <= N <= 300 ; -5 <= A_i <= 9 ; sum(A) = 0",
    "N ; A_1 ... A_N ; 1 <= N <= 300 ; 1 <= A_i ; distinct(A) ; sum(A) <= 5000",
    "N M ; A_1 ... A_N ; B_1 ... B_M ; 1 <= N, M <= 300 ; 1 <= A_i < B_j <= 50",
    "N ; P_1 ... P_N ; 2 <= N <= 300 ; permutation(P) ; P_i != i ; P_N = 1",
    "H W N ; r_1 c_1 ; ... ; r_N c_N ; 1 <= r_i <= H <= 15 ; 1 <= c_i <= W <= 20 ; 0 <= N <= 1000 ; distinct(r, c)",
    "N ; U_1 V_1 ; ... ; U_{N-1} V_{N-1} ; 1 <= N <= 300 ; 1 <= U_i < V_i <= N ; tree(U, V)",
    "N M ; U_1 V_1 ; ... ; U_M V_M ; 1 <= N <= 25 ; 0 <= M <= 1000 ; 1 <= U_i, V_i <= N ; simple(U, V) ; connected(U, V)",
    "N M ; U_1 V_1 ; ... ; U_M V_M ; 1 <= N <= 25 ; 0 <= M <= 1000 ; 0 <= U_i, V_i < N ; acyclic(U, V) ; distinct(U, V)",
    "N ; p_2 ... p_N ; 2 <= N <= 300 ; 1 <= p_i < i",
    "N ; p_2 ... p_N ; 2 <= N <= 300 ; 1 <= p_i <= N ; tree(p)",
    "N ; p_0 ... p_{N-1} ; 1 <= N <= 300 ; -1 <= p_i < N ; tree(p)",
    "N ; A_{1,1} ... A_{1,N} ; ... ; A_{N,1} ... A_{N,N} ; 2 <= N <= 15 ; 0 <= A_{i,j} <= 99 ; A_{i,i} = 0 ; A_{i,j} = A_{j,i}",
    "N ; A_1 ... A_N ; B_1 ... B_N ; 2 <= N <= 300 ; 0 <= A_i, B_i <= 10^9 ; A_1 = A_N = B_1 = B_N = 7",
    "H W ; S_1 ; ... ; S_H ; 1 <= H, W ; H*W <= 400 ; |S_i| = W ; S_i in [.#SG] ; count(S, 'S') = 1 ; count(S, 'G') = 1",
    "N ; S_1 ; ... ; S_N ; 1 <= N <= 100 ; S_i in [ab] ; 1 <= |S_i| <= 7 ; distinct(S)",
    "H W Q ; t_1 x_1 ; ... ; t_Q x_Q ; 1 <= H, W, Q <= 300 ; 1 <= t_i <= 3 ; 0 <= x_i <= 300 ; if t_i = 1 then 1 <= x_i <= H ; if t_i > 1 and H != W then x_i = 0",
    "N M ; A_{1,1} ... A_{1,M} ; ... ; A_{N,1} ... A_{N,M} ; 1 <= N, M <= 20 ; 0 <= A_{i,j} <= M ; A_{i,j} != A_{i,k}",
    "N ; a_1 b_1 ; ... ; a_N b_N ; 1 <= N <= 99 ; 1 <= a_i, b_i <= 2N ; distinct(a) ; distinct(b) ; a_i != b_j",
    "N ; K_1 A_{1,1} ... A_{1,K_1} ; ... ; K_N A_{N,1} ... A_{N,K_N} ; 1 <= N <= 100 ; 0 <= K_i ; sum(K) <= 300 ; 1 <= A_{i,j} <= N ; distinct(A)",
    "T ; case_1 ; ... ; case_T ; case: ; N ; A_1 ... A_N ; 1 <= T <= 100 ; 2 <= N ; sum(N) <= 300 ; 1 <= A_i <= N",
    "T ; case_1 ; ... ; case_T ; case: ; N ; 1 <= T <= 100 ; 1 <= N <= 60 ; distinct(N)",
    "N Q ; query_1 ; ... ; query_Q ; query: ; 1 u v ; 2 k ; 1 <= N, Q <= 300 ; 1 <= u < v <= N ; 0 <= k <= 9",
    "A_1 B_1 ; ... ; 0 0 ; 0 <= A_i, B_i <= 1",
    "S_1 ; ... ; 'a' ; S_i in [ab] ; 1 <= |S_i| <= 2",
    "N ; op_1 x_1 ; ... ; op_N x_N ; 1 <= N <= 300 ; op_i in {push, pop} ; op_1 = 'push' ; decimals(x) = 2 ; -1.5 < x_i <= 2",
    "M ; B_1 ... B_M (if M > 0) ; 0 <= M <= 10 ; B_i in {0, 1, 5, 9, 20} ; distinct(B)",
    "N ; S_1 ; ... ; S_N ; 1 <= N <= 50 ; 1 <= |S_i| <= 20 ; unpadded(S) ; sum(|S_i|) <= 99",
    "N P ; A_1 ... A_N ; 1 <= N <= 99 ; 1 <= P <= 10^18 ; 1 <= A_i <= 10^4 ; prime(P, A) ; distinct(A)",
    "N ; A_1 ... A_N ; 2 <= N <= 300 ; 1 <= A_i <= 10^9 ; power(N, 2) ; gcd(A) = 1",
    "N ; a_1 b_1 ; ... ; a_N b_N ; 1 <= N <= 99 ; 1 <= a_i, b_i <= 10^9 ; gcd(a_i, b_i) = 1",
    "Q ; query_1 ; ... ; query_Q ; query: ; 1 x ; 2 ; 3 x ; 1 <= Q, x <= 300 ; count(query, 2) >= 1 ; count(query, 3) <= 2",
    "N ; S ; 1 <= N <= 300 ; |S| = N ; balanced(S)",
    "S ; 1 <= |S| <= 300 ; S in [()\\[\\]a] ; balanced(S)",
    "N K ; A_1 ... A_N ; 1 <= N, K <= 300 ; 1 <= A_i <= K ; covers(A)",
    "S ; 1 <= |S| <= 300 ; S in [a-f] ; covers(S)",
    "N M ; U_1 V_1 ; ... ; U_M V_M ; 1 <= N <= 300 ; 0 <= M <= 999 ; 1 <= U_i, V_i <= N ; forest(U, V)",
    "N M ; U_1 V_1 ; ... ; U_M V_M ; 1 <= N <= 20 ; 0 <= M <= 999 ; 1 <= U_i, V_i <= N ; unordered(U, V)",
    "N K ; A_1 ... A_N ; 1 <= A_i <= N <= 300 ; distinct(A) ; either(A, -1) ; K in [a-z] ; 1 <= |K| <= 26 ; either(K, 0)",
];

fn try_generator(text: &str) -> Result<Generator, SpecError> {
    let format =
        spec::parse(&text.replace(" ; ", "\n")).unwrap_or_else(|error| panic!("{text}: {error}"));
    Generator::new(Arc::new(Schema::new(format)))
}

fn generator(text: &str) -> Generator {
    try_generator(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn up_to(max_side: usize) -> Scale {
    Scale {
        max_side,
        max_value: None,
    }
}

fn randoms(generator: &Generator, scale: Scale, constants: &[i64], count: u64) -> Vec<Vec<i64>> {
    let input = |index| {
        generator
            .random(&mut random_at(1, index), scale, constants)
            .unwrap()
    };
    (0..count).map(|index| numbers(&input(index))).collect()
}

fn numbers(input: &str) -> Vec<i64> {
    input
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

fn shape(generator: &Generator, name: &str, scale: Scale) -> String {
    let names = generator.shape_names();
    let index = names
        .iter()
        .position(|one| *one == name)
        .unwrap_or_else(|| panic!("{names:?}"));
    generator.shape(index, &mut random_at(1, 0), scale).unwrap()
}

#[test]
fn rules_are_met_by_construction() {
    let mut left_to_luck = Vec::new();
    for text in SPECS {
        let generator = generator(text);
        let domains = Scale::FULL.domains(&generator.plan);
        let failures = (0..40).filter(|&index| {
            let random = &mut random_at(1, index);
            generator
                .attempt(&domains, &mut Swarm::new(60, &[], random), random)
                .is_err()
        });
        if let failures @ 3.. = failures.count() {
            left_to_luck.push(format!("{failures} of 40: {text}"));
        }
        for shape in generator.shapes.iter() {
            let mut shaper = Shaper { shape, side: None };
            if generator
                .attempt(&domains, &mut shaper, &mut random_at(1, 0))
                .is_err()
            {
                left_to_luck.push(format!("{}: {text}", shape.name));
            }
        }
    }
    assert!(left_to_luck.is_empty(), "{left_to_luck:#?}");
}

#[test]
fn every_source_gives_legal_inputs() {
    for text in SPECS {
        let generator = generator(text);
        let mut inputs: Vec<_> = generator.enumerate().take(10).collect();
        assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), 10, "{text}");
        for index in 0..8 {
            let random = &mut random_at(2, index);
            let input = generator.random(random, up_to(9), &[4]).expect(text);
            let mutated = generator.mutate(&input, random, up_to(9)).expect(text);
            assert_ne!(input, mutated);
            inputs.extend([input, mutated]);
        }
        for input in inputs {
            assert_eq!(
                generator.schema.validate(input.as_bytes()),
                Ok(()),
                "{text}"
            );
        }
    }
}

#[test]
fn an_input_depends_on_its_seed_alone() {
    for text in SPECS {
        let input = || generator(text).random(&mut random_at(3, 0), up_to(20), &[]);
        assert_eq!(input(), input(), "{text}");
    }
}

#[test]
fn remembered_propagations_change_no_input() {
    for text in SPECS {
        let generator = generator(text);
        let inputs = || {
            let scales = (0..24).map(|step| (step, Scale::FULL.small(step as usize % 6)));
            Vec::from_iter(
                scales.map(|(seed, it)| generator.random(&mut random_at(seed, 0), it, &[])),
            )
        };
        // While the memo is locked, everything is worked out anew.
        let lock = generator.plan.memo.lock().unwrap();
        let without = inputs();
        drop(lock);
        assert_eq!([inputs(), inputs()], [without.clone(), without], "{text}");
    }
}

#[test]
fn a_scale_caps_sizes_and_values_apart_but_yields_to_lower_bounds() {
    let generator =
        generator("N K ; A_1 ... A_N ; 3 <= N <= 10^5 ; 1000 <= K <= 10^9 ; -10^9 <= A_i <= 10^9");
    let scale = Scale {
        max_side: 9,
        max_value: Some(4),
    };
    let inputs = randoms(&generator, scale, &[], 100);
    assert_eq!(inputs.iter().map(|input| input[0]).max(), Some(9));
    assert_eq!(inputs.iter().map(|input| input[1]).max(), Some(1004));
    assert_eq!(
        inputs
            .iter()
            .flat_map(|input| &input[2..])
            .map(|one| one.abs())
            .max(),
        Some(4)
    );
    assert!(
        randoms(&generator, up_to(1), &[], 10)
            .iter()
            .all(|input| input[0] == 3)
    );
    assert_eq!(generator.max_side(), 100_000);
}

#[test]
fn random_inputs_reach_ties_bounds_and_the_constants_of_the_source() {
    let generator = generator("N ; A_1 ... A_N ; 1 <= N <= 1000 ; -10^9 <= A_i <= 10^9");
    let inputs = randoms(&generator, up_to(200), &[137, 7_654_321], 1000);
    let has = |wanted: &dyn Fn(&[i64]) -> bool| inputs.iter().any(|input| wanted(&input[1..]));
    for value in [-1_000_000_000, 1_000_000_000, 0, 7_654_321, 7_654_322] {
        assert!(has(&|list| list.contains(&value)), "{value}");
    }
    assert!(has(&|list| list.len() == 1));
    assert!(has(&|list| list.len() == 137));
    assert!(has(
        &|list| list.len() > 4 && list.iter().all(|&one| one == list[0])
    ));
    assert!(has(
        &|list| list.len() > 8 && list.iter().all(|&one| one < 0)
    ));
    assert!(has(
        &|list| list.len() > 8 && list.is_sorted_by(|a, b| a > b)
    ));
}

#[test]
fn an_empty_list_lets_its_bounds_be_empty_too() {
    let generator = generator(
        "N M ; u_1 v_1 ; ... ; u_M v_M ; 1 <= N <= 9 ; 0 <= M <= 9 ; 1 <= u_i < v_i <= N",
    );
    assert!(randoms(&generator, Scale::FULL, &[], 100).contains(&vec![1, 0]));
}

#[test]
fn a_finite_format_is_enumerated_whole() {
    let count = |text| generator(text).enumerate().count();
    assert_eq!(
        count("N ; P_1 ... P_N ; 1 <= N <= 4 ; permutation(P)"),
        1 + 2 + 6 + 24
    );
    assert_eq!(count("A B ; -6 <= A <= B <= 3"), 55);
    // Cayley's 16 trees, with their edges in any order.
    let trees = "U_1 V_1 ; ... ; U_3 V_3 ; 1 <= U_i < V_i <= 4 ; tree(U, V)";
    assert_eq!(count(trees), 16 * 6);
}

#[test]
fn wide_ranges_do_not_keep_longer_inputs_from_being_enumerated() {
    let generator = generator("N ; A_1 ... A_N ; 1 <= N <= 100 ; 1 <= A_i <= 10^18");
    let first: Vec<_> = generator.enumerate().take(200).collect();
    assert_eq!(first[..4], ["1\n1\n", "1\n2\n", "1\n3\n", "2\n1 1\n"]);
    assert!(first.iter().any(|input| input == "3\n3 1 2\n"));
}

#[test]
fn a_mutation_changes_one_value_or_one_turn() {
    let generator = generator("N ; A_1 ... A_N ; B_1 ... B_N ; 1 <= N <= 9 ; 0 <= A_i, B_i <= 99");
    let input = "4\n10 11 12 13\n20 21 22 23\n";
    let mut lengths = HashSet::new();
    for index in 0..100 {
        let mutated = numbers(
            &generator
                .mutate(input, &mut random_at(1, index), Scale::FULL)
                .unwrap(),
        );
        let (a, b) = mutated[1..].split_at(mutated.len() / 2);
        lengths.insert(mutated[0]);
        match mutated[0] {
            4 => assert!(
                mutated
                    .iter()
                    .zip(numbers(input))
                    .filter(|(new, old)| *new != old)
                    .count()
                    <= 2
            ),
            _ => assert!(
                a.is_sorted() && a.iter().zip(b).all(|(a, b)| a + 10 == *b),
                "{mutated:?}"
            ),
        }
    }
    assert_eq!(lengths, [3, 4, 5].into());
}

#[test]
fn sizes_under_a_joint_bound_are_largest_together_and_in_turn() {
    let grid =
        generator("H W ; S_1 ; ... ; S_H ; 1 <= H, W ; H*W <= 900 ; |S_i| = W ; S_i in [.#]");
    for (name, sizes) in [
        ("all maximal", "30 30\n"),
        ("largest H", "900 1\n"),
        ("largest W", "1 900\n"),
    ] {
        assert!(shape(&grid, name, Scale::FULL).starts_with(sizes), "{name}");
    }
    assert_eq!(
        shape(&grid, "winding grid", up_to(4)),
        "4 4\n....\n###.\n....\n.###\n"
    );
    let cases = generator(
        "T ; case_1 ; ... ; case_T ; case: ; N ; A_1 ... A_N ; 1 <= T <= 3 ; 1 <= N ; sum(N) <= 6 ; 7 <= A_i <= 7",
    );
    assert_eq!(
        shape(&cases, "all maximal", Scale::FULL),
        "1\n6\n7 7 7 7 7 7\n"
    );
    assert_eq!(
        shape(&cases, "many large cases", Scale::FULL),
        "3\n2\n7 7\n2\n7 7\n2\n7 7\n"
    );
}

#[test]
fn graph_shapes_choose_their_own_number_of_edges() {
    let graph = generator(
        "N M ; u_1 v_1 ; ... ; u_M v_M ; 1 <= N <= 4 ; 0 <= M <= 9 ; 1 <= u_i, v_i <= N ; simple(u, v)",
    );
    assert_eq!(shape(&graph, "path", Scale::FULL), "4 3\n1 2\n2 3\n3 4\n");
    assert_eq!(shape(&graph, "star", Scale::FULL), "4 3\n1 2\n1 3\n1 4\n");
    assert!(shape(&graph, "dense graph", Scale::FULL).starts_with("4 6\n"));
}

#[test]
fn sizes_are_held_to_what_can_be_built() {
    let generator = generator("N ; A_1 ... A_N ; 1 <= N <= 10^12 ; 1 <= A_i <= 10^9");
    assert!((30 << 20..=32 << 20).contains(&(generator.max_side() * 11)));
}

#[test]
fn extreme_numbers_cause_no_panic() {
    for text in [
        "A B ; -2^63 <= A < B < 2^63",
        "N ; A_1 ... A_N ; 1 <= N <= 9 ; -2^63 <= A_i < 2^64 ; distinct(A) ; sum(A) = 2^63",
        "N M ; u_1 v_1 ; ... ; u_M v_M ; 1 <= N <= 10^30 ; 0 <= M <= 9 ; 1 <= u_i, v_i <= N ; simple(u, v)",
        "N K ; 0 <= N <= 10^5 ; 1 <= K <= 2^N ; K <= 10^40",
        "N ; A_1 ... A_{2^N} ; 0 <= N <= 6 ; 0 <= A_i < 2^N",
        "A B ; -9 <= A, B <= 9 ; A / B = 2",
        "N ; S_1 ; ... ; S_N ; 0 <= N <= 3 ; 0 <= |S_i| <= 2 ; S_i in [a]",
    ] {
        let generator = generator(text);
        let random = &mut random_at(1, 0);
        for index in 0..generator.shape_names().len() {
            let input = generator.shape(index, random, Scale::FULL).expect(text);
            assert!(
                generator.mutate(&input, random, Scale::FULL).is_some(),
                "{text}"
            );
        }
        for max_side in [0, 9, usize::MAX].repeat(10) {
            let constants = [i64::MIN, i64::MAX];
            assert!(
                generator
                    .random(random, up_to(max_side), &constants)
                    .is_some(),
                "{text}"
            );
        }
        assert_eq!(generator.enumerate().take(5).count(), 5, "{text}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        (
            "N ; A_1 ... A_N ; 1 <= N <= 5 ; 1 <= A_i",
            2,
            "A_i has no upper bound",
        ),
        ("N K ; 1 <= N <= 5", 1, "K has no bounds"),
        ("S ; S in [a-z]", 1, "|S| has no upper bound"),
        ("S ; 1 <= |S| <= 5 ; string(S)", 1, "S has no alphabet"),
        ("N K ; 1 <= N <= 5 ; 9 <= K ; K <= N", 4, "found no input"),
        (
            "N ; A_1 ... A_N ; 5 <= N <= 9 ; 1 <= A_i <= 4 ; distinct(A)",
            5,
            "found no input",
        ),
        ("A B ; 0 <= A, B <= 10^9 ; A < B < A", 3, "found no input"),
        (
            "A B ; 0 <= A, B <= 10^9 ; A + 2 <= B <= A + 1",
            3,
            "found no input",
        ),
        (
            "A_1 ... A_1000000000 ; 0 <= A_i <= 1",
            0,
            "larger than 32 MB",
        ),
    ] {
        let error = try_generator(text).err().expect(text);
        assert!(
            error.line == line && error.cause.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn each_size_alone_is_crossed_with_each_pattern() {
    let words = generator(
        "N T ; S_1 ; ... ; S_N ; 1 <= N <= 4 ; S_i, T in [a-z] ; 1 <= |S_i|, |T| <= 4 ; sum(|S_i|) <= 4",
    );
    let shape = |name| shape(&words, name, Scale::FULL);
    assert_eq!(shape("largest N alone, all minimal"), "4 a\na\na\na\na\n");
    assert_eq!(shape("largest |S_i| alone, all maximal"), "1 z\nzzzz\n");
}

#[test]
fn rare_patterns_are_exact() {
    let permutation = generator("N ; P_1 ... P_N ; 1 <= N <= 6 ; permutation(P)");
    let outlier = shape(&permutation, "sorted with one outlier", Scale::FULL);
    assert_eq!(outlier, "6\n6 1 2 3 4 5\n");
    let number = generator("N ; 1 <= N <= 10^6");
    assert_eq!(shape(&number, "squared prime", Scale::FULL), "994009\n");
    let text = generator("S ; S in [abc] ; 1 <= |S| <= 7");
    assert_eq!(
        shape(&text, "blocks in order 213", Scale::FULL),
        "bbaaacc\n"
    );
    let list = generator("N ; A_1 ... A_N ; 1 <= N <= 99 ; 1 <= A_i <= 200");
    assert_eq!(
        shape(&list, "doubling", Scale::FULL),
        "8\n1 2 4 8 16 32 64 128\n"
    );
    let graph = generator(
        "N M ; u_1 v_1 ; ... ; u_M v_M ; 1 <= N <= 4 ; 0 <= M <= 9 ; 1 <= u_i < v_i <= N ; simple(u, v)",
    );
    assert_eq!(
        shape(&graph, "complement of a path", Scale::FULL),
        "4 3\n1 3\n1 4\n2 4\n"
    );
    let graph = generator(
        "N M ; u_1 v_1 ; ... ; u_M v_M ; 1 <= N <= 7 ; 0 <= M <= 9 ; 1 <= u_i < v_i <= N ; simple(u, v)",
    );
    assert_eq!(
        shape(&graph, "double star", Scale::FULL),
        "7 6\n1 2\n1 3\n2 4\n1 5\n2 6\n1 7\n"
    );
    assert_eq!(
        shape(&graph, "separate triangles", Scale::FULL),
        "7 7\n1 2\n2 3\n1 3\n4 5\n5 6\n6 7\n4 7\n"
    );
}

#[test]
fn two_strings_collide_modulo_two_to_the_64() {
    let strings = generator("S ; T ; S, T in [a-z] ; 1 <= |S|, |T| <= 2100");
    let input = shape(&strings, "colliding modulo 2^64", Scale::FULL);
    let (first, second) = input.trim_end().split_once('\n').unwrap();
    let hash = |text: &str| {
        text.bytes().fold(0_u64, |hash, byte| {
            hash.wrapping_mul(1_000_003).wrapping_add(byte.into())
        })
    };
    assert_ne!(first, second);
    assert_eq!(hash(first), hash(second));
}

#[test]
fn keys_collide_in_hash_tables() {
    let list = generator("N ; A_1 ... A_N ; 1 <= N <= 40000 ; 1 <= A_i <= 10^9");
    let keys = |name| numbers(&shape(&list, name, Scale::FULL)).split_off(1);
    let same_bucket: HashSet<i64> = keys("colliding in unordered_map").into_iter().collect();
    assert_eq!(same_bucket.len(), 20_752);
    assert!(same_bucket.iter().all(|key| key % 20_753 == 1));
    // The probes for the last key, in a `dict` of 2^15 slots that holds the others.
    let keys = keys("colliding in dict");
    let taken: HashSet<i64> = keys.iter().map(|key| key % 32_768).collect();
    let probes = std::iter::successors(keys.last().copied(), |slot| Some((5 * slot + 1) % 32_768));
    assert_eq!(
        probes.take_while(|slot| taken.contains(slot)).count(),
        16_384
    );
}

#[test]
fn large_numbers_are_squared_primes_and_multiples_of_the_modulus_now_and_then() {
    let number = generator("N ; 1 <= N <= 10^12");
    let draw = |index| number.random(&mut random_at(1, index), Scale::FULL, &[998_244_353]);
    let drawn =
        Vec::from_iter((0..2000).map(|index| draw(index).unwrap().trim().parse::<i64>().unwrap()));
    assert!(drawn.contains(&(999_983 * 999_983)));
    assert!(
        drawn
            .iter()
            .filter(|&it| it % 998_244_353 == 1 && *it > 1)
            .count()
            >= 5
    );
}

#[test]
fn strings_are_drawn_from_words_that_fit_their_alphabet() {
    let words = ["south".to_owned(), "Yes".to_owned()];
    let draw = |generator: &Generator, words: &[String], index| {
        generator.random_with_words(&mut random_at(1, index), up_to(20), words)
    };
    let list = generator("N ; W_1 ... W_N ; 1 <= N <= 99 ; W_i in [a-z] ; 1 <= |W_i| <= 50");
    assert!((0..10).any(|index| draw(&list, &words, index).unwrap().contains(" south ")));
    assert_eq!(draw(&list, &words[1..], 0), None);
    let text = generator("N ; S ; 20 <= N <= 99 ; S in [a-z] ; |S| = N");
    assert!((0..10).any(|index| draw(&text, &words, index).unwrap().contains("south")));
}
