//! Finds the file that a name means, and reads it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::script::library::{built_in_script, built_in_text, built_in_worlds, library_paths};
use crate::script::source::Source;
use crate::script::{Fault, Interpreter, Origin, Outcome};
use crate::text::read_file;

impl Origin {
    /// The script at `path`: the file itself, the same with `.rhai`, or a folder's `world.rhai`.
    pub fn on_disk(path: &Path) -> Option<Self> {
        let mut with_extension = path.as_os_str().to_owned();
        with_extension.push(".rhai");
        let is_bare = path.extension().is_none();
        let candidates =
            if is_bare { [with_extension.into(), path.into()] } else { [path.into(), with_extension.into()] };
        let found =
            candidates.into_iter().chain([path.join("world.rhai")]).find(|it: &PathBuf| it.exists() && !it.is_dir())?;
        Some(Self::File(found.canonicalize().unwrap_or(found)))
    }
}

/// A path from `folder` if it lies below that, which is how the user would write it.
fn short_name(path: &Path, folder: &Path) -> String {
    let here = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

impl Interpreter {
    /// Sets where an import typed at the prompt looks first.
    pub fn set_prompt_folder(&self, folder: &Path) {
        self.loader.prompt_folder.replace(folder.into());
    }

    pub(super) fn locate_import(&self, path: &str, from: &Source) -> Outcome<Origin> {
        let beside = match &from.origin {
            Origin::BuiltIn(importer) => {
                importer.rsplit_once('/').and_then(|(folder, _)| built_in_script(folder, path))
            }
            Origin::File(importer) => Origin::on_disk(&importer.with_file_name("").join(path)),
            Origin::Prompt => Origin::on_disk(&self.loader.prompt_folder.borrow().join(path)),
        };
        // A user's `campus.rhai` that imports "campus" means the built-in one.
        let (itself, beside) = if beside.as_ref() == Some(&from.origin) { (beside, None) } else { (None, beside) };
        beside
            .or_else(|| built_in_script("scripts", path))
            .or_else(|| built_in_script("worlds", path))
            .or(itself)
            .ok_or_else(|| {
                let fault = Fault::new(format!("cannot import `{path}`: there is no such file here or in the library"));
                let known = library_paths().into_iter().chain(built_in_worlds().into_iter().map(String::from));
                match library_paths().into_iter().find(|it| it.ends_with(&format!("/{path}"))) {
                    Some(right) => fault.help(format!("did you mean `{right}`?")),
                    None => fault.suggest(path, known),
                }
            })
    }

    pub(super) fn read_source(&self, origin: &Origin) -> Outcome<Rc<Source>> {
        let (name, text) = match origin {
            Origin::BuiltIn(path) => (
                path.clone(),
                built_in_text(path).ok_or_else(|| Fault::new(format!("there is no built-in script `{path}`")))?.into(),
            ),
            Origin::File(path) => match &*self.loader.archive.borrow() {
                Some(archive) => {
                    return archive
                        .source(path)
                        .ok_or_else(|| Fault::new(format!("it lacks the text of `{}`", path.display())));
                }
                None => (short_name(path, &self.loader.prompt_folder.borrow()), read_file(path)?),
            },
            Origin::Prompt => return Err(Fault::new("the prompt is not a file")),
        };
        Ok(Source::new(origin.clone(), name, text))
    }
}
