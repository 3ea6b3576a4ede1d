//! Reads every sentence of a page by the table of phrases.

use super::names::names_in;
use super::outline::Outline;
use super::sections::Sections;
use super::sentences::{MAX_SECTION_BYTES, Sentence, sentences};
use crate::format::Judging;
use crate::spec::{self, regex, sentence};

/// The sentences of a page, each with the list of phrases that reads it.
pub(super) struct Prose {
    pub sentences: Vec<(&'static str, Sentence)>,
    /// The powers that a copy had flattened, each with its flat form.
    powers: Vec<(String, String)>,
    /// A sample's explanation says that another output is right too.
    shows_other_output: bool,
}

impl Prose {
    pub fn of(sections: &Sections) -> Self {
        let mut all = Vec::new();
        let parts = [
            ("input", &sections.input),
            ("constraint", &sections.constraints),
            ("story", &sections.story),
            ("output", &sections.output),
            ("note", &sections.note),
        ];
        for (list, lines) in parts {
            all.extend(
                sentences(lines)
                    .into_iter()
                    .map(|sentence| (list, sentence)),
            );
            if list != "note"
                && lines.iter().map(|line| line.text.len()).sum::<usize>() > MAX_SECTION_BYTES
            {
                let text = tr!(
                    "the rest of a very long section",
                    "아주 긴 절의 나머지 부분"
                );
                all.push((
                    "constraint",
                    Sentence {
                        text,
                        is_layout: false,
                    },
                ));
            }
        }
        let written = sections
            .input
            .iter()
            .chain(&sections.constraints)
            .chain(&sections.story);
        let is_copy = spec::is_flattened(
            &written
                .flat_map(|line| [&line.text, "\n"])
                .collect::<String>(),
        );
        let mut texts: Vec<&mut String> = all
            .iter_mut()
            .map(|(_, sentence)| &mut sentence.text)
            .collect();
        spec::restore_subscripts(&mut texts, true);
        let powers = texts
            .into_iter()
            .filter(|_| is_copy)
            .flat_map(spec::restore_powers)
            .collect();
        let shows_other_output = (sentences(&sections.explanations).iter())
            .any(|it| sentence::read("explanation", &it.text) == [".also"]);
        Self {
            sentences: all,
            shows_other_output,
            powers,
        }
    }

