//! Prints a format as a spec that reads back with the same meaning.

mod constraints;
mod expression;
mod layout;
mod shape;

use std::fmt;

use self::expression::Names;
use crate::format::{Expr, Format, Rule};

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
