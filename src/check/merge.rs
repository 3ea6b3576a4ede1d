//! Joining the reports of shards, and trying each shard's findings on the others' solutions.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::results::Row;
use super::share::{self, OnError};
use super::spool::Spool;
use super::{PROBLEMS_AT_ONCE, ProblemRecord, Results, RunInfo, Shard, Skip, Solution, Tester};
use crate::error::{Error, IoContext, Result};
use crate::findings::{Findings, Record, SCHEMA};
use crate::home::Home;
use crate::threads;

/// Refuses reports that are not exactly the shards of one run. Runs nothing.
pub(crate) fn merge(reports: &[PathBuf], home: &Home) -> Result<Results> {
    let spool = Spool::new(home)?;
    let parts: Vec<Part> = reports
        .iter()
        .map(|report| read(report, &spool))
        .collect::<Result<_>>()?;
    let mut results = Results::new(whole_run(reports, &parts)?, spool);
    for part in parts {
        for (skip, count) in part.skipped {
            let total = results.skipped.entry(skip).or_default();
            *total = total.saturating_add(count);
        }
        for (problem_key, record) in part.problems {
            let joined = (results.problems.entry(problem_key)).or_insert_with(|| record.clone());
            let mut seen = HashSet::new();
            joined.inputs.extend(record.inputs);
            joined.inputs.retain(|it| seen.insert(it.input.id.clone()));
            joined
                .inputs
                .sort_by_key(|it| (it.origin, it.input.clone()));
        }
        results.notes.extend(part.notes);
        results.rows.extend(part.rows);
    }
    results.finish(None);
    Ok(results)
}

fn whole_run(reports: &[PathBuf], parts: &[Part]) -> Result<RunInfo> {
    let mut shards: BTreeMap<usize, &Path> = BTreeMap::new();
    let (first, run) = (reports[0].display(), &parts[0].run);
    for (report, part) in reports.iter().zip(parts) {
        let (name, shard) = (report.display(), part.run.shard);
        if let Some(difference) = difference(run, &part.run) {
            return Err(Error::Usage(tr!(
                "{first} and {name} are not of the same run: {difference}",
                "{first}와(과) {name}은(는) 같은 실행의 보고서가 아닙니다: {difference}"
            )));
        }
        if let Some(earlier) = shards.insert(shard.number, report) {
            let earlier = earlier.display();
            return Err(Error::Usage(tr!(
                "shard {shard} is repeated: it is in {earlier} and in {name}",
                "샤드 {shard}이(가) {earlier}와(과) {name}에 중복되어 있습니다"
            )));
        }
    }
    let count = run.shard.count;
    let missing = (1..=count)
        .filter(|number| !shards.contains_key(number))
        .take(20);
    let missing = missing
        .map(|number| format!("{number}/{count}"))
        .collect::<Vec<_>>()
        .join(", ");
    if !missing.is_empty() {
        return Err(Error::Usage(tr!(
            "missing shards: {missing}",
            "빠진 샤드: {missing}"
        )));
    }
    Ok(RunInfo {
        shard: Shard::WHOLE,
        ..run.clone()
    })
}

fn difference(one: &RunInfo, other: &RunInfo) -> Option<String> {
    Some(if one.shard.count != other.shard.count {
        tr!(
            "they are shards {} and {}",
            "각각 샤드 {}, {}입니다",
            one.shard,
            other.shard
        )
    } else if one.version != other.version {
        tr!("the versions of banrye differ", "banrye 버전이 다릅니다")
    } else if one.budget != other.budget {
        tr!("the seeds or budgets differ", "시드나 탐색 예산이 다릅니다")
    } else if one.id != other.id {
        tr!(
            "the files, their paths or the settings differ",
            "파일이나 경로, 설정이 다릅니다"
        )
    } else {
        return None;
    })
}

/// How many solutions that have passed their own hunt have not met every shared input, and whether
/// any of their files is here.
pub(crate) fn lacks_trials(results: &Results) -> Result<(usize, bool)> {
    let (mut lacking, mut is_here) = (0, false);
    let is_open = |row: &&Row| row.is_unrefuted() || row.info.failed_on.is_some();
    for row in results.rows.iter().filter(is_open) {
        let Some(record) = results.problem_of(&row.info) else {
            continue;
        };
        let trials = results.spool.get(&row.trials)?;
        let peers = results.rows.iter().filter(|peer| {
            peer.info.failed_on.is_some() && peer.info.problem_key == row.info.problem_key
        });
        let late = peers.filter_map(|peer| peer.counterexample.as_ref());
        let mut inputs = record.inputs.iter().map(|column| &column.input).chain(late);
        if inputs.any(|input| !trials.contains_key(&input.id)) {
            lacking += 1;
            is_here |= row.info.path.exists();
        }
    }
    Ok((lacking, is_here))
}

