//! Python programs that read an input into the names of its spec, with `input_reader.py`.

use crate::format::{Aggregate, End, Expr, Format, Item, Kind, Operator, Repeat, Rule, VariableId};

/// In a template, the code after this line runs once for each test case.
const READING_MARK: &str = "# The input is read here.\n";
/// Python's keywords, and what the programs use.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return try while with \
    yield abs answer int kinds len max min output print range source sum sys";

/// `template` with the code that reads the input, and then `comments`. A layout that is too unusual
/// is left to the user.
pub(super) fn program(template: &str, format: &Format, comments: &[String]) -> String {
    let (head, tail) = template.split_once(READING_MARK).unwrap_or((template, ""));
    let comments = comments
        .iter()
        .map(|text| format!("# {}", text.replace(char::is_control, " ")));
    let tail: Vec<String> = comments.chain(tail.lines().map(str::to_owned)).collect();
    let mut writer = Writer {
        format,
        lines: Vec::new(),
        indent: 0,
        loops: Vec::new(),
        first_indices: vec![Vec::new(); format.variables.len()],
        counts_lines: false,
        tail: tail.clone(),
    };
    let has_blanks = (0..format.variables.len()).any(|id| writer.has_blanks(VariableId(id)));
    writer.counts_lines = has_blanks
        || any_item(
            &format.layout,
            |item| matches!(item, Item::Repeat(it) if ends_with_line(it)),
        );
    if !format.judging.arguments.is_empty() {
        writer.line(
            "# Arguments and answers are JSON: .value() reads one, and json.dumps writes one.",
        );
        for form in &format.judging.arguments {
            let is_in_form = |id: &VariableId| {
                form.split(|it: char| !it.is_alphanumeric())
                    .any(|word| word == format.variables[id.0].name)
            };
            let names = (0..format.variables.len())
                .map(VariableId)
                .filter(is_in_form)
                .map(|id| writer.name(id));
            let name = names.collect::<Vec<_>>().join("_");
            writer.store(&name, "source.value()");
        }
    } else if writer.items(&format.layout, "").is_none() {
        (writer.lines, writer.indent, writer.tail) = (Vec::new(), 0, tail);
        writer.line("# Read the input here, with source.integer(), source.word() and so on.");
    }
    writer.write_tail();
    format!("{head}{}\n", writer.lines.join("\n"))
}

struct Writer<'a> {
    format: &'a Format,
    lines: Vec<String>,
    indent: usize,
    /// The first index of each repeat around this place that is not of test cases.
    loops: Vec<i64>,
    /// The same for each variable, once it has been read.
    first_indices: Vec<Vec<i64>>,
    /// Some value runs to the end of its line, so line breaks cannot be passed over as blanks.
    counts_lines: bool,
    /// What the user goes on with, until it is written.
    tail: Vec<String>,
}