    /// Also adds the rules for outputs to `judging`.
    pub fn read(&self, judging: &mut Judging) -> Outline {
        let (mut outline, mut block) = (Outline::default(), Vec::<String>::new());
        let mut on_outputs = Vec::new();
        let mut story_kinds = Outline::default();
        let has_block = self.sentences.iter().any(|(list, sentence)| {
            *list == "input" && sentence.is_layout && sentence.text.contains(char::is_alphabetic)
        });
        let (mut is_first_output, mut follows_prose, mut is_promised) = (true, false, false);
        for (at, (list, Sentence { text, is_layout })) in self.sentences.iter().enumerate() {
            // The items below "It is guaranteed that:" are its own.
            is_promised = is_promised
                && (!text.starts_with(char::is_uppercase)
                    || self.sentences[at - 1].1.text.ends_with(':'));
            let mut facts = match *list {
                "input" if *is_layout && has_block => {
                    // Prose ends the main layout. What is drawn after it is a test case or a query.
                    if follows_prose {
                        if let ([count], true) = (&block[..], outline.has_cases) {
                            block.extend([
                                "case_1".to_owned(),
                                "...".to_owned(),
                                format!("case_{{{count}}}"),
                            ]);
                        }
                        block.extend(missing_block(&block));
                    }
                    block.push(text.clone());
                    sentence::read("kind-line", text)
                        .into_iter()
                        .filter(|fact| fact != ".unread")
                        .collect()
                }
                "input" | "constraint" => {
                    let mut facts =
                        sentence::read(if is_promised { "promised" } else { "sentence" }, text);
                    let is_remark = !facts.is_empty() && facts.iter().all(|it| it == ".remark");
                    if *list == "constraint" && is_remark {
                        facts.extend(sentence::read("harmless-constraint", text));
                    }
                    [facts, sentence::read("hints", text)].concat()
                }
                "output"
                    if std::mem::take(&mut is_first_output)
                        || text.starts_with("Otherwise")
                            && (at < 2 || self.sentences[at - 2].0 != "output") =>
                {
                    [
                        sentence::read("optimum", text),
                        sentence::read("output", text),
                    ]
                    .concat()
                }
                _ => sentence::read(list, text),
            };
            if *list == "output" {
                facts.extend(sentence::read("printed", text));
            }
            if !matches!(*list, "input" | "constraint") {
                // Only a guarantee in these sections has to be accounted for.
                facts.retain(|fact| fact != ".unread");
                if facts.iter().any(|fact| fact == ".guarantee") {
                    facts.extend(sentence::read("sentence", text));
                }
                story_kinds.add(
                    &facts
                        .extract_if(.., |fact| fact.starts_with(".kind "))
                        .collect::<Vec<_>>(),
                    at,
                );
                facts.retain(|fact| {
                    !regex!(r"^\.(lines?|next|span|row|case|group|count|amount|table|text|value|about)\b").is_match(fact)
                });
            }
            if *list != "input" {
                facts.insert(0, ".rules".to_owned());
            }
            follows_prose = !is_layout;
            is_promised |= facts.iter().any(|fact| fact == ".promises");
            let is_on_outputs =
                |fact: &mut String| regex!(r"^\.(judged|open|pinned|printed)\b").is_match(fact);
            on_outputs.extend(facts.extract_if(.., is_on_outputs));
            // A sentence that is understood needs no guess at what it says.
            if !facts.iter().any(|fact| fact == ".unread") {
                facts.retain(|fact| fact != ".maybe unequal(@)");
            }
            outline.add(&facts, at);
        }
        // A statement may list its kinds of query only in the story.
        let kinds = outline
            .lines
            .iter()
            .chain(&story_kinds.lines)
            .map(|line| line.kinds.clone())
            .find(|kinds| kinds.iter().any(|kind| kind.contains(' ')));
        if let Some(kinds) = kinds {
            if let Some(heading) = missing_block(&block) {
                block.extend([heading].into_iter().chain(kinds.clone()));
            }
            let has_kinds = outline.lines.iter().any(|line| !line.kinds.is_empty());
            if let Some(line) = outline.lines.last_mut().filter(|line| {
                line.repeat.is_some()
                    && !has_kinds
                    && line
                        .groups
                        .iter()
                        .all(|&group| outline.groups[group].names.is_empty())
            }) {
                line.kinds = kinds;
            }
        }
        outline.drawn = block;
        outline.finish();
        judge_outputs(&on_outputs, self.shows_other_output, &outline, judging);
        outline
    }

    /// Says of each bound that was a flattened power how it was read.
    pub fn mark_powers(&self, spec: &str) -> String {
        spec.lines()
            .map(|line| spec::note_powers(line, &self.powers) + "\n")
            .collect()
    }
}

fn judge_outputs(
    facts: &[String],
    shows_other_output: bool,
    outline: &Outline,
    judging: &mut Judging,
) {
    for setting in facts
        .iter()
        .filter_map(|fact| fact.strip_prefix(".judged "))
    {
        // A page may give both the digits to print and the error that it allows.
        let before = judging.tolerance;
        spec::read_judging(setting, judging).ok();
        judging.tolerance = judging.tolerance.into_iter().chain(before).reduce(f64::max);
    }
    // "The next k lines" leave a choice if the input does not give k.
    let is_open = |count: &str| !outline.variables().any(|name| name == count.trim());
    let seems_open = facts
        .iter()
        .filter_map(|fact| fact.strip_prefix(".open"))
        .any(is_open);
    judging.has_several_answers |=
        seems_open && judging.any_order.is_none() && !facts.iter().any(|fact| fact == ".pinned");
    // The other output may differ only as these rules allow.
    judging.has_several_answers |=
        shows_other_output && judging.tolerance.is_none() && judging.any_order.is_none();
    // One list is printed, and the input gives its length.
    let printed = facts
        .iter()
        .filter_map(|fact| fact.strip_prefix(".printed "));
    judging.has_unique_word_count = judging.has_several_answers
        && matches!(printed.collect::<Vec<_>>()[..], [count] if count != "?"
            && names_in(count).all(|name| !is_open(&name.variable)));
    if !judging.has_several_answers {
        (judging.no_answer, judging.has_unique_first_number) = (Vec::new(), false);
    }
    judging.no_answer.sort();
    judging.no_answer.dedup();
}

/// The block that a drawn layout refers to and has not yet described, such as `query` in `query_1`.
fn missing_block(layout: &[String]) -> Option<String> {
    let reference = regex!(r"(?i)^(case|test|testcase|query|event|operation|command)_");
    let mut headings = layout
        .iter()
        .filter_map(|line| Some(format!("{}:", &reference.captures(line)?[1])));
    headings.find(|heading| !layout.contains(heading))
}
