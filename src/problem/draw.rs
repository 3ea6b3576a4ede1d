//! Numbering the inputs of a problem's sources, which take turns.

use std::ops::Range;

use super::{Constants, Draw, Drawn, Input, Problem, Scale, Stage};
use crate::error::Result;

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
        let stream = Stream {
            stage: Stage::Stored,
            seed: 0,
            constants: Constants::NONE,
        };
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
        let stream = Stream {
            stage: Stage::Generated,
            seed: EXAMPLE_SEED,
            constants: Constants::NONE,
        };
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
