use super::*;
use crate::shrink::text_shrinker;

fn letters(random: &mut Random, alphabet: &str, count: usize) -> String {
    let alphabet: Vec<char> = alphabet.chars().collect();
    (0..count)
        .map(|_| alphabet[random.random_range(0..alphabet.len())])
        .collect()
}

#[test]
fn a_maze_loses_rows_and_columns_and_keeps_its_one_start() {
    let strings =
        "H W\nS_1\n...\nS_H\n1 <= H, W <= 99\nS_i in [.#JF]\n|S_i| = W\ncount(S, 'J') = 1";
    let cells = "H W\nS_{1,1}...S_{1,W}\n...\nS_{H,1}...S_{H,W}\n1 <= H, W <= 99\nS_{i,j} in [.#JF]\ncount(S, 'J') = 1";
    let random = &mut random_at(10, 0);
    let grid: String = (0..30)
        .map(|_| letters(random, "...#F", 30) + "\n")
        .collect();
    let input = format!("30 30\nJ{}", &grid[1..]);
    for spec in [strings, cells] {
        let shrunk = smallest(spec, &input, |input| input.contains("F#F"));
        assert_eq!(size(&shrunk), size("1 4\nJF#F\n"), "{shrunk}");
    }
}

#[test]
fn strings_lose_characters_and_get_earlier_letters() {
    let spec = "S\nT\nS, T in [a-z]\n1 <= |S|, |T| <= 999";
    let shares_a_pair = |input: &str| {
        let (s, t) = input.trim().split_once('\n').unwrap();
        s.as_bytes()
            .windows(2)
            .any(|pair| pair[0] > pair[1] && t.as_bytes().windows(2).any(|other| other == pair))
    };
    let random = &mut random_at(11, 0);
    let input = format!(
        "{}\n{}\n",
        letters(random, "klmnopqrs", 200),
        letters(random, "klmnopqrs", 100)
    );
    assert_eq!(smallest(spec, &input, shares_a_pair), "ba\nba\n");
}

#[test]
fn brackets_go_in_pairs() {
    let depth = |input: &str| {
        let steps = input
            .trim()
            .bytes()
            .map(|byte| if byte == b'(' { 1 } else { -1 });
        let depths: Vec<i32> = steps
            .scan(0, |depth, step| {
                Some(*depth + step).inspect(|&new| *depth = new)
            })
            .collect();
        depths
            .iter()
            .max()
            .copied()
            .filter(|_| depths.last() == Some(&0) && depths.iter().all(|&one| one >= 0))
    };
    let input = "(()((()())(()))())((())())\n";
    assert_eq!(
        smallest("S\nS in [()]\n1 <= |S| <= 99", input, |input| depth(input)
            >= Some(3)),
        "((()))\n"
    );
}

#[test]
fn a_stated_length_counts_characters_not_bytes() {
    let spec = "N\nS\n1 <= N <= 99\n|S| = N\nS in [a가나😀]";
    assert_eq!(
        smallest(spec, "6\n가a😀나😀a\n", |input| input.contains('😀')),
        "1\n😀\n"
    );
}

#[test]
fn text_of_unknown_layout_shrinks_with_a_validator() {
    let graph = "N M\nA_1 ... A_N\nU_1 V_1\n...\nU_M V_M\n1 <= N, M <= 99\n1 <= A_i <= 9999\n1 <= U_i, V_i <= N";
    let word = "N\nS\n1 <= N <= 99\n|S| = N\nS in [a가나😀]";
    let examples = [
        (ARRAY, "7\r\n15  26 37\t4800 59 61 72", "4800", "1\n4800\n"),
        (
            graph,
            "4 5\n10 4800 30 40\n1 2\n2 3\n3 4\n4 1\n2 2\n",
            "4800",
            "1 1\n4800\n1 1\n",
        ),
        (word, "6\n가a😀나😀a\n", "😀", "1\n😀\n"),
    ];
    for (spec, input, culprit, wanted) in examples {
        let schema = schema(spec);
        let fails =
            |text: &str| text.contains(culprit) && (text == input || schema.parse(text).is_ok());
        assert_eq!(drive(text_shrinker(input), input, fails).input, wanted);
    }
}

#[test]
fn no_text_upsets_the_text_shrinker() {
    let pieces = [
        "0",
        "1",
        "3",
        "-1",
        "9223372036854775807",
        "-9223372036854775808",
        "07",
        "a",
        "가",
        "1.5",
        "-",
        ".",
        " ",
        " ",
        "\t",
        "\n",
        "\n",
        "\r\n",
        "\u{3000}",
    ];
    let mut candidates = 0;
    for seed in 0..60 {
        let random = &mut random_at(12, seed);
        let count = random.random_range(0..12);
        let input: String = (0..count)
            .map(|_| pieces[random.random_range(0..pieces.len())])
            .collect();
        let fails =
            |text: &str| text == input || text.bytes().map(usize::from).sum::<usize>() % 4 == 0;
        candidates += drive(text_shrinker(&input), &input, fails).candidates;
    }
    assert!(candidates > 300);
}
