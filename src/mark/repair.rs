//! Leaves out the parts of a submission that keep it from loading, so that the rest can be marked.
//! Lines are emptied and never removed, so errors still name the student's own line numbers.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::host::{Host, Memory};
use crate::report::{Fault, Origin, Outcome, Source};
use crate::session::Setup;
use crate::syntax::{Script, items_of};

/// With more, the whole file is left out.
const MOST_IN_A_FILE: usize = 8;
const MOST_IN_ALL: usize = 30;
/// Each takes seconds to find.
const MOST_RUNAWAYS: usize = 2;
const LONGEST_FILE: usize = 100_000;

pub struct Omission {
    file: PathBuf,
    /// Counted from 0. With none, it is the whole file.
    lines: Option<Range<usize>>,
    pub reason: Fault,
}

impl Omission {
    fn is_runaway(&self) -> bool {
        self.reason.is_limit() || self.reason.ends_command()
    }

    /// "lines 3 to 7 of stall.rhai".
    pub fn place(&self) -> String {
        let file = self.file.file_name().unwrap_or_default().to_string_lossy();
        match &self.lines {
            None => format!("all of {file}"),
            Some(lines) if lines.len() <= 1 => format!("line {} of {file}", lines.start + 1),
            Some(lines) => format!("lines {} to {} of {file}", lines.start + 1, lines.end),
        }
    }
}

fn text_without(host: &dyn Host, file: &Path, omissions: &[Omission]) -> String {
    let is_left_out = |at: usize| {
        let mut own = omissions.iter().filter(|it| it.file == file);
        own.any(|it| it.lines.as_ref().is_none_or(|lines| lines.contains(&at)))
    };
    let text = host.read_text(file).unwrap_or_default();
    let lines = text.split('\n').enumerate();
    let kept = lines.map(|(at, line)| if is_left_out(at) { "" } else { line });
    Vec::from_iter(kept).join("\n")
}

/// The same setup, with the submission's files as they are after the `omissions`.
pub fn without(setup: &Setup, omissions: &[Omission]) -> Setup {
    let files = Memory::over(setup.host.clone());
    for omission in omissions {
        let text = text_without(&*setup.host, &omission.file, omissions);
        files.put(&omission.file, text);
    }
    Setup {
        host: Rc::new(files),
        ..setup.clone()
    }
}

/// The lines to leave out for a fault at `line` of a file.
fn lines_to_blame(text: &str, line: usize) -> Option<Range<usize>> {
    let items = (text.len() <= LONGEST_FILE).then(|| items_of(text))?;
    let has_syntax_error = Script::parse(Source::typed(text)).is_err();
    let broken = items.iter().find(|it| has_syntax_error && !it.parses);
    let mut lines = broken
        .or(items.iter().find(|it| it.lines.contains(&line)))?
        .lines
        .clone();
    // What follows an item up to the next is blank, or the next one's comment.
    let all = Vec::from_iter(text.split('\n'));
    let is_idle = |line: &str| line.trim().is_empty() || line.trim_start().starts_with("//");
    while lines.len() > 1 && is_idle(all[lines.end - 1]) {
        lines.end -= 1;
    }
    Some(lines)
}

/// Nothing if the fault is not in the submission.
fn omission_for(setup: &Setup, reason: Fault, earlier: &[Omission]) -> Option<Omission> {
    let own = Vec::from_iter(setup.overlays.iter().map(|it| setup.host.resolve(it)));
    let statement = reason.statement().map(|it| &it.location);
    let (file, place) = statement
        .into_iter()
        .chain(reason.places())
        .find_map(|it| match &it.source.origin {
            Origin::File(file) if own.contains(file) => Some((file.clone(), it)),
            _ => None,
        })?;
    let has_room = earlier.iter().filter(|it| it.file == file).count() < MOST_IN_A_FILE;
    let lines = has_room.then(|| lines_to_blame(&place.source.text, place.line - 1));
    Some(Omission {
        file,
        lines: lines.flatten(),
        reason,
    })
}

/// What must be left out for `load` to succeed, given the `fault` with which it failed. Nothing if
/// that cannot be done, or would leave no code.
pub fn repair(
    setup: &Setup,
    fault: Fault,
    load: impl Fn(&Setup) -> Outcome<()>,
) -> Option<Vec<Omission>> {
    let mut omissions = Vec::<Omission>::new();
    let mut outcome = Err(fault);
    let mut tries = 0;
    while let Err(fault) = outcome {
        tries += 1;
        let mut omission = omission_for(setup, fault, &omissions)?;
        if omission.lines.is_none() {
            let file = omission.file.clone();
            if let Some(first) = omissions.iter().find(|it| it.file == file) {
                omission.reason = first.reason.clone();
            }
            omissions.retain(|it| it.file != file);
        }
        omissions.push(omission);
        let runaways = omissions.iter().filter(|it| it.is_runaway()).count();
        if tries > MOST_IN_ALL || runaways > MOST_RUNAWAYS {
            return None;
        }
        outcome = load(&without(setup, &omissions));
    }
    // A statement may have failed only for want of a file that has since been mended.
    for at in (0..omissions.len().saturating_sub(1)).rev() {
        let omission = omissions.remove(at);
        if !omission.reason.is_about_missing_name() || load(&without(setup, &omissions)).is_err() {
            omissions.insert(at, omission);
        }
    }
    let has_code = |file: &PathBuf| {
        let text = text_without(&*setup.host, &setup.host.resolve(file), &omissions);
        let script = Script::parse(Source::typed(&text));
        script.is_ok_and(|it| !it.functions.is_empty() || !it.statements.is_empty())
    };
    setup.overlays.iter().any(has_code).then_some(omissions)
}
