//! What the problem says of the shape and the length of an input.

use crate::problem::builtin::BuiltIn;
use crate::problem::builtin::fire::{BUILDING_FIRE, FIRE, MULTI_FIRE};
use crate::problem::builtin::spelled_out::lines;

#[test]
fn shapes_are_told_as_height_by_width() {
    assert_eq!(FIRE.describe(&lines("1 2/J.")), "1 × 2");
    assert_eq!(
        BUILDING_FIRE.describe(&lines("2/1 1/@/3 1/@..")),
        "2 cases, up to 1 × 3"
    );
}

#[test]
fn the_bound_on_bytes_is_that_of_the_longest_input() {
    let longest_case = "1000 1000\n".len() + 1000 * 1001;
    assert_eq!(
        MULTI_FIRE.info().max_bytes,
        "100\n".len() + 100 * longest_case
    );
}
