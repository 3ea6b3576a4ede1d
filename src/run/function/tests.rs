use super::*;

fn find(language: Language, judge: OnlineJudge, text: &str) -> Result<Option<Entry>, Unsupported> {
    Entry::find(
        &Source::new(text.to_owned(), &language.description().syntax),
        language,
        judge,
    )
}

#[test]
fn the_entry_is_the_function_that_no_other_calls() {
    use Language::*;
    for (language, text, wanted) in [
        (
            Python,
            "class Solution:\n  def walk(self, x): pass\n  def run(self, root: 'Optional[TreeNode]', k: int, memo={}) -> None:\n    def inner(y): pass\n    self.walk(k)\n",
            r#"run ["TreeNode", ""] void"#,
        ),
        (
            Python,
            "class Solution(object):\n  def run(self, lists):\n    '''\n    :type lists: List[ListNode]\n    :rtype: ListNode\n    '''\n    return 1\n",
            r#"run ["ListNode[]"] ListNode"#,
        ),
        (
            Python,
            "class Solution:\n  def run(self, root):\n    root.left = None\n",
            r#"run ["TreeNode"] void"#,
        ),
        (
            Python,
            "import sys\ninput = sys.stdin.readline\ndef solution(n):\n  return solution(n - 1)\n",
            r#"solution [""] "#,
        ),
        (
            Cpp,
            "class Solution {\n  int go(int a) { return a; }\npublic:\n  struct Set { Set(int n) {} };\n  std::vector<int> run(map<int, int>& a, int b) { cin.tie(0); }\n};",
            r#"run ["", ""] "#,
        ),
        (
            Cpp,
            "int f(int a) { return a; }\nlong long solution(vector<int> a)\n{ return 0; }",
            r#"solution [""] "#,
        ),
        (
            Java,
            "class Solution {\n  private int unused(int a) { return a; }\n  public boolean run(int[] a) throws Exception { return true; }\n}",
            r#"run [""] "#,
        ),
        (
            Javascript,
            "const help = (a) => a + 1;\n/**\n * @param {ListNode} first\n * @return {void} Nothing.\n */\nvar run = function(first) { help(1); };",
            r#"run ["ListNode"] void"#,
        ),
        (Javascript, "const solution = n => n + 1;\n", "solution [] "),
    ] {
        let entry = find(language, OnlineJudge::Unknown, text)
            .unwrap()
            .expect(text);
        assert_eq!(
            format!("{} {:?} {}", entry.name, entry.kinds, entry.result),
            wanted
        );
    }
}

#[test]
fn a_whole_program_gets_no_driver() {
    use Language::*;
    for (language, text) in [
        (
            Python,
            "def solution(n):\n  return n\nprint(solution(int(input())))\n",
        ),
        (
            Python,
            "import sys\ndef solution(n):\n  return n\nfor line in sys.stdin: print(line)\n",
        ),
        (Python, "import random\nprint(random.random())\n"),
        (
            Cpp,
            "int solution(int n) { return n; }\nint main() { int n; cin >> n; }",
        ),
        (
            Java,
            "class Solution { int f(int a) {} public static void main(String[] a) { new Scanner(System.in); } }",
        ),
        (
            Javascript,
            "function unused(a) { return a; }\nconsole.log(require('fs').readFileSync(0));",
        ),
    ] {
        for judge in [OnlineJudge::Unknown, OnlineJudge::Programmers] {
            assert_eq!(find(language, judge, text), Ok(None), "{text}");
        }
    }
}

#[test]
fn its_authors_own_calls_are_passed_over_only_on_a_site_of_functions() {
    let text = "def solution(n):\n  return n\nprint(solution(3))\n";
    assert_eq!(find(Language::Python, OnlineJudge::Unknown, text), Ok(None));
    assert!(
        find(Language::Python, OnlineJudge::Programmers, text)
            .unwrap()
            .is_some()
    );
}

#[test]
fn what_one_call_cannot_test_is_refused() {
    use Language::*;
    let names = ["one", "other"].map(str::to_owned).into();
    for (language, text, cause) in [
        (
            Python,
            "class Solution:\n  def __init__(self, weights): pass\n  def pick(self): pass\n",
            Unsupported::Design,
        ),
        (
            Python,
            "class Cache:\n  def get(self, key): pass\n",
            Unsupported::NoEntry,
        ),
        (
            Go,
            "func run(a []int) int { return 0 }",
            Unsupported::NoEntry,
        ),
        (
            Python,
            "class Solution:\n  def one(self, a): pass\n  def other(self, a): pass\n",
            Unsupported::SeveralEntries(names),
        ),
        (
            Cpp,
            "class Solution { public: int run(Node* root) {} };",
            Unsupported::Type("Node".to_owned()),
        ),
        (
            Javascript,
            "var run = function(a) { return new MinPriorityQueue(); };",
            Unsupported::Library("MinPriorityQueue".to_owned()),
        ),
    ] {
        assert_eq!(find(language, OnlineJudge::Leetcode, text), Err(cause));
    }
}
