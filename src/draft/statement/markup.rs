//! From HTML, Markdown or plain text to lines.

use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::spec::regex;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Prose,
    Heading,
    Code,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub text: String,
    pub style: Style,
}

pub(super) fn lines(statement: &str) -> Vec<Line> {
    let is_markdown = regex!(r"(?m)^(#+ +\S*[^\s#.*]|```|\*\*\S)").is_match(statement);
    if regex!(r"^\s*<[!a-zA-Z]").is_match(statement) && !is_markdown {
        from_html(statement)
    } else if is_markdown {
        from_html(&markdown_to_html(statement))
    } else {
        let line = |text: &str| Line {
            text: text.to_owned(),
            style: Style::Prose,
        };
        statement.lines().map(line).collect()
    }
}

fn markdown_to_html(markdown: &str) -> String {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES;
    let events = Parser::new_ext(markdown, options).into_offset_iter();
    let events = events.map(|(event, source)| match event {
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
            Token::StartTag(tag) => page.tag(&tag.name, true),
            Token::EndTag(tag) => page.tag(&tag.name, false),
            Token::String(text) => page.text(std::str::from_utf8(&text).unwrap_or_default()),
            _ => {}
        }
    }
    page.end_line();
    page.lines
}

#[derive(Default)]
struct Page {
    lines: Vec<Line>,
    current: Line,
    /// How many elements are open whose text a reader does not see.
    hidden: usize,
}

impl Page {
    fn tag(&mut self, name: &[u8], opens: bool) {
        let mut set_style = |style| {
            self.end_line();
            self.current.style = if opens { style } else { Style::Prose };
        };
        match name {
            b"pre" => set_style(Style::Code),
            [b'h', b'1'..=b'6'] => set_style(Style::Heading),
            // MathJax draws a formula, and keeps its source beside the drawing.
            b"script" | b"style" | b"button" | b"mjx-math" | b"mjx-assistive-mml" => {
                self.hidden = self
                    .hidden
                    .saturating_add_signed(if opens { 1 } else { -1 });
            }
            b"p" | b"div" | b"br" | b"li" | b"tr" | b"section" | b"blockquote" => self.end_line(),
            b"td" | b"th" => self.text(" "),
            _ if self.current.style == Style::Code => {}
            b"sub" => self.text(if opens { "_{" } else { "}" }),
            b"sup" => self.text(if opens { "^{" } else { "}" }),
            b"code" | b"tt" => self.text("`"),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                _ if self.hidden > 0 => {}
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
