//! In these tests, ` / ` is a line break, `?` marks a guess, and `!` a restored power.

use std::sync::Arc;

use rand::RngExt;

use super::read;
use crate::format::Schema;
use crate::generate::{Generator, InputSpace, Scale};
use crate::random::random_at;
use crate::spec::regex;

/// The spec on one line.
#[track_caller]
fn brief(page: &str, samples: &[&str]) -> String {
    let samples: Vec<String> = samples
        .iter()
        .map(|sample| sample.replace(" / ", "\n"))
        .collect();
    let spec = read(page, &samples)
        .unwrap_or_else(|| panic!("no spec from {page}"))
        .spec;
    let lines = spec.lines().filter(|line| !line.is_empty()).map(|line| {
        let line = regex!(r"\s*# guess.*").replace(line, " ?");
        regex!(r"\s*# note.*")
            .replace(&line, " !")
            .trim()
            .to_owned()
    });
    lines
        .collect::<Vec<_>>()
        .join(" / ")
        .replace("case_1 / ... / case_t / case:", "cases:")
}

/// An Input section, a sample, and the spec.
#[rustfmt::skip]
const INPUTS: &[(&str, &str, &str)] = &[
    ("Each test has several test cases in it. The first line contains the number of test cases $t$ ($1 \\le t \\le 500$).\n\nThe first line of each test case contains an integer $n$ ($1 \\le n \\le 300$) — the number of pots.\n\nThe second line contains $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 900$).\n\nThe sum of $n$ over all test cases doesn't exceed $400$.",
     "1 / 2 / 5 6", "t / cases: / n / a_1 ... a_n / 1 <= t <= 500 / 1 <= n <= 300 / 0 <= a_i <= 900 / sum(n) <= 400"),
    ("The first line gives the number of test cases t\n (1≤t≤500\n).\n\nThe first line of each test case gives an integer n\n (2≤n≤2⋅105\n).\n\nThe second line gives n−1\n integers a1,a2,…,an−1\n (−109≤ai≤109\n; ai<ai+1\n).",
     "1 / 3 / 5 6", "t / cases: / n / a_1 ... a_{n-1} / 1 <= t <= 500 / 2 <= n <= 2*10^5 / -10^9 <= a_i <= 10^9 ! / a_i < a_{i+1}"),
    ("The first line has two integers n\n k\n (2≤n≤216\n; n3≤k≤1018\n).\n\nThe second line has n2\n integers bi\n (1≤bi≤n\n). It is guaranteed that ∑bi≤k\n.",
     "4 70 / 1 2", "n k / b_1 ... b_{n/2} / 2 <= n <= 65536 / n^3 <= k <= 10^18 ! / 1 <= b_i <= n / sum(b) <= k"),
    ("The first line has n\n (2≤n≤9\n).\n\nThe second line has n\n integers a0,a1,…,an−1\n (0≤ai≤70\n; an−1=0\n).",
     "2 / 5 0", "n / a_0 ... a_{n-1} / 2 <= n <= 9 / 0 <= a_i <= 70 / a_{n-1} = 0"),
    ("The first line has an integer nn (1≤n≤801≤n≤80).", "3", "n / 1 <= n <= 80"),
    ("The first line gives $N$ ($1 \\leq N \\leq 60$). The next $N$ lines each describe one truck, with\nthe numbers $u_i$, $v_i$, and $w_i$ ($0\n\\leq u_i, v_i, w_i \\leq 50$).",
     "3 / 5 12 2 / 7 15 4 / 1 9 3", "N / u_1 v_1 w_1 / ... / u_N v_N w_N / 1 <= N <= 60 / 0 <= u_i, v_i, w_i <= 50"),
    ("The only line gives two integers p, q (1 <= p, q <= 50, pq > 1, p divisible by 4).", "4 8", "p q / 1 <= p, q <= 50 / 1 < p*q / p % 4 = 0"),
    ("There is one line with a binary string of length $n$.\n\nConstraints\n$1 \\le n \\le 5000$", "110", "S / S in [01] / 1 <= |S| <= 5000"),
    ("The first line has an integer n (1 <= n <= 40). The second line has n integers c_1, ..., c_n (1 <= c_i <= 30).\nThe i-th of the next n lines has c_i integers w_{i,1}, ..., w_{i,c_i} (1 <= w_{i,j} <= 70).",
     "2 / 2 1 / 10 20 / 9", "n / c_1 ... c_n / w_{1,1} ... w_{1,c_1} / ... / w_{n,1} ... w_{n,c_n} / 1 <= n <= 40 / 1 <= c_i <= 30 / 1 <= w_{i,j} <= 70"),
    ("The first line has an integer n (1 <= n <= 99). The second line has n distinct integers p_1, ..., p_n (1 <= p_i <= n).",
     "9 / 1 2 3 4 5 6 7 8 9", "n / p_1 ... p_n / 1 <= n <= 99 / distinct(p) / 1 <= p_i <= n"),
    ("The first line has n and m (1 <= n, m <= 9). Each of the next n lines contains m characters. Each character is '.' or '#'.",
     "2 3 / .#. / ###", "n m / S_1 / ... / S_n / |S_i| = m / 1 <= n, m <= 9 / S_i in [#.]"),
    ("The first line has two integers n and q (1 <= n, q <= 99).\nThen come q lines, each of which is \"1 l r\" or \"2 l\".\n\nConstraints\n1 <= l <= r <= n\n1 <= l <= n",
     "7 2 / 1 2 6 / 2 3", "n q / query_1 / ... / query_q / query: / 1 l r / 2 l / 1 <= n, q <= 99 / 1 <= l_i <= r_i <= n / l_i <= n"),
    ("The first line has an integer n (2 <= n <= 9), the size of the tree. Then n-1 lines follow. Each edge is given by two integers u and v (1 <= u, v <= n).",
     "3 / 1 2 / 3 1", "n / u_1 v_1 / ... / u_{n-1} v_{n-1} / 2 <= n <= 9 / 1 <= u_i, v_i <= n / tree(u, v) ?"),
    ("Every line has two integers a and b (1 <= a, b <= 500). Input is terminated by end of file.",
     "14 9 / 6 31", "case_1 / ... / EOF / case: / a b / 1 <= a, b <= 500 / 1 <= len(a) <= 2 ?"),
    // A rule whose subject has no name goes to the one list without bounds.
    ("The first line has an integer n (1 <= n <= 99). The second line has n integers. All the weights are positive and do not exceed 70.",
     "2 / 5 6", "n / A_1 ... A_n / 1 <= n <= 99 / 1 <= A_i <= 70"),
    ("The only line has a word. The length of the word is from 1 to 50. It is guaranteed that the word is a palindrome consisting of digits.",
     "121", "S / 1 <= |S| <= 50 / S_i = S_{|S|+1-i} / S in [0-9]"),
    // A description adds no value, and a paraphrase no doubt.
    ("The first line has an integer m (1 <= m <= 9). Each of the next m lines has two numbers u_i, v_i, meaning that a road joins city u_i and city v_i (1 <= u_i, v_i <= 9). It is guaranteed that the roads are in order, that is, u_i < u_{i+1}.",
     "2 / 1 2 / 3 1", "m / u_1 v_1 / ... / u_m v_m / 1 <= m, u_i, v_i <= 9 / u_i < u_{i+1}"),
    ("The first line has an integer n (1 <= n <= 9). Each of the next n lines has three integers x, y and w (1 <= x, y, w <= 50). All points are distinct.",
     "2 / 1 2 7 / 3 1 7", "n / x_1 y_1 w_1 / ... / x_n y_n w_n / 1 <= n <= 9 / 1 <= x_i, y_i, w_i <= 50 / distinct(x, y)"),
    ("The first line has three integers n, a and b (2 <= n <= 2000; a, b >= 1; a + b = n).",
     "5 2 3", "n a b / 2 <= n <= 2000 / 1 <= a / 1 <= b / a+b = n"),
    ("The input is given in the following format:\nT\nT test cases follow. Each looks like this:\nN K\nConstraints\n1 <= T, N, K <= 9",
     "1 / 2 3", "T / case_1 / ... / case_T / case: / N K / 1 <= T, N, K <= 9 / unchecked: Each looks like this:"),
    ("첫째 줄에 N과 K가 주어진다. (1 ≤ N, K ≤ 99) 둘째 줄에 각 나무의 높이가 주어진다. 높이는 100보다 작은 자연수이다.",
     "10 3 / 2 4 5", "N K / A_1 ... A_K / 1 <= N, K <= 99 / A_i < 100 / 1 <= A_i"),
    // An article, a filler or a gloss changes nothing.
    ("A description of the roads follows. The first line has integers n and m (2 <= n, m <= 9). Each of the next m lines has integers u and v (1 <= u, v <= n). It is guaranteed that the graph is indeed connected (one can drive anywhere).",
     "3 2 / 1 2 / 3 1", "n m / u_1 v_1 / ... / u_m v_m / 2 <= n, m <= 9 / 1 <= u_i, v_i <= n / connected(u, v)"),
    // A sentence that only sketches a line and gives bounds.
    ("Two numbers are scribbled in the first line: n and k (1 <= n, k <= 9). Next come n lines with k integers each. Ann pays p_{i,j} (0 <= p_{i,j} <= 70) for a seat.",
     "1 2 / 50 60", "n k / p_{1,1} ... p_{1,k} / ... / p_{n,1} ... p_{n,k} / 1 <= n, k <= 9 / 0 <= p_{i,j} <= 70"),
    // A subject goes to the one value that is described so.
    ("The first line has the number of test cases t (1 <= t <= 9). Each test case has two integers a and b (1 <= a, b <= 70) — the number of pots and the number of lids. The total number of lids from all tests is at most 90.",
     "1 / 5 6", "t / cases: / a b / 1 <= t <= 9 / 1 <= a, b <= 70 / sum(b) <= 90"),
    ("The only line has four integers x_1, y_1, x_2, y_2 (0 <= x_1, y_1, x_2, y_2 <= 9). It is guaranteed that the points are distinct.",
     "1 2 1 3", "x1 y1 x2 y2 / 0 <= x1, y1, x2, y2 <= 9 / 0 < |x1-x2|+|y1-y2|"),
    ("The first line has the number of test cases t (1 <= t <= 9). Each test case has two integers a and b (1 <= a, b <= 70) — the number of pots and the number of lids. The total number of pots and the total number of lids over all tests do not exceed 90.",
     "1 / 5 6", "t / cases: / a b / 1 <= t <= 9 / 1 <= a, b <= 70 / unchecked: The total number of pots and the total number of lids over all tests do not exceed 90."),
    // The legend says which character a word means.
    ("The first line has n and m (1 <= n, m <= 9). Each of the next n lines has m characters '.' and 'o'. Here '.' denotes grass, and 'o' denotes a well. The map has exactly one well.",
     "1 3 / .o.", "n m / S_1 / ... / S_n / |S_i| = m / 1 <= n, m <= 9 / S_i in [.o] / count(S, \"o\") = 1"),
    // Twice as many lines are pairs of lines.
    ("The first line has integers w and m (1 <= w, m <= 9). The next 2m lines describe the shelves. The first line has an integer k (1 <= k <= 9). The second line has k integers b_1, ..., b_k (10 <= b_i <= 70).",
     "4 2 / 1 / 50 / 2 / 60 70", "w m / block_1 / ... / block_m / block: / k / b_1 ... b_k / 1 <= w, m, k_i <= 9 / 10 <= b_{i,j} <= 70"),
    // The items of a guarantee are no remarks, and what follows from the other rules is no doubt.
    ("The only line has an integer n (1 <= n <= 99).\n\nIt is guaranteed that:\n\n- the first digit is the largest one;\n- an answer exists under these constraints.",
     "5", "n / 1 <= n <= 99 / unchecked: the first digit is the largest one;"),
    // A rule that holds only sometimes, and the widest of its bounds.
    ("The first line has h, w and q (1 <= h, w, q <= 9). Each of the next q lines has two integers t_i and x_i (1 <= t_i <= 2). If t_i = 1, then 1 <= x_i <= h. If t_i = 2, then 0 <= x_i <= w.",
     "3 4 1 / 2 4", "h w q / t_1 x_1 / ... / t_q x_q / 1 <= h, w, q <= 9 / 1 <= t_i <= 2 / if t_i = 1 then 1 <= x_i / if t_i = 1 then x_i <= h / if t_i = 2 then 0 <= x_i / if t_i = 2 then x_i <= w / 0 <= x_i <= max(h, w)"),
    // Values may differ within each row, or across several lists.
    ("The first line has n and m (1 <= n, m <= 9). Each of the next n lines has m distinct integers a_{i,j} (1 <= a_{i,j} <= 70).",
     "2 2 / 5 6 / 6 5", "n m / a_{1,1} ... a_{1,m} / ... / a_{n,1} ... a_{n,m} / 1 <= n, m <= 9 / a_{i,j} != a_{i,k} / 1 <= a_{i,j} <= 70"),
    ("The first line has n (1 <= n <= 9). Each of the next n lines has two integers l_i and r_i (1 <= l_i, r_i <= 70). All the 2n numbers are distinct.",
     "2 / 5 6 / 8 7", "n / l_1 r_1 / ... / l_n r_n / 1 <= n <= 9 / 1 <= l_i, r_i <= 70 / distinct(l) / distinct(r) / l_i != r_j"),
    // One road fewer than towns is a tree, though no sentence says so.
    ("The first line has n (2 <= n <= 9). Each of the next n-1 lines has two integers u and v (1 <= u, v <= n).",
     "3 / 1 2 / 3 1", "n / u_1 v_1 / ... / u_{n-1} v_{n-1} / 2 <= n <= 9 / 1 <= u_i, v_i <= n / tree(u, v) ?"),
    ("The first line has an integer k (1 <= k <= 9), followed by k integers a_1, ..., a_k (10 <= a_i <= 70). The second line has Ann's cards in the same format.",
     "1 50 / 2 60 70", "k a_1 ... a_k / k' a'_1 ... a'_{k'} / 1 <= k <= 9 / 10 <= a_i <= 70 / 1 <= k' <= 9 / 10 <= a'_i <= 70"),
    ("The first line has the number of test cases t (t >= 1). Each test case has an integer n (1 <= n <= 70). The sum of n over all test cases does not exceed 90.",
     "1 / 5", "t / cases: / n / 1 <= t <= 90 / 1 <= n <= 70 / sum(n) <= 90"),
    // Neither a comma, nor a rule that always holds, nor an alphabet that depends on a value gets past.
    ("The only line has an integer n (1 <= n <= 99). It is guaranteed, that the hare wins.",
     "5", "n / 1 <= n <= 99 / unchecked: It is guaranteed, that the hare wins."),
    ("The first line has n (1 <= n <= 9). The second line has n integers a_i (0 <= a_i <= 1). It is guaranteed that a_0 = 0.",
     "2 / 0 1", "n / a_1 ... a_n / 1 <= n <= 9 / 0 <= a_i <= 1 / unchecked: It is guaranteed that a_0 = 0."),
    ("The first line has k (1 <= k <= 9). The second line has a string s (1 <= |s| <= 9). It uses the first k lowercase letters.",
     "2 / ab", "k / s / 1 <= k, |s| <= 9 / string(s) / s in [ab] ? / unchecked: It uses the first k lowercase letters."),
    ("The only line has a string s (1 <= |s| <= 9) of digits. It is guaranteed that s contains exactly one `7` — as the last symbol.",
     "17", "s / 1 <= |s| <= 9 / s in [0-9] / count(s, 7) = 1 / unchecked: It is guaranteed that s contains exactly one `7` — as the last symbol."),
    ("The only line has integers x and y (1 <= x, y <= 9). All the numbers in the input are integer, ponds do not touch.",
     "1 2", "x y / 1 <= x, y <= 9 / unchecked: All the numbers in the input are integer, ponds do not touch."),
    // A page that has lost its bounds proves nothing.
    ("첫째 줄에 정수 X가 주어진다.", "2024", "? / X / 1 <= X <= 2024 ?"),
    // What is not understood, or what a sample breaks, stays as a doubt.
    ("The first line has two integers, the roads. The length of each road is from 1 to 70.",
     "5 6", "A_1 ... A_2 / 1 <= A_i <= 6 ? / unchecked: The length of each road is from 1 to 70."),
    ("The first line has an integer n (1 <= n <= 99). A road can't be a loop, but there can be several roads.",
     "5", "n / 1 <= n <= 99 / unchecked: A road can't be a loop, but there can be several roads."),
    ("The first line has an integer n (1 <= n <= 99). It is guaranteed that a hexagon exists. The numbers may repeat.",
     "5", "n / 1 <= n <= 99 / unchecked: It is guaranteed that a hexagon exists."),
    ("The first line has an integer n (1 <= n <= 10).", "25", "n / 1 <= n <= 25 ? / unchecked: The first line has an integer n (1 <= n <= 10)."),
    ("The first line has an integer n (1 <= n <= 99).\n\nScoring\nIn tests worth 30 points, n <= 10.", "3", "n / 1 <= n <= 99"),
    ("첫째 줄에 N(1 ≤ N ≤ 10만)이 주어진다. 둘째 줄에 N개의 정수가 주어진다. 각 수는 절댓값이 1,000보다 작거나 같은 정수이고, 서로 다르다.",
     "3 / 5 -20 7", "N / A_1 ... A_N / 1 <= N <= 10^5 / |A_i| <= 1000 / distinct(A)"),
    ("첫째 줄에 알파벳 소문자로 이루어진 문자열 S가 주어진다. S의 길이는 2 이상 10만 이하이다.", "abc", "S / S in [a-z] / 2 <= |S| <= 10^5"),
    ("첫째 줄에 테스트 케이스의 수 t(1 ≤ t ≤ 20)가 주어진다. 각 테스트 케이스의 첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 9) 다음 M개의 줄에 a와 b가 주어진다. (10 ≤ a, b ≤ 99)",
     "1 / 2 2 / 30 15 / 30 40", "t / cases: / N M / a_1 b_1 / ... / a_M b_M / 1 <= t <= 20 / 1 <= N, M <= 9 / 10 <= a_i, b_i <= 99"),
];

