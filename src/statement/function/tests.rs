use super::*;

/// A page as LeetCode's HTML has it. Each example is its input and its output.
fn leetcode(story: &str, examples: &[(&str, &str)], constraints: &[&str]) -> String {
    let example = |(input, output): &(&str, &str)| {
        format!(
            "<p><b>Example 1:</b></p><pre><b>Input:</b> {input}\n<b>Output:</b> {output}\n</pre>"
        )
    };
    let item = |text: &&str| {
        format!(
            "<li>{}</li>",
            text.replace("<=", "&lt;=").replace(" < ", " &lt; ")
        )
    };
    let (examples, items): (String, String) = (
        examples.iter().map(example).collect(),
        constraints.iter().map(item).collect(),
    );
    format!("<p>{story}</p>{examples}<p><b>Constraints:</b></p><ul>{items}</ul>")
}

/// Whether the page's spec takes each input, and without a doubt.
#[track_caller]
fn assert_reads(page: &str, legal: &[&str], illegal: &[&str]) -> Judging {
    let spec = read(page, &[]).unwrap().spec;
    let schema = Arc::new(Schema::new(spec::parse(&spec).expect(&spec)));
    let arguments = Arguments::new(Arc::clone(&schema)).unwrap();
    let plain = |input: &str| {
        let plain = arguments.to_plain(&arguments::tidy(input).unwrap()).ok();
        plain.filter(|plain| schema.validate(plain.as_bytes()).is_ok())
    };
    for input in legal {
        let plain = plain(input).unwrap_or_else(|| panic!("{input} is refused by\n{spec}"));
        assert_eq!(arguments.to_json(&plain), arguments::tidy(input));
        assert_eq!(schema.doubts(&plain), [""; 0]);
    }
    for input in illegal {
        assert_eq!(plain(input), None, "{input}\n{spec}");
    }
    schema.format.judging.clone()
}

