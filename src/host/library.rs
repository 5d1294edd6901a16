//! The scripts and worlds that are embedded in the binary.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use include_dir::{Dir, include_dir};

use super::Host;

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static WORLDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/worlds");

impl dyn Host + '_ {
    /// The text of a path such as `scripts/core/place.rhai`.
    pub fn built_in_text(&self, path: &str) -> Option<Cow<'static, str>> {
        match self.library_checkout() {
            Some(checkout) => self.read_text(&checkout.join(path)).ok().map(Cow::Owned),
            None => embedded_text(path).map(Cow::Borrowed),
        }
    }

    /// The path of the script that `path` means inside a built-in `folder`.
    pub fn built_in_script(&self, folder: &str, path: &str) -> Option<String> {
        let path = path.strip_suffix(".rhai").unwrap_or(path);
        let mut candidates = [
            format!("{folder}/{path}.rhai"),
            format!("{folder}/{path}/world.rhai"),
        ]
        .into_iter();
        candidates.find(|candidate| self.built_in_text(candidate).is_some())
    }

    /// The path of the built-in script that a file in a checkout is a copy of.
    pub fn built_in_twin(&self, file: &Path) -> Option<String> {
        let path = file.to_str()?.replace('\\', "/");
        let text = self.read_text(file).ok()?;
        let mut tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
        tails
            .find(|tail| {
                self.built_in_text(tail)
                    .is_some_and(|built_in| built_in == text)
            })
            .map(String::from)
    }
}

fn embedded_text(path: &str) -> Option<&'static str> {
    // Each import tries several paths, and `include_dir` would go through every file for each.
    static TEXTS: LazyLock<FxHashMap<PathBuf, &str>> = LazyLock::new(|| {
        built_in_files()
            .map(|(path, text)| (path.into(), text))
            .collect()
    });
    TEXTS.get(Path::new(path)).copied()
}

pub fn built_in_worlds() -> Vec<&'static str> {
    let mut names: Vec<_> = WORLDS
        .entries()
        .iter()
        .filter_map(|entry| entry.path().file_stem()?.to_str())
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The transcripts that come with a built-in world, each with its path.
pub fn built_in_transcripts(world: &str) -> Vec<(String, &'static str)> {
    let files = WORLDS
        .get_dir(world)
        .into_iter()
        .flat_map(Dir::files)
        .filter(|file| file.path().extension().is_some_and(|it| it == "transcript"));
    files
        .filter_map(|file| Some((file.path().display().to_string(), file.contents_utf8()?)))
        .collect()
}

fn files_in(folder: &'static Dir<'static>) -> Vec<(String, &'static str)> {
    let own = folder.files().filter_map(|file| {
        Some((
            file.path().to_str()?.replace('\\', "/"),
            file.contents_utf8()?,
        ))
    });
    own.chain(folder.dirs().flat_map(files_in)).collect()
}

/// Each with its path, such as `scripts/core/place.rhai`.
pub fn built_in_files() -> impl Iterator<Item = (String, &'static str)> {
    let under = |(name, folder)| {
        files_in(folder)
            .into_iter()
            .map(move |(path, text)| (format!("{name}/{path}"), text))
    };
    [("scripts", &SCRIPTS), ("worlds", &WORLDS)]
        .into_iter()
        .flat_map(under)
}

/// What can follow `import` to reach the library, such as `people/student`.
pub fn library_paths() -> Vec<String> {
    let mut paths: Vec<_> = files_in(&SCRIPTS)
        .iter()
        .filter_map(|(path, _)| Some(path.strip_suffix(".rhai")?.to_owned()))
        .collect();
    paths.sort();
    paths
}