impl Writer<'_> {
    fn line(&mut self, text: impl AsRef<str>) {
        self.lines.push("    ".repeat(self.indent) + text.as_ref());
    }

    fn write_tail(&mut self) {
        for line in std::mem::take(&mut self.tail) {
            self.line(line);
        }
    }

    fn block(&mut self, head: String, body: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.line(head);
        let before = self.lines.len();
        self.indent += 1;
        body(self)?;
        if self.lines.len() == before {
            self.line("pass");
        }
        self.indent -= 1;
        Some(())
    }

    /// `after` is the text that follows the last item.
    fn items(&mut self, items: &[Item], after: &str) -> Option<()> {
        for (at, item) in items.iter().enumerate() {
            let after = match items.get(at + 1) {
                Some(Item::Literal(text)) => text,
                Some(_) => "",
                None => after,
            };
            if let Some((variable, value)) = self.as_expression(item, after) {
                self.store(&self.name(variable), &value);
                continue;
            }
            match item {
                Item::Value(_) => return None,
                Item::Literal(text) => self.literal(text),
                Item::Repeat(repeat) => self.repeat(repeat, after)?,
                Item::Choice(_, kinds) => self.choice(kinds, after)?,
                Item::UnlessZero(count, body) => {
                    let head = format!("if {}:", self.expression(count)?);
                    let absent = if matches!(body.first(), Some(Item::Repeat(_))) {
                        "[]"
                    } else {
                        "None"
                    };
                    self.block(head, |it| it.items(body, after))?;
                    self.block("else:".to_owned(), |it| {
                        it.names_in(body)
                            .iter()
                            .for_each(|name| it.store(name, absent));
                        Some(())
                    })?;
                }
            }
        }
        Some(())
    }

    fn literal(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            if !line.trim().is_empty() {
                self.line(format!("source.skip({:?})", line.trim()));
            }
            self.line_break(line);
        }
    }

    fn line_break(&mut self, text: &str) {
        if self.counts_lines && text.ends_with('\n') {
            self.line("source.next_line()");
        }
    }

    /// Assigns a value, or adds it to the innermost list.
    fn store(&mut self, name: &str, value: &str) {
        self.line(match self.loops.len() {
            0 => format!("{name} = {value}"),
            depth => format!("{name}{}.append({value})", "[-1]".repeat(depth - 1)),
        });
    }

    /// A value, or a list of one variable whose length is known.
    fn as_expression(&mut self, item: &Item, after: &str) -> Option<(VariableId, String)> {
        match item {
            &Item::Value(variable) => {
                self.first_indices[variable.0].clone_from(&self.loops);
                let stop = after.chars().next().filter(|it| !it.is_whitespace());
                let call = match (self.format.variables[variable.0].kind, stop) {
                    (Kind::Integer, _) => "integer()".to_owned(),
                    (Kind::Decimal { .. }, _) => "decimal()".to_owned(),
                    (Kind::Character, _) => "character()".to_owned(),
                    (Kind::String, None) if self.has_blanks(variable) => "line()".to_owned(),
                    (Kind::String, None) => "word()".to_owned(),
                    (Kind::String, Some(stop)) => format!("word({:?})", stop.to_string()),
                };
                Some((variable, format!("source.{call}")))
            }
            Item::Repeat(repeat) if !repeat.is_cases && repeat.separator.trim().is_empty() => {
                let only = match &repeat.body[..] {
                    [only] => only,
                    [only, Item::Literal(end)] if end == "\n" && !self.counts_lines => only,
                    _ => return None,
                };
                let head = self.counted_loop(repeat)?;
                self.loops.push(repeat.first);
                let inner = self.as_expression(only, after);
                self.loops.pop();
                inner.map(|(variable, value)| (variable, format!("[{value} {head}]")))
            }
            _ => None,
        }
    }

    fn counted_loop(&self, repeat: &Repeat) -> Option<String> {
        let End::Last(last) = &repeat.end else {
            return None;
        };
        let index = if repeat.is_cases {
            "_".to_owned()
        } else {
            self.index_name(self.loops.len())
        };
        Some(format!(
            "for {index} in range({})",
            plus(self.expression(last)?, 1 - repeat.first)
        ))
    }

    fn repeat(&mut self, repeat: &Repeat, after: &str) -> Option<()> {
        let has_counter = repeat.is_cases || matches!(repeat.end, End::Last(_));
        let uses_index = |item: &Item| matches!(item, Item::Repeat(Repeat { end: End::Last(last), .. }) if last.parts().iter().any(|it| matches!(it, Expr::Index(_))));
        let counter = (!has_counter && any_item(&repeat.body, uses_index))
            .then(|| self.index_name(self.loops.len()));
        if let Some(counter) = &counter {
            self.line(format!("{counter} = 0"));
        }
        let head = match &repeat.end {
            End::Last(_) => self.counted_loop(repeat)?,
            End::Sentinel(text) if text.ends_with('\n') => {
                format!("while not source.skip({text:?})")
            }
            End::Sentinel(text) => format!("while not source.skip({:?})", format!("{text} ")),
            End::Open if !after.trim().is_empty() => {
                format!("while not source.sees({:?})", after.trim())
            }
            End::Open if ends_with_line(repeat) => "while not source.at_line_end()".to_owned(),
            End::Open => "while not source.at_end()".to_owned(),
        };
        if !repeat.is_cases {
            self.names_in(&repeat.body)
                .iter()
                .for_each(|name| self.store(name, "[]"));
            self.loops.push(repeat.first);
        }
        // A word in a list may end at the separator, or at what follows the list.
        let stops = [repeat.separator.trim(), after].concat();
        self.block(format!("{head}:"), |it| {
            it.items(&repeat.body, &stops)?;
            it.literal(&repeat.separator);
            if let Some(counter) = &counter {
                it.line(format!("{counter} += 1"));
            }
            if repeat.is_cases {
                it.write_tail();
            }
            Some(())
        })?;
        if !repeat.is_cases {
            self.loops.pop();
        }
        if let End::Sentinel(text) = &repeat.end {
            self.line_break(text);
        }
        Some(())
    }

    /// Each kind of line is told by its first text, which goes into `kinds`. One kind may have none.
    fn choice(&mut self, kinds: &[Vec<Item>], after: &str) -> Option<()> {
        let names = self.names_in(&kinds.concat());
        let mut kinds: Vec<(&str, &[Item])> = (kinds.iter())
            .map(|kind| match kind.split_first() {
                Some((Item::Literal(tag), rest)) => (&**tag, rest),
                _ => ("", &kind[..]),
            })
            .collect();
        kinds.sort_by_key(|(tag, _)| tag.is_empty());
        for (at, &(tag, body)) in kinds.iter().enumerate() {
            let word = if body.is_empty() && !tag.ends_with('\n') {
                format!("{tag} ")
            } else {
                tag.to_owned()
            };
            let head = match (tag, at) {
                ("", _) if at == 0 || at + 1 < kinds.len() => return None,
                ("", _) => "else:".to_owned(),
                (_, 0) => format!("if source.skip({word:?}):"),
                _ => format!("elif source.skip({word:?}):"),
            };
            let own = self.names_in(body);
            self.block(head, |it| {
                it.store("kinds", &format!("{:?}", tag.trim()));
                it.line_break(tag);
                it.items(body, after)?;
                (names.iter().filter(|name| !own.contains(name)))
                    .for_each(|name| it.store(name, "None"));
                Some(())
            })?;
        }
        Some(())
    }

    /// The names that these items give values to.
    fn names_in(&self, items: &[Item]) -> Vec<String> {
        let has_choice = any_item(items, |item| matches!(item, Item::Choice(..)));
        let variables = (0..self.format.variables.len()).map(VariableId);
        let inside = variables.filter(|&id| any_item(items, |item| *item == Item::Value(id)));
        (has_choice.then(|| "kinds".to_owned()).into_iter())
            .chain(inside.map(|id| self.name(id)))
            .collect()
    }

    fn name(&self, variable: VariableId) -> String {
        let name = self.format.variables[variable.0]
            .name
            .replace(|it: char| !it.is_alphanumeric(), "_");
        let is_reserved = RESERVED.split_whitespace().any(|word| word == name);
        if is_reserved { name + "_" } else { name }
    }

    fn index_name(&self, depth: usize) -> String {
        let name = ["i", "j", "k"].get(depth).filter(|&&it| {
            self.format
                .variables
                .iter()
                .all(|variable| variable.name != it)
        });
        name.map_or(format!("index_{depth}"), |&name| name.to_owned())
    }

    fn has_blanks(&self, variable: VariableId) -> bool {
        (self.format.constraints.iter()).any(|it| matches!(&it.rule, Rule::Alphabet(id, all) if *id == variable && all.contains(&' ')))
    }

    /// Python's lists and loops count from 0, whatever the spec's first index.
    fn expression(&self, expr: &Expr) -> Option<String> {
        Some(match expr {
            Expr::Integer(value) => value.to_string(),
            &Expr::Index(depth) => plus(self.index_name(depth), *self.loops.get(depth)?),
            Expr::Element(variable, subscripts) | Expr::Aggregate(_, variable, subscripts) => {
                let mut text = self.name(*variable);
                for (subscript, first) in subscripts.iter().zip(&self.first_indices[variable.0]) {
                    let index = match subscript {
                        &Expr::Index(depth) => {
                            plus(self.index_name(depth), self.loops.get(depth)? - first)
                        }
                        _ => plus(self.expression(subscript)?, -first),
                    };
                    text += &format!("[{index}]");
                }
                match expr {
                    Expr::Aggregate(Aggregate::Sum, ..) => format!("sum({text})"),
                    Expr::Aggregate(..) => return None,
                    _ => text,
                }
            }
            Expr::Binary(operator, left, right) => {
                let operand = |it: &Expr| {
                    let text = self.expression(it)?;
                    Some(if text.contains(' ') {
                        format!("({text})")
                    } else {
                        text
                    })
                };
                let (left, right) = (operand(left)?, operand(right)?);
                let sign = match operator {
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "//",
                    Operator::Power => "**",
                    Operator::Min => return Some(format!("min({left}, {right})")),
                    Operator::Max => return Some(format!("max({left}, {right})")),
                    _ => return None,
                };
                format!("{left} {sign} {right}")
            }
            _ => return None,
        })
    }
}

