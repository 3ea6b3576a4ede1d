//! Makes a function-style solution an ordinary program, by the drivers in `runners/function`.
//!
//! That program reads one JSON value a line for each argument, and prints the result as JSON. What
//! the solution prints goes to standard error.

mod entry;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(super) use self::entry::Entry;
use self::entry::{Unsupported, defines};
use super::judge::OnlineJudge;
use super::language::Language;
use super::source::{Source, pattern};
use crate::error::{Error, Result};

/// What a driver writes to standard error in place of calling the function.
pub(super) const MISFIT_MESSAGE: &str = "banrye: the input does not fit the parameters";
pub(super) const JAVA_MAIN_CLASS: &str = "BanryeMain";

/// The source as it was. A compiler quotes lines from the file that `#line` names.
const CPP_COPY: &str = "banrye/solution.cpp";

macro_rules! runner {
    ($name:literal) => {
        include_str!(concat!("../../../runners/function/", $name))
    };
}

const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
    import java.util.regex.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; import java.text.*; ";
const JAVA_CLASSES: [(&str, &str); 3] = [
    ("ListNode", runner!("ListNode.java")),
    ("TreeNode", runner!("TreeNode.java")),
    ("Pair", runner!("Pair.java")),
];

/// The site that a source is written for, if it is only a function.
pub(crate) fn function_judge(path: &Path, text: &str) -> Option<OnlineJudge> {
    let language = Language::of(path)?;
    let source = Source::new(text.to_owned(), &language.description().syntax);
    match Entry::find(&source, language, OnlineJudge::Unknown) {
        Ok(entry) => entry.map(|it| it.judge()),
        Err(_) => Some(OnlineJudge::Leetcode),
    }
}

impl Language {
    pub(crate) fn has_function_driver(self) -> bool {
        matches!(
            self,
            Self::Python | Self::Pypy | Self::Java | Self::Cpp | Self::Javascript
        )
    }
}

impl Entry {
    /// `None` for an ordinary program.
    pub(super) fn read(
        path: &Path,
        text: &str,
        language: Language,
        judge: OnlineJudge,
    ) -> Result<Option<Self>> {
        let mut source = Source::new(text.to_owned(), &language.description().syntax);
        source.replace_odd_spaces();
        Self::find(&source, language, judge).map_err(|cause| {
            let cause = match cause {
                Unsupported::Design => tr!(
                    "its class is constructed with arguments, as in a design problem, and banrye does not run those",
                    "설계 문제처럼 클래스가 인자를 받아 생성됩니다. banrye는 설계 문제를 실행하지 않습니다"
                ),
                Unsupported::NoEntry => tr!(
                    "found no function to call. banrye calls `solution` or a method of `class Solution`, in Python, Java, C++ or JavaScript, and runs no design problems",
                    "호출할 함수를 찾지 못했습니다. banrye는 Python, Java, C++, JavaScript의 `solution`이나 `class Solution`의 메서드를 호출하며, 설계 문제는 실행하지 않습니다"
                ),
                Unsupported::SeveralEntries(names) => {
                    let names = names.join(", ");
                    tr!(
                        "cannot tell which of {names} the site calls; make the others private, or start their names with _",
                        "{names} 중 어느 것을 사이트가 호출하는지 알 수 없습니다. 나머지는 private으로 하거나 이름 앞에 _를 붙이세요"
                    )
                }
                Unsupported::Type(name) => tr!(
                    "the type {name} needs the site's own driver; banrye passes numbers, booleans, strings, lists, ListNode and TreeNode",
                    "{name} 타입에는 사이트의 전용 채점 코드가 필요합니다. banrye는 수, 불리언, 문자열, 리스트, ListNode, TreeNode만 전달합니다"
                ),
                Unsupported::Library(name) => tr!(
                    "it uses `{name}` from a library that LeetCode loads and banrye lacks; define it in the source",
                    "LeetCode가 불러오지만 banrye에는 없는 라이브러리의 `{name}`을(를) 사용합니다. 소스에 직접 정의하세요"
                ),
            };
            Error::Unavailable(format!("{}: {cause}", path.display()))
        })
    }

