//! Builds a problem's programs and makes sure that they work, before any solution is blamed.

use std::{fs, thread};

use super::super::answers::Answers;
use super::super::folder;
use super::super::helper::{BRUTE_FORCE, CHECKER, GENERATOR, Helper, VALIDATOR};
use super::super::plan::{Fixed, Plan};
use super::{Large, OwnProblem};
use crate::error::{Error, IoContext, Result};
use crate::run::{Builder, RunnerKind};
use crate::search::Case;

/// A longer file waits with the inputs at the limits.
const LONGEST_STORED: u64 = 32 << 10;

impl OwnProblem {
    pub(in crate::problem::programs) fn load(
        plan: Plan,
        builder: &Builder,
        fastest_runner: RunnerKind,
    ) -> Result<Self> {
        let digest = plan.digest()?;
        let helper = |role, source| {
            Helper::new(
                role,
                source,
                plan.testlib.as_deref(),
                builder,
                fastest_runner,
            )
        };
        let mut problem = Self {
            name: plan.name,
            digest,
            limits: plan.limits,
            is_folder: plan.generators.iter().all(|source| source.in_folder)
                && plan
                    .validator
                    .as_ref()
                    .is_some_and(|source| source.in_folder),
            special_judge: plan.special_judge,
            brutes: plan
                .brutes
                .into_iter()
                .map(|source| helper(BRUTE_FORCE, source))
                .collect::<Result<_>>()?,
            generators: plan
                .generators
                .into_iter()
                .map(|source| helper(GENERATOR, source))
                .collect::<Result<_>>()?,
            validator: plan
                .validator
                .map(|source| helper(VALIDATOR, source))
                .transpose()?,
            checker: plan
                .checker
                .map(|source| helper(CHECKER, source))
                .transpose()?,
            validates_generators: false,
            stored: Vec::new(),
            large: Vec::new(),
            shrinker: Default::default(),
            recent: Default::default(),
            official_outputs: Default::default(),
            warnings: Default::default(),
            has_skipped: Default::default(),
            has_given_up: Default::default(),
            generators_are_sound: Default::default(),
        };
        plan.testcases
            .into_iter()
            .try_for_each(|testcase| problem.add_testcase(testcase))?;
        for Fixed { input, output } in plan.single_generators {
            problem.large.push(Fixed {
                input: Large::Program(Box::new(helper(GENERATOR, input)?)),
                output,
            });
        }
        problem.build_and_try()?;
        if problem.special_judge == Some(true) && problem.checker.is_none() {
            problem.warn(tr!(
                "this problem has several right answers but no checker, so only crashes and limits are judged; give one with --checker",
                "정답이 여러 개인 문제인데 채점기가 없어서 런타임 에러와 제한 초과만 판정합니다. --checker로 채점기를 지정하세요"
            ));
        }
        Ok(problem)
    }

    fn add_testcase(
        &mut self,
        Fixed {
            input: path,
            output,
        }: Fixed<std::path::PathBuf>,
    ) -> Result<()> {
        if fs::metadata(&path).at(&path)?.len() > LONGEST_STORED {
            self.large.push(Fixed {
                input: Large::File(path),
                output,
            });
            return Ok(());
        }
        let Ok(text) = String::from_utf8(fs::read(&path).at(&path)?) else {
            self.warn(tr!(
                "{} is not UTF-8, and was skipped",
                "{}: UTF-8이 아니라서 건너뛰었습니다",
                path.display()
            ));
            return Ok(());
        };
        let input = folder::tidy(text.trim_start_matches('\u{feff}'));
        if let Some(output) = output {
            self.note_official_output(&input, &output)?;
        }
        if !self.stored.contains(&input) {
            self.stored.push(input);
        }
        Ok(())
    }

    fn build_and_try(&mut self) -> Result<()> {
        // testlib takes seconds to compile, and a hunt that finds nothing needs no validator.
        let validator = self
            .validator
            .as_ref()
            .filter(|validator| !(validator.source.in_folder && validator.includes_testlib));
        let needed = self
            .brutes
            .iter()
            .take(1)
            .chain(&self.generators)
            .chain(&self.checker)
            .chain(validator);
        thread::scope(|scope| {
            needed.for_each(|helper| drop(scope.spawn(|| helper.program().is_ok())))
        });
        for helper in self.checker.iter().chain(validator) {
            helper.program()?;
        }
        self.validates_generators = validator.is_some();
        self.choose_brute_force()?;
        self.choose_generators()
    }

    /// The first that builds, and that gives the official outputs.
    fn choose_brute_force(&mut self) -> Result<()> {
        loop {
            match self.try_brute_force() {
                Err(fault) if self.brutes.len() > 1 => self.pass_over(&fault),
                result => return result,
            }
            self.brutes.remove(0);
        }
    }

    fn try_brute_force(&self) -> Result<()> {
        self.brutes[0].program()?;
        let mut answers = Answers::new(self);
        for input in &self.stored {
            if let Some(expected) = self.official_output(input)
                && let Some(fault) = answers.disagreement(
                    0,
                    &Case {
                        input: input.clone(),
                        expected,
                    },
                )?
            {
                return Err(fault);
            }
        }
        Ok(())
    }

    fn choose_generators(&mut self) -> Result<()> {
        while let Some((index, fault)) = self
            .generators
            .iter()
            .enumerate()
            .find_map(|(index, generator)| Some((index, generator.program().err()?)))
        {
            if self.generators.len() == 1 {
                return Err(fault);
            }
            self.pass_over(&fault);
            self.generators.remove(index);
        }
        Ok(())
    }

    fn pass_over(&self, fault: &Error) {
        self.warn(tr!(
            "one program was passed over: {fault}",
            "프로그램 하나를 제외했습니다: {fault}"
        ));
    }
}
