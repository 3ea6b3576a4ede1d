//! The known form that is most like a line that was not understood.

/// Each is understood under a layout that has its names; a test checks that.
#[rustfmt::skip]
pub(super) const FORMS: &[&str] = &[
    "1 <= N <= 10^5", "1 <= A_i, B_i <= 10^9", "A_i != B_i", "A_1 < A_2 < ... < A_N",
    "M <= min(N*(N-1)/2, 2*10^5)", "N % 2 = 0", "sum(A) <= K", "len(A) <= 100",
    "S in [a-z]", "1 <= |S| <= 1000", "count(S, 'J') = 1", "A_i in {0, 1, 9}", "decimals(K) = 2",
    "distinct(A)", "distinct(A, B)", "permutation(A)", "tree(A, B)", "connected(A, B)",
    "simple(A, B)", "acyclic(A, B)", "time limit: 2 s", "memory limit: 1024 MB",
    "All input values are integers", "N is an integer between 1 and 100", "N is even",
    "S is a string of length N consisting of lowercase English letters", "S_i is `.` or `#`",
    "The given graph is simple and connected", "The given graph is a tree",
    "A is a permutation of (1, ..., N)", "A_1, ..., A_N are pairwise distinct",
    "The sum of N over all test cases is at most 2*10^5",
    "모든 입력은 정수이다", "N은 100보다 작거나 같은 자연수이다", "S는 알파벳 소문자로만 이루어져 있다",
    "A_i는 서로 다르다", "주어지는 그래프는 트리이다", "모든 테스트 케이스에서 N의 합은 100 이하이다",
];

const LAYOUT_FORMS: &[&str] = &[
    "A_1 ... A_N",
    "A_{1,1} ... A_{1,W}",
    "B_1 ... B_M (if M > 0)",
    "The input is given from Standard Input in the following format:",
    "Each query is in one of the following formats:",
    "Each test case is given in the following format:",
];

pub(super) fn nearest_form(text: &str) -> &'static str {
    let likeness = |form: &&str| {
        strsim::normalized_levenshtein(form, text) + strsim::sorensen_dice(form, text)
    };
    let forms = FORMS.iter().chain(LAYOUT_FORMS).copied();
    forms
        .max_by(|left, right| likeness(left).total_cmp(&likeness(right)))
        .unwrap_or_default()
}