#[test]
fn input_sections_become_specs() {
    let wrong = INPUTS
        .iter()
        .map(|(input, sample, spec)| (brief(&format!("Input\n{input}\n"), &[sample]), spec));
    let wrong: Vec<_> = wrong.filter(|(read, spec)| read != *spec).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_output_section_says_how_answers_are_judged() {
    for (output, lines) in [
        ("Print YES or NO, in any case.", "letter case: any"),
        (
            "Print the time with at least five digits after the decimal point.",
            "tolerance: 1e-5",
        ),
        (
            "The error may be up to 10^{-4}. Print at least 9 digits after the decimal point.",
            "tolerance: 1e-4",
        ),
        (
            "The absolute or relative error must not exceed 10^{-6}.",
            "tolerance: 1e-6",
        ),
        (
            "Print the minimum number of moves, and then the moves. If there is no way, print -1. If there are several, print any of them.",
            "several answers: yes / same in every answer: first number / no answer: -1",
        ),
        (
            "The error must be at most $10 ^ { - 5}$.",
            "tolerance: 1e-5",
        ),
        ("The error must be at most $10 ^ -5$.", "tolerance: 1e-5"),
        (
            "If a good set exists, print one such set.",
            "several answers: yes",
        ),
        (
            "If there is a good M, print such an M.",
            "several answers: yes",
        ),
        (
            "If there are two sets, any of them can be printed.",
            "several answers: yes",
        ),
        (
            "If there is a cycle, choose any of them, and print it.",
            "several answers: yes",
        ),
        ("Print the divisors in any order.", "any order: words"),
        (
            "Print n + 1 integers. If there are several answers, print any.",
            "several answers: yes / same in every answer: number of words",
        ),
        (
            "Print k integers, for a k that you choose. If there are several answers, print any.",
            "several answers: yes",
        ),
        (
            "Print two integers, and then the moves. If there are several answers, print any.",
            "several answers: yes",
        ),
        (
            "Print k, the number of moves. In the next k lines print the moves.",
            "several answers: yes",
        ),
        (
            "Print the required sequence, or -1 if there is none.",
            "several answers: yes / no answer: -1",
        ),
        (
            "Print the required sequence that is lexicographically least, in any case.",
            "letter case: any",
        ),
        (
            "Print the moves.\nNote\nYou do not have to minimize their number.",
            "several answers: yes",
        ),
        (
            "If there are several, print the smallest, or else print -1. It is guaranteed that n has a partner.",
            "unchecked: It is guaranteed that n has a partner.",
        ),
    ] {
        let page =
            format!("Input\nThe only line has an integer n (1 <= n <= 9).\nOutput\n{output}");
        assert_eq!(brief(&page, &["5"]), format!("n / 1 <= n <= 9 / {lines}"));
    }
}

#[test]
fn the_story_or_a_samples_explanation_may_show_several_answers() {
    let has_several = |story: &str, output: &str, explanation: &str| {
        let page = format!(
            "{story}\n## Inputs\nThe only line has an integer n (1 <= n <= 9).\n## Outputs\n{output}\n\
            ```input1\n5\n```\n```output1\n10\n```\n{explanation}"
        );
        let spec = brief(&page, &[]);
        assert!(!spec.contains("unchecked"), "{spec}");
        spec.contains("several answers")
    };
    let (answer, also) = ("Print the answer.", "`15` would also be accepted.");
    for story in [
        "If a maze exists, construct one.",
        "Sort them in ascending order. Find one sequence of moves that sorts.",
        "Is there a robot arm? If so, find such a robot arm.",
        "Construct a tour of the board and print it.",
    ] {
        assert!(has_several(story, answer, ""), "{story}");
    }
    assert!(!has_several("In a move, choose one such box.", answer, ""));
    assert!(!has_several("She can construct one-way roads.", answer, ""));
    assert!(has_several(
        "",
        "If multiple solutions exist, just print one of them.",
        ""
    ));
    assert!(!has_several(
        "",
        "If the two are equal, print one of them.",
        ""
    ));
    assert!(has_several("", answer, also));
    assert!(has_several(
        "",
        answer,
        "There are also other correct outputs."
    ));
    assert!(!has_several("", answer, "Twice 5 is 10."));
    assert!(!has_several("", "The error may be 10^{-1}.", also));
}

#[test]
fn every_form_of_a_page_gives_the_same() {
    let pages = [
        "Home\nA. Pots\ntime limit per test\n3 seconds\nmemory limit per test\n64 megabytes\ninput\npots.in\noutput\nstandard output\nA story.\nInput\nThe first line contains n\n and m\n (1≤m<n≤200\n).\n\nOutput\nA number.\n\nExample\nInput\nCopy\n5 2\nOutput\nCopy\n7\nCodeforces (c) Copyright",
        "<!DOCTYPE html><script>if (a<b) N = '1 <= n <= 3';</script><div>time limit per test 3 s</div><div>memory limit 64 MB</div><p>input file: pots.in</p><h2>입력</h2><p>첫째 줄에 <em>n</em>과 <mjx-container><mjx-math>m</mjx-math><span>$m$</span></mjx-container>이 주어진다.\n(1 &le; m<n &le; 2·10<sup>2</sup>)</p><h2>출력</h2><p>1 &le; n &le; 7</p><h2>예제 입력 1 <button>복사</button></h2><pre>5 2\n</pre><h2>예제 출력 1</h2><pre>7</pre>",
        "time limit per test: 3 sec / Memory Limit: 64 MiB\n\ninput file: pots.in\n\n## Constraints\n\n- $1 \\le m \\lt n \\le 200$\n\n## Input\n\n> $n$ $m$\n\n## Output\n\nA number.\n\n```input1\n5 2\n```\n\n```output1\n7\n```\n\nFive and two.",
        "% time limit per test\n\\begin{problem}{Pots}{pots.in}{standard output}{3 seconds}{64 megabytes}\nA story.\n\\InputFile\nThe first line contains $n$ and\n$m$ ($1 \\le m < n \\le 200$).\n\\OutputFile\nA number.\n\\Example\n\\begin{example}\n\\exmp{5 2\n}{7\n}%\n\\end{example}\n\\end{problem}",
    ];
    for page in pages.into_iter().flat_map(|page| {
        [
            page.to_owned(),
            format!("\u{feff}{}", page.replace('\n', "\r\n")),
        ]
    }) {
        let spec = "n m / 1 <= m < n <= 200 / judge: codeforces / time limit: 3 s / memory limit: 64 MB / input file: pots.in";
        assert_eq!(brief(&page, &[]), spec, "{page}");
        let samples = read(&page, &[]).unwrap().samples;
        assert_eq!(
            format!("{samples:?}"),
            r#"[Sample { input: "5 2\n", output: Some("7\n") }]"#
        );
    }
}

#[test]
fn a_grid_that_is_drawn_with_blanks_follows_its_sample() {
    let page = "Constraints\n1 <= H, W <= 9\nA_{i,j} is `.` or `#`.\nInput\nH W\nA_{1,1} ... A_{1,W}\n:\nA_{H,1} ... A_{H,W}\nOutput\nhttps://atcoder.jp/contests/x/tasks/x_a";
    assert!(brief(page, &["1 2 / #."]).starts_with("H W / A_{1,1}...A_{1,W} /"));
    assert_eq!(
        read(page, &[]).unwrap().url.unwrap(),
        "https://atcoder.jp/contests/x/tasks/x_a"
    );
}

#[test]
fn a_constraint_is_passed_over_only_if_it_plainly_limits_nothing() {
    let has_doubt = |constraint: &str| {
        let page = format!(
            "Constraints\n1 <= N <= 9\n{constraint}\nInput\nThe only line has an integer N.\nOutput\nA number."
        );
        brief(&page, &["3"]).contains("unchecked")
    };
    for rule in [
        "The values conform to the format described in the problem statement.",
        "The height of the tower can be uniquely identified.",
        "One can travel between any two towns by some roads.",
    ] {
        assert!(has_doubt(rule), "{rule}");
    }
    for remark in [
        "The roads may cross.",
        "All given coordinates are integers.",
    ] {
        assert!(!has_doubt(remark), "{remark}");
    }
}

#[test]
fn a_word_that_the_story_defines_is_a_rule() {
    let page = |story: &str| {
        format!(
            "{story}\nInput\nThe only line has a jolly number n (1 <= n <= 99).\nOutput\nA number."
        )
    };
    assert_eq!(
        brief(&page("Ann likes numbers."), &["7"]),
        "n / 1 <= n <= 99"
    );
    assert!(brief(&page("A number is called jolly if it has a 7."), &["7"]).contains("unchecked"));
}

#[test]
fn an_indented_sample_is_read_as_the_plain_one() {
    let page = "Input\nThe first line has n (1 <= n <= 9). The second has a word.\nOutput\nA number.\nExample\nInput\n  2\n  ab\nOutput\n  7\n";
    assert_eq!(read(page, &[]).unwrap().samples[0].input, "2\nab\n");
}

#[test]
fn an_empty_sample_output_is_not_its_explanation() {
    let page = "## Input\n\nThe only line has an integer n (1 <= n <= 9).\n\n## Output\n\nPrint what is left.\n\n```input1\n2\n```\n\n```output1\n```\n\nNothing is left.";
    assert_eq!(
        read(page, &[]).unwrap().samples[0].output.as_deref(),
        Some("")
    );
}

#[test]
fn what_the_story_says_of_edges_narrows_the_inputs() {
    let page = "문제\n서로 다른 두 섬을 잇는 다리는 최대 한 개이다.\n입력\n첫째 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 9) \
        다음 M개의 줄에 u와 v가 주어진다. (1 ≤ u, v ≤ N)\n출력\n답을 출력한다.";
    let spec = brief(page, &["3 2 / 1 2 / 3 1"]);
    assert!(
        spec.contains("u_i != v_i ?") && spec.contains("unordered(u, v) ?"),
        "{spec}"
    );
}

#[test]
fn a_text_about_nothing_gives_no_spec() {
    assert!(read("", &[]).is_none());
    assert!(read("Dear reader, this page was not found.", &[]).is_none());
}

#[test]
fn no_statement_loses_the_spec_that_its_samples_give() {
    let pieces: Vec<&str> = "첫째 줄에 |N개의 줄에 |The next n lines contain |Each test case |N|M|A_i|i|...|, |(|)|≤|<|=|1|0|99999999999999999999|\
        이 주어진다. |integers |a string |two |. |\"1 x\"|문자열|서로 다르다. |tree|마지막 줄에 0|`|'|\"|_{|$|\\|\n|\n### 입력\n|<p>|```|@|#"
        .split('|')
        .collect();
    for index in 0..25 {
        let mut random = random_at(3, index);
        let page: String = (0..40)
            .map(|_| pieces[random.random_range(0..pieces.len())])
            .collect();
        read(&page, &[]);
        assert!(
            read(&page, &["2 3\n4 9\nabc\n".to_owned()]).is_some(),
            "{page}"
        );
    }
}

#[test]
fn a_guarantee_that_a_pile_is_not_empty_is_met_by_construction() {
    let page = "Input\nThe first line has an integer q (300 <= q <= 400). Then come q lines, each of which is \"1 x\" or \"2\". \
        It is guaranteed that the pile is not empty when a type 2 query is given.\nConstraints\n1 <= x <= 9";
    let sample = format!("300\n{}", "1 5\n2\n".repeat(150));
    let format = crate::spec::parse(&read(page, &[sample]).unwrap().spec).unwrap();
    assert_eq!(format.assumptions, []);
    let generator = Generator::new(Arc::new(Schema::new(format))).unwrap();
    let mut takes = 0;
    for index in 0..20 {
        let input = generator.random(&mut random_at(1, index), Scale::FULL, &[]);
        let mut height = 0;
        for line in input.unwrap().lines().skip(1) {
            height += if line == "2" { -1 } else { 1 };
            takes += usize::from(line == "2");
            assert!(height >= 0);
        }
    }
    assert!(takes > 1000, "{takes}");
}

#[test]
fn another_base_or_a_further_claim_is_never_passed_over() {
    let graph = "The first line contains two integers n and m (2 <= n, m <= 9). \
        Each of the next m lines contains two integers u and v (1 <= u, v <= n). \
        There is at most one road between any two towns";
    let number = "The only line contains an integer a (1 <= a <= 999)";
    for (start, added, sample) in [
        (number, ", written in binary", "101"),
        (number, " — the code in base 3", "101"),
        (graph, ", and the towns are connected", "3 2\n1 2\n2 3"),
        (graph, ", and that the roads link them all", "3 2\n1 2\n2 3"),
    ] {
        let has_doubt = |added| {
            let page = format!("Input\n{start}{added}.\nOutput\nPrint the answer.");
            let spec = read(&page, &[format!("{sample}\n")]).unwrap().spec;
            spec.contains("unchecked:")
        };
        assert!(!has_doubt("") && has_doubt(added), "{added}");
    }
}
