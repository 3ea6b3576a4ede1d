//! From HTML, Markdown, LaTeX or plain text to lines.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::spec::regex;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Style {
    /// A line of plain text, which may be part of a paragraph.
    Plain,
    #[default]
    Prose,
    Heading,
    Code,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub text: String,
    pub style: Style,
}

pub(super) fn lines(page: &str) -> Vec<Line> {
    let page = page
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let is_marked = |line: &str| {
        line.starts_with(['#', '`', '*'])
            && regex!(r"^(#+ +\S*[^\s#.*]|```|\*\*[A-Za-z가-힣])").is_match(line)
    };
    let is_markdown = page.lines().any(is_marked);
    if [
        "\\begin{problem}",
        "\\InputFile",
        "\\section",
        "\\subsection",
    ]
    .iter()
    .any(|command| page.contains(command))
    {
        plain(&without_latex(&page))
    } else if page.trim_start().starts_with('<') && (!is_markdown || page.contains("</html>")) {
        // AtCoder has each statement in Japanese, and then in English.
        let english = page
            .find("<span class=\"lang-en\">")
            .zip(page.find("<span class=\"lang-ja\">"));
        match english.filter(|(english, japanese)| japanese < english) {
            Some((english, japanese)) => from_html(&[&page[..japanese], &page[english..]].concat()),
            None => from_html(&page),
        }
    } else if is_markdown {
        from_html(&markdown_to_html(&page))
    } else {
        plain(&page)
    }
}

fn plain(page: &str) -> Vec<Line> {
    let line = |text: &str| Line {
        text: text.replace('\u{a0}', " "),
        style: Style::Plain,
    };
    page.lines().map(line).collect()
}

/// The structure of a LaTeX source as plain text. Its formulas stay.
fn without_latex(source: &str) -> String {
    let replacements = [
        (regex!(r"(?m)(^|[^\\])%.*$"), "$1"),
        (
            regex!(
                r"\\begin\{{problem\}}\{{[^{{}}]*\}}\{{([^{{}}]*)\}}\{{([^{{}}]*)\}}\{{([^{{}}]*)\}}\{{([^{{}}]*)\}}"
            ),
            "input\n$1\noutput\n$2\ntime limit $3\nmemory limit $4\n",
        ),
        (
            regex!(r"\\exmp\{{\s*([^{{}}]*)\}}\s*\{{\s*([^{{}}]*)\}}"),
            "\nSample Input\n$1\nSample Output\n$2\nNote\n",
        ),
        (
            regex!(
                r"\\(?:(Input|Output)File|(Examples?|Notes?|Interaction|Scoring)\b|(?:sub)*section\*?\{{([^{{}}]*)\}})"
            ),
            "\n$1$2$3\n",
        ),
        (regex!(r"\\(?:begin|end)\{{\w+\}}|\\\\"), "\n"),
        (regex!(r"\\item\s*"), "\n- "),
        (regex!(r"``|''"), "\""),
        (regex!(r"\\t\{{"), "\\texttt{"),
        (regex!(r"\\emph\{{([^{{}}]*)\}}|~"), " $1"),
    ];
    replacements
        .iter()
        .fold(source.to_owned(), |text, (pattern, new)| {
            pattern.replace_all(&text, *new).into_owned()
        })
}

fn markdown_to_html(markdown: &str) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    let events = Parser::new_ext(markdown, options).into_offset_iter();
    let events = events.map(|(event, source)| match event {
        // Some judges title a sample only by its fence: ```input1.
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(title)))
            if regex!(r"^(in|out)put\d*$").is_match(&title) =>
        {
            Event::Html(format!("<h3>Sample {title}</h3><pre><code>").into())
        }
        // The signs of `2*N <= 3*M` look like emphasis.
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
            if markdown[..source.start].ends_with(|last: char| last.is_ascii_alphanumeric()) =>
        {
            Event::Text(markdown[source.start..=source.start].into())
        }
        Event::SoftBreak => Event::HardBreak,
        _ => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Saved statements often have `a<b` for `a&lt;b`, which a browser too would take for a tag.
