//! Mistakes about keys, doors and what is kept between searches.

use super::programs::{ALL_SCANS, Job, Scan, by_rules, in_every_order, in_one_order, misreading};
use super::search::{Behaviour, KeyEffect, LockedDoor, RIGHT};
use super::stale::{self, OldDoor};
use crate::builtin::Mistake;
use crate::builtin::keys::input::{DOCUMENT, FLOOR, WALL};
use crate::locale::Phrase;

const OPENS_ALL: Behaviour = Behaviour {
    key: KeyEffect::OpensAll,
    ..RIGHT
};

const fn locked(locked_door: LockedDoor) -> Behaviour {
    Behaviour {
        locked_door,
        ..RIGHT
    }
}

fn in_any_search(input: &str, locked_door: LockedDoor) -> Option<String> {
    in_every_order(input, ALL_SCANS, |job| job.documents(locked(locked_door)))
}

/// `PASSES` searches, in each of which a key serves as soon as it is found.
fn eager_passes<const PASSES: usize>(input: &str) -> Option<String> {
    in_every_order(input, ALL_SCANS, |job| {
        last_pass(job, KeyEffect::OpensWaiting, PASSES)
    })
}

/// `PASSES` searches, each with the keys of those before it.
fn passes<const PASSES: usize>(input: &str) -> Option<String> {
    in_one_order(input, |job| last_pass(&job, KeyEffect::NextSearch, PASSES))
}

fn last_pass(job: &Job, key: KeyEffect, passes: usize) -> usize {
    job.passes(key).take(passes).last().unwrap_or_default()
}

fn zero_as<const KEY: u8>(input: &str) -> Option<String> {
    misreading(input, |building| {
        if building.held.is_empty() {
            building.held.push(KEY);
        }
    })
}

fn reading_as(input: &str, misread: &[u8], plain: u8) -> Option<String> {
    misreading(input, |building| {
        for cell in building
            .grid
            .cells
            .iter_mut()
            .filter(|cell| misread.contains(cell))
        {
            *cell = plain;
        }
    })
}

const LET_DOORS_WAIT: Phrase = Phrase::new(
    "Keep a list of the locked doors met for each letter, and queue them all when their key is found.",
    "글자마다 마주친 잠긴 문의 목록을 두고, 열쇠를 주우면 그 문들을 모두 큐에 넣으세요.",
);

pub(super) const KEY_OPENS_UNREACHED_DOORS: Mistake = Mistake {
    id: "key-opens-unreached-doors",
    wrong: Phrase::new(
        "A key sends the search to every door of its letter, even those that he has not reached.",
        "열쇠를 얻으면 아직 닿지 못한 문까지, 그 글자의 모든 문에서 탐색을 이어 갑니다.",
    ),
    mend: Phrase::new(
        "Go on only from doors that the search has already met.",
        "탐색 중에 이미 마주친 문에서만 이어 가세요.",
    ),
    models: &[
        |input| by_rules(input, OPENS_ALL),
        |input| {
            by_rules(
                input,
                Behaviour {
                    old_keys_count: true,
                    ..OPENS_ALL
                },
            )
        },
        |input| {
            in_one_order(input, |job| {
                let mut search = job.start(OPENS_ALL);
                search.appear_at_doors(job.held);
                job.finish(search).taken.len()
            })
        },
    ],
};

pub(super) const ONE_DOOR_PER_LETTER: Mistake = Mistake {
    id: "one-door-per-letter",
    wrong: Phrase::new(
        "Only one locked door of each letter is remembered.",
        "잠긴 문을 글자마다 하나만 기억합니다.",
    ),
    mend: LET_DOORS_WAIT,
    models: &[
        |input| in_any_search(input, LockedDoor::LastOfLetterWaits { marked: true }),
        |input| in_any_search(input, LockedDoor::LastOfLetterWaits { marked: false }),
        |input| in_any_search(input, LockedDoor::FirstOfLetterWaits { marked: true }),
        |input| in_any_search(input, LockedDoor::FirstOfLetterWaits { marked: false }),
    ],
};

pub(super) const SEARCH_PAST_LOCKED_DOOR: Mistake = Mistake {
    id: "search-past-locked-door",
    wrong: Phrase::new(
        "The search goes on from a door that is still locked.",
        "아직 잠긴 문에서 탐색을 계속합니다.",
    ),
    mend: Phrase::new(
        "Put a locked door on the waiting list only, not in the queue.",
        "잠긴 문은 대기 목록에만 넣고 큐에는 넣지 마세요.",
    ),
    models: &[
        |input| by_rules(input, locked(LockedDoor::Passed)),
        |input| by_rules(input, locked(LockedDoor::PassedInside)),
        |input| by_rules(input, locked(LockedDoor::PassedUnlessAtEdge)),
    ],
};

pub(super) const DOOR_NEVER_RETRIED: Mistake = Mistake {
    id: "door-never-retried",
    wrong: Phrase::new(
        "A door that was locked when he met it is not tried again once its key is found.",
        "잠겨 있던 문을 열쇠를 주운 뒤에 다시 열어 보지 않습니다.",
    ),
    mend: LET_DOORS_WAIT,
    models: &[eager_passes::<1>, passes::<1>],
};

