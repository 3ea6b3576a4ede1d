//! Many edits in one build, of which each run chooses one.
//!
//! In C, C++ and Java, every statement, condition and initial value is a *site*. The build has the
//! site's edits side by side, one on a line, so a compiler's error names the edit that caused it.
//! Python compiles the edited part in each run instead. Either way a run counts its steps, and an
//! edit that loops is stopped early. The helpers are in runners/switch.

use std::collections::HashSet;
use std::ops::Range;

use super::Edit;
use super::syntax::{Grammar, Node, Syntax, covers, is_among};
use super::variables::DECLARATIONS;
use crate::executor::{End, Request};

/// How a run ends when it comes to the site that [`Switch::probe`] asked about.
pub(crate) const REACHED: End = End::Exited(86);
pub(crate) const OUT_OF_STEPS: End = End::Exited(87);

pub(super) const STATEMENTS: &str =
    "expression_statement return_statement break_statement continue_statement";
const BLOCKS: &str = "compound_statement block class_body switch_block";

/// What one run does. The default is for a program without a switch.
#[derive(Default)]
pub(crate) struct Choice {
    arguments: Vec<String>,
    /// Java gets the arguments in a file.
    file: Option<String>,
}

impl Choice {
    /// Calls `run` with a request for each choice.
    pub(crate) fn with_requests<T>(
        choices: &[Self],
        input: &str,
        run: impl FnOnce(&[Request<'_>]) -> T,
    ) -> T {
        let files: Vec<_> = (choices.iter())
            .map(|choice| {
                choice
                    .file
                    .as_ref()
                    .map(|text| ("banrye.choice", text.as_bytes()))
            })
            .collect();
        let requests = choices.iter().zip(&files).map(|(choice, file)| Request {
            arguments: if file.is_some() {
                &[]
            } else {
                &choice.arguments
            },
            files: file.as_slice(),
            ..Request::stdin(input)
        });
        run(&requests.collect::<Vec<_>>())
    }
}

struct Site {
    range: Range<usize>,
    /// For an expression: what goes before and after each form of it, to give all one type.
    wrapper: Option<(String, &'static str)>,
    /// It stands where Java wants a statement, such as the `i++` of a loop.
    is_discarded: bool,
}

/// The source of one build.
pub(crate) struct Switched {
    pub text: String,
    /// What stands on which lines, counted from 1: a site, and an edit of it or its original text.
    lines: Vec<(Range<usize>, usize, Option<usize>)>,
}

pub(crate) struct Switch<'s> {
    syntax: &'s Syntax<'s>,
    /// In the order of the source, and without overlaps.
    sites: Vec<Site>,
    /// Python's source, cut around its functions and classes so that few lines are compiled again.
    parts: Vec<Range<usize>>,
}

impl<'s> Switch<'s> {
    pub(crate) fn new(syntax: &'s Syntax<'s>) -> Self {
        let root = syntax.root();
        let mut found: Vec<Site> = root
            .descendants()
            .flat_map(|node| sites_of(node, syntax.grammar))
            .collect();
        found.sort_by_key(|site| (site.range.start, usize::MAX - site.range.end));
        found.dedup_by(|later, earlier| later.range.start < earlier.range.end);

        let definitions = root
            .children()
            .into_iter()
            .filter(|it| it.is("function_definition class_definition"));
        let mut cuts = vec![0];
        for range in definitions.map(Node::range) {
            cuts.extend([
                range.start,
                super::syntax::line_around(syntax.text, range.end).end,
            ]);
        }
        cuts.push(syntax.text.len());
        let parts = cuts.windows(2).map(|cut| cut[0]..cut[1]).collect();
        Self {
            syntax,
            sites: found,
            parts,
        }
    }

    /// Whether one build serves for all edits.
    fn is_interpreted(&self) -> bool {
        self.syntax.grammar == Grammar::Python
    }

    pub(crate) fn site_count(&self) -> usize {
        self.sites.len()
    }

    fn site_of(&self, range: &Range<usize>) -> Option<usize> {
        self.sites
            .iter()
            .position(|site| covers(&site.range, range))
    }

    /// If not, the edit needs a build of its own.
    pub(crate) fn can_hold(&self, edit: &Edit) -> bool {
        // What is only added beside a site, such as an `else`, is no part of it.
        self.is_interpreted() || !edit.range.is_empty() && self.site_of(&edit.range).is_some()
    }

    /// Whether a run that comes to the sites in `reached` can depend on the code at `range`.
    pub(crate) fn can_matter(&self, range: &Range<usize>, reached: &[usize]) -> bool {
        if let Some(site) = self.site_of(range) {
            return reached.contains(&site);
        }
        let holds_site = |node: Node<'_>, site: &Site| covers(&node.range(), &site.range);
        let node = self.syntax.root().covering(range);
        // A later branch of a chain matters even where it is not taken, since it may be parted from it.
        let around = std::iter::once(node).chain(node.ancestors());
        let mut around = around.filter(|it| !it.is("elif_clause else_clause"));
        let nearest = around.find(|&node| self.sites.iter().any(|site| holds_site(node, site)));
        nearest.is_none_or(|node| {
            reached
                .iter()
                .any(|&site| holds_site(node, &self.sites[site]))
        })
    }

    fn choice(&self, first: usize, second: String, steps: u32) -> Choice {
        let arguments = vec![first.to_string(), second, steps.to_string()];
        let file = (self.syntax.grammar == Grammar::Java).then(|| arguments.join(" "));
        Choice { arguments, file }
    }

    pub(crate) fn unedited(&self, steps: u32) -> Choice {
        self.choice(self.sites.len() + self.parts.len(), "0".to_owned(), steps)
    }

    /// Ends with [`REACHED`] if the run comes to this site.
    pub(crate) fn probe(&self, site: usize, steps: u32) -> Choice {
        if !self.is_interpreted() {
            return self.choice(site, "0".to_owned(), steps);
        }
        let exit = Edit::new(self.sites[site].range.clone(), "__import__('os')._exit(86)");
        self.choose(0, &exit, steps)
    }

    /// `number` is the one that the edit was built with.
    pub(crate) fn choose(&self, number: usize, edit: &Edit, steps: u32) -> Choice {
        if !self.is_interpreted() {
            let site = self.site_of(&edit.range).expect("the build holds the edit");
            return self.choice(site, (number + 1).to_string(), steps);
        }
        match self.parts.iter().position(|part| covers(part, &edit.range)) {
            Some(part) => self.choice(
                part,
                edit.apply_within(self.syntax.text, &self.parts[part]),
                steps,
            ),
            None => self.unedited(steps),
        }
    }

    /// A source that holds these edits, each under its number.
    pub(crate) fn source(&self, edits: &[(usize, &Edit)]) -> Switched {
        let source = self.syntax.text;
        let (mut text, at, is) = match self.syntax.grammar {
            Grammar::Python => return self.python_source(),
            Grammar::Java => (String::new(), "BanryeSwitch.at", "BanryeSwitch.is"),
            _ => (String::new(), "banrye_at", "banrye_choice == "),
        };
        let (mut done, mut spans) = (0, Vec::new());
        for (index, site) in self.sites.iter().enumerate() {
            let original = &source[site.range.clone()];
            let held = edits
                .iter()
                .filter(|(_, edit)| covers(&site.range, &edit.range));
            let branches = held.map(|(number, edit)| {
                (
                    format!("{is}({})", number + 1),
                    edit.apply_within(source, &site.range),
                    Some(*number),
                )
            });
            let first = (format!("!{at}({index})"), original.to_owned(), None);
            text += &source[done..site.range.start];
            text += match &site.wrapper {
                None => "{",
                Some(_) if site.is_discarded => "BanryeSwitch.discard(",
                Some(_) => "(",
            };
            for (condition, form, number) in std::iter::once(first).chain(branches) {
                let start = text.len() + 1;
                text += &match &site.wrapper {
                    None => format!("\nif ({condition}) {{{form}}} else"),
                    Some((open, close)) => format!("\n{condition} ? {open}{form}{close} :"),
                };
                spans.push((start..text.len(), index, number));
            }
            text += &match &site.wrapper {
                None => format!("\n{{{original}}}}}\n"),
                Some((open, close)) => format!("\n{open}{original}{close})\n"),
            };
            done = site.range.end;
        }
        text += &source[done..];

        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let (text, shift) = match self.syntax.grammar {
            Grammar::Java => (
                format!(
                    "{text}\n{}",
                    include_str!("../../runners/switch/BanryeSwitch.java")
                ),
                1,
            ),
            _ => (with_c_header(&text), 1 + C_HEADER.lines().count()),
        };
        let line = |at: usize| shift + breaks.partition_point(|&end| end < at);
        let lines = (spans.into_iter())
            .map(|(span, site, edit)| (line(span.start)..line(span.end) + 1, site, edit));
        Switched {
            text,
            lines: lines.collect(),
        }
    }

    /// The original follows, and never runs. The runners judge a program by the names in it.
    fn python_source(&self) -> Switched {
        // A string in JSON is one in Python too.
        let literal = |text: &str| serde_json::Value::from(text).to_string();
        let source = self.syntax.text;
        let parts = self
            .parts
            .iter()
            .map(|part| literal(&source[part.clone()]) + ",");
        let text = format!(
            "hasattr(__import__('sys'), 'banrye_run') or exec({}, {{}})\n\
             __import__('sys').banrye_run(({}), globals())\n{}",
            literal(include_str!("../../runners/switch/switch.py")),
            parts.collect::<String>(),
            source.replace("from __future__", "#"),
        );
        Switched {
            text,
            lines: Vec::new(),
        }
    }

    /// Gives up the sites whose original text a compiler's message names. Returns whether any was.
    pub(crate) fn drop_refused_sites(&mut self, built: &Switched, message: &str) -> bool {
        let refused: HashSet<usize> = built.named_in(message).map(|(site, _)| site).collect();
        let mut index = 0..;
        self.sites
            .retain(|_| index.next().is_some_and(|site| !refused.contains(&site)));
        !refused.is_empty()
    }
}

impl Switched {
    /// The numbers of the edits that a compiler's message names.
    pub(crate) fn refused_edits(&self, message: &str) -> HashSet<usize> {
        self.named_in(message)
            .filter_map(|(_, edit)| edit)
            .collect()
    }

    fn named_in(&self, message: &str) -> impl Iterator<Item = (usize, Option<usize>)> {
        // A place in a system header begins with a slash.
        let own = message
            .lines()
            .filter(|line| !line.starts_with(['/', ' ']) && !line.contains(": warning: "));
        let named: HashSet<usize> = own
            .filter_map(|line| line.split(':').find_map(|it| it.parse().ok()))
            .collect();
        let is_named = move |lines: &Range<usize>| lines.clone().any(|line| named.contains(&line));
        (self.lines.iter())
            .filter(move |(lines, ..)| is_named(lines))
            .map(|&(_, site, edit)| (site, edit))
    }
}

const C_HEADER: &str = include_str!("../../runners/switch/switch.h");

/// The helper goes after `bits/stdc++.h`, which is only precompiled where it comes first.
pub(super) fn with_c_header(text: &str) -> String {
    let mut lines = text.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end, line.trim_start()))
    });
    let before_conditionals = lines
        .by_ref()
        .take_while(|(_, line)| !line.starts_with("#if"));
    let mut library = before_conditionals
        .filter(|(_, line)| line.starts_with('#') && line.contains("bits/stdc++.h"));
    let (before, after) = text.split_at(library.next().map_or(0, |(end, _)| end));
    [before, C_HEADER, after].concat()
}

