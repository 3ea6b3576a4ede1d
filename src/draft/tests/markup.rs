//! Statements as people save them.

use rand::RngExt;

use super::{brief, owned};
use crate::draft::from_statement;
use crate::random::random_at;

#[test]
fn a_layout_block_wins_and_the_samples_come_along() {
    let statement = "Time Limit: 3 sec / Memory Limit: 256 MB\n\n### Constraints\n\n* 1 \\le H, W \\le 2*10^2\n\n\
        ### Input\n\n```\nH W\nB_1 \\ldots B_W\n```\n\n### Sample Input 1\n\n```\n3 3\n70 8 70\n```\n\n\
        ### Sample Output 1\n\n```\n9 9 9 9\n```\n";
    assert_eq!(
        brief(from_statement(statement, &[])),
        "H W; B_1 ... B_W; 1 <= H <= 200; 1 <= W <= 200; 1 <= B_i <= 70 ?; time limit: 3 s; memory limit: 256 MB"
    );
}

#[test]
fn a_web_page_is_read_as_a_reader_sees_it() {
    let page = "<!DOCTYPE html><html><head><script>if (a<b) N = '1 <= N <= 3';</script></head><body>\
        <h2>입력</h2><p>첫째 줄에 <em>N</em>과 <em>M</em>이 주어진다.\n(1 &le; M<N &le; 10<sup>6</sup>)</p>\
        <h2>출력</h2><p>1 &le; N &le; 7</p>\
        <h2>예제 입력 1 <button>복사</button></h2><pre>5 2\n</pre></body></html>";
    assert_eq!(brief(from_statement(page, &[])), "N M; 1 <= M < N <= 10^6");
}

#[test]
fn a_formula_drawn_by_mathjax_counts_once() {
    let readme = "# [Bronze] 제목\n\n### 성능 요약\n\n메모리: 2020 KB, 시간: 0 ms\n\n### 입력 \n\n <p>첫째 줄에 정수 \
        <mjx-container><mjx-math></mjx-math><mjx-assistive-mml><math><mi>X</mi></math></mjx-assistive-mml>\
        <span>$X$</span></mjx-container>가 주어진다. $(3 \\le X \\le 200\\,000)$</p>\n\n### 출력 \n\n <p>답</p>\n";
    assert_eq!(brief(from_statement(readme, &[])), "X; 3 <= X <= 2*10^5");
}

#[test]
fn a_pasted_page_keeps_the_signs_of_its_grid() {
    let page = "입력\n첫째 줄에 R과 C가 주어진다. (1 ≤ R, C ≤ 30) 다음 R개의 줄에 지도가 주어진다.\n\n\
        예제 입력 1 복사\n2 3\n#*#\n*#*\n\n예제 출력 1 복사\n4\n";
    assert_eq!(
        brief(from_statement(page, &[])),
        "R C; S_1; ...; S_R; 1 <= R <= 30; 1 <= C <= 30; S_i in [#*] ?; |S_i| = C ?"
    );
}

#[test]
fn no_statement_loses_the_draft_that_its_samples_give() {
    let pieces: Vec<&str> = "첫째 줄에 |N개의 줄에 |다음 줄|각 테스트 케이스|N|M|A_i|i|...|, |(|)|≤|<|=|1|0|99999999999999999999|\
        이 주어진다. |은 |보다 작다. |이하의 자연수|개의 정수|문자열|서로 다르다. |트리|마지막 줄에 0|`|'|\"|_{|$|\\|\n|\n### 입력\n|<p>|```"
        .split('|')
        .collect();
    for index in 0..15 {
        let mut random = random_at(3, index);
        let statement: String = (0..40)
            .map(|_| pieces[random.random_range(0..pieces.len())])
            .collect();
        from_statement(&statement, &[]);
        assert!(
            from_statement(&statement, &owned(&["2 3\n4 9\nabc\n"])).is_some(),
            "{statement}"
        );
    }
}
