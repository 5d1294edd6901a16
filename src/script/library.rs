//! The scripts and worlds that are embedded in the binary.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

use super::Origin;

static SCRIPTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static WORLDS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/worlds");

/// The text of a path such as `scripts/core/place.rhai`.
///
/// `ASKWORLD_LIBRARY` names a checkout to read instead, so that work on the library needs no build.
pub fn built_in_text(path: &str) -> Option<Cow<'static, str>> {
    if let Some(checkout) = std::env::var_os("ASKWORLD_LIBRARY") {
        return crate::text::read_file(&std::path::Path::new(&checkout).join(path)).ok().map(Cow::Owned);
    }
    match path.split_once('/')? {
        ("scripts", rest) => SCRIPTS.get_file(rest),
        ("worlds", rest) => WORLDS.get_file(rest),
        _ => None,
    }?
    .contents_utf8()
    .map(Cow::Borrowed)
}

/// The script that `path` means inside a built-in `folder`.
pub fn built_in_script(folder: &str, path: &str) -> Option<Origin> {
    let path = path.strip_suffix(".rhai").unwrap_or(path);
    let mut candidates = [format!("{folder}/{path}.rhai"), format!("{folder}/{path}/world.rhai")].into_iter();
    candidates.find(|candidate| built_in_text(candidate).is_some()).map(Origin::BuiltIn)
}

pub fn built_in_world(name: &str) -> Option<Origin> {
    built_in_script("worlds", &name.to_lowercase())
}

pub fn built_in_worlds() -> Vec<&'static str> {
    let mut names: Vec<_> = WORLDS.entries().iter().filter_map(|entry| entry.path().file_stem()?.to_str()).collect();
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
    files.filter_map(|file| Some((file.path().display().to_string(), file.contents_utf8()?))).collect()
}

/// The built-in script that a file in a checkout is a copy of.
pub fn built_in_twin(file: &std::path::Path) -> Option<Origin> {
    let path = file.to_str()?.replace('\\', "/");
    let text = crate::text::read_file(file).ok()?;
    let mut tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]);
    tails
        .find(|tail| built_in_text(tail).is_some_and(|built_in| built_in == text))
        .map(|tail| Origin::BuiltIn(tail.into()))
}

/// What can follow `import` to reach the library, such as `people/student`.
pub fn library_paths() -> Vec<String> {
    fn gather(folder: &Dir<'_>, paths: &mut Vec<String>) {
        paths.extend(
            folder.files().filter_map(|file| Some(file.path().to_str()?.strip_suffix(".rhai")?.replace('\\', "/"))),
        );
        folder.dirs().for_each(|inner| gather(inner, paths));
    }
    let mut paths = Vec::new();
    gather(&SCRIPTS, &mut paths);
    paths.sort();
    paths
}

pub fn home_of_class(class: &str) -> Option<String> {
    let declaration = format!("\nclass(\"{class}\"");
    library_paths()
        .into_iter()
        .find(|path| built_in_text(&format!("scripts/{path}.rhai")).is_some_and(|text| text.contains(&declaration)))
}
