//! `askworld test`.

use std::time::Duration;

use super::arguments::{Options, TestTask};
use super::{Status, say};
use crate::script::Outcome;
use crate::transcript::{self, Remedy};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

pub fn run(task: &TestTask, options: &Options) -> Outcome<Status> {
    let mut setup = options.setup(&[]);
    setup.limits.time.get_or_insert(DEFAULT_TIME);
    let remedy = if task.update { Remedy::Update } else { Remedy::Report };
    let (mut passed, mut failed) = (0, 0);
    for path in transcript::gather(&task.paths)? {
        match transcript::check(&path, &setup, options.seed, remedy) {
            Ok(mismatches) if mismatches.is_empty() => passed += 1,
            Ok(_) if task.update => {
                passed += 1;
                say(format!("updated {}", path.display()))?;
            }
            Ok(mismatches) => {
                failed += 1;
                for mismatch in mismatches {
                    say(format!("FAIL {}:{}\n> {}\n{}", path.display(), mismatch.line, mismatch.input, mismatch.diff))?;
                }
            }
            Err(fault) => {
                failed += 1;
                say(format!("FAIL {}\n{fault}\n", path.display()))?;
            }
        }
    }
    say(format!("{passed} passed, {failed} failed"))?;
    Ok(Status::of(failed == 0))
}
