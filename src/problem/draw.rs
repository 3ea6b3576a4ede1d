//! Numbering the inputs of a problem's sources, which take turns, and the sources that need no
//! process: stored inputs, and draws from an [`InputSpace`].

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rand::seq::IndexedRandom;

use super::{Constants, Draw, Drawn, Input, InputSpace, Problem, Scale, Source, Stage};
use crate::error::Result;
use crate::findings::Legality;

use crate::random::random_at;

/// Examples have a seed of their own, so that every hunt learns the same from them.
const EXAMPLE_SEED: u64 = 0;
const EXAMPLE_BYTES: usize = 256 << 10;
/// This many are taken even if they are large.
const MIN_EXAMPLES: u64 = 8;

/// The inputs of one stage under one seed. Input *n* depends on nothing else.
#[derive(Clone, Copy)]
pub(crate) struct Stream<'a> {
    pub stage: Stage,
    pub seed: u64,
    pub constants: &'a Constants,
}

impl Stream<'_> {
    /// With no program's constants.
    pub(crate) fn plain(stage: Stage, seed: u64) -> Self {
        Self {
            stage,
            seed,
            constants: Constants::NONE,
        }
    }
}

impl Problem {
    /// How many inputs one round of a stage has.
    pub(crate) fn round_length(&self, stage: Stage) -> u64 {
        let sources = self.sources.iter().filter(|source| source.stage() == stage);
        sources.map(|source| source.count()).sum()
    }

    /// Whether it has inputs beyond its tests.
    pub(crate) fn makes_inputs(&self) -> bool {
        self.sources.iter().any(|source| !source.holds_tests())
    }

    pub(crate) fn scale(&self) -> Scale {
        self.max_side.map_or(Scale::FULL, Scale::up_to)
    }

    /// The first of the inputs with these numbers: at least one, if the stage has a source.
    pub(crate) fn draw(&self, stream: Stream<'_>, numbers: Range<u64>) -> Result<Vec<Drawn>> {
        self.draw_within(self.scale(), stream, numbers)
    }

    /// As [`Self::draw`]. A shape keeps its number at any scale.
    pub(crate) fn draw_within(
        &self,
        scale: Scale,
        stream: Stream<'_>,
        numbers: Range<u64>,
    ) -> Result<Vec<Drawn>> {
        let round = self.round_length(stream.stage);
        let mut slots: Vec<Option<Drawn>> = numbers.clone().map(|_| None).collect();
        let mut turn = 0..0;
        for source in self
            .sources
            .iter()
            .filter(|source| source.stage() == stream.stage)
        {
            let count = source.count();
            turn = turn.end..turn.end + count;
            let own = numbers
                .clone()
                .filter(|number| count > 0 && turn.contains(&(number % round)));
            let draws: Vec<Draw<'_>> = own
                .map(|number| Draw {
                    seed: stream.seed,
                    number,
                    index: number / round * count + number % round - turn.start,
                    scale,
                    constants: stream.constants,
                })
                .collect();
            if !draws.is_empty() {
                for (draw, drawn) in draws.iter().zip(source.draw(&draws)?) {
                    slots[(draw.number - numbers.start) as usize] = Some(drawn);
                }
            }
        }
        Ok(slots.into_iter().map_while(|slot| slot).collect())
    }

    /// Samples first, then other inputs that are worth trying on every solution.
    pub(crate) fn stored(&self) -> Vec<Input> {
        let stream = Stream::plain(Stage::Stored, 0);
        let drawn = self.draw(stream, 0..self.round_length(Stage::Stored));
        drawn
            .into_iter()
            .flatten()
            .filter_map(Drawn::into_input)
            .collect()
    }

    /// The stored inputs, then the large tests. Each is read when its turn comes.
    pub(crate) fn tests(&self) -> impl Iterator<Item = Result<Input>> {
        let sources = self.sources.iter().filter(|source| source.holds_tests());
        let drawn = sources.flat_map(|source| {
            (0..source.count()).map(|index| {
                source.draw(&[Draw {
                    seed: 0,
                    number: index,
                    index,
                    scale: Scale::FULL,
                    constants: Constants::NONE,
                }])
            })
        });
        drawn.filter_map(|drawn| drawn.map(|mut drawn| drawn.pop()?.into_input()).transpose())
    }

    /// The stored inputs and some generated ones, to learn from. Without a validator they are all
    /// that shows what is legal, so more are taken.
    pub(crate) fn examples(&self) -> &[Input] {
        self.examples.get_or_init(|| {
            let wanted = if self.validator.is_some() { 48 } else { 192 };
            let mut examples = self.stored();
            examples.extend(self.first_generated(wanted));
            examples
        })
    }

    /// Up to `wanted` generated inputs, fewer if they are large. They are the same in every hunt.
    pub(crate) fn first_generated(&self, wanted: u64) -> Vec<Input> {
        let stream = Stream::plain(Stage::Generated, EXAMPLE_SEED);
        let (mut inputs, mut number, mut bytes) = (Vec::new(), 0, 0);
        let is_enough = |number, bytes| {
            let max_bytes = if number < MIN_EXAMPLES {
                32 * EXAMPLE_BYTES
            } else {
                EXAMPLE_BYTES
            };
            number >= wanted || bytes >= max_bytes
        };
        while !is_enough(number, bytes) {
            let end = wanted.min(number + number.max(MIN_EXAMPLES));
            // A failure here only means fewer examples; the search reports its own.
            let batch = self.draw(stream, number..end).unwrap_or_default();
            if batch.is_empty() {
                break;
            }
            for drawn in batch {
                if is_enough(number, bytes) {
                    break;
                }
                number += 1;
                bytes += match &drawn {
                    Drawn::Input(input) => input.text.len(),
                    Drawn::Nothing => 0,
                    Drawn::Fault(_) => EXAMPLE_BYTES / 16,
                };
                inputs.extend(drawn.into_input());
            }
        }
        inputs
    }
}

impl Drawn {
    pub(crate) fn into_input(self) -> Option<Input> {
        match self {
            Self::Input(input) => Some(input),
            Self::Nothing | Self::Fault(_) => None,
        }
    }
}

/// How many of the tiniest inputs are mixed into the generated ones, in order.
const TINIEST: usize = 4096;
/// How many mutants of the stored inputs are. Later ones would mostly repeat them.
const MUTANTS: u64 = 4096;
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

/// A small change to a legal input, or a random input where the one chosen is too large.
fn mutant(space: &dyn InputSpace, parents: &[String], draw: &Draw<'_>) -> Option<String> {
    let random = &mut draw.random();
    match parents.choose(random) {
        Some(parent) if parent.len() <= MAX_BYTES_TO_MUTATE => {
            space.mutate(parent, random, draw.scale)
        }
        _ => space.random(random, draw.scale, &draw.constants.numbers),
    }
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
            self.source(Stage::Generated, 1, move |space, draw| {
                mutant(
                    space,
                    if draw.index < MUTANTS { &parents } else { &[] },
                    draw,
                )
            }),
            self.source(Stage::Generated, 1, move |space, draw| {
                let next = tiniest(space, draw.index as usize);
                next.or_else(|| {
                    space.random(&mut draw.random(), draw.scale, &draw.constants.numbers)
                })
            }),
        ]
    }

    pub(crate) fn mutants(&self, count: u64, parents: Vec<String>) -> Box<dyn Source> {
        self.source(Stage::Generated, count, move |space, draw| {
            mutant(space, &parents, draw)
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
