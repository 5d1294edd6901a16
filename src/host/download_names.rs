//! The names that Canvas, Moodle and Blackboard give to what students hand in.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

/// What one entry of a class's download says of itself.
#[derive(Clone, Default)]
pub struct DownloadName {
    /// The same for all of one student's entries, and for nobody else's.
    pub key: String,
    pub student: String,
    /// As the gradebook knows the student.
    pub id: String,
    pub is_late: bool,
    /// When the attempt was made, as `2026-03-01 23:59:00`.
    pub time: Option<String>,
    /// A later upload has a higher one.
    serial: u64,
    /// As the student named it. With none, this is a folder or the system's own receipt.
    pub file: Option<String>,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

fn canvas(name: &str) -> Option<DownloadName> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:([^_]+)_)??((?i:late)_)?(\d+)_(?:(\d{3,})_(.+)|((?:text|link)\.html))$")
    });
    let parts = NAME.captures(name)?;
    let id = parts[3].to_owned();
    // With anonymous grading there is no name.
    let student = parts.get(1).map_or(id.clone(), |it| it.as_str().into());
    Some(DownloadName {
        key: format!("{student}_{id}"),
        student,
        id,
        is_late: parts.get(2).is_some(),
        time: None,
        serial: parts
            .get(4)
            .and_then(|it| it.as_str().parse().ok())
            .unwrap_or(0),
        file: parts.get(5).or(parts.get(6)).map(|it| it.as_str().into()),
    })
}

fn moodle(name: &str) -> Option<DownloadName> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(.+)_(\d+)_assignsubmission_[a-z]+(?:_(.+)|_?)$"));
    let parts = NAME.captures(name)?;
    Some(DownloadName {
        key: format!("{}_{}", &parts[1], &parts[2]),
        student: parts[1].into(),
        id: parts[2].into(),
        file: parts.get(3).map(|it| it.as_str().into()),
        ..DownloadName::default()
    })
}

fn blackboard(name: &str) -> Option<DownloadName> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(.+?_([^_]+))_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)$")
    });
    let parts = NAME.captures(name)?;
    Some(DownloadName {
        key: parts[1].into(),
        student: parts[2].into(),
        id: parts[2].into(),
        time: Some(format!("{} {}", &parts[3], parts[4].replace('-', ":"))),
        file: parts.get(5).map(|it| it.as_str().into()),
        ..DownloadName::default()
    })
}

impl DownloadName {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy();
        moodle(&name)
            .or_else(|| blackboard(&name))
            .or_else(|| canvas(&name))
    }

    /// Where the disk shows this student's files together, under the names that they gave them.
    pub fn folder_in(&self, download: &Path) -> PathBuf {
        download.join(format!("[{}]", self.key))
    }
}

/// Canvas calls a second upload of `stall.rhai` `stall-1.rhai`.
pub fn without_upload_number(file: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"-\d+(\.[^-]+)$"));
    NUMBER.replace(file, "$1").into()
}

/// One student's entries, less those of earlier attempts and those that were uploaded again.
pub fn latest_attempt(mut entries: Vec<(DownloadName, PathBuf)>) -> Vec<(DownloadName, PathBuf)> {
    let latest = entries.iter().filter_map(|it| it.0.time.clone()).max();
    entries.retain(|it| it.0.time == latest);
    let all = Vec::from_iter(entries.iter().map(|it| it.0.clone()));
    let replaces = |new: &DownloadName, old: &DownloadName| {
        let names = new.file.as_deref().zip(old.file.as_deref());
        new.serial > old.serial
            && names.is_some_and(|(new, old)| new == old || without_upload_number(new) == old)
    };
    entries.retain(|(old, _)| !all.iter().any(|new| replaces(new, old)));
    entries
}
