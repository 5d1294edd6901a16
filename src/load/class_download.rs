//! Finds each student's submission in a class's folder or zip, however the course's system laid it out.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use super::submissions::{file_name, files_in, is_script_in, name_of};
use super::{Receipt, Submission};
use crate::host::{DownloadName, Entry, Host, is_zip, latest_attempt};
use crate::report::{Outcome, on_one_line};

/// The workbench puts this in a download that is to be handed in.
const LABEL_FILE: &str = "submission.json";
/// What the workbench calls any other download of its files.
const PLAIN_DOWNLOAD: &str = "askworld-files";
/// A loose file with one of these endings is the teacher's, and nobody's work.
const TEACHERS_ENDINGS: [&str; 7] = ["csv", "tsv", "xls", "md", "json", "xml", "transcript"];

#[derive(Deserialize)]
struct Label {
    name: String,
}

#[derive(Default)]
pub struct SubmissionSet {
    pub submissions: Vec<Submission>,
    /// Files that may be someone's work, but are no script.
    pub strays: Vec<PathBuf>,
}

fn label_in(host: &dyn Host, folder: &Path) -> Option<String> {
    let text = host.read_text_up_to(&folder.join(LABEL_FILE), 4096).ok()?;
    let label: Label = serde_json::from_str(&text).ok()?;
    Some(on_one_line(label.name.trim())).filter(|it| !it.is_empty())
}

/// The files and folders that are directly inside.
fn entries_of(host: &dyn Host, folder: &Path) -> IndexSet<PathBuf> {
    let top = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
    files_in(host, folder).into_iter().filter_map(top).collect()
}

/// One student's download may have been unpacked in the class's folder, with its label.
fn holds_others_work(host: &dyn Host, folder: &Path) -> bool {
    let entries = entries_of(host, folder);
    entries
        .iter()
        .any(|it| is_zip(it) || DownloadName::of(it).is_some())
}

/// Zipping a folder puts that folder in the zip.
fn unwrapped(host: &dyn Host, class: &Path) -> PathBuf {
    let entries = entries_of(host, class);
    let only = entries
        .first()
        .filter(|_| entries.len() == 1 && is_zip(class));
    let is_wrapper = |it: &&PathBuf| {
        host.entry(it) == Some(Entry::Folder) && !is_zip(it) && DownloadName::of(it).is_none()
    };
    only.filter(is_wrapper).map_or(class.into(), PathBuf::clone)
}

/// GitHub Classroom calls each repository `ASSIGNMENT-USERNAME`.
fn repositories_prefix(
    host: &dyn Host,
    class: &Path,
    entries: &IndexSet<PathBuf>,
) -> Option<String> {
    let names = Vec::from_iter(entries.iter().map(|it| file_name(it)));
    if let Some(assignment) = name_of(host, class).strip_suffix("submissions") {
        let is_prefix =
            assignment.ends_with('-') && names.iter().any(|it| it.starts_with(assignment));
        return is_prefix.then(|| assignment.into());
    }
    let are_clones = names.len() > 1
        && entries
            .iter()
            .all(|it| host.entry(&it.join(".git")).is_some());
    let first = names.first().filter(|_| are_clones)?;
    let mut prefixes = first.rmatch_indices('-').map(|(at, _)| &first[..=at]);
    prefixes
        .find(|prefix| names.iter().all(|it| it.starts_with(prefix)))
        .map(String::from)
}

/// Blackboard's receipt starts `Name: Ann Doe (adoe)`. Answers the name and the username.
fn student_in_receipt(host: &dyn Host, receipt: &Path) -> Option<(String, String)> {
    let opening = host.opening_of(receipt);
    let line = opening.lines().next()?.strip_prefix("Name:")?.trim();
    let (name, username) = line.strip_suffix(')')?.rsplit_once('(')?;
    Some((on_one_line(name.trim()), username.into()))
}

fn students_submission(
    host: &dyn Host,
    class: &Path,
    entries: Vec<(DownloadName, PathBuf)>,
) -> Outcome<Submission> {
    let uploads = entries.clone();
    let entries = latest_attempt(entries);
    // `part-2.rhai` may be another file, and no second upload of `part.rhai`.
    let is_kept = |name: &DownloadName| entries.iter().any(|it| it.0.file == name.file);
    let passed_over = uploads
        .iter()
        .filter(|it| it.0.time.is_none() && !is_kept(&it.0));
    let doubts = passed_over.filter_map(|it| {
        Some(format!(
            "{} was taken for an earlier upload",
            on_one_line(it.0.file.as_ref()?)
        ))
    });
    let doubts = Vec::from_iter(doubts);
    let first = entries.first().map(|it| it.0.clone()).unwrap_or_default();
    let is_folder = |path: &Path| !is_zip(path) && host.entry(path) == Some(Entry::Folder);
    let mut folders = Vec::from_iter(
        entries
            .iter()
            .map(|it| it.1.clone())
            .filter(|it| is_folder(it)),
    );
    if folders.is_empty() {
        folders.push(first.folder_in(class));
    }
    let mut receipts = entries.iter().filter(|it| it.0.file.is_none());
    let student = receipts.find_map(|it| student_in_receipt(host, &it.1));
    let (name, id) = student.unwrap_or((on_one_line(&first.student), first.id));
    let mut found = Submission::of_all(host, &folders)?;
    found.receipt.problems.extend(doubts);
    Ok(Submission {
        name,
        receipt: Receipt {
            id: Some(id),
            time: first.time,
            is_late: entries.iter().any(|it| it.0.is_late),
            ..found.receipt
        },
        ..found
    })
}

