//! Finds what people handed in, among whatever else is in the folder.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use crate::host::{Entry, FileError, Host};
use crate::report::{Fault, Outcome, Source};
use crate::syntax::Script;

/// A zip that was unpacked may have a folder or two around the files.
const MOST_DEPTH: usize = 8;

pub struct Submission {
    pub name: String,
    /// The script, folder or zip that was handed in.
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
}

#[derive(Default)]
pub struct SubmissionSet {
    pub submissions: Vec<Submission>,
    /// Files that may be someone's work, but are no script.
    pub strays: Vec<PathBuf>,
}

/// What an archiver, an editor or a version control system leaves behind.
fn is_litter(path: &Path) -> bool {
    path.iter().any(|part| {
        part.to_string_lossy().starts_with('.') || part == "__MACOSX" || part == "Thumbs.db"
    })
}

fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// A link that leads out of the folder could lead to the model answer.
fn is_script_in(host: &dyn Host, folder: &Path, file: &Path) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("rhai"))
        && host.entry(file) == Some(Entry::File)
        && host.resolve(file).starts_with(host.resolve(folder))
}

/// Each with its path from the folder.
fn files_in(host: &dyn Host, folder: &Path) -> Vec<(PathBuf, PathBuf)> {
    let files = host.files_under(folder, MOST_DEPTH).into_iter();
    files
        .filter_map(|file| {
            Some((
                file.strip_prefix(folder)
                    .ok()
                    .filter(|it| !is_litter(it))?
                    .into(),
                file,
            ))
        })
        .collect()
}

fn name_of(host: &dyn Host, path: &Path) -> String {
    let is_folder = host.entry(path) == Some(Entry::Folder) && !is_zip(path);
    let whole = if is_folder {
        host.resolve(path)
    } else {
        path.into()
    };
    let name = if is_folder {
        whole.file_name()
    } else {
        whole.file_stem()
    };
    name.unwrap_or_default()
        .to_string_lossy()
        .replace(char::is_control, " ")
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
            // A file that does not even parse is the likeliest cause of the others' trouble.
            failed.sort_by_cached_key(|(_, fault)| {
                fault.location().is_none_or(|it| parses(&it.source))
            });
            return Err(failed.swap_remove(0).1);
        }
        waiting = failed.into_iter().map(|(origin, _)| origin).collect();
    }
    Ok(())
}

fn parses(source: &Source) -> bool {
    Script::parse(Source::typed(&source.text)).is_ok()
}

impl Submission {
    /// One submission, of these scripts and all that are in these folders.
    pub fn of_all(host: &dyn Host, paths: &[PathBuf]) -> Outcome<Self> {
        let mut files = Vec::new();
        for path in paths {
            match host
                .entry(path)
                .ok_or_else(|| FileError::Missing(path.clone()))?
            {
                Entry::Folder => files.extend(
                    files_in(host, path)
                        .into_iter()
                        .map(|it| it.1)
                        .filter(|it| is_script_in(host, path, it)),
                ),
                // A bare name could be taken for a built-in world's.
                _ => files.push(Path::new(".").join(path)),
            }
        }
        Ok(Self {
            name: paths
                .first()
                .map(|path| name_of(host, path))
                .unwrap_or_default(),
            path: paths.first().cloned().unwrap_or_default(),
            files,
        })
    }
}

impl SubmissionSet {
    /// A path is a script, or a folder of them in which a sub-folder or a zip is one submission.
    pub fn gather(host: &dyn Host, paths: &[PathBuf]) -> Outcome<Self> {
        let mut pile = Self::default();
        let mut found = IndexMap::new();
        for path in paths {
            if host.entry(path) != Some(Entry::Folder) {
                found.insert(host.resolve(path), path.clone());
                continue;
            }
            for (inner, file) in files_in(host, path) {
                let top = path.join(inner.iter().next().unwrap_or_default());
                if top != file || is_zip(&file) || is_script_in(host, path, &file) {
                    found.entry(host.resolve(&top)).or_insert(top);
                } else {
                    pile.strays.push(file);
                }
            }
        }
        let names: Vec<_> = found.values().map(|path| name_of(host, path)).collect();
        for (path, name) in found.values().zip(&names) {
            let mut submission = Submission::of_all(host, std::slice::from_ref(path))?;
            if name.trim().is_empty() || names.iter().filter(|other| *other == name).count() > 1 {
                submission.name = path.display().to_string().replace(char::is_control, " ");
            }
            pile.submissions.push(submission);
        }
        Ok(pile)
    }
}
