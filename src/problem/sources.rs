//! The sources of inputs that need no process: stored inputs, and draws from an [`InputSpace`].

use std::sync::{Arc, Mutex, PoisonError};

use rand::seq::IndexedRandom;

use super::{Draw, Drawn, Input, InputSpace, Scale, Source, Stage};
use crate::error::Result;
use crate::findings::Legality;
use crate::random::random_at;

/// How many of the tiniest inputs are mixed into the generated ones, in order.
const TINIEST: usize = 4096;
/// How many shapes count as the most telling.
const FIRST_SHAPES: usize = 16;
/// Mutating a large input would slow the search down for little gain.
const MAX_BYTES_TO_MUTATE: usize = 512;

pub(crate) struct StoredInputs(pub Vec<Input>);

impl Source for StoredInputs {
    fn stage(&self) -> Stage {
        Stage::Stored
    }

    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        let input = |draw: &Draw<'_>| Drawn::Input(self.0[draw.index as usize].clone());
        Ok(draws.iter().map(input).collect())
    }
}

/// A source that is a function of its draw.
struct Computed<F> {
    stage: Stage,
    count: u64,
    legality: Legality,
    make: F,
    /// By index, if its inputs are shapes: their names.
    shapes: Vec<String>,
}

impl<F: Fn(&Draw<'_>) -> Option<String> + Send + Sync> Source for Computed<F> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn draw(&self, draws: &[Draw<'_>]) -> Result<Vec<Drawn>> {
        let input = |draw: &Draw<'_>| {
            Some(Drawn::Input(Input {
                shape: self.shapes.get(draw.index as usize).cloned(),
                ..Input::made((self.make)(draw)?, self.legality)
            }))
        };
        Ok(draws
            .iter()
            .map(|draw| input(draw).unwrap_or(Drawn::Nothing))
            .collect())
    }
}

fn small(space: &dyn InputSpace, draw: &Draw<'_>) -> Option<String> {
    let scale = draw.scale.small(draw.index as usize / 2);
    space.random(&mut random_at(!draw.seed, draw.number), scale, &[])
}

/// Makes the sources that draw on one space.
pub(crate) struct SpaceSources {
    pub space: Arc<dyn InputSpace>,
    pub legality: Legality,
}

impl SpaceSources {
    /// The small inputs, half of them the tiniest in order. Of every eight generated ones, six
    /// are random, one is a mutant of a stored input, and one is the next of the tiniest.
    pub(crate) fn generated(
        &self,
        parents: Vec<String>,
        fits: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Vec<Box<dyn Source>> {
        let known = Mutex::new((None, Vec::new()));
        let tiniest = Arc::new(move |space: &dyn InputSpace, index: usize| {
            // Only as far as needed: most hunts end within the first few.
            let (rest, known) = &mut *known.lock().unwrap_or_else(PoisonError::into_inner);
            let rest = rest.get_or_insert_with(|| space.enumerate().take(TINIEST).fuse());
            let missing = (index + 1).saturating_sub(known.len());
            known.extend(rest.filter(|input| fits(input)).take(missing));
            known.get(index).cloned()
        });
        let first = Arc::clone(&tiniest);
        vec![
            self.source(Stage::Small, 1, move |space, draw| {
                first(space, draw.index as usize).or_else(|| small(space, draw))
            }),
            self.source(Stage::Small, 1, small),
            self.source(Stage::Generated, 6, |space, draw| {
                let (random, words) = (&mut draw.random(), &draw.constants.words);
                let with_words = (draw.index % 6 == 5)
                    .then(|| space.random_with_words(random, draw.scale, words));
                with_words
                    .flatten()
                    .or_else(|| space.random(random, draw.scale, &draw.constants.numbers))
            }),
            self.mutants(1, parents),
            self.source(Stage::Generated, 1, move |space, draw| {
                let next = tiniest(space, draw.index as usize);
                next.or_else(|| {
                    space.random(&mut draw.random(), draw.scale, &draw.constants.numbers)
                })
            }),
        ]
    }

    /// Small changes to legal inputs, or random inputs where the one chosen is too large.
    pub(crate) fn mutants(&self, count: u64, parents: Vec<String>) -> Box<dyn Source> {
        self.source(Stage::Generated, count, move |space, draw| {
            let random = &mut draw.random();
            match parents.choose(random) {
                Some(parent) if parent.len() <= MAX_BYTES_TO_MUTATE => {
                    space.mutate(parent, random, draw.scale)
                }
                _ => space.random(random, draw.scale, &draw.constants.numbers),
            }
        })
    }

    /// Every shape at each of these sides. The most telling shapes have all sides before the others.
    pub(crate) fn shapes(&self, sides: Vec<usize>) -> Box<dyn Source> {
        let shapes = 0..self.space.shape_names().len();
        let mut order: Vec<_> = sides
            .iter()
            .flat_map(|&side| shapes.clone().map(move |shape| (shape, side)))
            .collect();
        order.sort_by_key(|&(shape, _)| shape >= FIRST_SHAPES);
        let (space, names) = (Arc::clone(&self.space), self.space.shape_names());
        Box::new(Computed {
            stage: Stage::Limits,
            count: order.len() as u64,
            legality: self.legality,
            shapes: order
                .iter()
                .map(|&(shape, _)| names[shape].to_owned())
                .collect(),
            make: move |draw: &Draw<'_>| {
                let (shape, side) = order[draw.index as usize];
                let max_side = side.min(draw.scale.max_side);
                let random = &mut random_at(draw.seed, u64::MAX - draw.index);
                space.shape(
                    shape,
                    random,
                    Scale {
                        max_side,
                        ..draw.scale
                    },
                )
            },
        })
    }

    fn source(
        &self,
        stage: Stage,
        count: u64,
        make: impl Fn(&dyn InputSpace, &Draw<'_>) -> Option<String> + Send + Sync + 'static,
    ) -> Box<dyn Source> {
        let space = Arc::clone(&self.space);
        Box::new(Computed {
            stage,
            count,
            legality: self.legality,
            shapes: Vec::new(),
            make: move |draw: &Draw<'_>| make(&*space, draw),
        })
    }
}
