//! `banrye gen`.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::problem_argument::{HELP, OwnFlags};
use crate::cli::hunting::interrupt::without_interruption;
use crate::cli::{Status, terminal};
use crate::error::{Error, Result};
use crate::executor::Mode;
use crate::files;
use crate::findings::Fault;
use crate::load::Purpose;
use crate::problem::{Answer, Drawn, Input, InputSpace, Problem, Scale, Stage, Stream, Timeout};
use crate::random::random_at;
use crate::report::printable;

/// Print one legal input, or write a numbered set of tests
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  banrye gen fire --seed 7
  banrye gen spec.txt --max-size 4
  banrye gen --statement page.txt
  banrye gen fire --shape longest-route > longest.txt
  banrye gen spec.txt --brute slow.py --count 30 --output tests")]
pub(crate) struct Arguments {
    #[arg(value_name = "P", help = HELP, required_unless_present = "statement", default_value = "", hide_default_value = true)]
    problem: String,
    /// The same seed and size give the same input [default: a new one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// No side longer than this [default: 12, or the problem's limit with --shape or --output]
    #[arg(long, value_name = "N")]
    max_size: Option<usize>,
    /// One of the inputs at the limits, as `banrye problems P` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "output")]
    shape: Option<String>,
    /// Write 01.in, 01.out and so on into this folder, from the tiniest input to the limits
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,
    /// How many tests to write
    #[arg(long, value_name = "N", default_value_t = 20, requires = "output", value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    #[command(flatten)]
    own: OwnFlags,
}

/// Fits a screen.
const DEFAULT_SIDE: usize = 12;
/// How many draws may give nothing legal or nothing new, for each input wanted.
const ATTEMPTS: u64 = 200;

pub(super) fn run(arguments: Arguments) -> Result<Status> {
    let Arguments {
        problem: name,
        own,
        max_size,
        ..
    } = &arguments;
    let writes_answers = arguments.output.is_some() && own.has_answers(name)?;
    let purpose = match writes_answers {
        true => Purpose::Judge,
        false => Purpose::Generate,
    };
    let problem = own.load(name, *max_size, purpose)?;
    problem.require_side(*max_size)?;
    let shape = (arguments.shape.as_ref()).map(|shape| shape_index(&problem, shape));
    let shape = shape.transpose()?;
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        terminal::note(&format!("--seed {seed}"));
        seed
    });
    let mut drawer = Drawer {
        problem: &problem,
        seed,
        seen: HashSet::new(),
        first_fault: None,
    };
    match &arguments.output {
        Some(folder) => write_tests(&problem, drawer.test_set(arguments.count.into())?, folder)?,
        None => terminal::print(&drawer.one(shape, *max_size)?.text)?,
    }
    Ok(Status::Fine)
}

struct Drawer<'a> {
    problem: &'a Problem,
    seed: u64,
    seen: HashSet<blake3::Hash>,
    first_fault: Option<Box<Fault>>,
}

