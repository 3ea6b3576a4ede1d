//! The shapes that suit a format, the most telling first.

use super::values::{MIN_COLLIDING_RANGE, MIN_COLLIDING_VALUES, THUE_MORSE_LENGTH, Values};
use crate::format::{Int, Relation};
use crate::generate::patterns::{Factors, GraphShape};
use crate::generate::plan::{Arrangement, Condition, Graph, Meaning, Plan, Step, code};
use crate::generate::propagate::Domains;
use crate::generate::term::UnknownId;

/// The names of the shapes that inputs drawn through a validator have too.
pub(crate) mod names {
    pub(crate) const RANDOM: &str = "random";
    pub(crate) const ALL_MAXIMAL: &str = "all maximal";
    pub(crate) const ALL_MINIMAL: &str = "all minimal";
    pub(crate) const SORTED: &str = "sorted";
    pub(crate) const REVERSED: &str = "reversed";
    pub(crate) const PATH: &str = "path";
    pub(crate) const STAR: &str = "star";
    pub(crate) const MANY_SMALL_CASES: &str = "many small cases";
}

/// How many sizes, or kinds of line, get a shape of their own.
const MAX_VARIANTS: usize = 3;
/// Random inputs have shorter runs of doubling values.
const MIN_DOUBLINGS: i64 = 8;

