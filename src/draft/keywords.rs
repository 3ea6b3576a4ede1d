//! Rules that a statement gives by a word: distinct values, orders, graphs and alphabets.

use std::collections::BTreeSet;

use super::matching::variables_named;
use super::prose::mentions::mentions;
use super::sheet::{Sheet, Source};
use super::stated::Clause;
use crate::format::{Aggregate, End, Expr, GraphRule, Kind, Relation, Rule, Side, VariableId};
use crate::infer::build::{at_most, between, element, equal, integer, plus};
use crate::infer::profile::Role;
use crate::spec::regex;

/// Returns whether the clause gave any rule.
pub(super) fn add_rules(sheet: &mut Sheet, clause: &Clause) -> bool {
    let text = clause.text;
    if regex!(r"수도? 있|필요는 없|\b(may|can|not necessarily)\b").is_match(text) {
        return false;
    }
    let named = mentions(text)
        .into_iter()
        .flat_map(|name| variables_named(&sheet.schema, &name));
    let is_value = |variable: &VariableId| {
        let bounds_others = sheet.rules().any(|rule| {
            matches!(rule, Rule::Compare(Expr::Element(..), Relation::LessOrEqual, Expr::Element(bound, _)) if bound == variable)
        });
        let is_single = sheet.schema.dimensions(*variable).is_empty();
        !(sheet.schema.facts(*variable).states_length || (is_single && bounds_others))
    };
    let mut variables: Vec<VariableId> = named
        .filter(is_value)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    if variables.is_empty() {
        variables = clause.near.iter().copied().filter(is_value).collect();
    }
    let is_listed = |variable: &VariableId| !sheet.schema.dimensions(*variable).is_empty();
    let lists: Vec<VariableId> = variables.iter().copied().filter(is_listed).collect();
    let mut rules = Vec::new();
    let distinct = regex!(
        r"서로 ?다[르른릅]|모두 ?다[르른릅]|중복.{{0,12}}(없|않)|(같은|동일한).{{0,30}}(없|않)|같지 ?않|(두|여러) ?번.{{0,16}}(없|않)|한 ?번씩?만|겹치지|distinct|different|unique|[Nn]o two"
    );
    if distinct.is_match(text) && quoted_characters(text).is_empty() {
        rules.extend(distinctness(sheet, &variables, &lists));
    }
    if let [list] = lists[..] {
        let at = |offset| Expr::Element(list, vec![plus(Expr::Index(0), offset)]);
        let is_ordered = |rule: &Rule| matches!(rule, Rule::Compare(a, Relation::Less, b) if [a, b].contains(&&at(1)));
        let lacks_order =
            sheet.schema.dimensions(list).len() == 1 && !sheet.rules().any(is_ordered);
        if lacks_order && regex!(r"오름차순|비내림차순|증가하는 순|작은 \S*부터|정렬되어|ascending|increasing|non-decreasing").is_match(text) {
            rules.push(at_most(at(0), at(1)));
        } else if lacks_order && regex!(r"내림차순|감소하는 순|descending|decreasing").is_match(text) {
            rules.push(at_most(at(1), at(0)));
        }
        rules.extend(
            regex!(r"순열|permutation")
                .is_match(text)
                .then_some(Rule::Permutation(list)),
        );
    }
    if regex!(r"연결 ?그래프|(모든|항상).{{0,30}}(연결되어|(이동할|갈|도달할) 수)|is connected|connected graph").is_match(text) {
        let edges = sheet.survey.edge_lists.iter();
        rules.extend(edges.filter_map(|edges| Some(Rule::Graph(GraphRule::Connected, edges.from?, edges.to))).take(1));
    }
    let added: Vec<bool> = rules
        .into_iter()
        .map(|rule| sheet.add(vec![rule], Source::Wording))
        .collect();
    added.contains(&true)
}

/// The story may say that the values of the only list are all different.
pub(super) fn add_distinct_from_story(sheet: &mut Sheet, clauses: &[Clause]) {
    let all_different = regex!(
        r"(모두|전부) (서로 )?다[르릅]|[은는] 서로 다[르릅]|are (all |pairwise )?(distinct|different)"
    );
    let schema = sheet.survey.schema();
    let lists: Vec<VariableId> = schema
        .variables()
        .filter(|&v| !schema.dimensions(v).is_empty())
        .collect();
    if lists.len() == 1
        && clauses
            .iter()
            .any(|clause| clause.is_story && all_different.is_match(clause.text))
    {
        sheet.add(vec![Rule::Distinct(lists)], Source::Wording);
    }
}

