//! Inputs from a testlib validator alone. It is built a second time, so that each of its reads draws
//! a value within its bounds. `docs/validators.md` is the manual.
//!
//! The examples show which reads there are (`sites`, `survey`). A `recipe` gives each a style. Those
//! that meet the validator's conditions are found by search (`search`), and taken to the limits
//! (`shapes`). All of that happens on first use, and is the same in every hunt.

mod recipe;
mod shapes;
mod sites;
mod survey;
mod wrapper;

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::helper::Helper;
use crate::format;
use crate::input::{Inputs, Size};
use crate::problem::{InputSpace, Scale, landmarks_in};
use crate::random::{Random, random_at};
use crate::spec::regex;
use recipe::{Extent, Recipe};
use shapes::Shapes;
use sites::{SMALL_BYTES, Sites};
use survey::{RecipeSearch, Survey};
pub(super) use wrapper::HEADER;
use wrapper::{Ending, Job, Wrapper};

/// The members of `inf` that `runners/testlib/stream.h` has.
const KNOWN_READS: &str = "readInt readLong readInts readLongs readDouble readStrictDouble readToken \
    readTokens readUnsignedLong readDoubles readStrictDoubles readLines readTokenTo readLineTo \
    readInteger readIntegers readReal readReals readStrictReal readStrictReals readWord readWords \
    readWordTo readString readStrings readStringTo \
    readLine readChar readSpace readEoln readEof eof seekEof eoln ensuref quitf setTestCase";
const MAX_EXAMPLES: usize = 6;
const MAX_EXAMPLE_BYTES: usize = 4096;
/// The side at which recipes are first sought, and how many.
const FIRST_SIDE: i64 = 6;
const RECIPES: usize = 24;
/// Of the attempts at one input, the first have a new recipe, and the last a proven one.
const NEW_ATTEMPTS: usize = 2;
const MUTATED_ATTEMPTS: usize = 5;
const ATTEMPTS: usize = 10;
const TINY_DRAWS: u64 = 200;

pub(crate) struct ValidatorSpace {
    wrapper: Wrapper,
    examples: Vec<String>,
    landmarks: Vec<i64>,
    model: OnceLock<Option<Model>>,
    shapes: OnceLock<Option<Shapes>>,
    tiniest: OnceLock<Vec<String>>,
}

struct Model {
    sites: Sites,
    /// They work on small inputs.
    recipes: Vec<Recipe>,
}

/// Whether a source reads through testlib, and only in ways that can draw.
pub(super) fn can_draw(source: &str) -> bool {
    let member = regex!(r"\binf\s*\.\s*(\w+)");
    let is_known = |name: &str| KNOWN_READS.split_whitespace().any(|known| known == name);
    source.contains("registerValidation")
        && member.is_match(source)
        && (member.captures_iter(source)).all(|found| is_known(&found[1]))
}

impl ValidatorSpace {
    /// `helper` is the validator with [`HEADER`].
    pub(crate) fn new(helper: Arc<Helper>, source: &str, tests: &[&str]) -> Self {
        let examples = tests.iter().filter(|it| it.len() <= MAX_EXAMPLE_BYTES);
        Self {
            wrapper: Wrapper(helper),
            examples: (examples.take(MAX_EXAMPLES).map(|&it| it.to_owned())).collect(),
            landmarks: landmarks_in(source),
            model: OnceLock::new(),
            shapes: OnceLock::new(),
            tiniest: OnceLock::new(),
        }
    }

    fn model(&self) -> Option<&Model> {
        self.model.get_or_init(|| self.learn()).as_ref()
    }

    fn learn(&self) -> Option<Model> {
        let wrapper = &self.wrapper;
        let record = |text: String| wrapper.record(&text).map(|recording| (text, recording));
        let mut recordings: Vec<_> = self.examples.iter().cloned().filter_map(record).collect();
        if recordings.is_empty() {
            recordings.extend(self.unguided_examples().into_iter().filter_map(record));
        }
        let mut sites = Sites::new(&recordings)?;
        let landmarks = &self.landmarks;
        Survey { wrapper, landmarks }.run(&mut sites);
        let replays: Vec<Recipe> = (0..recordings.len())
            .map(|example| Recipe::replay(&sites, example, 0))
            .collect();
        let search = RecipeSearch {
            wrapper,
            sites: &sites,
        };
        let (recipes, _) = search.find(&replays, FIRST_SIDE, RECIPES);
        Some(Model { sites, recipes })
    }

    /// Where none are given. Illegal ones still show the layout.
    fn unguided_examples(&self) -> Vec<String> {
        let draw = |is_lenient, seed| {
            self.text(&Job {
                seed,
                rounds: 2,
                max_bytes: MAX_EXAMPLE_BYTES as u32,
                is_lenient,
                ..Job::default()
            })
        };
        let some = |is_lenient| -> Vec<String> {
            let drawn = (0..TINY_DRAWS as u32).filter_map(|seed| draw(is_lenient, seed));
            drawn.take(MAX_EXAMPLES).collect()
        };
        Some(some(false))
            .filter(|legal| legal.len() == MAX_EXAMPLES)
            .unwrap_or_else(|| some(true))
    }