    /// Adds the driver to the source, and returns the files that go beside it. Only in Python do
    /// the lines move, which [`Self::users_view`] undoes.
    pub(super) fn add_driver(
        &self,
        source: &mut Source,
        language: Language,
    ) -> Vec<(&'static str, String)> {
        let Self {
            name,
            kinds,
            result,
            parameters,
        } = self;
        let (code, is_leetcode) = (&source.outline.code, self.judge() == OnlineJudge::Leetcode);
        let after = |form: &regex_lite::Regex| form.find_iter(code).last().map_or(0, |it| it.end());
        let (start, head, tail, files): (_, _, _, &[(&str, &str)]) = match language {
            Language::Python | Language::Pypy => (
                after(pattern!(r"(?m)^from __future__ .*\n")),
                format!(
                    "banrye_call = __import__('banrye_driver').prepare(globals(), {name:?}, {kinds:?}, {result:?})\n"
                ),
                "banrye_call()".to_owned(),
                &[("banrye_driver.py", runner!("banrye_driver.py"))],
            ),
            Language::Javascript => (
                after(pattern!(r#"\A\s*["'] {10}["'];?"#)),
                ";require('./banrye_driver.cjs').prepare();".to_owned(),
                format!(";require('./banrye_driver.cjs').call({name}, {kinds:?}, {result:?});"),
                &[("banrye_driver.cjs", runner!("banrye_driver.cjs"))],
            ),
            Language::Java => {
                let is_lacking =
                    |class: &str| is_leetcode && code.contains(class) && !defines(code, class);
                let classes = JAVA_CLASSES
                    .iter()
                    .filter(|it| is_lacking(it.0))
                    .map(|it| it.1);
                let main = format!(
                    "final class {JAVA_MAIN_CLASS} {{ public static void main(String[] a) throws Throwable {{ BanryeDriver.call(Solution.class, {name:?}, {}); }} }}",
                    parameters.len()
                );
                (
                    after(pattern!(r"\bpackage\s+[\w.]+\s*;")),
                    if is_leetcode { JAVA_IMPORTS } else { "" }.to_owned(),
                    classes
                        .chain([runner!("BanryeDriver.java"), &main])
                        .collect(),
                    &[],
                )
            }
            _ => (
                0,
                self.cpp_head(code),
                self.cpp_main(code),
                &[
                    ("banrye/leetcode.h", runner!("leetcode.h")),
                    ("banrye/driver.h", runner!("driver.h")),
                    (CPP_COPY, &source.text),
                ],
            ),
        };
        let files = Vec::from_iter(files.iter().map(|it| (it.0, it.1.to_owned())));
        let end = source.text.len();
        source.edit(&[(start..start, head), (end..end, format!("\n{tail}\n"))]);
        files
    }

    fn cpp_head(&self, code: &str) -> String {
        let is_leetcode = self.judge() == OnlineJudge::Leetcode;
        let own = |node: &str| (defines(code, node), format!("#define BANRYE_OWN_{node}"));
        let lines = [
            // It is only precompiled where it comes first.
            (
                is_leetcode || code.contains("bits/stdc++.h"),
                "#include <bits/stdc++.h>".to_owned(),
            ),
            own("ListNode"),
            own("TreeNode"),
            (is_leetcode, "#include \"banrye/leetcode.h\"".to_owned()),
            (
                true,
                format!(
                    "#include \"banrye/driver.h\"\n#define main banrye_unused_main\n#line 1 {CPP_COPY:?}"
                ),
            ),
        ];
        lines
            .into_iter()
            .filter(|line| line.0)
            .map(|line| line.1 + "\n")
            .collect()
    }

    fn cpp_main(&self, code: &str) -> String {
        // Only a solution that prints pays for real files in the resident runner.
        let prints = pattern!(r"\b(?:cout|stdout|printf|puts|putchar\w*|print|println|write)\b")
            .is_match(code);
        let object = if defines(code, "Solution") {
            "(new Solution())->"
        } else {
            ""
        };
        let (name, parameters) = (&self.name, self.parameters.join(", "));
        format!(
            "#undef main\nsigned main() {{ return banrye::call<{prints}>((void (*)({parameters})) nullptr, \
             [](auto &...all) {{ return {object}{name}(all...); }}); }}"
        )
    }

    /// A compiler's message or a stack trace about `built_name`, as if there were no driver.
    pub(super) fn users_view(text: &str, built_name: &str) -> String {
        let frames = pattern!(concat!(
            r#"(?m)^  File "[^"\n]*banrye_driver\.py".*\n(?:    .*\n)*|^  File .*\n    banrye_call\(\)\n(?: +[~^]+\n)?"#,
            r"|^\s+at .*(?:banrye_driver|Banrye|\.reflect\.).*\n"
        ));
        let text = frames.replace_all(text, "").replace(CPP_COPY, built_name);
        let python_line = pattern!(r#"([^/"\n]*)", line (\d+)"#);
        let shift = |found: &regex_lite::Captures<'_>| match found[2].parse::<usize>() {
            Ok(line @ 2..) if &found[1] == built_name => {
                format!("{built_name}\", line {}", line - 1)
            }
            _ => found[0].to_owned(),
        };
        python_line.replace_all(&text, shift).into_owned()
    }
}
