//! What explains a building: a picture of the order of keys and doors, and the features that may
//! tell failures from passes.

use super::input::{Building, DOCUMENT, FLOOR, WALL, buildings};
use super::trace::Trace;
use crate::builtin::Feature;
use crate::builtin::grid::Position;
use crate::locale::Phrase;
use crate::picture::{Cell, Label, Panel, Picture, Tone};

pub(super) fn draw(building: &Building) -> Picture {
    let story = Story {
        building,
        trace: Trace::of(building),
    };
    let grid = &building.grid;
    let plain = |at| {
        let plain = char::from(grid[at]);
        let tone = if grid[at] == WALL {
            Tone::Wall
        } else {
            Tone::Plain
        };
        Cell {
            plain,
            label: Label::Symbol(plain),
            tone,
            step: 0,
        }
    };
    Picture {
        height: grid.height,
        width: grid.width,
        panels: vec![
            Panel {
                title: tr!("Building", "빌딩"),
                cells: grid.positions().map(plain).collect(),
            },
            Panel {
                title: tr!("Keys and doors in order", "열쇠와 문의 순서"),
                cells: grid.positions().map(|at| story.cell(at)).collect(),
            },
        ],
        focus: story.focus(),
        last_step: story.last_step(),
        events: story.events(),
        legend: tr!(
            "a1 the first key found, A1 a door it opens, A0 a door opened by a key held at the start, \
             A a door never passed, $ a document taken, ? one out of reach, - floor out of reach",
            "a1 첫 번째로 주운 열쇠, A1 그 열쇠로 연 문, A0 처음부터 가진 열쇠로 연 문, \
             A 지나가지 못한 문, $ 훔친 문서, ? 닿지 못한 문서, - 닿지 못한 빈 칸"
        ),
        summary: story.summary(),
    }
}

struct Story<'a> {
    building: &'a Building,
    trace: Trace,
}

impl Story<'_> {
    fn stage(&self, (row, column): Position) -> Option<u32> {
        self.trace.stages[row * self.building.grid.width + column]
    }

    fn last_step(&self) -> u32 {
        self.trace.found.len() as u32 + 1
    }

    /// Which key opens `door`: 0 for one held at the start, then in the order found.
    fn key_number(&self, door: u8) -> Option<u32> {
        let key = door.to_ascii_lowercase();
        if self.building.held.contains(&key) {
            return Some(0);
        }
        let mut found = self.trace.found.iter().zip(1..);
        found
            .find(|&(&at, _)| self.building.grid[at] == key)
            .map(|(_, number)| number)
    }

    /// Whether he stands before this door and has no key to it.
    fn stops_him(&self, at: Position) -> bool {
        let grid = &self.building.grid;
        grid[at].is_ascii_uppercase()
            && self.stage(at).is_none()
            && (grid.on_border(at) || grid.neighbours(at).any(|next| self.stage(next).is_some()))
    }

    fn cell(&self, at: Position) -> Cell {
        let cell = self.building.grid[at];
        let plain = char::from(cell);
        let numbered = || Label::Marked(plain, self.key_number(cell).unwrap_or_default());
        let (label, tone) = match (cell, self.stage(at)) {
            (WALL, _) => (Label::Symbol(plain), Tone::Wall),
            (DOCUMENT, Some(_)) => (Label::Symbol(plain), Tone::Highlight),
            (DOCUMENT, None) => (Label::Symbol('?'), Tone::Missed),
            (FLOOR, None) => (Label::Symbol('-'), Tone::Plain),
            (b'A'..=b'Z', Some(_)) => (numbered(), Tone::Reached),
            (_, Some(_)) if self.trace.found.contains(&at) => (numbered(), Tone::Highlight),
            (_, Some(_)) => (Label::Symbol(plain), Tone::Reached),
            (_, None) if self.stops_him(at) => (Label::Symbol(plain), Tone::Danger),
            (_, None) => (Label::Symbol(plain), Tone::Plain),
        };
        let step = if cell == WALL {
            0
        } else {
            self.stage(at).unwrap_or(self.last_step())
        };
        Cell {
            plain,
            label,
            tone,
            step,
        }
    }

    /// The last document taken, then the keys from the last, the doors that stop him and the
    /// documents that he misses.
    fn focus(&self) -> Vec<Position> {
        let grid = &self.building.grid;
        let documents = || grid.positions().filter(|&at| grid[at] == DOCUMENT);
        let taken = documents().filter(|&at| self.stage(at).is_some());
        let mut focus = Vec::from_iter(taken.max_by_key(|&at| self.stage(at)));
        focus.extend(self.trace.found.iter().rev());
        focus.extend(grid.positions().filter(|&at| self.stops_him(at)));
        focus.extend(documents().filter(|&at| self.stage(at).is_none()));
        if focus.is_empty() {
            focus.push((0, 0));
        }
        focus
    }

    fn events(&self) -> Vec<(u32, String)> {
        let grid = &self.building.grid;
        let taken = |stage| {
            let by_now = |&at: &Position| self.stage(at).is_some_and(|first| first <= stage);
            grid.positions()
                .filter(|&at| grid[at] == DOCUMENT)
                .filter(by_now)
                .count()
        };
        let first = tr!(
            "He comes in wherever the edge lets him. Documents so far: {}.",
            "가장자리에서 들어갈 수 있는 곳으로 모두 들어갑니다. 지금까지 문서 {}개.",
            taken(1)
        );
        let later = self.trace.found.iter().zip(2..).map(|(&at, stage)| {
            let (key, row, column) = (char::from(grid[at]), at.0 + 1, at.1 + 1);
            let event = tr!(
                "He uses the key {key} from row {row}, column {column}. Documents so far: {}.",
                "{row}행 {column}열에서 주운 열쇠 {key}을(를) 씁니다. 지금까지 문서 {}개.",
                taken(stage)
            );
            (stage, event)
        });
        std::iter::once((1, first)).chain(later).collect()
    }

    fn summary(&self) -> Vec<String> {
        let Building { grid, held } = self.building;
        let found: Vec<u8> = self.trace.found.iter().map(|&at| grid[at]).collect();
        let stops = grid.positions().filter(|&at| self.stops_him(at));
        let mut locked: Vec<u8> = stops.map(|at| grid[at]).collect();
        locked.sort_unstable();
        locked.dedup();

        let mut summary = Vec::new();
        if let Some(keys) = listed(held) {
            summary.push(tr!(
                "Keys held at the start: {keys}.",
                "처음부터 가진 열쇠: {keys}."
            ));
        }
        if let Some(keys) = listed(&found) {
            summary.push(tr!(
                "Keys found, in order: {keys}.",
                "주운 열쇠(순서대로): {keys}."
            ));
        }
        if let Some(doors) = listed(&locked) {
            summary.push(tr!(
                "Doors that stay locked: {doors}.",
                "끝까지 잠겨 있는 문: {doors}."
            ));
        }
        let taken = self.trace.documents;
        let all = grid.cells.iter().filter(|&&cell| cell == DOCUMENT).count();
        summary.push(tr!(
            "Documents reached: {taken} of {all}.",
            "문서 {all}개 중 {taken}개를 훔칩니다."
        ));
        summary
    }
}

