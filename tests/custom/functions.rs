//! Solutions that are functions, as LeetCode and Programmers take them.

use crate::common::{self, Workspace, json, stderr, stdout};
use crate::{QUICK, assert_says, refusal, text};

const PAGE: &str = "# Heavy crates

Return the weights above the limit, in any order.

**Example 1:**

<pre>
Input: weights = [5,1,7], limit = 2
Output: [7,5]
</pre>

**Constraints:**

- `1 <= weights.length <= 50`
- `1 <= weights[i], limit <= 9`
";

const RIGHT: &str = "class Solution:
    def heavy(self, weights: List[int], limit: int) -> List[int]:
        print(Counter(weights))
        return [weight for weight in weights if weight > limit]
";

fn crates() -> Option<Workspace> {
    let workspace = Workspace::new();
    workspace.write("README.md", PAGE);
    workspace.write("right.py", RIGHT);
    workspace.write(
        "wrong.py",
        RIGHT.replace("weight > limit", "weight >= limit"),
    );
    common::installed("python3").then_some(workspace)
}

fn run(workspace: &Workspace, arguments: &str) -> std::process::Output {
    workspace
        .banrye()
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

#[test]
fn a_hunt_shows_json_and_a_fix_on_the_users_own_line_and_saves_a_test() {
    let Some(workspace) = crates() else { return };
    let report = workspace.hunt(
        "wrong.py",
        &format!("--brute right.py {QUICK} --fix --save"),
    );
    let shown = ["verdict", "input", "expected", "actual"].map(|key| text(&report[key]));
    assert_eq!(shown, ["wrong-answer", "[1]\n1\n", "[]\n", "[1]\n"]);
    assert_eq!(report["fix"]["line"], 4);
    assert_says(&report["fix"]["after"], &["weight > limit"]);
    assert_eq!(run(&workspace, "test wrong.py").status.code(), Some(1));
}

#[test]
fn an_input_is_taken_as_the_site_shows_it() {
    let Some(workspace) = crates() else { return };
    workspace.write("pasted.txt", "Input: weights = [8, 3, 4], limit = 3\n");
    let shrunk = run(
        &workspace,
        "shrink wrong.py --input pasted.txt --brute right.py --format json",
    );
    assert_eq!(json(&shrunk)["input"], "[1]\n1\n", "{}", stderr(&shrunk));
    workspace.write("pasted.txt", "[8, 3, 4]\n30\n");
    let refused = run(
        &workspace,
        "shrink wrong.py --input pasted.txt --brute right.py",
    );
    assert_says(stderr(&refused), &["line 2", "theLimit"]);
}

#[test]
fn an_error_names_the_users_line_and_no_driver() {
    let Some(workspace) = crates() else { return };
    workspace.write(
        "crash.py",
        RIGHT.replace("print(Counter(weights))", "weights[3]"),
    );
    let report = stdout(&run(&workspace, "test crash.py"));
    assert_says(&report, &["\"crash.py\", line 3", "IndexError"]);
    assert!(!report.contains("banrye_"), "{report}");
    if common::installed("g++") {
        workspace.write("slip.cpp", "int solution(int n) {\n  return m;\n}\n");
        let report = stdout(&run(&workspace, "test slip.cpp"));
        assert_says(&report, &["  slip.cpp:2:", "2 |   return m;"]);
    }
}

#[test]
fn results_compare_as_values_by_the_rules_of_the_spec() {
    let Some(workspace) = crates() else { return };
    for (rule, right, own, verdict) in [
        ("", "[2, 1]", "(2.0, True)", "none-found"),
        ("", "[2, 1]", "[1, 2]", "wrong-answer"),
        ("", "10**17", "10**17 + 1", "wrong-answer"),
        ("", "'a b'", "'a  b'", "wrong-answer"),
        ("", "[1 / 3]", "[0.333333]", "undecided"),
        ("tolerance: 1e-5", "[1 / 3]", "[0.333333]", "none-found"),
        (
            "any order: words",
            "[[1, 2], [3]]",
            "[[3], [1, 2]]",
            "none-found",
        ),
        (
            "any order: words",
            "[[1, 2], [3]]",
            "[[3], [2, 1]]",
            "undecided",
        ),
        (
            "any order: words",
            "[[1, 2], [3]]",
            "[[1], [2, 3]]",
            "wrong-answer",
        ),
        ("several answers: yes", "[1]", "[2]", "undecided"),
    ] {
        workspace.write("one.txt", format!("n\nn = 1\nargument: n\n{rule}"));
        workspace.write("a.py", format!("def solution(n): return {right}"));
        workspace.write("b.py", format!("def solution(n): return {own}"));
        let report = workspace.hunt("b.py", "--brute a.py --spec one.txt --cases 1 --jobs 1");
        assert_eq!(report["verdict"], verdict, "{rule}: {right} and {own}");
        if rule.is_empty() {
            assert_eq!(report["comparison"], "json");
        }
    }
}

#[test]
fn each_driver_passes_every_type_and_answers_with_a_changed_argument() {
    let workspace = Workspace::new();
    workspace.write(
        "cases/1.in",
        "[1,null,2,3]\n[[4],[]]\n[[\"x\"]]\n\"a\\\"가\"\ntrue\n0.5\n",
    );
    workspace.write("cases/1.out", "[5,2,null,3]\n");
    let sources = [
        (
            "python3",
            "a.py",
            "class Solution:\n  def f(self, root: TreeNode, lists: List[ListNode], grid, text, on, half) -> None:\n    print(1)\n    if lists[1] is None and grid[0][0] + text == 'xa\"가' and on and half == 0.5:\n      root.val += lists[0].val\n    root.left, root.right = root.right, None",
        ),
        (
            "node",
            "a.js",
            "/**\n * @param {TreeNode} root\n * @param {ListNode[]} lists\n * @return {void}\n */\nvar f = function(root, lists, grid, text, on, half) {\n  console.log(1);\n  if (!lists[1] && grid[0][0] + text === 'xa\"가' && on && half === 0.5) root.val += lists[0].val;\n  [root.left, root.right] = [root.right, null];\n};",
        ),
        (
            "g++",
            "a.cpp",
            "class Solution {\npublic:\n  void f(TreeNode* root, vector<ListNode*>& lists, vector<vector<char>>& grid, string text, bool on, double half) {\n    cout << 1;\n    if (!lists[1] && grid[0][0] + text == \"xa\\\"가\" && on && half == 0.5) root->val += lists[0]->val;\n    swap(root->left, root->right);\n  }\n};",
        ),
        (
            "javac",
            "a.java",
            "class Solution {\n  public void f(TreeNode root, ListNode[] lists, List<List<Character>> grid, String text, boolean on, double half) {\n    System.out.println(1);\n    if (lists[1] == null && (grid.get(0).get(0) + text).equals(\"xa\\\"가\") && on && half == 0.5) root.val += lists[0].val;\n    root.left = root.right;\n    root.right = null;\n  }\n}",
        ),
    ];
    workspace.write("short/1.in", "[1]\n");
    for (_, name, source) in sources.into_iter().filter(|it| common::installed(it.0)) {
        workspace.write(name, source);
        let output = run(&workspace, &format!("test {name} --samples cases"));
        assert!(
            output.status.success(),
            "{name}: {}{}",
            stdout(&output),
            stderr(&output)
        );
        let misfit = run(&workspace, &format!("test {name} --samples short"));
        assert_eq!(misfit.status.code(), Some(2), "{name}");
        assert_says(
            stderr(&misfit),
            &["does not fit the function's parameters", "reads no input"],
        );
    }
}

#[test]
fn check_finds_solutions_beside_their_page_and_passes_over_a_design_problem() {
    let Some(workspace) = crates() else { return };
    workspace.write(
        "wrong.py",
        RIGHT.replace("weight > limit", "weight < limit"),
    );
    let calls = "Input:\n[\"Cache\", \"get\"]\n[[2], [1]]";
    workspace.write(
        "cache/README.md",
        PAGE.replace("Input: weights = [5,1,7], limit = 2", calls),
    );
    workspace.write("cache/cache.py", "class Cache:\n    pass\n");
    let listed = stdout(&run(&workspace, "check . --list"));
    assert!(
        listed.contains("README.md  right.py") && listed.contains("skipped    cache/cache.py"),
        "{listed}"
    );
    let checked = run(&workspace, "check . --cases 20 --jobs 1");
    assert_eq!(checked.status.code(), Some(1));
    assert_says(stdout(&checked), &["wrong.py", "[5,1,7]"]);
    assert_says(refusal(&workspace, "cache/cache.py"), &["design problem"]);
}

#[test]
fn init_writes_programs_that_read_json() {
    let Some(workspace) = crates() else { return };
    assert!(
        run(&workspace, "init own --statement README.md")
            .status
            .success()
    );
    let path = workspace.path().join("own/correct_brute.py");
    let blank = std::fs::read_to_string(&path).unwrap();
    let reading = blank.split("sys.exit").next().unwrap();
    workspace.write(
        path,
        format!("{reading}print([x for x in weights if x > theLimit])"),
    );
    let report = workspace.hunt("wrong.py", &format!("--problem ./own {QUICK}"));
    assert_eq!(report["input"], "[1]\n1\n");
}
