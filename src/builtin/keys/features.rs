//! What a failing input may have that the passing ones lack.

use super::input::{Building, DOCUMENT, buildings};
use super::trace::Trace;
use crate::builtin::Feature;
use crate::locale::Phrase;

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
