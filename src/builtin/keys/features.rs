//! What a failing input may have that the passing ones lack.

use super::input::{Building, DOCUMENT, buildings};
use super::trace::Trace;
use crate::builtin::Feature;
use crate::locale::Phrase;

pub(super) const ALL: &[Feature] = &[
    Feature {
        id: "second-case",
        when: Phrase::new("there is more than one building", "빌딩이 둘 이상일 때"),
        holds: |input| buildings(input).len() > 1,
    },
    Feature {
        id: "not-square",
        when: Phrase::new("h ≠ w", "h ≠ w일 때"),
        holds: |input| any(input, |Building { grid, .. }| grid.height != grid.width),
    },
    Feature {
        id: "taller-than-wide",
        when: Phrase::new("h > w", "h > w일 때"),
        holds: |input| any(input, |Building { grid, .. }| grid.height > grid.width),
    },
    Feature {
        id: "wider-than-tall",
        when: Phrase::new("h < w", "h < w일 때"),
        holds: |input| any(input, |Building { grid, .. }| grid.height < grid.width),
    },
    Feature {
        id: "door-at-edge",
        when: Phrase::new("a door is at the edge", "가장자리에 문이 있을 때"),
        holds: |input| at_edge(input, u8::is_ascii_uppercase),
    },
    Feature {
        id: "key-at-edge",
        when: Phrase::new("a key is at the edge", "가장자리에 열쇠가 있을 때"),
        holds: |input| at_edge(input, u8::is_ascii_lowercase),
    },
    Feature {
        id: "document-at-edge",
        when: Phrase::new("a document is at the edge", "가장자리에 문서가 있을 때"),
        holds: |input| at_edge(input, |&cell| cell == DOCUMENT),
    },
    Feature {
        id: "keys-held",
        when: Phrase::new("a key is held at the start", "처음부터 가진 열쇠가 있을 때"),
        holds: |input| any(input, |building| !building.held.is_empty()),
    },
    Feature {
        id: "no-keys-held",
        when: Phrase::new("a key line is `0`", "열쇠 줄이 `0`일 때"),
        holds: |input| any(input, |building| building.held.is_empty()),
    },
    Feature {
        id: "key-found",
        when: Phrase::new("he finds a new key", "새 열쇠를 주울 때"),
        holds: |input| any(input, |building| !Trace::of(building).found.is_empty()),
    },
    Feature {
        id: "door-opened-later",
        when: Phrase::new("a key that he finds opens a door", "주운 열쇠로 문을 열 때"),
        holds: |input| {
            any(input, |building| {
                Trace::of(building)
                    .stages
                    .iter()
                    .any(|&stage| stage > Some(1))
            })
        },
    },
    Feature {
        id: "doors-share-a-letter",
        when: Phrase::new("two doors have one letter", "같은 글자의 문이 둘 이상일 때"),
        holds: |input| {
            any(input, |Building { grid, .. }| {
                (b'A'..=b'Z').any(|door| memchr::memchr_iter(door, &grid.cells).nth(1).is_some())
            })
        },
    },
];

fn any(input: &str, holds: impl Fn(&Building) -> bool) -> bool {
    buildings(input).iter().any(holds)
}

fn at_edge(input: &str, is_kind: fn(&u8) -> bool) -> bool {
    any(input, |Building { grid, .. }| {
        grid.positions()
            .any(|at| grid.on_border(at) && is_kind(&grid[at]))
    })
}
