//! From inputs to cases: legal, and answered where the oracle can.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::context::{Context, is_fatal};
use crate::error::Result;
use crate::executor::Mode;
use crate::findings::{Fault, Legality, Origin, Warning};
use crate::problem::{Answer, Case, Drawn, Input, Scale, Stage, Stream, Timeout};

/// How many other draws are tried in place of one that gave nothing usable.
const ATTEMPTS: u64 = 20;
/// A generator's first inputs are validated even if nothing fails on them.
const VALIDATED_FIRST: u64 = 32;
/// A batch of drawn inputs is cut short after this, so that a phase can end in time.
const ANSWERING_TIME: Duration = Duration::from_millis(400);

enum Prepared {
    Ready(Case),
    /// There was no input, or it was a guess that turned out badly, which is nobody's fault.
    Dropped,
    Fault(Box<Fault>),
}

impl Prepared {
    fn into_case(self) -> Option<Case> {
        match self {
            Self::Ready(case) => Some(case),
            Self::Dropped | Self::Fault(_) => None,
        }
    }
}

impl Context<'_> {
    fn stream(&self, stage: Stage, seed: u64) -> Stream<'_> {
        let constants = &self.options.constants;
        Stream {
            stage,
            seed,
            constants,
        }
    }

    /// One input, neither validated nor answered.
    pub(super) fn drawn(
        &self,
        stage: Stage,
        seed: u64,
        number: u64,
        scale: Scale,
    ) -> Option<Input> {
        let drawn = self
            .problem
            .draw_within(scale, self.stream(stage, seed), number..number + 1);
        drawn.ok()?.into_iter().find_map(Drawn::into_input)
    }

    /// The cases for the first of these numbers. If there is none, the first number is to be skipped.
    pub(super) fn draw_cases(&self, stage: Stage, numbers: Range<u64>) -> Result<Vec<Case>> {
        let stream = self.stream(stage, self.options.seed);
        let mut cases = Vec::new();
        for (number, prepared) in numbers.clone().zip(self.draw(stream, numbers)?) {
            let case = match prepared {
                Prepared::Ready(case) => Some(case),
                // The cases before a fault may hold a finding, so the fault waits for the next call.
                Prepared::Fault(fault) if is_fatal(&fault) && !cases.is_empty() => break,
                failed => self.replacement(stream, number, failed)?,
            };
            let Some(case) = case else { break };
            cases.push(case);
        }
        if stage != Stage::Limits && !cases.is_empty() {
            self.has_generated.store(true, Relaxed);
        }
        Ok(cases)
    }

    fn draw(&self, stream: Stream<'_>, numbers: Range<u64>) -> Result<Vec<Prepared>> {
        let is_eager = self
            .problem
            .validator
            .as_ref()
            .is_none_or(|validator| !validator.is_lazy());
        let doubts = self.doubts_generators.load(Relaxed);

        let set_aside = self.state().set_aside.clone();
        let mut prepared = Vec::new();
        for (number, drawn) in numbers.clone().zip(self.problem.draw(stream, numbers)?) {
            prepared.push(match drawn {
                Drawn::Input(input) if !set_aside.covers(&input.text, Timeout::Short) => {
                    Prepared::Dropped
                }
                Drawn::Input(input) => {
                    self.validated(input, doubts || is_eager && number < VALIDATED_FIRST)?
                }
                Drawn::Nothing => Prepared::Dropped,
                Drawn::Fault(fault) => Prepared::Fault(fault),
            });
        }
        // An input at the limits is answered only once the solution has finished on it.
        if stream.stage != Stage::Limits {
            let answered = self.answer(&mut prepared, Timeout::Short, Some(ANSWERING_TIME))?;
            prepared.truncate(answered);
        }
        Ok(prepared)
    }

    /// Gives an input at the limits its answer. `None` if it turns out not to be usable.
    pub(super) fn answered(&self, case: Case) -> Result<Option<Case>> {
        let mut prepared = [Prepared::Ready(case)];
        let allowed = self
            .time_left()
            .map(|left| left + self.options.limits.time / 2);
        self.answer(
            &mut prepared,
            allowed.map_or(Timeout::Medium, Timeout::Within),
            None,
        )?;
        match prepared {
            [Prepared::Fault(fault)] => self.skip(*fault).map(|()| None),
            [prepared] => Ok(prepared.into_case()),
        }
    }

    /// A case for a number whose own draw gave none.
    fn replacement(
        &self,
        stream: Stream<'_>,
        number: u64,
        failed: Prepared,
    ) -> Result<Option<Case>> {
        let fault = match failed {
            Prepared::Fault(fault) => Some(*fault),
            _ => None,
        };
        if let Some(fault) = &fault {
            self.skip(fault.clone())?;
        }
        if stream.stage == Stage::Limits {
            return Ok(None);
        }
        for attempt in 1..=ATTEMPTS {
            // Other numbers too, so that other sources get their turn.
            let (seed, number) = (stream.seed ^ (attempt << 48), number + 7 * attempt);
            let drawn = self.draw(Stream { seed, ..stream }, number..number + 1)?;
            if let Some(case) = drawn.into_iter().find_map(Prepared::into_case) {
                self.has_generated.store(true, Relaxed);
                return Ok(Some(case));
            }
        }
        match fault {
            Some(fault) if !self.has_generated.load(Relaxed) => Err(fault.into()),
            _ => Ok(None),
        }
    }

    fn prepare(
        &self,
        inputs: impl IntoIterator<Item = Input>,
        timeout: Timeout,
    ) -> Result<Vec<Prepared>> {
        let validated = inputs.into_iter().map(|input| self.validated(input, false));
        let mut prepared = validated.collect::<Result<Vec<_>>>()?;
        self.answer(&mut prepared, timeout, None)?;
        Ok(prepared)
    }

    /// The case of an input that someone chose, if it is usable, or whose fault it is that there is none.
    pub(super) fn chosen_case(&self, input: Input) -> Result<Result<Option<Case>, Box<Fault>>> {
        Ok(match self.prepare([input], Timeout::Long)?.pop() {
            Some(Prepared::Ready(case)) => Ok(Some(case)),
            Some(Prepared::Fault(fault)) => Err(fault),
            Some(Prepared::Dropped) | None => Ok(None),
        })
    }

    /// The case of a stored input. One that is not usable earns a warning, or ends the hunt.
    pub(super) fn stored_case(&self, input: Input) -> Result<Option<Case>> {
        (self.chosen_case(input)?).or_else(|fault| self.skip(*fault).map(|()| None))
    }

    /// The cases of those inputs that are usable. Faults on the others go unreported.
    pub(super) fn usable(
        &self,
        inputs: impl IntoIterator<Item = Input>,
        timeout: Timeout,
    ) -> Result<Vec<Case>> {
        let prepared = self.prepare(inputs, timeout)?;
        Ok(prepared
            .into_iter()
            .filter_map(Prepared::into_case)
            .collect())
    }

    /// Validates a guess. A generator's own input is taken on trust unless it is `doubted`.
    fn validated(&self, mut input: Input, doubted: bool) -> Result<Prepared> {
        if self.options.skips_tests && matches!(input.origin, Origin::Test { .. }) {
            return Ok(Prepared::Dropped);
        }
        let is_due = input.is_guessed() || doubted && input.legality == Legality::Given;
        if is_due && let Some(fault) = self.problem.validate(&mut input, Mode::Fast)? {
            if input.origin == Origin::Made {
                return Ok(Prepared::Dropped);
            }
            if self.problem.validate(&mut input, Mode::Fresh)?.is_some() {
                return Ok(Prepared::Fault(Box::new(fault)));
            }
        }
        let is_from_files = matches!(input.origin, Origin::Test { .. } | Origin::Generator { .. });
        if is_from_files && !self.problem.fits(&input.text) {
            return Ok(Prepared::Dropped);
        }
        let expected = input.official.as_deref().map(<[u8]>::to_vec);
        Ok(Prepared::Ready(Case::new(input, expected)))
    }

    /// `timeout` is for the inputs that banrye made. Says how many of the first are done, which is all
    /// of them unless `patience` ran out.
    fn answer(
        &self,
        prepared: &mut [Prepared],
        timeout: Timeout,
        patience: Option<Duration>,
    ) -> Result<usize> {
        let (mut done, started) = (prepared.len(), Instant::now());
        let Some(oracle) = &self.problem.oracle else {
            return Ok(done);
        };
        let timeout_of = |input: &Input| {
            if input.origin == Origin::Made {
                timeout
            } else {
                Timeout::Long
            }
        };
        let mut next = 0;
        loop {
            let (indices, inputs) = self.next_to_answer(prepared, next, timeout_of);
            let Some(timeout) = inputs.first().map(|input| timeout_of(input)) else {
                break;
            };
            let answers = oracle.answer(self.problem, &inputs, timeout)?;
            for (index, answer) in indices.into_iter().zip(answers) {
                self.record(&mut prepared[index], answer, timeout)?;
                next = index + 1;
            }
            if patience.is_some_and(|it| started.elapsed() > it) {
                done = next;
                break;
            }
        }
        for slot in prepared {
            // Without the oracle's answer, nothing shows that a guessed input is legal. Nor is an
            // input like the judge's if an accepted program fails on it, whatever a validator says.
            let needs_answer = |input: &Input| {
                input.is_guessed() || input.origin == Origin::Made && oracle.answers_all_tests()
            };
            if matches!(slot, Prepared::Ready(case) if case.expected.is_none() && needs_answer(&case.input))
            {
                *slot = Prepared::Dropped;
            }
        }
        Ok(done)
    }

    /// The next unanswered inputs that are within the oracle's reach and share a timeout.
    fn next_to_answer<'p>(
        &self,
        prepared: &'p [Prepared],
        next: usize,
        timeout_of: impl Fn(&Input) -> Timeout,
    ) -> (Vec<usize>, Vec<&'p Input>) {
        let reach = &self.state().reach;
        let open = prepared
            .iter()
            .enumerate()
            .skip(next)
            .filter_map(|(index, slot)| match slot {
                Prepared::Ready(Case {
                    input,
                    expected: None,
                    ..
                }) => reach
                    .covers(&input.text, timeout_of(input))
                    .then_some((index, input)),
                _ => None,
            });
        let mut shared = None;
        open.take_while(|(_, input)| *shared.get_or_insert(timeout_of(input)) == timeout_of(input))
            .unzip()
    }

    fn record(&self, slot: &mut Prepared, answer: Answer, timeout: Timeout) -> Result<()> {
        let Prepared::Ready(case) = slot else {
            return Ok(());
        };
        // A brute force's arrays and stack are often made for small inputs alone.
        let is_too_large = case.input.origin == Origin::Made && !case.is_small();

        match answer {
            Answer::Known(expected) => case.expected = Some(expected),
            Answer::Absent => {}
            Answer::Failed(_) if case.input.is_guessed() => *slot = Prepared::Dropped,
            Answer::Failed(fault) if !is_too_large => {
                // The oracle is not to blame for an illegal input.
                let illegal = self.problem.validate(&mut case.input, Mode::Fresh)?;
                *slot = match illegal {
                    Some(_) if case.input.origin == Origin::Made => Prepared::Dropped,
                    // The solution may fail on it too.
                    None if case.input.origin == Origin::Made
                        && !is_fatal(&fault)
                        && !self.problem.has_accepted_oracle() =>
                    {
                        self.warn(Warning::InputsSkipped((*fault).clone()));
                        case.oracle_fault = Some(fault);
                        return Ok(());
                    }
                    _ => Prepared::Fault(illegal.map_or(fault, Box::new)),
                };
            }
            Answer::Failed(fault) => case.oracle_fault = Some(fault),
            Answer::TooSlow => self.state().reach.note_too_slow(case.text(), timeout),
        }
        Ok(())
    }
}
