//! One argument of a function: its type as the examples show it, and its lines of a spec.
//!
//! Each variable is one Greek letter here, since the reader of sentences would take a name such as
//! `digits` for a word.

use serde_json::Value as Json;

use crate::spec::regex;

#[derive(Clone, Copy, Default, PartialEq)]
enum Type {
    #[default]
    Integer,
    Decimal,
    Boolean,
    Character,
    Text,
}

#[derive(Default)]
pub(super) struct Argument {
    pub name: String,
    pub letter: char,
    /// For each level of lists, its length. That is empty until it is known.
    pub lengths: Vec<String>,
    /// If its rows are tuples: each column's letter, and what the page calls it.
    pub columns: Vec<(char, String)>,
    /// It is a linked list, a list of those, or a binary tree.
    pub is_nodes: bool,
    pub is_tree: bool,
    /// The variable that holds a tree's shape.
    pub depth: char,
    /// The length of its rows, if that is the same in all examples.
    pub width: Option<usize>,
    /// Within each example, the rows have one length.
    pub is_rectangle: bool,
    /// Of its innermost values.
    kind: Type,
    has_empty_string: bool,
}

impl Argument {
    /// `None` if the examples mix types, or nest more than two deep. `page` is the page's text.
    pub fn of(name: String, examples: &[&Json], page: &str) -> Option<Self> {
        let (mut leaves, mut depth) = (examples.to_vec(), 0);
        while leaves.first().is_some_and(|it| it.is_array()) {
            let lists: Option<Vec<_>> = leaves.iter().map(|it| it.as_array()).collect();
            (leaves, depth) = (lists?.into_iter().flatten().collect(), depth + 1);
        }
        let has_nulls = leaves.extract_if(.., |leaf| leaf.is_null()).count() > 0;
        let length = format!("{name}{}.length", ["", "[i]", "[i][j]"].get(depth)?);
        let has_length = page.contains(&length) || page.contains("의 길이");
        let is_all = |test: fn(&Json) -> bool| leaves.iter().all(|leaf| test(leaf));
        let is_single = |it: &Json| it.as_str().is_some_and(|it| it.chars().count() == 1);
        let kind = match () {
            _ if is_all(Json::is_i64) => Type::Integer,
            _ if is_all(Json::is_number) => Type::Decimal,
            _ if is_all(Json::is_boolean) => Type::Boolean,
            _ if is_all(is_single) && !has_length => Type::Character,
            _ => is_all(Json::is_string).then_some(Type::Text)?,
        };
        let has_nodes = depth > 0 && regex!(r"(?i)node\.val|number of nodes").is_match(page);
        let is_list = has_nodes && regex!(r"(?i)head|list|^l\d").is_match(&name);
        let is_root = has_nodes && regex!(r"(?i)root|^[pq]$").is_match(&name);
        let is_tree = depth == 1 && !is_list && (has_nulls || is_root);
        let width = |row: &Json| row.as_array().map(Vec::len);
        let tables = examples.iter().filter_map(|example| example.as_array());
        let mut widths: Vec<_> = tables.clone().flatten().map(width).collect();
        widths.dedup();
        let is_even = |rows: &Vec<Json>| rows.iter().all(|row| width(row) == width(&rows[0]));
        Some(Self {
            lengths: vec![String::new(); depth],
            width: widths.pop().flatten().filter(|_| widths.is_empty()),
            is_rectangle: tables.into_iter().all(is_even),
            has_empty_string: leaves.iter().any(|leaf| *leaf == ""),
            is_nodes: is_list || is_tree,
            name,
            kind,
            is_tree,
            ..Self::default()
        })
    }

    /// Its variables, each put in place of the `@` of `form`.
    pub fn each(&self, form: &str) -> Vec<String> {
        let own = self.columns.is_empty().then_some(self.letter);
        let letters = self.columns.iter().map(|column| column.0).chain(own);
        Vec::from_iter(letters.map(|letter| form.replace('@', &letter.to_string())))
    }

    /// What `name[indices]` is in the notation, or its length.
    pub fn term(&self, mut indices: Vec<String>, is_length: bool) -> Option<String> {
        let depth = self.lengths.len();
        if is_length && indices.len() < depth {
            return Some(self.lengths[indices.len()].clone()).filter(|it| !it.is_empty());
        }
        // The notation counts a string's characters from 1.
        match indices.get_mut(depth) {
            Some(last) if last == "0" => *last = "1".to_owned(),
            Some(last) if last != "i" && last != "j" => *last += "+1",
            _ => {}
        }
        let mut column = None;
        if !self.columns.is_empty() && indices.len() > 1 {
            column = indices.remove(1).parse::<usize>().ok();
        } else if self.columns.is_empty() && indices.len() < depth {
            indices.clear();
        }
        let form = match &indices[..] {
            [] => "@".to_owned(),
            [index] if index.chars().count() == 1 => format!("@_{index}"),
            _ => format!("@_{{{}}}", indices.join(",")),
        };
        (!is_length || self.kind == Type::Text).then_some(())?;
        let terms = self.each(&if is_length { format!("|{form}|") } else { form });
        column.map_or(Some(terms.join(", ")), |at| terms.get(at).cloned())
    }

    pub fn layout(&self) -> String {
        let last = |length: &str| match length.parse::<i64>() {
            Ok(count) => (count - 1).to_string(),
            Err(_) => format!("{length}-1"),
        };
        let row = |at: &str| match &self.lengths[..] {
            _ if self.is_tree => format!("{}_{{{at}}} {}_{{{at}}}", self.letter, self.depth),
            [_, width] if self.columns.is_empty() => {
                let own = width.replace("_i", &format!("_{{{at}}}"));
                let (lead, dots) = match self.kind {
                    _ if own != *width => (own.as_str(), " ... "),
                    Type::Character => ("", "..."),
                    _ => ("", " ... "),
                };
                let form = format!("{lead} @_{{{at},0}}{dots}@_{{{at},{}}}", last(&own));
                self.each(form.trim_start()).concat()
            }
            _ => self.each(&format!("@_{{{at}}}")).join(" "),
        };
        let dots = match self.lengths.len() {
            0 => return self.letter.to_string(),
            1 if !self.is_tree && self.kind != Type::Text => " ... ",
            _ => "\n...\n",
        };
        row("0") + dots + &row(&last(&self.lengths[0]))
    }

    /// Its `argument:` line, and the rules that its type gives.
    pub fn declarations(&self) -> Vec<String> {
        let mut lines = self.each(match self.kind {
            Type::Integer => "integer(@)",
            Type::Decimal => "decimal(@)",
            Type::Boolean => "@ in {true, false}",
            Type::Character => "character(@)",
            Type::Text => "string(@)",
        });
        if self.has_empty_string {
            lines.extend(self.each("0 <= |@|"));
        }
        let names = self.each("@").join(", ");
        let form = match self.lengths.len() {
            0 => names,
            _ if self.is_tree => {
                lines.push(format!("0 <= {}_i < {}", self.depth, self.lengths[0]));
                format!("tree({names}, {})", self.depth)
            }
            1 => format!("[{names}, ...]"),
            _ if self.columns.is_empty() => format!("[[{names}, ...], ...]"),
            _ => format!("[[{names}], ...]"),
        };
        lines.push(format!("argument: {form}"));
        lines
    }
}
