//! `askworld test`.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::arguments::{Options, TestTask};
use super::{Status, say};
use crate::report::Outcome;
use crate::session::{Setup, WorldName};
use crate::transcript::{self, Case, Mismatch, Remedy};

struct Verdict {
    name: String,
    /// With `--seeds`, the first that failed.
    seed: Option<u64>,
    outcome: Outcome<Vec<Mismatch>>,
    remedy: Remedy,
}

pub fn run(task: &TestTask, options: &Options) -> Outcome<Status> {
    let setup = options.unattended_setup();
    // A path that is wrong is the caller's mistake, not a submission that fails.
    options.load.iter().try_for_each(|file| WorldName(file.clone()).locate(&*setup.host, Path::new("")).map(drop))?;
    let mut verdicts = Vec::new();
    for case in transcript::gather(&*setup.host, &task.paths)? {
        let verdict = judge(&case, &setup, task, options.seed);
        if !options.json {
            verdict.tell()?;
        }
        verdicts.push(verdict);
    }
    let passed = verdicts.iter().filter(|verdict| verdict.is_pass()).count();
    let failed = verdicts.len() - passed;
    if options.json {
        let results: Json = verdicts.iter().map(Verdict::to_json).collect();
        say(json!({ "ok": failed == 0, "passed": passed, "failed": failed, "results": results }))?;
    } else {
        say(format!("{passed} passed, {failed} failed"))?;
    }
    Ok(Status::of(failed == 0))
}

fn judge(case: &Case, setup: &Setup, task: &TestTask, given_seed: Option<u64>) -> Verdict {
    let remedy = if task.update { Remedy::Update } else { Remedy::Report };
    let attempt = |seed| Verdict { name: case.to_string(), seed, outcome: case.check(setup, seed, remedy), remedy };
    let Some(count) = task.seeds else { return attempt(given_seed) };
    let seeds = (0..count).map(|offset| given_seed.unwrap_or(1).wrapping_add(offset));
    let failure = seeds.map(Some).map(attempt).find(|verdict| !verdict.is_pass());
    failure.unwrap_or_else(|| Verdict { name: case.to_string(), seed: None, outcome: Ok(Vec::new()), remedy })
}

impl Verdict {
    fn is_pass(&self) -> bool {
        self.outcome.as_ref().is_ok_and(|mismatches| mismatches.is_empty() || self.remedy == Remedy::Update)
    }

    fn tell(&self) -> Outcome<()> {
        let (name, seed) = (&self.name, self.seed.map(|seed| format!(" with --seed {seed}")).unwrap_or_default());
        match &self.outcome {
            Ok(mismatches) if self.is_pass() && !mismatches.is_empty() => say(format!("updated {name}")),
            Ok(mismatches) => mismatches
                .iter()
                .try_for_each(|it| say(format!("FAIL {name}:{}{seed}\n> {}\n{}", it.line, it.input, it.diff))),
            Err(fault) => say(format!("FAIL {name}{seed}\n{fault}\n")),
        }
    }

    fn to_json(&self) -> Json {
        let mismatch = |it: &Mismatch| json!({ "line": it.line, "input": it.input, "diff": it.diff });
        let failures: Json = self.outcome.iter().flatten().map(mismatch).collect();
        let error = self.outcome.as_ref().err();
        json!({ "file": self.name, "ok": self.is_pass(), "seed": self.seed, "failures": failures, "error": error })
    }
}
