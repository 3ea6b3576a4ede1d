//! Prints a format as a spec that reads back with the same meaning.

mod constraints;
mod expression;
mod layout;

use std::fmt;

use self::expression::Names;
use crate::format::{End, Expr, Format, Item, Repeat, Rule};

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.show_layout())?;
        let mut lines = constraints::lines(self, &Names::of(self));
        lines.extend(self.judging.lines());
        if !lines.is_empty() {
            writeln!(formatter, "\n{}", lines.join("\n"))?;
        }
        Ok(())
    }
}

impl Format {
    /// The layout's lines, each with its line break.
    pub(crate) fn show_layout(&self) -> String {
        layout::text(self, &Names::of(self))
    }

    pub(crate) fn show_expr(&self, expr: &Expr) -> String {
        Names::of(self).expression(expr)
    }

    pub(crate) fn show_rule(&self, rule: &Rule) -> String {
        constraints::rule(rule, &Names::of(self))
    }
}

fn ends_line(items: &[Item]) -> bool {
    match items.last() {
        Some(Item::Literal(text)) => text.ends_with('\n'),
        Some(Item::Repeat(repeat)) => is_lines(repeat),
        Some(Item::Choice(_, kinds)) => kinds.iter().all(|kind| ends_line(kind)),
        Some(Item::UnlessZero(_, body)) => ends_line(body),
        Some(Item::Value(_)) | None => false,
    }
}

fn is_lines(repeat: &Repeat) -> bool {
    repeat.separator.is_empty() && ends_line(&repeat.body)
}

/// Whether the repeat's body is printed under a heading, rather than as its first and last turns.
fn is_block(repeat: &Repeat) -> bool {
    let is_on_line = |item: &Item| match item {
        Item::Literal(text) => !text.contains('\n'),
        Item::Repeat(inner) => {
            !is_lines(inner) && !matches!(&inner.end, End::Last(last) if uses_bare_index(last))
        }
        Item::Value(_) => true,
        Item::Choice(..) | Item::UnlessZero(..) => item.as_either().is_some(),
    };
    let is_one_line = match repeat.body.split_last() {
        Some((Item::Literal(end), rest)) => {
            end.matches('\n').count() == 1 && !rest.is_empty() && rest.iter().all(is_on_line)
        }
        _ => false,
    };
    is_lines(repeat) && (repeat.is_cases || !is_one_line)
}

fn uses_bare_index(expr: &Expr) -> bool {
    match expr {
        Expr::Index(_) => true,
        Expr::Binary(_, left, right) => uses_bare_index(left) || uses_bare_index(right),
        _ => false,
    }
}
