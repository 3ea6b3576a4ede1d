//! Running a validator that was built with `runners/testlib` in place of testlib's reads.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use super::recipe::Style;
use crate::executor::{Bounds, End, Request};
use crate::load::programs::helper::{BOUNDS, Helper, succeeded};

/// What is appended to `testlib.h`.
pub(in crate::load::programs) const HEADER: &str = concat!(
    include_str!("../../../../runners/testlib/site.h"),
    include_str!("../../../../runners/testlib/pattern.h"),
    include_str!("../../../../runners/testlib/numbers.h"),
    include_str!("../../../../runners/testlib/texts.h"),
    include_str!("../../../../runners/testlib/stream.h"),
);

const TIME_TO_START: Duration = Duration::from_secs(1);
const BYTES_PER_SECOND: u32 = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Text,
    /// The question whether the file or the line ends here.
    End,
}

/// One read in the validator's source, with the widest bounds that it gave in a run. For a text
/// they bound the length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Read {
    pub key: i64,
    pub kind: Kind,
    pub is_bounded: bool,
    pub low: i64,
    pub high: i64,
}

/// How one read draws in one run.
pub(super) struct Instruction<'a> {
    pub key: i64,
    pub style: Style,
    pub floor: i64,
    pub ceiling: i64,
    pub places: usize,
    /// The instruction whose last number is this text's length.
    pub length_of: Option<usize>,
    pub is_size: bool,
    pub seen: &'a [String],
    pub single: &'a [String],
    pub sentinel: Option<&'a String>,
}

/// Reads without an instruction draw small values.
#[derive(Default)]
pub(super) struct Job<'a> {
    pub instructions: Vec<Instruction<'a>>,
    pub seed: u32,
    /// How many cases come before a sentinel or the end of the file.
    pub rounds: usize,
    pub max_bytes: u32,
    /// A failed `ensure` does not end the run.
    pub is_lenient: bool,
    /// The text is not needed.
    pub is_dry: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Accepted,
    Rejected,
    TooLong,
}

pub(super) struct Reply {
    pub ending: Ending,
    pub text: String,
    /// How many numbers and characters were read.
    pub work: i64,
    /// A hash of the upper bounds of all reads.
    pub bounds: i64,
    pub reads: Vec<Read>,
}

pub(super) enum NoReply {
    TimedOut,
    Failed,
}

/// The words of an input, each with the key of its read.
pub(super) struct Recording {
    pub words: Vec<(i64, String)>,
    pub reads: Vec<Read>,
}

pub(super) struct Wrapper(pub Arc<Helper>);

impl Wrapper {
    /// `None` if the validator does not build this way, crashes or takes too long.
    pub(super) fn draw(&self, job: &Job<'_>) -> Option<Reply> {
        self.run(job, None).ok()
    }

    pub(super) fn record(&self, input: &str) -> Option<Recording> {
        let job = Job {
            max_bytes: u32::try_from(2 * input.len() + 16).ok()?,
            is_lenient: true,
            ..Job::default()
        };
        let reply = self.run(&job, Some(input)).ok()?;
        let (mut words, mut rest) = (Vec::new(), reply.text.as_str());
        while let Some((key, after)) = rest.split_once(' ') {
            let (length, after) = after.split_once(' ')?;
            let (word, after) = after.split_at_checked(length.parse().ok()?)?;
            words.push((key.parse().ok()?, word.to_owned()));
            rest = after.get(1..)?;
        }
        (reply.ending == Ending::Accepted).then_some(Recording {
            words,
            reads: reply.reads,
        })
    }

    pub(super) fn run(&self, job: &Job<'_>, recorded: Option<&str>) -> Result<Reply, NoReply> {
        let bounds = Bounds {
            time: TIME_TO_START * (1 + job.max_bytes / BYTES_PER_SECOND),
            ..BOUNDS
        };
        let request = encode(job, recorded);
        let outcomes = (self.0).run_some(&[Request::stdin(&request)], bounds, |_| true);
        match outcomes.ok().and_then(|mut outcomes| outcomes.pop()) {
            Some(outcome) if succeeded(&outcome) => decode(outcome.stdout).ok_or(NoReply::Failed),
            Some(outcome) if outcome.end == End::OutOfTime => Err(NoReply::TimedOut),
            _ => Err(NoReply::Failed),
        }
    }
}

fn encode(job: &Job<'_>, recorded: Option<&str>) -> String {
    fn numbers(request: &mut String, numbers: &[i64]) {
        for number in numbers {
            write!(request, "{number} ").expect("a string takes any text");
        }
    }
    fn text(request: &mut String, text: &str) {
        numbers(request, &[text.len() as i64]);
        request.extend([text, " "]);
    }
    let mut request = String::new();
    let head = [
        recorded.is_some().into(),
        job.is_lenient.into(),
        job.is_dry.into(),
        job.seed.into(),
        job.rounds as i64,
        job.max_bytes.into(),
        job.instructions.len() as i64,
    ];
    numbers(&mut request, &head);
    for instruction in &job.instructions {
        let style = instruction.style;
        let fields = [
            instruction.key,
            style.pattern as i64,
            style.variant,
            style.anchor,
            style.radius,
            instruction.floor,
            instruction.ceiling,
            style.letters,
            instruction.places as i64,
            instruction.length_of.map_or(-1, |index| index as i64),
            instruction.is_size.into(),
            style.restarts.into(),
        ];
        numbers(&mut request, &fields);
        let sentinel = instruction.sentinel.map_or(&[][..], std::slice::from_ref);
        for words in [instruction.seen, instruction.single, sentinel] {
            numbers(&mut request, &[words.len() as i64]);
            words.iter().for_each(|word| text(&mut request, word));
        }
    }
    text(&mut request, recorded.unwrap_or_default());
    request
}

fn decode(mut output: Vec<u8>) -> Option<Reply> {
    let summary = output.split_off(memchr::memrchr(0, &output)?);
    let figures = str::from_utf8(&summary[1..]).ok()?.split_whitespace();
    let figures: Vec<i64> = figures.map(str::parse).collect::<Result<_, _>>().ok()?;
    let (&[ending, work, bounds], reads) = figures.split_first_chunk()?;
    let read = |&[key, kind, is_bounded, low, high]: &[i64; 5]| {
        Some(Read {
            key,
            kind: *[Kind::Number, Kind::Text, Kind::End].get(kind as usize)?,
            is_bounded: is_bounded != 0,
            low,
            high,
        })
    };
    Some(Reply {
        ending: *[Ending::Accepted, Ending::Rejected, Ending::TooLong].get(ending as usize)?,
        text: String::from_utf8(output).ok()?,
        work,
        bounds,
        reads: reads
            .as_chunks()
            .0
            .iter()
            .map(read)
            .collect::<Option<_>>()?,
    })
}