#[derive(Clone, Debug)]
pub(in crate::generate) struct Shape {
    pub name: String,
    pub(super) sizes: Sizes,
    pub(super) singles: Values,
    pub(super) lists: Values,
    pub(super) graph: Option<GraphShape>,
    pub(super) grid: Option<GridShape>,
    /// The only kind of line.
    pub(super) kind: Option<Int>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sizes {
    /// One case, with all sizes as large as they can be together.
    Balanced,
    /// This one at its limit, and the others as large as that leaves them.
    First(UnknownId),
    /// This one at its limit, and the others at their least.
    Only(UnknownId),
    ManySmallCases,
    ManyLargeCases,
    /// Like `Balanced`, but no list is longer than this.
    AtMost(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GridShape {
    Open,
    Winding,
    Walled,
}

impl Shape {
    fn new(name: impl Into<String>, singles: Values, lists: Values) -> Self {
        Self {
            name: name.into(),
            sizes: Sizes::Balanced,
            singles,
            lists,
            graph: None,
            grid: None,
            kind: None,
        }
    }

    fn sized(name: impl Into<String>, sizes: Sizes) -> Self {
        Self {
            sizes,
            ..Self::new(name, Values::Max, Values::Random)
        }
    }
}

pub(in crate::generate) fn catalogue(plan: &Plan) -> Vec<Shape> {
    use Values::{Alternating, Few, Max, Middle, Min, Random, Reversed, Sorted, Wide};
    let has_lists = plan.groups().next().is_some();
    let steps = plan.outer_steps.iter().chain(&plan.case_steps);
    let highest_single = steps
        .filter_map(|step| match *step {
            Step::Single(one) if !plan.unknowns[one].is_size && !plan.unknowns[one].is_limit => {
                Some(plan.intervals[one].high())
            }
            _ => None,
        })
        .max();
    let mut shapes = vec![
        Shape::new(names::ALL_MAXIMAL, Max, Max),
        Shape::new(names::RANDOM, Random, Random),
    ];
    shapes.extend(grids(plan));
    shapes.extend(graphs(plan));
    shapes.push(Shape::new(names::ALL_MINIMAL, Min, Min));
    if (0..plan.unknowns.len()).any(|unknown| is_left_end(plan, unknown)) {
        shapes.push(Shape::new("widest ranges", Max, Wide));
    }
    if has_lists {
        shapes.push(Shape::new(names::SORTED, Middle, Sorted));
        shapes.push(Shape::new(names::REVERSED, Max, Reversed));
        shapes.push(Shape::new("alternating", Middle, Alternating));
    }
    if plan.cases.is_some() {
        shapes.push(Shape::sized(names::MANY_SMALL_CASES, Sizes::ManySmallCases));
    }
    shapes.extend(each_size(plan));
    shapes.extend(each_kind(plan));
    if has_lists {
        shapes.push(Shape::new("few distinct values", Random, Few));
    }
    // Where a value is what costs time, few random inputs are large.
    if !has_lists && highest_single >= Some(Factors::MIN_BOUND.into()) {
        let names = ["prime", "squared prime", "two large primes", "small primes"];
        let values = Factors::ALL.map(Values::Factored);
        shapes.extend(
            names
                .into_iter()
                .zip(values)
                .map(|(name, it)| Shape::new(name, it, it)),
        );
    }
    if has_lists && highest_single.is_some() {
        shapes.push(Shape::new("minimal lists, maximal parameters", Max, Min));
        shapes.push(Shape::new("maximal lists, minimal parameters", Min, Max));
    }
    if plan.cases.is_some() && has_lists {
        shapes.push(Shape::sized("many large cases", Sizes::ManyLargeCases));
    }
    shapes.extend(three_blocks(plan));
    shapes.extend(crossed(plan));
    shapes.extend(special_values(plan));
    shapes
}

/// A string of three letters has most subsequences of one kind as three blocks. These are the orders
/// that `sorted` and `reversed` leave.
fn three_blocks(plan: &Plan) -> impl Iterator<Item = Shape> {
    let has_three_letters = plan.unknowns.iter().any(|unknown| {
        unknown.meaning == Meaning::Character
            && plan.axes[unknown.axis].dimensions.len() == 1
            && unknown.members.as_ref().is_some_and(|all| all.len() == 3)
    });
    let shape = |order: [usize; 3]| {
        let name = format!(
            "blocks in order {}",
            order.map(|it| (it + 1).to_string()).concat()
        );
        Shape::new(name, Values::Max, Values::Thirds(order))
    };
    let orders = [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]];
    orders
        .into_iter()
        .filter(move |_| has_three_letters)
        .map(shape)
}

/// Each way to be large, with each pattern of values. Where all sizes can be largest together, the
/// first shapes have had each pattern at each size, and only those of equal values are left.
fn crossed(plan: &Plan) -> Vec<Shape> {
    use Values::{Alternating, Max, Min, Random, Reversed, Sorted};
    let patterns = [
        (names::ALL_MINIMAL, Min),
        (names::ALL_MAXIMAL, Max),
        (names::RANDOM, Random),
        (names::SORTED, Sorted),
        (names::REVERSED, Reversed),
        ("alternating", Alternating),
    ];
    let (sizes, fit_together) = free_sizes(plan);
    let count = if fit_together { 2 } else { patterns.len() };
    let alone = sizes
        .into_iter()
        .map(|(size, name)| (format!("largest {name} alone"), Sizes::Only(size), count));
    let cases = plan
        .cases
        .map(|_| (names::MANY_SMALL_CASES.to_owned(), Sizes::ManySmallCases, 2));
    let ways: Vec<_> = alone.chain(cases).collect();
    let mut shapes = Vec::new();
    for (rank, (pattern, values)) in patterns.into_iter().enumerate() {
        let singles = if values == Min { Min } else { Max };
        for (way, sizes, _) in ways.iter().filter(|way| rank < way.2) {
            shapes.push(Shape {
                sizes: *sizes,
                ..Shape::new(format!("{way}, {pattern}"), singles, values)
            });
        }
    }
    shapes
}

/// Values that chance never gives, for the lists that are long and wide enough for them to tell.
fn special_values(plan: &Plan) -> Vec<Shape> {
    let domains = Domains::new(plan);
    let lists = || {
        plan.groups()
            .filter(|group| matches!(group.arrangement, Arrangement::Free))
            .flat_map(|group| &group.unknowns)
            .copied()
    };
    let length = |list: UnknownId| domains.count(plan.unknowns[list].axis).high();
    let numbers = || {
        lists().filter(|&list| {
            let unknown = &plan.unknowns[list];
            unknown.meaning == Meaning::Integer && !unknown.is_size && unknown.members.is_none()
        })
    };
    let highest = |min_length: i64| {
        numbers()
            .filter(|&list| length(list) >= min_length.into())
            .map(|list| plan.intervals[list].high())
            .max()
            .unwrap_or(Int::ZERO)
    };
    let has_long_string = lists().any(|list| {
        plan.unknowns[list].meaning == Meaning::Character
            && length(list) >= THUE_MORSE_LENGTH.into()
    });
    let (doublings, key) = (
        highest(MIN_DOUBLINGS).bits() as i64,
        highest(MIN_COLLIDING_VALUES),
    );
    let shapes = [
        (
            "sorted with one outlier",
            Values::Outlier,
            highest(3) > Int::ONE,
        ),
        ("doubling", Values::Doubling, doublings >= MIN_DOUBLINGS),
        ("colliding modulo 2^64", Values::ThueMorse, has_long_string),
        (
            "colliding in unordered_map",
            Values::SameBucket,
            key >= MIN_COLLIDING_RANGE.into(),
        ),
        (
            "colliding in dict",
            Values::LongProbe,
            key >= MIN_COLLIDING_VALUES.into(),
        ),
    ];
    let shape = |(name, lists, _)| Shape {
        sizes: if lists == Values::Doubling {
            Sizes::AtMost(doublings)
        } else {
            Sizes::Balanced
        },
        ..Shape::new(name, Values::Max, lists)
    };
    shapes
        .into_iter()
        .filter(|shape| shape.2)
        .map(shape)
        .collect()
}

fn grids(plan: &Plan) -> Vec<Shape> {
    let has_grid = plan
        .unknowns
        .iter()
        .zip(&plan.intervals)
        .any(|(unknown, interval)| {
            let kinds = unknown
                .members
                .as_ref()
                .map_or(interval.width(), |members| members.len().into());
            let has_floor = unknown
                .members
                .as_ref()
                .is_some_and(|all| all.contains(&code('.')));
            plan.axes[unknown.axis].dimensions.len() >= 2
                && !unknown.is_size
                && (has_floor || kinds <= Int::Small(10))
        });
    let shapes = [
        ("open grid", GridShape::Open),
        ("winding grid", GridShape::Winding),
        ("walled grid", GridShape::Walled),
    ];
    let shapes = shapes
        .into_iter()
        .filter(|_| has_grid)
        .map(|(name, grid)| Shape {
            grid: Some(grid),
            ..Shape::new(name, Values::Max, Values::Random)
        });
    shapes.collect()
}

fn graphs(plan: &Plan) -> Vec<Shape> {
    let graphs = plan.groups().filter(|group| {
        matches!(
            group.arrangement,
            Arrangement::Graph(_) | Arrangement::Parents { .. }
        )
    });
    let graphs: Vec<_> = graphs.collect();
    let has_edge_count = graphs.iter().any(|group| match &group.arrangement {
        Arrangement::Graph(graph) => {
            plan.axis_of(group.unknowns[0]).count
                != graph.last_vertex.clone() - graph.first_vertex.clone()
        }
        _ => false,
    });
    let last = match has_edge_count {
        true => ("dense graph", GraphShape::Dense, Values::Random),
        false => ("binary tree", GraphShape::BinaryTree, Values::Random),
    };
    let shapes = [
        (names::PATH, GraphShape::Path, Values::Max),
        (names::STAR, GraphShape::Star, Values::Random),
        last,
        ("caterpillar", GraphShape::Caterpillar, Values::Random),
        ("double star", GraphShape::DoubleStar, Values::Random),
    ];
    let complement = (
        "complement of a path",
        GraphShape::PathComplement,
        Values::Random,
    );
    let may_have_separate_cycles = graphs.iter().any(|group| {
        matches!(&group.arrangement, Arrangement::Graph(Graph { rules, .. })
    if !(rules.is_connected || rules.is_acyclic || rules.is_forest))
    });
    let triangles = ("separate triangles", GraphShape::Triangles, Values::Random);
    let shapes = shapes
        .into_iter()
        .chain(has_edge_count.then_some(complement))
        .chain(may_have_separate_cycles.then_some(triangles))
        .filter(|_| !graphs.is_empty())
        .map(|(name, graph, lists)| Shape {
            graph: Some(graph),
            ..Shape::new(name, Values::Max, lists)
        });
    shapes.collect()
}

/// The first few sizes with their names, if there are several, and whether all can be largest at once.
fn free_sizes(plan: &Plan) -> (Vec<(UnknownId, &str)>, bool) {
    let domains = Domains::new(plan);
    let is_free = |&one: &UnknownId| {
        let follows = |it: &Condition| plan.as_element(&it.left) == Some(one);
        plan.intervals[one].as_point().is_none() && !plan.equations().any(follows)
    };
    let all: Vec<_> = super::all(plan).filter(is_free).collect();
    let fit_together = super::raised(&domains, &all, &Int::Small(i64::MAX)).is_some();
    let named = |&size: &UnknownId| match plan.unknowns[size].meaning {
        Meaning::Turns => (size, "list"),
        _ => (size, plan.unknowns[size].name.as_str()),
    };
    let first = all.iter().filter(|_| all.len() > 1).take(MAX_VARIANTS);
    (first.map(named).collect(), fit_together)
}

fn each_size(plan: &Plan) -> Vec<Shape> {
    let (sizes, fit_together) = free_sizes(plan);
    let shapes = sizes.into_iter().map(|(size, name)| match fit_together {
        true => Shape::sized(format!("largest {name} alone"), Sizes::Only(size)),
        false => Shape::sized(format!("largest {name}"), Sizes::First(size)),
    });
    shapes.collect()
}

fn each_kind(plan: &Plan) -> Vec<Shape> {
    let choice = plan
        .unknowns
        .iter()
        .find(|unknown| unknown.meaning == Meaning::Kind);
    let kinds = choice
        .and_then(|choice| choice.members.as_ref())
        .filter(|kinds| kinds.len() > 1);
    let shapes = kinds
        .into_iter()
        .flatten()
        .take(MAX_VARIANTS + 1)
        .map(|kind| Shape {
            kind: Some(kind.clone()),
            ..Shape::new(
                format!("lines of kind {}", kind + &Int::ONE),
                Values::Max,
                Values::Random,
            )
        });
    shapes.collect()
}

/// Whether a list is the `L` of `L_i <= R_i`.
pub(super) fn is_left_end(plan: &Plan, unknown: UnknownId) -> bool {
    plan.conditions.iter().any(|condition| {
        matches!(condition.relation, Relation::Less | Relation::LessOrEqual)
            && plan.is_list(unknown)
            && plan.as_element(&condition.left) == Some(unknown)
            && plan
                .as_element(&condition.right)
                .is_some_and(|right| plan.unknowns[right].axis == plan.unknowns[unknown].axis)
    })
}