fn listed(letters: &[u8]) -> Option<String> {
    let letters: Vec<String> = letters
        .iter()
        .map(|&letter| char::from(letter).into())
        .collect();
    (!letters.is_empty()).then(|| letters.join(", "))
}

pub(super) const ALL: &[Feature] = &features! { Phrase::new, holds;
    "second-case", "there is more than one building", "빌딩이 둘 이상일 때",
        |all| all.len() > 1;
    "not-square", "h ≠ w", "h ≠ w일 때",
        |all| all.iter().any(|it| it.grid.height != it.grid.width);
    "taller-than-wide", "h > w", "h > w일 때",
        |all| all.iter().any(|it| it.grid.height > it.grid.width);
    "wider-than-tall", "h < w", "h < w일 때",
        |all| all.iter().any(|it| it.grid.height < it.grid.width);
    "door-at-edge", "a door is at the edge", "가장자리에 문이 있을 때",
        |all| at_edge(all, u8::is_ascii_uppercase);
    "key-at-edge", "a key is at the edge", "가장자리에 열쇠가 있을 때",
        |all| at_edge(all, u8::is_ascii_lowercase);
    "document-at-edge", "a document is at the edge", "가장자리에 문서가 있을 때",
        |all| at_edge(all, |&cell| cell == DOCUMENT);
    "keys-held", "a key is held at the start", "처음부터 가진 열쇠가 있을 때",
        |all| all.iter().any(|it| !it.held.is_empty());
    "no-keys-held", "a key line is `0`", "열쇠 줄이 `0`일 때",
        |all| all.iter().any(|it| it.held.is_empty());
    "key-found", "he finds a new key", "새 열쇠를 주울 때",
        |all| all.iter().any(|it| !Trace::of(it).found.is_empty());
    "door-opened-later", "a key that he finds opens a door", "주운 열쇠로 문을 열 때",
        |all| all.iter().flat_map(|it| Trace::of(it).stages).any(|stage| stage > Some(1));
    "doors-share-a-letter", "two doors have one letter", "같은 글자의 문이 둘 이상일 때",
        |all| all.iter().any(has_twin_doors);
};

fn holds(input: &str, test: fn(&[Building]) -> bool) -> bool {
    test(&buildings(input))
}

fn at_edge(all: &[Building], is_kind: fn(&u8) -> bool) -> bool {
    let mut grids = all.iter().map(|building| &building.grid);
    grids.any(|grid| (grid.positions()).any(|at| grid.on_border(at) && is_kind(&grid[at])))
}

fn has_twin_doors(Building { grid, .. }: &Building) -> bool {
    (b'A'..=b'Z').any(|door| memchr::memchr_iter(door, &grid.cells).nth(1).is_some())
}