    fn text(&self, job: &Job<'_>) -> Option<String> {
        let reply = self.wrapper.draw(job)?;
        (reply.ending == Ending::Accepted && reply.text.ends_with('\n')).then_some(reply.text)
    }

    fn shapes(&self) -> Option<&Shapes> {
        let Model { sites, recipes } = self.model()?;
        let wrapper = &self.wrapper;
        let find = || Shapes::find(&RecipeSearch { wrapper, sites }, recipes, &self.landmarks);
        self.shapes.get_or_init(find).as_ref()
    }

    fn tiniest(&self) -> &[String] {
        self.tiniest.get_or_init(|| {
            let draw = |number: u64| {
                let scale = Scale {
                    max_side: 1 + number as usize % 3,
                    max_value: Some(1 + number / 3 % 4),
                };
                self.random(&mut random_at(0, number), scale, &[])
            };
            let mut inputs: Vec<String> = (0..TINY_DRAWS).filter_map(draw).collect();
            inputs.sort_by_cached_key(|input| (format::size(input), input.clone()));
            inputs.dedup();
            inputs
        })
    }

    /// An example with a few of its values changed.
    fn changed(&self, sites: &Sites, example: usize, random: &mut Random) -> Option<String> {
        let words = sites.examples[example].words.iter().flatten().count();
        (0..ATTEMPTS).find_map(|_| {
            let per_mille = 1000 * random.random_range(1..=3) / (words as i64 + 1) + 1;
            let recipe = Recipe::replay(sites, example, per_mille);
            self.text(&recipe.job(sites, &sites.extent_of(example), random.random()))
        })
    }
}

fn random_side(scale: Scale, random: &mut Random) -> i64 {
    let side = match random.random_range(0..100) {
        0..30 => random.random_range(2..=5),
        30..75 => random.random_range(6..=13),
        75..97 => random.random_range(14..=50),
        _ => 1 << random.random_range(6..=11),
    };
    scale.max_side.min(side) as i64
}

impl InputSpace for ValidatorSpace {
    fn random(&self, random: &mut Random, scale: Scale, constants: &[i64]) -> Option<String> {
        let Model { sites, recipes } = self.model()?;
        // Tiny inputs meet a rule by chance, and would crowd out the others if each attempt drew a side.
        let mut side = random_side(scale, random);
        let drawn = (0..ATTEMPTS).find_map(|attempt| {
            if attempt + 2 >= ATTEMPTS {
                side = side.min(random_side(scale, random));
            }
            let recipe = match recipes.choose(random) {
                Some(proven) if attempt >= MUTATED_ATTEMPTS => proven.clone(),
                Some(proven) if attempt >= NEW_ATTEMPTS => proven.mutated(sites, constants, random),
                _ => Recipe::random(sites, constants, random),
            };
            let extent = Extent {
                is_full: random.random_ratio(1, 8),
                max_value: scale.max_value,
                max_bytes: SMALL_BYTES,
                ..sites.extent(side, random.random_range(1..=3))
            };
            self.text(&recipe.job(sites, &extent, random.random()))
        });
        drawn.or_else(|| self.changed(sites, random.random_range(0..sites.examples.len()), random))
    }

    fn mutate(&self, input: &str, random: &mut Random, _: Scale) -> Option<String> {
        let known = &self.model()?.sites;
        let sites = Sites {
            all: known.all.clone(),
            examples: vec![known.example(input, &self.wrapper.record(input)?)],
        };
        self.changed(&sites, 0, random)
    }

    fn enumerate(&self) -> Inputs {
        Box::new(Vec::from(self.tiniest()).into_iter())
    }

    fn enumerate_below(&self, size: Size) -> (Inputs, bool) {
        let below = self.enumerate().filter(move |it| format::size(it) < size);
        (Box::new(below), false)
    }

    fn shape_names(&self) -> Vec<&str> {
        shapes::NAMES.into()
    }

    fn shape(&self, index: usize, random: &mut Random, scale: Scale) -> Option<String> {
        let (sites, shapes) = (&self.model()?.sites, self.shapes()?);
        let extent = shapes.extent(index, scale.max_side.try_into().unwrap_or(i64::MAX));
        let mut recipes = [&shapes.recipes[index], &shapes.base].into_iter();
        recipes.find_map(|recipe| self.text(&recipe.job(sites, &extent, random.random())))
    }

    /// Its bounds are learned too late to be told here.
    fn sides(&self) -> RangeInclusive<usize> {
        1..=usize::MAX
    }
}
