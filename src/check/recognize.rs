//! Settling a file's problem by its answers to the samples, where path and source left doubt.

use super::Tester;
use super::results::FileInfo;
use super::select::SelectedFile;
use super::target::Target;
use crate::builtin::{self, BuiltIn};
use crate::error::Result;
use crate::load::identify::{self, Candidates, Identity};
use crate::load::{ProblemRef, Sources};
use crate::run::{Build, JudgeSetup};

pub(super) enum Recognition {
    Solves(ProblemRef),
    Uncertain(String),
    Failed(String),
}

impl Tester<'_> {
    pub(super) fn recognize(&self, file: &SelectedFile, flags: &Sources) -> Recognition {
        let candidates = match &file.target {
            Target::Solves(problem) => return Recognition::Solves(problem.clone()),
            Target::Unreadable(reason) => return Recognition::Failed(reason.clone()),
            Target::MaySolve(candidates) => candidates,
        };
        match self.by_samples(&file.info, candidates) {
            Ok(Some(problem)) => Recognition::Solves(ProblemRef::built_in(problem, flags)),
            Err(error) if file.named || candidates.exhaustive => {
                Recognition::Failed(error.to_string())
            }
            Err(error) => Recognition::Uncertain(error.to_string()),
            Ok(None) => {
                let names = candidates.names();
                let maybe = tr!(" (perhaps {names})", "({names}일 수도 있습니다)");
                let maybe = if names.is_empty() { "" } else { &maybe };
                Recognition::Uncertain(tr!(
                    "it is not certain which problem this solves{maybe}; name it with --problem or under [problems] in banrye.toml",
                    "어느 문제의 풀이인지 확실하지 않습니다{maybe}. --problem이나 banrye.toml의 [problems]로 지정하세요"
                ))
            }
        }
    }

    fn by_samples(
        &self,
        info: &FileInfo,
        candidates: &Candidates,
    ) -> Result<Option<&'static BuiltIn>> {
        let key = self
            .source_key(info, &JudgeSetup::default())?
            .with("samples")
            .with(candidates.names())
            .with([candidates.exhaustive.into()]);
        if let Some(name) = self.cache.get::<Option<String>>(key) {
            return Ok(name.and_then(|name| builtin::find(&name)));
        }
        let problem = match self.build(info, &JudgeSetup::default())? {
            Build::Rejected(_) => candidates
                .problems
                .first()
                .copied()
                .filter(|_| candidates.exhaustive),
            Build::Ready(program) => match identify::by_running(&program, candidates)? {
                Identity::BuiltIn(problem) => Some(problem),
                _ => None,
            },
        };
        let name = problem.map(|problem| problem.info.name.to_owned());
        self.cache.put(key, &name);
        Ok(problem)
    }
}