fn distinctness(sheet: &Sheet, variables: &[VariableId], lists: &[VariableId]) -> Vec<Rule> {
    let schema = &sheet.schema;
    let differ = |a, b| Rule::Compare(element(schema, a), Relation::NotEqual, element(schema, b));
    let is_edge = |a| {
        sheet
            .survey
            .edge_lists
            .iter()
            .any(|edges| edges.from == Some(a))
    };
    match (lists, variables) {
        (&[list], _) => vec![Rule::Distinct(vec![list])],
        (&[a, b, ..], _) if is_edge(a) => vec![differ(a, b), Rule::Distinct(vec![a, b])],
        (&[a, b, ..], _) if schema.facts(a).scope == schema.facts(b).scope => {
            // Of a name and a number, either may be meant. Two numbers are more likely a point.
            match schema.kind(a) == schema.kind(b) {
                true => vec![Rule::Distinct(vec![a, b])],
                false => vec![Rule::Distinct(vec![a]), Rule::Distinct(vec![b])],
            }
        }
        ([], &[.., a, b]) => vec![differ(a, b)],
        _ => Vec::new(),
    }
}

/// `N-1` rows that start with two numbers are the edges of the tree that the statement speaks of.
pub(super) fn add_tree(sheet: &mut Sheet, clauses: &[Clause]) {
    if !clauses
        .iter()
        .any(|clause| regex!(r"트리|\btree\b").is_match(clause.text))
    {
        return;
    }
    let schema = sheet.survey.schema();
    for count in schema.variables().map(|variable| element(schema, variable)) {
        let mut scopes = schema.scopes.iter();
        let edges = scopes.find(|scope| scope.end == End::Last(plus(count.clone(), -1)));
        if let Some(&[from, to, ..]) = edges.map(|scope| &scope.variables[..]) {
            for end in [from, to].map(|end| element(schema, end)) {
                if !sheet.is_bounded(&end, Side::Upper) {
                    sheet.add(between(integer(1), end, count.clone()), Source::Wording);
                }
            }
            sheet.add(
                vec![Rule::Graph(GraphRule::Tree, from, to)],
                Source::Wording,
            );
        }
    }
}

/// The alphabet of a string, from the clauses about it.
pub(super) fn add_alphabet(sheet: &mut Sheet, string: VariableId, clauses: &mut [Clause]) {
    let profile = &sheet.survey.profiles[string];
    if sheet.schema.kind(string) != Kind::String || sheet.schema.facts(string).alphabet.is_some() {
        return;
    }
    let is_about = |clause: &&mut Clause| {
        let mut names = mentions(clause.text).into_iter();
        !clause.is_story
            && (clause.near.contains(&string)
                || names.any(|name| variables_named(&sheet.schema, &name) == [string]))
    };
    let mut alphabet = BTreeSet::new();
    let mut markers = Vec::new();
    for clause in clauses.iter_mut().filter(is_about) {
        let (classes, quoted) = (classes(clause.text), quoted_characters(clause.text));
        clause.is_used |= !classes.is_empty() || !quoted.is_empty();
        if regex!(r"(하나|한 ?[개번])만|정확히 (하나|한)|exactly on").is_match(clause.text)
        {
            markers.extend(quoted.clone());
        }
        alphabet.extend(classes.into_iter().chain(quoted));
    }
    let is_word = profile.role == Role::Word && profile.integer_range() != Some((1, 1));
    let shares_any = profile
        .characters
        .keys()
        .any(|seen| alphabet.contains(seen));
    if alphabet.is_empty() || is_word || (sheet.has_samples() && !shares_any) {
        return;
    }
    alphabet.extend(profile.characters.keys());
    sheet.add(
        vec![Rule::Alphabet(string, alphabet.into_iter().collect())],
        Source::Wording,
    );
    for marker in markers {
        let count = Expr::Aggregate(Aggregate::Count(marker.into()), string, Vec::new());
        sheet.add(vec![equal(count, integer(1))], Source::Wording);
    }
}

fn classes(text: &str) -> Vec<char> {
    let has_case = regex!(r"[대소]문자|(?i:(lower|upper)[ -]?case|capital)").is_match(text);
    let has_letters = !has_case
        && regex!(r"알파벳|영문자|영어|\bletters").is_match(text)
        && quoted_characters(text).is_empty();
    let classes = [
        (
            has_letters || regex!(r"소문자|(?i:lower[ -]?case)").is_match(text),
            'a'..='z',
        ),
        (
            regex!(r"대문자|대소문자|대[,/] ?소문자|(?i:upper[ -]?case|capital)").is_match(text),
            'A'..='Z',
        ),
        (
            regex!(r"숫자(로만?|와|,|만)|[과와,] 숫자|0부터 9|\bdigits").is_match(text),
            '0'..='9',
        ),
        (regex!(r"0과 1로").is_match(text), '0'..='1'),
    ];
    // "대문자 'T'" is one letter.
    let names_one = regex!(r#"문자 ['`"].['`"]"#).is_match(text);
    let classes = classes.into_iter().filter(|class| class.0 && !names_one);
    classes.flat_map(|class| class.1).collect()
}

fn quoted_characters(text: &str) -> Vec<char> {
    let quoted = regex!(r#"['`"]([^ '`"])['`"]"#).captures_iter(text);
    quoted.filter_map(|found| found[1].chars().next()).collect()
}
