//! The mistakes that people make in keys, as programs that make them. No code here is the solver's.

mod at_edge;
mod border;
mod inside;
mod programs;
mod search;
mod stale;

use crate::builtin::Mistake;

pub(super) const ALL: &[Mistake] = &[
    at_edge::DOOR_IS_WALL,
    at_edge::DOOR_IS_OPEN,
    at_edge::HELD_KEYS_SKIP_DOORS,
    at_edge::KEY_MISSED,
    at_edge::DOCUMENT_MISSED,
    at_edge::ENTRANCES_UNEXAMINED,
    at_edge::ONLY_FLOOR_IS_ENTRANCE,
    at_edge::CORNER_COUNTED_TWICE,
    at_edge::DOCUMENT_COUNTED_TWICE,
    at_edge::NO_GOING_BACK_OUTSIDE,
    border::EDGE_MISSED,
    border::COORDINATES_SWAPPED,
    inside::KEY_OPENS_UNREACHED_DOORS,
    inside::ONE_DOOR_PER_LETTER,
    inside::SEARCH_PAST_LOCKED_DOOR,
    inside::DOOR_NEVER_RETRIED,
    inside::FIXED_PASSES,
    inside::DOCUMENTS_RECOUNTED,
    inside::STALE_STATE,
    inside::ZERO_READ_AS_KEY,
    inside::HELD_KEYS_IGNORED,
    inside::LAST_LETTER_MISSED,
];
