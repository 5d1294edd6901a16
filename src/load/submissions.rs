//! Finds the scripts that one person handed in, among whatever else came with them.

use std::path::{Path, PathBuf};

use crate::host::{
    Entry, FileError, Host, MOST_INNER_ZIP_BYTES, MOST_NESTED_ZIPS, is_zip, script_stem,
    sort_by_numbers,
};
use crate::report::{Fault, Outcome, Source, on_one_line};
use crate::syntax::Script;

/// A zip that was unpacked may have a folder or two around the files.
const MOST_DEPTH: usize = 8;
/// In one submission. A zip of zips of zips could hold millions.
const MOST_ZIPS: usize = 20;
const OTHERS_NAMED: usize = 5;

#[derive(Default)]
pub struct Submission {
    pub name: String,
    /// The script, folder or zip that was handed in.
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    pub receipt: Receipt,
}

/// What is known of the handing in.
#[derive(Clone, Default)]
pub struct Receipt {
    /// As the course's system knows the student.
    pub id: Option<String>,
    /// As `2026-03-01 23:59:00`.
    pub time: Option<String>,
    pub is_late: bool,
    /// Why some or all of it cannot be used.
    pub problems: Vec<String>,
}

/// What an archiver, an editor or a version control system leaves behind.
fn is_litter(path: &Path) -> bool {
    path.iter().any(|part| {
        part.to_string_lossy().starts_with('.') || part == "__MACOSX" || part == "Thumbs.db"
    })
}

/// A link that leads out of the folder could lead to the model answer.
pub(super) fn is_script_in(host: &dyn Host, folder: &Path, file: &Path) -> bool {
    script_stem(file).is_some()
        && host.entry(file) == Some(Entry::File)
        && host.resolve(file).starts_with(host.resolve(folder))
}

/// In order of name.
pub(super) fn files_in(host: &dyn Host, folder: &Path) -> Vec<PathBuf> {
    let mut files = host.files_under(folder, MOST_DEPTH);
    files.retain(|file| file.strip_prefix(folder).is_ok_and(|it| !is_litter(it)));
    files
}

pub(super) fn file_name(path: &Path) -> String {
    on_one_line(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub(super) fn name_of(host: &dyn Host, path: &Path) -> String {
    if host.entry(path) == Some(Entry::Folder) && !is_zip(path) {
        return file_name(&host.resolve(path));
    }
    let stem = || {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    };
    on_one_line(&script_stem(path).unwrap_or_else(stem))
}

/// One file may need another's class without importing it, so a failure waits for the others.
pub fn load_in_any_order<T: Clone>(
    mut waiting: Vec<T>,
    mut load: impl FnMut(&T) -> Outcome<()>,
) -> Outcome<()> {
    while !waiting.is_empty() {
        let mut failed: Vec<(T, Fault)> = Vec::new();
        for origin in &waiting {
            match load(origin) {
                Err(fault) if fault.is_limit() || fault.ends_command() => return Err(fault),
                Err(fault) => failed.push((origin.clone(), fault)),
                Ok(()) => {}
            }
        }
        if failed.len() == waiting.len() {
            failed.sort_by_cached_key(|(_, fault)| unlikeliness_as_cause(fault));
            return Err(failed.swap_remove(0).1);
        }
        waiting = failed.into_iter().map(|(origin, _)| origin).collect();
    }
    Ok(())
}

/// A file that does not even parse is the likeliest cause of the others' trouble. One that lacks a
/// class may only be waiting for another.
fn unlikeliness_as_cause(fault: &Fault) -> [bool; 3] {
    let parses = |source: &Source| Script::parse(Source::typed(&source.text)).is_ok();
    [
        fault.location().is_none_or(|it| parses(&it.source)),
        fault.is_about_missing_name(),
        fault.statement().is_none_or(|it| it.is_declaration),
    ]
}

/// A walk through one submission.
#[derive(Default)]
struct Contents {
    scripts: Vec<PathBuf>,
    others: Vec<String>,
    problems: Vec<String>,
    zips: usize,
}

impl Contents {
    fn add_folder(&mut self, host: &dyn Host, folder: &Path) {
        let mut files = files_in(host, folder);
        sort_by_numbers(&mut files);
        for file in files {
            if is_script_in(host, folder, &file) {
                self.scripts.push(file);
            } else if is_zip(&file) && host.resolve(&file).starts_with(host.resolve(folder)) {
                self.add_zip(host, &file);
            } else {
                self.others.push(file_name(&file));
            }
        }
    }

    fn add_zip(&mut self, host: &dyn Host, zip: &Path) {
        self.zips += 1;
        if self.zips == MOST_ZIPS + 1 {
            self.problems
                .push(format!("only the first {MOST_ZIPS} zips were opened"));
        } else if self.zips > MOST_ZIPS {
            // That has been said.
        } else if host.entry(zip) == Some(Entry::Folder) {
            self.add_folder(host, zip);
        } else {
            self.problems.push(format!(
                "`{}` cannot be opened: it is damaged or no zip, or is inside another and over {} MiB, or \
                 zips are nested more than {MOST_NESTED_ZIPS} deep",
                file_name(zip),
                MOST_INNER_ZIP_BYTES >> 20,
            ));
        }
    }

    fn note_others(&mut self) {
        if !self.scripts.is_empty() || self.others.is_empty() {
            return;
        }
        let more = if self.others.len() > OTHERS_NAMED {
            ", ..."
        } else {
            ""
        };
        self.others.truncate(OTHERS_NAMED);
        self.problems
            .push(format!("it holds only {}{more}", self.others.join(", ")));
    }
}

impl Submission {
    /// One submission, of these scripts and all that are in these folders and zips.
    pub fn of_all(host: &dyn Host, paths: &[PathBuf]) -> Outcome<Self> {
        let mut contents = Contents::default();
        for path in paths {
            match host
                .entry(path)
                .ok_or_else(|| FileError::Missing(path.clone()))?
            {
                _ if is_zip(path) => contents.add_zip(host, path),
                Entry::Folder => contents.add_folder(host, path),
                // A bare name could be taken for a built-in world's.
                _ => contents.scripts.push(Path::new(".").join(path)),
            }
        }
        contents.note_others();
        Ok(Self {
            name: paths
                .first()
                .map(|path| name_of(host, path))
                .unwrap_or_default(),
            path: paths.first().cloned().unwrap_or_default(),
            files: contents.scripts,
            receipt: Receipt {
                problems: contents.problems,
                ..Receipt::default()
            },
        })
    }
}
