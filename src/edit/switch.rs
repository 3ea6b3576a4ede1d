//! Many edits in one build, of which each run chooses one.
//!
//! In C, C++ and Java, every statement, condition and initial value is a *site*. The build has the
//! site's edits side by side, one on a line, so a compiler's error names the edit that caused it.
//! Python compiles the edited part in each run instead. Either way a run counts its steps, and an
//! edit that loops is stopped early. The helpers are in runners/switch.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use serde_json::Value;

use super::syntax::{Grammar, Node, Syntax, covers, is_among, line_around};
use super::variables::{DECLARATIONS, Variables};
use super::{Edit, apply_all};
use crate::error::Result;
use crate::executor::{Bounds, End, Executor, Outcome, Request};

/// How a run ends when it comes to the site that [`Switch::probe`] asked about.
pub(crate) const REACHED: End = End::Exited(86);
pub(crate) const OUT_OF_STEPS: End = End::Exited(87);

pub(super) const STATEMENTS: &str =
    "expression_statement return_statement break_statement continue_statement";
const C_HELPER: &str = include_str!("../../runners/switch/switch.h");
const JAVA_HELPER: &str = include_str!("../../runners/switch/BanryeSwitch.java");
const PYTHON_HELPER: &str = include_str!("../../runners/switch/switch.py");
/// The form of what stands where Java wants a statement, such as the `i++` of a loop.
const DISCARDED: &str = "(($))";
const BLOCKS: &str = "compound_statement block class_body switch_block";

/// A stretch of code that can stand beside other forms of itself.
struct Site {
    range: Range<usize>,
    /// What goes around a form of it, at `$`, so that all have one type. Empty for a statement.
    form: String,
}

pub(crate) struct Switch<'s> {
    syntax: &'s Syntax<'s>,
    /// In the order of the source, and without overlaps.
    sites: Vec<Site>,
    /// Python's source, cut around its functions and classes so that few lines are compiled again.
    parts: Vec<Range<usize>>,
    /// What every build has besides its edits.
    guards: Vec<Edit>,
}

