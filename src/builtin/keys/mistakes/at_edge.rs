//! Mistakes about what lies at the edge.

use std::collections::HashSet;

use super::programs::{BORDER_SCANS, Job, Scan, by_rules, each, in_every_order, in_one_order};
use super::search::{AtEdge, Behaviour, RIGHT};
use crate::builtin::Mistake;
use crate::locale::Phrase;

const fn doors(edge_door: AtEdge) -> Behaviour {
    Behaviour { edge_door, ..RIGHT }
}

const fn keys(edge_key: AtEdge) -> Behaviour {
    Behaviour { edge_key, ..RIGHT }
}

const fn documents(edge_document: AtEdge) -> Behaviour {
    Behaviour {
        edge_document,
        ..RIGHT
    }
}

const fn items(rule: AtEdge, edge_door: AtEdge) -> Behaviour {
    Behaviour {
        edge_door,
        edge_key: rule,
        edge_document: rule,
        ..RIGHT
    }
}

const fn waiting(marked: bool, old_keys_count: bool) -> Behaviour {
    Behaviour {
        edge_door: AtEdge::AlwaysWaits { marked },
        old_keys_count,
        ..RIGHT
    }
}

const LOOK_AT_ENTRANCES: Phrase = Phrase::new(
    "Lay a ring of floor around the building and start on it, so that the edge needs no code of its own.",
    "빌딩 둘레에 빈 칸을 한 겹 두르고 거기서 출발하면 가장자리를 따로 처리할 필요가 없습니다.",
);

pub(super) const DOOR_IS_WALL: Mistake = Mistake {
    id: "edge-door-is-wall",
    wrong: Phrase::new(
        "A door at the edge is never used as an entrance, even with its key.",
        "가장자리의 문을 열쇠가 있어도 입구로 쓰지 않습니다.",
    ),
    mend: LOOK_AT_ENTRANCES,
    models: &[
        |input| by_rules(input, doors(AtEdge::Skipped)),
        |input| by_rules(input, doors(AtEdge::Wall)),
    ],
};

pub(super) const DOOR_IS_OPEN: Mistake = Mistake {
    id: "edge-door-is-open",
    wrong: Phrase::new(
        "A door at the edge lets him in without its key.",
        "가장자리의 문을 열쇠 없이 지나갑니다.",
    ),
    mend: Phrase::new(
        "Check the key before entering there, and let the door wait if it is missing.",
        "들어가기 전에 열쇠를 확인하고, 없으면 그 문을 대기 목록에 넣으세요.",
    ),
    models: &[|input| by_rules(input, doors(AtEdge::Floor))],
};

pub(super) const HELD_KEYS_SKIP_DOORS: Mistake = Mistake {
    id: "held-keys-skip-edge-doors",
    wrong: Phrase::new(
        "The keys held at the start do not open doors at the edge.",
        "처음부터 가진 열쇠로 가장자리의 문을 열지 않습니다.",
    ),
    mend: Phrase::new(
        "Read the key line before you scan the border.",
        "열쇠 줄을 먼저 읽은 뒤에 가장자리를 살펴보세요.",
    ),
    models: &[
        |input| by_rules(input, waiting(false, false)),
        |input| by_rules(input, waiting(false, true)),
        |input| by_rules(input, waiting(true, false)),
        |input| by_rules(input, waiting(true, true)),
    ],
};

pub(super) const KEY_MISSED: Mistake = Mistake {
    id: "edge-key-missed",
    wrong: Phrase::new(
        "A key at the edge is not picked up as other keys are.",
        "가장자리의 열쇠를 다른 열쇠처럼 줍지 않습니다.",
    ),
    mend: LOOK_AT_ENTRANCES,
    models: &[
        |input| by_rules(input, keys(AtEdge::Floor)),
        |input| by_rules(input, keys(AtEdge::UnmarkedFloor)),
        |input| by_rules(input, keys(AtEdge::Skipped)),
        |input| by_rules(input, keys(AtEdge::Wall)),
        |input| {
            in_every_order(input, BORDER_SCANS, |job| {
                job.documents_looking_early(keys(AtEdge::OpensNothing))
            })
        },
    ],
};

pub(super) const DOCUMENT_MISSED: Mistake = Mistake {
    id: "edge-document-missed",
    wrong: Phrase::new(
        "A document at the edge is not counted.",
        "가장자리의 문서를 세지 않습니다.",
    ),
    mend: LOOK_AT_ENTRANCES,
    models: &[
        |input| by_rules(input, documents(AtEdge::Floor)),
        |input| by_rules(input, documents(AtEdge::UnmarkedFloor)),
        |input| by_rules(input, documents(AtEdge::Skipped)),
        |input| by_rules(input, documents(AtEdge::Wall)),
    ],
};