pub(super) const FIXED_PASSES: Mistake = Mistake {
    id: "fixed-passes",
    wrong: Phrase::new(
        "The search is repeated a fixed number of times, too few for a long chain of keys.",
        "탐색을 정해진 횟수만 반복해서, 열쇠가 길게 이어지면 끝까지 가지 못합니다.",
    ),
    mend: Phrase::new(
        "Repeat until a search finds no new key: 26 keys can take 27 searches.",
        "새 열쇠가 나오지 않을 때까지 반복하세요. 열쇠 26개에는 탐색이 27번까지 필요합니다.",
    ),
    models: &[
        eager_passes::<2>,
        eager_passes::<3>,
        eager_passes::<4>,
        eager_passes::<5>,
        eager_passes::<10>,
        eager_passes::<20>,
        eager_passes::<26>,
        passes::<2>,
        passes::<3>,
        passes::<4>,
        passes::<5>,
        passes::<10>,
        passes::<20>,
        passes::<26>,
    ],
};

pub(super) const DOCUMENTS_RECOUNTED: Mistake = Mistake {
    id: "documents-recounted",
    wrong: Phrase::new(
        "Documents are counted again each time the search starts anew.",
        "탐색을 다시 시작할 때마다 문서를 또 셉니다.",
    ),
    mend: Phrase::new(
        "Turn a document into floor when it is taken, or reset the count with the marks.",
        "훔친 문서는 빈 칸으로 바꾸거나, 방문 표시를 지울 때 개수도 함께 지우세요.",
    ),
    models: &[
        |input| in_one_order(input, |job| job.passes(KeyEffect::NextSearch).sum()),
        |input| {
            in_every_order(input, ALL_SCANS, |job| {
                job.passes(KeyEffect::OpensWaiting).sum()
            })
        },
    ],
};

pub(super) const STALE_STATE: Mistake = Mistake {
    id: "stale-state",
    wrong: Phrase::new(
        "Something from one building is left over in the next.",
        "앞 빌딩의 상태가 다음 빌딩에 남아 있습니다.",
    ),
    mend: Phrase::new(
        "For each building, reset the keys, the waiting doors, the marks, the count and the map with its ring.",
        "빌딩마다 열쇠, 대기 중인 문, 방문 표시, 문서 개수, 테두리를 포함한 지도를 모두 초기화하세요.",
    ),
    models: &[
        |input| stale::keys(input, true),
        |input| stale::keys(input, false),
        stale::keys_after_zero,
        |input| stale::doors(input, OldDoor::GoesOn, false),
        |input| stale::doors(input, OldDoor::GoesOn, true),
        |input| stale::doors(input, OldDoor::Takes, false),
        |input| stale::doors(input, OldDoor::Takes, true),
        |input| stale::doors(input, OldDoor::Steps, false),
        |input| stale::doors(input, OldDoor::Steps, true),
        stale::count,
        |input| stale::marks(input, Scan::ReadingOrder),
        |input| stale::marks(input, Scan::Ring),
        |input| stale::cells(input, |_| false),
        |input| stale::cells(input, |&cell| cell == DOCUMENT),
        |input| stale::cells(input, |&cell| cell == DOCUMENT || cell.is_ascii_lowercase()),
        |input| stale::cells(input, |_| true),
    ],
};

pub(super) const ZERO_READ_AS_KEY: Mistake = Mistake {
    id: "zero-read-as-key",
    wrong: Phrase::new(
        "The `0` that stands for no keys is read as a key.",
        "열쇠가 없다는 뜻의 `0`을 열쇠로 읽습니다.",
    ),
    mend: Phrase::new(
        "Skip the key line when it is `0`: `'0' - 'a'` is -49, which lands on some other letter.",
        "열쇠 줄이 `0`이면 건너뛰세요. `'0' - 'a'`는 -49여서 엉뚱한 글자를 가리킵니다.",
    ),
    // -49 as a shift, modulo 26, as a byte modulo 26, and clamped to 0.
    models: &[
        zero_as::<b'p'>,
        zero_as::<b'd'>,
        zero_as::<b'z'>,
        zero_as::<b'a'>,
    ],
};

pub(super) const HELD_KEYS_IGNORED: Mistake = Mistake {
    id: "held-keys-ignored",
    wrong: Phrase::new(
        "Keys held at the start are lost.",
        "처음부터 가진 열쇠를 빠뜨립니다.",
    ),
    mend: Phrase::new(
        "Add every letter of the key line, after the keys are reset.",
        "열쇠를 초기화한 다음에 열쇠 줄의 글자를 모두 넣으세요.",
    ),
    models: &[
        |input| misreading(input, |building| building.held.clear()),
        |input| misreading(input, |building| building.held.truncate(1)),
        |input| {
            misreading(input, |building| {
                building
                    .held
                    .truncate(building.held.len().saturating_sub(1))
            })
        },
    ],
};

pub(super) const LAST_LETTER_MISSED: Mistake = Mistake {
    id: "last-letter-missed",
    wrong: Phrase::new(
        "The letter z is not treated as the others are.",
        "z만 다른 글자와 다르게 처리됩니다.",
    ),
    mend: Phrase::new(
        "There are 26 letters: compare with `<= 'z'` and `<= 'Z'`.",
        "알파벳은 26개입니다. `<= 'z'`, `<= 'Z'`로 비교하세요.",
    ),
    models: &[
        |input| reading_as(input, b"z", FLOOR),
        |input| reading_as(input, b"Z", FLOOR),
        |input| reading_as(input, b"Z", WALL),
    ],
};