/// The sites among the children of `node`, or `node` itself.
fn sites_of(node: Node<'_>, grammar: Grammar) -> Vec<Site> {
    let mut sites = Vec::new();
    let mut add = |node: Node<'_>, wrapper: Option<(String, &'static str)>, is_discarded| {
        // The statements in a lambda are sites of their own.
        if !node.has_error() && !node.descendants().any(|it| it.is(BLOCKS)) {
            sites.push(Site {
                range: node.range(),
                wrapper,
                is_discarded,
            });
        }
    };
    let plain = || Some(("(".to_owned(), ")"));
    if grammar.is_c() && node.inside("compound_statement").is_none() {
        // What is outside a function must stay constant.
    } else if node.is(STATEMENTS) {
        add(node, None, false);
    } else if node.is_loop_macro() {
        let bounds = node.condition().map(Node::comma_items).unwrap_or_default();
        bounds
            .into_iter()
            .skip(1)
            .for_each(|bound| add(bound, plain(), false));
    } else if node.is("if_statement elif_clause while_statement do_statement for_statement") {
        // Java reasons about `while (true)`, so that stays as it is.
        let condition = node.condition().filter(|it| !it.is("true declaration"));
        condition
            .into_iter()
            .for_each(|it| add(it, Some(("!!(".to_owned(), ")")), false));
        let steps = ["init", "initializer", "update", "right"]
            .map(|name| node.fields(name))
            .concat();
        for step in steps.into_iter().filter(|it| !it.is(DECLARATIONS)) {
            add(step, plain(), grammar == Grammar::Java);
        }
    } else if node.is(DECLARATIONS) && may_vary(node, grammar) {
        let type_name = node.field("type").map_or("auto", Node::text);
        for declarator in node.fields("declarator") {
            let Some(value) = declarator.field("value") else {
                continue;
            };
            let is_plain = declarator.children()[..]
                == [declarator.field("declarator name").unwrap_or(value), value]
                && declarator.children()[0].is("identifier");
            let wrapper = match grammar {
                _ if value.is("argument_list") => {
                    value
                        .children()
                        .into_iter()
                        .for_each(|it| add(it, plain(), false));
                    continue;
                }
                _ if value.is("initializer_list array_initializer") => continue,
                // Unlike a cast, this is an error wherever the assignment would be.
                Grammar::Java
                    if is_plain && is_among(type_name, "int long double char boolean") =>
                {
                    Some((format!("new {type_name}[] {{"), "}[0]"))
                }
                Grammar::Java => plain(),
                _ if !is_plain => continue,
                _ if type_name == "auto" => plain(),
                _ => Some((format!("({type_name})("), ")")),
            };
            add(value, wrapper, false);
        }
    }
    sites
}

/// Whether the values of a declaration may be computed at run time.
fn may_vary(declaration: Node<'_>, grammar: Grammar) -> bool {
    match grammar {
        // In another class, such a field would keep the resident runner from reusing its classes.
        Grammar::Java => {
            !declaration.is("field_declaration")
                || declaration
                    .parent()
                    .is_some_and(|class| class.text().contains("void main"))
        }
        _ => !(declaration.children().iter())
            .any(|it| it.is("storage_class_specifier type_qualifier")),
    }
}