impl Drawer<'_> {
    fn one(&mut self, shape: Option<usize>, max_side: Option<usize>) -> Result<Input> {
        let problem = self.problem;
        if let Some(space) = problem.space.as_deref() {
            let default_side = if shape.is_some() {
                *space.sides().end()
            } else {
                DEFAULT_SIDE
            };
            let scale = Scale::up_to(max_side.unwrap_or(default_side));
            for attempt in 0..if shape.is_some() { 8 } else { ATTEMPTS } {
                let random = &mut random_at(self.seed, attempt);
                let text = match shape {
                    Some(shape) => space.shape(shape, random, scale),
                    None => space.random(random, scale, &[]),
                };
                if let Some(input) = self.keep_made(text)? {
                    return Ok(input);
                }
            }
        }
        let wanted = usize::from(shape.is_none());
        let generated = self.take(Stage::Generated, 0..ATTEMPTS, wanted)?.pop();
        generated.ok_or_else(|| self.lack_of_inputs())
    }

    /// Up to half are at the limits. The shortest come first.
    fn test_set(&mut self, count: usize) -> Result<Vec<Input>> {
        let problem = self.problem;
        let space = problem.space.as_deref();
        let mut tests = Vec::from_iter(self.keep_made(space.and_then(|it| it.enumerate().next()))?);
        // The largest scale comes last in that stage.
        let shapes = space.map_or(u64::MAX, |it| it.shape_names().len() as u64);
        let at_limits = problem.round_length(Stage::Limits);
        let largest = at_limits.saturating_sub(shapes)..at_limits;
        tests.extend(self.take(Stage::Limits, largest, count / 2)?);
        let missing = count.saturating_sub(tests.len());
        tests.extend(self.take(Stage::Generated, 0..ATTEMPTS * count as u64, missing)?);
        if tests.is_empty() {
            return Err(self.lack_of_inputs());
        }
        tests.sort_by_key(|test| test.text.len());
        Ok(tests)
    }

    fn take(
        &mut self,
        stage: Stage,
        numbers: std::ops::Range<u64>,
        count: usize,
    ) -> Result<Vec<Input>> {
        let stream = Stream::plain(stage, self.seed);
        let mut inputs = Vec::new();
        for number in numbers {
            if inputs.len() == count {
                break;
            }
            let Some(drawn) = self.problem.draw(stream, number..number + 1)?.pop() else {
                break;
            };
            inputs.extend(self.keep(drawn)?);
        }
        Ok(inputs)
    }

    fn keep_made(&mut self, text: Option<String>) -> Result<Option<Input>> {
        text.map_or(Ok(None), |it| {
            self.keep(Drawn::Input(self.problem.made(it)))
        })
    }

    /// The input, if it is legal and new.
    fn keep(&mut self, drawn: Drawn) -> Result<Option<Input>> {
        let fault = match drawn {
            Drawn::Input(mut input) => match self.problem.validate(&mut input, Mode::Fast)? {
                None => {
                    return Ok(self
                        .seen
                        .insert(blake3::hash(input.text.as_bytes()))
                        .then_some(input));
                }
                Some(fault) => Box::new(fault),
            },
            Drawn::Fault(fault) => fault,
            Drawn::Nothing => return Ok(None),
        };
        self.first_fault.get_or_insert(fault);
        Ok(None)
    }

    fn lack_of_inputs(&mut self) -> Error {
        let name = &self.problem.label.name;
        self.first_fault.take().map_or_else(
            || {
                Error::Usage(tr!(
                    "{name} has neither a spec nor a generator; give --spec or --gen",
                    "{name} 문제에는 명세도 생성기도 없습니다. --spec이나 --gen을 주세요"
                ))
            },
            Error::from,
        )
    }
}

/// Writes all of the files or none, and never over another.
fn write_tests(problem: &Problem, tests: Vec<Input>, folder: &Path) -> Result<()> {
    let (count, mut unanswered) = (tests.len(), Vec::new());
    let width = count.to_string().len().max(2);
    let mut written = Vec::new();
    for (number, test) in (1..).zip(tests) {
        let name = format!("{number:0width$}");
        match problem.answer(&test, Timeout::Long)? {
            Answer::Known(answer) => written.push((folder.join(format!("{name}.out")), answer)),
            Answer::Failed(fault) => return Err(fault.into()),
            Answer::TooSlow => unanswered.push(format!("{name}.in")),
            Answer::Absent => {}
        }
        written.push((folder.join(format!("{name}.in")), test.text.into_bytes()));
    }
    without_interruption(|| files::create_all(&written))?;
    if problem.oracle.is_none() {
        terminal::note(&tr!(
            "with --brute, the tests would have answers",
            "--brute를 주면 정답 파일도 만듭니다"
        ));
    } else if !unanswered.is_empty() {
        let names = unanswered.join(", ");
        terminal::warning(&tr!(
            "the brute force is too slow for {names}, which have no answer",
            "정답 코드가 너무 느려 다음 입력에는 정답 파일이 없습니다: {names}"
        ));
    }
    let folder = folder.display();
    terminal::print(&printable(&tr!(
        "Tests written to {folder}: {count}.\n",
        "{folder}에 테스트 {count}개를 만들었습니다.\n"
    )))
}

fn shape_index(problem: &Problem, shape: &str) -> Result<usize> {
    let known = problem
        .space
        .as_deref()
        .map(InputSpace::shape_names)
        .unwrap_or_default();
    known
        .iter()
        .position(|name| name.replace(' ', "-") == shape.replace(' ', "-"))
        .ok_or_else(|| {
            let (name, known) = (&problem.label.name, known.join(", "));
            Error::Usage(tr!(
                "{name} has no shape `{shape}`; it has: {known}",
                "{name} 문제에는 `{shape}` 모양이 없습니다. 있는 모양: {known}"
            ))
        })
}