fn escape_comparisons(html: &str) -> String {
    let tag = regex!(r#"<!|</?[a-zA-Z][\w:-]*(\s+[\w:-]+(=("[^"]*"|'[^']*'|[^\s<>]+))?)*\s*/?>|<"#);
    let escape = |found: &regex_lite::Captures| match &found[0] {
        "<" => "&lt;".to_owned(),
        whole => whole.to_owned(),
    };
    tag.replace_all(html, escape).into_owned()
}

fn from_html(html: &str) -> Vec<Line> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new_with_emitter(&escape_comparisons(html), emitter) {
        match token {
            Token::StartTag(tag) => {
                let attribute = |name: &[u8]| {
                    tag.attributes
                        .get(name)
                        .map_or(&[][..], |value| value.as_slice())
                };
                if page.hidden.is_none()
                    && is_hidden(&tag.name, attribute(b"class"), attribute(b"type"))
                {
                    page.hidden = Some((tag.name.to_vec(), 0));
                }
                page.tag(&tag.name, true);
            }
            Token::EndTag(tag) => page.tag(&tag.name, false),
            Token::String(text) => page.text(std::str::from_utf8(&text).unwrap_or_default()),
            _ => {}
        }
    }
    page.end_line();
    page.lines
}

/// MathJax and KaTeX draw a formula, and keep its source beside the drawing.
fn is_hidden(name: &[u8], class: &[u8], kind: &[u8]) -> bool {
    let is_drawing = [
        &b"MathJax"[..],
        b"katex-html",
        b"input-output-copier",
        b"btn",
    ]
    .iter()
    .any(|own| class.starts_with(own));
    match name {
        b"script" => !kind.starts_with(b"math/tex"),
        b"span" | b"div" => is_drawing,
        _ => [
            &b"style"[..],
            b"button",
            b"textarea",
            b"mrow",
            b"mjx-math",
            b"mjx-assistive-mml",
        ]
        .contains(&name),
    }
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    current: Line,
    /// The element whose text a reader does not see, and how many of its name are open.
    hidden: Option<(Vec<u8>, usize)>,
}

impl Page {
    fn tag(&mut self, name: &[u8], opens: bool) {
        if let Some((hidden, depth)) = &mut self.hidden {
            if hidden == name {
                *depth = if opens { *depth + 1 } else { *depth - 1 };
                self.hidden.take_if(|(_, depth)| *depth == 0);
            }
            return;
        }
        let mut set_style = |style| {
            self.end_line();
            self.current.style = if opens { style } else { Style::Prose };
        };
        match name {
            b"pre" => {
                set_style(Style::Code);
                // A sample may be empty, and what follows is not part of it.
                if opens {
                    self.push_line();
                }
            }
            [b'h', b'1'..=b'6'] => set_style(Style::Heading),
            b"p" | b"div" | b"br" | b"li" | b"tr" | b"section" | b"blockquote" => self.end_line(),
            b"td" | b"th" => self.text(" "),
            b"sub" => self.text(if opens { "_{" } else { "}" }),
            _ if self.current.style == Style::Code => {}
            b"sup" => self.text(if opens { "^{" } else { "}" }),
            b"code" | b"tt" => self.text("`"),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                _ if self.hidden.is_some() => {}
                '\n' if self.current.style == Style::Code => self.push_line(),
                '\n' | '\u{a0}' => self.current.text.push(' '),
                _ => self.current.text.push(character),
            }
        }
    }

    fn end_line(&mut self) {
        if self.current.text.trim().is_empty() {
            self.current.text.clear();
        } else {
            self.push_line();
        }
    }

    fn push_line(&mut self) {
        self.lines.push(Line {
            text: std::mem::take(&mut self.current.text),
            style: self.current.style,
        });
    }
}
