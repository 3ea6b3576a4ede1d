//! Why a spec was refused, and the known form that is most like a line that was not understood.

use std::fmt;

use super::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SpecError {
    /// Counted from 1, or 0 for the spec as a whole.
    pub line: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    NotUnderstood {
        text: String,
        nearest: String,
    },
    UnknownName {
        name: String,
        nearest: Option<String>,
    },
    NameUsedTwice(String),
    NoLayout,
    UnmatchedDots,
    MissingBlock(String),
    UnusedBlock(String),
    /// No kind of query has this tag and the values that a constraint on it names.
    UnknownQuery(String),
    WrongSubscripts(String),
    /// A list is limited to some of its indices, or to a condition on them.
    PartialRange,
    /// A list whose first index depends on its row is subscripted by more than a plain index.
    ShiftedList(String),
    NotANumber(String),
    MissingAlphabet(String),
    ConflictingKinds(String),
    NotOneList,
    AmbiguousEdges,
    DivisionByZero,
    /// The text is prose, or has samples or subtasks.
    WholeStatement,
    /// A bound such as the `00` of a clock.
    PaddedNumber(String),
    /// `100.000` is a hundred in some countries, and a hundred thousand in others.
    DottedNumber(String),
    /// Values without blanks between them are bounded as if they had several digits.
    TouchingNumbers(String),
    LimitOutOfRange,
    WrongSetting {
        key: String,
        expected: String,
    },
    InexactPower,
    NestedCases,
    NeverTrue,
    TooLarge(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    SpecBytes,
    LineCharacters,
    LayoutValues,
    Rules,
    BracketDepth,
    ExpressionDepth,
    LayoutDepth,
    ConstantDigits,
    DecimalPlaces,
    AlphabetSize,
}

impl Cause {
    /// A line that is not understood. The caller that knows the line's text fills it in.
    pub(super) fn malformed() -> Self {
        Self::NotUnderstood {
            text: String::new(),
            nearest: String::new(),
        }
    }

    pub(super) fn at(self, line: usize) -> SpecError {
        SpecError { line, cause: self }
    }
}

impl std::error::Error for SpecError {}

impl fmt::Display for SpecError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, cause } = self;
        match line {
            0 => cause.fmt(formatter),
            _ => formatter.write_str(&tr!("line {line}: {cause}", "{line}번째 줄: {cause}")),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NotUnderstood { text, nearest } => tr!(
                "`{text}` is not understood. The nearest known form is `{nearest}`. To keep it as a doubt, put `unchecked: ` before it",
                "`{text}` 줄을 이해할 수 없습니다. 가장 가까운 형식은 `{nearest}`입니다. 검사하지 않고 남겨 두려면 앞에 `unchecked: `를 붙이세요"
            ),
            Self::UnknownName { name, nearest: Some(nearest) } => tr!(
                "the layout has no `{name}` at this point. The nearest name is `{nearest}`",
                "입력 형식의 이 위치에는 `{name}` 이름이 없습니다. 가장 가까운 이름은 `{nearest}`입니다"
            ),
            Self::UnknownName { name, nearest: None } => tr!(
                "the layout has no `{name}` at this point",
                "입력 형식의 이 위치에는 `{name}` 이름이 없습니다"
            ),
            Self::NameUsedTwice(name) => tr!(
                "`{name}` stands in the layout twice. Rename one of them",
                "입력 형식에 `{name}` 이름이 두 번 나옵니다. 하나의 이름을 바꾸세요"
            ),
            Self::NoLayout => tr!(
                "the spec has no layout. Write the input's lines, such as `N` and `A_1 ... A_N`",
                "입력 형식이 없습니다. `N`, `A_1 ... A_N`처럼 입력의 각 줄을 적으세요"
            ),
            Self::UnmatchedDots => tr!(
                "the two sides of the dots do not match. Write `A_1 ... A_N`, or end with a sentinel such as `0 0`, or with `EOF`",
                "줄임표의 양쪽이 맞지 않습니다. `A_1 ... A_N`처럼 적거나, `0 0` 같은 끝 표시 또는 `EOF`로 끝내세요"
            ),
            Self::MissingBlock(name) => tr!(
                "the layout of `{name}` is missing. Add a line `{name}:` and the layout below it",
                "`{name}`의 형식이 없습니다. `{name}:` 줄을 추가하고 그 아래에 형식을 적으세요"
            ),
            Self::UnusedBlock(name) => tr!(
                "nothing in the layout refers to `{name}:`. Write `{name}_1`, `...` and `{name}_N` on three lines",
                "입력 형식에서 `{name}:` 블록을 쓰지 않습니다. `{name}_1`, `...`, `{name}_N`을 세 줄로 적으세요"
            ),
            Self::WrongSubscripts(name) => tr!(
                "the subscripts of `{name}` do not fit its place in the layout",
                "`{name}`의 첨자가 입력 형식과 맞지 않습니다"
            ),
            Self::PartialRange => tr!(
                "a constraint holds for every index, and this one covers only some. Use subscripts such as `A_1` or `A_{{i+1}}`, or a --validator",
                "제약은 모든 첨자에 적용되는데 이 줄은 일부만 다룹니다. `A_1`, `A_{{i+1}}` 같은 첨자나 --validator를 쓰세요"
            ),
            Self::ShiftedList(name) => tr!(
                "the rows of `{name}` start at different indices, so only a constraint on all of its values is possible",
                "`{name}`의 행마다 첫 첨자가 달라서 모든 값에 대한 제약만 쓸 수 있습니다"
            ),
            Self::NotANumber(name) => tr!(
                "`{name}` is text, but is used as a number. The length of a string S is `|S|`",
                "`{name}` 값은 문자열인데 수로 쓰였습니다. 문자열 S의 길이는 `|S|`입니다"
            ),
            Self::ConflictingKinds(name) => tr!(
                "another line makes `{name}` a different kind of value",
                "다른 줄에서 `{name}` 값의 종류를 다르게 정했습니다"
            ),
            Self::NotOneList => tr!(
                "this rule needs values that repeat together, as in `U_1 V_1` to `U_M V_M`",
                "이 규칙에는 `U_1 V_1`부터 `U_M V_M`처럼 함께 반복되는 값이 필요합니다"
            ),
            Self::AmbiguousEdges => tr!(
                "it is not clear which values are the edges. Name them, as in `connected(U, V)`",
                "어느 값이 간선인지 알 수 없습니다. `connected(U, V)`처럼 이름을 적으세요"
            ),
            Self::WrongSetting { key, expected } => tr!(
                "this is no value for `{key}`. Write it as in `{key}: {expected}`",
                "`{key}`에 쓸 수 없는 값입니다. `{key}: {expected}`처럼 적으세요"
            ),
            Self::WholeStatement => tr!(
                "this is a problem's statement rather than a spec. Give it with --statement",
                "명세가 아니라 문제 지문입니다. --statement로 주세요"
            ),
            Self::PaddedNumber(number) => tr!(
                "`{number}` has a leading zero, which no integer in an input has. Describe such a value as digits, as in `a_1a_2:b_1b_2`, or as a string",
                "`{number}`은(는) 0으로 시작하지만 입력의 정수는 그렇지 않습니다. `a_1a_2:b_1b_2`처럼 숫자 하나씩으로, 또는 문자열로 적으세요"
            ),
            Self::DottedNumber(number) => tr!(
                "`{number}` may be a decimal or have a mark for thousands. Write it without the dot",
                "`{number}`의 점이 소수점인지 천 단위 구분인지 알 수 없습니다. 점 없이 적으세요"
            ),
            Self::TouchingNumbers(name) => tr!(
                "the layout has no blanks between the values of `{name}`, so each is one digit. Put blanks around the dots",
                "입력 형식에서 `{name}` 값 사이에 공백이 없어 각각 숫자 한 개가 됩니다. 줄임표 양쪽에 공백을 넣으세요"
            ),
            Self::DivisionByZero => tr!("division by zero", "0으로 나눕니다"),
            Self::InexactPower => tr!(
"a power needs an integer base and an exponent that is a whole number",
"거듭제곱의 밑은 정수, 지수는 0 이상의 정수여야 합니다"),
 Self::NestedCases => tr!("test cases can repeat only once, and not inside another repeat. Give this block another name", "테스트 케이스는 다른 반복 밖에서 한 번만 반복할 수 있습니다. 이 블록의 이름을 바꾸세요"),
            Self::LimitOutOfRange => tr!("a time limit is from 1 ms to an hour, and a memory limit is above 0 and at most 1024 GB", "시간 제한은 1 ms부터 1시간까지, 메모리 제한은 0보다 크고 1024 GB까지입니다"),
            Self::UnknownQuery(tag) => tr!("no kind of query has the tag `{tag}` and these values", "`{tag}` 쿼리가 없거나, 그 쿼리에 이 값들이 없습니다"),
Self::MissingAlphabet(name) => tr!("`{name}` has a length but no alphabet. Add a line such as `{name} in [a-z]`, or `{name} is an integer`", "`{name}`의 길이만 있고 문자 집합이 없습니다. `{name} in [a-z]` 또는 `{name} is an integer` 같은 줄을 추가하세요"),
Self::NeverTrue => tr!(
                "this compares two constants, and is false",
                "두 상수를 비교하는데 그 결과가 거짓입니다"
            ),
            Self::TooLarge(limit) => limit.to_string(),
        })
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::SpecBytes => tr!(
                "a spec may have at most {} bytes",
                "명세는 {}바이트까지 쓸 수 있습니다",
                limits::MAX_SPEC_BYTES
            ),
            Self::LineCharacters => tr!(
                "a line may have at most {} characters",
                "한 줄은 {}자까지 쓸 수 있습니다",
                limits::MAX_LINE_CHARACTERS
            ),
            Self::LayoutValues => tr!(
                "a layout may name at most {} values",
                "입력 형식에는 값을 {}개까지 적을 수 있습니다",
                limits::MAX_LAYOUT_VALUES
            ),
            Self::Rules => tr!(
                "a spec may have at most {} rules",
                "명세에는 규칙을 {}개까지 적을 수 있습니다",
                limits::MAX_RULES
            ),
            Self::BracketDepth => tr!(
                "brackets, signs and powers may nest at most {} deep",
                "괄호, 부호, 거듭제곱은 {}단계까지 겹칠 수 있습니다",
                limits::MAX_BRACKET_DEPTH
            ),
            Self::ExpressionDepth => tr!(
                "an expression may be at most {} operations deep",
                "식은 연산을 {}단계까지 겹칠 수 있습니다",
                limits::MAX_EXPRESSION_DEPTH
            ),
            Self::LayoutDepth => tr!(
                "repeats and blocks may nest at most {} deep",
                "반복과 블록은 {}단계까지 겹칠 수 있습니다",
                limits::MAX_LAYOUT_DEPTH
            ),
            Self::ConstantDigits => tr!(
                "a constant may have at most {} digits. Describe a longer number as a string of digits",
                "상수는 {}자리까지 쓸 수 있습니다. 더 긴 수는 숫자로 된 문자열로 적으세요",
                limits::MAX_CONSTANT_DIGITS
            ),
            Self::DecimalPlaces => tr!(
                "a decimal may have at most {} places",
                "소수는 소수점 아래 {}자리까지 쓸 수 있습니다",
                limits::MAX_DECIMAL_PLACES
            ),
            Self::AlphabetSize => tr!(
                "an alphabet may have at most {} characters",
                "문자 집합에는 문자를 {}개까지 넣을 수 있습니다",
                limits::MAX_ALPHABET_SIZE
            ),
        })
    }
}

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
