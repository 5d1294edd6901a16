//! Finds the file that a name means, and reads it.

use std::path::Path;

use super::Loader;
use crate::eval::SubmissionRules;
use crate::host::{Entry, Host, built_in_worlds, library_paths};
use crate::report::{Fault, Origin, Outcome, Source};

/// The script at `path`: the file itself, the same with `.rhai`, or a folder's `world.rhai`.
pub fn script_at(host: &dyn Host, path: &Path) -> Option<Origin> {
    let mut with_extension = path.as_os_str().to_owned();
    with_extension.push(".rhai");
    let exact = path.to_path_buf();
    let extended = with_extension.into();
    let candidates = if path.extension().is_none() {
        [extended, exact]
    } else {
        [exact, extended]
    };
    let as_text = path.with_extension("rhai.txt");
    let mut candidates = candidates
        .into_iter()
        .chain([path.join("world.rhai"), as_text]);
    let found = candidates.find(|it| host.entry(it).is_some_and(|entry| entry != Entry::Folder))?;
    Some(Origin::File(host.resolve(&found)))
}

impl Loader<'_> {
    pub(super) fn locate_import(&self, path: &str, importer: &Source) -> Outcome<Origin> {
        let from = &importer.origin;
        let host = self.me.surroundings().host();
        let built_in = |folder: &str| host.built_in_script(folder, path).map(Origin::BuiltIn);
        let beside = match from {
            Origin::BuiltIn(importer) => importer
                .rsplit_once('/')
                .and_then(|(folder, _)| built_in(folder)),
            Origin::File(importer) => script_at(host, &importer.with_file_name("").join(path)),
            Origin::Prompt => script_at(host, &self.folder.join(path)),
        };
        let beside = match self.me.submission_rules() {
            _ if let Some(guest) = importer.owner.guest() => {
                self.locate_for_guest(guest, path, beside.filter(|it| it != from))?
            }
            Some(submission_rules) if submission_rules.is_submitted(from) => {
                self.for_submission(submission_rules, path, beside)?
            }
            _ => beside,
        };
        // A user's `campus.rhai` that imports "campus" means the built-in one.
        let (itself, beside) = if beside.as_ref() == Some(from) {
            (beside, None)
        } else {
            (None, beside)
        };
        beside
            .or_else(|| built_in("scripts"))
            .or_else(|| built_in("worlds"))
            .or(itself)
            .ok_or_else(|| {
                let fault = Fault::new(format!(
                    "cannot import `{path}`: there is no such file here or in the library"
                ));
                let known = library_paths()
                    .into_iter()
                    .chain(built_in_worlds().into_iter().map(String::from));
                match library_paths()
                    .into_iter()
                    .find(|it| it.ends_with(&format!("/{path}")))
                {
                    Some(right) => fault.help(format!("did you mean `{right}`?")),
                    None => fault.suggest(path, known),
                }
            })
    }

    /// The loaded file that someone means by an import, who wrote beside their own copy of it.
    pub(super) fn given_file(
        &self,
        path: &str,
        is_given: impl Fn(&Source) -> bool,
    ) -> Option<Origin> {
        let wanted = Path::new(path).file_stem();
        let is_meant = |file: &Path| {
            let folder = file.parent().filter(|_| file.ends_with("world.rhai"));
            file.file_stem() == wanted || folder.is_some_and(|it| it.file_name() == wanted)
        };
        let program = self.me.program();
        let given = program
            .units()
            .map(|unit| unit.source())
            .filter(|it| is_given(it));
        let mut origins = given.map(|source| &source.origin);
        origins
            .find(|it| matches!(it, Origin::File(file) if is_meant(file)))
            .cloned()
    }

    /// A submission was written beside the world's files, and still means those wherever it is
    /// handed in.
    fn for_submission(
        &self,
        submission_rules: &SubmissionRules,
        path: &str,
        beside: Option<Origin>,
    ) -> Outcome<Option<Origin>> {
        if beside.as_ref().is_some_and(|it| {
            submission_rules.is_submitted(it) || !submission_rules.restricts_imports
        }) {
            return Ok(beside);
        }
        let given = self.given_file(path, |source| {
            !submission_rules.is_submitted(&source.origin)
        });
        let is_built_in = ["scripts", "worlds"].iter().any(|it| {
            self.me
                .surroundings()
                .host()
                .built_in_script(it, path)
                .is_some()
        });
        // `..` would lead out of a checkout of the library.
        if given.is_none()
            && submission_rules.restricts_imports
            && (!is_built_in || path.contains(".."))
        {
            return Err(Fault::new(format!(
                "cannot import `{path}`: it is not part of this submission"
            ))
            .help("a submission of several files is a folder that holds them all"));
        }
        Ok(given)
    }

    /// A file's name, as the user would write it from the prompt's folder, and its text.
    pub(super) fn read(&self, origin: &Origin) -> Outcome<(String, String)> {
        let host = self.me.surroundings().host();
        match origin {
            Origin::BuiltIn(path) => match host.built_in_text(path) {
                Some(text) => Ok((path.clone(), text.into())),
                None => Err(Fault::new(format!("there is no built-in script `{path}`"))),
            },
            Origin::File(path) => match self.restoring {
                Some(save) => save.text_of(path),
                None => Ok((
                    path.strip_prefix(host.resolve(self.folder))
                        .unwrap_or(path)
                        .display()
                        .to_string(),
                    host.read_text(path)?,
                )),
            },
            Origin::Prompt => Err(Fault::new("the prompt is not a file")),
        }
    }
}
