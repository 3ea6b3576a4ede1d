//! Settling a file's problem by its answers to the samples, where path and source left doubt.

use super::Judge;
use super::results::About;
use super::select::{Claim, Work};
use crate::error::Result;
use crate::identify::{self, Candidates, Identity};
use crate::run::{Build, OnlineJudge};
use crate::session::ProblemRef;

pub(super) enum Recognition {
    Solves(ProblemRef),
    Doubtful(String),
    Failed(String),
}

impl Judge<'_> {
    pub(super) fn recognize(&self, work: &Work) -> Recognition {
        let candidates = match &work.claim {
            Claim::Solves(subject) => return Recognition::Solves(subject.clone()),
            Claim::Unreadable(reason) => return Recognition::Failed(reason.clone()),
            Claim::MaySolve(candidates) => candidates,
        };
        match self.by_samples(&work.about, candidates) {
            Ok(Some(name)) => Recognition::Solves(ProblemRef::BuiltIn(name)),
            Err(error) if work.named || candidates.exhaustive => {
                Recognition::Failed(error.to_string())
            }
            Err(error) => Recognition::Doubtful(error.to_string()),
            Ok(None) => {
                let names = candidates.names();
                let maybe = tr!(" (perhaps {names})", "({names}일 수도 있습니다)");
                let maybe = if names.is_empty() { "" } else { &maybe };
                Recognition::Doubtful(tr!(
                    "it is not certain which problem this solves{maybe}; name it with --problem or under [problems] in banrye.toml",
                    "어느 문제의 풀이인지 확실하지 않습니다{maybe}. --problem이나 banrye.toml의 [problems]로 지정하세요"
                ))
            }
        }
    }

    fn by_samples(&self, about: &About, candidates: &Candidates) -> Result<Option<String>> {
        let key = self
            .source_key(about, OnlineJudge::Unknown)?
            .with("samples")
            .with(candidates.names())
            .with([candidates.exhaustive.into()]);
        if let Some(name) = self.cache.get(key) {
            return Ok(name);
        }
        let problem = match self.build(about, OnlineJudge::Unknown)? {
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
        let name = problem.map(|problem| problem.info().name.to_owned());
        self.cache.put(key, &name);
        Ok(name)
    }
}
