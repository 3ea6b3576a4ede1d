//! Why an answer is right, as data. Problems draw it; `report` renders it as text or HTML.

/// The explanation of one test case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub height: usize,
    pub width: usize,
    /// Views of the same grid, shown side by side. The page steps through all of them at once.
    pub panels: Vec<Panel>,
    /// The cells that the explanation depends on, as `(row, column)`, the most useful first.
    /// A large grid is cropped around them.
    pub focus: Vec<(usize, usize)>,
    /// The last step of the animation.
    pub last_step: u32,
    /// What happens at the steps that deserve a word, in order.
    pub events: Vec<(u32, String)>,
    /// What the labels mean.
    pub legend: String,
    /// Why the answer is what it is, in a few sentences.
    pub summary: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Panel {
    pub title: String,
    /// Row by row.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// The cell as the input has it: what shows before `step`.
    pub plain: char,
    /// What shows from `step` on, and in the text picture. It must be clear without `tone`.
    pub label: Label,
    pub tone: Tone,
    pub step: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Symbol(char),
    Number(u32),
    /// A symbol and a number together, such as `a1` for the first key or `*3` on a route.
    Marked(char, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Wall,
    /// Fire, water, a door that stays locked.
    Danger,
    /// Where the walker has been.
    Reached,
    /// The route, a key, a document taken.
    Highlight,
    /// Wanted and not reached: a document left, a room lit and never entered.
    Missed,
}

#[cfg(feature = "cli")]
impl std::fmt::Display for Label {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Symbol(symbol) => write!(formatter, "{symbol}"),
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Marked(symbol, number) => write!(formatter, "{symbol}{number}"),
        }
    }
}