/// Does what one run would have done after the solutions' own hunts.
pub(crate) fn finish_sharing(results: &mut Results, tester: &Tester<'_>) -> Result<()> {
    let records: Vec<(String, ProblemRecord)> = results.problems.clone().into_iter().collect();
    for records in records.chunks(PROBLEMS_AT_ONCE) {
        let load = |(identity, record): &(String, ProblemRecord)| {
            let cause = match tester.load(record.reference.clone(), &[]) {
                Ok(problem) if problem.identity() == identity => return Ok(problem),
                Ok(_) => tr!("the problem has changed", "문제가 바뀌었습니다"),
                Err(error) => error.to_string(),
            };
            let name = &record.name;
            Err(tr!(
                "the findings on {name} were not shared between the shards: {cause}",
                "{name}의 반례를 샤드 사이에 공유하지 못했습니다: {cause}"
            ))
        };
        let mut problems = Vec::new();
        for loaded in threads::map(tester.jobs, records.iter().collect(), load) {
            match loaded {
                Ok(problem) => problems.push(problem),
                Err(note) => results.notes.push(note),
            }
        }
        share::share(&problems, tester, results, OnError::KeepVerdict)?;
    }
    results.finish(tester.finish());
    Ok(())
}

/// One shard's report, with its solutions already in the spool.
struct Part {
    run: RunInfo,
    skipped: BTreeMap<Skip, usize>,
    problems: BTreeMap<String, ProblemRecord>,
    notes: Vec<String>,
    rows: Vec<Row>,
}

fn read(report: &Path, spool: &Spool) -> Result<Part> {
    let mut json =
        serde_json::Deserializer::from_reader(BufReader::new(File::open(report).at(report)?));
    let part = de::Deserializer::deserialize_map(&mut json, PartReader(spool));
    part.and_then(|part| json.end().map(|()| part))
        .map_err(|cause| {
            let name = report.display();
            Error::Usage(tr!(
                "{name} cannot be read as a JSON report of `banrye check`: {cause}",
                "{name}을(를) `banrye check`의 JSON 보고서로 읽을 수 없습니다: {cause}"
            ))
        })
}

/// Written out so that only one solution is in memory at a time.
struct PartReader<'a>(&'a Spool);

impl<'de> Visitor<'de> for PartReader<'_> {
    type Value = Part;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Part, A::Error> {
        let (mut run, mut rows, mut skipped, mut problems, mut notes) = Default::default();
        while let Some(field) = fields.next_key::<String>()? {
            match field.as_str() {
                "schema" => match fields.next_value()? {
                    SCHEMA => {}
                    other => {
                        return Err(de::Error::custom(format!("schema {other}, not {SCHEMA}")));
                    }
                },
                "run" => run = Some(fields.next_value()?),
                "skipped" => skipped = fields.next_value()?,
                "problems" => problems = fields.next_value()?,
                "notes" => notes = fields.next_value()?,
                "solutions" => rows = Some(fields.next_value_seed(RowReader(self.0))?),
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        let run = run.ok_or_else(|| de::Error::missing_field("run"))?;
        let rows = rows.ok_or_else(|| de::Error::missing_field("solutions"))?;
        Ok(Part {
            run,
            skipped,
            problems,
            notes,
            rows,
        })
    }
}

struct RowReader<'a>(&'a Spool);

impl RowReader<'_> {
    fn row(&self, mut solution: Solution<Record>) -> Result<Row> {
        let findings = Findings::from(solution.findings);
        solution.info.locate(&findings.facts.file);
        Ok(Row {
            trials: self.0.put(&solution.trials)?,
            ..Row::new(solution.info, findings, self.0)?
        })
    }
}

impl<'de> DeserializeSeed<'de> for RowReader<'_> {
    type Value = Vec<Row>;

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<Vec<Row>, D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for RowReader<'_> {
    type Value = Vec<Row>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of solutions")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut solutions: A) -> Result<Vec<Row>, A::Error> {
        let mut rows = Vec::new();
        while let Some(solution) = solutions.next_element()? {
            rows.push(self.row(solution).map_err(de::Error::custom)?);
        }
        Ok(rows)
    }
}
