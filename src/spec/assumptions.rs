//! The marks by which a spec says what it takes on trust:
//!
//! ```text
//! # guess: from the samples
//! 1 <= A_i <= 100  # guess: from the samples; safe if 3 <= A_i <= 40
//! 1 <= N <= 10^5  # note: the copy has 105; safe if N <= 105
//! unchecked: An answer always exists.
//! ```

use super::pattern::regex;
use crate::format::{Assumption, Basis, Expr, Format, Relation, Rule};

/// An assumption, and the text of its `safe if`.
pub(super) struct Mark {
    pub assumption: Assumption,
    pub safe_if: Option<String>,
}

impl Mark {
    pub fn at(mut self, line: usize) -> Self {
        self.assumption.line = line;
        self
    }
}

/// Takes the marks out of a spec. The text that is returned has the same lines otherwise.
pub(super) fn take_marks(text: &str) -> (String, Vec<Mark>) {
    let comment = regex!(r"^(?:(.*?\S)\s\s)?\s*# (guess|추측|note): ?(.*?)(?:; safe if (.*))?$");
    let (mut rest, mut marks) = (String::new(), Vec::new());
    // Release 0.1 listed its unchecked sentences as comments, below a heading.
    let mut is_in_list = false;
    for (text, line) in text.lines().zip(1..) {
        let mut mark = |basis, subject: &str, reason: &str, safe_if: Option<&str>| {
            let assumption = Assumption {
                basis,
                line,
                subject: subject.trim().to_owned(),
                reason: reason.trim().to_owned(),
                safe_if: None,
            };
            marks.push(Mark {
                assumption,
                safe_if: safe_if.map(str::to_owned),
            });
        };
        let text = text.trim_start_matches('\u{feff}');
        let listed = text.strip_prefix("#   ").filter(|_| is_in_list);
        is_in_list = listed.is_some()
            || text.starts_with("# Not in this draft.")
            || text.starts_with("# 다음은 초안에 넣지 못했습니다.");
        if let Some(sentence) = listed.or(text.trim_start().strip_prefix("unchecked: ")) {
            mark(Basis::Unchecked, sentence, "", None);
        } else if let Some(found) = text
            .contains("# ")
            .then(|| comment.captures(text))
            .flatten()
        {
            let group = |number| found.get(number).map(|group| group.as_str());
            let subject = group(1).unwrap_or_default();
            let basis = if &found[2] == "note" {
                Basis::Note
            } else {
                Basis::Guess
            };
            // A user's own `# note:` is only a comment.
            if !subject.trim_start().starts_with('#')
                && (basis == Basis::Guess || group(4).is_some())
            {
                mark(basis, subject, &found[3], group(4));
            }
            rest += subject;
        } else {
            rest += text;
        }
        rest.push('\n');
    }
    (rest, marks)
}

/// Whether the rules of this line only leave inputs out, as `distinct(A)` does. If such a guess is
/// wrong, the inputs that obey it are legal all the same. A guessed bound may be too wide.
pub(super) fn only_narrows(format: &Format, line: usize) -> bool {
    let own = format
        .constraints
        .iter()
        .filter(|constraint| constraint.line == line);
    let mut rules = own.map(|constraint| &constraint.rule).peekable();
    let is_order = |left: &Expr, right: &Expr| {
        left.variables()
            .any(|one| right.variables().any(|other| one == other))
    };
    rules.peek().is_some()
        && rules.all(|rule| match rule {
            Rule::Compare(left, relation, right) => {
                *relation == Relation::NotEqual || is_order(left, right)
            }
            Rule::Distinct(_) | Rule::Graph(..) | Rule::Permutation(_) | Rule::Parents(_) => true,
            _ => false,
        })
}