fn plus(text: String, number: i64) -> String {
    match number {
        0 => text,
        1.. => format!("{text} + {number}"),
        _ => format!("{text} - {}", -number),
    }
}

/// A list on one line whose length nothing states.
fn ends_with_line(repeat: &Repeat) -> bool {
    repeat.end == End::Open
        && !any_item(
            &repeat.body,
            |item| matches!(item, Item::Literal(text) if text.contains('\n')),
        )
}

fn any_item(items: &[Item], is_wanted: impl Fn(&Item) -> bool) -> bool {
    Item::all(items).into_iter().any(is_wanted)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::skip::{Missing, skip_without};

    #[test]
    fn the_program_reads_each_kind_of_layout_into_the_specs_names() {
        if which::which("python3").is_err() {
            return skip_without(Missing::Program("python3"));
        }
        let cases = [
            (
                "N k\nA_1 ... A_N\n1 <= N, k, A_i <= 9",
                "2 7\n3 4\n",
                "N, k, A",
                "2 7 [3, 4]",
            ),
            (
                "N\nc_0 ... c_N\nU_1 V_1\n...\nU_{N-1} V_{N-1}\n2 <= N, c_i, U_i, V_i <= 9",
                "2\n2 3 4\n5 6\n",
                "c, U, V",
                "[2, 3, 4] [5] [6]",
            ),
            (
                "H W\nS_{1,1}...S_{1,W}\n...\nS_{H,1}...S_{H,W}\n1 <= H, W <= 9\nS in [.#]",
                "2 2\n.#\n#.\n",
                "S[0]",
                "['.', '#']",
            ),
            (
                "N\nK_1 A_{1,1} ... A_{1,K_1}\n...\nK_N A_{N,1} ... A_{N,K_N}\n0 <= N, K_i, A_{i,j} <= 9",
                "3\n2 5 6\n0\n1 7\n",
                "A",
                "[[5, 6], [], [7]]",
            ),
            (
                "N\nK_1 ... K_N\nA_{1,1} ... A_{1,K_1}\n...\nA_{N,1} ... A_{N,K_N}\n1 <= N, K_i, A_{i,j} <= 9",
                "2\n1 2\n5\n6 7\n",
                "A",
                "[[5], [6, 7]]",
            ),
            (
                "N\na_{1,1}\n...\na_{N,1} ... a_{N,N}\n1 <= N, a_{i,j} <= 9",
                "2\n1\n2 3\n",
                "a",
                "[[1], [2, 3]]",
            ),
            (
                "A_1 B_1\n...\n0 0\n0 <= A_i <= 9\n1 <= B_i <= 9",
                "0 1\n2 3\n0 0\n",
                "A, B",
                "[0, 2] [1, 3]",
            ),
            (
                "A_1 B_1\n...\nEOF\n1 <= A_i, B_i <= 9\nlen(A) <= 9",
                "1 2\n3 4\n",
                "B",
                "[2, 4]",
            ),
            (
                "N\nA_1 ... A_?\nM\n1 <= N, M, A_i <= 9\nlen(A) <= 9",
                "1\n2 3\n4\n",
                "A, M",
                "[2, 3] 4",
            ),
            (
                "N\nS\n1 <= N <= 9\nS in [a-z ]\n1 <= |S| <= 9",
                "1\na b\n",
                "S",
                "a b",
            ),
            (
                "n\n[x_1,...,x_n]\nh:m\n0 <= n, x_i, h, m <= 9",
                "2\n[1,2]\n3:4\n",
                "x, h, m",
                "[1, 2] 3 4",
            ),
            (
                "M\nB_1 ... B_M (if M > 0)\nx\n0 <= M, B_i, x <= 9",
                "0\n5\n",
                "B, x",
                "[] 5",
            ),
            (
                "T\ncase_1\n...\ncase_T\n\ncase:\nQ\nquery_1\n...\nquery_Q\n\nquery:\n1 u\n10 v\n\"undo\"\n\n1 <= T, Q, u, v <= 9",
                "2\n2\n10 4\nundo\n1\n1 3\n",
                "kinds, u, v",
                "['10', 'undo'] [None, None] [4, None]\n['1'] [3] [None]",
            ),
        ];
        let mut script = include_str!("../../../../templates/init/input_reader.py").to_owned();
        for (spec, input, names, _) in cases {
            let template = format!("source = Reader({input:?})\n{READING_MARK}print({names})\n");
            let format = crate::spec::parse(spec).unwrap_or_else(|error| panic!("{spec}: {error}"));
            script += &(program(&template, &format, &[]) + "assert source.at_end()\n");
        }
        let output = Command::new("python3")
            .args(["-c", &script])
            .output()
            .unwrap();
        let [printed, errors] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(
            errors + &printed,
            cases.map(|case| format!("{}\n", case.3)).concat(),
            "{script}"
        );
    }
}
