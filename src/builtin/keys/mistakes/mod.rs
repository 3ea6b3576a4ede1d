//! The mistakes that people make in keys, as programs that make them. No code here is the solver's.

mod programs;
mod search;
mod stale;

use std::collections::HashSet;

use super::input::{DOCUMENT, FLOOR, WALL, letter};
use crate::builtin::Mistake;
use crate::locale::Phrase;
use programs::*;
use search::{AtEdge, Behaviour, KeyEffect, LockedDoor, RIGHT};
use stale::OldDoor;

const LOOK_AT_ENTRANCES: Phrase = Phrase::new(
    "Lay a ring of floor around the building and start on it, so that the edge needs no code of its own.",
    "빌딩 둘레에 빈 칸을 한 겹 두르고 거기서 출발하면 가장자리를 따로 처리할 필요가 없습니다.",
);

const LET_DOORS_WAIT: Phrase = Phrase::new(
    "Keep a list of the locked doors met for each letter, and queue them all when their key is found.",
    "글자마다 마주친 잠긴 문의 목록을 두고, 열쇠를 주우면 그 문들을 모두 큐에 넣으세요.",
);

pub(super) const ALL: &[Mistake] = &mistakes! { Phrase::new;
    "edge-door-is-wall":
        wrong "A door at the edge is never used as an entrance, even with its key."
              "가장자리의 문을 열쇠가 있어도 입구로 쓰지 않습니다.",
        mend = LOOK_AT_ENTRANCES,
        models![
            by_rules(right_but!(edge_door: AtEdge::Skipped)),
            by_rules(right_but!(edge_door: AtEdge::Wall))
        ];
    "edge-door-is-open":
        wrong "A door at the edge lets him in without its key."
              "가장자리의 문을 열쇠 없이 지나갑니다.",
        mend  "Check the key before entering there, and let the door wait if it is missing."
              "들어가기 전에 열쇠를 확인하고, 없으면 그 문을 대기 목록에 넣으세요.",
        models![by_rules(right_but!(edge_door: AtEdge::Floor))];
    "held-keys-skip-edge-doors":
        wrong "The keys held at the start do not open doors at the edge."
              "처음부터 가진 열쇠로 가장자리의 문을 열지 않습니다.",
        mend  "Read the key line before you scan the border."
              "열쇠 줄을 먼저 읽은 뒤에 가장자리를 살펴보세요.",
        models![
            always_waiting(false, false),
            always_waiting(false, true),
            always_waiting(true, false),
            always_waiting(true, true)
        ];
    "edge-key-missed":
        wrong "A key at the edge is not picked up as other keys are."
              "가장자리의 열쇠를 다른 열쇠처럼 줍지 않습니다.",
        mend = LOOK_AT_ENTRANCES,
        models![
            by_rules(right_but!(edge_key: AtEdge::Floor)),
            by_rules(right_but!(edge_key: AtEdge::UnmarkedFloor)),
            by_rules(right_but!(edge_key: AtEdge::Skipped)),
            by_rules(right_but!(edge_key: AtEdge::Wall)),
            looking_early(right_but!(edge_key: AtEdge::OpensNothing))
        ];
    "edge-document-missed":
        wrong "A document at the edge is not counted."
              "가장자리의 문서를 세지 않습니다.",
        mend = LOOK_AT_ENTRANCES,
        models![
            by_rules(right_but!(edge_document: AtEdge::Floor)),
            by_rules(right_but!(edge_document: AtEdge::UnmarkedFloor)),
            by_rules(right_but!(edge_document: AtEdge::Skipped)),
            by_rules(right_but!(edge_document: AtEdge::Wall))
        ];
    "entrances-unexamined":
        wrong "The search starts on the entrances without looking at what is in them."
              "입구 칸에 무엇이 있는지 보지 않고 탐색을 시작합니다.",
        mend = LOOK_AT_ENTRANCES,
        models![
            by_rules(items(AtEdge::Floor, AtEdge::Right)),
            by_rules(items(AtEdge::Floor, AtEdge::Floor)),
            by_rules(items(AtEdge::UnmarkedFloor, AtEdge::Right))
        ];
    "only-floor-is-entrance":
        wrong "Keys and documents at the edge are not taken for entrances."
              "가장자리의 열쇠와 문서 칸을 입구로 보지 않습니다.",
        mend  "Enter by every border cell that is not a wall."
              "벽이 아닌 가장자리 칸은 모두 입구로 쓰세요.",
        models![
            by_rules(items(AtEdge::Skipped, AtEdge::Skipped)),
            by_rules(items(AtEdge::Skipped, AtEdge::Right))
        ];
    "corner-counted-twice":
        wrong "A document in a corner is counted twice, once for each of its edges."
              "모서리의 문서를 두 변에서 한 번씩, 두 번 셉니다.",
        mend  "Skip border cells that are already marked."
              "이미 방문 표시한 가장자리 칸은 건너뛰세요.",
        models![each(|building| {
            let job = Job::new(&building, Scan::SidesFirst);
            Some(job.documents(right_but!(edge_document: AtEdge::CountedPerScan)))
        })];
    "edge-document-counted-twice":
        wrong "A document at the edge is counted in the scan of the border, and again in the search."
              "가장자리의 문서를 입구를 찾을 때 한 번, 탐색할 때 또 한 번 셉니다.",
        mend  "Count documents in one place only."
              "문서는 한 곳에서만 세세요.",
        models![by_rules(right_but!(edge_document: AtEdge::CountedAgain))];
    "no-going-back-outside":
        wrong "He never goes back outside to use a new key at another entrance."
              "새 열쇠를 얻은 뒤 밖으로 나가 다른 입구에서 쓰지 않습니다.",
        mend  "Search from all entrances with one set of keys, and let locked doors at the edge wait like the others."
              "모든 입구에서 같은 열쇠 묶음으로 탐색하고, 가장자리의 잠긴 문도 다른 문처럼 대기 목록에 넣으세요.",
        models![
            in_one_order(|mut job| {
                let (grid, held) = (&job.grid, job.held);
                let is_open =
                    |cell: u8| !cell.is_ascii_uppercase() || held >> letter(cell) & 1 == 1;
                job.entrances.retain(|&at| is_open(grid[at]));
                job.documents(RIGHT)
            }),
            looking_early(right_but!(edge_door: AtEdge::NowOrNever)),
            entrance_by_entrance(right_but!(edge_door: AtEdge::NowOrNever), true),
            entrance_by_entrance(RIGHT, false),
            separate_visits(|all| all.iter().map(Vec::len).max().unwrap_or(0)),
            separate_visits(|all| HashSet::<_>::from_iter(all.concat()).len()),
            separate_visits(|all| all.first().map_or(0, Vec::len))
        ];
    "edge-missed":
        wrong "One side of the building is never tried for entrances."
              "빌딩의 한쪽 변에서는 입구를 찾지 않습니다.",
        mend  "Try the first and last row and the first and last column, corners included."
              "첫 행과 마지막 행, 첫 열과 마지막 열을 모서리까지 모두 살펴보세요.",
        models![
            entering_at(|r, c, _, w| r == 0 || c == 0 || c == w - 1),
            entering_at(|r, c, h, _| r == 0 || c == 0 || r == h - 1),
            entering_at(|r, c, h, w| c == 0 || r == h - 1 || c == w - 1),
            entering_at(|r, c, h, w| r == 0 || r == h - 1 || c == w - 1),
            entering_at(|r, c, _, _| r == 0 || c == 0),
            // The loops over the other sides leave the corners to the missing one.
            entering_at(|r, c, h, w| r < h - 1 && (r == 0 || c == 0 || c == w - 1)),
            entering_at(|r, c, h, w| c < w - 1 && (r == 0 || c == 0 || r == h - 1)),
            entering_at(|r, c, h, w| r > 0 && (c == 0 || r == h - 1 || c == w - 1)),
            entering_at(|r, c, h, w| c > 0 && (r == 0 || r == h - 1 || c == w - 1))
        ];
    "edge-coordinates-swapped":
        wrong "h and w are mixed up where the border is found."
              "가장자리를 찾을 때 h와 w를 바꿔 썼습니다.",
        mend  "The last row is h - 1, and the last column is w - 1."
              "마지막 행은 h - 1, 마지막 열은 w - 1입니다.",
        models![
            entering_at(|r, c, h, w| r == 0 || c == 0 || r == w - 1 || c == h - 1),
            entering_at(|r, c, h, _| r == 0 || c == 0 || r == h - 1 || c == h - 1),
            entering_at(|r, c, _, w| r == 0 || c == 0 || r == w - 1 || c == w - 1),
            // The right sides, in loops of each other's length.
            entering_at(|r, c, h, w| {
                (r == 0 || r == h - 1) && c < h || (c == 0 || c == w - 1) && r < w
            }),
            // The border of the building turned over.
            entering_at(|r, c, h, w| {
                r < w && c < h && (r == 0 || c == 0 || r == w - 1 || c == h - 1)
            })
        ];
    "key-opens-unreached-doors":
        wrong "A key sends the search to every door of its letter, even those that he has not reached."
              "열쇠를 얻으면 아직 닿지 못한 문까지, 그 글자의 모든 문에서 탐색을 이어 갑니다.",
        mend  "Go on only from doors that the search has already met."
              "탐색 중에 이미 마주친 문에서만 이어 가세요.",
        models![
            by_rules(right_but!(key: KeyEffect::OpensAll)),
            by_rules(right_but!(key: KeyEffect::OpensAll, old_keys_count: true)),
            in_one_order(|job| {
                let mut search = job.start(right_but!(key: KeyEffect::OpensAll));
                search.appear_at_doors(job.held);
                job.finish(search).taken.len()
            })
        ];
    "one-door-per-letter":
        wrong "Only one locked door of each letter is remembered."
              "잠긴 문을 글자마다 하나만 기억합니다.",
        mend = LET_DOORS_WAIT,
        models![
            in_any_search(LockedDoor::LastOfLetterWaits { marked: true }),
            in_any_search(LockedDoor::LastOfLetterWaits { marked: false }),
            in_any_search(LockedDoor::FirstOfLetterWaits { marked: true }),
            in_any_search(LockedDoor::FirstOfLetterWaits { marked: false })
        ];
    "search-past-locked-door":
        wrong "The search goes on from a door that is still locked."
              "아직 잠긴 문에서 탐색을 계속합니다.",
        mend  "Put a locked door on the waiting list only, not in the queue."
              "잠긴 문은 대기 목록에만 넣고 큐에는 넣지 마세요.",
        models![
            by_rules(right_but!(locked_door: LockedDoor::Passed)),
            by_rules(right_but!(locked_door: LockedDoor::PassedInside)),
            by_rules(right_but!(locked_door: LockedDoor::PassedUnlessAtEdge))
        ];
    "door-never-retried":
        wrong "A door that was locked when he met it is not tried again once its key is found."
              "잠겨 있던 문을 열쇠를 주운 뒤에 다시 열어 보지 않습니다.",
        mend = LET_DOORS_WAIT,
        models![eager_passes(1), passes(1)];
    "fixed-passes":
        wrong "The search is repeated a fixed number of times, too few for a long chain of keys."
              "탐색을 정해진 횟수만 반복해서, 열쇠가 길게 이어지면 끝까지 가지 못합니다.",
        mend  "Repeat until a search finds no new key: 26 keys can take 27 searches."
              "새 열쇠가 나오지 않을 때까지 반복하세요. 열쇠 26개에는 탐색이 27번까지 필요합니다.",
        models![
            eager_passes(2),
            eager_passes(3),
            eager_passes(4),
            eager_passes(5),
            eager_passes(10),
            eager_passes(20),
            eager_passes(26),
            passes(2),
            passes(3),
            passes(4),
            passes(5),
            passes(10),
            passes(20),
            passes(26)
        ];
    "documents-recounted":
        wrong "Documents are counted again each time the search starts anew."
              "탐색을 다시 시작할 때마다 문서를 또 셉니다.",
        mend  "Turn a document into floor when it is taken, or reset the count with the marks."
              "훔친 문서는 빈 칸으로 바꾸거나, 방문 표시를 지울 때 개수도 함께 지우세요.",
        models![
            in_one_order(|job| job.passes(KeyEffect::NextSearch).sum()),
            in_every_order(ALL_SCANS, |job| job.passes(KeyEffect::OpensWaiting).sum())
        ];
    "stale-state":
        wrong "Something from one building is left over in the next."
              "앞 빌딩의 상태가 다음 빌딩에 남아 있습니다.",
        mend  "For each building, reset the keys, the waiting doors, the marks, the count and the map with its ring."
              "빌딩마다 열쇠, 대기 중인 문, 방문 표시, 문서 개수, 테두리를 포함한 지도를 모두 초기화하세요.",
        models![
            stale::keys(true),
            stale::keys(false),
            stale::keys_after_zero(),
            stale::doors(OldDoor::GoesOn, false),
            stale::doors(OldDoor::GoesOn, true),
            stale::doors(OldDoor::Takes, false),
            stale::doors(OldDoor::Takes, true),
            stale::doors(OldDoor::Steps, false),
            stale::doors(OldDoor::Steps, true),
            stale::count(),
            stale::marks(Scan::ReadingOrder),
            stale::marks(Scan::Ring),
            stale::cells(|_| false),
            stale::cells(|&cell| cell == DOCUMENT),
            stale::cells(|&cell| cell == DOCUMENT || cell.is_ascii_lowercase()),
            stale::cells(|_| true)
        ];
    "zero-read-as-key":
        wrong "The `0` that stands for no keys is read as a key."
              "열쇠가 없다는 뜻의 `0`을 열쇠로 읽습니다.",
        mend  "Skip the key line when it is `0`: `'0' - 'a'` is -49, which lands on some other letter."
              "열쇠 줄이 `0`이면 건너뛰세요. `'0' - 'a'`는 -49여서 엉뚱한 글자를 가리킵니다.",
        // -49 as a shift, modulo 26, as a byte modulo 26, and clamped to 0.
        models![zero_as(b'p'), zero_as(b'd'), zero_as(b'z'), zero_as(b'a')];
    "held-keys-ignored":
        wrong "Keys held at the start are lost."
              "처음부터 가진 열쇠를 빠뜨립니다.",
        mend  "Add every letter of the key line, after the keys are reset."
              "열쇠를 초기화한 다음에 열쇠 줄의 글자를 모두 넣으세요.",
        models![
            misreading(|building| building.held.clear()),
            misreading(|building| building.held.truncate(1)),
            misreading(|building| _ = building.held.pop())
        ];
    "last-letter-missed":
        wrong "The letter z is not treated as the others are."
              "z만 다른 글자와 다르게 처리됩니다.",
        mend  "There are 26 letters: compare with `<= 'z'` and `<= 'Z'`."
              "알파벳은 26개입니다. `<= 'z'`, `<= 'Z'`로 비교하세요.",
        models![
            reading_as(b'z', FLOOR),
            reading_as(b'Z', FLOOR),
            reading_as(b'Z', WALL)
        ];
};
