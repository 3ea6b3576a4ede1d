//! The specs of the built-in problems find nearly all the mistakes that their own generators do.

use crate::builtin;
use crate::generate::{InputSpace, Scale};
use crate::random::random_at;

/// Fewer than a default hunt of a C++ solution runs.
const MAX_RANDOM_INPUTS: u64 = 30_000;

fn assert_kills_nine_in_ten(name: &str, seed: u64) {
    let problem = builtin::find(name).unwrap();
    let generator = &problem.spec;
    let scale = Scale {
        max_side: 40,
        max_value: None,
    };
    let models = problem
        .mistakes
        .iter()
        .flat_map(|mistake| mistake.models.iter().map(|model| (mistake.id, model)));
    let mut survivors: Vec<_> = models.collect();
    let max_survivors = survivors.len() / 10;
    for index in 0..MAX_RANDOM_INPUTS {
        let input = generator
            .random(&mut random_at(seed, index), scale, &[])
            .unwrap();
        let mut expected = String::new();
        (problem.solve)(input.as_bytes(), &mut expected).unwrap();
        let is_right = |output: String| output.split_whitespace().eq(expected.split_whitespace());
        survivors.retain(|(_, model)| model(&input).is_none_or(is_right));
        if survivors.len() <= max_survivors {
            return;
        }
    }
    let ids: Vec<_> = survivors.iter().map(|survivor| survivor.0).collect();
    panic!("{name}: more than {max_survivors} models survive: {ids:?}");
}

#[test]
fn a_spec_of_fire_kills_nine_in_ten_models() {
    assert_kills_nine_in_ten("fire", 1);
}

#[test]
fn a_spec_of_lights_kills_nine_in_ten_models() {
    assert_kills_nine_in_ten("lights", 1);
}

#[test]
#[ignore = "takes a minute"]
fn both_specs_do_so_on_other_seeds() {
    for seed in 2..=5 {
        assert_kills_nine_in_ten("fire", seed);
        assert_kills_nine_in_ten("lights", seed);
    }
}
