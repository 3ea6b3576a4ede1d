//! One self-contained page that steps through pictures. `templates/explain.js` reads its data.

use std::collections::HashMap;

use askama::Template;
use serde::Serialize;

use super::{STYLE, Window, html};
use crate::locale::{Phrase, is_korean};
use crate::picture::{Label, Panel, Picture};

const SCRIPT: &str = include_str!("../../../templates/explain.js");
const PAGE_STYLE: &str = include_str!("../../../templates/explain.css");

/// How many rows and columns the page shows at a time.
const VIEW_SIDE: usize = 16;
/// Keeps a page under about 20 MB.
const MAX_CELLS: usize = 3_000_000;

/// Takes the cases one at a time, so that only one picture is in memory.
#[derive(Template)]
#[template(path = "explain.html")]
pub(crate) struct Page {
    title: String,
    cases: Vec<Case>,
    cells: usize,
    /// The first case, for a browser without scripts.
    still: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    title: String,
    height: usize,
    width: usize,
    /// The part that shows first: top, left, height, width.
    view: [usize; 4],
    last_step: u32,
    events: Vec<(u32, String)>,
    legend: String,
    summary: Vec<String>,
    panels: Vec<PackedPanel>,
}

/// A million cells as JSON objects would take 60 MB. Few differ in more than their step.
#[derive(Serialize)]
struct PackedPanel {
    title: String,
    looks: Vec<Look>,
    /// Per cell: the index of its look, and its step less that of the last cell of that look.
    cells: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Look {
    plain: char,
    symbol: Option<char>,
    /// The label's number less the cell's step.
    offset: Option<i64>,
    tone: &'static str,
}

impl Page {
    pub(crate) fn new(title: String) -> Self {
        Self {
            title,
            cases: Vec::new(),
            cells: 0,
            still: String::new(),
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.cells >= MAX_CELLS
    }

    pub(crate) fn add(&mut self, title: String, picture: Picture) {
        if self.cases.is_empty() {
            self.still = html(&picture);
        }
        let Window { rows, columns } = Window::around_focus(&picture, VIEW_SIDE, VIEW_SIDE);
        self.cells += picture.height * picture.width;
        self.cases.push(Case {
            title,
            height: picture.height,
            width: picture.width,
            view: [rows.start, columns.start, rows.len(), columns.len()],
            last_step: picture.last_step,
            events: picture.events,
            legend: picture.legend,
            summary: picture.summary,
            panels: picture.panels.into_iter().map(packed).collect(),
        });
    }

    /// JSON without a `<`, which therefore cannot end its script element.
    fn data(&self) -> String {
        let json = serde_json::to_string(&self.cases).expect("the keys are strings");
        json.replace('<', "\\u003c")
    }
}

fn packed(panel: Panel) -> PackedPanel {
    let (mut looks, mut cells) = (Vec::new(), String::new());
    let mut seen: HashMap<Look, (u64, i64)> = HashMap::new();
    for cell in panel.cells {
        let (symbol, number) = match cell.label {
            Label::Symbol(symbol) => (Some(symbol), None),
            Label::Number(number) => (None, Some(number)),
            Label::Marked(symbol, number) => (Some(symbol), Some(number)),
        };
        let step = i64::from(cell.step);
        let offset = number.map(|number| i64::from(number) - step);
        let look = Look {
            plain: cell.plain,
            symbol,
            offset,
            tone: cell.tone.class(),
        };
        let (index, last_step) = seen.entry(look).or_insert_with(|| {
            looks.push(look);
            (looks.len() as u64 - 1, 0)
        });
        let change = step - std::mem::replace(last_step, step);
        push_number(&mut cells, *index);
        push_number(
            &mut cells,
            2 * change.unsigned_abs() + u64::from(change < 0),
        );
    }
    PackedPanel {
        title: panel.title,
        looks,
        cells,
    }
}

/// Base 26, the lowest digit first: lower-case letters, and a capital for the last.
fn push_number(text: &mut String, mut number: u64) {
    while number >= 26 {
        text.push(char::from(b'a' + (number % 26) as u8));
        number /= 26;
    }
    text.push(char::from(b'A' + number as u8));
}