#[test]
fn lengths_and_elements_are_read_by_their_names() {
    let page = leetcode(
        "Count the crates.",
        &[(r#"weights = [3,5], digits = "10", limit = 2"#, "1")],
        &[
            "1 <= n == weights.length == digits.length <= 10<sup>2</sup>",
            "-9 <= weights[i] <= 9",
            "digits consists of digits.",
            "1 <= limit <= n",
            "All the values of weights are unique.",
        ],
    );
    let illegal = [
        r#"[1,1] "00" 1"#,
        r#"[1] "00" 1"#,
        r#"[1] "a" 1"#,
        r#"[10] "0" 1"#,
        r#"[1] "0" 2"#,
        r#"["1"] "0" 1"#,
        r#"[1] "0""#,
    ];
    assert_reads(&page, &[r#"[-9,0,9] "789" 3"#], &illegal);
}

#[test]
fn rows_are_tuples_grids_or_lists_of_any_length() {
    let page = leetcode(
        "Each road is roads[i] = [a<sub>i</sub>, b<sub>i</sub>].",
        &[(
            r#"roads = [[0,1],[1,2]], map = [["x","."]], bags = [[1],[2,2]], fast = true"#,
            "1",
        )],
        &[
            "2 <= n <= 9",
            "roads.length == n - 1",
            "0 <= a<sub>i</sub>, b<sub>i</sub> < n",
            "roads represents a valid tree.",
            "1 <= map.length, map[i].length <= 5",
            "map[i][j] is 'x' or '.'.",
            "1 <= bags.length <= 3",
            "0 <= bags[i].length <= 3",
            "1 <= bags[i][j] <= 2",
        ],
    );
    let illegal = [
        r#"[[0,1],[1,0]] [["x"]] [[1]] true"#,
        r#"[[0,1]] [["x"],["x","x"]] [[1]] true"#,
        r#"[[0,1]] [["x"]] [[3]] true"#,
    ];
    assert_reads(
        &page,
        &[r#"[[1,0]] [["x"],["."]] [[],[1,2,1]] false"#],
        &illegal,
    );
}

#[test]
fn a_tree_keeps_its_shape_and_a_search_tree_its_order() {
    let constraints = [
        "The number of nodes in the tree is in the range [0, 9].",
        "0 <= Node.val <= 9",
    ];
    let examples = [("root = [2,1,4,null,null,3]", "1")];
    let page = leetcode(
        "Given the root of a binary tree, count.",
        &examples,
        &constraints,
    );
    assert_reads(
        &page,
        &["[]", "[1,null,1,7,2,null,0,5]", "[1,2,null,3]"],
        &["[1,null,null,2]", "[10]"],
    );
    let page = leetcode(
        "Given the root of a binary search tree, count.",
        &examples,
        &constraints,
    );
    assert_reads(&page, &["[5,3,8,null,4]"], &["[5,3,8,null,6]"]);
}

#[test]
fn what_the_story_promises_is_a_rule_or_stays_unchecked() {
    let spec = |story| {
        read(
            &leetcode(
                story,
                &[("a = [1,2,2]", "1")],
                &["1 <= a.length, a[i] <= 9"],
            ),
            &[],
        )
        .unwrap()
        .spec
    };
    assert!(spec("Given a sorted array a, count.").contains("a_i <= a_{i+1}"));
    for story in [
        "Given a rotated array a, count.",
        "You may assume that exactly one answer exists.",
        "The input is generated such that there are at least three 1's in a.",
        "It is guaranteed that the queue can be rebuilt.",
    ] {
        assert!(spec(story).contains(&format!("unchecked: {story}")));
    }
    assert!(!spec("Given a, return it sorted.").contains("unchecked"));
}

#[test]
fn the_wording_and_the_examples_say_how_results_compare() {
    let judging = |story, result| {
        assert_reads(
            &leetcode(story, &[("n = 1", result)], &["1 <= n <= 9"]),
            &[],
            &[],
        )
    };
    assert!(
        judging("Return the divisors in any order.", "[1]")
            .any_order
            .is_some()
    );
    assert!(
        judging("Cut the pieces in any order. Return the sizes.", "[1]")
            .any_order
            .is_none()
    );
    assert!(judging("If there are several ways, return any of them.", "[1]").has_several_answers);
    assert_eq!(judging("Return the mean.", "1.50000").tolerance, Some(1e-5));
    assert_eq!(judging("Return the version.", r#""1.5""#).tolerance, None);
}

#[test]
fn a_browsers_copy_has_its_powers_restored() {
    let page = "Description\nSolutions\n7. Crates\nCount.\n\nExample 1:\n\nInput: s = \"\"\nOutput: 0\n\nConstraints:\n\n0 <= s.length <= 104\ns consists of lowercase English letters.\nSeen this question in a real interview before?\n1/5";
    let spec = read(page, &[]).unwrap().spec;
    assert!(
        spec.contains("0 <= |s| <= 10000") && !spec.contains("unchecked"),
        "{spec}"
    );
}

#[test]
fn programmers_has_korean_constraints_and_a_table() {
    let page = "<p>상자의 수를 return 하도록 solution 함수를 완성하세요.</p><h5>제한사항</h5><ul><li>1 ≤ <code>box_list</code>의 길이 ≤ 3</li>\
        <li><code>box_list</code>의 원소는 0 이상 2,000 이하인 정수입니다.</li><li>1 ≤ <code>name</code>의 길이 ≤ 4</li><li><code>name</code>은 영소문자로만 이루어져 있습니다.</li></ul>\
        <h5>입출력 예</h5><table><tr><th>box_list</th><th>name</th><th>result</th></tr><tr><td>[1, 2]</td><td><q>ab</q></td><td>1,500</td></tr></table>";
    assert_reads(
        page,
        &[r#"[2000,0,0] "wxyz""#],
        &[r#"[2001] "a""#, r#"[1] "A""#, r#"[] "a""#],
    );
    let sample = Sample {
        input: "[1,2]\n\"ab\"\n".to_owned(),
        output: Some("1500\n".to_owned()),
    };
    assert_eq!(read(page, &[]).unwrap().samples, [sample]);
}

#[test]
fn series_of_calls_and_special_drivers_are_refused() {
    let calls = leetcode(
        "Build a cache.",
        &[("\n[\"Cache\", \"get\"]\n[[2], [1]]", "[null, 1]")],
        &[],
    );
    assert_eq!(refusal(&calls), Some(Unsupported::Design));
    for (story, result) in [
        ("Ask the API for it.", "1"),
        ("Drop the copies.", "1, a = [1,_]"),
    ] {
        assert_eq!(
            refusal(&leetcode(story, &[("a = [1,1]", result)], &[])),
            Some(Unsupported::SpecialDriver)
        );
    }
    assert!(!is_page(
        "Input\nn\nExample\nInput: 3\nOutput: 4\nConstraints:\n1 <= n <= 9"
    ));
}