impl SubmissionSet {
    /// A path is one script, or a folder or a zip in which each script, sub-folder and zip is one
    /// submission, or else each student's files by the names that a course's system gives them.
    pub fn gather(host: &dyn Host, paths: &[PathBuf]) -> Outcome<Self> {
        let mut pile = Self::default();
        for path in paths {
            let is_one_students = host.entry(path) != Some(Entry::Folder)
                || (label_in(host, path).is_some() && !holds_others_work(host, path))
                || (is_zip(path) && file_name(path).starts_with(PLAIN_DOWNLOAD));
            if is_one_students {
                pile.add(host, path)?;
            } else {
                pile.add_class(host, &unwrapped(host, path))?;
            }
        }
        let mut seen = IndexSet::new();
        pile.submissions
            .retain(|it| seen.insert(host.resolve(&it.path)));
        pile.name_apart();
        Ok(pile)
    }

    fn add(&mut self, host: &dyn Host, path: &Path) -> Outcome<&mut Submission> {
        let mut submission = Submission::of_all(host, &[path.into()])?;
        submission.name = label_in(host, path).unwrap_or(submission.name);
        Ok(self.submissions.push_mut(submission))
    }

    fn add_class(&mut self, host: &dyn Host, class: &Path) -> Outcome<()> {
        let entries = entries_of(host, class);
        // One student may have called a file `lab_1_2024_final.rhai`.
        let named = entries.iter().filter_map(|it| DownloadName::of(it));
        let is_download = 2 * named.count() >= entries.len();
        let prefix = repositories_prefix(host, class, &entries);
        let mut students = IndexMap::<_, Vec<_>>::new();
        for entry in entries {
            if let Some(name) = DownloadName::of(&entry).filter(|_| is_download) {
                students
                    .entry(name.key.clone())
                    .or_default()
                    .push((name, entry));
            } else if is_zip(&entry)
                || is_script_in(host, class, &entry)
                || !files_in(host, &entry).is_empty()
            {
                let submission = self.add(host, &entry)?;
                let folder = file_name(&entry);
                if let Some(username) = prefix.as_ref().and_then(|it| folder.strip_prefix(it)) {
                    submission.name = username.into();
                    submission.receipt.id = Some(username.into());
                }
            } else {
                self.strays.push(entry);
            }
        }
        for entries in students.into_values() {
            self.submissions
                .push(students_submission(host, class, entries)?);
        }
        Ok(())
    }

    fn name_apart(&mut self) {
        let names = Vec::from_iter(self.submissions.iter().map(|it| it.name.clone()));
        for submission in &mut self.submissions {
            let name = &submission.name;
            if name.trim().is_empty() || names.iter().filter(|it| *it == name).count() > 1 {
                submission.name = match &submission.receipt.id {
                    Some(id) => format!("{name} {id}"),
                    None => on_one_line(&submission.path.display().to_string()),
                };
            }
        }
    }

    /// Makes a submission with no script of each stray that may be a student's, so that nobody
    /// vanishes from the marks.
    pub fn count_strays_in(&mut self, host: &dyn Host) {
        let is_teachers = |path: &Path| {
            let name = file_name(path).to_lowercase();
            let ending = name.rsplit('.').next().unwrap_or_default();
            TEACHERS_ENDINGS.contains(&ending) || name.starts_with("readme") || name == "index.html"
        };
        let is_taken = |path: &Path, taken: &[Submission]| {
            taken.iter().any(|it| it.name == name_of(host, path))
        };
        for stray in std::mem::take(&mut self.strays) {
            if is_teachers(&stray) || is_taken(&stray, &self.submissions) {
                self.strays.push(stray);
                continue;
            }
            self.submissions.push(Submission {
                name: name_of(host, &stray),
                receipt: Receipt {
                    problems: vec![format!("it holds only {}", file_name(&stray))],
                    ..Receipt::default()
                },
                path: stray,
                files: Vec::new(),
            });
        }
    }
}
