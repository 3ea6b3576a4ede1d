//! The stock phrases of statements, in English and Korean, and what each of them says.
//!
//! In a pattern, `~` is an expression. In a template, `@` is the sentence's subject.

use self::Effect::{Bound, Characters, Claim, Length, Nothing};

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Nothing,
    /// Lines of the notation, with `; ` between them.
    Claim(&'static str),
    /// A claim on a number: the subject, or its length if the sentence speaks of one.
    Bound(&'static str),
    /// The subject is a string, and the bounds are on its length.
    Length(&'static str),
    /// The items that the sentence lists are a string's characters.
    String,
    Characters(&'static str),
    Directed,
    /// What an undirected graph has, and what a directed one has.
    Edges(&'static str, &'static str),
}

const SIMPLE: Effect = Effect::Edges("simple(@)", "unequal(@); distinct(@)");

/// Sentences that say what a spec assumes anyway.
#[rustfmt::skip]
pub(super) const ALL_INTEGERS: &[&str] = &[
    r"(All|Every|Each|The)( of the)?( other)?( given)?( input)? (values?|numbers?|inputs?)( given)?( (in|of|from)( the)? input)?( given)? (are|is)( all| an)? integers?( values?)?",
    r"(모든 )?(입력(으로|에서)? ?)?(주어지는 |되는 )?(모든 )?(수|값|입력|입력 ?값)(은|는) (모두 )?정수(이다|다|입니다)",
    r"入力(される値|される数値|される数)?は(すべて|全て)整数(である)?",
];

/// How a sentence starts, and the subject that this gives it. `?` is the graph.
#[rustfmt::skip]
pub(super) const SUBJECTS: &[(&str, &str)] = &[
    (r"(?:[Tt]he|[Aa]) (?:given |input )?((?:un)?directed )?(?:graph|edges)(?: given)?(?: in the input)? ", "?"),
    (r"There (?:are|is) ", "?"),
    (r"(?:입력으로 )?(?:주어지는 |주어진 )?그래프(?:는|에는) ", "?"),
    (r"(?:[Tt]he )?(?:sum|total) of (?:the )?lengths? of ~ (?:over|across|in|for|among) (?:all )?(?:the )?(?:test ?)?cases(?: in (?:a single|each|one|the) (?:input|test)(?: file)?)? ", "total(|$1|)"),
    (r"(?:[Tt]he )?(?:sum|total) of (?:the )?(?:values (?:of )?)?~ (?:over|across|in|for|among) (?:all )?(?:the )?(?:test ?)?cases(?: in (?:a single|each|one|the) (?:input|test)(?: file)?)? ", "total($1)"),
    (r"(?:[Tt]he )?(?:sum of (?:the )?lengths?|total length) of (?:all )?~ ", "sum(|$1|)"),
    (r"(?:[Tt]he )?(?:sum|total) of (?:all )?~ ", "sum($1)"),
    (r"모든 테스트 ?케이스(?:에서|의|에 대한|에 대해) ~의 (?:총)?합[은이] ", "total($1)"),
    (r"(?:모든 )?~의 (?:총)?합[은이] ", "sum($1)"),
];

/// What may follow the subject. The first that matches is taken, so longer phrases come first.
#[rustfmt::skip]
pub(super) const PHRASES: &[(&str, Effect)] = &[
    (r"permutations? of (?:the )?(?:integers |numbers )?(?:[({]?1,[ \d,]*\.\.\. ?,? ?([^(){}]+?)[)}]?$|(?:from )?1 (?:to|through) ~|length ~)", Claim("permutation(@); 1 <= @ <= $1$2$3")),
    (r"permutations? of [({]?0,[ \d,]*\.\.\. ?,? ?([^(){}]+?)[)}]?$", Claim("distinct(@); 0 <= @ <= $1")),
    (r"(?:\(?1,[ \d,]*\.\.\. ?,? ?~\)?|1부터 ~까지)의 순열", Claim("permutation(@); 1 <= @ <= $1$2")),
    (r"permutations?|순열", Claim("permutation(@)")),
    (r"(?:pairwise |mutually )?(?:distinct|different|unique)(?: from each other)?|(?:서로 )?(?:다르다|다르며|다르고|다른)|중복되지 않는다", Claim("unequal(@)")),
    (r"(?:between|from) ~ (?:and|to|through) ~", Bound("$1 <= @ <= $2")),
    (r"(?:at most|no more than|up to) ~ (?:decimal places|digits after the decimal point)", Claim("decimals(@) <= $1")),
    (r"(?:exactly |to )?~ (?:decimal places|digits after the decimal point)|소수(?:점 아래|점 이하|점)? (\d+) ?(?:째 )?자리까지", Claim("decimals(@) = $1$2")),
    (r"(?:at most|not? (?:greater|more|larger) than|less than or equal to|(?:does not|doesn't|do not|will not|not) exceed(?:ing)?|up to|<=) ~", Bound("@ <= $1")),
    (r"(?:at least|not? (?:less|smaller) than|greater than or equal to|>=) ~", Bound("$1 <= @")),
    (r"(?:less|smaller) than ~", Bound("@ < $1")),
    (r"(?:greater|larger) than ~", Bound("$1 < @")),
    (r"not equal to ~", Bound("@ != $1")),
    (r"(?:equal to|equals|exactly) ~", Bound("@ = $1")),
    (r"~ ?(?:보다 작거나 같(?:은|다|고|으며)|이하(?:의|인)?|[을를] 넘지 않(?:는다|는|고|으며))|최대 ~", Bound("@ <= $1$2")),
    (r"~ ?(?:보다 크거나 같(?:은|다|고|으며)|이상(?:의|인)?)|최소 ~", Bound("$1$2 <= @")),
    (r"~ ?(?:보다 작(?:은|다|고|으며)|미만(?:의|인)?)", Bound("@ < $1")),
    (r"~ ?(?:보다 (?:큰|크다|크고|크며)|초과(?:의|인)?)", Bound("$1 < @")),
    (r"length-~", Length("@ = $1")),
    (r"lengths?(?: is| of)? ((?:[\d|(]|[A-Za-z]\b|[A-Za-z]_)[^ ,]*(?: [-+*/] [^ ,]+)*)", Length("@ = $1")),
    (r"길이(?:가|는)? ~(?:인|의|이다|이고|이며)", Length("@ = $1")),
    (r"lengths?|길이[가는]?", Length("")),
    (r"(?:multiples? of|divisible by) ~|~의 배수", Bound("@ % ($1$2) = 0")),
    (r"even|짝수", Bound("@ % 2 = 0")),
    (r"odd|홀수", Bound("@ % 2 = 1")),
    (r"non-?negative|음이 아닌", Bound("0 <= @")),
    (r"positive|natural|양의|자연수", Bound("1 <= @")),
    (r"non-?empty", Length("1 <= @")),
    (r"real numbers?|decimals?(?: numbers?)?|실수", Claim("decimal(@)")),
    (r"integers?|numbers?|정수", Claim("integer(@)")),
    (r"(?:(?:lower|upper)[- ]?case (?:and|or) (?:lower|upper)[- ]?case )(?:English |Latin )?(?:letters?|alphabets?)|(?:English|Latin) letters?|(?:알파벳|영어|영문) ?대 ?소문자", Characters("a-zA-Z")),
    (r"(?:English |Latin )?(?:lower[- ]?case|small) (?:English |Latin )?(?:letters?|alphabets?|characters?)|(?:(?:알파벳|영어|영문) ?)?소문자(?: 알파벳)?", Characters("a-z")),
    (r"(?:English |Latin )?(?:upper[- ]?case|capital) (?:English |Latin )?(?:letters?|alphabets?|characters?)|(?:(?:알파벳|영어|영문) ?)?대문자(?: 알파벳)?", Characters("A-Z")),
    (r#"digits (?:from|between) [`"']?(\d)[`"']? (?:to|through|and) [`"']?(\d)[`"']?"#, Characters("$1-$2")),
    (r"digits?|숫자", Characters("0-9")),
    (r"binary strings?", Characters("01")),
    (r"spaces|공백", Characters(" ")),
    (r"strings?|consist(?:s|ing)?(?: only| solely)? of|(?:composed|made up)(?: only)? of|contains? only|문자열|으?로만? (?:이루어|구성되어|구성)(?:져 있다|져 있고|져 있으며|진다|진|된| 있다| 있고| 있으며)", Effect::String),
    (r"trees?|트리", Claim("tree(@)")),
    (r"connected|연결(?:되어 있다|되어 있고|되어 있으며|된)?", Claim("connected(@)")),
    (r"simple|단순", SIMPLE),
    (r"directed acyclic|DAG|acyclic", Claim("acyclic(@)")),
    (r"(?:no|neither|without|does not (?:contain|have)) (?:(?:self-?)?loops,? (?:or|and|nor|and no) (?:multi-?|multiple |parallel |duplicate )edges|(?:multi-?|multiple |parallel |duplicate )edges,? (?:or|and|nor|and no) (?:self-?)?loops)", SIMPLE),
    (r"(?:no|without|does not (?:contain|have)) self-?loops", Claim("unequal(@)")),
    (r"(?:no|without|does not (?:contain|have)) (?:multi-?|multiple |parallel |duplicate )edges", Effect::Edges("simple(@)", "distinct(@)")),
    (r"directed|방향", Effect::Directed),
    (r"with ~ vertices(?: and ~ edges)?|undirected|weighted|graph|forms?|무방향|그래프|[을를] 이룬다", Nothing),
    (r"\(?inclusive\)?|is|are|has|have|will be|be|all|each|both|and|of|with|whose|that|which|given|guaranteed to|only|either|one of|characters?|always|[,:]", Nothing),
    (r"입니다|이다|이고|이며|모두|항상|중 하나|주어진다|[과와다]", Nothing),
];

/// Only between the items of a list, since the notation cannot say "this bound or that".
pub(super) const OR: [&str; 4] = ["or ", "또는", "혹은", "이거나"];