pub(super) const ENTRANCES_UNEXAMINED: Mistake = Mistake {
    id: "entrances-unexamined",
    wrong: Phrase::new(
        "The search starts on the entrances without looking at what is in them.",
        "입구 칸에 무엇이 있는지 보지 않고 탐색을 시작합니다.",
    ),
    mend: LOOK_AT_ENTRANCES,
    models: &[
        |input| by_rules(input, items(AtEdge::Floor, AtEdge::Right)),
        |input| by_rules(input, items(AtEdge::Floor, AtEdge::Floor)),
        |input| by_rules(input, items(AtEdge::UnmarkedFloor, AtEdge::Right)),
    ],
};

pub(super) const ONLY_FLOOR_IS_ENTRANCE: Mistake = Mistake {
    id: "only-floor-is-entrance",
    wrong: Phrase::new(
        "Keys and documents at the edge are not taken for entrances.",
        "가장자리의 열쇠와 문서 칸을 입구로 보지 않습니다.",
    ),
    mend: Phrase::new(
        "Enter by every border cell that is not a wall.",
        "벽이 아닌 가장자리 칸은 모두 입구로 쓰세요.",
    ),
    models: &[
        |input| by_rules(input, items(AtEdge::Skipped, AtEdge::Skipped)),
        |input| by_rules(input, items(AtEdge::Skipped, AtEdge::Right)),
    ],
};

pub(super) const CORNER_COUNTED_TWICE: Mistake = Mistake {
    id: "corner-counted-twice",
    wrong: Phrase::new(
        "A document in a corner is counted twice, once for each of its edges.",
        "모서리의 문서를 두 변에서 한 번씩, 두 번 셉니다.",
    ),
    mend: Phrase::new(
        "Skip border cells that are already marked.",
        "이미 방문 표시한 가장자리 칸은 건너뛰세요.",
    ),
    models: &[|input| {
        each(input, |building| {
            Some(Job::new(&building, Scan::SidesFirst).documents(documents(AtEdge::CountedPerScan)))
        })
    }],
};

pub(super) const DOCUMENT_COUNTED_TWICE: Mistake = Mistake {
    id: "edge-document-counted-twice",
    wrong: Phrase::new(
        "A document at the edge is counted in the scan of the border, and again in the search.",
        "가장자리의 문서를 입구를 찾을 때 한 번, 탐색할 때 또 한 번 셉니다.",
    ),
    mend: Phrase::new(
        "Count documents in one place only.",
        "문서는 한 곳에서만 세세요.",
    ),
    models: &[|input| by_rules(input, documents(AtEdge::CountedAgain))],
};

pub(super) const NO_GOING_BACK_OUTSIDE: Mistake = Mistake {
    id: "no-going-back-outside",
    wrong: Phrase::new(
        "He never goes back outside to use a new key at another entrance.",
        "새 열쇠를 얻은 뒤 밖으로 나가 다른 입구에서 쓰지 않습니다.",
    ),
    mend: Phrase::new(
        "Search from all entrances with one set of keys, and let locked doors at the edge wait like the others.",
        "모든 입구에서 같은 열쇠 묶음으로 탐색하고, 가장자리의 잠긴 문도 다른 문처럼 대기 목록에 넣으세요.",
    ),
    models: &[
        |input| {
            in_one_order(input, |mut job| {
                let (grid, held) = (&job.grid, job.held);
                job.entrances.retain(|&at| {
                    !grid[at].is_ascii_uppercase() || held >> (grid[at] - b'A') & 1 == 1
                });
                job.documents(RIGHT)
            })
        },
        |input| {
            in_every_order(input, BORDER_SCANS, |job| {
                job.documents_looking_early(doors(AtEdge::NowOrNever))
            })
        },
        |input| {
            in_every_order(input, BORDER_SCANS, |job| {
                job.entrance_by_entrance(doors(AtEdge::NowOrNever), true)
            })
        },
        |input| {
            in_every_order(input, BORDER_SCANS, |job| {
                job.entrance_by_entrance(RIGHT, false)
            })
        },
        |input| {
            in_one_order(input, |job| {
                job.separate_visits()
                    .map(|taken| taken.len())
                    .max()
                    .unwrap_or(0)
            })
        },
        |input| {
            in_one_order(input, |job| {
                job.separate_visits()
                    .flatten()
                    .collect::<HashSet<_>>()
                    .len()
            })
        },
        |input| {
            in_one_order(input, |job| {
                job.separate_visits().next().map_or(0, |taken| taken.len())
            })
        },
    ],
};