impl<'s> Switch<'s> {
    pub(crate) fn new(syntax: &'s Syntax<'s>) -> Self {
        let (root, mut sites) = (syntax.root(), Vec::new());
        for (node, form) in root
            .descendants()
            .flat_map(|it| sites_of(it, syntax.grammar))
        {
            // The statements in a lambda are sites of their own.
            if !node.has_error() && !node.descendants().any(|it| it.is(BLOCKS)) {
                let range = node.range();
                sites.push(Site { range, form });
            }
        }
        sites.sort_by_key(|site| (site.range.start, usize::MAX - site.range.end));
        sites.dedup_by(|later, earlier| later.range.start < earlier.range.end);

        let mut cuts = vec![0];
        for node in root.children() {
            if node.is("function_definition class_definition") {
                cuts.extend([
                    node.range().start,
                    line_around(syntax.text, node.range().end).end,
                ]);
            }
        }
        cuts.push(syntax.text.len());
        let parts = cuts.windows(2).map(|cut| cut[0]..cut[1]).collect();
        Self {
            syntax,
            sites,
            parts,
            guards: java_flow_guards(syntax),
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

    /// The choice that runs the program as it is.
    pub(crate) fn unedited(&self, steps: u32) -> String {
        format!("{} 0 {steps}", self.sites.len() + self.parts.len())
    }

    /// How many neighbouring sites are probed at once, in rounds. Most of a library is never run.
    pub(crate) fn probe_widths(&self) -> &'static [usize] {
        if self.is_interpreted() {
            &[1]
        } else {
            &[32, 4, 1]
        }
    }

    /// The choice that ends with [`REACHED`] if the run comes to one of `width` sites from `first` on.
    pub(crate) fn probe(&self, first: usize, width: usize, steps: u32) -> String {
        if !self.is_interpreted() {
            return format!("{first} 0 {steps} {width}");
        }
        let exit = Edit::new(
            self.sites[first].range.clone(),
            "__import__('sys').banrye_exit(86)",
        );
        self.choose(0, &exit, steps)
    }

    /// The choice of an edit, which the build has under `number`.
    pub(crate) fn choose(&self, number: usize, edit: &Edit, steps: u32) -> String {
        if let Some(site) = self.site_of(&edit.range).filter(|_| !self.is_interpreted()) {
            return format!("{site} {} {steps}", number + 1);
        }
        let Some(part) = self.parts.iter().position(|it| covers(it, &edit.range)) else {
            return self.unedited(steps);
        };
        let text = edit.apply_within(self.syntax.text, &self.parts[part]);
        format!("{part} {text} {steps}")
    }

    /// Runs each choice on the input. An empty one is for a build without a switch.
    pub(crate) fn run(
        &self,
        executor: &mut dyn Executor,
        choices: &[String],
        input: &str,
        bounds: Bounds,
        each: &mut dyn FnMut(usize, &Outcome) -> ControlFlow<()>,
    ) -> Result<()> {
        let files = Vec::from_iter(choices.iter().map(|it| ("banrye.choice", it.as_bytes())));
        let mut requests = vec![Request::stdin(input); choices.len()];
        for (index, request) in requests.iter_mut().enumerate() {
            match self.syntax.grammar {
                _ if choices[index].is_empty() => {}
                Grammar::Java => request.files = &files[index..=index],
                _ => request.arguments = &choices[index..=index],
            }
        }
        executor.run_fast(&requests, bounds, each)
    }

    /// A source that holds the edits with these numbers.
    pub(crate) fn source(&self, edits: &[Edit], numbers: &[usize]) -> String {
        let source = self.syntax.text;
        let helper = match self.syntax.grammar {
            Grammar::Python => return self.python_source(),
            Grammar::Java => "BanryeSwitch.",
            Grammar::C | Grammar::Cpp => "banrye_",
        };
        let switched = self
            .sites
            .iter()
            .enumerate()
            .map(|(index, Site { range, form })| {
                let branch = |test: String, code: &str| match form.is_empty() {
                    true => format!("\nif ({test}) {{{code}}} else"),
                    false => format!("\n{test} ? {} :", form.replace('$', code)),
                };
                let original = &source[range.clone()];
                let mut text = branch(format!("!{helper}at({index})"), original);
                for &number in numbers
                    .iter()
                    .filter(|&&it| covers(range, &edits[it].range))
                {
                    let code = edits[number].apply_within(source, range);
                    text += &branch(format!("{helper}is({})", number + 1), &code);
                }
                let call = if form == DISCARDED {
                    "BanryeSwitch.discard"
                } else {
                    ""
                };
                let text = match form.is_empty() {
                    true => format!("{{{text}\n/*banrye*/ {{{original}}}}}\n"),
                    false => format!(
                        "{call}({text}\n/*banrye*/ {})\n",
                        form.replace('$', original)
                    ),
                };
                Edit::new(range.clone(), text)
            });
        let edits = self.guards.iter().cloned().chain(switched);
        let text = apply_all(source, 0..source.len(), edits.collect());
        match self.syntax.grammar {
            Grammar::Java => format!("{text}\n{JAVA_HELPER}"),
            _ => with_c_helper(&text),
        }
    }

    /// The original follows, and never runs. The runners judge a program by the names in it.
    fn python_source(&self) -> String {
        // Strings and lists in JSON are the same in Python.
        let source = self.syntax.text;
        let parts = Value::from_iter(self.parts.iter().map(|part| &source[part.clone()]));
        let (helper, original) = (
            Value::from(PYTHON_HELPER),
            source.replace("from __future__", "#"),
        );
        format!(
            "hasattr(__import__('sys'), 'banrye_run') or exec({helper}, {{}})\n\
             __import__('sys').banrye_run({parts}, globals())\n{original}"
        )
    }

    /// Gives up the sites that a compiler's message about `source` names. Says whether there was one.
    pub(crate) fn drop_refused(&mut self, source: &str, message: &str) -> bool {
        let (refused, mut index) = (named_branches(source, message, "at("), 0..);
        (self.sites).retain(|_| index.next().is_some_and(|site| !refused.contains(&site)));
        !refused.is_empty()
    }
}

/// One edit that lets a method end without a result, or leaves a variable without a value, would
/// make Java refuse the whole build, at a line that is not the edit's.
fn java_flow_guards(syntax: &Syntax<'_>) -> Vec<Edit> {
    if syntax.grammar != Grammar::Java {
        return Vec::new();
    }
    let insert = |at: usize, text: &str| Edit::new(at..at, text);
    let methods = syntax
        .root()
        .descendants()
        .filter(|it| it.is("method_declaration"));
    let with_results = methods.filter(|it| it.field("type").is_some_and(|it| !it.is("void_type")));
    let mut guards = Vec::new();
    for body in with_results
        .filter_map(|it| it.field("body"))
        .filter(|it| !it.has_error())
    {
        guards.push(insert(body.range().start + 1, " if (true) {"));
        guards.push(insert(
            body.range().end - 1,
            "} throw new java.lang.Error(); ",
        ));
    }
    let is_unset = |it: &Node<'_>| it.is("variable_declarator") && it.field("value").is_none();
    for variable in &Variables::of(syntax).all {
        let Some(declarator) = variable.name.parent().filter(is_unset) else {
            continue;
        };
        let value = match &*variable.type_name {
            "boolean" => " = false",
            "byte" | "char" | "short" | "int" | "long" | "float" | "double" => " = 0",
            _ => " = null",
        };
        if declarator.parent_is("local_variable_declaration") && !variable.is_constant {
            guards.push(insert(declarator.range().end, value));
        }
    }
    let fields = syntax
        .root()
        .descendants()
        .filter(|it| it.is("field_declaration"));
    let unset = fields.filter(|it| it.children().iter().any(is_unset));
    let words = unset.flat_map(|it| it.children()[0].descendants());
    guards.extend(
        words
            .filter(|it| it.kind() == "final")
            .map(|it| Edit::new(it.range(), "")),
    );
    guards
}

/// The numbers of the edits that a compiler's message about `source` names.
pub(crate) fn refused_edits(source: &str, message: &str) -> HashSet<usize> {
    let choices = named_branches(source, message, "is(").into_iter();
    choices.filter_map(|choice| choice.checked_sub(1)).collect()
}

/// What the branches that a message names pass to the helper's `function`.
fn named_branches(source: &str, message: &str, function: &str) -> HashSet<usize> {
    let lines: Vec<&str> = source.lines().collect();
    let branch_at = |place: &str| {
        let line: usize = place.split(':').find_map(|it| it.parse().ok())?;
        let (_, test) = lines
            .iter()
            .take(line)
            .rev()
            .find_map(|it| it.split_once("anrye"))?;
        let call = test.trim_start_matches("Switch.").trim_start_matches('_');
        call.strip_prefix(function)?.split(')').next()?.parse().ok()
    };
    // A place in a system header begins with a slash.
    let is_own = |line: &&str| !line.starts_with(['/', ' ']) && !line.contains(": warning: ");
    message
        .lines()
        .filter(is_own)
        .filter_map(branch_at)
        .collect()
}

/// The helper goes after `bits/stdc++.h`, which is only precompiled where it comes first.
pub(super) fn with_c_helper(text: &str) -> String {
    let library = text
        .find("bits/stdc++.h>")
        .filter(|&at| !text[..at].contains("#if"));
    let (before, after) = text.split_at(library.map_or(0, |at| line_around(text, at).end));
    format!("{before}\n{C_HELPER}{after}")
}

/// The sites among the children of `node`, or `node` itself, each with its form.
fn sites_of(node: Node<'_>, grammar: Grammar) -> Vec<(Node<'_>, String)> {
    let plain = |node| (node, "($)".to_owned());
    if grammar.is_c() && node.inside("compound_statement").is_none() {
        // What is outside a function must stay constant.
        Vec::new()
    } else if node.is(STATEMENTS) {
        vec![(node, String::new())]
    } else if node.is_loop_macro() {
        let items = node.condition().map(Node::comma_items).unwrap_or_default();
        items.into_iter().skip(1).map(plain).collect()
    } else if node.is("if_statement elif_clause while_statement do_statement for_statement") {
        // Java reasons about `while (true)`, so that stays as it is.
        let condition = node.condition().filter(|it| !it.is("true declaration"));
        let steps = ["init", "initializer", "update", "right"].map(|name| node.fields(name));
        let form = if grammar == Grammar::Java {
            DISCARDED
        } else {
            "($)"
        };
        let steps = steps.concat().into_iter().filter(|it| !it.is(DECLARATIONS));
        let steps = steps.map(|step| (step, form.to_owned()));
        steps
            .chain(condition.map(|it| (it, "!!($)".to_owned())))
            .collect()
    } else if let Some(value) = node.field("value")
        && let Some(declaration) = node.parent().filter(|it| it.is(DECLARATIONS))
        && may_vary(declaration, grammar)
    {
        let type_name = declaration.field("type").map_or("auto", Node::text);
        let is_simple = matches!(node.children()[..], [name, _] if name.is("identifier"));
        match grammar {
            _ if value.is("argument_list") => value.children().into_iter().map(plain).collect(),
            _ if value.is("initializer_list array_initializer") => Vec::new(),
            // Unlike a cast, this is an error wherever the assignment would be.
            Grammar::Java if is_simple && is_among(type_name, "int long double char boolean") => {
                vec![(value, format!("new {type_name}[] {{$}}[0]"))]
            }
            _ if grammar == Grammar::Java || type_name == "auto" => vec![plain(value)],
            _ => Vec::from_iter(is_simple.then(|| (value, format!("({type_name})($)")))),
        }
    } else {
        Vec::new()
    }
}

/// Whether the values of a declaration may be computed at run time.
fn may_vary(declaration: Node<'_>, grammar: Grammar) -> bool {
    let is_constant = |it: &Node<'_>| it.is("storage_class_specifier type_qualifier");
    // In another class, such a field would keep the resident runner from reusing its classes.
    let is_other_class = |it: Node<'_>| it.is("class_body") && !it.text().contains("void main");
    match grammar {
        Grammar::Java => !declaration.parent().is_some_and(is_other_class),
        _ => !declaration.children().iter().any(is_constant),
    }
}
